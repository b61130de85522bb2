// The back end may change at will whatever only C can see. So this finds what assembly names, and
// what interrupts lead to. It errs towards more, since it goes by whole units.
#include "ld65x/compile/gather.h"

#include "common/landing.h"
#include "common/specs.h"
#include "ld65x/compile/core/conventions.h"
#include "ld65x/compile/core/references.h"
#include "ld65x/compile/start.h"
#include "ld65x/input/read/inputs.h"
#include "ld65x/input/resolve/fold.h"
#include "ld65x/input/resolve/resolve.h"
#include "ld65x/program/exports.h"

enum {
    BY_MAIN = 1,
    BY_SEVERAL = UINT32_MAX, // any other is one handler
};

// The library is built once, so it takes its level and CPU from the program. It is always
// optimised.
static const IrFunction *find_model(const Link *link) {
    const IrFunction *model = NULL;
    FOR_EACH (ir, &link->program.functions)
        if (!is_support_file(link, link->program.symbols.at[(*ir)->symbol].file) &&
            (!model || (*ir)->symbol == link->entry))
            model = *ir;
    return model;
}

static void list_functions(Compilation *compilation) {
    const Link *link = compilation->link;
    const IrFunction *model = find_model(link);
    FOR_EACH (ir, &link->program.functions) {
        const Symbol *label = &link->program.symbols.at[(*ir)->symbol];
        if (model && is_support_file(link, label->file)) {
            (*ir)->level = model->level == LEVEL_NONE ? LEVEL_SIZE : model->level;
            (*ir)->cpu = model->cpu;
        }
        enter_function(
            compilation, (*ir)->symbol,
            (Function){*ir, label->name, .proc = link->program.units.at[label->unit].owner});
    }
}

static void list_globals(Compilation *compilation, GlobalId *global_of_unit) {
    const Object *program = &compilation->link->program;
    for (SymbolId id = 1; id < program->symbols.count; id++) {
        const Symbol *label = &program->symbols.at[id];
        const Unit *unit = &program->units.at[label->unit];
        if (label->kind != SYMBOL_LABEL || unit->kind != UNIT_SECTION ||
            !(unit->flags & UNIT_FROM_C) || global_of_unit[label->unit])
            continue;
        bool is_constant = unit->flags & UNIT_CONSTANT && !(unit->flags & UNIT_PACKED) &&
                           !(unit->flags & UNIT_PINNED && unit_only_reserves(unit));
        global_of_unit[label->unit] = enter_global(
            compilation, id,
            (Global){.unit = label->unit, .size = unit->size, .is_constant = is_constant});
    }
}

static Operand definition_of(const Link *link, Operand operand) {
    const Symbol *symbol = &link->program.symbols.at[operand.symbol];
    if (symbol->kind == SYMBOL_IMPORT && operand.symbol)
        operand.symbol = find_import(link, symbol);
    return fold_operand(link, operand);
}

static void bind_names(Compilation *compilation, IrFunction *ir) {
    ValueId count = ir->values.count, *bound = ARENA_ARRAY(compilation->arena, ValueId, count);
    for (ValueId id = 1; id < count; id++) {
        IrValue value = *ir_value(ir, id);
        if (value.op == IR_ADDRESS &&
            !operand_label(compilation->link, whole_address(value.address)))
            bound[id] =
                ir_address(ir, value.width, definition_of(compilation->link, value.address));
    }
    ir_substitute(ir, bound, count);
    ARENA_RELEASE(compilation->arena, bound, count);
    ir_compact(ir);
}

typedef struct {
    Compilation *compilation;
    const Link *link;
    Arena *arena;
    GlobalId *global_of_unit;
    // By UnitId.
    bool *is_reached;
    bool *is_pointed_at;
    bool *calls_by_pointer;
    uint32_t *contexts;
    Indexes pointed_functions; // their units
    Indexes found;
} Survey;

static void make_visible(const Survey *survey, UnitId id, bool is_pointed_at) {
    FunctionId function = function_of_unit(survey->compilation, id);
    if (function) {
        function_at(survey->compilation, function)->is_visible = true;
        function_at(survey->compilation, function)->is_pointed_at |= is_pointed_at;
    }
    if (survey->global_of_unit[id])
        survey->compilation->globals.at[survey->global_of_unit[id]].is_visible = true;
}

static bool is_code(const Link *link, const Symbol *label) {
    const Unit *unit = &link->program.units.at[label->unit];
    uint32_t first = skip_notes(unit, label->item);
    return unit->kind == UNIT_PROC ||
           (first < unit->items.count && item_is_instruction(&unit->items.at[first]));
}

