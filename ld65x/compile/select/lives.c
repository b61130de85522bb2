// Where each value is live. From each use the search goes backwards until it meets the definition,
// so it costs what the lives are long. Where hundreds are long, that would be the square of the
// function's size. So past a budget, a life is taken to have no gaps; but not if it meets a phi,
// where a false overlap would cost a copy on every edge.
#include "ld65x/compile/select/selector.h"

#include <sys/param.h>

enum {
    SHORT_LIFE = 32,      // blocks, which are always followed
    BUDGET_A_BLOCK = 128, // for the rest of all longer lives
};

typedef struct {
    Selector *selector;
    ValueId value;
    BlockId home;   // the block that defines it
    ValueId *seen;  // by BlockId: the last value found live in it
    uint32_t *ends; // by BlockId: where its life ends there
    Indexes blocks; // those in which it is live
    Indexes pending;
    uint64_t budget;
    Spans cycles; // for each edge that leads back: where its ends are in the order of blocks
} Tracer;

static BlockId defining_block(const Selector *selector, ValueId id) {
    const IrValue *value = value_at(selector, id);
    return value->op == IR_PARAMETER ? ENTRY_BLOCK : value->block;
}

static void extend_life(Tracer *tracer, BlockId block, uint32_t end) {
    Selector *selector = tracer->selector;
    if (tracer->seen[block] != tracer->value) {
        tracer->seen[block] = tracer->value;
        tracer->ends[block] = 0;
        VECTOR_PUSH(selector->arena, &tracer->blocks, selector->graph.position[block]);
        if (block != tracer->home)
            VECTOR_PUSH(selector->arena, &tracer->pending, block);
    }
    if (end > tracer->ends[block])
        tracer->ends[block] = end;
}

static void list_cycles(Tracer *tracer) {
    const Selector *selector = tracer->selector;
    const IrGraph *graph = &selector->graph;
    FOR_EACH (to, &graph->order)
        FOR_EACH (from, &ir_block(selector->ir, *to)->predecessors)
            if (ir_is_reached(graph, *from) && graph->position[*from] > graph->position[*to])
                VECTOR_PUSH(selector->arena, &tracer->cycles,
                            (Span){graph->position[*to], graph->position[*from]});
}

// The blocks of all its uses have been seen. It also lasts through each cycle that begins in it.
static Span life_without_gaps(const Tracer *tracer) {
    const Selector *selector = tracer->selector;
    const Spans *cycles = &tracer->cycles;
    uint32_t last = 0, i = 0;
    FOR_EACH (position, &tracer->blocks)
        last = MAX(last, *position);
    BISECT(i, cycles->count, cycles->at[i].from <= selector->graph.position[tracer->home]);
    for (; i < cycles->count && cycles->at[i].from <= last; i++)
        last = MAX(last, cycles->at[i].to);
    return (Span){selector->values[tracer->value].position,
                  selector->blocks[selector->graph.order.at[last]].end};
}

// A life through many of the blocks is quicker read off than sorted.
static void sort_blocks(Tracer *tracer) {
    const Indexes *order = &tracer->selector->graph.order;
    if (tracer->blocks.count <= order->count / SHORT_LIFE) {
        sort_indexes(&tracer->blocks);
        return;
    }
    for (uint32_t position = 0, found = 0; found < tracer->blocks.count; position++)
        if (tracer->seen[order->at[position]] == tracer->value)
            tracer->blocks.at[found++] = position;
}

