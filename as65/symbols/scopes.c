// The symbol table: finds the entry or the inner scope that a name has in a scope. Most look-ups
// need no hashing, as each Word holds its entries at the top level and in the newest scope.
#include "as65/assembler.h"

#include <string.h>

enum {
    FIRST_MEMBER_SLOTS = 256
};

static const Slice NO_PREFIX = {"", 0};

static uint64_t member_key(ScopeId scope, NameId name) {
    return (uint64_t)scope << 32 | name;
}

// The slot that holds the key, or else the empty one where it belongs.
static Member *member_slot(const MemberTable *table, uint64_t key) {
    const uint64_t golden_ratio = 0x9e3779b97f4a7c15;
    for (uint32_t slot = (uint32_t)(key * golden_ratio >> 37);; slot++) {
        Member *member = &table->slots[slot & (table->slot_count - 1)];
        if (member->key == key || !member->id)
            return member;
    }
}

static void grow_members(Arena *arena, MemberTable *table) {
    const MemberTable old = *table;
    table->slot_count = old.slot_count ? old.slot_count * 4 : FIRST_MEMBER_SLOTS;
    table->slots = ARENA_ARRAY(arena, Member, table->slot_count);
    for (uint32_t i = 0; i < old.slot_count; i++)
        if (old.slots[i].id)
            *member_slot(table, old.slots[i].key) = old.slots[i];
}

static void add_member(Arena *arena, MemberTable *table, uint64_t key, uint32_t id) {
    if (++table->count > table->slot_count / 4 * 3)
        grow_members(arena, table);
    *member_slot(table, key) = (Member){key, id};
}

static ScopeId add_scope(Assembler *as, Slice prefix, ScopeId parent) {
    if (as->symbols.scopes.count > MAX_ENTRIES)
        FATAL(as, as->token.where, "the source has more than %d scopes", MAX_ENTRIES);
    VECTOR_PUSH(as->arena, &as->symbols.scopes, (Scope){.prefix = prefix, .parent = parent});
    return as->symbols.scopes.count - 1;
}

void symbols_init(Assembler *as) {
    as->symbols.epoch = 1;
    as->symbols.auto_import = as->options->auto_import;
    as->symbols.older_entries = ARENA_NEW(as->arena, OlderEntries);
    grow_members(as->arena, &as->symbols.older_entries->table);
    grow_members(as->arena, &as->symbols.inner_scopes);
    add_entry(as, (Entry){.kind = ENTRY_VALUE});
    add_scope(as, NO_PREFIX, NO_SCOPE);
    as->symbols.scope = add_scope(as, NO_PREFIX, NO_SCOPE);
}

EntryId add_entry(Assembler *as, Entry entry) {
    if (as->symbols.entries.count > MAX_ENTRIES)
        FATAL(as, as->token.where, "the source has more than %d names and unresolved expressions",
              MAX_ENTRIES);
    VECTOR_PUSH(as->arena, &as->symbols.entries, entry);
    return as->symbols.entries.count - 1;
}

OUT_OF_LINE static EntryId find_older_entry(const Assembler *as, ScopeId scope, NameId name) {
    OlderEntries *older = as->symbols.older_entries;
    FOR_EACH (id, &older->waiting) {
        const Entry *entry = entry_at(as, *id);
        add_member(as->arena, &older->table, member_key(entry->scope, entry->name), *id);
    }
    older->waiting.count = 0;
    return member_slot(&older->table, member_key(scope, name))->id;
}

EntryId entry_in_scope(const Assembler *as, ScopeId scope, NameId name) {
    const Word *word = word_of(as, name);
    if (scope == TOP_SCOPE)
        return word->global;
    if (scope >= word->newest_scope)
        return scope == word->newest_scope ? word->newest_entry : NO_ENTRY;
    return find_older_entry(as, scope, name);
}

// It takes the place of any that the name has in the scope.
EntryId add_named_entry(Assembler *as, ScopeId scope, NameId name, Location where) {
    EntryId id = add_entry(as, (Entry){.where = where, .name = name, .scope = scope});
    Word *word = word_of(as, name);
    Indexes *older = &as->symbols.older_entries->waiting;
    as->symbols.tree_epoch += word->newest_scope > scope;
    if (scope == TOP_SCOPE) {
        word->global = id;
    } else if (scope < word->newest_scope) {
        VECTOR_PUSH(as->arena, older, id);
    } else {
        if (word->newest_scope && word->newest_scope != scope)
            VECTOR_PUSH(as->arena, older, word->newest_entry);
        word->newest_scope = scope;
        word->newest_entry = id;
    }
    return id;
}

EntryId obtain_entry(Assembler *as, ScopeId scope, NameId name, Location where) {
    EntryId id = entry_in_scope(as, scope, name);
    return id ? id : add_named_entry(as, scope, name, where);
}

bool scope_encloses(const Assembler *as, ScopeId outer, ScopeId inner) {
    while (inner && inner != outer)
        inner = scope_at(as, inner)->parent;
    return inner == outer;
}

ScopeId find_inner_scope(const Assembler *as, ScopeId scope, NameId name) {
    return member_slot(&as->symbols.inner_scopes, member_key(scope, name))->id;
}

ScopeId find_visible_scope(const Assembler *as, ScopeId scope, NameId name) {
    ScopeId found = NO_SCOPE;
    for (; scope && !found; scope = scope_at(as, scope)->parent)
        found = find_inner_scope(as, scope, name);
    return found;
}

