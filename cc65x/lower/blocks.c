// Ending one block and beginning another.
#include "cc65x/lower/body.h"

BlockId new_block(const Body *body) {
    return ir_new_block(body->function);
}

// What follows goes where nothing leads, unless the caller chooses a block.
static void leave_block(Body *body) {
    body->builder.block = new_block(body);
}

void jump_to(Body *body, BlockId target) {
    ir_add(&body->builder, IR_JUMP, 0, NULL, 0);
    ir_add_edge(body->function, body->builder.block, target);
    leave_block(body);
}

void run_into(Body *body, BlockId block) {
    ir_add(&body->builder, IR_JUMP, 0, NULL, 0);
    ir_add_edge(body->function, body->builder.block, block);
    body->builder.block = block;
}

void branch_to(Body *body, ValueId value, BlockId if_true, BlockId if_false) {
    const IrValue *test = ir_value(body->function, value);
    if (test->op == IR_CONSTANT) {
        jump_to(body, test->number ? if_true : if_false);
        return;
    }
    BUILD(body, IR_BRANCH, 0, value);
    ir_add_edge(body->function, body->builder.block, if_true);
    ir_add_edge(body->function, body->builder.block, if_false);
    leave_block(body);
}

void end_block(Body *body, IrOp op, ValueId operand) {
    ir_add(&body->builder, op, 0, &operand, operand != NO_VALUE);
    leave_block(body);
}
