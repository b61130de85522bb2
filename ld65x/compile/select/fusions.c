// The later CPUs, and the undocumented instructions of the first, can do in one instruction what
// the search has spelt with two or three.
#include "ld65x/compile/select/pieces.h"

enum {
    LONGEST_PATTERN = 4,
    END = MNEMONIC_COUNT,
    RESULT_FLAGS = FLAG_N | FLAG_Z,
};

typedef enum {
    AS_IT_IS,     // the operand of the one at `from`
    COMPLEMENTED, // which is a number
    NEGATED,
} Transform;

typedef struct {
    uint8_t mnemonic;
    uint8_t from; // whose mode and operand it takes
    uint8_t transform;
} Replacement;

typedef struct {
    uint8_t pattern[LONGEST_PATTERN];
    Replacement replacement[2];
    uint8_t twin;        // if not 0, this one has the operand of the first
    uint8_t number;      // if not 0, this one less 1 has a number
    RegisterSet spoiled; // must be dead afterwards
} Fusion;

static const Fusion FUSIONS[] = {
    {{OP_LDA, OP_ORA, OP_STA, END},
     {{OP_LDA, 1, AS_IT_IS}, {OP_TSB, 0, AS_IT_IS}},
     2,
     0,
     REG_A | RESULT_FLAGS},
    {{OP_LDA, OP_AND, OP_STA, END},
     {{OP_LDA, 1, COMPLEMENTED}, {OP_TRB, 0, AS_IT_IS}},
     2,
     2,
     REG_A | RESULT_FLAGS},
    {{OP_ORA, OP_STA, END}, {{OP_TSB, 0, AS_IT_IS}, {.mnemonic = END}}, 1, 0, REG_A | RESULT_FLAGS},
    {{OP_LDA, OP_TAX, END}, {{OP_LAX, 0, AS_IT_IS}, {.mnemonic = END}}, 0, 0, 0},
    {{OP_LDX, OP_TXA, END}, {{OP_LAX, 0, AS_IT_IS}, {.mnemonic = END}}, 0, 0, 0},
    {{OP_AND, OP_LSR, END}, {{OP_ALR, 0, AS_IT_IS}, {.mnemonic = END}}, 0, 0, 0},
    {{OP_TXA, OP_CLC, OP_ADC, OP_TAX},
     {{OP_TXA, 0, AS_IT_IS}, {OP_AXS, 2, NEGATED}},
     0,
     3,
     REG_A | FLAG_C | FLAG_V},
    {{OP_TXA, OP_SEC, OP_SBC, OP_TAX},
     {{OP_TXA, 0, AS_IT_IS}, {OP_AXS, 2, AS_IT_IS}},
     0,
     3,
     REG_A | FLAG_V},
    {{OP_DEC, OP_CMP, END}, {{OP_DCP, 0, AS_IT_IS}, {.mnemonic = END}}, 1, 0, 0},
    {{OP_INC, OP_SBC, END}, {{OP_ISC, 0, AS_IT_IS}, {.mnemonic = END}}, 1, 0, 0},
    {{OP_ASL, OP_ORA, END}, {{OP_SLO, 0, AS_IT_IS}, {.mnemonic = END}}, 1, 0, 0},
    {{OP_LSR, OP_EOR, END}, {{OP_SRE, 0, AS_IT_IS}, {.mnemonic = END}}, 1, 0, 0},
    {{OP_ROL, OP_AND, END}, {{OP_RLA, 0, AS_IT_IS}, {.mnemonic = END}}, 1, 0, 0},
    {{OP_ROR, OP_ADC, END}, {{OP_RRA, 0, AS_IT_IS}, {.mnemonic = END}}, 1, 0, 0},
};

// How many instructions fit the pattern, or 0. One whose operand is dropped must have had none.
static uint32_t match(const Fusion *fusion, const MachineInstruction *code, uint32_t count) {
    uint32_t length = 0;
    for (; length < LONGEST_PATTERN && fusion->pattern[length] != END; length++) {
        if (length == count)
            return 0;
        MachineInstruction same = code[0];
        const MachineInstruction *one = &code[length];
        same.mnemonic = one->mnemonic;
        bool is_kept =
            length == fusion->replacement[0].from || length == fusion->replacement[1].from;
        if (one->kind != MACHINE_INSTRUCTION || one->mnemonic != fusion->pattern[length] ||
            one->is_volatile ||
            (length && length == fusion->twin ? !instructions_are_equal(one, &same)
                                              : !is_kept && one->target) ||
            (length + 1 == fusion->number &&
             (one->mode != MODE_IMMEDIATE || one->target != TARGET_OPERAND || one->operand.symbol)))
            return 0;
    }
    return length;
}

// False if the CPU lacks it. `lax #` is not stable.
static bool replace(const Selector *selector, Replacement how, const MachineInstruction *code,
                    MachineInstruction *made) {
    *made = code[how.from];
    made->mnemonic = how.mnemonic;
    if (how.transform != AS_IT_IS)
        made->operand.addend = (uint8_t)(~made->operand.addend + (how.transform == NEGATED));
    return selector->encodings.ids[made->mnemonic][made->mode] != NO_INSTRUCTION &&
           !(made->mnemonic == OP_LAX && made->mode == MODE_IMMEDIATE);
}

static void fuse_in_piece(const Selector *selector, Piece *piece, const RegisterSet *live) {
    MachineInstruction *code = piece->block.code.at;
    uint32_t count = piece->block.code.count, kept = 0;
    for (uint32_t i = 0, taken; i < count; i += taken) {
        MachineInstruction made[2] = {code[i]};
        uint32_t length = taken = 1;
        bool is_skipped = kept && code[kept - 1].target == TARGET_SKIP;
        for (const Fusion *fusion = FUSIONS; fusion < FUSIONS + COUNT_OF(FUSIONS) && !is_skipped;
             fusion++) {
            uint32_t matched = match(fusion, &code[i], count - i);
            bool has_two = fusion->replacement[1].mnemonic != END;
            MachineInstruction first, second = {0};
            if (matched && !(live[i + matched - 1] & fusion->spoiled) &&
                replace(selector, fusion->replacement[0], &code[i], &first) &&
                (!has_two || replace(selector, fusion->replacement[1], &code[i], &second))) {
                made[0] = first;
                made[1] = second;
                length = 1U + has_two;
                taken = matched;
                break;
            }
        }
        for (uint32_t k = 0; k < length; k++)
            code[kept++] = made[k];
    }
    piece->block.code.count = kept;
}

void fuse_instructions(const Selector *selector, Pieces *pieces, const RegisterSet *live_out) {
    Bytes live = {0};
    for (uint32_t id = 0; id < pieces->count && selector->ir->cpu != CPU_6502; id++) {
        list_needs(selector, &pieces->at[id], live_out[id], &live);
        fuse_in_piece(selector, &pieces->at[id], live.at);
    }
}
