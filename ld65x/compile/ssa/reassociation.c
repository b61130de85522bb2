// Reassociation of addresses. The CPU adds a byte to a constant or to a pointer for nothing, so the
// sum that makes an address is taken apart into terms, and put together as one of these:
//
//     constant + extend(byte)         pointer + extend(byte)         pointer + number
//
// An access stays inside its object, so for one of up to 256 bytes the first form always serves.
#include "ld65x/compile/ssa/alias.h"
#include "ld65x/compile/ssa/patterns.h"
#include "ld65x/compile/ssa/ranges.h"
#include "ld65x/compile/ssa/rewriter.h"
#include "ld65x/compile/ssa/ssa.h"

#include <sys/param.h>

enum {
    PAGE = 256,
    MOST_TERMS = 6,
    DEEPEST_SUM = 6,
    USES_WORTH_A_POINTER = 4,
};

typedef struct {
    Rewriter rewriter;
    IrFunction *function;
    const Aliases *aliases;
    const Ranges *ranges;
    // By ValueId.
    bool *is_wanted;    // for more than an address
    uint32_t *time;     // of its definition, in the order of the code
    uint32_t *last_use; // likewise
} Shaper;

typedef struct {
    ValueId value;
    Range range;
    uint32_t depth; // of the loop in which it changes
    bool is_negative;
} Term;

typedef struct {
    ValueId base; // a named address, or NO_VALUE
    uint64_t offset;
    Term terms[MOST_TERMS];
    unsigned count;
    unsigned room;    // for more terms
    bool is_thorough; // it takes apart even what is computed anyway, or outside the loop
} Sum;

static bool is_arithmetic(IrOp op) {
    return op == IR_ADD || op == IR_SUBTRACT || op == IR_MULTIPLY || op == IR_SHIFT_LEFT ||
           op == IR_EXTEND || op == IR_TRUNCATE;
}

static bool is_address_operand(const IrValue *value, uint32_t operand) {
    return (value->op == IR_LOAD || value->op == IR_STORE) && !operand;
}

static void find_uses(Shaper *shaper) {
    const IrFunction *function = shaper->function;
    const Indexes *order = &shaper->rewriter.graph.order;
    FOR_EACH (block, order)
        for (uint32_t i = 0, count = count_phis(function, *block); i < count; i++) {
            const IrValue *phi = ir_value(function, ir_block(function, *block)->code.at[i]);
            for (uint32_t j = 0; j < phi->operand_count; j++)
                shaper->is_wanted[phi->operands[j]] = true;
        }
    uint32_t time = UINT32_MAX;
    for (uint32_t i = order->count; i-- > 0;) {
        const Indexes *code = &ir_block(function, order->at[i])->code;
        for (uint32_t j = code->count; j-- > 0;) {
            const IrValue *value = ir_value(function, code->at[j]);
            bool is_wanted = shaper->is_wanted[code->at[j]] || !is_arithmetic((IrOp)value->op);
            shaper->time[code->at[j]] = --time;
            // An index is needed for as long as the address that it is in.
            bool is_free = !is_wanted &&
                           (value->op == IR_EXTEND ||
                            (value->op == IR_ADD && !is_by_number(function, code->at[j], IR_ADD)));
            uint32_t until = is_free ? shaper->last_use[code->at[j]] : time;
            for (uint32_t k = 0; k < value->operand_count; k++) {
                ValueId operand = value->operands[k];
                shaper->is_wanted[operand] |= is_wanted && !is_address_operand(value, k);
                shaper->last_use[operand] = MAX(shaper->last_use[operand], until);
            }
        }
    }
}

static uint32_t depth_of(const Shaper *shaper, BlockId block) {
    const IrGraph *graph = &shaper->rewriter.graph;
    return graph->loops.at[graph->loop[block]].depth;
}

static Term term_of(const Shaper *shaper, ValueId id) {
    return (Term){id, range_in(shaper->ranges, id, shaper->rewriter.builder.block),
                  depth_of(shaper, ir_value(shaper->function, id)->block), false};
}

// In `a[--n]` the new n is needed anyway, and to use the old one would keep both alive.
static bool may_split_offset(const Shaper *shaper, ValueId id) {
    return is_by_number(shaper->function, id, IR_ADD) &&
           (!shaper->is_wanted[id] ||
            shaper->last_use[operand_of(shaper->function, id, 0)] > shaper->time[id]);
}

