// Globals whose accesses are all in sight. One that is never written is a constant, and one that is
// never read needs no stores. People who know cc65 keep their working variables in globals: if no
// function ever reads one without having written it first, each gets a slot in its place.
//
// The other way round, an array of main lasts as long as a global, and once it is one, the
// functions that it is passed to can name it.
#include "common/ir/graph.h"
#include "ld65x/compile/core/effects.h"
#include "ld65x/compile/whole/improve.h"

enum {
    SET_BITS = 64
};

typedef struct {
    bool is_read, is_written;
    bool is_fixed;   // it is volatile, or unoptimised code uses it
    bool must_stay;  // it cannot become a slot
    uint64_t bit;    // while it is among those being followed
    FunctionId user; // the last function that listed it
    SlotId slot;     // in that one
} Usage;

typedef struct {
    Program *program;
    Usage *usages; // by GlobalId
} Improver;

static GlobalId global_at(const Compilation *compilation, const IrFunction *function, ValueId id) {
    const IrValue *value = ir_value(function, id);
    return value->op == IR_ADDRESS ? global_named(compilation, value->address.symbol) : NO_GLOBAL;
}

// A load from within it, or a store of all of it.
static bool is_plain_access(const Global *global, const IrFunction *function, const IrValue *user,
                            uint32_t operand) {
    const IrValue *address = ir_value(function, user->operands[operand]);
    uint32_t offset = (uint32_t)address->address.addend;
    if (operand || address->width != POINTER_WIDTH || offset >= global->size)
        return false;
    if (user->op == IR_STORE)
        return !offset && ir_value(function, user->operands[1])->width == global->size;
    return user->op == IR_LOAD && offset + user->width <= global->size;
}

static void note_access(const Improver *improver, const IrFunction *function, const IrValue *access,
                        Provenance origin, bool is_write) {
    if (origin.kind != ORIGIN_GLOBAL)
        return;
    Usage *usage = &improver->usages[origin.object];
    usage->is_written |= is_write;
    usage->is_read |= !is_write;
    usage->is_fixed |= access->flags & IR_VOLATILE || !may_be_optimised(function);
}

static void note_usages(const Improver *improver, const IrFunction *function) {
    const Compilation *compilation = improver->program->compilation;
    Arena *scratch = arena_create_within(improver->program->arena);
    const Aliases *aliases = find_aliases(scratch, compilation, function);
    FOR_CODE (id, function) {
        const IrValue *value = ir_value(function, *id);
        for (uint32_t i = 0; i < value->operand_count; i++) {
            GlobalId global = global_at(compilation, function, value->operands[i]);
            if (global && !is_plain_access(&compilation->globals.at[global], function, value, i))
                improver->usages[global].must_stay = true;
        }
        if (value->op == IR_CALL)
            continue;
        if (ir_is(value, IR_READS_MEMORY))
            note_access(improver, function, value,
                        origin_of(aliases, value->operands[value->op == IR_MOVE]), false);
        if (ir_is(value, IR_WRITES_MEMORY))
            note_access(improver, function, value, origin_of(aliases, value->operands[0]), true);
    }
    arena_destroy(scratch);
}

// Carries the set of those that the function has itself written through a block.
static uint64_t pass_block(const Improver *improver, const IrFunction *function, BlockId block,
                           Members followed, uint64_t written) {
    const Compilation *compilation = improver->program->compilation;
    FOR_EACH (id, &ir_block(function, block)->code) {
        const IrValue *value = ir_value(function, *id);
        if (value->op == IR_LOAD || value->op == IR_STORE) {
            Usage *usage = &improver->usages[global_at(compilation, function, value->operands[0])];
            written |= value->op == IR_STORE ? usage->bit : 0;
            usage->must_stay |= (usage->bit & ~written) != 0;
        } else if (value->op == IR_CALL) {
            const Touched *writes = &effects_of_call(compilation, function, *id)->writes;
            FOR_EACH (global, &followed)
                if (written & improver->usages[*global].bit &&
                    touches_global(compilation, writes, *global))
                    written &= ~improver->usages[*global].bit;
        }
    }
    return written;
}

