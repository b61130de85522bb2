// adc and sbc always take in the carry, so a forgotten clc or sec gives a sum that is sometimes off
// by one. But good code leaves them out too:
//
//     lda low             asl a               bcs done
//     adc step            asl a               adc #8
//     sta low             adc row
//     lda high
//     adc #0
//
// We go back from each sum to whatever last wrote the carry. A carry that is known to be right, or
// that joins the bytes of one number, is meant. One from a comparison or from another routine is
// not. Between those lie the cases that rest on what only the author knows, such as that a shift
// cannot overflow. There we ask the rest of the program: if it sets the carry in nearly all other
// places of the same kind, and for the sums round this one, it was forgotten here.
#include "common/semantics.h"
#include "ld65x/analysis/analysis.h"
#include "ld65x/analysis/values/values.h"
#include "ld65x/lint/usage.h"

#include <ctype.h>
#include <string.h>
#include <sys/param.h>

enum {
    MAX_VISITS = 64,     // of blocks, in the search from one sum
    LONGEST_LINK = 6,    // the most instructions between two bytes of one sum
    LARGEST_HIGH = 3,    // a constant further from zero is seldom the high byte of a step
    LARGEST_OFFSET = 32, // and one no further is seldom the low byte of a large one
    NEARBY = 4,
    NEIGHBOURS = 2,        // on each side
    USUAL_WEIGHT = 10,     // what is usual counts as so many sums of a kind
    THRIFT_WEIGHT = 300,   // and as so many hundredths of a bare sum, in the program
    NEIGHBOUR_WEIGHT = 30, // or among the neighbours
    MOST_SLIPS = 4,        // more unlikely carries may be the author's habit
    LEAST_HABIT = 3,
    ORDINARY = 40, // in percent: a kind that is bare so often is so among careful neighbours too
    UNLIKELY = 19, // likewise
    // A sum is reported if the chance that it is meant is below so many percent: as the program
    // stands, or with those first slips mended.
    PLAIN_SLIP = UNLIKELY,
    OTHER_SLIP = 10,
};

// In the order of growing suspicion.
typedef enum {
    CARRY_MEANT,
    CARRY_INTO_FIRST_BYTE, // as if into the next byte, but elsewhere sums begin with this variable
    CARRY_INTO_THIRD_BYTE, // of a number that would then have four
    CARRY_OF_LEFT_SHIFT,   // of the value that is summed
    CARRY_OF_RIGHT_SHIFT,
    CARRY_OF_RUNNING_SUM,
    CARRY_OF_OPPOSITE_SUM,
    CARRY_IN_CONSTANT, // it is known to be the other way, and the constant may allow for that
    CARRY_OFF_BY_ONE,  // likewise, but the constant is rounder than the one that it would stand for
    CARRY_UNTRACED,    // it is there when a jump through a pointer arrives
    CARRY_TWO_WAYS,    // it is known to be set on one path and clear on another
    CARRY_REVERSED,    // it is known to be the other way, and there is no constant
    CARRY_FROM_AFAR,   // likewise, with a constant, but from another routine
    CARRY_OF_LIMIT,    // a comparison that may always come out one way
    CARRY_OF_OTHER_SUM,
    CARRY_STRAY,           // of something that has nothing to do with the sum
    CARRY_STRAY_FROM_AFAR, // likewise, in another routine
    CARRY_UNSET,
    CARRY_KIND_COUNT,
} CarryKind;

// What lies between a place and the sum.
enum {
    A_RELOADED = 1,
    A_CHANGED = 2, // after that
    // A branch on the N or Z of this place:
    FOUND_EQUAL = 4,
    FOUND_UNEQUAL = 8,
    FOUND_SIGN = 16,
    FOUND_ANY = FOUND_EQUAL | FOUND_UNEQUAL | FOUND_SIGN,
    BRANCHED = 32,
    CALLED = 64,
    RETURNED = 128,
    COMPLEMENTED = 256,  // A, by its last change
    SIGN_EXTENDED = 512, // by a branch on N over one instruction
};

typedef struct {
    CodePoint before;
    uint16_t between;
    uint32_t distance;  // in instructions
    bool is_after_call; // that of its node
    NodeId call;        // the nearest to the sum that the way crosses
    const Item *load;   // of the A that is summed
} Visit;

typedef struct {
    CodePoint at;
    const Item *item;
    bool is_prepared; // by clc or sec; the rest then says what the carry would be without
    CarryKind kind;
    const Item *source; // NULL for code that cannot be seen
    const Item *load;   // of the A that is summed, or NULL
    NodeId call;
    bool is_slip;          // plainly, so that it shows no habit
    bool follows_overflow; // on some way, a pointer has just crossed a page
} Sum;

typedef VECTOR(Sum) Sums;

// How many sums of a variable begin a number, and how many go on with one.
typedef struct {
    uint32_t firsts, laters;
} Role;

typedef struct {
    Lint *lint;
    Graph *graph;
    Role *roles; // by address
    const Changes *changes;
    Sum sum;
    bool asks_values;        // which takes time, and is kept for the sums that would be reported
    bool is_right, is_wrong; // on some way, as is known
    bool is_unmended;        // a way on which it is wrong loads no constant of its own
    bool is_chosen;          // some way sets the carry for this sum, against the rule
    bool is_hoisted;         // or by the rule, as before a loop in which it never changes
    Visit visits[MAX_VISITS];
    uint32_t visit_count;
} Search;

typedef struct {
    uint32_t prepared[CARRY_KIND_COUNT], bare[CARRY_KIND_COUNT];
} Habits;

static bool is_op(const Item *item, Mnemonic mnemonic) {
    return item && item_is_instruction(item) && instruction_of(item)->mnemonic == mnemonic;
}

static bool prepares(const Item *item, const Item *sum) {
    return is_op(item, is_op(sum, OP_ADC) ? OP_CLC : OP_SEC);
}

