#include "ld65x/compile/emit/writer.h"

#include "common/ir/procs.h"
#include "common/specs.h"
#include "ld65x/input/read/inputs.h"
#include "ld65x/input/resolve/widths.h"
#include "ld65x/program/editor.h"

void open_proc(Writer *writer, Link *link, ProcId id, Cpu cpu) {
    const Proc *proc = &link->program.procs.at[id];
    if (writer->cpu != cpu)
        encodings_init(&writer->encodings, cpu);
    writer->link = link;
    writer->unit = proc->unit;
    writer->cpu = cpu;
    writer->where = proc->where;
    clear_items(link, proc->unit);
    written_unit(writer)->kinds = 0;
    append_proc_entry(&link->program, written_unit(writer), proc, cpu, proc->where);
    written_unit(writer)->items.at[0].proc = id;
}

void close_proc(const Writer *writer) {
    Object *program = &writer->link->program;
    const Unit *unit = written_unit(writer);
    program->procs.at[unit->owner].end_item = unit->items.count;
    program->symbols.at[program->procs.at[unit->owner].symbol].size = unit->size;
    writer->link->inputs->item_kinds |= unit->kinds;
}

SymbolId new_label(const Writer *writer) {
    SymbolId label = add_label(writer->link, writer->unit, 0);
    writer->link->program.symbols.at[label].flags = SYMBOL_STRUCTURAL;
    return label;
}

void place_label(const Writer *writer, SymbolId label) {
    writer->link->program.symbols.at[label].item = written_unit(writer)->items.count;
}

void write_item(const Writer *writer, Item item) {
    item.where = writer->where;
    append_item(writer->link, writer->unit, item);
}

// An index wraps round zero page. That is right for a variable there, which it cannot leave.
static bool may_narrow(const Link *link, Mode mode, Operand operand) {
    if (operand.addend < 0 || !operand_is_zero_page(link, operand))
        return false;
    const Symbol *label = operand_label(link, operand);
    return label ? operand_offset(link, operand) < link->program.units.at[label->unit].size
                 : mode == MODE_ABS;
}

static Mode narrowed(Mode mode) {
    return mode == MODE_ABS     ? MODE_ZP
           : mode == MODE_ABS_X ? MODE_ZP_X
           : mode == MODE_ABS_Y ? MODE_ZP_Y
                                : mode;
}

void write_instruction(const Writer *writer, Mnemonic mnemonic, Mode mode, Operand operand) {
    if (can_encode(writer, mnemonic, narrowed(mode)) &&
        (!can_encode(writer, mnemonic, mode) || may_narrow(writer->link, mode, operand)))
        mode = narrowed(mode);
    if (!can_encode(writer, mnemonic, mode)) {
        report_error(writer->link->diagnostics, writer->where,
                     "the compiler chose a form of '%s' that the %s lacks", mnemonic_name(mnemonic),
                     cpu_name(writer->cpu));
        return;
    }
    InstructionId id = writer->encodings.ids[mnemonic][mode];
    write_item(writer, (Item){.operand = operand,
                              .size = INSTRUCTIONS[id].size,
                              .flags = mnemonic == OP_BRA ? ITEM_ALWAYS : 0,
                              .instruction = id,
                              .kind = mode == MODE_RELATIVE ? ITEM_LONG_BRANCH : ITEM_INSTRUCTION});
}

SymbolId add_c_temporary(Link *link, ProcId owner, Storage storage) {
    Object *program = &link->program;
    const Proc *proc = &program->procs.at[owner];
    const Unit *home = &program->units.at[proc->unit];
    const char *name = arena_format(link->arena, "%s%s%s", proc_name(program, proc),
                                    owner ? "." : "", storage.name);
    Unit unit = {name,
                 storage.needs_zeropage ? "ZEROPAGE" : "BSS",
                 storage.where.origin ? storage.where : proc->where,
                 .owner = owner,
                 .part = home->part,
                 .file = home->file,
                 .flags = UNIT_FROM_C | (storage.needs_zeropage ? UNIT_ZEROPAGE : 0U) |
                          (storage.holds_numbers ? UNIT_NUMBERS : 0U),
                 .kind = UNIT_TEMPORARY};
    UnitId id = add_unit(link, unit, (LinkedUnit){.weight = storage.weight});
    program->units.at[id].align = storage.align ? storage.align : 1;
    append_item(link, id, (Item){.where = unit.where, .size = storage.size, .kind = ITEM_RESERVE});
    return object_add_symbol(program,
                             (Symbol){name, unit.where, id, .size = storage.size, .file = unit.file,
                                      .kind = SYMBOL_LABEL,
                                      .flags = storage.needs_zeropage ? SYMBOL_ZEROPAGE : 0});
}
