// The grammar of statements, with their labels and cases.
#include "cc65x/parse/parser.h"

#include "common/sort.h"

#include <sys/param.h>

struct NamedLabel {
    const CurrentFunction *function;
    const CToken *name;                     // where it is defined, or NULL
    const CToken *first_use, *last_use;     // in a goto, or NULL
    const TokenRange *statement_expression; // the innermost that it is defined in
    LabelNumber number;
    bool may_be_unused;
};

static Stmt *statement(Parser *p);

Stmt *new_statement(Parser *p, StmtKind kind, Location where) {
    Stmt *made = ARENA_NEW(p->arena, Stmt);
    made->kind = kind;
    made->where = where;
    return made;
}

void append_statement(StmtList *list, Stmt *statement) {
    *(list->last ? &list->last->next : &list->first) = statement;
    list->last = statement;
}

BlockScope *begin_block_scope(Parser *p) {
    BlockScope *block = ARENA_NEW(p->arena, BlockScope);
    block->parent = p->in.block;
    block->start = p->token->where;
    return p->in.block = block;
}

void end_block_scope(Parser *p) {
    p->in.block->end = p->token[-1].where;
    if (!has_failed(p))
        warn_of_unused_variables(p, p->in.block);
    p->in.block = (BlockScope *)p->in.block->parent;
}

// ---- Labels

static LabelNumber new_label(Parser *p) {
    return p->in.function->definition->label_count++;
}

static NamedLabel *label_named(Parser *p, const CToken *name) {
    NamedLabel **label = &p->meanings[name->name].label;
    if (!*label || (*label)->function != p->in.function) {
        *label = ARENA_NEW(p->arena, NamedLabel);
        **label = (NamedLabel){.function = p->in.function, .number = new_label(p)};
        VECTOR_PUSH(p->arena, &p->in.function->labels, *label);
    }
    return *label;
}

// identifier ":" attribute-specifier*
static LabelNumber named_label(Parser *p) {
    const CToken *name = p->token;
    p->token += 2;
    NamedLabel *label = label_named(p, name);
    if (label->name) {
        ERROR(p, name->where, "the label '%s' is already defined", name_of(p, name));
        NOTE(p, label->name->where, "that is here");
    }
    label->name = name;
    label->statement_expression = p->in.statement_expression;
    Attributes attributes = {0};
    attribute_specifiers(p, &attributes);
    label->may_be_unused = attributes.is_unused;
    return label->number;
}

void check_labels(Parser *p) {
    FOR_EACH (each, &p->in.function->labels) {
        const NamedLabel *label = *each;
        const TokenRange *range = label->statement_expression;
        const CToken *first = label->first_use, *last = label->last_use;
        if (!label->name) {
            if (!p->meanings[first->name].is_excused)
                ERROR(p, first->where, "there is no label '%s'", name_of(p, first));
        } else if (!first) {
            if (!label->may_be_unused && !has_failed(p))
                give_warning(p, WARN_UNUSED_LABEL, label->name->where, "the label '%s' is not used",
                             name_of(p, label->name));
        } else if (range && range->last && (first < range->first || last > range->last)) {
            ERROR(p, (first < range->first ? first : last)->where,
                  "this jumps into a statement expression");
        }
    }
}

static uint64_t case_value(Parser *p, const Type *type, bool *is_sound) {
    Node *value = constant_expression(p, "the value of a case");
    *is_sound &= !is_error(value) && type->kind != TYPE_ERROR;
    if (!*is_sound)
        return 0;
    warn_if_constant_changes(p, value, type, 0);
    return convert(p, value, type)->integer;
}

// With this added, values of the type are in order as unsigned numbers.
static uint64_t bias_of(const Type *type) {
    return type_is_signed(type) ? (uint64_t)1 << 63 : 0;
}

// "case" constant-expression ("..." constant-expression)? ":" | "default" ":"
static LabelNumber case_label(Parser *p) {
    const CToken *keyword = p->token++;
    Stmt *owner = p->in.switch_statement;
    if (!owner) {
        ERROR(p, keyword->where, "'%s' is not in a switch", name_of(p, keyword));
        abandon(p);
    }
    SwitchCase added = {.label = new_label(p), .where = p->token->where};
    if (keyword->kind == KEYWORD_DEFAULT) {
        if (owner->has_default)
            ERROR(p, keyword->where, "this switch already has a default");
        owner->has_default = true;
        owner->default_label = added.label;
    } else {
        const Type *type = owner->expression->type;
        bool is_sound = true;
        added.low = case_value(p, type, &is_sound);
        added.high = take(p, TOKEN_ELLIPSIS) ? case_value(p, type, &is_sound) : added.low;
        if (is_sound && added.low + bias_of(type) <= added.high + bias_of(type))
            VECTOR_PUSH(p->arena, &owner->cases, added);
    }
    expect_token(p, ':');
    return added.label;
}

