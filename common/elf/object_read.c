// Reads an ELF object into the object model. Each section is a unit. Its items come from the packed
// table, and their operands from its bytes or its relocations, so the three must agree. The linker
// reads all its files into one Object, so every id is moved up past those of the earlier files.
#include "common/cc65/cc65.h"
#include "common/elf/object_file.h"

#include "common/elf/item_records.h"
#include "common/elf/object_rules.h"
#include "common/elf/object_tables.h"
#include "common/elf/relocations.h"
#include "common/expression.h"
#include "common/inlining.h"

#include <string.h>
#include <sys/param.h>

enum {
    LONGEST_RUN = 256,
    // What may differ between the records of a run, beside the instruction and its size.
    FREE_BITS = RECORD_HAS_RELOCATION | (ITEM_SIGNED | ITEM_GENERATED | ITEM_RIGID)
                                            << RECORD_FLAGS_SHIFT,
};

// By mode: the bits of an instruction's operand that its bytes hold.
static const uint16_t NUMBER_MASKS[MODE_COUNT] = {
    [MODE_IMMEDIATE] = 0xff,      [MODE_ZP] = 0xff,
    [MODE_ZP_X] = 0xff,           [MODE_ZP_Y] = 0xff,
    [MODE_ZP_INDIRECT] = 0xff,    [MODE_ZP_X_INDIRECT] = 0xff,
    [MODE_ZP_INDIRECT_Y] = 0xff,  [MODE_ABS] = 0xffff,
    [MODE_ABS_X] = 0xffff,        [MODE_ABS_Y] = 0xffff,
    [MODE_ABS_INDIRECT] = 0xffff, [MODE_ABS_X_INDIRECT] = 0xffff,
};

typedef struct {
    ElfReader elf;
    Object *object;
    uint64_t bytes_read;

    // Of the unit being read.
    Records bytes, relocations;
    uint32_t next_relocation;
} ObjectReader;

static bool require(ObjectReader *reader, bool holds, const char *fault) {
    return reader_require(&reader->elf, holds, fault);
}

static Operand make_operand(ObjectReader *reader, uint32_t symbol, int32_t addend, uint32_t part) {
    require(reader, part <= (symbol ? PART_HIGH : PART_WHOLE), "an operand is malformed");
    return (Operand){reader_id(&reader->elf, TABLE_SYMBOLS, symbol), addend, (uint8_t)part};
}

static inline void take_relocation(ObjectReader *reader, Item *item) {
    if (!require(reader, reader->next_relocation < reader->relocations.count,
                 "a relocation is missing"))
        return;
    const Elf32_Rela *entry =
        (const Elf32_Rela *)reader->relocations.at + reader->next_relocation++;
    uint32_t type = ELF32_R_TYPE(entry->r_info);
    item->operand =
        make_operand(reader, ELF32_R_SYM(entry->r_info), entry->r_addend, relocation_part(type));
    require(reader,
            type != R_MOS_NONE && type == relocation_type(item) &&
                entry->r_offset == item->offset + field_of(item).start,
            "a relocation does not match its item");
}

static void take_number(ObjectReader *reader, Item *item) {
    Field field = field_of(item);
    uint32_t number = item->kind == ITEM_BYTES ? item->offset : 0;
    for (uint32_t i = 0; i < field.width; i++)
        number |= (uint32_t)((const uint8_t *)reader->bytes.at)[item->offset + field.start + i]
                  << 8 * i;
    item->operand.addend = (int32_t)number;
}

static bool bytes_agree(const ObjectReader *reader, const Item *item) {
    const uint8_t *bytes = reader->bytes.at;
    if (!bytes)
        return !item->size || item->kind == ITEM_RESERVE || item->kind == ITEM_ALIGN;
    return item->kind != ITEM_INSTRUCTION || bytes[item->offset] == (uint8_t)item->instruction;
}

