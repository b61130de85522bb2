// The layout of cc65's objects, and the state that the parts of their reader share.
#ifndef COMMON_CC65_READER_H
#define COMMON_CC65_READER_H

#include "common/cc65/cc65.h"
#include "common/cc65/cursor.h"

// The header gives an offset and a size for each, in this order. Each begins with a count.
typedef enum {
    TABLE_OPTIONS,
    TABLE_FILES,
    TABLE_SEGMENTS,
    TABLE_IMPORTS,
    TABLE_EXPORTS,
    TABLE_DEBUG_SYMBOLS,
    TABLE_LINES,
    TABLE_STRINGS,
    TABLE_ASSERTIONS,
    TABLE_SCOPES,
    TABLE_SPANS,
    TABLE_COUNT,
} Table;

// The flags of an export or a debug symbol.
enum {
    CC65_CONSTRUCTORS = 7, // the mask of their count
    CC65_HAS_SIZE = 8,
    CC65_IS_EXPRESSION = 0x10,
    CC65_IS_LABEL = 0x20,
    CC65_IS_CHEAP = 0x40,
    CC65_IS_EXPORT = 0x80,
    CC65_IS_IMPORT = 0x100,
};

// An expression is written in prefix order. Each operator has two operands, of which a unary one's
// second is NODE_NONE.
enum {
    NODE_NONE = 0,
    FIRST_UNARY_NODE = 0x40,
    FIRST_LEAF_NODE = 0x80,
    NODE_NUMBER = 0x81,
    NODE_IMPORT = 0x82,
    NODE_SEGMENT = 0x83,
};

typedef struct {
    Arena *arena;
    Cursor tables[TABLE_COUNT];
    VECTOR(Slice) strings;
    bool has_debug_symbols;
} Cc65File;

// Finds the tables and the strings. False after reporting why.
bool cc65_open(Cc65File *file, Contents contents, const char *path, Diagnostics *diagnostics);

// False after reporting that a cursor has failed.
bool cc65_check(const Cc65File *file, const char *path, Diagnostics *diagnostics);

const char *take_string(const Cc65File *file, Cursor *cursor);
void skip_list(Cursor *cursor);

// What one object has of one segment.
typedef struct {
    Unit blank;      // the unit, as it is before any item
    uint32_t size;   // that the file claims
    Cursor contents; // its fragments
    SymbolId start;  // a label on its unit; made when first needed
} Cc65Segment;

typedef struct {
    DebugLine line;
    Cursor spans; // at their list
} Cc65Line;

typedef struct {
    Cc65File file;
    Object *object;
    uint32_t file_index;
    Location whole_file;
    VECTOR(Cc65Line) lines;
    VECTOR(Cc65Segment) segments;
    SymbolId first_import;
    uint32_t import_count;
    CpuSet cpus; // the file does not say, but some of what it holds only the 65816 has
} Cc65Reader;

// Takes a list of lines, and gives the one that a message should name.
Location take_location(const Cc65Reader *reader, Cursor *cursor);

// An expression, as an operand.
Operand take_operand(Cc65Reader *reader, Cursor *cursor);
ExpressionId operand_expression(Object *object, Operand operand);
Operand expression_operand(Cc65Reader *reader, ExpressionId expression);
ExpressionId add_with_number(Object *object, Operator op, ExpressionId left, int64_t right);

// Makes the segment's unit, if it has none yet.
SymbolId segment_start(Cc65Reader *reader, Cc65Segment *segment);

// Takes an address size, and gives a symbol that has it and those flags.
Symbol begin_symbol(const Cc65Reader *reader, Cursor *cursor, uint8_t flags);
void take_definition(Cc65Reader *reader, Cursor *cursor, uint32_t flags, Symbol *symbol);
void read_debug_info(Cc65Reader *reader);

#endif
