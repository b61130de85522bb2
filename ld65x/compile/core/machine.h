// The 6502 code of a C function, before it becomes items, and the conventions by which it calls.
#ifndef LD65X_COMPILE_CORE_MACHINE_H
#define LD65X_COMPILE_CORE_MACHINE_H

#include "common/ir/ir.h"

// Memory that compiled code works in: a slot, a parameter, or the home of values that leave the
// registers. Each one that the code names becomes a temporary, and so the packer finds its address.
typedef uint32_t StorageId;
enum {
    NO_STORAGE = 0
};

typedef struct {
    const char *name; // of the variable, or NULL
    Location where;
    uint32_t owner; // a FunctionId; 0 for the arguments of calls through pointers
    uint32_t size;
    uint32_t align;      // 0 or 1 for none
    Operand existing;    // if it has a symbol or a number: where it is, as assembly declares it
    SlotId slot;         // that it is        // it may be indexed, and its address taken
    bool needs_zeropage; // it is used as a pointer, or the source says so
    bool holds_numbers;  // by its type
    float weight;        // how often the program is guessed to access it
} Storage;

// Where one byte of an argument or a result is handed over.
typedef struct {
    RegisterSet in; // REG_A, REG_X or REG_Y; for a result of 0 or 1 also a flag; 0 for memory
    StorageId storage;
    uint32_t offset;
} Handover;

typedef VECTOR(Handover) Handovers;

typedef struct {
    Handovers arguments; // the bytes of all of them, in order, each low byte first
    Handovers results;
    RegisterSet changes; // with all that it calls
} Convention;

// A constant, or with a slot the byte at that offset in it.
typedef struct {
    bool is_known;
    SlotId slot;
    int32_t number;
} AtHand;

enum {
    TESTED_HOLDING = 3
};

// What the assembly round a fragment has left for it, and needs of it.
typedef struct {
    AtHand holdings[TESTED_HOLDING + 1]; // of A, X and Y; and what N and Z describe
    RegisterSet tested_registers;
    RegisterSet known_flags, set_flags;
    RegisterSet precious; // flags that must be saved if it changes them
} Surroundings;

typedef enum {
    TARGET_NONE,
    TARGET_OPERAND, // `operand`: a symbol or a number
    TARGET_STORAGE, // operand.symbol is a StorageId; the addend and the part count
    TARGET_BLOCK,   // operand.symbol is an index into MachineCode
    TARGET_SKIP,    // of a branch: it passes over operand.addend instructions of its block
} TargetKind;

typedef enum {
    // Its mode is an absolute one wherever zero page would do too. A branch may go any distance.
    MACHINE_INSTRUCTION,
    // A call by the convention of `call`, with all arguments in their places. Its target is the
    // callee; or with MODE_ABS_INDIRECT, the two bytes of storage that hold the callee's address.
    // The mnemonic is OP_JSR, or OP_JMP where the function may return the callee's way.
    MACHINE_CALL,
    MACHINE_RETURN,
    // Goes to the block that X selects from `table`. It may change A, X and the flags, but not Y.
    MACHINE_DISPATCH,
    MACHINE_UNREACHABLE, // the instruction before it does not run on
} MachineKind;

typedef struct {
    uint8_t kind;     // MachineKind
    uint8_t mnemonic; // Mnemonic
    uint8_t mode;     // Mode
    uint8_t target;   // TargetKind
    bool is_volatile;
    Operand operand;
    ValueId call; // the IR_CALL in Function.ir
    Location where;
} MachineInstruction;

// One that does not end in a jump, a return or a dispatch runs on into the next.
typedef struct {
    VECTOR(MachineInstruction) code;
    Indexes table;
    float frequency;
} MachineBlock;

typedef VECTOR(MachineBlock) MachineCode; // in their final order; the first is the entry

#endif
