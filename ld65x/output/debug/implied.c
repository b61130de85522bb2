// Makes debug information for objects that were assembled without -g. A native object has enough
// anyway: the name `draw.loop` implies a scope `draw` with a label `loop`, and each item knows its
// line. Those lines also serve for code that the linker made, and for code above a late .debuginfo.
#include "common/names.h"
#include "ld65x/output/debug/writers.h"

#include <string.h>

// What a qualified name stands for in one file.
typedef struct {
    DebugScopeId scope;
    DebugNameId name;
} Meaning;

typedef struct {
    Link *link;
    DebugInfo *debug;
    DebugScopeId *file_scopes; // by file; 0 for one that is not described
    bool *is_implied;          // by file
    NameTable paths;
    VECTOR(Meaning) meanings; // by NameId, less 1
    DebugLineId *invocations; // by OriginId
} Implier;

// Finds or makes the entry. The pointer is good only until the next is made.
static Meaning *meaning_of(Implier *implier, uint32_t file, const char *path, size_t length) {
    Arena *arena = implier->link->arena;
    const char *key = arena_format(arena, "%u %.*s", file, (int)length, path);
    NameId id = names_intern(&implier->paths, key, strlen(key));
    if (id > implier->meanings.count)
        VECTOR_PUSH(arena, &implier->meanings, (Meaning){0});
    return &implier->meanings.at[id - 1];
}

static DebugScopeId add_scope(Implier *implier, DebugScope scope) {
    VECTOR_PUSH(implier->link->arena, &implier->debug->scopes, scope);
    return implier->debug->scopes.count - 1;
}

// The scope that the first `length` bytes of a qualified name lead to.
static DebugScopeId scope_named(Implier *implier, uint32_t file, const char *path, size_t length) {
    DebugScopeId scope = implier->file_scopes[file];
    for (size_t start = 0, end; start < length; start = end + 1) {
        end = start + strcspn(path + start, ".");
        Meaning *meaning = meaning_of(implier, file, path, end);
        if (!meaning->scope)
            meaning->scope = add_scope(
                implier, (DebugScope){arena_string(implier->link->arena, path + start, end - start),
                                      scope, .kind = SCOPE_OF_CODE, .file = file});
        scope = meaning->scope;
    }
    return scope;
}

static DebugScopeId scope_of_proc(Implier *implier, const Proc *proc) {
    const Symbol *label = &implier->link->program.symbols.at[proc->symbol];
    return scope_named(implier, label->file, label->name, strlen(label->name));
}

// The back end's own names have brackets. cc65 too gives every type as void.
static void imply_c_name(Implier *implier, const Symbol *label, const DebugName *name,
                         Meaning own) {
    const Link *link = implier->link;
    if (label->kind != SYMBOL_LABEL || label->item || strchr(label->name, '(') ||
        !(link->program.units.at[label->unit].flags & UNIT_FROM_C))
        return;
    VECTOR_PUSH(
        link->arena, &implier->debug->c_names,
        (CName){name->name, "00", own.scope ? own.scope : name->scope, own.name,
                .storage = label->flags & SYMBOL_EXPORTED ? STORAGE_EXTERN : STORAGE_STATIC});
}

static void imply_name(Implier *implier, SymbolId id) {
    DebugInfo *debug = implier->debug;
    const Symbol *symbol = &implier->link->program.symbols.at[id];
    const char *dot = strrchr(symbol->name, '.');
    size_t length = dot ? (size_t)(dot - symbol->name) : 0;
    DebugName name = {dot ? dot + 1 : symbol->name, id, .address_size = ADDRESS_UNSTATED};
    Meaning around = *meaning_of(implier, symbol->file, symbol->name, length);
    if (around.name && !around.scope && strchr("@?", *name.name))
        name.owner = around.name;
    name.scope = name.owner ? debug->names.at[name.owner].scope
                            : scope_named(implier, symbol->file, symbol->name, length);
    Meaning *own = meaning_of(implier, symbol->file, symbol->name, strlen(symbol->name));
    own->name = debug->names.count;
    if (own->scope && symbol->kind == SYMBOL_LABEL)
        debug->scopes.at[own->scope].label = own->name;
    VECTOR_PUSH(implier->link->arena, &debug->names, name);
    imply_c_name(implier, symbol, &name, *own);
}