static bool is_immediate(const Item *item) {
    return item && instruction_of(item)->mode == MODE_IMMEDIATE;
}

static uint32_t operand_value(const Search *search, NodeId node, const Item *item) {
    const Graph *graph = search->graph;
    uint32_t index = unit_index_of(node_unit(graph, node), item);
    UnitId placed = graph->link->units[node_block(graph, node)->unit].concluded_id;
    return placed_operand(search->lint->file, (ItemRef){placed, index});
}

static bool is_zero(const Item *item) {
    return item && is_immediate(item) && !item->operand.symbol && !item->operand.addend;
}

// Only the source tells that of a constant.
static bool is_high_byte(const Search *search, const Item *item) {
    return is_immediate(item) &&
           (item->operand.part == PART_HIGH ||
            spelling_of(&lint_usage(search->lint)->speller, item).takes_high_byte);
}

static CodePoint end_of(const Graph *graph, NodeId node) {
    return (CodePoint){node, node_is_virtual(graph, node) ? 0 : node_block(graph, node)->end};
}

// What the block itself shows of a flag after its item. Unlike the graph, this knows the addresses.
static KnownBits flag_after(const Search *search, NodeId node, const Item *last, RegisterSet flag) {
    KnownRegisters known = {0};
    FOR_ITEMS (item, search->graph, node) {
        if (item > last || !item_is_instruction(item))
            continue;
        bool is_exact = is_immediate(item) && !item_is_patched(search->graph, node, item);
        evaluate_instruction(instruction_of(item), &known,
                             is_exact ? exact_bits(operand_value(search, node, item))
                                      : (KnownBits){0});
    }
    return known.of[register_number(flag)];
}

// The same, by the values that a shift or a comparison may be given, wherever they come from.
static KnownBits carry_by_values(const Search *search, NodeId node, const Item *source) {
    Graph *graph = search->graph;
    const Instruction *instruction = instruction_of(source);
    Operation operation = operation_of(instruction);
    bool is_shift = operation == OPERATION_SHIFT_LEFT || operation == OPERATION_SHIFT_RIGHT;
    if (!graph->nodes.at[node].routine || item_is_patched(graph, node, source) ||
        (is_shift ? item_is_indexed(source)
                  : operation != OPERATION_COMPARE || !is_immediate(source)))
        return (KnownBits){0};
    uint32_t index = unit_index_of(node_unit(graph, node), source);
    Values values = instruction->access
                        ? assumed_byte_values(graph, node, index, source->operand)
                        : register_values(graph, node, index, instruction->reads & REGS_AXY);
    bool leaves[2] = {false, false};
    for (unsigned value = values.least; value <= values.most;
         value = byte_set_next(&values.set, value + 1))
        leaves[!is_shift                           ? value >= operand_value(search, node, source)
               : operation == OPERATION_SHIFT_LEFT ? value > INT8_MAX
                                                   : value & 1] = true;
    return leaves[false] && leaves[true] ? (KnownBits){0} : exact_bits(leaves[true]);
}

// After `eor #$ff`, a set carry makes the complement a negative.
static bool follows_complement(const Sum *sum) {
    return sum->at.item && is_op(sum->item - 1, OP_EOR) && is_immediate(sum->item - 1);
}

// So does `adc #1`, and then the carry has no part in it.
static bool negates_alone(const Search *search) {
    const Sum *sum = &search->sum;
    return follows_complement(sum) && is_immediate(sum->item) &&
           operand_value(search, sum->at.node, sum->item) == 1;
}

// To allow for the carry, one writes 7 for 8. Nobody writes 8 for 9, or a bare name.
static bool is_round(const Search *search, const Item *constant) {
    Spelling spelling = spelling_of(&lint_usage(search->lint)->speller, constant);
    if (spelling.kind == SPELT_NAME)
        return !spelling.has_offset;
    return !constant->operand.symbol && constant->operand.addend % 4 == 0;
}

static CarryKind judge_known(Search *search, const Visit *visit, bool is_set) {
    bool is_right = is_set == is_op(search->sum.item, OP_SBC) ||
                    (is_set && visit->between & COMPLEMENTED && !negates_alone(search));
    *(is_right ? &search->is_right : &search->is_wrong) = true;
    if (is_right)
        return CARRY_MEANT;
    search->is_unmended |=
        !is_immediate(visit->load) || is_zero(visit->load) || visit->distance > 1;
    if (is_zero(visit->load) && is_set && !(visit->between & (CALLED | RETURNED)))
        return CARRY_MEANT; // a branch has skipped the case in which there is none to pass on
    const Item *constant = is_immediate(search->sum.item) ? search->sum.item : visit->load;
    bool has_constant = constant && is_immediate(constant);
    if (visit->between & (CALLED | RETURNED))
        return has_constant ? CARRY_FROM_AFAR : CARRY_STRAY;
    if (!has_constant)
        return CARRY_REVERSED;
    return is_round(search, constant) ? CARRY_OFF_BY_ONE : CARRY_IN_CONSTANT;
}

// True if the sum's own carry is passed on, so that it is a low byte.
static bool carries_on(const Search *search) {
    FOR_ITEMS (item, search->graph, search->sum.at.node)
        if (item > search->sum.item && item_is_instruction(item) &&
            (instruction_of(item)->reads | instruction_of(item)->writes) & FLAG_C)
            return is_zero(item) && instruction_of(item)->reads & FLAG_C;
    return false;
}

// Nothing for a constant or a register.
static Spelling spelling_of_variable(const Search *search, const Item *item) {
    return item && item_accesses_memory(item)
               ? spelling_of(&lint_usage(search->lint)->speller, item)
               : (Spelling){0};
}

