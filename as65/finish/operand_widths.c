// Type inference for memory operands. `.let [score] = 0` must store one byte or two, by how `score`
// was declared, and that may be further down. So the declarations are looked up at the end of the
// source. The type of an exported label goes into the object, for operands in other files.
#include "as65/assembler.h"
#include "common/formulas.h"
#include "common/landing.h"

// What the file does with a byte at a numeric address.
enum {
    USED_AS_WORD = 1, // by word[...], or as a pointer
    ASSIGNED_BY_LET = 2,
};

typedef struct {
    Assembler *as;
    const TypedName **types; // by EntryId
    uint8_t *uses;           // by address; found when first needed
} WidthInference;

static Value resolved(Assembler *as, const Item *item) {
    return resolve(as, operand_value(item->operand));
}

static bool is_in_memory(const Item *item) {
    unsigned source = item->form & ARGUMENT_SOURCE;
    return item->kind == ITEM_ARGUMENT && source != ARGUMENT_VALUE && source < ARGUMENT_A;
}

// Some values were not known on their lines.
static void find_negative_lines(Assembler *as, UnitId id) {
    const Item *items = unit_at(as, id)->items.at;
    UnitState *unit = &as->code.units.at[id];
    FOR_EACH (line, &unit->data) {
        for (uint32_t i = line->items.first; line->type <= TYPE_BYTE_PAIR && i < line->items.end;
             i++) {
            Value value = items[i].kind == ITEM_VALUE ? resolved(as, &items[i]) : number_value(0);
            line->is_negative |= !value.base && value.number < 0;
        }
        unit->data.at[line->table].table_is_negative |= line->is_negative;
    }
}

static const DataLine *line_of_item(const UnitState *unit, uint32_t item) {
    uint32_t low = 0, high = unit->data.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (unit->data.at[middle].items.end <= item)
            low = middle + 1;
        else
            high = middle;
    }
    return low < unit->data.count && unit->data.at[low].items.first <= item ? &unit->data.at[low]
                                                                            : NULL;
}

static bool is_negative_byte(const Unit *unit, const DataLine *line, const Item *item,
                             uint32_t skew) {
    return line->is_negative &&
           (item->kind != ITEM_BYTES || unit->bytes.at[item->first_byte + skew] > INT8_MAX);
}

// An index may begin before its table, as in [table-1,x].
static Referent data_at(const Assembler *as, Position label, int64_t offset, bool is_indexed) {
    const Unit *unit = unit_at(as, label.unit);
    const UnitState *state = &as->code.units.at[label.unit];
    Landing landing =
        find_landing(unit, label.unit, label.item, is_indexed && offset < 0 ? 0 : offset);
    uint32_t index = landing.unit ? skip_notes(unit, landing.item) : unit->items.count;
    if (index == unit->items.count)
        return (Referent){0};
    const Item *item = &unit->items.at[index];
    const DataLine *line = line_of_item(state, index);
    if (!line) // text, and tables of low or high bytes
        return (Referent){.type = item->kind == ITEM_VALUE   ? TYPE_BYTES
                                  : item->kind == ITEM_BYTES ? TYPE_SPACE
                                                             : TYPE_UNKNOWN,
                          .has_offset = true};
    return (Referent){
        (DeclaredType)line->type,
        unit_offset_of(unit, label.item) + offset - unit->items.at[line->items.first].offset,
        .is_negative = is_indexed ? state->data.at[line->table].table_is_negative
                                  : is_negative_byte(unit, line, item, landing.skew),
        .declared_at = {item->where.origin, item->where.line_and_column & ~(uint32_t)MAX_COLUMN}};
}

static EntryId typed_name(const WidthInference *inference, const Summand *summand) {
    EntryId id = summand->name;
    while (entry_at(inference->as, id)->flags & ENTRY_OUTER_ALIAS)
        id = outer_meaning(inference->as, id);
    return inference->types[id] ? id : NO_ENTRY;
}

// For an address that names a member of a structure, as `[hero+Hero.gold+1]` does: the member's
// type, and the offset into it, here 1. The address of the structure itself does not count towards
// the offset, and nor do multiples of its size.
static Referent within_member(const WidthInference *inference, const Summand *first,
                              const Summand *end, const Summand *member) {
    Assembler *as = inference->as;
    const Entry *entry = entry_at(as, typed_name(inference, member));
    const TypedName *name = inference->types[typed_name(inference, member)];
    Referent referent = {name->type, .declared_at = entry->where, .number = name->number,
                         .length = entry->extent};
    bool needs_base = !(entry->flags & ENTRY_ON_STACK);
    int64_t stride = 0, size = needs_base ? entry->extent : referent.type == TYPE_WORD ? 2 : 1;
    for (const Summand *summand = first; summand < end; summand++) {
        const Scope *scope = scope_at(as, entry_at(as, typed_name(inference, summand))->scope);
        Value value = resolve(as, summand->value);
        if (typed_name(inference, summand))
            stride = stride || !scope->is_record ? stride : scope->extent;
        else if (value.base || (needs_base && (summand < member || value.number >= size)))
            needs_base = false;
        else
            referent.offset = wrapping_sum(referent.offset, value.number);
        referent.has_offset |= summand > member && !value.base && !value.number;
    }
    if (stride)
        referent.offset = (referent.offset % stride + stride) % stride;
    if (referent.offset < 0 || referent.offset >= size)
        referent.type = stride ? TYPE_RECORD : TYPE_UNKNOWN;
    return referent;
}

