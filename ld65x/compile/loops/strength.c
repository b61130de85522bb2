// Strength reduction. A linear value that is dear to compute gets a counter of its own, and so does
// a cheap one if the old counter can then go. The test at the latch is put on whichever counter
// makes it cheapest.
#include "ld65x/compile/loops/strength.h"

#include "ld65x/compile/loops/passes.h"
#include "ld65x/compile/loops/sums.h"

enum {
    MOST_NEEDS = 160
};

static bool is_indexed(const Induction *induction, ValueId address) {
    const IrFunction *function = induction->nest->function;
    ValueId index = operand_of(function, address, 1);
    return op_of(function, address) == IR_ADD && op_of(function, index) == IR_EXTEND &&
           !progress_of(induction, operand_of(function, address, 0)).stride;
}

static bool has_fixed_index(const Induction *induction, ValueId address) {
    const IrFunction *function = induction->nest->function;
    return is_addressing_mode(function, address) &&
           !progress_of(induction, operand_of(function, address, 1)).stride;
}

static Need need_of(const Induction *induction, ValueId user, ValueId value, bool is_address) {
    const IrFunction *function = induction->nest->function;
    ValueId core = value, base = NO_VALUE;
    bool has_offset = false;
    for (;;)
        if (is_by_number(function, core, IR_ADD) || is_extension(op_of(function, core))) {
            has_offset |= op_of(function, core) == IR_ADD;
            core = operand_of(function, core, 0);
        } else if (is_address && !base && is_indexed(induction, core)) {
            base = operand_of(function, core, 0);
            core = operand_of(function, core, 1);
        } else if (is_address && !base && has_fixed_index(induction, core)) {
            core = operand_of(function, core, 0);
        } else {
            break;
        }
    // With `p[i]` and `p[i + 1]`, two pointers are better than two indexes.
    bool wants_pointer = base && op_of(function, base) >= IR_PARAMETER &&
                         size_of_stride(progress_of(induction, core).stride) == 1 &&
                         (has_offset || op_of(function, core) != IR_PHI);
    return (Need){user, value, core,
                  .is_walk = is_address && (width_of(function, core) > 1 || wants_pointer)};
}

static bool is_counted_test(const Induction *induction, ValueId id) {
    const Nest *nest = induction->nest;
    ValueId branch = ir_terminator(nest->function, induction->loop->latch);
    return induction->repeats.value &&
           (id == branch ||
            (id == operand_of(nest->function, branch, 0) && is_used_once(&nest->rewriter, id)));
}

// If all that is needed of a byte is its sum with one number, a counter may as well be that sum.
static void absorb_offset(Reducer *reducer, Need *need) {
    const IrFunction *function = reducer->induction.nest->function;
    ValueId core = need->core, sum = need->value;
    if (!is_by_number(function, sum, IR_ADD) || operand_of(function, sum, 0) != core ||
        width_of(function, sum) > 1 || op_of(function, core) == IR_PHI)
        return;
    FOR_EACH (other, &reducer->needs)
        if (other->core == core && other->value != sum)
            return;
    FOR_EACH (other, &reducer->needs)
        other->core = other->core == core ? sum : other->core;
}

// True of a word that is used after the loop, and can be had from neither the count nor an index.
static bool is_stranded(const Reducer *reducer, const Need *need) {
    const Induction *induction = &reducer->induction;
    FOR_EACH (other, &reducer->needs)
        if (other->user && induction->of[other->core].stride == induction->of[need->value].stride)
            return false;
    return induction->loop->exits.count > 1 && width_of(induction->nest->function, need->value) > 1;
}