static void imply_scopes_and_names(Implier *implier, const Overview *overview) {
    const Object *program = &implier->link->program;
    FOR_EACH (scope, &implier->debug->scopes)
        if (scope->kind == SCOPE_OF_FILE)
            implier->file_scopes[scope->file] = (DebugScopeId)(scope - implier->debug->scopes.at);
    FOR_EACH (object, &overview->objects) {
        uint32_t file = object->file;
        implier->is_implied[file] =
            program->files.at[file].is_native && !implier->file_scopes[file];
        if (implier->is_implied[file])
            implier->file_scopes[file] = add_scope(implier, (DebugScope){"", .file = file});
    }
    FOR_EACH (proc, &program->procs)
        if (proc->unit && implier->is_implied[program->symbols.at[proc->symbol].file])
            scope_of_proc(implier, proc);
    for (SymbolId id = 1; id < program->symbols.count; id++) {
        const Symbol *symbol = &program->symbols.at[id];
        if (implier->is_implied[symbol->file] && *symbol->name && symbol->kind != SYMBOL_IMPORT &&
            symbol->kind != SYMBOL_STACK)
            imply_name(implier, id);
    }
}

static bool same_line(Location a, Location b) {
    return a.origin == b.origin && location_line(a) == location_line(b);
}

static void imply_spans(Implier *implier, UnitId id, uint32_t end_item) {
    const Object *program = &implier->link->program;
    const Unit *unit = &program->units.at[id];
    const Proc *owner = &program->procs.at[unit->owner];
    DebugScopeId scope = owner->unit && implier->is_implied[program->symbols.at[owner->symbol].file]
                             ? scope_of_proc(implier, owner)
                             : implier->file_scopes[unit->file];
    for (uint32_t first = 0, end = 0; first < end_item; first = end) {
        const Item *item = &unit->items.at[first];
        bool is_data = item->kind == ITEM_BYTES || item->kind == ITEM_VALUE;
        for (; end < end_item && same_line(unit->items.at[end].where, item->where); end++)
            is_data &= !item_is_instruction(&unit->items.at[end]);
        DebugSpan span = {id, first, end, .scope = scope, is_data ? DATA_BYTES : DATA_UNTYPED};
        if (location_line(item->where) && unit->flags & UNIT_FROM_C)
            span.c_line = debug_add_line(program->arena, implier->debug,
                                         (DebugLine){item->where, .kind = LINE_OF_C});
        else if (location_line(item->where))
            span.line = debug_add_line(program->arena, implier->debug,
                                       line_at(implier->debug, implier->invocations, item->where));
        VECTOR_PUSH(program->arena, &implier->debug->spans, span);
    }
}

// For the items of each unit that come before its first span.
static void imply_missing_spans(Implier *implier) {
    const Link *link = implier->link;
    const Object *program = &link->program;
    uint32_t *undescribed = ARENA_ARRAY(link->arena, uint32_t, program->units.count);
    for (UnitId id = 1; id < program->units.count; id++)
        undescribed[id] = program->units.at[id].items.count;
    FOR_EACH (span, &program->debug.spans)
        if (span->first_item < undescribed[span->unit])
            undescribed[span->unit] = span->first_item;
    FOR_EACH (id, &link->order)
        if (link->units[*id].kept && !link->units[*id].is_generated &&
            implier->file_scopes[program->units.at[*id].file])
            imply_spans(implier, *id, undescribed[*id]);
}

DebugLine line_at(const DebugInfo *debug, const DebugLineId *invocations, Location where) {
    DebugLineId parent = invocations[where.origin];
    return parent ? (DebugLine){where, parent, LINE_OF_MACRO, debug->lines.at[parent].depth + 1}
                  : (DebugLine){where, .kind = LINE_OF_ASSEMBLY};
}

const DebugLineId *imply_debug_info(Link *link, const Overview *overview) {
    Arena *arena = link->arena;
    Object *program = &link->program;
    Implier implier = {link, &program->debug,
                       ARENA_ARRAY(arena, DebugScopeId, program->files.count),
                       ARENA_ARRAY(arena, bool, program->files.count),
                       .invocations = ARENA_ARRAY(arena, DebugLineId, program->origins.count)};
    names_init(&implier.paths, arena);
    imply_scopes_and_names(&implier, overview);
    // Origins come after their parents, so each invocation's line is there when it is needed.
    for (OriginId id = 1; id < program->origins.count; id++)
        if (program->origins.at[id].macro)
            implier.invocations[id] = debug_add_line(
                arena, implier.debug,
                line_at(implier.debug, implier.invocations, program->origins.at[id].parent));
    imply_missing_spans(&implier);
    return implier.invocations;
}
