#include "ld65x/place/free_memory.h"

#include "ld65x/analysis/analysis.h"
#include "ld65x/program/exports.h"
#include "ld65x/program/linkage.h"
#include "ld65x/program/options.h"
#include "ld65x/program/values.h"

static void take(bool *taken, uint32_t start, uint32_t size) {
    for (uint32_t address = start; address < ADDRESS_SPACE && address - start < size; address++)
        taken[address] = true;
}

static const bool *find_taken(const Link *link) {
    bool *taken = ARENA_ARRAY(link->arena, bool, ADDRESS_SPACE);
    take(taken, ZERO_PAGE_END, LOWEST_MODULE_ADDRESS - ZERO_PAGE_END);
    FOR_KEPT (id, link) {
        const LinkedUnit *linked = &link->units[*id];
        const Unit *unit = &link->program.units.at[*id];
        if (linked->area != NO_AREA && area_is_video(&link->layout->areas.at[linked->area]))
            continue;
        take(taken, linked->run_address, unit->size);
        take(taken, linked->load_address, unit->size);
    }
    for (uint32_t address = 0; address < ZERO_PAGE_END; address++)
        taken[address] |= is_occupied(occupied_memory(link), address);
    uint32_t heap = (uint32_t)link->program.symbols.at[link->heap_start].value;
    take(taken, heap, (uint32_t)link->program.symbols.at[link->heap_end].value - heap);
    return taken;
}

static Extent largest_gap(const Link *link, const bool *taken, SegmentType type, Extent within) {
    Extent best = {0};
    for (int32_t i = 0; i < (int32_t)link->layout->areas.count; i++) {
        const Area *area = &link->layout->areas.at[i];
        uint32_t end = area_end(area) < within.end ? area_end(area) : within.end;
        uint32_t first = area->start.value > within.start ? area->start.value : within.start;
        if (!area_has_variables(link->layout, i, type))
            continue;
        for (uint32_t address = first; address < end; address++) {
            if (taken[address])
                first = address + 1;
            else if (address + 1 - first > extent_size(best))
                best = (Extent){first, address + 1};
        }
    }
    return best;
}

FreeMemory find_free_memory(const Link *link) {
    const bool *taken = find_taken(link);
    return (FreeMemory){largest_gap(link, taken, SEGMENT_BSS, (Extent){ZERO_PAGE_END, UINT16_MAX}),
                        largest_gap(link, taken, SEGMENT_ZERO_PAGE, (Extent){0, ZERO_PAGE_END})};
}

static const Item *find_use_of_heap(const Link *link) {
    FOR_KEPT (id, link)
        FOR_EACH (item, &link->program.units.at[*id].items)
            if (item->operand.symbol == link->heap_start || item->operand.symbol == link->heap_end)
                return item;
    return NULL;
}

// A program that also loads modules leaves them the upper half.
void make_room_for_heap(Link *link) {
    const Item *use = link->heap_start ? find_use_of_heap(link) : NULL;
    if (!use)
        return;
    if (link->options->writes_module) {
        if (!find_export(link, C_LIBRARY_PREFIX "malloc"))
            return;
        report_error(link->diagnostics, use->where, "a module has no free memory for malloc");
        report_note(link->diagnostics, NOWHERE,
                    "define " HEAP_START " and " HEAP_END " round an array");
        return;
    }
    link->program.symbols.at[link->heap_end].value =
        link->program.symbols.at[link->heap_start].value;
    Extent memory = find_free_memory(link).memory;
    if (link->linkage && link->units[link->linkage->lists].kept)
        memory.end -= extent_size(memory) / 2;
    link->program.symbols.at[link->heap_start].value = (int32_t)memory.start;
    link->program.symbols.at[link->heap_end].value = (int32_t)memory.end;
    forget_values(link);
}