// False if there are too many.
static bool find_needs(Reducer *reducer) {
    const Induction *induction = &reducer->induction;
    const Nest *nest = induction->nest;
    const IrFunction *function = nest->function;
    reducer->needs.count = reducer->kept = 0;
    FOR_EACH (block, &induction->loop->blocks)
        FOR_EACH (id, &ir_block(function, *block)->code) {
            const IrValue *user = ir_value(function, *id);
            if (progress_of(induction, *id).stride || is_counted_test(induction, *id))
                continue;

            for (uint32_t i = 0; i < user->operand_count; i++) {
                ValueId value = ir_resolve(function, user->operands[i]);
                if (!is_invariant(nest, induction->loop, value) &&
                    progress_of(induction, value).stride)
                    VECTOR_PUSH(nest->arena, &reducer->needs,
                                need_of(induction, *id, value, is_access(user) && !i));
            }
        }
    if (reducer->needs.count + induction->moving.count > MOST_NEEDS)
        return false;
    FOR_EACH (need, &reducer->needs)
        absorb_offset(reducer, need);
    FOR_EACH (id, &induction->moving)
        if (nest->outlives[*id])
            VECTOR_PUSH(nest->arena, &reducer->needs, need_of(induction, NO_VALUE, *id, false));
    FOR_EACH (need, &reducer->needs)
        if (op_of(function, need->core) == IR_PHI &&
            (need->user ? !need->is_walk : is_stranded(reducer, need)))
            reducer->kept |= progress_of(induction, need->core).counters;
    return true;
}

static void keep_what_is_needed(Reducer *reducer, bool counts_later_uses) {
    FOR_EACH (need, &reducer->needs)
        if (!need->is_met && (need->user || counts_later_uses))
            reducer->kept |= reducer->induction.of[need->value].counters;
}

// What is used after the loop is computed there, from the count of repeats.
static void give_last_values(Reducer *reducer, bool only_constants) {
    Induction *induction = &reducer->induction;
    Nest *nest = induction->nest;
    ValueId repeats = induction->repeats.value;
    if (!repeats || (only_constants && !is_number(nest->function, repeats)))
        return;
    FOR_EACH (need, &reducer->needs) {
        Progress progress = induction->of[need->value];
        bool is_alone = induction->loop->exits.count == 1;
        bool is_constant = is_number(nest->function, repeats) &&
                           ir_is(ir_value(nest->function, progress.first), IR_IS_FLOATING);
        bool frees_counter = is_alone && !(progress.counters & reducer->kept) &&
                             (only_constants || (size_of_stride(progress.stride) <= 2 &&
                                                 worth_in(nest, induction->loop->latch, 5) > 5));
        if (need->user || need->is_met || !(is_constant || frees_counter) ||
            !reaches_exit(nest, need->value, induction->repeats.exit))
            continue;
        if (!is_constant || only_constants)
            redefine(nest, need->value, make_last(induction, progress.first, progress.stride, 0),
                     induction->repeats.exit);
        need->is_met = is_alone;
    }
}

static float cycles_of_step(unsigned width, int32_t stride) {
    uint32_t size = size_of_stride(stride);
    return size == 1 ? (width == 1 ? 5.0F : 8.0F) : 3 + 6 * (float)width;
}

static bool is_worth_a_counter(const Reducer *reducer, const Need *need) {
    const Induction *induction = &reducer->induction;
    const Nest *nest = induction->nest;
    Progress progress = progress_of(induction, need->core);
    unsigned width = width_of(nest->function, need->core);
    float share = frequency_of(nest, ir_value(nest->function, need->core)->block) /
                  frequency_of(nest, induction->loop->latch);
    float saved =
        progress.cycles * share - cycles_of_step(width, progress.stride) - 3 * (float)width;
    return saved > 0 &&
           worth_in(nest, induction->loop->latch, saved) + progress.cycles / 2 >= 10 * (float)width;
}

static ValueId without_extension(const IrFunction *function, ValueId id) {
    return is_extension(op_of(function, id)) ? operand_of(function, id, 0) : id;
}

// True of what is used after the loop, and lies at a fixed distance from the core.
static bool can_follow(const Induction *induction, const Need *need, ValueId core) {
    const Nest *nest = induction->nest;
    ValueId value = without_extension(nest->function, need->value);
    return !need->user && !need->is_met && induction->loop->exits.count <= MOST_EXITS &&
           progress_of(induction, value).stride == induction->of[core].stride &&
           width_of(nest->function, value) == width_of(nest->function, core) &&
           worth_in(nest, induction->loop->latch, 5) > 5;
}

