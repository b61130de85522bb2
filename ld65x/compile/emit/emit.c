#include "ld65x/compile/emit/emit.h"

#include "common/ir/procs.h"
#include "common/specs.h"
#include "ld65x/compile/core/conventions.h"
#include "ld65x/compile/core/references.h"
#include "ld65x/compile/emit/numbers.h"
#include "ld65x/compile/emit/splice.h"
#include "ld65x/input/read/inputs.h"
#include "ld65x/program/exports.h"
#include "ld65x/program/options.h"

enum {
    MOST_WORD_ROWS = 128, // that twice an index reaches
};

// The `jmp (pointer)` that a call through a pointer calls, at the end of the function. If that has
// exit code, which no jump may go round, it is a proc of its own.
typedef struct {
    SymbolId label;
    ProcId proc;
    const MachineInstruction *call;
} Springboard;

typedef struct {
    Compilation *compilation;
    Link *link;
    Writer writer;
    Splicer *splicer;
    Indexes homes; // by StorageId: its label, once it has one
    bool sets_decimal_mode;
    bool takes_frames;

    FunctionId id;
    const Function *function;
    SymbolId *block_labels;
    Memberships skips; // the instruction of this block that each label is due before
    VECTOR(Springboard) springboards;
    uint32_t unnamed_count;
} Emitter;

static SymbolId home_of(Emitter *emitter, StorageId id) {
    Compilation *compilation = emitter->compilation;
    while (emitter->homes.count <= id)
        VECTOR_PUSH(compilation->arena, &emitter->homes, NO_SYMBOL);
    SymbolId *home = &emitter->homes.at[id];
    if (*home)
        return *home;
    Storage storage = compilation->storage.at[id];
    const Function *owner = function_at(compilation, storage.owner);
    if (!storage.name || !*storage.name)
        storage.name = arena_format(compilation->arena, "(%u)", ++emitter->unnamed_count);
    storage.size = storage.size ? storage.size : 1;
    *home = add_c_temporary(emitter->link, owner->proc, storage);
    LinkedUnit *linked = &emitter->link->units[emitter->link->program.symbols.at[*home].unit];
    linked->is_framed = owner->cycle;
    linked->is_handed_over = !storage.owner;
    FOR_EACH (byte, &owner->convention.arguments)
        linked->is_handed_over |= byte->storage == id;
    return *home;
}

static Operand storage_operand(Emitter *emitter, StorageId id, int32_t offset, Part part) {
    const Storage *storage = &emitter->compilation->storage.at[id];
    Operand operand = storage->existing;
    if (!operand.symbol && !operand.addend && (storage->owner || storage->name))
        operand.symbol = home_of(emitter, id);
    operand.addend += offset;
    operand.part = (uint8_t)part;
    return operand;
}

static SymbolId block_label(Emitter *emitter, uint32_t block) {
    return emitter->block_labels[block];
}

// `position` is that of the instruction in its block.
static Operand operand_of(Emitter *emitter, const MachineInstruction *instruction,
                          uint32_t position) {
    Operand operand = instruction->operand;
    switch (instruction->target) {
    case TARGET_OPERAND: return operand;
    case TARGET_STORAGE:
        return storage_operand(emitter, operand.symbol, operand.addend, operand.part);
    case TARGET_BLOCK: return (Operand){.symbol = block_label(emitter, operand.symbol)};
    case TARGET_SKIP: {
        Membership skip = {position + 1 + (uint32_t)operand.addend, new_label(&emitter->writer)};
        VECTOR_PUSH(emitter->compilation->arena, &emitter->skips, skip);
        return (Operand){.symbol = skip.member};
    }
    default: return (Operand){0};
    }
}

static void emit_return(Emitter *emitter) {
    const Writer *writer = &emitter->writer;
    append_proc_return(&emitter->link->program, written_unit(writer),
                       function_proc(emitter->compilation, emitter->id), writer->cpu,
                       writer->where);
}

