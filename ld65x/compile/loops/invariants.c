// Loop-invariant code motion. What is the same in every round is computed before the loop, if that
// saves more than it costs to fetch the result from zero page.
#include "ld65x/compile/loops/passes.h"

enum {
    ALIAS_QUESTIONS = 8000 // for one loop
};

typedef struct {
    bool is_invariant;
    bool is_wanted;  // for more than to be the address of an access
    bool is_pointer; // an access goes through it, so it must lie in zero page anyway
    bool is_hoisted;
    float cycles; // for it and for the invariants that only it needs
} Candidate;

typedef struct {
    Nest *nest;
    const Loop *loop;
    Candidate *of; // by ValueId
    uint32_t questions;
} Hoister;

static void note_uses(Hoister *hoister) {
    const IrFunction *function = hoister->nest->function;
    FOR_EACH (block, &hoister->nest->graph->order)
        FOR_EACH (id, &ir_block(function, *block)->code) {
            const IrValue *value = ir_value(function, *id);
            for (uint32_t i = is_access(value); i < value->operand_count; i++)
                hoister->of[value->operands[i]].is_wanted = true;
            if (!is_access(value))
                continue;
            ValueId address = value->operands[0];
            if (is_addressing_mode(function, address))
                address = operand_of(function, address, 0);
            hoister->of[address].is_pointer = true;
        }
}

static bool runs_in_every_round(const Hoister *hoister, BlockId block) {
    const Nest *nest = hoister->nest;
    FOR_EACH (exit, &hoister->loop->exits)
        if (!ir_dominates(nest->graph, block, *exit))
            return false;
    return !hoister->loop->has_calls && ir_dominates(nest->graph, block, hoister->loop->latch);
}

// Anything else might be a chip's register, which must not be read unasked.
static bool lies_within_global(Nest *nest, const Loop *loop, const Footprint *place) {
    if (place->origin.kind != ORIGIN_GLOBAL || !place->is_named || place->offset < 0)
        return false;
    uint64_t size = nest->compilation->globals.at[place->origin.object].size;
    uint64_t end = (uint64_t)place->offset + place->size;
    if (end + (place->index ? place->reach : 0) <= size)
        return true;
    ValueId index = place->index;
    if (op_of(nest->function, index) == IR_EXTEND)
        index = operand_of(nest->function, index, 0);
    return index && is_invariant(nest, loop, index) &&
           range_in(nest_ranges(nest), index, loop->preheader).high + end <= size;
}

static bool may_hoist_load(Hoister *hoister, ValueId id) {
    Nest *nest = hoister->nest;
    const Loop *loop = hoister->loop;
    uint32_t questions = loop->accesses.count + loop->exits.count;
    if (ir_value(nest->function, id)->flags & IR_VOLATILE || questions > hoister->questions)
        return false;
    hoister->questions -= questions;
    Footprint place = place_of_access(nest->aliases, id);

    FOR_EACH (access, &loop->accesses)
        if (may_write(nest->aliases, *access, &place))
            return false;
    return runs_in_every_round(hoister, ir_value(nest->function, id)->block) ||
           lies_within_global(nest, loop, &place);
}

static float own_cycles(const Hoister *hoister, ValueId id) {
    const IrFunction *function = hoister->nest->function;
    const IrValue *value = ir_value(function, id);
    if (value->op == IR_LOAD) {
        Knowledge address = hoister->nest->known[value->operands[0]].knowledge;
        float each = address == KNOWN_INDEXED ? 3.0F : address ? 1.0F : 4.0F;
        return (float)value->width * (each + (hoister->of[id].is_pointer ? 4.0F : 0));
    }
    if (!hoister->of[id].is_wanted && is_addressing_mode(function, id))
        return 0;
    return cost_of(hoister->nest, id).cycles;
}

