// The optimiser turns a second `p++` into the old p plus 2. But then the old p must be kept beside
// the new one, and neither can be changed in place. So each such sum is put back on the latest
// value of its variable. A byte that is one step from the last, as in an unrolled loop, is put on
// that.
#include "ld65x/compile/bytes/splitter.h"

enum {
    MOST_TRIED = 4
};

static bool adds_constant(const IrFunction *function, const IrValue *value) {
    return value->op == IR_ADD && ir_value(function, value->operands[1])->op == IR_CONSTANT &&
           ir_value(function, value->operands[0])->op >= IR_PARAMETER;
}

void rebase_sums(Arena *arena, IrFunction *function, const IrGraph *graph) {
    uint32_t count = function->values.count;
    const bool *is_kept = ir_find_phi_operands(arena, function); // as a variable's new value
    ValueId *latest = ARENA_ARRAY(arena, ValueId, count),
            *before = ARENA_ARRAY(arena, ValueId, count);
    uint64_t *offsets = ARENA_ARRAY(arena, uint64_t, count);
    FOR_EACH (block, &graph->order) {
        FOR_EACH (id, &ir_block(function, *block)->code) {
            IrValue sum = *ir_value(function, *id);
            if (!adds_constant(function, &sum))
                continue;
            ValueId base = sum.operands[0], newer = latest[base];
            offsets[*id] = ir_value(function, sum.operands[1])->number;
            for (int tried = 0; newer && tried < MOST_TRIED; tried++, newer = before[newer]) {
                uint64_t rest = offsets[*id] - offsets[newer];
                bool is_step = (uint8_t)(rest + 1) <= 2 &&
                               graph->loop[ir_value(function, newer)->block] == graph->loop[*block];
                if (!(is_kept[newer] || is_step) ||
                    !ir_dominates(graph, ir_value(function, newer)->block, *block) ||
                    (!is_kept[*id] && sum.width > 1 && rest > UINT8_MAX))
                    continue;
                sum.operands[0] = newer;
                sum.operands[1] = ir_constant(function, sum.width, rest);
                break;
            }
            if (is_kept[*id] || sum.width == 1) {
                before[*id] = latest[base];
                latest[base] = *id;
            }
        }
    }
}