// Room must have been made with expect_items.
static void read_item(ObjectReader *reader, Unit *unit, uint32_t unit_size) {
    Item *item = &unit->items.at[unit->items.count++];
    *item = (Item){.offset = unit->size};
    bool has_relocation = take_item_record(&reader->elf, item);
    const char *fault = item_shape_fault(item);
    if (!require(reader, !fault, fault) ||
        !require(reader, item->size <= unit_size - unit->size, "an item runs past its section") ||
        !require(reader, bytes_agree(reader, item), "an item does not match its bytes"))
        return;
    unit->size += item->size;
    unit->kinds |= KIND_BIT(item->kind);
    // Marks the unit as one that file_fault must check, to see that the displacement does follow.
    if (item->kind == ITEM_INSTRUCTION && INSTRUCTIONS[item->instruction].mode == MODE_ZP_RELATIVE)
        unit->kinds |= KIND_BIT(ITEM_DISPLACEMENT);
    if (has_relocation)
        take_relocation(reader, item);
    else
        take_number(reader, item);
}

// Instructions that follow one another, and which of them have relocations.
typedef struct {
    Item *items;
    uint32_t count, relocated_count;
    uint8_t relocated[LONGEST_RUN];
} Run;

// Decodes up to `most` ordinary instructions, and stops at any other item or at one that is
// damaged. It always reads three bytes, so it also stops short of the section's end.
OUT_OF_LINE static void fill_run(Run *run, const uint32_t *words, uint32_t most, Records section,
                                 uint32_t offset, OriginId origin) {
    const uint8_t *bytes = section.at;
    Item *item = run->items;
    uint8_t *relocated = run->relocated;
    uint32_t count = 0;
    for (; count < most; count++, item++, words += FEWEST_RECORD_WORDS) {
        uint32_t word = words[0];
        InstructionId id = recorded_instruction(word);
        const Instruction *instruction = &INSTRUCTIONS[id];
        uint32_t size = instruction->size;
        if ((word & ~(uint32_t)FREE_BITS) != plain_record(id, size) || !instruction->cpus ||
            instruction->mode == MODE_ZP_RELATIVE || offset + JMP_SIZE > section.count ||
            bytes[offset] != (uint8_t)id)
            break;
        const uint8_t *number = bytes + offset + 1;
        *item =
            (Item){.operand.addend = (number[0] | number[1] << 8) & NUMBER_MASKS[instruction->mode],
                   .where = {origin, words[1]},
                   .offset = offset,
                   .size = size,
                   .instruction = id,
                   .kind = ITEM_INSTRUCTION,
                   .flags = (uint8_t)(word >> RECORD_FLAGS_SHIFT)};
        *relocated = (uint8_t)count;
        relocated += (word & RECORD_HAS_RELOCATION) != 0;
        offset += size;
    }
    run->count = count;
    run->relocated_count = (uint32_t)(relocated - run->relocated);
}

// A fast path: nearly all items are ordinary instructions. This reads those that come next, up to
// the item `end`, and leaves any other to read_item.
static void read_run(ObjectReader *reader, Unit *unit, uint32_t end) {
    ElfReader *elf = &reader->elf;
    uint32_t most = MIN(item_words_left(elf) / FEWEST_RECORD_WORDS, end - unit->items.count);
    Run run;
    run.items = unit->items.at + unit->items.count;
    fill_run(&run, next_item_words(elf), MIN(most, LONGEST_RUN), reader->bytes, unit->size,
             elf->last_origin);
    if (!run.count)
        return;
    for (uint32_t i = 0; i < run.relocated_count; i++)
        take_relocation(reader, &run.items[run.relocated[i]]);
    elf->next_item_word += run.count * FEWEST_RECORD_WORDS;
    unit->items.count += run.count;
    unit->size = VECTOR_LAST(&unit->items).offset + VECTOR_LAST(&unit->items).size;
    unit->kinds |= KIND_BIT(ITEM_INSTRUCTION);
}

