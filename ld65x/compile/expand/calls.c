#include "ld65x/compile/expand/calls.h"

#include <stdlib.h>
#include <string.h>

IrOp family_of(IrOp op) {
    switch (op) {
    case IR_DIVIDE_SIGNED: return IR_DIVIDE;
    case IR_FLOAT_SUBTRACT: return IR_FLOAT_ADD;
    case IR_FLOAT_EQUAL:
    case IR_FLOAT_LESS_EQUAL: return IR_FLOAT_LESS;
    case IR_FLOAT_FROM_UNSIGNED: return IR_FLOAT_FROM_SIGNED;
    default: return op;
    }
}

static unsigned width_of_kind(int kind) {
    return (unsigned)abs(kind);
}

// True if each number of the range, read with a sign or without, is one of this kind of operand.
static bool fits(Range range, bool is_signed, int kind) {
    uint64_t most = width_mask(width_of_kind(kind)) >> (kind < 0);
    if (!is_signed || range.signed_low >= 0)
        return range.high <= most;
    return kind < 0 && signed_width(range) <= width_of_kind(kind);
}

// How large the numbers are, where 1 is the largest of this kind.
static float fullness(Range range, int kind) {
    uint64_t below = range.signed_low < 0 ? ~(uint64_t)range.signed_low : 0;
    uint64_t above = range.signed_high > 0 ? (uint64_t)range.signed_high : 0;
    unsigned bits = least_of(bits_in(range.high), bits_in(below | above) + 1);
    unsigned all = 8 * width_of_kind(kind);
    return (float)least_of(bits, all) / (float)all;
}

static Number call(Emitter *emitter, const Routine *routine, const Number *arguments,
                   unsigned count, float cycles) {
    Number result = {.width = (unsigned)strlen(routine->order)};
    ValueId operands[4];
    float handed = 0;
    for (unsigned i = 0; i < count; i++) {
        operands[i + 1] = arguments[i].id;
        handed += (float)arguments[i].width;
    }
    // What stays in registers across the call has to be put aside.
    charge(emitter, 4 * handed + 3, 6 * handed + cycles + 4);
    if (emitter->is_dry)
        return result;
    IrFunction *function = emitter->builder.function;
    Operand callee = {.symbol = runtime_routine(emitter->compilation, routine->name)};
    operands[0] = ir_address(function, POINTER_WIDTH, callee);
    result.id = ir_add(&emitter->builder, IR_CALL, result.width, operands, count + 1);
    ir_value(function, result.id)->flags = result.width ? IR_PURE_CALL : 0;
    return result;
}

// The operands are cut or extended to the routine's widths.
static Number call_for(Emitter *emitter, const Site *site, const Routine *routine, float size) {
    Number arguments[2];
    const int kinds[] = {routine->left, routine->right};
    unsigned count = routine->right ? 2 : 1;
    for (unsigned i = 0; i < count; i++)
        arguments[i] = emit_resized(emitter, site->operands[i], width_of_kind(kinds[i]),
                                    is_signed_operation(site->op));
    if (site->op == IR_FLOAT_SUBTRACT)
        arguments[1] =
            emit_free(emitter, IR_XOR, arguments[1], emit_constant(emitter, 4, 1U << 31));
    return call(emitter, routine, arguments, count,
                (float)routine->least + size * (float)(routine->most - routine->least));
}

static const char *place_of_byte(const Routine *routine, unsigned byte) {
    return byte < 16 ? strchr(routine->order, "0123456789abcdef"[byte]) : NULL;
}

// Takes as many bytes of the answer from `first` on as there are, up to `most`.
static Number answer_of(Emitter *emitter, const Routine *routine, Number result, unsigned first,
                        unsigned most) {
    Number answer = {0};
    for (const char *place; answer.width < most && (place = place_of_byte(routine, first));) {
        unsigned run = 1;
        while (answer.width + run < most && place_of_byte(routine, first + run) == place + run)
            run++;
        answer = emit_joined(emitter, answer,
                             emit_slice(emitter, result, (unsigned)(place - routine->order), run));
        first += run;
    }
    charge(emitter, (float)(2 * answer.width) - 2, (float)(3 * answer.width) - 3);
    return answer;
}

