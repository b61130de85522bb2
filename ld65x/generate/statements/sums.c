// In `.let [score] += 100` the high bytes seldom change. So only the bytes that the amount has are
// added, and a branch on the carry leads to code that steps the rest where they lie.
#include "ld65x/generate/builder/overlap.h"
#include "ld65x/generate/statements/lowering.h"

enum {
    PAIR = 100, // the values of a byte of decimal digits
    LOW_DIGIT = 0x0f,
    UNUSED = 6, // the values of four bits that are no digit
};

typedef struct {
    Lowering *lowering;
    const Term *target;
    IrOp op;
    unsigned first, end; // the target's bytes that the amount is in line with
    ValueId index;       // in a loop: it is added to each place
} Sum;

static ValueId read_bytes(const Sum *sum, unsigned first, unsigned end) {
    Lowering *lowering = sum->lowering;
    ValueId whole = NO_VALUE;
    for (unsigned i = first; i < end; i++)
        whole = with_higher_byte(
            lowering, whole,
            access_memory(lowering, sum->target->note, i, lowering->target_index, NO_VALUE));
    return whole;
}

static void write_bytes(const Sum *sum, unsigned first, unsigned end, ValueId value) {
    for (unsigned i = first; i < end; i++)
        access_memory(sum->lowering, sum->target->note, i, sum->lowering->target_index,
                      byte_of_value(sum->lowering, value, i - first));
}

static ValueId with_byte(const Sum *sum, IrOp op, ValueId byte, unsigned number) {
    return lowered_operation(sum->lowering, op, byte, lowered_number(sum->lowering, 1, number));
}

static void step_when(const Sum *sum, ValueId test, IrOp op, unsigned place);

static unsigned digits_of(unsigned pair) {
    return pair / 10 << 4 | pair % 10;
}

// It reads if `stored` is NO_VALUE.
static ValueId access_pair(const Sum *sum, unsigned place, ValueId stored) {
    const Term *target = sum->target;
    return sum->index ? access_among(sum->lowering, target->note, (Extent){place, target->width},
                                     sum->index, stored)
                      : access_memory(sum->lowering, target->note, place,
                                      sum->lowering->target_index, stored);
}

static void change_byte(const Sum *sum, unsigned place, ValueId old, unsigned amount) {
    access_pair(sum, place, with_byte(sum, sum->op, old, amount));
}

// True if these digits, plus or minus `amount`, are at least 0 and less than `room`.
static ValueId stays_in_range(const Sum *sum, ValueId value, unsigned amount, unsigned room) {
    return sum->op == IR_ADD ? with_byte(sum, IR_LESS, value, digits_of(room - amount))
                             : with_byte(sum, IR_NOT_LESS, value, digits_of(amount));
}

// A low digit that wraps round has to pass the values that are unused. The byte is read again, as
// the test has lost it.
static void change_digits(const Sum *sum, unsigned place, ValueId stays, unsigned amount) {
    Fork fork = fork_on(sum->lowering, stays, 0);
    change_byte(sum, place, access_pair(sum, place, NO_VALUE), amount);
    sum->lowering->builder.block = fork.arms[1];
    change_byte(sum, place, access_pair(sum, place, NO_VALUE), amount + UNUSED);
    join_arms(sum->lowering, fork, NO_VALUE, NO_VALUE);
}

static void change_pair(const Sum *sum, unsigned place, ValueId old, unsigned amount) {
    if (!(amount & LOW_DIGIT)) {
        change_byte(sum, place, old, amount);
        return;
    }
    ValueId digit = with_byte(sum, IR_AND, old, LOW_DIGIT);
    change_digits(sum, place, stays_in_range(sum, digit, amount & LOW_DIGIT, 10), amount);
}

// Adds or subtracts 1 at this byte of a bcd. It ends in the second arm, where that wraps round.
static Fork step_or_wrap(const Sum *sum, unsigned place) {
    Lowering *lowering = sum->lowering;
    unsigned last = sum->op == IR_ADD ? digits_of(PAIR - 1) : 0;
    ValueId room = with_byte(sum, IR_XOR, access_pair(sum, place, NO_VALUE), last);
    Fork fork = fork_on(lowering, room, IR_LIKELY);
    change_digits(sum, place, with_byte(sum, IR_AND, room, LOW_DIGIT), 1);
    fork.arms[0] = lowering->builder.block;
    lowering->builder.block = fork.arms[1];
    access_pair(sum, place, lowered_number(lowering, 1, digits_of(PAIR - 1) - last));
    return fork;
}