static bool starts_label(const Parser *p) {
    return next_is(p, KEYWORD_CASE) || next_is(p, KEYWORD_DEFAULT) ||
           (next_is(p, TOKEN_NAME) && p->token[1].kind == ':');
}

static Stmt *label(Parser *p) {
    Stmt *made = new_statement(p, STMT_LABEL, p->token->where);
    made->label = next_is(p, TOKEN_NAME) ? named_label(p) : case_label(p);
    return made;
}

// labeled-statement: label+ statement
static Stmt *labeled_statement(Parser *p) {
    Stmt *block = new_statement(p, STMT_BLOCK, p->token->where);
    StmtList list = {0};
    while (starts_label(p))
        append_statement(&list, label(p));
    append_statement(&list, statement(p));
    block->first = list.first;
    return block;
}

// ---- Blocks

static bool starts_local_declaration(const Parser *p) {
    const CToken *token = p->token;
    while (token->kind == KEYWORD_EXTENSION)
        token++;
    return starts_declaration(p, token);
}

// block-item: label | declaration | statement
static void add_statement(Parser *p, StmtList *list, Stmt *made) {
    Stmt *last = list->last;
    if (made->kind != STMT_ASM || !last || last->kind != STMT_ASM ||
        !join_asm_texts(p, last->assembly, made->assembly))
        append_statement(list, made);
}

static void block_item(Parser *p, void *list) {
    if (starts_label(p))
        append_statement(list, label(p));
    else if (starts_local_declaration(p))
        declaration(p, list);
    else
        add_statement(p, list, statement(p));
}

// "{" block-item* "}"
void block_item_list(Parser *p, StmtList *list) {
    expect_token(p, '{');
    for (obey_pragmas(p); !take(p, '}'); obey_pragmas(p)) {
        if (next_is(p, TOKEN_END))
            expected(p, "'}'");
        parse_or_skip(p, block_item, list);
    }
}

// compound-statement: "{" block-item* "}"
static Stmt *compound_statement(Parser *p) {
    Stmt *block = new_statement(p, STMT_BLOCK, p->token->where);
    StmtList list = {0};
    enter_scope(p);
    block->scope = begin_block_scope(p);
    block_item_list(p, &list);
    end_block_scope(p);
    leave_scope(p);
    block->first = list.first;
    return block;
}

// Its value is that of its last statement, if that is an expression.
Node *statement_expression(Parser *p) {
    Location where = p->token->where;
    if (!p->in.function)
        unsupported(p, where, "statement expressions outside a function");
    Surroundings outer = p->in;
    uint16_t deepest_before = p->deepest_node;
    TokenRange *range = ARENA_NEW(p->arena, TokenRange);
    range->first = p->token;
    p->in.statement_expression = range;
    p->in.switch_statement = NULL;
    p->deepest_node = 0;
    unsigned errors_before = p->diagnostics->error_count;
    Stmt *block = compound_statement(p), **last = &block->first;
    range->last = p->token;
    p->in = outer;
    while (*last && (*last)->next)
        last = &(*last)->next;
    Node *value = *last && (*last)->kind == STMT_EXPRESSION ? (*last)->expression : NULL;
    if (value)
        *last = NULL;
    Node *node = new_node(p, NODE_STATEMENTS, value ? value->type : basic_type(TYPE_VOID), where,
                          value, NULL);
    node->statements = block;
    add_operand(p, node, &(Node){.depth = p->deepest_node, .has_effects = true});
    p->deepest_node = MAX(p->deepest_node, deepest_before);
    return p->diagnostics->error_count > errors_before && !value ? error_node(p, where) : node;
}

// ---- Choices and loops

static Node *condition(Parser *p) {
    Node *node = expression(p);
    if (node->kind == NODE_ASSIGN && !node->is_in_parentheses &&
        give_warning(p, WARN_PARENTHESES, node->where, "an assignment is used as a condition"))
        NOTE(p, NOWHERE, "did you mean '=='? If not, put it in parentheses of its own");
    return as_condition(p, node);
}

static Node *parenthesized_condition(Parser *p) {
    expect_token(p, '(');
    Node *node = condition(p);
    expect_token(p, ')');
    return node;
}

// What a constant condition keeps from running gives no warning about its arithmetic.
static Stmt *branch(Parser *p, bool is_dead) {
    bool was_dead = p->in.is_dead;
    p->in.is_dead |= is_dead;
    enter_scope(p);
    Stmt *body = statement(p);
    leave_scope(p);
    p->in.is_dead = was_dead;
    return body;
}

