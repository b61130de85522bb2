// Statements, as blocks and the edges between them.
#include "cc65x/lower/body.h"

#include <stdlib.h>

enum {
    MOST_CASES_IN_RANGE = 256 // a wider `case 1 ... 1000` is tested before the switch
};

static BlockId block_of_label(const Body *body, LabelNumber label) {
    if (!body->labels[label])
        body->labels[label] = new_block(body);
    return body->labels[label];
}

static void lower_if(Body *body, const Stmt *statement) {
    BlockId end = new_block(body);
    FOR_EACH (arm, &statement->arms) {
        BlockId taken = new_block(body), next = new_block(body);
        lower_condition(body, arm->condition, taken, next);
        body->builder.block = taken;
        lower_statement(body, arm->body);
        run_into(body, end);
        body->builder.block = next;
    }
    if (statement->otherwise)
        lower_statement(body, statement->otherwise);
    run_into(body, end);
}

static void lower_enclosed(Body *body, const Stmt *inner, BlockId on_break, BlockId on_continue) {
    BlockId outer_break = body->break_target, outer_continue = body->continue_target;
    body->break_target = on_break;
    body->continue_target = on_continue;
    lower_statement(body, inner);
    body->break_target = outer_break;
    body->continue_target = outer_continue;
}

static void lower_loop(Body *body, const Stmt *loop) {
    BlockId top = new_block(body), step = new_block(body), end = new_block(body);
    run_into(body, top);
    if (loop->kind == STMT_LOOP && loop->expression) {
        BlockId inside = new_block(body);
        lower_condition(body, loop->expression, inside, end);
        body->builder.block = inside;
    }
    lower_enclosed(body, loop->body, end, step);
    run_into(body, step);
    if (loop->kind == STMT_DO) {
        lower_condition(body, loop->expression, top, end);
    } else {
        if (loop->step)
            lower_value(body, loop->step);
        body->builder.where = loop->where;
        run_into(body, top);
    }
    body->builder.block = end;
}

static bool is_wide(const SwitchCase *range) {
    return range->high - range->low >= MOST_CASES_IN_RANGE;
}

static void test_range(Body *body, ValueId value, const SwitchCase *range) {
    unsigned width = width_of(body, value);
    ValueId distance = BUILD(body, IR_SUBTRACT, width, value, number(body, width, range->low));
    BlockId outside = new_block(body);
    branch_to(body,
              BUILD(body, IR_LESS, 1, number(body, width, range->high - range->low), distance),
              outside, block_of_label(body, range->label));
    body->builder.block = outside;
}

static int compare_cases(const void *left, const void *right) {
    uint64_t a = ((const IrCase *)left)->number, b = ((const IrCase *)right)->number;
    return (a > b) - (a < b);
}

// Labels that stand together share a block, so that a table or a range can serve them as one.
static void join_labels(const Body *body, const Stmt *block) {
    for (const Stmt *one = block->kind == STMT_BLOCK ? block->first : NULL; one; one = one->next)
        if (one->kind == STMT_LABEL && one->next && one->next->kind == STMT_LABEL &&
            !body->labels[one->next->label])
            body->labels[one->next->label] = block_of_label(body, one->label);
}

// The number of a successor of the current block, which it becomes if it is none yet.
static uint32_t successor_for(Body *body, BlockId target) {
    Indexes *numbers = &body->successor_numbers;
    while (numbers->count <= target)
        VECTOR_PUSH(body->lowering->arena, numbers, 0);
    const Indexes *successors = &ir_block(body->function, body->builder.block)->successors;
    if (numbers->at[target] >= successors->count || successors->at[numbers->at[target]] != target) {
        numbers->at[target] = successors->count;
        ir_add_edge(body->function, body->builder.block, target);
    }
    return numbers->at[target];
}

static void end_with_switch(Body *body, ValueId value, const Stmt *statement, BlockId otherwise) {
    IrCases cases = {0};
    uint64_t mask = width_mask(width_of(body, value));
    successor_for(body, otherwise);
    FOR_EACH (range, &statement->cases) {
        uint32_t successor =
            is_wide(range) ? 0 : successor_for(body, block_of_label(body, range->label));
        for (uint64_t i = 0; successor && i <= range->high - range->low; i++)
            VECTOR_PUSH(body->function->arena, &cases,
                        (IrCase){(range->low + i) & mask, successor});
    }
    if (!cases.count) {
        ir_add(&body->builder, IR_JUMP, 0, NULL, 0);
        return;
    }
    qsort(cases.at, cases.count, sizeof *cases.at, compare_cases);
    ValueId terminator = BUILD(body, IR_SWITCH, 0, value);
    *ir_value(body->function, terminator)->cases = cases;
}

static void lower_switch(Body *body, const Stmt *statement) {
    ValueId value = lower_value(body, statement->expression);
    BlockId end = new_block(body);
    body->builder.where = statement->where;
    join_labels(body, statement->body);
    FOR_EACH (range, &statement->cases)
        if (is_wide(range))
            test_range(body, value, range);
    end_with_switch(body, value, statement,
                    statement->has_default ? block_of_label(body, statement->default_label) : end);
    body->builder.block = new_block(body);
    lower_enclosed(body, statement->body, end, body->continue_target);
    run_into(body, end);
}

static void lower_return(Body *body, const Stmt *statement) {
    const Node *expression = statement->expression;
    unsigned width = body->function->result_width;
    ValueId result = width ? ir_undefined(body->function, width) : NO_VALUE;
    if (expression && body->result_address)
        lower_into(body, (Lvalue){body->result_address, .type = expression->type}, expression);
    else if (expression)
        result = lower_value(body, expression);
    body->builder.where = statement->where;
    end_block(body, IR_RETURN, result);
}

static void lower_label(Body *body, LabelNumber label) {
    BlockId block = block_of_label(body, label);
    if (block != body->builder.block)
        run_into(body, block);
}

void lower_statement(Body *body, const Stmt *statement) {
    uint32_t busy_scratch_slots = body->busy_scratch_slots;
    if (statement->where.origin)
        body->builder.where = statement->where;
    switch (statement->kind) {
    case STMT_BLOCK:
        for (const Stmt *inner = statement->first; inner; inner = inner->next)
            lower_statement(body, inner);
        break;
    case STMT_EXPRESSION: lower_value(body, statement->expression); break;
    case STMT_DECLARE: initialize_local(body, statement->variable); break;
    case STMT_IF: lower_if(body, statement); break;
    case STMT_LOOP:
    case STMT_DO: lower_loop(body, statement); break;
    case STMT_SWITCH: lower_switch(body, statement); break;
    case STMT_LABEL: lower_label(body, statement->label); break;
    case STMT_GOTO: jump_to(body, block_of_label(body, statement->label)); break;
    case STMT_BREAK: jump_to(body, body->break_target); break;
    case STMT_CONTINUE: jump_to(body, body->continue_target); break;
    case STMT_RETURN: lower_return(body, statement); break;
    case STMT_ASM: lower_asm(body, statement->assembly); break;
    }
    body->busy_scratch_slots = busy_scratch_slots;
}
