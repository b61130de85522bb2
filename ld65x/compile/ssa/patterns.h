// Short questions about a value, all of which look through copies.
#ifndef LD65X_COMPILE_SSA_PATTERNS_H
#define LD65X_COMPILE_SSA_PATTERNS_H

#include "common/ir/ir.h"

static inline const IrValue *resolved(const IrFunction *function, ValueId id) {
    return ir_value(function, ir_resolve(function, id));
}

static inline IrOp op_of(const IrFunction *function, ValueId id) {
    return (IrOp)resolved(function, id)->op;
}

static inline unsigned width_of(const IrFunction *function, ValueId id) {
    return ir_value(function, id)->width;
}

// NO_VALUE if it has none such.
static inline ValueId operand_of(const IrFunction *function, ValueId id, uint32_t index) {
    const IrValue *value = resolved(function, id);
    return index < value->operand_count ? ir_resolve(function, value->operands[index]) : NO_VALUE;
}

static inline bool is_number(const IrFunction *function, ValueId id) {
    return op_of(function, id) == IR_CONSTANT;
}

static inline uint64_t number_of(const IrFunction *function, ValueId id) {
    return resolved(function, id)->number;
}

static inline bool is_the_number(const IrFunction *function, ValueId id, uint64_t number) {
    return is_number(function, id) &&
           number_of(function, id) == (number & width_mask(width_of(function, id)));
}

// True if it is this operation, with a number as its second operand.
static inline bool is_by_number(const IrFunction *function, ValueId id, IrOp op) {
    return op_of(function, id) == op && is_number(function, operand_of(function, id, 1));
}

static inline uint64_t second_number(const IrFunction *function, ValueId id) {
    return number_of(function, operand_of(function, id, 1));
}

// The whole address of a symbol or a slot, plus some offset.
static inline bool is_named_address(const IrFunction *function, ValueId id) {
    const IrValue *value = resolved(function, id);
    return (value->op == IR_ADDRESS || value->op == IR_SLOT) && value->width >= POINTER_WIDTH;
}

static inline bool is_shift(IrOp op) {
    return op >= IR_SHIFT_LEFT && op <= IR_SHIFT_RIGHT_SIGNED;
}

static inline bool is_extension(IrOp op) {
    return op == IR_EXTEND || op == IR_EXTEND_SIGNED;
}

// Takes away a number that was added last, and adds that to `offset`.
static inline ValueId without_offset(const IrFunction *function, ValueId id, uint64_t *offset) {
    if (!is_by_number(function, id, IR_ADD))
        return ir_resolve(function, id);
    *offset += second_number(function, id);
    return operand_of(function, id, 0);
}

// How many phis a block begins with.
static inline uint32_t count_phis(const IrFunction *function, BlockId id) {
    const Indexes *code = &ir_block(function, id)->code;
    uint32_t count = 0;
    while (count < code->count && ir_value(function, code->at[count])->op == IR_PHI)
        count++;
    return count;
}

static inline uint64_t sign_bit(unsigned width) {
    return (width_mask(width) >> 1) + 1;
}

static inline bool is_power_of_two(uint64_t number) {
    return number && !(number & (number - 1));
}

// All bits up to the highest that is set.
static inline uint64_t filled_below(uint64_t bits) {
    return bits ? UINT64_MAX >> __builtin_clzll(bits) : 0;
}

// At least 1.
static inline unsigned bytes_to_hold(uint64_t bits) {
    return (unsigned)(71 - __builtin_clzll(bits | 1)) / 8;
}

#endif
