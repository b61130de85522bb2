#include "ld65x/input/modules/setup.h"

#include "common/specs.h"
#include "ld65x/input/modules/signatures.h"
#include "ld65x/input/read/inputs.h"
#include "ld65x/program/editor.h"
#include "ld65x/program/exports.h"
#include "ld65x/program/layout.h"
#include "ld65x/program/options.h"

#include <string.h>

UnitId add_module_unit(Link *link, const char *name, const char *segment, Location where) {
    return object_add_unit(&link->program, (Unit){.name = name,
                                                  .segment = segment,
                                                  .where = where,
                                                  .align = 1,
                                                  .file = link->program.files.count - 1,
                                                  .kind = UNIT_SECTION});
}

static SymbolId add_symbol(Link *link, Symbol symbol) {
    symbol.file = link->program.files.count - 1;
    SymbolId id = object_add_symbol(&link->program, symbol);
    if (*symbol.name)
        export_symbol(link, id);
    return id;
}

SymbolId add_module_label(Link *link, const char *name, UnitId unit) {
    return add_symbol(link, (Symbol){.name = name,
                                     .where = link->program.units.at[unit].where,
                                     .unit = unit,
                                     .kind = SYMBOL_LABEL});
}

// Finds the one loadable module that --module is to write.
static void choose_written(Link *link) {
    Linkage *linkage = link->linkage;
    const Module *inline_one = NULL;
    for (ModuleId id = 1; id < linkage->linked.count; id++) {
        const Module *module = module_at(link, id);
        if (module->is_defined && !module_value(module, PROPERTY_LOADABLE)) {
            inline_one = module;
        } else if (module->is_defined && linkage->written) {
            report_error(link->diagnostics, module->where,
                         "--module writes one module, but both '%s' and '%s' are loadable",
                         module_at(link, linkage->written)->alias, module->alias);
            report_note(link->diagnostics, NOWHERE,
                        "link each by itself, with the other's library file");
        } else if (module->is_defined) {
            linkage->written = id;
        }
    }
    if (linkage->written)
        return;
    report_error(link->diagnostics, inline_one ? inline_one->where : NOWHERE,
                 "--module needs a loadable module, and the objects hold none");
    report_note(link->diagnostics, NOWHERE, "say '.moduleprop type loadable' inside a .module");
}

static void choose_modes(Link *link) {
    Linkage *linkage = link->linkage;
    FOR_EACH (module, &linkage->modules.all)
        VECTOR_PUSH(
            link->arena, &linkage->linked,
            (LinkedModule){.mode = module->is_defined ? CALL_FIXED : mode_for_clients(module)});
    FOR_EACH (choice, &link->options->link_choices) {
        ModuleId id = module_named(link, choice->alias);
        if (!id)
            report_error(link->diagnostics, NOWHERE, "--link names '%s', which is no module here",
                         choice->alias);
        else if (!module_at(link, id)->is_defined)
            linkage->linked.at[id].mode = choice->mode;
    }
}

// True if its bytes are in RAM from the start.
static bool segment_is_patchable(const Link *link, const char *name) {
    const Segment *segment = segment_named(link->layout, name);
    return segment && segment->type == SEGMENT_READ_WRITE && !segment_is_copied(segment) &&
           !link->layout->areas.at[segment->run].read_only;
}

// A slot is a jmp that stands for an export of a module which is linked apart. It has the export's
// specs, so that callers treat it as that proc.
static void add_slot(Link *link, Way *way) {
    Object *program = &link->program;
    Proc proc = program->procs.at[way->export.proc];
    const char *name = export_name(program, &way->export);
    // The loader patches a slot, so it must be in RAM. If no segment is loaded there, as in a
    // cartridge, the slots are in BSS and the loader writes them whole.
    const char *segment = segment_is_patchable(link, "CODE")   ? "CODE"
                          : segment_is_patchable(link, "DATA") ? "DATA"
                                                               : "BSS";
    way->slot =
        add_module_unit(link, arena_format(link->arena, "%s.(slot)", name), segment, proc.where);
    Unit *unit = &program->units.at[way->slot];
    append_item(link, way->slot, (Item){.where = proc.where, .kind = ITEM_ENTRY});
    append_item(link, way->slot, jump_item((Operand){0}, proc.where));
    proc.symbol = way->label = add_module_label(link, name, way->slot);
    proc.unit = way->slot;
    proc.end_item = unit->items.count;
    proc.flags = (proc.flags | PROC_NAKED) & ~(uint32_t)PROC_IMPORTED;
    unit->owner = object_add_proc(program, proc);
}

static void add_jump_table(Link *link, ModuleId id) {
    const Module *module = module_at(link, id);
    LinkedModule *linked = &link->linkage->linked.at[id];
    bool is_written = id == link->linkage->written;
    linked->table = add_module_unit(link, arena_format(link->arena, "%s.(exports)", module->alias),
                                    is_written ? "EXPORTS" : "CODE", module->where);
    linked->table_label = add_module_label(link, "", linked->table);
    Unit *unit = &link->program.units.at[linked->table];
    unit->address = is_written ? 0 : module_value(module, PROPERTY_ADDRESS);
    unit->flags = is_written ? UNIT_ROOT : unit->address ? UNIT_PINNED : 0;
    FOR_EACH (export, &module->exports)
        append_item(link, linked->table,
                    jump_item((Operand){.symbol = export->symbol},
                              link->program.symbols.at[export->symbol].where));
}

