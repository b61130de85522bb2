// A *walk* is an access whose address is linear. To step a pointer takes 8 cycles and to step an
// index takes 2, so the walks of one stride become fixed bases with one index of a byte.
//
// If they may go further than a page, an outer loop steps the bases' high bytes each time that the
// index wraps. If the rounds are counted, the index starts so that it wraps at the end, and the
// inner loop needs no other test.
#include "ld65x/compile/loops/strength.h"
#include "ld65x/compile/loops/sums.h"
#include "ld65x/compile/whole/graft.h"

#include <sys/param.h>

enum {
    SHORTEST_STRETCH = 16 // in rounds
};

typedef struct {
    ValueId first; // the address in the first round
    ValueId value; // to which the index is added
} Base;

// The needs that one index meets.
struct Pages {
    int32_t stride;
    Indexes needs;
    VECTOR(Base) bases;
    bool is_volatile; // an index must not make the CPU read outside what is walked

    uint32_t widest;     // of those
    uint32_t room;       // the index never comes nearer than this to 256
    bool is_counted;     // the index takes the place of the latch's test
    uint32_t length;     // of a page, which may be less than 256 if all are alike
    uint32_t last_index; // of each page
    ValueId first_index;
    float bytes, cycles; // that it costs, and that it saves in each round
};
typedef struct Pages Walks;

static uint32_t size_of_walk(const IrFunction *function, const Need *need) {
    return size_of_access(function, ir_value(function, need->user));
}

// The base of a need, and in `offset` what is added to the index for it.
static Base *base_of(Reducer *reducer, Walks *walks, const Need *need, uint32_t *offset) {
    Nest *nest = reducer->induction.nest;
    ValueId first = reducer->induction.of[need->value].first;
    uint64_t added = 0;
    ValueId rest = without_offset(nest->function, first, &added);
    *offset = (uint16_t)added;
    // The members of an element share a base. So does a pointer that is needed after the loop.
    if (need->user &&
        *offset + size_of_walk(nest->function, need) > size_of_stride(walks->stride)) {
        rest = first;
        *offset = 0;
    }
    FOR_EACH (base, &walks->bases) {
        uint64_t own = 0;
        if (!need->user && without_offset(nest->function, base->first, &own) == rest) {
            *offset = (uint16_t)(added - own);
            return base;
        }
        if (base->first == rest)
            return base;
    }
    VECTOR_PUSH(nest->arena, &walks->bases, (Base){.first = rest});
    return &VECTOR_LAST(&walks->bases);
}

static CounterSet wide_counters(const Induction *induction) {
    CounterSet wide = 0;
    for (uint32_t i = 0; i < MIN(induction->counters.count, MOST_COUNTERS); i++)
        wide |= (CounterSet)(width_of(induction->nest->function, induction->counters.at[i].phi) > 1)
                << i;
    return wide;
}

static bool may_join(const Reducer *reducer, const Need *need, CounterSet stepped, bool is_short) {
    const Induction *induction = &reducer->induction;
    const IrFunction *function = induction->nest->function;
    Progress progress = induction->of[need->value];
    if (need->is_met || width_of(function, need->value) != POINTER_WIDTH)
        return false;
    if (!need->user)
        return progress.counters & stepped && induction->loop->exits.count <= MOST_EXITS;
    bool is_constant = ir_is(ir_value(function, progress.first), IR_IS_FLOATING) &&
                       op_of(function, progress.first) != IR_PARAMETER;
    bool is_stepped_anyway = progress.counters & reducer->kept & wide_counters(induction);
    return need->is_walk &&
           induction->nest->graph->loop[ir_value(function, need->user)->block] ==
               induction->loop->id &&
           (!is_stepped_anyway || (is_short && op_of(function, need->core) != IR_PHI)) &&
           (size_of_stride(progress.stride) <= 2 || (is_short && is_constant) ||
            size_of_stride(progress.stride) == size_of_walk(function, need));
}