// Gives what is left of a term without the numbers that are added within it. Below the width of a
// pointer, that is so only if nothing wraps.
static Term split_offset(Shaper *shaper, ValueId id, int64_t *offset, unsigned depth) {
    const IrFunction *function = shaper->function;
    IrValue value = *ir_value(function, id);
    Term whole = term_of(shaper, id);
    bool is_sum = may_split_offset(shaper, id), is_narrow = value.width < POINTER_WIDTH;
    bool is_scaled =
        (is_by_number(function, id, IR_MULTIPLY) ||
         (is_by_number(function, id, IR_SHIFT_LEFT) && second_number(function, id) < 8)) &&
        !shaper->is_wanted[id];
    if (!depth || (!is_sum && !is_scaled && value.op != IR_EXTEND))
        return whole;
    int64_t inner = 0, most = (int64_t)width_mask(value.width);
    Term rest = split_offset(shaper, value.operands[0], &inner, depth - 1);
    Range before = range_in(shaper->ranges, value.operands[0], shaper->rewriter.builder.block);
    Range number = value.op == IR_EXTEND ? (Range){0} : range_of(shaper->ranges, value.operands[1]);
    if (is_sum) {
        // A byte either never wraps, or always does, which is to subtract.
        int64_t addend = (int64_t)number.low;
        if (is_narrow && (int64_t)before.high + addend > most) {
            if ((int64_t)before.low + addend <= most)
                return whole;
            addend -= most + 1;
        }
        *offset += inner + addend;
        return rest;
    }
    int64_t factor = !is_scaled                ? 1
                     : value.op == IR_MULTIPLY ? (int64_t)number.low
                                               : (int64_t)1 << number.low;
    if (!inner || (is_narrow && (int64_t)MAX(before.high, rest.range.high) * factor > most))
        return whole;
    *offset += is_narrow ? inner * factor : (int16_t)(inner * factor);
    rest.value = make(&shaper->rewriter, (IrOp)value.op, value.width, rest.value,
                      is_scaled ? value.operands[1] : NO_VALUE);
    rest.range = range_of_operation((IrOp)value.op, value.width, rest.range, number);
    return rest;
}

static bool may_take_apart(const Shaper *shaper, const Sum *sum, ValueId id, bool is_root) {
    const IrValue *value = ir_value(shaper->function, id);
    if (!sum->room || (value->op != IR_ADD && (value->op != IR_SUBTRACT || !sum->is_thorough)))
        return false;
    if (is_by_number(shaper->function, id, IR_ADD) && !may_split_offset(shaper, id) &&
        origin_of(shaper->aliases, id).kind < ORIGIN_GLOBAL && !is_root)
        return false;
    if (sum->is_thorough)
        return !shaper->is_wanted[id] || origin_of(shaper->aliases, id).kind >= ORIGIN_GLOBAL ||
               is_named_address(shaper->function, value->operands[0]) || is_root ||
               is_by_number(shaper->function, id, IR_ADD);
    return is_root ||
           (!shaper->is_wanted[id] && shaper->rewriter.uses.at[id] < USES_WORTH_A_POINTER &&
            depth_of(shaper, value->block) >= depth_of(shaper, shaper->rewriter.builder.block));
}

static void add_term(Shaper *shaper, Sum *sum, ValueId id, bool is_negative, bool is_root) {
    const IrFunction *function = shaper->function;
    IrValue value = *ir_value(function, id);
    int64_t offset = 0;
    if (value.op == IR_CONSTANT) {
        offset = (int64_t)value.number;
    } else if (is_named_address(function, id) && !sum->base && !is_negative) {
        sum->base = id;
    } else if (may_take_apart(shaper, sum, id, is_root)) {
        sum->room--;
        add_term(shaper, sum, value.operands[0], is_negative, false);
        add_term(shaper, sum, value.operands[1], is_negative != (value.op == IR_SUBTRACT), false);
    } else {
        Term term = value.op == IR_ADD ? term_of(shaper, id)
                                       : split_offset(shaper, id, &offset, DEEPEST_SUM);
        term.is_negative = is_negative;
        unsigned at = sum->count++; // what changes least goes first, so that it can be hoisted
        for (; at && sum->terms[at - 1].depth > term.depth; at--)
            sum->terms[at] = sum->terms[at - 1];
        sum->terms[at] = term;
    }
    sum->offset += (uint64_t)(is_negative ? -offset : offset);
}

static Sum take_apart(Shaper *shaper, ValueId address, bool is_thorough) {
    Sum sum = {.room = MOST_TERMS - 1, .is_thorough = is_thorough};
    add_term(shaper, &sum, address, false, true);
    sum.offset = (uint16_t)sum.offset;
    return sum;
}