// A handler ends in rti, or in a jump to a ROM.
static bool ends_like_routine(const Link *link, const Symbol *label) {
    const Unit *unit = &link->program.units.at[label->unit];
    for (const Item *item = unit->items.at + label->item; item <= &VECTOR_LAST(&unit->items);
         item++) {
        Flow flow = item_is_instruction(item) ? instruction_of(item)->flow : FLOW_NEXT;
        if (flow == FLOW_RETURN || flow == FLOW_RETURN_FROM_INTERRUPT || flow == FLOW_JUMP)
            return flow == FLOW_RETURN || (flow == FLOW_JUMP && item->operand.symbol);
    }
    return true;
}

static void note_address(Survey *survey, Operand address, bool is_by_c) {
    const Link *link = survey->link;
    const Symbol *label = operand_label(link, whole_address(address));
    if (!label || !is_code(link, label))
        return;
    bool is_function = is_from_c(link, label->unit);
    if (is_function && !survey->is_pointed_at[label->unit])
        VECTOR_PUSH(survey->arena, &survey->pointed_functions, label->unit);
    survey->is_pointed_at[label->unit] = true;
    Compilation *compilation = survey->compilation;
    if (is_by_c && !is_function && !address.addend)
        VECTOR_PUSH(compilation->arena, &compilation->assembly_named_by_c, address.symbol);
    if (!is_function && !address.addend && ends_like_routine(link, label) &&
        (is_by_c ||
         (definition_at(link, whole_address(address)) && !is_support_file(link, label->file))))
        VECTOR_PUSH(compilation->arena, &compilation->pointed_assembly, address.symbol);
}

static void survey_function(Survey *survey, UnitId unit, const IrFunction *ir) {
    Operand callee;
    FOR_EACH (block, &ir->blocks)
        FOR_EACH (id, &block->code) {
            const IrValue *value = ir_value(ir, *id);
            bool is_call = value->op == IR_CALL;
            survey->calls_by_pointer[unit] |= is_call && !find_callee(ir, *id, &callee);
            for (uint32_t i = is_call; i < value->operand_count; i++)
                if (ir_value(ir, value->operands[i])->op == IR_ADDRESS)
                    note_address(survey, ir_value(ir, value->operands[i])->address, true);
        }
}

static void survey_items(Survey *survey, UnitId id) {
    const Link *link = survey->link;
    FOR_EACH (item, &link->program.units.at[id].items) {
        if (!item->operand.symbol)
            continue;
        if (item_uses_value(item))
            note_address(survey, item->operand, is_from_c(link, id));
        survey->found.count = 0;
        if (!is_from_c(link, id))
            list_units_of(link, survey->arena, item->operand, &survey->found);
        FOR_EACH (named, &survey->found)
            make_visible(survey, *named, item_uses_value(item));
    }
    make_visible(survey, link->program.symbols.at[link->program.units.at[id].then].unit, false);
}

// Assembly whose address is taken may be in a vector, whatever it ends in.
static bool may_be_handler(const Survey *survey, UnitId id) {
    const Link *link = survey->link;
    const Unit *unit = &link->program.units.at[id];
    if (unit->kind == UNIT_PROC && link->program.procs.at[unit->owner].flags & PROC_INTERRUPT)
        return true;
    if (is_from_c(link, id) || is_support_file(link, unit->file))
        return false;
    FOR_EACH (item, &unit->items)
        if (item_is_instruction(item) && instruction_of(item)->flow == FLOW_RETURN_FROM_INTERRUPT)
            return true;
    return survey->is_pointed_at[id];
}

// Each unit is visited at most twice. To name a handler that is a proc is not to run it.
static void spread_context(Survey *survey, Indexes *pending, uint32_t context) {
    const Object *program = &survey->link->program;
    bool has_pointers = false;
    while (pending->count) {
        UnitId id = pending->at[--pending->count];
        const Unit *unit = &program->units.at[id];
        uint32_t *mark = &survey->contexts[id];
        if (*mark == context || *mark == BY_SEVERAL ||
            (unit->kind == UNIT_PROC && program->procs.at[unit->owner].flags & PROC_INTERRUPT &&
             context != BY_MAIN + id))
            continue;
        *mark = *mark ? BY_SEVERAL : context;
        list_named_units(survey->link, survey->arena, id, pending);
        if (survey->calls_by_pointer[id] && !has_pointers)
            append_members(
                survey->arena, pending,
                (Members){survey->pointed_functions.at, survey->pointed_functions.count});
        has_pointers |= survey->calls_by_pointer[id];
    }
}

