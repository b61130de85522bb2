// Reads a layout, which says what memory the machine has and which segments go where. It is in
// ld65's syntax:
//
//     MEMORY   { ROM: start = $8000, size = $8000; }
//     SEGMENTS { CODE: load = ROM, type = ro; }
//
// A value may name a symbol of the program, so it is kept as an expression, to be worked out when
// units are placed. After an error, parsing goes on with the next entry.
#include "ld65x/input/layout/reader.h"

#include "common/expression.h"
#include "ld65x/input/layout/scanner.h"
#include "ld65x/input/layout/windows.h"
#include "ld65x/program/exports.h"
#include "ld65x/program/options.h"

#include <errno.h>
#include <string.h>

enum {
    DEFAULT_START_ADDRESS = 0x200,
    MAX_NESTING = 200,
    FIRST_LINKING_ID = 0x8000, // of an o65 file for cc65 that has imports or exports
};

static ExpressionId parse_sum(Scanner *scanner, int depth);

static ExpressionId add_node(Scanner *scanner, Expression node) {
    return object_add_expression(&scanner->link->program, node);
}

SymbolId add_forced_import(Link *link, const char *name, Location where) {
    Symbol import = {.name = name, .where = where, .kind = SYMBOL_IMPORT, .flags = SYMBOL_FORCED};
    return object_add_symbol(&link->program, import);
}

// The least power of 2 that is no smaller; but 0 for 0. Each term doubles the sum before it.
static ExpressionId add_power(Scanner *scanner, ExpressionId number) {
    ExpressionId sum = add_node(
        scanner, (Expression){EXPR_GREATER, number, add_node(scanner, expression_of_number(0))});
    for (int64_t power = 1; power <= MAX_LAYOUT_VALUE; power *= 2) {
        ExpressionId size = add_node(scanner, expression_of_number(power));
        ExpressionId exceeds = add_node(scanner, (Expression){EXPR_GREATER, number, size});
        ExpressionId term = add_node(scanner, (Expression){EXPR_MULTIPLY, exceeds, size});
        sum = add_node(scanner, (Expression){EXPR_ADD, sum, term});
    }
    return sum;
}

// factor: NUMBER | '%S' | NAME | 'power' '(' sum ')' | ('+' | '-') factor | '(' sum ')'
static ExpressionId parse_factor(Scanner *scanner, int depth) {
    Token token = scanner->token;
    if (depth > MAX_NESTING)
        fail(scanner, token.where, "this expression is nested more than %d deep", MAX_NESTING);
    if (accept(scanner, TOKEN_NUMBER))
        return add_node(scanner, expression_of_number(token.number));
    if (accept(scanner, TOKEN_START_ADDRESS))
        return scanner->start_address;
    if (accept(scanner, TOKEN_NAME)) {
        if (scanner->token.kind == '(' && strcasecmp(token.text, "power") == 0)
            return add_power(scanner, parse_factor(scanner, depth + 1));
        SymbolId import = add_forced_import(scanner->link, token.text, token.where);
        return add_node(scanner, (Expression){EXPR_SYMBOL, import, 0});
    }
    if (accept(scanner, '+'))
        return parse_factor(scanner, depth + 1);
    if (accept(scanner, '-'))
        return add_node(scanner, (Expression){EXPR_NEGATE, parse_factor(scanner, depth + 1), 0});
    if (accept(scanner, '(')) {
        ExpressionId inner = parse_sum(scanner, depth + 1);
        expect(scanner, ')', "')'");
        return inner;
    }
    fail_expecting(scanner, "a number or a symbol");
    return NO_EXPRESSION;
}

// product: factor {('*' | '/') factor}
static ExpressionId parse_product(Scanner *scanner, int depth) {
    ExpressionId left = parse_factor(scanner, depth);
    for (bool times; (times = accept(scanner, '*')) || accept(scanner, '/');)
        left = add_node(scanner, (Expression){times ? EXPR_MULTIPLY : EXPR_DIVIDE, left,
                                              parse_factor(scanner, depth)});
    return left;
}

// sum: product {('+' | '-') product}
static ExpressionId parse_sum(Scanner *scanner, int depth) {
    ExpressionId left = parse_product(scanner, depth);
    for (bool plus; (plus = accept(scanner, '+')) || accept(scanner, '-');)
        left = add_node(scanner, (Expression){plus ? EXPR_ADD : EXPR_SUBTRACT, left,
                                              parse_product(scanner, depth)});
    return left;
}