// As `lda total+1` and `lda total_hi,x` do.
static bool names_high_byte(const Search *search, const Item *item) {
    Spelling spelling = spelling_of_variable(search, item);
    return ends_like_high_byte(&spelling) || (spelling.ends_in_one && !item_is_indexed(item));
}

// True if the sum may be the next byte of the number that `low` is a byte of.
static bool is_next_byte(const Search *search, const Visit *visit, const Item *low) {
    const Item *high = search->sum.item;
    if (visit->between & (CALLED | RETURNED) || is_zero(low) || is_high_byte(search, low))
        return false;
    if (visit->distance <= 2 * LONGEST_LINK && !is_immediate(high) &&
        (visit->between & SIGN_EXTENDED ||
         (names_high_byte(search, high) && !names_high_byte(search, low))))
        return true;
    if (visit->distance > LONGEST_LINK || visit->between & (BRANCHED | A_CHANGED))
        return false;
    if (names_high_byte(search, visit->load))
        return true;
    if (!is_immediate(high))
        return !operands_are_equal(low->operand, high->operand) ||
               mode_reads_pointer(instruction_of(high)->mode);
    uint8_t value = (uint8_t)operand_value(search, search->sum.at.node, high);
    if (!is_immediate(low) || operands_are_equal(low->operand, high->operand))
        return false;
    uint8_t fraction = (uint8_t)operand_value(search, visit->before.node, low);
    return (uint8_t)(fraction + LARGEST_OFFSET) > 2 * LARGEST_OFFSET ||
           ((uint8_t)(value + LARGEST_HIGH) <= 2 * LARGEST_HIGH && !carries_on(search));
}

static bool is_sum(const Item *item) {
    return is_op(item, OP_ADC) || is_op(item, OP_SBC);
}

// The instruction before it in its block that last wrote one of the registers, or NULL.
static const Item *last_write(const Graph *graph, NodeId node, const Item *item, RegisterSet set) {
    return find_last_write(graph, node, unit_index_of(node_unit(graph, node), item), set);
}

// NULL for a constant, a pointer or scratch.
static Role *role_of(const Search *search, NodeId node, const Item *item) {
    if (!item || !item_accesses_memory(item) || mode_reads_pointer(instruction_of(item)->mode))
        return NULL;
    uint16_t address = (uint16_t)operand_value(search, node, item);
    return address < SCRATCH_END ? NULL : &search->roles[address];
}

// Counts the sum towards the roles of its two variables, or with -1 takes it back.
static Role count_roles(const Search *search, NodeId node, const Item *sum, int32_t step) {
    const Item *setter = last_write(search->graph, node, sum, FLAG_C);
    const Item *load = last_write(search->graph, node, sum, REG_A);
    Role *roles[] = {role_of(search, node, sum), is_sum(load) ? NULL : role_of(search, node, load)};
    Role both = {0};
    for (size_t i = 0; i < COUNT_OF(roles); i++) {
        if (!roles[i])
            continue;
        if (is_op(setter, OP_CLC) || is_op(setter, OP_SEC))
            roles[i]->firsts += (uint32_t)step;
        else if (is_sum(setter))
            roles[i]->laters += (uint32_t)step;
        both = (Role){both.firsts + roles[i]->firsts, both.laters + roles[i]->laters};
    }
    return both;
}

// NULL if the next instruction is no store.
static const Item *store_after(const Search *search, NodeId node, const Item *sum) {
    uint32_t next = unit_index_of(node_unit(search->graph, node), sum) + 1;
    return next < node_block(search->graph, node)->end && is_op(sum + 1, OP_STA) ? sum + 1 : NULL;
}

// True if the names show that one sum moves across, and the other up or down.
static bool changes_axis(const Search *search, const Visit *visit, const Item *sum) {
    const Sum *next = &search->sum;
    const Item *lows[] = {sum, last_write(search->graph, visit->before.node, sum, REG_A),
                          store_after(search, visit->before.node, sum)};
    const Item *highs[] = {next->item, visit->load, store_after(search, next->at.node, next->item)};
    int across = 0, down = 0;
    for (size_t i = 0; i < COUNT_OF(lows); i++) {
        Spelling low = spelling_of_variable(search, lows[i]);
        Spelling high = spelling_of_variable(search, highs[i]);
        across += count_at_word_ends(&high, 'x') - count_at_word_ends(&low, 'x');
        down += count_at_word_ends(&high, 'y') - count_at_word_ends(&low, 'y');
    }
    return across * down < 0;
}

// The low byte of a sum is put away as it is.
static bool is_worked_on(const Search *search, NodeId node, const Item *low) {
    FOR_ITEMS (item, search->graph, node)
        if (item > low && item_is_instruction(item) && instruction_of(item)->writes & REG_A)
            return instruction_of(item)->reads & REG_A && item != search->sum.item;
    return false;
}

// Of a sum that looks like the next byte after `low`.
static CarryKind judge_join(const Search *search, const Visit *visit, const Item *low) {
    const Graph *graph = search->graph;
    const Sum *sum = &search->sum;
    NodeId node = visit->before.node;
    const Item *load = last_write(graph, node, low, REG_A);
    if (!is_zero(visit->load) && changes_axis(search, visit, low))
        return CARRY_OF_OTHER_SUM;
    if (is_sum(last_write(graph, node, low, FLAG_C)))
        FOR_ITEMS (item, graph, sum->at.node)
            if (is_sum(item) && last_write(graph, sum->at.node, item, FLAG_C) == sum->item)
                return CARRY_INTO_THIRD_BYTE;
    if (names_high_byte(search, visit->load) || names_high_byte(search, sum->item) ||
        visit->between & SIGN_EXTENDED)
        return CARRY_MEANT;
    if (!is_zero(visit->load) &&
        (is_worked_on(search, node, low) ||
         (is_immediate(visit->load) && is_immediate(load) && !is_zero(load))))
        return CARRY_OF_OTHER_SUM;
    Role others = count_roles(search, sum->at.node, sum->item, -1);
    count_roles(search, sum->at.node, sum->item, 1);
    return others.firsts && !others.laters ? CARRY_INTO_FIRST_BYTE : CARRY_MEANT;
}