// Returns the unit's size.
static uint32_t open_unit_sections(ObjectReader *reader, uint32_t index, const UnitRecord *record) {
    ElfReader *elf = &reader->elf;
    GElf_Shdr header = reader_section_header(elf, index);
    require(reader, header.sh_size <= MAX_UNIT_SIZE, "a unit is too large");
    reader->bytes = reader->relocations = (Records){0};
    reader->next_relocation = 0;
    if (header.sh_type != SHT_NOBITS)
        reader->bytes = reader_section(elf, index, SHT_PROGBITS, 1);
    if (record->relocations)
        reader->relocations =
            reader_section(elf, record->relocations, SHT_RELA, sizeof(Elf32_Rela));
    reader->bytes_read += reader->bytes.count;
    require(reader, reader->bytes_read <= MAX_INPUT_SIZE, "its sections overlap");
    return (uint32_t)header.sh_size;
}

FLATTENED static void read_contents(ObjectReader *reader, Unit *unit, uint32_t index,
                                    const UnitRecord *record) {
    Arena *arena = reader->object->arena;
    uint32_t size = open_unit_sections(reader, index, record);
    expect_items(&reader->elf, arena, &unit->items, record->item_count);
    if (reader->elf.fault)
        return;
    bytes_append(arena, &unit->bytes, reader->bytes.at, reader->bytes.count);
    while (unit->items.count < record->item_count && !reader->elf.fault) {
        read_item(reader, unit, size);
        if (!reader->elf.fault && VECTOR_LAST(&unit->items).kind == ITEM_INSTRUCTION)
            read_run(reader, unit, record->item_count);
    }
    require(reader, unit->size == size, "a unit's items do not fill its section");
    require(reader, reader->next_relocation == reader->relocations.count,
            "a relocation belongs to no item");
}

static void read_unit(ObjectReader *reader, uint32_t index, const UnitRecord *record) {
    require(reader, record->kind < UNIT_KIND_COUNT && !(record->flags & ~UNIT_OBJECT_FLAGS),
            "a unit is of an unknown kind");
    Unit unit = {
        .name = reader_string(&reader->elf, record->name),
        .segment = reader_string(&reader->elf, record->segment),
        .where = reader_location(&reader->elf, record->where),
        .address = record->address,
        .align = record->align,
        .within = record->within,
        .then = reader_id(&reader->elf, TABLE_SYMBOLS, record->then),
        .owner = reader_id(&reader->elf, TABLE_PROCS, record->owner),
        .part = reader_id(&reader->elf, TABLE_PARTS, record->part),
        .file = reader->object->files.count,
        .kind = (uint8_t)record->kind,
        .flags = record->flags,
    };
    read_contents(reader, &unit, index, record);
    object_add_unit(reader->object, unit);
}

static void read_units(ObjectReader *reader) {
    const Records *table = &reader->elf.tables[TABLE_UNITS];
    if (!require(reader, table->count <= MAX_UNITS_PER_OBJECT, "it has too many units"))
        return;
    VECTOR_RESERVE(reader->object->arena, &reader->object->units, table->count);
    for (uint32_t i = 0; i < table->count && !reader->elf.fault; i++)
        read_unit(reader, i + 1, (const UnitRecord *)table->at + i);
    require(reader, reader->elf.next_item_word == reader->elf.tables[TABLE_ITEMS].count,
            "an item belongs to no unit");
}

// False if the two halves of the symbol's description disagree.
static bool define_symbol(ObjectReader *reader, Symbol *symbol, const Elf32_Sym *entry,
                          uint32_t definition) {
    switch (symbol->kind) {
    case SYMBOL_IMPORT: return entry->st_shndx == SHN_UNDEF && *symbol->name;
    case SYMBOL_STACK: return entry->st_shndx == SHN_ABS;
    case SYMBOL_CONSTANT:
        symbol->value = (int32_t)entry->st_value;
        return entry->st_shndx == SHN_ABS;
    case SYMBOL_EXPRESSION:
        symbol->expression = reader_id(&reader->elf, TABLE_EXPRESSIONS, definition);
        return entry->st_shndx == SHN_ABS && symbol->expression;
    case SYMBOL_LABEL: {
        symbol->unit = reader_id(&reader->elf, TABLE_UNITS, entry->st_shndx);
        symbol->item = definition;
        const Unit *unit = &reader->object->units.at[symbol->unit];
        return symbol->unit && definition <= unit->items.count &&
               unit_offset_of(unit, definition) == entry->st_value;
    }
    default: return false;
    }
}

