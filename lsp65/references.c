// Finds where a name is written, and renames it. A rename that missed a place would break the
// program, and as65 does not see all of them: it skips branches, and a macro may never be invoked.
// So this looks at each word of that spelling, and refuses to rename if it is unsure of one.
#include "common/cc65/installation.h"
#include "common/instructions.h"
#include "lsp65/server.h"

#include <ctype.h>
#include <strings.h>

enum {
    MEANS_IT = 1,
    MEANS_ANOTHER = 2,
};

typedef struct {
    Server *server;
    Meaning target;
    BuildUnits units;
    bool *is_taken;      // by command: it is among those
    bool *is_surrounded; // by FileId: the units around it are
    Meanings namesakes;
    NameTable resolved; // the spans that an index knows
    Bytes verdicts;     // by their NameId
    VECTOR(Span) found;
    Span expansion; // of a .define that uses it
    bool has_ident; // a file that was searched has .ident
    Span doubt;     // a place that may or may not mean it
    const char *reason;
} Search;

static void doubt(Search *search, Span span, const char *reason) {
    if (!search->reason) {
        search->doubt = span;
        search->reason = reason;
    }
}

// What a .define expands to has the place of the define's name. Its text is found by spelling.
static bool is_at_define(const Search *search, const BuildCommand *unit, Span span) {
    const char *line = document_line(search->server, span.file, span.line);
    LineWord word;
    if (!line_word_at(line, false, span.start, &word))
        return false;
    Meanings namesakes = list_namesakes(search->server, (BuildUnits){.at = &unit, .count = 1},
                                        line + word.start, word.end - word.start);
    FOR_EACH (namesake, &namesakes)
        if (namesake->name->kind == NAME_OF_FUNCTION)
            return true;
    return false;
}

static void take_resolved(Search *search, Meaning meaning, IndexedPlace place) {
    Span span = span_of_place(search->server, meaning.unit, place, written_text(meaning));
    bool is_target = mean_the_same(meaning, search->target);
    if (is_target && meaning.unit->tool == RUNS_CC65X)
        doubt(search, span, "C has this name too");
    else if (is_target && span.start == span.end && is_at_define(search, meaning.unit, span))
        search->expansion = span;
    else if (is_target && span.start == span.end)
        doubt(search, span,
              span.file ? "the name is computed" : "it is built in, or on the command line");
    if (is_target && meaning.unit->tool == RUNS_CC65X && span.line)
        VECTOR_PUSH(search->server->scratch, &search->found, span);
    NameId id = names_intern(&search->resolved, (const char *)&span, sizeof span);
    while (search->verdicts.count <= id)
        VECTOR_PUSH(search->server->scratch, &search->verdicts, 0);
    search->verdicts.at[id] |= is_target ? MEANS_IT : MEANS_ANOTHER;
}

// The words of specs, such as `temp` and `root`, are no names. But the parts of `print.text` are,
// and so is the word after a .proc that has no label.
static bool is_among_specs(const char *line, LineWord word) {
    const char *directive = strcasestr(line, ".proc");
    if (word.is_qualifier || word.path_start < word.start ||
        (directive == line + strspn(line, " \t") &&
         directive + strlen(".proc") + strspn(directive + strlen(".proc"), " \t") ==
             line + word.start))
        return false;
    directive = directive ? directive : strcasestr(line, ".section");
    return directive && directive < line + word.start;
}

static void judge_word(Search *search, Span span, const char *line, LineWord word) {
    NameId id = names_find(&search->resolved, (const char *)&span, sizeof span);
    unsigned verdict = id ? search->verdicts.at[id] : 0;
    if (!id && !is_among_specs(line, word)) {
        Meanings guesses = guess_meanings(search->server, search->namesakes, span.file, line, word);
        FOR_EACH (guess, &guesses)
            verdict |= mean_the_same(*guess, search->target) ? MEANS_IT : MEANS_ANOTHER;
    }
    if (verdict == (MEANS_IT | MEANS_ANOTHER))
        doubt(search, span, "this may mean it or another name");
    if (verdict == MEANS_IT || (id && verdict & MEANS_IT))
        VECTOR_PUSH(search->server->scratch, &search->found, span);
}

