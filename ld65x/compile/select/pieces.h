// The finished instructions of each block, before the blocks have an order.
#ifndef LD65X_COMPILE_SELECT_PIECES_H
#define LD65X_COMPILE_SELECT_PIECES_H

#include "ld65x/compile/select/selector.h"

typedef struct {
    MachineBlock block; // without the jump, branch or return at its end
    Indexes successors; // indexes of pieces; a branch goes to the first
    float first_share;
    uint8_t ending;    // IrOp
    uint8_t branch;    // Mnemonic
    uint32_t position; // in the graph's order; the code of an edge has that of its block
    Location where;
    const IrCases *cases;
    uint8_t sure_branch; // one that is known to be taken at its end, or 0
    uint8_t way_out;     // of a fragment, plus 1; or 0
} Piece;

enum {
    WAYS_OUT = 2
};

typedef VECTOR(Piece) Pieces; // the first is the entry

static inline const Instruction *facts_of(const Selector *selector,
                                          const MachineInstruction *instruction) {
    return &INSTRUCTIONS[selector->encodings.ids[instruction->mnemonic][instruction->mode]];
}

static inline bool instructions_are_equal(const MachineInstruction *one,
                                          const MachineInstruction *other) {
    return one->kind == other->kind && one->mnemonic == other->mnemonic &&
           one->mode == other->mode && one->target == other->target &&
           one->is_volatile == other->is_volatile &&
           operands_are_equal(one->operand, other->operand);
}

// Storage mostly ends up in zero page.
static inline uint32_t likely_size(const MachineInstruction *instruction) {
    bool is_absolute = instruction->mode >= MODE_ABS && instruction->mode <= MODE_ABS_Y;
    return instruction->mode <= MODE_ACCUMULATOR                  ? 1
           : is_absolute && instruction->target != TARGET_STORAGE ? 3
                                                                  : 2;
}

RegisterSet changes_of(const Selector *selector, const MachineInstruction *instruction);

// Gives what is live at the end of each piece.
RegisterSet *remove_idle_instructions(const Selector *selector, Pieces *pieces);
// Gives what is live at its start, and puts into `after` what is after each instruction.
RegisterSet list_needs(const Selector *selector, const Piece *piece, RegisterSet live,
                       Bytes *after);
void fuse_instructions(const Selector *selector, Pieces *pieces, const RegisterSet *live_out);
void use_known_values(const Selector *selector, Pieces *pieces);
void find_sure_branches(const Selector *selector, Pieces *pieces);
void shorten_edges(Pieces *pieces);
void share_tails(const Selector *selector, Pieces *pieces);
Indexes pieces_by_position(const Selector *selector, const Pieces *pieces);
MachineCode lay_out(const Selector *selector, Pieces *pieces);

#endif