static bool type_is_sound(const Symbol *symbol) {
    if (symbol->type != TYPE_NUMBER && symbol->type != TYPE_COLUMNS)
        return !symbol->number;
    return symbol->number && type_code_is_sound(symbol->number) &&
           symbol_length(symbol) <= MAX_ELEMENTS;
}

static void read_symbol(ObjectReader *reader, Symbol *symbol, const Elf32_Sym *entry,
                        const SymbolRecord *record) {
    const char *name = reader_string(&reader->elf, entry->st_name);
    *symbol = (Symbol){
        .name = *name == '.' && strcmp(name, UNNAMED_SYMBOL) == 0 ? "" : name,
        .where = reader_location(&reader->elf, record->where),
        .size = entry->st_size,
        .file = reader->object->files.count,
        .kind = record->kind_and_flags & 15,
        .address_size = record->kind_and_flags >> 4 & 15,
        .flags = (uint8_t)(record->kind_and_flags >> 8),
        .type = (uint8_t)(record->kind_and_flags >> 16),
        .number = (TypeCode)(record->kind_and_flags >> 24),
    };
    require(reader,
            define_symbol(reader, symbol, entry, record->definition) && type_is_sound(symbol) &&
                symbol->address_size <= ADDRESS_LONG &&
                symbol_is_global(symbol) == (ELF32_ST_BIND(entry->st_info) == STB_GLOBAL),
            "a symbol is malformed");
}

FLATTENED static void read_symbols(ObjectReader *reader) {
    const Records *table = &reader->elf.tables[TABLE_SYMBOLS];
    const Elf32_Sym *entries = reader->elf.symbols.at;
    if (!require(reader, table->count + 1 == reader->elf.symbols.count, "symbols are missing"))
        return;
    Object *object = reader->object;
    for (uint32_t i = 0; i < table->count && !reader->elf.fault; i++)
        read_symbol(reader, &object->symbols.at[object->symbols.count++], &entries[i + 1],
                    (const SymbolRecord *)table->at + i);
}

static ExpressionId child_of(ObjectReader *reader, uint32_t parent, uint32_t child) {
    require(reader, child && child < parent, "expressions are out of order");
    return reader_id(&reader->elf, TABLE_EXPRESSIONS, child);
}

static Expression read_expression(ObjectReader *reader, uint32_t id, Expression record) {
    require(reader, record.op < EXPR_OPERATOR_COUNT && (record.op != EXPR_SYMBOL || record.left),
            "an expression is malformed");
    if (record.op == EXPR_NUMBER)
        return record;
    if (record.op == EXPR_SYMBOL)
        return (Expression){record.op, reader_id(&reader->elf, TABLE_SYMBOLS, record.left), 0};
    return (Expression){record.op, child_of(reader, id, record.left),
                        operator_is_binary(record.op) ? child_of(reader, id, record.right) : 0};
}

static Proc read_proc(ObjectReader *reader, const ProcRecord *record) {
    uint32_t parameters = reader->elf.tables[TABLE_PARAMETERS].count;
    require(reader,
            (record->inputs | record->changes | record->returns) <= REGS_ALL &&
                record->preserves <= REGS_AXY && record->first_parameter <= parameters &&
                record->parameter_count <= parameters - record->first_parameter,
            "a proc is malformed");
    Proc proc = {
        .symbol = reader_id(&reader->elf, TABLE_SYMBOLS, record->symbol),
        .unit = reader_id(&reader->elf, TABLE_UNITS, record->unit),
        .first_item = record->first_item,
        .end_item = record->end_item,
        .flags = record->flags,
        .inputs = (RegisterSet)record->inputs,
        .changes = (RegisterSet)record->changes,
        .preserves = (RegisterSet)record->preserves,
        .returns = (RegisterSet)record->returns,
        .first_parameter = reader->object->parameters.count + record->first_parameter,
        .parameter_count = record->parameter_count,
        .group = reader_string(&reader->elf, record->group),
        .depends = reader_string(&reader->elf, record->depends),
        .where = reader_location(&reader->elf, record->where),
    };
    memcpy(proc.uses, record->uses, sizeof proc.uses);
    return proc;
}

