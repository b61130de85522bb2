// ld65's map and debug files assume that a segment is made of one piece from each object, in link
// order. We place units one by one, and may drop or pin them. This builds the nearest view of that
// kind: an object's piece covers all its units, and a unit pinned elsewhere is a segment by itself.
#include "ld65x/output/debug/writers.h"

#include "common/sort.h"
#include "ld65x/input/read/inputs.h"
#include "ld65x/input/resolve/fold.h"
#include "ld65x/program/layout.h"
#include "ld65x/program/options.h"
#include "ld65x/program/values.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

// ca65 begins every object with these.
static const char *const STANDARD_SEGMENTS[] = {"CODE", "RODATA",   "BSS",
                                                "DATA", "ZEROPAGE", "NULL"};

typedef struct {
    const Link *link;
    Overview overview;
    uint32_t *shown_as; // by segment of the layout: its index, plus 1
} Surveyor;

static const char *output_of(const Link *link, int32_t area) {
    const char *file = area == NO_AREA ? "" : link->layout->areas.at[area].file;
    return *file && !link->options->writes_module ? file : NULL;
}

static uint32_t add_segment(Surveyor *surveyor, ShownSegment segment) {
    segment.align = 1;
    segment.address_size =
        strcmp(segment.name, "ZEROPAGE") == 0 ? ADDRESS_ZEROPAGE : ADDRESS_ABSOLUTE;
    VECTOR_PUSH(surveyor->link->arena, &surveyor->overview.segments, segment);
    return surveyor->overview.segments.count - 1;
}

static uint32_t show_segment(Surveyor *surveyor, uint32_t index) {
    const Segment *segment = &surveyor->link->layout->segments.at[index];
    if (!surveyor->shown_as[index]) {
        ShownSegment shown = {
            .name = segment->name,
            .file = segment_is_stored(segment) ? output_of(surveyor->link, segment->load) : NULL,
            .start = segment->run_address,
            .size = segment->size,
            .file_offset = segment->file_offset,
            .area = segment->run,
            .load_area = segment->load,
            .is_read_only = segment->type == SEGMENT_READ_ONLY,
        };
        surveyor->shown_as[index] = add_segment(surveyor, shown) + 1;
    }
    return surveyor->shown_as[index] - 1;
}

static void add_standard_segments(Surveyor *surveyor) {
    for (size_t i = 0; i < COUNT_OF(STANDARD_SEGMENTS); i++) {
        const char *name = STANDARD_SEGMENTS[i];
        uint32_t index = find_segment(surveyor->link->layout, name);
        if (index == NO_SEGMENT)
            add_segment(surveyor,
                        (ShownSegment){.name = name, .area = NO_AREA, .load_area = NO_AREA});
        else
            show_segment(surveyor, index);
    }
}

static uint32_t segment_for_unit(Surveyor *surveyor, UnitId id) {
    const Link *link = surveyor->link;
    const Unit *unit = &link->program.units.at[id];
    const LinkedUnit *linked = &link->units[id];
    if (linked->segment != NO_SEGMENT) {
        const Segment *segment = &link->layout->segments.at[linked->segment];
        if (linked->run_address >= segment->run_address &&
            linked->run_address + unit->size <= segment->run_address + segment->size)
            return show_segment(surveyor, linked->segment);
    }
    return add_segment(surveyor, (ShownSegment){.name = unit->name,
                                                .file = output_of(link, linked->load_area),
                                                .start = linked->run_address,
                                                .size = unit->size,
                                                .file_offset = linked->file_offset,
                                                .area = linked->area,
                                                .load_area = linked->load_area});
}

static uint32_t common_alignment(uint32_t first, uint32_t second) {
    uint32_t common = first;
    while (common % second && common < MAX_ALIGNMENT)
        common += first;
    return common;
}

// Where an object's units lie apart, its piece runs from the first to the last.
static void add_to_piece(Arena *arena, ShownObject *object, Piece part) {
    FOR_EACH (piece, &object->pieces) {
        if (piece->segment != part.segment)
            continue;
        if (piece->size) {
            uint32_t end = MAX(piece->offset + piece->size, part.offset + part.size);
            part.offset = MIN(piece->offset, part.offset);
            part.size = end - part.offset;
        }
        part.align = common_alignment(piece->align, part.align);
        *piece = part;
        return;
    }
    VECTOR_PUSH(arena, &object->pieces, part);
}

static void add_unit(Surveyor *surveyor, UnitId id) {
    const Link *link = surveyor->link;
    Overview *overview = &surveyor->overview;
    const Unit *unit = &link->program.units.at[id];
    uint32_t index = overview->unit_segments[id] = segment_for_unit(surveyor, id);
    ShownSegment *segment = &overview->segments.at[index];
    segment->align = common_alignment(segment->align, unit->align);
    if (unit->flags & (UNIT_ZEROPAGE | UNIT_LONG_ADDRESSES))
        segment->address_size = unit->flags & UNIT_ZEROPAGE ? ADDRESS_ZEROPAGE : ADDRESS_FAR;
    if (unit->file)
        add_to_piece(link->arena, &overview->objects.at[overview->file_objects[unit->file]],
                     (Piece){index, link->units[id].run_address - segment->start, unit->size,
                             .align = unit->align});
}