static Range range_of_terms(const Sum *sum) {
    Range range = exact_range(POINTER_WIDTH, 0);
    for (const Term *term = sum->terms; term < sum->terms + sum->count; term++)
        range = range_of_operation(term->is_negative ? IR_SUBTRACT : IR_ADD, POINTER_WIDTH, range,
                                   term->range);
    return range;
}

static ValueId add_terms(Shaper *shaper, ValueId total, const Term *terms, unsigned count) {
    unsigned width = width_of(shaper->function, total);
    for (const Term *term = terms; term < terms + count; term++)
        total = make(&shaper->rewriter, term->is_negative ? IR_SUBTRACT : IR_ADD, width, total,
                     make_resized(&shaper->rewriter, term->value, width));
    return total;
}

static ValueId indexed(Shaper *shaper, ValueId base, ValueId byte) {
    return make(&shaper->rewriter, IR_ADD, POINTER_WIDTH, base,
                make_resized(&shaper->rewriter, byte, POINTER_WIDTH));
}

// Of the sizes of the elements that the terms count.
static uint64_t common_factor(const Shaper *shaper, const Sum *sum) {
    uint64_t common = 0;
    for (const Term *term = sum->terms; term < sum->terms + sum->count; term++) {
        bool counts = is_by_number(shaper->function, term->value, IR_MULTIPLY) &&
                      second_number(shaper->function, term->value) < PAGE;
        for (uint64_t factor = counts ? second_number(shaper->function, term->value) : 1; factor;) {
            uint64_t rest = common % factor;
            common = factor;
            factor = rest;
        }
    }
    return common;
}

// How much of the offset has to be added to the index, for that to be a byte. False if none will
// do.
static bool find_bias(const Shaper *shaper, const Sum *sum, ValueId address, int64_t *bias) {
    Range range = range_of_terms(sum);
    const IrValue *base = ir_value(shaper->function, sum->base);
    int64_t size = object_size(shaper->aliases, origin_of(shaper->aliases, address));
    if (sum->base && range.high >= PAGE && size <= PAGE &&
        origin_of(shaper->aliases, sum->base).kind >= ORIGIN_GLOBAL) {
        // The terms come to between -offset and size - offset, in steps of their stride.
        int64_t offset = (int16_t)(sum->offset + (uint64_t)base->address.addend);
        int64_t stride = (int64_t)MAX(~range.zeros & (range.zeros + 1), common_factor(shaper, sum));
        bool may_be_negative = range.signed_low < 0 && offset >= stride;
        *bias = may_be_negative || size - offset > PAGE ? offset : 0;
        return true;
    }
    if (!sum->base && (origin_of(shaper->aliases, address).kind != ORIGIN_NUMBER))
        return false;
    *bias = range.high < PAGE ? 0 : -range.signed_low;
    return range.high < PAGE || range.signed_high - range.signed_low < PAGE;
}

static ValueId constant_and_byte(Shaper *shaper, const Sum *sum, int64_t bias) {
    Rewriter *rewriter = &shaper->rewriter;
    bool starts_with_bias = sum->count && sum->terms[0].is_negative;
    ValueId index = ir_constant(shaper->function, 1, starts_with_bias ? (uint64_t)bias : 0);
    index = add_terms(shaper, index, sum->terms, sum->count);
    if (!starts_with_bias)
        index = make_by_number(rewriter, IR_ADD, index, (uint64_t)bias);
    ValueId base = sum->base ? sum->base : ir_constant(shaper->function, POINTER_WIDTH, 0);
    return indexed(shaper, make_by_number(rewriter, IR_ADD, base, sum->offset - (uint64_t)bias),
                   index);
}

// Takes out of the sum as many of its last terms as fit in a byte together, and gives those.
static Sum take_index(Sum *sum) {
    Sum index = {0};
    uint64_t high = 0;
    for (unsigned i = sum->count; i-- > 0;) {
        Term term = sum->terms[i];
        if (high + term.range.high >= PAGE || (index.count && term.depth < index.terms[0].depth))
            continue;
        high += term.range.high;
        index.terms[index.count++] = term;
        for (unsigned j = i + 1; j < sum->count; j++)
            sum->terms[j - 1] = sum->terms[j];
        sum->count--;
    }
    return index;
}

