// Abstract interpretation over ranges. It starts by taking no block to be reached and no value to
// be computed, so it also does what sparse conditional constant propagation does. Code that lies in
// a cycle is swept until the phis where cycles close hold all that comes into them. A phi that
// grows is widened at once to the next whole byte, and shrinks again once all is stable.
#include "ld65x/compile/ssa/patterns.h"
#include "ld65x/compile/ssa/range_state.h"

#include <sys/param.h>

enum {
    PATIENT_GROWTHS = 8, // of one block's phis; after these, one that still grows is given up
    MOST_GROWTHS = 11,   // and after these, all are
    MOST_SWEEPS = 24,    // of all the values, counted together; then every cycle is given up
    LEAST_BUDGET = 20000,
    NARROWING_SWEEPS = 2,
    LEAST_TABLE_BUDGET = 1024,
};

// A block that an edge leads back to.
typedef struct {
    uint32_t end; // of its cycle, in the order of blocks; 0 for any other block
    BlockId next; // whose cycle ends at the same place, and begins earlier
    unsigned growths;
} Head;

typedef struct {
    Ranges *ranges;
    Head *heads;            // by BlockId
    BlockId *ending;        // by position: the last head whose cycle ends just before it
    VECTOR(Range) incoming; // for the phis of one head
    int64_t budget;         // of values to visit
} Solver;

static const Function *function_of(const Ranges *ranges, SymbolId symbol) {
    FunctionId id = function_named(ranges->compilation, symbol);
    return id ? function_at(ranges->compilation, id) : NULL;
}

static Range range_if_of_width(const Range *range, unsigned width) {
    return range && range->width == width ? *range : full_range(width);
}

static Range floating_range(const Ranges *ranges, const IrValue *value) {
    if (value->op == IR_CONSTANT)
        return exact_range(value->width, value->number);
    const Function *own =
        value->op == IR_PARAMETER ? function_of(ranges, ranges->function->symbol) : NULL;
    bool is_known = own && own->ir == ranges->function && own->parameter_ranges &&
                    value->index < ranges->function->parameters.count;
    return range_if_of_width(is_known ? &own->parameter_ranges[value->index] : NULL, value->width);
}

static Range computed_range(Ranges *ranges, ValueId id) {
    const IrValue *value = ir_value(ranges->function, id);
    if (value->op == IR_PHI)
        return incoming_range(ranges, id, false);
    if (value->op == IR_LOAD)
        return range_of_load(ranges, id);
    if (value->op == IR_CALL) {
        const IrValue *target = ir_value(ranges->function, value->operands[0]);
        const Function *callee = target->op == IR_ADDRESS && !target->address.addend
                                     ? function_of(ranges, target->address.symbol)
                                     : NULL;
        return range_if_of_width(callee ? callee->result_range : NULL, value->width);
    }
    if (value->op == IR_SCALE) {
        uint64_t steps = ir_value(ranges->function, value->operands[1])->number;
        Range byte = range_in(ranges, value->operands[0], value->block);
        return range_is_empty(byte) ? byte
                                    : unsigned_range(1, 0, ir_scaled((unsigned)byte.high, steps));
    }
    if (!ir_is(value, IR_IS_PURE) || value->op >= IR_FIRST_UNSTORED)
        return full_range(value->width);
    Range range = result_at(ranges, (IrOp)value->op, value->width, value->operands[0],
                            value->operand_count > 1 ? value->operands[1] : NO_VALUE,
                            (Point){value->block, NO_BLOCK});
    return value->op == IR_ADD ? bound_index(ranges, value, range) : range;
}

static bool is_entered(const Ranges *ranges, BlockId block) {
    FOR_EACH (from, &ir_block(ranges->function, block)->predecessors)
        if (is_edge_taken(ranges, *from, block))
            return true;
    return block == ENTRY_BLOCK;
}

static void visit(Solver *solver, BlockId block, bool may_grow) {
    Ranges *ranges = solver->ranges;
    bool *is_reached = &ranges->blocks[block].is_reached, is_head = solver->heads[block].end;
    *is_reached = (is_head && *is_reached) || is_entered(ranges, block);
    solver->budget -= ir_block(ranges->function, block)->code.count;
    FOR_EACH (id, &ir_block(ranges->function, block)->code) {
        const IrValue *value = ir_value(ranges->function, *id);
        Range *range = &ranges->of[*id];
        if (!is_head || value->op != IR_PHI)
            *range = *is_reached && value->width ? computed_range(ranges, *id) : (Range){0};
        else if (may_grow)
            *range = range_union(*range, incoming_range(ranges, *id, false));
    }
    if (*is_reached)
        follow_edges(ranges, block);
}

