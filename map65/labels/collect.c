// Finds the names that stand for addresses, and where in a cartridge their bytes are.
#include "map65/labels/labels.h"

#include <string.h>

typedef struct {
    Arena *arena;
    const LinkedFile *file;
    const Cartridge *cartridge;
    Labels labels;
} Collector;

typedef enum {
    HOME_MEMORY, // wherever the CPU finds that address
    HOME_PRG,
    HOME_NONE, // tiles or a header
} Home;

// `position` is in the file that stores the unit.
static Home home_in_cartridge(const Collector *collector, const PlacedUnit *unit, uint32_t position,
                              uint32_t address) {
    const Cartridge *cartridge = collector->cartridge;
    const PlacedArea *store = &collector->file->areas.at[unit->load_area];
    bool is_copied = unit->area != unit->load_area;
    bool is_under_org = address - unit->address != position - unit->file_offset;
    if (store->storage == STORED_NOWHERE)
        return HOME_MEMORY;
    if (store->storage == STORED_ELSEWHERE) // as tiles may be
        return unit->bytes && !is_copied && address < CARTRIDGE_RAM_START ? HOME_NONE : HOME_MEMORY;
    // A label may lie past what its area stores.
    bool is_stored = position - store->file_offset < store->file_size;
    uint32_t nearest = is_stored ? position : store->file_offset + store->file_size - 1;
    if (nearest < cartridge->prg_start)
        return is_copied || is_under_org ? HOME_MEMORY : HOME_NONE;
    if (nearest - cartridge->prg_start >= cartridge->prg_size) {
        bool is_tile = nearest - cartridge->prg_start - cartridge->prg_size < cartridge->chr_size;
        return is_tile && !is_copied ? HOME_NONE : HOME_MEMORY;
    }
    bool runs_in_ram = (is_copied || is_under_org) && address < CARTRIDGE_ROM_START;
    return is_stored && !runs_in_ram ? HOME_PRG : HOME_MEMORY;
}

static Label new_label(const char *name, Location where, uint32_t address, Rank rank) {
    return (Label){name, where, address, NOT_IN_PRG, .size = 1, .rank = (uint8_t)rank};
}

static void add_label(Collector *collector, Label label) {
    label.position = label.address;
    label.serial = collector->labels.count;
    if (label.prg_offset != NOT_IN_PRG || label.address < address_space_of(collector->file->cpus))
        VECTOR_PUSH(collector->arena, &collector->labels, label);
}

static void add_in_unit(Collector *collector, Label label, const PlacedUnit *unit,
                        uint32_t offset) {
    if (unit->area != NO_AREA && collector->file->areas.at[unit->area].is_video)
        return;
    uint32_t position = unit->file_offset + offset;
    Home home = collector->cartridge->is_present && unit->load_area != NO_AREA
                    ? home_in_cartridge(collector, unit, position, label.address)
                    : HOME_MEMORY;
    if (home == HOME_PRG)
        label.prg_offset = position - collector->cartridge->prg_start;
    if (home != HOME_NONE)
        add_label(collector, label);
}

// A debugger would show code that has a size as an array.
static bool is_data(const PlacedUnit *unit, uint32_t item) {
    uint8_t kind = item < unit->items.count ? unit->items.at[item].kind : ITEM_KIND_COUNT;
    return kind == ITEM_RESERVE || ((kind == ITEM_BYTES || kind == ITEM_VALUE) && !unit->is_opaque);
}

static Rank rank_of(const PlacedUnit *unit, const Symbol *symbol) {
    if (symbol->kind != SYMBOL_LABEL)
        return RANK_ALIAS;
    if (placed_offset(unit, symbol->item) == unit->size)
        return RANK_END;
    if (symbol->flags & SYMBOL_EQUATE)
        return RANK_ALIAS;
    if (strchr(symbol->name, '@'))
        return RANK_CHEAP_LABEL;
    return unit->items.at[symbol->item].kind == ITEM_ENTRY ? RANK_PROC : RANK_LABEL;
}

static void add_symbol(Collector *collector, const Symbol *symbol) {
    const PlacedUnit *unit = &collector->file->units.at[symbol->unit];
    Label label =
        new_label(symbol->name, symbol->where, (uint32_t)symbol->value, rank_of(unit, symbol));
    label.is_exported = symbol->flags & SYMBOL_EXPORTED;
    if (!symbol->unit) {
        if (!(symbol->flags & SYMBOL_EQUATE))
            add_label(collector, label);
        return;
    }
    uint32_t offset = placed_offset(unit, symbol->item);
    if (symbol->kind != SYMBOL_LABEL)
        offset +=
            label.address - placed_address(collector->file, (ItemRef){symbol->unit, symbol->item});
    else if (symbol->size && symbol->size <= unit->size - offset && is_data(unit, symbol->item))
        label.size = symbol->size;
    add_in_unit(collector, label, unit, offset);
}

// What the linker makes, such as a byte to save a register in, has a name but no symbol.
static void add_unlabelled_unit(Collector *collector, const PlacedUnit *unit) {
    Label label = new_label(unit->name, unit->where, unit->address, RANK_GENERATED);
    label.size = unit->kind == UNIT_TEMPORARY ? unit->size : 1;
    if (unit->kept && unit->size && unit->kind != UNIT_SEGMENT && *unit->name)
        add_in_unit(collector, label, unit, 0);
}

Labels list_labels(const Report *report, const Cartridge *cartridge) {
    const LinkedFile *file = report->file;
    Collector collector = {report->arena, file, cartridge, {0}};
    bool *has_own_label = ARENA_ARRAY(report->arena, bool, file->units.count);
    FOR_EACH (symbol, &file->symbols) {
        add_symbol(&collector, symbol);
        has_own_label[symbol->unit] |= strcmp(symbol->name, file->units.at[symbol->unit].name) == 0;
    }
    for (UnitId id = 1; id < file->units.count; id++)
        if (!has_own_label[id])
            add_unlabelled_unit(&collector, &file->units.at[id]);
    return collector.labels;
}

void label_breakpoints(const Report *report, const Cartridge *cartridge, Labels *labels) {
    Collector collector = {report->arena, report->file, cartridge, *labels};
    Breakpoints breakpoints = list_breakpoints(report->arena, report->file);
    FOR_EACH (breakpoint, &breakpoints) {
        Label label =
            new_label("breakpoint", breakpoint->where, breakpoint->address, RANK_BREAKPOINT);
        add_in_unit(&collector, label, &report->file->units.at[breakpoint->unit],
                    breakpoint->offset);
    }
    *labels = collector.labels;
}
