// Rough sizes and times of code that has not been made yet, by which to inline and to clone.
#include "ld65x/compile/whole/costs.h"

#include "common/ir/graph.h"
#include "ld65x/compile/whole/improve.h"

static const float OTHER_FUNCTION = 60; // cycles

Known known_of(const IrValue *value) {
    return (Known){value->op == IR_CONSTANT || value->op == IR_UNDEFINED ? KNOWN_NUMBER
                   : value->op == IR_ADDRESS || value->op == IR_SLOT     ? KNOWN_ADDRESS
                                                                         : KNOWN_NOT,
                   value->op == IR_CONSTANT ? value->number : 0};
}

Known fold_known(const IrFunction *function, const IrValue *value, const Known *known) {
    if (!ir_is(value, IR_IS_PURE) || value->op > IR_FLOAT_TO_INTEGER)
        return (Known){0};
    Known a = known[value->operands[0]], b = known[value->operands[value->operand_count - 1]];
    Known result = {.knowledge = KNOWN_NUMBER};
    if (a.knowledge == KNOWN_NUMBER && b.knowledge == KNOWN_NUMBER) {
        ir_fold(value->op, value->width, ir_value(function, value->operands[0])->width,
                (uint64_t[]){a.number, b.number}, &result.number);
        return result;
    }
    bool is_based = value->op == IR_ADD && a.knowledge && a.knowledge != KNOWN_NUMBER;
    if (is_based && b.knowledge == KNOWN_NUMBER)
        return a;
    return (Known){.knowledge = is_based && ir_value(function, value->operands[1])->op == IR_EXTEND
                                    ? KNOWN_INDEXED
                                    : KNOWN_NOT};
}

static Cost cost_of_access(float width, Known address) {
    return address.knowledge ? (Cost){3 * width, 4 * width} : (Cost){4.5F * width, 8 * width};
}

static Cost cost_of_arithmetic(const IrValue *value, float width, const Known *known) {
    Known first = known[value->operands[0]],
          last = known[value->operands[value->operand_count - 1]];
    bool by_number = last.knowledge == KNOWN_NUMBER;
    bool by_power = by_number && !(last.number & (last.number - 1));
    if (value->op >= IR_SHIFT_LEFT && value->op <= IR_SHIFT_RIGHT_SIGNED) {
        float steps = (float)(last.number % 8 < 4 ? last.number % 8 : 4);
        return by_number ? (Cost){(1 + 2 * steps) * width, (2 + 4 * steps) * width}
                         : (Cost){8 + 4 * width, 20 + 20 * width};
    }
    if (value->op >= IR_MULTIPLY && value->op <= IR_REMAINDER_SIGNED) {
        if (by_power)
            return (Cost){6 * width, 12 * width};
        if (value->op == IR_MULTIPLY && (by_number || first.knowledge == KNOWN_NUMBER))
            return (Cost){12 * width, 25 * width};
        return (Cost){3 + 8 * width, 100 * width * width};
    }
    if (value->op >= IR_FLOAT_ADD)
        return (Cost){30, 300};
    return value->op == IR_TRUNCATE || value->op == IR_EXTEND
               ? (Cost){0.5F, 0.5F}
               : (Cost){4.5F * width - 1, 7 * width - 2};
}

Cost cost_of_call(const IrFunction *caller, const IrValue *call) {
    float bytes = call->width;
    for (uint32_t i = 1; i < call->operand_count; i++)
        bytes += (float)ir_value(caller, call->operands[i])->width;
    float in_memory = bytes > 2 ? bytes - 2 : 0;
    return (Cost){3 + bytes + 2.5F * in_memory, 14 + 2 * bytes + 4 * in_memory};
}

