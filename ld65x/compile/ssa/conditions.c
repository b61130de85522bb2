// After `if (x < 10)`, x is below 10. Each edge of a branch gives facts about what was compared,
// and about what that was simply made from. A fact holds wherever its edge dominates.
#include "ld65x/compile/ssa/patterns.h"
#include "ld65x/compile/ssa/range_state.h"

#include <sys/param.h>

enum {
    LONGEST_DERIVATION = 3,
    MOST_FACTS_READ = 6, // for how two values are ordered
};

// True if the range of its operand can be told from its own.
static bool is_transparent(const IrFunction *function, const IrValue *value) {
    return value->op == IR_TRUNCATE || is_extension(value->op) ||
           ((value->op == IR_ADD || value->op == IR_AND) &&
            ir_value(function, value->operands[1])->op == IR_CONSTANT);
}

static void add_facts(Ranges *ranges, BlockId from, Fact fact) {
    const IrFunction *function = ranges->function;
    BlockId to = ir_block(function, from)->successors.at[fact.successor];
    for (unsigned i = 0; i <= LONGEST_DERIVATION; i++) {
        const IrValue *value = ir_value(function, fact.subject);
        if (ir_is(value, IR_IS_FLOATING) && value->op != IR_PARAMETER)
            return;
        Scopes *scopes = &ranges->scopes[fact.subject];
        if (ranges->blocks[to].ways_in == 1 && ranges->graph->dominator[to] == from &&
            (!scopes->count || VECTOR_LAST(scopes).block != to))
            VECTOR_PUSH(ranges->arena, scopes, (Scope){.block = to, .said = ranges->facts.count});
        VECTOR_PUSH(ranges->arena, &ranges->facts, fact);
        if (!is_transparent(function, value))
            return;
        fact.subject = value->operands[0];
        fact.is_derived = true;
    }
}

// The comparison that is true on an edge of a branch. `b` is NO_VALUE for 0.
static IrOp condition_of(const IrFunction *function, ValueId tested, uint32_t successor, ValueId *a,
                         ValueId *b) {
    const IrValue *test = ir_value(function, tested);
    bool compares = ir_is(test, IR_IS_COMPARISON);
    IrOp op = compares ? (IrOp)test->op : IR_NOT_EQUAL;
    *a = compares ? test->operands[0] : tested;
    *b = compares ? test->operands[1] : NO_VALUE;
    return successor ? opposite_comparison(op) : op;
}

void find_facts(Ranges *ranges) {
    const IrFunction *function = ranges->function;
    FOR_EACH (block, &ranges->graph->order)
        FOR_EACH (to, &ir_block(function, *block)->successors)
            ranges->blocks[*to].ways_in += !ir_dominates(ranges->graph, *to, *block);
    FOR_EACH (block, &ranges->graph->order) {
        const IrValue *terminator = ir_value(function, ir_terminator(function, *block));
        uint32_t count = ir_block(function, *block)->successors.count;
        ranges->blocks[*block].has_cases = ir_has_cases(terminator);
        ranges->blocks[*block].first_fact = ranges->facts.count;
        for (uint32_t i = 0; terminator->op == IR_BRANCH && i < count; i++) {
            ValueId a, b;
            uint8_t op = (uint8_t)condition_of(function, terminator->operands[0], i, &a, &b);
            add_facts(ranges, *block, (Fact){a, b, op, .is_first = true, .successor = i});
            if (b)
                add_facts(ranges, *block, (Fact){b, a, op, .successor = i});
        }
        for (uint32_t i = 1; ir_has_cases(terminator) && i < count; i++)
            add_facts(ranges, *block,
                      (Fact){terminator->operands[0], .op = IR_SWITCH, .successor = i});
        ranges->blocks[*block].end_of_facts = ranges->facts.count;
    }
    for (ValueId id = 1; id < ranges->count; id++)
        if (ranges->scopes[id].count)
            nest_scopes(&ranges->scopes[id], ranges->graph);
}

// The facts of a branch's edge are these of Ranges.facts that have the successor returned.
static uint32_t facts_of_edge(const Ranges *ranges, Point point, uint32_t *first, uint32_t *end) {
    const Indexes *successors = &ir_block(ranges->function, point.block)->successors;
    *first = ranges->blocks[point.block].first_fact;
    *end = point.to && successors->count == 2 ? ranges->blocks[point.block].end_of_facts : *first;
    return *first < *end && successors->at[1] == point.to;
}

// The range of a value by its own facts. False if it has none there.
static bool range_by_facts(const Ranges *ranges, ValueId id, Point point, Range *range) {
    uint32_t first, end, successor = facts_of_edge(ranges, point, &first, &end);
    for (uint32_t i = first; i < end; i++)
        if (ranges->facts.at[i].subject == id && ranges->facts.at[i].successor == successor) {
            *range = ranges->facts.at[i].range;
            return true;
        }
    const Scope *scope = ranges->scopes[id].count
                             ? scope_around(&ranges->scopes[id], ranges->graph, point.block)
                             : NULL;
    *range = scope ? ranges->facts.at[scope->said].range : ranges->of[id];
    return scope;
}

