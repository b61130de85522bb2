// Writes an object as a relocatable ELF file. Each unit becomes a section, which holds its bytes as
// far as they are known, so that other tools can show them. An operand that the bytes cannot hold
// becomes a relocation, and the rest of the model goes into the tables of format.h.
#include "common/elf/object_file.h"

#include "common/elf/item_records.h"
#include "common/elf/object_tables.h"
#include "common/elf/relocations.h"
#include "common/inlining.h"

#include <string.h>

enum {
    LONGEST_OPERAND = 2,
    USUAL_NAME_SIZE = 20,
};

typedef struct {
    ElfWriter elf;
    const Object *object;
    uint32_t *symbol_index; // by SymbolId

    // Of the unit being written.
    UnitId unit;
    VECTOR(Elf32_Rela) relocations;
} ObjectWriter;

static void put_symbol(ObjectWriter *writer, SymbolId id, SymbolRecord *records) {
    const Symbol *symbol = &writer->object->symbols.at[id];
    uint32_t section = SHN_ABS, value = 0, definition = 0;
    switch (symbol->kind) {
    case SYMBOL_IMPORT: section = SHN_UNDEF; break;
    case SYMBOL_STACK: break;
    case SYMBOL_CONSTANT: value = (uint32_t)symbol->value; break;
    case SYMBOL_EXPRESSION: definition = symbol->expression; break;
    default:
        section = symbol->unit;
        value = unit_offset_of(&writer->object->units.at[symbol->unit], symbol->item);
        definition = symbol->item;
    }
    uint32_t index = writer->symbol_index[id] = writer->elf.symbols.count;
    records[index] = (SymbolRecord){
        symbol->where,
        symbol->kind | (uint32_t)symbol->address_size << 4 | (uint32_t)symbol->flags << 8 |
            (uint32_t)symbol->type << 16 | (uint32_t)symbol->number << 24,
        definition};
    writer_add_symbol(&writer->elf, symbol, &writer->object->units.at[symbol->unit].items, section,
                      value);
}

// ELF wants local symbols first, so they are numbered anew.
FLATTENED static SymbolRecord *put_symbols(ObjectWriter *writer) {
    Arena *arena = writer->elf.arena;
    uint32_t count = writer->object->symbols.count;
    SymbolRecord *records = ARENA_ARRAY(arena, SymbolRecord, count);
    writer->symbol_index = ARENA_ARRAY(arena, uint32_t, count);
    VECTOR_RESERVE(arena, &writer->elf.symbols, count);
    VECTOR_RESERVE(arena, &writer->elf.strings,
                   (size_t)USUAL_NAME_SIZE * (count + 2 * writer->object->units.count));
    for (int global = 0; global <= 1; global++)
        for (SymbolId id = 1; id < count; id++)
            if (symbol_is_global(&writer->object->symbols.at[id]) == global)
                put_symbol(writer, id, records);
    return records;
}

// Whether the distance between two items is known already. No branch reaches far, so neither does
// the search.
static bool is_within_known_distance(const Item *one, const Item *other) {
    enum {
        MOST_ITEMS_CROSSED = 512
    };
    const Item *from = one < other ? one : other, *to = one < other ? other : one;
    if (to - from > MOST_ITEMS_CROSSED)
        return false;
    while (from < to && !item_is_late(from) && from->kind != ITEM_ORG && from->kind != ITEM_RELOC)
        from++;
    return from == to;
}

// The displacement of a branch, if it does not depend on the link; otherwise 0.
static uint8_t displacement_of(const ObjectWriter *writer, const Unit *unit, const Item *item) {
    const Symbol *target = &writer->object->symbols.at[item->operand.symbol];
    if (target->kind != SYMBOL_LABEL || target->unit != writer->unit ||
        item->operand.part != PART_WHOLE ||
        !is_within_known_distance(item, unit->items.at + target->item))
        return 0;
    return (uint8_t)(unit_offset_of(unit, target->item) + (uint32_t)item->operand.addend -
                     item->offset - item->size);
}

