#include "ld65x/program/exports.h"

#include "common/modules.h"
#include "ld65x/program/options.h"

#include <string.h>

struct Exports {
    NameTable names;
    Indexes symbols; // by NameId, less 1
    bool library_yields;
};

Exports *exports_create(Arena *arena) {
    Exports *exports = ARENA_NEW(arena, Exports);
    names_init(&exports->names, arena);
    return exports;
}

static const char *file_path(const Link *link, const Symbol *symbol) {
    bool is_option = symbol->file == 0 && symbol->where.origin == NO_ORIGIN;
    return is_option ? "the command line" : link->program.files.at[symbol->file].path;
}

void let_library_yield(Link *link) {
    link->exports->library_yields = true;
}

void export_symbol(Link *link, SymbolId id) {
    Exports *exports = link->exports;
    Symbol *symbol = &link->program.symbols.at[id];
    symbol->flags |= SYMBOL_EXPORTED;
    NameId name = names_intern(&exports->names, symbol->name, strlen(symbol->name));
    if (name > exports->symbols.count) {
        VECTOR_PUSH(link->arena, &exports->symbols, id);
        return;
    }
    if (link->options->allows_duplicates ||
        (exports->library_yields &&
         strncmp(symbol->name, C_LIBRARY_PREFIX, strlen(C_LIBRARY_PREFIX)) == 0)) {
        symbol->flags &= (uint8_t)~SYMBOL_EXPORTED;
        return;
    }
    const Symbol *first = &link->program.symbols.at[exports->symbols.at[name - 1]];
    report_error(link->diagnostics, symbol->where, "'%s' is exported twice, by %s and by %s",
                 symbol->name, file_path(link, first), file_path(link, symbol));
    if (first->where.origin)
        report_note(link->diagnostics, first->where, "the first definition is here");
}

void export_alias(Link *link, const char *name, SymbolId id) {
    Expression value = id ? (Expression){EXPR_SYMBOL, id, 0} : (Expression){.op = EXPR_NUMBER};
    Symbol alias = {.name = name, .kind = SYMBOL_EXPRESSION};
    alias.expression = object_add_expression(&link->program, value);
    export_symbol(link, object_add_symbol(&link->program, alias));
}

SymbolId find_export(const Link *link, const char *name) {
    NameId id = names_find(&link->exports->names, name, strlen(name));
    return id ? link->exports->symbols.at[id - 1] : NO_SYMBOL;
}

SymbolId find_import(const Link *link, const Symbol *import) {
    SymbolId id = find_export(link, import->name);
    for (PartId i = 1; !id && i < link->program.parts.count; i++) {
        const ModulePart *part = &link->program.parts.at[i];
        if (part->file == import->file && !part->is_library)
            id = find_export(link, arena_format(link->arena, "%s.%s", part->alias, import->name));
    }
    return id;
}

static SymbolId find_named(const Link *link, const char *name, SymbolId after, bool in_module) {
    const Object *program = &link->program;
    for (SymbolId id = after + 1; id < program->symbols.count && *name; id++) {
        const Symbol *symbol = &program->symbols.at[id];
        const char *own = symbol->name;
        if (in_module) {
            const char *alias = program->parts.at[program->units.at[symbol->unit].part].alias;
            own = is_member_name(alias, own) ? own + strlen(alias) + 1 : "";
        }
        if (symbol->kind != SYMBOL_IMPORT && *own == *name && strcmp(own, name) == 0)
            return id;
    }
    return NO_SYMBOL;
}

SymbolId find_private(const Link *link, const char *name, SymbolId after) {
    return find_named(link, name, after,
                      link->program.parts.count > 1 && !find_named(link, name, NO_SYMBOL, false));
}

void export_private(Link *link, const char *name) {
    SymbolId id = find_export(link, name) ? NO_SYMBOL : find_private(link, name, NO_SYMBOL);
    if (!id)
        return;
    SymbolId other = find_private(link, name, id);
    if (other) {
        report_error(link->diagnostics, link->program.symbols.at[other].where,
                     "more than one file defines '%s'; export the one that is meant", name);
        report_note(link->diagnostics, link->program.symbols.at[id].where, "another one is here");
    }
    Symbol second = link->program.symbols.at[id];
    second.name = name;
    export_symbol(link, object_add_symbol(&link->program, second));
}

void explain_missing_name(const Link *link, const char *name) {
    Diagnostics *diagnostics = link->diagnostics;
    if (diagnostics->last_was_hidden) // these searches are slow
        return;
    SymbolId found = find_named(link, name, NO_SYMBOL, false);
    if (found) {
        const Symbol *private = &link->program.symbols.at[found];
        report_note(diagnostics, private->where, "it is defined in %s but %s",
                    link->program.files.at[private->file].source,
                    is_from_c(link, private->unit)
                        ? "is static"
                        : arena_format(link->arena, "not exported; add '.export %s'", name));
        return;
    }
    Suggestion suggestion = {.wanted = name};
    FOR_EACH (id, &link->exports->symbols)
        suggestion_consider(&suggestion, link->program.symbols.at[*id].name);
    if (suggestion.best)
        report_note(diagnostics, NOWHERE, "did you mean '%s'?", suggestion.best);
    else if (strchr(name, '.'))
        report_note(diagnostics, NOWHERE,
                    "for a module's export, include or link its library file, or link its object");
    else if (strncmp(name, "__", 2) == 0)
        report_note(
            diagnostics, NOWHERE,
            "the layout defines such names only for areas and segments with 'define = yes'");
}
