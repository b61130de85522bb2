// What the editor shows for the word under the pointer: a name's definition with what the linker
// made of it, an instruction's effects, and the code that the line became.
#include "common/item_text.h"
#include "common/text.h"
#include "lsp65/server.h"

#include <inttypes.h>
#include <strings.h>

enum {
    MOST_NAMES_SHOWN = 12,
    MOST_CODE_SHOWN = 40,
};

typedef struct {
    Server *server;
    Arena *arena;
    const BuildCommand *link; // or NULL
    Bytes text;
} Hover;

// Each line is indented as code, so that Markdown takes the user's text as it is.
PRINTF_LIKE(2) static void show(Hover *hover, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *line =
        arena_format(hover->arena, "    %s\n",
                     printable(hover->arena, arena_vformat(hover->arena, format, arguments)));
    va_end(arguments);
    bytes_append(hover->arena, &hover->text, line, (uint32_t)strlen(line));
}

static void show_names(Hover *hover, const char *title, Strings names) {
    const char *list = names.count ? names.at[0] : "nothing";
    for (uint32_t i = 1; i < names.count; i++)
        list = arena_format(hover->arena, "%s, %s", list, names.at[i]);
    show(hover, "%s %s", title, list);
}

static void show_contract(Hover *hover, uint32_t row) {
    const LinkedFile *file = &hover->link->facts->file;
    const Contracts *contracts = contracts_of(hover->link->facts);
    uint32_t id = 1;
    while (id < file->flow.routines.count && row_begun_by(file, id) != row)
        id++;
    if (!contracts || id >= file->flow.routines.count)
        return;
    uint64_t *set = ARENA_ARRAY(hover->arena, uint64_t, contracts->words);
    show_names(hover, "Reads:",
               variable_names(contracts, contracts->of_routines[id].reads, id, MOST_NAMES_SHOWN));
    find_returned(contracts, id, set);
    show_names(hover, "Returns:", variable_names(contracts, set, id, MOST_NAMES_SHOWN));
    find_destroyed(contracts, id, set);
    show_names(hover, "Destroys:", variable_names(contracts, set, id, MOST_NAMES_SHOWN));
    if (contracts->of_routines[id].unknown)
        show(hover, "It may do more, in code that cannot be followed.");
}

static void show_routine(Hover *hover, uint32_t row) {
    LinkFacts *facts = hover->link->facts;
    const PlacedRoutine *routine = &facts->file.routines.at[row];
    show_contract(hover, row);
    if (routine->stack_depth == UNBOUNDED_DEPTH)
        show(hover, "Stack: no bound");
    else
        show(hover, "Stack: %d byte%s", routine->stack_depth, plural((size_t)routine->stack_depth));
    if (!facts->timings)
        facts->timings = time_routines(facts->arena, &facts->file);
    const Timing *timing = &facts->timings[row];
    if (timing->refusal)
        show(hover, "Cycles: no bound, because of %s", cause_of_refusal(timing->refusal));
    else
        show(hover, "Cycles: %s", spell_cycle_range(hover->arena, timing->cycles));
}

static void show_sharers(Hover *hover, const PlacedUnit *own) {
    Strings names = {0};
    FOR_EACH (unit, &hover->link->facts->file.units)
        if (unit != own && unit->kept && unit->kind == UNIT_TEMPORARY && unit->area == own->area &&
            unit->address < own->address + own->size && own->address < unit->address + unit->size)
            VECTOR_PUSH(hover->arena, &names, unit->name);
    if (names.count > MOST_NAMES_SHOWN) {
        names.count = MOST_NAMES_SHOWN;
        VECTOR_PUSH(hover->arena, &names, "...");
    }
    if (own->shares_reason)
        show(hover, "Shares with nothing: %s", own->shares_reason);
    else
        show_names(hover, "Shares with", names);
}

// Several of one file may have the name, as @loop does.
static const Symbol *find_linked_symbol(const Hover *hover, Meaning meaning) {
    const LinkFacts *facts = hover->link->facts;
    const char *name = indexed_text(&meaning.unit->index, meaning.name->full_name);
    Span own = span_of_meaning(hover->server, meaning);
    const Symbol *found = NULL;
    FOR_EACH (symbol, &facts->file.symbols) {
        if (strcmp(symbol->name, name) != 0 || (meaning.name->kind != NAME_OF_IMPORT &&
                                                facts->files[symbol->where.origin] != own.file))
            continue;
        if (!found || line_now(hover->server, own.file, facts->generation,
                               location_line(symbol->where)) == own.line)
            found = symbol;
    }
    return found;
}

