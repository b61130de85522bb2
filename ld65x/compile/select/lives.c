// Where each value is live. From each use the search goes backwards until it meets the definition,
// so it costs what the lives are long.
#include "ld65x/compile/select/selector.h"

typedef struct {
    Selector *selector;
    ValueId value;
    BlockId home;   // the block that defines it
    ValueId *seen;  // by BlockId: the last value found live in it
    uint32_t *ends; // by BlockId: where its life ends there
    Indexes blocks; // those in which it is live
    Indexes pending;
} Tracer;

static void extend_life(Tracer *tracer, BlockId block, uint32_t end) {
    Selector *selector = tracer->selector;
    BlockFacts *facts = &selector->blocks[block];
    if (tracer->seen[block] != tracer->value) {
        tracer->seen[block] = tracer->value;
        tracer->ends[block] = 0;
        VECTOR_PUSH(selector->arena, &tracer->blocks, selector->graph.position[block]);
        if (block != tracer->home) {
            VECTOR_PUSH(selector->arena, &facts->live_in, tracer->value);
            VECTOR_PUSH(selector->arena, &tracer->pending, block);
        }
    }
    if (end == facts->end && tracer->ends[block] < end)
        VECTOR_PUSH(selector->arena, &facts->live_out, tracer->value);
    if (end > tracer->ends[block])
        tracer->ends[block] = end;
}

static void trace(Tracer *tracer, Members users) {
    Selector *selector = tracer->selector;
    FOR_EACH (id, &users) {
        const IrValue *user = value_at(selector, *id);
        const Indexes *from = &ir_block(selector->ir, user->block)->predecessors;
        if (user->op != IR_PHI)
            extend_life(tracer, user->block, selector->values[*id].position);
        else if (id == users.at || id[-1] != *id)
            for (uint32_t i = 0; i < from->count; i++)
                if (user->operands[i] == tracer->value)
                    extend_life(tracer, from->at[i], selector->blocks[from->at[i]].end);
    }
    while (tracer->pending.count) {
        BlockId block = tracer->pending.at[--tracer->pending.count];
        FOR_EACH (from, &ir_block(selector->ir, block)->predecessors)
            extend_life(tracer, *from, selector->blocks[*from].end);
    }

    ValueFacts *facts = &selector->values[tracer->value];
    sort_indexes(&tracer->blocks);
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
                     .ends = ARENA_ARRAY(arena, uint32_t, ir->blocks.count)};
    for (tracer.value = 1; tracer.value < ir->values.count; tracer.value++) {
        const IrValue *value = ir_value(ir, tracer.value);
        tracer.home = value->op == IR_PARAMETER ? ENTRY_BLOCK : value->block;
        trace(&tracer, group_members(&users, tracer.value));
    }
}

bool is_live_in(const Selector *selector, BlockId block, ValueId value) {
    const Indexes *live = &selector->blocks[block].live_in;
    uint32_t found = first_not_below((Members){live->at, live->count}, value);
    return found < live->count && live->at[found] == value;
}
