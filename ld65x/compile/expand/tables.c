#include "ld65x/compile/expand/tables.h"

#include "ld65x/program/editor.h"

#include <string.h>

// These limits keep the time linear. Past them, tables are just not shared.
enum {
    MOST_SEARCHED = 64,
    INTERESTS = 1024,
};

typedef struct {
    SymbolId symbol;
    const Operand *bytes;
    unsigned count;
} Table;

typedef struct {
    uint64_t hash;
    uint32_t sites, last_site;
} Interest;

struct Tables {
    Arena *arena;
    Compilation *compilation;
    VECTOR(Table) made;
    Interest interests[INTERESTS];
};

Tables *start_tables(Arena *arena, Compilation *compilation) {
    Tables *tables = ARENA_NEW(arena, Tables);
    tables->arena = arena;
    tables->compilation = compilation;
    return tables;
}

static bool are_equal(const Operand *a, const Operand *b, unsigned count) {
    while (count && operands_are_equal(a[count - 1], b[count - 1]))
        count--;
    return !count;
}

static SymbolId make_table(Tables *tables, const Operand *bytes, unsigned count) {
    Compilation *compilation = tables->compilation;
    uint8_t numbers[UINT8_MAX + 1];
    bool has_addresses = false;
    for (unsigned i = 0; i < count; i++) {
        numbers[i] = (uint8_t)bytes[i].addend;
        has_addresses |= bytes[i].symbol != NO_SYMBOL;
        // A pointer that is loaded from here no longer shows where it leads.
        if (global_named(compilation, bytes[i].symbol))
            compilation->globals.at[global_named(compilation, bytes[i].symbol)].escapes = true;
    }
    const char *name = arena_format(tables->arena, "__table%u", tables->made.count + 1);
    GlobalId id = add_global(compilation, name, numbers, count, true);
    const Global *global = &compilation->globals.at[id];
    if (has_addresses)
        clear_items(compilation->link, global->unit);
    for (unsigned i = 0; has_addresses && i < count; i++)
        append_item(compilation->link, global->unit,
                    (Item){.operand = bytes[i], .size = 1, .kind = ITEM_VALUE});
    return global->symbol;
}

Operand table_with(Tables *tables, const Operand *bytes, unsigned count) {
    for (uint32_t i = tables->made.count; i-- && tables->made.count - i <= MOST_SEARCHED;) {
        const Table *table = &tables->made.at[i];
        for (unsigned offset = 0; offset + count <= table->count; offset++)
            if (are_equal(table->bytes + offset, bytes, count))
                return (Operand){.symbol = table->symbol, .addend = (int32_t)offset};
    }
    Operand *copy = ARENA_ARRAY(tables->arena, Operand, count);
    memcpy(copy, bytes, count * sizeof *copy);
    Table table = {make_table(tables, bytes, count), copy, count};
    VECTOR_PUSH(tables->arena, &tables->made, table);
    return (Operand){.symbol = table.symbol};
}

unsigned ask_for_table(Tables *tables, uint32_t site, const Operand *bytes, unsigned count) {
    uint64_t hash = count;
    for (unsigned i = 0; i < count; i++)
        hash = (hash + ((uint64_t)bytes[i].symbol << 24) + ((uint64_t)bytes[i].part << 20) +
                (uint16_t)bytes[i].addend) *
               0x9e3779b97f4a7c15;
    Interest *interest = &tables->interests[(hash >> 40) % INTERESTS];
    if (interest->hash != hash)
        *interest = (Interest){.hash = hash};
    if (site > interest->last_site) {
        interest->sites++;
        interest->last_site = site;
    }
    return interest->sites ? interest->sites : 1;
}
