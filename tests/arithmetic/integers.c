#include "common/ir/ir.h"
#include "tests/arithmetic/trials.h"

#include <inttypes.h>
#include <stdio.h>

uint64_t random_number(Dice *dice, unsigned width) {
    static const uint8_t EDGES[] = {0, 0, 0, 1, 0x7f, 0x80, 0xfe, 0xff, 0xff};
    bool has_edges = one_in(dice, 4);
    uint64_t number = 0;
    for (unsigned i = 0; i < width; i++)
        number = number << 8 | (has_edges ? EDGES[roll(dice, sizeof EDGES)] : roll(dice, 256));
    if (!has_edges && !one_in(dice, 3))
        number >>= roll(dice, 8 * width);
    return (one_in(dice, 5) ? -number : number) & width_mask(width);
}

const char *name_of_type(Type type) {
    static const char *const NAMES[2][4] = {{"U1", "U2", "U4", "U8"}, {"S1", "S2", "S4", "S8"}};
    return NAMES[type.is_signed][__builtin_ctz(type.width)];
}

uint64_t as_type(uint64_t number, Type type) {
    return type.is_signed ? (uint64_t)signed_number(number, type.width)
                          : number & width_mask(type.width);
}

void divide(Sample *sample, uint64_t a, uint64_t b, bool is_signed) {
    sample->x = !is_signed ? a / b : b == UINT64_MAX ? -a : (uint64_t)((int64_t)a / (int64_t)b);
    sample->y = a - sample->x * b;
}

static Type random_type(Dice *dice, unsigned least, unsigned most) {
    unsigned width = least;
    while (width < most && one_in(dice, 2))
        width *= 2;
    return (Type){width, one_in(dice, 2)};
}

// (input & mask) + offset, which gives the compiler a range to work with.
typedef struct {
    Type type;
    uint64_t mask, offset;
} Term;

static Term random_term(Dice *dice, unsigned most, bool is_constant) {
    Term term = {.type = random_type(dice, 1, most), .mask = is_constant ? 0 : UINT64_MAX};
    if (is_constant) {
        term.offset = one_in(dice, 4) ? (uint64_t)1 << roll(dice, 8 * term.type.width)
                                      : as_type(random_number(dice, term.type.width), term.type);
        term.offset += !term.offset;
    } else if (one_in(dice, 3)) {
        term.mask = ((uint64_t)2 << roll(dice, 8 * term.type.width - 1)) - 1;
        term.offset = one_in(dice, 2) ? 0 : as_type(random_number(dice, 1), (Type){1, true});
    }
    return term;
}

static void print_term(const char *name, Term term, Type type, char input) {
    const char *cast = name_of_type(type);
    printf("%s %s = ", cast, name);
    if (term.mask)
        printf("((%s)%c(%s) & (%s)0x%" PRIx64 ") + ", cast, input, name_of_type(term.type), cast,
               term.mask);
    printf("(%s)0x%" PRIx64 "; ", cast, term.offset);
}

static uint64_t value_of(Term term, uint64_t input, Type type) {
    return as_type((as_type(input, term.type) & term.mask) + term.offset, type);
}

typedef enum {
    MULTIPLY,
    DIVIDE,
    REMAINDER,
    BOTH,
    LEFT,
    RIGHT,
} Operation;

// False if C gives no answer.
static bool work_out(Sample *sample, Operation operation, uint64_t a, uint64_t b, Type type) {
    if (operation == MULTIPLY)
        sample->x = a * b;
    else if (operation >= LEFT ? b / 8 >= type.width : !b)
        return false;
    else if (operation == LEFT)
        sample->x = a << b;
    else if (operation == RIGHT)
        sample->x = type.is_signed ? (uint64_t)((int64_t)a >> b) : a >> b;
    else
        divide(sample, a, b, type.is_signed);
    if (operation == REMAINDER)
        sample->x = sample->y;
    sample->y = operation == BOTH ? sample->y : 0;
    return true;
}

void integer_trial(Dice *dice, Sample *samples) {
    static const char *const SIGNS[] = {"*", "/", "%", "/", "<<", ">>"};
    Operation operation = one_in(dice, 6) ? MULTIPLY : roll(dice, COUNT_OF(SIGNS));
    Type type = random_type(dice, 2, MAX_WIDTH);
    Type result = one_in(dice, 3) ? random_type(dice, 1, type.width) : type;
    Term left = random_term(dice, type.width, one_in(dice, operation >= LEFT ? 2 : 8));
    Term right = random_term(dice, type.width, left.mask && one_in(dice, 2));
    if (operation >= LEFT)
        right.offset = right.mask ? 0 : roll(dice, 8 * type.width);
    print_term("a", left, type, 'A');
    print_term("b", right, type, 'B');
    printf("X(%s) = a %s b;", name_of_type(result), SIGNS[operation]);
    if (operation == BOTH)
        printf(" Y(%s) = a %% b;", name_of_type(result));
    for (Sample *sample = samples; sample < samples + SAMPLES;) {
        sample->a = one_in(dice, 8) ? left.mask : random_number(dice, left.type.width);
        sample->b =
            operation >= LEFT ? roll(dice, 8 * type.width) : random_number(dice, right.type.width);
        if (!work_out(sample, operation, value_of(left, sample->a, type),
                      value_of(right, sample->b, type), type))
            continue;
        sample->x &= width_mask(result.width);
        sample++->y &= width_mask(result.width);
    }
}

void switch_trial(Dice *dice, Sample *samples) {
    enum {
        MOST_CASES = 24
    };
    Type type = random_type(dice, 1, 4), promoted = type.width > 1 ? type : (Type){2, true};
    Term term = random_term(dice, type.width, false);
    bool only_picks = one_in(dice, 2);
    unsigned count = roll_between(dice, 1, MOST_CASES),
             gap = one_in(dice, 2) ? 2 : 1U << roll(dice, 10);
    uint64_t numbers[MOST_CASES], results[MOST_CASES] = {0}, number = term.offset - roll(dice, 3);
    if (one_in(dice, 3))
        number += as_type(random_number(dice, term.type.width), term.type) & term.mask;
    print_term("a", term, promoted, 'A');
    printf("U2 x; switch (a) {");
    for (unsigned i = 0; i < count; i++) {
        numbers[i] = as_type(number, promoted);
        number += one_in(dice, 4) ? 1 : roll_between(dice, 1, gap);
        bool shares = i && one_in(dice, 4);
        results[i] = shares ? results[i - 1] : random_number(dice, 2);
        if (i && !shares)
            printf(" x = %" PRIu64 "u%s; break;", results[i - 1], only_picks ? "" : " + B(U1)");
        printf(" case (%s)0x%" PRIx64 ":", name_of_type(promoted), numbers[i]);
    }
    printf(" x = %" PRIu64 "u; break; default: x = 7; } X(U2) = x;", results[count - 1]);
    for (Sample *sample = samples; sample < samples + SAMPLES; sample++) {
        sample->a = numbers[roll(dice, count)] - term.offset;
        if (one_in(dice, 2))
            sample->a += one_in(dice, 3) ? 256 : (uint64_t)roll(dice, 3) - 1;
        sample->x = 7;
        for (unsigned i = 0; i < count; i++)
            if (numbers[i] == value_of(term, sample->a, promoted))
                sample->x = results[i];
    }
}
