// Generated code sometimes needs a byte of memory that the program never declared. It becomes a
// unit of its own: in zero page if the layout has one and no earlier round found it full, or else
// in BSS. If there is neither, the code must make do with the stack.
#include "ld65x/generate/builder/generator.h"
#include "ld65x/input/read/inputs.h"
#include "ld65x/program/layout.h"

static const char *const SEGMENTS[] = {
    [STORAGE_ZERO_PAGE] = "ZEROPAGE", [STORAGE_ABSOLUTE] = "BSS"};

bool has_storage(const Link *link, StorageKind storage) {
    const Segment *segment = segment_named(link->layout, SEGMENTS[storage]);
    return segment && !link->layout->areas.at[segment->run].read_only;
}

StorageKind available_storage(const Generator *generator, ProcId proc) {
    const Link *link = generator->link;
    // The target's own code leaves all of zero page to the program.
    bool is_support =
        proc &&
        is_support_file(link, link->program.units.at[link->program.procs.at[proc].unit].file);
    if (!is_support && !was_decided(&link->decisions, DEMOTED, proc) &&
        !link->zero_page_is_unguarded && has_storage(link, STORAGE_ZERO_PAGE))
        return STORAGE_ZERO_PAGE;
    return has_storage(link, STORAGE_ABSOLUTE) && !was_decided(&link->decisions, EVICTED, proc)
               ? STORAGE_ABSOLUTE
               : STORAGE_NONE;
}

// A pinned unit may land in any area, unless it names its segment.
static bool may_leave_segment(const Link *link, UnitId id) {
    const Unit *unit = &link->program.units.at[id];
    return (unit->flags & UNIT_PINNED || link->units[id].follows) &&
           !(unit->flags & UNIT_SEGMENT_NAMED) && link->layout->areas.count > 1 &&
           !link->layout->is_built_in;
}

bool is_writable(const Generator *generator, const Site *site) {
    const Link *link = generator->link;
    const Segment *segment =
        segment_named(link->layout, link->program.units.at[site->unit].segment);
    if (!segment || link->program.procs.at[site_proc(generator, site)].flags & PROC_ROM ||
        may_leave_segment(link, site->unit))
        return false;
    return segment->type == SEGMENT_READ_WRITE && !link->layout->areas.at[segment->run].read_only;
}

static UnitId add_space(Link *link, Unit unit, uint32_t size, StorageKind storage,
                        LinkedUnit linked) {
    unit.segment = SEGMENTS[storage];
    unit.flags |= storage == STORAGE_ZERO_PAGE ? UNIT_ZEROPAGE : 0;
    linked.kept = true;
    UnitId id = add_unit(link, unit, linked);
    append_item(link, id, (Item){.kind = ITEM_RESERVE, .size = size, .where = unit.where});
    return id;
}

UnitId add_byte_unit(Generator *generator, Unit unit, StorageKind storage, LinkedUnit linked) {
    return add_space(generator->link, unit, 1, storage, linked);
}

SymbolId add_labelled_space(Link *link, Unit unit, uint32_t size, StorageKind storage,
                            LinkedUnit linked) {
    Symbol label = {.name = "",
                    .kind = SYMBOL_LABEL,
                    .unit = add_space(link, unit, size, storage, linked),
                    .flags = storage == STORAGE_ZERO_PAGE ? SYMBOL_ZEROPAGE : 0};
    return object_add_symbol(&link->program, label);
}

SymbolId add_working_space(Generator *generator, const Site *site, StorageKind storage,
                           const char *role, uint32_t size, UnitKind kind) {
    Object *program = &generator->link->program;
    ProcId proc = site_proc(generator, site);
    const Unit *home = &program->units.at[site->unit];
    const char *owner = proc ? proc_name(program, &program->procs.at[proc]) : home->name;
    Unit unit = {.name = arena_format(generator->link->arena, "%s.(%s)", owner, role),
                 .where = site_item(generator, site)->where,
                 .owner = proc,
                 .file = home->file,
                 .kind = (uint8_t)kind};
    LinkedUnit linked = {.kept_by = site->unit, .kept_at = unit.where, .is_generated = true};
    return add_labelled_space(generator->link, unit, size, storage, linked);
}

SymbolId add_temporary(Generator *generator, const Site *site, StorageKind storage,
                       const char *role) {
    return add_working_space(generator, site, storage, role, 1, UNIT_TEMPORARY);
}

SymbolId add_variable(Generator *generator, const Site *site, StorageKind storage,
                      const char *role) {
    return add_working_space(generator, site, storage, role, 1, UNIT_SECTION);
}

SymbolId add_code_label(Generator *generator, const Site *site) {
    return add_label(generator->link, site->unit, 0);
}
