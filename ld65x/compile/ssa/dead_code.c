// Dead code elimination. A value that nothing with an effect depends on need not be computed.
// Marking from the effects backwards also finds cycles of phis that only feed each other. Every
// branch counts as an effect, so a loop that never ends stays.
#include "ld65x/compile/ssa/ssa.h"

static bool has_effect(const IrValue *value) {
    return ir_is(value, IR_IS_TERMINATOR | IR_WRITES_MEMORY) || value->flags & IR_VOLATILE;
}

bool remove_dead_code(IrFunction *function) {
    Arena *scratch = arena_create_within(function->arena);
    bool *is_live = ARENA_ARRAY(scratch, bool, function->values.count);
    Indexes work = {0};
    FOR_EACH (block, &function->blocks)
        FOR_EACH (id, &block->code) {
            if (!has_effect(ir_value(function, *id)))
                continue;
            is_live[*id] = true;
            VECTOR_PUSH(scratch, &work, *id);
            while (work.count) {
                const IrValue *value = ir_value(function, work.at[--work.count]);
                for (uint32_t i = 0; i < value->operand_count; i++)
                    if (!is_live[value->operands[i]]) {
                        is_live[value->operands[i]] = true;
                        VECTOR_PUSH(scratch, &work, value->operands[i]);
                    }
            }
        }
    bool changed = false;
    FOR_EACH (block, &function->blocks) {
        uint32_t kept = 0;
        FOR_EACH (id, &block->code)
            if (is_live[*id])
                block->code.at[kept++] = *id;
            else
                ir_delete(function, *id);
        changed |= kept != block->code.count;
        block->code.count = kept;
    }
    arena_destroy(scratch);
    return changed;
}