// A handler with no exit code of the linker's cannot save what it shares. The functions that it
// calls do so, if nothing that they hand over is in the way.
static void choose_savers(const Survey *survey) {
    Object *program = &survey->compilation->link->program;
    bool *is_reached = ARENA_ARRAY(survey->arena, bool, program->units.count);
    Indexes pending = {0};
    for (UnitId id = 1; id < program->units.count; id++) {
        const Unit *unit = &program->units.at[id];
        is_reached[id] = unit->kind == UNIT_PROC &&
                         (program->procs.at[unit->owner].flags & (PROC_INTERRUPT | PROC_NAKED)) ==
                             PROC_INTERRUPT;
        if (!is_reached[id] && survey->is_reached[id] && may_be_handler(survey, id))
            VECTOR_PUSH(survey->arena, &pending, id);
    }
    mark_reached_units(survey->link, survey->arena, &pending, is_reached);
    FOR_EACH (function, &survey->compilation->functions) {
        Proc *proc = &program->procs.at[function->proc];
        if (function->ir && function->is_visible && is_reached[proc->unit] &&
            proc->symbol != survey->link->entry && !(proc->flags & (PROC_INTERRUPT | PROC_PHASE)) &&
            !function->ir->result_width &&
            proc->parameter_count <= (proc_parameter_registers(program, proc) != 0))
            proc->flags |= PROC_SAVES_SHARED;
    }
}

static void find_contexts(Survey *survey) {
    Compilation *compilation = survey->compilation;
    const Link *link = survey->link;
    Indexes pending = {0};
    for (UnitId id = 1; id < link->program.units.count; id++) {
        if (!survey->is_reached[id] || !may_be_handler(survey, id))
            continue;
        VECTOR_PUSH(survey->arena, &pending, id);
        spread_context(survey, &pending, BY_MAIN + id);
    }
    FOR_EACH (function, &compilation->functions)
        function->is_in_handler =
            function->ir && survey->contexts[link->program.procs.at[function->proc].unit];
    bool *is_in_handler = ARENA_ARRAY(survey->arena, bool, compilation->globals.count);
    for (GlobalId id = 1; id < compilation->globals.count; id++)
        is_in_handler[id] = survey->contexts[compilation->globals.at[id].unit];

    // Assembly that no handler leads to may be the main program's.
    Indexes roots = list_possible_roots(link, survey->arena);
    FOR_EACH (id, &roots)
        if (!survey->contexts[*id] || link->program.units.at[*id].kind == UNIT_SEGMENT)
            VECTOR_PUSH(survey->arena, &pending, *id);
    VECTOR_PUSH(survey->arena, &pending, link->program.symbols.at[link->entry].unit);
    spread_context(survey, &pending, BY_MAIN);
    for (GlobalId id = 1; id < compilation->globals.count; id++) {
        Global *global = &compilation->globals.at[id];
        global->is_shared = is_in_handler[id] && !global->is_constant &&
                            survey->contexts[global->unit] == BY_SEVERAL;
    }
}

void gather(Compilation *compilation) {
    Link *link = compilation->link;
    list_functions(compilation);
    wrap_main(compilation);
    Arena *arena = arena_create_within(compilation->arena);
    uint32_t count = link->program.units.count;
    Survey survey = {compilation,
                     link,
                     arena,
                     ARENA_ARRAY(arena, GlobalId, count),
                     ARENA_ARRAY(arena, bool, count),
                     ARENA_ARRAY(arena, bool, count),
                     ARENA_ARRAY(arena, bool, count),
                     .contexts = ARENA_ARRAY(arena, uint32_t, count)};
    list_globals(compilation, survey.global_of_unit);
    Indexes roots = list_possible_roots(link, arena);
    FOR_EACH (id, &roots)
        make_visible(&survey, *id, false);
    make_visible(&survey, link->program.symbols.at[stack_pointer(compilation)].unit, false);
    mark_reached_units(link, arena, &roots, survey.is_reached);
    for (UnitId id = 1; id < count; id++) {
        FunctionId named = function_of_unit(compilation, id);
        Function *function = function_at(compilation, named);
        if (!survey.is_reached[id]) {
            function->ir = NULL;
        } else if (named) {
            function->is_visible |=
                function_proc(compilation, named)->flags & (PROC_INTERRUPT | PROC_PHASE);
            bind_names(compilation, function->ir);
            survey_function(&survey, id, function->ir);
        } else {
            survey_items(&survey, id);
        }
    }
    sort_distinct(&compilation->pointed_assembly);
    sort_distinct(&compilation->assembly_named_by_c);
    find_contexts(&survey);
    choose_savers(&survey);
    arena_destroy(arena);
}