static void search_file(Search *search, FileId file) {
    const char *name = written_text(search->target);
    for (uint32_t number = 1; number <= count_document_lines(search->server, file); number++) {
        const char *line = document_line(search->server, file, number);
        search->has_ident |= strcasestr(line, ".ident") != NULL;
        for (LineWord word = {0}; strcasestr(line, name) && next_line_word(line, false, &word);)
            if (is_spelled(search->target, line + word.start, word.end - word.start))
                judge_word(search, (Span){file, number, word.start, word.end}, line, word);
    }
}

// A source or a header may be part of several programs, and the name is then theirs too.
static void widen_search(Search *search, FileId file) {
    if (!file || search->is_surrounded[file])
        return;
    search->is_surrounded[file] = true;
    BuildUnits around = units_around(search->server, file);
    FOR_EACH (unit, &around) {
        bool *is_taken = &search->is_taken[*unit - search->server->commands.at];
        if (!*is_taken)
            VECTOR_PUSH(search->server->scratch, &search->units, *unit);
        *is_taken = true;
    }
}

static void take_place(Search *search, Meaning meaning, IndexedPlace place) {
    take_resolved(search, meaning, place);
    if (mean_the_same(meaning, search->target))
        widen_search(search, meaning.unit->reads.at[place.file]);
}

static void take_unit(Search *search, const BuildCommand *unit) {
    const char *name = written_text(search->target);
    Meanings namesakes =
        list_namesakes(search->server, (BuildUnits){.at = &unit, .count = 1}, name, strlen(name));
    FOR_EACH (namesake, &namesakes) {
        VECTOR_PUSH(search->server->scratch, &search->namesakes, *namesake);
        take_place(search, *namesake, namesake->name->place);
    }
    FOR_EACH (use, &unit->index.uses) {
        Meaning meaning = {unit, &unit->index.names.at[use->name]};
        if (is_spelled(meaning, name, strlen(name)))
            take_place(search, meaning, use->place);
    }
}

// False if the request is at no name, or at one that has several meanings.
static bool find_references(Request *request, Search *search, Span *word) {
    Server *server = request->server;
    Meanings meanings = meanings_at(server, request->at, word);
    if (meanings.count != 1)
        return false;
    *search = (Search){server, meanings.at[0],
                       .is_surrounded = ARENA_ARRAY(server->scratch, bool, server->documents.count),
                       .is_taken = ARENA_ARRAY(server->scratch, bool, server->commands.count)};
    names_init(&search->resolved, server->scratch);
    widen_search(search, request->at.file);
    for (uint32_t i = 0; i < search->units.count; i++)
        take_unit(search, search->units.at[i]);
    bool *is_searched = ARENA_ARRAY(server->scratch, bool, server->documents.count);
    FOR_EACH (unit, &search->units)
        FOR_EACH (file, &(*unit)->reads)
            if (*file && (*unit)->tool == RUNS_AS65 && !is_searched[*file]) {
                is_searched[*file] = true;
                search_file(search, *file);
            }
    if (search->expansion.file && search->has_ident)
        doubt(search, search->expansion, "the name may be computed, by .ident");
    return true;
}

json_t *answer_references(Request *request) {
    Search search;
    Span word;
    json_t *locations = json_array();
    if (!find_references(request, &search, &word))
        return locations;
    bool wants_definition = json_is_true(
        json_object_get(json_object_get(request->parameters, "context"), "includeDeclaration"));
    Span definition = span_of_meaning(request->server, search.target);
    FOR_EACH (span, &search.found)
        if (wants_definition || memcmp(span, &definition, sizeof definition) != 0)
            json_array_append_new(locations, location_value(request->server, *span));
    return locations;
}

// The linker finds `main` and `nmi` by their names, and libraries and layouts find others. Some
// have a default, so after a rename the program would still link, and be wrong. A constant that is
// exported to no source is such a setting, as __STACKSIZE__ is.
static bool is_wanted_outside(const Search *search) {
    bool is_setting = false, is_imported = false;
    FOR_EACH (own, &search->namesakes) {
        if (!mean_the_same(*own, search->target))
            continue;
        is_imported |= own->name->kind == NAME_OF_IMPORT;
        is_setting |=
            own->name->kind == NAME_OF_CONSTANT && own->name->link_name && !own->unit->is_lone;
        if (is_named_from_outside(search->server, *own))
            return true;
    }
    return is_setting && !is_imported;
}

