// Running into data, or into memory that holds nothing.
//
// Much that is written as data is code: `.byte $2c` to skip an instruction, an opcode that the
// assembler lacks, a music player from .incbin. So data may run, unless there is evidence against
// it: the program reads it as a table, or it does not decode to anything that could be meant.
#include "run65/checks/checker.h"

#include <ctype.h>

enum {
    USE_READ = 1,
    USE_WRITTEN = 2,
    USE_ENTERED = 4,     // by a jump, a call or a .calls
    USE_OTHER = 8,       // its address is taken, or it merely has a name
    USE_READ_FIRST = 16, // with no offset, so not as a binary's header is read
    LEAST_TEXT = 4,      // printable bytes
    MOST_DECODED = 256,  // bytes
};

static void add_use(Checker *checker, ItemNumber label, uint8_t use) {
    ItemNumber item = first_with_bytes(checker->program, label);
    if (item != NO_ITEM)
        checker->label_uses[item] |= use;
}

static uint8_t use_by(const Checker *checker, ItemNumber number) {
    const Item *item = item_numbered(checker->program, number);
    const uint8_t *bytes = linked_bytes(checker->program, number);
    if (!bytes || !item_is_instruction(item))
        return item && item->kind == ITEM_DISPLACEMENT ? USE_ENTERED : USE_OTHER;
    Opcode opcode = checker->opcodes[*bytes];
    if (opcode.addressing == REL || opcode.operation == JSR ||
        (opcode.operation == JMP && opcode.addressing == ABS))
        return USE_ENTERED;
    if (opcode.addressing == IMM)
        return USE_OTHER;
    if (checker->facts[*bytes].stores)
        return USE_WRITTEN;
    const LinkedFile *file = checker->file;
    bool has_offset = placed_operand(file, locate_item(file, number)) !=
                      placed_address(file, locate_item(file, file->referents.at[number]));
    return has_offset ? USE_READ : USE_READ | USE_READ_FIRST;
}

static uint8_t uses_of(Checker *checker, ItemNumber item) {
    const LinkedFile *file = checker->file;
    if (checker->label_uses)
        return checker->label_uses[item];
    checker->label_uses = ARENA_ARRAY(checker->run->arena, uint8_t, checker->program->item_count);
    for (ItemNumber user = 0; user < file->referents.count; user++)
        if (file->referents.at[user] != NO_ITEM)
            add_use(checker, file->referents.at[user], use_by(checker, user));
    FOR_EACH (trait, &file->traits)
        if (trait->kind == TRAIT_TARGET)
            add_use(checker, trait->value, USE_ENTERED);
    FOR_EACH (symbol, &file->symbols)
        if (symbol->kind == SYMBOL_LABEL && symbol->unit)
            add_use(checker, item_number(file, (ItemRef){symbol->unit, symbol->item}), USE_OTHER);
    return checker->label_uses[item];
}

static Marks marks_at(const Checker *checker, uint16_t address) {
    return marks_of(checker, cell_at(checker->core, address));
}

// Memory that was cleared or filled, and that no item with bytes is known to have.
static bool is_empty(const Checker *checker, uint16_t address) {
    const Core *core = checker->core;
    const CellRange *system = &checker->run->machine->system;
    Cell cell = cell_at(core, address);
    const Item *item = item_numbered(checker->program, item_in_cell(checker->program, cell));
    if (!checker->program->has_file || cell == NO_CELL || cell - system->first < system->count ||
        core->is_trapped[address >> 8] ||
        (item && item->kind != ITEM_RESERVE && item->kind != ITEM_ALIGN))
        return false;
    uint8_t fill = core->memory[cell];
    return (fill == 0 || fill == UINT8_MAX) && core_peek(core, (uint16_t)(address + 1)) == fill &&
           core_peek(core, (uint16_t)(address + 2)) == fill;
}

// What the data would do, up to its end or its first instruction that may lead elsewhere.
typedef struct {
    unsigned instructions;
    bool breaks, halts, is_undocumented;
    bool leads_away;
    uint16_t end;
} Decoding;

static Decoding decode(const Checker *checker, uint16_t address) {
    Decoding decoding = {.end = address};
    while (!decoding.leads_away && marks_at(checker, decoding.end) & MARK_DATA) {
        Opcode opcode = checker->opcodes[core_peek(checker->core, decoding.end)];
        Operation operation = opcode.operation;
        decoding.instructions++;
        decoding.breaks = operation == BRK;
        decoding.halts = operation == JAM || operation == STP;
        decoding.is_undocumented |= operation >= FIRST_UNDOCUMENTED;
        decoding.end = (uint16_t)(decoding.end + size_of_opcode(opcode));
        decoding.leads_away = decoding.breaks || decoding.halts || opcode.addressing == REL ||
                              operation == BBX || operation == JMP || operation == JSR ||
                              operation == RTS || operation == RTI ||
                              (uint16_t)(decoding.end - address) > MOST_DECODED;
    }
    return decoding;
}

static bool is_text(const Checker *checker, uint16_t address) {
    for (unsigned i = 0; i < LEAST_TEXT; i++, address++) {
        uint8_t byte = core_peek(checker->core, address);
        if (!(marks_at(checker, address) & MARK_DATA) || !isascii(byte) || !isprint(byte))
            return false;
    }
    return true;
}

