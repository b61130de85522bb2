// Building operations on bytes. Each gives a simpler value instead where what is known of its
// operands allows.
#ifndef LD65X_COMPILE_BYTES_FOLD_H
#define LD65X_COMPILE_BYTES_FOLD_H

#include "common/ir/ir.h"

typedef struct {
    uint8_t may_be_set; // bits
    uint8_t most;
} ByteBounds;

enum {
    RECENT_VALUES = 64
};

typedef struct {
    IrBuilder ir;
    Arena *arena;
    VECTOR(ByteBounds) bounds;     // by ValueId, as far as it goes
    ValueId recent[RECENT_VALUES]; // by hash, so that a block computes nothing twice
} ByteBuilder;

typedef struct {
    ValueId byte, carry;
} Carried;

static inline ValueId byte_constant(ByteBuilder *builder, unsigned number) {
    return ir_constant(builder->ir.function, 1, number);
}

// -1 unless it is a number.
static inline int byte_number(const IrFunction *function, ValueId id) {
    const IrValue *value = ir_value(function, id);
    return value->op == IR_CONSTANT ? (int)value->number : -1;
}

ByteBounds byte_bounds(const ByteBuilder *builder, ValueId id);
void bound_byte(ByteBuilder *builder, ValueId id, ByteBounds bounds);

// True if it is a carry, and may well be still in its flag.
bool is_carry_here(const ByteBuilder *builder, ValueId id);

ValueId byte_logic(ByteBuilder *builder, IrOp op, ValueId a, ValueId b);
ValueId byte_step(ByteBuilder *builder, ValueId a, int distance);
ValueId byte_sign(ByteBuilder *builder, ValueId a); // 0 or 255, by its top bit
ValueId byte_top_bit(ByteBuilder *builder, ValueId a);
Carried byte_add(ByteBuilder *builder, ValueId a, ValueId b, ValueId carry);
Carried byte_subtract(ByteBuilder *builder, ValueId a, ValueId b, ValueId carry);
Carried byte_rotate(ByteBuilder *builder, IrOp op, ValueId a, ValueId carry);
ValueId byte_scaled(ByteBuilder *builder, ValueId a, uint64_t steps); // as ir_scaled

#endif