// False if nothing more is known there than where the value is defined.
static bool refined_range(const Ranges *ranges, ValueId id, Point point, unsigned depth,
                          Range *range) {
    const IrValue *value = ir_value(ranges->function, id);
    if (id >= ranges->count) {
        *range = value->op == IR_CONSTANT ? exact_range(value->width, value->number)
                                          : full_range(value->width);
        return false;
    }
    bool is_refined = range_by_facts(ranges, id, point, range);
    Range operand;
    if (depth == LONGEST_DERIVATION && value->op == IR_SUBTRACT && point.block &&
        value->block != point.block &&
        ir_value(ranges->function, value->operands[0])->op == IR_EXTEND &&
        ir_value(ranges->function, value->operands[1])->op == IR_EXTEND)
        *range =
            range_intersection(*range, result_at(ranges, IR_SUBTRACT, value->width,
                                                 value->operands[0], value->operands[1], point));
    if (!depth || (value->block == point.block && !point.to) ||
        !is_transparent(ranges->function, value) ||
        !refined_range(ranges, value->operands[0], point, depth - 1, &operand))
        return is_refined;
    Range number = {0};
    if (value->operand_count > 1)
        number = exact_range(value->width, number_of(ranges->function, value->operands[1]));
    *range = range_intersection(*range,
                                range_of_operation((IrOp)value->op, value->width, operand, number));
    return true;
}

Range range_at(const Ranges *ranges, ValueId value, Point point) {
    Range range;
    refined_range(ranges, value, point, LONGEST_DERIVATION, &range);
    return range;
}

// How one value may stand to another: a bit for each way, as unsigned and then as signed.
typedef unsigned Orders;
enum {
    BELOW = 1,
    SAME = 2,
    ABOVE = 4,
    ANY_ORDER = 7,
    SIGNED_SHIFT = 3,
    IN_BOTH = 1 | 1 << SIGNED_SHIFT,
};

static Orders orders_given(IrOp op, bool is_first) {
    if (is_equality(op))
        return (op == IR_EQUAL ? SAME : BELOW | ABOVE) * IN_BOTH;
    Orders less = is_first ? BELOW : ABOVE;
    bool is_strict = unsigned_comparison(op) == IR_LESS;
    Orders own = is_strict ? less : ANY_ORDER ^ less, other = is_strict ? BELOW | ABOVE : ANY_ORDER;
    return is_signed_comparison(op) ? other | own << SIGNED_SHIFT : own | other << SIGNED_SHIFT;
}

static Orders orders_by_fact(const Fact *fact, ValueId a, ValueId b) {
    return fact->subject == a && fact->other == b && !fact->is_derived
               ? orders_given((IrOp)fact->op, fact->is_first)
               : ANY_ORDER * IN_BOTH;
}

static Orders orders_at(const Ranges *ranges, ValueId a, ValueId b, Point point) {
    Orders orders = ANY_ORDER * IN_BOTH;
    const IrValue *first = ir_value(ranges->function, a), *second = ir_value(ranges->function, b);
    if (a >= ranges->count || second->op == IR_CONSTANT)
        return orders;
    uint32_t at, end, successor = facts_of_edge(ranges, point, &at, &end);
    for (; at < end; at++)
        if (ranges->facts.at[at].successor == successor)
            orders &= orders_by_fact(&ranges->facts.at[at], a, b);
    const Scope *scope = scope_around(&ranges->scopes[a], ranges->graph, point.block);
    for (unsigned i = 0; scope && i < MOST_FACTS_READ; i++, scope = scope->outer)
        orders &= orders_by_fact(&ranges->facts.at[scope->said], a, b);
    if (is_extension(first->op) && first->op == second->op) {
        Orders inner = orders_at(ranges, first->operands[0], second->operands[0], point);
        orders &= first->op == IR_EXTEND ? (inner & ANY_ORDER) * IN_BOTH : inner;
    }
    return orders;
}

static bool allows(Orders orders, IrOp op) {
    Orders both = orders & orders_given(op, true);
    return both & ANY_ORDER && both >> SIGNED_SHIFT;
}

Range result_at(const Ranges *ranges, IrOp op, unsigned width, ValueId a, ValueId b, Point point) {
    Range x = range_at(ranges, a, point), y = b ? range_at(ranges, b, point) : (Range){0};
    Range result = range_of_operation(op, width, x, y);
    bool compares = IR_OPS[op].classes & IR_IS_COMPARISON;
    if ((!compares && op != IR_SUBTRACT) || range_is_empty(result) || range_is_exact(result))
        return result;
    Orders orders = orders_at(ranges, a, b, point);
    if (compares)
        return !allows(orders, op)                        ? exact_range(1, 0)
               : !allows(orders, opposite_comparison(op)) ? exact_range(1, 1)
                                                          : result;
    Wide least = !allows(orders, IR_EQUAL);
    if (!allows(orders, IR_LESS))
        result = range_intersection(result, wrapped_range(width, least, (Wide)x.high - y.low));
    if (!allows(orders, IR_NOT_LESS))
        result = range_intersection(result, wrapped_range(width, (Wide)x.low - y.high, -1));
    if (!allows(orders, IR_LESS_SIGNED))
        result = range_intersection(
            result, wrapped_range(width, least, (Wide)x.signed_high - y.signed_low));
    return result;
}