// The arguments wait in memory, and the linker's generator takes them from there.
static void emit_call_statement(Emitter *emitter, ValueId call, Operand callee, ProcId specs) {
    Link *link = emitter->link;
    Convention convention = convention_of_call(emitter->compilation, emitter->id, call);
    const Parameter *parameter;
    for (uint32_t byte = 0, index = 0;
         byte < convention.arguments.count &&
         (parameter = parameter_of_argument(&link->program, &link->program.procs.at[specs], index));
         byte += parameter_width(parameter), index++) {
        Handover from = convention.arguments.at[byte];
        unsigned width = parameter_width(parameter) == 1 ? ARGUMENT_BYTE : ARGUMENT_WORD;
        write_item(&emitter->writer,
                   (Item){.operand = storage_operand(emitter, from.storage, (int32_t)from.offset,
                                                     PART_WHOLE),
                          .form = (ArgumentForm)(ARGUMENT_MEMORY | width),
                          .kind = ITEM_ARGUMENT});
    }
    Unit *unit = written_unit(&emitter->writer);
    VECTOR_PUSH(link->arena, &link->units[emitter->writer.unit].calls, unit->items.count);
    VECTOR_PUSH(link->arena, &link->units[emitter->writer.unit].callees, specs);
    write_item(&emitter->writer,
               (Item){.operand = callee,
                      .size = JMP_SIZE,
                      .instruction = emitter->writer.encodings.ids[OP_JSR][MODE_ABS],
                      .kind = ITEM_CALL});
}

// Unless all its targets are known, the pointer may also hold the address of code that the linker
// does not see, as in a ROM.
static void emit_indirect_jump(Emitter *emitter, const MachineInstruction *call) {
    Compilation *compilation = emitter->compilation;
    const Targets *targets =
        targets_of_call(compilation, ir_value(emitter->function->ir, call->call));
    FOR_EACH (id, &targets->functions)
        if (function_at(compilation, *id)->ir)
            write_note(&emitter->writer, ITEM_CALLS,
                       (Operand){.symbol = function_proc(compilation, *id)->symbol});
    FOR_EACH (label, &targets->assembly)
        write_note(&emitter->writer, ITEM_CALLS, (Operand){.symbol = *label});
    if (!targets->is_complete || !targets->functions.count)
        write_note(&emitter->writer, ITEM_CALLS, (Operand){.addend = UINT16_MAX});
    write_instruction(&emitter->writer, OP_JMP, MODE_ABS_INDIRECT, operand_of(emitter, call, 0));
}

static bool begins_phase(const Link *link, Operand callee) {
    const Unit *unit = &link->program.units.at[link->program.symbols.at[callee.symbol].unit];
    return unit->kind == UNIT_PROC && link->program.procs.at[unit->owner].flags & PROC_PHASE;
}

// True if it has left the function.
static bool emit_direct_call(Emitter *emitter, const MachineInstruction *call, bool may_jump) {
    Compilation *compilation = emitter->compilation;
    Operand callee = operand_of(emitter, call, 0);
    if (begins_phase(emitter->link, callee)) {
        write_note(&emitter->writer, ITEM_TRANSITION, (Operand){0});
        may_jump = true;
    } else if (!function_at_address(compilation, callee)) {
        AssemblyRoutine routine = *routine_at(compilation->conventions->routines, callee);
        if (splice(emitter->splicer, &emitter->writer, routine.proc))
            return false;
        if (routine.needs_statement) {
            emit_call_statement(emitter, call->call, callee, routine.proc);
            return false;
        }
    }
    write_instruction(&emitter->writer, may_jump ? OP_JMP : OP_JSR, MODE_ABS, callee);
    return may_jump;
}

static bool has_exit_code(const Emitter *emitter) {
    return proc_needs_exit_code(&emitter->link->program,
                                function_proc(emitter->compilation, emitter->id));
}

