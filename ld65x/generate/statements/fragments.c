// Has a part of a statement compiled, and writes its instructions with the operands put back.
#include "ld65x/compile/fragments/fragments.h"

#include "common/semantics.h"
#include "ld65x/generate/builder/overlap.h"
#include "ld65x/generate/statements/splices.h"

typedef struct {
    Lowering lowering;
    const CompiledFragment *compiled;
} Attempt;

static Attempt compile(Coder *coder, Lower *lower, const void *what, RegisterSet kept,
                       bool reuses_kept) {
    Generator *generator = coder->generator;
    Arena *arena = generator->fragment_arena;
    if (!generator->fragments)
        generator->fragments = start_fragments(generator->arena, generator->link);
    Location where = {NO_ORIGIN + 1, 0}; // see lower_run
    IrFunction *function = ir_new_function(arena, NO_SYMBOL, where);
    function->level = LEVEL_SPEED;
    function->cpu = site_is_cmos(generator, coder->site) ? CPU_65SC02 : CPU_6502;
    for (int number = IN_A; number < REGISTER_COUNT; number++)
        VECTOR_PUSH(arena, &function->parameters, (IrParameter){NULL, 1});
    Lowering lowering = {generator,     arena,           {function, ENTRY_BLOCK, where},
                         &coder->known, kept & REGS_AXY, .reuses_kept = reuses_kept};
    lower(&lowering, what);
    Surroundings surroundings = describe_surroundings(&lowering);
    surroundings.precious = coder->taken.pushes_flags ? 0 : coder->must_keep & (FLAG_C | FLAG_V);
    return (Attempt){
        lowering, compile_fragment(generator->fragments, function, lowering.kept, &surroundings)};
}

static Attempt compile_best(Coder *coder, Lower *lower, const void *what, RegisterSet kept) {
    Attempt best = compile(coder, lower, what, kept, false);
    Attempt other = best.lowering.could_reuse ? compile(coder, lower, what, kept, true) : best;
    return other.compiled->cost < best.compiled->cost ? other : best;
}

typedef struct {
    Coder *coder;
    const Attempt *attempt;
    Label *labels; // by block, and then the end
    Label *target;
    VECTOR(struct {
        StorageId storage;
        int32_t offset;
        Operand cell;
    }) cells;
} Transcript;

static Operand cell_for(Transcript *transcript, StorageId storage, int32_t offset) {
    FOR_EACH (known, &transcript->cells)
        if (known->storage == storage && known->offset == offset)
            return known->cell;
    Coder *coder = transcript->coder;
    Operand cell = new_cell(coder);
    VECTOR_PUSH(coder->generator->fragment_arena, &transcript->cells,
                (__typeof__(*transcript->cells.at)){storage, offset, cell});
    return cell;
}

// A pointer that is not used where it lies needs two bytes of zero page.
static Operand pointer_for(Transcript *transcript, StorageId storage, int32_t offset) {
    Coder *coder = transcript->coder;
    Operand pointer = {0};
    FOR_EACH (known, &transcript->cells)
        pointer = known->storage == storage ? known->cell : pointer;
    if (!pointer.symbol) {
        pointer.symbol = add_cells(coder, "pointer", POINTER_WIDTH, true);
        VECTOR_PUSH(coder->generator->fragment_arena, &transcript->cells,
                    (__typeof__(*transcript->cells.at)){storage, 0, pointer});
    }
    pointer.addend = offset;
    list_cell(coder->generator->arena, &coder->used_cells, pointer);
    return pointer;
}

static const Neighbourhood *slot_named(const Transcript *transcript,
                                       const MachineInstruction *instruction) {
    SlotId slot =
        storage_of_fragment(transcript->coder->generator->fragments, instruction->operand.symbol)
            ->slot;
    return slot ? &transcript->attempt->lowering.slots.at[slot - 1] : NULL;
}

static Operand variable_named(const Transcript *transcript, const MachineInstruction *instruction) {
    Operand variable = slot_named(transcript, instruction)->address;
    variable.addend += instruction->operand.addend - MIDDLE_OF_SLOT;
    return variable;
}

