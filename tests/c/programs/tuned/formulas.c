/* Formulas are parsed by recursive descent into trees, which are then evaluated many times. */
#include <stddef.h>

struct node {
    char kind;
    int value;
    struct node *left, *right;
};

volatile int seed[1] = {17};

static const char *const formulas[] = {"a = (a * 3 + b) % 101", "b = (b + a / 3 - (c & 15)) % 64",
                                       "c = (a < b) * 20 + (a - b) * (a - b) / 50 + 7",
                                       "d = (d + a + b * 2 + -c) & 1023"};

static struct node nodes[80];
static int node_count;
static int variables[26];
static const char *cursor;

static struct node *parse(int least);

static struct node *make_node(char kind, int value, struct node *left, struct node *right) {
    struct node *n = &nodes[node_count++];
    n->kind = kind;
    n->value = value;
    n->left = left;
    n->right = right;
    return n;
}

static char peek(void) {
    while (*cursor == ' ')
        cursor++;
    return *cursor;
}

static int precedence(char c) {
    switch (c) {
    case '=': return 1;
    case '&': return 2;
    case '<': return 3;
    case '+':
    case '-': return 4;
    case '*':
    case '/':
    case '%': return 5;
    default: return 0;
    }
}

static struct node *parse_operand(void) {
    char c = peek();
    struct node *inner;
    int value = 0;
    if (c >= '0' && c <= '9') {
        while (*cursor >= '0' && *cursor <= '9')
            value = value * 10 + (*cursor++ - '0');
        return make_node('n', value, NULL, NULL);
    }
    cursor++;
    if (c == '-')
        return make_node('~', 0, parse_operand(), NULL);
    if (c != '(')
        return make_node('v', c - 'a', NULL, NULL);
    inner = parse(1);
    cursor++;
    return inner;
}

static struct node *parse(int least) {
    struct node *left = parse_operand();
    while (precedence(peek()) >= least) {
        char kind = *cursor++;
        left = make_node(kind, 0, left, parse(precedence(kind) + 1));
    }
    return left;
}

static int evaluate(const struct node *n) {
    int left, right;
    if (n->kind == 'n')
        return n->value;
    if (n->kind == 'v')
        return variables[n->value];
    left = evaluate(n->left);
    if (n->kind == '~')
        return -left;
    right = evaluate(n->right);
    switch (n->kind) {
    case '+': return left + right;
    case '-': return left - right;
    case '*': return left * right;
    case '/': return left / right;
    case '%': return left % right;
    case '&': return left & right;
    case '<': return left < right;
    default: variables[n->left->value] = right; return right;
    }
}

int main(void) {
    struct node *trees[4];
    unsigned sum = 0;
    int round, i;
    variables[0] = seed[0];
    for (i = 0; i < 4; i++) {
        cursor = formulas[i];
        trees[i] = parse(1);
    }
    for (round = 0; round < 40; round++)
        for (i = 0; i < 4; i++)
            sum = sum * 5 + evaluate(trees[i]);
    return sum != 0x8DFB;
}
