// Parses an o65 file, the relocatable format of modules: a header, options, the segments, imports,
// relocations and exports. Every size in it is checked, since the file may come from any tool.
#include "map65/o65/o65.h"

#include "common/cc65/cursor.h"
#include "common/crc.h"

#include <string.h>

enum {
    MODE_ALIGNMENT = 0x0003,
    MODE_CHAINED = 0x0400,
    MODE_LONG_SIZES = 0x2000,
    MODE_PAGEWISE = 0x4000,

    OPTION_NAME = 0,
    OPTION_SYSTEM = 1,
    OPTION_DATE = 4,
    SYSTEM_CHAIN65 = 0x65,
    OWN_IDENTITY = 1,
    DEPENDENCY = 2,
    CHECKSUM = 3,
    PACKED_SIZE = 4,
    FORMAT_MARK = 0xc0,
    FORMAT_VERSION_MASK = 0x0f,
    MODULE_FORMAT_VERSION = 3,

    LONGEST_STEP = 254,
    SEGMENT_MASK = 0x1f,
};

static const char MAGIC[] = {1, 0, 'o', '6', '5'};

const char *const O65_SEGMENT_NAMES[O65_SEGMENT_COUNT] = {"undefined", "absolute", "text",
                                                          "data",      "bss",      "zeropage"};
const char *const O65_RELOCATION_NAMES[O65_RELOCATION_KIND_COUNT] = {"word", "high", "low", "far",
                                                                     "bank"};

static const struct {
    uint8_t type, width;
} RELOCATIONS[O65_RELOCATION_KIND_COUNT] = {
    [O65_WORD] = {0x80, 2}, [O65_HIGH] = {0x40, 1}, [O65_LOW] = {0x20, 1},
    [O65_FAR] = {0xc0, 3},  [O65_BANK] = {0xa0, 1},
};

typedef struct {
    Arena *arena;
    O65 *o65;
    Cursor cursor;
    bool imports_are_like_ld65;
    bool has_format; // the option that marks a module
    const char *fault;
} Reader;

// The first fault stands, and ends the reading.
static bool require(Reader *reader, bool holds, const char *fault) {
    if (!reader->fault && (reader->cursor.has_failed || !holds))
        reader->fault = reader->cursor.has_failed ? "is damaged: it is cut short" : fault;
    return !reader->fault;
}

static bool is_sound(Reader *reader) {
    return require(reader, true, NULL);
}

static uint32_t take_size(Reader *reader) {
    return take_fixed(&reader->cursor, reader->o65->mode & MODE_LONG_SIZES ? 4 : 2);
}

static Cursor take_part(Cursor *cursor, size_t size) {
    Cursor part = cursor_part(*cursor, 0, size);
    cursor->at = part.end;
    cursor->has_failed = part.has_failed;
    return part;
}

static const char *take_name(Cursor *cursor) {
    const char *name = (const char *)cursor->at;
    return take_part(cursor, strnlen(name, cursor_left(cursor)) + 1).has_failed ? "" : name;
}

static void read_header(Reader *reader) {
    O65 *o65 = reader->o65;
    take_part(&reader->cursor, sizeof MAGIC);
    require(reader, take_byte(&reader->cursor) == 0, "is in an unknown version of o65");
    o65->mode = take_fixed(&reader->cursor, 2);
    uint32_t alignment = o65->mode & MODE_ALIGNMENT;
    o65->alignment =
        alignment == MODE_ALIGNMENT || o65->mode & MODE_PAGEWISE ? 0x100 : 1U << alignment;
    for (O65SegmentId id = O65_TEXT; id < O65_SEGMENT_COUNT; id++) {
        o65->segments[id].address = take_size(reader);
        o65->segments[id].size = take_size(reader);
    }
    o65->stack = take_size(reader);
}

static void read_format(Reader *reader, Cursor *option, uint8_t mark) {
    require(reader, (mark & FORMAT_VERSION_MASK) - 1U < MODULE_FORMAT_VERSION,
            arena_format(reader->arena,
                         "has module format version %d, but this chain65 reads 1 to %d",
                         mark & FORMAT_VERSION_MASK, MODULE_FORMAT_VERSION));
    reader->has_format = true;
    reader->o65->alignment = take_byte(option) + 1U;
    uint32_t page = take_byte(option);
    cursor_require(option, take_byte(option) == page);
    reader->o65->fixed_address = page ? reader->o65->segments[O65_TEXT].address : 0;
}

static void read_own_option(Reader *reader, Cursor *option) {
    uint8_t role = take_byte(option);
    if ((role & ~FORMAT_VERSION_MASK) == FORMAT_MARK) {
        read_format(reader, option, role);
    } else if (reader->has_format && role == CHECKSUM) {
        reader->o65->has_checksum = true;
    } else if (reader->has_format && role == PACKED_SIZE) {
        reader->o65->packed_size = take_fixed(option, 2);
    } else if (reader->has_format && (role == OWN_IDENTITY || role == DEPENDENCY)) {
        Identity identity = {.version = take_fixed(option, 2)};
        identity.alias = take_name(option);
        if (role == OWN_IDENTITY)
            reader->o65->identity = identity;
        else
            VECTOR_PUSH(reader->arena, &reader->o65->dependencies, identity);
    }
}