static Springboard new_springboard(Emitter *emitter, const MachineInstruction *call) {
    if (!has_exit_code(emitter))
        return (Springboard){new_label(&emitter->writer), NO_PROC, call};
    Link *link = emitter->link;
    const char *name = arena_format(link->arena, "%s.(call %u)", emitter->function->name,
                                    emitter->springboards.count + 1);
    ProcId proc = add_proc_like(link, emitter->function->ir->symbol, name, emitter->writer.where);
    return (Springboard){link->program.procs.at[proc].symbol, proc, call};
}

static void emit_call(Emitter *emitter, const MachineInstruction *call) {
    bool is_last = call->mnemonic == OP_JMP;
    bool has_left = is_last && !has_exit_code(emitter);
    if (call->mode != MODE_ABS_INDIRECT) {
        has_left = emit_direct_call(emitter, call, has_left);
    } else if (has_left) {
        emit_indirect_jump(emitter, call);
    } else {
        Springboard springboard = new_springboard(emitter, call);
        VECTOR_PUSH(emitter->compilation->arena, &emitter->springboards, springboard);
        write_instruction(&emitter->writer, OP_JSR, MODE_ABS,
                          (Operand){.symbol = springboard.label});
    }
    if (is_last && !has_left)
        emit_return(emitter);
}

static void emit_table(Emitter *emitter, const MachineBlock *block, SymbolId label, Part part) {
    place_label(&emitter->writer, label);
    FOR_EACH (target, &block->table)
        write_item(&emitter->writer,
                   (Item){.operand = {block_label(emitter, *target), part ? -1 : 0, (uint8_t)part},
                          .size = part ? 1 : POINTER_WIDTH,
                          .kind = ITEM_VALUE});
}

static void name_targets(Emitter *emitter, const MachineBlock *block) {
    Indexes targets = {0};
    append_members(emitter->compilation->arena, &targets,
                   (Members){block->table.at, block->table.count});
    sort_indexes(&targets);
    for (uint32_t i = 0; i < targets.count; i++)
        if (!i || targets.at[i] != targets.at[i - 1])
            write_note(&emitter->writer, ITEM_CALLS,
                       (Operand){.symbol = block_label(emitter, targets.at[i])});
}

// Without `jmp (table,x)` it pushes the target less 1, for an rts.
static void emit_dispatch(Emitter *emitter, const MachineBlock *block) {
    const Writer *writer = &emitter->writer;
    SymbolId table = new_label(writer);
    if (block->table.count <= MOST_WORD_ROWS && can_encode(writer, OP_JMP, MODE_ABS_X_INDIRECT)) {
        write_implied(writer, OP_TXA);
        write_instruction(writer, OP_ASL, MODE_ACCUMULATOR, (Operand){0});
        write_implied(writer, OP_TAX);
        name_targets(emitter, block);
        write_instruction(writer, OP_JMP, MODE_ABS_X_INDIRECT, (Operand){.symbol = table});
        emit_table(emitter, block, table, PART_WHOLE);
        return;
    }
    SymbolId high = new_label(writer);
    write_instruction(writer, OP_LDA, MODE_ABS_X, (Operand){.symbol = high});
    write_implied(writer, OP_PHA);
    write_instruction(writer, OP_LDA, MODE_ABS_X, (Operand){.symbol = table});
    write_implied(writer, OP_PHA);
    name_targets(emitter, block);
    write_implied(writer, OP_RTS);
    emit_table(emitter, block, table, PART_LOW);
    emit_table(emitter, block, high, PART_HIGH);
}

// The note speaks of the instruction before it, so a label must not come between them.
static void emit_unreachable(Emitter *emitter, bool has_label) {
    const Writer *writer = &emitter->writer;
    Item *last = &VECTOR_LAST(&written_unit(writer)->items);
    if (has_label || !item_is_instruction(last) || last->kind == ITEM_PROLOGUE) {
        emit_return(emitter);
        return;
    }
    if (last->kind == ITEM_LONG_BRANCH)
        last->flags |= ITEM_ALWAYS;
    write_note(writer, ITEM_UNREACHABLE, (Operand){0});
}

