// Turns formulas into the IR of a fragment; see compile/fragments/fragments.h.
#ifndef LD65X_GENERATE_STATEMENTS_LOWERING_H
#define LD65X_GENERATE_STATEMENTS_LOWERING_H

#include "ld65x/compile/core/machine.h"
#include "ld65x/generate/statements/known.h"
#include "ld65x/generate/statements/terms.h"

// The bytes near one address that are named in one way. Each is a slot of the IR.
typedef struct {
    Operand address; // that lies at MIDDLE_OF_SLOT
    bool is_zeropage;
    uint8_t column;
} Neighbourhood;

enum {
    MIDDLE_OF_SLOT = 0x4000
};

typedef struct {
    MemoryByte byte;
    ValueId value;
    bool is_written;
    bool is_of_pointer; // half of one that it goes through
    ValueId index;
} ByteAccess;

typedef struct {
    const Generator *generator;
    Arena *arena;
    IrBuilder builder;
    const Known *known;
    RegisterSet kept;
    bool reuses_kept;                  // a variable is taken from a kept register, or from a test
    bool could_reuse;                  // there is such a one
    bool is_uncut;                     // an address that is assigned to a byte must fit it
    ValueId registers[REGISTER_COUNT]; // as the code leaves them; NO_VALUE if it does not set them
    ValueId target_index;              // of a target such as [name,[i]]
    BlockId test_block;                // of a choice, whose arms may use what it has read
    VECTOR(Neighbourhood) slots;       // by SlotId, less 1
    VECTOR(ByteAccess) accesses;
} Lowering;

// accesses.c: the operands and the targets.

// True if the program has no handlers and no tasks.
bool runs_alone(const Generator *generator);
// True if no handler and no other task can use the variable.
bool is_unshared(const Generator *generator, Operand variable);
bool may_share_memory(const Generator *generator, MemoryByte written, MemoryByte other);
bool may_read_chip(const Link *link, const Term *term);

// `index` is for an indexed mode. A chip's byte is read each time, and any other once.
ValueId read_byte(Lowering *lowering, MemoryByte byte, ValueId index);
void write_byte(Lowering *lowering, MemoryByte byte, ValueId index, ValueId value);
// Reads one byte of an operand in memory; or unless `stored` is NO_VALUE, writes it.
ValueId access_memory(Lowering *lowering, const Item *note, unsigned offset, ValueId index,
                      ValueId stored);
// The same for one of these bytes of a plain variable, by an index from the first. No block that
// stores so may read the variable afterwards.
ValueId access_among(Lowering *lowering, const Item *note, Extent bytes, ValueId index,
                     ValueId stored);
ValueId read_register(Lowering *lowering, int number);
// Of the term's own width. `index` is for a term that is indexed by a value.
ValueId read_operand(Lowering *lowering, const Term *operand, ValueId index);
void write_target(Lowering *lowering, const Term *target, ValueId index, ValueId value);
// What is known of the registers, in terms of the slots.
Surroundings describe_surroundings(const Lowering *lowering);
void order_overlapping_accesses(Lowering *lowering);

// lowering.c: the arithmetic.

extern const IrOp IR_OF[EXPR_OPERATOR_COUNT]; // for the binary operators, on unsigned values

ValueId lowered_number(Lowering *lowering, unsigned width, uint64_t number);
ValueId lowered_operation(Lowering *lowering, IrOp op, ValueId left, ValueId right);
ValueId resized_value(Lowering *lowering, ValueId value, unsigned width); // with zeros
ValueId byte_of_value(Lowering *lowering, ValueId value, unsigned index);
ValueId with_higher_byte(Lowering *lowering, ValueId low, ValueId byte);

ValueId lower_unary(Lowering *lowering, Operator op, ValueId value);
ValueId compare_sides(Lowering *lowering, Operator op, const ValueId sides[2], bool is_signed);

// Two ways that the code may go, of which the first is taken unless `test` is 0.
typedef struct {
    BlockId arms[2];
} Fork;

Fork fork_on(Lowering *lowering, ValueId test, IrFlags likelihood);
// The arms must still be one block each. Gives the value of the one that ran, if they have any.
ValueId join_arms(Lowering *lowering, Fork fork, ValueId first, ValueId second);

// By 0, the quotient is all ones and the remainder is the dividend.
ValueId lower_division(Lowering *lowering, IrOp op, ValueId dividend, ValueId divisor);

void lower_assignment(Lowering *lowering, const Term *target, const Term *value);
// Gives 0 or 1, and in `sides` what it has compared.
ValueId lower_comparison(Lowering *lowering, const Term *comparison, ValueId sides[2]);

// The fragment jumps unless this is NO_VALUE or 0.
void finish_lowering(Lowering *lowering, ValueId jumps);

// typed.c

// The low `width` bytes of the term times 2 to the power of `scale`, rounded down.
ValueId lower_at_scale(Lowering *lowering, const Term *term, unsigned scale, unsigned width);
ValueId read_typed_operand(Lowering *lowering, const Term *operand); // its bytes, as they are
void lower_typed_assignment(Lowering *lowering, const Term *target, const Term *value);
ValueId lower_typed_comparison(Lowering *lowering, const Term *comparison, ValueId sides[2]);

// sums.c

// True if the value is the target plus or minus something, and the target is plain memory.
bool is_sum_in_place(const Link *link, const Term *target, const Term *value);
// False, with nothing lowered, unless the value is the target plus or minus a narrower one.
bool lower_sum_in_place(Lowering *lowering, const Term *target, const Term *value);

// digits.c

unsigned digit_bytes(Wide most);
ValueId binary_of_digits(Lowering *lowering, ValueId digits);
// The last digits of the term's whole part, as a bcd of `size` bytes.
ValueId lower_digits(Lowering *lowering, const Term *term, unsigned size);

#endif
