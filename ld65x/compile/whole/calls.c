// The call graph of C: what is needed at all, which functions lie in cycles, and how often each
// may run.
#include "ld65x/compile/whole/calls.h"

#include "common/ir/counts.h"
#include "ld65x/compile/core/references.h"
#include "ld65x/program/layout.h"

#include <sys/param.h>

static const float NEVER_CALLED = 0.001F; // by a profile
static const float FROM_ASSEMBLY = 10, FROM_INTERRUPT = 200, IN_CYCLE = 20, MOST_RUNS = 1e9F;

typedef struct {
    Arena *arena;
    Compilation *compilation;
    bool *is_needed; // by UnitId
    Indexes pending;
} Survey;

static void need(Survey *survey, UnitId id) {
    if (!survey->is_needed[id] && is_from_c(survey->compilation->link, id))
        VECTOR_PUSH(survey->arena, &survey->pending, id);
    survey->is_needed[id] = true;
}

static void note_label(Survey *survey, SymbolId label, bool is_called, bool is_in_data) {
    Compilation *compilation = survey->compilation;
    const Object *program = &compilation->link->program;
    UnitId unit = program->symbols.at[label].unit;
    need(survey, unit);
    if (is_called)
        return;
    FunctionId function = function_named(compilation, label);
    if (function)
        function_at(compilation, function)->is_address_taken = true;
    if (is_in_data)
        compilation->globals.at[global_named(compilation, label)].escapes = true;
}

// Nothing follows a global's address through an expression.
static void note_operand(Survey *survey, Operand operand, bool is_called, bool is_in_data) {
    const Link *link = survey->compilation->link;
    if (link->program.symbols.at[operand.symbol].kind == SYMBOL_LABEL) {
        note_label(survey, operand.symbol, is_called && !operand.addend, is_in_data);
    } else if (operand.symbol) {
        Members labels = labels_of(link, operand, false);
        FOR_EACH (label, &labels)
            note_label(survey, *label, false, true);
    }
}

static void survey_unit(Survey *survey, UnitId unit) {
    FunctionId id = function_of_unit(survey->compilation, unit);
    const IrFunction *function = function_at(survey->compilation, id)->ir;
    if (!id)
        FOR_EACH (item, &survey->compilation->link->program.units.at[unit].items)
            note_operand(survey, item->operand, false, true);
    if (!function)
        return;
    FOR_CODE (user, function) {
        const IrValue *value = ir_value(function, *user);
        for (uint32_t i = 0; i < value->operand_count; i++) {
            const IrValue *operand = ir_value(function, ir_resolve(function, value->operands[i]));
            if (operand->op == IR_ADDRESS)
                note_operand(survey, operand->address, value->op == IR_CALL && !i, false);
        }
    }
}

static void drop_what_is_not_needed(Arena *arena, Compilation *compilation) {
    const Object *program = &compilation->link->program;
    Survey survey = {arena, compilation,
                     .is_needed = ARENA_ARRAY(arena, bool, program->units.count)};
    FOR_FUNCTIONS (id, compilation) {
        Function *function = function_at(compilation, id);
        function->is_address_taken = function->is_pointed_at;
        function->effects = NULL;
        if (function->is_visible || function->is_pointed_at)
            need(&survey, function_proc(compilation, id)->unit);
    }
    FOR_EACH (global, &compilation->globals) {
        global->escapes = global->is_visible || !global->unit;
        if (global->is_visible)
            need(&survey, global->unit);
    }
    while (survey.pending.count)
        survey_unit(&survey, survey.pending.at[--survey.pending.count]);
    FOR_FUNCTIONS (id, compilation)
        if (!survey.is_needed[function_proc(compilation, id)->unit])
            function_at(compilation, id)->ir = NULL;
}

Sites *find_call_sites(Arena *arena, const Compilation *compilation) {
    Sites *sites = ARENA_ARRAY(arena, Sites, compilation->functions.count);
    FOR_FUNCTIONS (caller, compilation) {
        const IrFunction *function = function_at(compilation, caller)->ir;
        FOR_CODE (id, function) {
            const IrValue *call = ir_value(function, *id);
            FunctionId callee =
                call->op == IR_CALL ? direct_callee(compilation, function, call) : 0;
            if (callee)
                VECTOR_PUSH(arena, &sites[callee], (Site){caller, *id});
        }
    }
    return sites;
}

bool call_suits(const IrFunction *caller, const IrValue *call, const IrFunction *callee) {
    if (call->operand_count != callee->parameters.count + 1 ||
        (call->width && call->width != callee->result_width))
        return false;
    for (uint32_t i = 0; i < callee->parameters.count; i++)
        if (ir_value(caller, call->operands[i + 1])->width != callee->parameters.at[i].width)
            return false;
    return true;
}

bool is_entered_otherwise(const Compilation *compilation, FunctionId id) {
    return function_proc(compilation, id)->flags & (PROC_INTERRUPT | PROC_PHASE);
}

bool may_share_code(const Compilation *compilation, FunctionId host, FunctionId guest) {
    const Unit *units = compilation->link->program.units.at;
    const Unit *outer = &units[function_proc(compilation, host)->unit];
    const Unit *inner = &units[function_proc(compilation, guest)->unit];
    const IrFunction *first = function_at(compilation, host)->ir;
    const IrFunction *second = function_at(compilation, guest)->ir;
    if (is_entered_otherwise(compilation, guest) || inner->flags & UNIT_PINNED ||
        outer->part != inner->part || first->cpu != second->cpu ||
        (first->flags | second->flags) & FUNCTION_CALLS_SETJMP)
        return false;
    return !((outer->flags | inner->flags) & UNIT_SEGMENT_NAMED) ||
           strcmp(outer->segment, inner->segment) == 0;
}

