// Whether `[score]` in a statement or an argument is a byte or a word. That follows from how the
// variable was declared, and where the declaration leaves doubt, the program has to say.
#ifndef COMMON_WIDTHS_H
#define COMMON_WIDTHS_H

#include "common/diagnostics.h"
#include "common/object.h"

// What an operand names.
typedef struct {
    DeclaredType type;
    int64_t offset;  // from the start of the declaration
    bool has_offset; // one was written, even if it is 0
    bool is_negative;
    Location declared_at;
    TypeCode number; // with TYPE_NUMBER and TYPE_COLUMNS
    uint32_t length; // with TYPE_COLUMNS
} Referent;

DeclaredType type_of_space(uint32_t size);

// The note at `index` with a width, unless it has one or may be of any. A statement's notes must be
// settled from first to last.
Item settle_width(Diagnostics *diagnostics, const Unit *unit, uint32_t index, Referent referent);

// The part of a form that goes with a type.
static inline ArgumentForm width_of_type(TypeCode type) {
    return number_type(type).size == 1 ? ARGUMENT_BYTE : ARGUMENT_WORD;
}

// From one byte of a memory operand to its next, which in an array is that array's length.
uint32_t argument_stride(const Object *object, const Item *argument);

// 1 or 2, or with a type up to 4; or 0 if it is a value, or memory that nothing gives a width.
uint32_t argument_width(const Item *argument);

// Refuses a byte that was declared negative.
void check_may_widen(Diagnostics *diagnostics, const Item *argument);

#endif
