// Lists the calls between modules and refuses those that cannot work, such as `link fixed` to a
// module with no fixed address. It also notes how the kept code uses the loader, for the flow graph
// and for placement.
#include "common/specs.h"
#include "ld65x/analysis/modules/modules.h"
#include "ld65x/input/read/inputs.h"
#include "ld65x/program/exports.h"

static const Way *way_at(const Link *link, const Symbol *label) {
    const Way *ways = link->linkage->ways.at;
    for (uint32_t i = link->units[label->unit].last_way; i; i = ways[i].previous)
        if (link->program.symbols.at[ways[i].label].item == label->item)
            return &ways[i];
    return NULL;
}

static void add_references(const Link *link, UnitId id, References *references) {
    const Unit *unit = &link->program.units.at[id];
    ModuleId home = link->linkage->modules.of_part[unit->part];
    FOR_EACH (item, &unit->items) {
        if (!item->operand.symbol || (item_is_note(item) && item->kind != ITEM_ARGUMENT))
            continue;
        Members labels = labels_of(link, item->operand, false);
        FOR_EACH (label, &labels) {
            const Way *way = way_at(link, &link->program.symbols.at[*label]);
            if (way && way->module != home)
                VECTOR_PUSH(link->arena, references,
                            (Reference){id, unit_index_of(unit, item), way,
                                        link->linkage->linked.at[way->module].mode});
        }
    }
}

References list_references(const Link *link) {
    References references = {0};
    FOR_EACH (id, &link->order)
        if (is_the_programs(link, *id))
            add_references(link, *id, &references);
    return references;
}

static void refuse(const Link *link, Location where, const char *fault, const char *name,
                   const char *cure) {
    report_error(link->diagnostics, where, "'%s' %s", name, fault);
    report_note(link->diagnostics, NOWHERE, "%s", cure);
}

// True if it may stand.
static bool check_reference(const Link *link, const Reference *reference) {
    const Object *program = &link->program;
    const Unit *unit = &program->units.at[reference->unit];
    const Item *item = &unit->items.at[reference->item];
    const Way *way = reference->way;
    const Module *module = module_at(link, way->module);
    const char *name = export_name(program, &way->export);
    if (!link->linkage->written && !module_value(module, PROPERTY_LOADABLE))
        refuse(link, item->where, "is in an inline module, of which only the library file is here",
               name, "link the module's object too");
    else if (module_is_relocatable(module) && !unit->part)
        refuse(link, item->where,
               "is in a relocatable loadable module, but is called from outside any module", name,
               "put this code between '.module NAME' and '.endmodule'");
    else if (reference->mode == CALL_FIXED && !module_value(module, PROPERTY_ADDRESS))
        refuse(link, item->where,
               "cannot be called by 'link fixed', as its module has no fixed address", name,
               "use 'link table' or 'link dynamic', or give the module an 'address'");
    else if (parameter_in_own_memory(program, &program->procs.at[way->export.proc]))
        report_own_memory(program, &way->export, item->where, link->diagnostics);
    else
        return true;
    return false;
}

// A layout for RAM often calls its code `type = ro`, so it is the area that counts.
void check_patchable(const Link *link, const Reference *reference) {
    const Unit *unit = &link->program.units.at[reference->unit];
    const Item *item = &unit->items.at[reference->item];
    if (reference->mode != CALL_DYNAMIC || link->linkage->written || !item_is_instruction(item) ||
        instruction_of(item)->flow != FLOW_CALL)
        return;
    const char *name = export_name(&link->program, &reference->way->export);
    if (link->program.procs.at[unit->owner].flags & PROC_ROM)
        refuse(link, item->where,
               "cannot be called by 'link dynamic' from a 'rom' proc, where the loader cannot "
               "patch the call",
               name, "use 'link table'");
    else if (!area_is_ram(link->layout, link->units[reference->unit].area))
        refuse(link, item->where,
               "cannot be called by 'link dynamic' from read-only memory, where the loader cannot "
               "patch the call",
               name, "use 'link table', or a segment of 'type = rw' in RAM");
}

static void check_written_module(const Link *link) {
    const Object *program = &link->program;
    const Module *module = module_at(link, link->linkage->written);
    if (!module_is_relocatable(module))
        return;
    FOR_EACH (export, &module->exports) {
        const Parameter *parameter =
            parameter_in_own_memory(program, &program->procs.at[export->proc]);
        if (parameter)
            report_own_memory(program, export, parameter->where, link->diagnostics);
    }
    if (module_value(module, PROPERTY_LINK) == CALL_FIXED)
        refuse(link, module->properties[PROPERTY_LINK].where,
               "has no fixed address for 'link fixed'", module->alias,
               "use 'link table' or 'link dynamic', or give the module an 'address'");
}

