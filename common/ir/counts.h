// What a profile says of a function's blocks. It has counts only for lines of the source, and the
// code that it ran was arranged differently, so the answers are rough.
#ifndef COMMON_IR_COUNTS_H
#define COMMON_IR_COUNTS_H

#include "common/ir/graph.h"

struct IrCounts {
    float (*runs_at)(const void *context, Location where);
    const void *context;
};

// These take a function that has `counts`.

// 0 if none of its lines ran.
float ir_counted_calls(const IrFunction *function);
// Of the runs of a branch, those that went to its first successor; or 0 if no line tells.
float ir_counted_share(const IrFunction *function, BlockId block);
// In all calls together; negative if no line tells.
float ir_counted_rounds(const IrFunction *function, const IrGraph *graph, LoopId id);

#endif
