// never-written and never-read: variables that the program uses in one direction only.
#include "ld65x/analysis/analysis.h"
#include "ld65x/analysis/flow/heights.h"
#include "ld65x/analysis/memory/occupied.h"
#include "ld65x/lint/usage.h"

enum {
    LOWEST_CHIP = 0x400, // below this, nearly every machine has RAM
    FEWEST_NEIGHBOURS = 5,
    FEWEST_REGISTERS = 3, // so many labels of a small area, each used one way only, show a chip
};

// The bytes that stand or fall with the one that is mentioned; none if it is no variable.
static Extent extent_of_mention(const Lint *lint, const Mention *mention) {
    const Usage *usage = lint->usage;
    uint32_t address = mention->value;
    Extent byte = {address, address + 1}, none = {0};
    if (!mention->label) {
        bool is_variable = is_private_ram(&usage->machine, address) &&
                           !item_is_indexed(mention->item) &&
                           !analyzed_heights(lint->link)->has_opaque_code;
        return is_variable ? byte : none;
    }
    Extent extent = variable_extent(lint, mention->label);
    if (!(usage->bytes[extent.start % ADDRESS_SPACE] & BYTE_IS_LABELLED) ||
        is_in_rom(lint->link, mention->label->unit) || !extent_holds(extent, address) ||
        !is_ordinary_ram(&usage->machine, mention->label, extent))
        return none;
    if (instruction_of(mention->item)->access == ACCESS_WRITE &&
        may_be_shown(&usage->machine, extent))
        return none;
    return item_is_indexed(mention->item) ? extent : byte;
}

// `buffer+40` is a part of `buffer`, however long we took that to be.
static unsigned marks_of(const Usage *usage, const Mention *mention, Extent extent) {
    const Symbol *whole = symbol_of_term(&usage->speller, mention->spelling.terms[0]);
    unsigned marks = 0;
    if (whole && whole->kind == SYMBOL_CONSTANT && mention->spelling.has_offset)
        marks = access_in(usage->bytes[(uint16_t)whole->value], BYTE_IS_REACHED);
    for (uint32_t address = extent.start; address < extent.end; address++)
        marks |= usage->bytes[address];
    return marks;
}

static bool is_read(const Mention *mention) {
    const Instruction *instruction = instruction_of(mention->item);
    return mode_reads_pointer(instruction->mode) || instruction->access == ACCESS_READ;
}

// A variable that is used in one direction only, at its first mention.
typedef struct {
    const Mention *mention;
    unsigned marks;
    bool is_wide; // it is the high byte of a pointer
} OneWay;

typedef VECTOR(OneWay) OneWays;

// The direction in which the byte's name does not go, if it is a plain variable; or 0.
static unsigned lacking_access(unsigned marks) {
    return access_in(~marks, BYTE_IS_SINGLED_OUT);
}

// A page may hold a buffer at one time and variables at another, and on an unknown machine it may
// be a chip. Many named bytes that go both ways show variables, among which a slip comes alone.
static bool is_exception_in_page(const Usage *usage, uint32_t address, unsigned access) {
    uint32_t page = address - address % PAGE_BYTES, whole = 0;
    for (uint32_t at = page; at < page + PAGE_BYTES; at++) {
        unsigned marks = usage->bytes[at], lacks = lacking_access(marks);
        if (at == address || (marks & (BYTE_HAS_OWN_NAME | BYTE_BEGINS_ARRAY)) != BYTE_HAS_OWN_NAME)
            continue;
        if (lacks & access)
            return false;
        whole += !lacks;
    }
    return whole >= FEWEST_NEIGHBOURS;
}

static bool is_odd_one_out(const Lint *lint, const Mention *mention) {
    const Usage *usage = lint->usage;
    const Machine *machine = &usage->machine;
    uint32_t address = mention->value;
    unsigned marks = usage->bytes[address], needed = is_read(mention) ? ACCESS_WRITE : ACCESS_READ;
    bool may_be_ram = is_private_ram(machine, address) ||
                      (machine->platform == PLATFORM_PLAIN && !machine->calls_out);
    return is_direct(mention->item) && !mention->label && mention->spelling.kind == SPELT_NAME &&
           may_be_ram && address >= PAGE_BYTES && !analyzed_heights(lint->link)->has_opaque_code &&
           lacking_access(marks) == needed &&
           !(marks & (BYTE_BEGINS_ARRAY | BYTE_IS_INITIALISED)) &&
           (marks & BYTE_HAS_OWN_NAME || !(marks & needed)) &&
           is_exception_in_page(usage, address, needed);
}