// As `total+2` does after `total+1`, and `SIZEH` after `SIZEL`.
static bool names_next_byte(const Search *search, const Item *low) {
    Spelling one = spelling_of_variable(search, low),
             next = spelling_of_variable(search, search->sum.item);
    int last = one.length - 1;
    if (one.kind != SPELT_NAME || !next.text || one.length != next.length || item_is_indexed(low) ||
        memcmp(one.text, next.text, (size_t)last) != 0)
        return false;
    return one.has_offset ? next.text[last] == one.text[last] + 1
                          : tolower((unsigned char)one.text[last]) == 'l' &&
                                tolower((unsigned char)next.text[last]) == 'h';
}

static CarryKind judge_sum(const Search *search, const Visit *visit, const Item *source) {
    bool is_same = instruction_of(source)->mnemonic == instruction_of(search->sum.item)->mnemonic;
    bool is_near = !(visit->between & (CALLED | RETURNED));
    if (!(visit->between & A_RELOADED)) {
        if (!is_same)
            return CARRY_OF_OPPOSITE_SUM;
        return is_near && !is_zero(source) ? CARRY_OF_RUNNING_SUM : CARRY_OF_OTHER_SUM;
    }
    const Item *before = last_write(search->graph, visit->before.node, source, REG_A);
    // To add a complement is to subtract.
    is_same |= is_op(source, OP_ADC) && !is_immediate(source) && is_op(before, OP_EOR) &&
               is_immediate(before);
    const Item *item = search->sum.item;
    if (!is_same)
        return is_zero(visit->load) && is_immediate(item) && is_near ? CARRY_MEANT : CARRY_STRAY;
    if (is_near && (is_high_byte(search, item) || is_high_byte(search, visit->load)))
        return CARRY_MEANT;
    if (is_zero(visit->load)) // or it would be a plain load
        return is_near ? CARRY_MEANT : judge_join(search, visit, source);
    if (is_near && visit->distance <= LONGEST_LINK && names_next_byte(search, source))
        return CARRY_MEANT;
    if (is_near && source == item && item_is_indexed(item) && visit->distance <= LONGEST_LINK)
        return CARRY_MEANT; // a loop over the bytes of one number
    if (is_next_byte(search, visit, source))
        return judge_join(search, visit, source);
    return is_near ? CARRY_OF_OTHER_SUM : CARRY_STRAY;
}

static CarryKind judge_comparison(Search *search, const Visit *visit, const Item *source) {
    if (visit->between & FOUND_EQUAL)
        return judge_known(search, visit, true);
    if (visit->between & FOUND_UNEQUAL && is_immediate(source) &&
        operand_value(search, visit->before.node, source) == UINT8_MAX)
        return judge_known(search, visit, false);
    if (visit->between & (CALLED | RETURNED))
        return CARRY_STRAY;
    if (visit->between & FOUND_SIGN && is_op(search->sum.item, OP_SBC) &&
        is_immediate(source) == is_immediate(search->sum.item) &&
        operands_are_equal(source->operand, search->sum.item->operand))
        return CARRY_MEANT;           // bpl has served for bcs
    if (!(visit->between & BRANCHED)) // the carry may be all that it is there for
        return is_op(search->sum.item, OP_ADC) && visit->load && !is_zero(visit->load) &&
                       (visit->distance > 1 || item_accesses_memory(visit->load))
                   ? CARRY_OF_LIMIT
                   : CARRY_MEANT;
    if (is_zero(visit->load))
        return CARRY_OF_LIMIT;
    bool may_be_limit = visit->between & FOUND_SIGN || !(visit->between & A_RELOADED) ||
                        (!is_op(source, OP_CMP) && is_op(search->sum.item, OP_ADC));
    return may_be_limit ? CARRY_OF_LIMIT : CARRY_STRAY;
}

static CarryKind judge_shift(const Search *search, const Visit *visit, const Item *source) {
    const Instruction *shift = instruction_of(source);
    bool is_left = operation_of(shift) == OPERATION_SHIFT_LEFT;
    if (!(visit->between & A_RELOADED)) {
        // A bit that is shifted out to the right may round a sum, but only of what it came from.
        if (is_op(search->sum.item, OP_SBC) ||
            (!is_left && visit->between & (RETURNED | A_CHANGED)))
            return CARRY_OF_OPPOSITE_SUM;
        return is_left ? CARRY_OF_LEFT_SHIFT : CARRY_OF_RIGHT_SHIFT;
    }
    if (visit->between & (CALLED | RETURNED))
        return CARRY_STRAY;
    if (shift->mode == MODE_ACCUMULATOR && visit->load == source + 1 &&
        !(visit->between & BRANCHED))
        return CARRY_MEANT; // the carry is all that is kept of it
    if (is_immediate(search->sum.item) && is_immediate(visit->load))
        return CARRY_MEANT; // the bit chooses between two numbers
    if (shift->mnemonic == OP_ROR && shift->mode == MODE_ACCUMULATOR)
        return CARRY_OF_OTHER_SUM; // it may bring back a carry that rol has kept
    return is_left && is_op(search->sum.item, OP_ADC) ? CARRY_OF_OTHER_SUM : CARRY_STRAY;
}