static void find_early_reads(const Improver *improver, Arena *scratch, const IrFunction *function,
                             Members followed) {
    for (uint32_t i = 0; i < followed.count; i++)
        improver->usages[followed.at[i]].bit = (uint64_t)1 << i;
    Indexes order = ir_reverse_postorder(scratch, function);
    uint64_t *unwritten = ARENA_ARRAY(scratch, uint64_t, function->blocks.count); // at its end
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        FOR_EACH (block, &order) {
            uint64_t missing = *block == ENTRY_BLOCK ? UINT64_MAX : 0;
            FOR_EACH (from, &ir_block(function, *block)->predecessors)
                missing |= unwritten[*from];
            missing = ~pass_block(improver, function, *block, followed, ~missing);
            has_changed |= missing != unwritten[*block];
            unwritten[*block] = missing;
        }
    }
    FOR_EACH (global, &followed)
        improver->usages[*global].bit = 0;
}

static void check_function(const Improver *improver, FunctionId id) {
    const Compilation *compilation = improver->program->compilation;
    const IrFunction *function = function_at(compilation, id)->ir;
    Arena *scratch = arena_create_within(improver->program->arena);
    Indexes used = {0};
    for (ValueId value = 1; value < function->values.count; value++) {
        GlobalId global = global_at(compilation, function, value);
        Usage *usage = &improver->usages[global];
        if (!usage->must_stay && usage->user != id)
            VECTOR_PUSH(scratch, &used, global);
        usage->user = id;
    }
    for (uint32_t first = 0; first < used.count; first += SET_BITS) {
        uint32_t count = used.count - first < SET_BITS ? used.count - first : SET_BITS;
        find_early_reads(improver, scratch, function, (Members){used.at + first, count});
    }
    arena_destroy(scratch);
}

static ValueId slot_in_place_of(const Improver *improver, FunctionId id, Operand address) {
    const Compilation *compilation = improver->program->compilation;
    IrFunction *function = function_at(compilation, id)->ir;
    GlobalId global = global_named(compilation, address.symbol);
    Usage *usage = &improver->usages[global];
    if (usage->user != id || !usage->slot) {
        const Symbol *label = &compilation->link->program.symbols.at[address.symbol];
        const char *dot = strrchr(label->name, '.');
        usage->user = id;
        usage->slot = ir_new_slot(function, (IrSlot){dot ? dot + 1 : label->name, label->where,
                                                     .size = compilation->globals.at[global].size});
    }
    return ir_slot_address(function, usage->slot, address.addend, PART_WHOLE);
}

static bool is_in_sight(const Improver *improver, GlobalId id) {
    return !improver->program->compilation->globals.at[id].escapes &&
           !improver->usages[id].is_fixed;
}

static bool rewrite_accesses(const Improver *improver, FunctionId self) {
    const Compilation *compilation = improver->program->compilation;
    IrFunction *function = function_at(compilation, self)->ir;
    Arena *scratch = arena_create_within(improver->program->arena);
    const Aliases *aliases = find_aliases(scratch, compilation, function);
    bool has_changed = false;
    FOR_CODE (id, function) {
        IrValue value = *ir_value(function, *id);
        if (value.op == IR_CALL || !ir_is(&value, IR_READS_MEMORY | IR_WRITES_MEMORY))
            continue;
        Provenance origin = origin_of(aliases, value.operands[0]);
        if (origin.kind != ORIGIN_GLOBAL || !is_in_sight(improver, origin.object))
            continue;
        const Usage *usage = &improver->usages[origin.object];
        if (!usage->is_read)
            ir_delete(function, *id);
        else if (!usage->must_stay)
            value.operands[0] =
                slot_in_place_of(improver, self, ir_value(function, value.operands[0])->address);
        has_changed |= !usage->is_read || !usage->must_stay;
    }
    arena_destroy(scratch);
    if (has_changed) {
        ir_tidy(function);
        mark_stale(improver->program, self);
    }
    return has_changed;
}

