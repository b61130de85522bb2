#include "common/modules.h"

#include "common/sort.h"
#include "common/specs.h"

#include <string.h>
#include <strings.h>

const PropertyRule PROPERTIES[PROPERTY_KIND_COUNT] = {
    [PROPERTY_NAME] = {"name", 0, 0, 0},
    [PROPERTY_COPYRIGHT] = {"copyright", 0, 0, 0},
    [PROPERTY_VERSION] = {"version", 0, UINT16_MAX, 0},
    [PROPERTY_LOADABLE] = {"type", false, true, 0},
    [PROPERTY_ADDRESS] = {"address", LOWEST_MODULE_ADDRESS, UINT16_MAX, 0},
    [PROPERTY_LINK] = {"link", CALL_FIXED, CALL_DYNAMIC, 0},
    [PROPERTY_CLEANSTACK] = {"cleanstack", false, true, PROC_CLEANSTACK},
    [PROPERTY_SAVESTACK] = {"savestack", false, true, PROC_SAVESTACK},
    [PROPERTY_ROM] = {"rom", false, true, PROC_ROM},
    [PROPERTY_DEBUG] = {"debug", false, true, PROC_DEBUG},
    [PROPERTY_DISCARDABLE] = {"discardable", false, true, 0},
    [PROPERTY_ON_LOAD] = {"on_load", 0, 0, 0},
    [PROPERTY_ON_UNLOAD] = {"on_unload", 0, 0, 0},
};

const LoaderCall LOADER_CALLS[LOADER_CALL_COUNT] = {
    {"modload.init", LOADER_SMALL},        {"modload.load", LOADER_SMALL},
    {"modload.unload", LOADER_SMALL},      {"modload.read", LOADER_STREAMING},
    {"modload.add", LOADER_FULL},          {"modload.add_stream", LOADER_FULL},
    {"modload.drop", LOADER_FULL},         {"modload.find", LOADER_FULL},
    {"modload.on_demand", LOADER_FULL},    {"modload.verify", LOADER_FULL},
    {"modload.allow_packed", LOADER_FULL}, {"modload.c64_read", LOADER_NONE},
    {"modload.c64_add", LOADER_NONE},      {"modload.c64_fetch", LOADER_NONE},
    {"modload.atari_read", LOADER_NONE},   {"modload.atari_add", LOADER_NONE},
    {"modload.prodos_read", LOADER_NONE},  {"modload.prodos_add", LOADER_NONE},
};

const ModuleExport *export_named_by(const Object *object, const Module *module, PropertyKind kind) {
    FOR_EACH (export, &module->exports)
        if (strcmp(export_name(object, export) + strlen(module->alias) + 1,
                   module->properties[kind].text) == 0)
            return export;
    return NULL;
}

const char *const CALL_MODE_NAMES[CALL_MODE_COUNT] = {"", "fixed", "table", "dynamic"};

CallMode call_mode_named(const char *name) {
    for (CallMode mode = CALL_FIXED; mode < CALL_MODE_COUNT; mode++)
        if (strcasecmp(name, CALL_MODE_NAMES[mode]) == 0)
            return mode;
    return strcasecmp(name, "direct") == 0 ? CALL_FIXED : CALL_BY_DEFAULT;
}

bool is_member_name(const char *alias, const char *name) {
    size_t length = strlen(alias);
    return strncmp(name, alias, length) == 0 && name[length] == '.' && name[length + 1];
}

ModuleId find_module(const Modules *modules, const char *alias, size_t length) {
    return names_find(&modules->aliases, alias, length);
}

typedef struct {
    const Object *object;
    const uint64_t *ranks;
    Diagnostics *diagnostics;
    Modules modules;
    ModuleExports *exports; // by PartId
} Gatherer;

static Module *module_of(const Gatherer *gatherer, PartId part) {
    return &gatherer->modules.all.at[gatherer->modules.of_part[part]];
}

