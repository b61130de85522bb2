// A condition becomes branches. Each comparison is a fragment, and flags are tested as they are.
#include "ld65x/generate/statements/coder.h"

typedef struct {
    const Term *comparison;
    bool sense;
} Test;

static void lower_test(Lowering *lowering, const void *what) {
    const Test *test = what;
    ValueId sides[2], truth = lower_comparison(lowering, test->comparison, sides);
    finish_lowering(lowering, test->sense ? truth
                                          : lowered_operation(lowering, IR_EQUAL, truth,
                                                              lowered_number(lowering, 1, 0)));
}

static RegisterSet registers_read(const Term *term) {
    if (!term)
        return 0;
    if (term->note->kind == ITEM_ARGUMENT)
        return argument_registers(term->note) | registers_read(term->index);
    return registers_read(term->left) | registers_read(term->right);
}

// If the statement has already changed the flag, it is fetched from the copy that was pushed at its
// start.
static void branch_on_flag(Coder *coder, const Item *note, bool sense, Label *label) {
    RegisterSet flag = tested_flag(note);
    if (coder->known.spoiled & flag) {
        coder->needed.pushes_flags = true;
        bool has_pushed_a = coder->taken.pushes_a;
        if (has_pushed_a)
            emit_implied(coder, OP_PLA);
        emit_implied(coder, OP_PLP);
        emit_implied(coder, OP_PHP);
        if (has_pushed_a)
            emit_implied(coder, OP_PHA);
        coder->known.spoiled &= REGS_AXY;
    }
    if (coder->shows)
        show_flag(coder, note);
    branch(coder, flag, sense, label);
}

static bool has_only_flags(const Term *term) {
    return tested_flag(term->note) ||
           (operator_is_logical(operator_of(term)) && has_only_flags(term->left) &&
            (!term->right || has_only_flags(term->right)));
}

void branch_on(Coder *coder, const Term *condition, bool sense, RegisterSet kept, Label *label) {
    Operator op = operator_of(condition);
    if (tested_flag(condition->note)) {
        branch_on_flag(coder, condition->note, sense, label);
    } else if (op == EXPR_NOT) {
        branch_on(coder, condition->left, !sense, kept, label);
    } else if (operator_compares(op) && coder->shows) {
        show_and_branch(coder, condition, sense, kept, label);
    } else if (operator_compares(op)) {
        write_fragment(coder, lower_test, &(Test){condition, sense}, kept, label);
    } else {
        // Flags are best tested before a compare changes them.
        bool swaps = has_only_flags(condition->right) && !has_only_flags(condition->left) &&
                     !may_read_chip(coder->generator->link, condition->left) && !coder->shows;
        const Term *first = swaps ? condition->right : condition->left;
        const Term *second = swaps ? condition->left : condition->right;
        bool decides = op == EXPR_OR; // the truth of the first that makes the second needless
        Label skip = new_code_label();
        branch_on(coder, first, decides, kept | registers_read(second),
                  decides == sense ? label : &skip);
        branch_on(coder, second, sense, kept, label);
        put_label(coder, &skip);
    }
}

bool is_surely_true(Coder *coder, const Term *condition) {
    return operator_compares(operator_of(condition)) &&
           always_jumps(coder, lower_test, &(Test){condition, true});
}
