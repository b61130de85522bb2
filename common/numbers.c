#include "common/numbers.h"

#include <stdio.h>

TypeCode type_code(NumberType type) {
    if (!type.size)
        return UNTYPED;
    if (type.is_decimal)
        return (TypeCode)(FIRST_DECIMAL_CODE + type.size - 1);
    return (TypeCode)((type.fraction * 2 + type.is_signed) * MAX_NUMBER_SIZE + type.size);
}

NumberType number_type(TypeCode code) {
    if (code == UNTYPED)
        return (NumberType){0};
    uint8_t size = (uint8_t)((code - 1) % MAX_NUMBER_SIZE + 1);
    unsigned rest = (code - 1U) / MAX_NUMBER_SIZE;
    if (code >= FIRST_DECIMAL_CODE)
        return (NumberType){size, .is_decimal = true};
    return (NumberType){size, (uint8_t)(rest / 2), .is_signed = rest % 2};
}

bool type_code_is_sound(unsigned code) {
    NumberType type = number_type((TypeCode)code);
    return code < FIRST_DECIMAL_CODE + MAX_NUMBER_SIZE && type.fraction <= 8 * type.size;
}

TypeName spell_type(NumberType type) {
    TypeName name;
    char sign = type.is_signed ? 'i' : 'u';
    uint8_t whole = (uint8_t)(8 * type.size - type.fraction);
    if (type.is_decimal)
        snprintf(name.text, sizeof name.text, "bcd%d", 2 * type.size);
    else if (type.fraction)
        snprintf(name.text, sizeof name.text, "%c%d.%d", sign, whole, type.fraction);
    else
        snprintf(name.text, sizeof name.text, "%c%d", sign, whole);
    return name;
}

static int64_t value_count(NumberType type) {
    int64_t count = 1;
    for (unsigned i = 0; i < type.size; i++)
        count *= type.is_decimal ? 100 : 256;
    return count;
}

int64_t type_least(NumberType type) {
    return type.is_signed ? -value_count(type) / 2 : 0;
}

int64_t type_most(NumberType type) {
    return type_least(type) + value_count(type) - 1;
}

uint32_t stored_number(NumberType type, int64_t units) {
    if (!type.is_decimal)
        return (uint32_t)(units & (value_count(type) - 1));
    uint32_t digits = 0;
    for (unsigned i = 0; i < 2U * type.size; i++, units /= 10)
        digits |= (uint32_t)(units % 10) << 4 * i;
    return digits;
}

int64_t rescaled(int64_t units, unsigned from, unsigned to) {
    return to >= from ? units * ((int64_t)1 << (to - from)) : units >> (from - to);
}

BoundsText type_bounds_text(NumberType type) {
    BoundsText bounds;
    double unit = (double)((int64_t)1 << type.fraction);
    snprintf(bounds.text, sizeof bounds.text, "%s holds %.10g to %.10g", spell_type(type).text,
             (double)type_least(type) / unit, (double)type_most(type) / unit);
    return bounds;
}
