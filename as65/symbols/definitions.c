// Using and defining names. The source is read once, so when a scope uses `n`, we cannot know
// whether it means an outer `n` or one that the scope defines further down. It gets an undefined
// entry in that scope. If that is still undefined at the end of the file, or when a constant is
// needed, it becomes an alias of the outer entry.
#include "as65/assembler.h"

Reference reference_to(Assembler *as, Token name) {
    bool is_cheap = name.kind == TOKEN_CHEAP_NAME;
    return (Reference){name.value, is_cheap ? cheap_scope(as) : as->symbols.scope, is_cheap,
                       name.where};
}

// A member may be named like a register in native syntax, as in point.x.
static NameId parse_member_name(Assembler *as) {
    NameId name = as->token.value;
    if (!token_is_name(as->token) && !(as->native && token_is_register(as->token)))
        fail_wanting(as, "a name");
    advance_token(as);
    return name;
}

static NameId join_path(Assembler *as, NameId path, NameId member) {
    Bytes *text = &as->text.scratch;
    text->count = 0;
    bytes_append(as->arena, text, text_of(as, path), name_of(as, path)->length);
    bytes_append(as->arena, text, ".", 1);
    bytes_append(as->arena, text, text_of(as, member), name_of(as, member)->length);
    if (text->count > MAX_NAME_LENGTH)
        FAIL(as, as->token.where, "a qualified name is longer than %d bytes", MAX_NAME_LENGTH);
    return intern(as, (const char *)text->at, text->count);
}

// ca65 binds s::v to the s that it has already seen. Native syntax waits, as with any name.
Reference finish_reference(Assembler *as, Token first) {
    Reference reference = first.kind == TOKEN_MEMBER
                              ? (Reference){parse_member_name(as), TOP_SCOPE, true, first.where}
                              : reference_to(as, first);
    while (accept(as, TOKEN_MEMBER)) {
        NameId member = parse_member_name(as);
        ScopeId scope = NO_SCOPE;
        if (!as->native)
            scope = (reference.is_exact ? find_inner_scope
                                        : find_visible_scope)(as, reference.scope, reference.name);
        if (!scope && as->is_newer && !is_cheap_name(as, reference.name) &&
            !word_of(as, reference.name)->is_path)
            scope = announce_scope(as, reference.scope, reference.name);
        if (scope)
            reference = (Reference){member, scope, true, first.where};
        else
            reference.name = join_path(as, reference.name, member);
    }
    return reference;
}

Reference parse_reference(Assembler *as) {
    Token first = as->token;
    if (!token_is_name(first) && first.kind != TOKEN_MEMBER)
        fail_wanting(as, "a name");
    advance_token(as);
    return finish_reference(as, first);
}

// What the name means so far, without making an entry for it.
EntryId find_referenced(const Assembler *as, Reference reference) {
    EntryId id = NO_ENTRY;
    if (as->text.expansion_count && is_cheap_name(as, reference.name))
        id = find_expanded_label(as, reference.scope, reference.name);
    if (!id && (!reference.is_exact || word_of(as, reference.name)->is_path))
        id = find_visible(as, reference.scope, reference.name);
    return id ? id : entry_in_scope(as, reference.scope, reference.name);
}

// The declaration in an outer scope, or along a path, that an undefined entry would mean.
OUT_OF_LINE EntryId outer_meaning(const Assembler *as, EntryId id) {
    const Entry *entry = entry_at(as, id);
    if (!entry->name || entry->flags & (ENTRY_GLOBAL | ENTRY_CONFINED))
        return NO_ENTRY;
    bool is_path = word_of(as, entry->name)->is_path;
    if (is_cheap_name(as, entry->name))
        return as->text.expansion_count ? find_expanded_label(as, entry->scope, entry->name)
                                        : NO_ENTRY;
    return find_visible(as, is_path ? entry->scope : scope_at(as, entry->scope)->parent,
                        entry->name);
}

// Called once it is known what an undefined name means. If uses so far assumed something else,
// their widths must be chosen again at the end.
void settle_guess(Assembler *as, EntryId id, EntryId meaning) {
    const Entry *entry = entry_at(as, id);
    if (entry->kind == ENTRY_UNDEFINED && entry->guess && entry->guess != meaning)
        as->symbols.guessed_wrong = true;
}

bool bind_outward(Assembler *as, EntryId id) {
    EntryId outer = outer_meaning(as, id);
    if (!outer)
        return false;
    Entry *entry = entry_at(as, id), *target = entry_at(as, outer);
    settle_guess(as, id, outer);
    target->flags |= entry->flags & ENTRY_REFERENCED;
    entry->kind = ENTRY_VALUE;
    entry->flags |= ENTRY_OUTER_ALIAS;
    bool is_copied = target->flags & ENTRY_VARIABLE && !(target->flags & ENTRY_REAL);
    entry->value = is_copied ? target->value : entry_value(outer);
    return true;
}