// The same for 2 to 99.
static Fork change_or_wrap(const Sum *sum, unsigned place, unsigned pair) {
    Lowering *lowering = sum->lowering;
    ValueId old = access_pair(sum, place, NO_VALUE);
    Fork fork =
        fork_on(lowering, stays_in_range(sum, old, pair, PAIR), pair <= PAIR / 2 ? IR_LIKELY : 0);
    change_pair(sum, place, old, digits_of(pair));
    fork.arms[0] = lowering->builder.block;
    lowering->builder.block = fork.arms[1];
    change_pair(sum, place, old, digits_of(pair) + (UNUSED << 4));
    return fork;
}

// A step takes some 30 bytes, so those of all the higher places share one.
static void step_in_loop(Sum sum, unsigned place) {
    Lowering *lowering = sum.lowering;
    IrBuilder *builder = &lowering->builder;
    BlockId head = ir_new_block(builder->function);
    ir_add(builder, IR_JUMP, 0, NULL, 0);
    ir_add_edge(builder->function, builder->block, head);
    builder->block = head;
    sum.index = IR_BUILD(builder, IR_PHI, 1, lowered_number(lowering, 1, 0));
    Fork fork = step_or_wrap(&sum, place);
    ValueId next = with_byte(&sum, IR_ADD, sum.index, 1);
    ir_add_operand(builder->function, sum.index, next);
    Fork again =
        fork_on(lowering, with_byte(&sum, IR_NOT_EQUAL, next, sum.target->width - place), 0);
    ir_add(builder, IR_JUMP, 0, NULL, 0);
    ir_add_edge(builder->function, builder->block, head);
    fork.arms[1] = again.arms[1];
    join_arms(lowering, fork, NO_VALUE, NO_VALUE);
}

static bool can_loop(const Sum *sum, unsigned place) {
    const Item *note = sum->target->note;
    const Link *link = sum->lowering->generator->link;
    MemoryByte byte = argument_memory(link, note, place);
    return place + 1 < sum->target->width && (note->form & ARGUMENT_SOURCE) == ARGUMENT_MEMORY &&
           !byte.column && operand_label(link, byte.address) &&
           !names_temporary(link, byte.address) && !(sum->lowering->kept & REG_X);
}

static void add_pair(const Sum *sum, unsigned place, unsigned pair) {
    if (pair == 1 && place > sum->first && can_loop(sum, place)) {
        step_in_loop(*sum, place);
        return;
    }
    Fork fork = pair == 1 ? step_or_wrap(sum, place) : change_or_wrap(sum, place, pair);
    if (place + 1 < sum->target->width)
        add_pair(sum, place + 1, 1);
    fork.arms[1] = sum->lowering->builder.block;
    join_arms(sum->lowering, fork, NO_VALUE, NO_VALUE);
}

// False unless the amount is one pair of digits, with perhaps pairs of zeros after it.
static bool add_round_number(const Sum *sum, const Term *amount) {
    Wide number = amount->quantity.least;
    if (!is_plain_number(amount) || number <= 0)
        return false;
    unsigned place = 0;
    for (; number % PAIR == 0; number /= PAIR)
        place++;
    if (number >= PAIR || place >= sum->target->width)
        return false;
    add_pair(sum, place, (unsigned)number);
    return true;
}

// Adds or subtracts 1 at this byte of the target.
static void step(const Sum *sum, IrOp op, unsigned place) {
    if (is_decimal(sum->target)) {
        add_pair(sum, place, 1);
        return;
    }
    bool is_last = place + 1 == sum->target->width;
    if (op == IR_SUBTRACT && !is_last)
        step_when(sum, with_byte(sum, IR_EQUAL, read_bytes(sum, place, place + 1), 0), op,
                  place + 1);
    ValueId stepped = with_byte(sum, op, read_bytes(sum, place, place + 1), 1);
    write_bytes(sum, place, place + 1, stepped);
    if (op == IR_ADD && !is_last)
        step_when(sum, with_byte(sum, IR_EQUAL, stepped, 0), op, place + 1);
}

static void step_when(const Sum *sum, ValueId test, IrOp op, unsigned place) {
    Fork fork = fork_on(sum->lowering, test, 0);
    step(sum, op, place);
    fork.arms[0] = sum->lowering->builder.block;
    join_arms(sum->lowering, fork, NO_VALUE, NO_VALUE);
}

