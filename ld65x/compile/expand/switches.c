// A wide switch is one on its top byte, whose targets switch on the rest. One on a byte divides the
// byte's values into runs with one target each, and takes the cheapest form for each span of runs.
#include "ld65x/compile/expand/switches.h"

#include <math.h>

enum {
    VALUES = UINT8_MAX + 1,
    MOST_PICKED = 4, // values that a switch may pick from tables
    LONGEST_CHAIN = 16,
};

// What a target does, if that is only to hand constants to the phis of one block, or to return one.
typedef struct {
    bool picks;
    BlockId join; // NO_BLOCK if it returns
    TableEntry values[MOST_PICKED];
} Pick;

typedef struct {
    BlockId block;
    Pick pick;
} Target;

typedef struct {
    unsigned low, high;
    const Target *target;
} Run;

typedef struct {
    const Run *at;
    unsigned count;
    Number byte;
    const Target *rare; // the default, which seldom runs
} Span;

typedef enum {
    FORM_JUMP,
    FORM_CHAIN,
    FORM_HALVES,
    FORM_DISPATCH,
    FORM_LOOKUP,
    FORM_ROTATED, // subtracts, so that one test serves for both ends
} Form;

typedef struct {
    Form form;
    unsigned split; // where the second half begins
    float cost;
} Plan;

// Follows a new block's jump through empty blocks.
static Pick pick_of(const IrFunction *function, BlockId block) {
    Pick pick = {0};
    BlockId from = NO_BLOCK;
    const IrValue *first = ir_value(function, ir_block(function, block)->code.at[0]);
    for (unsigned steps = 0; steps < 4 && first->op == IR_JUMP; steps++) {
        from = block;
        block = ir_block(function, block)->successors.at[0];
        first = ir_value(function, ir_block(function, block)->code.at[0]);
    }
    if (first->op == IR_RETURN && first->operand_count) {
        pick.picks = as_table_entry(function, first->operands[0], &pick.values[0]);
        return pick;
    }
    const Indexes *code = &ir_block(function, block)->code;
    for (unsigned i = 0; ir_value(function, code->at[i])->op == IR_PHI; i++) {
        uint32_t index = ir_predecessor_index(function, block, from);
        ValueId given = ir_value(function, code->at[i])->operands[index];
        if (i == MOST_PICKED || !as_table_entry(function, given, &pick.values[i]))
            return (Pick){0};
        pick.picks = true;
        pick.join = block;
    }
    return pick;
}

static Span part_of(Span span, unsigned first, unsigned end) {
    span.at += first;
    span.count = end - first;
    return span;
}

// How often the runs are guessed to be taken, against one another.
static float weight_of(Span span) {
    float weight = 0;
    for (unsigned i = 0; i < span.count; i++)
        weight += span.at[i].target == span.rare ? 0.2F : 1;
    return weight;
}

static void go_to(Emitter *emitter, BlockId to) {
    ir_add(&emitter->builder, IR_JUMP, 0, NULL, 0);
    ir_add_edge(emitter->builder.function, emitter->builder.block, to);
}

// Goes on in a new block if the test fails.
static void go_to_if(Emitter *emitter, Number test, BlockId to) {
    IrBuilder *builder = &emitter->builder;
    BlockId next = ir_new_block(builder->function);
    IR_BUILD(builder, IR_BRANCH, 0, test.id);
    ir_add_edge(builder->function, builder->block, to);
    ir_add_edge(builder->function, builder->block, next);
    builder->block = next;
}

// The target that a chain of tests for single values can leave to the end; or NULL.
static const Target *end_of_chain(Span span) {
    const Target *end = NULL;
    for (unsigned i = 0; i < span.count; i++) {
        if (span.at[i].low == span.at[i].high)
            continue;
        if (end && end != span.at[i].target)
            return NULL;
        end = span.at[i].target;
    }
    return end ? end : span.at[span.count - 1].target;
}

static void emit_chain(Emitter *emitter, Span span) {
    const Target *end = end_of_chain(span);
    float runs = emitter->runs, all = weight_of(span);
    for (unsigned i = 0; i < span.count; i++) {
        if (span.at[i].target == end)
            continue;
        Number test = emit_with(emitter, IR_EQUAL, span.byte, span.at[i].low);
        charge(emitter, 2, 2.3F);
        emitter->runs -= runs * weight_of(part_of(span, i, i + 1)) / all;
        if (!emitter->is_dry)
            go_to_if(emitter, test, span.at[i].target->block);
    }
    emitter->runs = runs;
    charge(emitter, 2, 1);
    if (!emitter->is_dry)
        go_to(emitter, end->block);
}

