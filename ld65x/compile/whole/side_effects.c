// Works out what each function may read and write, callees first. All of a cycle have the same.
#include "ld65x/compile/core/effects.h"
#include "ld65x/compile/whole/calls.h"

enum {
    MOST_LISTED = 400 // more globals count as all, which keeps the time linear
};

// A Touched in the making. A global is listed if its mark is that of this component.
typedef struct {
    Touched touched;
    uint32_t *marks;
} Tally;

typedef struct {
    Compilation *compilation;
    uint32_t mark;
    Tally reads, writes;
    bool is_observable;
    bool has_setjmp;
} Summer;

static void add_global_to(const Summer *summer, Tally *tally, GlobalId id) {
    if (tally->marks[id] != summer->mark)
        VECTOR_PUSH(summer->compilation->arena, &tally->touched.globals, id);
    tally->marks[id] = summer->mark;
}

static void add_touched(const Summer *summer, Tally *tally, const Touched *more) {
    tally->touched.everything |= more->everything;
    tally->touched.escaped |= more->escaped;
    if (!tally->touched.everything)
        FOR_EACH (id, &more->globals)
            add_global_to(summer, tally, *id);
}

static void add_effects(Summer *summer, const Effects *effects) {
    add_touched(summer, &summer->reads, &effects->reads);
    add_touched(summer, &summer->writes, &effects->writes);
    summer->is_observable |= effects->is_observable;
}

// Hardware may start a transfer, and assembly may do anything.
static void add_outside_world(Summer *summer) {
    summer->reads.touched.escaped = summer->writes.touched.escaped = summer->is_observable = true;
}

static void add_access(Summer *summer, Tally *tally, Provenance origin, bool is_volatile) {
    if (origin.kind == ORIGIN_NUMBER || (origin.kind == ORIGIN_UNKNOWN && is_volatile))
        add_outside_world(summer);
    tally->touched.escaped |= origin.kind == ORIGIN_UNKNOWN;
    summer->is_observable |= is_volatile;
    if (origin.kind != ORIGIN_GLOBAL)
        return;
    const Global *global = &summer->compilation->globals.at[origin.object];
    summer->is_observable |= global->is_shared;
    if (global->is_visible && is_volatile)
        add_outside_world(summer);
    if (!global->is_constant || tally == &summer->writes)
        add_global_to(summer, tally, origin.object);
}

static void add_instruction(Summer *summer, const Aliases *aliases, const IrValue *value) {
    bool is_volatile = value->flags & IR_VOLATILE;
    if (ir_is(value, IR_READS_MEMORY))
        add_access(summer, &summer->reads,
                   origin_of(aliases, value->operands[value->op == IR_MOVE]), is_volatile);
    if (ir_is(value, IR_WRITES_MEMORY))
        add_access(summer, &summer->writes, origin_of(aliases, value->operands[0]), is_volatile);
}

// Unless it is pure it does not return, so what it writes matters only after a longjmp.
static void add_call_without_edge(Summer *summer, const IrValue *call) {
    if (call->flags & IR_PURE_CALL)
        return;
    summer->is_observable = summer->reads.touched.everything = true;
    if (summer->has_setjmp || !call->index)
        add_effects(summer, &ANY_EFFECTS);
}

static void add_function_to(Summer *summer, const IrFunction *function, const Aliases *aliases) {
    for (BlockId block = ENTRY_BLOCK; block < function->blocks.count; block++) {
        FOR_EACH (id, &ir_block(function, block)->code) {
            const IrValue *value = ir_value(function, *id);
            if (value->op != IR_CALL)
                add_instruction(summer, aliases, value);
            else if (!node_of_call(summer->compilation, function, id))
                add_call_without_edge(summer, value);
        }
        // A cycle of blocks has an edge to a lower number, and may never end.
        FOR_EACH (to, &ir_block(function, block)->successors)
            summer->is_observable |= *to <= block;
    }
}

// After longjmp, the program may read whatever was written before.
static void add_targets(Summer *summer, const Targets *targets) {
    if (targets->runs_more)
        add_effects(summer, &ANY_EFFECTS);
    if (targets->is_complete)
        return;
    add_outside_world(summer);
    summer->reads.touched.everything |= summer->has_setjmp;
}

static Touched conclude(Arena *arena, Tally *tally) {
    Touched touched = tally->touched;
    tally->touched = (Touched){0};
    if (touched.everything || touched.globals.count > MOST_LISTED) {
        VECTOR_RELEASE(arena, &touched.globals);
        touched.everything = touched.escaped = true;
    }
    sort_indexes(&touched.globals);
    return touched;
}

static bool can_return(const IrFunction *function) {
    FOR_EACH (block, &function->blocks)
        if (block->code.count && ir_value(function, VECTOR_LAST(&block->code))->op == IR_RETURN)
            return true;
    return false;
}

static void assign(Compilation *compilation, uint32_t node, const Effects *effects) {
    if (node >= compilation->functions.count) {
        compilation->targets.at[node - compilation->functions.count].effects = effects;
        return;
    }
    Function *function = function_at(compilation, node);
    function->effects = effects;
    if (function->ir && !can_return(function->ir)) {
        Effects *own = ARENA_NEW(compilation->arena, Effects);
        *own = *effects;
        own->never_returns = true;
        function->effects = own;
    }
}

void find_effects(Arena *scratch, Compilation *compilation, Aliases *const *aliases,
                  const CallGraph *graph) {
    uint32_t first_set = compilation->functions.count;
    Summer summer = {compilation,
                     .reads.marks = ARENA_ARRAY(scratch, uint32_t, compilation->globals.count),
                     .writes.marks = ARENA_ARRAY(scratch, uint32_t, compilation->globals.count)};
    FOR_FUNCTIONS (id, compilation)
        summer.has_setjmp |= function_at(compilation, id)->ir->flags & FUNCTION_CALLS_SETJMP;
    Effects *all = ARENA_ARRAY(compilation->arena, Effects, graph->components.count);
    for (uint32_t component = 0; component < graph->components.count; component++) {
        summer.mark++;
        summer.is_observable = false;
        FOR_GROUP (node, &graph->components.members, component) {
            if (*node >= first_set)
                add_targets(&summer, &compilation->targets.at[*node - first_set]);
            else if (function_at(compilation, *node)->ir)
                add_function_to(&summer, function_at(compilation, *node)->ir, aliases[*node]);
            FOR_GROUP (callee, &graph->callees, *node)
                if (graph->components.of[*callee] == component)
                    summer.is_observable = true;
                else
                    add_effects(&summer, &all[graph->components.of[*callee]]);
        }
        all[component].reads = conclude(compilation->arena, &summer.reads);
        all[component].writes = conclude(compilation->arena, &summer.writes);
        all[component].is_observable = summer.is_observable;
        FOR_GROUP (node, &graph->components.members, component)
            assign(compilation, *node, &all[component]);
    }
}