static void note_numeric_use(const WidthInference *inference, const Item *item) {
    unsigned source = item->form & ARGUMENT_SOURCE;
    bool is_word = item->kind == ITEM_ARGUMENT
                       ? source == ARGUMENT_INDIRECT_Y ||
                             (source == ARGUMENT_MEMORY && argument_width(item) == 2)
                       : item_is_instruction(item) && item->kind != ITEM_DISPATCH &&
                             mode_reads_pointer(INSTRUCTIONS[item->instruction].mode);
    Value address =
        is_word || item->kind == ITEM_LET ? resolved(inference->as, item) : number_value(-1);
    if (!address.base && value_fits(address.number, 2, false))
        inference->uses[address.number] |= is_word ? USED_AS_WORD : ASSIGNED_BY_LET;
}

// `.let [pointer] = <text`, or a like statement beside one for the high byte, means just a byte.
static bool sets_low_byte(const WidthInference *inference, const Unit *unit, uint32_t index,
                          int64_t address) {
    uint32_t statement = skip_notes(unit, index);
    Arguments notes = formula_of(unit, statement);
    if (unit->items.at[statement].kind != ITEM_LET || notes.at != &unit->items.at[index])
        return false;
    for (const Item *note = notes.at + 1; note < notes.at + notes.count; note++)
        if (is_in_memory(note) && !resolved(inference->as, note).base &&
            resolved(inference->as, note).number == address)
            return false;
    return inference->uses[address + 1] & ASSIGNED_BY_LET ||
           resolved(inference->as, &notes.at[1]).part == PART_LOW;
}

static bool is_whole_word(WidthInference *inference, const Unit *unit, uint32_t index,
                          int64_t address) {
    Assembler *as = inference->as;
    if (!inference->uses) {
        inference->uses = ARENA_ARRAY(as->arena, uint8_t, UINT16_MAX + 2);
        FOR_EACH (other, &as->object.units)
            FOR_EACH (item, &other->items)
                note_numeric_use(inference, item);
    }
    return value_fits(address, 2, false) && inference->uses[address] & USED_AS_WORD &&
           !sets_low_byte(inference, unit, index, address);
}

// The linker finds the import's declaration, and refuses one that gives no width.
static void await_imported_width(Unit *unit, uint32_t index, Value address) {
    Item *note = &unit->items.at[index];
    if (!address.number && !(note->form & ARGUMENT_WIDTH) && !is_passed_whole(unit, index))
        note->flags |= ITEM_WIDTH_DUE;
}

// True if the name is an array's own, or an import's. Another may stand for `array + 0`.
static bool is_bare_name(Assembler *as, const Item *note, ItemRange range, EntryId base) {
    if (note->form & ARGUMENT_WIDTH || (note->form & ARGUMENT_SOURCE) != ARGUMENT_MEMORY ||
        range.end - range.first != 1)
        return false;
    EntryId id = as->code.summands.at[range.first].name;
    while (entry_at(as, id)->flags & ENTRY_OUTER_ALIAS)
        id = outer_meaning(as, id);
    return id && id == base &&
           (entry_at(as, id)->kind == ENTRY_IMPORT || typed_variable_at(as, id));
}

