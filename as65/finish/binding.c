// Name resolution at the end of the source. A name that its own scope never defined now comes to
// mean one in an outer scope, or an import. Once all uses are known, this also reports labels that
// are probably mistakes, such as a misspelt `rst` alone on its line.
#include "as65/assembler.h"

#include <string.h>

static bool may_be_imported(const Assembler *as, const Entry *entry) {
    return entry->name && word_of(as, entry->name)->token != TOKEN_CHEAP_NAME &&
           !(entry->flags & ENTRY_REPORTED) &&
           (entry->flags & ENTRY_GLOBAL || as->symbols.auto_import ||
            (as->native && strcmp(text_of(as, entry->name), UNPACK) == 0));
}

// An instruction with no operand that the name is, on some CPU, or is one slip away from.
static const char *resembled_mnemonic(const char *name) {
    Suggestion suggestion = {.wanted = name};
    for (size_t id = 0; id < COUNT_OF(INSTRUCTIONS); id++) {
        const char *mnemonic = mnemonic_name(INSTRUCTIONS[id].mnemonic);
        if (INSTRUCTIONS[id].size != 1 || !(INSTRUCTIONS[id].cpus & ~CPU_6502X))
            continue;
        if (strcasecmp(name, mnemonic) == 0)
            return mnemonic;
        suggestion_consider(&suggestion, mnemonic);
    }
    return suggestion.best && suggestion.distance <= 1 ? suggestion.best : NULL;
}

static bool follows_instruction(const Assembler *as, Position position) {
    const Unit *unit = unit_at(as, position.unit);
    return position.item && item_is_instruction(&unit->items.at[position.item - 1]) &&
           runs_into(unit, position.item);
}

static void check_bare_label(Assembler *as, const Entry *label) {
    const char *name = text_of(as, written_name(as, label->name));
    if (label->flags & ENTRY_REFERENCED || strcmp(name, "main") == 0)
        return;
    const char *mnemonic = resembled_mnemonic(name);
    if (mnemonic && strcasecmp(name, mnemonic) == 0)
        report_error(as->diagnostics, label->where,
                     "'%s' is an instruction of another CPU, or a label that nothing uses", name);
    else if (mnemonic && follows_instruction(as, label->position))
        report_error(as->diagnostics, label->where,
                     "'%s' is a misspelt '%s', or a label that nothing uses", name, mnemonic);
    else
        report_warning(as->diagnostics, WARN_UNUSED_LABEL, label->where,
                       "'%s' is taken for a label, which nothing uses", name);
    report_note(as->diagnostics, NOWHERE, "if it is a label, add a colon");
}

static bool is_in_macro(const Assembler *as, Location where) {
    return as->object.origins.at[where.origin].macro != NULL;
}

// Someone who writes `:+` counts the `:` labels in sight. It is surely a mistake if it lands on one
// that a macro has for its own use, or on one in another proc, which is placed apart.
static void check_unnamed_uses(Assembler *as) {
    bool *is_macros_own = ARENA_ARRAY(as->arena, bool, as->symbols.entries.count);
    FOR_EACH (use, &as->symbols.unnamed_uses)
        is_macros_own[use->label] |= is_in_macro(as, use->where) &&
                                     entry_at(as, use->label)->where.origin == use->where.origin;
    FOR_EACH (use, &as->symbols.unnamed_uses) {
        const Entry *label = entry_at(as, use->label);
        if (label->kind != ENTRY_LABEL)
            continue;
        const Unit *unit = unit_at(as, label->position.unit);
        bool enters_macro = is_macros_own[use->label] && !is_in_macro(as, use->where);
        if (!enters_macro && !(use->proc && unit->kind == UNIT_PROC && unit->owner != use->proc))
            continue;
        report_error(as->diagnostics, use->where, "this would mean a ':' label inside %s",
                     enters_macro ? "a macro" : "another proc");
        report_note(as->diagnostics, label->where,
                    "that is here; give a name to the label that you mean");
    }
}

void bind_names(Assembler *as) {
    for (EntryId id = 1; id < as->symbols.entries.count; id++) {
        const Entry *entry = entry_at(as, id);
        if (entry->flags & ENTRY_GLOBAL && entry->kind >= ENTRY_LABEL)
            export_entry(as, id,
                         entry->flags & ENTRY_QUALIFIED ? intern_string(as, qualified_name(as, id))
                                                        : entry->name,
                         entry->where);
        else if (entry->kind == ENTRY_UNDEFINED && !bind_outward(as, id) &&
                 !import_member(as, id) && may_be_imported(as, entry))
            make_import(as, id);
    }
    export_members(as);
    as->symbols.epoch++;
    FOR_EACH (label, &as->symbols.bare_labels)
        check_bare_label(as, entry_at(as, *label));
    if (as->symbols.unnamed_uses.count)
        check_unnamed_uses(as);
}

static void suggest_name(Assembler *as, const Entry *unknown) {
    Suggestion suggestion = {.wanted = text_of(as, unknown->name)};
    EntryId elsewhere = NO_ENTRY;
    for (EntryId id = 1; id < as->symbols.entries.count; id++) {
        const Entry *entry = entry_at(as, id);
        if (!entry->name || entry->kind == ENTRY_UNDEFINED || entry->flags & ENTRY_OUTER_ALIAS)
            continue;
        if (written_name(as, entry->name) == written_name(as, unknown->name))
            elsewhere = id;
        else if (word_of(as, unknown->name)->is_path)
            suggestion_consider(&suggestion, qualified_name(as, id));
        else if (scope_encloses(as, entry->scope, unknown->scope))
            suggestion_consider(&suggestion, text_of(as, written_name(as, entry->name)));
    }
    if (elsewhere)
        report_note(as->diagnostics, entry_at(as, elsewhere)->where, "'%s' is in another scope",
                    qualified_name(as, elsewhere));
    else
        note_suggestion(as, &suggestion);
}

// Once for each name, at its first use.
OUT_OF_LINE void report_undefined(Assembler *as, EntryId id) {
    Entry *entry = entry_at(as, id);
    if (entry->flags & ENTRY_REPORTED)
        return;
    entry->flags |= ENTRY_REPORTED;
    if (!entry->name) {
        report_error(as->diagnostics, entry->where,
                     "there are not that many ':' labels after this");
        return;
    }
    if (report_if_ambiguous(as, id))
        return;
    report_error(as->diagnostics, entry->where, "'%s' is not defined",
                 text_of(as, written_name(as, entry->name)));
    if (as->diagnostics->error_count <= MAX_ERRORS_SHOWN)
        suggest_name(as, entry);
}
