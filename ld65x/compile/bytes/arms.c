// A comparison may do part of the work of the *arm* that runs if the first operand is not less.
#include "ld65x/compile/bytes/splitter.h"

enum {
    FARTHEST_LOOK = 12
};

// The carry of the difference is the answer. The first operand is lost, so nothing else may need
// it.
static ValueId subtract_first(Splitter *splitter, const IrValue *test, ValueId id) {
    const IrValue *value = ir_value(splitter->source, id);
    if (value->op != IR_SUBTRACT || value->width > POINTER_WIDTH ||
        value->operands[0] != test->operands[0] || value->operands[1] != test->operands[1] ||
        splitter->uses[test->operands[0]] > 2 || splitter->bytes[id])
        return NO_VALUE;
    Multibyte a = bytes_of(splitter, test->operands[0]), b = bytes_of(splitter, test->operands[1]);
    ValueId carry = subtract_all(&splitter->builder, &a, b);
    remember_bytes(splitter, id, &a);
    return carry;
}

// In `if (x > 100) x = 100` it is the limit that should be in a register.
static ValueId load_limit_first(Splitter *splitter, const IrValue *test, ValueId id) {
    const IrFunction *source = splitter->source;
    const IrValue *store = ir_value(source, id), *load = ir_value(source, test->operands[0]);
    int limit = byte_number(source, test->operands[1]) - 1;
    if (load->op != IR_LOAD || load->width != 1 || load->block != splitter->builder.ir.block ||
        splitter->uses[test->operands[0]] > 1 || limit < 1 || limit == INT8_MAX ||
        store->op != IR_STORE || store->operands[0] != load->operands[0] ||
        ir_value(source, store->operands[1])->width != 1 ||
        byte_number(source, store->operands[1]) != limit)
        return NO_VALUE;
    ByteBuilder *builder = &splitter->builder;
    return byte_subtract(builder, byte_constant(builder, (unsigned)limit),
                         bytes_of(splitter, test->operands[0]).at[0], byte_constant(builder, 1))
        .carry;
}

Truth compare_for_arm(Splitter *splitter, const IrValue *test) {
    if (!splitter->ranges || (test->op != IR_LESS && test->op != IR_NOT_LESS))
        return (Truth){0};
    bool asks_less = test->op == IR_LESS;
    const IrFunction *source = splitter->source;
    const IrBlock *arm =
        ir_block(source, ir_block(source, splitter->builder.ir.block)->successors.at[asks_less]);
    for (uint32_t i = 0; arm->predecessors.count == 1 && i < arm->code.count && i < FARTHEST_LOOK;
         i++) {
        ValueId carry = subtract_first(splitter, test, arm->code.at[i]);
        if (carry)
            return (Truth){carry, .is_inverted = asks_less};
        carry = load_limit_first(splitter, test, arm->code.at[i]);
        if (carry)
            return (Truth){carry, .is_inverted = !asks_less};
    }
    return (Truth){0};
}