static int32_t area_of_segment(const Link *link, const char *name) {
    const Segment *segment = segment_named(link->layout, name);
    return segment && !segment_is_copied(segment) ? segment->run : NO_AREA;
}

// A fixed module in the program takes along what would have gone beside its code.
static void note_followers(Link *link) {
    const Linkage *linkage = link->linkage;
    FOR_EACH (id, &link->order) {
        const Unit *unit = &link->program.units.at[*id];
        UnitId table = linkage->linked.at[linkage->modules.of_part[unit->part]].table;
        if (link->program.units.at[table].flags & UNIT_PINNED &&
            !(unit->flags & UNIT_SEGMENT_NAMED) &&
            area_of_segment(link, unit->segment) != NO_AREA &&
            area_of_segment(link, unit->segment) == area_of_segment(link, "CODE"))
            link->units[*id].follows = table;
    }
}

static bool names_label(const Link *link, const Item *item, const Symbol *label) {
    const Symbol *named = operand_label(link, item->operand);
    return label && named && named->unit == label->unit && named->item == label->item &&
           (!item_is_note(item) || item->kind == ITEM_ARGUMENT);
}

static void check_loader_calls(Link *link) {
    const Symbol *init = kept_loader_call(link, "modload.init");
    const Symbol *read = kept_loader_call(link, "modload.read");
    const Symbol *add = kept_loader_call(link, "modload.add_stream");
    const Symbol *demand = kept_loader_call(link, "modload.on_demand");
    link->linkage->demand = demand ? find_export(link, "__modload_demand") : NO_SYMBOL;
    FOR_KEPT (id, link) {
        const Unit *unit = &link->program.units.at[*id];
        FOR_EACH (item, &unit->items) {
            PassedProcs *procs = names_label(link, item, demand) ? &link->linkage->fetchers
                                 : names_label(link, item, read) || names_label(link, item, add)
                                     ? &link->linkage->streams
                                     : NULL;
            bool inits = names_label(link, item, init);
            if (!procs && !inits)
                continue;
            Arguments arguments = call_arguments(unit, unit_index_of(unit, item));
            if (procs && item->kind == ITEM_CALL && arguments.count &&
                arguments.at->form == ARGUMENT_VALUE)
                VECTOR_PUSH(link->arena, &procs->seen, arguments.at->operand);
            else if (procs)
                procs->has_unseen = true;
            if (inits && item->kind == ITEM_CALL && arguments.count &&
                arguments.count != INIT_ARGUMENTS)
                report_error(link->diagnostics, item->where,
                             "modload.init takes no arguments, or (first, end, zp_first, zp_end)");
        }
    }
    if (init)
        return;
    UnitId caller = link->linkage->lists; // go back to where the program itself draws the loader in
    while (link->units[link->units[caller].kept_by].kept_by &&
           is_support_file(link, link->program.units.at[link->units[caller].kept_by].file))
        caller = link->units[caller].kept_by;
    report_error(link->diagnostics, link->units[caller].kept_at,
                 "the loader is used, but nothing calls modload.init");
}

// No loader runs the procs of a module that is part of the program.
static void check_linked_in(const Link *link, const References *references) {
    for (ModuleId id = 1; id < link->linkage->linked.count; id++) {
        const Module *module = module_at(link, id);
        if (!module->is_defined || id == link->linkage->written ||
            !module->properties[PROPERTY_ON_LOAD].part)
            continue;
        const ModuleExport *export = export_named_by(&link->program, module, PROPERTY_ON_LOAD);
        bool is_called = false;
        FOR_EACH (reference, references)
            is_called |= reference->way->export.symbol == export->symbol;
        if (!is_called)
            refuse(link, module->properties[PROPERTY_ON_LOAD].where,
                   "is to run after loading, but its module is linked in, and never loaded",
                   export_name(&link->program, export), "call it from the program");
    }
}

void check_module_use(Link *link) {
    if (!link->linkage)
        return;
    Linkage *linkage = link->linkage;
    for (uint32_t i = 1; i < linkage->ways.count; i++) {
        LinkedUnit *unit = &link->units[link->program.symbols.at[linkage->ways.at[i].label].unit];
        linkage->ways.at[i].previous = unit->last_way;
        unit->last_way = i;
    }
    note_followers(link);
    link->linkage->is_checked = true;
    // One message for each module is enough.
    bool *is_refused = ARENA_ARRAY(link->arena, bool, linkage->linked.count);
    References references = list_references(link);
    FOR_EACH (reference, &references)
        if (reference->way->slot && !is_refused[reference->way->module])
            is_refused[reference->way->module] = !check_reference(link, reference);
    check_linked_in(link, &references);
    if (link->linkage->written)
        check_written_module(link);
    else if (link->units[link->linkage->lists].kept)
        check_loader_calls(link);
}