static void add_part(Gatherer *gatherer, PartId id) {
    const ModulePart *part = &gatherer->object->parts.at[id];
    Modules *modules = &gatherer->modules;
    modules->of_part[id] = names_intern(&modules->aliases, part->alias, strlen(part->alias));
    if (modules->of_part[id] == modules->all.count) {
        Module module = {.alias = part->alias, .where = part->where};
        for (PropertyKind kind = 0; kind < PROPERTY_KIND_COUNT; kind++)
            module.properties[kind] = (Property){.text = "", .where = part->where, .kind = kind};
        module.properties[PROPERTY_VERSION].value = DEFAULT_MODULE_VERSION;
        VECTOR_PUSH(gatherer->object->arena, &modules->all, module);
    }
    Module *module = module_of(gatherer, id);
    if (!part->is_library && !module->is_defined) {
        module->is_defined = true;
        module->where = part->where;
    }
}

static bool is_in_library(const Gatherer *gatherer, const Property *property) {
    return gatherer->object->parts.at[property->part].is_library;
}

// Properties from a module's code are added before those from library files, which must agree with
// them, and with the defaults of those that the code leaves out.
static void add_property(const Gatherer *gatherer, const Property *property) {
    Module *module = module_of(gatherer, property->part);
    Property *known = &module->properties[property->kind];
    bool is_library = is_in_library(gatherer, property);
    if (!known->part && !(is_library && module->is_defined))
        *known = *property;
    // Clients rely on these. In the others a library file may disagree with the code.
    bool is_binding = property->kind >= PROPERTY_VERSION && property->kind <= PROPERTY_ADDRESS;
    if ((known->value == property->value && strcmp(known->text, property->text) == 0) ||
        (is_library && !is_binding))
        return;
    report_error(gatherer->diagnostics, property->where,
                 "the module '%s' is given two values for '%s'", module->alias,
                 PROPERTIES[property->kind].name);
    report_note(gatherer->diagnostics, known->part ? known->where : module->where,
                known->part ? "the other is here" : "here it has the default");
    if (is_library)
        report_note(gatherer->diagnostics, NOWHERE,
                    "write its library file again with lib65 --interface");
}

// Checks a library file's exports against those known so far. An older one may have fewer, but must
// have them in the same order, as they are called by number.
static void add_declarations(const Gatherer *gatherer, PartId id) {
    const Object *object = gatherer->object;
    Module *module = module_of(gatherer, id);
    ModuleExports declared = gatherer->exports[id];
    for (uint32_t i = 0; i < declared.count && i < module->exports.count; i++) {
        const ModuleExport *ours = &declared.at[i], *theirs = &module->exports.at[i];
        if (strcmp(export_name(object, ours), export_name(object, theirs)) == 0)
            continue;
        report_error(gatherer->diagnostics, object->procs.at[ours->proc].where,
                     "export %u of the module is '%s' here, but '%s' elsewhere", i,
                     export_name(object, ours), export_name(object, theirs));
        report_note(gatherer->diagnostics, object->procs.at[theirs->proc].where, "that is here");
        report_note(gatherer->diagnostics, NOWHERE,
                    "write its library file again, with the objects in the order of the link");
        return;
    }
    if (!module->is_defined && declared.count > module->exports.count)
        module->exports = declared;
}

static uint64_t rank_of_part(const void *context, PartId id) {
    const Gatherer *gatherer = context;
    return gatherer->ranks[gatherer->object->parts.at[id].file];
}