// What a memory operand refers to: the last typed name among its terms, or else the data at its
// label, or else a numeric address that the file uses as a word elsewhere.
static Referent find_referent(WidthInference *inference, Unit *unit, uint32_t index) {
    Assembler *as = inference->as;
    const Item *note = &unit->items.at[index];
    ItemRange range = as->code.addresses.at[entry_at(as, note->operand.symbol)->extent];
    const Summand *summands = as->code.summands.at;
    bool is_indexed = (note->form & ARGUMENT_SOURCE) != ARGUMENT_MEMORY;
    Value address = resolved(as, note);
    const Entry *base = entry_at(as, address.base);
    bool has_offset = range.end - range.first > 1;
    const Variable *variable = address.part ? NULL : typed_variable_at(as, address.base);
    if (as->native && is_bare_name(as, note, range, address.base))
        unit->items.at[index].flags |= ITEM_BARE;
    Referent declared = variable ? (Referent){variable->type,
                                              address.number,
                                              has_offset,
                                              .declared_at = base->where,
                                              .number = variable->number,
                                              .length = variable->length}
                                 : (Referent){0};
    if (variable && variable->type != TYPE_RECORD)
        return declared;
    for (uint32_t i = range.end; i-- > range.first;) {
        if (!typed_name(inference, &summands[i]))
            continue;
        Referent member =
            within_member(inference, summands + range.first, summands + range.end, &summands[i]);
        // The index goes from one structure to the next.
        if (is_indexed && (member.type == TYPE_WORD || member.type == TYPE_TWO_BYTES) &&
            !member.has_offset)
            member.type = TYPE_WORDS;
        if (is_indexed && member.type == TYPE_NUMBER && !member.offset && !member.has_offset) {
            member.type = TYPE_COLUMNS;
            member.length = 1;
        }
        member.is_negative = base->kind == ENTRY_LABEL && !address.part &&
                             data_at(as, base->position, address.number, false).is_negative;
        return member;
    }
    if (variable)
        return declared;
    if (base->kind == ENTRY_LABEL && !address.part) {
        Referent data = data_at(as, base->position, address.number, is_indexed);
        data.has_offset |= has_offset && !address.number;
        return data;
    }
    const OuterName *outer = address.part ? NULL : outer_name_of(as, address.base);
    if (outer)
        return (Referent){outer->type, address.number, has_offset && !address.number,
                          outer->is_signed, .declared_at = outer->where};
    if (base->kind == ENTRY_IMPORT && !is_indexed && !address.part)
        await_imported_width(unit, index, address);
    bool is_word = !address.base && !is_indexed && !has_offset &&
                   is_whole_word(inference, unit, index, address.number);
    return (Referent){.type = is_word ? TYPE_NUMERIC_WORD : TYPE_UNKNOWN};
}

// An operand holds only 31 bits and a sign, unless it has a type.
static void settle_late_constant(Assembler *as, Item *note) {
    Value value = resolved(as, note);
    const Entry *base = entry_at(as, value.base);
    if (base->kind == ENTRY_LABEL ? !typed_variable_at(as, value.base) : !value.base)
        note->flags &= ~(ItemFlags)ITEM_BARE;
    note->flags |= as->native && value.tree_low ? ITEM_INEXACT : 0;
    if (value.base || value.number == (int32_t)value.number)
        return;
    if (!value_fits(value.number, MAX_NUMBER_SIZE, true)) {
        report_error(as->diagnostics, note->where, "%lld does not fit in 32 bits",
                     (long long)value.number);
        return;
    }
    Item constant = constant_note(as, value, note->where);
    note->operand = constant.operand;
    note->type = constant.type;
}

// Then only the linker knows whether the formula is typed.
static bool reads_import(Assembler *as, Arguments notes) {
    FOR_EACH (note, &notes)
        if (is_in_memory(note) && entry_at(as, resolved(as, note).base)->kind <= ENTRY_IMPORT)
            return true;
    return false;
}

// The test of a .while is emitted twice, so an operand is marked once an error is reported for it.
static void infer_unit(WidthInference *inference, Unit *unit) {
    Diagnostics *diagnostics = inference->as->diagnostics;
    for (uint32_t i = 0; i < unit->items.count; i++) {
        Item *note = &unit->items.at[i];
        if (note->kind == ITEM_ARGUMENT && note->form == ARGUMENT_VALUE && note->operand.symbol)
            settle_late_constant(inference->as, note);
        if (item_has_formula(note) && !reads_import(inference->as, formula_of(unit, i)))
            check_wide_constants(diagnostics, formula_of(unit, i));
        if (!is_in_memory(note) || (note->form & ARGUMENT_SOURCE) == ARGUMENT_INDIRECT_Y)
            continue;
        Entry *address = entry_at(inference->as, note->operand.symbol);
        unsigned errors = diagnostics->error_count;
        if (!(address->flags & ENTRY_REPORTED))
            *note = settle_width(diagnostics, unit, i, find_referent(inference, unit, i));
        address->flags |= diagnostics->error_count > errors ? ENTRY_REPORTED : 0;
    }
}

static void type_exports(Assembler *as) {
    FOR_EACH (symbol, &as->object.symbols) {
        if (symbol->kind != SYMBOL_LABEL || !(symbol->flags & SYMBOL_EXPORTED) || symbol->type)
            continue;
        Referent data = data_at(as, (Position){symbol->unit, .item = symbol->item}, 0, true);
        symbol->type = (uint8_t)(data.has_offset && data.type ? TYPE_BYTES : data.type);
        symbol->flags |= data.is_negative ? SYMBOL_NEGATIVE : 0;
    }
}

void infer_operand_widths(Assembler *as) {
    if (!as->code.addresses.count && !as->symbols.exports.count && !as->code.arguments.at)
        return;
    for (UnitId id = 1; id < as->object.units.count; id++)
        find_negative_lines(as, id);
    type_exports(as);
    if (!as->code.addresses.count && !as->code.arguments.at)
        return;
    WidthInference inference = {
        as, .types = ARENA_ARRAY(as->arena, const TypedName *, as->symbols.entries.count)};
    FOR_EACH (name, &as->code.typed_names)
        inference.types[name->entry] = name;
    FOR_EACH (unit, &as->object.units)
        infer_unit(&inference, unit);
}
