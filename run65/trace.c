#include "run65/trace.h"

#include "common/item_text.h"
#include "common/text.h"

#include <inttypes.h>

// The program with an arena that lasts for one line, as a trace may have millions.
typedef Debuggee LineOfTrace;

// By the label that the source named, where the instruction still holds an address near it.
static const char *spell_address(const LineOfTrace *line, const Step *step, uint16_t address,
                                 int digits) {
    ItemNumber item = item_in_cell(line, step->cell);
    bool is_whole = item != NO_ITEM && line->cell_of_item[item] == step->cell;
    ItemNumber referent = is_whole ? line->file->referents.at[item] : NO_ITEM;
    const Symbol *label = referent == NO_ITEM ? NULL : line->label_of_item[referent];
    int offset = label ? address - label->value % CORE_MEMORY_SIZE : 0;
    if (!label || offset < -0xff || offset > 0xff)
        return arena_format(line->arena, "$%0*X", digits, address);
    return offset ? arena_format(line->arena, "%s%+d", label->name, offset) : label->name;
}

static uint16_t branch_target(const Step *step, int displacement) {
    return (uint16_t)(step->address + step->size + (displacement ^ 0x80) - 0x80);
}

static const char *spell_step(const LineOfTrace *line, const Step *step, const Core *core) {
    static const char *const OTHERS[] = {
        [STEP_IRQ] = "(IRQ)",
        [STEP_NMI] = "(NMI)",
        [STEP_PLAYED] = "(system call)",
        [STEP_WAIT] = "(waiting)",
    };
    if (step->kind != STEP_INSTRUCTION)
        return OTHERS[step->kind];
    const Instruction *row =
        &INSTRUCTIONS[step->opcode + (core->model == CORE_65C02 ? CMOS_PAGE : 0)];
    if (!row->cpus || core->state == CORE_BAD_OPCODE)
        return arena_format(line->arena, ".byte $%02X", step->opcode);
    const char *operand;
    if (step->size == 1)
        operand = "";
    else if (row->mode == MODE_IMMEDIATE)
        operand = arena_format(line->arena, "$%02X", step->operand);
    else if (row->mode == MODE_RELATIVE)
        operand = spell_address(line, step, branch_target(step, step->operand), 4);
    else if (row->mode == MODE_ZP_RELATIVE)
        operand = arena_format(line->arena, "%s, $%04X",
                               spell_address(line, step, step->operand & 0xff, 2),
                               branch_target(step, step->operand >> 8));
    else
        operand = spell_address(line, step, step->operand, step->size == 3 ? 4 : 2);
    return spell_instruction(line->arena, row, operand);
}

static void print_step(void *self, Run *run, const Step *step) {
    (void)self;
    if (!run->machine->output)
        return;
    FILE *stream = standard_output(run->diagnostics); // which --test turns into comments
    LineOfTrace line = *run->program;
    line.arena = arena_create_within(run->arena);
    const Core *core = &run->machine->core;
    char flags[] = "nv--dizc"; // in upper case if set
    for (int i = 0; i < 8; i++)
        if (step->p << i & 0x80)
            flags[i] = "NV--DIZC"[i];
    const char *name = item_in_cell(&line, step->cell) == NO_ITEM
                           ? name_of_routine_at(&line, step->cell, step->address)
                           : name_of_place(&line, step->cell, step->address);
    fprintf(stream, "%8" PRIu64 "  %04X  %-16s %-20s A=%02X X=%02X Y=%02X S=%02X %s",
            core->cycles - step->cycles, step->address,
            *name == '$' ? "" : printable(line.arena, name),
            printable(line.arena, spell_step(&line, step, core)), step->a, step->x, step->y,
            step->s, flags);
    SourceLine source = source_line_at(&line, step->cell, step->address);
    if (source.where.origin != NO_ORIGIN)
        fprintf(stream, "  %s:%u",
                printable(line.arena, source.origins->at[source.where.origin].path),
                location_line(source.where));
    putc('\n', stream);
    arena_destroy(line.arena);
    if (ferror(stream)) // a traced slice is too slow to wait for its end
        run->end = RUN_LOST_OUTPUT;
}

void observe_trace(Run *run) {
    run_observe(run, (Observer){.step = print_step, .only_records = true});
}
