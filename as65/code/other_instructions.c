// Assembles the instructions of the CPUs in common/other_cpus.h. Each becomes bytes and values that
// are marked as such code. So its width must be chosen on its line, and never changes.
#include "as65/assembler.h"
#include "common/other_cpus.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    WIDE_INDEX_BIT = 0x10, // of the 65816's status register, where 0 is wide
    WIDE_A_BIT = 0x20,
    SPECIAL_PAGE = 0xff,
    LAST_REGISTER = 15, // of SWEET16
    OPPOSITE_BRANCH = 0x20,
};

typedef struct {
    const OtherInstruction *of[OTHER_MODE_COUNT];
} Forms;

struct OtherCpu {
    Cpu cpu;
    NameTable mnemonics;
    VECTOR(Forms) forms; // by the NameId there
};

// The instruction in hand.
typedef struct {
    Assembler *as;
    Token mnemonic;
    const Forms *forms;
    const OtherInstruction *row;
} Line;

const OtherCpu *obtain_other_cpu(Assembler *as, Cpu cpu) {
    FOR_EACH (known, &as->code.others)
        if ((*known)->cpu == cpu)
            return *known;
    OtherCpu *other = ARENA_NEW(as->arena, OtherCpu);
    other->cpu = cpu;
    names_init(&other->mnemonics, as->arena);
    OtherInstructions rows = list_other_instructions(as->arena, cpu);
    FOR_EACH (row, &rows) {
        NameId id = names_intern(&other->mnemonics, row->mnemonic, strlen(row->mnemonic));
        while (other->forms.count <= id)
            VECTOR_PUSH(as->arena, &other->forms, (Forms){0});
        other->forms.at[id].of[row->mode] = row;
    }
    VECTOR_PUSH(as->arena, &as->code.others, other);
    return other;
}

static const Forms *forms_of(const OtherCpu *other, const char *text, size_t length) {
    char lower[sizeof "bbr0"];
    if (length >= sizeof lower)
        return NULL;
    for (size_t i = 0; i < length; i++)
        lower[i] = (char)tolower((unsigned char)text[i]);
    NameId id = names_find(&other->mnemonics, lower, length);
    return id ? &other->forms.at[id] : NULL;
}

bool other_cpu_has(const OtherCpu *other, const Name *word) {
    return forms_of(other, word->text, word->length);
}

static const Forms *forms_named(const Assembler *as, const char *mnemonic) {
    return forms_of(as->code.other, mnemonic, strlen(mnemonic));
}

static bool line_is(const Line *line, const char *mnemonic) {
    return line->forms == forms_named(line->as, mnemonic);
}

static void emit_code_bytes(Line *line, const OtherInstruction *row, uint32_t addend) {
    line->row = row;
    uint32_t size = 1;
    while (size < sizeof row->opcode && row->opcode >> 8 * size)
        size++;
    for (uint8_t *next = emit_bytes(line->as, size); size--; next++)
        *next = (uint8_t)((row->opcode + addend) >> 8 * size);
}

static void emit_operand(const Line *line, Value value, uint32_t size) {
    emit_value(line->as, value, size, line->mnemonic.where);
}

static void note_operand(const Line *line, OtherUse use, Value value) {
    Assembler *as = line->as;
    if (use == OTHER_BRANCH || entry_at(as, value.base)->kind != ENTRY_LABEL)
        emit_into(as, current_unit(as),
                  (Item){.operand = operand_of(as, value),
                         .where = line->mnemonic.where,
                         .use = (uint16_t)use,
                         .kind = ITEM_OTHER_OPERAND});
}

// The distance counts from so many bytes further on.
static void emit_distance(const Line *line, Value target, uint32_t size, int64_t ahead) {
    Assembler *as = line->as;
    note_operand(line, OTHER_BRANCH, target);
    Value origin = combine(as, EXPR_ADD, label_at(as, current_position(as)), number_value(ahead));
    Value distance = combine(as, EXPR_SUBTRACT, target, origin);
    Value biased =
        combine(as, EXPR_ADD, distance, number_value(size == 1 ? -INT8_MIN : -INT16_MIN));
    Value excess = combine(as, EXPR_SHIFT_RIGHT, biased, number_value(8 * (int64_t)size));
    Assertion reach = {.condition = operand_of(as, apply(as, EXPR_NOT, excess)),
                       .message = size == 1 ? "a branch reaches only from -128 to 127 bytes"
                                            : "this reaches only from -32768 to 32767 bytes",
                       .where = line->mnemonic.where};
    VECTOR_PUSH(as->arena, &as->code.assertions, (PendingAssertion){.assertion = reach});
    emit_operand(line, apply(as, size == 1 ? EXPR_LOW_BYTE : EXPR_LOW_WORD, distance), size);
}

