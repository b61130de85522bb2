// Reads a cc65 object into the object model, table by table. Each segment becomes a unit. ca65 cuts
// a segment into fragments, each either finished bytes, reserved space or an expression that the
// linker must fill in, and each of those becomes an item. So `lda table` arrives as two items: the
// opcode, and a value of two bytes.
#include "common/cc65/reader.h"
#include "common/expression.h"
#include "common/flow.h"

enum {
    LINE_KIND_BITS = 2,
    LINE_KIND = 3,       // the mask of a line's kind
    ACTION_IS_ERROR = 1, // a bit of an assertion's action
    ACTION_COUNT = 4,
    STANDARD_SEGMENTS = 6, // ca65 lists these first, whether or not the source names them
    FRAGMENT_BYTES = 0,
    FRAGMENT_VALUE = 0x08, // this and the next have their size added
    FRAGMENT_SIGNED = 0x10,
    FRAGMENT_SIZE = 7,
    FRAGMENT_RESERVE = 0x20,
    PRIORITY_BITS = 5, // a constructor is a byte: its type, then its priority less 1
};

// The first is the file that was assembled.
static uint32_t read_source_files(Cc65Reader *reader) {
    Cursor *cursor = &reader->file.tables[TABLE_FILES];
    uint32_t count = take_count(cursor);
    cursor_require(cursor, count);
    reader->whole_file = location_at(reader->object->origins.count, 0, 0);
    for (uint32_t i = 0; i < count && !cursor->has_failed; i++) {
        SourceFile source = {take_string(&reader->file, cursor), .file = reader->file_index};
        source.time = take_fixed(cursor, 4);
        source.size = take_number(cursor);
        object_add_origin(reader->object, (Origin){.path = source.path});
        if (reader->file.has_debug_symbols)
            VECTOR_PUSH(reader->file.arena, &reader->object->debug.sources, source);
    }
    return count;
}

static void read_lines(Cc65Reader *reader, uint32_t file_count) {
    Cursor *cursor = &reader->file.tables[TABLE_LINES];
    uint32_t count = take_count(cursor);
    VECTOR_RESERVE(reader->file.arena, &reader->lines, count);
    while (count--) {
        uint32_t line = take_number(cursor);
        take_number(cursor); // column
        OriginId origin = reader->whole_file.origin + take_index(cursor, file_count);
        uint32_t type = take_number(cursor);
        Cc65Line record = {{location_at(origin, line <= MAX_LINE ? line : 0, 0),
                            .kind = type & LINE_KIND, .depth = type >> LINE_KIND_BITS},
                           *cursor};
        skip_list(cursor); // spans
        VECTOR_PUSH(reader->file.arena, &reader->lines, record);
    }
}

Location take_location(const Cc65Reader *reader, Cursor *cursor) {
    Location where = reader->whole_file;
    for (uint32_t count = take_count(cursor); count; count--) {
        uint32_t index = take_index(cursor, reader->lines.count);
        if (!cursor->has_failed && reader->lines.at[index].line.kind == LINE_OF_ASSEMBLY &&
            !location_line(where))
            where = reader->lines.at[index].line.where;
    }
    return where;
}

SymbolId segment_start(Cc65Reader *reader, Cc65Segment *segment) {
    if (segment->start)
        return segment->start;
    Symbol label = {"", reader->whole_file, object_add_unit(reader->object, segment->blank),
                    .file = reader->file_index, .kind = SYMBOL_LABEL};
    label.flags = segment->blank.flags & UNIT_ZEROPAGE ? SYMBOL_ZEROPAGE : 0;
    return segment->start = object_add_symbol(reader->object, label);
}

static Cc65Segment take_segment(const Cc65Reader *reader, Cursor *cursor) {
    uint32_t length = take_fixed(cursor, 4);
    Cursor record = cursor_part(*cursor, 0, length);
    cursor->at += cursor_left(&record);
    Unit unit = {.where = reader->whole_file, .file = reader->file_index, .kind = UNIT_SEGMENT};
    unit.name = unit.segment = take_string(&reader->file, &record);
    take_number(&record); // flags
    uint32_t size = take_number(&record);
    unit.align = take_number(&record);
    uint8_t address_size = take_byte(&record);
    unit.flags = address_size == ADDRESS_ZEROPAGE ? UNIT_ZEROPAGE
                 : address_size >= ADDRESS_FAR    ? UNIT_LONG_ADDRESSES
                                                  : 0;
    cursor_require(cursor, !record.has_failed && size <= MAX_UNIT_SIZE && unit.align &&
                               unit.align <= MAX_ALIGNMENT);
    return (Cc65Segment){unit, size, record, NO_SYMBOL};
}

