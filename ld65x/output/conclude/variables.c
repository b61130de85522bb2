// Records what -O did with each variable, so that map65 can tell the user: it became a temporary,
// it moved to the zero page, or it was left alone, and for what reason. The reason in a C program
// is given its line in the C source, not that of the compiler's assembly.
#include "common/names.h"
#include "ld65x/output/conclude/conclusions.h"

typedef struct {
    const Link *link;
    LinkedFile *file;
    const char **c_names;        // by SymbolId
    const KeptVariable **kept;   // by SymbolId
    NameTable compiled_lines;    // of assembly, by LineOfFile
    VECTOR(Location) lines_of_c; // by NameId - 1: what each of those was compiled from
} Recorder;

typedef struct {
    OriginId origin;
    uint32_t line;
} LineOfFile;

// cc65 makes up a label such as `_crc.L0004` for a static local, which `.dbg sym` may call `count`.
static const char **find_c_names(const Link *link) {
    const DebugInfo *debug = &link->program.debug;
    const char **names = ARENA_ARRAY(link->arena, const char *, link->program.symbols.count);
    FOR_EACH (name, &debug->c_names) {
        DebugNameId function = debug->scopes.at[name->scope].label;
        if (function && name->target && name->target != function && !name->offset &&
            name->storage == STORAGE_STATIC)
            names[debug->names.at[name->target].symbol] =
                arena_format(link->arena, "%s.%s", debug->names.at[function].name, name->name);
    }
    return names;
}

static void index_compiled_lines(Recorder *recorder) {
    const DebugInfo *debug = &recorder->link->program.debug;
    names_init(&recorder->compiled_lines, recorder->link->arena);
    FOR_EACH (span, &debug->spans) {
        Location where = debug->lines.at[span->line].where;
        LineOfFile key = {where.origin, location_line(where)};
        if (span->line && span->c_line &&
            names_intern(&recorder->compiled_lines, (const char *)&key, sizeof key) >
                recorder->lines_of_c.count)
            VECTOR_PUSH(recorder->link->arena, &recorder->lines_of_c,
                        debug->lines.at[span->c_line].where);
    }
}

static Location as_written(const Recorder *recorder, Location where) {
    LineOfFile key = {where.origin, location_line(where)};
    NameId id = names_find(&recorder->compiled_lines, (const char *)&key, sizeof key);
    return id && id <= recorder->lines_of_c.count ? recorder->lines_of_c.at[id - 1] : where;
}

static uint32_t routine_of_owner(const Recorder *recorder, UnitId temporary) {
    const Link *link = recorder->link;
    const LinkedFile *file = recorder->file;
    const Proc *proc = &link->program.procs.at[link->program.units.at[temporary].owner];
    ItemNumber first = concluded_item(link, file, proc->unit, proc->first_item);
    uint32_t routine = first_routine_from(file, first);
    bool is_inside = first != NO_ITEM && routine < file->routines.count &&
                     file->routines.at[routine].item - first < proc->end_item - proc->first_item;
    return is_inside ? routine : NO_OWNER;
}

static void add_temporary(const Recorder *recorder, UnitId id) {
    const LinkedUnit *linked = &recorder->link->units[id];
    const PlacedUnit *unit = &recorder->file->units.at[linked->concluded_id];
    PlacedVariable variable = {
        .name = unit->name,
        .where = unit->where,
        .item = unit->first_item,
        .owner = routine_of_owner(recorder, id),
        .is_inferred = linked->is_inferred,
        .is_promoted = was_decided(&recorder->link->decisions, PROMOTED, id),
    };
    VECTOR_PUSH(recorder->link->arena, &recorder->file->variables, variable);
}

// An inferred temporary takes its name in C, so that every view shows that. Its label stays.
static void name_variable(const Recorder *recorder, SymbolId id) {
    const Link *link = recorder->link;
    const Symbol *label = &link->program.symbols.at[id];
    const KeptVariable *kept = recorder->kept[id];
    const char *in_c = recorder->c_names[id];
    if ((!kept && !in_c) || label->kind != SYMBOL_LABEL)
        return;
    PlacedVariable variable = {
        .name = in_c ? in_c : label->name,
        .where = label->where,
        .item = concluded_item(link, recorder->file, label->unit, label->item),
        .owner = NO_OWNER,
        .refusal = kept ? doubt_explanation(kept->doubt.kind) : NULL,
        .refused_at = kept ? as_written(recorder, kept->doubt.where) : NOWHERE,
    };
    if (variable.item == NO_ITEM)
        return;
    if (link->units[label->unit].is_inferred)
        recorder->file->units.at[link->units[label->unit].concluded_id].name = variable.name;
    else
        VECTOR_PUSH(link->arena, &recorder->file->variables, variable);
}

void conclude_variables(const Link *link, LinkedFile *file) {
    Recorder recorder = {
        link, file, find_c_names(link),
        .kept = ARENA_ARRAY(link->arena, const KeptVariable *, link->program.symbols.count)};
    file->is_optimised = true;
    file->bytes_saved = link->bytes_saved;
    if (link->opening.kind)
        file->opening = spell_doubt(link->arena, &link->program.origins, link->opening);
    index_compiled_lines(&recorder);
    FOR_EACH (kept, &link->kept_variables)
        recorder.kept[kept->label] = kept;
    for (SymbolId id = 1; id < link->program.symbols.count; id++)
        name_variable(&recorder, id);
    FOR_EACH (id, &link->order) {
        const LinkedUnit *linked = &link->units[*id];
        if (linked->kept && linked->concluded_id &&
            (linked->is_inferred || was_decided(&link->decisions, PROMOTED, *id)))
            add_temporary(&recorder, *id);
    }
}
