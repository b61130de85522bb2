// Abstract interpretation over ranges. It starts by taking no block to be reached and no value to
// be computed, so it also does what sparse conditional constant propagation does. Code that lies in
// a cycle is swept until the phis where cycles close hold all that comes into them. A phi that
// grows is widened at once to the next whole byte, and shrinks again once all is stable.
#include "ld65x/compile/ssa/patterns.h"
#include "ld65x/compile/ssa/range_state.h"

#include <sys/param.h>

enum {
    PATIENT_SWEEPS = 7, // after these, what still grows is given up
    MOST_SWEEPS = 10,   // and after these, every phi that closes a cycle
    NARROWING_SWEEPS = 2,
    LEAST_TABLE_BUDGET = 1024,
};

typedef struct {
    Ranges *ranges;
    uint32_t *cycle_end; // by BlockId: after the last position from which an edge leads back to it
    Indexes heads;       // the blocks that have one, in the stretch at hand
    VECTOR(Range) incoming; // for the phis of those, last block first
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
    if (!ir_is(value, IR_IS_PURE) || value->op >= IR_FIRST_UNSTORED)
        return full_range(value->width);
    return result_at(ranges, (IrOp)value->op, value->width, value->operands[0],
                     value->operand_count > 1 ? value->operands[1] : NO_VALUE,
                     (Point){value->block, NO_BLOCK});
}

static bool is_entered(const Ranges *ranges, BlockId block) {
    FOR_EACH (from, &ir_block(ranges->function, block)->predecessors)
        if (is_edge_taken(ranges, *from, block))
            return true;
    return block == ENTRY_BLOCK;
}

static void sweep(Solver *solver, uint32_t first, uint32_t end, bool may_grow) {
    Ranges *ranges = solver->ranges;
    for (uint32_t position = first; position < end; position++) {
        BlockId block = ranges->graph->order.at[position];
        bool *is_reached = &ranges->blocks[block].is_reached, is_head = solver->cycle_end[block];
        *is_reached = (is_head && *is_reached) || is_entered(ranges, block);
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

// Inner loops come first, as an outer one asks how often they repeat.
static void gather_incoming(Solver *solver) {
    Ranges *ranges = solver->ranges;
    solver->incoming.count = 0;
    for (uint32_t i = solver->heads.count; i-- > 0;) {
        BlockId head = solver->heads.at[i];
        uint32_t first = solver->incoming.count, count = count_phis(ranges->function, head);
        VECTOR_RESERVE(ranges->arena, &solver->incoming, count + 1);
        for (uint32_t j = 0; j < count; j++) {
            ValueId phi = ir_block(ranges->function, head)->code.at[j];
            solver->incoming.at[solver->incoming.count++] =
                range_union(incoming_range(ranges, phi, false), incoming_range(ranges, phi, true));
        }
        LoopId loop = ranges->graph->loop[head];
        if (ranges->graph->loops.at[loop].header == head)
            bound_loop(ranges, loop, solver->incoming.at + first);
    }
}

// Makes the phis hold what comes in, or with no `sweeps` no more than that. True if one changes.
static bool update_heads(Solver *solver, unsigned sweeps) {
    Ranges *ranges = solver->ranges;
    bool changed = false, gives_up = sweeps >= MOST_SWEEPS;
    uint32_t next = 0;
    for (uint32_t i = solver->heads.count; i-- > 0;) {
        BlockId head = solver->heads.at[i];
        if (sweeps && !ranges->blocks[head].is_reached && (gives_up || is_entered(ranges, head)))
            changed = ranges->blocks[head].is_reached = true;
        for (uint32_t j = 0, count = count_phis(ranges->function, head); j < count; j++) {
            ValueId phi = ir_block(ranges->function, head)->code.at[j];
            Range old = ranges->of[phi], now = solver->incoming.at[next++];
            Range full = full_range(width_of(ranges->function, phi));
            if (!sweeps)
                now = range_intersection(old, now);
            else if (range_includes(old, now) && !gives_up)
                continue;
            else
                now = sweeps >= PATIENT_SWEEPS ? full : widened(old, now);
            changed |= !range_includes(old, now) || !range_includes(now, old);
            ranges->of[phi] = now;
        }
    }
    return changed;
}

// Solves the shortest stretch of the order from `first` that no edge leads back into from outside.
static uint32_t solve_stretch(Solver *solver, uint32_t first) {
    const Indexes *order = &solver->ranges->graph->order;
    uint32_t end = first + 1;
    solver->heads.count = 0;
    for (uint32_t position = first; position < end; position++)
        if (solver->cycle_end[order->at[position]]) {
            end = MAX(end, solver->cycle_end[order->at[position]]);
            VECTOR_PUSH(solver->ranges->arena, &solver->heads, order->at[position]);
        }
    unsigned sweeps = 0;
    do {
        sweep(solver, first, end, true);
        gather_incoming(solver);
    } while (update_heads(solver, ++sweeps));
    for (unsigned i = 0; i < NARROWING_SWEEPS && update_heads(solver, 0); i++) {
        sweep(solver, first, end, false);
        gather_incoming(solver);
    }
    return end;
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
    Solver solver = {ranges, ARENA_ARRAY(arena, uint32_t, function->blocks.count), {0}, {0}};
    FOR_EACH (block, &graph->order)
        FOR_EACH (to, &ir_block(function, *block)->successors)
            if (graph->position[*to] <= graph->position[*block])
                solver.cycle_end[*to] = graph->position[*block] + 1;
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