static void list_ways(Link *link) {
    Linkage *linkage = link->linkage;
    VECTOR_PUSH(link->arena, &linkage->ways, (Way){0});
    for (ModuleId id = 1; id < linkage->linked.count; id++) {
        const ModuleExports *exports = &module_at(link, id)->exports;
        for (uint32_t i = 0; i < exports->count; i++)
            VECTOR_PUSH(link->arena, &linkage->ways,
                        (Way){id, i, exports->at[i], .label = exports->at[i].symbol});
    }
}

static void add_slots_and_tables(Link *link) {
    Linkage *linkage = link->linkage;
    uint32_t next = 1;
    for (ModuleId id = 1; id < linkage->linked.count; id++) {
        const Module *module = module_at(link, id);
        for (; next < linkage->ways.count && linkage->ways.at[next].module == id; next++) {
            if (module->is_defined)
                VECTOR_PUSH(link->arena, &link->required, linkage->ways.at[next].label);
            else
                add_slot(link, &linkage->ways.at[next]);
        }
        if (module->is_defined &&
            (!linkage->written || id == linkage->written || module_value(module, PROPERTY_ADDRESS)))
            add_jump_table(link, id);
    }
}

static void add_lists(Link *link, const char *owner, const char *segment) {
    link->linkage->lists =
        add_module_unit(link, arena_format(link->arena, "%s.(lists)", owner), segment, NOWHERE);
    Unit *unit = &link->program.units.at[link->linkage->lists];
    unit->flags = link->linkage->written ? UNIT_ROOT : 0;
    append_item(link, link->linkage->lists, (Item){.kind = ITEM_VALUE, .size = 1});
}

static void add_loader_symbols(Link *link) {
    static const char *const UNBOUND_WAYS[UNBOUND_WAY_COUNT] = {"__modload_stuck",
                                                                "__modload_keep7",
                                                                "__modload_missing_stuck",
                                                                "__modload_missing_call",
                                                                "__modload_missing_stuck",
                                                                "__modload_missing_slot",
                                                                "__modload_missing_in_program"};
    Linkage *linkage = link->linkage;
    add_lists(link, "modload", "CODE");
    add_module_label(link, "__modload_sites", linkage->lists);
    linkage->state_label = add_module_label(link, "__modload_state", linkage->lists);
    linkage->streams.label = add_module_label(link, "__modload_streams", linkage->lists);
    linkage->fetchers.label = add_module_label(link, "__modload_fetchers", linkage->lists);
    linkage->module_label = add_module_label(link, "__modload_module", linkage->lists);
    linkage->unbound_ways_label = add_module_label(link, "__modload_unbound_ways", linkage->lists);
    linkage->has_full_loader = link->inputs->loader == LOADER_FULL;
    linkage->has_preset_loader = link->inputs->has_preset_loader;
    for (size_t i = 0; i < UNBOUND_WAY_COUNT; i++)
        linkage->unbound_ways[i] = find_export(link, UNBOUND_WAYS[i]);
    linkage->settle = find_export(link, "__modload_settle");
    // Like the layout's own symbols, these get their values later.
    static const char *const GIVEN[INIT_ARGUMENTS] = {"__modload_first", "__modload_end",
                                                      "__modload_zp_first", "__modload_zp_end"};
    for (size_t i = 0; i < INIT_ARGUMENTS; i++)
        linkage->given[i] = add_symbol(link, (Symbol){.name = GIVEN[i], .kind = SYMBOL_IMPORT});
    linkage->first_page =
        add_symbol(link, (Symbol){.name = "__modload_first_page", .kind = SYMBOL_IMPORT});
    linkage->end_page =
        add_symbol(link, (Symbol){.name = "__modload_end_page", .kind = SYMBOL_IMPORT});
    linkage->state_size =
        add_symbol(link, (Symbol){.name = "__modload_state_size", .kind = SYMBOL_IMPORT});
    linkage->handler_flag =
        add_symbol(link, (Symbol){.name = "__modload_handler_flag", .kind = SYMBOL_IMPORT});
}

static bool has_loader(const Link *link) {
    SymbolId init = find_export(link, "modload.init");
    return init && is_support_file(link, link->program.symbols.at[init].file);
}

static void set_up_written(Link *link) {
    const Module *module = module_at(link, link->linkage->written);
    uint32_t address = module_value(module, PROPERTY_ADDRESS);
    add_symbol(link, (Symbol){.name = "__MODULE_START__",
                              .value = (int32_t)(address ? address : RELOCATABLE_BASE),
                              .kind = SYMBOL_CONSTANT});
    add_lists(link, module->alias, "BINDINGS");
    // Its addresses are not the final ones.
    link->diagnostics->silenced[WARN_NUMERIC_ADDRESS] = true;
    if (has_loader(link))
        report_error(link->diagnostics, module->where,
                     "a loadable module cannot hold the loader; call an export of the program "
                     "that calls it");
}

