// The optimiser of one function's scalar code. Each pass takes tidy IR and leaves it tidy, and
// says whether it changed anything.
#ifndef LD65X_COMPILE_SSA_SSA_H
#define LD65X_COMPILE_SSA_SSA_H

#include "ld65x/compile/core/compilation.h"

// All the passes, and then ir_compact. It leaves alone a function of -O0, or one that calls setjmp.
void optimise_function(Compilation *compilation, FunctionId id);

// Shapes the addresses that have been waiting for facts from other functions.
void finish_addresses(Compilation *compilation);

// For code whose operations have been expanded: it makes no multiplication, division, or shift by
// a variable.
void clean_function(Compilation *compilation, FunctionId id);

// Sets IR_VOLATILE on the accesses that count as volatile though the source does not say so. Both
// of the above do it.
void mark_volatile_accesses(const Compilation *compilation, IrFunction *function);

// These three also take IR that is split into bytes.

// Comparisons, and operations on carries, are shared only within a block.
bool number_values(IrFunction *function);
bool remove_dead_code(IrFunction *function);
// Folds branches on constants, removes needless phis and empty blocks, and merges blocks.
bool clean_flow(IrFunction *function);

bool promote_slots(IrFunction *function);
bool simplify(const Compilation *compilation, IrFunction *function);
bool forward_loads(const Compilation *compilation, IrFunction *function);
bool eliminate_dead_stores(const Compilation *compilation, IrFunction *function);
bool convert_pointers_to_offsets(const Compilation *compilation, IrFunction *function);
bool narrow_to_ranges(const Compilation *compilation, IrFunction *function);
bool narrow_to_demanded_bits(IrFunction *function);
bool thread_branches(const Compilation *compilation, IrFunction *function);
bool shape_addresses(const Compilation *compilation, IrFunction *function);
bool hoist_common_values(IrFunction *function);
bool merge_equal_inputs(IrFunction *function);
bool sink_values(IrFunction *function);

#endif
