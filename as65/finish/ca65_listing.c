// The listing as ca65 lays it out, for the scripts that read it:
//
//     000002r 1  20 rr rr             jsr print
//
// That is the address, with "r" unless .org has fixed it, the depth of includes, up to four bytes,
// and the source. Each line shows the address that was reached when its statement began. What a
// macro or a .repeat makes belongs to the line that began it, unless -x lists the expansion.
#include "as65/assembler.h"
#include "common/version.h"

#include <ctype.h>
#include <string.h>

enum {
    BYTES_PER_ROW = 4,
    HEADING_LINES = 4,
    NULL_SEGMENT = 5, // ca65's number for it; the source's own segments follow
};

// ca65 has BSS before DATA, and NULL whether it is used or not.
static uint32_t segment_number(const Assembler *as, uint32_t segment) {
    if (segment <= SEGMENT_ZEROPAGE)
        return rank_in_ca65(segment) - SEGMENT_CODE;
    NameId name = names_find(&as->text.names, "NULL", strlen("NULL"));
    uint32_t null = word_of(as, name)->segment;
    if (segment == null)
        return NULL_SEGMENT;
    return NULL_SEGMENT + segment - SEGMENT_ZEROPAGE - (null && null < segment);
}

static uint32_t present_address(Assembler *as) {
    const Org *org = current_org(as);
    if (!org->is_active)
        return unit_at(as, as->code.segments.at[as->code.segment].unit)->size;
    int64_t address = org->address;
    if (org->unit)
        known_address(as, end_of_unit(as, org->unit), &address);
    return (uint32_t)address;
}

static void stamp_line(Assembler *as, ListedLine *line) {
    line->first_item = as->listing.items.count;
    line->most_bytes = as->listing.most_bytes;
    line->is_hidden = as->listing.level <= 0;
    line->address = present_address(as);
    line->is_fixed = current_org(as)->is_active;
    line->segment = (uint16_t)as->code.segment;
}

void add_listed_line(Assembler *as, const char *text, OriginId origin, uint32_t number) {
    ListedLine line = {.text = text,
                       .origin = origin,
                       .number = number,
                       .depth = origin ? (uint16_t)as->text.include_depth : 0};
    stamp_line(as, &line);
    VECTOR_PUSH(as->arena, &as->listing.lines, line);
}

// ca65 makes the blank line that ends the listing on reading the last line break. So its address
// is from before the instruction on the last line.
void note_listed_line_end(Assembler *as) {
    stamp_line(as, &as->listing.at_line_end);
}

// ca65 ends each file with a blank line.
void list_file_end(Assembler *as, const Lexer *lexer) {
    add_listed_line(as, "", lexer->origin, lexer->line);
    if (as->text.include_depth > 1)
        note_listed_line_end(as);
}

// The lines that were read since the last statement began make no bytes of their own.
static void stamp_new_lines(Assembler *as) {
    Listing *listing = &as->listing;
    while (listing->begun_count < listing->lines.count)
        stamp_line(as, &listing->lines.at[listing->begun_count++]);
}

static bool is_after_last_line(const Assembler *as) {
    const Lexer *lexer = as->text.lexer;
    return as->text.frames.count == 1 && at_line_end(as) && lexer->next > lexer->end;
}

// No statement follows, so the last lines keep the addresses at which they were read.
static void end_listing(Listing *listing) {
    ListedLine *last = &VECTOR_LAST(&listing->lines);
    last->address = listing->at_line_end.address;
    last->is_fixed = listing->at_line_end.is_fixed;
    last->segment = listing->at_line_end.segment;
    while (listing->begun_count < listing->lines.count)
        listing->lines.at[listing->begun_count++].first_item = listing->items.count;
}

void begin_listed_statement(Assembler *as) {
    uint32_t depth = as->text.frames.count;
    while (depth && as->text.frames.at[depth - 1].kind == FRAME_INLINE)
        depth--;
    if (!depth)
        end_listing(&as->listing);
    else if (as->text.frames.at[depth - 1].kind == FRAME_FILE && !is_after_last_line(as))
        stamp_new_lines(as);
}

static bool follows_blank(Assembler *as, Token token) {
    if (!as->listing.sources)
        as->listing.sources = source_cache_create(as->arena);
    const char *line = source_line(as->listing.sources, &as->object.origins.at[token.where.origin],
                                   location_line(token.where));
    uint32_t column = location_column(token.where);
    return line && column > 1 && is_blank(line[column - 2]);
}

// Numbers are in decimal, and directives in capitals.
static const char *spell_token(Assembler *as, const Frame *frame, Token token) {
    switch (token.kind) {
    case TOKEN_NUMBER: return arena_format(as->arena, "%u", token.value);
    case TOKEN_CHARACTER: return arena_format(as->arena, "%c", (char)token.value);
    case TOKEN_UNNAMED_AHEAD:
    case TOKEN_UNNAMED_BEHIND: return ":++";
    case TOKEN_PARAMETER: return text_of(as, frame->macro->parameters.at[token.value]);
    case TOKEN_FORCE_ABSOLUTE: return "a:";
    case TOKEN_FORCE_ZEROPAGE: return "z:";
    case TOKEN_FORCE_FAR: return "f:";
    case TOKEN_DIRECTIVE:
    case TOKEN_FUNCTION:
    case TOKEN_REWRITER:
    case TOKEN_PARAMETER_COUNT: return text_of(as, upper_case(as, token.value));
    default: break;
    }
    bool has_name = token.kind >= TOKEN_REAL && token.kind <= TOKEN_ROUND;
    return has_name ? text_of(as, token.value) : spell_sign(as->arena, token.kind);
}

