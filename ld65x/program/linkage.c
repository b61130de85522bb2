#include "ld65x/program/linkage.h"

#include "ld65x/program/exports.h"

#include <string.h>

static void add_dependencies(const Link *link, ProcId proc, NameTable *aliases) {
    for (const char *list = link->program.procs.at[proc].depends; *list; list += *list == ',') {
        size_t length = strcspn(list, ",");
        names_intern(aliases, list, length);
        list += length;
    }
}

NameTable find_dependencies(const Link *link, const Way *way) {
    NameTable aliases;
    names_init(&aliases, link->arena);
    add_dependencies(link, way->export.proc, &aliases);
    for (NameId id = 1; id < aliases.names.count; id++)
        FOR_EACH (export, &module_at(link, module_named(link, aliases.names.at[id].text))->exports)
            add_dependencies(link, export->proc, &aliases);
    return aliases;
}

const bool *modules_reached_by(const Link *link, Arena *arena, const Way *way) {
    NameTable aliases = find_dependencies(link, way);
    bool *is_reached = ARENA_ARRAY(arena, bool, link->linkage->linked.count);
    for (NameId id = 1; id < aliases.names.count; id++)
        is_reached[module_named(link, aliases.names.at[id].text)] = true;
    for (ModuleId id = 1; id < link->linkage->linked.count; id++)
        is_reached[id] |= is_reached[NO_MODULE];
    return is_reached;
}

ModuleId module_named(const Link *link, const char *alias) {
    return find_module(&link->linkage->modules, alias, strlen(alias));
}

const Symbol *kept_loader_call(const Link *link, const char *name) {
    const Symbol *label = &link->program.symbols.at[find_export(link, name)];
    return link->linkage->lists && link->units[label->unit].kept ? label : NULL;
}