// Each access through another pointer takes Y from the index.
static float cycles_lost_to_others(const Induction *induction, int32_t stride) {
    const Nest *nest = induction->nest;
    float cycles = 0;
    FOR_EACH (id, &induction->loop->accesses) {
        const IrValue *access = ir_value(nest->function, *id);
        if (is_access(access) && access->operands[0] < nest->value_count &&
            !nest->known[access->operands[0]].knowledge &&
            progress_of(induction, access->operands[0]).stride != stride)
            cycles += 4 * (float)size_of_access(nest->function, access) *
                      frequency_of(nest, access->block) /
                      frequency_of(nest, induction->loop->header);
    }
    return cycles;
}

static Walks gather_walks(Reducer *reducer, int32_t stride, bool is_short) {
    const Induction *induction = &reducer->induction;
    const Nest *nest = induction->nest;
    Walks walks = {.stride = stride, .widest = size_of_stride(stride)};
    CounterSet stepped = 0, outliving = 0;
    for (uint32_t i = 0; i < reducer->needs.count; i++) {
        const Need *need = &reducer->needs.at[i];
        Progress progress = induction->of[need->value];
        if (progress.stride != stride || !may_join(reducer, need, stepped, is_short))
            continue;
        VECTOR_PUSH(nest->arena, &walks.needs, i);
        uint32_t offset, base_count = walks.bases.count;
        base_of(reducer, &walks, need, &offset);
        if (!need->user) {
            walks.bytes += progress.counters & ~outliving ? 9 : 0;
            walks.cycles -=
                progress.counters & ~outliving ? (induction->repeats.value ? 2.0F : 3.5F) : 0;
            outliving |= progress.counters;
            continue;
        }
        const IrValue *access = ir_value(nest->function, need->user);
        CounterSet freed = progress.counters & wide_counters(induction) & ~reducer->kept;
        if (freed & ~stepped) {
            walks.cycles += stride == 1 ? 6 : 11;
            walks.bytes -= stride == 1 ? 6 : 10;
        }
        if (walks.bases.count > base_count) {
            bool is_computed = op_of(nest->function, need->value) != IR_PHI;
            walks.cycles += MIN(progress.cycles, 20) / 2;
            walks.bytes += !is_computed                               ? 0
                           : width_of(nest->function, need->core) > 1 ? -3.0F
                                                                      : 8.0F;
        }
        stepped |= freed;
        walks.is_volatile |= access->flags & IR_VOLATILE;

        walks.widest = MAX(walks.widest, size_of_walk(nest->function, need));
    }
    return walks;
}

static ValueId make_indexed(Rewriter *rewriter, ValueId base, ValueId index, uint32_t offset,
                            uint32_t room) {
    if (offset < room) {
        index = make_by_number(rewriter, IR_ADD, index, offset);
        offset = 0;
    }
    ValueId sum =
        make(rewriter, IR_ADD, POINTER_WIDTH, base, make_resized(rewriter, index, POINTER_WIDTH));
    return make_by_number(rewriter, IR_ADD, sum, offset);
}

static void use_index(Reducer *reducer, Walks *walks, ValueId index) {
    const Induction *induction = &reducer->induction;
    Nest *nest = induction->nest;
    Rewriter *rewriter = &nest->rewriter;
    FOR_EACH (at, &walks->needs) {
        Need *need = &reducer->needs.at[*at];
        uint32_t offset;
        ValueId base = base_of(reducer, walks, need, &offset)->value;
        need->is_met = true;
        if (need->user) {
            ValueId address = make_indexed(rewriter, base, index, offset, walks->room);
            put_before(nest, need->user);
            ir_value(nest->function, need->user)->operands[0] = address;
            continue;
        }
        FOR_EACH (exit, &induction->loop->exits) {
            if (!reaches_exit(nest, need->value, *exit))
                continue;
            ValueId last = walks->is_counted && *exit == induction->repeats.exit
                               ? ir_constant(nest->function, 1, walks->last_index)
                               : index;
            redefine(nest, need->value, make_indexed(rewriter, base, last, offset, walks->room),
                     *exit);
        }
    }
}