// Given once, -x leaves out the lines of an expansion that make no bytes, but for its last.
void list_expanded_line(Assembler *as, const Frame *frame, bool is_first) {
    Listing *listing = &as->listing;
    ListedLine *last = &VECTOR_LAST(&listing->lines);
    if (as->options->expansions == 1 && !is_first && !last->origin &&
        last->first_item == listing->items.count && !strstr(last->text, ".SEGMENT"))
        listing->begun_count = --listing->lines.count;
    stamp_new_lines(as);
    Bytes text = {0};
    FOR_EACH (outer, &as->text.frames)
        if (outer->kind == FRAME_MACRO || outer->kind == FRAME_REPEAT)
            VECTOR_PUSH(as->arena, &text, '>');
    VECTOR_PUSH(as->arena, &text, ' ');
    for (const Token *token = frame->next; token < frame->end; token++) {
        if (token->kind == TOKEN_NEWLINE)
            break;
        if (follows_blank(as, *token))
            VECTOR_PUSH(as->arena, &text, ' ');
        const char *spelling = spell_token(as, frame, *token);
        bytes_append(as->arena, &text, spelling, (uint32_t)strlen(spelling));
    }
    charge_expansion(as, text.count);
    VECTOR_PUSH(as->arena, &text, 0);
    add_listed_line(as, (const char *)text.at, NO_ORIGIN, 0);
    listing->begun_count = listing->lines.count;
}

typedef struct {
    const Assembler *as;
    FILE *stream;
    const char *path; // of the last line
    uint32_t lines;   // on this page
    bool is_last;     // the line in hand, for which no page is begun
} Pages;

static void print_heading(Pages *pages) {
    fprintf(pages->stream, STAND_IN_VERSION("ca65") "Main file   : %s\nCurrent file: %s\n\n",
            pages->as->options->source, pages->path);
    pages->lines = HEADING_LINES;
}

static void print_listed_row(Pages *pages, const ListedLine *line, uint32_t offset,
                             const char *bytes) {
    const Options *options = pages->as->options;
    if (options->lists_segments && line->is_fixed)
        fputs("   ", pages->stream);
    else if (options->lists_segments)
        fprintf(pages->stream, "%02X.", segment_number(pages->as, line->segment));
    int length = offset ? 0 : (int)strcspn(line->text, "\r\n");
    while (length && isspace((unsigned char)line->text[length - 1]))
        length--;
    fprintf(pages->stream, "%06X%c %c  %-13s%.*s\n", line->address + offset,
            line->is_fixed ? ' ' : 'r', line->depth < 10 ? '0' + line->depth : '+', bytes, length,
            line->text);
    uint32_t page_length = pages->as->listing.page_length;
    if (++pages->lines >= page_length && page_length && !pages->is_last) {
        fputc('\f', pages->stream);
        print_heading(pages);
    }
}

static void print_listed_line(Pages *pages, const ListedLine *line, uint32_t end) {
    const Assembler *as = pages->as;
    uint32_t room = line->most_bytes ? line->most_bytes : UINT32_MAX, count = 0;
    char bytes[sizeof "00 " * BYTES_PER_ROW] = "";
    for (uint32_t i = line->first_item; i < end; i++) {
        Position position = as->listing.items.at[i];
        uint32_t size = unit_at(as, position.unit)->items.at[position.item].size;
        for (uint32_t index = 0; index < size && count < room; index++, count++) {
            if (count && count % BYTES_PER_ROW == 0)
                print_listed_row(pages, line, count - BYTES_PER_ROW, bytes);
            spell_listed_byte(as, position, index, bytes + 3 * (size_t)(count % BYTES_PER_ROW));
        }
    }
    print_listed_row(pages, line, count ? (count - 1) / BYTES_PER_ROW * BYTES_PER_ROW : 0, bytes);
}

static void print_segments(const Assembler *as, FILE *stream) {
    uint32_t count = as->code.segments.count + 1;
    const char **names = ARENA_ARRAY(as->arena, const char *, count);
    FOR_EACH (unit, &as->object.units) {
        if (!unit->size || !unit->segment)
            continue;
        NameId name = names_find(&as->text.names, unit->segment, strlen(unit->segment));
        if (word_of(as, name)->segment)
            names[segment_number(as, word_of(as, name)->segment)] = unit->segment;
    }
    fputs("\nSegment summary\n\n", stream);
    for (uint32_t number = 0; number < count; number++)
        if (names[number])
            fprintf(stream, "Segment: %02X = %s\n", number, names[number]);
}

void write_ca65_listing(const Assembler *as, FILE *stream) {
    const Listing *listing = &as->listing;
    Pages pages = {.as = as, .stream = stream, .path = as->options->source};
    print_heading(&pages);
    FOR_EACH (line, &listing->lines) {
        pages.is_last = line == &VECTOR_LAST(&listing->lines);
        if (line->origin)
            pages.path = as->object.origins.at[line->origin].path;
        if (!line->is_hidden)
            print_listed_line(&pages, line,
                              pages.is_last ? listing->items.count : line[1].first_item);
    }
    if (as->options->lists_segments)
        print_segments(as, stream);
}