static void open_segments(Cc65Reader *reader) {
    Cursor *cursor = &reader->file.tables[TABLE_SEGMENTS];
    uint32_t count = take_count(cursor);
    cursor_require(cursor, count <= MAX_UNITS_PER_OBJECT);
    for (uint32_t i = 0; i < count && !cursor->has_failed; i++) {
        Cc65Segment segment = take_segment(reader, cursor);
        reader->cpus |= segment.blank.flags & UNIT_LONG_ADDRESSES ? CPU_65816 : 0;
        if (segment.size || segment.blank.align > 1 || i >= STANDARD_SEGMENTS)
            segment_start(reader, &segment);
        VECTOR_PUSH(reader->file.arena, &reader->segments, segment);
    }
}

// Only a branch makes a signed fragment. Our signed values may also be as large as 255, so an
// assertion keeps a branch within 127.
static void limit_branch(Cc65Reader *reader, const Item *item) {
    Object *object = reader->object;
    ExpressionId fits =
        add_with_number(object, EXPR_LESS, operand_expression(object, item->operand),
                        (int64_t)1 << (8 * item->size - 1));
    Assertion assertion = {expression_operand(reader, fits), "the branch is out of range",
                           .where = item->where};
    VECTOR_PUSH(object->arena, &object->assertions, assertion);
}

static Item take_fragment(Cc65Reader *reader, Cursor *cursor, Bytes *bytes) {
    uint8_t type = take_byte(cursor);
    if (type == FRAGMENT_RESERVE)
        return (Item){.size = take_number(cursor), .kind = ITEM_RESERVE};
    if (type == FRAGMENT_BYTES) {
        Slice data = take_slice(cursor);
        Item item = {.first_byte = bytes->count, .size = data.length, .kind = ITEM_BYTES};
        bytes_append(reader->file.arena, bytes, data.text, data.length);
        return item;
    }
    uint32_t size = type & FRAGMENT_SIZE;
    bool is_signed = type - size == FRAGMENT_SIGNED;
    cursor_require(cursor, (is_signed || type - size == FRAGMENT_VALUE) && size >= 1 && size <= 4);
    return (Item){.operand = take_operand(reader, cursor),
                  .size = size,
                  .kind = ITEM_VALUE,
                  .flags = is_signed ? ITEM_SIGNED : 0};
}

// Reads a segment's fragments; false if they are damaged. It works on a copy of the unit, because
// an expression may add a unit and so move the table.
static bool fill_segment(Cc65Reader *reader, Cc65Segment *segment) {
    Cursor *cursor = &segment->contents;
    Unit unit = segment->blank;
    uint32_t count = take_count(cursor);
    VECTOR_RESERVE(reader->file.arena, &unit.items, count);
    while (count--) {
        Item item = take_fragment(reader, cursor, &unit.bytes);
        item.where = take_location(reader, cursor);
        if (cursor->has_failed || item.size > segment->size - unit.size)
            return false;
        if (item.flags & ITEM_SIGNED)
            limit_branch(reader, &item);
        if (item.size)
            unit_append(reader->file.arena, &unit, item);
    }
    if (unit.size) {
        unit.where = unit.items.at[0].where;
        reader->object->units.at[reader->object->symbols.at[segment->start].unit] = unit;
    }
    return !cursor->has_failed && unit.size == segment->size;
}

Symbol begin_symbol(const Cc65Reader *reader, Cursor *cursor, uint8_t flags) {
    uint8_t size = (uint8_t)take_index(cursor, ADDRESS_LONG + 1);
    flags |= size == ADDRESS_ZEROPAGE ? SYMBOL_ZEROPAGE : SYMBOL_WIDE;
    return (Symbol){.file = reader->file_index, .flags = flags, .address_size = size};
}

// The lines that define it, then those that use it.
static Location take_symbol_lines(const Cc65Reader *reader, Cursor *cursor) {
    Location defined = take_location(reader, cursor);
    Location used = take_location(reader, cursor);
    return location_line(defined) ? defined : used;
}

// ca65 lists only the imports that are used or forced, and ld65 demands them all.
static void read_imports(Cc65Reader *reader) {
    Cursor *cursor = &reader->file.tables[TABLE_IMPORTS];
    reader->first_import = reader->object->symbols.count;
    for (uint32_t count = take_count(cursor); count && !cursor->has_failed; count--) {
        Symbol symbol = begin_symbol(reader, cursor, SYMBOL_FORCED);
        symbol.name = take_string(&reader->file, cursor);
        symbol.where = take_symbol_lines(reader, cursor);
        cursor_require(cursor, *symbol.name);
        object_add_symbol(reader->object, symbol);
        reader->import_count++;
    }
}

