// What is done once the whole source has been read.
#ifndef AS65_FINISH_FINISH_H
#define AS65_FINISH_FINISH_H

#include "as65/code/code.h"

enum {
    SHORTEST_PAGE = 32, // lines
    LONGEST_PAGE = 127,
};

typedef struct {
    const char *text;
    OriginId origin; // none if it is a line of an expansion
    uint32_t number;
    uint32_t first_item; // index into Listing.items
    uint32_t most_bytes; // 0 for all
    uint32_t address;
    uint16_t segment;
    uint16_t depth; // of includes
    bool is_fixed;  // the address, by .org
    bool is_hidden;
} ListedLine;

typedef struct {
    bool is_wanted, has_ca65_form, has_expansions;
    uint32_t page_length;   // 0 for no pages
    uint32_t begun_count;   // of the lines up to that of the statement in hand
    ListedLine at_line_end; // what a line would have shown there, the last time
    SourceCache *sources;
    int32_t level;       // of .list: lines are shown while it is positive
    uint32_t most_bytes; // for the lines to come
    VECTOR(ListedLine) lines;
    VECTOR(Position) items; // in the order in which they were made
    EntryId *entries;       // by SymbolId
} Listing;

extern const Directive LISTING_DIRECTIVES[];

// The passes, in the order in which they run.
void bind_names(Assembler *as);
void choose_addressing_modes(Assembler *as);
void list_symbols(Assembler *as);
void infer_operand_widths(Assembler *as);
void fix_up(Assembler *as);
void finish_procs(Assembler *as);
void force_mentioned_imports(Assembler *as);
void list_allowances(Assembler *as);
void flag_rigid_items(Assembler *as);
void write_listing(Assembler *as, FILE *stream);

// listing.c: writes two characters, a space and a NUL.
void spell_listed_byte(const Assembler *as, Position position, uint32_t index, char *text);

// ca65_listing.c
void add_listed_line(Assembler *as, const char *text, OriginId origin, uint32_t number);
void note_listed_line_end(Assembler *as);
void list_file_end(Assembler *as, const Lexer *lexer);
void begin_listed_statement(Assembler *as);
void list_expanded_line(Assembler *as, const Frame *frame, bool is_first);
void write_ca65_listing(const Assembler *as, FILE *stream);

SymbolId symbol_for(Assembler *as, EntryId id);
SymbolId emit_symbol(Assembler *as, EntryId id, const char *name); // even if it has one
EntryId callee_entry(const Assembler *as, EntryId id);
void report_undefined(Assembler *as, EntryId id);

// How far the branch, of which `position` is the last item, leads from its end.
bool distance_of_branch(const Assembler *as, Position position, Value target, int64_t *distance);

#endif