static void emit_dispatch(Emitter *emitter, Span span) {
    IrFunction *function = emitter->builder.function;
    // A few entries that are never used cost less than subtracting.
    unsigned first = span.at[0].low > 2 ? span.at[0].low : 0;
    Number index = first ? emit_with(emitter, IR_SUBTRACT, span.byte, first) : span.byte;
    charge(emitter, (float)(2 * (span.at[span.count - 1].high + 1 - first) + 10), 22);
    if (emitter->is_dry)
        return;
    ValueId dispatch = IR_BUILD(&emitter->builder, IR_DISPATCH, 0, index.id);
    IrCases *cases = ir_value(function, dispatch)->cases;
    for (unsigned i = 0; i < span.count; i++) {
        const Indexes *successors = &ir_block(function, emitter->builder.block)->successors;
        IrCase entry = {0};
        while (entry.successor < successors->count &&
               successors->at[entry.successor] != span.at[i].target->block)
            entry.successor++;
        if (entry.successor == successors->count)
            ir_add_edge(function, emitter->builder.block, span.at[i].target->block);
        for (entry.number = cases->count; entry.number + first <= span.at[i].high; entry.number++)
            VECTOR_PUSH(function->arena, cases, entry);
    }
}

static bool all_pick(Span span) {
    for (unsigned i = 0; i < span.count; i++)
        if (!span.at[i].target->pick.picks ||
            span.at[i].target->pick.join != span.at[0].target->pick.join)
            return false;
    return true;
}

static Number look_up_pick(Emitter *emitter, Span span, unsigned which, unsigned width) {
    TableEntry entries[VALUES];
    unsigned count = 0;
    for (unsigned i = 0; i < span.count; i++)
        for (unsigned k = span.at[i].low; k <= span.at[i].high; k++)
            entries[count++] = span.at[i].target->pick.values[which];
    // The targets' own code is saved.
    charge(emitter, -(float)((2 * width + 2) * span.count), -(float)(2 * width + 2));
    return emit_lookup(emitter, width, span.byte, span.at[0].low, entries, count);
}

static void emit_picks(Emitter *emitter, Span span) {
    IrFunction *function = emitter->builder.function;
    BlockId join = span.at[0].target->pick.join;
    if (!join) {
        Number result = look_up_pick(emitter, span, 0, function->result_width);
        if (!emitter->is_dry)
            IR_BUILD(&emitter->builder, IR_RETURN, 0, result.id);
        return;
    }
    ValueId phi;
    for (unsigned i = 0;
         ir_value(function, phi = ir_block(function, join)->code.at[i])->op == IR_PHI; i++) {
        Number picked = look_up_pick(emitter, span, i, ir_value(function, phi)->width);
        if (!emitter->is_dry)
            ir_add_operand(function, phi, picked.id);
    }
    if (!emitter->is_dry)
        go_to(emitter, join);
}

static void emit_whole(Emitter *emitter, Span span, Form form) {
    if (form == FORM_CHAIN)
        emit_chain(emitter, span);
    else if (form == FORM_DISPATCH)
        emit_dispatch(emitter, span);
    else if (form == FORM_LOOKUP)
        emit_picks(emitter, span);
    else if (!emitter->is_dry)
        go_to(emitter, span.at[0].target->block);
}

static void try_whole(const Emitter *emitter, Span span, Form form, Plan *best) {
    Emitter trial = trial_of(emitter);
    emit_whole(&trial, span, form);
    if (total_cost(&trial) < best->cost)
        *best = (Plan){.form = form, .cost = total_cost(&trial)};
}

static Emitter emitter_for(const Emitter *emitter, Span whole, Span part) {
    Emitter narrowed = *emitter;
    narrowed.runs *= weight_of(part) / weight_of(whole);
    return narrowed;
}

static Plan plan_span(const Emitter *emitter, Span span, bool may_trim);

static void try_halves(const Emitter *emitter, Span span, unsigned split, bool may_trim,
                       Plan *best) {
    float cost = 4 + 4.5F * emitter->runs * emitter->worth;
    const Span halves[] = {part_of(span, 0, split), part_of(span, split, span.count)};
    for (unsigned i = 0; i < 2; i++) {
        Emitter half = emitter_for(emitter, span, halves[i]);
        cost += plan_span(&half, halves[i], may_trim).cost;
    }
    if (cost < best->cost)
        *best = (Plan){.form = FORM_HALVES, .split = split, .cost = cost};
}

// Moves the first run round to the end, where the last one has the same target.
static Span rotated(Emitter *emitter, Span span, Run *runs) {
    unsigned offset = span.at[1].low;
    for (unsigned i = 1; i < span.count; i++)
        runs[i - 1] = (Run){span.at[i].low - offset, span.at[i].high - offset, span.at[i].target};
    runs[span.count - 2].high = UINT8_MAX;
    return (Span){runs, span.count - 1, emit_with(emitter, IR_SUBTRACT, span.byte, offset),
                  span.rare};
}