// True if nothing else needs the counters that it is computed from.
static bool would_free_counters(const Reducer *reducer, const Need *need) {
    const Induction *induction = &reducer->induction;
    const IrFunction *function = induction->nest->function;
    Progress progress = progress_of(induction, need->core);
    unsigned width = width_of(function, need->core);
    if (progress.counters & reducer->kept)
        return false;
    FOR_EACH (other, &reducer->needs)
        if (!other->is_met && other->core != need->core &&
            !can_follow(induction, other, need->core) &&
            induction->of[other->value].counters & progress.counters)
            return false;
    if (!(reducer->tested & progress.counters))
        return true;
    return width == 1 &&
           induction->repeats.greatest < (PAGE - 1) / size_of_stride(progress.stride) + 1;
}

// Walks that stay close together share the pointer of the lowest. Gives how far above it this one
// is.
static uint64_t find_lowest_walk(const Reducer *reducer, ValueId *first, int32_t stride) {
    const Induction *induction = &reducer->induction;
    ValueId own = *first;
    int64_t most = 0, distance;
    FOR_EACH (other, &reducer->needs) {
        const Progress *progress = &induction->of[other->core];
        if (other->is_walk && progress->stride == stride &&
            find_distance(induction->nest->function, progress->first, own, &distance) &&
            distance > most && distance < PAGE / 2) {
            most = distance;
            *first = progress->first;
        }
    }
    return (uint64_t)most;
}

// After the loop, the value is computed from the counter.
static void follow_counter(Induction *induction, ValueId id, Counter counter) {
    Nest *nest = induction->nest;
    Rewriter *rewriter = &nest->rewriter;
    ValueId narrow = without_extension(nest->function, id);
    unsigned width = width_of(nest->function, narrow);
    ValueId lead =
        make(rewriter, IR_SUBTRACT, width, progress_of(induction, narrow).first, counter.first);
    ValueId later_lead = make_by_number(rewriter, IR_SUBTRACT, lead, (uint64_t)counter.stride);
    put_at_end(nest, induction->loop->preheader);
    FOR_EACH (exit, &induction->loop->exits) {
        if (!reaches_exit(nest, id, *exit))
            continue;
        // Once the counter has been stepped, its old value is gone from the register.
        ValueId last = reaches_exit(nest, counter.next, *exit)
                           ? make(rewriter, IR_ADD, width, counter.next, later_lead)
                           : make(rewriter, IR_ADD, width, counter.phi, lead);
        if (narrow != id)
            last = make(rewriter, op_of(nest->function, id), width_of(nest->function, id), last,
                        NO_VALUE);
        redefine(nest, id, last, *exit);
    }
}

static void give_counter(Reducer *reducer, ValueId core, bool is_walk) {
    Induction *induction = &reducer->induction;
    Progress progress = progress_of(induction, core);
    Nest *nest = induction->nest;
    uint64_t offset = is_walk && progress.range.width == POINTER_WIDTH
                          ? find_lowest_walk(reducer, &progress.first, progress.stride)
                          : 0;
    uint32_t index = counter_from(induction, progress.first, progress.stride);
    keep_counter(reducer, index);
    ValueId phi = induction->counters.at[index].phi;
    ValueId value = make_by_number(&nest->rewriter, IR_ADD, phi, offset);
    put_before(nest, core);
    ir_replace(nest->function, core, value);
    nest->changed = true;
    FOR_EACH (need, &reducer->needs) {
        need->is_met |= need->core == core;
        if (!can_follow(induction, need, core) ||
            induction->of[need->value].counters & reducer->kept)
            continue;
        need->is_met = true;
        follow_counter(induction, need->value, induction->counters.at[index]);
    }
}

static void give_counters(Reducer *reducer) {
    const Induction *induction = &reducer->induction;
    const IrFunction *function = induction->nest->function;
    for (unsigned pass = 0; pass < 2; pass++)
        FOR_EACH (need, &reducer->needs)
            if (need->user && !need->is_met && op_of(function, need->core) != IR_PHI &&
                (pass ? would_free_counters(reducer, need) : is_worth_a_counter(reducer, need)))
                give_counter(reducer, need->core, need->is_walk);
}