Setting parse_setting(Scanner *scanner) {
    Location where = scanner->token.where;
    return (Setting){.expression = parse_sum(scanner, 0), .where = where};
}

static bool parse_flag(Scanner *scanner) {
    Token token = scanner->token;
    if (accept(scanner, TOKEN_NUMBER))
        return token.number != 0;
    return expect_keyword(scanner, KEYWORDS("yes", "no", "true", "false"), "value") % 2 == 0;
}

// True if the name is new.
static bool declare(Scanner *scanner, NameTable *names, uint32_t count, const Entry *entry) {
    if (!*entry->name)
        return false;
    if (names_intern(names, entry->name, strlen(entry->name)) > count)
        return true;
    fail(scanner, entry->where, "'%s' is declared twice", entry->name);
    return false;
}

// Adds the symbols of `define = yes`, such as __RAM_START__. Placement gives them their values.
static void define_symbols(Link *link, const Entry *entry, const char *const *suffixes,
                           SymbolId *symbols, bool exports_now) {
    for (int i = 0; suffixes[i]; i++) {
        const char *name = arena_format(link->arena, "__%s_%s__", entry->name, suffixes[i]);
        Symbol symbol = {.name = name, .where = entry->where, .kind = SYMBOL_IMPORT};
        symbols[i] = object_add_symbol(&link->program, symbol);
        if (exports_now)
            export_symbol(link, symbols[i]);
    }
}

// The area that is being read comes next.
static void parse_ended_areas(Scanner *scanner) {
    Layout *layout = scanner->link->layout;
    Indexes ended = parse_area_row(scanner);
    FOR_EACH (index, &ended)
        layout->areas.at[*index].ending = layout->areas.count + 1;
}

static void parse_area_attribute(Scanner *scanner, const Entry *entry, Area *area) {
    if (is_at(entry, "start"))
        area->start = parse_setting(scanner);
    else if (is_at(entry, "size"))
        area->size = parse_setting(scanner);
    else if (is_at(entry, "bank"))
        area->bank = parse_setting(scanner);
    else if (is_at(entry, "bank_size"))
        area->bank_size = parse_setting(scanner);
    else if (is_at(entry, "ends"))
        parse_ended_areas(scanner);
    else if (is_at(entry, "define"))
        area->define = parse_flag(scanner);
    else if (is_at(entry, "file"))
        area->file = expect(scanner, TOKEN_STRING, "a file name in quotes, or %O");
    else if (is_at(entry, "fill"))
        area->fill = parse_flag(scanner);
    else if (is_at(entry, "fillval"))
        area->fill_value = parse_setting(scanner);
    else
        area->read_only = expect_keyword(scanner, KEYWORDS("rw", "ro"), "type");
}

static void add_area(Scanner *scanner, const Entry *entry, Area area) {
    Link *link = scanner->link;
    if (!declare(scanner, &link->layout->area_names, link->layout->areas.count, entry))
        return;
    if (area.define)
        define_symbols(link, entry, KEYWORDS("START", "SIZE", "LAST", "FILEOFFS"), area.symbols,
                       true);
    VECTOR_PUSH(link->arena, &link->layout->areas, area);
}

// With `count`, BANK stands for BANK0, BANK1 and so on, whose bank numbers count up.
static void add_counted_areas(Scanner *scanner, Entry entry, Area area, uint32_t count) {
    const char *stem = entry.name;
    ExpressionId first = area.bank.expression;
    area.is_counted = true;
    area.bank.where = entry.where;
    for (uint32_t i = 0; i < count && !(i && scanner->failed); i++) {
        ExpressionId step = add_node(scanner, expression_of_number(i));
        area.bank.expression =
            first ? add_node(scanner, (Expression){EXPR_ADD, first, step}) : step;
        area.name = entry.name = arena_format(scanner->link->arena, "%s%u", stem, i);
        add_area(scanner, &entry, area);
    }
}

// After an error it is 1, so that a window still finds the row.
static uint32_t parse_count(Scanner *scanner, const Entry *entry) {
    uint32_t count = parse_number_up_to(scanner, MOST_BANKS);
    if (!count)
        fail(scanner, entry->where, "'count' must be 1 or more");
    return count ? count : 1;
}

