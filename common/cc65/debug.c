// Reads what ca65 -g adds to an object: scopes, debug symbols, the names of C, and spans, which are
// the ranges of bytes that a line or a scope made. A span becomes a range of items, so that it
// stays right wherever the linker puts them.
#include "common/cc65/reader.h"

#include "common/flow.h"

#include <string.h>

enum {
    SCOPE_HAS_SIZE = 1,
    SCOPE_HAS_LABEL = 2,
    FIRST_SCOPE_TYPE = 1, // from there they are in the order of ScopeKind
    C_STORAGE_SHIFT = 3,
    C_STORAGE = 15, // the mask, after that shift
    C_HAS_SYMBOL = 0x80,
};

static const char *take_type(const Cc65Reader *reader, Cursor *cursor) {
    uint32_t index = take_index(cursor, reader->file.strings.count);
    Slice type = cursor->has_failed ? (Slice){0} : reader->file.strings.at[index];
    char *digits = arena_alloc(reader->file.arena, (size_t)2 * type.length + 1);
    for (size_t i = 0; i < type.length; i++)
        snprintf(digits + 2 * i, 3, "%02X", (uint8_t)type.text[i]);
    return digits;
}

// A type is a string of bytes, here in hex. An array's first byte tells how long its count is, and
// the element's type follows the count.
static DataType data_type_of(const char *type) {
    size_t prefix = *type == '8' ? 2 * (size_t)(type[1] - '0' + 2) : 0;
    for (DataType data = DATA_BYTES; data < DATA_TYPE_COUNT && prefix < strlen(type); data++)
        if (strcmp(type + prefix, DATA_ELEMENTS[data].code) == 0)
            return data;
    return DATA_UNTYPED;
}

static DebugSpans read_spans(Cc65Reader *reader) {
    const Object *object = reader->object;
    Cursor *cursor = &reader->file.tables[TABLE_SPANS];
    DebugSpans spans = {0};
    for (uint32_t count = take_count(cursor); count; count--) {
        uint32_t segment = take_index(cursor, reader->segments.count);
        uint64_t start = take_number(cursor), end = start + take_number(cursor);
        DataType data = data_type_of(take_type(reader, cursor));
        if (cursor->has_failed)
            break;
        UnitId id = object->symbols.at[reader->segments.at[segment].start].unit;
        const Unit *unit = &object->units.at[id];
        VECTOR_PUSH(reader->file.arena, &spans,
                    (DebugSpan){id, first_item_from(unit, start, 0), first_item_from(unit, end, 0),
                                .data = data});
    }
    return spans;
}

// Takes a list of spans, which belong to the line if there is one, and else to the scope.
static void take_spans(Cc65Reader *reader, Cursor *cursor, const DebugSpans *spans,
                       const DebugLine *line, DebugScopeId scope) {
    DebugInfo *debug = &reader->object->debug;
    for (uint32_t count = take_count(cursor); count; count--) {
        uint32_t index = take_index(cursor, spans->count);
        if (cursor->has_failed)
            return;
        DebugSpan span = spans->at[index];
        span.line = line ? debug_add_line(reader->file.arena, debug, *line) : 0;
        span.scope = scope;
        if (span.unit)
            VECTOR_PUSH(reader->file.arena, &debug->spans, span);
    }
}

// How the file's scopes and debug symbols are numbered in the model.
typedef struct {
    DebugScopeId first_scope;
    DebugNameId first_name;
    uint32_t scope_count, name_count;
} Numbering;

static DebugScopeId take_scope_id(Cursor *cursor, const Numbering *numbering) {
    return numbering->first_scope + take_index(cursor, numbering->scope_count);
}

// The file lists its debug symbols in the reverse order of their definitions.
static DebugNameId take_name_id(Cursor *cursor, const Numbering *numbering) {
    return numbering->first_name + numbering->name_count - 1 -
           take_index(cursor, numbering->name_count);
}

// After the end of a scope, a cheap label comes under that scope's size, which is no debug symbol.
static DebugNameId take_owner(Cursor *cursor, const Numbering *numbering) {
    Cursor ahead = *cursor;
    if (take_number(&ahead) != UINT32_MAX)
        return take_name_id(cursor, numbering);
    *cursor = ahead;
    return 0;
}

static void read_scopes(Cc65Reader *reader, const Numbering *numbering, const DebugSpans *spans) {
    Cursor *cursor = &reader->file.tables[TABLE_SCOPES];
    for (uint32_t i = 0; i < numbering->scope_count && !cursor->has_failed; i++) {
        DebugScope scope = {.file = reader->file_index};
        DebugScopeId parent = numbering->first_scope + take_index(cursor, i ? i : 1);
        take_number(cursor); // its depth
        uint32_t flags = take_number(cursor);
        scope.kind = take_number(cursor) - FIRST_SCOPE_TYPE;
        cursor_require(cursor,
                       scope.kind < SCOPE_KIND_COUNT && (scope.kind == SCOPE_OF_FILE) == !i);
        scope.parent = i ? parent : 0;
        scope.name = take_string(&reader->file, cursor);
        scope.size = flags & SCOPE_HAS_SIZE ? take_number(cursor) : 0;
        scope.label = flags & SCOPE_HAS_LABEL ? take_name_id(cursor, numbering) : 0;
        take_spans(reader, cursor, spans, NULL, numbering->first_scope + i);
        VECTOR_PUSH(reader->file.arena, &reader->object->debug.scopes, scope);
    }
}

