// Where calls through pointers and calls of assembly may lead. A pointer is followed back through
// phis, arguments, results and globals to the addresses that it may hold. If that fails, it may
// hold that of any function with the same parameters whose address is taken; or with any
// parameters, in a program that casts such pointers.
#include "ld65x/compile/core/conventions.h"
#include "ld65x/compile/core/references.h"
#include "ld65x/compile/whole/calls.h"
#include "ld65x/compile/whole/lending.h"

enum {
    BUDGET = 2000 // steps for one pointer
};

typedef struct {
    uint64_t signature;
    uint32_t targets;
} Fallback;

typedef struct {
    Arena *arena;
    Compilation *compilation;
    Aliases *const *aliases;
    uint32_t *of_assembly; // an index into the targets, by SymbolId
    VECTOR(Fallback) fallbacks;
    bool has_casts;
    bool meets_modules; // that are linked apart
    Indexes lent;       // the FunctionIds whose addresses a module may hold

    // Made for the first pointer.
    Sites *calls;   // by FunctionId
    Sites *returns; // likewise
    Sites *writes;  // by GlobalId
    uint32_t **value_marks, *global_marks;

    // Of the pointer being followed.
    uint32_t mark, steps;
    Sites pending;
    Indexes pending_globals;
    Indexes sources; // SymbolIds; NO_SYMBOL for a number other than 0
} Finder;

static void add_target(const Finder *finder, Targets *targets, FunctionId id) {
    Compilation *compilation = finder->compilation;
    if (function_at(compilation, id)->ir && !is_entered_otherwise(compilation, id))
        VECTOR_PUSH(compilation->arena, &targets->functions, id);
}

static uint32_t enter_targets(const Finder *finder, Targets targets) {
    sort_distinct(&targets.functions);
    sort_distinct(&targets.assembly);
    FOR_EACH (id, &targets.functions)
        function_at(finder->compilation, *id)->was_target = true;
    VECTOR_PUSH(finder->compilation->arena, &finder->compilation->targets, targets);
    return finder->compilation->targets.count - 1;
}

// Start-up code names main, and often shares its unit with routines that C calls.
static uint32_t targets_of_assembly(Finder *finder, SymbolId symbol) {
    const Compilation *compilation = finder->compilation;
    if (finder->of_assembly[symbol])
        return finder->of_assembly[symbol];
    Callbacks callbacks = find_callbacks(compilation, finder->arena, symbol);
    Targets targets = {.runs_more = callbacks.enters_module};
    FOR_EACH (id, &callbacks.functions)
        if (is_main(compilation, function_at(compilation, *id)) ||
            is_entered_otherwise(compilation, *id))
            targets.runs_more = true;
        else
            add_target(finder, &targets, *id);
    if (callbacks.enters_module)
        FOR_EACH (id, &finder->lent)
            add_target(finder, &targets, *id);
    if (callbacks.jumps_indirectly)
        FOR_FUNCTIONS (id, compilation)
            if (function_at(compilation, id)->is_address_taken)
                add_target(finder, &targets, id);
    return finder->of_assembly[symbol] = enter_targets(finder, targets);
}

static void add_assembly(Finder *finder, Targets *targets, SymbolId symbol) {
    uint32_t index = targets_of_assembly(finder, symbol);
    const Targets *more = &finder->compilation->targets.at[index];
    FOR_EACH (id, &more->functions)
        add_target(finder, targets, *id);
    VECTOR_PUSH(finder->compilation->arena, &targets->assembly, symbol);
    targets->runs_more |= more->runs_more;
    targets->is_complete = false;
}

static uint64_t with_width(uint64_t signature, unsigned width) {
    return signature * (MAX_WIDTH + 1) + width;
}

static uint32_t targets_by_signature(Finder *finder, const IrFunction *caller,
                                     const IrValue *call) {
    uint64_t wanted = 0;
    for (uint32_t i = 1; i < call->operand_count && !finder->has_casts; i++)
        wanted = with_width(wanted, ir_value(caller, call->operands[i])->width);
    FOR_EACH (fallback, &finder->fallbacks)
        if (fallback->signature == wanted)
            return fallback->targets;
    Targets targets = {.runs_more = finder->meets_modules};
    FOR_FUNCTIONS (id, finder->compilation) {
        const Function *function = function_at(finder->compilation, id);
        uint64_t signature = 0;
        FOR_EACH (parameter, &function->ir->parameters)
            signature = with_width(signature, parameter->width);
        // Assembly hands on a pointer with no type.
        if (function->is_address_taken &&
            (signature == wanted || finder->has_casts || function->is_pointed_at))
            add_target(finder, &targets, id);
    }
    // It may lead into a module, which may call back.
    FOR_EACH (id, &finder->lent)
        add_target(finder, &targets, *id);
    FOR_EACH (label, &finder->compilation->pointed_assembly)
        add_assembly(finder, &targets, *label);
    Fallback fallback = {wanted, enter_targets(finder, targets)};
    VECTOR_PUSH(finder->arena, &finder->fallbacks, fallback);
    return fallback.targets;
}