static void parse_area(Scanner *scanner) {
    Entry entry = begin_entry(scanner, TOKEN_NAME,
                              KEYWORDS("start", "size", "bank", "bank_size", "count", "define",
                                       "ends", "file", "fill", "fillval", "type"));
    Area area = {.name = entry.name, .where = entry.where, .file = scanner->link->options->output};
    uint32_t count = 0;
    while (next_attribute(scanner, &entry))
        if (!is_at(&entry, "count"))
            parse_area_attribute(scanner, &entry, &area);
        else
            count = parse_count(scanner, &entry);
    require_attributes(scanner, &entry, 2);
    if (count)
        add_counted_areas(scanner, entry, area, count);
    else
        add_area(scanner, &entry, area);
}

static void parse_segment_type(Scanner *scanner, Segment *segment) {
    int type = expect_keyword(scanner, KEYWORDS("rw", "ro", "bss", "zp", "overwrite"), "type");
    segment->overwrites = type > SEGMENT_ZERO_PAGE;
    segment->type = segment->overwrites ? SEGMENT_READ_ONLY : (SegmentType)type;
}

static void parse_segment_attribute(Scanner *scanner, const Entry *entry, Segment *segment) {
    if (is_at(entry, "load"))
        segment->load = parse_area_name(scanner);
    else if (is_at(entry, "align"))
        segment->align = parse_setting(scanner);
    else if (is_at(entry, "align_load"))
        segment->align_load = parse_setting(scanner);
    else if (is_at(entry, "align_each"))
        segment->align_each = parse_number_up_to(scanner, MAX_ALIGNMENT);
    else if (is_at(entry, "banked"))
        segment->is_banked = parse_flag(scanner);
    else if (is_at(entry, "define"))
        segment->define = parse_flag(scanner);
    else if (is_at(entry, "fillval"))
        segment->fill_value = parse_setting(scanner);
    else if (is_at(entry, "offset"))
        segment->offset = parse_setting(scanner);
    else if (is_at(entry, "optional"))
        segment->optional = parse_flag(scanner);
    else if (is_at(entry, "run"))
        segment->run = parse_area_name(scanner);
    else if (is_at(entry, "start"))
        segment->start = parse_setting(scanner);
    else
        parse_segment_type(scanner, segment);
}

static void check_segment(Scanner *scanner, const Segment *segment) {
    if (!!segment->align.expression + !!segment->start.expression + !!segment->offset.expression >
        1)
        fail(scanner, segment->where, "'%s' may have only one of align, offset and start",
             segment->name);
    if (segment->overwrites && !segment_is_fixed(segment))
        fail(scanner, segment->where, "'%s' overwrites, so it needs 'start' or 'offset'",
             segment->name);
    if (scanner->failed)
        return;
    const Area *area = &scanner->link->layout->areas.at[segment->run];
    if (area->read_only && segment->type != SEGMENT_READ_ONLY)
        fail(scanner, segment->where,
             "'%s' runs in the read-only area '%s', so it needs 'type = ro'", segment->name,
             area->name);
}

static void parse_segment(Scanner *scanner) {
    Link *link = scanner->link;
    Layout *layout = link->layout;
    Entry entry =
        begin_entry(scanner, TOKEN_NAME,
                    KEYWORDS("load", "align", "align_each", "align_load", "banked", "define",
                             "fillval", "offset", "optional", "run", "start", "type"));
    Segment segment = {.name = entry.name, .where = entry.where, .run = NO_AREA};
    while (next_attribute(scanner, &entry))
        parse_segment_attribute(scanner, &entry, &segment);
    require_attributes(scanner, &entry, 1);
    if (segment.run == NO_AREA)
        segment.run = segment.load;
    check_segment(scanner, &segment);
    if (!declare(scanner, &layout->segment_names, layout->segments.count, &entry))
        return;
    if (segment.define)
        define_symbols(link, &entry, KEYWORDS("LOAD", "RUN", "SIZE"), segment.symbols,
                       !link->options->is_ld65);
    VECTOR_PUSH(link->arena, &layout->segments, segment);
}

