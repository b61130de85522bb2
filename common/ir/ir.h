// The intermediate representation of C. cc65x stores each function's in its object, and ld65x makes
// the code once it has the whole program.
//
// It is in static single assignment form: each instruction is a *value*, defined once. A value has
// a width of 1 to 8 bytes and no other type, so an operation says whether it is signed. Arithmetic
// wraps. A pointer has 2 bytes, a far one 3, and a float 4. Local variables begin as *slots* of
// memory, and the linker turns into values those whose address is not needed.
#ifndef COMMON_IR_IR_H
#define COMMON_IR_IR_H

#include "common/item.h"

// Element 0 of each table is a blank, so that a zeroed id means "none".
typedef uint32_t ValueId;

typedef uint32_t SlotId;
enum {
    NO_VALUE = 0,

    NO_SLOT = 0,
    ENTRY_BLOCK = 1, // it has no predecessor
    POINTER_WIDTH = 2,
    FAR_POINTER_WIDTH = 3,
    MAX_WIDTH = 8,
};

// Files store these numbers, so a new one goes just before IR_FIRST_UNSTORED.
typedef enum {
    IR_DELETED,

    // These lie in no block and may be used anywhere. Equal ones have the same ValueId.
    IR_CONSTANT,  // `number`, with the bits above its width clear
    IR_UNDEFINED, // any bits
    IR_ADDRESS,   // `address`; of width 1 if that has a part, and with the bank if of width 3
    IR_SLOT,      // likewise, but address.symbol is a SlotId
    IR_PARAMETER, // `index`

    IR_COPY,
    IR_PHI, // an operand for each predecessor, in their order; phis come first in their block

    // Both operands have the result's width. Dividing by 0 gives any value, and never traps.
    IR_ADD,
    IR_SUBTRACT,
    IR_MULTIPLY,
    IR_DIVIDE,
    IR_DIVIDE_SIGNED,
    IR_REMAINDER,
    IR_REMAINDER_SIGNED,
    IR_AND,
    IR_OR,
    IR_XOR,

    // The count has width 1. One that is not below the number of bits shifts them all out.
    IR_SHIFT_LEFT,
    IR_SHIFT_RIGHT,
    IR_SHIFT_RIGHT_SIGNED,

    // The operands have one width, and the result is a byte of 0 or 1.
    IR_EQUAL,
    IR_NOT_EQUAL,
    IR_LESS,
    IR_NOT_LESS,
    IR_LESS_SIGNED,
    IR_NOT_LESS_SIGNED,

    // These always change the width.
    IR_TRUNCATE,
    IR_EXTEND,
    IR_EXTEND_SIGNED,

    // IEEE single, rounded to nearest. Comparisons are false of a NaN.
    IR_FLOAT_ADD,
    IR_FLOAT_SUBTRACT,
    IR_FLOAT_MULTIPLY,
    IR_FLOAT_DIVIDE,
    IR_FLOAT_EQUAL,
    IR_FLOAT_LESS,
    IR_FLOAT_LESS_EQUAL,
    IR_FLOAT_FROM_UNSIGNED, // of any width
    IR_FLOAT_FROM_SIGNED,
    IR_FLOAT_TO_INTEGER, // towards 0; right for all that fits the width, signed or unsigned

    IR_LOAD,  // address
    IR_STORE, // address, value
    IR_MOVE,  // to, from, count of width 2: the two are the same place or do not overlap
    IR_FILL,  // to, byte, count of width 2
    IR_CALL,  // callee's address, arguments; of width 0 if it has no result

    // Each block ends in one of these. Its successors are all different.
    IR_JUMP,
    IR_BRANCH, // on a value of any width: to the first successor unless it is 0
    IR_SWITCH, // by `cases`, or else to the first successor
    IR_RETURN, // with the result, if the function has one
    IR_UNREACHABLE,

    // The rest are the linker's own.
    IR_FIRST_UNSTORED = 96,
    IR_DISPATCH = IR_FIRST_UNSTORED, // a switch on a byte, whose `cases` are 0, 1, 2... and all
    IR_SCALE,                        // a byte, and a constant of steps for ir_scaled

    // What is left when values are split into bytes; see ld65x/compile/bytes/. A carry is 0 or 1.
    IR_ADD_CARRY,             // a, b, carry
    IR_SUBTRACT_CARRY,        // a, b, carry, which is 0 to borrow
    IR_SIGNED_DIFFERENCE,     // likewise; only its top bit counts, which says that a is the less
    IR_ROTATE_LEFT,           // a, carry
    IR_ROTATE_RIGHT,          // a, carry
    IR_CARRY,                 // that comes out of its operand, which is one of those five
    IR_INCREMENT_IF_ZERO,     // a, test
    IR_DECREMENT_IF_ZERO,     // a, test
    IR_DECREMENT_IF_NEGATIVE, // a, test; it keeps the carry
    IR_LOAD_INDEXED,          // constant address, index
    IR_STORE_INDEXED,         // constant address, index, value
    IR_LOAD_INDIRECT,         // low byte, high byte, index
    IR_STORE_INDIRECT,        // low byte, high byte, index, value
    IR_RESULT,                // byte `index` of the result of its operand, a call
    IR_OP_COUNT,
} IrOp;