// True if the low bytes of the counter are different in each round.
static bool tells_rounds_apart(const Induction *induction, const Counter *counter, unsigned width) {
    return width <= width_of(induction->nest->function, counter->phi) &&
           induction->repeats.greatest <= width_mask(width) / size_of_stride(counter->stride);
}

static void test_counter(Induction *induction, Counter counter, unsigned width) {
    Rewriter *rewriter = &induction->nest->rewriter;
    ValueId end =
        make_resized(rewriter, make_last(induction, counter.first, counter.stride, 1), width);
    put_at_end(induction->nest, induction->loop->preheader);
    ValueId next = make_resized(rewriter, counter.next, width);
    repeat_if(induction, IR_BUILD(&rewriter->builder, IR_NOT_EQUAL, 1, next, end));
}

// The latch's own counter is needed anyway.
static void improve_test(Reducer *reducer, Counter counter) {
    Induction *induction = &reducer->induction;
    const IrFunction *function = induction->nest->function;
    const Repeats *repeats = &induction->repeats;
    unsigned width = width_of(function, repeats->tested);
    ValueId test = operand_of(function, ir_terminator(function, induction->loop->latch), 0);
    bool is_cheap = repeats->tested == counter.next &&
                    (is_signed_comparison(repeats->comparison)
                         ? is_the_number(function, operand_of(function, test, 1), 0)
                         : width == 1);
    if (is_cheap)
        return;
    if (tells_rounds_apart(induction, &counter, 1))
        test_counter(induction, counter, 1);
    else if (repeats->comparison != IR_NOT_EQUAL && size_of_stride(counter.stride) == 1 &&
             width == width_of(function, counter.phi) && !induction->loop->height)
        test_counter(induction, counter, width);
}

static void replace_test(Reducer *reducer) {
    Induction *induction = &reducer->induction;
    Rewriter *rewriter = &induction->nest->rewriter;
    const IrFunction *function = rewriter->function;
    CounterSet own = reducer->tested;
    if (own & reducer->kept || induction->repeats.greatest >= PAGE) {
        if (is_power_of_two(own))
            improve_test(reducer, induction->counters.at[__builtin_ctz(own)]);
        return;
    }
    for (uint32_t i = 0; i < induction->counters.count && i < 2 * MOST_COUNTERS; i++) {
        const Counter *counter = &induction->counters.at[i];
        if (reducer->kept >> i & 1 && width_of(function, counter->phi) == 1 &&
            tells_rounds_apart(induction, counter, 1) &&
            (is_number(function, counter->first) ||
             is_number(function, make_last(induction, counter->first, counter->stride, 1)))) {
            test_counter(induction, *counter, 1);
            return;
        }
    }
    ValueId rounds = make_last(induction, ir_constant(rewriter->function, 1, 0), 1, 1);
    uint32_t index = counter_from(induction, rounds, -1);
    repeat_if(induction, induction->counters.at[index].next);
}

static void reduce_loop(Reducer *reducer) {
    Induction *induction = &reducer->induction;
    if (!find_needs(reducer))
        return;
    reducer->tested =
        induction->repeats.value ? induction->of[induction->repeats.tested].counters : 0;
    give_last_values(reducer, true);
    index_short_walks(reducer);
    Pages *pages = plan_pages(reducer);
    make_recurrences(reducer);
    give_counters(reducer);
    keep_what_is_needed(reducer, false);
    give_last_values(reducer, false);
    keep_what_is_needed(reducer, true);
    if (!pages && induction->repeats.value)
        pages = plan_counting_by_pages(reducer);
    if (pages)
        split_into_pages(reducer, pages);
    else if (induction->repeats.value)
        replace_test(reducer);
}

void reduce_strength(Nest *nest) {
    Reducer reducer = {.induction = start_induction(nest)};
    FOR_EACH (loop, &nest->loops)
        if (!loop->has_recursion) {
            study_loop(&reducer.induction, loop);
            reduce_loop(&reducer);
        }
}