static Place read_place(ObjectReader *reader, const PlaceRecord *record) {
    require(reader, record->kind < PLACE_KIND_COUNT, "a parameter is malformed");
    return (Place){make_operand(reader, record->symbol, record->addend, record->part),
                   (uint8_t)record->kind};
}

static Parameter read_parameter(ObjectReader *reader, const ParameterRecord *record) {
    require(reader,
            (uint8_t)record->role < PARAMETER_ROLE_COUNT &&
                type_code_is_sound((uint8_t)(record->role >> 8)) && record->role >> 16 <= 1,
            "a parameter is malformed");
    return (Parameter){
        .name = reader_string(&reader->elf, record->name),
        .where = reader_location(&reader->elf, record->where),
        .low = read_place(reader, &record->low),
        .high = read_place(reader, &record->high),
        .stack_symbol = reader_id(&reader->elf, TABLE_SYMBOLS, record->stack_symbol),
        .role = (uint8_t)record->role,
        .type = (TypeCode)(record->role >> 8),
        .is_upper = record->role >> 16,
    };
}

static Assertion read_assertion(ObjectReader *reader, const AssertionRecord *record) {
    return (Assertion){
        .condition = make_operand(reader, record->symbol, record->addend, record->part),
        .message = reader_string(&reader->elf, record->message),
        .where = reader_location(&reader->elf, record->where),
        .unit = reader_id(&reader->elf, TABLE_UNITS, record->unit),
        .is_warning = record->is_warning,
    };
}

static Constructor read_constructor(ObjectReader *reader, Constructor record) {
    record.symbol = reader_id(&reader->elf, TABLE_SYMBOLS, record.symbol);
    require(reader,
            record.symbol && record.type < CONSTRUCTOR_TYPE_COUNT && record.priority &&
                record.priority <= MAX_PRIORITY,
            "a constructor is malformed");
    return record;
}

static void read_tables(ObjectReader *reader) {
    Object *object = reader->object;
    const Records *tables = reader->elf.tables;
    reader_append_origins(&reader->elf, object->arena, &object->origins);
    read_units(reader);
    read_symbols(reader);

    const Expression *expressions = tables[TABLE_EXPRESSIONS].at;
    for (uint32_t i = 0; i < tables[TABLE_EXPRESSIONS].count; i++)
        object_add_expression(object, read_expression(reader, i + 1, expressions[i]));
    FOR_EACH_RECORD (const ProcRecord, record, &reader->elf, TABLE_PROCS)
        object_add_proc(object, read_proc(reader, record));
    FOR_EACH_RECORD (const ParameterRecord, record, &reader->elf, TABLE_PARAMETERS)
        VECTOR_PUSH(object->arena, &object->parameters, read_parameter(reader, record));
    FOR_EACH_RECORD (const AssertionRecord, record, &reader->elf, TABLE_ASSERTIONS)
        VECTOR_PUSH(object->arena, &object->assertions, read_assertion(reader, record));
    FOR_EACH_RECORD (const Constructor, record, &reader->elf, TABLE_CONSTRUCTORS)
        VECTOR_PUSH(object->arena, &object->constructors, read_constructor(reader, *record));
    FOR_EACH_RECORD (const AllowanceRecord, record, &reader->elf, TABLE_ALLOWANCES)
        VECTOR_PUSH(object->arena, &object->allowances,
                    (Allowance){reader_string(&reader->elf, record->name),
                                reader_location(&reader->elf, record->where)});
    take_declarations(&reader->elf, object);
    take_functions(&reader->elf, object);
    take_module_tables(&reader->elf, object);
    take_debug_tables(&reader->elf, object);

    ObjectFile file = {reader->elf.path,
                       reader_string(&reader->elf, reader->elf.header.source),
                       .cpus = (CpuSet)reader->elf.header.cpus,
                       .is_native = reader->elf.header.is_native,
                       .is_for_machine = reader->elf.header.is_for_machine,
                       .wrong_charsets = reader->elf.header.wrong_charsets};
    VECTOR_PUSH(object->arena, &object->files, file);
}