static void report_not_inherited(const Link *link, const Proc *proc, const Property *property) {
    report_error(link->diagnostics, proc->where,
                 "'%s' cannot inherit '%s', which its module says only in another file",
                 proc_name(&link->program, proc), PROPERTIES[property->kind].name);
    report_note(link->diagnostics, property->where, "repeat this in each file of the module");
}

// A proc inherits its module's properties, but the assembler saw only those in its own file. The
// rest are applied here, except those that need entry or exit code, for which it is too late.
static void inherit_across_files(Link *link) {
    const Object *program = &link->program;
    FOR_EACH (proc, &program->procs) {
        const Module *module =
            module_at(link, link->linkage->modules.of_part[program->units.at[proc->unit].part]);
        if (proc->flags & PROC_PLAIN_SCOPE)
            continue;
        proc->flags |= module_value(module, PROPERTY_SAVESTACK) ? PROC_SAVESTACK : 0;
        proc->flags |= module_value(module, PROPERTY_ROM) ? PROC_ROM : 0;
        if (module_value(module, PROPERTY_CLEANSTACK) &&
            !(proc->flags & (PROC_CLEANSTACK | PROC_KEEPSTACK)) &&
            has_stack_arguments(program, proc))
            report_not_inherited(link, proc, &module->properties[PROPERTY_CLEANSTACK]);
        if (module_value(module, PROPERTY_DEBUG) && !(proc->flags & (PROC_DEBUG | PROC_CHECKED)))
            report_not_inherited(link, proc, &module->properties[PROPERTY_DEBUG]);
    }
}

static void check_named_procs(const Link *link) {
    FOR_EACH (module, &link->linkage->modules.all)
        for (PropertyKind kind = PROPERTY_ON_LOAD; kind <= PROPERTY_ON_UNLOAD; kind++) {
            const Property *property = &module->properties[kind];
            if (!property->part || !module->is_defined)
                continue;
            const ModuleExport *export = export_named_by(&link->program, module, kind);
            if (!export || link->program.procs.at[export->proc].parameter_count)
                report_error(link->diagnostics, property->where,
                             "'%s' must name an export without parameters, and '%s' is none",
                             PROPERTIES[kind].name, property->text);
        }
}

static bool names_alias(const Link *link, SymbolId id) {
    const Symbol *symbol = &link->program.symbols.at[id];
    return symbol->kind == SYMBOL_IMPORT &&
           strncmp(symbol->name, ALIAS_LABEL, sizeof ALIAS_LABEL - 1) == 0 &&
           !find_export(link, symbol->name);
}

static bool uses_modname(const Link *link) {
    for (SymbolId id = 1; id < link->program.symbols.count; id++)
        if (names_alias(link, id))
            return true;
    return false;
}

static void spell_aliases(Link *link) {
    for (SymbolId id = 1; id < link->program.symbols.count; id++) {
        if (!names_alias(link, id))
            continue;
        Symbol import = link->program.symbols.at[id];
        const char *alias = import.name + sizeof ALIAS_LABEL - 1;
        UnitId unit = add_module_unit(link, arena_format(link->arena, "%s.(name)", alias), "CODE",
                                      import.where);
        for (size_t i = 0; i <= strlen(alias); i++)
            append_item(link, unit,
                        (Item){.operand.addend = (uint8_t)alias[i],
                               .where = import.where,
                               .size = 1,
                               .kind = ITEM_VALUE,
                               .flags = ITEM_GENERATED});
        add_module_label(link, import.name, unit);
    }
}

void set_up_modules(Link *link) {
    const Options *options = link->options;
    if (link->program.parts.count == 1 && !options->writes_module && !options->link_choices.count &&
        !has_loader(link) && !uses_modname(link))
        return;
    Linkage *linkage = link->linkage = ARENA_NEW(link->arena, Linkage);
    linkage->modules = gather_modules(&link->program, link->inputs->ranks.at, link->diagnostics);
    if (linkage->modules.all.count - 1 > MAX_MODULES)
        report_error(link->diagnostics, NOWHERE, "there are more than %d modules", MAX_MODULES);
    choose_modes(link);
    if (options->writes_module)
        choose_written(link);
    check_named_procs(link);
    if (link_has_failed(link))
        return;
    inherit_across_files(link);
    list_ways(link);
    if (linkage->written || has_loader(link))
        find_signatures(link);
    // The units and symbols that are made from here on belong to a pseudo-file.
    VECTOR_PUSH(link->arena, &link->inputs->support_files, link->program.files.count);
    VECTOR_PUSH(link->arena, &link->program.files, (ObjectFile){"built-in", .source = "built-in"});
    while (link->inputs->ranks.count < link->program.files.count)
        VECTOR_PUSH(link->arena, &link->inputs->ranks, UINT64_MAX);
    linkage->unbound = find_export(link, UNBOUND_CALL);
    add_slots_and_tables(link);
    spell_aliases(link);
    find_unbound_paths(link);
    if (linkage->written)
        set_up_written(link);
    else if (has_loader(link))
        add_loader_symbols(link);
}
