// The tables that take the place of globals and of local arrays.
#ifndef LD65X_COMPILE_COLUMNS_TABLES_H
#define LD65X_COMPILE_COLUMNS_TABLES_H

#include "ld65x/compile/columns/classes.h"

typedef struct {
    Indexes objects; // GlobalIds
    int64_t origin;  // an offset in the class at which a row begins
    uint32_t width, rows;
    SymbolId *columns;
    bool is_local; // it stands for one slot, and its columns are SlotIds
} Table;

typedef struct {
    Compilation *compilation;
    Arena *arena;
    PointerClasses classes;
    Table **of_class; // by ClassId; NULL for one that stays as it is
    uint32_t *starts; // by GlobalId: where its first byte lies in its table, row after row

} Tables;

// Chooses the tables, makes their columns, and mends the pointers that globals begin with. False if
// there is none.
bool make_tables(Tables *tables);

// The row that an address leads to; the global is in a table.
int32_t row_of_address(Tables *tables, Operand address);

static inline uint32_t column_of(const Table *table, Reference reference) {
    return residue(reference.offset - table->origin, table->width);
}

#endif