static void make_bases(Reducer *reducer, Walks *walks) {
    Nest *nest = reducer->induction.nest;
    ValueId bias = make_resized(&nest->rewriter, walks->first_index, POINTER_WIDTH);
    FOR_EACH (base, &walks->bases)
        base->value = make(&nest->rewriter, IR_SUBTRACT, POINTER_WIDTH,
                           make_folded(&nest->rewriter, base->first), bias);
    put_at_end(nest, reducer->induction.loop->preheader);
}

// Sets `first_index` and `room`, if a counter that is needed anyway can be the index.
static void find_index(const Reducer *reducer, Walks *walks) {
    const Induction *induction = &reducer->induction;
    const IrFunction *function = induction->nest->function;
    for (uint32_t i = 0; i < MIN(induction->counters.count, MOST_COUNTERS); i++) {
        const Counter *counter = &induction->counters.at[i];
        Progress progress = progress_of(induction, counter->phi);
        if (reducer->kept >> i & 1 && progress.stride == walks->stride &&
            progress.range.width == 1 && progress.range.high + walks->widest <= PAGE &&
            never_wraps(induction, progress, false) &&
            (!walks->is_volatile || is_the_number(function, counter->first, 0))) {
            walks->first_index = counter->first;
            walks->room = PAGE - (uint32_t)progress.range.high;
            return;
        }
    }
}

static bool is_counted_fully(const Induction *induction) {
    return induction->repeats.value && induction->repeats.greatest == induction->repeats.most;
}

static void choose_index(Reducer *reducer, Walks *walks, uint32_t span) {
    Induction *induction = &reducer->induction;
    IrFunction *function = induction->nest->function;
    uint32_t step = size_of_stride(walks->stride);
    walks->first_index = ir_constant(function, 1, 0);
    walks->room = PAGE - span;
    if (walks->stride > 0)
        return;
    // If there is room, it counts down to 0.
    bool ends_at_zero = !walks->is_volatile && span + step + walks->widest <= PAGE;
    walks->room -= ends_at_zero ? step : 0;
    walks->first_index = is_counted_fully(induction)
                             ? make_last(induction, walks->first_index, (int32_t)step, ends_at_zero)
                             : ir_constant(function, 1, span);
}

void index_short_walks(Reducer *reducer) {
    Induction *induction = &reducer->induction;
    const Loop *loop = induction->loop;
    int32_t tried = 0;
    FOR_EACH (need, &reducer->needs) {
        int32_t stride = induction->of[need->value].stride;
        if (!need->is_walk || need->is_met || stride == tried ||
            induction->repeats.most >= PAGE / size_of_stride(stride))
            continue;
        tried = stride;
        uint32_t span = (uint32_t)induction->repeats.most * size_of_stride(stride);
        Walks walks = gather_walks(reducer, stride, true);
        if (!walks.bases.count || span + walks.widest > PAGE ||
            (walks.is_volatile && stride < 0 && !is_counted_fully(induction)))
            continue;
        find_index(reducer, &walks);
        if (worth_in(induction->nest, loop->latch, walks.cycles) < walks.bytes + 1)
            continue;
        if (!walks.first_index)
            choose_index(reducer, &walks, span);
        make_bases(reducer, &walks);
        uint32_t index = counter_from(induction, walks.first_index, stride);
        keep_counter(reducer, index);
        use_index(reducer, &walks, induction->counters.at[index].phi);
    }
}

// The longest stretch of at most a page into which the bytes can be cut evenly, or 0.
static uint32_t even_length(uint32_t rounds, uint32_t step) {
    for (uint32_t each = PAGE / step; rounds && each >= SHORTEST_STRETCH; each--)
        if (rounds % each == 0)
            return each * step;
    return 0;
}