Cost cost_of_instruction(const IrFunction *function, const IrValue *value, const Known *known) {
    const ValueId *in = value->operands;
    switch (value->op) {
    case IR_PHI: return (Cost){1.5F * (float)value->width, 2 * (float)value->width};
    case IR_LOAD: return cost_of_access(value->width, known[in[0]]);
    case IR_STORE:
        return cost_of_access(1.2F * (float)ir_value(function, in[1])->width, known[in[0]]);
    case IR_MOVE:
    case IR_FILL: return known[in[0]].knowledge ? (Cost){14, 150} : (Cost){20, 200};
    case IR_CALL: {
        Cost cost = cost_of_call(function, value);
        bool is_direct = known[in[0]].knowledge >= KNOWN_ADDRESS;
        return (Cost){cost.bytes + (is_direct ? 0.0F : 8.0F),
                      cost.cycles + (is_direct ? 1 : 1.6F) * OTHER_FUNCTION};
    }
    case IR_JUMP: return (Cost){1, 1};
    case IR_BRANCH: return (Cost){3, 3};
    case IR_SWITCH: return (Cost){3 + 4 * (float)value->cases->count, 20};
    case IR_RETURN:
    case IR_UNREACHABLE: return (Cost){0, 0};
    default: {
        bool is_comparison = ir_is(value, IR_IS_COMPARISON);
        return cost_of_arithmetic(value, (is_comparison ? ir_value(function, in[0]) : value)->width,
                                  known);
    }
    }
}

bool mark_successors(const IrFunction *function, const IrValue *last, const Known *known,
                     bool *is_reached) {
    const Indexes *successors = &ir_block(function, last->block)->successors;
    if (successors->count < 2 || known[last->operands[0]].knowledge != KNOWN_NUMBER) {
        FOR_EACH (to, successors)
            is_reached[*to] = true;
        return false;
    }
    uint64_t number = known[last->operands[0]].number;
    uint32_t taken = last->op == IR_BRANCH && !number;
    if (ir_has_cases(last))
        FOR_EACH (entry, last->cases)
            taken = entry->number == number ? entry->successor : taken;
    return is_reached[successors->at[taken]] = true;
}

Cost cost_of_body(Arena *arena, const IrFunction *function, const IrFunction *caller,
                  const IrValue *call) {
    Arena *scratch = arena_create_within(arena);
    Known *known = ARENA_ARRAY(scratch, Known, function->values.count);
    bool *is_reached = ARENA_ARRAY(scratch, bool, function->blocks.count);
    for (ValueId id = 1; id < function->values.count; id++) {
        const IrValue *value = ir_value(function, id);
        if (call && value->op == IR_PARAMETER)
            value = ir_value(caller, ir_resolve(caller, call->operands[value->index + 1]));
        known[id] = known_of(value);
    }
    Cost total = {0};
    is_reached[ENTRY_BLOCK] = true;
    Indexes order = ir_reverse_postorder(scratch, function);
    FOR_EACH (block, &order) {
        if (!is_reached[*block])
            continue;
        FOR_EACH (id, &ir_block(function, *block)->code) {
            const IrValue *value = ir_value(function, *id);
            known[*id] = fold_known(function, value, known);
            if (known[*id].knowledge || (ir_is(value, IR_IS_TERMINATOR) &&
                                         mark_successors(function, value, known, is_reached)))
                continue;
            // Most sums of a pointer and an offset are left to the Y register.
            if (value->op == IR_ADD && value->width == POINTER_WIDTH &&
                ir_value(function, value->operands[0])->op == IR_PARAMETER) {
                total.bytes += 2;
                continue;
            }
            Cost cost = cost_of_instruction(function, value, known);
            total.bytes += cost.bytes;
            total.cycles += cost.cycles * ir_block(function, *block)->frequency;
        }
    }
    arena_destroy(scratch);
    return total;
}

// Frequencies are only guesses, so a saving that is a small part of the whole counts for less.
float worth_of_saving(const Function *caller, float frequency, float cycles_before,
                      float cycles_after) {
    static const float TELLING_SHARE = 0.15F, BYTES_PER_WORTH = 30;
    static const float TYPICAL_SAVING = 5; // cycles; twice that is as good as twice the frequency
    float saved = cycles_before - cycles_after;
    if (caller->ir->level != LEVEL_SPEED || saved <= 0)
        return 0;
    float share = saved / cycles_before / TELLING_SHARE;
    float worth = worth_of_cycle(caller, frequency * saved / TYPICAL_SAVING) * BYTES_PER_WORTH;
    return share < 1 ? worth * share * share : worth;
}

bool spend(Program *program, float bytes, float worth) {
    if (bytes <= 0)
        return true;
    if (bytes > worth || bytes > program->growth_left)
        return false;
    program->growth_left -= bytes;
    return true;
}
