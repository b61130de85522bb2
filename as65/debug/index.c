// Makes the NameIndex of a source, for an editor. Macros and scopes are entered as they are read.
// What a use means is known only at the end, so uses wait until then.
#include "as65/assembler.h"
#include "common/landing.h"

typedef struct {
    EntryId entry; // or else:
    IndexedId name;
    EntryId user;
    Location where;
} PendingUse;

struct Indexer {
    NameIndex index;
    VECTOR(Location) places;     // by IndexedId
    VECTOR(Location) parameters; // as in the index
    VECTOR(PendingUse) uses;
    VECTOR(Specs) procs; // each with the EntryId of its name
    EntryId label;       // the last one, for code outside any proc
};

Indexer *start_indexer(Arena *arena) {
    Indexer *indexer = ARENA_NEW(arena, Indexer);
    indexer->index = empty_name_index(arena);
    VECTOR_PUSH(arena, &indexer->places, NOWHERE);
    return indexer;
}

static TextId add_text(Assembler *as, const char *text) {
    return index_text(as->arena, &as->indexer->index, text, strlen(text));
}

// Without what makes a macro's own name unique, or the path before it.
static TextId add_written_name(Assembler *as, NameId name) {
    const char *text = text_of(as, written_name(as, name));
    if (word_of(as, name)->is_path)
        text = strrchr(text, '.') + 1;
    return index_text(as->arena, &as->indexer->index, text, strcspn(text, "#"));
}

IndexedId index_name(Assembler *as, NameId name, NameKind kind, Location where) {
    Indexer *indexer = as->indexer;
    if (!indexer)
        return 0;
    TextId text = add_written_name(as, name);
    VECTOR_PUSH(as->arena, &indexer->index.names,
                (IndexedName){.name = text,
                              .full_name = text,
                              .first_parameter = indexer->parameters.count,
                              .kind = (uint8_t)kind,
                              .is_module = kind == NAME_OF_SCOPE &&
                                           VECTOR_LAST(&as->code.blocks).kind == BLOCK_MODULE});
    VECTOR_PUSH(as->arena, &indexer->places, where);
    return indexer->places.count - 1;
}

static void add_parameter_place(Assembler *as, IndexedId owner, Location where) {
    VECTOR_PUSH(as->arena, &as->indexer->parameters, where);
    as->indexer->index.names.at[owner].parameter_count++;
}

void index_parameter(Assembler *as, const Macro *macro, Token name) {
    if (index_name(as, name.value, NAME_OF_PARAMETER, name.where))
        add_parameter_place(as, macro->indexed, name.where);
}

void index_label(Assembler *as, EntryId label) {
    const Word *word = word_of(as, entry_at(as, label)->name);
    if (word->token != TOKEN_CHEAP_NAME && !word->is_macro_local)
        as->indexer->label = label;
}

OUT_OF_LINE void index_use(Assembler *as, EntryId entry, IndexedId name, Location where) {
    Indexer *indexer = as->indexer;
    if (!indexer)
        return;
    const Block *proc = enclosing_proc(as);
    VECTOR_PUSH(
        as->arena, &indexer->uses,
        (PendingUse){entry, name, proc && proc->label ? proc->label : indexer->label, where});
}

static NameKind kind_of_entry(const Assembler *as, const Entry *entry) {
    if (entry->kind == ENTRY_IMPORT)
        return NAME_OF_IMPORT;
    if (entry->kind != ENTRY_LABEL)
        return scope_at(as, entry->scope)->is_record ? NAME_OF_MEMBER : NAME_OF_CONSTANT;
    const Unit *unit = unit_at(as, entry->position.unit);
    if (entry->position.item < unit->items.count &&
        unit->items.at[entry->position.item].kind == ITEM_ENTRY)
        return NAME_OF_PROC;
    uint32_t first = skip_notes(unit, entry->position.item);
    const Item *item = first < unit->items.count ? &unit->items.at[first] : NULL;
    return !item || item_is_instruction(item) || item->flags & ITEM_OTHER_CODE ? NAME_OF_LABEL
                                                                               : NAME_OF_VARIABLE;
}

