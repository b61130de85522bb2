// Which objects each pointer may lead into, by Steensgaard's method. Whenever one pointer may
// become another, the two are put into one *class*, with all the objects that either leads into. So
// the answer is coarse, but takes nearly linear time, and says which pointers must be written
// alike.
//
// The objects of a class lie over one another, and each pointer has an offset into that. If a
// pointer may move by some distance, its offset is known only modulo that, which is the class's
// *stride*.
#ifndef LD65X_COMPILE_COLUMNS_CLASSES_H
#define LD65X_COMPILE_COLUMNS_CLASSES_H

#include "ld65x/compile/core/compilation.h"

typedef uint32_t ClassId;

typedef struct {
    ClassId class;
    int64_t offset;
} Reference;

typedef enum {
    CLASS_HAS_OBJECTS = 1,
    CLASS_LOST = 2,        // a pointer of it is used as a number or made from one, or leaves C
    CLASS_PINNED = 4,      // something in it cannot be laid out anew
    CLASS_MAY_BE_NULL = 8, // or lies in memory, which begins as zeros
    CLASS_HAS_SLOTS = 16,

} ClassFlags;

typedef struct {
    Reference parent; // itself, for the one that stands for all that are united
    uint32_t stride;  // 0 if none of its pointers moves
    uint32_t flags;
} PointerClass;

// Each global, and each value of 2 bytes, begins as a class of its own.
typedef struct {
    const Compilation *compilation;
    VECTOR(PointerClass) classes;
    ClassId first_global, first_function;
    ClassId *first_value, *first_slot; // by FunctionId
} PointerClasses;

// The functions are tidy, and have had no pass but promote_slots. False if it gave up.
bool find_pointer_classes(Arena *arena, const Compilation *compilation, PointerClasses *all);

// These give the class that stands for all its kind; or class 0, for null.
Reference reference_of_value(PointerClasses *all, FunctionId function, ValueId id);
Reference reference_of_address(PointerClasses *all, Operand address);
Reference reference_of_slot(PointerClasses *all, FunctionId function, Operand address);

// What a global's first contents have at this offset, if that is a whole address; else no symbol.
Operand initial_pointer(const Compilation *compilation, GlobalId global, uint32_t offset);

// An offset that is added to a pointer, as index * factor. A constant has no index.
typedef struct {
    ValueId index;
    int32_t factor;
} Scaled;

Scaled scaled_index(const IrFunction *function, ValueId offset);

static inline int64_t floor_quotient(int64_t number, int64_t divisor) {
    return (number - (number < 0 ? divisor - 1 : 0)) / divisor;
}

static inline uint32_t residue(int64_t number, int64_t divisor) {
    return (uint32_t)(number - floor_quotient(number, divisor) * divisor);
}

#endif