static CarryKind judge_source(Search *search, const Visit *visit, const Item *source) {
    const Instruction *instruction = instruction_of(source);
    Operation operation = operation_of(instruction);
    bool is_near = !(visit->between & (CALLED | RETURNED | BRANCHED));
    search->is_hoisted |=
        !(visit->between & (CALLED | RETURNED)) && prepares(source, search->sum.item);
    if (is_near && (operation == OPERATION_SET || operation == OPERATION_CLEAR)) {
        search->is_chosen |= (operation == OPERATION_SET) == is_op(search->sum.item, OP_ADC);
        return CARRY_MEANT;
    }
    KnownBits carry = flag_after(search, visit->before.node, source, FLAG_C);
    if (bits_are_exact(carry))
        return judge_known(search, visit, carry.ones);
    if (search->asks_values)
        carry = carry_by_values(search, visit->before.node, source);
    if (bits_are_exact(carry) && carry.ones == is_op(search->sum.item, OP_SBC))
        return judge_known(search, visit, carry.ones);
    if (operation == OPERATION_SUBTRACT && visit->between & FOUND_EQUAL)
        return judge_known(search, visit, true);
    switch (operation) {
    case OPERATION_ADD:
    case OPERATION_SUBTRACT: return judge_sum(search, visit, source);
    case OPERATION_COMPARE: return judge_comparison(search, visit, source);
    case OPERATION_SHIFT_LEFT:
    case OPERATION_SHIFT_RIGHT: return judge_shift(search, visit, source);
    // Flags that are pulled and tested may have been kept for that test alone.
    case OPERATION_RESTORE_FLAGS: return visit->between & BRANCHED ? CARRY_OF_LIMIT : CARRY_MEANT;
    default: return CARRY_MEANT;
    }
}

static void note_source(Search *search, const Visit *visit, CarryKind kind, const Item *source) {
    if (kind <= search->sum.kind)
        return;
    search->sum.kind = kind;
    search->sum.source = source;
    search->sum.load = visit->load;
    search->sum.call = visit->call;
}

// What is out of sight may have prepared the carry along with A. But if A is loaded afterwards, the
// sum begins in sight, unless it is data that is spelt as code.
static void lose_trace(Search *search, const Visit *visit) {
    if (visit->load && !mode_reads_pointer(instruction_of(search->sum.item)->mode) &&
        instruction_of(visit->load)->access)
        note_source(search, visit, CARRY_UNTRACED, NULL);
}

static void add_visit(Search *search, Visit visit) {
    for (uint32_t i = 0; i < search->visit_count; i++)
        if (search->visits[i].before.node == visit.before.node &&
            search->visits[i].before.item == visit.before.item &&
            search->visits[i].is_after_call == visit.is_after_call)
            return;
    if (search->visit_count < MAX_VISITS)
        search->visits[search->visit_count++] = visit;
}

// True if the callee answers for the carry.
static bool search_callee(Search *search, Visit visit) {
    const Graph *graph = search->graph;
    NodeId call = visit.before.node, callee = nested_callee(graph, call);
    if (!callee || !(visible_changes(graph, search->changes, callee) & FLAG_C))
        return false;
    const Proc *specs = specs_at(graph, callee);
    if (specs && specs->returns & FLAG_C)
        return true;
    visit.between |= RETURNED;
    visit.call = visit.call ? visit.call : call;
    FOR_GROUP (last, &graph->routine_returns, callee_routine(graph, call)) {
        visit.before = end_of(graph, *last);
        add_visit(search, visit);
    }
    return true;
}

// True if the block writes the carry.
static bool search_items(Search *search, Visit *visit) {
    const Graph *graph = search->graph;
    NodeId node = visit->before.node;
    for (uint32_t i = visit->before.item; i-- > node_block(graph, node)->first;) {
        const Item *item = node_item(graph, node, i);
        if (!item_is_instruction(item))
            continue;
        const Instruction *instruction = instruction_of(item);
        if (prepares(item, search->sum.item) && search->visit_count == 1 &&
            !search->sum.is_prepared) {
            search->sum.is_prepared = true;
            continue;
        }
        if (instruction->writes & FLAG_C) {
            note_source(search, visit, judge_source(search, visit, item), item);
            return true;
        }
        visit->distance++;
        if (instruction->writes & FLAG_Z)
            visit->between &= (uint16_t)~FOUND_ANY;
        if (is_op(item, OP_EOR) && is_immediate(item) &&
            !(visit->between & (A_RELOADED | A_CHANGED)))
            visit->between |= COMPLEMENTED;
        if (instruction->writes & REG_A && !(visit->between & A_RELOADED)) {
            visit->between |= instruction->reads & REG_A ? A_CHANGED : A_RELOADED;
            visit->load = instruction->reads & REG_A ? NULL : item;
        }
    }
    return false;
}

// Of the branch that ends the node.
static bool skips_one(const Graph *graph, NodeId node) {
    return node_of_label(graph, node_last_item(graph, node)->operand.symbol) == node + 2 &&
           node_block(graph, node + 1)->end - node_block(graph, node + 1)->first == 1;
}

// True of `bcc :+ / inc pointer+1`, on the way through the step. That happens, or it would not be
// there.
static bool steps_high_byte(const Graph *graph, NodeId branch, NodeId next) {
    if (next != branch + 1 || !node_is_code(graph, next) ||
        node_first_item(graph, next) != node_last_item(graph, next))
        return false;
    const Item *low = find_last_write(graph, branch, node_block(graph, branch)->end, FLAG_C);
    return is_op(node_first_item(graph, next), is_op(low, OP_ADC) ? OP_INC : OP_DEC) && is_sum(low);
}