static void put_bytes(const ObjectWriter *writer, const Unit *unit, const Item *item,
                      uint8_t *bytes) {
    bool is_settled_branch = item->kind == ITEM_LONG_BRANCH && !item_is_late(item);
    if (item_is_instruction(item) && item->size)
        bytes[0] = INSTRUCTIONS[item->instruction].opcode;
    if (item->kind == ITEM_BYTES && item->size) {
        memcpy(bytes, unit->bytes.at + item->first_byte, item->size);
    } else if (is_settled_branch && item->size > 2) {
        bytes[0] = INSTRUCTIONS[branch_inverted(item->instruction)].opcode;
        bytes[1] = JMP_SIZE;
        bytes[2] = OPCODE_JMP;
    } else if (is_settled_branch || item_is_relative(item)) {
        bytes[item->size - 1] = displacement_of(writer, unit, item);
    } else if (!item->operand.symbol) {
        Field field = field_of(item);
        for (uint32_t i = 0; i < field.width; i++)
            bytes[field.start + i] = (uint8_t)((uint32_t)item->operand.addend >> 8 * i);
    }
}

static bool operand_needs_relocation(const Item *item) {
    if (item->operand.symbol)
        return true;
    uint32_t width = field_of(item).width;
    if (!width)
        return item->operand.addend || !item_is_note(item);
    return (uint64_t)(uint32_t)item->operand.addend >> 8 * width;
}

// False if the item needs none.
static bool put_relocation(ObjectWriter *writer, const Item *item) {
    uint32_t type = operand_needs_relocation(item) ? relocation_type(item) : R_MOS_NONE;
    if (type == R_MOS_NONE)
        return false;
    Elf32_Rela relocation = {
        .r_offset = item->offset + field_of(item).start,
        .r_info = ELF32_R_INFO(writer->symbol_index[item->operand.symbol], type),
        .r_addend = item->operand.addend,
    };
    VECTOR_PUSH(writer->elf.arena, &writer->relocations, relocation);
    return true;
}

static void append_text(ElfWriter *elf, const char *text) {
    bytes_append(elf->arena, &elf->strings, text, (uint32_t)strlen(text));
}

// Stores ".rela.SEGMENT.name", of which the unit's section and the unit itself take their ends.
static void put_names(ElfWriter *elf, const Unit *unit, Elf32_Shdr *header, UnitRecord *record) {
    append_text(elf, ".rela.");
    header->sh_name = elf->strings.count;
    if (unit->kind != UNIT_SEGMENT) {
        append_text(elf, unit->segment);
        append_text(elf, ".");
    }
    record->name = writer_string(elf, unit->name);
    record->segment = writer_shared_string(elf, unit->segment);
}

// Returns the index of the section, or 0. Its data is set once the vector has stopped moving.
static uint32_t add_relocation_section(ObjectWriter *writer, uint32_t count) {
    if (!count)
        return 0;
    Elf32_Shdr header = {
        .sh_name =
            writer->elf.sections.at[writer->unit].header.sh_name - (uint32_t)strlen(".rela."),
        .sh_type = SHT_RELA,
        .sh_flags = SHF_INFO_LINK,
        .sh_size = count * (uint32_t)sizeof(Elf32_Rela),
        .sh_info = writer->unit,
        .sh_addralign = sizeof(uint32_t),
        .sh_entsize = sizeof(Elf32_Rela),
    };
    return writer_add_section(&writer->elf, (Section){.header = header});
}

// Always stores three bytes. Any past a shorter instruction are zeros, as those bytes were already.
static void put_complete_instruction(const Item *item, uint8_t *bytes) {
    uint32_t number = (uint32_t)item->operand.addend;
    bytes[0] = INSTRUCTIONS[item->instruction].opcode;
    bytes[1] = (uint8_t)number;
    bytes[2] = (uint8_t)(number >> 8);
}

// Returns the unit's bytes, or NULL if it only reserves space.
FLATTENED OUT_OF_LINE static uint8_t *put_items(ObjectWriter *writer, const Unit *unit) {
    if (items_only_reserve(&unit->items)) {
        FOR_EACH (item, &unit->items)
            put_item_record(&writer->elf, item, put_relocation(writer, item));
        return NULL;
    }
    uint8_t *bytes = arena_alloc(writer->elf.arena, unit->size + LONGEST_OPERAND);
    const Items items = unit->items;
    FOR_EACH (item, &items) {
        // The bytes come last, as the compiler must assume that storing one changes anything.
        if (item_is_complete_instruction(item)) {
            put_item_record(&writer->elf, item, false);
            put_complete_instruction(item, bytes + item->offset);
        } else {
            put_item_record(&writer->elf, item, put_relocation(writer, item));
            put_bytes(writer, unit, item, bytes + item->offset);
        }
    }
    return bytes;
}