// Read without its sign, a negative amount is too large by 1 in the byte above it.
static void add_signed(const Sum *sum, ValueId amount) {
    Lowering *lowering = sum->lowering;
    ValueId top = byte_of_value(lowering, amount, sum->end - sum->first - 1);
    step_when(sum, with_byte(sum, IR_LESS_SIGNED, top, 0), sum->op == IR_ADD ? IR_SUBTRACT : IR_ADD,
              sum->end);
    unsigned end = sum->target->width;
    write_bytes(sum, sum->first, end,
                lowered_operation(lowering, sum->op, read_bytes(sum, sum->first, end),
                                  resized_value(lowering, amount, end - sum->first)));
}

// A difference borrows from a 1 above it, so that in either case the byte there is the carry.
static void add_unsigned(const Sum *sum, ValueId amount) {
    Lowering *lowering = sum->lowering;
    unsigned count = sum->end - sum->first;
    bool borrows = sum->op == IR_SUBTRACT;
    ValueId old = with_higher_byte(lowering, read_bytes(sum, sum->first, sum->end),
                                   lowered_number(lowering, 1, borrows));
    ValueId low =
        lowered_operation(lowering, sum->op, old, resized_value(lowering, amount, count + 1));
    write_bytes(sum, sum->first, sum->end, low);
    ValueId carry = byte_of_value(lowering, low, count);
    step_when(sum, borrows ? with_byte(sum, IR_EQUAL, carry, 0) : carry, sum->op, sum->end);
}

// The low digits have wrapped round if they moved the other way.
static void add_decimal(const Sum *sum, const Term *whole) {
    Lowering *lowering = sum->lowering;
    ValueId old = read_bytes(sum, 0, sum->end), low = lower_digits(lowering, whole, sum->end);
    ValueId wraps = sum->op == IR_ADD ? lowered_operation(lowering, IR_LESS, low, old)
                                      : lowered_operation(lowering, IR_LESS, old, low);
    write_bytes(sum, 0, sum->end, low);
    step_when(sum, wraps, sum->op, sum->end);
}

// True if the term is the target itself, in memory that `inc` can reach and may change.
static bool can_change_in_place(const Link *link, const Term *target, const Term *term) {
    const Item *note = target->note;
    unsigned source = note->form & ARGUMENT_SOURCE;
    if (!is_leaf(term) || term->index || term->note->form != note->form ||
        term->note->type != note->type ||
        (term->note->flags & ITEM_BY_VALUE) != (note->flags & ITEM_BY_VALUE) ||
        !operands_are_equal(term->note->operand, note->operand) ||
        (source != ARGUMENT_MEMORY && source != ARGUMENT_MEMORY_X))
        return false;
    for (unsigned i = 0; i < target->width; i++) {
        MemoryByte byte = argument_memory(link, note, i);
        if (may_be_hardware(link, byte.address, byte.mode))
            return false;
    }
    return true;
}

bool is_sum_in_place(const Link *link, const Term *target, const Term *value) {
    return (operator_of(value) == EXPR_ADD || operator_of(value) == EXPR_SUBTRACT) &&
           can_change_in_place(link, target, value->left);
}

bool lower_sum_in_place(Lowering *lowering, const Term *target, const Term *value) {
    Operator op = operator_of(value);
    if (!is_sum_in_place(lowering->generator->link, target, value) ||
        value->right->quantity.scale > target->quantity.scale)
        return false;
    unsigned first = (target->quantity.scale - value->right->quantity.scale) / 8;
    unsigned scale = target->quantity.scale - 8 * first;
    Quantity amount = at_scale(value->right->quantity, scale);
    unsigned count = is_decimal(target) ? digit_bytes(amount.most) : quantity_width(amount);
    Sum sum = {lowering, target, IR_OF[op], first, .end = first + count};
    if (is_decimal(target) && add_round_number(&sum, value->right))
        return true;
    if (sum.end >= target->width)
        return false;
    // The back end has a short way of its own for the carry into a single byte.
    bool is_one_above = sum.end + 1 == target->width;
    bool has_own_way = op == EXPR_ADD &&
                       (target->note->form & ARGUMENT_SOURCE) == ARGUMENT_MEMORY &&
                       !(target->note->flags & ITEM_BY_VALUE);
    if (amount.least < 0 ? is_decimal(target) || !is_one_above || amount.most < 0 || has_own_way
                         : !is_decimal(target) && is_one_above)
        return false;
    if (amount.least == 1 && amount.most == 1 && is_plain_number(value->right))
        step(&sum, sum.op, first);
    else if (is_decimal(target))
        add_decimal(&sum, value);
    else if (amount.least < 0)
        add_signed(&sum, lower_at_scale(lowering, value->right, scale, count));
    else
        add_unsigned(&sum, lower_at_scale(lowering, value->right, scale, count));
    return true;
}
