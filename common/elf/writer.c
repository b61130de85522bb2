#include "common/elf/writer.h"

#include <libelf.h>
#include <stdlib.h>
#include <string.h>

void writer_init(ElfWriter *writer, Arena *arena, uint16_t type) {
    *writer = (ElfWriter){.arena = arena, .type = type};
    VECTOR_PUSH(arena, &writer->sections, (Section){0});
    VECTOR_PUSH(arena, &writer->symbols, (Elf32_Sym){0});
    VECTOR_PUSH(arena, &writer->strings, 0);
    names_init(&writer->shared_names, arena);
    VECTOR_PUSH(arena, &writer->shared_strings, NO_STRING);
}

StringId writer_string(ElfWriter *writer, const char *text) {
    if (!text)
        return NO_STRING;
    StringId id = writer->strings.count;
    bytes_append(writer->arena, &writer->strings, text, (uint32_t)strlen(text) + 1);
    return id;
}

StringId writer_shared_string(ElfWriter *writer, const char *text) {
    NameId name = text ? names_intern(&writer->shared_names, text, strlen(text)) : NO_NAME;
    if (name == writer->shared_strings.count)
        VECTOR_PUSH(writer->arena, &writer->shared_strings, writer_string(writer, text));
    return writer->shared_strings.at[name];
}

uint32_t writer_add_section(ElfWriter *writer, Section section) {
    VECTOR_PUSH(writer->arena, &writer->sections, section);
    return writer->sections.count - 1;
}

void writer_add_table(ElfWriter *writer, Table table, const void *records, uint32_t count) {
#define TABLE_NAME(enumerator, name, Record) ".chain65." name,
    static const char *const NAMES[] = {TABLES(TABLE_NAME)};
    if (!count)
        return;
    Elf32_Shdr header = {
        .sh_name = writer_string(writer, NAMES[table]),
        .sh_type = table_section_type(table),
        .sh_size = count * table_record_size(table),
        .sh_addralign = sizeof(uint32_t),
        .sh_entsize = table_record_size(table),
    };
    writer_add_section(writer, (Section){.header = header, .data = records});
}

void writer_add_common_tables(ElfWriter *writer, const char *source, const Origins *origins) {
    HeaderRecord *header = ARENA_NEW(writer->arena, HeaderRecord);
    *header = (HeaderRecord){FORMAT_VERSION,         writer_shared_string(writer, source),
                             writer->cpus,           writer->is_native,
                             writer->is_for_machine, writer->wrong_charsets};
    writer_add_table(writer, TABLE_HEADER, header, 1);

    OriginRecord *records = ARENA_ARRAY(writer->arena, OriginRecord, origins->count);
    for (OriginId id = 1; id < origins->count; id++) {
        const Origin *origin = &origins->at[id];
        bool same_path = id > 1 && origin->path == origin[-1].path;
        records[id].path =
            same_path ? records[id - 1].path : writer_shared_string(writer, origin->path);
        records[id].macro = writer_shared_string(writer, origin->macro);
        records[id].parent = origin->parent;
    }
    writer_add_table(writer, TABLE_ORIGINS, records + 1, origins->count - 1);
    writer_add_table(writer, TABLE_ITEMS, writer->item_words.at, writer->item_words.count);
}

static int symbol_type(const Symbol *symbol, const Items *items) {
    if (symbol->kind != SYMBOL_LABEL || !*symbol->name || symbol->item == items->count)
        return STT_NOTYPE;
    switch (items->at[symbol->item].kind) {
    case ITEM_ENTRY: return STT_FUNC;
    case ITEM_BYTES:
    case ITEM_VALUE:
    case ITEM_RESERVE: return STT_OBJECT;
    default: return STT_NOTYPE;
    }
}

void writer_add_symbol(ElfWriter *writer, const Symbol *symbol, const Items *unit_items,
                       uint32_t section, uint32_t value) {
    Elf32_Sym entry = {
        .st_name = *symbol->name ? writer_string(writer, symbol->name)
                                 : writer_shared_string(writer, UNNAMED_SYMBOL),
        .st_value = value,
        .st_size = symbol->size,
        .st_info = (uint8_t)ELF32_ST_INFO(symbol_is_global(symbol) ? STB_GLOBAL : STB_LOCAL,
                                          symbol_type(symbol, unit_items)),
        .st_other = symbol->flags & SYMBOL_ZEROPAGE ? STO_MOS_ZEROPAGE : 0,
        .st_shndx = (uint16_t)section,
    };
    VECTOR_PUSH(writer->arena, &writer->symbols, entry);
}

uint32_t section_flags_of(const Items *items, UnitFlags unit_flags) {
    uint32_t flags = SHF_ALLOC | (unit_flags & UNIT_ZEROPAGE ? SHF_MOS_ZEROPAGE : 0);
    FOR_EACH (item, items)
        if (item_is_instruction(item))
            return flags | SHF_EXECINSTR;
    return flags | SHF_WRITE;
}