static UnitRecord put_unit(ObjectWriter *writer, const Unit *unit) {
    uint32_t earlier_relocations = writer->relocations.count;
    const uint8_t *bytes = put_items(writer, unit);
    UnitRecord record = {
        .where = unit->where,
        .kind = unit->kind,
        .flags = unit->flags,
        .item_count = unit->items.count,
        .address = unit->address,
        .align = unit->align,
        .within = unit->within,
        .then = writer->symbol_index[unit->then],
        .owner = unit->owner,
        .part = unit->part,
    };
    Elf32_Shdr header = {
        .sh_type = bytes ? SHT_PROGBITS : SHT_NOBITS,
        .sh_flags = section_flags_of(&unit->items, unit->flags),
        .sh_size = unit->size,
        .sh_addralign = unit->align & -unit->align, // ELF knows only powers of two
    };
    put_names(&writer->elf, unit, &header, &record);
    writer->elf.sections.at[writer->unit] = (Section){.header = header, .data = bytes};
    record.relocations =
        add_relocation_section(writer, writer->relocations.count - earlier_relocations);
    return record;
}

static void put_units(ObjectWriter *writer) {
    ElfWriter *elf = &writer->elf;
    uint32_t count = writer->object->units.count;
    UnitRecord *records = ARENA_ARRAY(elf->arena, UnitRecord, count);
    VECTOR_RESERVE(elf->arena, &elf->sections, (size_t)2 * count);
    elf->sections.count = count;
    size_t item_count = 0;
    for (UnitId id = 1; id < count; id++)
        item_count += writer->object->units.at[id].items.count;
    expect_item_records(elf, item_count);
    VECTOR_RESERVE(elf->arena, &writer->relocations, item_count);
    for (writer->unit = 1; writer->unit < count; writer->unit++)
        records[writer->unit] = put_unit(writer, &writer->object->units.at[writer->unit]);

    const Elf32_Rela *relocations = writer->relocations.at;
    for (uint32_t i = count; i < elf->sections.count; i++) {
        elf->sections.at[i].data = relocations;
        relocations += elf->sections.at[i].header.sh_size / sizeof *relocations;
    }
    writer_add_table(elf, TABLE_UNITS, records + 1, count - 1);
}

static void put_expressions(ObjectWriter *writer) {
    uint32_t count = writer->object->expressions.count;
    Expression *records = ARENA_ARRAY(writer->elf.arena, Expression, count);
    for (ExpressionId id = 1; id < count; id++) {
        records[id] = writer->object->expressions.at[id];
        if (records[id].op == EXPR_SYMBOL)
            records[id].left = writer->symbol_index[records[id].left];
    }
    writer_add_table(&writer->elf, TABLE_EXPRESSIONS, records + 1, count - 1);
}

static void put_procs(ObjectWriter *writer) {
    uint32_t count = writer->object->procs.count;
    ProcRecord *records = ARENA_ARRAY(writer->elf.arena, ProcRecord, count);
    for (ProcId id = 1; id < count; id++) {
        const Proc *proc = &writer->object->procs.at[id];
        if (proc->unit)
            writer->elf.symbols.at[writer->symbol_index[proc->symbol]].st_size =
                proc_size(writer->object, proc);
        records[id] = (ProcRecord){
            .symbol = writer->symbol_index[proc->symbol],
            .unit = proc->unit,
            .first_item = proc->first_item,
            .end_item = proc->end_item,
            .flags = proc->flags,
            .inputs = proc->inputs,
            .changes = proc->changes,
            .preserves = proc->preserves,
            .returns = proc->returns,
            .first_parameter = proc->first_parameter,
            .parameter_count = proc->parameter_count,
            .group = writer_shared_string(&writer->elf, proc->group),
            .depends = writer_shared_string(&writer->elf, proc->depends),
            .where = proc->where,
        };
        memcpy(records[id].uses, proc->uses, sizeof proc->uses);
    }
    writer_add_table(&writer->elf, TABLE_PROCS, records + 1, count - 1);
}

static PlaceRecord place_record(const ObjectWriter *writer, Place place) {
    return (PlaceRecord){place.kind, writer->symbol_index[place.address.symbol],
                         place.address.addend, place.address.part};
}