// Assembly that does not return leaves nothing to be kept.
uint32_t node_of_call(const Compilation *compilation, const IrFunction *function,
                      const ValueId *id) {
    const IrValue *call = ir_value(function, *id);
    if (call->op != IR_CALL)
        return 0;
    FunctionId callee = direct_callee(compilation, function, call);
    if (callee)
        return is_entered_otherwise(compilation, callee) ? 0 : callee;
    bool is_named = ir_value(function, ir_resolve(function, call->operands[0]))->op == IR_ADDRESS;
    if (!call->index || (is_named && ir_value(function, id[1])->op == IR_UNREACHABLE))
        return 0;
    return compilation->functions.count + call->index;
}

static bool is_cycle(const CallGraph *graph, uint32_t component) {
    Members members = group_members(&graph->components.members, component);
    FOR_GROUP (callee, &graph->callees, members.at[0])
        if (graph->components.of[*callee] == component)
            return true;
    return false;
}

CallGraph order_functions(Arena *arena, Compilation *compilation) {
    uint32_t first_set = compilation->functions.count;
    uint32_t count = first_set + compilation->targets.count;
    Memberships calls = {0};
    FOR_FUNCTIONS (caller, compilation) {
        const IrFunction *function = function_at(compilation, caller)->ir;
        FOR_CODE (id, function) {
            uint32_t node = node_of_call(compilation, function, id);
            if (node)
                VECTOR_PUSH(arena, &calls, (Membership){caller, node});
        }
    }
    for (uint32_t node = first_set; node < count; node++)
        FOR_EACH (callee, &compilation->targets.at[node - first_set].functions)
            VECTOR_PUSH(arena, &calls, (Membership){node, *callee});
    CallGraph graph = {.callees = groups_build(arena, &calls, count)};
    graph.components = find_components(arena, &graph.callees, count, 0);
    compilation->order.count = 0;
    for (uint32_t component = 0; component < graph.components.count; component++) {
        uint32_t cycle = is_cycle(&graph, component) ? component + 1 : 0;
        FOR_GROUP (node, &graph.components.members, component)
            if (*node < first_set && function_at(compilation, *node)->ir) {
                function_at(compilation, *node)->cycle = cycle;
                VECTOR_PUSH(compilation->arena, &compilation->order, *node);
            }
    }
    return graph;
}

static void share_runs(Compilation *compilation, const CallGraph *graph, uint32_t node,
                       float *runs) {
    uint32_t component = graph->components.of[node];
    if (node >= compilation->functions.count) {
        Members callees = group_members(&graph->callees, node);
        FOR_EACH (callee, &callees)
            if (graph->components.of[*callee] != component)
                runs[*callee] += runs[node] / (float)callees.count;
        return;
    }
    Function *function = function_at(compilation, node);
    if (!function->ir)
        return;
    function->frequency = runs[node] > 0 ? runs[node] : 1;
    if (function->ir->counts)
        function->frequency =
            MAX(ir_counted_calls(function->ir), NEVER_CALLED) * compilation->weight_of_run;
    FOR_CODE (id, function->ir) {
        uint32_t callee = node_of_call(compilation, function->ir, id);
        if (callee && graph->components.of[callee] != component)
            runs[callee] += function->frequency * id_block->frequency;
    }
}

void refresh_frequencies(IrFunction *function) {
    Arena *scratch = arena_create_within(function->arena);
    IrGraph graph = ir_graph(scratch, function);
    ir_estimate_frequencies(function, &graph);
    arena_destroy(scratch);
}

static void estimate_runs(Arena *arena, Compilation *compilation, const CallGraph *graph) {
    float *runs =
        ARENA_ARRAY(arena, float, compilation->functions.count + compilation->targets.count);
    FOR_FUNCTIONS (id, compilation) {
        const Function *function = function_at(compilation, id);
        function->ir->counts = compilation->counts;
        refresh_frequencies(function->ir);
        if (function->is_visible || function_proc(compilation, id)->flags & PROC_PHASE)
            runs[id] = is_main(compilation, function) ? 1
                       : function->is_in_handler      ? FROM_INTERRUPT
                                                      : FROM_ASSEMBLY;
    }
    for (uint32_t component = graph->components.count; component-- > 0;) {
        float total = 0;
        FOR_GROUP (node, &graph->components.members, component)
            total += runs[*node];
        total *= is_cycle(graph, component) ? IN_CYCLE : 1;
        FOR_GROUP (node, &graph->components.members, component) {
            runs[*node] = total < MOST_RUNS ? total : MOST_RUNS;
            share_runs(compilation, graph, *node, runs);
        }
    }
}

void find_calls(Compilation *compilation) {
    Arena *scratch = arena_create_within(compilation->arena);
    drop_what_is_not_needed(scratch, compilation);
    Aliases **aliases = ARENA_ARRAY(scratch, Aliases *, compilation->functions.count);
    FOR_FUNCTIONS (id, compilation) {
        IrFunction *function = function_at(compilation, id)->ir;
        ir_tidy(function);
        aliases[id] = find_aliases(scratch, compilation, function);
        FOR_EACH (global, leaked_globals(aliases[id]))
            compilation->globals.at[*global].escapes = true;
    }
    find_targets(scratch, compilation, aliases);
    CallGraph graph = order_functions(scratch, compilation);
    estimate_runs(scratch, compilation, &graph);
    find_effects(scratch, compilation, aliases, &graph);
    arena_destroy(scratch);
}

bool has_banks(const Compilation *compilation) {
    return compilation->link->layout->windows.count;
}
