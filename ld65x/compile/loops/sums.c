#include "ld65x/compile/loops/sums.h"

#include "ld65x/compile/ssa/patterns.h"

#include <string.h>

enum {
    MOST_TERMS = 4,
    DEEPEST_SUM = 4,
};

typedef struct {
    ValueId terms[MOST_TERMS]; // rising
    unsigned count;
    ValueId named; // an address
    uint64_t offset;
} Terms;

// False if there are too many.
static bool add_terms(const IrFunction *function, ValueId id, unsigned depth, Terms *sum) {
    id = ir_resolve(function, id);
    if (is_number(function, id)) {
        sum->offset += number_of(function, id);
    } else if (is_named_address(function, id) && !sum->named) {
        sum->named = id;
    } else if (depth && op_of(function, id) == IR_ADD) {
        return add_terms(function, operand_of(function, id, 0), depth - 1, sum) &&
               add_terms(function, operand_of(function, id, 1), depth - 1, sum);
    } else if (sum->count == MOST_TERMS) {
        return false;
    } else {
        unsigned at = sum->count++;
        for (; at && sum->terms[at - 1] > id; at--)
            sum->terms[at] = sum->terms[at - 1];
        sum->terms[at] = id;
    }
    return true;
}

bool find_distance(const IrFunction *function, ValueId from, ValueId to, int64_t *distance) {
    Terms a = {0}, b = {0};
    if (width_of(function, from) != width_of(function, to) ||
        !add_terms(function, from, DEEPEST_SUM, &a) || !add_terms(function, to, DEEPEST_SUM, &b) ||
        memcmp(a.terms, b.terms, sizeof a.terms) != 0)
        return false;
    const IrValue *one = ir_value(function, a.named), *other = ir_value(function, b.named);
    uint64_t gap =
        b.offset - a.offset + (uint64_t)((int64_t)other->address.addend - one->address.addend);
    *distance = signed_number(gap, width_of(function, from));
    return one->op == other->op && one->address.symbol == other->address.symbol;
}

ValueId make_folded(Rewriter *rewriter, ValueId sum) {
    Terms parts = {0};
    if (!add_terms(rewriter->function, sum, DEEPEST_SUM, &parts) || !parts.named ||
        parts.count != 1)
        return sum;
    ValueId base = make_by_number(rewriter, IR_ADD, parts.named, parts.offset);
    return make(rewriter, IR_ADD, width_of(rewriter->function, sum), base, parts.terms[0]);
}
