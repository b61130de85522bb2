// Constant folding. A value is a number, or a name plus a number, or one byte of that. Whatever
// fits that form is folded at once, as is the distance between two labels if it is known. The rest
// becomes an operation, which `resolve` folds later if it can, and which is otherwise left to the
// linker.
#include "as65/assembler.h"
#include "common/expression.h"

static bool is_label(const Assembler *as, Value value) {
    return entry_at(as, value.base)->kind == ENTRY_LABEL;
}

// A label under .org is a number too.
bool known_number(const Assembler *as, Value value, int64_t *number) {
    int64_t address = 0;
    if (value.base &&
        !(is_label(as, value) && known_address(as, entry_at(as, value.base)->position, &address)))
        return false;
    *number = value.base ? part_of(value.part, wrapping_sum(address, value.number)) : value.number;
    return true;
}

// As known_number, for a number that the output will depend on.
bool take_number(Assembler *as, Value value, int64_t *number) {
    if (!known_number(as, value, number) || (value.base && as->symbols.sizes_may_change))
        return false;
    if (value.base) {
        Position position = entry_at(as, value.base)->position;
        make_rigid(as, position.unit, position.org_end, position.item);
    }
    return true;
}

// The sections of a proc are placed apart from it, so two of its labels cannot measure them.
static void check_encloses_nothing(Assembler *as, UnitId proc, Location from, Location to) {
    if (unit_at(as, proc)->kind != UNIT_PROC || from.origin != to.origin)
        return;
    for (UnitId id = proc + 1; id < as->object.units.count && unit_at(as, id)->owner; id++) {
        const Unit *unit = unit_at(as, id);
        if (unit->where.origin != to.origin || unit->where.line_and_column < from.line_and_column)
            continue;
        if (unit->where.line_and_column > to.line_and_column)
            return;
        if (unit->kind != UNIT_SECTION || !unit->size)
            continue;
        report_error(as->diagnostics, unit->where,
                     "this section is placed apart from the labels round it, whose distance is 0");
        report_note(as->diagnostics, NOWHERE,
                    "move the labels into one section, or all of it out of the proc");
        return;
    }
}

static bool fold_difference(Assembler *as, Value left, Value right, int64_t *difference) {
    int64_t distance = 0;
    if (left.part || right.part)
        return false;
    if (left.base != right.base) {
        if (!is_label(as, left) || !is_label(as, right) || as->symbols.sizes_may_change)
            return false;
        Position from = entry_at(as, right.base)->position, to = entry_at(as, left.base)->position;
        if (!known_distance(as, from, to, &distance))
            return false;
        if (!distance)
            check_encloses_nothing(as, from.unit, entry_at(as, right.base)->where,
                                   entry_at(as, left.base)->where);
        make_rigid(as, from.unit, from.item, to.item);
    }
    return operator_apply(EXPR_SUBTRACT, wrapping_sum(left.number, distance), right.number,
                          difference);
}

// Only the linker may know whether the address is in an array that has no such steps.
void note_record_step(Assembler *as, EntryId from, Value step, Location where) {
    VECTOR_PUSH(as->arena, &as->symbols.record_steps, (RecordStep){step, from, where});
}

// Folds an operation in which not both sides are numbers: name + 1, <name, 0 && name, or the
// distance between two labels.
static bool fold_symbolic(Assembler *as, Operator op, Value left, Value right, Location where,
                          Value *result) {
    *result = number_value(0);
    if (op == EXPR_ADD && !left.base)
        return fold_symbolic(as, op, right, left, where, result);
    if ((op == EXPR_ADD || op == EXPR_SUBTRACT) && !right.base && !left.part) {
        result->base = left.base;
        if (as->native && (left.tree_low || right.tree_low))
            *result = with_tree(*result, FROM_QUOTIENT);
        if (as->native && counts_records(right))
            note_record_step(as, left.base, right, where);
        return operator_apply(op, left.number, right.number, &result->number);
    }
    if ((op == EXPR_LOW_BYTE || op == EXPR_HIGH_BYTE) && !left.part) {
        *result = left;
        result->part = op == EXPR_LOW_BYTE ? PART_LOW : PART_HIGH;
        return true;
    }
    if (op == EXPR_AND || op == EXPR_OR) {
        result->number = op == EXPR_OR;
        return !left.base && (left.number != 0) == result->number;
    }
    return op == EXPR_SUBTRACT && fold_difference(as, left, right, &result->number);
}