static void parse_symbol(Scanner *scanner) {
    enum {
        EXPORT,
        IMPORT,
        WEAK
    };
    Link *link = scanner->link;
    Entry entry = begin_entry(scanner, TOKEN_NAME, KEYWORDS("type", "addrsize", "value"));
    Symbol symbol = {.name = entry.name, .where = entry.where, .kind = SYMBOL_EXPRESSION};
    const char *const *sizes =
        KEYWORDS("zp", "zeropage", "direct", "abs", "absolute", "near", "far", "long", "dword");
    int type = EXPORT;
    while (next_attribute(scanner, &entry))
        if (is_at(&entry, "type"))
            type = expect_keyword(scanner, KEYWORDS("export", "import", "weak"), "type");
        else if (is_at(&entry, "value"))
            symbol.expression = parse_setting(scanner).expression;
        else if (expect_keyword(scanner, sizes, "address size") < 3) // zero page
            symbol.flags = SYMBOL_ZEROPAGE;
    require_attributes(scanner, &entry, 1);
    if ((type == IMPORT) != !symbol.expression)
        fail(scanner, entry.where, "'%s' %s the attribute 'value'", entry.name,
             type == IMPORT ? "is an import, so it cannot have" : "needs");
    if (scanner->failed)
        return;
    if (type == IMPORT)
        add_forced_import(link, entry.name, entry.where);
    else if (type == EXPORT)
        export_symbol(link, object_add_symbol(&link->program, symbol));
    else
        VECTOR_PUSH(link->arena, &link->layout->weak_symbols,
                    object_add_symbol(&link->program, symbol));
}

// As with ld65, each %S keeps the value that it had where it stands.
static void parse_start_address(Scanner *scanner, Entry entry) {
    entry.attributes = KEYWORDS("default");
    while (next_attribute(scanner, &entry)) {
        ExpressionId address = parse_setting(scanner).expression;
        if (!scanner->link->options->has_start_address)
            scanner->start_address = address;
    }
    require_attributes(scanner, &entry, 1);
}

// The keywords stand for the numbers from `first` on.
static uint32_t parse_number_or_keyword(Scanner *scanner, uint32_t most, uint32_t first,
                                        const char *const *keywords, const char *what) {
    if (scanner->token.kind == TOKEN_NUMBER)
        return parse_number_up_to(scanner, most);
    return first + (uint32_t)expect_keyword(scanner, keywords, what);
}

static void parse_constructor_table(Scanner *scanner, Entry entry) {
    entry.attributes = KEYWORDS("segment", "label", "type", "count", "import", "order");
    ConstructorTable table = {.where = entry.where};
    uint32_t type = 0;
    while (next_attribute(scanner, &entry))
        if (is_at(&entry, "type"))
            type = parse_number_or_keyword(scanner, CONSTRUCTOR_TYPE_COUNT - 1, 0,
                                           KEYWORDS("constructor", "destructor", "interruptor"),
                                           "type");
        else if (is_at(&entry, "order"))
            table.is_decreasing =
                expect_keyword(scanner, KEYWORDS("increasing", "decreasing"), "order");
        else if (is_at(&entry, "segment"))
            table.segment = expect(scanner, TOKEN_NAME, "the name of a segment");
        else if (is_at(&entry, "label"))
            table.label = expect(scanner, TOKEN_NAME, "a name");
        else if (is_at(&entry, "count"))
            table.count = expect(scanner, TOKEN_NAME, "a name");
        else
            table.import = expect(scanner, TOKEN_NAME, "a name");
    require_attributes(scanner, &entry, 3);
    ConstructorTable *tables = scanner->link->layout->constructor_tables;
    if (tables[type].label)
        fail(scanner, entry.where, "there is a table of this type already");
    if (!scanner->failed)
        tables[type] = table;
}

static void parse_feature(Scanner *scanner) {
    const char *const *names = KEYWORDS("STARTADDRESS", "CONDES");
    Location where = scanner->token.where;
    int feature = expect_keyword(scanner, names, "feature");
    expect(scanner, ':', "':'");
    (feature ? parse_constructor_table
             : parse_start_address)(scanner, (Entry){names[feature], .where = where});
}

static Format parse_format_name(Scanner *scanner) {
    int index = expect_keyword(
        scanner, KEYWORDS("bin", "binary", "o65", "atari", "magicdesk", "easyflash", "xegs"),
        "format");
    return index ? (Format)(index - 1) : FORMAT_BINARY;
}

static void parse_file(Scanner *scanner) {
    Entry entry = begin_entry(scanner, TOKEN_STRING, KEYWORDS("format"));
    Format format = FORMAT_BINARY;
    while (next_attribute(scanner, &entry))
        format = parse_format_name(scanner);
    bool is_known = false;
    FOR_EACH (area, &scanner->link->layout->areas) {
        if (strcmp(area->file, entry.name) != 0)
            continue;
        if (area->format && format)
            fail(scanner, entry.where, "the format of '%s' is given twice", entry.name);
        area->format = format ? format : area->format;
        is_known = true;
    }
    if (!is_known)
        fail(scanner, entry.where, "no memory area above has the file '%s'", entry.name);
}

