// An operation as a call of a routine.
#ifndef LD65X_COMPILE_EXPAND_CALLS_H
#define LD65X_COMPILE_EXPAND_CALLS_H

#include "ld65x/compile/expand/routines.h"
#include "ld65x/compile/expand/ways.h"

// Its variant is an index into ROUTINES. The cost leaves out the routine's own bytes.
Way use_routine;

// The `op` of the routines that may do this operation.
IrOp family_of(IrOp op);

#endif