// An operation may be a sum in which labels cancel out.
static void fold_sum(Assembler *as, Value *value) {
    int64_t number;
    if (entry_at(as, value->base)->kind == ENTRY_OPERATION && !as->symbols.sizes_may_change &&
        take_constant(as, *value, &number))
        *value = number_value(number);
}

// Replaces both sides by numbers, if they are known.
static bool take_numbers(Assembler *as, Value *left, Value *right) {
    int64_t left_number, right_number;
    if (!known_number(as, *right, &right_number) || !take_number(as, *left, &left_number) ||
        !take_number(as, *right, &right_number))
        return false;
    *left = with_tree(number_value(left_number), tree_of(*left));
    *right = with_tree(number_value(right_number), tree_of(*right));
    return true;
}

static bool is_undefined(const Assembler *as, Value value) {
    return entry_at(as, value.base)->kind == ENTRY_UNDEFINED;
}

OUT_OF_LINE static bool fold(Assembler *as, Operator op, Value left, Value right, Location where,
                             Value *result) {
    if (left.base)
        fold_sum(as, &left);
    if (right.base)
        fold_sum(as, &right);
    bool is_symbolic = left.base || right.base;
    if (is_symbolic && fold_symbolic(as, op, left, right, where, result))
        return true;
    *result = number_value(0);
    if (op == EXPR_BANK ||
        (is_symbolic && (is_undefined(as, left) || !take_numbers(as, &left, &right))) ||
        !(as->folds_as_ld65 ? operator_apply_linking
                            : operator_apply)(op, left.number, right.number, &result->number))
        return false;
    if (as->native && (op == EXPR_DIVIDE || left.tree_low || right.tree_low))
        *result = with_tree(*result, exactness_of(op, left, right));
    if (as->native && (counts_records(left) || counts_records(right)))
        result->tree_high =
            op == EXPR_ADD || op == EXPR_SUBTRACT || op == EXPR_MULTIPLY || op == EXPR_SHIFT_LEFT;
    return true;
}

Value combine(Assembler *as, Operator op, Value left, Value right) {
    Value result;
    if (is_real(left) || is_real(right))
        return combine_reals(as, op, left, right, as->code.statement.where);
    if (!fold(as, op, left, right, as->code.statement.where, &result)) {
        Entry entry = {.operation = as->symbols.operations.count,
                       .where = as->code.statement.where,
                       .kind = ENTRY_OPERATION};
        result = entry_value(add_entry(as, entry));
        VECTOR_PUSH(as->arena, &as->symbols.operations,
                    (Operation){op, left, right, NO_EXPRESSION});
    }
    return as->native
               ? result
               : attach_operation_tree(as, (Operation){op, left, right, NO_EXPRESSION}, result);
}

Value apply(Assembler *as, Operator op, Value value) {
    return combine(as, op, value, number_value(0));
}

// The caller takes the level off `depth` again.
void descend_definition(Assembler *as, EntryId id) {
    if (++as->symbols.depth > MAX_DEFINITION_DEPTH)
        FATAL(as, entry_at(as, id)->where, "this depends on a chain of more than %d definitions",
              MAX_DEFINITION_DEPTH);
}

