// The file of --dbgfile, from which emulators show source lines and names. It is cc65's format 2.0,
// a record to a line. Some readers match a whole line against a pattern, so the attributes are in
// ld65's order.
#include "common/spelling.h"
#include "common/text.h"
#include "ld65x/output/debug/catalogue.h"
#include "ld65x/program/exports.h"
#include "ld65x/program/layout.h"
#include "ld65x/program/options.h"
#include "ld65x/program/values.h"

#include <string.h>

static const char *const ADDRESS_SIZES[] = {"", "zeropage", "absolute", "far", "long"};

typedef struct {
    DebugCatalogue catalogue;
    FILE *stream;
    DebugNameId *export_names; // by SymbolId
} Printer;

// The format has no escapes: a string ends at the next quote, and a backslash is itself.
static void print_text(const Printer *printer, const char *key, const char *text) {
    fprintf(printer->stream, ",%s=\"", key);
    for (text = printable(printer->catalogue.link->arena, text); *text; text++)
        if (*text == '"')
            fputs("\\x22", printer->stream);
        else
            fputc(*text, printer->stream);
    fputc('"', printer->stream);
}

// Each record ends the line of the one before.
static void begin_record(const Printer *printer, const char *kind, uint32_t id, const char *name) {
    fprintf(printer->stream, "\n%s\tid=%u", kind, id);
    if (name)
        print_text(printer, "name", name);
}

static void print_id(const Printer *printer, const char *key, uint32_t id) {
    if (id != NOT_SHOWN)
        fprintf(printer->stream, ",%s=%u", key, id);
}

static void print_unless_zero(const Printer *printer, const char *key, uint32_t number) {
    print_id(printer, key, number ? number : NOT_SHOWN);
}

static void print_ids(const Printer *printer, const char *key, const Indexes *ids) {
    for (uint32_t i = 0; i < ids->count; i++)
        if (i)
            fprintf(printer->stream, "+%u", ids->at[i]);
        else
            print_id(printer, key, ids->at[i]);
}

static void print_c_names(Printer *printer) {
    static const char *const STORAGES[] = {"auto", "reg", "static", "ext"};
    DebugCatalogue *catalogue = &printer->catalogue;
    uint32_t id = 0;
    FOR_EACH (name, &catalogue->debug->c_names) {
        if (catalogue->scopes[name->scope].id == NOT_SHOWN)
            continue;
        begin_record(printer, "csym", id++, name->name);
        fprintf(printer->stream, ",scope=%u,type=%u,sc=%s", catalogue->scopes[name->scope].id,
                text_id(&catalogue->types, name->type), STORAGES[name->storage]);
        if (name->offset)
            fprintf(printer->stream, ",offs=%d", name->offset);
        print_id(printer, "sym", catalogue->names[name->target].id);
    }
}

static void print_files(const Printer *printer) {
    const DebugCatalogue *catalogue = &printer->catalogue;
    for (uint32_t id = 0; id < catalogue->files.count; id++) {
        const ShownFile *file = &catalogue->files.at[id];
        begin_record(printer, "file", id, catalogue->paths.names.at[id + 1].text);
        fprintf(printer->stream, ",size=%u,mtime=0x%08X", file->size, file->time);
        print_ids(printer, "mod", &file->objects);
    }
    for (NameId id = 1; id < catalogue->libraries.names.count; id++)
        begin_record(printer, "lib", id - 1, catalogue->libraries.names.at[id].text);
}

static void print_lines(const Printer *printer) {
    for (uint32_t id = 0; id < printer->catalogue.lines.count; id++) {
        const ShownLine *line = &printer->catalogue.lines.at[id];
        begin_record(printer, "line", id, NULL);
        fprintf(printer->stream, ",file=%u,line=%u", line->key.file, line->key.line);
        print_unless_zero(printer, "type", line->key.kind);
        print_unless_zero(printer, "count", line->key.depth);
        print_ids(printer, "span", &line->spans);
    }
}

static void print_objects(Printer *printer) {
    DebugCatalogue *catalogue = &printer->catalogue;
    for (uint32_t id = 0; id < catalogue->overview.objects.count; id++) {
        const ShownObject *object = &catalogue->overview.objects.at[id];
        begin_record(printer, "mod", id, object->name);
        print_id(
            printer, "file",
            text_id(&catalogue->paths, catalogue->link->program.files.at[object->file].source));
        if (object->library)
            print_id(printer, "lib", text_id(&catalogue->libraries, object->library));
    }
}

static void print_segments(const Printer *printer) {
    const Link *link = printer->catalogue.link;
    for (uint32_t id = 0; id < printer->catalogue.overview.segments.count; id++) {
        const ShownSegment *segment = &printer->catalogue.overview.segments.at[id];
        begin_record(printer, "seg", id, segment->name);
        fprintf(printer->stream, ",start=0x%06X,size=0x%04X,addrsize=%s,type=%s", segment->start,
                segment->size, ADDRESS_SIZES[segment->address_size],
                segment->is_read_only ? "ro" : "rw");
        if (segment->file) {
            print_text(printer, "oname", segment->file);
            print_id(printer, "ooffs", segment->file_offset);
        }
        const Area *area = segment->area == NO_AREA ? NULL : &link->layout->areas.at[segment->area];
        if (link->options->is_newer_ld65 && area && area->bank.expression)
            print_id(printer, "bank", area->bank.value);
    }
}

static void print_spans(const Printer *printer) {
    for (uint32_t id = 0; id < printer->catalogue.spans.count; id++) {
        const ShownSpan *span = &printer->catalogue.spans.at[id];
        begin_record(printer, "span", id, NULL);
        fprintf(printer->stream, ",seg=%u,start=%u,size=%u", span->key.segment, span->key.start,
                span->key.size);
        print_id(printer, "type", span->type);
    }
}

