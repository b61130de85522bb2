// Gathers the parts of an ELF file, lays them out and writes them.
#ifndef COMMON_ELF_WRITER_H
#define COMMON_ELF_WRITER_H

#include "common/elf/format.h"
#include "common/files.h"
#include "common/names.h"

typedef struct {
    Elf32_Shdr header;     // the writer chooses sh_offset
    const void *data;      // must last until the file is written
    uint32_t load_address; // in a linked file
} Section;

typedef struct {
    Arena *arena;
    uint16_t type; // ET_REL or ET_EXEC
    CpuSet cpus;
    bool is_native, is_for_machine;
    CharsetSet wrong_charsets;
    uint32_t entry;
    VECTOR(Section) sections;  // by index
    VECTOR(Elf32_Sym) symbols; // by index, the local ones first
    Indexes item_words;
    OriginId last_origin; // of the last item
    Bytes strings;        // of sections, symbols and tables alike
    NameTable shared_names;
    Indexes shared_strings; // by NameId
} ElfWriter;

void writer_init(ElfWriter *writer, Arena *arena, uint16_t type);

// Both give NO_STRING for NULL. The second stores a text once however often it is asked.
StringId writer_string(ElfWriter *writer, const char *text);
StringId writer_shared_string(ElfWriter *writer, const char *text);

uint32_t writer_add_section(ElfWriter *writer, Section section);
void writer_add_table(ElfWriter *writer, Table table, const void *records, uint32_t count);

// Adds the tables that every file has: the header, the origins, and the items put so far.
void writer_add_common_tables(ElfWriter *writer, const char *source, const Origins *origins);

// Enters a symbol of the model, at the section and value that the caller has worked out.
void writer_add_symbol(ElfWriter *writer, const Symbol *symbol, const Items *unit_items,
                       uint32_t section, uint32_t value);

// The flags of the section that holds a unit.
uint32_t section_flags_of(const Items *items, UnitFlags unit_flags);

// False after reporting why.
bool writer_finish(ElfWriter *writer, Outputs *outputs, const char *path);

// The same, but the file is only made in memory, to become a part of the one at `path`.
bool writer_finish_in_memory(ElfWriter *writer, Outputs *outputs, const char *path, Bytes *file);

#endif
