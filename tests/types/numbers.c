#include "tests/types/model.h"

#include <string.h>
#include <sys/param.h>

enum {
    MOST_BITS = 60
};

static Wide power(int bits) {
    return (Wide)1 << bits;
}

Wide scaled(Number number, int fraction) {
    return fraction >= number.fraction ? number.units * power(fraction - number.fraction)
                                       : number.units >> (number.fraction - fraction);
}

int64_t least_units(const Variable *variable) {
    return variable->sort == 'i' ? -(int64_t)power(8 * variable->size - 1) : 0;
}

int64_t most_units(const Variable *variable) {
    static const int64_t NINES[] = {0, 99, 9999, 999999, 99999999};
    return variable->sort == 'b' ? NINES[variable->size]
                                 : least_units(variable) + (int64_t)power(8 * variable->size) - 1;
}

Place random_place(Model *model) {
    Variable *variable = &model->variables[roll(&model->dice, VARIABLE_COUNT)];
    const struct {
        const char *text;
        int element;
    } ways[] = {{",x", model->x}, {",y", model->y},           {",[index]", model->index},
                {"+3", 3},        {",(4 - x)", 4 - model->x}, {"", 0}};
    uint32_t way = variable->is_array ? roll(&model->dice, COUNT_OF(ways)) : COUNT_OF(ways) - 1;
    const char *index = variable->is_array && !*ways[way].text ? "+0" : ways[way].text;
    return (Place){arena_format(model->arena, "[%s%s]", variable->name, index), variable,
                   ways[way].element};
}

Number number_at(Place place) {
    return (Number){place.text, place.variable->units[place.element], place.variable->fraction,
                    8 * place.variable->size};
}

// `zero` keeps a comparison that is always true from being an error.
static Number random_constant(Model *model) {
    static const int SIZES[] = {2, 3, 5, 7, 8, 12, 16, 24};
    int bits = SIZES[roll(&model->dice, COUNT_OF(SIZES))];
    int64_t units = roll_between(&model->dice, 1, (uint32_t)power(bits) - 1);
    units = one_in(&model->dice, 4) ? -units : units;
    if (!one_in(&model->dice, 3))
        return (Number){arena_format(model->arena, "(zero + %lld)", (long long)units), units, 0,
                        bits};
    int point = (int)roll_between(&model->dice, 1, 12);
    units %= 1 << 14;
    units += !units;
    Number real = {
        arena_format(model->arena, "(%.12f + zero)", (double)units / (double)power(point)), units,
        point, bits};
    int fraction = scaled(real, 16) % 256 ? 16 : 8;
    return (Number){real.text, scaled(real, fraction), fraction, MIN(bits, 14) + fraction};
}

Number random_operand(Model *model, int depth) {
    return one_in(&model->dice, 3) ? random_constant(model) : random_number(model, depth);
}

static Number shifted(Model *model, Number left, bool goes_left) {
    bool is_constant = one_in(&model->dice, 2);
    int count = is_constant ? (int)roll(&model->dice, 18) : model->index;
    left.text = is_constant ? arena_format(model->arena, "%d", count) : "([index] & 7)";
    left.units = goes_left ? left.units * power(count) : left.units >> count;
    left.bits += !goes_left ? 0 : is_constant ? count : 7;
    return left;
}

static Number quotient(const Model *model, Number left, Number right) {
    int fraction = MAX(left.fraction, right.fraction);
    fraction = fraction ? MAX(fraction, model->target_fraction) : 0;
    int bits = MAX(left.bits + fraction + right.fraction - left.fraction, right.bits);
    if (bits > MOST_BITS || fraction > MOST_BITS)
        return (Number){.bits = INT8_MAX};
    return (Number){right.text, scaled(left, fraction + right.fraction) / right.units, fraction,
                    bits};
}

static Number aligned(char sign, Number left, Number right) {
    int fraction = MAX(left.fraction, right.fraction);
    int bits = MAX(left.bits - left.fraction, right.bits - right.fraction) + fraction + 1;
    if (bits > MOST_BITS)
        return (Number){.bits = bits};
    Wide a = scaled(left, fraction), b = scaled(right, fraction);
    Wide units = sign == '+'   ? a + b
                 : sign == '-' ? a - b
                 : sign == '&' ? a & b
                 : sign == '|' ? a | b
                 : sign == '^' ? a ^ b
                               : a % b;
    return (Number){right.text, units, fraction, bits};
}

static Number combined(const Model *model, char sign, Number left, Number right) {
    if (strchr("/.", sign) && !right.units)
        return (Number){.bits = INT8_MAX};
    if (sign == '*')
        return (Number){right.text, left.units * right.units, left.fraction + right.fraction,
                        left.bits + right.bits};
    return sign == '/' ? quotient(model, left, right) : aligned(sign, left, right);
}

Number random_operation(Model *model, Number left, int depth, const char **sign) {
    static const char *const SIGNS[] = {"+", "+",    "+", "-", "-", "-",  "*", "*",
                                        "/", ".mod", "&", "|", "^", "<<", ">>"};
    for (;;) {
        *sign = SIGNS[roll(&model->dice, COUNT_OF(SIGNS))];
        Number result = strchr("<>", **sign)
                            ? shifted(model, left, **sign == '<')
                            : combined(model, **sign, left, random_operand(model, depth));
        if (result.bits <= MOST_BITS && result.fraction <= MOST_BITS / 2)
            return result;
    }
}

static Number random_leaf(Model *model) {
    switch (roll(&model->dice, 16)) {
    case 0: return (Number){"i8(a)", (int8_t)model->a, 0, 8};
    case 1: return (Number){"u4.4(a)", model->a, 4, 8};
    case 2: return (Number){"i8.8(ax)", (int8_t)model->a * 256 + model->x, 8, 16};
    default: return number_at(random_place(model));
    }
}

Number random_number(Model *model, int depth) {
    if (depth <= 0 || one_in(&model->dice, 4))
        return random_leaf(model);
    Number left = random_number(model, depth - 1), result;
    if (one_in(&model->dice, 8) && left.bits < MOST_BITS) {
        bool negates = one_in(&model->dice, 2);
        return (Number){arena_format(model->arena, "(%c%s)", negates ? '-' : '~', left.text),
                        negates ? -left.units : ~left.units, left.fraction, left.bits + 1};
    }
    const char *sign;
    if (one_in(&model->dice, 6)) {
        Number constant = random_constant(model);
        sign = one_in(&model->dice, 2) ? "-" : "/";
        result = combined(model, *sign, constant, left);
        result.text = arena_format(model->arena, "(%s %s %s)", constant.text, sign, left.text);
        return result.bits <= MOST_BITS && result.fraction <= MOST_BITS / 2 ? result : left;
    }
    result = random_operation(model, left, depth - 1, &sign);
    result.text = arena_format(model->arena, "(%s %s %s)", left.text, sign, result.text);
    return result;
}
