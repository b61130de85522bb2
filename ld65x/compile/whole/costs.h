// Rough sizes and times of instructions whose code has not been made yet.
#ifndef LD65X_COMPILE_WHOLE_COSTS_H
#define LD65X_COMPILE_WHOLE_COSTS_H

#include "common/ir/ir.h"

typedef struct {
    float bytes;
    float cycles; // for each run
} Cost;

// What is known of a value when the program is linked. Such a value costs nothing.
typedef enum {
    KNOWN_NOT,
    KNOWN_INDEXED, // a constant address and an index
    KNOWN_ADDRESS,
    KNOWN_NUMBER,
} Knowledge;

typedef struct {
    uint8_t knowledge; // Knowledge
    uint64_t number;
} Known;

Known known_of(const IrValue *value);

// In these, `known` is by ValueId.

Known fold_known(const IrFunction *function, const IrValue *value, const Known *known);
Cost cost_of_instruction(const IrFunction *function, const IrValue *value, const Known *known);
// Marks the blocks to which a terminator may go. True if a known number decides that.
bool mark_successors(const IrFunction *function, const IrValue *last, const Known *known,
                     bool *is_reached);

#endif