static Setting parse_symbol_name(Scanner *scanner) {
    if (scanner->token.kind != TOKEN_NAME)
        fail_expecting(scanner, "the name of a symbol");
    return parse_setting(scanner);
}

static void parse_init_address(Scanner *scanner) {
    int32_t index = parse_area_name(scanner);
    expect(scanner, ':', "':'");
    Setting address = parse_symbol_name(scanner);
    if (scanner->failed)
        return;
    Area *area = &scanner->link->layout->areas.at[index];
    if (area->init_address.expression)
        fail(scanner, address.where, "'%s' has an initad already", area->name);
    area->init_address = address;
}

static void parse_atari(Scanner *scanner, Entry entry) {
    entry.attributes = KEYWORDS("initad", "runad");
    entry.repeatable = 1U << 0; // initad
    while (next_attribute(scanner, &entry))
        if (is_at(&entry, "runad"))
            scanner->link->layout->run_address = parse_symbol_name(scanner);
        else
            parse_init_address(scanner);
}

static bool lists_name(const Link *link, const O65Names *names, const char *name) {
    FOR_EACH (listed, names)
        if (strcmp(link->program.symbols.at[listed->symbol].name, name) == 0)
            return true;
    return false;
}

// An import is a weak symbol that placement leaves at 0.
static void parse_o65_name(Scanner *scanner, bool is_export) {
    Link *link = scanner->link;
    O65Settings *o65 = &link->layout->o65;
    Location where = scanner->token.where;
    const char *name = expect(scanner, TOKEN_NAME, "the name of a symbol");
    if (lists_name(link, &o65->imports, name) || lists_name(link, &o65->exports, name))
        fail(scanner, where, "'%s' is imported or exported already", name);
    if (is_export) {
        SymbolId symbol = add_forced_import(link, name, where);
        ExpressionId value = add_node(scanner, (Expression){EXPR_SYMBOL, symbol, 0});
        VECTOR_PUSH(link->arena, &o65->exports, (O65Name){symbol, value});
        return;
    }
    SymbolId symbol =
        object_add_symbol(&link->program, (Symbol){name, where, .kind = SYMBOL_IMPORT});
    VECTOR_PUSH(link->arena, &o65->imports, (O65Name){symbol, NO_EXPRESSION});
    VECTOR_PUSH(link->arena, &link->layout->weak_symbols, symbol);
}

static void parse_o65(Scanner *scanner, Entry entry) {
    O65Settings *o65 = &scanner->link->layout->o65;
    bool has_id = false;
    entry.attributes = KEYWORDS("os", "export", "import", "type", "version", "id");
    entry.repeatable = 1U << 1 | 1U << 2; // export and import
    while (next_attribute(scanner, &entry))
        if (is_at(&entry, "os")) {
            o65->system = parse_number_or_keyword(
                scanner, UINT8_MAX, 1, KEYWORDS("osa65", "lunix", "cc65", "opencbm"), "system");
        } else if (is_at(&entry, "type")) {
            o65->is_large = expect_keyword(scanner, KEYWORDS("small", "large"), "type");
        } else if (is_at(&entry, "version")) {
            o65->version = parse_number_up_to(scanner, UINT8_MAX);
        } else if (is_at(&entry, "id")) {
            o65->id = parse_number_up_to(scanner, UINT16_MAX);
            has_id = true;
        } else {
            parse_o65_name(scanner, is_at(&entry, "export"));
        }
    require_attributes(scanner, &entry, 1);
    o65->has_system = true;
    if (has_id && o65->system != O65_SYSTEM_CC65)
        fail(scanner, entry.where, "only 'os = cc65' has an id");
    if (o65->system == O65_SYSTEM_CC65 && o65->id < FIRST_LINKING_ID &&
        (o65->imports.count || o65->exports.count))
        fail(scanner, entry.where,
             "with 'os = cc65', imports and exports need an id of $%X or more", FIRST_LINKING_ID);
}

static void parse_format(Scanner *scanner) {
    Entry entry = {scanner->token.text, .where = scanner->token.where};
    Format format = parse_format_name(scanner);
    expect(scanner, ':', "':'");
    if (format == FORMAT_O65)
        parse_o65(scanner, entry);
    else if (format == FORMAT_ATARI)
        parse_atari(scanner, entry);
}

