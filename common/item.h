// The linker analyses and changes code, so an object gives it more than bytes. A unit is a list of
// items, each an instruction, some data, a late piece or a note. A late piece is one whose size
// only the linker can tell, such as a call statement. A note has no bytes, and tells the linker
// something.
#ifndef COMMON_ITEM_H
#define COMMON_ITEM_H

#include "common/instructions.h"
#include "common/numbers.h"
#include "common/source.h"

typedef uint32_t SymbolId;
typedef uint32_t ProcId;
typedef uint32_t BlockId; // of items, or of IR
enum {
    NO_SYMBOL = 0,
    NO_BLOCK = 0,
};

typedef enum {
    PART_WHOLE,
    PART_LOW,
    PART_HIGH,
} Part;

// The value part(symbol + addend). With NO_SYMBOL it is the addend, and the part is PART_WHOLE.
// Whatever does not fit this shape is an unnamed SYMBOL_EXPRESSION.
typedef struct {
    SymbolId symbol;
    int32_t addend;
    uint8_t part; // Part
} Operand;

static inline bool operands_are_equal(Operand a, Operand b) {
    return a.symbol == b.symbol && a.addend == b.addend && a.part == b.part;
}

// The address of which the operand is a byte.
static inline Operand whole_address(Operand part) {
    return (Operand){part.symbol, part.addend, PART_WHOLE};
}

// Files store these numbers, so a new kind goes last. It also needs a line in KIND_CLASSES.
typedef enum {
    // The operand of a branch is its target. bbr and bbs are two items: this one with the opcode
    // and the zero-page address, then an ITEM_DISPLACEMENT.
    ITEM_INSTRUCTION,
    ITEM_DISPLACEMENT,
    ITEM_BYTES,   // literal data
    ITEM_VALUE,   // the operand as 1 to 4 bytes, low byte first
    ITEM_RESERVE, // takes the layout's fill value

    // Late pieces. In an object each holds at least one placeholder byte.
    ITEM_OPEN_WIDTH,  // `instruction` is the absolute form; zero page if the operand proves to be
    ITEM_LONG_BRANCH, // jcc and kin: `instruction` is the branch; 2 bytes, or 5 with a jmp
    ITEM_ALIGN,       // pads to a multiple of its alignment
    // These stand for generated code. Each is as long as its `instruction`, which also tells
    // the CPU.
    ITEM_CALL,     // a call statement: the jsr, after its ITEM_ARGUMENTs
    ITEM_PROLOGUE, // a nop, straight after each ITEM_ENTRY of a proc that needs entry code
    ITEM_EXIT,     // the rts or rti of a proc that needs exit code: its end, or a .return
    // The last three come straight after their formula; see formulas.h.
    ITEM_TEST,  // a bne, taken if the formula is true; or a jmp, which may be left out if it is
    ITEM_LET,   // a sta of the target's address; the formula is the target, then its value
    ITEM_CHECK, // a nop; the program fails if the formula is false

    // Notes, of size 0.
    ITEM_ENTRY,       // a way into the proc around it: its start, or .entry
    ITEM_ORG,         // from here labels count from org_address, wherever the bytes land
    ITEM_RELOC,       // ends that
    ITEM_CALLS,       // one name of .calls, for the next instruction; NO_SYMBOL is `here`
    ITEM_OWN,         // one name of .own, for the next item of any size; NO_SYMBOL is this proc
    ITEM_FRESH,       // the operand is the temporary
    ITEM_UNREACHABLE, // the instruction before does not run on
    ITEM_ARGUMENT,    // of the next call or formula
    ITEM_OPERATOR,    // of a formula
    ITEM_MASKED,      // no interrupt occurs during the next call
    ITEM_EXECREG,     // a zero-page address that the next generated code may use, or NO_EXECREG
    ITEM_CYCLES,      // begins a timed stretch, of at least its `cycles`
    ITEM_END_CYCLES,  // ends it, after at most its `cycles`
    ITEM_BREAKPOINT,  // for a debugger to stop at
    ITEM_STACK_FIX,   // corrects the depth that pushes and pulls imply

    // Generated code again: a jmp, after an ITEM_CALLS and an ITEM_ARGUMENT for each target.
    ITEM_DISPATCH,
    ITEM_EXPECT,     // a nop, after its formula; the test fails if that is false
    ITEM_SHOW,       // a note in the code of that; see expectations.h
    ITEM_SCRATCH,    // a note: a byte of .scratch, or the label of several
    ITEM_TRANSITION, // a note: the jmp after it leaves the phase for the one that it names

    // Each is a nop until the banks are assigned. The operand of ITEM_WITH is the label whose bank
    // it maps; or else it has none, and an ITEM_ARGUMENT before it gives the bank's number.
    ITEM_WITH,
    ITEM_END_WITH,

    ITEM_BOUND, // a note at the top of a loop, whose `cycles` are its most rounds
    // A nop until all other code is generated. It takes its `cycles`; or with 0, straight after an
    // ITEM_CYCLES, it asks for that stretch to be padded.
    ITEM_DELAY,
    // A note before an instruction of one of OTHER_CPUS: its operand, and its `use` of that.
    ITEM_OTHER_OPERAND,
    ITEM_KIND_COUNT,
} ItemKind;