static void break_cycle(Assembler *as, EntryId id) {
    Entry *entry = entry_at(as, id);
    if (entry->name)
        report_error(as->diagnostics, entry->where, "'%s' is defined in terms of itself",
                     text_of(as, entry->name));
    else
        report_error(as->diagnostics, entry->where, "this is defined in terms of itself");
    entry->kind = ENTRY_UNDEFINED;
    entry->guess = NO_ENTRY;
    entry->flags |= ENTRY_REPORTED | ENTRY_CONFINED;
}

static bool is_for_linker(const Assembler *as, Value value) {
    int64_t address;
    return (entry_at(as, value.base)->kind == ENTRY_IMPORT || is_label(as, value)) &&
           !known_number(as, value, &address);
}

// Resolves the definition of an entry and folds it, in place. This adds no entries, so pointers to
// them stay valid.
static void simplify(Assembler *as, EntryId id) {
    Entry *entry = entry_at(as, id);
    descend_definition(as, id);
    entry->flags |= ENTRY_RESOLVING;
    bool outer = as->folds_as_ld65;
    as->folds_as_ld65 &= !entry->name;
    if (entry->kind == ENTRY_VALUE) {
        Value value = resolve(as, entry->value);
        if (entry->kind == ENTRY_VALUE)
            entry->value = value;
    } else {
        Operation *operation = &as->symbols.operations.at[entry->operation];
        as->folds_as_ld65 |= !as->native && is_for_linker(as, operation->left) !=
                                                is_for_linker(as, operation->right);
        operation->left = resolve(as, operation->left);
        operation->right = resolve(as, operation->right);
        Value folded;
        if (entry->kind == ENTRY_OPERATION &&
            fold(as, operation->op, operation->left, operation->right, entry->where, &folded)) {
            entry->kind = ENTRY_VALUE;
            entry->value = folded;
        }
    }
    as->folds_as_ld65 = outer;
    entry->flags &= (uint16_t)~ENTRY_RESOLVING;
    entry->epoch = as->symbols.epoch;
    as->symbols.depth--;
}

// An expression that had to wait for a name is one of integers.
static void report_late_real(Assembler *as, EntryId id) {
    Entry *entry = entry_at(as, id);
    if (!(entry->flags & ENTRY_CHECKED))
        report_error(as->diagnostics, entry->where,
                     "'%s' is a real number, and must be defined before it is used",
                     text_of(as, entry->name));
    entry->flags |= ENTRY_CHECKED;
}

OUT_OF_LINE static Value substitute_base(Assembler *as, Value value) {
    const Entry *entry = entry_at(as, value.base);
    if (entry->kind == ENTRY_UNDEFINED && as->symbols.binds_outward)
        bind_outward(as, value.base);
    if (entry->kind < ENTRY_VALUE)
        return value;
    if (entry->flags & ENTRY_REAL) {
        report_late_real(as, value.base);
        return number_value(1);
    }
    if (entry->flags & ENTRY_RESOLVING)
        break_cycle(as, value.base);
    else if (entry->epoch != as->symbols.epoch)
        simplify(as, value.base);
    if (entry->kind != ENTRY_VALUE || (entry->value.part && (value.number || value.part)))
        return value;
    if (as->native && entry->value.tree_low)
        value.tree_low = value.number || value.tree_low ? FROM_QUOTIENT : entry->value.tree_low;
    if (as->native && !entry->value.base)
        value.tree_high = entry->value.tree_high;
    value.number = wrapping_sum(entry->value.number, value.number);
    value.base = entry->value.base;
    value.part |= entry->value.part;
    return value.base ? value
                      : with_tree(number_value(part_of(value.part, value.number)), tree_of(value));
}

// Brings a value up to date with what has been defined since it was made.
Value resolve(Assembler *as, Value value) {
    bool is_final = !value.base || is_label(as, value);
    return is_final ? value : substitute_base(as, value);
}

OUT_OF_LINE EntryId entry_for_value(Assembler *as, Value value) {
    return add_entry(
        as, (Entry){.value = value, .where = as->code.statement.where, .kind = ENTRY_VALUE});
}