// Mesen ignores a name with any other punctuation than @, and a space or a comma ends a field.
static const char *spell(const Link *link, uint32_t file, const char *name) {
    return *name && link->program.files.at[file].is_native ? respell(link->arena, name, "@") : name;
}

static void print_scopes(const Printer *printer) {
    static const char *const KINDS[] = {"", ",type=scope", ",type=struct", ",type=enum"};
    const DebugCatalogue *catalogue = &printer->catalogue;
    for (DebugScopeId id = 1; id < catalogue->debug->scopes.count; id++) {
        const DebugScope *scope = &catalogue->debug->scopes.at[id];
        const ShownScope *shown = &catalogue->scopes[id];
        if (shown->id == NOT_SHOWN)
            continue;
        begin_record(printer, "scope", shown->id, spell(catalogue->link, scope->file, scope->name));
        print_id(printer, "mod", catalogue->overview.file_objects[scope->file]);
        fputs(KINDS[scope->kind], printer->stream);
        print_unless_zero(printer, "size", shown->size);
        print_id(printer, "parent", catalogue->scopes[scope->parent].id);
        print_id(printer, "sym", catalogue->names[scope->label].id);
        print_ids(printer, "span", &shown->spans);
    }
}

// An export may be a copy of the symbol that its debug name has, but it has the same place.
static void find_export_names(Printer *printer) {
    const Link *link = printer->catalogue.link;
    const Symbol *symbols = link->program.symbols.at;
    printer->export_names = ARENA_ARRAY(link->arena, DebugNameId, link->program.symbols.count);
    for (DebugNameId id = 1; id < link->program.debug.names.count; id++) {
        const DebugName *name = &link->program.debug.names.at[id];
        const Symbol *own = &symbols[name->symbol];
        SymbolId export =
            own->flags & SYMBOL_EXPORTED ? name->symbol : find_export(link, name->name);
        if (export && own->kind != SYMBOL_IMPORT &&
            memcmp(&symbols[export].where, &own->where, sizeof(Location)) == 0)
            printer->export_names[export] = id;
    }
}

static AddressSize size_of_debug_name(const Link *link, const DebugName *name) {
    const Symbol *symbol = &link->program.symbols.at[name->symbol];
    if (symbol->kind == SYMBOL_LABEL && was_decided(&link->decisions, PROMOTED, symbol->unit))
        return ADDRESS_ZEROPAGE;
    return address_size_of(link, name->symbol, name->address_size);
}

static void print_name(const Printer *printer, const DebugName *name, const ShownName *shown) {
    const DebugCatalogue *catalogue = &printer->catalogue;
    const Link *link = catalogue->link;
    const Symbol *symbol = &link->program.symbols.at[name->symbol];
    uint32_t value = (uint32_t)symbol_value(link, name->symbol).number;
    begin_record(printer, "sym", shown->id,
                 symbol->kind == SYMBOL_IMPORT ? name->name
                                               : spell(link, symbol->file, name->name));
    fprintf(printer->stream, ",addrsize=%s", ADDRESS_SIZES[size_of_debug_name(link, name)]);
    print_unless_zero(printer, "size", shown->size);
    if (catalogue->names[name->owner].id == NOT_SHOWN)
        print_id(printer, "scope", catalogue->scopes[name->scope].id);
    print_id(printer, "parent", catalogue->names[name->owner].id);
    print_ids(printer, "def", &shown->definitions);
    print_ids(printer, "ref", &shown->uses);
    if (symbol->kind == SYMBOL_IMPORT) {
        fputs(",type=imp", printer->stream);
        print_id(printer, "exp",
                 catalogue->names[printer->export_names[find_import(link, symbol)]].id);
        return;
    }
    fprintf(printer->stream, ",val=0x%X", value);
    UnitId unit = unit_of_value(link, name->symbol);
    uint32_t segment = catalogue->overview.unit_segments[unit];
    if (unit && !catalogue->overview.segments.at[segment].is_off_the_bus)
        print_id(printer, "seg", segment);
    fputs(symbol->flags & SYMBOL_EQUATE ? ",type=equ" : ",type=lab", printer->stream);
}

void write_debug_file(Link *link, FILE *stream) {
    Printer printer = {.stream = stream};
    catalogue_debug_info(&printer.catalogue, link);
    find_export_names(&printer);
    const DebugCatalogue *catalogue = &printer.catalogue;
    fprintf(stream,
            "version\tmajor=2,minor=0\n"
            "info\tcsym=%u,file=%u,lib=%u,line=%u,mod=%u,scope=%u,seg=%u,span=%u,sym=%u,type=%u",
            catalogue->c_name_count, catalogue->files.count, catalogue->libraries.names.count - 1,
            catalogue->lines.count, catalogue->overview.objects.count, catalogue->scope_count,
            catalogue->overview.segments.count, catalogue->spans.count,
            catalogue->shown_names.count, catalogue->types.names.count - 1);
    print_c_names(&printer);
    print_files(&printer);
    print_lines(&printer);
    print_objects(&printer);
    print_segments(&printer);
    print_spans(&printer);
    print_scopes(&printer);
    FOR_EACH (id, &catalogue->shown_names)
        print_name(&printer, &catalogue->debug->names.at[*id], &catalogue->names[*id]);
    for (NameId id = 1; id < catalogue->types.names.count; id++) {
        begin_record(&printer, "type", id - 1, NULL);
        print_text(&printer, "val", catalogue->types.names.at[id].text);
    }
    fputc('\n', stream);
}