static bool begins_instruction(const Checker *checker, uint16_t address) {
    Cell cell = cell_at(checker->core, address);
    return marks_of(checker, cell) & MARK_CODE &&
           checker->program->cell_of_item[item_in_cell(checker->program, cell)] == cell;
}

// `.byte 0`, perhaps with a byte for the handler, between two instructions.
static bool is_written_break(const Checker *checker, uint16_t address) {
    return begins_instruction(checker, (uint16_t)(address + 1)) ||
           begins_instruction(checker, (uint16_t)(address + 2));
}

static bool is_surely_data(Checker *checker, Arrival arrival) {
    const Debuggee *program = checker->program;
    ItemNumber number = item_in_cell(program, arrival.to);
    const Item *item = item_numbered(program, number);
    Decoding decoding = decode(checker, arrival.address);
    bool is_first_byte = program->cell_of_item[number] == arrival.to;
    uint8_t uses = is_first_byte ? uses_of(checker, number) : 0;
    if (decoding.is_undocumented && checker->core->model == CORE_6502)
        return true;
    if (arrival.passage == BY_JUMPING)
        return (decoding.instructions == 1 && (decoding.breaks || decoding.halts)) ||
               (uses & USE_READ_FIRST && core_peek(checker->core, arrival.address) != OPCODE_JMP &&
                is_text(checker, arrival.address));
    if (decoding.breaks && decoding.instructions == 1 && !(uses & (USE_READ | USE_WRITTEN)))
        return arrival.passage != BY_FALLING || !is_written_break(checker, arrival.address);
    if (decoding.breaks || decoding.halts ||
        (!decoding.leads_away && is_empty(checker, decoding.end)))
        return true;
    if (is_first_byte && item->kind == ITEM_VALUE && item->size == 2 &&
        checker->file->referents.at[number] != NO_ITEM)
        return true;
    if (!uses || uses & (USE_ENTERED | USE_WRITTEN))
        return false;
    if (arrival.passage != BY_FALLING)
        return uses & USE_READ_FIRST;
    return uses & USE_READ || is_text(checker, arrival.address) ||
           (decoding.instructions > 1 && decoding.is_undocumented) ||
           (!decoding.leads_away && !begins_instruction(checker, decoding.end));
}

// Data that the program calls by name is code, up to the next instruction.
static void trust_called_data(Checker *checker, Cell cell) {
    const Debuggee *program = checker->program;
    const Symbol *label = program->label_of_item[item_in_cell(program, cell)];
    for (; cell < checker->run->machine->cell_count && checker->marks[cell] & MARK_DATA &&
           program->label_of_item[item_in_cell(program, cell)] == label;
         cell++)
        checker->marks[cell] &= (Marks)~MARK_DATA;
}

static void report_arrival(Checker *checker, Arrival arrival, const char *what) {
    Run *run = checker->run;
    const char *place = name_of_place(checker->program, arrival.to, arrival.address);
    run_fault(run, "this %s %s at %s", arrival.passage == BY_FALLING ? "runs into" : "leads to",
              what, place);
    if (marks_of(checker, arrival.to) & MARK_DATA)
        report_note(run->diagnostics, location_of_cell(checker->program, arrival.to),
                    "the data is here");
    run_backtrace(run);
}

void check_leaving_code(Checker *checker, const Step *step, Arrival arrival) {
    Marks marks = marks_of(checker, arrival.to);
    if (marks_of(checker, step->cell) & MARK_CODE)
        checker->now.left_code_at = step->cell;
    if (!(marks & MARK_DATA)) {
        const CallStack *calls = &checker->run->calls;
        bool ends_program = step->operation == RTS && calls->depth == 1 && !calls->ended_count;
        if (!ends_program && is_empty(checker, arrival.address))
            report_arrival(checker, arrival, "empty memory");
    } else if (marks & MARK_OPCODES || !is_as_linked(checker, arrival.to, SAME_BYTES)) {
        return;
    } else if (item_numbered(checker->program, item_in_cell(checker->program, arrival.to))->flags &
               ITEM_OTHER_CODE) {
        report_arrival(checker, arrival, "code for another CPU");
    } else if (is_surely_data(checker, arrival)) {
        report_arrival(checker, arrival, "data");
    } else if (arrival.passage == BY_JUMPING) {
        trust_called_data(checker, arrival.to);
    } else {
        checker->marks[arrival.to] |= MARK_OPCODES;
    }
}

// What looked like code at first may go astray later, and soon meets a zero.
void check_break(Checker *checker, const Step *step) {
    Marks marks = marks_of(checker, step->cell);
    bool is_data = (marks & (MARK_DATA | MARK_OPCODES)) == MARK_DATA &&
                   is_as_linked(checker, step->cell, SAME_BYTES) &&
                   !is_written_break(checker, step->address);
    if (!is_data && !is_empty(checker, step->address)) {
        if (checker->core->pc == UINT16_MAX) { // as the vector has it when nothing was put there
            run_fault(checker->run, "the program has no handler for this brk");
            run_backtrace(checker->run);
        }
        return;
    }
    run_fault(checker->run, "the program has run into %s at %s", is_data ? "data" : "empty memory",
              name_of_place(checker->program, step->cell, step->address));
    if (checker->now.left_code_at != NO_CELL)
        report_note(checker->run->diagnostics,
                    location_of_cell(checker->program, checker->now.left_code_at),
                    "it left its code here");
    run_backtrace(checker->run);
}