static void consider(Hoister *hoister, ValueId id) {
    const Nest *nest = hoister->nest;
    const IrValue *value = ir_value(nest->function, id);
    Candidate *candidate = &hoister->of[id];
    candidate->is_invariant = candidate->is_hoisted = false;
    if (!ir_is(value, IR_IS_PURE) && value->op != IR_LOAD)
        return;
    float cycles = own_cycles(hoister, id);
    // These are cheap, or are kept in a flag, so they go only with something that needs them.
    bool follows = cycles <= 0 || ir_is(value, IR_IS_COMPARISON) || value->op == IR_EXTEND ||
                   value->op == IR_TRUNCATE;
    for (uint32_t i = 0; i < value->operand_count; i++) {
        const Candidate *operand = &hoister->of[value->operands[i]];
        if (is_invariant(nest, hoister->loop, value->operands[i]))
            continue;
        if (!operand->is_invariant)
            return;
        cycles += operand->is_hoisted ? 0 : operand->cycles;
    }
    if (value->op == IR_LOAD && !may_hoist_load(hoister, id))
        return;
    candidate->is_invariant = true;
    candidate->cycles = cycles;
    float here = frequency_of(nest, value->block);
    float before = frequency_of(nest, hoister->loop->preheader);
    float saved = cycles - (cycles + 3 * (float)value->width) * before / here;
    float bytes = candidate->is_pointer && value->op != IR_LOAD ? 0 : 2 + (float)value->width;
    candidate->is_hoisted =
        !follows && here > 0 && saved > 0 && worth_in(nest, value->block, saved) >= bytes;
}

static bool is_own_block(const Hoister *hoister, BlockId block) {
    return hoister->nest->graph->loop[block] == hoister->loop->id;
}

static void hoist_from(Hoister *hoister) {
    Nest *nest = hoister->nest;
    IrFunction *function = nest->function;
    const Loop *loop = hoister->loop;
    Indexes invariants = {0};
    FOR_EACH (block, &loop->blocks)
        FOR_EACH (id, &ir_block(function, *block)->code) {
            hoister->of[*id].is_invariant = hoister->of[*id].is_hoisted = false;
            if (is_own_block(hoister, *block))
                consider(hoister, *id);
            if (hoister->of[*id].is_invariant)
                VECTOR_PUSH(nest->arena, &invariants, *id);
        }
    for (uint32_t i = invariants.count; i-- > 0;) {
        const IrValue *value = ir_value(function, invariants.at[i]);
        for (uint32_t j = 0; hoister->of[invariants.at[i]].is_hoisted && j < value->operand_count;
             j++)
            hoister->of[value->operands[j]].is_hoisted = true;
    }
    FOR_EACH (block, &loop->blocks) {
        Indexes *code = &ir_block(function, *block)->code;
        uint32_t kept = 0;
        FOR_EACH (id, code)
            if (hoister->of[*id].is_hoisted)
                ir_put(&nest->rewriter.builder, *id);
            else
                code->at[kept++] = *id;
        code->count = kept;
    }
    put_at_end(nest, loop->preheader);
}

void hoist_invariants(Nest *nest) {
    Hoister hoister = {.nest = nest, .of = ARENA_ARRAY(nest->arena, Candidate, nest->value_count)};
    nest_aliases(nest);
    note_uses(&hoister);
    for (uint32_t i = nest->loops.count; i-- > 0;) {
        hoister.loop = &nest->loops.at[i];
        hoister.questions = ALIAS_QUESTIONS;
        if (!hoister.loop->has_recursion)
            hoist_from(&hoister);
    }
}

void recompute_addresses_at_exits(Nest *nest) {
    IrFunction *function = nest->function;
    bool *is_wanted = ARENA_ARRAY(nest->arena, bool, nest->value_count); // within its loop
    FOR_EACH (block, &nest->graph->order)
        FOR_EACH (id, &ir_block(function, *block)->code) {
            const IrValue *value = ir_value(function, *id);
            for (uint32_t i = is_access(value); i < value->operand_count; i++) {
                LoopId home = nest->graph->loop[ir_value(function, value->operands[i])->block];
                is_wanted[value->operands[i]] |= ir_loop_holds(nest->graph, home, *block);
            }
        }
    FOR_EACH (loop, &nest->loops)
        FOR_EACH (access, &loop->accesses) {
            ValueId id = operand_of(function, *access, 0);
            IrValue sum = *ir_value(function, id);
            if (nest->graph->loop[sum.block] != loop->id || !nest->outlives[id] || is_wanted[id] ||
                !is_addressing_mode(function, id) || loop->exits.count > MOST_EXITS)
                continue;
            is_wanted[id] = true;
            IrBuilder *builder = &nest->rewriter.builder;
            builder->where = sum.where;
            FOR_EACH (exit, &loop->exits)
                if (reaches_exit(nest, id, *exit))
                    redefine(nest, id, ir_add(builder, IR_ADD, sum.width, sum.operands, 2), *exit);
        }
}
