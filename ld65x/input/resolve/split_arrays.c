#include "ld65x/input/resolve/split_arrays.h"

#include "common/specs.h"
#include "ld65x/input/resolve/fold.h"

#include <string.h>

enum {
    INDEX_REACH = UINT8_MAX + 1
};

bool label_is_split(const Symbol *label) {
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

typedef struct {
    const Link *link;
    bool *is_split; // by UnitId
} Checker;

// The label, if it is in an array that is split.
static const Symbol *array_at(const Checker *checker, Operand operand) {
    const Symbol *label = operand_label(checker->link, whole_address(operand));
    return label && checker->is_split[label->unit] &&
                   (label->type == TYPE_COLUMNS || label->type == TYPE_RECORD_COLUMNS)
               ? label
               : NULL;
}

static void report(const Link *link, Location where, const Symbol *array, const char *fault,
                   const char *cure) {
    report_error(link->diagnostics, where, "'%s' %s", array->name, fault);
    report_note(link->diagnostics, array->where, "it is declared here");
    report_note(link->diagnostics, NOWHERE, "%s", cure);
}

static void report_offset(const Link *link, Location where, const Symbol *array) {
    const char *name = array->name;
    if (array->type == TYPE_COLUMNS)
        report(link, where, array,
               "is split by byte, so an offset from it finds no byte of an element",
               arena_format(link->arena, "name the byte, as in %s.hi,x, or %s.lo+3 for element 3",
                            name, name));
    else
        report(link, where, array,
               "is split by byte, so an offset from it finds no member or element",
               arena_format(link->arena,
                            "name the member, as in %s.MEMBER,x, or %s.MEMBER+3 for element 3",
                            name, name));
}

static bool is_in_memory(const Item *item) {
    return item->kind == ITEM_ARGUMENT ? item->form != ARGUMENT_VALUE : item_accesses_memory(item);
}

static bool reads_pointer(const Item *item) {
    return item->kind == ITEM_ARGUMENT
               ? (item->form & ARGUMENT_SOURCE) == ARGUMENT_INDIRECT_Y
               : item_is_instruction(item) &&
                     mode_reads_pointer(INSTRUCTIONS[item->instruction].mode);
}

// What lies beside a column is another member, or another byte. An index may begin before it.
static bool leaves_column(const Item *item, const Symbol *column) {
    bool is_indexed = item->kind == ITEM_ARGUMENT
                          ? (item->form & ARGUMENT_SOURCE) != ARGUMENT_MEMORY
                          : item_is_indexed(item);
    int32_t offset = item->operand.addend;
    return offset < 0 ? !is_indexed : (uint32_t)offset >= symbol_length(column);
}

static void check_item(const Checker *checker, const Item *item) {
    const Link *link = checker->link;
    if (item_is_statement(item) ||
        (item->kind != ITEM_ARGUMENT && item->kind != ITEM_VALUE && !item_is_instruction(item)))
        return;
    const Symbol *array = array_at(checker, item->operand);
    if (!array)
        return;
    bool is_wider = item->kind == ITEM_ARGUMENT && array->type == TYPE_COLUMNS &&
                    is_in_memory(item) && argument_width(item) > number_type(array->number).size;
    if (reads_pointer(item) && symbol_length(array) != 1)
        report(link, item->where, array, "is split by byte, so no pointer lies in it",
               arena_format(link->arena, "copy one to a u16 first, as in .let [pointer] = [%s,x]",
                            array->name));
    else if (label_is_split(array) && takes_bytes(item, array)) {
        if (points_within(array, item->operand.addend))
            report_offset(link, item->where, array);
    } else if (is_wider)
        report(link, item->where, array, "is a column of bytes, so the next is of another element",
               "leave out the width, or declare the member with the wider type");
    else if (array->type == TYPE_COLUMNS && is_in_memory(item) && leaves_column(item, array))
        report(link, item->where, array,
               arena_format(link->arena, "has elements 0 to %u, so %d is outside it",
                            symbol_length(array) - 1, item->operand.addend),
               "an offset counts elements; name each member and each byte by itself");
}

static void check_step(const Checker *checker, SymbolId id) {
    const Link *link = checker->link;
    const Symbol *array = array_at(checker, fold_operand(link, (Operand){.symbol = id}));
    if (array && array->type == TYPE_COLUMNS)
        report(link, link->program.symbols.at[id].where, array,
               "is a column, so its elements do not lie the size of a structure apart",
               arena_format(link->arena, "leave out the .sizeof: element 2 is %s+2", array->name));
}

bool is_indexed_by(const Item *item, bool is_x) {
    if (item->kind == ITEM_ARGUMENT)
        return !(item->flags & ITEM_BY_VALUE) &&
               (item->form & ARGUMENT_SOURCE) == (is_x ? ARGUMENT_MEMORY_X : ARGUMENT_MEMORY_Y);
    Mode mode = item_accesses_memory(item) ? INSTRUCTIONS[item->instruction].mode : MODE_IMPLIED;
    return is_x ? mode == MODE_ZP_X || mode == MODE_ABS_X : mode == MODE_ZP_Y || mode == MODE_ABS_Y;
}

// Looks for a use of what `ldx #2 * .sizeof(Enemy)` has loaded, as far as the code runs straight.
// A constant that spans the array is for going through all its bytes.
static void check_index(const Checker *checker, const Unit *unit, const Item *load) {
    const Link *link = checker->link;
    RegisterSet reg = instruction_of(load)->writes & (REG_X | REG_Y);
    uint32_t index = (uint8_t)load->operand.addend;
    for (const Item *item = load + 1; reg && index && item <= &VECTOR_LAST(&unit->items); item++) {
        const Symbol *array =
            is_indexed_by(item, reg == REG_X) ? array_at(checker, item->operand) : NULL;
        if (array && array->type == TYPE_COLUMNS && strchr(array->name, '.') &&
            index + 1 < link->program.units.at[array->unit].size) {
            report(link, load->where, array,
                   "is a column, so its elements do not lie the size of a structure apart",
                   "leave out the .sizeof: the index of element 2 is 2");
            return;
        }
        bool goes_on = item_is_instruction(item) ? instruction_of(item)->flow == FLOW_NEXT &&
                                                       !(instruction_of(item)->writes & reg)
                                                 : item_is_note(item);
        if (!goes_on)
            return;
    }
}

static void check_parameter(const Checker *checker, const Parameter *parameter) {
    Operand low = parameter->low.address, high = parameter->high.address;
    const Symbol *array = array_at(checker, low);
    if (array && symbol_length(array) != 1 && high.symbol == low.symbol &&
        high.addend == low.addend + 1)
        report(checker->link, parameter->where, array, "is split by byte, so no word lies in it",
               "give both addresses, as in 16:name.hi+3,name.lo+3");
}

static bool same_line(Location a, Location b) {
    return a.origin == b.origin && location_line(a) == location_line(b);
}

void check_split_offsets(const Link *link) {
    const Object *program = &link->program;
    Checker checker = {.link = link};
    FOR_EACH (symbol, &program->symbols) {
        if (symbol->kind != SYMBOL_LABEL || !label_is_split(symbol))
            continue;
        if (!checker.is_split)
            checker.is_split = ARENA_ARRAY(link->arena, bool, program->units.count);
        checker.is_split[symbol->unit] = true;
    }
    if (!checker.is_split)
        return;
    Location last = NOWHERE;
    for (SymbolId id = 1; id < program->symbols.count; id++) {
        const Symbol *symbol = &program->symbols.at[id];
        if (!(symbol->flags & SYMBOL_RECORD_STEP) || same_line(symbol->where, last))
            continue;
        unsigned errors = link->diagnostics->error_count;
        check_step(&checker, id);
        last = link->diagnostics->error_count > errors ? symbol->where : last;
    }
    FOR_EACH (parameter, &program->parameters)
        check_parameter(&checker, parameter);
    FOR_EACH (unit, &program->units)
        FOR_EACH (item, &unit->items) {
            check_item(&checker, item);
            if (item->kind == ITEM_INSTRUCTION && item->flags & ITEM_RECORD_STEP)
                check_index(&checker, unit, item);
        }
}
