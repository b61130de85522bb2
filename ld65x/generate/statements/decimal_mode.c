// A sum of bcd numbers in the CPU's decimal mode. An NMOS CPU leaves D set when it takes an
// interrupt, and a handler that adds would then go wrong. So it is used only where none can come.
#include "ld65x/generate/builder/overlap.h"
#include "ld65x/generate/statements/coder.h"
#include "ld65x/program/options.h"
#include "ld65x/program/target.h"

static bool is_safe(const Generator *generator, const Site *site) {
    const Link *link = generator->link;
    const Target *target = link->options->target;
    bool is_undisturbed = target && target->lacks_interrupts && !link->linkage &&
                          !link->options->writes_module && runs_alone(generator);
    return has_decimal_mode(link) && (site_is_cmos(generator, site) || is_undisturbed);
}

static bool suits_as_amount(const Generator *generator, const Term *target, const Term *amount) {
    if (is_plain_number(amount))
        return !amount->quantity.scale && amount->quantity.least > 0 &&
               amount->quantity.least <= target->quantity.most;
    if (!is_decimal(amount) || !is_leaf(amount) || amount->index ||
        (amount->note->form & ARGUMENT_SOURCE) >= ARGUMENT_A ||
        (amount->note->form & ARGUMENT_SOURCE) == ARGUMENT_INDIRECT_Y ||
        may_read_chip(generator->link, amount))
        return false;
    for (unsigned i = 0; i < target->width; i++) {
        MemoryByte written = argument_memory(generator->link, target->note, i);
        for (unsigned k = i + 1; k < amount->width; k++)
            if (may_share_memory(generator, written,
                                 argument_memory(generator->link, amount->note, k)))
                return false;
    }
    return true;
}

bool suits_decimal_mode(const Generator *generator, const Site *site, Assignment sum) {
    return is_decimal(sum.target) && !sum.target->index &&
           is_sum_in_place(generator->link, sum.target, sum.value) &&
           suits_as_amount(generator, sum.target, sum.value->right) && is_safe(generator, site);
}

static void emit_on_byte(Coder *coder, Mnemonic mnemonic, const Term *term, unsigned place) {
    MemoryByte byte = argument_memory(coder->generator->link, term->note, place);
    emit(coder, mnemonic, byte.mode, byte.address);
}

void write_in_decimal_mode(Coder *coder, Assignment sum) {
    const Term *amount = sum.value->right;
    bool adds = operator_of(sum.value) == EXPR_ADD, is_number = is_plain_number(amount);
    uint64_t digits =
        is_number ? stored_number(type_of_operand(sum.target), (int64_t)amount->quantity.least) : 0;
    unsigned end = is_number ? digit_bytes(amount->quantity.least) : amount->width;
    Label done = new_code_label();
    coder->needed.pushes_a |= (coder->must_keep & REG_A) != 0;
    emit_implied(coder, OP_SED);
    emit_implied(coder, adds ? OP_CLC : OP_SEC);
    for (unsigned i = is_number ? (unsigned)__builtin_ctzll(digits) / 8 : 0; i < sum.target->width;
         i++) {
        if (i == end)
            branch(coder, FLAG_C, !adds, &done);
        emit_on_byte(coder, OP_LDA, sum.target, i);
        if (is_number || i >= end)
            emit(coder, adds ? OP_ADC : OP_SBC, MODE_IMMEDIATE,
                 (Operand){.addend = (uint8_t)(digits >> 8 * i)});
        else
            emit_on_byte(coder, adds ? OP_ADC : OP_SBC, amount, i);
        emit_on_byte(coder, OP_STA, sum.target, i);
    }
    put_label(coder, &done);
    emit_implied(coder, OP_CLD);
}