static void index_program(Finder *finder) {
    const Compilation *compilation = finder->compilation;
    Arena *arena = finder->arena;
    finder->calls = find_call_sites(arena, compilation);
    finder->returns = ARENA_ARRAY(arena, Sites, compilation->functions.count);
    finder->writes = ARENA_ARRAY(arena, Sites, compilation->globals.count);
    finder->value_marks = ARENA_ARRAY(arena, uint32_t *, compilation->functions.count);
    finder->global_marks = ARENA_ARRAY(arena, uint32_t, compilation->globals.count);
    FOR_FUNCTIONS (owner, compilation) {
        const IrFunction *function = function_at(compilation, owner)->ir;
        finder->value_marks[owner] = ARENA_ARRAY(arena, uint32_t, function->values.count);
        FOR_CODE (id, function) {
            const IrValue *value = ir_value(function, *id);
            if (value->op == IR_RETURN && value->operand_count)
                VECTOR_PUSH(arena, &finder->returns[owner], (Site){owner, value->operands[0]});
            if (value->op == IR_CALL || !ir_is(value, IR_WRITES_MEMORY))
                continue;
            Provenance to = origin_of(finder->aliases[owner], value->operands[0]);
            if (to.kind == ORIGIN_GLOBAL)
                VECTOR_PUSH(arena, &finder->writes[to.object], (Site){owner, *id});
        }
    }
}

static void follow(Finder *finder, FunctionId function, ValueId value) {
    finder->steps++;
    if (finder->value_marks[function][value] != finder->mark)
        VECTOR_PUSH(finder->arena, &finder->pending, (Site){function, value});
    finder->value_marks[function][value] = finder->mark;
}

// These return false if they lose the trail.

static bool follow_memory(Finder *finder, FunctionId function, ValueId address) {
    Provenance from = origin_of(finder->aliases[function], address);
    if (from.kind != ORIGIN_GLOBAL)
        return false;
    if (finder->global_marks[from.object] != finder->mark)
        VECTOR_PUSH(finder->arena, &finder->pending_globals, from.object);
    finder->global_marks[from.object] = finder->mark;
    return true;
}

static bool trace_global(Finder *finder, GlobalId id) {
    const Compilation *compilation = finder->compilation;
    const Global *global = &compilation->globals.at[id];
    const Unit *unit = &compilation->link->program.units.at[global->unit];
    if (global->escapes && !global->is_constant)
        return false;
    FOR_EACH (item, &unit->items) {
        finder->steps++;
        if (item->operand.symbol && (item->operand.addend || item->size != POINTER_WIDTH ||
                                     !operand_label(compilation->link, item->operand)))
            return false;
        if (!item_is_blank(unit, item))
            VECTOR_PUSH(finder->arena, &finder->sources, item->operand.symbol);
    }
    FOR_EACH (site, &finder->writes[id]) {
        const IrValue *write = ir_value(function_at(compilation, site->function)->ir, site->value);
        if (write->op != IR_MOVE)
            follow(finder, site->function, write->operands[1]);
        else if (!follow_memory(finder, site->function, write->operands[1]))
            return false;
    }
    return true;
}

static bool trace_parameter(Finder *finder, FunctionId id, uint32_t index) {
    const Function *callee = function_at(finder->compilation, id);
    if (has_unseen_callers(callee))
        return false;
    FOR_EACH (site, &finder->calls[id]) {
        const IrFunction *caller = function_at(finder->compilation, site->function)->ir;
        const IrValue *call = ir_value(caller, site->value);
        if (!call_suits(caller, call, callee->ir))
            return false;
        follow(finder, site->function, call->operands[index + 1]);
    }
    return true;
}