// Looks up "a.b.c" as c in the scope b in the scope a, which is directly in `scope`.
static EntryId follow_path(const Assembler *as, ScopeId scope, const char *path) {
    while (scope) {
        size_t length = strcspn(path, ".");
        NameId name = names_find(&as->text.names, path, length);
        if (!name)
            break;
        if (!path[length])
            return is_cheap_name(as, name) ? find_expanded_label(as, scope, name)
                                           : entry_in_scope(as, scope, name);
        ScopeId inner = find_inner_scope(as, scope, name);
        NameId member = inner ? NO_NAME : names_find(&as->text.names, path, strlen(path));
        if (member) // of a typed variable
            return entry_in_scope(as, scope, member);
        scope = inner;
        path += length + 1;
    }
    return NO_ENTRY;
}

static bool is_declared(const Assembler *as, EntryId id) {
    const Entry *entry = entry_at(as, id);
    return id && !(entry->flags & ENTRY_OUTER_ALIAS) &&
           (entry->kind != ENTRY_UNDEFINED || entry->flags & ENTRY_GLOBAL);
}

// The innermost declaration of the name so far. It may be a path, like "outer.name".
EntryId find_visible(const Assembler *as, ScopeId scope, NameId name) {
    bool is_path = word_of(as, name)->is_path;
    for (; scope; scope = scope_at(as, scope)->parent) {
        EntryId id = entry_in_scope(as, scope, name);
        if (is_path && !is_declared(as, id))
            id = follow_path(as, scope, text_of(as, name));
        if (is_declared(as, id))
            return id;
    }
    return NO_ENTRY;
}

// The name as seen from outside its scope; with a dot, the prefix of what the name holds.
static Slice qualify(Assembler *as, ScopeId scope, NameId id, bool with_dot) {
    Slice prefix = scope_at(as, scope)->prefix;
    const Name *name = name_of(as, id);
    size_t length = prefix.length + name->length + with_dot;
    if (length > MAX_NAME_LENGTH)
        FATAL(as, as->token.where, "a qualified name is longer than %d bytes", MAX_NAME_LENGTH);
    char *text = arena_alloc(as->arena, length + 1);
    memcpy(mempcpy(text, prefix.text, prefix.length), name->text, name->length);
    if (with_dot)
        text[length - 1] = '.';
    return (Slice){text, length};
}

static ScopeId add_inner_scope(Assembler *as, ScopeId parent, NameId name) {
    Slice prefix = name ? qualify(as, parent, name, true) : scope_at(as, parent)->prefix;
    ScopeId id = add_scope(as, prefix, parent);
    scope_at(as, id)->name = name;
    if (name && !find_inner_scope(as, parent, name))
        add_member(as->arena, &as->symbols.inner_scopes, member_key(parent, name), id);
    return id;
}

// The later ca65 makes a scope where `s::v` first names it, for a `.scope s` to take up.
ScopeId announce_scope(Assembler *as, ScopeId parent, NameId name) {
    ScopeId id = add_inner_scope(as, parent, name);
    scope_at(as, id)->is_announced = true;
    return id;
}

// A scope whose name is taken is still opened, so that its end matches.
void open_scope(Assembler *as, NameId name, Location where) {
    ScopeId parent = as->symbols.scope;
    ScopeId known = name ? find_inner_scope(as, parent, name) : NO_SCOPE;
    if (scope_at(as, known)->is_announced) {
        scope_at(as, known)->is_announced = false;
        as->symbols.scope = known;
        return;
    }
    as->symbols.scope = add_inner_scope(as, parent, name);
    if (known)
        FAIL(as, where, "there is already a proc or scope named '%s'", text_of(as, name));
}

OUT_OF_LINE static ScopeId obtain_cheap_scope(Assembler *as) {
    Symbols *symbols = &as->symbols;
    // Setting a variable again goes back to the cheap scope that it began.
    uint64_t key = member_key(NO_SCOPE, symbols->cheap_owner);
    symbols->cheap_scope = member_slot(&symbols->inner_scopes, key)->id;
    if (!symbols->cheap_scope) {
        const Entry *start = entry_at(as, symbols->cheap_owner);
        Slice prefix =
            symbols->cheap_owner ? qualify(as, start->scope, start->name, true) : NO_PREFIX;
        symbols->cheap_scope = add_scope(as, prefix, NO_SCOPE);
        scope_at(as, symbols->cheap_scope)->owner = symbols->cheap_owner;
        add_member(as->arena, &symbols->inner_scopes, key, symbols->cheap_scope);
    }
    return symbols->cheap_scope;
}

// Where @names live just now.
ScopeId cheap_scope(Assembler *as) {
    if (as->native && as->code.proc_scope)
        return as->code.proc_scope;
    return as->symbols.cheap_scope ? as->symbols.cheap_scope : obtain_cheap_scope(as);
}

FLATTENED OUT_OF_LINE const char *qualified_name(Assembler *as, EntryId id) {
    const Entry *entry = entry_at(as, id);
    if (!entry->name)
        return "";
    bool is_plain = entry->kind == ENTRY_IMPORT && !(entry->flags & ENTRY_QUALIFIED);
    NameId name = as->text.expansion_count ? listed_name(as, id) : entry->name;
    return scope_at(as, entry->scope)->prefix.length && !is_plain
               ? qualify(as, entry->scope, name, false).text
               : text_of(as, name);
}