void mark_users_stale(Program *program, const bool *globals) {
    FOR_FUNCTIONS (id, program->compilation) {
        const IrFunction *function = function_at(program->compilation, id)->ir;
        for (ValueId value = 1; value < function->values.count; value++)
            if (globals[global_at(program->compilation, function, value)])
                mark_stale(program, id);
    }
}

bool improve_globals(Program *program) {
    Compilation *compilation = program->compilation;
    Improver improver = {program, ARENA_ARRAY(program->arena, Usage, compilation->globals.count)};
    FOR_FUNCTIONS (id, compilation)
        note_usages(&improver, function_at(compilation, id)->ir);
    bool *is_now_constant = ARENA_ARRAY(program->arena, bool, compilation->globals.count);
    bool has_changed = false;
    for (GlobalId id = 0; id < compilation->globals.count; id++) {
        Global *global = &compilation->globals.at[id];
        Usage *usage = &improver.usages[id];
        usage->is_fixed |= !id || global->is_shared;
        usage->must_stay |=
            !is_in_sight(&improver, id) || !usage->is_written || global->size > MAX_WIDTH;
        is_now_constant[id] = is_in_sight(&improver, id) && usage->is_read && !usage->is_written &&
                              !global->is_constant;
        global->is_constant |= is_now_constant[id];
        has_changed |= is_now_constant[id];
    }
    mark_users_stale(program, is_now_constant);
    FOR_FUNCTIONS (id, compilation)
        check_function(&improver, id);
    FOR_FUNCTIONS (id, compilation)
        has_changed |= rewrite_accesses(&improver, id);
    return has_changed;
}

// By SlotId: whether its address is an argument of a function that could make use of a constant.
static bool *find_passed_slots(const Program *program, const IrFunction *function) {
    bool *is_passed = ARENA_ARRAY(program->arena, bool, function->slots.count);
    FOR_CODE (id, function) {
        const IrValue *call = ir_value(function, *id);
        if (call->op != IR_CALL || !direct_callee(program->compilation, function, call))
            continue;
        for (uint32_t i = 1; i < call->operand_count; i++)
            if (ir_value(function, call->operands[i])->op == IR_SLOT)
                is_passed[ir_value(function, call->operands[i])->address.symbol] = true;
    }
    return is_passed;
}

static bool make_global(Program *program, FunctionId id) {
    Compilation *compilation = program->compilation;
    IrFunction *function = function_at(compilation, id)->ir;
    const bool *is_passed = find_passed_slots(program, function);
    SymbolId *labels = ARENA_ARRAY(program->arena, SymbolId, function->slots.count);
    bool has_changed = false;
    for (SlotId at = 1; at < function->slots.count; at++) {
        IrSlot *slot = &function->slots.at[at];
        if (!is_passed[at] || slot->size <= MAX_WIDTH || slot->align > 1 ||
            slot->flags & SLOT_ZEROPAGE || !*slot->name)
            continue;
        const char *name =
            arena_format(program->arena, "%s.%s", function_at(compilation, id)->name, slot->name);
        GlobalId global = add_global(compilation, name, NULL, slot->size, false);
        labels[at] = compilation->globals.at[global].symbol;
        slot->size = 0;
        has_changed = true;
    }
    for (ValueId at = 1, count = function->values.count; at < count; at++) {
        IrValue value = *ir_value(function, at);
        if (value.op != IR_SLOT || !labels[value.address.symbol])
            continue;
        value.address.symbol = labels[value.address.symbol];
        ir_replace(function, at, ir_address(function, value.width, value.address));
    }
    ir_tidy(function);
    return has_changed;
}

bool make_slots_global(Program *program) {
    Compilation *compilation = program->compilation;
    bool has_changed = false;
    FOR_FUNCTIONS (id, compilation) {
        const Function *function = function_at(compilation, id);
        if (is_main(compilation, function) && !function->cycle && !function->is_in_handler &&
            may_be_optimised(function->ir) && !compilation->link->phases &&
            !compilation->link->linkage)
            has_changed |= make_global(program, id);
    }
    return has_changed;
}
