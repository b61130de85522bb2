// The frame of a pass that replaces instructions. It goes through the blocks with definitions
// before uses, and what the pass makes goes in before the instruction at hand, already simplified.
#ifndef LD65X_COMPILE_SSA_REWRITER_H
#define LD65X_COMPILE_SSA_REWRITER_H

#include "common/ir/graph.h"
#include "ld65x/compile/core/compilation.h"

typedef struct {
    Arena *arena;
    const Compilation *compilation; // may be NULL
    IrFunction *function;
    IrGraph graph;
    IrBuilder builder;
    Indexes uses;        // by ValueId, as far as it goes; only a guide
    Indexes narrow_phis; // whose operands have yet to be cut to their width
    unsigned depth;      // of `make` within `make`
    bool changed;
} Rewriter;

void start_rewriter(Rewriter *rewriter, Arena *arena, const Compilation *compilation,
                    IrFunction *function);

// Gives the value that replaces an instruction, or NO_VALUE to keep it, or the instruction itself
// if it has been changed in place. Its operands may have become copies.
typedef ValueId Rewrite(void *context, ValueId id);

// The caller tidies afterwards, if anything has `changed`.
void rewrite_blocks(Rewriter *rewriter, Rewrite *rewrite, void *context);

// For a Rewrite to return.
ValueId drop_instruction(Rewriter *rewriter, ValueId id);

// Moves the builder to the end of a finished block. The caller puts back the terminator returned.
ValueId build_at_end(Rewriter *rewriter, BlockId block);

bool is_used_once(const Rewriter *rewriter, ValueId id);

// A pure operation; `b` is NO_VALUE if it has one operand. A change of width may be to the same.
ValueId make(Rewriter *rewriter, IrOp op, unsigned width, ValueId a, ValueId b);
ValueId make_by_number(Rewriter *rewriter, IrOp op, ValueId a, uint64_t number);
// Cuts it, or extends it with zeros.
ValueId make_resized(Rewriter *rewriter, ValueId value, unsigned width);
ValueId make_bytes_from(Rewriter *rewriter, ValueId value, unsigned first, unsigned width);
ValueId make_repeated(Rewriter *rewriter, ValueId byte, unsigned width);

// The same operation or phi, on the low bytes of its operands.
ValueId make_narrow(Rewriter *rewriter, ValueId id, IrOp op, unsigned width);

// True if the low bytes of the result depend only on the low bytes of the operands.
static inline bool is_modular(IrOp op) {
    return op == IR_PHI || op == IR_ADD || op == IR_SUBTRACT || op == IR_MULTIPLY ||
           (op >= IR_AND && op <= IR_SHIFT_LEFT);
}

// An operation that may or may not exist yet.
typedef struct {
    IrOp op;
    unsigned width;
    ValueId a, b;
} Operation;

// Something simpler with the same value, or NO_VALUE. The operands are no copies.
ValueId simpler_operation(Rewriter *rewriter, Operation operation);
ValueId simpler_comparison(Rewriter *rewriter, Operation operation);

// Bits that are 0 by the form of the last few operations.
uint64_t evident_zeros(const IrFunction *function, ValueId id);

#endif