// "if" "(" expression ")" statement ("else" statement)?
static Stmt *if_statement(Parser *p) {
    Stmt *made = new_statement(p, STMT_IF, p->token->where);
    bool is_decided = false;
    while (take(p, KEYWORD_IF)) {
        IfArm arm = {.condition = parenthesized_condition(p)};
        bool is_constant = arm.condition->kind == NODE_INTEGER;
        arm.body = branch(p, is_decided || (is_constant && !arm.condition->integer));
        is_decided |= is_constant && arm.condition->integer;
        VECTOR_PUSH(p->arena, &made->arms, arm);
        if (!take(p, KEYWORD_ELSE))
            return made;
    }
    made->otherwise = branch(p, is_decided);
    return made;
}

static uint64_t key_of_case(const void *context, uint32_t index) {
    const Stmt *owner = context;
    return owner->cases.at[index].low + bias_of(owner->expression->type);
}

static void sort_cases(Parser *p, Stmt *owner) {
    const Type *type = owner->expression->type;
    Indexes order = {0};
    for (uint32_t i = 0; i < owner->cases.count; i++)
        VECTOR_PUSH(p->arena, &order, i);
    sort_by_key(p->arena, &order, key_of_case, owner);
    SwitchCase *sorted = ARENA_ARRAY(p->arena, SwitchCase, order.count);
    for (uint32_t i = 0; i < order.count; i++) {
        sorted[i] = owner->cases.at[order.at[i]];
        if (i && sorted[i].low + bias_of(type) <= sorted[i - 1].high + bias_of(type)) {
            ERROR(p, sorted[i].where, "this switch has two cases for %s",
                  integer_text(p, integer_node(p, type, sorted[i].low, NOWHERE)));
            NOTE(p, sorted[i - 1].where, "the other is here");
        }
    }
    owner->cases.at = sorted;
    owner->cases.capacity = order.count;
    VECTOR_RELEASE(p->arena, &order);
}

// "switch" "(" expression ")" statement
static Stmt *switch_statement(Parser *p) {
    Stmt *made = new_statement(p, STMT_SWITCH, p->token++->where);
    expect_token(p, '(');
    Node *value = value_of(p, expression(p));
    expect_token(p, ')');
    if (!type_is_integer(value->type) && !is_error(value))
        value = bad_node(p, value->where, "a switch needs an integer, not '%s'",
                         SPELLED(p, value->type));
    made->expression = convert(p, value, promoted_type_of(p, value));
    Surroundings outer = p->in;
    p->in.switch_statement = made;
    p->in.may_break = true;
    made->body = branch(p, false);
    p->in = outer;
    sort_cases(p, made);
    return made;
}

static Stmt *loop_body(Parser *p) {
    Surroundings outer = p->in;
    p->in.may_break = p->in.may_continue = true;
    Stmt *body = branch(p, false);
    p->in = outer;
    return body;
}

// "while" "(" expression ")" statement
static Stmt *while_statement(Parser *p) {
    Stmt *loop = new_statement(p, STMT_LOOP, p->token++->where);
    loop->expression = parenthesized_condition(p);
    warn_if_loop_is_endless(p, loop->expression);
    loop->body = loop_body(p);
    return loop;
}

// "do" statement "while" "(" expression ")" ";"
static Stmt *do_statement(Parser *p) {
    Stmt *loop = new_statement(p, STMT_DO, p->token++->where);
    loop->body = loop_body(p);
    if (!take(p, KEYWORD_WHILE))
        expected(p, "'while'");
    loop->expression = parenthesized_condition(p);
    warn_if_loop_is_endless(p, loop->expression);
    expect_token(p, ';');
    return loop;
}

static Node *discarded_expression(Parser *p) {
    Node *value = value_of(p, expression(p));
    bool gives_result = p->in.statement_expression && next_is(p, ';') && p->token[1].kind == '}' &&
                        p->token[2].kind == ')';
    if (!gives_result)
        warn_of_unused_value(p, value);
    return value;
}

// expression-statement: expression? ";"
static Stmt *expression_statement(Parser *p) {
    Stmt *made = new_statement(p, next_is(p, ';') ? STMT_BLOCK : STMT_EXPRESSION, p->token->where);
    if (made->kind == STMT_EXPRESSION)
        made->expression = discarded_expression(p);
    expect_token(p, ';');
    return made;
}