typedef enum {
    IR_IS_FLOATING = 1, // it lies in no block
    IR_IS_PURE = 2,     // its value depends on its operands alone, and it has no effect; not a phi
    IR_IS_COMMUTATIVE = 4, // in its first two operands
    IR_IS_COMPARISON = 8,  // of integers
    IR_READS_MEMORY = 16,
    IR_WRITES_MEMORY = 32,
    IR_IS_TERMINATOR = 64,
} IrClass;

typedef struct {
    const char *name;
    int8_t operand_count; // -1 if that varies
    uint8_t classes;      // IrClass
} IrOpFacts;

extern const IrOpFacts IR_OPS[IR_OP_COUNT];

typedef uint16_t IrFlags;
enum {
    IR_VOLATILE = 1, // an access that happens once, in order, and by no read-modify-write
    IR_LIKELY = 2,   // a branch that mostly goes to its first successor
    IR_UNLIKELY = 4,

    IR_FIRST_UNSTORED_FLAG = 256,
    IR_PURE_CALL = 256,      // it counts as IR_IS_PURE, as when a routine multiplies
    IR_CARRIES_NONE = 512,   // on bytes: the carry comes out clear, or for a subtraction set
    IR_OPTIONAL_COPY = 1024, // on bytes: it lets one of its sides be changed in place
};

typedef struct {
    uint64_t number;
    uint32_t successor; // an index into the block's
} IrCase;

typedef VECTOR(IrCase) IrCases; // by rising number

typedef struct {
    ValueId *operands; // a pass may shorten the list, but only ir_add_operand lengthens it
    uint32_t operand_count;
    BlockId block;
    uint8_t op;    // IrOp
    uint8_t width; // 0 if it gives no value
    IrFlags flags;
    union {
        uint64_t number;
        Operand address;
        uint32_t index; // the linker also notes here where a call may lead
        IrCases *cases;
        float share; // of a branch on bytes: of its runs that go to the first successor
    };
    Location where;
    const char *name; // of the variable that it is a value of, or NULL; never stored
} IrValue;

typedef struct {
    Indexes code;                     // ValueIds; empty if the block is deleted
    Indexes successors, predecessors; // BlockIds
    float frequency;                  // runs for each call of the function; see common/ir/graph.h
} IrBlock;

enum {
    SLOT_ZEROPAGE = 1,
    SLOT_NUMBERS = 2, // its type has no pointer
    SLOT_WRAPS = 256, // the linker's own: an index wraps round in zero page, so it must be X
};