static void emit_branch(Line *line, const OtherInstruction *row, Value target) {
    emit_code_bytes(line, row, 0);
    emit_distance(line, target, row->mode == MODE_RELATIVE ? 1 : 2,
                  row->mode == MODE_RELATIVE_WORD ? 2 : 1);
}

static void assemble_bit_branch(Line *line) {
    Assembler *as = line->as;
    bool tests_a = line->forms->of[MODE_A_RELATIVE] && accept(as, TOKEN_A);
    if (tests_a) {
        emit_code_bytes(line, line->forms->of[MODE_A_RELATIVE], 0);
    } else {
        accept(as, TOKEN_FORCE_ZEROPAGE);
        Value address = parse_expression(as);
        note_operand(line, OTHER_ACCESS, address);
        emit_code_bytes(line, line->forms->of[MODE_ZP_RELATIVE], 0);
        emit_operand(line, address, 1);
    }
    expect(as, TOKEN_COMMA, "',' and the branch's target");
    // ca65 counts a byte too many for the test of A.
    emit_distance(line, parse_expression(as), 1, tests_a && !as->native ? 2 : 1);
}

static Value parse_bank(Assembler *as) {
    return accept(as, TOKEN_HASH) ? parse_expression(as)
                                  : apply(as, EXPR_BANK_BYTE, parse_expression(as));
}

static void assemble_block_move(Line *line) {
    emit_code_bytes(line, line->forms->of[MODE_BLOCK_MOVE], 0);
    Value from = parse_bank(line->as);
    expect(line->as, TOKEN_COMMA, "',' and the bank to move to");
    emit_operand(line, parse_bank(line->as), 1);
    emit_operand(line, from, 1);
}

static void assemble_block_transfer(Line *line) {
    emit_code_bytes(line, line->forms->of[MODE_BLOCK_TRANSFER], 0);
    for (int addresses = 2; addresses--;) {
        Value address = parse_expression(line->as);
        note_operand(line, OTHER_INDEXED_ACCESS, address);
        emit_operand(line, address, 2);
        expect(line->as, TOKEN_COMMA, "',' between the source, the destination and the length");
    }
    emit_operand(line, parse_expression(line->as), 2);
}

static void assemble_store_of_number(Line *line) {
    Assembler *as = line->as;
    Value address = parse_expression(as);
    expect(as, TOKEN_COMMA, "',' and the value");
    expect(as, TOKEN_HASH, "'#'");
    note_operand(line, OTHER_ACCESS, address);
    emit_code_bytes(line, line->forms->of[MODE_ZP_IMMEDIATE], 0);
    emit_operand(line, address, 1);
    emit_operand(line, parse_expression(as), 1);
}

// The number in r0 to r15, or -1.
static long register_named(const char *name) {
    char *end;
    long number = (*name | ' ') == 'r' && is_digit(name[1]) ? strtol(name + 1, &end, 10) : -1;
    return number >= 0 && !*end ? number : -1;
}

// A register of SWEET16 is r0 to r15, or a constant; with @ before it, the memory that it points
// to.
static uint32_t parse_register(Assembler *as, bool *is_indirect) {
    bool has_sign = accept(as, TOKEN_AT);
    Token token = as->token;
    const char *name = token_is_name(token) ? text_of(as, token.value) : "";
    bool is_joined = *name == '@'; // native syntax has read the two as a local name
    *is_indirect = has_sign || is_joined;
    name += is_joined;
    if (register_named(name) < 0 && !(is_joined && is_digit(*name))) {
        if (is_joined)
            as->token = (Token){TOKEN_NAME, true, intern_string(as, name), token.where};
        return parse_bounded(as, "the register", 0, LAST_REGISTER);
    }
    long number = is_digit(*name) ? strtol(name, NULL, 10) : register_named(name);
    if (number > LAST_REGISTER)
        FAIL(as, token.where, "the registers are r0 to r15");
    advance_token(as);
    return (uint32_t)number;
}

