// The code that takes frames from the stack in RAM, and stops the program when a stack is full.
#include "ld65x/compile/whole/frames.h"
#include "ld65x/compile/whole/graft.h"

#include <sys/param.h>

static const float RARELY = 0.001F;
enum {
    // Of the hardware stack: for the library, the ROM and interrupts.
    SPARE_BYTES = 64,
    MOST_SPARE_BYTES = 160,
};

static ValueId pointer_address(IrFunction *function, const Frame *frame) {
    return ir_slot_address(function, frame->pointer, 0, PART_WHOLE);
}

static ValueId address_in_library(const Recursion *recursion, IrFunction *function,
                                  const char *name, int32_t offset) {
    SymbolId symbol = runtime_routine(recursion->compilation, name);
    return ir_address(function, POINTER_WIDTH, (Operand){symbol, offset, PART_WHOLE});
}

static ValueId public_pointer(const Recursion *recursion, IrFunction *function, int32_t offset) {
    return ir_address(function, POINTER_WIDTH,
                      (Operand){stack_pointer(recursion->compilation), offset, PART_WHOLE});
}

// An interrupt that takes frames may come between any two accesses, so they keep their order.
static ValueId in_order(const Recursion *recursion, IrFunction *function, ValueId access) {
    ir_value(function, access)->flags |= recursion->is_in_handler ? IR_VOLATILE : 0;
    return access;
}

static ValueId byte_of(IrBuilder *builder, ValueId word, unsigned index) {
    if (index)
        word = IR_BUILD(builder, IR_SHIFT_RIGHT, POINTER_WIDTH, word,
                        ir_constant(builder->function, 1, 8));
    return IR_BUILD(builder, IR_TRUNCATE, 1, word);
}

ValueId load_pointer(IrBuilder *builder, const Frame *frame) {
    return IR_BUILD(builder, IR_LOAD, POINTER_WIDTH, pointer_address(builder->function, frame));
}

void fetch_pointer(const Recursion *recursion, IrBuilder *builder, const Frame *frame) {
    IrFunction *function = builder->function;
    ValueId top = IR_BUILD(builder, IR_LOAD, POINTER_WIDTH, public_pointer(recursion, function, 0));
    IR_BUILD(builder, IR_STORE, 0, pointer_address(function, frame),
             in_order(recursion, function, top));
}

// Half written, the library's pointer must be too low and never too high. So on the way down its
// high byte goes first.
static void set_pointer(const Recursion *recursion, IrBuilder *builder, const Frame *frame,
                        ValueId top, bool goes_down) {
    IrFunction *function = builder->function;
    IR_BUILD(builder, IR_STORE, 0, pointer_address(function, frame), top);
    for (unsigned i = 0; i < POINTER_WIDTH && frame->is_public; i++) {
        unsigned index = goes_down ? !i : i;
        ValueId byte = byte_of(builder, top, index);
        ValueId place = public_pointer(recursion, function, (int32_t)index);
        in_order(recursion, function, IR_BUILD(builder, IR_STORE, 0, place, byte));
    }
}

// The builder goes on in `next`, which runs if the test is false.
static void fail_if(const Recursion *recursion, IrBuilder *builder, ValueId test, BlockId next) {
    IrFunction *function = builder->function;
    IrBuilder failure = start_block(function, 0, builder->where);
    IR_BUILD(&failure, IR_CALL, 0, address_in_library(recursion, function, STACK_OVERFLOW, 0));
    ir_add(&failure, IR_UNREACHABLE, 0, NULL, 0);
    ValueId branch = build_branch(builder, test, failure.block, next);
    ir_value(function, branch)->flags = IR_UNLIKELY;
    builder->block = next;
}

static BlockId block_like(const IrBuilder *builder, float share) {
    float frequency = ir_block(builder->function, builder->block)->frequency * share;
    return start_block(builder->function, frequency, builder->where).block;
}