typedef struct {
    const char *name; // "" for one that the compiler made
    Location where;
    uint32_t size; // 0 once it is deleted
    uint32_t align;
    uint32_t flags;
} IrSlot;

typedef struct {
    const char *name;
    uint8_t width;
} IrParameter;

enum {
    FUNCTION_NOINLINE = 1,
    FUNCTION_ALWAYS_INLINE = 2,
    FUNCTION_INLINE = 4, // a hint
    FUNCTION_NORETURN = 8,
    FUNCTION_CALLS_SETJMP = 16, // it is neither optimised nor inlined
    FUNCTION_STORED_FLAGS = 31,
    FUNCTION_KEEPS_FREQUENCIES = 256, // its recursion has become jumps, which hide its loops
};

typedef enum {
    LEVEL_NONE,  // -O0
    LEVEL_SPEED, // -O2
    LEVEL_SIZE,  // -Os
} IrLevel;

typedef struct IrInterned IrInterned;
typedef struct IrCounts IrCounts; // see common/ir/counts.h

// A struct of up to MAX_WIDTH bytes is passed and returned as one value. A larger argument is the
// address of the caller's copy, and a larger result goes to an address that is the first parameter.
// The arguments for `...` lie in a slot of the caller, whose address is the last parameter.
typedef struct IrFunction {
    Arena *arena;
    SymbolId symbol; // the label of its proc
    Location where;
    VECTOR(IrParameter) parameters; // no blank element
    uint8_t result_width;
    uint8_t level; // IrLevel
    uint8_t cpu;   // Cpu
    uint32_t flags;
    VECTOR(IrValue) values; // growing it moves them
    VECTOR(IrBlock) blocks;
    VECTOR(IrSlot) slots;
    IrInterned *interned;
    const IrCounts *counts; // NULL without a profile
} IrFunction;

static inline IrValue *ir_value(const IrFunction *function, ValueId id) {
    return &function->values.at[id];
}

static inline IrBlock *ir_block(const IrFunction *function, BlockId id) {
    return &function->blocks.at[id];
}

static inline bool ir_is(const IrValue *value, unsigned classes) {
    return (value->flags & IR_PURE_CALL ? IR_IS_PURE : IR_OPS[value->op].classes) & classes;
}

static inline bool ir_has_cases(const IrValue *value) {
    return value->op == IR_SWITCH || value->op == IR_DISPATCH;
}

static inline ValueId ir_terminator(const IrFunction *function, BlockId id) {
    return VECTOR_LAST(&ir_block(function, id)->code);
}

static inline bool ir_has_far_values(const IrFunction *function) {
    FOR_EACH (value, &function->values)
        if (value->width == FAR_POINTER_WIDTH)
            return true;
    return false;
}

static inline uint64_t width_mask(unsigned width) {
    return width >= MAX_WIDTH ? UINT64_MAX : ((uint64_t)1 << 8 * width) - 1;
}

static inline int64_t signed_number(uint64_t number, unsigned width) {
    uint64_t sign = (width_mask(width) >> 1) + 1;
    return (int64_t)(((number & width_mask(width)) ^ sign) - sign);
}

// Making things. A new function has its entry block, still empty.

IrFunction *ir_new_function(Arena *arena, SymbolId symbol, Location where);
IrFunction *ir_clone_function(Arena *arena, const IrFunction *function);
BlockId ir_new_block(IrFunction *function);
SlotId ir_new_slot(IrFunction *function, IrSlot slot);

ValueId ir_constant(IrFunction *function, unsigned width, uint64_t number); // cut to the width
ValueId ir_undefined(IrFunction *function, unsigned width);
ValueId ir_address(IrFunction *function, unsigned width, Operand address);
ValueId ir_slot_address(IrFunction *function, SlotId slot, int32_t offset, Part part);
ValueId ir_parameter(IrFunction *function, uint32_t index);
// Any of those, such as one of another function.
ValueId ir_intern(IrFunction *function, IrValue value);
// For a pass that has changed floating values in place, and left no two equal.
void ir_forget_interned(IrFunction *function);