// Adds the costs and savings of the outer loop. False if there can be none.
static bool weigh_pages(const Reducer *reducer, Pages *pages) {
    const Induction *induction = &reducer->induction;
    const Repeats *repeats = &induction->repeats;
    uint32_t step = size_of_stride(pages->stride), rounds = exact_rounds(induction);
    float bases = (float)pages->bases.count;
    if (step > 4 || !is_power_of_two(step) || pages->widest > step)
        return false;
    pages->length = pages->is_volatile && pages->stride > 0 ? even_length(rounds, step) : PAGE;
    pages->is_counted = repeats->value && repeats->greatest <= UINT16_MAX / step && pages->length;
    pages->bytes += 4 + 2 * bases;
    pages->cycles -= pages->stride > 0 ? 2 : 4;
    if (!pages->is_counted) {
        pages->length = PAGE;
        return pages->bases.count && pages->stride > 0 && !repeats->value;
    }
    bool frees_test = !(reducer->tested & reducer->kept);
    pages->cycles += frees_test ? 10 : 4;
    pages->bytes -= frees_test ? 9 : 3;
    if (!rounds) {
        pages->bytes += 12 + 9 * bases;
        pages->cycles -= (1 + bases / 2) * (has_one_end(induction->loop) ? 1.0F : 3.0F);
    }
    return pages->bases.count || (frees_test && repeats->greatest >= PAGE);
}

// With a stride of 0 there are no walks, and the pages only count the rounds.
static bool try_pages(Reducer *reducer, int32_t stride, Pages *pages) {
    static const float LONGER_THAN_GUESSED = 8;
    const Nest *nest = reducer->induction.nest;
    *pages = stride ? gather_walks(reducer, stride, false) : (Pages){.stride = 1};
    if (stride)
        pages->cycles -= cycles_lost_to_others(&reducer->induction, stride);
    if (!weigh_pages(reducer, pages) || pages->cycles <= 0)
        return false;
    bool may_be_long = stride && pages->is_counted && has_one_end(reducer->induction.loop) &&
                       nest->function->level == LEVEL_SPEED;
    float cycles = pages->cycles * (may_be_long ? LONGER_THAN_GUESSED : 1);
    return worth_in(nest, reducer->induction.loop->latch, cycles) >= pages->bytes;
}

Pages *plan_pages(Reducer *reducer) {
    const Induction *induction = &reducer->induction;
    const Loop *loop = induction->loop;
    int32_t stride = 0;
    FOR_EACH (need, &reducer->needs)
        if (need->is_walk && !need->is_met && stride <= 0 && !loop->height && !loop->has_calls)
            stride = induction->of[need->value].stride;
    Pages *pages = ARENA_NEW(induction->nest->arena, Pages);
    if (!stride || !try_pages(reducer, stride, pages))
        return NULL;
    FOR_EACH (at, &pages->needs)
        reducer->needs.at[*at].is_met = true;
    return pages;
}

Pages *plan_counting_by_pages(Reducer *reducer) {
    Pages *pages = ARENA_NEW(reducer->induction.nest->arena, Pages);
    return try_pages(reducer, 0, pages) ? pages : NULL;
}

// Ends the inner loop after the last index, and returns the open block that then runs.
static IrBuilder end_inner_loop(Induction *induction, const Pages *pages, Counter index) {
    IrFunction *function = induction->nest->function;
    Rewriter *rewriter = &induction->nest->rewriter;
    const Loop *loop = induction->loop;
    if (pages->is_counted) {
        ValueId end = ir_constant(function, 1, pages->last_index + (uint64_t)pages->stride);
        repeat_if(induction, IR_BUILD(&rewriter->builder, IR_NOT_EQUAL, 1, index.next, end));
        ir_value(function, ir_terminator(function, loop->latch))->flags = IR_LIKELY;
        return reopen_block(function,
                            ir_split_edge(function, loop->latch, induction->repeats.exit));
    }
    IrBuilder builder = reopen_block(function, ir_split_edge(function, loop->latch, loop->header));
    // The step stands here, for the branch to use its flags.
    ValueId next = IR_BUILD(&builder, IR_ADD, 1, index.phi, operand_of(function, index.next, 1));
    *phi_input(function, index.phi, builder.block) = next;
    ValueId branch = IR_BUILD(&builder, IR_BRANCH, 0, next);
    ir_value(function, branch)->flags = IR_LIKELY;
    BlockId turn = ir_new_block(function);
    ir_add_edge(function, builder.block, turn);
    builder.block = turn;
    return builder;
}

