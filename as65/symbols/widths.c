// Whether an operand is zero page or absolute. In ca65 syntax that follows from how it is written
// (trees.c). In native syntax it follows from its value, which is estimated from the definitions so
// far.
#include "as65/assembler.h"
#include "common/expression.h"

#include <sys/param.h>

Width label_width(const Assembler *as, Position position, int64_t offset) {
    if (position.org_end)
        return WIDTH_ABSOLUTE;
    if (unit_at(as, position.unit)->flags & UNIT_ZEROPAGE)
        return offset <= UINT8_MAX ? WIDTH_ZEROPAGE : WIDTH_ABSOLUTE;
    return MAX(as->code.units.at[position.unit].width, WIDTH_ABSOLUTE);
}

Width operator_width(Operator op) {
    if (op == EXPR_LOW_BYTE || op == EXPR_HIGH_BYTE || op == EXPR_BANK_BYTE || op == EXPR_BANK)
        return WIDTH_ZEROPAGE;
    if (op == EXPR_NOT || (op >= EXPR_EQUAL && op <= EXPR_XOR)) // a truth value
        return WIDTH_ZEROPAGE;
    return op == EXPR_LOW_WORD || op == EXPR_HIGH_WORD ? WIDTH_ABSOLUTE : WIDTH_UNKNOWN;
}

// What a value would be if no inner definition came to hide an outer one.
typedef struct {
    int64_t number; // or, if it is not one, the offset from its base
    Width width;
    bool is_number;
} Estimate;

static Estimate estimate(const Assembler *as, Value value, int *steps);

OUT_OF_LINE static Estimate estimate_operation(const Assembler *as, const Operation *operation,
                                               int *steps) {
    Estimate left = estimate(as, operation->left, steps);
    Estimate right = estimate(as, operation->right, steps);
    Estimate result = {.width = operator_width(operation->op)};
    if (left.is_number && right.is_number && operation->op != EXPR_BANK) {
        result.is_number = operator_apply(operation->op, left.number, right.number, &result.number);
    } else if ((operation->op == EXPR_ADD && (left.is_number || right.is_number)) ||
               (operation->op == EXPR_SUBTRACT && right.is_number)) {
        result.width = left.is_number ? right.width : left.width;
        operator_apply(operation->op, left.number, right.number, &result.number);
    }
    return result;
}

static Estimate estimate_entry(const Assembler *as, EntryId id, int *steps) {
    const Entry *entry = entry_at(as, id);
    Estimate result = {.width = entry->width};
    switch (entry->kind) {
    case ENTRY_LABEL:
        result.is_number = known_address(as, entry->position, &result.number);
        result.width = entry->width == WIDTH_FAR ? WIDTH_FAR : label_width(as, entry->position, 0);
        return result;
    case ENTRY_VALUE: return estimate(as, entry->value, steps);
    case ENTRY_OPERATION:
        return estimate_operation(as, &as->symbols.operations.at[entry->operation], steps);
    case ENTRY_UNDEFINED: return entry->guess ? estimate_entry(as, entry->guess, steps) : result;
    default: return result;
    }
}

static Estimate estimate(const Assembler *as, Value value, int *steps) {
    if (!value.base)
        return (Estimate){.number = value.number, .is_number = true};
    Estimate result = --*steps > 0 ? estimate_entry(as, value.base, steps) : (Estimate){0};
    result.number = wrapping_sum(result.number, value.number);
    if (value.part) {
        result.number = result.is_number ? part_of(value.part, result.number) : 0;
        result.width = WIDTH_ZEROPAGE;
    }
    return result;
}

Width full_width(Assembler *as, Value value) {
    if (!as->native) {
        // No mode is ruled out by a long operand, such as a negative one, so ca65 takes the first.
        Width size = size_as_written(as, value);
        return size == WIDTH_LONG ? WIDTH_ZEROPAGE : size ? size : WIDTH_ABSOLUTE;
    }
    int steps = ESTIMATE_STEPS;
    Estimate result = estimate(as, value, &steps);
    if (result.is_number)
        return result.number > UINT16_MAX ? WIDTH_FAR : width_of_number(result.number);
    return result.width == WIDTH_ZEROPAGE && result.number > UINT8_MAX ? WIDTH_ABSOLUTE
                                                                       : result.width;
}

Width operand_width(Assembler *as, Value value) {
    Width width = full_width(as, value);
    return MIN(width, WIDTH_ABSOLUTE);
}

// For the end of the file, when all is defined.
AddressSize final_address_size(Assembler *as, EntryId id) {
    if (as->native) // the linker tells the others apart, by value and segment
        return operand_width(as, resolve(as, entry_value(id))) == WIDTH_ZEROPAGE ? ADDRESS_ZEROPAGE
                                                                                 : ADDRESS_UNSTATED;
    Width size = size_of_name(as, id);
    return (AddressSize)(size ? size : size_as_written(as, entry_value(id)));
}
