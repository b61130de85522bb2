// Expression trees, for ca65 syntax. ca65 decides whether an expression is constant, and whether it
// is zero page, from how it is written and from what is defined at that moment. To it, `ptr + $100`
// is zero page if the label `ptr` is, whatever the sum turns out to be.
//
// We fold values at once, which loses how they were written. So in ca65 syntax a value also carries
// its tree, unless it is a lone number or name. Each node is evaluated to a linear form: a number
// plus multiples of addresses that only the linker knows.
#include "as65/assembler.h"
#include "common/expression.h"

#include <sys/param.h>

static Width size_of_number(int64_t number) {
    uint64_t bits = (uint64_t)number;
    return bits >> 24   ? WIDTH_LONG
           : bits >> 16 ? WIDTH_FAR
           : bits >> 8  ? WIDTH_ABSOLUTE
                        : WIDTH_ZEROPAGE;
}

static Width wider(Width left, Width right) {
    return !left || !right ? WIDTH_UNKNOWN : left > right ? left : right;
}

static bool is_constant(const LinearForm *form) {
    return form->is_sum && !form->term_count;
}

static LinearForm number_form(int64_t number) {
    return (LinearForm){
        .number = number, .size = size_of_number(number), .is_sum = true, .is_literal = true};
}

static LinearForm term_form(LinearTerm term, int64_t offset) {
    return (LinearForm){
        .number = offset, .terms = {term}, .term_count = 1, .size = term.size, .is_sum = true};
}

static void add_term(LinearForm *sum, LinearTerm term) {
    uint32_t i = 0;
    while (i < sum->term_count &&
           (sum->terms[i].unit != term.unit || sum->terms[i].import != term.import))
        i++;
    if (i == MAX_TERMS)
        sum->is_sum = false;
    else if (i == sum->term_count)
        sum->terms[sum->term_count++] = term;
    else
        sum->terms[i].factor = wrapping_sum(sum->terms[i].factor, term.factor);
}

// left + right * factor
static LinearForm add_multiple(LinearForm left, const LinearForm *right, int64_t factor) {
    left.number = wrapping_sum(left.number, wrapping_product(right->number, factor));
    for (uint32_t i = 0; i < right->term_count; i++) {
        LinearTerm term = right->terms[i];
        term.factor = wrapping_product(term.factor, factor);
        add_term(&left, term);
    }
    uint8_t count = 0;
    for (uint32_t i = 0; i < left.term_count; i++)
        if (left.terms[i].factor)
            left.terms[count++] = left.terms[i];
    left.term_count = count;
    return left;
}

// All but its size.
static LinearForm calculate(Operator op, const LinearForm *left, const LinearForm *right) {
    LinearForm result = {.is_sum = true};
    if ((op == EXPR_AND || op == EXPR_OR) && is_constant(left) &&
        (left->number != 0) == (op == EXPR_OR))
        return (LinearForm){.number = op == EXPR_OR, .is_sum = true};
    if (!left->is_sum || !right->is_sum || op == EXPR_BANK)
        return (LinearForm){0};
    if (op == EXPR_ADD || op == EXPR_SUBTRACT)
        return add_multiple(*left, right, op == EXPR_ADD ? 1 : -1);
    if (op == EXPR_NEGATE)
        return add_multiple(result, left, -1);
    if (op == EXPR_MULTIPLY && is_constant(left))
        return add_multiple(result, right, left->number);
    if (op == EXPR_MULTIPLY && is_constant(right))
        return add_multiple(result, left, right->number);
    result.is_sum = is_constant(left) && is_constant(right) &&
                    operator_apply(op, left->number, right->number, &result.number);
    return result;
}

// To the later ca65 the result of & is as narrow as the narrower side, so `later & $ff` is zero
// page.
static Width size_of_mask(const LinearForm *left, const LinearForm *right) {
    Width size = MIN(left->size, right->size);
    if (!is_constant(left) && !is_constant(right))
        return size;
    Width mask = size_of_number(is_constant(right) ? right->number : left->number);
    size = is_constant(right) ? size : right->size;
    return size ? MIN(size, mask) : mask;
}

