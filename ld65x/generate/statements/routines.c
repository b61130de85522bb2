// The routines that multiply and divide are those of C's library. They work in temporaries, so each
// context calls a copy with cells of its own, and an interrupt cannot spoil a product. But what C
// has linked for the main program alone serves its statements too.
#include "ld65x/generate/statements/coder.h"
#include "ld65x/program/layout.h"

static Copy *find_copy(const Coder *coder, UnitId original) {
    FOR_EACH (copy, &coder->workshop->copies)
        if (copy->original == original)
            return copy;
    return NULL;
}

static const Unit *unit_at(const Coder *coder, UnitId id) {
    return &coder->generator->link->program.units.at[id];
}

static UnitId unit_named(const Coder *coder, SymbolId symbol) {
    return coder->generator->link->program.symbols.at[symbol].unit;
}

static bool is_copied(const Item *item) {
    return item->size || item->kind == ITEM_FRESH || item->kind == ITEM_BOUND ||
           item->kind == ITEM_UNREACHABLE;
}

static bool is_for_main_program(const Generator *generator, UnitId id) {
    NodeId node = node_of_item(generator->graph, id, 0);
    return node && sole_context(generator, node) == MAIN_CONTEXT;
}

// Any routine may use the temporaries of its file, so all that are linked must be the main
// program's.
static bool can_be_shared(const Coder *coder, UnitId original) {
    const Generator *generator = coder->generator;
    const Link *link = generator->link;
    if (!link->units[original].kept || coder->site->context != MAIN_CONTEXT ||
        generator->graph->switches)
        return false;
    for (UnitId id = 1; id < generator->written_units; id++)
        if (link->units[id].kept && unit_at(coder, id)->kind == UNIT_PROC &&
            unit_at(coder, id)->file == unit_at(coder, original)->file &&
            !is_for_main_program(generator, id))
            return false;
    return true;
}

static Operand copied_operand(Coder *coder, Operand original);

static bool leaves_zero_page(Coder *coder, const Item *item) {
    if (!item_is_instruction(item) ||
        (instruction_of(item)->mode != MODE_ZP && instruction_of(item)->mode != MODE_ZP_X))
        return false;
    SymbolId copy = copied_operand(coder, item->operand).symbol;
    return !(coder->generator->link->program.symbols.at[copy].flags & SYMBOL_ZEROPAGE);
}

// `sty zp,x` has no longer form, so Y goes by way of A. No routine tests N or Z after one.
static const Mnemonic WAY_ROUND[] = {OP_PHA, OP_TYA, OP_STA, OP_PLA};

static bool goes_round(Coder *coder, const Item *item) {
    return leaves_zero_page(coder, item) &&
           instruction_widened(item->instruction) == NO_INSTRUCTION;
}

static void copy_way_round(Coder *coder, UnitId copy, const Item *store) {
    for (size_t i = 0; i < COUNT_OF(WAY_ROUND); i++) {
        bool stores = WAY_ROUND[i] == OP_STA;
        Item item = {.operand = stores ? copied_operand(coder, store->operand) : (Operand){0},
                     .where = store->where,
                     .instruction = site_instruction(coder->generator, coder->site, WAY_ROUND[i],
                                                     stores ? MODE_ABS_X : MODE_IMPLIED),
                     .kind = ITEM_INSTRUCTION,
                     .flags = ITEM_GENERATED};
        item.size = instruction_of(&item)->size;
        append_item(coder->generator->link, copy, item);
    }
}

// An operand that moves out of zero page needs a longer instruction, and its branches a longer
// reach.
static void copy_item(Coder *coder, UnitId copy, Item item) {
    Link *link = coder->generator->link;
    if (goes_round(coder, &item)) {
        copy_way_round(coder, copy, &item);
        return;
    }
    if (leaves_zero_page(coder, &item))
        item.instruction = instruction_widened(item.instruction);
    item.flags = (item.flags & ITEM_SIGNED) | ITEM_GENERATED;
    if (operand_label(link, item.operand))
        item.operand = copied_operand(coder, item.operand);
    if (item_is_instruction(&item)) {
        Mode mode = instruction_of(&item)->mode;
        item.kind = mode == MODE_RELATIVE ? ITEM_LONG_BRANCH : ITEM_INSTRUCTION;
        item.size = instruction_of(&item)->size;
    }
    append_item(link, copy, item);
}