// "for" "(" (declaration | expression-statement) expression? ";" expression? ")" statement
static Stmt *for_statement(Parser *p) {
    Stmt *block = new_statement(p, STMT_BLOCK, p->token->where);
    Stmt *loop = new_statement(p, STMT_LOOP, p->token++->where);
    StmtList list = {0};
    expect_token(p, '(');
    block->scope = begin_block_scope(p);
    if (starts_local_declaration(p))
        declaration(p, &list);
    else
        append_statement(&list, expression_statement(p));
    loop->expression = next_is(p, ';') ? NULL : condition(p);
    if (loop->expression)
        warn_if_loop_is_endless(p, loop->expression);
    expect_token(p, ';');
    loop->step = next_is(p, ')') ? NULL : discarded_expression(p);
    expect_token(p, ')');
    loop->body = loop_body(p);
    end_block_scope(p);
    append_statement(&list, loop);
    block->first = list.first;
    return block;
}

// ---- Jumps

// "goto" identifier ";"
static Stmt *goto_statement(Parser *p) {
    Stmt *jump = new_statement(p, STMT_GOTO, p->token++->where);
    if (next_is(p, '*'))
        unsupported(p, jump->where, "computed gotos");
    const CToken *name = expect_name(p, "a label");
    NamedLabel *target = label_named(p, name);
    target->first_use = target->first_use ? target->first_use : name;
    target->last_use = name;
    jump->label = target->number;
    expect_token(p, ';');
    return jump;
}

// ("break" | "continue") ";"
static Stmt *break_or_continue(Parser *p) {
    bool is_break = next_is(p, KEYWORD_BREAK);
    Stmt *jump = new_statement(p, is_break ? STMT_BREAK : STMT_CONTINUE, p->token++->where);
    if (is_break ? !p->in.may_break : !p->in.may_continue)
        ERROR(p, jump->where,
              is_break ? "'break' is not in a loop or a switch" : "'continue' is not in a loop");
    expect_token(p, ';');
    return jump;
}

// "return" expression? ";"
static Stmt *return_statement(Parser *p) {
    const Entity *function = p->in.function->entity;
    const Type *type = function->type->target;
    Stmt *made = new_statement(p, STMT_RETURN, p->token++->where);
    Node *value = next_is(p, ';') ? NULL : value_of(p, expression(p));
    if (value && type->kind != TYPE_VOID) {
        made->expression = as_assigned(p, value, type, (ValueUse){.kind = USE_RETURN});
        warn_if_address_is_local(p, made->expression);
    } else if (value) {
        if (value->type->kind != TYPE_VOID && !is_error(value))
            give_warning(p, WARN_RETURN_TYPE, value->where,
                         "'%s' returns void, so this value is dropped", function->name);
        Stmt *effect = new_statement(p, STMT_EXPRESSION, made->where);
        effect->expression = value;
        effect->next = made;
        made = new_statement(p, STMT_BLOCK, made->where);
        made->first = effect;
    } else if (type->kind != TYPE_VOID && type->kind != TYPE_ERROR) {
        give_warning(p, WARN_RETURN_TYPE, made->where, "'%s' should return a value",
                     function->name);
    }
    expect_token(p, ';');
    return made;
}

// asm-text ";"
static Stmt *asm_statement(Parser *p) {
    Stmt *made = new_statement(p, STMT_ASM, p->token->where);
    made->assembly = asm_text(p);
    expect_token(p, ';');
    return made;
}

static Stmt *in_own_scope(Parser *p, Stmt *rule(Parser *p)) {
    enter_scope(p);
    Stmt *made = rule(p);
    leave_scope(p);
    return made;
}

// statement: labeled-statement | compound-statement | expression-statement | selection-statement
//          | iteration-statement | jump-statement | asm-statement
static Stmt *statement(Parser *p) {
    Stmt *made;
    nest(p);
    attribute_specifiers(p, &(Attributes){0});
    switch (p->token->kind) {
    case '{': made = compound_statement(p); break;
    case KEYWORD_IF: made = in_own_scope(p, if_statement); break;
    case KEYWORD_SWITCH: made = in_own_scope(p, switch_statement); break;
    case KEYWORD_WHILE: made = in_own_scope(p, while_statement); break;
    case KEYWORD_DO: made = in_own_scope(p, do_statement); break;
    case KEYWORD_FOR: made = in_own_scope(p, for_statement); break;
    case KEYWORD_GOTO: made = goto_statement(p); break;
    case KEYWORD_BREAK:
    case KEYWORD_CONTINUE: made = break_or_continue(p); break;
    case KEYWORD_RETURN: made = return_statement(p); break;
    case KEYWORD_ASM: made = asm_statement(p); break;
    case KEYWORD_LOCAL_LABEL: unsupported(p, p->token->where, "local labels");
    default: made = starts_label(p) ? labeled_statement(p) : expression_statement(p);
    }
    unnest(p);
    return made;
}