static void add_exports(Gatherer *gatherer, const Indexes *order) {
    const Object *object = gatherer->object;
    gatherer->exports = ARENA_ARRAY(object->arena, ModuleExports, object->parts.count);
    FOR_EACH (export, &object->exports)
        VECTOR_PUSH(object->arena, &gatherer->exports[export->part], *export);
    FOR_EACH (id, order)
        if (!object->parts.at[*id].is_library)
            FOR_EACH (export, &gatherer->exports[*id])
                VECTOR_PUSH(object->arena, &module_of(gatherer, *id)->exports, *export);
    FOR_EACH (id, order)
        if (object->parts.at[*id].is_library)
            add_declarations(gatherer, *id);
    FOR_EACH (module, &gatherer->modules.all)
        if (module->exports.count > MAX_MODULE_EXPORTS)
            report_error(gatherer->diagnostics, module->where,
                         "the module '%s' has more than %d exports", module->alias,
                         MAX_MODULE_EXPORTS);
}

Modules gather_modules(const Object *object, const uint64_t *ranks, Diagnostics *diagnostics) {
    Arena *arena = object->arena;
    Gatherer gatherer = {object, ranks, diagnostics,
                         .modules.of_part = ARENA_ARRAY(arena, ModuleId, object->parts.count)};
    names_init(&gatherer.modules.aliases, arena);
    VECTOR_PUSH(arena, &gatherer.modules.all, (Module){.alias = ""});
    Indexes order = {0};
    for (PartId id = 1; id < object->parts.count; id++)
        VECTOR_PUSH(arena, &order, id);
    if (ranks)
        sort_by_key(arena, &order, rank_of_part, &gatherer);
    FOR_EACH (id, &order)
        add_part(&gatherer, *id);
    for (int libraries = 0; libraries <= 1; libraries++)
        FOR_EACH (property, &object->properties)
            if (is_in_library(&gatherer, property) == libraries)
                add_property(&gatherer, property);
    add_exports(&gatherer, &order);
    return gatherer.modules;
}

bool fixed_address_of(const Object *object, Operand operand, uint32_t *address) {
    const Symbol *symbol = &object->symbols.at[operand.symbol];
    const Unit *unit = &object->units.at[symbol->unit];
    bool is_pinned = symbol->kind == SYMBOL_LABEL && unit->flags & UNIT_PINNED;
    *address = (uint32_t)operand.addend +
               (is_pinned ? unit->address + unit_offset_of(unit, symbol->item) : 0);
    for (uint32_t i = 0; is_pinned && i < symbol->item; i++)
        is_pinned = !item_is_late(&unit->items.at[i]) && unit->items.at[i].kind != ITEM_ORG;
    if (symbol->kind == SYMBOL_CONSTANT)
        *address += (uint32_t)symbol->value;
    return !operand.part && (!operand.symbol || is_pinned || symbol->kind == SYMBOL_CONSTANT);
}

bool symbols_coincide(const Object *object, SymbolId a, SymbolId b) {
    const Symbol *left = &object->symbols.at[a], *right = &object->symbols.at[b];
    return a == b || (left->kind == SYMBOL_LABEL && right->kind == SYMBOL_LABEL &&
                      left->unit == right->unit && left->item == right->item);
}

static bool is_placed_by_linker(const Object *object, Place place) {
    uint32_t address;
    return place.kind > PLACE_MEMORY ||
           (place.kind == PLACE_MEMORY && !fixed_address_of(object, place.address, &address));
}

const Parameter *parameter_in_own_memory(const Object *object, const Proc *proc) {
    Parameters parameters = proc_parameters(object, proc);
    FOR_EACH (parameter, &parameters)
        if (parameter->role != PARAMETER_COUNT && (is_placed_by_linker(object, parameter->low) ||
                                                   is_placed_by_linker(object, parameter->high)))
            return parameter;
    return NULL;
}

void report_own_memory(const Object *object, const ModuleExport *export, Location where,
                       Diagnostics *diagnostics) {
    report_error(diagnostics, where,
                 "'%s' has a parameter in its module's own memory, where a client that is linked "
                 "apart cannot find it",
                 export_name(object, export));
    report_note(diagnostics, NOWHERE,
                "pass it in a register, on the stack, or at an address that is a number");
}
