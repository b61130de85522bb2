// The map file of -m: which object put what into each segment, and who exports and imports each
// name. Scripts parse ld65's, so every column and blank line is as it is there.
#include "common/text.h"
#include "ld65x/output/debug/writers.h"
#include "ld65x/program/exports.h"
#include "ld65x/program/layout.h"
#include "ld65x/program/options.h"

#include <stdlib.h>
#include <string.h>

static const char LINKER[] = "[linker generated]";

// ld65 lists the importers of a name with the object that it read last first. To match that, we
// replay the order in which it would have read them. Each array is by index into Object.files.
typedef struct {
    const Symbol *symbols;
    Indexes *providers; // the files whose exports it imports
    bool *is_wanted;
    uint32_t *turns; // from 1, once it is read
    uint32_t turn_count;
} Reading;

static void take_turn(Reading *reading, uint32_t file) {
    reading->turns[file] = ++reading->turn_count;
    FOR_EACH (provider, &reading->providers[file])
        reading->is_wanted[*provider] = true;
}

// ld65 goes through a library again and again, taking each member that is wanted by then.
static void read_library(Reading *reading, const ShownObject *first, const ShownObject *end) {
    for (uint32_t count = 0; count != reading->turn_count;) {
        count = reading->turn_count;
        for (const ShownObject *member = first; member < end; member++)
            if (!reading->turns[member->file] && reading->is_wanted[member->file])
                take_turn(reading, member->file);
    }
}

static void read_as_ld65(Reading *reading, const Overview *overview) {
    take_turn(reading, 0);
    for (uint32_t first = 0, end = 0; first < overview->objects.count; first = end) {
        const ShownObject *objects = overview->objects.at;
        while (end < overview->objects.count && objects[end].library == objects[first].library)
            end++;
        if (objects[first].library)
            read_library(reading, objects + first, objects + end);
        for (uint32_t i = first; i < end; i++)
            if (!reading->turns[objects[i].file])
                take_turn(reading, objects[i].file);
    }
}

static int compare_imports(const void *left, const void *right, void *context) {
    const Reading *reading = context;
    const Symbol *a = &reading->symbols[*(const SymbolId *)left];
    const Symbol *b = &reading->symbols[*(const SymbolId *)right];
    if (a->file != b->file)
        return reading->turns[a->file] > reading->turns[b->file] ? -1 : 1;
    int order = (a->where.line_and_column > b->where.line_and_column) -
                (a->where.line_and_column < b->where.line_and_column);
    return a->file ? order : -order;
}

// By the SymbolId of each export, the imports of it.
static const Indexes *list_imports(const Link *link, const Overview *overview) {
    Arena *arena = link->arena;
    const Object *program = &link->program;
    Indexes *imports = ARENA_ARRAY(arena, Indexes, program->symbols.count);
    Reading reading = {program->symbols.at, ARENA_ARRAY(arena, Indexes, program->files.count),
                       ARENA_ARRAY(arena, bool, program->files.count),
                       .turns = ARENA_ARRAY(arena, uint32_t, program->files.count)};
    for (SymbolId id = 1; id < program->symbols.count; id++) {
        const Symbol *symbol = &program->symbols.at[id];
        if (symbol->kind != SYMBOL_IMPORT || symbol->flags & SYMBOL_EXPORTED)
            continue;
        SymbolId export = find_import(link, symbol);
        VECTOR_PUSH(arena, &imports[export], id);
        VECTOR_PUSH(arena, &reading.providers[symbol->file], program->symbols.at[export].file);
    }
    read_as_ld65(&reading, overview);
    for (SymbolId id = 1; id < program->symbols.count; id++)
        if (imports[id].count)
            qsort_r(imports[id].at, imports[id].count, sizeof(SymbolId), compare_imports, &reading);
    return imports;
}

typedef struct {
    const Link *link;
    FILE *stream;
    bool is_verbose;
    Overview overview;
    const Indexes *imports; // by SymbolId of the export
    bool *is_constructor;   // by SymbolId
} Mapper;

static const char *shown(const Mapper *mapper, const char *text) {
    return printable(mapper->link->arena, text);
}

static void print_heading(const Mapper *mapper, const char *heading) {
    fprintf(mapper->stream, "%s\n%.*s\n", heading, (int)strlen(heading), "----------------------");
}

static void print_objects(const Mapper *mapper) {
    print_heading(mapper, "Modules list:");
    FOR_EACH (object, &mapper->overview.objects) {
        fprintf(mapper->stream, "%s:\n",
                shown(mapper, object->library ? mapper->link->program.files.at[object->file].path
                                              : object->name));
        FOR_EACH (piece, &object->pieces)
            if (piece->size || mapper->is_verbose)
                fprintf(mapper->stream, "    %-17s Offs=%06X  Size=%06X  Align=%05X  Fill=%04X\n",
                        shown(mapper, mapper->overview.segments.at[piece->segment].name),
                        piece->offset, piece->size, piece->align, piece->padding);
    }
}

