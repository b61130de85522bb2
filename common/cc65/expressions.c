// Turns cc65's expression trees into operands. Nearly all of them are like `<(table+2)`: a symbol,
// a number and a choice of byte, which an Operand holds directly. Any other becomes a tree of our
// own, and the operand names a symbol that stands for it.
#include "common/cc65/reader.h"
#include "common/expression.h"

enum {
    MAX_DEPTH = 5000,
    NODE_SWAP_BYTES = 0x43,
    NODE_TOP_BYTE = 0x4b,
    NODE_LOW_THREE_BYTES = 0x4e,
    NODE_LOW_FOUR_BYTES = 0x4f,
    NODE_NEAR_ADDRESS = 0x50, // an absolute operand of the 65816
};

// By node; 0 where the model has no such operator.
static const uint8_t OPERATORS[FIRST_LEAF_NODE] = {
    [0x01] = EXPR_ADD,
    [0x02] = EXPR_SUBTRACT,
    [0x03] = EXPR_MULTIPLY,
    [0x04] = EXPR_DIVIDE,
    [0x05] = EXPR_MODULO,
    [0x06] = EXPR_BIT_OR,
    [0x07] = EXPR_BIT_XOR,
    [0x08] = EXPR_BIT_AND,
    [0x09] = EXPR_SHIFT_LEFT,
    [0x0a] = EXPR_SHIFT_RIGHT,
    [0x0b] = EXPR_EQUAL,
    [0x0c] = EXPR_NOT_EQUAL,
    [0x0d] = EXPR_LESS,
    [0x0e] = EXPR_GREATER,
    [0x0f] = EXPR_LESS_EQUAL,
    [0x10] = EXPR_GREATER_EQUAL,
    [0x11] = EXPR_AND,
    [0x12] = EXPR_OR,
    [0x13] = EXPR_XOR,
    [0x14] = EXPR_MAX,
    [0x15] = EXPR_MIN,
    [0x41] = EXPR_NEGATE,
    [0x42] = EXPR_COMPLEMENT,
    [0x44] = EXPR_NOT,
    [0x45] = EXPR_BANK,
    [0x48] = EXPR_LOW_BYTE,
    [0x49] = EXPR_HIGH_BYTE,
    [0x4a] = EXPR_BANK_BYTE,
    [0x4c] = EXPR_LOW_WORD,
    [0x4d] = EXPR_HIGH_WORD,
    [NODE_NEAR_ADDRESS] = EXPR_LOW_WORD,
};

// The value of a subexpression: an operand while it is that simple, and else a tree.
typedef struct {
    ExpressionId tree;
    Operand operand;
} Term;

static ExpressionId add_node(Object *object, Operator op, uint32_t left, uint32_t right) {
    return object_add_expression(object, (Expression){op, left, right});
}

ExpressionId add_with_number(Object *object, Operator op, ExpressionId left, int64_t right) {
    return add_node(object, op, left, object_add_expression(object, expression_of_number(right)));
}

ExpressionId operand_expression(Object *object, Operand operand) {
    if (!operand.symbol)
        return object_add_expression(object, expression_of_number(operand.addend));
    ExpressionId tree = add_node(object, EXPR_SYMBOL, operand.symbol, 0);
    if (operand.addend)
        tree = add_with_number(object, EXPR_ADD, tree, operand.addend);
    if (operand.part == PART_WHOLE)
        return tree;
    return add_node(object, operand.part == PART_LOW ? EXPR_LOW_BYTE : EXPR_HIGH_BYTE, tree, 0);
}

Operand expression_operand(Cc65Reader *reader, ExpressionId expression) {
    Symbol symbol = {"", reader->whole_file, .expression = expression, .file = reader->file_index,
                     .kind = SYMBOL_EXPRESSION};
    return (Operand){.symbol = object_add_symbol(reader->object, symbol)};
}

static ExpressionId tree_of(Object *object, Term term) {
    return term.tree ? term.tree : operand_expression(object, term.operand);
}

static bool is_whole(Term term) {
    return !term.tree && term.operand.part == PART_WHOLE;
}

