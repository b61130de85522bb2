// Constants in a formula that are not what their author took them for: an address for want of
// brackets, `1/4` for a quarter, or a fraction that is too fine to have an effect.
#include "common/formulas.h"
#include "ld65x/generate/statements/terms.h"

enum {
    DEEPEST_ADDRESS = 6 // in an expression
};

static const Symbol *number_in_symbol(const Object *program, SymbolId id, unsigned depth);

static const Symbol *number_in_expression(const Object *program, ExpressionId id, unsigned depth) {
    const Expression *node = &program->expressions.at[id];
    if (!depth || node->op == EXPR_NUMBER || node->op == EXPR_LOW_BYTE ||
        node->op == EXPR_HIGH_BYTE)
        return NULL;
    if (node->op == EXPR_SYMBOL)
        return number_in_symbol(program, node->left, depth - 1);
    const Symbol *found = number_in_expression(program, node->left, depth - 1);
    return found || !operator_is_binary(node->op)
               ? found
               : number_in_expression(program, node->right, depth - 1);
}

// A variable that is one typed number, and whose address goes into this.
static const Symbol *number_in_symbol(const Object *program, SymbolId id, unsigned depth) {
    const Symbol *symbol = &program->symbols.at[id];
    if (symbol->kind == SYMBOL_EXPRESSION)
        return number_in_expression(program, symbol->expression, depth);
    return symbol->kind == SYMBOL_LABEL && symbol->type == TYPE_NUMBER ? symbol : NULL;
}

static bool lacks_brackets(const Link *link, const Item *note) {
    if (note->kind != ITEM_ARGUMENT || note->form != ARGUMENT_VALUE || !(note->flags & ITEM_BARE) ||
        note->operand.part != PART_WHOLE)
        return false;
    const Symbol *number = number_in_symbol(&link->program, note->operand.symbol, DEEPEST_ADDRESS);
    if (!number)
        return false;
    report_error(link->diagnostics, note->where, "this is the address of '%s', not its value",
                 number->name);
    report_note(link->diagnostics, NOWHERE,
                "write [...] round the name for the value, or '#' before it for the address");
    return true;
}

// True if it has bits that a number with so many after the point lacks.
static bool is_finer(const Term *constant, unsigned fraction) {
    Quantity value = constant->quantity;
    return is_plain_number(constant) && value.scale > fraction &&
           value.least % ((Wide)1 << (value.scale - fraction));
}

static void check_beside(const Link *link, Operator op, const Term *constant, const Term *other) {
    if (!is_plain_number(constant) || is_plain_number(other))
        return;
    if (other->quantity.fraction && op != EXPR_SHIFT_LEFT && op != EXPR_SHIFT_RIGHT)
        check_is_exact(link->diagnostics, constant->note);
    if ((op != EXPR_EQUAL && op != EXPR_NOT_EQUAL) || !is_finer(constant, other->quantity.fraction))
        return;
    report_error(link->diagnostics, constant->note->where,
                 "no value with %u bits after the point is equal to this",
                 other->quantity.fraction);
    report_note(link->diagnostics, NOWHERE, "compare with < or >, or with a multiple of %.10g",
                1.0 / (double)((Wide)1 << other->quantity.fraction));
}

static void check_term(const Link *link, const Term *term) {
    if (!term || lacks_brackets(link, term->note))
        return;
    check_term(link, term->index);
    check_term(link, term->left);
    check_term(link, term->right);
    if (!term->is_typed || !term->right || operator_is_logical(operator_of(term)))
        return;
    check_beside(link, operator_of(term), term->right, term->left);
    check_beside(link, operator_of(term), term->left, term->right);
}

static bool adds_nothing(const Term *target, const Term *sum) {
    return operator_of(sum) == EXPR_ADD && is_plain_number(sum->right) &&
           sum->right->quantity.least > 0 &&
           !at_scale(sum->right->quantity, target->quantity.fraction).most &&
           sum->left->note->kind == ITEM_ARGUMENT && sum->left->note->form == target->note->form &&
           sum->left->note->type == target->note->type &&
           operands_are_equal(sum->left->note->operand, target->note->operand);
}

bool check_constants(const Link *link, const Term *target, const Term *formula) {
    unsigned errors = link->diagnostics->error_count;
    check_term(link, formula);
    if (target)
        check_term(link, target->index);
    if (!target || !formula->is_typed)
        return link->diagnostics->error_count == errors;
    unsigned fraction = target->quantity.fraction;
    if (is_plain_number(formula) && fraction) {
        check_is_exact(link->diagnostics, formula->note);
    } else if (is_finer(formula, 0)) {
        report_error(link->diagnostics, formula->note->where,
                     "this has a fraction, but it is assigned to an integer");
        report_note(link->diagnostics, NOWHERE,
                    "write .round(...), or give the target a type such as u8.8");
    } else if (adds_nothing(target, formula)) {
        report_error(link->diagnostics, formula->right->note->where,
                     "this adds nothing, as the target's smallest step is %.10g",
                     1.0 / (double)((Wide)1 << fraction));
        report_note(link->diagnostics, NOWHERE, "give the target more bits after the point");
    }
    return link->diagnostics->error_count == errors;
}