static void transcribe_access(Transcript *transcript, const MachineInstruction *instruction) {
    Coder *coder = transcript->coder;
    Operand operand = instruction->operand;
    const Storage *storage = storage_of_fragment(coder->generator->fragments, operand.symbol);
    Mode mode = instruction->mode;
    if (storage->slot) {
        operand = variable_named(transcript, instruction);
        if (slot_named(transcript, instruction)->is_zeropage &&
            (mode == MODE_ABS || mode == MODE_ABS_X))
            mode = mode == MODE_ABS ? MODE_ZP : MODE_ZP_X;
        emit(coder, instruction->mnemonic, mode, operand);
        return;
    }
    if (storage->existing.symbol)
        operand = own_copy(coder, (Operand){storage->existing.symbol,
                                            .addend = storage->existing.addend + operand.addend});
    else
        operand = (storage->needs_zeropage ? pointer_for : cell_for)(transcript, operand.symbol,
                                                                     operand.addend);
    emit(coder, instruction->mnemonic, narrowest_mode(coder->generator->link, operand, mode),
         operand);
}

static void transcribe_branch(Coder *coder, const MachineInstruction *instruction, bool is_sure,
                              Label *label) {
    if (instruction->mnemonic == OP_JMP || instruction->mnemonic == OP_BRA) {
        jump(coder, label);
        return;
    }
    const Instruction *facts = &INSTRUCTIONS[site_instruction(
        coder->generator, coder->site, instruction->mnemonic, MODE_RELATIVE)];
    if (is_sure) {
        know_flag(&coder->known, facts->reads, branches_if_set(facts));
        jump(coder, label);
    } else {
        branch(coder, facts->reads, branches_if_set(facts), label);
    }
}

// The result is then written before the operand is done with, and before any store between them.
static bool may_meet_result(const Transcript *transcript, const Splice *splice,
                            const MachineInstruction *access) {
    return access != splice->out.load && slot_named(transcript, access) &&
           may_overlap(transcript->coder->generator, variable_named(transcript, splice->out.store),
                       variable_named(transcript, access), MODE_ABS);
}

// Only a fragment of one block is simple enough to tell what is needed after the call.
static Splice splice_of(const Transcript *transcript, const MachineBlock *block) {
    Stretch code = {block->code.at, block->code.at + block->code.count,
                    .needed = transcript->attempt->lowering.kept};
    FOR_EACH (call, &block->code) {
        if (call->kind != MACHINE_CALL || transcript->attempt->compiled->code.count > 1)
            continue;
        Splice splice = find_splice(transcript->coder, &code, call);
        if (splice.call && !may_meet_result(transcript, &splice, splice.in.load) &&
            !may_meet_result(transcript, &splice, call + 1))
            return splice;
    }
    return (Splice){0};
}

static void transcribe_block(Transcript *transcript, const MachineBlock *block) {
    Coder *coder = transcript->coder;
    uint32_t count = transcript->attempt->compiled->code.count;
    Label skip = new_code_label();
    const MachineInstruction *end = block->code.at + block->code.count;
    Splice splice = splice_of(transcript, block);
    FOR_EACH (instruction, &block->code) {
        Operand operand = instruction->operand;
        Items *items = &coder->site->code;
        uint32_t first = items->count;
        if (instruction == splice.in.load || instruction == splice.in.store ||
            instruction == splice.out.load || instruction == splice.out.store)
            continue;
        if (instruction == splice.call) {
            write_splice(coder, &splice, variable_named(transcript, splice.in.load),
                         variable_named(transcript, splice.out.store));
        } else if (instruction->kind == MACHINE_CALL) {
            emit(coder, OP_JSR, MODE_ABS, own_copy(coder, operand));
        } else if (instruction->target == TARGET_SKIP) {
            skip = new_code_label();
            transcribe_branch(coder, instruction, false, &skip);
        } else if (instruction->target == TARGET_BLOCK) {
            transcribe_branch(coder, instruction,
                              instruction + 1 < end && instruction[1].kind == MACHINE_UNREACHABLE,
                              operand.symbol > count ? transcript->target
                                                     : &transcript->labels[operand.symbol]);
        } else if (instruction->target == TARGET_STORAGE) {
            transcribe_access(transcript, instruction);
        } else if (instruction->kind == MACHINE_INSTRUCTION) {
            operand.part = transcript->attempt->lowering.is_uncut ? PART_WHOLE : operand.part;
            emit(coder, instruction->mnemonic, instruction->mode, operand);
        }
        for (; coder->run && first < items->count &&
               instruction->where.line_and_column < coder->run->count;
             first++)
            items->at[first].where = coder->run->at[instruction->where.line_and_column].where;
        if (instruction > block->code.at && instruction[-1].target == TARGET_SKIP)
            put_label(coder, &skip);
    }
}