typedef uint64_t ItemKinds; // a bit for each
#define KIND_BIT(kind) ((ItemKinds)1 << (kind))
_Static_assert(ITEM_KIND_COUNT <= 64, "ItemKinds has a bit for each");

typedef enum {
    KIND_FINISHED = 1,      // code or data of a known size
    KIND_LATE = 2,          // only the linker can tell its size, unless a flag says otherwise
    KIND_NOTE = 4,          // of size 0; every kind is one of these three
    KIND_INSTRUCTION = 8,   // it has an `instruction`
    KIND_DETAILED = 16,     // it has another member of that union
    KIND_PLACEHOLDER = 32,  // it stands for generated code
    KIND_FORMULA = 64,      // its formula comes straight before it
    KIND_STATEMENT = 128,   // a condition, a .let or a .dispatch
    KIND_LINKERS_OWN = 256, // no object may hold it

    KIND_LATE_CODE = KIND_LATE | KIND_INSTRUCTION,
    KIND_GENERATED_CODE = KIND_LATE_CODE | KIND_PLACEHOLDER,
} KindClass;

// A kind that a file names but this table lacks is of no class.
static const uint16_t KIND_CLASSES[UINT8_MAX + 1] = {
    [ITEM_INSTRUCTION] = KIND_FINISHED | KIND_INSTRUCTION,
    [ITEM_DISPLACEMENT] = KIND_FINISHED,
    [ITEM_BYTES] = KIND_FINISHED,
    [ITEM_VALUE] = KIND_FINISHED,
    [ITEM_RESERVE] = KIND_FINISHED,
    [ITEM_OPEN_WIDTH] = KIND_LATE_CODE,
    [ITEM_LONG_BRANCH] = KIND_LATE_CODE,
    [ITEM_ALIGN] = KIND_LATE | KIND_DETAILED,
    [ITEM_CALL] = KIND_GENERATED_CODE,
    [ITEM_PROLOGUE] = KIND_GENERATED_CODE,
    [ITEM_EXIT] = KIND_GENERATED_CODE,
    [ITEM_TEST] = KIND_GENERATED_CODE | KIND_STATEMENT | KIND_FORMULA,
    [ITEM_LET] = KIND_GENERATED_CODE | KIND_STATEMENT | KIND_FORMULA,
    [ITEM_CHECK] = KIND_GENERATED_CODE | KIND_STATEMENT | KIND_FORMULA,
    [ITEM_ENTRY] = KIND_NOTE,
    [ITEM_ORG] = KIND_NOTE,
    [ITEM_RELOC] = KIND_NOTE,
    [ITEM_CALLS] = KIND_NOTE,
    [ITEM_OWN] = KIND_NOTE,
    [ITEM_FRESH] = KIND_NOTE,
    [ITEM_UNREACHABLE] = KIND_NOTE,
    [ITEM_ARGUMENT] = KIND_NOTE | KIND_DETAILED,
    [ITEM_OPERATOR] = KIND_NOTE | KIND_DETAILED,
    [ITEM_MASKED] = KIND_NOTE,
    [ITEM_EXECREG] = KIND_NOTE,
    [ITEM_CYCLES] = KIND_NOTE,
    [ITEM_END_CYCLES] = KIND_NOTE,
    [ITEM_BREAKPOINT] = KIND_NOTE,
    [ITEM_STACK_FIX] = KIND_NOTE | KIND_LINKERS_OWN,
    [ITEM_DISPATCH] = KIND_GENERATED_CODE | KIND_STATEMENT,
    [ITEM_EXPECT] = KIND_GENERATED_CODE | KIND_STATEMENT | KIND_FORMULA,
    [ITEM_SHOW] = KIND_NOTE | KIND_DETAILED | KIND_LINKERS_OWN,
    [ITEM_SCRATCH] = KIND_NOTE,
    [ITEM_TRANSITION] = KIND_NOTE,
    [ITEM_WITH] = KIND_GENERATED_CODE,
    [ITEM_END_WITH] = KIND_GENERATED_CODE,
    [ITEM_BOUND] = KIND_NOTE,
    [ITEM_DELAY] = KIND_GENERATED_CODE,
    [ITEM_OTHER_OPERAND] = KIND_NOTE | KIND_DETAILED,
};