static void show_placement(Hover *hover, Meaning meaning) {
    const LinkedFile *file = &hover->link->facts->file;
    const Symbol *symbol = find_linked_symbol(hover, meaning);
    if (!symbol) {
        if (meaning.name->kind <= NAME_OF_VARIABLE && !hover->link->is_lone &&
            !hover->link->has_failed && !meaning.name->has_value)
            show(hover, "It has no place in the linked program: it is unused, or inlined.");
        return;
    }
    if (symbol->kind != SYMBOL_LABEL) {
        if (!meaning.name->has_value)
            show(hover, "= $%04X (%d)", (unsigned)symbol->value, symbol->value);
        return;
    }
    const PlacedUnit *unit = &file->units.at[symbol->unit];
    ItemNumber item = item_number(file, (ItemRef){symbol->unit, symbol->item});
    uint32_t row = first_routine_from(file, item);
    bool is_routine = row < file->routines.count && file->routines.at[row].item == item;
    uint32_t size =
        is_routine && file->routines.at[row].size ? file->routines.at[row].size : symbol->size;
    if (!hover->link->is_lone)
        show(hover, "Address: $%04X%s%s", (unsigned)symbol->value,
             unit->area == NO_AREA ? "" : " in ",
             unit->area == NO_AREA ? "" : file->areas.at[unit->area].name);
    if (size && (meaning.name->kind != NAME_OF_LABEL || unit->kind == UNIT_TEMPORARY))
        show(hover, "Size: %u byte%s", size, plural(size));
    if (is_routine)
        show_routine(hover, row);
    if (unit->kind == UNIT_TEMPORARY)
        show_sharers(hover, unit);
}

// The comments straight above a definition are about it.
static void show_definition(Hover *hover, Span span) {
    uint32_t first = span.line;
    for (; first > 1 && span.line - first < MOST_NAMES_SHOWN; first--) {
        const char *above = document_line(hover->server, span.file, first - 1);
        if (above[strspn(above, " \t")] != ';')
            break;
    }
    for (uint32_t number = first; span.file && number && number <= span.line; number++) {
        char *line =
            arena_format(hover->arena, "%s", document_line(hover->server, span.file, number));
        for (char *tab = line; (tab = strchr(tab, '\t'));)
            *tab = ' ';
        show(hover, "%s", line + strspn(line, " "));
    }
}

static void show_meaning(Hover *hover, Meaning meaning) {
    show_definition(hover, span_of_meaning(hover->server, meaning));
    int64_t value = meaning.name->value;
    if (meaning.name->has_value)
        show(hover, "= %s$%02" PRIX64 " (%" PRId64 ")", value < 0 ? "-" : "",
             value < 0 ? -(uint64_t)value : (uint64_t)value, value);
    if (hover->link &&
        (meaning.name->kind < NAME_OF_MEMBER || meaning.name->kind == NAME_OF_IMPORT))
        show_placement(hover, meaning);
}

// A member of a typed variable, as in enemy.dx, has an address of its own.
static void show_member_of_variable(Hover *hover, Span at) {
    const char *line = document_line(hover->server, at.file, at.line);
    LineWord word;
    if (!hover->link || !line_word_at(line, false, at.start, &word) ||
        word.path_start == word.start)
        return;
    const char *path = dotted_path(hover->arena, line, word.path_start, word.end);
    BuildUnits units = units_around(hover->server, at.file);
    FOR_EACH (unit, &units)
        FOR_EACH (name, &(*unit)->index.names)
            if (name->is_derived && name->kind == NAME_OF_VARIABLE &&
                strcmp(indexed_text(&(*unit)->index, name->full_name), path) == 0) {
                show_placement(hover, (Meaning){*unit, name});
                return;
            }
}

static const char *spell_effect(Arena *arena, RegisterSet registers, bool has_memory) {
    return arena_format(arena, "%s%s%s",
                        registers || has_memory ? register_names(registers).text : "nothing",
                        registers && has_memory ? " and " : "", has_memory ? "memory" : "");
}

