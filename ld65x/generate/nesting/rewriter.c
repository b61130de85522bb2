#include "ld65x/generate/nesting/rewriter.h"

#include "ld65x/generate/builder/generator.h"

#define LEADING_KINDS                                                                              \
    (KIND_BIT(ITEM_OWN) | KIND_BIT(ITEM_CALLS) | KIND_BIT(ITEM_MASKED) | KIND_BIT(ITEM_EXECREG))

uint32_t start_of_statement(const Unit *unit, uint32_t index) {
    uint32_t first = index - formula_of(unit, index).count;
    while (first && KIND_BIT(unit->items.at[first - 1].kind) & LEADING_KINDS)
        first--;
    return first;
}

Rewriter begin_rewrite(Link *link, UnitId id, uint32_t statement) {
    const Unit *unit = &link->program.units.at[id];
    uint32_t first = start_of_statement(unit, statement);
    Arguments lead = {unit->items.at + first,
                      statement - formula_of(unit, statement).count - first};
    return (Rewriter){link, id, unit->items.at[statement], .lead = lead};
}

void replace_with_written(Editor *editor, const Rewriter *rewriter, uint32_t first, uint32_t last) {
    for (uint32_t i = first; i < last; i++)
        remove_item(editor, rewriter->unit, i);
    Replacement *replacement = replace_item(editor, rewriter->unit, last);
    replacement->items = rewriter->items;
    replacement->labels = rewriter->labels;
}

void relist_calls(Link *link, UnitId id) {
    const Unit *unit = &link->program.units.at[id];
    Indexes calls = {0};
    FOR_EACH (item, &unit->items)
        if (item->kind == ITEM_CALL)
            VECTOR_PUSH(link->arena, &calls, unit_index_of(unit, item));
    link->units[id].calls = calls;
}

Item item_like(const Rewriter *rewriter, ItemKind kind, Mnemonic mnemonic, Mode mode) {
    InstructionId id = rewriter->statement.instruction < CMOS_PAGE ? 0 : CMOS_PAGE;
    while (INSTRUCTIONS[id].mnemonic != mnemonic || INSTRUCTIONS[id].mode != mode)
        id++;
    return (Item){.where = rewriter->statement.where,
                  .size = INSTRUCTIONS[id].size,
                  .flags = ITEM_GENERATED,
                  .instruction = id,
                  .kind = (uint8_t)kind};
}

void write_piece(Rewriter *rewriter, Item item) {
    VECTOR_PUSH(rewriter->link->arena, &rewriter->items, item);
    rewriter->link->units[rewriter->unit].has_formulas |= item_is_statement(&item);
}

// .own holds for all the parts of a statement, .masked and .execregs for each of its calls, and
// .calls only for the call that it was written before.
void write_statement_item(Rewriter *rewriter, Arguments notes, Item piece) {
    FOR_EACH (note, &rewriter->lead)
        if (note->kind == ITEM_OWN ||
            (piece.kind == ITEM_CALL && (note->kind != ITEM_CALLS || !(piece.flags & ITEM_NESTED))))
            write_piece(rewriter, *note);
    FOR_EACH (note, &notes)
        write_piece(rewriter, *note);
    write_piece(rewriter, piece);
    if (item_has_formula(&piece))
        check_wide_constants(rewriter->link->diagnostics, notes);
}

void write_let(Rewriter *rewriter, Item target, Arguments value) {
    Items notes = {0};
    VECTOR_PUSH(rewriter->link->arena, &notes, target);
    FOR_EACH (note, &value)
        VECTOR_PUSH(rewriter->link->arena, &notes, *note);
    Item store = item_like(rewriter, ITEM_LET, OP_STA, MODE_ABS);
    if ((target.form & ARGUMENT_SOURCE) == ARGUMENT_MEMORY)
        store.operand = target.operand;
    write_statement_item(rewriter, notes_of(&notes), store);
}

void write_copy(Rewriter *rewriter, Item target, Item value) {
    write_let(rewriter, target, (Arguments){&value, 1});
}

SymbolId unplaced_label(const Rewriter *rewriter) {
    SymbolId label = add_label(rewriter->link, rewriter->unit, 0);
    rewriter->link->program.symbols.at[label].flags = SYMBOL_STRUCTURAL;
    return label;
}

void put_label_here(Rewriter *rewriter, SymbolId label) {
    VECTOR_PUSH(rewriter->link->arena, &rewriter->labels,
                (Membership){label, rewriter->items.count});
}

// More than two bytes need a type.
Item memory_note(const Rewriter *rewriter, Operand address, uint32_t size, TypeCode type) {
    return (Item){.operand = address,
                  .where = rewriter->statement.where,
                  .form = ARGUMENT_MEMORY | (size == 1 ? ARGUMENT_BYTE : ARGUMENT_WORD),
                  .kind = ITEM_ARGUMENT,
                  .type =
                      type || size <= 2 ? type : type_code((NumberType){.size = (uint8_t)size})};
}

// It stays out of zero page, which it could make overflow, unless -O finds room there.
Item new_intermediate(const Rewriter *rewriter, uint32_t size, TypeCode type) {
    Link *link = rewriter->link;
    const Unit *home = &link->program.units.at[rewriter->unit];
    Unit unit = {.name = arena_format(link->arena, "%s.(value)", home->name),
                 .where = rewriter->statement.where,
                 .owner = home->owner,
                 .part = home->part,
                 .file = home->file,
                 .kind = UNIT_TEMPORARY};
    bool is_kept = link->units[rewriter->unit].kept;
    bool is_absolute = has_storage(link, STORAGE_ABSOLUTE) || !has_storage(link, STORAGE_ZERO_PAGE);
    SymbolId label = add_labelled_space(
        link, unit, size, is_absolute ? STORAGE_ABSOLUTE : STORAGE_ZERO_PAGE,
        (LinkedUnit){.is_intermediate = true, .kept_by = rewriter->unit, .kept_at = unit.where});
    LinkedUnit *linked = &link->units[link->program.symbols.at[label].unit];
    linked->kept = is_kept;
    linked->unlisted = true;
    return memory_note(rewriter, (Operand){.symbol = label}, size, type);
}

Item register_note(const Rewriter *rewriter, RegisterSet low, RegisterSet high) {
    int upper = high ? ARGUMENT_HIGH_A * (1 + register_number(high)) : 0;
    return (Item){.where = rewriter->statement.where,
                  .form = (ArgumentForm)((ARGUMENT_A + register_number(low)) | upper),
                  .kind = ITEM_ARGUMENT};
}

Item number_note(const Rewriter *rewriter, int32_t number) {
    return (Item){
        .operand.addend = number, .where = rewriter->statement.where, .kind = ITEM_ARGUMENT};
}

void write_saves(Rewriter *rewriter, RegisterSet registers, Item copies[3]) {
    for (unsigned i = 0; i < 3; i++) {
        if (!(registers & REG_A << i))
            continue;
        copies[i] = new_intermediate(rewriter, 1, UNTYPED);
        write_copy(rewriter, copies[i], register_note(rewriter, (RegisterSet)(REG_A << i), 0));
    }
}

void write_restores(Rewriter *rewriter, RegisterSet registers, const Item copies[3]) {
    for (unsigned i = 0; i < 3; i++)
        if (registers & REG_A << i)
            write_copy(rewriter, register_note(rewriter, (RegisterSet)(REG_A << i), 0), copies[i]);
}