// The same instruction, with operands and cases of its own. It is in no function yet.
IrValue ir_copy_of(Arena *arena, const IrValue *value);

// Adds code to the end of a block. A pass that inserts code takes a block's `code` away, leaves it
// empty, and puts old and new values in again through a builder, which keeps its time linear.
typedef struct {
    IrFunction *function;
    BlockId block;
    Location where;
} IrBuilder;

// The operands are copied. A switch gets an empty list of cases.
ValueId ir_add(IrBuilder *builder, IrOp op, unsigned width, const ValueId *operands,
               uint32_t count);
#define IR_BUILD(builder, op, width, ...)                                                          \
    ir_add(builder, op, width, (const ValueId[]){__VA_ARGS__},                                     \
           sizeof((const ValueId[]){__VA_ARGS__}) / sizeof(ValueId))
void ir_put(IrBuilder *builder, ValueId existing);
Indexes ir_take_code(IrFunction *function, BlockId block);

// Adds an operand for the newest predecessor to a phi, or any other.
void ir_add_operand(IrFunction *function, ValueId value, ValueId operand);

// Changing the graph. The caller of ir_add_edge gives the phis of `to` their operands.

void ir_add_edge(IrFunction *function, BlockId from, BlockId to);
// Takes away the operands of phis too. Later edges move up. The caller mends the terminator.
void ir_remove_edge(IrFunction *function, BlockId from, BlockId to);
// Puts in a block of one jump. The edges keep their places in both lists.
BlockId ir_split_edge(IrFunction *function, BlockId from, BlockId to);
// Moves the code from this position on, and the successors, to a new block. It adds no jump.
BlockId ir_split_block(IrFunction *function, BlockId block, uint32_t position);
uint32_t ir_predecessor_index(const IrFunction *function, BlockId block, BlockId predecessor);

// There are no lists of uses. To replace a value, a pass turns it into a copy of the new one, and
// looks through copies with ir_resolve. It ends with ir_tidy.

void ir_replace(IrFunction *function, ValueId old, ValueId with);
static inline void ir_delete(IrFunction *function, ValueId id) {
    ir_value(function, id)->op = IR_DELETED;
    ir_value(function, id)->operand_count = 0;
}

static inline ValueId ir_resolve(const IrFunction *function, ValueId id) {
    while (ir_value(function, id)->op == IR_COPY)
        id = ir_value(function, id)->operands[0];
    return id;
}

// Wherever a value below `count` is an operand, puts in `with[value]` unless that is none. This is
// the way to replace those that lie in no block.
void ir_substitute(IrFunction *function, const ValueId *with, uint32_t count);

// Points operands past copies, and takes out copies, deleted values and blocks that cannot be
// reached, all of which become IR_DELETED. Ids stay as they are.
void ir_tidy(IrFunction *function);
// Also numbers the values and blocks afresh, without gaps, the blocks in reverse postorder.
// Floating values come first, and those that nothing uses go. Slots keep their numbers.
void ir_compact(IrFunction *function);

enum {
    SCALE_SHIFTS = 1, // every step does
    SCALE_ADDS_BYTE = 2,
    SCALE_ADDS_BIAS = 4,
    SCALE_STEP_BITS = 4,
};

// The low byte of `steps` is a bias, and the steps follow. Each may add the bias and then the
// original byte, with the carry as it finds it, and shifts right, with the carry of such a sum.
unsigned ir_scaled(unsigned byte, uint64_t steps);

// What a pure operation gives for these numbers; false if it is not one, or gives any value.
// `operand_width` is that of the first operand.
bool ir_fold(IrOp op, unsigned width, unsigned operand_width, const uint64_t *operands,
             uint64_t *result);

#endif