// An address that is the start of an item becomes a label on that item. False for any other.
static bool define_as_label(const Object *object, Symbol *symbol, Operand value) {
    const Symbol *start = &object->symbols.at[value.symbol];
    if (start->kind != SYMBOL_LABEL || value.part != PART_WHOLE)
        return false;
    Landing landing = find_landing(&object->units.at[start->unit], start->unit, 0, value.addend);
    if (!landing.unit || landing.skew)
        return false;
    symbol->kind = SYMBOL_LABEL;
    symbol->unit = landing.unit;
    symbol->item = landing.item;
    return true;
}

// Takes a symbol's name, its value and its size.
void take_definition(Cc65Reader *reader, Cursor *cursor, uint32_t flags, Symbol *symbol) {
    Object *object = reader->object;
    symbol->name = take_string(&reader->file, cursor);
    if (flags & CC65_IS_EXPRESSION) {
        Operand value = take_operand(reader, cursor);
        if (!(flags & CC65_IS_LABEL) || !define_as_label(object, symbol, value)) {
            symbol->kind = SYMBOL_EXPRESSION;
            symbol->expression = operand_expression(object, value);
        }
    } else {
        uint32_t value = take_fixed(cursor, 4); // unsigned, as ld65 takes it
        symbol->kind = value <= INT32_MAX ? SYMBOL_CONSTANT : SYMBOL_EXPRESSION;
        if (symbol->kind == SYMBOL_CONSTANT)
            symbol->value = (int32_t)value;
        else
            symbol->expression = object_add_expression(object, expression_of_number(value));
    }
    if (!(flags & CC65_IS_LABEL))
        symbol->flags |= SYMBOL_EQUATE;
    if (flags & CC65_HAS_SIZE)
        symbol->size = take_number(cursor);
}

static void read_export(Cc65Reader *reader, Cursor *cursor) {
    Object *object = reader->object;
    uint32_t flags = take_number(cursor);
    Symbol symbol = begin_symbol(reader, cursor, SYMBOL_EXPORTED);
    uint8_t constructors[CC65_CONSTRUCTORS];
    for (uint32_t i = 0; i < (flags & CC65_CONSTRUCTORS); i++)
        constructors[i] = take_byte(cursor);
    take_definition(reader, cursor, flags, &symbol);
    symbol.where = take_symbol_lines(reader, cursor);
    cursor_require(cursor, *symbol.name);
    SymbolId id = object_add_symbol(object, symbol);
    for (uint32_t i = 0; i < (flags & CC65_CONSTRUCTORS); i++) {
        Constructor constructor = {id, constructors[i] >> PRIORITY_BITS,
                                   constructors[i] % MAX_PRIORITY + 1U};
        cursor_require(cursor, constructor.type < CONSTRUCTOR_TYPE_COUNT);
        VECTOR_PUSH(object->arena, &object->constructors, constructor);
    }
}

static void read_assertions(Cc65Reader *reader) {
    Cursor *cursor = &reader->file.tables[TABLE_ASSERTIONS];
    for (uint32_t count = take_count(cursor); count && !cursor->has_failed; count--) {
        Assertion assertion = {.condition = take_operand(reader, cursor)};
        assertion.is_warning = !(take_index(cursor, ACTION_COUNT) & ACTION_IS_ERROR);
        assertion.message = take_string(&reader->file, cursor);
        assertion.where = take_location(reader, cursor);
        VECTOR_PUSH(reader->file.arena, &reader->object->assertions, assertion);
    }
}

bool cc65_read_object(Object *object, Contents file, const char *path, Diagnostics *diagnostics) {
    Cc65Reader reader = {.object = object, .file_index = object->files.count};
    if (!cc65_open(&reader.file, file, path, diagnostics))
        return false;
    read_lines(&reader, read_source_files(&reader));
    read_imports(&reader);
    open_segments(&reader);
    if (!cc65_check(&reader.file, path, diagnostics))
        return false;
    FOR_EACH (segment, &reader.segments)
        cursor_require(&reader.file.tables[TABLE_SEGMENTS], fill_segment(&reader, segment));
    Cursor *exports = &reader.file.tables[TABLE_EXPORTS];
    for (uint32_t count = take_count(exports); count && !exports->has_failed; count--)
        read_export(&reader, exports);
    if (reader.file.has_debug_symbols)
        read_debug_info(&reader);
    read_assertions(&reader);
    if (!cc65_check(&reader.file, path, diagnostics))
        return false;
    ObjectFile record = {path, object->origins.at[reader.whole_file.origin].path,
                         .cpus = reader.cpus, .is_opaque = true};
    VECTOR_PUSH(object->arena, &object->files, record);
    return true;
}
