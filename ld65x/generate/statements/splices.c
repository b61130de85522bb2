// A short routine is best written in line if it can then work on the statement's own variables: its
// operand need not be copied in, nor its result out, and that makes up for most of its bytes.
#include "ld65x/generate/statements/splices.h"

#include "common/semantics.h"

enum {
    LONGEST_SPLICE = 20 // bytes
};

static const Instruction *facts_at(const Coder *coder, const MachineInstruction *instruction) {
    return &INSTRUCTIONS[site_instruction(coder->generator, coder->site, instruction->mnemonic,
                                          instruction->mode)];
}

static const Storage *storage_named(const Coder *coder, const MachineInstruction *instruction) {
    return instruction->target == TARGET_STORAGE && instruction->mode == MODE_ABS &&
                   !instruction->is_volatile
               ? storage_of_fragment(coder->generator->fragments, instruction->operand.symbol)
               : NULL;
}

static bool is_plain(const MachineInstruction *instruction) {
    return instruction->kind == MACHINE_INSTRUCTION && instruction->target != TARGET_BLOCK &&
           instruction->target != TARGET_SKIP;
}

static const Unit *routine_called(const Coder *coder, const MachineInstruction *call) {
    const Link *link = coder->generator->link;
    return &link->program.units.at[operand_label(link, call->operand)->unit];
}

static bool is_dead_from(const Coder *coder, const Stretch *code, const MachineInstruction *next,
                         RegisterSet left) {
    const Object *program = &coder->generator->link->program;
    for (; next < code->end && left; next++) {
        if (next->kind == MACHINE_CALL) {
            const Proc *proc = &program->procs.at[routine_called(coder, next)->owner];
            if (proc_parameter_registers(program, proc) & left)
                return false;
        } else if (!is_plain(next) || facts_at(coder, next)->reads & left) {
            return false;
        } else {
            left &= (RegisterSet)~facts_at(coder, next)->writes;
        }
    }
    return !(left & code->needed);
}

// True if the two do nothing but copy a byte between a variable and the routine.
static bool is_handover(const Coder *coder, const Stretch *code, Transfer pair, bool goes_in) {
    if (pair.load < code->first || pair.store >= code->end ||
        (pair.load > code->first && pair.load[-1].target == TARGET_SKIP))
        return false;
    const Storage *variable = storage_named(coder, goes_in ? pair.load : pair.store);
    const Storage *cell = storage_named(coder, goes_in ? pair.store : pair.load);
    if (!variable || !variable->slot || !cell || !cell->existing.symbol)
        return false;
    RegisterSet used = loaded_register(facts_at(coder, pair.load));
    for (const MachineInstruction *between = pair.load + 1; between < pair.store; between++)
        if (!is_plain(between) || facts_at(coder, between)->access & ACCESS_WRITE ||
            (facts_at(coder, between)->reads | facts_at(coder, between)->writes) & used)
            return false;
    return used && stored_register(facts_at(coder, pair.store)) == used &&
           is_dead_from(coder, code, pair.store + 1, used | FLAG_N | FLAG_Z);
}

static Operand cell_named(const Coder *coder, const MachineInstruction *instruction) {
    Operand cell = storage_named(coder, instruction)->existing;
    cell.addend += instruction->operand.addend;
    return cell;
}

static bool is_same_byte(const Link *link, Operand one, Operand other) {
    return operand_label(link, one)->unit == operand_label(link, other)->unit &&
           operand_offset(link, one) == operand_offset(link, other);
}

// It may name nothing but those two bytes and its own labels, and must leave the operand as it is.
static bool suits(const Coder *coder, const Splice *splice) {
    const Link *link = coder->generator->link;
    const Unit *routine = routine_called(coder, splice->call);
    uint32_t size = 0, returns = 0;
    FOR_EACH (item, &routine->items) {
        size += item->size;
        if (!item_is_instruction(item))
            continue;
        const Instruction *facts = instruction_of(item);
        returns += facts->mnemonic == OP_RTS;
        if (facts->mode == MODE_RELATIVE || !item->operand.symbol)
            continue;
        bool is_read = is_same_byte(link, item->operand, cell_named(coder, splice->in.store)) &&
                       facts->access == ACCESS_READ;
        if (facts->mode != MODE_ZP ||
            !(is_read || is_same_byte(link, item->operand, cell_named(coder, splice->out.load))))
            return false;
    }
    return size <= LONGEST_SPLICE && returns == 1 && !routine->then;
}

// The back end may go on using a routine's bytes as homes of their values.
static bool are_cells_done_with(const Coder *coder, const Stretch *code, const Splice *splice) {
    const MachineInstruction *next = splice->in.load + 1;
    for (; next < code->end; next++)
        if (next != splice->in.store && next != splice->out.load &&
            (next->kind == MACHINE_CALL
                 ? next != splice->call
                 : next->target == TARGET_STORAGE &&
                       storage_of_fragment(coder->generator->fragments, next->operand.symbol)
                           ->existing.symbol))
            return false;
    return true;
}

// The routine's other operand is loaded into A, before or after that store.
Splice find_splice(const Coder *coder, const Stretch *code, const MachineInstruction *call) {
    if (call - code->first < 3 || code->end - call < 3)
        return (Splice){0};
    const MachineInstruction *store = call - 1 - (call[-1].mnemonic == OP_LDA);
    const MachineInstruction *load =
        call + 1 + (call[1].mnemonic == OP_STA && storage_named(coder, call + 1));
    Splice splice = {{call - 3, store}, call, {load, load + 1}};
    return is_handover(coder, code, splice.in, true) &&
                   is_handover(coder, code, splice.out, false) &&
                   are_cells_done_with(coder, code, &splice) && suits(coder, &splice)
               ? splice
               : (Splice){0};
}

void write_splice(Coder *coder, const Splice *splice, Operand operand, Operand result) {
    const Link *link = coder->generator->link;
    const Items *items = &routine_called(coder, splice->call)->items;
    Label *labels = ARENA_ARRAY(coder->generator->fragment_arena, Label, items->count);
    bool *is_loop = ARENA_ARRAY(coder->generator->fragment_arena, bool, items->count);
    for (uint32_t i = 0; i < items->count; i++) {
        labels[i] = new_code_label();
        const Item *item = &items->at[i];
        if (item_is_instruction(item) && instruction_of(item)->mode == MODE_RELATIVE &&
            operand_label(link, item->operand)->item <= i)
            is_loop[operand_label(link, item->operand)->item] = true;
    }
    for (uint32_t i = 0; i < items->count; i++) {
        const Item *item = &items->at[i];
        (is_loop[i] ? put_loop_label : put_label)(coder, &labels[i]);
        if (!item_is_instruction(item) || instruction_of(item)->mnemonic == OP_RTS)
            continue;
        const Instruction *facts = instruction_of(item);
        if (facts->mode == MODE_RELATIVE)
            branch(coder, facts->reads, branches_if_set(facts),
                   &labels[operand_label(link, item->operand)->item]);
        else if (!item->operand.symbol)
            emit(coder, facts->mnemonic, facts->mode, item->operand);
        else
            emit_on_cell(coder, facts->mnemonic,
                         is_same_byte(link, item->operand, cell_named(coder, splice->out.load))
                             ? result
                             : operand);
    }
}
