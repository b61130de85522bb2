// Building static single assignment form. Given what a variable holds at the ends of some blocks,
// this finds what it holds anywhere, and makes the phis that are needed and no others.
#ifndef LD65X_COMPILE_SSA_VARIABLES_H
#define LD65X_COMPILE_SSA_VARIABLES_H

#include "common/ir/graph.h"

typedef struct Variables Variables;
typedef uint32_t VariableId; // from 1

Variables *start_variables(Arena *arena, IrFunction *function, const IrGraph *graph);
VariableId new_variable(Variables *variables, unsigned width, const char *name);
// A promise that saves time: this block defines it, and no value from before the block is asked
// for.
void confine_variable(Variables *variables, VariableId variable, BlockId home);
// Of several for one block, the last counts. All come before the first question about the variable.
void set_variable_at_end(Variables *variables, VariableId variable, BlockId block, ValueId value);
ValueId variable_on_entry(Variables *variables, VariableId variable, BlockId block);
ValueId variable_on_exit(Variables *variables, VariableId variable, BlockId block);
// Puts the new phis into their blocks.
void finish_variables(Variables *variables);

// Code has been duplicated, and `twin`, in another block, is a second definition of `original`.
typedef struct {
    ValueId original, twin;
} Twin;

// Gives each use of an original the definition that reaches it, and then tidies. A use in a twin's
// block that still names the original means its value on entry, so an IR_COPY can be a phi's twin.
void repair_ssa(IrFunction *function, const Twin *twins, uint32_t count);

#endif
