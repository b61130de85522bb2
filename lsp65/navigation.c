// Going to a definition, listing symbols, and the hierarchy of calls.
#include "lsp65/server.h"

enum {
    MOST_WORKSPACE_SYMBOLS = 500
};

// The protocol's SymbolKind.
static const uint8_t SYMBOL_KINDS[] = {
    [NAME_OF_PROC] = 12,     [NAME_OF_LABEL] = 6,     [NAME_OF_VARIABLE] = 13,
    [NAME_OF_CONSTANT] = 14, [NAME_OF_MEMBER] = 8,    [NAME_OF_SCOPE] = 3,
    [NAME_OF_MACRO] = 25,    [NAME_OF_FUNCTION] = 25, [NAME_OF_PARAMETER] = 26,
    [NAME_OF_IMPORT] = 11,
};

json_t *answer_definition(Request *request) {
    Span word;
    Meanings meanings = meanings_at(request->server, request->at, &word);
    json_t *locations = json_array();
    FOR_EACH (meaning, &meanings) {
        Span span = span_of_meaning(request->server, *meaning);
        if (span.file && span.line)
            json_array_append_new(locations, location_value(request->server, span));
    }
    return locations;
}

static const char *full_name_of(Meaning meaning) {
    return indexed_text(&meaning.unit->index, meaning.name->full_name);
}

static bool is_listed(Meaning meaning) {
    return meaning.name->kind < NAME_OF_PARAMETER && !meaning.name->is_derived &&
           meaning.unit->reads.at[meaning.name->place.file] &&
           !strchr("@?", *written_text(meaning));
}

// `seen` keeps out the names of a header that another unit has given.
static void add_symbol(Server *server, json_t *symbols, NameTable *seen, Meaning meaning) {
    IndexedPlace place = meaning.name->place;
    place.file = meaning.unit->reads.at[place.file];
    uint32_t count = seen->names.count;
    if (names_intern(seen, (const char *)&place, sizeof place) < count)
        return;
    Span span = span_of_meaning(server, meaning);
    const char *full_name = full_name_of(meaning), *dot = strrchr(full_name, '.');
    if (span.line)
        json_array_append_new(
            symbols,
            json_pack(
                "{s:o, s:i, s:o, s:o}", "name", text_value(server->scratch, written_text(meaning)),
                "kind", SYMBOL_KINDS[meaning.name->kind], "location", location_value(server, span),
                "containerName",
                text_value(server->scratch, arena_string(server->scratch, full_name,
                                                         dot ? (size_t)(dot - full_name) : 0))));
}

// Of one file, or else those of any that have the text in their names.
static json_t *list_symbols_of(Server *server, FileId file, const char *wanted) {
    json_t *symbols = json_array();
    NameTable seen;
    names_init(&seen, server->scratch);
    FOR_EACH (unit, &server->commands) {
        if (unit->is_dropped || (file && !command_reads(unit, file)))
            continue;
        FOR_EACH (name, &unit->index.names) {
            Meaning meaning = {unit, name};
            if (is_listed(meaning) && (file ? unit->reads.at[name->place.file] == file
                                            : json_array_size(symbols) < MOST_WORKSPACE_SYMBOLS &&
                                                  strcasestr(full_name_of(meaning), wanted)))
                add_symbol(server, symbols, &seen, meaning);
        }
    }
    return symbols;
}

json_t *answer_document_symbols(Request *request) {
    return request->at.file ? list_symbols_of(request->server, request->at.file, "") : NULL;
}

json_t *answer_workspace_symbols(Request *request) {
    return list_symbols_of(request->server, 0, string_member(request->parameters, "query"));
}

static json_t *hierarchy_item(Server *server, Meaning meaning) {
    Span span = span_of_meaning(server, meaning);
    return json_pack(
        "{s:o, s:i, s:o, s:o, s:o}", "name", text_value(server->scratch, full_name_of(meaning)),
        "kind", SYMBOL_KINDS[meaning.name->kind], "uri", uri_of_file(server, span.file), "range",
        range_value(server, span), "selectionRange", range_value(server, span));
}

json_t *answer_hierarchy_root(Request *request) {
    Span word;
    Meanings meanings = meanings_at(request->server, request->at, &word);
    json_t *items = json_array();
    FOR_EACH (meaning, &meanings)
        if (meaning->unit->reads.at[meaning->name->place.file])
            json_array_append_new(items, hierarchy_item(request->server, *meaning));
    return items;
}

// A label within the routine is none.
static bool is_callee(Meaning user, Meaning used) {
    NameKind kind = used.name->kind;
    const char *outer = full_name_of(user), *inner = full_name_of(used);
    bool is_own = strncmp(inner, outer, strlen(outer)) == 0 && inner[strlen(outer)] == '.';
    return kind == NAME_OF_PROC || kind == NAME_OF_MACRO || kind == NAME_OF_IMPORT ||
           (kind == NAME_OF_LABEL && is_listed(used) && !is_own && user.name != used.name);
}

// `others` has the meaning of each element of `calls`.
static void add_call(Server *server, json_t *calls, Meanings *others, const char *side,
                     Meaning other, Span site) {
    uint32_t i = 0;
    while (i < others->count && !mean_the_same(others->at[i], other))
        i++;
    if (i == others->count) {
        VECTOR_PUSH(server->scratch, others, other);
        json_array_append_new(
            calls, json_pack("{s:o, s:[]}", side, hierarchy_item(server, other), "fromRanges"));
    }
    json_array_append_new(json_object_get(json_array_get(calls, i), "fromRanges"),
                          range_value(server, site));
}

static json_t *list_calls(Request *request, bool are_incoming) {
    Server *server = request->server;
    Span word;
    Meanings roots = meanings_at(server, request->at, &word), others = {0};
    BuildUnits units = roots.count ? units_around(server, request->at.file) : (BuildUnits){0};
    json_t *calls = json_array();
    FOR_EACH (unit, &units) {
        FOR_EACH (use, &(*unit)->index.uses) {
            const IndexedName *names = (*unit)->index.names.at;
            Meaning user = {*unit, &names[use->user]}, used = {*unit, &names[use->name]};
            if (!use->user || !mean_the_same(are_incoming ? used : user, roots.at[0]))
                continue;
            Meaning other = are_incoming ? user : follow_import(units, used);
            if (!other.unit->reads.at[other.name->place.file] ||
                (are_incoming ? user.name == used.name && used.name->kind == NAME_OF_LABEL
                              : !is_callee(user, other)))
                continue;
            add_call(server, calls, &others, are_incoming ? "from" : "to", other,
                     span_of_place(server, *unit, use->invocation, written_text(used)));
        }
    }
    return calls;
}

json_t *answer_incoming_calls(Request *request) {
    return list_calls(request, true);
}

json_t *answer_outgoing_calls(Request *request) {
    return list_calls(request, false);
}