static LinearForm operation_form(const Assembler *as, Operator op, const LinearForm *left,
                                 const LinearForm *right) {
    LinearForm result = calculate(op, left, right);
    bool is_linear = op == EXPR_ADD || op == EXPR_SUBTRACT || op == EXPR_MULTIPLY;
    if (operator_width(op))
        result.size = operator_width(op);
    else if (operator_is_unary(op) || (result.is_sum && !is_linear))
        result.size = left->size;
    else if (op == EXPR_BIT_AND && as->is_newer)
        result.size = size_of_mask(left, right);
    else
        result.size = wider(left->size, right->size);
    result.is_literal = false;
    result.is_open = left->is_open || right->is_open;
    return result;
}

// The size of a whole expression. In a sum that still has addresses, ca65 ignores the number, and
// looks at the imports and the first label only.
static Width final_size(const LinearForm *form) {
    if (!form->is_sum)
        return form->size;
    if (!form->term_count)
        return wider(form->size, size_of_number(form->number));
    Width size = WIDTH_ZEROPAGE;
    bool has_label = false;
    for (const LinearTerm *term = form->terms; term < form->terms + form->term_count; term++) {
        if (term->import || !has_label)
            size = wider(size, term->size);
        has_label |= !term->import;
    }
    return size;
}

static LinearForm value_form(Assembler *as, Value value);

static LinearForm label_form(const Assembler *as, Position position) {
    int64_t address;
    if (known_address(as, position, &address))
        return number_form(address);
    LinearTerm term = {1, position.unit, NO_ENTRY, label_width(as, position, 0)};
    return term_form(term, unit_offset_of(unit_at(as, position.unit), position.item));
}

// For an undefined name, ca65 takes the size that it has in the nearest outer scope that mentions
// it, even if it is unknown there too.
static Width size_in_outer_scope(Assembler *as, const Entry *entry) {
    if (as->is_newer && entry->scope != as->symbols.scope)
        return WIDTH_UNKNOWN;
    EntryId outer = NO_ENTRY;
    for (ScopeId scope = scope_at(as, entry->scope)->parent; scope && !outer;
         scope = scope_at(as, scope)->parent)
        outer = entry_in_scope(as, scope, entry->name);
    return outer ? size_of_name(as, outer) : WIDTH_UNKNOWN;
}

static Width declared_size(const Entry *entry) {
    return entry->width || !(entry->flags & ENTRY_GLOBAL) ? entry->width : WIDTH_ABSOLUTE;
}

static LinearForm entry_form(Assembler *as, EntryId id) {
    const Entry *entry = entry_at(as, id);
    Width declared = declared_size(entry);
    switch (entry->kind) {
    case ENTRY_LABEL: return label_form(as, entry->position);
    case ENTRY_IMPORT: return term_form((LinearTerm){1, NO_UNIT, id, declared}, 0);
    case ENTRY_UNDEFINED:
        return (LinearForm){.size = declared ? declared : size_in_outer_scope(as, entry),
                            .is_open = true};
    default: return entry->name ? value_form(as, entry->value) : (LinearForm){0};
    }
}

// To the later ca65, a name can only be narrower than the parts of its value.
static Width size_through_name(const Assembler *as, Width defined, Width of_parts) {
    return !defined ? of_parts : as->is_newer ? MIN(defined, of_parts) : defined;
}

// Evaluates a node again, after names in it may have been defined.
static void evaluate_node(Assembler *as, TreeNode *node) {
    node->epoch = as->symbols.tree_epoch; // first, so that a cycle of definitions ends
    as->symbols.depth++;
    LinearForm left = value_form(as, node->left), right = value_form(as, node->right);
    as->symbols.depth--;
    if (node->op == EXPR_SYMBOL) {
        node->form = left;
        node->form.size = size_through_name(as, node->defined_size, left.size);
    } else if (node->op == EXPR_NUMBER) {
        node->form =
            as->symbols.unnamed_defined == as->symbols.unnamed.count ? left : (LinearForm){0};
        node->form.is_literal = false;
        node->form.is_open = true;
    } else {
        node->form = operation_form(as, node->op, &left, &right);
    }
}

static LinearForm value_form(Assembler *as, Value value) {
    int64_t number;
    if (!tree_of(value) || as->native)
        return known_number(as, value, &number) ? number_form(number) : entry_form(as, value.base);
    TreeNode *node = &as->symbols.nodes.at[tree_of(value) - 1];
    if (node->form.is_open && node->epoch != as->symbols.tree_epoch &&
        as->symbols.depth < MAX_DEFINITION_DEPTH)
        evaluate_node(as, node);
    return node->form;
}