// What is left of the range of an operand, given that of the value made from it.
static Range derived_range(const Ranges *ranges, const IrValue *made, Range result, Range operand) {
    if (range_is_empty(result) || range_is_empty(operand))
        return (Range){0};
    if (is_extension(made->op))
        return range_intersection(operand,
                                  range_of_operation(IR_TRUNCATE, operand.width, result, result));
    if (made->op == IR_ADD)
        return range_intersection(operand, range_of_operation(IR_SUBTRACT, made->width, result,
                                                              ranges->of[made->operands[1]]));
    if (made->op == IR_TRUNCATE &&
        MIN(unsigned_width(operand), signed_width(operand)) <= made->width) {
        IrOp extension = unsigned_width(operand) <= made->width ? IR_EXTEND : IR_EXTEND_SIGNED;
        return range_intersection(operand,
                                  range_of_operation(extension, operand.width, result, result));
    }
    uint64_t kept = made->op == IR_AND ? ranges->of[made->operands[1]].low : UINT64_MAX;
    operand.zeros |= result.zeros & kept;
    operand.ones |= result.ones & kept;
    return tighten_range(operand);
}

// By successor, the numbers that lead there.
static Range *follow_cases(Ranges *ranges, BlockId block, const IrValue *terminator) {
    const Indexes *successors = &ir_block(ranges->function, block)->successors;
    Range tested = range_at(ranges, terminator->operands[0], (Point){block, NO_BLOCK});
    Range *numbers = ARENA_ARRAY(ranges->arena, Range, successors->count);
    uint64_t possible = 0;
    FOR_EACH (one, terminator->cases) {
        Range number =
            exact_range(width_of(ranges->function, terminator->operands[0]), one->number);
        if (!range_includes(tested, number))
            continue;
        possible++;
        numbers[one->successor] = range_union(numbers[one->successor], number);
        ranges->blocks[successors->at[one->successor]].is_switched_to = true;
    }
    if (!range_is_empty(tested) && possible <= tested.high - tested.low)
        ranges->blocks[successors->at[0]].is_switched_to = true;
    return numbers;
}

static bool may_hold(const Ranges *ranges, BlockId block, ValueId tested, uint32_t successor) {
    ValueId a, b;
    Point point = {block, NO_BLOCK};
    IrOp op = condition_of(ranges->function, tested, successor, &a, &b);
    if (b)
        return result_at(ranges, op, 1, a, b, point).high;
    Range zero = exact_range(width_of(ranges->function, a), 0);
    return !range_is_empty(range_given(op, true, range_at(ranges, a, point), zero));
}

void follow_edges(Ranges *ranges, BlockId block) {
    const IrFunction *function = ranges->function;
    const IrValue *terminator = ir_value(function, ir_terminator(function, block));
    BlockState *state = &ranges->blocks[block];
    Point point = {block, NO_BLOCK};
    Range *numbers = ir_has_cases(terminator) ? follow_cases(ranges, block, terminator) : NULL;
    for (uint32_t i = 0; i < 2; i++)
        state->takes[i] =
            terminator->op != IR_BRANCH || may_hold(ranges, block, terminator->operands[0], i);
    for (uint32_t i = state->first_fact; i < state->end_of_facts; i++) {
        Fact *fact = &ranges->facts.at[i];
        Range before = range_at(ranges, fact->subject, point);
        if (fact->is_derived)
            fact->range =
                derived_range(ranges, ir_value(function, fact[-1].subject), fact[-1].range, before);
        else if (numbers)
            fact->range = range_intersection(before, numbers[fact->successor]);
        else
            fact->range =
                range_given((IrOp)fact->op, fact->is_first, before,
                            fact->other ? range_at(ranges, fact->other, point)
                                        : exact_range(width_of(function, fact->subject), 0));
        if (!numbers && range_is_empty(fact->range))
            state->takes[fact->successor] = false;
    }
    if (numbers)
        ARENA_RELEASE(ranges->arena, numbers, ir_block(function, block)->successors.count);
}

bool is_edge_taken(const Ranges *ranges, BlockId from, BlockId to) {
    if (!ranges->blocks[from].is_reached)
        return false;
    if (ranges->blocks[from].has_cases)
        return ranges->blocks[to].is_switched_to;
    return ranges->blocks[from].takes[ir_block(ranges->function, from)->successors.at[0] != to];
}