// The least of 0, 255, 65535 and the like that is not below the number.
static uint64_t whole_bytes(uint64_t number, uint64_t most) {
    return MIN(number ? width_mask(bytes_to_hold(number)) : 0, most);
}

static Range widened(Range old, Range now) {
    now = range_union(old, now);
    if (range_is_empty(old))
        return now;
    Range full = full_range(now.width);
    uint64_t most = (uint64_t)full.signed_high;
    if (now.low < old.low)
        now.low = now.low > most ? most + 1 : 0;
    if (now.high > old.high)
        now.high = whole_bytes(now.high, now.high <= most ? most : full.high);
    if (now.signed_low < old.signed_low)
        now.signed_low =
            now.signed_low >= 0
                ? 0
                : ~(int64_t)(whole_bytes((uint64_t)~now.signed_low << 1 | 1, full.high) >> 1);
    if (now.signed_high > old.signed_high)
        now.signed_high =
            now.signed_high < 0 ? -1 : (int64_t)whole_bytes((uint64_t)now.signed_high, most);
    if (now.zeros != old.zeros || now.ones != old.ones) {
        uint64_t known = now.zeros | now.ones, lowest = known & ~(known + 1);
        now.zeros &= lowest;
        now.ones &= lowest;
    }
    return tighten_range(now);
}

static void gather_incoming(Solver *solver, BlockId head) {
    Ranges *ranges = solver->ranges;
    uint32_t count = count_phis(ranges->function, head);
    solver->incoming.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        ValueId phi = ir_block(ranges->function, head)->code.at[i];
        VECTOR_PUSH(
            ranges->arena, &solver->incoming,
            range_union(incoming_range(ranges, phi, false), incoming_range(ranges, phi, true)));
    }
    LoopId loop = ranges->graph->loop[head];
    if (ranges->graph->loops.at[loop].header == head)
        bound_loop(ranges, loop, solver->incoming.at);
}

// Makes the phis hold all that comes in. True if the cycle has to be swept again.
static bool grow(Solver *solver, BlockId head) {
    Ranges *ranges = solver->ranges;
    unsigned growths = solver->heads[head].growths;
    bool grew = !ranges->blocks[head].is_reached && is_entered(ranges, head);
    ranges->blocks[head].is_reached |= grew;
    gather_incoming(solver, head);
    for (uint32_t i = 0; i < solver->incoming.count; i++) {
        ValueId phi = ir_block(ranges->function, head)->code.at[i];
        Range *range = &ranges->of[phi], full = full_range(width_of(ranges->function, phi));
        Range wanted = growths < MOST_GROWTHS ? solver->incoming.at[i] : full;
        if (range_includes(*range, wanted))
            continue;
        *range = growths < PATIENT_GROWTHS ? widened(*range, wanted) : full;
        grew = true;
    }
    solver->heads[head].growths += grew;
    return grew;
}

// Makes them hold no more than that. True if one changes.
static bool shrink(Solver *solver, BlockId head) {
    Ranges *ranges = solver->ranges;
    bool shrank = false;
    gather_incoming(solver, head);
    for (uint32_t i = 0; i < solver->incoming.count; i++) {
        Range *range = &ranges->of[ir_block(ranges->function, head)->code.at[i]];
        Range less = range_intersection(*range, solver->incoming.at[i]);
        shrank |= !range_includes(less, *range);
        *range = less;
    }
    return shrank;
}

static void give_up(Solver *solver, uint32_t first) {
    Ranges *ranges = solver->ranges;
    FOR_EACH (block, &ranges->graph->order) {
        if (!solver->heads[*block].end || ranges->graph->position[*block] < first)
            continue;
        ranges->blocks[*block].is_reached = true;
        for (uint32_t i = 0, count = count_phis(ranges->function, *block); i < count; i++) {
            ValueId phi = ir_block(ranges->function, *block)->code.at[i];
            ranges->of[phi] = full_range(width_of(ranges->function, phi));
        }
    }
    solver->budget = INT64_MAX;
}

