#include "run65/program/calls.h"

enum {
    MAX_FRAMES_SHOWN = 12
};

void call_stack_init(CallStack *stack, const Core *core) {
    Cell cell = cell_at(core, core->pc);
    stack->depth = 1;
    stack->ended_count = 0;
    stack->has_begun = false;
    stack->frames[0] =
        (CallFrame){core->cycles, cell, cell, core->pc, core->pc, core->s, FRAME_START};
}

// A call that was made with S near 0 has its return address round the end of the page.
static bool is_given_up(const CallFrame *frame, uint8_t s) {
    return s >= frame->s && !(frame->s < 3 && s >= 0x80);
}

static void end_frames(CallStack *stack, uint8_t s) {
    while (stack->depth > 1 && is_given_up(&stack->frames[stack->depth - 1], s)) {
        const CallFrame *frame = &stack->frames[--stack->depth];
        stack->ended[stack->ended_count++] = *frame;
        // The routine that was interrupted may have its own return address off the stack just now.
        if (frame->kind >= FRAME_IRQ && frame->s == s)
            break;
    }
}

static void begin_frame(CallStack *stack, CallFrameKind kind, const Step *step, const Core *core) {
    if (stack->depth == MAX_CALL_FRAMES)
        stack->ended[stack->ended_count++] = stack->frames[--stack->depth];
    stack->frames[stack->depth++] = (CallFrame){
        .began = core->cycles - step->cycles,
        .site_cell = step->cell,
        .entry_cell = cell_at(core, core->pc),
        .site = step->address,
        .entry = core->pc,
        .s = step->s,
        .kind = (uint8_t)kind,
    };
    stack->has_begun = true;
}

void call_stack_follow(CallStack *stack, const Step *step, const Core *core) {
    stack->ended_count = 0;
    stack->has_begun = false;
    if (step->kind == STEP_IRQ || step->kind == STEP_NMI) {
        begin_frame(stack, step->kind == STEP_IRQ ? FRAME_IRQ : FRAME_NMI, step, core);
    } else if (step->operation == JSR || step->operation == BRK) {
        end_frames(stack, step->s);
        begin_frame(stack, step->operation == JSR ? FRAME_CALL : FRAME_BRK, step, core);
    } else if (step->operation == RTS || step->operation == RTI || step->operation == JMP ||
               step->operation == TXS || step->kind == STEP_PLAYED) {
        end_frames(stack, core->s);
    }
}

// How run65 came to a test is no news.
static bool is_call_of_test(const Debuggee *program, const CallFrame *frame) {
    ItemNumber entry = item_in_cell(program, frame->entry_cell);
    if (entry == NO_ITEM)
        return false;
    const PlacedUnit *unit = &program->file->units.at[program->unit_of_item[entry]];
    return unit->flags & UNIT_TEST && frame->entry == unit->address;
}

void note_backtrace(Diagnostics *diagnostics, const Debuggee *program, const CallStack *stack) {
    static const char *const WAYS[] = {
        [FRAME_CALL] = "called from",
        [FRAME_BRK] = "entered by a brk in",
        [FRAME_IRQ] = "entered by an IRQ that interrupted",
        [FRAME_NMI] = "entered by an NMI that interrupted",
    };
    uint32_t count = stack->ended_count + stack->depth - stack->has_begun - 1;
    for (uint32_t i = 0; i < count; i++) {
        const CallFrame *frame =
            i < stack->ended_count ? &stack->ended[i] : &stack->frames[count - i];
        if (is_call_of_test(program, frame))
            return;
        uint32_t half = MAX_FRAMES_SHOWN / 2;
        if (count <= MAX_FRAMES_SHOWN + 1 || i < half || i >= count - half)
            report_at_line(
                diagnostics, report_note, source_line_at(program, frame->site_cell, frame->site),
                arena_format(program->arena, "%s '%s'", WAYS[frame->kind],
                             name_of_routine_at(program, frame->site_cell, frame->site)));
        else if (i == half)
            report_note(diagnostics, NOWHERE, "%u more calls are left out",
                        count - MAX_FRAMES_SHOWN);
    }
}
