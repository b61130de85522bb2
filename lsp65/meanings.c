// What a word in a document means. Where as65 has resolved it, the index says. Elsewhere, as in a
// line that is half written or in a branch that is not assembled, it goes by the word's spelling.
#include "lsp65/server.h"

#include <strings.h>

BuildUnits units_around(Server *server, FileId file) {
    BuildUnits units = {0};
    FOR_EACH (unit, &server->commands)
        if (unit->tool != RUNS_LD65X && command_reads(unit, file))
            VECTOR_PUSH(server->scratch, &units, unit);
    uint32_t readers = units.count;
    FOR_EACH (unit, &server->commands) {
        if (unit->tool == RUNS_LD65X || unit->is_dropped || command_reads(unit, file))
            continue;
        bool is_related = false;
        for (uint32_t i = 0; i < readers && !is_related; i++)
            is_related = are_linked_together(server, units.at[i], unit);
        if (is_related)
            VECTOR_PUSH(server->scratch, &units, unit);
    }
    return units;
}

const char *written_text(Meaning meaning) {
    return indexed_text(&meaning.unit->index, meaning.name->name);
}

static const char *link_name_of(Meaning meaning) {
    return indexed_text(&meaning.unit->index, meaning.name->link_name);
}

bool is_spelled(Meaning meaning, const char *text, size_t length) {
    const char *own = written_text(meaning);
    return (meaning.unit->index.ignores_case ? strncasecmp : strncmp)(own, text, length) == 0 &&
           !own[length];
}

// A header's name is one name however often it is included, and so is that of a macro's body.
bool mean_the_same(Meaning a, Meaning b) {
    if (a.name->link_name && b.name->link_name)
        return strcmp(link_name_of(a), link_name_of(b)) == 0;
    IndexedPlace one = a.name->place, other = b.name->place;
    return a.unit->reads.at[one.file] == b.unit->reads.at[other.file] && one.line == other.line &&
           one.column == other.column && strcmp(written_text(a), written_text(b)) == 0;
}

// It is empty if the name is not written there, as when .ident has made it.
Span span_of_place(Server *server, const BuildCommand *unit, IndexedPlace place, const char *name) {
    FileId file = unit->reads.at[place.file];
    uint32_t start = place.column ? place.column - 1 : 0;
    Span span = {file, line_now(server, file, unit->indexed_at, place.line), start, start};
    const char *line = document_line(server, file, span.line);
    for (LineWord word = {0}; next_line_word(line, is_c_file(server, file), &word);)
        if (word.start >= start && word.end - word.start == strlen(name) &&
            strncasecmp(line + word.start, name, strlen(name)) == 0 &&
            (unit->index.ignores_case || strncmp(line + word.start, name, strlen(name)) == 0))
            return (Span){file, span.line, word.start, word.end};
    return span;
}

Span span_of_meaning(Server *server, Meaning meaning) {
    return span_of_place(server, meaning.unit, meaning.name->place, written_text(meaning));
}

Meanings list_namesakes(Server *server, BuildUnits units, const char *text, size_t length) {
    Meanings namesakes = {0};
    FOR_EACH (unit, &units)
        FOR_EACH (name, &(*unit)->index.names)
            if (name->kind != NAME_OF_KEYWORD && !name->is_derived &&
                is_spelled((Meaning){*unit, name}, text, length))
                VECTOR_PUSH(server->scratch, &namesakes, (Meaning){*unit, name});
    return namesakes;
}

static void add_meaning(Server *server, Meanings *meanings, Meaning meaning) {
    FOR_EACH (known, meanings)
        if (mean_the_same(*known, meaning))
            return;
    VECTOR_PUSH(server->scratch, meanings, meaning);
}

static bool ends_in_path(const char *full_name, const char *path) {
    size_t length = strlen(full_name), tail = strlen(path);
    return length >= tail && strcasecmp(full_name + length - tail, path) == 0 &&
           (length == tail || full_name[length - tail - 1] == '.');
}

// The higher, the likelier the word means it. 0 if it cannot.
static int likelihood(const Server *server, Meaning meaning, FileId file, const char *path,
                      LineWord word) {
    NameKind kind = meaning.name->kind;
    const char *full_name = indexed_text(&meaning.unit->index, meaning.name->full_name);
    bool is_member = word.path_start < word.start, is_near = command_reads(meaning.unit, file);
    if (kind == NAME_OF_PARAMETER || (word.is_qualifier && kind == NAME_OF_CONSTANT) ||
        (!is_near && !meaning.name->link_name && !(is_member && kind == NAME_OF_MEMBER)) ||
        (is_c_file(server, file) && !is_near && kind == NAME_OF_IMPORT))
        return 0;
    if (is_member)
        return ends_in_path(full_name, path) ? 4 : kind == NAME_OF_MEMBER ? 2 + is_near : 0;
    return 1 + is_near + (is_near && kind != NAME_OF_MEMBER);
}

Meanings guess_meanings(Server *server, Meanings namesakes, FileId file, const char *line,
                        LineWord word) {
    const char *path = dotted_path(server->scratch, line, word.path_start, word.end);
    Meanings best = {0};
    int most = 1;
    FOR_EACH (namesake, &namesakes) {
        int own = likelihood(server, *namesake, file, path, word);
        best.count = own > most ? 0 : best.count;
        most = own > most ? own : most;
        if (own == most)
            add_meaning(server, &best, *namesake);
    }
    return best;
}

Meaning follow_import(BuildUnits units, Meaning meaning) {
    if (meaning.name->kind != NAME_OF_IMPORT)
        return meaning;
    FOR_EACH (unit, &units)
        FOR_EACH (name, &(*unit)->index.names)
            if (name->link_name && name->kind != NAME_OF_IMPORT &&
                mean_the_same((Meaning){*unit, name}, meaning))
                return (Meaning){*unit, name};
    return meaning;
}

static bool is_at_word(Server *server, Meaning meaning, IndexedPlace place, Span word) {
    const BuildCommand *unit = meaning.unit;
    if (unit->reads.at[place.file] != word.file ||
        line_now(server, word.file, unit->indexed_at, place.line) != word.line)
        return false;
    Span span = span_of_place(server, unit, place, written_text(meaning));
    return span.start == word.start && span.end == word.end;
}

Meanings meanings_at(Server *server, Span at, Span *span) {
    const char *line = document_line(server, at.file, at.line);
    Meanings found = {0}, followed = {0};
    LineWord word;
    if (!line_word_at(line, is_c_file(server, at.file), at.start, &word))
        return found;
    *span = (Span){at.file, at.line, word.start, word.end};
    BuildUnits units = units_around(server, at.file);
    Meanings namesakes = list_namesakes(server, units, line + word.start, word.end - word.start);
    FOR_EACH (namesake, &namesakes)
        if (is_at_word(server, *namesake, namesake->name->place, *span))
            add_meaning(server, &found, *namesake);
    FOR_EACH (unit, &units) {
        if (found.count && !command_reads(*unit, at.file))
            break;
        FOR_EACH (use, &(*unit)->index.uses) {
            Meaning meaning = {*unit, &(*unit)->index.names.at[use->name]};
            if (is_at_word(server, meaning, use->place, *span))
                add_meaning(server, &found, meaning);
        }
    }
    if (!found.count)
        found = guess_meanings(server, namesakes, at.file, line, word);
    FOR_EACH (meaning, &found)
        add_meaning(server, &followed, follow_import(units, *meaning));
    return followed;
}