static void put_parameters(ObjectWriter *writer) {
    uint32_t count = writer->object->parameters.count;
    ParameterRecord *records = ARENA_ARRAY(writer->elf.arena, ParameterRecord, count);
    for (uint32_t i = 0; i < count; i++) {
        const Parameter *parameter = &writer->object->parameters.at[i];
        records[i] = (ParameterRecord){
            .name = writer_shared_string(&writer->elf, parameter->name),
            .where = parameter->where,
            .role = parameter->role | (uint32_t)parameter->type << 8 |
                    (uint32_t)parameter->is_upper << 16,
            .low = place_record(writer, parameter->low),
            .high = place_record(writer, parameter->high),
            .stack_symbol = writer->symbol_index[parameter->stack_symbol],
        };
    }
    writer_add_table(&writer->elf, TABLE_PARAMETERS, records, count);
}

static void put_assertions(ObjectWriter *writer) {
    uint32_t count = writer->object->assertions.count;
    AssertionRecord *records = ARENA_ARRAY(writer->elf.arena, AssertionRecord, count);
    for (uint32_t i = 0; i < count; i++) {
        const Assertion *assertion = &writer->object->assertions.at[i];
        records[i] = (AssertionRecord){
            .symbol = writer->symbol_index[assertion->condition.symbol],
            .addend = assertion->condition.addend,
            .part = assertion->condition.part,
            .message = writer_shared_string(&writer->elf, assertion->message),
            .where = assertion->where,
            .unit = assertion->unit,
            .is_warning = assertion->is_warning,
        };
    }
    writer_add_table(&writer->elf, TABLE_ASSERTIONS, records, count);
}

static void put_constructors(ObjectWriter *writer) {
    VECTOR(Constructor) records = {0};
    FOR_EACH (constructor, &writer->object->constructors) {
        VECTOR_PUSH(writer->elf.arena, &records, *constructor);
        VECTOR_LAST(&records).symbol = writer->symbol_index[constructor->symbol];
    }
    writer_add_table(&writer->elf, TABLE_CONSTRUCTORS, records.at, records.count);
}

static void put_allowances(ObjectWriter *writer) {
    VECTOR(AllowanceRecord) records = {0};
    FOR_EACH (allowance, &writer->object->allowances) {
        uint32_t name = writer_shared_string(&writer->elf, allowance->name);
        VECTOR_PUSH(writer->elf.arena, &records, (AllowanceRecord){name, allowance->where});
    }
    writer_add_table(&writer->elf, TABLE_ALLOWANCES, records.at, records.count);
}

static ElfWriter put_object(const Object *object) {
    ObjectWriter writer = {.object = object};
    writer_init(&writer.elf, object->arena, ET_REL);
    writer.elf.cpus = object->files.at[0].cpus;
    writer.elf.is_native = object->files.at[0].is_native;
    writer.elf.is_for_machine = object->files.at[0].is_for_machine;
    writer.elf.wrong_charsets = object->files.at[0].wrong_charsets;
    const SymbolRecord *symbols = put_symbols(&writer);
    put_units(&writer);
    writer_add_table(&writer.elf, TABLE_SYMBOLS, symbols + 1, object->symbols.count - 1);
    put_expressions(&writer);
    put_procs(&writer);
    put_parameters(&writer);
    put_assertions(&writer);
    put_module_tables(&writer.elf, object, writer.symbol_index);
    put_constructors(&writer);
    put_allowances(&writer);
    put_declarations(&writer.elf, object, writer.symbol_index);
    put_functions(&writer.elf, object, writer.symbol_index);
    put_debug_tables(&writer.elf, &object->debug, writer.symbol_index);
    writer_add_common_tables(&writer.elf, object->files.at[0].source, &object->origins);
    return writer.elf;
}

bool object_write(const Object *object, Outputs *outputs, const char *path) {
    ElfWriter elf = put_object(object);
    return writer_finish(&elf, outputs, path);
}

bool object_write_with_tests(const Object *object, const Object *with_tests, Outputs *outputs,
                             const char *path) {
    ElfWriter outer = put_object(object), inner = put_object(with_tests);
    Bytes file;
    if (!writer_finish_in_memory(&inner, outputs, path, &file))
        return false;
    writer_add_table(&outer, TABLE_WITH_TESTS, file.at, file.count / sizeof(uint32_t));
    return writer_finish(&outer, outputs, path);
}