static void search_predecessor(Search *search, Visit visit, NodeId from) {
    const Item *last = node_last_item(search->graph, from);
    if (last && item_is_instruction(last) && instruction_of(last)->flow == FLOW_BRANCH) {
        const Instruction *branch = instruction_of(last);
        bool is_set = branches_if_set(branch) == (visit.before.node != from + 1);
        if (branch->reads & FLAG_C) {
            CarryKind kind = judge_known(search, &visit, is_set);
            note_source(search, &visit, kind, last);
            search->sum.follows_overflow |= kind && !(visit.between & (CALLED | RETURNED)) &&
                                            steps_high_byte(search->graph, from, visit.before.node);
            return;
        }
        KnownBits flag = branch->reads & (FLAG_Z | FLAG_N)
                             ? flag_after(search, from, last, branch->reads)
                             : (KnownBits){0};
        if (bits_are_exact(flag) && flag.ones != is_set &&
            node_of_label(search->graph, last->operand.symbol) != from + 1)
            return;
        if (branch->reads & FLAG_N && !(visit.between & BRANCHED) && skips_one(search->graph, from))
            visit.between |= SIGN_EXTENDED;
        else
            visit.between &= (uint16_t)~SIGN_EXTENDED;
        visit.between |= BRANCHED;
        visit.between |= branch->reads & FLAG_Z ? is_set ? FOUND_EQUAL : FOUND_UNEQUAL : FOUND_SIGN;
    }
    visit.before = end_of(search->graph, from);
    visit.is_after_call = true;
    add_visit(search, visit);
}

static void search_callers(Search *search, const Visit *visit) {
    const Graph *graph = search->graph;
    NodeId entry = visit->before.node;
    const Proc *specs = specs_at(graph, entry);
    if (specs && proc_parameter_registers(graph->program, specs) & FLAG_C)
        return;
    Members calls = calls_to(graph, entry);
    // Code with no name is likely data, or called by a number that is meant for another bank.
    if (!node_is_virtual(graph, entry) && !node_block(graph, entry)->named &&
        node_block(graph, entry)->kind != BLOCK_ENTRY && node_offset(graph, entry)) {
        lose_trace(search, visit);
        return;
    }
    if (!calls.count)
        note_source(search, visit, CARRY_UNSET, NULL);
    FOR_EACH (call, &calls) {
        if (node_is_support(graph, *call))
            note_source(search, visit, CARRY_UNSET, NULL);
        else if (node_has(graph, *call, NODE_INDIRECT))
            note_source(search, visit, CARRY_UNTRACED, NULL);
        if (node_has(graph, *call, NODE_INDIRECT) || node_is_support(graph, *call))
            continue;
        Visit next = *visit;
        next.before = end_of(graph, *call);
        next.is_after_call = false;
        if (node_ends_in(graph, *call, OP_JSR)) {
            next.between |= CALLED;
            next.call = next.call ? next.call : *call;
        }
        add_visit(search, next);
    }
}

// `lda #0 / adc #1` would be `lda #1`, but for the carry.
static bool is_all_constant(const Sum *sum) {
    return is_immediate(sum->item) && sum->at.item && is_op(sum->item - 1, OP_LDA) &&
           is_zero(sum->item - 1) && !sum->call;
}

static void find_sources(Search *search) {
    const Graph *graph = search->graph;
    search->visit_count = 0;
    search->is_hoisted = search->is_chosen = search->is_right = search->is_wrong = false;
    search->is_unmended = false;
    add_visit(search, (Visit){.before = search->sum.at});
    for (uint32_t next = 0; next < search->visit_count; next++) {
        Visit visit = search->visits[next];
        NodeId node = visit.before.node;
        if (visit.is_after_call && search_callee(search, visit))
            continue;
        if (node_has(graph, node, NODE_FOREIGN)) {
            if (visit.between & RETURNED)
                note_source(search, &visit,
                            node_has(graph, node, NODE_INDIRECT) ? CARRY_UNTRACED : CARRY_STRAY,
                            NULL);
            continue;
        }
        if (!node_is_virtual(graph, node) && !node_is_code(graph, node)) {
            lose_trace(search, &visit);
            continue;
        }
        if (!node_is_virtual(graph, node) && search_items(search, &visit))
            continue;
        FOR_GROUP (from, &graph->predecessors, node)
            search_predecessor(search, visit, *from);
        if (routine_of(graph, node)->entry == node && !(visit.between & RETURNED))
            search_callers(search, &visit);
        else if (!group_members(&graph->predecessors, node).count)
            lose_trace(search, &visit);
    }
    if (search->is_right && search->is_wrong && search->sum.kind < CARRY_TWO_WAYS)
        search->sum.kind =
            search->is_unmended ? CARRY_TWO_WAYS : MIN(search->sum.kind, CARRY_IN_CONSTANT);
    if (search->sum.kind && search->sum.kind < CARRY_STRAY && negates_alone(search))
        search->sum.kind = CARRY_STRAY;
    if (search->visit_count == MAX_VISITS && search->sum.kind < CARRY_UNTRACED)
        search->sum.kind = CARRY_UNTRACED;
    if (search->sum.kind == CARRY_STRAY && search->sum.call)
        search->sum.kind = CARRY_STRAY_FROM_AFAR;
    if (search->is_hoisted && search->sum.kind < CARRY_STRAY && !search->sum.follows_overflow)
        search->sum.kind = CARRY_MEANT;
    if (search->is_chosen || is_all_constant(&search->sum))
        search->sum.kind = CARRY_MEANT;
}

static bool suggests_noise(const char *name) {
    static const char *const WORDS[] = {"rand", "rnd", "rng", "seed", "hash"};
    for (const char *at = name; at && *at; at++) {
        bool begins_word = at <= name + 1 || !isalpha((unsigned char)at[-1]) ||
                           (isupper((unsigned char)*at) &&
                            (islower((unsigned char)at[-1]) || islower((unsigned char)at[1])));
        for (size_t i = 0; begins_word && i < sizeof WORDS / sizeof *WORDS; i++) {
            size_t length = 0;
            while (WORDS[i][length] && tolower((unsigned char)at[length]) == WORDS[i][length])
                length++;
            if (!WORDS[i][length])
                return true;
        }
    }
    return false;
}