// A real cannot wait, so the outer one is meant from now on.
OUT_OF_LINE static void bind_to_real(Assembler *as, EntryId id) {
    const Entry *outer = entry_at(as, outer_meaning(as, id));
    if (outer->flags & ENTRY_REAL && bind_outward(as, id)) {
        entry_at(as, id)->value = outer->value;
        entry_at(as, id)->flags |= ENTRY_REAL;
    }
}

Value use_real_reference(Assembler *as, Reference reference) {
    EntryId id = entry_in_scope(as, reference.scope, reference.name);
    if (!id) {
        id = add_named_entry(as, reference.scope, reference.name, reference.where);
        if (!scope_encloses(as, reference.scope, as->symbols.scope) &&
            !word_of(as, reference.name)->is_path)
            entry_at(as, id)->flags |= ENTRY_CONFINED;
    }
    Entry *entry = entry_at(as, id);
    if (entry->kind == ENTRY_UNDEFINED && as->native) {
        if (!entry->where.origin) // only a label of an expansion has made the entry
            entry->where = reference.where;
        if (!entry->guess && !word_of(as, reference.name)->general)
            entry->guess = outer_meaning(as, id);
        if (entry_at(as, entry->guess)->flags & ENTRY_VARIABLE) // its value now is meant
            id = entry->guess;
        else if (entry_at(as, entry->guess)->flags & ENTRY_REAL)
            bind_to_real(as, id);
    }
    entry_at(as, id)->flags |= ENTRY_REFERENCED;
    if (as->symbols.lists_mentions)
        VECTOR_PUSH(as->arena, &as->symbols.mentions, id);
    if (as->debugging.is_on)
        record_use(as, id, reference.where);
    if (as->indexer)
        index_use(as, id, 0, reference.where);
    entry = entry_at(as, id);
    if (entry->kind != ENTRY_VALUE)
        return entry_value(id);
    return entry->flags & ENTRY_REAL ? (Value){.number = entry->value.number, .base = REAL_BASE}
                                     : resolve(as, entry->value);
}

Value use_reference(Assembler *as, Reference reference) {
    return require_integer(as, use_real_reference(as, reference), reference.where);
}

static EntryId unnamed_label(Assembler *as, uint32_t index, Location where) {
    while (as->symbols.unnamed.count <= index) {
        EntryId id = add_entry(as, (Entry){.where = where, .flags = ENTRY_REFERENCED});
        VECTOR_PUSH(as->arena, &as->symbols.unnamed, id);
    }
    return as->symbols.unnamed.at[index];
}

Value use_unnamed_label(Assembler *as, Token token) {
    uint32_t defined = as->symbols.unnamed_defined;
    if (token.kind == TOKEN_UNNAMED_BEHIND && token.value > defined)
        FAIL(as, token.where, "there are not that many ':' labels before this");
    uint32_t index =
        token.kind == TOKEN_UNNAMED_BEHIND ? defined - token.value : defined + token.value - 1;
    Value label = entry_value(unnamed_label(as, index, token.where));
    if (as->native)
        VECTOR_PUSH(as->arena, &as->symbols.unnamed_uses,
                    (UnnamedUse){label.base, as->code.proc, token.where});
    return as->native || index < defined ? label : attach_forward_label_tree(as, label);
}

_Noreturn void fail_redefinition(Assembler *as, Reference name, EntryId id) {
    const Entry *entry = entry_at(as, id);
    const char *text = text_of(as, written_name(as, name.name));
    if (entry->flags & ENTRY_OUTER_ALIAS) {
        report_error(as->diagnostics, name.where,
                     "'%s' is defined after the outer '%s' was used as a constant", text, text);
        report_note(as->diagnostics, entry->where,
                    "define it before this use, or write '::%s' here", text);
    } else {
        report_error(as->diagnostics, name.where, "'%s' is already %s", text,
                     entry->kind == ENTRY_IMPORT ? "imported" : "defined");
        report_note(as->diagnostics, entry->where,
                    entry->where.origin ? "that was here" : "the command line defines it");
    }
    abandon_line(as);
}

static void begin_definition(Assembler *as, EntryId id, EntryKind kind, Location where) {
    Entry *entry = entry_at(as, id);
    if (entry->flags & ENTRY_REFERENCED && entry->kind == ENTRY_UNDEFINED)
        as->symbols.epoch++;
    as->symbols.tree_epoch +=
        entry->flags & ENTRY_REFERENCED || word_of(as, entry->name)->newest_scope;
    settle_guess(as, id, id);
    entry->kind = (uint8_t)kind;
    entry->where = where;
    if (!as->native) // to ca65, what .global said of the width holds only until now
        entry->width = WIDTH_UNKNOWN;
}