static void assemble_with_register(Line *line) {
    Assembler *as = line->as;
    bool is_indirect;
    uint32_t number = parse_register(as, &is_indirect);
    OtherMode mode = is_indirect                           ? MODE_REGISTER_INDIRECT
                     : line->forms->of[MODE_REGISTER_WORD] ? MODE_REGISTER_WORD
                                                           : MODE_REGISTER;
    if (!line->forms->of[mode])
        FAIL(as, line->mnemonic.where, "'%s' takes a register %s '@'",
             text_of(as, line->mnemonic.value), is_indirect ? "without" : "with");
    note_operand(line, OTHER_ACCESS, number_value(2 * (int64_t)number));
    if (mode == MODE_REGISTER_WORD)
        expect(as, TOKEN_COMMA, "',' and the value");
    Value value = mode == MODE_REGISTER_WORD ? parse_sized(as, 2) : number_value(0);
    emit_code_bytes(line, line->forms->of[mode], number);
    if (mode == MODE_REGISTER_WORD)
        emit_operand(line, value, 2);
}

static const OtherInstruction *immediate_form(const Line *line, uint32_t *size) {
    const Code *code = &line->as->code;
    const OtherInstruction *const *of = line->forms->of;
    *size = of[MODE_IMMEDIATE_WORD]
                ? 2
                : register_size(line->as, (of[MODE_IMMEDIATE_A] && code->has_wide_a) ||
                                              (of[MODE_IMMEDIATE_INDEX] && code->has_wide_index));
    for (unsigned mode = MODE_IMMEDIATE_A; mode <= MODE_IMMEDIATE_WORD; mode++)
        if (of[mode])
            return of[mode];
    return of[MODE_IMMEDIATE];
}

// Under .smart, rep and sep say how wide the operands after them are.
static void follow_status(const Line *line, Value bits) {
    Assembler *as = line->as;
    bool widens = line_is(line, "rep");
    int64_t number;
    if (!(as->features & FEATURE_SMART) || !(widens || line_is(line, "sep")))
        return;
    if (!try_constant(as, bits, &number)) {
        if (as->native)
            FAIL(as, line->mnemonic.where, "under .smart this needs a constant from further up");
        return;
    }
    as->code.has_wide_a = number & WIDE_A_BIT ? widens : as->code.has_wide_a;
    as->code.has_wide_index = number & WIDE_INDEX_BIT ? widens : as->code.has_wide_index;
}

static void emit_immediate(Line *line, const OtherInstruction *row, Value value, uint32_t size) {
    int64_t bits;
    if (line_is(line, "tma") && try_constant(line->as, value, &bits) && bits & (bits - 1))
        FAIL(line->as, line->mnemonic.where, "tma reads one register, so only one bit may be set");
    emit_code_bytes(line, row, 0);
    emit_operand(line, value, size);
    follow_status(line, value);
}

// jsr, jmp and rts then stand for jsl, jml and rtl where the address or the scope is far.
static bool has_far_forms(const Assembler *as) {
    return !as->is_newer || as->features & FEATURE_LONG_JSR_JMP_RTS;
}

static const OtherInstruction *form_of_width(const Line *line, Shape shape, Width width) {
    unsigned mode = SHAPES[shape].modes[width - 1];
    bool is_ruled_out = width == WIDTH_FAR && !has_far_forms(line->as) &&
                        (line_is(line, "jsr") || line_is(line, "jmp"));
    return mode == NO_MODE || is_ruled_out ? NULL : line->forms->of[mode];
}

// The least that holds the operand. If there is none, the widest, for which it may yet prove to
// fit.
static Width choose_width(const Line *line, WrittenOperand operand) {
    Assembler *as = line->as;
    if (operand.forced)
        return form_of_width(line, operand.shape, operand.forced) ? operand.forced : WIDTH_UNKNOWN;
    Width least = full_width(as, operand.value), chosen = WIDTH_UNKNOWN;
    bool is_guess = !least;
    if (is_guess || (operand.is_named && least == WIDTH_ZEROPAGE))
        least = WIDTH_ABSOLUTE;
    unsigned choices = 0;
    for (Width width = WIDTH_ZEROPAGE; width <= WIDTH_FAR; width++) {
        if (!form_of_width(line, operand.shape, width))
            continue;
        choices++;
        chosen = chosen < least ? width : chosen;
    }
    int64_t number;
    if (least >= WIDTH_FAR && chosen && chosen < WIDTH_FAR &&
        !(known_number(as, resolve(as, operand.value), &number) &&
          value_fits(number, chosen, false)))
        FAIL(as, line->mnemonic.where, "this address is far, and '%s %s' has no such form",
             text_of(as, line->mnemonic.value), SHAPES[operand.shape].spelling);
    if (is_guess && choices > 1)
        VECTOR_PUSH(as->arena, &as->code.guessed_widths,
                    (GuessedWidth){operand.value, line->mnemonic.where});
    return chosen;
}