static bool reads_noise(Lint *lint, const Item *item) {
    if (!item || !item_accesses_memory(item))
        return false;
    Speller *speller = &lint_usage(lint)->speller;
    const Symbol *symbol = symbol_of_term(speller, spelling_of(speller, item).terms[0]);
    return symbol && suggests_noise(symbol->name);
}

// Any carry will do for the state of a random-number generator, or for a sum with its output.
static bool is_mixer(Lint *lint, const Sum *sum) {
    const Graph *graph = lint->graph;
    if (reads_noise(lint, sum->item) || reads_noise(lint, sum->load))
        return true;
    FOR_ITEMS (item, graph, sum->at.node) {
        if (!item_is_instruction(item))
            continue;
        if (is_op(item, OP_EOR) && !is_immediate(item) &&
            (item + 1 == sum->item || item - 1 == sum->item))
            return true;
        if (instruction_of(item)->access & ACCESS_WRITE &&
            (suggests_noise(graph->program->symbols.at[item->operand.symbol].name) ||
             (sum->load && operands_are_equal(item->operand, sum->load->operand) &&
              suggests_noise(node_name(graph, sum->at.node)))))
            return true;
    }
    return false;
}

// Of a hundred sums of each kind in shipped programs, about so many do without clc or sec.
static const uint8_t USUALLY_BARE[CARRY_KIND_COUNT] = {
    [CARRY_INTO_FIRST_BYTE] = 20, [CARRY_INTO_THIRD_BYTE] = 60, [CARRY_OF_LEFT_SHIFT] = 70,
    [CARRY_OF_RIGHT_SHIFT] = 45,  [CARRY_OF_RUNNING_SUM] = 55,  [CARRY_OF_OPPOSITE_SUM] = 18,
    [CARRY_IN_CONSTANT] = 45,     [CARRY_OFF_BY_ONE] = 14,      [CARRY_UNTRACED] = 14,
    [CARRY_TWO_WAYS] = 14,        [CARRY_REVERSED] = 10,        [CARRY_FROM_AFAR] = 4,
    [CARRY_OF_LIMIT] = 12,        [CARRY_OF_OTHER_SUM] = 18,    [CARRY_STRAY] = 6,
    [CARRY_STRAY_FROM_AFAR] = 3,
};

// A few unlikely carries may all be slips, however close together they are.
static bool has_few_slips(const Habits *habits) {
    uint32_t count = 0;
    for (CarryKind kind = CARRY_MEANT + 1; kind < CARRY_UNSET; kind++)
        count += USUALLY_BARE[kind] < UNLIKELY ? habits->bare[kind] : 0;
    return count <= MOST_SLIPS;
}

// How many times as often as expected sums are bare, in percent. With few sums that is near 100.
static uint64_t excess(uint64_t bare, uint64_t expected_percent, uint64_t weight_percent) {
    return 100 * (100 * bare + weight_percent) / (expected_percent + weight_percent);
}

// Of the whole program, but for the bare sum that is being judged.
static uint64_t thrift_of(const Habits *habits) {
    uint64_t bare = 0, expected = 0;
    for (CarryKind kind = CARRY_MEANT + 1; kind < CARRY_UNSET; kind++) {
        bare += habits->bare[kind];
        expected += (uint64_t)USUALLY_BARE[kind] * (habits->bare[kind] + habits->prepared[kind]);
    }
    return excess(bare - 1, expected, THRIFT_WEIGHT);
}

// How likely the author is to leave a sum of the kind bare on purpose, in percent. While the
// program has few of them, what is usual counts for more.
static uint64_t chance_of_kind(const Habits *habits, CarryKind kind, CarryKind judged,
                               uint64_t thrift) {
    uint64_t bare = habits->bare[kind] - (kind == judged);
    uint64_t usual = MIN(USUALLY_BARE[kind] * thrift / 100, 100);
    return (100 * bare + USUAL_WEIGHT * usual) / (bare + habits->prepared[kind] + USUAL_WEIGHT);
}

// True if the program sets the carry for several doubtful sums, and leaves just one without.
static bool has_one_exception(const Habits *habits) {
    uint32_t bare = 0, prepared = 0;
    for (CarryKind kind = CARRY_MEANT + 1; kind < CARRY_UNSET; kind++) {
        bare += habits->bare[kind];
        prepared += habits->prepared[kind];
    }
    return bare == 1 && prepared >= LEAST_HABIT;
}

// Authors count on carries in some stretches and not in others, so the neighbours have a say.
static bool is_forgotten(const Sums *sums, uint32_t index, const Habits *habits, uint64_t percent) {
    const Sum *sum = &sums->at[index];
    if (sum->is_prepared || sum->kind == CARRY_UNSET || sum->follows_overflow)
        return !sum->is_prepared;
    uint64_t most = has_few_slips(habits) && USUALLY_BARE[sum->kind] < UNLIKELY ? 100 : UINT32_MAX;
    uint64_t thrift = MIN(thrift_of(habits), most), bare = 0, expected = 0;
    for (uint32_t i = index - MIN(index, NEIGHBOURS); i <= index + NEIGHBOURS && i < sums->count;
         i++)
        if (i != index && sums->at[i].kind != CARRY_UNSET) {
            bare += !sums->at[i].is_prepared && !sums->at[i].is_slip;
            expected += chance_of_kind(habits, sums->at[i].kind, sum->kind, thrift);
        }
    uint64_t local = MIN(excess(bare, expected, NEIGHBOUR_WEIGHT), most);
    if (USUALLY_BARE[sum->kind] >= ORDINARY)
        local = MAX(local, 100);
    return chance_of_kind(habits, sum->kind, sum->kind, thrift) * local < 100 * percent;
}