static int compare_segments(const void *left, const void *right) {
    const ShownSegment *a = left, *b = right;
    return a->start != b->start ? (a->start > b->start) - (a->start < b->start)
                                : strcmp(a->name, b->name);
}

// This reorders the overview's segments.
static void print_segments(Mapper *mapper) {
    print_heading(mapper, "Segment list:");
    fputs("Name                   Start     End    Size  Align\n"
          "----------------------------------------------------\n",
          mapper->stream);
    qsort(mapper->overview.segments.at, mapper->overview.segments.count, sizeof(ShownSegment),
          compare_segments);
    FOR_EACH (segment, &mapper->overview.segments)
        if (segment->size || mapper->is_verbose)
            fprintf(mapper->stream, "%-20s  %06X  %06X  %06X  %05X\n", shown(mapper, segment->name),
                    segment->start, segment->start + segment->size - (segment->size > 0),
                    segment->size, segment->align);
}

// Of the layout's own symbols, only those that are addresses count as labels.
static bool is_label(const Link *link, SymbolId id) {
    const Symbol *symbol = &link->program.symbols.at[id];
    if (symbol->file || symbol->kind == SYMBOL_LABEL)
        return !(symbol->flags & SYMBOL_EQUATE);
    FOR_EACH (area, &link->layout->areas)
        if (id == area->symbols[AREA_START] || id == area->symbols[AREA_LAST])
            return true;
    FOR_EACH (segment, &link->layout->segments)
        if (id == segment->symbols[SEGMENT_LOAD] || id == segment->symbols[SEGMENT_RUN])
            return true;
    return false;
}

static char size_letter(const Link *link, SymbolId id) {
    return " ZAFL"[address_size_of(link, id, link->program.symbols.at[id].address_size)];
}

static void print_exports(const Mapper *mapper, const char *heading, const ShownExports *exports) {
    fputs("\n\n", mapper->stream);
    print_heading(mapper, heading);
    uint32_t count = 0;
    FOR_EACH (export, exports) {
        SymbolId id = export->symbol;
        bool is_imported = mapper->imports[id].count;
        if (!is_imported && !mapper->is_constructor[id] && !mapper->is_verbose)
            continue;
        fprintf(mapper->stream, "%-25s %06X %c%c%c%c   %s", shown(mapper, export->name),
                export->value, is_imported ? 'R' : ' ', is_label(mapper->link, id) ? 'L' : 'E',
                size_letter(mapper->link, id), mapper->is_constructor[id] ? 'I' : ' ',
                ++count % 2 ? "" : "\n");
    }
    fputc('\n', mapper->stream);
}

static const char *object_name(const Mapper *mapper, const Symbol *symbol) {
    const Overview *overview = &mapper->overview;
    uint32_t object = overview->file_objects[symbol->file];
    return object == NOT_SHOWN ? LINKER : shown(mapper, overview->objects.at[object].name);
}

static void print_imports(const Mapper *mapper, const ShownExports *exports) {
    const Symbol *symbols = mapper->link->program.symbols.at;
    fputs("\n\n", mapper->stream);
    print_heading(mapper, "Imports list:");
    FOR_EACH (export, exports) {
        const Indexes *imports = &mapper->imports[export->symbol];
        if (imports->count || mapper->is_verbose)
            fprintf(mapper->stream, "%s (%s):\n", shown(mapper, export->name),
                    object_name(mapper, &symbols[export->symbol]));
        FOR_EACH (id, imports) {
            Location where = symbols[*id].where;
            fprintf(mapper->stream, "    %-25s", object_name(mapper, &symbols[*id]));
            if (where.origin)
                fprintf(mapper->stream, mapper->link->options->is_newer_ld65 ? " %s:%u" : " %s(%u)",
                        shown(mapper, mapper->link->program.origins.at[where.origin].path),
                        location_line(where));
            fputc('\n', mapper->stream);
        }
    }
    fputc('\n', mapper->stream);
}

static int compare_values(const void *left, const void *right) {
    const ShownExport *a = left, *b = right;
    return a->value != b->value ? (a->value > b->value) - (a->value < b->value)
                                : strcmp(a->name, b->name);
}

void write_map_file(Link *link, FILE *stream) {
    Mapper mapper = {link, stream, link->options->has_verbose_map, .overview = survey_link(link)};
    print_objects(&mapper);
    fputs("\n\n", stream);
    print_segments(&mapper);
    if (link->overflowed)
        return;
    mapper.imports = list_imports(link, &mapper.overview);
    mapper.is_constructor = ARENA_ARRAY(link->arena, bool, link->program.symbols.count);
    FOR_EACH (constructor, &link->program.constructors)
        mapper.is_constructor[constructor->symbol] = true;
    ShownExports by_name = list_exports(link), by_value = list_exports(link);
    if (by_value.count)
        qsort(by_value.at, by_value.count, sizeof(ShownExport), compare_values);
    print_exports(&mapper, "Exports list by name:", &by_name);
    print_exports(&mapper, "Exports list by value:", &by_value);
    print_imports(&mapper, &by_name);
}
