// Ways to move code about that the passes of this folder share.
#ifndef LD65X_COMPILE_WHOLE_GRAFT_H
#define LD65X_COMPILE_WHOLE_GRAFT_H

#include "common/ir/ir.h"

typedef struct {
    BlockId entry;
    Indexes returns; // the copies of its IR_RETURNs
} Graft;

// Copies the blocks of a tidy function into another, where nothing leads to them yet. The arguments
// stand for its parameters. `slots` says which slot of the host each of its own becomes; where that
// is NO_SLOT, one is made.
Graft graft(Arena *arena, IrFunction *host, const IrFunction *guest, const ValueId *arguments,
            SlotId *slots, float frequency);

// A builder for a new block.
IrBuilder start_block(IrFunction *function, float frequency, Location where);

// Takes the last instruction off a block, and returns a builder for what is to stand there.
IrBuilder reopen_block(IrFunction *function, BlockId block);

void build_jump(IrBuilder *builder, BlockId to);
ValueId build_branch(IrBuilder *builder, ValueId test, BlockId if_true, BlockId if_false);

// The value itself if it has that width.
ValueId build_resize(IrBuilder *builder, ValueId value, unsigned width, bool is_signed);

// Deletes an instruction, leaves its block open there, and returns a new block of those that
// followed. It takes time for each of those, so a block with many is cut from its end backwards.
BlockId cut_at(IrFunction *function, ValueId id);

// Puts a new, empty entry block before the old one, and returns the id that the old one now has.
BlockId free_entry(IrFunction *function);

#endif
