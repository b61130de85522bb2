// What the registers and flags are known to hold in the finished code. The search forgets much of
// it at branches: that a loop ends with X at 0, say, or that a comparison has set the carry.
#include "common/semantics.h"
#include "ld65x/compile/select/pieces.h"

#include <string.h>

enum {
    MOST_ROUNDS = 12 // after which nothing is taken to be known where a piece begins
};

typedef struct {
    KnownRegisters registers;
    // N and Z describe this register; or if `is_compared`, it less that, and so does the carry.
    RegisterSet described;
    bool is_compared;
    MachineInstruction compared;
    bool is_reached;
} Knowledge;

static const Knowledge AT_START = {.registers.of[7] = {.zeros = UINT8_MAX},
                                   .is_reached = true}; // D is clear

static KnownBits *bits_of(Knowledge *known, RegisterSet one) {
    return &known->registers.of[register_number(one)];
}

static KnownBits common_bits(KnownBits one, KnownBits other) {
    return (KnownBits){one.ones & other.ones, one.zeros & other.zeros};
}

static void forget_registers(Knowledge *known, RegisterSet changed) {
    for (int i = 0; i < register_number(FLAG_D); i++)
        if (changed >> i & 1)
            known->registers.of[i] = (KnownBits){0};
}

// True if that changed it.
static bool meet(Knowledge *known, const Knowledge *other) {
    Knowledge old = *known;
    if (!old.is_reached) {
        *known = *other;
        return true;
    }
    for (int i = 0; i < 8; i++) {
        KnownBits *bits = &known->registers.of[i];
        *bits = common_bits(*bits, other->registers.of[i]);
        if (!(REGS_AXY >> i & 1) && !bits_are_exact(*bits))
            *bits = (KnownBits){0};
    }
    if (known->described != other->described || known->is_compared != other->is_compared ||
        (known->is_compared && !instructions_are_equal(&known->compared, &other->compared))) {
        known->described = 0;
        known->is_compared = false;
    }
    return known->described != old.described ||
           memcmp(&old.registers, &known->registers, sizeof old.registers) != 0;
}

static KnownBits operand_bits(const MachineInstruction *instruction) {
    return instruction->mode == MODE_IMMEDIATE && instruction->target == TARGET_OPERAND &&
                   !instruction->operand.symbol
               ? exact_bits((unsigned)instruction->operand.addend)
               : (KnownBits){0};
}

static void learn_from(const Selector *selector, Knowledge *known,
                       const MachineInstruction *instruction) {
    if (instruction->kind == MACHINE_CALL) {
        forget_registers(known, changes_of(selector, instruction) | (RegisterSet)~REGS_AXY);
        known->described = 0;
        known->is_compared = false;
        return;
    }
    const Instruction *facts = facts_of(selector, instruction);
    bool is_small_sum =
        instruction->mnemonic == OP_ADC &&
        (uint8_t)~bits_of(known, REG_A)->zeros + (uint8_t)~operand_bits(instruction).zeros <
            UINT8_MAX;
    evaluate_instruction(facts, &known->registers, operand_bits(instruction));
    if (is_small_sum)
        *bits_of(known, FLAG_C) = exact_bits(0);
    if (operation_of(facts) == OPERATION_COMPARE && !instruction->is_volatile) {
        known->described = input_register(facts);
        known->is_compared = true;
        known->compared = *instruction;
    } else if (facts->writes & FLAG_Z) {
        known->described = result_register(facts);
        known->is_compared = false;
    } else if (known->is_compared && (facts->writes || facts->access & ACCESS_WRITE)) {
        known->described = 0;
        known->is_compared = false;
    }
}

// Of a register that is less than the limit.
static void learn_limit(KnownBits *bits, KnownBits limit) {
    for (unsigned bit = 0x80; bit && bit >= (uint8_t)~limit.zeros; bit >>= 1)
        bits->zeros |= (uint8_t)(bit & ~bits->ones);
}

