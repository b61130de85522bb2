// Spells items as a source would have them.
#include "common/item_text.h"

#include "common/text.h"

static const struct {
    const char *before, *after;
} SYNTAX[MODE_COUNT] = {
    [MODE_IMPLIED] = {"", ""},
    [MODE_ACCUMULATOR] = {" a", ""},
    [MODE_IMMEDIATE] = {" #", ""},
    [MODE_ZP] = {" ", ""},
    [MODE_ZP_X] = {" ", ",x"},
    [MODE_ZP_Y] = {" ", ",y"},
    [MODE_ABS] = {" ", ""},
    [MODE_ABS_X] = {" ", ",x"},
    [MODE_ABS_Y] = {" ", ",y"},
    [MODE_ZP_INDIRECT] = {" (", ")"},
    [MODE_ZP_X_INDIRECT] = {" (", ",x)"},
    [MODE_ZP_INDIRECT_Y] = {" (", "),y"},
    [MODE_ABS_INDIRECT] = {" (", ")"},
    [MODE_ABS_X_INDIRECT] = {" (", ",x)"},
    [MODE_RELATIVE] = {" ", ""},
    [MODE_ZP_RELATIVE] = {" ", ""},
};

const char *spell_operand(Arena *arena, Operand operand, const char *name) {
    if (!operand.symbol)
        return arena_format(arena, "$%0*X", operand.addend >> 8 ? 4 : 2, operand.addend);
    if (operand.addend)
        name = arena_format(arena, operand.part ? "(%s%+d)" : "%s%+d", name, operand.addend);
    return operand.part ? arena_format(arena, "%c%s", operand.part == PART_LOW ? '<' : '>', name)
                        : name;
}

const char *spell_instruction(Arena *arena, const Instruction *instruction, const char *operand) {
    return arena_format(arena, "%s%s%s%s", mnemonic_name(instruction->mnemonic),
                        SYNTAX[instruction->mode].before, operand, SYNTAX[instruction->mode].after);
}

const char *spell_item(Arena *arena, const Item *item, const char *operand) {
    switch (item->kind) {
    case ITEM_VALUE:
    case ITEM_DISPLACEMENT: return operand;
    case ITEM_RESERVE:
        return arena_format(arena, "(%u byte%s reserved)", item->size, plural(item->size));
    case ITEM_ALIGN: return arena_format(arena, "(padding to %u)", item->alignment);
    case ITEM_PROLOGUE: return "(entry code)";
    case ITEM_EXIT: return "(exit code)";
    case ITEM_CHECK: return "(check)";
    case ITEM_DELAY:
        return item->cycles ? arena_format(arena, "(delay of %u)", item->cycles) : "(padding)";
    case ITEM_EXPECT: return "(expectation)";
    case ITEM_WITH:
        return item->operand.symbol ? arena_format(arena, "(with %s)", operand) : "(with a bank)";
    case ITEM_END_WITH: return "(end of with)";
    case ITEM_CALL: return arena_format(arena, "(call of %s)", operand);
    case ITEM_TEST: return arena_format(arena, "(branch to %s)", operand);
    case ITEM_LET: return arena_format(arena, "(store to %s)", operand);
    case ITEM_LONG_BRANCH:
        return arena_format(arena, "j%s %s",
                            mnemonic_name(INSTRUCTIONS[item->instruction].mnemonic) + 1, operand);
    default:
        return spell_instruction(arena, &INSTRUCTIONS[item->instruction],
                                 INSTRUCTIONS[item->instruction].size > 1 ? operand : "");
    }
}