// Options that mean nothing here are skipped. Other tools may leave a text without its NUL.
static void read_option(Reader *reader, Cursor option) {
    uint8_t type = take_byte(&option);
    if (type == OPTION_SYSTEM) {
        if (cursor_left(&option) > 1 && take_byte(&option) == SYSTEM_CHAIN65)
            read_own_option(reader, &option);
    } else if (type <= OPTION_DATE) {
        reader->o65->texts[type == OPTION_NAME ? O65_NAME : type - 1] =
            arena_string(reader->arena, (const char *)option.at, cursor_left(&option));
    }
    require(reader, !option.has_failed, "is damaged: an option of its header is malformed");
}

static void read_options(Reader *reader) {
    for (uint8_t length; is_sound(reader) && (length = take_byte(&reader->cursor));)
        read_option(reader, take_part(&reader->cursor, length - 1U));
    require(reader, !reader->has_format || reader->o65->identity.alias,
            "is damaged: it has no alias");
}

static void read_imports(Reader *reader) {
    for (uint32_t count = take_size(reader); count && is_sound(reader); count--)
        VECTOR_PUSH(reader->arena, &reader->o65->imports, take_name(&reader->cursor));
}

// The bytes of the address that the segment does not hold.
static size_t trailing_bytes(const Reader *reader, O65RelocationKind kind, O65SegmentId target) {
    if (kind != O65_HIGH)
        return kind == O65_BANK ? 2 : 0;
    return !(reader->o65->mode & MODE_PAGEWISE) &&
           !(target == O65_UNDEFINED && reader->imports_are_like_ld65);
}

static void read_relocation(Reader *reader, O65Segment *segment, uint64_t offset) {
    O65 *o65 = reader->o65;
    uint8_t type = take_byte(&reader->cursor), target = type & SEGMENT_MASK;
    O65RelocationKind kind = 0;
    while (kind < O65_RELOCATION_KIND_COUNT && RELOCATIONS[kind].type != type - target)
        kind++;
    if (kind == O65_RELOCATION_KIND_COUNT || target >= O65_SEGMENT_COUNT) {
        require(reader, false, "is damaged: a relocation has an unknown type");
        return;
    }
    require(reader, offset + RELOCATIONS[kind].width <= segment->size,
            "is damaged: a relocation lies outside its segment");
    if (target == O65_UNDEFINED)
        require(reader,
                (reader->imports_are_like_ld65 ? take_fixed(&reader->cursor, 2)
                                               : take_size(reader)) < o65->imports.count,
                "is damaged: a relocation names no import");
    take_part(&reader->cursor, trailing_bytes(reader, kind, target));
    segment->relocations++;
    o65->segments[target].references++;
    o65->relocations[kind]++;
}

static void read_relocations(Reader *reader, O65Segment *segment) {
    uint64_t distance = 0; // from the byte before the segment
    for (uint8_t step; is_sound(reader) && (step = take_byte(&reader->cursor));) {
        distance += step > LONGEST_STEP ? LONGEST_STEP : step;
        if (step <= LONGEST_STEP)
            read_relocation(reader, segment, distance - 1);
    }
}

// A module without exports lists its alias instead.
static void read_exports(Reader *reader) {
    O65 *o65 = reader->o65;
    for (uint32_t count = take_size(reader); count && is_sound(reader); count--) {
        O65Export export = {.name = take_name(&reader->cursor)};
        export.segment = take_byte(&reader->cursor) & SEGMENT_MASK;
        export.address = take_size(reader);
        require(reader, export.segment < O65_SEGMENT_COUNT,
                "is damaged: an export is in an unknown segment");
        if (!o65->identity.alias || strcmp(export.name, o65->identity.alias) != 0)
            VECTOR_PUSH(reader->arena, &o65->exports, export);
    }
}

// Returns what is wrong with it, or NULL.
static const char *parse(Arena *arena, O65 *o65, Contents file, bool imports_are_like_ld65) {
    const uint8_t *start = (const uint8_t *)file.data;
    Reader reader = {arena, o65, .cursor = {.at = start, .end = start + file.size},
                     .imports_are_like_ld65 = imports_are_like_ld65};
    *o65 = (O65){.file_size = file.size};
    read_header(&reader);
    read_options(&reader);
    take_part(&reader.cursor, o65->packed_size ? o65->packed_size
                                               : (size_t)o65->segments[O65_TEXT].size +
                                                     o65->segments[O65_DATA].size);
    o65->is_intact = o65->has_checksum && !crc_of(start, file.size);
    read_imports(&reader);
    read_relocations(&reader, &o65->segments[O65_TEXT]);
    read_relocations(&reader, &o65->segments[O65_DATA]);
    read_exports(&reader);
    o65->unread = cursor_left(&reader.cursor);
    require(&reader, !o65->unread || o65->mode & MODE_CHAINED,
            "is damaged: bytes follow its last export");
    return reader.fault;
}

bool is_o65(Contents file) {
    return file.size >= sizeof MAGIC && memcmp(file.data, MAGIC, sizeof MAGIC) == 0;
}

// Against the specification, ld65 gives no low byte with the high byte of an import, and numbers
// imports with 16 bits in a large file. Nothing in a file says so, and it is read that way if it
// makes no sense otherwise.
bool o65_read(O65 *o65, Contents file, const char *path, Diagnostics *diagnostics) {
    const char *fault = parse(diagnostics->arena, o65, file, false);
    if (!fault || (o65->imports.count && !parse(diagnostics->arena, o65, file, true)))
        return true;
    report_error(diagnostics, NOWHERE, "'%s' %s", path, fault);
    report_note(diagnostics, NOWHERE, "link it again; 'ld65x --module' writes a module");
    return false;
}