static void roll_back(Object *object, const Object *before) {
    object->files.count = before->files.count;
    object->origins.count = before->origins.count;
    object->units.count = before->units.count;
    object->symbols.count = before->symbols.count;
    object->expressions.count = before->expressions.count;
    object->procs.count = before->procs.count;
    object->parameters.count = before->parameters.count;
    object->assertions.count = before->assertions.count;
    object->constructors.count = before->constructors.count;
    object->declarations.count = before->declarations.count;
    object->functions.count = before->functions.count;
    object->parts.count = before->parts.count;
    object->properties.count = before->properties.count;
    object->exports.count = before->exports.count;
    object->allowances.count = before->allowances.count;
    debug_roll_back(&object->debug, &before->debug);
}

static bool read_elf(Object *object, Elf *elf, const char *path, Diagnostics *diagnostics) {
    const Object before = *object;
    ObjectReader reader = {.object = object};
    if (!reader_open(&reader.elf, elf, ET_REL, path, diagnostics))
        return false;
    VECTOR_RESERVE(object->arena, &object->symbols, reader.elf.tables[TABLE_SYMBOLS].count);
    Records *strings = &reader.elf.strings;
    strings->at = arena_string(object->arena, strings->at, strings->count);
    reader.elf.bases[TABLE_UNITS] = before.units.count - 1;
    reader.elf.bases[TABLE_SYMBOLS] = before.symbols.count - 1;
    reader.elf.bases[TABLE_EXPRESSIONS] = before.expressions.count - 1;
    reader.elf.bases[TABLE_PROCS] = before.procs.count - 1;
    reader.elf.bases[TABLE_PARTS] = before.parts.count - 1;
    read_tables(&reader);
    if (!reader.elf.fault)
        reader.elf.fault = file_fault(object, before.units.count, before.procs.count);
    return reader_finish(&reader.elf);
}

Contents elf_contents(Elf *elf) {
    size_t size = 0;
    char *data = elf_rawfile(elf, &size);
    return (Contents){data, data ? size : 0};
}

bool looks_like_object(Elf *elf) {
    return elf_kind(elf) == ELF_K_ELF || is_cc65_object(elf_contents(elf));
}

bool object_read(Object *object, Elf *elf, const char *path, Diagnostics *diagnostics) {
    const Object before = *object;
    bool is_sound = is_cc65_object(elf_contents(elf))
                        ? cc65_read_object(object, elf_contents(elf), path, diagnostics)
                        : read_elf(object, elf, path, diagnostics);
    if (!is_sound)
        roll_back(object, &before);
    return is_sound;
}

bool object_read_with_tests(Object *object, Elf *elf, const char *path, Diagnostics *diagnostics) {
    ElfReader reader = {0};
    if (elf_kind(elf) == ELF_K_ELF && !reader_open(&reader, elf, ET_REL, path, diagnostics))
        return false;
    Records words = reader.tables[TABLE_WITH_TESTS];
    if (!words.count)
        return object_read(object, elf, path, diagnostics);
    size_t size = words.count * sizeof(uint32_t);
    Elf *inner = elf_memory(memcpy(arena_alloc(object->arena, size), words.at, size), size);
    bool is_sound = reader_require(&reader, elf_kind(inner) == ELF_K_ELF, "its tests are malformed")
                        ? object_read(object, inner, path, diagnostics)
                        : reader_finish(&reader);
    elf_end(inner);
    return is_sound;
}