// The low bytes of a product depend only on as many bytes of the operands.
static bool call_multiply(Emitter *emitter, const Site *site, const Routine *routine) {
    bool is_signed = routine->left < 0;
    unsigned width = (unsigned)strlen(routine->order), whole = 0;
    const int kinds[] = {routine->left, routine->right};
    for (unsigned i = 0; i < 2; i++) {
        Range range = site->ranges[i];
        if (site->width > width_of_kind(kinds[i]) && !fits(range, is_signed, kinds[i]))
            return false;
        whole += is_signed ? 8 * signed_width(range) : bits_in(range.high);
    }
    if (width < site->width && 8 * width < whole)
        return false;
    float size = fullness(site->ranges[1], routine->right);
    if (routine->right > 1)
        size *= fullness(site->ranges[0], routine->left);
    Number product =
        answer_of(emitter, routine, call_for(emitter, site, routine, size), 0, site->width);
    give(emitter, site->result, emit_resized(emitter, product, site->width, is_signed));
    return true;
}

static bool call_divide(Emitter *emitter, const Site *site, const Routine *routine) {
    Range a = site->ranges[0], b = site->ranges[1];
    bool is_signed = is_signed_operation(site->op);
    unsigned width = width_of_kind(routine->left);
    // The least number divided by -1 is one more than the greatest.
    bool may_overflow = routine->right < 0 && width < site->width && b.signed_low < 0 &&
                        a.signed_low < -(int64_t)(width_mask(width) >> 1);
    if (!fits(a, is_signed, routine->left) || !fits(b, is_signed, routine->right) || may_overflow ||
        (site->result && !place_of_byte(routine, 0)) ||
        (site->remainder && !place_of_byte(routine, width)))
        return false;
    Number both = call_for(emitter, site, routine, 0.7F * fullness(a, routine->left));
    const ValueId olds[] = {site->result, site->remainder};
    for (unsigned i = 0; i < 2; i++) {
        if (!olds[i])
            continue;
        unsigned most = least_of(width, site->width);
        if (i && routine->left > 0)
            most = least_of(most, bytes_in(b.high));
        Number answer = answer_of(emitter, routine, both, i * width, most);
        give(emitter, olds[i], emit_resized(emitter, answer, site->width, routine->left < 0));
    }
    return true;
}

static bool call_float(Emitter *emitter, const Site *site, const Routine *routine) {
    enum {
        ORDER_LESS,
        ORDER_EQUAL,
        ORDER_GREATER,
    };
    if (strlen(routine->order) < site->width ||
        (routine->op == IR_FLOAT_FROM_SIGNED &&
         !fits(site->ranges[0], is_signed_operation(site->op), routine->left)))
        return false;
    Number result =
        answer_of(emitter, routine, call_for(emitter, site, routine, 0.5F), 0, site->width);
    if (site->op == IR_FLOAT_LESS_EQUAL)
        result = emit_with(emitter, IR_LESS, result, ORDER_GREATER);
    else if (routine->op == IR_FLOAT_LESS)
        result = emit_with(emitter, IR_EQUAL, result,
                           site->op == IR_FLOAT_LESS ? ORDER_LESS : ORDER_EQUAL);
    give(emitter, site->result, result);
    return true;
}

static bool call_copy(Emitter *emitter, const Site *site, const Routine *routine) {
    Range count = site->ranges[2];
    float usual =
        range_is_exact(count) ? (float)count.low : (float)least_of((unsigned)count.high, 32) / 2;
    call(emitter, routine, site->operands, 3,
         (float)routine->least + usual * (float)routine->most / 16);
    return true;
}

bool use_routine(Emitter *emitter, const Site *site) {
    const Routine *routine = &ROUTINES[site->variant];
    switch (routine->op) {
    case IR_MULTIPLY: return call_multiply(emitter, site, routine);
    case IR_DIVIDE: return call_divide(emitter, site, routine);
    case IR_MOVE:
    case IR_FILL: return call_copy(emitter, site, routine);
    default: return call_float(emitter, site, routine);
    }
}
