// Splits units into basic blocks: runs of instructions that are entered only at the top and left
// only at the bottom. The analyses work on those and not on single items. A block starts at each
// label, after each instruction that changes the flow, and wherever code and data meet.
#ifndef COMMON_FLOW_H
#define COMMON_FLOW_H

#include "common/landing.h"

typedef enum {
    BLOCK_CODE,  // instructions, of which only the last may change the flow; or notes before code
    BLOCK_ENTRY, // an ITEM_ENTRY alone
    BLOCK_DATA,
    BLOCK_STOP, // ends in .unreachable and holds no instruction
    BLOCK_END,  // empty, after a unit's last item
} BlockKind;

typedef struct {
    UnitId unit;
    ProcId proc; // the innermost one around it
    uint32_t first, end;
    uint8_t kind;          // BlockKind
    bool named : 1;        // a label with a name stands before it
    bool is_intricate : 1; // it pushes, pulls, reads or sets S, or has an rti or code yet to be
                           // generated
    bool has_rts : 1;
    bool sets_stack : 1; // it ends in txs
    RegisterSet changes; // what its instructions write
} Block;

// A unit's blocks are consecutive and in order, so the block after `id` is `id + 1`.
typedef struct {
    const Object *object;
    VECTOR(Block) blocks;
    uint32_t *first_slot; // by UnitId; 0 if left out. A slot numbers an item across all units.
    uint32_t slot_count;
    BlockId *block_of_slot;
    BlockId *first_of_proc; // NO_BLOCK if it is left out
} Blocks;

// Covers the units that are `wanted`, an array by UnitId.
void blocks_build(Blocks *blocks, Arena *arena, const Object *object, const bool *wanted);

static inline bool blocks_cover(const Blocks *blocks, UnitId unit) {
    return blocks->first_slot[unit] != 0;
}

// `item` may be the unit's item count.
static inline uint32_t slot_of(const Blocks *blocks, UnitId unit, uint32_t item) {
    return blocks->first_slot[unit] + item;
}

static inline BlockId block_of(const Blocks *blocks, UnitId unit, uint32_t item) {
    return blocks->block_of_slot[slot_of(blocks, unit, item)];
}

// The index of the instruction that ends a block, or block->end if it holds none.
static inline uint32_t block_last_instruction(const Object *object, const Block *block) {
    const Item *items = object->units.at[block->unit].items.at;
    for (uint32_t i = block->end; i-- > block->first;)
        if (item_is_instruction(&items[i]))
            return i;
    return block->end;
}

// The operand that a branch, jump or call leads to.
Operand transfer_operand(const Unit *unit, uint32_t item);

// One byte of data may be an opcode that takes the code after it for its operand, and so skips it:
//
//     one:    lda #1
//             .byte $2c       ; bit $02a9
//     two:    lda #2
typedef struct {
    const Instruction *instruction; // NULL if it is no such byte
    uint32_t landing;               // the item after those that are skipped
} Skip;

Skip find_skip(const Unit *unit, uint32_t item);

// True if the unit's last instruction can run on past its end.
bool can_run_off(const Unit *unit);

#endif