// An empty piece lies where the last one ended.
static void measure_padding(Arena *arena, Overview *overview) {
    uint32_t *ends = ARENA_ARRAY(arena, uint32_t, overview->segments.count);
    FOR_EACH (object, &overview->objects) {
        FOR_EACH (piece, &object->pieces) {
            uint32_t *end = &ends[piece->segment];
            if (!piece->size && piece->align == 1)
                piece->offset = *end;
            if (piece->offset > *end && piece->offset - *end < piece->align)
                piece->padding = piece->offset - *end;
            *end = MAX(*end, piece->offset + piece->size);
        }
    }
}

static ShownObject describe_object(const Link *link, uint32_t file) {
    const ObjectFile *record = &link->program.files.at[file];
    ShownObject object = {file, basename(record->path), .library = record->library};
    if (record->library) {
        const char *member = record->path + strlen(record->library) + 1;
        object.name = arena_string(link->arena, member, strlen(member) - 1);
    }
    for (uint32_t i = 0; i < COUNT_OF(STANDARD_SEGMENTS); i++)
        VECTOR_PUSH(link->arena, &object.pieces, (Piece){i, .align = 1});
    return object;
}

static uint64_t rank_of_file(const void *ranks, uint32_t file) {
    return ((const uint64_t *)ranks)[file];
}

// Of the target's own objects, only those that the program has something of.
static void add_objects(const Link *link, Overview *overview) {
    bool *is_kept = ARENA_ARRAY(link->arena, bool, link->program.files.count);
    FOR_EACH (id, &link->order)
        is_kept[link->program.units.at[*id].file] |= link->units[*id].kept;
    Indexes files = {0};
    for (uint32_t file = 0; file < link->program.files.count; file++) {
        overview->file_objects[file] = NOT_SHOWN;
        if (file && (is_kept[file] || !is_support_file(link, file)))
            VECTOR_PUSH(link->arena, &files, file);
    }
    sort_by_key(link->arena, &files, rank_of_file, link->inputs->ranks.at);
    FOR_EACH (file, &files) {
        overview->file_objects[*file] = overview->objects.count;
        VECTOR_PUSH(link->arena, &overview->objects, describe_object(link, *file));
    }
}

Overview survey_link(const Link *link) {
    Arena *arena = link->arena;
    Surveyor surveyor = {
        link,
        {.unit_segments = ARENA_ARRAY(arena, uint32_t, link->program.units.count),
         .file_objects = ARENA_ARRAY(arena, uint32_t, link->program.files.count)},
        ARENA_ARRAY(arena, uint32_t, link->layout->segments.count),
    };
    add_standard_segments(&surveyor);
    add_objects(link, &surveyor.overview);
    FOR_EACH (id, &link->order)
        if (link->units[*id].kept && !link->units[*id].is_foreign)
            add_unit(&surveyor, *id);
    measure_padding(arena, &surveyor.overview);
    return surveyor.overview;
}

void warn_of_padding(const Link *link) {
    Overview overview = survey_link(link);
    FOR_EACH (object, &overview.objects)
        FOR_EACH (piece, &object->pieces)
            if (piece->padding)
                report_warning(link->diagnostics, WARN_ALIGNMENT_WASTE, NOWHERE,
                               "aligning the piece of %s in %s wastes %u byte%s",
                               overview.segments.at[piece->segment].name, object->name,
                               piece->padding, piece->padding == 1 ? "" : "s");
}

static int compare_names(const void *left, const void *right) {
    return strcmp(((const ShownExport *)left)->name, ((const ShownExport *)right)->name);
}

ShownExports list_exports(const Link *link) {
    ShownExports exports = {0};
    for (SymbolId id = 1; id < link->program.symbols.count; id++) {
        const Symbol *symbol = &link->program.symbols.at[id];
        if (!(symbol->flags & SYMBOL_EXPORTED))
            continue;
        Value value = symbol_value(link, id);
        if (!value.fault)
            VECTOR_PUSH(link->arena, &exports,
                        (ShownExport){symbol->name, id, (uint32_t)value.number});
    }
    if (exports.count)
        qsort(exports.at, exports.count, sizeof(ShownExport), compare_names);
    return exports;
}

bool is_as_in_ld65(const Link *link, uint32_t file) {
    return link->options->is_ld65 && !link->program.files.at[file].is_native;
}

AddressSize address_size_of(const Link *link, SymbolId id, AddressSize stated) {
    const Symbol *symbol = &link->program.symbols.at[id];
    if (stated)
        return stated;
    if (symbol->flags & SYMBOL_ZEROPAGE)
        return ADDRESS_ZEROPAGE;
    UnitId unit = symbol->kind == SYMBOL_LABEL ? symbol->unit : unit_of_value(link, id);
    if (unit || !symbol->file)
        return link->program.units.at[unit].flags & UNIT_LONG_ADDRESSES ? ADDRESS_FAR
                                                                        : ADDRESS_ABSOLUTE;
    uint32_t value = (uint32_t)symbol_value(link, id).number;
    if (value > UINT16_MAX)
        return value >> 24 ? ADDRESS_LONG : ADDRESS_FAR;
    bool is_small = symbol->kind == SYMBOL_CONSTANT && value <= UINT8_MAX;
    return is_small && !(symbol->flags & SYMBOL_WIDE) ? ADDRESS_ZEROPAGE : ADDRESS_ABSOLUTE;
}

UnitId unit_of_value(const Link *link, SymbolId id) {
    const Symbol *label = operand_label(link, fold_operand(link, (Operand){.symbol = id}));
    if (!label)
        return NO_UNIT;
    uint32_t offset = unit_offset_of(&link->program.units.at[label->unit], label->item);
    bool is_in_place = item_address(link, label->unit, label->item) ==
                       link->units[label->unit].run_address + offset;
    return is_in_place ? label->unit : NO_UNIT;
}