static bool place_skips(Emitter *emitter, uint32_t position) {
    uint32_t left = 0, count = emitter->skips.count;
    FOR_EACH (skip, &emitter->skips)
        if (skip->group == position)
            place_label(&emitter->writer, skip->member);
        else
            emitter->skips.at[left++] = *skip;
    emitter->skips.count = left;
    return left < count;
}

// `has_label` says that a label stands before the next item, before and after.
static void emit_block(Emitter *emitter, const MachineBlock *block, bool *has_label) {
    for (uint32_t i = 0; i < block->code.count; i++) {
        const MachineInstruction *instruction = &block->code.at[i];
        if (instruction->where.origin)
            emitter->writer.where = instruction->where;
        switch (instruction->kind) {
        case MACHINE_INSTRUCTION:
            write_instruction(&emitter->writer, instruction->mnemonic, instruction->mode,
                              operand_of(emitter, instruction, i));
            break;
        case MACHINE_CALL: emit_call(emitter, instruction); break;
        case MACHINE_RETURN: emit_return(emitter); break;
        case MACHINE_DISPATCH: emit_dispatch(emitter, block); break;
        default: emit_unreachable(emitter, *has_label);
        }
        *has_label = place_skips(emitter, i + 1);
    }
}

static void label_block(Emitter *emitter, uint32_t block) {
    if (!emitter->block_labels[block])
        emitter->block_labels[block] = new_label(&emitter->writer);
}

static void label_blocks(Emitter *emitter) {
    const MachineCode *code = &emitter->function->code;
    emitter->block_labels = ARENA_ARRAY(emitter->compilation->arena, SymbolId, code->count);
    FOR_EACH (block, code) {
        FOR_EACH (target, &block->table)
            label_block(emitter, *target);
        FOR_EACH (instruction, &block->code)
            if (instruction->target == TARGET_BLOCK)
                label_block(emitter, instruction->operand.symbol);
    }
}

// Only the CMOS CPUs leave decimal mode when they take an interrupt. The Atari's ROM uses it.
static bool may_begin_in_decimal_mode(const Emitter *emitter) {
    const Function *function = emitter->function;
    bool is_handler = function_proc(emitter->compilation, emitter->id)->flags & PROC_INTERRUPT;
    if (!has_decimal_mode(emitter->link) ||
        (is_handler && function->ir->cpu & (CPU_65SC02 | CPU_65C02)))
        return false;
    if (is_handler || (function->is_visible && function->is_in_handler))
        return emitter->sets_decimal_mode || platform_of(emitter->link->options) == PLATFORM_ATARI;
    return false;
}

// A and X may hold the first argument, so they wait on the stack and in Y.
static void fetch_stacked_arguments(Emitter *emitter) {
    static const Mnemonic BEFORE[] = {OP_PHA, OP_TXA, OP_TAY, OP_TSX},
                          AFTER[] = {OP_TYA, OP_TAX, OP_PLA};
    const Writer *writer = &emitter->writer;
    const Handovers *bytes = &emitter->function->convention.arguments;
    bool keeps_a = bytes->at[0].in, keeps_x = keeps_a && bytes->at[1].in;
    bool is_needed[] = {keeps_a, keeps_x, keeps_x, true};
    for (size_t i = 0; i < COUNT_OF(BEFORE); i++)
        if (is_needed[i])
            write_implied(writer, BEFORE[i]);
    int32_t address = STACK_PAGE + 3 + keeps_a; // past the return address
    FOR_EACH (byte, bytes) {
        if (byte->in)
            continue;
        write_instruction(writer, OP_LDA, MODE_ABS_X, (Operand){.addend = address++});
        write_instruction(
            writer, OP_STA, MODE_ABS,
            storage_operand(emitter, byte->storage, (int32_t)byte->offset, PART_WHOLE));
    }
    for (size_t i = 0; i < COUNT_OF(AFTER); i++)
        if (is_needed[COUNT_OF(AFTER) - 1 - i])
            write_implied(writer, AFTER[i]);
}

