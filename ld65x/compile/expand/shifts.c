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

// The count is not 0.
static Number shift_bits(Emitter *emitter, IrOp op, Shifting start, float repeats) {
    Stretch loop = begin_loop(emitter, repeats);
    Shifting now = {emit_variable(emitter, start.value), emit_variable(emitter, start.count)};
    Number one = emit_constant(emitter, 1, 1);
    Shifting next = {emit_free(emitter, op, now.value, one),
                     emit_free(emitter, IR_SUBTRACT, now.count, one)};
    float width = (float)start.value.width, sign = op == IR_SHIFT_RIGHT_SIGNED ? 2 : 0;
    charge(emitter, 2 * width + sign, 5 * width - 1 + sign);
    set_next(emitter, now.value, next.value);
    set_next(emitter, now.count, next.count);
    repeat_while(emitter, loop, next.count);
    return next.value;
}

// Moves whole bytes, if the count has as many bits left.
static Shifting shift_bytes(Emitter *emitter, IrOp op, Shifting start, unsigned bits) {
    Stretch when = begin_when(emitter, emit_with(emitter, IR_NOT_LESS, start.count, bits), 0.5F);
    Shifting end = {emit_shift(emitter, op, start.value, bits),
                    emit_with(emitter, IR_SUBTRACT, start.count, bits)};
    charge(emitter, (float)(4 * start.value.width), (float)(6 * start.value.width));
    end_when(emitter, when);
    Number value = emit_either(emitter, start.value, end.value);
    return (Shifting){value, emit_either(emitter, start.count, end.count)};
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
    }
    for (unsigned bits = site->variant ? 1U << (bits_in(most) - 1) : 0; bits >= 8; bits /= 2) {
        now = shift_bytes(emitter, site->op, now, bits);
        mean = 3.5F;
    }
    charge(emitter, (float)(2 * site->width), (float)(3 * site->width));
    if (count.low && !site->variant) {
        give(emitter, site->result, shift_bits(emitter, site->op, now, mean));
        return true;
    }
    Stretch when = begin_when(emitter, now.count, 1);
    Number shifted = shift_bits(emitter, site->op, now, mean);
    end_when(emitter, when);
    give(emitter, site->result, emit_either(emitter, now.value, shifted));
    return true;
}