// On these CPUs zero page need not lie at 0, so a wider form may not reach the same byte.
void check_guessed_widths(Assembler *as) {
    FOR_EACH (guess, &as->code.guessed_widths) {
        Width width = full_width(as, resolve(as, guess->value));
        if (width != WIDTH_ZEROPAGE && width < WIDTH_FAR)
            continue;
        report_error(as->diagnostics, guess->where,
                     "this operand was taken for absolute, but has turned out to be %s",
                     width_name(width));
        report_note(as->diagnostics, NOWHERE, "define it further up, or write %s: before it",
                    width == WIDTH_ZEROPAGE ? "z" : "f");
    }
}

static void emit_address(Line *line, WrittenOperand operand, const Value *mask) {
    Assembler *as = line->as;
    Value value = operand.value;
    Width width = choose_width(line, operand);
    if (!width)
        fail_no_mode(as, line->mnemonic, operand.shape, operand.forced);
    const OtherInstruction *row = form_of_width(line, operand.shape, width);
    int64_t number;
    if (row->mode == MODE_ABS && line->forms->of[MODE_SPECIAL_PAGE] &&
        try_constant(as, value, &number) && number >> 8 == SPECIAL_PAGE) {
        row = line->forms->of[MODE_SPECIAL_PAGE];
        value = number_value(number & UINT8_MAX);
        width = WIDTH_ZEROPAGE;
    } else if (operand.shape != SHAPE_STACK && operand.shape != SHAPE_STACK_INDIRECT_Y) {
        note_operand(line,
                     SHAPES[operand.shape].may_be_negative ? OTHER_INDEXED_ACCESS : OTHER_ACCESS,
                     value);
    }
    if (operand.shape == SHAPE_INDIRECT)
        require_pointer_in_page(as, value, line->mnemonic.where);
    // The bank comes from a register, but the pointer of an indirect jump must lie in bank 0.
    if (as->code.cpu == CPU_65816 && width == WIDTH_ABSOLUTE && operand.shape <= SHAPE_X_INDIRECT &&
        operand.shape != SHAPE_INDIRECT) {
        require_word(as, value, line->mnemonic.where);
        value = apply(as, EXPR_LOW_WORD, value);
    }
    emit_code_bytes(line, row, 0);
    if (mask)
        emit_operand(line, *mask, 1);
    emit_operand(line, value, width);
}

static bool is_in_far_scope(const Assembler *as) {
    Width width = scope_at(as, as->native ? as->code.proc_scope : as->symbols.scope)->width;
    if (!width && as->native)
        width = as->code.segments.at[as->code.segment].width;
    return as->code.cpu == CPU_65816 && width == WIDTH_FAR;
}

static void assemble_usual(Line *line) {
    Assembler *as = line->as;
    const OtherInstruction *const *of = line->forms->of;
    bool has_mask = of[MODE_ZP] && of[MODE_ZP]->traits & MASK_FIRST;
    Value mask = {0};
    if (has_mask) {
        expect(as, TOKEN_HASH, "'#' and the mask");
        mask = parse_expression(as);
        expect(as, TOKEN_COMMA, "',' and the address");
    }
    uint32_t size;
    const OtherInstruction *row = immediate_form(line, &size);
    bool is_quad = of[MODE_ACCUMULATOR] && of[MODE_ACCUMULATOR]->opcode > UINT8_MAX;
    WrittenOperand operand = is_quad && accept_word(as, "q")
                                 ? (WrittenOperand){.shape = SHAPE_ACCUMULATOR}
                                 : parse_operand(as, size);
    if (operand.shape >= SHAPE_DIRECT) {
        emit_address(line, operand, has_mask ? &mask : NULL);
        return;
    }
    if (operand.shape != SHAPE_IMMEDIATE)
        row = operand.shape == SHAPE_NONE && of[MODE_IMPLIED] ? of[MODE_IMPLIED]
                                                              : of[MODE_ACCUMULATOR];
    if (!row)
        fail_no_mode(as, line->mnemonic, operand.shape, operand.forced);
    if (line_is(line, "rts") && as->features & FEATURE_SMART && has_far_forms(as) &&
        is_in_far_scope(as))
        row = forms_named(as, "rtl")->of[MODE_IMPLIED];
    if (operand.shape == SHAPE_IMMEDIATE)
        emit_immediate(line, row, operand.value, size);
    else
        emit_code_bytes(line, row, 0);
}