static Value attach_node(Assembler *as, Value value, TreeNode node) {
    if (as->symbols.nodes.count == MAX_TREE_NODES)
        FATAL(as, as->token.where, "the source has more than %d unresolved expressions",
              MAX_TREE_NODES);
    VECTOR_PUSH(as->arena, &as->symbols.nodes, node);
    return with_tree(value, as->symbols.nodes.count);
}

// What ld65 makes of a constant part of an expression. Unlike ca65's, its >> keeps the sign.
static int64_t number_to_ld65(Assembler *as, Value value, int *steps) {
    LinearForm form = value_form(as, value);
    if (!tree_of(value) || form.is_literal || --*steps < 0)
        return form.number;
    TreeNode node = as->symbols.nodes.at[tree_of(value) - 1];
    if (node.op == EXPR_SYMBOL)
        return number_to_ld65(as, node.left, steps);
    if (node.op != EXPR_NUMBER && is_constant_as_written(as, node.left) &&
        is_constant_as_written(as, node.right)) {
        int64_t left = number_to_ld65(as, node.left, steps);
        operator_apply_linking(node.op, left, number_to_ld65(as, node.right, steps), &form.number);
    }
    return form.number;
}

// If an expression is not constant as a whole, ca65 leaves even its constant parts to ld65, unless
// they are literals. Recomputes such a part as ld65 would, and returns true if that changes it.
static bool leave_to_ld65(Assembler *as, Value *part, const LinearForm *own,
                          const LinearForm *other) {
    if (part->base || own->is_literal || !is_constant(own) || is_constant(other) || other->is_open)
        return false;
    int64_t before = part->number;
    *part = number_value(number_to_ld65(as, *part, &(int){ESTIMATE_STEPS}));
    return part->number != before;
}

OUT_OF_LINE Value attach_operation_tree(Assembler *as, Operation operation, Value result) {
    LinearForm left = value_form(as, operation.left), right = value_form(as, operation.right);
    LinearForm form = operation_form(as, operation.op, &left, &right);
    int64_t number;
    Operation linked = operation;
    if (leave_to_ld65(as, &linked.left, &left, &right) ||
        leave_to_ld65(as, &linked.right, &right, &left))
        result = combine(as, linked.op, linked.left, linked.right);
    result = with_tree(result, 0);
    if (left.is_literal && right.is_literal && known_number(as, result, &number))
        return result;
    return attach_node(as, result,
                       (TreeNode){form, operation.left, operation.right, operation.op,
                                  .epoch = as->symbols.tree_epoch});
}

// A name keeps the size that its value has when it is defined, if it has one.
OUT_OF_LINE Value attach_definition_tree(Assembler *as, Value value) {
    if (as->native || (!tree_of(value) && !value.base))
        return value;
    LinearForm form = value_form(as, value);
    Width defined = final_size(&form);
    form.size = size_through_name(as, defined, form.size);
    value = attach_node(as, value,
                        (TreeNode){form, value, .op = EXPR_SYMBOL, .defined_size = defined,
                                   .epoch = as->symbols.tree_epoch});
    as->symbols.kept_nodes = as->symbols.nodes.count;
    return value;
}

// For a number that ca65 does not fold into what is made of it.
Value attach_computed_tree(Assembler *as, Value number) {
    TreeNode node = {.form = number_form(number.number)};
    node.form.is_literal = false;
    return attach_node(as, number, node);
}

// ca65 knows nothing about any `:+` as long as one that was referred to is still undefined.
Value attach_forward_label_tree(Assembler *as, Value label) {
    as->symbols.tree_epoch++;
    return attach_node(as, label, (TreeNode){{.is_open = true}, label, .op = EXPR_NUMBER});
}

Width size_of_name(Assembler *as, EntryId id) {
    const Entry *entry = entry_at(as, id);
    if (entry->kind == ENTRY_VALUE && tree_of(entry->value) && !as->native)
        return as->symbols.nodes.at[tree_of(entry->value) - 1].defined_size;
    bool is_declared =
        entry->kind == ENTRY_UNDEFINED ||
        (entry->kind == ENTRY_LABEL && entry->width && !(entry->flags & ENTRY_GLOBAL));
    return is_declared ? declared_size(entry) : entry_form(as, id).size;
}

OUT_OF_LINE Width size_as_written(Assembler *as, Value value) {
    LinearForm form = value_form(as, value);
    return final_size(&form);
}

bool is_constant_as_written(Assembler *as, Value value) {
    LinearForm form = value_form(as, value);
    return is_constant(&form);
}