static bool is_gone_back_to(const MachineCode *code, uint32_t index) {
    for (uint32_t i = index; i < code->count; i++)
        FOR_EACH (instruction, &code->at[i].code)
            if (instruction->target == TARGET_BLOCK && instruction->operand.symbol == index)
                return true;
    return false;
}

// The routines that multiply and divide add too.
static bool adds(const MachineCode *code) {
    FOR_EACH (block, code)
        FOR_EACH (instruction, &block->code)
            if (instruction->mnemonic == OP_ADC || instruction->mnemonic == OP_SBC ||
                instruction->kind == MACHINE_CALL)
                return true;
    return false;
}

static void transcribe(Coder *coder, const Attempt *attempt, Label *target) {
    const MachineCode *code = &attempt->compiled->code;
    Transcript transcript = {coder, attempt,
                             ARENA_ARRAY(coder->generator->fragment_arena, Label, code->count + 1),
                             .target = target};
    for (uint32_t i = 0; i <= code->count; i++)
        transcript.labels[i] = new_code_label();
    bool is_binary = coder->known.has_value & FLAG_D && !(coder->known.set_flags & FLAG_D);
    if (coder->may_be_decimal && !is_binary && adds(code))
        emit_implied(coder, OP_CLD);
    for (uint32_t i = 0; i <= code->count; i++) {
        (is_gone_back_to(code, i) ? put_loop_label : put_label)(coder, &transcript.labels[i]);
        if (i < code->count)
            transcribe_block(&transcript, &code->at[i]);
    }
}

// The stack is a shorter place for A than a cell. But a test would have to pull it on both ways
// out.
static bool had_better_push_a(Coder *coder, Lower *lower, const void *what, RegisterSet kept,
                              const Attempt *attempt, bool may_jump) {
    const Generator *generator = coder->generator;
    bool are_cells_cheap =
        coder->site->context &&
        available_storage(generator, site_proc(generator, coder->site)) != STORAGE_NONE;
    return attempt->compiled->cells && coder->must_keep & kept & REG_A && !coder->taken.pushes_a &&
           !(may_jump && are_cells_cheap) &&
           compile_best(coder, lower, what, kept & (RegisterSet)~REG_A).compiled->cells <
               attempt->compiled->cells;
}

void write_fragment(Coder *coder, Lower *lower, const void *what, RegisterSet kept, Label *label) {
    if (coder->known.is_dead || coder->needed.pushes_a > coder->taken.pushes_a)
        return;
    Generator *generator = coder->generator;
    generator->fragment_arena = arena_create_within(generator->arena);
    Attempt attempt = compile_best(coder, lower, what, kept);
    if (had_better_push_a(coder, lower, what, kept, &attempt, label))
        coder->needed.pushes_a = true;
    else
        transcribe(coder, &attempt, label);
    arena_destroy(generator->fragment_arena);
}

bool always_jumps(Coder *coder, Lower *lower, const void *what) {
    Generator *generator = coder->generator;
    generator->fragment_arena = arena_create_within(generator->arena);
    const MachineCode *code = &compile(coder, lower, what, 0, true).compiled->code;
    arena_destroy(generator->fragment_arena);
    const MachineInstruction *first = code->at[0].code.count ? code->at[0].code.at : NULL;
    return first && first->target == TARGET_BLOCK && first->operand.symbol > code->count &&
           (first->mnemonic == OP_JMP || first->mnemonic == OP_BRA);
}