static void add_symbols_and_strings(ElfWriter *writer) {
    uint32_t index = writer->sections.count;
    FOR_EACH (section, &writer->sections)
        if (section->header.sh_type == SHT_RELA)
            section->header.sh_link = index;
    uint32_t first_global = writer->symbols.count;
    while (ELF32_ST_BIND(writer->symbols.at[first_global - 1].st_info) != STB_LOCAL)
        first_global--;
    Elf32_Shdr symbols = {
        .sh_name = writer_string(writer, ".symtab"),
        .sh_type = SHT_SYMTAB,
        .sh_size = writer->symbols.count * (uint32_t)sizeof(Elf32_Sym),
        .sh_link = index + 1,
        .sh_info = first_global,
        .sh_addralign = sizeof(uint32_t),
        .sh_entsize = sizeof(Elf32_Sym),
    };
    writer_add_section(writer, (Section){.header = symbols, .data = writer->symbols.at});
    Elf32_Shdr strings = {.sh_type = SHT_STRTAB, .sh_addralign = 1};
    strings.sh_name = writer_string(writer, ".strtab");
    strings.sh_size = writer->strings.count;
    writer_add_section(writer, (Section){.header = strings, .data = writer->strings.at});
}

static Elf_Type data_type(const Elf32_Shdr *header) {
    switch (header->sh_type) {
    case SHT_SYMTAB: return ELF_T_SYM;
    case SHT_RELA: return ELF_T_RELA;
    default: return header->sh_type >= SHT_LOUSER ? ELF_T_WORD : ELF_T_BYTE;
    }
}

static uint32_t size_in_file(const Elf32_Shdr *header) {
    return header->sh_type == SHT_NOBITS ? 0 : header->sh_size;
}

static bool is_loaded(const ElfWriter *writer, const Section *section) {
    return writer->type == ET_EXEC && section->header.sh_flags & SHF_ALLOC &&
           section->header.sh_size;
}

static uint32_t count_loaded(const ElfWriter *writer) {
    uint32_t count = 0;
    FOR_EACH (section, &writer->sections)
        count += is_loaded(writer, section);
    return count;
}

static uint64_t word_aligned(uint64_t offset) {
    return (offset + 3) & ~(uint64_t)3;
}

// Returns where the section headers go. A unit's alignment concerns only its address, so the file
// is not padded to it.
static uint64_t lay_out(ElfWriter *writer) {
    uint64_t offset = sizeof(Elf32_Ehdr) + count_loaded(writer) * sizeof(Elf32_Phdr);
    for (uint32_t i = 1; i < writer->sections.count; i++) {
        Elf32_Shdr *header = &writer->sections.at[i].header;
        if (data_type(header) != ELF_T_BYTE)
            offset = word_aligned(offset);
        header->sh_offset = (uint32_t)offset;
        offset += size_in_file(header);
    }
    return word_aligned(offset);
}

static uint32_t processor_flags(CpuSet cpus) {
    return EF_MOS_6502 | EF_MOS_BCD | (cpus & CPU_6502X ? EF_MOS_UNDOCUMENTED : 0) |
           (cpus & (CPU_65SC02 | CPU_65C02) ? EF_MOS_65C02 : 0) |
           (cpus & CPU_65C02 ? EF_MOS_ROCKWELL | EF_MOS_WDC : 0);
}

enum {
    LARGEST_BUFFER = 128 << 10 // few system calls, yet little fresh memory
};

// libelf's elf_update needs several allocations and a system call for each of thousands of
// sections. So we have it only translate records into the file's byte order, and write them from
// one buffer.
typedef struct {
    FILE *stream; // which keeps any write error
    Bytes pending;
    uint64_t offset; // of the next record
} Encoder;

static void encoder_flush(Encoder *encoder) {
    fwrite(encoder->pending.at, 1, encoder->pending.count, encoder->stream);
    encoder->pending.count = 0;
}

// Appends `size` bytes, which are whole records of the type.
static void encode(Encoder *encoder, Elf_Type type, const void *records, size_t size) {
    Bytes *pending = &encoder->pending;
    encoder->offset += size;
    for (const char *next = records; size;) {
        size_t room = pending->capacity - pending->count;
        size_t part = size <= room ? size : room - room % elf32_fsize(type, 1, EV_CURRENT);
        Elf_Data from = {
            .d_buf = (void *)next, .d_type = type, .d_version = EV_CURRENT, .d_size = part};
        Elf_Data to = {
            .d_buf = pending->at + pending->count, .d_version = EV_CURRENT, .d_size = room};
        elf32_xlatetof(&to, &from, ELFDATA2LSB); // fails only for want of room or of whole records
        pending->count += (uint32_t)part;
        next += part;
        size -= part;
        if (size)
            encoder_flush(encoder);
    }
}

static void encoder_pad_to(Encoder *encoder, uint64_t offset) {
    while (encoder->offset < offset)
        encode(encoder, ELF_T_BYTE, "", 1);
}

