// Writes and reads three groups of an object's tables: those that say which modules it is a part
// of, with their properties and exports, the declarations and functions of C, and those that hold
// its DebugInfo.
#ifndef COMMON_ELF_OBJECT_TABLES_H
#define COMMON_ELF_OBJECT_TABLES_H

#include "common/elf/reader.h"
#include "common/elf/writer.h"

// `symbol_index` gives each symbol's place in the symbol table.
void put_module_tables(ElfWriter *writer, const Object *object, const uint32_t *symbol_index);
void put_declarations(ElfWriter *writer, const Object *object, const uint32_t *symbol_index);
void put_functions(ElfWriter *writer, const Object *object, const uint32_t *symbol_index);
void put_debug_tables(ElfWriter *writer, const DebugInfo *debug, const uint32_t *symbol_index);

// After the file's units, symbols and procs, and before its ObjectFile is added.
void take_module_tables(ElfReader *reader, Object *object);
void take_declarations(ElfReader *reader, Object *object);
void take_functions(ElfReader *reader, Object *object);
void take_debug_tables(ElfReader *reader, Object *object);

#endif