void take_stack(const Recursion *recursion, IrBuilder *builder, const Frame *frame, uint32_t size) {
    IrFunction *function = builder->function;
    ValueId old = load_pointer(builder, frame);
    ValueId amount = ir_constant(function, POINTER_WIDTH, MIN(size, UINT16_MAX));
    ValueId top = IR_BUILD(builder, IR_SUBTRACT, POINTER_WIDTH, old, amount);
    ValueId limit = address_in_library(recursion, function, STACK_LIMIT, 0);
    BlockId next = block_like(builder, 1);
    if (size > PAGE_BYTES) { // the difference may have wrapped
        BlockId has_not_wrapped = block_like(builder, 1);
        fail_if(recursion, builder, IR_BUILD(builder, IR_LESS, 1, old, amount), has_not_wrapped);
    } else if (function->level == LEVEL_SPEED) { // the high bytes nearly always tell
        ValueId page =
            IR_BUILD(builder, IR_LOAD, 1, address_in_library(recursion, function, STACK_LIMIT, 1));
        ValueId is_clear = IR_BUILD(builder, IR_LESS, 1, page, byte_of(builder, top, 1));
        BlockId is_near = block_like(builder, RARELY);
        ValueId branch = build_branch(builder, is_clear, next, is_near);
        ir_value(function, branch)->flags = IR_LIKELY;
        builder->block = is_near;
    }
    limit = IR_BUILD(builder, IR_LOAD, POINTER_WIDTH, limit);
    fail_if(recursion, builder, IR_BUILD(builder, IR_LESS, 1, top, limit), next);
    set_pointer(recursion, builder, frame, top, true);
}

void release_stack(const Recursion *recursion, IrBuilder *builder, const Frame *frame,
                   uint32_t size) {
    ValueId amount = ir_constant(builder->function, POINTER_WIDTH, size);
    ValueId top = IR_BUILD(builder, IR_ADD, POINTER_WIDTH, load_pointer(builder, frame), amount);
    set_pointer(recursion, builder, frame, top, false);
}

ValueId access_frame(const Recursion *recursion, IrBuilder *builder, const Frame *frame,
                     uint32_t offset, unsigned width, ValueId value) {
    ValueId place = load_pointer(builder, frame);
    if (offset) {
        ValueId distance = ir_constant(builder->function, POINTER_WIDTH, offset);
        place = IR_BUILD(builder, IR_ADD, POINTER_WIDTH, place, distance);
    }
    return in_order(recursion, builder->function,
                    value ? IR_BUILD(builder, IR_STORE, 0, place, value)
                          : IR_BUILD(builder, IR_LOAD, width, place));
}

void check_hardware_stack(const Recursion *recursion, IrBuilder *builder, const Frame *frame) {
    IrFunction *function = builder->function;
    uint32_t spare = MIN(SPARE_BYTES + RETURN_ADDRESS_SIZE * frame->height, MOST_SPARE_BYTES);
    ValueId room =
        IR_BUILD(builder, IR_CALL, 1, address_in_library(recursion, function, STACK_ROOM, 0));
    ValueId is_short = IR_BUILD(builder, IR_LESS, 1, room, ir_constant(function, 1, spare));
    fail_if(recursion, builder, is_short, block_like(builder, 1));
}

void open_frame(const Recursion *recursion, FunctionId id) {
    IrFunction *function = function_at(recursion->compilation, id)->ir;
    const Frame *frame = &recursion->frames[id];
    for (BlockId block = ENTRY_BLOCK; block < function->blocks.count && frame->size; block++) {
        Indexes *code = &ir_block(function, block)->code;
        if (!code->count || ir_value(function, VECTOR_LAST(code))->op != IR_RETURN)
            continue;
        ValueId last = code->at[--code->count];
        IrBuilder builder = {function, block, ir_value(function, last)->where};
        release_stack(recursion, &builder, frame, frame->size);
        ir_put(&builder, last);
    }
    BlockId body = free_entry(function);
    IrBuilder builder = {function, ENTRY_BLOCK, function->where};
    if (frame->reenters_by_call)
        check_hardware_stack(recursion, &builder, frame);
    if (frame->size && !frame->group)
        fetch_pointer(recursion, &builder, frame);
    if (frame->size)
        take_stack(recursion, &builder, frame, frame->size);
    build_jump(&builder, body);
}