// After an error, goes on behind the next semicolon, or at the end of the block.
static void end_entry(Scanner *scanner) {
    if (accept(scanner, ';'))
        return;
    fail_expecting(scanner, "';'");
    scanner->failed = false;
    while (scanner->token.kind != '}' && scanner->token.kind != TOKEN_END && !accept(scanner, ';'))
        advance(scanner);
    scanner->failed = scanner->token.kind == TOKEN_END;
}

// layout: {KEYWORD '{' {entry} '}'}
static void parse_blocks(Scanner *scanner) {
    static void (*const PARSERS[])(Scanner *) = {parse_area,    parse_segment, parse_symbol,
                                                 parse_feature, parse_file,    parse_format,
                                                 parse_window};
    const char *const *names =
        KEYWORDS("MEMORY", "SEGMENTS", "SYMBOLS", "FEATURES", "FILES", "FORMATS", "WINDOWS");
    while (!scanner->failed && scanner->token.kind != TOKEN_END) {
        int block = expect_keyword(scanner, names, "block");
        expect(scanner, '{', "'{'");
        while (!scanner->failed && !accept(scanner, '}')) {
            PARSERS[block](scanner);
            end_entry(scanner);
        }
    }
}

static void add_option_symbols(Link *link) {
    FOR_EACH (definition, &link->options->definitions) {
        Symbol symbol = {
            .name = definition->name, .value = definition->value, .kind = SYMBOL_CONSTANT};
        export_symbol(link, object_add_symbol(&link->program, symbol));
    }
    FOR_EACH (name, &link->options->forced_imports)
        add_forced_import(link, *name, NOWHERE);
}

static bool load_text(Link *link, Contents *contents) {
    const Options *options = link->options;
    if (!options->layout_path) {
        const char *text = options->writes_module ? module_layout() : options->target->layout;
        link->layout->is_built_in = true;
        link->layout->path = options->writes_module
                                 ? "<module layout>"
                                 : arena_format(link->arena, "<target %s>", options->target->name);
        *contents = (Contents){arena_string(link->arena, text, strlen(text)), strlen(text)};
        return true;
    }
    link->layout->path = path_to_read(link->diagnostics, options->layout_path);
    if (read_text_file(link->arena, link->layout->path, contents))
        return true;
    report_error(link->diagnostics, NOWHERE, "cannot read '%s': %s", options->layout_path,
                 read_failure(errno));
    return false;
}

static void check_endings(const Link *link) {
    FOR_EACH (area, &link->layout->areas) {
        const Area *ending = area->ending ? &link->layout->areas.at[area->ending - 1] : NULL;
        if (!ending ||
            (ending->fill && area->fill && !area->format && strcmp(area->file, ending->file) == 0))
            continue;
        report_error(link->diagnostics, ending->where,
                     "'%s' ends '%s', so both must be filled, and lie in one file of plain bytes",
                     ending->name, area->name);
        return;
    }
}

void read_layout(Link *link) {
    Layout *layout = link->layout = ARENA_NEW(link->arena, Layout);
    names_init(&layout->area_names, link->arena);
    names_init(&layout->segment_names, link->arena);
    layout->o65.id = (uint32_t)link->options->module_id;
    Contents text;
    if (!load_text(link, &text))
        return;
    // It is file 0, so the symbols that the linker makes belong to it without saying so.
    VECTOR_PUSH(link->arena, &link->program.files,
                (ObjectFile){layout->path, .source = layout->path});
    add_option_symbols(link);

    OriginId origin = object_add_origin(&link->program, (Origin){layout->path, .text = text.data});
    Scanner scanner = {link, origin, text.data, text.data, text.data + text.size, .line = 1};
    int32_t start =
        link->options->has_start_address ? link->options->start_address : DEFAULT_START_ADDRESS;
    scanner.start_address = add_node(&scanner, expression_of_number(start));
    advance(&scanner);
    parse_blocks(&scanner);
    if (!layout->areas.count && !link_has_failed(link))
        report_error(link->diagnostics, location_at(origin, 0, 0),
                     "the layout has no memory area; 'ld65x --print-target' shows an example");
    if (link_has_failed(link))
        return;
    check_endings(link);
    add_bank_segments(link);
    FOR_EACH (segment, &layout->segments)
        layout->areas.at[segment->run].has_only_video = true;
    FOR_EACH (segment, &layout->segments)
        layout->areas.at[segment->run].has_only_video &= is_video_segment(link, segment->name);
}