static Term apply_binary(Object *object, Operator op, Term left, Term right) {
    if ((op == EXPR_ADD || op == EXPR_SUBTRACT) && is_whole(left) && is_whole(right) &&
        !right.operand.symbol) {
        int64_t change = op == EXPR_ADD ? right.operand.addend : -(int64_t)right.operand.addend;
        int64_t sum = left.operand.addend + change;
        if (sum == (int32_t)sum)
            return (Term){.operand = {left.operand.symbol, (int32_t)sum, PART_WHOLE}};
    }
    ExpressionId first = tree_of(object, left);
    return (Term){.tree = add_node(object, op, first, tree_of(object, right))};
}

// NO_EXPRESSION if there is no such node.
static ExpressionId unary_tree(Object *object, uint8_t node, ExpressionId tree) {
    switch (node) {
    case NODE_SWAP_BYTES: {
        ExpressionId low = add_node(object, EXPR_LOW_BYTE, tree, 0);
        ExpressionId raised = add_with_number(object, EXPR_SHIFT_LEFT, low, 8);
        return add_node(object, EXPR_BIT_OR, raised, add_node(object, EXPR_HIGH_BYTE, tree, 0));
    }
    case NODE_TOP_BYTE:
        return add_node(object, EXPR_HIGH_BYTE, add_node(object, EXPR_HIGH_WORD, tree, 0), 0);
    case NODE_LOW_THREE_BYTES: return add_with_number(object, EXPR_BIT_AND, tree, 0xffffff);
    case NODE_LOW_FOUR_BYTES: return add_with_number(object, EXPR_BIT_AND, tree, UINT32_MAX);
    default: return OPERATORS[node] ? add_node(object, OPERATORS[node], tree, 0) : NO_EXPRESSION;
    }
}

static Term apply_unary(Object *object, Cursor *cursor, uint8_t node, Term term) {
    Operator op = OPERATORS[node];
    if ((op == EXPR_LOW_BYTE || op == EXPR_HIGH_BYTE) && is_whole(term) && term.operand.symbol) {
        term.operand.part = op == EXPR_LOW_BYTE ? PART_LOW : PART_HIGH;
        return term;
    }
    ExpressionId tree = unary_tree(object, node, tree_of(object, term));
    cursor_require(cursor, tree);
    return (Term){.tree = tree};
}

static Operand take_leaf(Cc65Reader *reader, Cursor *cursor, uint8_t node) {
    if (node == NODE_NUMBER)
        return (Operand){.addend = (int32_t)take_fixed(cursor, 4)};
    cursor_require(cursor, node == NODE_IMPORT || node == NODE_SEGMENT);
    uint32_t index =
        take_index(cursor, node == NODE_IMPORT ? reader->import_count : reader->segments.count);
    if (cursor->has_failed)
        return (Operand){0};
    return (Operand){.symbol = node == NODE_IMPORT
                                   ? reader->first_import + index
                                   : segment_start(reader, &reader->segments.at[index])};
}

static Term take_term(Cc65Reader *reader, Cursor *cursor, unsigned depth) {
    uint8_t node = take_byte(cursor);
    if (node >= FIRST_LEAF_NODE)
        return (Term){.operand = take_leaf(reader, cursor, node)};
    cursor_require(cursor, depth < MAX_DEPTH && (node >= FIRST_UNARY_NODE || OPERATORS[node]));
    if (cursor->has_failed)
        return (Term){0};
    Term left = take_term(reader, cursor, depth + 1);
    if (node < FIRST_UNARY_NODE)
        return apply_binary(reader->object, OPERATORS[node], left,
                            take_term(reader, cursor, depth + 1));
    cursor_require(cursor, take_byte(cursor) == NODE_NONE);
    reader->cpus |= node == NODE_NEAR_ADDRESS ? CPU_65816 : 0;
    return apply_unary(reader->object, cursor, node, left);
}

Operand take_operand(Cc65Reader *reader, Cursor *cursor) {
    Term term = take_term(reader, cursor, 0);
    return term.tree ? expression_operand(reader, term.tree) : term.operand;
}
