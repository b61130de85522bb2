// as65 gives each string of a statement a section of its own. Here the labels of equal ones are
// moved to the first, and pruning then drops the others.
#include "common/names.h"
#include "ld65x/generate/nesting/nesting.h"
#include "ld65x/generate/nesting/rewriter.h"

bool is_string_unit(const Link *link, UnitId id) {
    const Unit *unit = &link->program.units.at[id];
    return unit->flags == UNIT_CONSTANT && unit->kind == UNIT_SECTION && unit->items.count == 1 &&
           unit->items.at->kind == ITEM_BYTES && unit->size == unit->bytes.count;
}

void share_strings(Link *link) {
    Object *program = &link->program;
    NameTable texts = {0};
    UnitId *firsts = NULL; // by NameId
    UnitId *shared = NULL;
    for (UnitId id = 1; id < program->units.count; id++) {
        if (!is_string_unit(link, id))
            continue;
        if (!shared) {
            names_init(&texts, link->arena);
            firsts = ARENA_ARRAY(link->arena, UnitId, program->units.count);
            shared = ARENA_ARRAY(link->arena, UnitId, program->units.count);
        }
        const Unit *unit = &program->units.at[id];
        Bytes key = {0}; // a module shares nothing with another
        bytes_append(link->arena, &key, &unit->part, sizeof unit->part);
        bytes_append(link->arena, &key, unit->bytes.at, unit->bytes.count);
        NameId text = names_intern(&texts, (const char *)key.at, key.count);
        shared[id] = firsts[text] = firsts[text] ? firsts[text] : id;
        link->units[id].unlisted = shared[id] != id;
    }
    FOR_EACH (symbol, &program->symbols)
        if (shared && symbol->kind == SYMBOL_LABEL && shared[symbol->unit])
            symbol->unit = shared[symbol->unit];
}
