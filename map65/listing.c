// --listing: the program as it ended up, beside the source that it came from.
#include "common/disassembly.h"
#include "map65/quoting.h"
#include "map65/views.h"

enum {
    BYTES_WIDTH = 8,
    CYCLES_WIDTH = 3,
};

typedef struct {
    const Report *report;
    Disassembler disassembler;
    const Timing *timings;
    Quoter quoter;
    UnitId id;
    const PlacedUnit *unit;
} Lister;

static uint32_t address_at(const Lister *lister, uint32_t item) {
    return placed_address(lister->report->file, (ItemRef){lister->id, item});
}

// Returns the item after it.
static uint32_t print_instruction(Lister *lister, uint32_t index) {
    const Item *item = &lister->unit->items.at[index];
    Decoded decoded[MOST_DECODED];
    int count = disassemble(&lister->disassembler, (ItemRef){lister->id, index}, decoded);
    for (const Decoded *part = decoded; part < decoded + count; part++)
        print_quoted(
            &lister->quoter, item->where, "%04X  %-*s  %-*s %c %s",
            address_at(lister, index) + part->offset - item->offset, BYTES_WIDTH,
            spell_hex(lister->report->arena, lister->unit->bytes + part->offset, part->size),
            CYCLES_WIDTH, part->cycles, item->flags & ITEM_GENERATED ? '+' : ' ', part->text);
    return index + 1 + (decoded[0].size > item->size);
}

static bool is_data(const Item *item) {
    return item->kind == ITEM_BYTES || item->kind == ITEM_VALUE || item->kind == ITEM_DISPLACEMENT;
}

// Prints the data that one line made, up to any label. Returns the item after it.
static uint32_t print_data(Lister *lister, uint32_t first) {
    const PlacedUnit *unit = lister->unit;
    const Item *items = unit->items.at;
    Location line = written_location(origins_of(lister->report), items[first].where);
    uint32_t end = first + 1, offset = items[first].offset;
    while (
        end < unit->items.count && is_data(&items[end]) &&
        locations_are_equal(written_location(origins_of(lister->report), items[end].where), line) &&
        !lister->disassembler.labels[unit->first_item + end].count)
        end++;
    print_quoted_bytes(&lister->quoter, items[first].where, address_at(lister, first),
                       unit->bytes + offset, placed_offset(unit, end) - offset);
    return end;
}

// Returns the item after it.
static uint32_t print_item(Lister *lister, uint32_t index) {
    const Report *report = lister->report;
    const Item *item = &lister->unit->items.at[index];
    if (item->size && item_is_instruction(item))
        return print_instruction(lister, index);
    if (item->size && is_data(item) && lister->unit->bytes)
        return print_data(lister, index);
    if (item->size)
        print_quoted(&lister->quoter, item->where, "%04X  (%s %s)", address_at(lister, index),
                     spell_bytes(report, item->size),
                     item->kind == ITEM_ALIGN ? "of padding" : "reserved");
    return index + 1;
}

static void print_labels(const Lister *lister, uint32_t index) {
    const Report *report = lister->report;
    const LinkedFile *file = report->file;
    ItemNumber item = lister->unit->first_item + index;
    uint32_t routine = first_routine_from(file, item);
    if (routine < file->routines.count && file->routines.at[routine].item == item)
        say(report, "; %s",
            spell_routine(report, &file->routines.at[routine], &lister->timings[routine]));
    FOR_EACH (label, &lister->disassembler.labels[item])
        say(report, "%s:", *label);
}

static void print_unit(Lister *lister) {
    const Report *report = lister->report;
    const PlacedUnit *unit = lister->unit;
    const char *area = unit->area == NO_AREA ? "no area" : report->file->areas.at[unit->area].name;
    say(report, "; %s %s, %s in %s, from %s", kind_of(unit), name_of(unit),
        spell_bytes(report, unit->size), area, spell_source(report, unit, unit->where));
    lister->quoter.shown = NOWHERE;
    for (uint32_t index = 0; index < unit->items.count; index = print_item(lister, index))
        print_labels(lister, index);
    print_labels(lister, unit->items.count);
}

void print_listing(const Report *report) {
    Lister lister = {report, disassembler_start(report->arena, report->file),
                     time_routines(report->arena, report->file), .quoter = quoter_start(report)};
    Indexes order = units_in_address_order(report->arena, report->file);
    FOR_EACH (id, &order) {
        const PlacedUnit *unit = &report->file->units.at[*id];
        if (!unit->size)
            continue;
        if (lister.unit)
            fputc('\n', report->stream);
        lister.id = *id;
        lister.unit = unit;
        print_unit(&lister);
    }
}
