// Goes once through the program for the operands that may count on a neighbour, and hands them to
// those who can tell.
#include "ld65x/analysis/neighbours/neighbours.h"

#include "ld65x/input/read/inputs.h"

typedef enum {
    SYMBOL_IS_INSIDE, // a label with at least a word of its unit after it; or no address
    SYMBOL_IS_AT_EDGE,
    SYMBOL_MAY_SPAN, // a loose label, or an expression
} Interest;

static bool has_movable_units(const Link *link) {
    FOR_EACH (unit, &link->program.units)
        if ((unit->kind == UNIT_PROC || unit->kind == UNIT_SECTION) &&
            !(unit->flags & UNIT_FROM_C) && !is_support_file(link, unit->file))
            return true;
    return false;
}

// By SymbolId. It spares most items a look at their symbol, which is seldom in the cache.
static const uint8_t *find_interests(const Link *link) {
    uint8_t *interests = ARENA_ARRAY(link->arena, uint8_t, link->program.symbols.count);
    uint8_t *next = interests;
    FOR_EACH (symbol, &link->program.symbols) {
        const Unit *unit = &link->program.units.at[symbol->unit];
        if (symbol->kind != SYMBOL_LABEL)
            *next = symbol->kind == SYMBOL_EXPRESSION ? SYMBOL_MAY_SPAN : SYMBOL_IS_INSIDE;
        else if (unit->kind == UNIT_SEGMENT)
            *next = SYMBOL_MAY_SPAN;
        else if (unit->kind == UNIT_SECTION && label_offset(link, symbol) + 1 >= unit->size)
            *next = SYMBOL_IS_AT_EDGE;
        next++;
    }
    return interests;
}

static void list_mentions(Neighbours *neighbours, Mentions *spans, Mentions *offsets) {
    const Link *link = neighbours->link;
    const uint8_t *interests = find_interests(link);
    for (UnitId id = 1; id < neighbours->unit_count; id++) {
        const Unit *unit = &link->program.units.at[id];
        if (unit->kind == UNIT_TEMPORARY || unit->flags & UNIT_FROM_C ||
            is_support_file(link, unit->file))
            continue;
        FOR_EACH (item, &unit->items) {
            Operand operand = item->operand;
            if (!operand.symbol || (item_is_note(item) && item->kind != ITEM_ARGUMENT))
                continue;
            if (interests[operand.symbol] == SYMBOL_MAY_SPAN)
                VECTOR_PUSH(link->arena, spans, (Mention){id, item});
            if (item_has_index(item) || goes_through_pointer(item))
                VECTOR_PUSH(link->arena, &neighbours->indexed, (Mention){id, item});
            if (!item_has_index(item) &&
                (operand.addend || interests[operand.symbol] ||
                 (operand.part && (adds_to_address(item) || is_comparison(item)))))
                VECTOR_PUSH(link->arena, offsets, (Mention){id, item});
        }
    }
}

Neighbours *find_neighbours(Link *link) {
    if (!has_movable_units(link))
        return NULL;
    Neighbours *neighbours = ARENA_NEW(link->arena, Neighbours);
    *neighbours = (Neighbours){link, .unit_count = link->program.units.count, .is_pruning = true};
    list_rows(neighbours);
    Mentions spans = {0}, offsets = {0};
    list_mentions(neighbours, &spans, &offsets);
    claim_spans(neighbours, &spans);
    FOR_EACH (mention, &offsets)
        claim_offset(neighbours, *mention);
    VECTOR_RELEASE(link->arena, &spans);
    VECTOR_RELEASE(link->arena, &offsets);

    Memberships users = {0};
    for (uint32_t i = 0; i < neighbours->claims.count; i++)
        VECTOR_PUSH(link->arena, &users, (Membership){neighbours->claims.at[i].user, i});
    neighbours->claims_by_user = groups_build(link->arena, &users, neighbours->unit_count);
    return neighbours;
}