static bool trace_value(Finder *finder, Site site) {
    const IrFunction *function = function_at(finder->compilation, site.function)->ir;
    const IrValue *value = ir_value(function, site.value);
    switch (value->op) {
    case IR_UNDEFINED: return true;
    case IR_CONSTANT:
        if (value->number)
            VECTOR_PUSH(finder->arena, &finder->sources, NO_SYMBOL);
        return true;
    case IR_ADDRESS:
        VECTOR_PUSH(finder->arena, &finder->sources, value->address.symbol);
        return !value->address.addend && operand_label(finder->compilation->link, value->address);
    case IR_PHI:
        for (uint32_t i = 0; i < value->operand_count; i++)
            follow(finder, site.function, value->operands[i]);
        return true;
    case IR_PARAMETER: return trace_parameter(finder, site.function, value->index);
    case IR_LOAD: return follow_memory(finder, site.function, value->operands[0]);
    case IR_CALL: {
        FunctionId callee = direct_callee(finder->compilation, function, value);
        FOR_EACH (result, &finder->returns[callee])
            follow(finder, callee, result->value);
        return callee;
    }
    default: return false;
    }
}

static bool trace(Finder *finder, FunctionId function, ValueId pointer) {
    if (!finder->calls)
        index_program(finder);
    finder->mark++;
    finder->steps = finder->pending.count = finder->pending_globals.count = 0;
    finder->sources.count = 0;
    follow(finder, function, pointer);
    bool holds = true;
    while (holds && finder->pending.count + finder->pending_globals.count) {
        holds =
            finder->pending.count
                ? trace_value(finder, finder->pending.at[--finder->pending.count])
                : trace_global(finder, finder->pending_globals.at[--finder->pending_globals.count]);
        holds &= finder->steps <= BUDGET;
    }
    return holds;
}

// A structure may hold pointers to variables beside those to functions, and the trace finds both.
static bool is_variable(const Compilation *compilation, SymbolId symbol) {
    const Object *program = &compilation->link->program;
    const Unit *unit = &program->units.at[program->symbols.at[symbol].unit];
    return global_named(compilation, symbol) ||
           !(unit->kinds & ~(KIND_BIT(ITEM_BYTES) | KIND_BIT(ITEM_RESERVE)));
}

static uint32_t targets_of_pointer(Finder *finder, FunctionId caller, const IrValue *call) {
    const Compilation *compilation = finder->compilation;
    const IrFunction *function = function_at(compilation, caller)->ir;
    if (!trace(finder, caller, call->operands[0]))
        return targets_by_signature(finder, function, call);
    Targets targets = {.is_complete = true};
    FOR_EACH (symbol, &finder->sources) {
        FunctionId id = function_named(compilation, *symbol);
        const IrFunction *callee = function_at(compilation, id)->ir;
        if (callee)
            add_target(finder, &targets, id);
        else if (*symbol && !is_variable(compilation, *symbol))
            add_assembly(finder, &targets, *symbol);
        targets.is_complete &= callee && !is_entered_otherwise(compilation, id);
    }
    return enter_targets(finder, targets);
}

void find_targets(Arena *scratch, Compilation *compilation, Aliases *const *aliases) {
    Finder finder = {scratch, compilation, aliases,
                     .of_assembly =
                         ARENA_ARRAY(scratch, uint32_t, compilation->link->program.symbols.count)};
    FOR_EACH (declaration, &compilation->link->program.declarations)
        finder.has_casts |= declaration->flags & DECLARED_WITH_CASTS;
    FOR_EACH (targets, &compilation->targets) {
        VECTOR_RELEASE(compilation->arena, &targets->functions);
        VECTOR_RELEASE(compilation->arena, &targets->assembly);
    }
    compilation->targets.count = 0;
    enter_targets(&finder, (Targets){0});
    finder.meets_modules = meets_modules(compilation->link);
    if (finder.meets_modules)
        finder.lent = list_lent_functions(scratch, compilation, aliases);
    FOR_FUNCTIONS (caller, compilation) {
        const IrFunction *function = function_at(compilation, caller)->ir;
        FOR_CODE (id, function) {
            IrValue *call = ir_value(function, *id);
            if (call->op != IR_CALL)
                continue;
            const IrValue *callee = ir_value(function, call->operands[0]);
            if (call->flags & IR_PURE_CALL || direct_callee(compilation, function, call))
                call->index = 0;
            else if (callee->op == IR_ADDRESS || callee->op == IR_CONSTANT)
                call->index = targets_of_assembly(
                    &finder, callee->op == IR_ADDRESS ? callee->address.symbol : 0);
            else
                call->index = targets_of_pointer(&finder, caller, call);
        }
    }
}
