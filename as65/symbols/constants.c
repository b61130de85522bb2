// Directives such as .res and .if need a number at once, not at the end of the source. This tries
// harder than ordinary folding to get one, and if it fails, finds the cause for the message.
#include "as65/assembler.h"

// A sum of multiples of labels, as `number` plus `weight` times the first of them.
typedef struct {
    int64_t number, weight;
    Position anchor;
    ItemRange span;
    int steps;
} Sum;

static bool add_label(const Assembler *as, Sum *sum, Position label, int64_t factor) {
    if (!sum->anchor.unit) {
        sum->anchor = label;
        sum->span = (ItemRange){label.item, label.item};
    }
    int64_t distance;
    if (!known_distance(as, sum->anchor, label, &distance))
        return false;
    sum->number = wrapping_sum(sum->number, wrapping_product(distance, factor));
    sum->weight = wrapping_sum(sum->weight, factor);
    sum->span.first = label.item < sum->span.first ? label.item : sum->span.first;
    sum->span.end = label.item > sum->span.end ? label.item : sum->span.end;
    return true;
}

static bool add_term(const Assembler *as, Sum *sum, Value value, int64_t factor) {
    const Entry *entry = entry_at(as, value.base);
    sum->number = wrapping_sum(sum->number, wrapping_product(value.number, factor));
    if (!value.base || value.part || --sum->steps < 0)
        return !value.base;
    if (entry->kind != ENTRY_OPERATION)
        return entry->kind == ENTRY_LABEL && add_label(as, sum, entry->position, factor);
    const Operation *operation = &as->symbols.operations.at[entry->operation];
    Value left = operation->left, right = operation->right;
    int64_t opposite = wrapping_product(factor, -1);
    switch (operation->op) {
    case EXPR_NEGATE: return add_term(as, sum, left, opposite);
    case EXPR_ADD: return add_term(as, sum, left, factor) && add_term(as, sum, right, factor);
    case EXPR_SUBTRACT:
        return add_term(as, sum, left, factor) && add_term(as, sum, right, opposite);
    case EXPR_MULTIPLY:
        if (!left.base)
            return add_term(as, sum, right, wrapping_product(factor, left.number));
        return !right.base && add_term(as, sum, left, wrapping_product(factor, right.number));
    default: return false;
    }
}

// Labels may cancel out without being subtracted directly, as in `table + end - start - table`.
bool take_constant(Assembler *as, Value value, int64_t *number) {
    if (take_number(as, value, number))
        return true;
    Sum sum = {.steps = ESTIMATE_STEPS};
    if (!add_term(as, &sum, value, 1) || sum.weight)
        return false;
    make_rigid(as, sum.anchor.unit, sum.span.first, sum.span.end);
    *number = sum.number;
    return true;
}

// If resolving is not enough, native syntax and records assume that undefined names mean those of
// outer scopes, and try again. Defining such a name in the inner scope is then an error.
bool try_constant(Assembler *as, Value value, int64_t *number) {
    if (take_constant(as, resolve(as, value), number))
        return true;
    if (!as->native && !as->code.in_record)
        return false;
    as->symbols.epoch++;
    as->symbols.binds_outward = true;
    value = resolve(as, value);
    as->symbols.binds_outward = false;
    return take_constant(as, value, number);
}

// The late piece that keeps a label's address, or its distance from `other`, from being known.
static const Item *late_piece_of(const Assembler *as, const Entry *label, const Entry *other) {
    if (label->kind != ENTRY_LABEL)
        return NULL;
    Position position = label->position;
    if (other->kind == ENTRY_LABEL && other->position.unit == position.unit)
        return late_between(as, position.unit, position.item, other->position.item);
    return position.org_end ? late_between(as, position.unit, position.org_end, position.item)
                            : NULL;
}

// Follows a value down to the part of it that is not a number.
static EntryId find_obstacle(const Assembler *as, EntryId id, const Item **piece) {
    for (int depth = 0; depth < MAX_DEFINITION_DEPTH; depth++) {
        const Entry *entry = entry_at(as, id);
        if (entry->kind < ENTRY_VALUE) {
            *piece = late_piece_of(as, entry, entry_at(as, NO_ENTRY));
            break;
        }
        if (entry->kind == ENTRY_VALUE) {
            id = entry->value.base;
            continue;
        }
        const Operation *operation = &as->symbols.operations.at[entry->operation];
        const Entry *left = entry_at(as, operation->left.base);
        const Entry *right = entry_at(as, operation->right.base);
        *piece = operation->op == EXPR_SUBTRACT ? late_piece_of(as, left, right) : NULL;
        if (*piece || (!operation->left.base && !operation->right.base))
            break;
        bool blame_right =
            !operation->left.base ||
            (left->kind == ENTRY_LABEL && operation->right.base && right->kind != ENTRY_LABEL);
        id = blame_right ? operation->right.base : operation->left.base;
    }
    return id;
}

static void explain_undefined(Assembler *as, EntryId id, Location where) {
    const Entry *entry = entry_at(as, id);
    if (report_if_ambiguous(as, id))
        return;
    const char *name = entry->name ? text_of(as, written_name(as, entry->name)) : ":+";
    bool is_outer = outer_meaning(as, id) != NO_ENTRY;
    report_error(as->diagnostics, where, "a constant is needed here, but '%s' is not defined %s",
                 name, is_outer ? "in this scope" : "yet");
    if (is_outer)
        report_note(as->diagnostics, NOWHERE, "write '::%s' for the one at the top level", name);
}

_Noreturn void fail_not_constant(Assembler *as, Value value, Location where) {
    const Item *piece = NULL;
    EntryId id = find_obstacle(as, resolve(as, value).base, &piece);
    const Entry *entry = entry_at(as, id);
    const char *name = entry->name ? text_of(as, written_name(as, entry->name)) : "*";
    if (piece) {
        report_error(as->diagnostics, where,
                     "a constant is needed here, but this depends on a size that is not known yet");
        note_late_piece(as, piece);
    } else if (entry->kind == ENTRY_UNDEFINED) {
        if (!(entry->flags & ENTRY_REPORTED))
            explain_undefined(as, id, where);
    } else if (entry->kind == ENTRY_OPERATION) {
        report_error(as->diagnostics, where, "%s", constant_operation_fault(as, id));
    } else {
        report_error(as->diagnostics, where,
                     "a constant is needed here, but only the linker knows the value of '%s'",
                     name);
    }
    abandon_line(as);
}

// Why an operation on numbers alone did not fold.
const char *constant_operation_fault(const Assembler *as, EntryId id) {
    return as->symbols.operations.at[entry_at(as, id)->operation].op == EXPR_BANK
               ? ".bank needs a label"
               : "division by zero";
}

int64_t parse_constant(Assembler *as) {
    Location where = as->token.where;
    Value value = parse_expression(as);
    int64_t number;
    if (!try_constant(as, value, &number))
        fail_not_constant(as, value, where);
    return number;
}

uint32_t parse_bounded(Assembler *as, const char *what, uint32_t least, uint32_t most) {
    Location where = as->token.where;
    int64_t number = parse_constant(as);
    if (number < least || number > most)
        FAIL(as, where, "%s must be from %u to %u, not %lld", what, least, most, (long long)number);
    return (uint32_t)number;
}
