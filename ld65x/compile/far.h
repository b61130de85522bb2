// A __far pointer has a third byte, the number of a bank. This leaves only ordinary addresses in
// the IR. Where there are banks, what is read through one goes by a routine that maps its bank.
#ifndef LD65X_COMPILE_FAR_H
#define LD65X_COMPILE_FAR_H

#include "ld65x/compile/core/compilation.h"

// It comes before `gather`.
void lower_far_accesses(Compilation *compilation);

#endif
