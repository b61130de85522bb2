#include "common/elf/object_tables.h"

void put_declarations(ElfWriter *writer, const Object *object, const uint32_t *symbol_index) {
    VECTOR(DeclarationRecord) records = {0};
    FOR_EACH (declaration, &object->declarations) {
        DeclarationRecord record = {
            .symbol = symbol_index[declaration->symbol],
            .where = declaration->where,
            .spelling = writer_string(writer, declaration->spelling),
            .size = declaration->size,
            .element_size = declaration->element_size,
            .flags = declaration->flags,
        };
        record.signature = writer_shared_string(writer, declaration->signature);
        VECTOR_PUSH(writer->arena, &records, record);
    }
    writer_add_table(writer, TABLE_DECLARATIONS, records.at, records.count);
}

static bool is_sound(const Object *object, const Declaration *declaration) {
    if (!declaration->symbol || declaration->flags & ~(uint32_t)DECLARED_ALL_FLAGS)
        return false;
    if (!(declaration->flags & DECLARED_DEFINITION))
        return true;
    const Symbol *label = &object->symbols.at[declaration->symbol];
    const Unit *unit = &object->units.at[label->unit];
    if (label->kind != SYMBOL_LABEL || label->item)
        return false;
    return declaration->flags & DECLARED_FUNCTION
               ? unit->kind == UNIT_PROC
               : unit->kind == UNIT_SECTION && declaration->size <= unit->size;
}

void take_declarations(ElfReader *reader, Object *object) {
    FOR_EACH_RECORD (const DeclarationRecord, record, reader, TABLE_DECLARATIONS) {
        Declaration declaration = {
            .symbol = reader_id(reader, TABLE_SYMBOLS, record->symbol),
            .where = reader_location(reader, record->where),
            .spelling = reader_string(reader, record->spelling),
            .signature = reader_string(reader, record->signature),
            .size = record->size,
            .element_size = record->element_size,
            .flags = record->flags,
        };
        reader_require(reader, is_sound(object, &declaration), "a declaration of C is malformed");
        VECTOR_PUSH(object->arena, &object->declarations, declaration);
    }
}
