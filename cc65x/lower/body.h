// The state of lowering one function's body, and the pieces that its files share.
//
// A scalar is a value of the IR, and so is a struct of up to MAX_WIDTH bytes. A larger struct is
// handled by the address of memory that holds it. Void and an empty struct are NO_VALUE.
#ifndef CC65X_LOWER_BODY_H
#define CC65X_LOWER_BODY_H

#include "cc65x/lower/lowering.h"

// What an lvalue stands for.
typedef struct {
    ValueId address;
    const Type *type;
    uint8_t bit_offset, bit_width; // as in a RecordMember
} Lvalue;

typedef struct {
    Lowering *lowering;
    const Entity *entity;
    IrFunction *function;
    IrBuilder builder; // after a jump it has a block that nothing leads to
    ValueId *homes;    // the address of each automatic variable, by Entity.number
    BlockId *labels;   // by LabelNumber
    BlockId break_target, continue_target;
    Indexes successor_numbers;  // by BlockId: its place after the last switch that led there
    ValueId result_address;     // of a large struct
    ValueId variable_arguments; // the address of those that it is given
    SlotId argument_slot;       // for those that it gives
    Indexes scratch_slots;      // for large structs, which last to the end of a statement
    uint32_t busy_scratch_slots;
    const Node *only_read; // the variable that the load in hand reads a part of
    SymbolId *tables;      // see constant_table; by Entity.number
} Body;

#define BUILD(body, op, width, ...) IR_BUILD(&(body)->builder, op, width, __VA_ARGS__)

static inline bool is_large(const Type *type) {
    return type_size(type) > MAX_WIDTH;
}

static inline unsigned width_of(const Body *body, ValueId value) {
    return ir_value(body->function, value)->width;
}

static inline ValueId number(const Body *body, unsigned width, uint64_t value) {
    return ir_constant(body->function, width, value);
}

// blocks.c

BlockId new_block(const Body *body);
void jump_to(Body *body, BlockId target);
void run_into(Body *body, BlockId block); // and go on there
void branch_to(Body *body, ValueId value, BlockId if_true, BlockId if_false);
// With a return or IR_UNREACHABLE. The operand may be NO_VALUE.
void end_block(Body *body, IrOp op, ValueId operand);

// memory.c

ValueId resize_value(Body *body, ValueId value, unsigned width, bool is_signed);
ValueId add_offset(Body *body, ValueId address, int32_t offset);
ValueId address_of_symbol(const Body *body, SymbolId symbol, const Type *type);
ValueId home_of(Body *body, const Entity *variable);
// Memory that lasts to the end of the statement.
Lvalue scratch_memory(Body *body, const Type *type);
ValueId load_lvalue(Body *body, Lvalue from);
// Gives what the lvalue then holds, without reading it.
ValueId store_lvalue(Body *body, Lvalue to, ValueId value);
void copy_lvalue(Body *body, Lvalue to, Lvalue from);

// expressions.c

Lvalue lower_lvalue(Body *body, const Node *node);
ValueId lower_value(Body *body, const Node *node);
void lower_into(Body *body, Lvalue to, const Node *node);
void lower_condition(Body *body, const Node *node, BlockId if_true, BlockId if_false);

// operators.c

ValueId convert_value(Body *body, ValueId value, const Type *from, const Type *to);
// For ADD to POINTER_DIFFERENCE. The type is that of the left operand.
ValueId apply_operator(Body *body, NodeKind operation, const Type *type, int32_t scale,
                       ValueId left, ValueId right);
// A byte of 0 or 1, for EQUAL to GREATER_EQUAL.
ValueId compare_values(Body *body, NodeKind comparison, const Type *type, ValueId left,
                       ValueId right);

// calls.c

// `result` is where a large struct is to go, or NO_VALUE for anywhere.
ValueId lower_call(Body *body, const Node *node, ValueId result);
ValueId lower_va_arg(Body *body, const Node *node);
void lower_trap(Body *body);
void lower_asm(Body *body, const AsmText *text);

// initializers.c

void initialize_local(Body *body, const Entity *variable);
// Static data with the contents of a const array or struct, or NO_SYMBOL if those vary. Reading
// from there mostly leaves the variable unused, and so saves filling it in each call.
SymbolId constant_table(Body *body, const Entity *variable);

// statements.c

void lower_statement(Body *body, const Stmt *statement);

#endif
