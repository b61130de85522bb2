// The warnings that depend on the order in which a function runs: a variable that is read before
// it can have been set, and an end that is reached with no value to return. One walk in the order
// of the text finds both, and keeps quiet wherever a jump or a later pass of a loop leaves a doubt.
#include "cc65x/parse/parser.h"

typedef struct {
    bool may_be_set;              // by the place that the walk has come to
    bool is_assigned;             // anywhere, other than from its own value
    uint32_t loop_depth;          // at its declaration
    uint32_t label_count;         // likewise
    Location sure_read, any_read; // the first before it may be set, and the first of all
} LocalFacts;

typedef struct {
    bool is_broken, is_continued;
} Exits;

typedef struct {
    LocalFacts *locals; // by Entity.number
    bool *is_case;      // by LabelNumber
    bool is_reached;
    bool is_switch_reached;
    Exits *loop, *breakable;
    uint32_t loop_depth, label_count;
    // The depth of the innermost loop whose first pass may leave out this place.
    uint32_t skipping_loop;
} Walk;

static void walk_statement(Walk *walk, const Stmt *statement);
static void walk_node(Walk *walk, const Node *node);

static LocalFacts *facts_of(Walk *walk, const Node *lvalue) {
    bool is_local = lvalue->kind == NODE_ENTITY && lvalue->entity->is_automatic;
    return is_local ? &walk->locals[lvalue->entity->number] : NULL;
}

static void note_read(Walk *walk, const Node *lvalue) {
    LocalFacts *facts = facts_of(walk, lvalue);
    if (!facts || !walk->is_reached)
        return;
    if (!facts->any_read.origin)
        facts->any_read = lvalue->where;
    if (!facts->may_be_set && !facts->sure_read.origin && walk->label_count == facts->label_count &&
        walk->skipping_loop <= facts->loop_depth)
        facts->sure_read = lvalue->where;
}

static bool is_always(const Node *condition, bool truth) {
    return condition ? condition->kind == NODE_INTEGER && (condition->integer != 0) == truth
                     : truth;
}

// Walks what may or may not run, and returns whether its end is reached.
static bool walk_branch(Walk *walk, bool is_reached, const Node *node, const Stmt *statement) {
    uint32_t skipping_loop = walk->skipping_loop;
    walk->skipping_loop = walk->loop_depth;
    walk->is_reached = is_reached;
    walk_node(walk, node);
    walk_statement(walk, statement);
    if (!walk->loop->is_continued)
        walk->skipping_loop = skipping_loop;
    return walk->is_reached;
}

static void walk_initializer(Walk *walk, const Entity *variable) {
    LocalFacts *facts = &walk->locals[variable->number];
    facts->loop_depth = walk->loop_depth;
    facts->label_count = walk->label_count;
    if (!variable->initializer)
        return;
    facts->may_be_set = facts->is_assigned = true;
    FOR_EACH (part, &variable->initializer->parts)
        if (part->kind == PART_EXPRESSION)
            walk_node(walk, part->expression);
}

static void walk_call(Walk *walk, const Node *call) {
    const Entity *function = call->call.function;
    walk_node(walk, call->left);
    for (uint32_t i = 0; i < call->call.argument_count; i++)
        walk_node(walk, call->call.arguments[i]);
    if (function && (function->attributes.is_noreturn || function->ends_program))
        walk->is_reached = false;
}

static void walk_node(Walk *walk, const Node *node) {
    if (!node)
        return;
    bool was_reached;
    switch (node->kind) {
    case NODE_LITERAL: walk_initializer(walk, node->entity); return;
    case NODE_CALL: walk_call(walk, node); return;
    case NODE_UNREACHABLE:
    case NODE_TRAP: walk->is_reached = false; return;
    case NODE_STATEMENTS: walk_statement(walk, node->statements); break;
    case NODE_CONVERT:
        if (node->type->kind == TYPE_VOID && !node->has_effects)
            return;
        break;
    case NODE_LOGICAL_AND:
    case NODE_LOGICAL_OR:
        walk_node(walk, node->left);
        was_reached = walk->is_reached;
        walk->is_reached = walk_branch(walk, was_reached, node->right, NULL) || was_reached;
        return;
    case NODE_CONDITIONAL:
        walk_node(walk, node->condition);
        was_reached = walk->is_reached;
        bool first_ends = walk_branch(walk, was_reached, node->left, NULL);
        walk->is_reached = walk_branch(walk, was_reached, node->right, NULL) || first_ends;
        return;
    default: break;
    }
    walk_node(walk, node->left);
    walk_node(walk, node->right);
    if (node->kind == NODE_LOAD || node->kind == NODE_MODIFY)
        note_read(walk, node->left);
    LocalFacts *set = node->kind == NODE_ASSIGN || node->kind == NODE_VA_START
                          ? facts_of(walk, node->left)
                          : NULL;
    if (set)
        set->may_be_set = set->is_assigned = true;
}