typedef uint32_t ItemFlags;
enum {
    // Files store these as they are, and any new one below ITEM_FIRST_UNSTORED_FLAG.
    ITEM_SIGNED = 1 << 0,       // the operand may be negative: a byte takes -128 to 255
    ITEM_FIXED_SIZE = 1 << 1,   // a long branch whose size as65 has settled
    ITEM_DEFAULT_FILL = 1 << 2, // an ITEM_ALIGN that pads with the layout's fill value
    ITEM_GENERATED = 1 << 3,    // not written by the programmer, like the rts at the end of a proc
    ITEM_RIGID = 1 << 4,        // inside a range whose length was folded to a constant
    ITEM_ALWAYS = 1 << 5,       // a long branch that is always taken, and so grows into a jmp
    ITEM_HIDDEN = 1 << 6,       // the jsr of a check, which the flow graph leaves out
    ITEM_LOOSENED = 1 << 7,     // a branch whose size -O has left to placement
    ITEM_RECORD_STEP = 1 << 18, // an instruction whose constant counts in sizes of a structure
    ITEM_IDLE = 1 << 19,        // a read that only takes time

    // Of the notes of formulas.
    ITEM_WIDTH_DUE = 1 << 8,   // an import, whose declaration must give it a width
    ITEM_LOW_ONLY = 1 << 9,    // of doubtful width, and taken for a byte as the target is one
    ITEM_BY_VALUE = 1 << 10,   // [name,[i]]: as ARGUMENT_MEMORY_X, but a value takes the place of X
    ITEM_AS_TARGET = 1 << 11,  // with that: the value is the index of the target
    ITEM_EXACT = 1 << 12,      // it makes the statement typed, as a real constant does
    ITEM_TAKES_BYTE = 1 << 13, // an operator that was written as a < or > before its operand
    ITEM_ENDS_FOR = 1 << 14,   // the comparison of `counter + step` with the last value of a .for
    ITEM_COUNTER = 1 << 14,    // on an argument: X or Y, as a .for itself sets or reads it
    ITEM_CALLEE = 1 << 15,     // the proc of a call in a formula; its type is that of the result
    ITEM_PASSED = 1 << 16,     // a whole argument of a call, and no part of one that is computed
    ITEM_BARE = 1 << 17,       // [name] with no offset, index or width; or a value with no '#'
    ITEM_INEXACT = 1 << 18,    // a constant in which a division has dropped a remainder

    ITEM_FIRST_UNSTORED_FLAG = 1 << 20,
    // For the next two and ITEM_OTHER_CODE, see recorded_flags.
    ITEM_NEGATIVE = 1 << 20,     // an argument whose variable was declared with a negative value
    ITEM_OPTIONAL = 1 << 21,     // a check without a placeholder, left out where there is no room
    ITEM_FREE_WIDTH = 1 << 22,   // within as65: the instruction's width follows its operand
    ITEM_UNBOUND_CALL = 1 << 23, // an ITEM_VALUE that the loader turns into a jsr
    ITEM_CARRIED = 1 << 24,      // a jsr that the trampoline before it makes, in another bank
    ITEM_SAVES = 1 << 25,        // a load by which a handler's entry code saves a temporary
    ITEM_NESTED = 1 << 26,       // see ld65x/generate/nesting/nesting.h
    ITEM_GIVES_FLAG = 1 << 27,   // such a call, whose result is a flag
    ITEM_UPPER = 1 << 28,        // the argument for the upper part of a wide parameter
    ITEM_OTHER_CODE = 1 << 29,   // bytes or a value that are code for one of OTHER_CPUS
};

