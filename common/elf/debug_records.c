#include "common/elf/object_tables.h"

static void put_scopes(ElfWriter *writer, const DebugInfo *debug) {
    ScopeRecord *records = ARENA_ARRAY(writer->arena, ScopeRecord, debug->scopes.count);
    for (DebugScopeId id = 1; id < debug->scopes.count; id++) {
        const DebugScope *scope = &debug->scopes.at[id];
        records[id] = (ScopeRecord){writer_shared_string(writer, scope->name), scope->parent,
                                    scope->label, scope->size, scope->kind};
    }
    writer_add_table(writer, TABLE_SCOPES, records + 1, debug->scopes.count - 1);
}

static void put_names(ElfWriter *writer, const DebugInfo *debug, const uint32_t *symbol_index) {
    NameRecord *records = ARENA_ARRAY(writer->arena, NameRecord, debug->names.count);
    for (DebugNameId id = 1; id < debug->names.count; id++) {
        const DebugName *name = &debug->names.at[id];
        records[id] = (NameRecord){writer_string(writer, name->name), symbol_index[name->symbol],
                                   name->scope, name->owner, name->address_size};
    }
    writer_add_table(writer, TABLE_NAMES, records + 1, debug->names.count - 1);
}

static void put_c_names(ElfWriter *writer, const DebugInfo *debug) {
    VECTOR(CNameRecord) records = {0};
    FOR_EACH (name, &debug->c_names) {
        StringId text = writer_shared_string(writer, name->name);
        VECTOR_PUSH(writer->arena, &records,
                    (CNameRecord){text, writer_shared_string(writer, name->type), name->scope,
                                  name->target, name->offset, name->storage});
    }
    writer_add_table(writer, TABLE_C_NAMES, records.at, records.count);
}

static void put_sources(ElfWriter *writer, const DebugInfo *debug) {
    VECTOR(SourceRecord) records = {0};
    FOR_EACH (source, &debug->sources)
        VECTOR_PUSH(
            writer->arena, &records,
            (SourceRecord){writer_shared_string(writer, source->path), source->size, source->time});
    writer_add_table(writer, TABLE_SOURCES, records.at, records.count);
}

void put_debug_tables(ElfWriter *writer, const DebugInfo *debug, const uint32_t *symbol_index) {
    put_scopes(writer, debug);
    put_names(writer, debug, symbol_index);
    writer_add_table(writer, TABLE_LINES, debug->lines.at + 1, debug->lines.count - 1);
    writer_add_table(writer, TABLE_SPANS, debug->spans.at, debug->spans.count);
    writer_add_table(writer, TABLE_USES, debug->uses.at, debug->uses.count);
    put_c_names(writer, debug);
    put_sources(writer, debug);
}

static void require(ElfReader *reader, bool holds) {
    reader_require(reader, holds, "its debug information is malformed");
}

static uint32_t required_id(ElfReader *reader, Table table, uint32_t id) {
    require(reader, id != 0);
    return reader_id(reader, table, id);
}

static DebugScope read_scope(ElfReader *reader, const Object *object, const ScopeRecord *record) {
    DebugScope scope = {reader_string(reader, record->name),
                        reader_id(reader, TABLE_SCOPES, record->parent),
                        reader_id(reader, TABLE_NAMES, record->label),
                        record->size,
                        record->kind,
                        object->files.count};
    require(reader, scope.parent < object->debug.scopes.count && scope.kind < SCOPE_KIND_COUNT &&
                        (scope.kind == SCOPE_OF_FILE) == !scope.parent);
    return scope;
}

static DebugName read_name(ElfReader *reader, const NameRecord *record) {
    require(reader, record->address_size <= ADDRESS_LONG);
    return (DebugName){reader_string(reader, record->name),
                       required_id(reader, TABLE_SYMBOLS, record->symbol),
                       required_id(reader, TABLE_SCOPES, record->scope),
                       reader_id(reader, TABLE_NAMES, record->owner), record->address_size};
}

static DebugLine read_line(ElfReader *reader, const DebugInfo *debug, DebugLine line) {
    line.where = reader_location(reader, line.where);
    line.parent = reader_id(reader, TABLE_LINES, line.parent);
    require(reader, line.parent < debug->lines.count && line.kind < LINE_KIND_COUNT);
    return line;
}

static DebugSpan read_span(ElfReader *reader, const Object *object, DebugSpan span) {
    span.unit = required_id(reader, TABLE_UNITS, span.unit);
    span.line = reader_id(reader, TABLE_LINES, span.line);
    span.c_line = reader_id(reader, TABLE_LINES, span.c_line);
    span.scope = reader_id(reader, TABLE_SCOPES, span.scope);
    require(reader, span.first_item <= span.end_item && span.data < DATA_TYPE_COUNT &&
                        span.end_item <= object->units.at[span.unit].items.count);
    return span;
}

static CName read_c_name(ElfReader *reader, const CNameRecord *record) {
    require(reader, record->storage < STORAGE_COUNT);
    return (CName){reader_string(reader, record->name),
                   reader_string(reader, record->type),
                   required_id(reader, TABLE_SCOPES, record->scope),
                   reader_id(reader, TABLE_NAMES, record->target),
                   record->offset,
                   record->storage};
}

void take_debug_tables(ElfReader *reader, Object *object) {
    Arena *arena = object->arena;
    DebugInfo *debug = &object->debug;
    reader->bases[TABLE_SCOPES] = debug->scopes.count - 1;
    reader->bases[TABLE_NAMES] = debug->names.count - 1;
    reader->bases[TABLE_LINES] = debug->lines.count - 1;
    FOR_EACH_RECORD (const ScopeRecord, record, reader, TABLE_SCOPES) {
        DebugScope scope = read_scope(reader, object, record);
        VECTOR_PUSH(arena, &debug->scopes, scope);
    }
    FOR_EACH_RECORD (const NameRecord, record, reader, TABLE_NAMES)
        VECTOR_PUSH(arena, &debug->names, read_name(reader, record));
    FOR_EACH_RECORD (const DebugLine, record, reader, TABLE_LINES)
        debug_add_line(arena, debug, read_line(reader, debug, *record));
    FOR_EACH_RECORD (const DebugSpan, record, reader, TABLE_SPANS)
        VECTOR_PUSH(arena, &debug->spans, read_span(reader, object, *record));
    FOR_EACH_RECORD (const NameUse, record, reader, TABLE_USES)
        VECTOR_PUSH(arena, &debug->uses,
                    (NameUse){required_id(reader, TABLE_NAMES, record->name),
                              reader_location(reader, record->where)});
    FOR_EACH_RECORD (const CNameRecord, record, reader, TABLE_C_NAMES)
        VECTOR_PUSH(arena, &debug->c_names, read_c_name(reader, record));
    FOR_EACH_RECORD (const SourceRecord, record, reader, TABLE_SOURCES)
        VECTOR_PUSH(arena, &debug->sources,
                    (SourceFile){reader_string(reader, record->path), record->size, record->time,
                                 object->files.count});
}