static Knowledge along_edge(const Selector *selector, Knowledge known, const Piece *piece,
                            uint32_t successor) {
    if (piece->ending == IR_DISPATCH)
        return AT_START;
    if (piece->ending != IR_BRANCH)
        return known;
    const Instruction *branch =
        &INSTRUCTIONS[selector->encodings.ids[piece->branch][MODE_RELATIVE]];
    bool is_set = branches_if_set(branch) == (successor == 0);
    *bits_of(&known, branch->reads) = exact_bits(is_set);
    if (branch->reads == FLAG_C && !is_set && known.is_compared)
        learn_limit(bits_of(&known, known.described), operand_bits(&known.compared));
    if (branch->reads == FLAG_Z && is_set && known.described) {
        *bits_of(&known, FLAG_N) = exact_bits(0);
        KnownBits equal = known.is_compared ? operand_bits(&known.compared) : exact_bits(0);
        if (bits_are_exact(equal))
            *bits_of(&known, known.described) = equal;
        if (known.is_compared)
            *bits_of(&known, FLAG_C) = exact_bits(1);
    }
    return known;
}

// True if it would leave all as it is, of the registers and flags that `matter`.
static bool changes_nothing(const Selector *selector, const Knowledge *known,
                            const MachineInstruction *instruction, RegisterSet matter) {
    if (instruction->kind != MACHINE_INSTRUCTION || instruction->is_volatile)
        return false;
    const Instruction *facts = facts_of(selector, instruction);
    if (facts->flow != FLOW_NEXT || facts->access & ACCESS_WRITE)
        return false;
    if (operation_of(facts) == OPERATION_COMPARE && known->described == input_register(facts)) {
        KnownBits operand = operand_bits(instruction);
        if (known->is_compared ? instructions_are_equal(&known->compared, instruction) &&
                                     instruction->mode <= MODE_ABS
                               : operand.zeros == UINT8_MAX && !(matter & FLAG_C))
            return true;
    }
    KnownRegisters after = known->registers;
    evaluate_instruction(facts, &after, operand_bits(instruction));
    for (int i = 0; i < 8; i++)
        if ((facts->writes & matter) >> i & 1 &&
            !(bits_are_exact(after.of[i]) && bits_are_exact(known->registers.of[i]) &&
              after.of[i].ones == known->registers.of[i].ones))
            return false;
    return true;
}

// An addition of a constant does not need the carry changed: the constant can make up for it.
static bool absorb_carry(Knowledge *known, const MachineInstruction *flag,
                         MachineInstruction *sum) {
    KnownBits carry = *bits_of(known, FLAG_C), operand = operand_bits(sum);
    bool is_sum = flag->mnemonic == OP_CLC && sum->mnemonic == OP_ADC && carry.ones == 1;
    bool is_difference =
        flag->mnemonic == OP_SEC && sum->mnemonic == OP_SBC && carry.zeros == UINT8_MAX;
    if (!(is_sum || is_difference) || !bits_are_exact(operand) || !operand.ones ||
        operand.ones == 0x80)
        return false;
    sum->operand.addend--;
    return true;
}

// With `live`, which says what matters after each instruction, it also removes those that are idle.
static Knowledge run_through(const Selector *selector, Piece *piece, Knowledge known,
                             const RegisterSet *live) {
    MachineInstruction *code = piece->block.code.at;
    uint32_t count = piece->block.code.count, kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (live && (changes_nothing(selector, &known, &code[i], live[i] | REGS_AXY) ||
                     (i + 1 < count && absorb_carry(&known, &code[i], &code[i + 1]))))
            continue;
        code[kept++] = code[i];
        if (code[i].target == TARGET_SKIP) {
            Knowledge skipping = known;
            code[kept++] = code[++i];
            learn_from(selector, &known, &code[i]);
            meet(&known, &skipping);
        } else {
            learn_from(selector, &known, &code[i]);
        }
    }
    piece->block.code.count = kept;
    return known;
}

// True if that changed what is known of any.
static bool tell_successors(const Selector *selector, const Piece *piece, const Knowledge *known,
                            Knowledge *at_start) {
    bool has_changed = false;
    for (uint32_t i = 0; i < piece->successors.count; i++) {
        Knowledge along = along_edge(selector, *known, piece, i);
        has_changed |= meet(&at_start[piece->successors.at[i]], &along);
    }
    return has_changed;
}