// A phi of the outer loop. Its second operand is set later.
static ValueId add_outer_phi(IrBuilder *outer, ValueId first) {
    return IR_BUILD(outer, IR_PHI, width_of(outer->function, first), first, first);
}

static ValueId step_outer_phi(IrBuilder *turn, ValueId phi, uint64_t step) {
    unsigned width = width_of(turn->function, phi);
    ValueId next = IR_BUILD(turn, IR_ADD, width, phi, ir_constant(turn->function, width, step));
    return ir_value(turn->function, phi)->operands[1] = next;
}

// Sets the first index. Returns a byte that comes to 0 after the last page, if it gains 1 for each
// that leads upwards or loses 1 for each that leads downwards; NO_VALUE if they are not counted.
static ValueId count_pages(Induction *induction, Pages *pages) {
    Rewriter *rewriter = &induction->nest->rewriter;
    IrFunction *function = rewriter->function;
    uint32_t step = size_of_stride(pages->stride);
    ValueId zero = ir_constant(function, POINTER_WIDTH, 0), count;
    if (!pages->is_counted)
        count = zero;
    else if (pages->length < PAGE)
        count = ir_constant(function, POINTER_WIDTH,
                            0 - (uint64_t)exact_rounds(induction) * step / pages->length * PAGE);
    else if (pages->stride > 0)
        count = make_last(induction, zero, -pages->stride, 1);
    else
        count = make_last(induction, ir_constant(function, POINTER_WIDTH, PAGE), -pages->stride, 0);
    pages->first_index = make_resized(rewriter, count, 1);
    pages->last_index = pages->stride > 0 ? pages->length - step : 0;
    pages->room = step;
    return pages->is_counted ? make_bytes_from(rewriter, count, 1, 1) : NO_VALUE;
}

void split_into_pages(Reducer *reducer, Pages *pages) {
    Induction *induction = &reducer->induction;
    IrFunction *function = induction->nest->function;
    const Loop *loop = induction->loop;
    bool rises = pages->stride > 0;
    ValueId count = count_pages(induction, pages);
    ValueId restart = ir_constant(function, 1, rises ? 0 : (uint64_t)pages->stride);
    make_bases(reducer, pages);
    Counter index = add_counter(induction, pages->first_index, pages->stride);
    uint32_t way_back = ir_predecessor_index(function, loop->header, loop->latch);
    IrBuilder turn = end_inner_loop(induction, pages, index);
    IrBuilder outer =
        reopen_block(function, ir_split_edge(function, loop->preheader, loop->header));
    for (uint32_t i = 0, phi_count = count_phis(function, loop->header); i < phi_count; i++) {
        ValueId phi = ir_block(function, loop->header)->code.at[i];
        ValueId *inputs = ir_value(function, phi)->operands;
        inputs[!way_back] = add_outer_phi(&outer, inputs[!way_back]);
        IrValue *added = ir_value(function, inputs[!way_back]);
        added->name = ir_value(function, phi)->name;
        added->operands[1] = phi == index.phi ? restart : inputs[way_back];
    }
    FOR_EACH (base, &pages->bases) {
        base->value = add_outer_phi(&outer, base->value);
        step_outer_phi(&turn, base->value, rises ? pages->length : 0 - pages->length);
    }
    if (count) {
        ValueId left = step_outer_phi(&turn, add_outer_phi(&outer, count), rises ? 1 : UINT8_MAX);
        ValueId is_last = IR_BUILD(&turn, IR_EQUAL, 1, left, ir_constant(function, 1, 0));
        IR_BUILD(&turn, IR_BRANCH, 0, is_last);
        ir_add_edge(function, turn.block, outer.block);
        ir_value(function, ir_terminator(function, turn.block))->flags = IR_LIKELY;
    } else {
        build_jump(&turn, outer.block);
    }
    ir_add(&outer, IR_JUMP, 0, NULL, 0);
    use_index(reducer, pages, index.phi);
}