static void walk_if(Walk *walk, const Stmt *statement) {
    bool any_ends = false;
    uint32_t skipping_loop = walk->skipping_loop;
    FOR_EACH (arm, &statement->arms) {
        walk_node(walk, arm->condition);
        bool is_tested = walk->is_reached;
        any_ends |=
            walk_branch(walk, is_tested && !is_always(arm->condition, false), NULL, arm->body);
        walk->is_reached = is_tested && !is_always(arm->condition, true);
        walk->skipping_loop = walk->loop_depth;
    }
    walk_statement(walk, statement->otherwise);
    if (!walk->loop->is_continued)
        walk->skipping_loop = skipping_loop;
    walk->is_reached |= any_ends;
}

static void walk_loop(Walk *walk, const Stmt *loop) {
    Walk outer = *walk;
    Exits exits = {0};
    const Node *condition = loop->expression;
    bool tests_first = loop->kind == STMT_LOOP;
    if (tests_first)
        walk_node(walk, condition);
    bool is_tested = tests_first && walk->is_reached;
    walk->is_reached &= !tests_first || !is_always(condition, false);
    walk->loop = walk->breakable = &exits;
    walk->skipping_loop = walk->loop_depth++;
    walk_statement(walk, loop->body);
    walk->loop = outer.loop;
    walk->breakable = outer.breakable;
    walk->is_reached |= exits.is_continued;
    walk_node(walk, tests_first ? loop->step : condition);
    is_tested |= walk->is_reached;
    walk->is_reached = exits.is_broken || (is_tested && !is_always(condition, true));
    walk->loop_depth = outer.loop_depth;
    walk->skipping_loop = outer.skipping_loop;
}

static void walk_switch(Walk *walk, const Stmt *statement) {
    walk_node(walk, statement->expression);
    Walk outer = *walk;
    Exits exits = {0};
    FOR_EACH (each, &statement->cases)
        walk->is_case[each->label] = true;
    if (statement->has_default)
        walk->is_case[statement->default_label] = true;
    walk->breakable = &exits;
    walk->is_switch_reached = outer.is_reached;
    walk->is_reached = walk_branch(walk, false, NULL, statement->body) || exits.is_broken ||
                       (outer.is_reached && !statement->has_default);
    walk->breakable = outer.breakable;
    walk->is_switch_reached = outer.is_switch_reached;
}

static void walk_statement(Walk *walk, const Stmt *statement) {
    if (!statement)
        return;
    switch (statement->kind) {
    case STMT_BLOCK:
        for (const Stmt *each = statement->first; each; each = each->next)
            walk_statement(walk, each);
        break;
    case STMT_EXPRESSION: walk_node(walk, statement->expression); break;
    case STMT_DECLARE: walk_initializer(walk, statement->variable); break;
    case STMT_IF: walk_if(walk, statement); break;
    case STMT_LOOP:
    case STMT_DO: walk_loop(walk, statement); break;
    case STMT_SWITCH: walk_switch(walk, statement); break;
    case STMT_LABEL:
        walk->is_reached |= !walk->is_case[statement->label] || walk->is_switch_reached;
        walk->label_count += !walk->is_case[statement->label];
        break;
    case STMT_BREAK:
        walk->breakable->is_broken |= walk->is_reached;
        walk->is_reached = false;
        break;
    case STMT_CONTINUE:
        walk->loop->is_continued |= walk->is_reached;
        walk->skipping_loop = walk->loop_depth;
        walk->is_reached = false;
        break;
    case STMT_GOTO:
    case STMT_RETURN:
        walk_node(walk, statement->expression);
        walk->is_reached = false;
        break;
    case STMT_ASM: break;
    }
}

void check_paths(Parser *p, const Entity *function) {
    const FunctionDefinition *definition = function->definition;
    Exits none = {0};
    Walk walk = {.loop = &none,
                 .breakable = &none,
                 .locals = ARENA_ARRAY(p->arena, LocalFacts, definition->locals.count),
                 .is_case = ARENA_ARRAY(p->arena, bool, definition->label_count),
                 .is_reached = true};
    walk_statement(&walk, definition->body);
    FOR_EACH (each, &definition->locals) {
        const Entity *variable = *each;
        const LocalFacts *facts = &walk.locals[variable->number];
        Location read = facts->is_assigned ? facts->sure_read : facts->any_read;
        if (read.origin && variable->name && type_is_scalar(variable->type) &&
            !variable->is_parameter && !variable->is_address_taken && !variable->is_named_in_asm)
            give_warning(p, WARN_UNINITIALIZED, read, "'%s' is read before it is set",
                         variable->name);
    }
    if (walk.is_reached && function->type->target->kind > TYPE_VOID)
        give_warning(p, WARN_RETURN_TYPE, definition->end,
                     "'%s' can reach its end without returning a value", function->name);
    ARENA_RELEASE(p->arena, walk.locals, definition->locals.count);
    ARENA_RELEASE(p->arena, walk.is_case, definition->label_count);
}