// A fragment begins with what the assembly before it has left.
static Knowledge knowledge_at_entry(const Selector *selector) {
    const Surroundings *around = selector->surroundings;
    Knowledge known = AT_START;
    RegisterSet needed = 0;
    FOR_EACH (result, &selector->convention.results)
        needed |= result->in;
    for (int i = 0; around && i < TESTED_HOLDING; i++) {
        if (around->holdings[i].is_known && !around->holdings[i].slot)
            known.registers.of[i] = exact_bits((unsigned)around->holdings[i].number);
        if (around->tested_registers & needed & 1 << i)
            known.described = (RegisterSet)(1 << i);
    }
    return known;
}

static Knowledge *find_knowledge(const Selector *selector, Pieces *pieces, const Indexes *order) {
    Knowledge *at_start = ARENA_ARRAY(selector->arena, Knowledge, pieces->count);
    at_start[0] = knowledge_at_entry(selector);
    for (int round = 0, has_changed = true; has_changed; round++) {
        has_changed = false;
        for (uint32_t id = 0; round == MOST_ROUNDS && id < pieces->count; id++)
            at_start[id] = AT_START;
        FOR_EACH (id, order) {
            if (!at_start[*id].is_reached)
                continue;
            Knowledge known = run_through(selector, &pieces->at[*id], at_start[*id], NULL);
            has_changed |= tell_successors(selector, &pieces->at[*id], &known, at_start);
        }
    }
    return at_start;
}

// A byte shorter than a jmp.
static uint8_t sure_branch(const Selector *selector, const Piece *piece, Knowledge known) {
    static const struct {
        RegisterSet flag;
        Mnemonic if_clear, if_set;
    } BRANCHES[] = {{FLAG_C, OP_BCC, OP_BCS}, {FLAG_Z, OP_BNE, OP_BEQ}, {FLAG_N, OP_BPL, OP_BMI}};
    if (selector->encodings.ids[OP_BRA][MODE_RELATIVE] != NO_INSTRUCTION)
        return OP_BRA;
    for (size_t i = 0; i < COUNT_OF(BRANCHES) && piece->ending == IR_JUMP; i++) {
        KnownBits bits = *bits_of(&known, BRANCHES[i].flag);
        if (bits_are_exact(bits))
            return (uint8_t)(bits.ones ? BRANCHES[i].if_set : BRANCHES[i].if_clear);
    }
    return 0;
}

// Removing an instruction whose flags are dead changes what is known of them further on. So a piece
// also hears what its predecessors have become, and a loop's head trusts no flag that is dead.
void use_known_values(const Selector *selector, Pieces *pieces) {
    const RegisterSet *live_out = remove_idle_instructions(selector, pieces);
    Indexes order = pieces_by_position(selector, pieces);
    Knowledge *at_start = find_knowledge(selector, pieces, &order);
    bool *is_gone_back_to = ARENA_ARRAY(selector->arena, bool, pieces->count);
    FOR_EACH (piece, pieces)
        FOR_EACH (to, &piece->successors)
            is_gone_back_to[*to] |=
                *to < selector->graph.order.count && pieces->at[*to].position <= piece->position;
    Bytes live = {0};
    FOR_EACH (id, &order) {
        Piece *piece = &pieces->at[*id];
        RegisterSet needed = list_needs(selector, piece, live_out[*id], &live);
        if (is_gone_back_to[*id]) {
            forget_registers(&at_start[*id], (RegisterSet) ~(needed | REGS_AXY));
            at_start[*id].described = 0;
            at_start[*id].is_compared = false;
        }
        Knowledge known = run_through(selector, piece, at_start[*id], live.at);
        tell_successors(selector, piece, &known, at_start);
    }
}

void find_sure_branches(const Selector *selector, Pieces *pieces) {
    Indexes order = pieces_by_position(selector, pieces);
    const Knowledge *at_start = find_knowledge(selector, pieces, &order);
    FOR_EACH (id, &order) {
        Piece *piece = &pieces->at[*id];
        piece->sure_branch =
            sure_branch(selector, piece, run_through(selector, piece, at_start[*id], NULL));
    }
}
