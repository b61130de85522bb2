// A sum, taken apart so that its constants can be compared and folded together.
#ifndef LD65X_COMPILE_LOOPS_SUMS_H
#define LD65X_COMPILE_LOOPS_SUMS_H

#include "ld65x/compile/ssa/rewriter.h"

// True if `to` is evidently `from` plus a number, which it gives as signed.
bool find_distance(const IrFunction *function, ValueId from, ValueId to, int64_t *distance);

// The same value. If it is an address and a variable, with numbers among them, those are folded in.
ValueId make_folded(Rewriter *rewriter, ValueId sum);

#endif