// `only` is the form that the line has, or NULL for all forms of the mnemonic.
static bool show_effects(Hover *hover, const char *word, size_t length, const Instruction *only) {
    Instruction all = {.cycles = UINT8_MAX};
    unsigned most = 0;
    for (const Instruction *form = INSTRUCTIONS; form < INSTRUCTIONS + INSTRUCTION_ID_COUNT;
         form++) {
        const char *name = mnemonic_name(form->mnemonic);
        if (!form->cpus || strlen(name) != length || strncasecmp(name, word, length) != 0 ||
            (only && form != only))
            continue;
        all.mnemonic = form->mnemonic;
        all.reads |= form->reads;
        all.writes |= form->writes;
        all.access |= form->access;
        all.cycles = form->cycles < all.cycles ? form->cycles : all.cycles;
        unsigned own = (unsigned)form->cycles + form->page_penalty + (form->flow == FLOW_BRANCH);
        most = own > most ? own : most;
    }
    if (!most)
        return false;
    show(hover, "%s reads %s, and changes %s", mnemonic_name(all.mnemonic),
         spell_effect(hover->arena, all.reads, all.access & ACCESS_READ),
         spell_effect(hover->arena, all.writes, all.access & ACCESS_WRITE));
    show(hover, "Cycles: %s", spell_cycle_range(hover->arena, (Cycles){all.cycles, most}));
    return true;
}

static void show_code(Hover *hover, LineCode code) {
    const LinkFacts *facts = hover->link->facts;
    const PlacedUnit *unit = &facts->file.units.at[code.first.unit];
    unsigned shown = 0;
    for (ItemRef ref = code.first; ref.item < code.end && shown <= MOST_CODE_SHOWN; ref.item++) {
        const Item *item = &unit->items.at[ref.item];
        Decoded decoded[MOST_DECODED];
        int count = item->size && item_is_instruction(item) && unit->bytes
                        ? disassemble(&facts->disassembler, ref, decoded)
                        : 0;
        for (int i = 0; i < count; i++, shown++)
            show(hover, "%04X  %-24s ; %s",
                 placed_address(&facts->file, ref) + decoded[i].offset - item->offset,
                 decoded[i].text, decoded[i].cycles);
    }
    if (shown > MOST_CODE_SHOWN)
        show(hover, "...");
}

json_t *answer_hover(Request *request) {
    Server *server = request->server;
    Span at = request->at, span = {0};
    Hover hover = {server, request->arena, .link = link_with_facts(server, at.file)};
    Meanings meanings = meanings_at(server, at, &span);
    if (!span.file)
        return NULL;
    const char *word = document_line(server, at.file, at.line) + span.start;
    LineCodes codes = hover.link
                          ? code_of_lines(server, hover.link->facts, at.file, at.line, at.line)
                          : (LineCodes){0};
    const Item *first = codes.count ? &hover.link->facts->file.units.at[codes.at[0].first.unit]
                                           .items.at[codes.at[0].first.item]
                                    : NULL;
    bool is_single =
        first && item_is_instruction(first) && codes.at[0].first.item + 1 == codes.at[0].end;
    bool is_instruction = !meanings.count && !is_c_file(server, at.file) &&
                          ((is_single && show_effects(&hover, word, span.end - span.start,
                                                      &INSTRUCTIONS[first->instruction])) ||
                           show_effects(&hover, word, span.end - span.start, NULL));
    if (meanings.count == 1) {
        show_meaning(&hover, meanings.at[0]);
        show_member_of_variable(&hover, at);
    }
    bool is_statement =
        meanings.count
            ? meanings.at[0].name->kind == NAME_OF_MACRO ||
                  word[span.end - span.start + strspn(word + span.end - span.start, " \t")] == '('
            : !is_instruction || !is_single;
    if (codes.count && is_statement)
        show_code(&hover, codes.at[0]);
    VECTOR_PUSH(request->arena, &hover.text, 0);
    return hover.text.count == 1
               ? NULL
               : json_pack("{s:{s:s, s:o}, s:o}", "contents", "kind", "markdown", "value",
                           text_value(request->arena, (const char *)hover.text.at), "range",
                           range_value(server, span));
}