static void check_mention(Lint *lint, const Mention *mention, bool *is_judged, OneWays *found) {
    const Instruction *instruction = instruction_of(mention->item);
    const Usage *usage = lint->usage;
    bool is_pointer = mode_reads_pointer(instruction->mode);
    Extent extent = extent_of_mention(lint, mention);
    if (!is_judged[mention->value] && is_odd_one_out(lint, mention)) {
        is_judged[mention->value] = true;
        VECTOR_PUSH(lint->arena, found, (OneWay){mention, usage->bytes[mention->value], false});
    }
    if (!extent.end || is_judged[extent.start])
        return;
    unsigned marks = marks_of(usage, mention, extent);
    bool is_wide = is_pointer && extent_size(extent) == 1 && extent.end < ADDRESS_SPACE;
    // A pointer's low byte may stay 0 for good, but not its high byte.
    if (is_wide)
        marks = usage->bytes[extent.end];
    if (is_read(mention)
            ? marks & (BYTE_IS_WRITTEN | BYTE_IS_INITIALISED) || instruction->mnemonic == OP_NOP
            : marks & BYTE_IS_READ)
        return;
    is_judged[extent.start] = true;
    VECTOR_PUSH(lint->arena, found, (OneWay){mention, marks, is_wide});
}

static void report(Lint *lint, const OneWay *variable) {
    const Mention *mention = variable->mention;
    UnitId id = node_block(lint->graph, mention->node)->unit;
    if (is_read(mention))
        add_finding(lint, WARN_NEVER_WRITTEN, id, mention->item->where, "%s'%s' is read, but %s",
                    variable->is_wide ? "the high byte of " : "", operand_text(lint, mention),
                    variable->marks & BYTE_IS_WRITTEN ? "only a loop over its page writes it"
                    : variable->marks & BYTE_IS_WIPED ? "only the loop that clears memory writes it"
                                                      : "nothing ever writes it");
    else
        add_finding(lint, WARN_NEVER_READ, id, mention->item->where, "'%s' is written, but %s",
                    operand_text(lint, mention),
                    variable->marks & BYTE_IS_READ ? "only a loop over its page reads it"
                                                   : "nothing ever reads it");
}

// On a machine that we do not know, a layout may give a chip a small area, and its registers
// labels.
static int32_t area_of_possible_chip(const Lint *lint, const Mention *mention) {
    if (lint->usage->machine.platform != PLATFORM_PLAIN || !mention->label)
        return NO_AREA;
    int32_t area = lint->link->units[mention->label->unit].area;
    if (area == NO_AREA)
        return NO_AREA;
    Extent extent = area_extent(&lint->link->layout->areas.at[area]);
    return extent.start >= LOWEST_CHIP && extent_size(extent) <= PAGE_BYTES ? area : NO_AREA;
}

void check_unused_variables(Lint *lint) {
    if (!lint_wants(lint, WARN_NEVER_READ) && !lint_wants(lint, WARN_NEVER_WRITTEN))
        return;
    const Usage *usage = lint_usage(lint);
    bool *is_judged = ARENA_ARRAY(lint->arena, bool, ADDRESS_SPACE);
    OneWays found = {0};
    FOR_EACH (mention, &usage->mentions)
        if (item_accesses_memory(mention->item) && !mention->is_explained &&
            lint_covers(lint, node_block(lint->graph, mention->node)->unit) &&
            !(mention->item->flags & ITEM_GENERATED) &&
            !item_is_patched(lint->graph, mention->node, mention->item))
            check_mention(lint, mention, is_judged, &found);
    uint32_t *counts = ARENA_ARRAY(lint->arena, uint32_t, lint->link->layout->areas.count);
    FOR_EACH (variable, &found) {
        int32_t area = area_of_possible_chip(lint, variable->mention);
        if (area != NO_AREA)
            counts[area]++;
    }
    FOR_EACH (variable, &found) {
        int32_t area = area_of_possible_chip(lint, variable->mention);
        if (area == NO_AREA || counts[area] < FEWEST_REGISTERS)
            report(lint, variable);
    }
}