static bool would_change_cc65(const Search *search) {
    Arena *arena = search->server->scratch;
    FOR_EACH (span, &search->found) {
        if (!span->file || (span > search->found.at && span[-1].file == span->file))
            continue;
        const char *path = path_of_file(search->server, span->file);
        const char *theirs = cc65_installed_file(arena, "asminc", strrchr(path, '/') + 1);
        if (theirs && strcmp(canonical_path(arena, theirs), path) == 0)
            return true;
    }
    return false;
}

static bool may_rename(Request *request, Search *search, Span *word) {
    if (!find_references(request, search, word))
        request->refusal = "there is no name here that has one meaning";
    else if (search->target.name->kind == NAME_OF_IMPORT)
        request->refusal = "no source of the project defines this name";
    else if (would_change_cc65(search))
        request->refusal = "one of cc65's own include files has this name";
    else if (search->target.name->is_module)
        request->refusal = "lib65 writes a module's alias into its library file";
    else if (search->reason && search->doubt.file)
        request->refusal = arena_format(request->arena, "%s:%u: %s",
                                        path_of_file(request->server, search->doubt.file),
                                        search->doubt.line, search->reason);
    else if (!search->reason && is_wanted_outside(search))
        request->refusal = "the linker, a layout or a library may look for this name";
    else
        request->refusal = search->reason;
    return !request->refusal;
}

json_t *answer_prepare_rename(Request *request) {
    Search search;
    Span word;
    return may_rename(request, &search, &word) ? range_value(request->server, word) : NULL;
}

static bool is_reserved(const char *name) {
    for (Mnemonic mnemonic = 0; mnemonic <= OP_TYA; mnemonic++)
        if (strcasecmp(name, mnemonic_name(mnemonic)) == 0)
            return true;
    return !name[1] && strchr("axyzf", tolower((uint8_t)*name));
}

// Local names in different routines, and members of different structures, do not meet.
static bool may_meet(Meaning a, Meaning b) {
    const char *one = indexed_text(&a.unit->index, a.name->full_name),
               *other = indexed_text(&b.unit->index, b.name->full_name);
    const char *dot = strrchr(one, '.'), *other_dot = strrchr(other, '.');
    size_t length = dot ? (size_t)(dot + 1 - one) : 0,
           other_length = other_dot ? (size_t)(other_dot + 1 - other) : 0;
    bool are_nested = strncmp(one, other, length < other_length ? length : other_length) == 0;
    return (a.name->link_name && b.name->link_name) || (a.unit == b.unit && are_nested);
}

static const char *fault_of_name(const Search *search, const char *name) {
    char mark = *written_text(search->target);
    bool is_cheap = mark == '@' || mark == '?';
    LineWord word = {0};
    if (!next_line_word(name, false, &word) || word.start || name[word.end] || *name == '.' ||
        is_reserved(name))
        return "that cannot be a name";
    if (is_cheap ? *name != mark : *name == '@' || *name == '?')
        return "a name with @ reaches less far than one without, so that mark must stay as it is";
    Meanings rivals = list_namesakes(search->server, search->units, name, strlen(name));
    FOR_EACH (rival, &rivals)
        FOR_EACH (own, &search->namesakes)
            if (mean_the_same(*own, search->target) && !mean_the_same(*own, *rival) &&
                may_meet(*own, *rival))
                return arena_format(
                    search->server->scratch, "there is already a '%s' on line %u of %s", name,
                    rival->name->place.line,
                    path_of_file(search->server, rival->unit->reads.at[rival->name->place.file]));
    return NULL;
}

json_t *answer_rename(Request *request) {
    Search search;
    Span word;
    const char *name = string_member(request->parameters, "newName");
    if (!may_rename(request, &search, &word) || (request->refusal = fault_of_name(&search, name)))
        return NULL;
    json_t *changes = json_object();
    FOR_EACH (span, &search.found) {
        json_t *uri = uri_of_file(request->server, span->file),
               *edits = json_object_get(changes, json_string_value(uri));
        json_array_append_new(
            edits ? edits : add_list(changes, json_string_value(uri)),
            json_pack("{s:o, s:s}", "range", range_value(request->server, *span), "newText", name));
        json_decref(uri);
    }
    return json_pack("{s:o}", "changes", changes);
}
