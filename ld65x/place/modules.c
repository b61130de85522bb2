// The loader moves a module as a whole, to an address that is not known yet. All in it must stay
// aligned there, and its branches must still reach.
#include "ld65x/place/modules.h"
#include "ld65x/analysis/analysis.h"
#include "ld65x/analysis/relocation/motions.h"
#include "ld65x/place/free_memory.h"
#include "ld65x/program/editor.h"
#include "ld65x/program/values.h"

#include <string.h>

static uint32_t constrain(const Link *link, const Unit *unit, uint32_t so_far, uint32_t multiple) {
    if (multiple <= 1)
        return so_far;
    if (unit->flags & UNIT_ZEROPAGE || PAGE_BYTES % multiple) {
        report_error(link->diagnostics, unit->where,
                     "the loader cannot keep '%s' in step with multiples of %u", unit->name,
                     multiple);
        report_note(link->diagnostics, NOWHERE, "%s",
                    unit->flags & UNIT_ZEROPAGE
                        ? "a module's zero page may go to any address"
                        : "use a power of two up to 256, or give the module an 'address'");
    }
    return o65_alignment_for(multiple) > so_far ? o65_alignment_for(multiple) : so_far;
}

// The pointer of an NMOS indirect jump is safe from $xxFF at any even address.
static uint32_t needed_alignment(const Link *link, UnitId id) {
    Unit *unit = &link->program.units.at[id];
    uint32_t alignment = constrain(link, unit, 1, unit->align);
    bool is_zero_page = unit->flags & UNIT_ZEROPAGE;
    if (unit->size > 1 && !(is_zero_page && unit->within >= PAGE_BYTES))
        alignment = constrain(link, unit, alignment, unit->within);
    FOR_EACH (item, &unit->items)
        if (item->kind == ITEM_ALIGN)
            alignment = constrain(link, unit, alignment, item->alignment);
    if (is_zero_page)
        return 1;
    bool can_be_even = unit->kind == UNIT_SECTION && unit->size == 2;
    FOR_EACH (offset, &link->units[id].vectors) {
        alignment = constrain(link, unit, alignment, can_be_even && !*offset ? 2 : PAGE_BYTES);
        unit->align = can_be_even && unit->align == 1 ? 2 : unit->align;
    }
    return alignment;
}

// What an assertion says of the low bytes of addresses holds only if they stay as they are.
static bool asserts_addresses(const Link *link) {
    FOR_EACH (assertion, &link->program.assertions)
        if ((!assertion->unit || link->units[assertion->unit].kept) &&
            labels_of(link, assertion->condition, true).count)
            return true;
    return false;
}

void align_module(Link *link) {
    Linkage *linkage = link->linkage;
    bool is_relocatable = module_is_relocatable(module_at(link, linkage->written));
    bool aligns_data = false, aligns_bss = false;
    linkage->alignment = is_relocatable && asserts_addresses(link) ? PAGE_BYTES : 1;
    FOR_KEPT (id, link) {
        const Unit *unit = &link->program.units.at[*id];
        if (unit->flags & UNIT_PINNED || !(is_relocatable || unit->flags & UNIT_ZEROPAGE))
            continue;
        uint32_t alignment = needed_alignment(link, *id);
        aligns_data |= alignment > 1 && strcmp(unit->segment, "DATA") == 0;
        aligns_bss |= alignment > 1 && strcmp(unit->segment, "BSS") == 0;
        linkage->alignment = alignment > linkage->alignment ? alignment : linkage->alignment;
    }
    // Other o65 tools move each segment by itself, to a multiple of the alignment.
    if (aligns_data)
        segment_named(link->layout, "BINDINGS")->align.value = linkage->alignment;
    if (aligns_bss)
        segment_named(link->layout, "BSS")->align.value = linkage->alignment;
}

void lengthen_unrelocatable_branches(Link *link) {
    Finder finder = finder_for_module(link);
    FOR_KEPT (id, link) {
        const Unit *unit = &link->program.units.at[*id];
        FOR_EACH (item, &unit->items) {
            if (item->kind != ITEM_LONG_BRANCH || !item_is_late(item))
                continue;
            Motion motion = motion_of_operand(&finder, item->operand);
            if (sole_base(&motion) != base_at(&finder, *id, unit_index_of(unit, item)))
                resize_item(link, *id, item, grown_size(item));
        }
    }
    update_offsets(link);
}

// A program leaves the memory that it does not use to the modules that it loads.
static bool is_in_ram(const Link *link, UnitId id) {
    return link->units[id].kept && area_is_ram(link->layout, link->units[id].area);
}

static void check_fixed_modules(const Link *link) {
    FOR_EACH (reference, &link->linkage->references) {
        const Module *module = module_at(link, reference->way->module);
        uint32_t start = module_value(module, PROPERTY_ADDRESS);
        for (UnitId id = 1; id < link->program.units.count && start && !module->is_defined; id++) {
            const Unit *unit = &link->program.units.at[id];
            uint32_t address = link->units[id].run_address;
            if (start - address >= unit->size || !is_in_ram(link, id) ||
                (unit->flags & UNIT_PINNED && unit_only_reserves(unit)))
                continue;
            report_error(link->diagnostics, module->properties[PROPERTY_ADDRESS].where,
                         "the module '%s' loads at $%04X, where the program has %s", module->alias,
                         start, unit_title(link, id));
            return;
        }
    }
}

// The loader keeps fixed modules out of these pages. One that check_fixed_modules has seen to begin
// in a gap of the program ends them.
static Extent program_pages(const Link *link) {
    Extent program = {UINT16_MAX, LOWEST_MODULE_ADDRESS};
    FOR_EACH (id, &link->order) {
        const Unit *unit = &link->program.units.at[*id];
        uint32_t start = link->units[*id].run_address, end = start + unit->size;
        if (!is_in_ram(link, *id) || unit->flags & UNIT_PINNED || link->units[*id].follows)
            continue;
        program.start = start < program.start ? start : program.start;
        program.end = end > program.end ? end : program.end;
    }
    Extent pages = {program.start / PAGE_BYTES, (program.end + PAGE_BYTES - 1) / PAGE_BYTES};
    pages.end = pages.end < UINT8_MAX ? pages.end : UINT8_MAX;
    FOR_EACH (reference, &link->linkage->references) {
        const Module *module = module_at(link, reference->way->module);
        uint32_t start = module_value(module, PROPERTY_ADDRESS);
        if (start > program.start && start / PAGE_BYTES < pages.end && !module->is_defined)
            pages.end = start / PAGE_BYTES;
    }
    return pages;
}

void give_loader_free_memory(Link *link) {
    const Linkage *linkage = link->linkage;
    if (!linkage || linkage->written || !link->units[linkage->lists].kept)
        return;
    FreeMemory free = find_free_memory(link);
    Extent memory = free.memory, zero_page = free.zero_page;
    uint32_t bounds[] = {memory.start, memory.end, zero_page.start, zero_page.end};
    for (size_t i = 0; i < COUNT_OF(bounds); i++)
        link->program.symbols.at[linkage->given[i]].value = (int32_t)bounds[i];
    Extent pages = program_pages(link);
    link->program.symbols.at[linkage->first_page].value = (int32_t)pages.start;
    link->program.symbols.at[linkage->end_page].value = (int32_t)pages.end;
    forget_values(link);
}

void make_room_for_modules(Link *link) {
    check_fixed_modules(link);
    give_loader_free_memory(link);
}