// Called before a definition is parsed. Should that fail, uses of the name give no further errors.
void suppress_errors_for(Assembler *as, Reference name) {
    EntryId id = obtain_entry(as, name.scope, name.name, name.where);
    entry_at(as, id)->flags |= ENTRY_REPORTED;
}

EntryId check_undefined(Assembler *as, Reference name) {
    EntryId id = obtain_entry(as, name.scope, name.name, name.where);
    const Entry *entry = entry_at(as, id);
    if (entry->kind != ENTRY_UNDEFINED)
        fail_redefinition(as, name, id);
    if (word_of(as, name.name)->is_path)
        FAIL(as, name.where, "'%s' is a qualified name, and cannot be defined here",
             text_of(as, name.name));
    return id;
}

static EntryId define(Assembler *as, Reference name, EntryKind kind) {
    EntryId id = check_undefined(as, name);
    if (is_cheap_name(as, name.name))
        entry_at(as, id)->extent = 0;
    begin_definition(as, id, kind, name.where);
    if (word_of(as, name.name)->general)
        offer_own_label(as, id);
    return id;
}

// A cheap local name, such as @loop, lasts until the next ordinary name is defined. In ca65 any
// definition counts. In native syntax only a label does, outside procs and not local to a macro.
static void begin_cheap_scope(Assembler *as, EntryId id) {
    const Entry *entry = entry_at(as, id);
    const Word *word = word_of(as, entry->name);
    if (word->token == TOKEN_CHEAP_NAME ||
        (as->native && (entry->kind != ENTRY_LABEL || word->is_macro_local || as->code.proc_scope)))
        return;
    if (as->symbols.cheap_owner != id)
        as->symbols.cheap_scope = NO_SCOPE;
    as->symbols.cheap_owner = id;
}

static void place_label(Assembler *as, EntryId id, Position position) {
    entry_at(as, id)->position = position;
    as->code.units.at[position.unit].labelled_end = position.item + 1;
    if (as->code.bound.cycles)
        attach_bound(as, position);
}

EntryId define_label(Assembler *as, Reference name) {
    Position position = position_to_name(as, name.where);
    EntryId id = define(as, name, ENTRY_LABEL);
    place_label(as, id, position);
    begin_cheap_scope(as, id);
    if (as->indexer)
        index_label(as, id);
    if (!unit_at(as, position.unit)->name)
        unit_at(as, position.unit)->name = qualified_name(as, id);
    return id;
}

// A name such as `enemy.dx`, which lies in the scope of its variable.
EntryId define_member_label(Assembler *as, Reference path, Position position) {
    EntryId id = obtain_entry(as, path.scope, path.name, path.where);
    if (entry_at(as, id)->kind != ENTRY_UNDEFINED)
        fail_redefinition(as, path, id);
    begin_definition(as, id, ENTRY_LABEL, path.where);
    entry_at(as, id)->position = position;
    return id;
}

void define_unnamed_label(Assembler *as, Location where) {
    Position position = current_position(as);
    EntryId id = unnamed_label(as, as->symbols.unnamed_defined++, where);
    begin_definition(as, id, ENTRY_LABEL, where);
    place_label(as, id, position);
}

static void store_value(Assembler *as, Entry *entry, Value value) {
    entry->flags &= (uint16_t)~ENTRY_REAL;
    if (is_real(value)) {
        value = number_value(keep_only(as, value, as->symbols.kept_reals).number);
        as->symbols.kept_reals = as->symbols.reals.count;
        entry->flags |= ENTRY_REAL | ENTRY_UNLISTED;
    }
    entry->value = value;
}

EntryId define_value(Assembler *as, Reference name, Value value) {
    value = attach_definition_tree(as, value);
    EntryId id = define(as, name, ENTRY_VALUE);
    store_value(as, entry_at(as, id), value);
    begin_cheap_scope(as, id);
    return id;
}

EntryId define_address(Assembler *as, Reference name, Value value) {
    EntryId id = define_value(as, name, value);
    entry_at(as, id)->flags |= ENTRY_ADDRESS;
    return id;
}

void define_variable(Assembler *as, Reference name, Value value) {
    int64_t number;
    if (!as->native)
        value = try_constant(as, value, &number) ? number_value(number)
                                                 : attach_definition_tree(as, value);
    EntryId id = entry_in_scope(as, name.scope, name.name);
    bool is_first = !(entry_at(as, id)->flags & ENTRY_VARIABLE);
    if (is_first) {
        // Uses before this keep the first value.
        if (entry_at(as, id)->flags & ENTRY_REFERENCED) {
            define_value(as, name, value);
            entry_at(as, id)->flags |= ENTRY_UNLISTED;
            add_named_entry(as, name.scope, name.name, name.where);
        }
        id = define(as, name, ENTRY_VALUE);
    }
    entry_at(as, id)->flags |= ENTRY_VARIABLE;
    store_value(as, entry_at(as, id), value);
    if (is_first || !as->is_newer)
        begin_cheap_scope(as, id);
}
