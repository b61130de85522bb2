// The 65816 has 256 banks of 64 KB. Its program counter wraps within a bank, and jsr and jmp give
// only 16 bits of their target, so both stay in the bank that they are in. Loose code is its
// author's affair, but the linker chooses where procs lie, and so checks those.
#include "ld65x/place/verify/verify.h"
#include "ld65x/program/layout.h"
#include "ld65x/program/values.h"
#include "ld65x/program/walk.h"

enum {
    NEAR_JSR = 0x20,
    NEAR_JMP = 0x4c,
    MIRROR_DISTANCE = 0x40, // in banks; the SNES shows its ROM again at multiples of this
};

// The label whose low 16 bits the item gives to a jsr or a jmp, or NULL.
static const Symbol *near_target(const Link *link, const Unit *unit, const Item *item) {
    const Symbol *operand = &link->program.symbols.at[item->operand.symbol];
    if (item->kind != ITEM_VALUE || !(item->flags & ITEM_OTHER_CODE) || item == unit->items.at ||
        item[-1].kind != ITEM_BYTES || operand->kind != SYMBOL_EXPRESSION)
        return NULL;
    uint8_t opcode = unit->bytes.at[item[-1].first_byte + item[-1].size - 1];
    const Expression *node = &link->program.expressions.at[operand->expression];
    if ((opcode != NEAR_JSR && opcode != NEAR_JMP) || node->op != EXPR_LOW_WORD)
        return NULL;
    const Shape *shape = &link->workspace->shapes[node->left];
    return shape->is_simple ? operand_label(link, shape->operand) : NULL;
}

static const Area *area_holding(const Layout *layout, uint32_t address) {
    FOR_EACH (area, &layout->areas)
        if (extent_holds(area_extent(area), address) && area->last > area->start.value)
            return area;
    return NULL;
}

// The layout does not say which addresses are mirrors of others, as those of RAM often are.
static void check_near_transfer(const Link *link, UnitId id, const Item *item) {
    const Unit *unit = &link->program.units.at[id];
    const Symbol *label = near_target(link, unit, item);
    if (!label)
        return;
    uint32_t bank = item_address(link, id, unit_index_of(unit, item)) / ADDRESS_SPACE;
    uint32_t meant = label_address(link, label);
    uint32_t reached = bank * ADDRESS_SPACE + meant % ADDRESS_SPACE;
    bool is_sure = area_holding(link->layout, reached);
    if (reached == meant || (!is_sure && (!is_in_rom(link, label->unit) ||
                                          (meant / ADDRESS_SPACE - bank) % MIRROR_DISTANCE == 0)))
        return;
    (is_sure ? report_fault
             : report_warning)(link->diagnostics, WARN_CROSS_BANK, item->where,
                               "this stays in its bank and leads to $%06X, but %s is at $%06X",
                               reached, label_title(link, label), meant);
    report_note(link->diagnostics, NOWHERE, "use jsl or jml, or put both in one bank");
}

void check_long_addresses(const Link *link) {
    FOR_KEPT (id, link) {
        const Unit *unit = &link->program.units.at[*id];
        if (!must_stay_in_bank(link, unit))
            continue;
        Extent extent = unit_extent(link, *id);
        if (unit->size && extent.start / ADDRESS_SPACE !=
                              (extent.end - !link->units[*id].falls_into) / ADDRESS_SPACE)
            report_error(link->diagnostics, unit->where,
                         "%s at $%06X runs past the end of its bank", unit_title(link, *id),
                         extent.start);
        FOR_EACH (item, &unit->items)
            check_near_transfer(link, *id, item);
    }
}