static void trace(Tracer *tracer, Members users) {
    Selector *selector = tracer->selector;
    bool meets_phi = value_at(selector, tracer->value)->op == IR_PHI;
    FOR_EACH (id, &users) {
        const IrValue *user = value_at(selector, *id);
        meets_phi |= user->op == IR_PHI;
        const Indexes *from = &ir_block(selector->ir, user->block)->predecessors;
        if (user->op != IR_PHI)
            extend_life(tracer, user->block, selector->values[*id].position);
        else if (id == users.at || id[-1] != *id)
            for (uint32_t i = 0; i < from->count; i++)
                if (user->operands[i] == tracer->value)
                    extend_life(tracer, from->at[i], selector->blocks[from->at[i]].end);
    }
    for (uint32_t steps = 0; tracer->pending.count; steps++) {
        if (steps >= SHORT_LIFE && !meets_phi && !tracer->budget)
            break;
        tracer->budget -= steps >= SHORT_LIFE && !meets_phi;
        BlockId block = tracer->pending.at[--tracer->pending.count];
        FOR_EACH (from, &ir_block(selector->ir, block)->predecessors)
            extend_life(tracer, *from, selector->blocks[*from].end);
    }

    ValueFacts *facts = &selector->values[tracer->value];
    if (tracer->pending.count) {
        VECTOR_PUSH(selector->arena, &facts->life, life_without_gaps(tracer));
        tracer->pending.count = tracer->blocks.count = 0;
    }
    sort_blocks(tracer);
    FOR_EACH (position, &tracer->blocks) {
        BlockId block = selector->graph.order.at[*position];
        Span span = {block == tracer->home ? facts->position : selector->blocks[block].first,
                     tracer->ends[block]};
        if (facts->life.count && VECTOR_LAST(&facts->life).to == span.from)
            VECTOR_LAST(&facts->life).to = span.to;
        else
            VECTOR_PUSH(selector->arena, &facts->life, span);
    }
    tracer->blocks.count = 0;
}

static void note_uses(Selector *selector, ValueId id, Memberships *users) {
    const IrValue *value = value_at(selector, id);
    ValueFacts *facts = selector->values;
    if (value->op == IR_ADD || value->flags & IR_OPTIONAL_COPY) {
        ValueFacts *from = &facts[value->operands[0]];
        from->root = from->root ? from->root : value->operands[0];
        facts[id].root = from->root;
        facts[id].offset =
            (uint8_t)(from->offset +
                      (value->op == IR_ADD ? byte_number(selector->ir, value->operands[1]) : 0));
    }
    if (value->op == IR_CARRY || value->op == IR_RESULT) {
        facts[value->operands[0]].carries |= value->op == IR_CARRY;
        return;
    }
    for (uint32_t i = 0; i < value->operand_count; i++) {
        facts[value->operands[i]].uses++;
        if (!is_immediate(selector, value->operands[i]))
            VECTOR_PUSH(selector->arena, users, (Membership){value->operands[i], id});
    }
    if (is_test(value) && byte_number(selector->ir, value->operands[1]) == 0)
        facts[value->operands[0]].is_tested = true;
    if (value->op == IR_INCREMENT_IF_ZERO || value->op == IR_DECREMENT_IF_ZERO ||
        value->op == IR_DECREMENT_IF_NEGATIVE)
        facts[value->operands[1]].is_tested = true;
}

void find_lives(Selector *selector) {
    const IrFunction *ir = selector->ir;
    Arena *arena = selector->arena;
    selector->values = ARENA_ARRAY(arena, ValueFacts, ir->values.count);
    selector->blocks = ARENA_ARRAY(arena, BlockFacts, ir->blocks.count);
    Memberships memberships = {0};
    uint32_t position = 0;
    FOR_EACH (block, &selector->graph.order) {
        BlockFacts *facts = &selector->blocks[*block];
        facts->first = position;
        FOR_EACH (id, &ir_block(ir, *block)->code) {
            position += ir_value(ir, *id)->op != IR_PHI;
            selector->values[*id].position = position;
            note_uses(selector, *id, &memberships);
        }
        facts->end = ++position;
    }
    Groups users = groups_build(arena, &memberships, ir->values.count);
    Tracer tracer = {selector, .seen = ARENA_ARRAY(arena, ValueId, ir->blocks.count),
                     .ends = ARENA_ARRAY(arena, uint32_t, ir->blocks.count),
                     .budget = (uint64_t)BUDGET_A_BLOCK * ir->blocks.count};
    list_cycles(&tracer);
    for (tracer.value = 1; tracer.value < ir->values.count; tracer.value++) {
        tracer.home = defining_block(selector, tracer.value);
        trace(&tracer, group_members(&users, tracer.value));
    }
}

static bool lives_after(const Selector *selector, ValueId value, uint32_t position) {
    const Spans *life = &selector->values[value].life;
    uint32_t index = first_ending_after(life, position);
    return index < life->count && life->at[index].from <= position;
}

bool is_live_in(const Selector *selector, BlockId block, ValueId value) {
    BlockId home = defining_block(selector, value);
    return home != block && lives_after(selector, value, selector->blocks[block].first) &&
           ir_dominates(&selector->graph, home, block);
}

bool is_live_out(const Selector *selector, BlockId block, ValueId value) {
    return lives_after(selector, value, selector->blocks[block].end - 1);
}