// The runs at the ends are often long ones of the default, which a table is better without. To keep
// the time near to linear, only the span that is about to be built may trim those.
static Plan plan_span(const Emitter *emitter, Span span, bool may_trim) {
    if (span.count == 1)
        return (Plan){.form = FORM_JUMP};
    Plan best = {.cost = INFINITY};
    if (span.count <= 2 * LONGEST_CHAIN && end_of_chain(span))
        try_whole(emitter, span, FORM_CHAIN, &best);
    if (span.count > 2)
        try_whole(emitter, span, FORM_DISPATCH, &best);
    if (all_pick(span))
        try_whole(emitter, span, FORM_LOOKUP, &best);
    try_halves(emitter, span, span.count / 2, false, &best);
    if (!may_trim || span.count == 2)
        return best;
    bool begins_rarely = span.at[0].target == span.rare;
    bool ends_rarely = span.at[span.count - 1].target == span.rare;
    if (begins_rarely)
        try_halves(emitter, span, 1, true, &best);
    if (ends_rarely)
        try_halves(emitter, span, span.count - 1, true, &best);
    if (begins_rarely && ends_rarely) {
        Run runs[VALUES];
        Emitter trial = trial_of(emitter);
        float cost =
            plan_span(emitter, rotated(&trial, span, runs), true).cost + total_cost(&trial);
        if (cost < best.cost)
            best = (Plan){.form = FORM_ROTATED, .cost = cost};
    }
    return best;
}

static void emit_span(Emitter *emitter, Span span) {
    Plan plan = plan_span(emitter, span, true);
    if (plan.form == FORM_ROTATED) {
        Run runs[VALUES];
        emit_span(emitter, rotated(emitter, span, runs));
        return;
    }
    if (plan.form != FORM_HALVES) {
        emit_whole(emitter, span, plan.form);
        return;
    }
    Span low = part_of(span, 0, plan.split), high = part_of(span, plan.split, span.count);
    Emitter below = emitter_for(emitter, span, low), above = emitter_for(emitter, span, high);
    below.builder.block = ir_new_block(emitter->builder.function);
    go_to_if(&above, emit_with(&above, IR_LESS, span.byte, high.at[0].low), below.builder.block);
    emit_span(&below, low);
    emit_span(&above, high);
}

typedef struct {
    Arena *scratch;
    Number value;
    Range range;
    const Target *targets; // by successor
} Switch;

// The cases agree in the bytes above `place`.
static void switch_on_byte(const Switch *whole, Emitter *emitter, const IrCase *cases,
                           uint32_t count, unsigned place) {
    const Target *by_value[VALUES];
    for (unsigned i = 0; i < VALUES; i++)
        by_value[i] = whole->targets;
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        uint8_t byte = (uint8_t)(cases[first].number >> 8 * place);
        while (end < count && (uint8_t)(cases[end].number >> 8 * place) == byte)
            end++;
        by_value[byte] = &whole->targets[cases[first].successor];
        if (!place)
            continue;
        Emitter inner = *emitter;
        inner.runs *= (float)(end - first) / (float)count;
        Target *target = ARENA_NEW(whole->scratch, Target);
        target->block = inner.builder.block = ir_new_block(emitter->builder.function);
        by_value[byte] = target;
        switch_on_byte(whole, &inner, cases + first, end - first, place - 1);
    }
    unsigned low = 0, high = UINT8_MAX;
    if (place + 1 == bytes_in(whole->range.high)) {
        low = (unsigned)(whole->range.low >> 8 * place);
        high = (unsigned)(whole->range.high >> 8 * place);
    }
    Run runs[VALUES];
    Span span = {
        .at = runs, .byte = emit_slice(emitter, whole->value, place, 1), .rare = whole->targets};
    for (unsigned i = low; i <= high; i++) {
        if (i == low || by_value[i] != by_value[i - 1])
            runs[span.count++] = (Run){.low = i, .target = by_value[i]};
        runs[span.count - 1].high = i;
    }
    emit_span(emitter, span);
}

void expand_switch(Arena *scratch, Emitter *emitter, Range range) {
    IrFunction *function = emitter->builder.function;
    BlockId block = emitter->builder.block;
    ValueId id = ir_terminator(function, block);
    // With a block of its own before each target, new edges need no operands for phis.
    uint32_t count = ir_block(function, block)->successors.count;
    Target *targets = ARENA_ARRAY(scratch, Target, count);
    for (uint32_t i = 0; i < count; i++) {
        BlockId own = ir_split_edge(function, block, ir_block(function, block)->successors.at[i]);
        targets[i] = (Target){own, pick_of(function, own)};
    }
    for (uint32_t i = 0; i < count; i++)
        ir_block(function, targets[i].block)->predecessors.count = 0;
    ir_block(function, block)->successors.count = 0;
    ir_block(function, block)->code.count--;

    IrValue old = *ir_value(function, id);
    ir_delete(function, id);
    // A signed number that fits a byte is told by that byte.
    unsigned width = least_of(unsigned_width(range), signed_width(range));
    bool is_signed = width < unsigned_width(range);
    IrCases cases = {0};
    FOR_EACH (entry, old.cases) {
        int64_t number = signed_number(entry->number, range.width);
        if (entry->number >= range.low && entry->number <= range.high &&
            number >= range.signed_low && number <= range.signed_high)
            VECTOR_PUSH(scratch, &cases, *entry);
    }
    Switch whole = {
        scratch, {old.operands[0], range.width}, is_signed ? full_range(width) : range, targets};
    switch_on_byte(&whole, emitter, cases.at, cases.count, width - 1);
}