static IndexedId add_entry_name(Assembler *as, EntryId id) {
    const Entry entry = *entry_at(as, id);
    IndexedId added = index_name(as, entry.name, kind_of_entry(as, &entry), entry.where);
    TextId full_name = add_text(as, qualified_name(as, id));
    IndexedName *name = &as->indexer->index.names.at[added];
    name->full_name = full_name;
    name->link_name = entry.kind == ENTRY_IMPORT ? full_name : 0;
    name->is_derived = word_of(as, entry.name)->is_path;
    if (entry.kind == ENTRY_VALUE && !(entry.flags & ENTRY_REAL))
        name->has_value =
            known_number(as, as->diagnostics->error_count ? entry.value : resolve(as, entry.value),
                         &name->value);
    return added;
}

// Returns the names by EntryId. An entry that stands for an outer one has the name of that.
static const IndexedId *add_entries(Assembler *as) {
    uint32_t count = as->symbols.entries.count;
    IndexedId *names = ARENA_ARRAY(as->arena, IndexedId, count);
    for (EntryId id = 1; id < count; id++) {
        const Entry *entry = entry_at(as, id);
        if (entry->name && entry->kind != ENTRY_UNDEFINED && !(entry->flags & ENTRY_OUTER_ALIAS))
            names[id] = add_entry_name(as, id);
    }
    for (EntryId id = 1; id < count; id++) {
        EntryId meant = id;
        for (int steps = MAX_BLOCK_DEPTH; meant && !names[meant] && steps--;)
            meant = outer_meaning(as, meant);
        names[id] = names[meant];
    }
    FOR_EACH (export, &as->symbols.exports) {
        TextId text = add_text(as, text_of(as, export->name));
        if (export->entry < count && names[export->entry])
            as->indexer->index.names.at[names[export->entry]].link_name = text;
    }
    return names;
}

static void add_proc_parameters(Assembler *as, IndexedId proc, const Parameter *first,
                                uint32_t count) {
    IndexedName *name = &as->indexer->index.names.at[proc];
    name->first_parameter = as->indexer->parameters.count;
    name->parameter_count = 0;
    name->kind = name->kind == NAME_OF_CONSTANT ? NAME_OF_PROC : name->kind;
    for (uint32_t i = 0; proc && i < count; i++)
        if (!first[i].is_upper && first[i].role != PARAMETER_COUNT)
            add_parameter_place(as, proc, first[i].where);
}

void index_proc(Assembler *as, EntryId label, const Specs *specs) {
    if (as->indexer) {
        Specs copy = *specs;
        copy.proc.symbol = label;
        VECTOR_PUSH(as->arena, &as->indexer->procs, copy);
    }
}

static void add_keywords(Assembler *as) {
    for (NameId id = 1; id < as->text.words.count; id++) {
        const Word *word = word_of(as, id);
        bool is_keyword = word->directive || word->token == TOKEN_FUNCTION ||
                          (word->form != FORM_NONE && is_instruction(as, id));
        if (is_keyword && !strpbrk(text_of(as, id), "ABCDEFGHIJKLMNOPQRSTUVWXYZ"))
            index_name(as, id, NAME_OF_KEYWORD, NOWHERE);
    }
}

void hand_over_index(Assembler *as) {
    Indexer *indexer = as->indexer;
    NameIndex *index = &indexer->index;
    const IndexedId *names = add_entries(as);
    FOR_EACH (specs, &indexer->procs)
        add_proc_parameters(as, names[specs->proc.symbol], specs->parameters.at,
                            specs->parameters.count);
    add_keywords(as);
    const Origins *origins = &as->object.origins;
    const uint32_t *files = index_files(as->arena, index, origins);
    for (IndexedId id = 1; id < index->names.count; id++)
        index->names.at[id].place = indexed_place(files, indexer->places.at[id]);
    FOR_EACH (where, &indexer->parameters)
        VECTOR_PUSH(as->arena, &index->parameters, indexed_place(files, *where));
    FOR_EACH (use, &indexer->uses) {
        IndexedId name = use->entry ? names[use->entry] : use->name;
        Location outermost = use->where;
        while (origins->at[outermost.origin].macro)
            outermost = origins->at[outermost.origin].parent;
        if (name && !index->names.at[name].is_derived)
            VECTOR_PUSH(as->arena, &index->uses,
                        (IndexedUse){name, names[use->user], indexed_place(files, use->where),
                                     indexed_place(files, outermost)});
    }
    index->ignores_case = as->features & FEATURE_IGNORE_CASE;
    diagnostics_flush(as->diagnostics);
    as->diagnostics->sink->receive_names(as->diagnostics->sink, index);
}
