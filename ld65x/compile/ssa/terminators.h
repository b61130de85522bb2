// Changes to a branch or a switch that keep its edges and its cases in step.
#ifndef LD65X_COMPILE_SSA_TERMINATORS_H
#define LD65X_COMPILE_SSA_TERMINATORS_H

#include "common/ir/ir.h"

// The index of the successor that it takes for this number.
uint32_t successor_for(const IrValue *terminator, uint64_t number);

// Turns the block's terminator into a jump to this one of its successors.
void keep_only_successor(IrFunction *function, BlockId block, uint32_t successor);

// What went to the successor `from` goes to the successor `into` instead, and the edge is removed.
void merge_successors(IrFunction *function, BlockId block, uint32_t from, uint32_t into);

// For a branch whose condition has been inverted.
void swap_successors(IrFunction *function, ValueId branch);

#endif