static void put_file_header(const ElfWriter *writer, Encoder *encoder, uint32_t section_headers) {
    uint16_t loaded = (uint16_t)count_loaded(writer);
    Elf32_Ehdr header = {
        .e_ident = {ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3, ELFCLASS32, ELFDATA2LSB, EV_CURRENT},
        .e_type = writer->type,
        .e_machine = EM_MOS,
        .e_version = EV_CURRENT,
        .e_entry = writer->entry,
        .e_phoff = loaded ? sizeof header : 0,
        .e_shoff = section_headers,
        .e_flags = processor_flags(writer->cpus),
        .e_ehsize = sizeof header,
        .e_phentsize = loaded ? sizeof(Elf32_Phdr) : 0,
        .e_phnum = loaded,
        .e_shentsize = sizeof(Elf32_Shdr),
        .e_shnum = (uint16_t)writer->sections.count,
        .e_shstrndx = (uint16_t)(writer->sections.count - 1),
    };
    encode(encoder, ELF_T_EHDR, &header, sizeof header);
}

static int by_address(const void *a, const void *b) {
    const Elf32_Phdr *left = a, *right = b;
    if (left->p_vaddr != right->p_vaddr)
        return left->p_vaddr < right->p_vaddr ? -1 : 1;
    return (left->p_offset > right->p_offset) - (left->p_offset < right->p_offset);
}

static void put_program_headers(const ElfWriter *writer, Encoder *encoder) {
    uint32_t count = count_loaded(writer);
    Elf32_Phdr *headers = ARENA_ARRAY(writer->arena, Elf32_Phdr, count), *next = headers;
    FOR_EACH (section, &writer->sections) {
        const Elf32_Shdr *header = &section->header;
        if (is_loaded(writer, section))
            *next++ = (Elf32_Phdr){
                .p_type = PT_LOAD,
                .p_offset = header->sh_offset,
                .p_vaddr = header->sh_addr,
                .p_paddr = section->load_address,
                .p_filesz = size_in_file(header),
                .p_memsz = header->sh_size,
                .p_flags = PF_R | (header->sh_flags & SHF_WRITE ? PF_W : 0) |
                           (header->sh_flags & SHF_EXECINSTR ? PF_X : 0),
                .p_align = 1,
            };
    }
    qsort(headers, count, sizeof *headers, by_address);
    encode(encoder, ELF_T_PHDR, headers, count * sizeof *headers);
}

static void put_file(const ElfWriter *writer, Encoder *encoder, uint32_t section_headers) {
    put_file_header(writer, encoder, section_headers);
    put_program_headers(writer, encoder);
    FOR_EACH (section, &writer->sections) {
        const Elf32_Shdr *header = &section->header;
        encoder_pad_to(encoder, header->sh_offset);
        encode(encoder, data_type(header), section->data, size_in_file(header));
    }
    encoder_pad_to(encoder, section_headers);
    FOR_EACH (section, &writer->sections)
        encode(encoder, ELF_T_SHDR, &section->header, sizeof section->header);
    encoder_flush(encoder);
}

// Returns the file's size, or 0 after reporting that it is too large.
static uint32_t complete(ElfWriter *writer, Outputs *outputs, const char *path) {
    add_symbols_and_strings(writer);
    uint64_t size = lay_out(writer) + writer->sections.count * sizeof(Elf32_Shdr);
    if (writer->sections.count < SHN_LORESERVE && size <= MAX_INPUT_SIZE)
        return (uint32_t)size;
    report_unwritable(outputs, path, "it would pass the limit of 256 MB or 65,279 sections");
    return 0;
}

static void put_whole(const ElfWriter *writer, FILE *stream, uint32_t size) {
    uint32_t capacity = size < LARGEST_BUFFER ? size : LARGEST_BUFFER;
    Encoder encoder = {stream, .pending = {arena_alloc(writer->arena, capacity), 0, capacity}};
    elf_version(EV_CURRENT);
    setvbuf(stream, NULL, _IONBF, 0);
    put_file(writer, &encoder, size - writer->sections.count * (uint32_t)sizeof(Elf32_Shdr));
}

bool writer_finish(ElfWriter *writer, Outputs *outputs, const char *path) {
    uint32_t size = complete(writer, outputs, path);
    FILE *stream = size ? outputs_open(outputs, path) : NULL;
    if (stream)
        put_whole(writer, stream, size);
    return stream;
}

bool writer_finish_in_memory(ElfWriter *writer, Outputs *outputs, const char *path, Bytes *file) {
    uint32_t size = complete(writer, outputs, path);
    if (!size)
        return false;
    *file = (Bytes){arena_alloc(writer->arena, size + 1), size, size + 1}; // a stream adds a NUL
    FILE *stream = fmemopen(file->at, file->capacity, "w");
    if (!stream) {
        report_unwritable(outputs, path, "there is not enough memory");
        return false;
    }
    put_whole(writer, stream, size);
    fclose(stream);
    return true;
}
