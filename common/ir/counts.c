#include "common/ir/counts.h"

enum {
    MOST_LOOKED_AT = 24 // instructions of a block
};

static const float SELDOM = 0.01F;

static float count_of(const IrFunction *function, const IrValue *value) {
    return function->counts->runs_at(function->counts->context, value->where);
}

// A line without a count may only have had no code, but these always have some.
static bool leaves_code(const IrFunction *function, const IrValue *value) {
    return value->where.origin &&
           ((value->op == IR_STORE && ir_value(function, value->operands[0])->op != IR_SLOT) ||
            value->op == IR_MOVE || value->op == IR_FILL);
}

static bool share_line(Location one, Location other) {
    return one.origin == other.origin && location_line(one) == location_line(other);
}

// The least count among the lines of a block but one, as the others also serve busier blocks. It is
// negative if none tells.
static float runs_of_block(const IrFunction *function, BlockId block, Location ignored) {
    const Indexes *code = &ir_block(function, block)->code;
    float least = -1;
    for (uint32_t i = 0; i < code->count && i < MOST_LOOKED_AT; i++) {
        const IrValue *value = ir_value(function, code->at[i]);
        if (value->op == IR_PHI || value->op == IR_JUMP || share_line(value->where, ignored))
            continue;
        float runs = count_of(function, value);
        if (runs > 0 ? least <= 0 || runs < least : least < 0 && leaves_code(function, value))
            least = runs;
    }
    return least;
}

float ir_counted_calls(const IrFunction *function) {
    float runs = runs_of_block(function, ENTRY_BLOCK, NOWHERE);
    if (runs > 0)
        return runs;
    runs = 0;
    FOR_EACH (value, &function->values) {
        float more = value->block ? count_of(function, value) : 0;
        runs = more > 0 && (runs <= 0 || more < runs) ? more : runs;
    }
    return runs;
}

float ir_counted_share(const IrFunction *function, BlockId block) {
    const IrValue *branch = ir_value(function, ir_terminator(function, block));
    float all = count_of(function, branch), sides[2];
    for (int i = 0; i < 2; i++) {
        BlockId to = ir_block(function, block)->successors.at[i];
        sides[i] = all > 0 && ir_block(function, to)->predecessors.count == 1
                       ? runs_of_block(function, to, branch->where)
                       : -1;
        // One that is as busy as the branch may lie in a loop or a function that others share.
        sides[i] = sides[i] > all ? -1 : sides[i];
    }
    if (sides[0] < 0 && sides[1] < 0)
        return 0;
    float first = sides[0] < 0 ? all - sides[1] : sides[0];
    float second = sides[1] < 0 ? all - sides[0] : sides[1];
    if (first + second <= 0)
        return 0;
    float share = first / (first + second);
    return share < SELDOM ? SELDOM : share > 1 - SELDOM ? 1 - SELDOM : share;
}

float ir_counted_rounds(const IrFunction *function, const IrGraph *graph, LoopId id) {
    const IrLoop *loop = &graph->loops.at[id];
    float most = runs_of_block(function, loop->header, NOWHERE);
    FOR_EACH (from, &ir_block(function, loop->header)->predecessors) {
        float runs = graph->loop[*from] == id ? runs_of_block(function, *from, NOWHERE) : -1;
        most = most <= 0 && runs > most ? runs : most;
    }
    return most;
}