// Adds a number to a pointer; before the loop at hand, if the pointer comes from outside that.
static ValueId moved_pointer(Shaper *shaper, ValueId pointer, uint64_t offset) {
    Rewriter *rewriter = &shaper->rewriter;
    const IrGraph *graph = &rewriter->graph;
    BlockId here = rewriter->builder.block;
    LoopId loop = graph->loop[here];
    if (!loop || ir_loop_holds(graph, loop, ir_value(shaper->function, pointer)->block))
        return make_by_number(rewriter, IR_ADD, pointer, offset);
    ValueId terminator = build_at_end(rewriter, graph->dominator[graph->loops.at[loop].header]);
    pointer = make_by_number(rewriter, IR_ADD, pointer, offset);
    ir_put(&rewriter->builder, terminator);
    rewriter->builder.block = here;
    return pointer;
}

static ValueId pointer_and_byte(Shaper *shaper, Sum sum, uint32_t size) {
    Rewriter *rewriter = &shaper->rewriter;
    IrFunction *function = shaper->function;
    Sum bytes = take_index(&sum);
    Range range = range_of_terms(&bytes);
    uint64_t in_base = sum.base ? (uint64_t)ir_value(function, sum.base)->address.addend : 0;
    int64_t offset = (int16_t)(sum.offset + in_base);
    // The offset is free in a pointer that the loop does not change. Otherwise it is better in the
    // index, or by itself, so that the members of one element share their pointer.
    bool is_fixed =
        sum.count && sum.terms[sum.count - 1].depth < depth_of(shaper, rewriter->builder.block);
    bool is_in_index = (int64_t)range.low + offset >= 0 &&
                       (int64_t)range.high + offset + size <= PAGE && !(bytes.count && is_fixed);
    bool is_last = !is_in_index && !sum.base && !is_fixed && offset > 0 && offset + size <= PAGE;
    uint64_t in_pointer = is_in_index || is_last ? 0 : (uint64_t)offset;
    ValueId pointer =
        add_terms(shaper, ir_constant(function, POINTER_WIDTH, 0), sum.terms, sum.count);
    if (sum.base)
        pointer = make(rewriter, IR_ADD, POINTER_WIDTH,
                       make_by_number(rewriter, IR_ADD, sum.base, in_pointer - in_base), pointer);
    else
        pointer = moved_pointer(shaper, pointer, in_pointer);
    ValueId index = add_terms(shaper, ir_constant(function, 1, 0), bytes.terms, bytes.count);
    index = make_by_number(rewriter, IR_ADD, index, is_in_index ? (uint64_t)offset : 0);
    return make_by_number(rewriter, IR_ADD, indexed(shaper, pointer, index),
                          is_last ? (uint64_t)offset : 0);
}

static ValueId shape_access(void *context, ValueId id) {
    Shaper *shaper = context;
    IrValue access = *ir_value(shaper->function, id);
    if (!is_address_operand(&access, 0))
        return NO_VALUE;
    ValueId address = access.operands[0];
    IrOp op = op_of(shaper->function, address);
    if (width_of(shaper->function, address) != POINTER_WIDTH || (op != IR_ADD && op != IR_SUBTRACT))
        return NO_VALUE;
    Sum sum = take_apart(shaper, address, true);
    int64_t bias;
    bool has_byte = find_bias(shaper, &sum, address, &bias);
    // Once in a byte, the bias could not be taken out again when more is known of the terms.
    if (has_byte && bias && !shaper->rewriter.compilation->is_propagated)
        return NO_VALUE;
    if (has_byte)
        access.operands[0] = constant_and_byte(shaper, &sum, bias);
    else if (op == IR_ADD && !shaper->is_wanted[address])
        access.operands[0] = pointer_and_byte(shaper, take_apart(shaper, address, false),
                                              place_of_access(shaper->aliases, id).size);
    return access.operands[0] == address ? NO_VALUE : id;
}

bool shape_addresses(const Compilation *compilation, IrFunction *function) {
    Arena *scratch = arena_create_within(function->arena);
    Shaper shaper = {.function = function,
                     .aliases = find_aliases(scratch, compilation, function),
                     .is_wanted = ARENA_ARRAY(scratch, bool, function->values.count),
                     .time = ARENA_ARRAY(scratch, uint32_t, function->values.count),
                     .last_use = ARENA_ARRAY(scratch, uint32_t, function->values.count)};
    start_rewriter(&shaper.rewriter, scratch, compilation, function);
    shaper.ranges = find_ranges(scratch, compilation, function, &shaper.rewriter.graph);
    find_uses(&shaper);
    rewrite_blocks(&shaper.rewriter, shape_access, &shaper);
    arena_destroy(scratch);
    return shaper.rewriter.changed;
}
