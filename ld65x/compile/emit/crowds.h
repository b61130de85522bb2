// The packer's time grows with the square of the temporaries that are live at once. Where a
// function has hundreds of them, the long-lived cold ones become parts of a single temporary.
#ifndef LD65X_COMPILE_EMIT_CROWDS_H
#define LD65X_COMPILE_EMIT_CROWDS_H

#include "ld65x/compile/core/compilation.h"

void merge_crowded_storage(Compilation *compilation);

#endif
