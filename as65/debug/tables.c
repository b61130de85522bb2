// At the end of the source, lists the scopes and names that a debugger is to show, and renumbers
// the records of recording.c from the assembler's ids to those of the lists.
#include "as65/assembler.h"

#include <string.h>

typedef struct {
    Assembler *as;
    DebugInfo *debug;
    DebugScopeId *scope_ids; // by ScopeId
    DebugNameId *name_ids;   // by EntryId
} Lister;

static ScopeKind kind_of(const Scope *scope) {
    if (!scope->parent)
        return SCOPE_OF_FILE;
    if (scope->block == BLOCK_ENUM)
        return SCOPE_OF_ENUM;
    return scope->block >= BLOCK_STRUCT ? SCOPE_OF_STRUCT : SCOPE_OF_CODE;
}

// The scopes of cheap names, and the declarations of procs, are no scopes to a debugger.
static bool is_shown(const Scope *scope) {
    return scope->parent && (scope->name || scope->block != BLOCK_PROC);
}

static void list_scopes(const Lister *lister) {
    Assembler *as = lister->as;
    uint32_t nameless = 0;
    for (ScopeId id = TOP_SCOPE; id < as->symbols.scopes.count; id++) {
        const Scope *scope = scope_at(as, id);
        if (id != TOP_SCOPE && !is_shown(scope)) {
            ScopeId around = scope->parent ? scope->parent : entry_at(as, scope->owner)->scope;
            lister->scope_ids[id] = lister->scope_ids[around ? around : TOP_SCOPE];
            continue;
        }
        DebugScope listed = {.name = scope->name ? text_of(as, scope->name) : "",
                             .parent = lister->scope_ids[scope->parent],
                             .size = scope->is_record ? scope->extent : 0,
                             .kind = kind_of(scope)};
        if (scope->parent && !scope->name)
            listed.name = arena_format(as->arena, "$anon-SCOPE-%04X", ++nameless);
        lister->scope_ids[id] = lister->debug->scopes.count;
        VECTOR_PUSH(as->arena, &lister->debug->scopes, listed);
    }
}

// Gives up on a long definition.
static bool rests_on_labels(const Assembler *as, EntryId id, uint32_t *steps) {
    const Entry *entry = entry_at(as, id);
    if (!id || entry->kind == ENTRY_LABEL)
        return true;
    if (entry->kind < ENTRY_LABEL || ++*steps > ESTIMATE_STEPS)
        return false;
    if (entry->kind == ENTRY_VALUE)
        return rests_on_labels(as, entry->value.base, steps);
    const Operation *operation = &as->symbols.operations.at[entry->operation];
    return rests_on_labels(as, operation->left.base, steps) &&
           rests_on_labels(as, operation->right.base, steps);
}

// Nothing is added that would need an import, or -g would change the link.
static SymbolId symbol_to_show(Assembler *as, EntryId id) {
    const Entry *entry = entry_at(as, id);
    if (!entry->name || entry->flags & (ENTRY_OUTER_ALIAS | ENTRY_UNLISTED | ENTRY_ON_STACK))
        return NO_SYMBOL;
    if (entry->kind == ENTRY_IMPORT && !(entry->flags & ENTRY_REFERENCED))
        return NO_SYMBOL;
    if (entry->symbol || entry->kind != ENTRY_VALUE)
        return entry->symbol;
    uint32_t steps = 0;
    return rests_on_labels(as, id, &steps) ? emit_symbol(as, id, "") : NO_SYMBOL;
}

static void list_names(const Lister *lister) {
    Assembler *as = lister->as;
    for (EntryId id = 1; id < as->symbols.entries.count; id++) {
        SymbolId symbol = symbol_to_show(as, id);
        if (!symbol)
            continue;
        const Entry *entry = entry_at(as, id);
        lister->name_ids[id] = lister->debug->names.count;
        VECTOR_PUSH(
            as->arena, &lister->debug->names,
            (DebugName){as->native ? text_of(as, listed_name(as, id)) : shown_name(as, entry->name),
                        symbol, lister->scope_ids[entry->scope],
                        lister->name_ids[scope_at(as, entry->scope)->owner],
                        final_address_size(as, id)});
    }
}

static void label_scopes(const Lister *lister) {
    const Assembler *as = lister->as;
    for (ScopeId id = TOP_SCOPE; id < as->symbols.scopes.count; id++) {
        const Scope *scope = scope_at(as, id);
        if (is_shown(scope) && scope->block == BLOCK_PROC)
            lister->debug->scopes.at[lister->scope_ids[id]].label =
                lister->name_ids[entry_in_scope(as, scope->parent, scope->name)];
    }
}

static void renumber_records(const Lister *lister) {
    DebugInfo *debug = lister->debug;
    FOR_EACH (span, &debug->spans)
        span->scope = lister->scope_ids[span->scope];
    FOR_EACH (name, &debug->c_names) {
        if (name->target)
            name->target = lister->name_ids[find_visible(lister->as, name->scope, name->target)];
        name->scope = lister->scope_ids[name->scope];
    }
    uint32_t count = 0;
    FOR_EACH (use, &debug->uses) {
        bool is_alias = entry_at(lister->as, use->name)->flags & ENTRY_OUTER_ALIAS;
        use->name = lister->name_ids[is_alias ? outer_meaning(lister->as, use->name) : use->name];
        if (use->name)
            debug->uses.at[count++] = *use;
    }
    debug->uses.count = count;
}

// They get no time, so that the same source always makes the same object.
static void list_sources(Assembler *as) {
    NameTable listed;
    names_init(&listed, as->arena);
    FOR_EACH (origin, &as->object.origins) {
        uint32_t count = listed.names.count;
        if (origin->text && !origin->macro &&
            names_intern(&listed, origin->path, strlen(origin->path)) == count)
            VECTOR_PUSH(as->arena, &as->object.debug.sources,
                        (SourceFile){origin->path, .size = (uint32_t)strlen(origin->text)});
    }
}

void list_debug_info(Assembler *as) {
    DebugInfo *debug = &as->object.debug;
    if (!as->debugging.is_on || as->diagnostics->error_count) {
        debug_init(debug, as->arena);
        return;
    }
    Lister lister = {as, debug, ARENA_ARRAY(as->arena, DebugScopeId, as->symbols.scopes.count),
                     ARENA_ARRAY(as->arena, DebugNameId, as->symbols.entries.count)};
    list_scopes(&lister);
    list_names(&lister);
    label_scopes(&lister);
    renumber_records(&lister);
    list_sources(as);
}