// Reads a debug symbol, whose value goes into a new Symbol. That stays nameless unless it is a
// private label: an export has its own Symbol already, and equates are not to be listed.
static DebugName take_name(Cc65Reader *reader, Cursor *cursor, const Numbering *numbering,
                           DebugNameId id) {
    uint32_t flags = take_number(cursor);
    Symbol symbol = begin_symbol(reader, cursor, 0);
    DebugName name = {.scope = numbering->first_scope, .address_size = symbol.address_size};
    if (flags & CC65_IS_CHEAP)
        name.owner = take_owner(cursor, numbering);
    else
        name.scope = take_scope_id(cursor, numbering);
    if (flags & CC65_IS_IMPORT) {
        symbol.name = take_string(&reader->file, cursor);
        cursor_require(cursor, take_byte(cursor) == NODE_NONE);
        name.symbol = reader->first_import + take_index(cursor, reader->import_count);
    } else {
        take_definition(reader, cursor, flags, &symbol);
    }
    name.name = symbol.name;
    if (flags & CC65_IS_EXPORT)
        take_number(cursor);
    symbol.where = take_location(reader, cursor);
    for (uint32_t count = take_count(cursor); count; count--) {
        uint32_t line = take_index(cursor, reader->lines.count);
        if (!cursor->has_failed)
            VECTOR_PUSH(reader->file.arena, &reader->object->debug.uses,
                        (NameUse){id, reader->lines.at[line].line.where});
    }
    if (!(flags & CC65_IS_LABEL) || flags & CC65_IS_EXPORT)
        symbol.name = "";
    if (!name.symbol)
        name.symbol = object_add_symbol(reader->object, symbol);
    return name;
}

static void read_names(Cc65Reader *reader, const Numbering *numbering) {
    Cursor *cursor = &reader->file.tables[TABLE_DEBUG_SYMBOLS];
    DebugInfo *debug = &reader->object->debug;
    VECTOR_RESERVE(reader->file.arena, &debug->names, numbering->name_count);
    debug->names.count += numbering->name_count;
    for (DebugNameId id = debug->names.count; id-- > numbering->first_name;)
        debug->names.at[id] = take_name(reader, cursor, numbering, id);
}

// A negative offset is written as a long of the machine that ran ca65, so it may exceed 32 bits.
static int32_t take_offset(Cursor *cursor) {
    uint32_t number = 0;
    for (uint64_t shift = 0;; shift += 7) {
        uint8_t byte = take_byte(cursor);
        number |= shift < 32 ? (uint32_t)(byte & 0x7f) << shift : 0;
        if (!(byte & 0x80))
            return (int32_t)number;
    }
}

static void read_c_names(Cc65Reader *reader, const Numbering *numbering) {
    Cursor *cursor = &reader->file.tables[TABLE_DEBUG_SYMBOLS];
    for (uint32_t count = take_count(cursor); count && !cursor->has_failed; count--) {
        uint32_t flags = take_number(cursor);
        CName name = {take_string(&reader->file, cursor),
                      .storage = flags >> C_STORAGE_SHIFT & C_STORAGE};
        cursor_require(cursor, name.storage < STORAGE_COUNT);
        name.target = flags & C_HAS_SYMBOL ? take_name_id(cursor, numbering) : 0;
        name.offset = name.storage <= STORAGE_REGISTER ? take_offset(cursor) : 0;
        name.type = take_type(reader, cursor);
        name.scope = take_scope_id(cursor, numbering);
        VECTOR_PUSH(reader->file.arena, &reader->object->debug.c_names, name);
    }
}

void read_debug_info(Cc65Reader *reader) {
    const DebugInfo *debug = &reader->object->debug;
    Cursor *scopes = &reader->file.tables[TABLE_SCOPES];
    Numbering numbering = {debug->scopes.count, debug->names.count, take_count(scopes),
                           take_count(&reader->file.tables[TABLE_DEBUG_SYMBOLS])};
    cursor_require(scopes, numbering.scope_count);
    DebugSpans spans = read_spans(reader);
    FOR_EACH (line, &reader->lines) {
        take_spans(reader, &line->spans, &spans, &line->line, 0);
        cursor_require(&reader->file.tables[TABLE_LINES], !line->spans.has_failed);
    }
    read_scopes(reader, &numbering, &spans);
    read_names(reader, &numbering);
    read_c_names(reader, &numbering);
}
