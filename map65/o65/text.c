// The default view of an o65 file: what it says of itself, as text.
#include "map65/grid.h"
#include "map65/o65/o65.h"
#include "map65/views.h"

static void print_header(const Report *report) {
    static const char *const TITLES[O65_TEXT_COUNT] = {"Name", "Made by", "Copyright", "Date"};
    const O65 *o65 = report->o65;
    Grid grid = {.arena = report->arena, .alignments = "ll"};
    if (o65->identity.alias) {
        GRID_ROW(&grid, "Alias", o65->identity.alias);
        GRID_ROW(&grid, "Version", spell_count(report, o65->identity.version));
        GRID_ROW(&grid, "Address",
                 o65->fixed_address ? spell_address(report, o65->fixed_address) : "any");
    }
    for (O65Text text = 0; text < O65_TEXT_COUNT; text++)
        if (o65->texts[text])
            GRID_ROW(&grid, TITLES[text], o65->texts[text]);
    GRID_ROW(&grid, "Alignment", spell_count(report, o65->alignment));
    GRID_ROW(&grid, "Mode", spell_address(report, o65->mode));
    if (o65->stack)
        GRID_ROW(&grid, "Stack", spell_bytes(report, o65->stack));
    GRID_ROW(&grid, "File", spell_bytes(report, o65->file_size));
    if (o65->packed_size)
        GRID_ROW(&grid, "Packed to", spell_bytes(report, o65->packed_size));
    if (o65->has_checksum)
        GRID_ROW(&grid, "Checksum", o65->is_intact ? "right" : "wrong");
    if (o65->unread)
        GRID_ROW(&grid, "Chained, not shown", spell_bytes(report, o65->unread));
    fputs(o65->identity.alias ? "Module\n" : "An o65 file, but no module for modload\n",
          report->stream);
    grid_print(&grid, report->stream);
}

static void print_segments(const Report *report) {
    const O65 *o65 = report->o65;
    Grid grid = {.arena = report->arena, .alignments = "llrrr"};
    GRID_ROW(&grid, "Segment", "Address", "Size", "Relocations in it", "To it");
    for (O65SegmentId id = O65_TEXT; id < O65_SEGMENT_COUNT; id++) {
        const O65Segment *segment = &o65->segments[id];
        GRID_ROW(&grid, O65_SEGMENT_NAMES[id], spell_address(report, segment->address),
                 spell_count(report, segment->size),
                 id <= O65_DATA ? spell_count(report, segment->relocations) : "-",
                 spell_count(report, segment->references));
    }
    grid_print_under(&grid, "Segments", report->stream);
    fprintf(report->stream, "\nRelocations: %u", o65_relocation_count(o65));
    for (O65RelocationKind kind = 0; kind < O65_RELOCATION_KIND_COUNT; kind++)
        if (o65->relocations[kind])
            fprintf(report->stream, "; %s %u", O65_RELOCATION_NAMES[kind], o65->relocations[kind]);
    fputc('\n', report->stream);
}

static void print_linkage(const Report *report) {
    const O65 *o65 = report->o65;
    Grid grid = {.arena = report->arena, .alignments = "rlll"};
    FOR_EACH (export, &o65->exports)
        GRID_ROW(&grid, spell_count(report, (uint64_t)(export - o65->exports.at)),
                 spell_address(report, export->address), O65_SEGMENT_NAMES[export->segment],
                 export->name);
    grid_print_under(&grid, "Exports", report->stream);

    Grid modules = {.arena = report->arena, .alignments = "ll"}, names = modules;
    FOR_EACH (module, &o65->dependencies)
        GRID_ROW(&modules, module->alias,
                 arena_format(report->arena, "version %u", module->version));
    grid_print_under(&modules, "Depends on", report->stream);
    FOR_EACH (name, &o65->imports)
        GRID_ROW(&names, *name);
    grid_print_under(&names, "Imports", report->stream);
}

void print_o65_text(const Report *report) {
    print_header(report);
    print_segments(report);
    print_linkage(report);
}
