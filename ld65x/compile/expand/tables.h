// The tables that expanded code looks into. Sites that need the same bytes share them.
#ifndef LD65X_COMPILE_EXPAND_TABLES_H
#define LD65X_COMPILE_EXPAND_TABLES_H

#include "ld65x/compile/core/compilation.h"

typedef struct Tables Tables;

Tables *start_tables(Arena *arena, Compilation *compilation);

// The address of these bytes, each a number or a part of an address.
Operand table_with(Tables *tables, const Operand *bytes, unsigned count);

// Notes that a site could use these bytes, and returns how many sites have said so. The sites are
// numbered from 1, and one that is not above those before does not count again.
unsigned ask_for_table(Tables *tables, uint32_t site, const Operand *bytes, unsigned count);

#endif