// Only the linker can size one that leads ahead, and it does not for these CPUs.
static void assemble_long_branch(Line *line, Mnemonic branch) {
    Assembler *as = line->as;
    bool is_number = looking_at(as, TOKEN_NUMBER), is_settled;
    Value target = parse_expression(as);
    const Forms *forms = forms_named(as, mnemonic_name(branch));
    if (!forms)
        fail_no_mode(as, line->mnemonic, SHAPE_DIRECT, WIDTH_UNKNOWN);
    if (is_short_long_branch(as, target, is_number, &is_settled)) {
        emit_branch(line, forms->of[MODE_RELATIVE], target);
        return;
    }
    uint8_t *bytes = emit_bytes(as, SHORT_BRANCH_SIZE);
    bytes[0] = (uint8_t)(forms->of[MODE_RELATIVE]->opcode ^ OPPOSITE_BRANCH);
    bytes[1] = JMP_SIZE;
    line->forms = forms_named(as, "jmp");
    emit_address(line, (WrittenOperand){SHAPE_DIRECT, target, .forced = WIDTH_ABSOLUTE}, NULL);
    line->row = forms->of[MODE_RELATIVE];
}

static const OtherInstruction *branch_form(const Forms *forms) {
    const OtherInstruction *const *of = forms->of;
    return of[MODE_RELATIVE]        ? of[MODE_RELATIVE]
           : of[MODE_RELATIVE_WORD] ? of[MODE_RELATIVE_WORD]
                                    : of[MODE_RELATIVE_CSG];
}

static void mark_as_code(const Line *line, Position start) {
    Assembler *as = line->as;
    Items *items = &unit_at(as, start.unit)->items;
    for (Item *item = items->at + start.item; item < items->at + items->count; item++)
        item->flags |= item_is_note(item) ? 0 : ITEM_OTHER_CODE;
    if (line->row->traits & ENDS_FLOW)
        as->code.units.at[start.unit].stopped_end = items->count;
    as->code.run_is_open = false;
}

void assemble_other_instruction(Assembler *as, Token mnemonic) {
    const Name *name = name_of(as, mnemonic.value);
    Line line = {as, mnemonic, .forms = forms_of(as->code.other, name->text, name->length)};
    const OtherInstruction *const *of = line.forms ? line.forms->of : NULL;
    Position start = current_position(as);
    if (!of)
        assemble_long_branch(&line, word_of(as, mnemonic.value)->code);
    else if (branch_form(line.forms))
        emit_branch(&line, branch_form(line.forms), parse_branch_target(as));
    else if (of[MODE_ZP_RELATIVE])
        assemble_bit_branch(&line);
    else if (of[MODE_BLOCK_MOVE])
        assemble_block_move(&line);
    else if (of[MODE_BLOCK_TRANSFER])
        assemble_block_transfer(&line);
    else if (of[MODE_ZP_IMMEDIATE])
        assemble_store_of_number(&line);
    else if (of[MODE_REGISTER] || of[MODE_REGISTER_INDIRECT] || of[MODE_REGISTER_WORD])
        assemble_with_register(&line);
    else
        assemble_usual(&line);
    mark_as_code(&line, start);
}

// For the end of a proc, and for .return.
void emit_other_return(Assembler *as) {
    Line line = {as, .forms = forms_named(as, is_in_far_scope(as) ? "rtl" : "rts")};
    if (!line.forms) // SWEET16
        FAIL(as, as->code.statement.where, "write rs here, or rtn and the 6502's code");
    Position start = current_position(as);
    emit_code_bytes(&line, line.forms->of[MODE_IMPLIED], 0);
    mark_as_code(&line, start);
}
