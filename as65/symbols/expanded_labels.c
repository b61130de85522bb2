// What an @name means where nothing of just that name is defined; see text/own_labels.c. It means
// the label of the one expansion that defines it. If none does, it means what it does outside the
// expansion that it stands in. Like an outer name, that is settled when a constant is needed, or
// else at the end of the source.
//
// While such a name is undefined, its entry's `extent` is the first label that it may mean, with
// SEVERAL added if there are more.
#include "as65/assembler.h"

enum {
    SEVERAL = 1 << 30
};

static void report_ambiguity(Assembler *as, const Entry *use, EntryId first) {
    const char *name = text_of(as, written_name(as, use->name));
    report_error(as->diagnostics, use->where,
                 "several expansions define '%s', so it is not clear which is meant here", name);
    report_note(as->diagnostics, entry_at(as, first)->where,
                "the first is here; pass the macro a name for its label");
}

void offer_own_label(Assembler *as, EntryId label) {
    const Entry own = *entry_at(as, label);
    for (NameId name = word_of(as, own.name)->general; name; name = word_of(as, name)->general) {
        EntryId id = obtain_entry(as, own.scope, name, NOWHERE);
        Entry *entry = entry_at(as, id);
        bool is_bound = entry->flags & ENTRY_OUTER_ALIAS;
        if (entry->kind != ENTRY_UNDEFINED && !is_bound)
            return;
        if (entry->extent && is_bound && !(entry->extent & SEVERAL))
            report_ambiguity(as, entry, entry->extent);
        entry->extent = entry->extent ? entry->extent | SEVERAL : label;
    }
}

static uint32_t search(const Assembler *as, ScopeId scope, NameId name) {
    for (; name; name = word_of(as, name)->general) {
        EntryId id = entry_in_scope(as, scope, name);
        const Entry *entry = entry_at(as, id);
        if (id && entry->kind != ENTRY_UNDEFINED && !(entry->flags & ENTRY_OUTER_ALIAS))
            return id;
        if (entry->extent)
            return entry->extent;
    }
    return NO_ENTRY;
}

// NO_ENTRY if there is none, or there are several.
EntryId find_expanded_label(const Assembler *as, ScopeId scope, NameId name) {
    uint32_t found = search(as, scope, name);
    return found & SEVERAL ? NO_ENTRY : found;
}

// The first of those that an undefined name may mean, if there are several.
EntryId first_rival(const Assembler *as, ScopeId scope, NameId name) {
    uint32_t found = is_cheap_name(as, name) ? search(as, scope, name) : NO_ENTRY;
    return found & SEVERAL ? found - SEVERAL : NO_ENTRY;
}

// Returns false if that is not why the name is undefined.
bool report_if_ambiguous(Assembler *as, EntryId id) {
    const Entry *entry = entry_at(as, id);
    EntryId first = first_rival(as, entry->scope, entry->name);
    if (first)
        report_ambiguity(as, entry, first);
    return first;
}

// A label goes by its written name unless another has that.
NameId listed_name(const Assembler *as, EntryId id) {
    const Entry *entry = entry_at(as, id);
    NameId written = written_name(as, entry->name);
    return written == entry->name || find_expanded_label(as, entry->scope, written) == id
               ? written
               : entry->name;
}