// A transition may have left recursive functions without a return.
static void drop_frames(Emitter *emitter) {
    SymbolId pointer = stack_pointer(emitter->compilation);
    GlobalId global = global_named(emitter->compilation, pointer);
    for (int32_t byte = 0; byte < POINTER_WIDTH; byte++) {
        write_instruction(&emitter->writer, OP_LDA, MODE_IMMEDIATE,
                          initial_byte(emitter->compilation, global, (uint32_t)byte));
        write_instruction(&emitter->writer, OP_STA, MODE_ABS, (Operand){pointer, byte, PART_WHOLE});
    }
}

static void emit_function(Emitter *emitter, FunctionId id) {
    const Function *function = emitter->function = function_at(emitter->compilation, id);
    Proc *proc = &emitter->link->program.procs.at[function->proc];
    emitter->id = id;
    emitter->springboards.count = emitter->unnamed_count = 0;
    if (!function->is_visible) { // its specs tell of the standard convention
        proc->parameter_count = proc->returns = proc->inputs = 0;
        proc->flags &= ~(uint32_t)PROC_HAS_RETURNS;
    }
    open_proc(&emitter->writer, emitter->link, function->proc, function->ir->cpu);
    if (may_begin_in_decimal_mode(emitter))
        write_implied(&emitter->writer, OP_CLD);
    if (takes_stack(emitter->compilation, id))
        fetch_stacked_arguments(emitter);
    if (function_proc(emitter->compilation, id)->flags & PROC_PHASE && emitter->takes_frames)
        drop_frames(emitter);
    emitter->link->units[emitter->writer.unit].has_known_callers =
        function->was_target && !function->is_pointed_at;
    label_blocks(emitter);
    bool has_label = false;
    for (uint32_t i = 0; i < function->code.count; i++) {
        if (emitter->block_labels[i])
            place_label(&emitter->writer, emitter->block_labels[i]);
        has_label |= emitter->block_labels[i] != NO_SYMBOL;
        emit_block(emitter, &function->code.at[i], &has_label);
    }
    FOR_EACH (springboard, &emitter->springboards) {
        if (springboard->proc) {
            close_proc(&emitter->writer);
            open_proc(&emitter->writer, emitter->link, springboard->proc, function->ir->cpu);
        } else {
            place_label(&emitter->writer, springboard->label);
        }
        emitter->writer.where = springboard->call->where;
        emit_indirect_jump(emitter, springboard->call);
    }
    close_proc(&emitter->writer);
}

static bool has_sed(const Link *link) {
    FOR_EACH (unit, &link->program.units) {
        if (link->program.files.count && link->program.files.at[unit->file].is_opaque)
            return true;
        FOR_EACH (item, &unit->items)
            if (item->kind == ITEM_INSTRUCTION && instruction_of(item)->mnemonic == OP_SED)
                return true;
    }
    return link->linkage;
}

// False if the arguments of main lie above the frames, as a phase would not know them from those.
static bool takes_frames(Compilation *compilation) {
    SymbolId pointer = stack_pointer(compilation);
    FOR_EACH (function, &compilation->functions)
        for (ValueId id = 1; function->ir && id < function->ir->values.count; id++) {
            const IrValue *value = ir_value(function->ir, id);
            if (value->op == IR_ADDRESS && value->address.symbol == pointer)
                return !find_export(compilation->link, ARGUMENT_COUNT);
        }
    return false;
}

void emit_functions(Compilation *compilation) {
    Link *link = compilation->link;
    Emitter emitter = {compilation, link, .splicer = new_splicer(compilation),
                       .sets_decimal_mode = has_sed(link),
                       .takes_frames = takes_frames(compilation)};
    note_passed_numbers(compilation);
    for (FunctionId id = 1; id < compilation->functions.count; id++)
        if (function_at(compilation, id)->ir)
            emit_function(&emitter, id);
        else
            link->units[function_proc(compilation, id)->unit].unlisted = true; // it has no size
    FOR_EACH (name, &compilation->conventions->labels) {
        SymbolId home = home_of(&emitter, name->group);
        link->program.symbols.at[name->member].unit = link->program.symbols.at[home].unit;
    }
}
