#include "ld65x/generate/statements/terms.h"

#include "ld65x/input/resolve/widths.h"

#include <sys/param.h>

static uint32_t operand_width(const Link *link, const Item *note) {
    Operand value = note->operand;
    if (note->form != ARGUMENT_VALUE)
        return argument_width(note) == 2 ? 2 : 1;
    if (value.symbol)
        return value.part || (operand_is_zero_page(link, value) && !value.addend) ? 1 : 2;
    if (value.addend < INT16_MIN || value.addend > UINT16_MAX)
        report_error(link->diagnostics, note->where, "%d does not fit in a word", value.addend);
    return value.addend < INT8_MIN || value.addend > UINT8_MAX ? 2 : 1;
}

// Takes the notes from the end, as that is where the root is.
static const Term *take_term(const Link *link, Arguments *notes) {
    Term *term = ARENA_NEW(link->arena, Term);
    term->note = &notes->at[--notes->count];
    if (term->note->kind == ITEM_ARGUMENT) {
        term->width = operand_width(link, term->note);
    } else if (!tested_flag(term->note)) {
        term->right = operator_is_binary(operator_of(term)) ? take_term(link, notes) : NULL;
        term->left = take_term(link, notes);
        term->width = MAX(term->left->width, term->right ? term->right->width : 0);
    }
    return term;
}

const Term *build_terms(const Generator *generator, Arguments notes) {
    return notes.count ? take_term(generator->link, &notes) : NULL;
}

bool is_plain_number(const Term *term) {
    const Item *note = term->note;
    return note->kind == ITEM_ARGUMENT && note->form == ARGUMENT_VALUE && !note->operand.symbol;
}
