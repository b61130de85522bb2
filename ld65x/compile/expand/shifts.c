// Shifts by a variable, and long ones by a constant.
#include "ld65x/compile/expand/ways.h"

bool shift_in_line(Emitter *emitter, const Site *site) {
    if (!range_is_exact(site->ranges[1]))
        return false;
    give(emitter, site->result,
         emit_shift(emitter, site->op, site->operands[0], (unsigned)site->ranges[1].low));
    return true;
}

typedef struct {
    Number value, count;
} Shifting;

// Shifts by `step` for as long as the count has that much left, which at first it has.
static Shifting shift_while(Emitter *emitter, IrOp op, Shifting start, unsigned step,
                            float repeats) {
    Stretch loop = begin_loop(emitter, repeats);
    Shifting now = {emit_variable(emitter, start.value), emit_variable(emitter, start.count)};
    Number by = emit_constant(emitter, 1, step);
    Shifting next = {emit_free(emitter, op, now.value, by),
                     emit_free(emitter, IR_SUBTRACT, now.count, by)};
    float width = (float)start.value.width;
    if (step == 1)
        charge(emitter, 2 * width, 5 * width - 1);
    else
        charge(emitter, 4 * width + 4, 6 * width + 5);
    if (op == IR_SHIFT_RIGHT_SIGNED)
        charge(emitter, 2, 2);
    set_next(emitter, now.value, next.value);
    set_next(emitter, now.count, next.count);
    repeat_while(emitter, loop,
                 step == 1 ? next.count : emit_with(emitter, IR_NOT_LESS, next.count, step));
    return next;
}

static Shifting shift_if_any(Emitter *emitter, IrOp op, Shifting start, unsigned step, float share,
                             float repeats) {
    Number test = step == 1 ? start.count : emit_with(emitter, IR_NOT_LESS, start.count, step);
    Stretch when = begin_when(emitter, test, share);
    Shifting end = shift_while(emitter, op, start, step, repeats / share);
    end_when(emitter, when);
    Number value = emit_either(emitter, start.value, end.value);
    return (Shifting){value, step == 1 ? end.count : emit_either(emitter, start.count, end.count)};
}

// Variant 1 moves whole bytes first, if the count is a variable.
bool shift_in_loop(Emitter *emitter, const Site *site) {
    Range count = site->ranges[1];
    Shifting now = {site->operands[0], site->operands[1]};
    unsigned most = least_of((unsigned)count.high, 8 * site->width - 1);
    float mean = (float)(count.low + most) / 2;
    if (site->variant && (range_is_exact(count) || most < 8))
        return false;
    if (range_is_exact(count)) {
        if (count.low > most || count.low % 8 < 2)
            return false;
        now.value = emit_shift(emitter, site->op, now.value, most / 8 * 8);
        now.count = emit_constant(emitter, 1, most % 8);
        mean = (float)(most % 8);
        // A loop hides from later passes which bytes are known, and which are needed.
        charge(emitter, (float)(2 * site->width), 0);
    } else if (site->variant) {
        now = shift_if_any(emitter, site->op, now, 8, 0.5F, (mean - 3.5F) / 8);
        mean = 3.5F;
    }
    charge(emitter, (float)(2 * site->width), (float)(3 * site->width));
    now = count.low && !site->variant ? shift_while(emitter, site->op, now, 1, mean)
                                      : shift_if_any(emitter, site->op, now, 1, 0.9F, mean);
    give(emitter, site->result, now.value);
    return true;
}
