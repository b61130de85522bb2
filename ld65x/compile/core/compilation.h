// The state that the passes of the C back end share: the functions and the variables of the whole
// program. Each group of fields names the pass that fills it.
#ifndef LD65X_COMPILE_CORE_COMPILATION_H
#define LD65X_COMPILE_CORE_COMPILATION_H

#include "ld65x/compile/core/machine.h"
#include "ld65x/program/link.h"

// Element 0 of each table is a blank.
typedef uint32_t FunctionId;
typedef uint32_t GlobalId;
enum {
    NO_FUNCTION = 0,
    NO_GLOBAL = 0,
};

typedef struct Conventions Conventions;
typedef struct Effects Effects;
typedef struct Range Range; // see ssa/range.h

typedef struct {
    // gather
    IrFunction *ir; // NULL once nothing needs the function
    const char *name;
    ProcId proc;
    bool is_visible;    // something other than C's code and data names it, or it is a root
    bool is_pointed_at; // assembly takes its address, and may hand that to C
    bool is_in_handler; // an interrupt may lead to it

    // calls
    bool is_address_taken;  // with is_visible, it keeps its parameters and the standard convention
    bool was_target;        // of a call through a pointer, though that may since have gone
    uint32_t cycle;         // the same number for all that can lead to one another; 0 if none can
    float frequency;        // how often it is guessed to run, where main runs once
    const Effects *effects; // NULL while they are unknown

    // whole program. NULL while unknown.
    const Range *parameter_ranges; // one for each
    const Range *result_range;

    // conventions, select
    Convention convention;
    IrFunction *bytes; // `ir` split into bytes and scheduled, if a dump is asked for
    MachineCode code;
    float cost;                       // of that, in bytes
    const Surroundings *surroundings; // NULL unless it is a fragment
} Function;

// A variable or a constant of static storage that C defines, which is a unit to itself.
typedef struct {
    // gather
    SymbolId symbol;
    UnitId unit;
    uint32_t size;
    bool is_constant; // nothing writes it, so its unit's items say what it holds
    bool is_visible;  // something other than C's code and data names it, or its address is fixed
    bool is_shared;   // an interrupt may use it at any moment, so its accesses count as volatile

    // zeropage
    float zeropage_gain; // for each byte, if the linker has moved it there; or else 0

    // calls. True until that pass has run.
    bool escapes; // a pointer that is not plainly derived from its name may lead into it

    // whole program. NULL while unknown.
    const Range *range; // of what a load of all of it gives; or of each byte, if its width is 1
} Global;

// Where a call through a pointer, or of assembly, may lead.
typedef struct {
    Indexes functions; // the FunctionIds that it may call, or that the assembly may; rising
    Indexes assembly;  // the labels of assembly that a pointer may hold
    bool is_complete;  // it leads straight to one of those, and never to assembly
    bool runs_more;    // assembly may also enter the program afresh, or a module may call back
    const Effects *effects;
} Targets;

typedef struct {
    Link *link;
    Arena *arena;
    VECTOR(Function) functions;
    VECTOR(Global) globals;
    VECTOR(Storage) storage;
    Indexes function_of; // by SymbolId, as far as it goes; after `gather` IR names only definitions
    Indexes global_of;
    bool is_propagated;          // no more facts will come across calls
    Indexes order;               // FunctionIds, callees first
    Indexes pointed_assembly;    // gather: the labels of assembly that a pointer of C may lead to
    Indexes assembly_named_by_c; // gather: the labels of code whose address C takes
    Conventions *conventions;
    const IrCounts *counts;  // NULL without a profile that has some of the program
    float weight_of_run;     // with one: the `frequency` of a function that ran once
    uint32_t size;           // instructions of all functions, once selection has begun
    float guessed_cycles;    // of a run of the program, once the optimiser of loops has begun
    VECTOR(Targets) targets; // calls: by the `index` of such an IR_CALL; element 0 is a blank
    // Its code goes among statements of assembly, so it may add no table, and only such routines as
    // can be copied for each context.
    bool is_in_assembly;
} Compilation;

void start_compilation(Compilation *compilation, Link *link, Arena *arena);

static inline Function *function_at(const Compilation *compilation, FunctionId id) {
    return &compilation->functions.at[id];
}

static inline FunctionId function_named(const Compilation *compilation, SymbolId symbol) {
    return symbol < compilation->function_of.count ? compilation->function_of.at[symbol] : 0;
}

static inline GlobalId global_named(const Compilation *compilation, SymbolId symbol) {
    return symbol < compilation->global_of.count ? compilation->global_of.at[symbol] : 0;
}

// The function of C that a call names, or NO_FUNCTION.
static inline FunctionId direct_callee(const Compilation *compilation, const IrFunction *caller,
                                       const IrValue *call) {
    const IrValue *target = ir_value(caller, ir_resolve(caller, call->operands[0]));
    return target->op == IR_ADDRESS && !target->address.addend
               ? function_named(compilation, target->address.symbol)
               : NO_FUNCTION;
}

// For any other call. NULL if it is newer than the last find_calls.
static inline const Targets *targets_of_call(const Compilation *compilation, const IrValue *call) {
    return call->index ? &compilation->targets.at[call->index] : NULL;
}

static inline StorageId add_storage(Compilation *compilation, Storage storage) {
    VECTOR_PUSH(compilation->arena, &compilation->storage, storage);
    return compilation->storage.count - 1;
}

static inline const Proc *function_proc(const Compilation *compilation, FunctionId id) {
    return &compilation->link->program.procs.at[function_at(compilation, id)->proc];
}

// They make the tables of functions and globals lead from a label.
FunctionId enter_function(Compilation *compilation, SymbolId label, Function function);
GlobalId enter_global(Compilation *compilation, SymbolId label, Global global);

// Under --profile, lets its counts take the place of guesses.
void take_profile(Compilation *compilation);

// How many bytes of code it is worth to save one cycle in each run of a block of this frequency.
float worth_of_cycle(const Function *function, float frequency);

// A new and empty proc, which is placed like the unit of `model`, if there is one.
ProcId add_proc_like(Link *link, SymbolId model, const char *name, Location where);

// A new function with a label of its own, which becomes ir->symbol. If that was set, as in a clone,
// the new one is placed like the old. It moves the others.
FunctionId add_function(Compilation *compilation, IrFunction *ir, const char *name);

// A new global that holds a copy of these bytes, or with NULL zeros. It moves the others.
GlobalId add_global(Compilation *compilation, const char *name, const uint8_t *bytes, uint32_t size,
                    bool is_constant);

// What a global holds when the program starts: a number, or a byte of an address.
Operand initial_byte(const Compilation *compilation, GlobalId global, uint32_t offset);

// The label of a routine of the run-time library, such as "__mul16", for an IR_CALL.
SymbolId runtime_routine(Compilation *compilation, const char *name);

// The label of two bytes of zero page that point just past the free memory when the program starts.
// The stack of recursive functions grows down from there.
SymbolId stack_pointer(Compilation *compilation);

// True if the symbol's bytes are sure to lie in zero page.
bool lies_in_zeropage(const Compilation *compilation, SymbolId symbol);

// How this IR_CALL of the function's `ir` hands over its arguments and its result.
Convention convention_of_call(Compilation *compilation, FunctionId caller, ValueId id);

#endif