#define ITEM_FORMULA_FLAGS ((ItemFlags)(2 * ITEM_INEXACT - ITEM_WIDTH_DUE))

// Those that an object may hold.
#define ITEM_OBJECT_FLAGS                                                                          \
    ((ItemFlags)(ITEM_SIGNED | ITEM_FIXED_SIZE | ITEM_DEFAULT_FILL | ITEM_GENERATED | ITEM_RIGID | \
                 ITEM_FORMULA_FLAGS | ITEM_OTHER_CODE | ITEM_NEGATIVE | ITEM_OPTIONAL))

// An argument's form is one of these, with the register of a pair's high byte and a width added.
typedef uint16_t ArgumentForm;
enum {
    ARGUMENT_VALUE,      // the operand itself
    ARGUMENT_MEMORY,     // [operand]
    ARGUMENT_MEMORY_X,   // [operand,x]
    ARGUMENT_MEMORY_Y,   // [operand,y]
    ARGUMENT_INDIRECT_Y, // [(operand),y]
    ARGUMENT_A,          // a register, or the low one of a pair
    ARGUMENT_X,
    ARGUMENT_Y,
    ARGUMENT_SOURCE = 7, // the mask of those
    ARGUMENT_HIGH_A = 8,
    ARGUMENT_HIGH_X = 16,
    ARGUMENT_HIGH_Y = 24,
    ARGUMENT_HIGH = 24, // the mask of those
    ARGUMENT_BYTE = 32, // byte[...]
    ARGUMENT_WORD = 64, // word[...]
    // One byte of something larger, which only its author can say is meant for a word parameter.
    ARGUMENT_PART = ARGUMENT_BYTE | ARGUMENT_WORD,
    ARGUMENT_WIDTH = ARGUMENT_PART, // the mask of those
    ARGUMENT_ABSOLUTE = 128,        // [a:...]
    ARGUMENT_ZEROPAGE = 256,        // [z:...]
};

// Files store these numbers.
typedef enum {
    OTHER_ACCESS, // to as many as 4 bytes, or through a pointer there
    OTHER_INDEXED_ACCESS,
    OTHER_BRANCH,
} OtherUse;

// The kind selects the member of each union.
typedef struct {
    union {
        Operand operand;
        // Some kinds have a plain number instead. It lies where the addend does, so that code which
        // walks or stores all operands sees a constant.
        struct {
            SymbolId no_symbol;
            union {
                uint32_t first_byte;  // ITEM_BYTES: an index into the unit's bytes
                uint32_t alignment;   // ITEM_ALIGN
                uint32_t reason;      // ITEM_CHECK: a CheckReason
                ProcId proc;          // ITEM_ENTRY, once ld65x has resolved names
                uint32_t org_address; // ITEM_ORG
                uint32_t op;          // ITEM_OPERATOR: an Operator or a flag test; see formulas.h
                uint32_t cycles;      // ITEM_CYCLES, ITEM_END_CYCLES, ITEM_BOUND and ITEM_DELAY
                int32_t pushes;       // ITEM_STACK_FIX: negative for pulls
            };
            uint8_t no_part;
        };
    };
    Location where;
    uint32_t offset; // from the start of the unit: the sum of the sizes before it
    uint32_t size;
    ItemFlags flags;
    union {
        InstructionId instruction; // KIND_INSTRUCTION
        ArgumentForm form;         // ITEM_ARGUMENT
        uint16_t fill;             // ITEM_ALIGN: the byte to pad with
        uint16_t is_on_literal;    // ITEM_OPERATOR: it compares with a number written on its line
        uint16_t argument_count;   // ITEM_OPERATOR: of a call
        uint16_t shown;            // ITEM_SHOW
        uint16_t use;              // ITEM_OTHER_OPERAND: an OtherUse
    };
    uint8_t kind;  // ItemKind
    TypeCode type; // of an ITEM_ARGUMENT. A constant with one has its bytes in the addend.
} Item;
_Static_assert(sizeof(Item) <= 36, "items are many, and their size sets the speed of most passes");