// One slip must not excuse the next. So the plain ones are found first, and count as mended.
static void set_slips_aside(Arena *arena, Sums *sums, Habits *habits) {
    Indexes slips = {0};
    for (uint32_t i = 0; i < sums->count; i++)
        if (is_forgotten(sums, i, habits, PLAIN_SLIP) ||
            (!sums->at[i].is_prepared && has_one_exception(habits)))
            VECTOR_PUSH(arena, &slips, i);
    FOR_EACH (i, &slips) {
        Sum *sum = &sums->at[*i];
        sum->is_slip = true;
        habits->bare[sum->kind]--;
        habits->prepared[sum->kind]++;
    }
}

// The same thing twice within a few sums is an idiom, and no slip.
static bool has_twin(const Sums *sums, const Sum *sum) {
    uint32_t index = (uint32_t)(sum - sums->at);
    for (uint32_t i = index > NEARBY ? index - NEARBY : 0; i <= index + NEARBY && i < sums->count;
         i++) {
        const Sum *other = &sums->at[i];
        if (!other->is_prepared && other->source && sum->source && !is_immediate(sum->item) &&
            !sum->call && other->source != sum->source &&
            other->source->instruction == sum->source->instruction &&
            operands_are_equal(other->source->operand, sum->source->operand) &&
            other->item->instruction == sum->item->instruction &&
            operands_are_equal(other->item->operand, sum->item->operand) &&
            !locations_are_equal(other->item->where, sum->item->where))
            return true;
    }
    return false;
}

// As `adc #WIDTH-1` does.
static bool allows_for_carry(Lint *lint, const Item *item) {
    return is_immediate(item) && spelling_of(&lint_usage(lint)->speller, item).ends_in_one;
}

// True if a constant allows for the carry, or the values that are shifted or compared leave it
// right.
static bool is_accounted_for(Search *search, const Sum *sum) {
    Lint *lint = search->lint;
    bool is_known = sum->kind == CARRY_IN_CONSTANT || sum->kind == CARRY_OFF_BY_ONE ||
                    sum->kind == CARRY_FROM_AFAR;
    if (is_known && (allows_for_carry(lint, sum->item) || allows_for_carry(lint, sum->load)))
        return true;
    if (is_op(sum->source, OP_ADC) && is_op(sum->item, OP_SBC) && allows_for_carry(lint, sum->item))
        return true; // the addition is not meant to overflow
    search->sum = (Sum){.at = sum->at, sum->item};
    search->asks_values = true;
    find_sources(search);
    return search->sum.kind == CARRY_MEANT;
}

static void report(Lint *lint, const Sum *sum, const Habits *program) {
    const Graph *graph = lint->graph;
    bool adds = is_op(sum->item, OP_ADC);
    add_finding(lint, WARN_CARRY_UNSET, node_block(graph, sum->at.node)->unit, sum->item->where,
                "this %s takes in a carry that %s", adds ? "adc" : "sbc",
                sum->kind == CARRY_UNSET ? "nothing has set" : "is left over");
    if (sum->source) {
        const Instruction *source = instruction_of(sum->source);
        if (source->flow == FLOW_BRANCH)
            add_step(lint, sum->source->where, "it is %s on the way from this branch",
                     adds ? "set" : "clear");
        else
            add_step(lint, sum->source->where, "it comes from this %s",
                     mnemonic_name(source->mnemonic));
    }
    if (sum->call)
        add_step(lint, node_location(graph, sum->call), "by way of this call");
    add_step(lint, NOWHERE, "put %s before it%s", adds ? "clc" : "sec",
             sum->kind < CARRY_STRAY && program->prepared[sum->kind]
                 ? ", as the program does in other such places"
                 : "");
}

void check_carries(Lint *lint) {
    if (!lint_wants(lint, WARN_CARRY_UNSET))
        return;
    Graph *graph = lint->graph;
    list_predecessors(graph);
    Search search = {.lint = lint, .graph = graph, .changes = analyzed_changes(lint->link)};
    search.roles = ARENA_ARRAY(lint->arena, Role, ADDRESS_SPACE);
    for (NodeId node = 1; node < graph->blocks.blocks.count; node++)
        FOR_ITEMS (item, graph, node)
            if (is_sum(item) && node_is_code(graph, node))
                count_roles(&search, node, item, 1);
    Sums sums = {0};
    Habits program = {0};
    for (NodeId node = 1; node < graph->blocks.blocks.count; node++) {
        if (!node_is_code(graph, node) || !lint_covers(lint, node_block(graph, node)->unit))
            continue;
        FOR_ITEMS (item, graph, node) {
            // To add 0 is to ask for the carry.
            if (!is_sum(item) || item->flags & ITEM_GENERATED || is_zero(item))
                continue;
            search.sum = (Sum){.at = {node, unit_index_of(node_unit(graph, node), item)}, item};
            find_sources(&search);
            const Sum *sum = &search.sum;
            if (!sum->kind || (!sum->is_prepared && is_mixer(lint, sum)))
                continue;
            // A macro that always prepares the carry does not show that the author would bother.
            if (sum->is_prepared && USUALLY_BARE[sum->kind] >= ORDINARY &&
                graph->program->origins.at[item->where.origin].macro)
                continue;
            (sum->is_prepared ? program.prepared : program.bare)[sum->kind]++;
            VECTOR_PUSH(lint->arena, &sums, *sum);
        }
    }
    Habits mended = program;
    set_slips_aside(lint->arena, &sums, &mended);
    const Item *reported = NULL; // sums that go on with its A are the same finding
    FOR_EACH (sum, &sums)
        if ((sum->is_slip || is_forgotten(&sums, (uint32_t)(sum - sums.at), &mended, OTHER_SLIP)) &&
            !has_twin(&sums, sum) && !is_accounted_for(&search, sum)) {
            if (!reported || sum->source != reported || sum->load)
                report(lint, sum, &program);
            reported = sum->item;
        }
}