// Solves the shortest stretch of the order from `first` that no edge leads back into from outside.
// An inner cycle settles before the sweep goes on.
static uint32_t solve_stretch(Solver *solver, uint32_t first) {
    const IrGraph *graph = solver->ranges->graph;
    uint32_t end = first + 1;
    for (uint32_t position = first; position < end;) {
        end = MAX(end, solver->heads[graph->order.at[position]].end);
        visit(solver, graph->order.at[position++], true);
        BlockId head = solver->ending[position];
        while (head && !grow(solver, head))
            head = solver->heads[head].next;
        position = head ? graph->position[head] : position;
        if (head && solver->budget < 0) {
            give_up(solver, first);
            position = first;
        }
    }
    for (unsigned i = 0; i < NARROWING_SWEEPS; i++) {
        bool shrank = false;
        for (uint32_t position = end; position-- > first;)
            if (solver->heads[graph->order.at[position]].end)
                shrank |= shrink(solver, graph->order.at[position]);
        if (!shrank)
            break;
        for (uint32_t position = first; position < end; position++)
            visit(solver, graph->order.at[position], false);
    }
    return end;
}

static Solver find_heads(Ranges *ranges) {
    const IrGraph *graph = ranges->graph;
    Solver solver = {.ranges = ranges,
                     .heads = ARENA_ARRAY(ranges->arena, Head, ranges->function->blocks.count),
                     .ending = ARENA_ARRAY(ranges->arena, BlockId, graph->order.count + 1),
                     .budget = LEAST_BUDGET + (int64_t)MOST_SWEEPS * ranges->count};
    FOR_EACH (block, &graph->order) {
        const IrLoop *loop = &graph->loops.at[graph->loop[*block]];
        uint32_t end = loop->header == *block ? loop->end : 0;
        FOR_EACH (from, &ir_block(ranges->function, *block)->predecessors)
            if (graph->position[*from] >= graph->position[*block])
                end = MAX(end, graph->position[*from] + 1);
        if (end) {
            solver.heads[*block] = (Head){.end = end, .next = solver.ending[end]};
            solver.ending[end] = *block;
        }
    }
    return solver;
}

Ranges *find_ranges(Arena *arena, const Compilation *compilation, const IrFunction *function,
                    const IrGraph *graph) {
    uint32_t count = function->values.count;
    Ranges *ranges = ARENA_NEW(arena, Ranges);
    *ranges = (Ranges){.arena = arena,
                       .compilation = compilation,
                       .function = function,
                       .graph = graph,
                       .count = count,
                       .of = ARENA_ARRAY(arena, Range, count),
                       .scopes = ARENA_ARRAY(arena, Scopes, count),
                       .blocks = ARENA_ARRAY(arena, BlockState, function->blocks.count),
                       .repeats = ARENA_ARRAY(arena, uint64_t, graph->loops.count),
                       .table_budget = LEAST_TABLE_BUDGET + count};
    for (ValueId id = 1; id < count; id++)
        if (ir_is(ir_value(function, id), IR_IS_FLOATING))
            ranges->of[id] = floating_range(ranges, ir_value(function, id));
    find_facts(ranges);
    find_index_uses(ranges);
    Solver solver = find_heads(ranges);
    for (uint32_t position = 0; position < graph->order.count;)
        position = solve_stretch(&solver, position);
    return ranges;
}

static Range or_full(Range range, unsigned width) {
    return range_is_empty(range) ? full_range(width) : range;
}

Range range_of(const Ranges *ranges, ValueId value) {
    return range_in(ranges, value, ir_value(ranges->function, value)->block);
}

Range range_in(const Ranges *ranges, ValueId value, BlockId block) {
    return range_on_edge(ranges, value, block, NO_BLOCK);
}

static Point known_point(const Ranges *ranges, BlockId from, BlockId to) {
    return ranges->blocks[from].is_reached ? (Point){from, to} : (Point){NO_BLOCK, NO_BLOCK};
}

Range range_on_edge(const Ranges *ranges, ValueId value, BlockId from, BlockId to) {
    return or_full(range_at(ranges, value, known_point(ranges, from, to)),
                   width_of(ranges->function, value));
}

Range result_on_edge(const Ranges *ranges, IrOp op, unsigned width, ValueId a, ValueId b,
                     BlockId from, BlockId to) {
    return or_full(result_at(ranges, op, width, a, b, known_point(ranges, from, to)), width);
}

bool edge_may_run(const Ranges *ranges, BlockId from, uint32_t successor) {
    return is_edge_taken(ranges, from, ir_block(ranges->function, from)->successors.at[successor]);
}

uint64_t most_repeats(const Ranges *ranges, LoopId loop) {
    return ranges->repeats[loop];
}