// One that runs on into another jumps there.
static void copy_routine(Coder *coder, UnitId original) {
    Generator *generator = coder->generator;
    Link *link = generator->link;
    Unit pattern = *unit_at(coder, original);
    bool has_code_segment = find_segment(link->layout, "CODE") != NO_SEGMENT;
    Unit unit = {.name = pattern.name,
                 .segment = has_code_segment ? "CODE" : unit_at(coder, coder->site->unit)->segment,
                 .where = pattern.where,
                 .file = pattern.file,
                 .kind = UNIT_SECTION};
    LinkedUnit linked = {.kept = true,
                         .kept_by = coder->site->unit,
                         .kept_at = site_item(generator, coder->site)->where};
    UnitId id = add_unit(link, unit, linked);
    Copy copy = {original, .copy = add_label(link, id, 0)};
    for (uint32_t i = 0, place = 0; i <= pattern.items.count; i++) {
        VECTOR_PUSH(generator->arena, &copy.places, place);
        if (i < pattern.items.count && is_copied(&pattern.items.at[i]))
            place += goes_round(coder, &pattern.items.at[i]) ? (uint32_t)COUNT_OF(WAY_ROUND) : 1;
    }
    VECTOR_PUSH(generator->arena, &coder->workshop->copies, copy);
    FOR_EACH (item, &pattern.items)
        if (is_copied(item))
            copy_item(coder, id, *item);
    if (pattern.then)
        copy_item(coder, id,
                  (Item){.operand.symbol = pattern.then,
                         .where = pattern.where,
                         .instruction = site_instruction(generator, coder->site, OP_JMP, MODE_ABS),
                         .kind = ITEM_INSTRUCTION});
}

static Operand copied_operand(Coder *coder, Operand original) {
    Link *link = coder->generator->link;
    Symbol label = link->program.symbols.at[original.symbol];
    if (!find_copy(coder, label.unit) && can_be_shared(coder, label.unit))
        VECTOR_PUSH(coder->generator->arena, &coder->workshop->copies,
                    (Copy){.original = label.unit});
    if (find_copy(coder, label.unit) && !find_copy(coder, label.unit)->copy)
        return original;
    if (unit_at(coder, label.unit)->kind != UNIT_TEMPORARY) {
        if (!find_copy(coder, label.unit))
            copy_routine(coder, label.unit);
        const Copy *copy = find_copy(coder, label.unit);
        uint32_t place = copy->places.at[label.item];
        original.symbol =
            place ? add_label(link, unit_named(coder, copy->copy), place) : copy->copy;
        return original;
    }
    if (!find_copy(coder, label.unit)) {
        Copy copy = {label.unit,
                     .copy = add_cells(coder, "operand", unit_at(coder, label.unit)->size, false)};
        VECTOR_PUSH(coder->generator->arena, &coder->workshop->copies, copy);
    }
    return (Operand){find_copy(coder, label.unit)->copy,
                     .addend = (int32_t)operand_offset(link, original)};
}

// Notes the cells that a routine works in, with those of all that it leads to.
static void list_cells_of(Coder *coder, UnitId original, Indexes *seen) {
    Arena *arena = coder->generator->arena;
    FOR_EACH (id, seen)
        if (*id == original)
            return;
    VECTOR_PUSH(coder->generator->fragment_arena, seen, original);
    const Unit *unit = unit_at(coder, original);
    FOR_EACH (item, &unit->items) {
        if (!is_copied(item) || !operand_label(coder->generator->link, item->operand))
            continue;
        UnitId named = unit_named(coder, item->operand.symbol);
        if (unit_at(coder, named)->kind != UNIT_TEMPORARY)
            list_cells_of(coder, named, seen);
        else if (!item_is_indexed(item))
            list_cell(arena, &coder->used_cells, copied_operand(coder, item->operand));
        else
            for (int32_t i = 0; i < (int32_t)unit_at(coder, named)->size; i++)
                list_cell(arena, &coder->used_cells,
                          (Operand){find_copy(coder, named)->copy, .addend = i});
    }
    if (unit->then)
        list_cells_of(coder, unit_named(coder, unit->then), seen);
}

Operand own_copy(Coder *coder, Operand original) {
    Operand copy = copied_operand(coder, original);
    UnitId unit = unit_named(coder, original.symbol);
    if (coder->site->context == MAIN_CONTEXT && !coder->generator->graph->switches)
        return copy; // nothing can re-enter it
    if (unit_at(coder, unit)->kind == UNIT_TEMPORARY)
        list_cell(coder->generator->arena, &coder->used_cells, copy);
    else
        list_cells_of(coder, unit, &(Indexes){0});
    return copy;
}