typedef VECTOR(Item) Items;

// True if its kind is of any of these classes.
static inline bool item_is(const Item *item, unsigned classes) {
    return KIND_CLASSES[item->kind] & classes;
}

static inline bool item_is_generated_later(const Item *item) {
    return item_is(item, KIND_PLACEHOLDER);
}

static inline bool item_has_formula(const Item *item) {
    return item_is(item, KIND_FORMULA);
}

static inline bool item_is_statement(const Item *item) {
    return item_is(item, KIND_STATEMENT);
}

static inline bool item_is_instruction(const Item *item) {
    return item_is(item, KIND_INSTRUCTION);
}

static inline bool item_is_relative(const Item *item) {
    return item->kind == ITEM_DISPLACEMENT ||
           (item->kind == ITEM_INSTRUCTION &&
            INSTRUCTIONS[item->instruction].mode == MODE_RELATIVE);
}

// True if it reads or writes at its operand, or goes through a pointer there.
static inline bool item_accesses_memory(const Item *item) {
    const Instruction *instruction = &INSTRUCTIONS[item->instruction];
    return item_is_instruction(item) && !(item->flags & ITEM_IDLE) &&
           (instruction->access || mode_reads_pointer(instruction->mode));
}

// The bytes that it leaves on the stack; negative if it takes some.
static inline int32_t item_pushes(const Item *item) {
    if (item->kind == ITEM_STACK_FIX)
        return item->pushes;
    return item->kind == ITEM_INSTRUCTION ? INSTRUCTIONS[item->instruction].pushes : 0;
}

// True if X or Y is added to the operand itself.
static inline bool item_is_indexed(const Item *item) {
    Mode mode = item_is_instruction(item) ? INSTRUCTIONS[item->instruction].mode : MODE_IMPLIED;
    return mode == MODE_ZP_X || mode == MODE_ZP_Y || mode == MODE_ABS_X || mode == MODE_ABS_Y ||
           mode == MODE_ZP_X_INDIRECT;
}

enum {
    SHORT_BRANCH_SIZE = 2,
    JMP_SIZE = 3,
    LONGEST_INLINE_ARGUMENTS = 8, // more data after a jsr is a text or a table
    LONG_BRANCH_SIZE = 5,
    OPCODE_JSR = 0x20,
    OPCODE_JMP = 0x4c,
    OPCODE_RTS = 0x60,
    OPCODE_NOP = 0xea,
};

// True of padding that code can run through.
static inline bool item_pads_with_nops(const Item *item) {
    return item->kind == ITEM_ALIGN && !(item->flags & ITEM_DEFAULT_FILL) &&
           item->fill == OPCODE_NOP;
}

// A long branch that has grown, and so ends in a jmp.
static inline bool item_has_grown(const Item *item) {
    return item->kind == ITEM_LONG_BRANCH && item->size > SHORT_BRANCH_SIZE;
}

static inline bool item_is_note(const Item *item) {
    return item_is(item, KIND_NOTE);
}

static inline bool item_is_late(const Item *item) {
    return item_is(item, KIND_LATE) && !(item->flags & (ITEM_FIXED_SIZE | ITEM_OPTIONAL));
}

static inline bool item_is_optional_check(const Item *item) {
    return item->flags & ITEM_OPTIONAL;
}

static inline bool item_switches_bank(const Item *item) {
    return item->kind == ITEM_WITH || item->kind == ITEM_END_WITH;
}

static inline bool item_is_timing(const Item *item) {
    return item->kind == ITEM_CYCLES || item->kind == ITEM_END_CYCLES;
}

enum {
    MAX_DELAY = 1000000,
    MAX_ROUNDS = 1000000,
};

static inline bool item_asks_for_padding(const Item *item) {
    return item->kind == ITEM_DELAY && !item->cycles;
}

enum {
    NO_EXECREG = -1
};

static inline bool item_names_execreg(const Item *item) {
    return item->kind == ITEM_EXECREG &&
           (item->operand.symbol || item->operand.addend != NO_EXECREG);
}

#endif
