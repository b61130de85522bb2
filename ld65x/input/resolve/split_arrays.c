#include "ld65x/input/resolve/split_arrays.h"

#include "common/widths.h"

enum {
    INDEX_REACH = UINT8_MAX + 1
};

static bool is_split(const Symbol *label) {
    return label->type == TYPE_RECORD_COLUMNS ||
           (label->type == TYPE_COLUMNS && number_type(label->number).size > 1);
}

// Code that clears or copies all of an array needs its start, its end, and each 256 bytes between.
static bool points_within(const Symbol *array, int32_t offset) {
    return offset > 0 && (uint32_t)offset < array->size && offset % INDEX_REACH;
}

// In a statement, `[words+3]` is a whole element, and settle_width has judged it.
static bool takes_bytes(const Item *item, const Symbol *array) {
    return item->kind != ITEM_ARGUMENT || item->form == ARGUMENT_VALUE ||
           (array->type == TYPE_COLUMNS && argument_width(item) < number_type(array->number).size);
}

static void check_item(const Link *link, const Item *item) {
    if (item_is_statement(item) ||
        (item->kind != ITEM_ARGUMENT && item->kind != ITEM_VALUE && !item_is_instruction(item)))
        return;
    const Symbol *array = operand_label(link, whole_address(item->operand));
    if (!array || !is_split(array) || !points_within(array, item->operand.addend) ||
        !takes_bytes(item, array))
        return;
    const char *name = array->name;
    report_error(link->diagnostics, item->where,
                 "'%s' is split by byte, so an offset from it finds no %s", name,
                 array->type == TYPE_COLUMNS ? "byte of an element" : "member or element");
    report_note(link->diagnostics, array->where, "it is declared here");
    if (array->type == TYPE_COLUMNS)
        report_note(link->diagnostics, NOWHERE,
                    "name the byte, as in %s.hi,x, or %s.lo+3 for element 3", name, name);
    else
        report_note(link->diagnostics, NOWHERE,
                    "name the member, as in %s.MEMBER,x, or %s.MEMBER+3 for element 3", name, name);
}

void check_split_offsets(const Link *link) {
    bool has_any = false;
    FOR_EACH (symbol, &link->program.symbols)
        has_any |= is_split(symbol);
    if (!has_any)
        return;
    FOR_EACH (unit, &link->program.units)
        FOR_EACH (item, &unit->items)
            check_item(link, item);
}
