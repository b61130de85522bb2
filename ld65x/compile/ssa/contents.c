// What a load may give: one of the entries of a constant table, or what the whole program is known
// to store in a variable.
#include "ld65x/compile/ssa/patterns.h"
#include "ld65x/compile/ssa/range_state.h"

#include <sys/param.h>

enum {
    LONGEST_SUM = 3,
    MOST_TABLES = 32,
    LARGEST_STRIDE = 256,
};

Range entry_range(const Compilation *compilation, GlobalId global, uint32_t offset,
                  unsigned width) {
    uint64_t number = 0;
    for (unsigned i = 0; i < width; i++) {
        Operand byte = initial_byte(compilation, global, offset + i);
        if (byte.symbol)
            return full_range(width);
        number |= (uint64_t)(uint8_t)byte.addend << 8 * i;
    }
    return exact_range(width, number);
}

static Range table_range(Ranges *ranges, GlobalId global, Range offsets, unsigned width) {
    uint64_t known = offsets.zeros | offsets.ones;
    uint32_t stride = (uint32_t)MIN(~known & (known + 1), LARGEST_STRIDE);
    uint32_t first = (uint32_t)offsets.ones & (stride - 1);
    FOR_EACH (table, &ranges->tables)
        if (table->global == global && table->first == first && table->stride == stride &&
            table->range.width == width)
            return table->range;
    uint32_t size = ranges->compilation->globals.at[global].size;
    if (ranges->tables.count == MOST_TABLES || size / stride > ranges->table_budget ||
        first + width > size)
        return full_range(width);
    Range range = {0}, full = full_range(width);
    for (uint32_t at = first; at + width <= size && !range_includes(range, full); at += stride) {
        range = range_union(range, entry_range(ranges->compilation, global, at, width));
        ranges->table_budget -= ranges->table_budget > 0;
    }
    VECTOR_PUSH(ranges->arena, &ranges->tables, (TableRange){global, first, stride, range});
    return range;
}

Range range_of_load(Ranges *ranges, ValueId load) {
    const IrFunction *function = ranges->function;
    const IrValue *value = ir_value(function, load);
    ValueId base = value->operands[0], terms[LONGEST_SUM];
    unsigned count = 0;
    for (; count < LONGEST_SUM && op_of(function, base) == IR_ADD; count++) {
        terms[count] = operand_of(function, base, 1);
        base = operand_of(function, base, 0);
    }
    const IrValue *address = ir_value(function, base);
    GlobalId id = address->op == IR_ADDRESS && address->width >= POINTER_WIDTH
                      ? global_named(ranges->compilation, address->address.symbol)
                      : NO_GLOBAL;
    const Global *global = id ? &ranges->compilation->globals.at[id] : NULL;
    if (!global || value->flags & IR_VOLATILE)
        return full_range(value->width);
    if (global->range && global->range->width == value->width)
        return *global->range;
    if (!global->is_constant)
        return full_range(value->width);
    Range offsets = exact_range(address->width, (uint64_t)address->address.addend);
    for (unsigned i = 0; i < count; i++)
        offsets = range_of_operation(IR_ADD, address->width, offsets,
                                     range_at(ranges, terms[i], (Point){value->block, NO_BLOCK}));
    return range_is_empty(offsets) ? offsets : table_range(ranges, id, offsets, value->width);
}
