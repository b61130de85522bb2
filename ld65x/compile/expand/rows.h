// Products that select a row of an array, as in a[y][x]. An access stays inside its object, so y is
// below the number of rows, however little its range says; and a table can hold each row's address.
#ifndef LD65X_COMPILE_EXPAND_ROWS_H
#define LD65X_COMPILE_EXPAND_ROWS_H

#include "ld65x/compile/expand/ways.h"
#include "ld65x/compile/ssa/ranges.h"

typedef struct Rows Rows;

// The constant by which a value of 16 bits multiplies or shifts its first operand; or else 0.
int32_t stride_of(const IrFunction *function, const IrValue *value);

const Rows *find_rows(Arena *arena, const Compilation *compilation, const IrFunction *function,
                      const IrGraph *graph, const Ranges *ranges);

// Narrows the range of the site's first operand to the values for which its result matters, and
// fills in its `rows`.
void describe_rows(const Rows *rows, Site *site);

#endif
