// Multiplying by a constant with shifts, adds and subtracts. Moving a whole byte is free, and a
// partial product is kept only as wide as it can be, so the best form is found by trying several.
#include "ld65x/compile/expand/ways.h"

// x * factor, in as few bytes as hold that; or cut to the width of the whole product.
typedef struct {
    Number value;
    uint64_t factor;
} Multiple;

typedef struct {
    Emitter *emitter;
    uint64_t most; // of x
    unsigned width;
} Product;

static unsigned width_of_multiple(const Product *product, uint64_t factor) {
    uint64_t most;
    if (__builtin_mul_overflow(factor, product->most, &most))
        return product->width;
    return least_of(bytes_in(most), product->width);
}

static Multiple shifted(const Product *product, Multiple a, unsigned count) {
    while (count) {
        // The bits that fit the present width are cheaper to shift first.
        unsigned step = 0;
        while (step < count % 8 &&
               width_of_multiple(product, a.factor << (step + 1)) <= a.value.width)
            step++;
        if (!step || count % 8 - step > 4)
            step = count;
        a.factor = a.factor << step & width_mask(product->width);
        unsigned width = width_of_multiple(product, a.factor);
        a.value = emit_resized(product->emitter, a.value, width, false);
        a.value = emit_shift(product->emitter, IR_SHIFT_LEFT, a.value, step);
        count -= step;
    }
    return a;
}

// A Multiple of width 0 is the empty sum.
static Multiple combined(const Product *product, Multiple a, IrOp op, Multiple b) {
    Emitter *emitter = product->emitter;
    if (!a.value.width && op == IR_ADD)
        return b;
    uint64_t factor = op == IR_ADD ? a.factor + b.factor : a.factor - b.factor;
    factor &= width_mask(product->width);
    unsigned width = width_of_multiple(product, factor);
    unsigned zero_bytes = b.factor ? (unsigned)__builtin_ctzll(b.factor) / 8 : 0;
    charge_arithmetic(emitter, width - least_of(zero_bytes, width - 1));
    if (width == 1) // one operand has to be stored first
        charge(emitter, 1, 1);
    Number left = a.value.width ? emit_resized(emitter, a.value, width, false)
                                : emit_constant(emitter, width, 0);
    return (Multiple){emit_free(emitter, op, left, emit_resized(emitter, b.value, width, false)),
                      factor};
}

// factor = plus - minus, where each is a set of bits.
typedef struct {
    uint64_t plus, minus;
} Digits;

// With no two digits side by side, which is the fewest.
static Digits sparse_digits(uint64_t factor, unsigned width) {
    Digits digits = {0};
    for (uint64_t bit = 1; bit & width_mask(width); bit <<= 1) {
        if (!(factor & bit))
            continue;
        bool is_run = factor & bit << 1 & width_mask(width);
        *(is_run ? &digits.minus : &digits.plus) |= bit;
        factor = is_run ? factor + bit : factor - bit;
    }
    return digits;
}

// Horner's rule for all the factor's bytes at once, so that there are at most 7 shifts.
static Multiple by_columns(const Product *product, Multiple x, Digits digits) {
    Multiple sum = {0};
    unsigned owed = 0;
    for (unsigned bit = 8; bit--; owed += sum.value.width > 0 && bit) {
        for (unsigned turn = 0; turn < 2 * product->width; turn++) {
            bool subtracts = turn >= product->width;
            unsigned place = 8 * (subtracts ? turn - product->width : turn);
            if (!((subtracts ? digits.minus : digits.plus) >> (place + bit) & 1))
                continue;
            sum = shifted(product, sum, owed);
            owed = 0;
            Multiple term = shifted(product, x, place);
            sum = combined(product, sum, subtracts ? IR_SUBTRACT : IR_ADD, term);
        }
    }
    return shifted(product, sum, owed);
}

// From the factor's lowest bit up: add x, and shift right to the next. Rounding down at each step
// gives the same as doing so at the end, and a sum is at most one bit wider than x.
Number emit_scaled(Emitter *emitter, Number x, uint64_t most, Fraction by, unsigned zero_bytes) {
    Number sum = x;
    uint64_t most_sum = most;
    unsigned at = (unsigned)__builtin_ctzll(by.factor);
    for (uint64_t rest = by.factor & (by.factor - 1);; rest &= rest - 1) {
        unsigned next = rest ? (unsigned)__builtin_ctzll(rest) : by.shift;
        unsigned count = next - at;
        if (sum.width > x.width) { // the carry goes straight into the first shift
            sum = emit_free(emitter, IR_SHIFT_RIGHT, sum, emit_constant(emitter, 1, 1));
            sum = emit_resized(emitter, sum, x.width, false);
            charge(emitter, (float)(2 * x.width) - 1, (float)(5 * x.width) - 3);
            count--;
        }
        sum = emit_shift(emitter, IR_SHIFT_RIGHT, sum, count);
        if (!rest)
            return sum;
        most_sum = (most_sum >> (next - at)) + most;
        at = next;
        unsigned width = bytes_in(most_sum);
        charge_arithmetic(emitter, x.width - zero_bytes);
        sum = emit_free(emitter, IR_ADD, emit_resized(emitter, sum, width, false),
                        emit_resized(emitter, x, width, false));
    }
}

typedef enum {
    FORM_BINARY,
    FORM_SPARSE,
    FORM_DOWNWARDS, // a byte times a byte, as a fraction of 256 times the first
    FORM_NEGATED,
    FORM_BYTES,        // the low byte, and the rest apart
    FORM_FIRST_FACTOR, // then a pair for each n: 2^n + 1, and 2^(n+1) - 1
    FORM_COUNT = FORM_FIRST_FACTOR + 2 * 9,
} Form;

static Multiple best_multiple(const Product *product, Multiple x, uint64_t factor, unsigned depth);

// Of width 0 if the form does not suit.
static Multiple in_form(const Product *product, Multiple x, uint64_t factor, unsigned form,
                        unsigned depth) {
    if (form == FORM_BINARY)
        return by_columns(product, x, (Digits){.plus = factor});
    if (form == FORM_SPARSE)
        return by_columns(product, x, sparse_digits(factor, product->width));
    if (form == FORM_DOWNWARDS && x.value.width == 1 && factor <= UINT8_MAX &&
        width_of_multiple(product, x.factor * factor) == 2) {
        Number raised =
            emit_joined(product->emitter, emit_constant(product->emitter, 1, 0), x.value);
        uint64_t most = x.factor * product->most << 8;
        return (Multiple){emit_scaled(product->emitter, raised, most, (Fraction){factor, 8}, 1),
                          x.factor * factor};
    }
    uint64_t negated = -factor & width_mask(product->width);
    if (form == FORM_NEGATED && negated < factor)
        return combined(product, (Multiple){0}, IR_SUBTRACT,
                        best_multiple(product, x, negated, depth - 1));
    if (form == FORM_BYTES && factor > UINT8_MAX && (uint8_t)factor) {
        Product upper = {product->emitter, product->most, product->width - 1};
        Multiple cut = x;
        cut.value =
            emit_resized(product->emitter, x.value, width_of_multiple(&upper, x.factor), false);
        Multiple high = best_multiple(&upper, cut, factor >> 8, depth - 1);
        high.factor = x.factor * (factor >> 8);
        Multiple low = best_multiple(product, x, (uint8_t)factor, depth - 1);
        return combined(product, low, IR_ADD, shifted(product, high, 8));
    }
    if (form < FORM_FIRST_FACTOR)
        return (Multiple){0};
    bool subtracts = (form - FORM_FIRST_FACTOR) % 2;
    unsigned count = (form - FORM_FIRST_FACTOR) / 2 + 1 + subtracts;
    uint64_t divisor = subtracts ? (1U << count) - 1 : (1U << count) + 1;
    if (factor % divisor || factor == divisor)
        return (Multiple){0};
    Multiple part =
        combined(product, shifted(product, x, count), subtracts ? IR_SUBTRACT : IR_ADD, x);
    return best_multiple(product, part, factor / divisor, depth - 1);
}

static Multiple best_multiple(const Product *product, Multiple x, uint64_t factor, unsigned depth) {
    unsigned best = FORM_BINARY;
    float least = 0;
    for (unsigned form = 0; form < (depth ? FORM_COUNT : FORM_NEGATED); form++) {
        Emitter trial = trial_of(product->emitter);
        Product tried = {&trial, product->most, product->width};
        if (in_form(&tried, x, factor, form, depth).value.width &&
            (!form || total_cost(&trial) < least)) {
            least = total_cost(&trial);
            best = form;
        }
    }
    return in_form(product, x, factor, best, depth);
}

Number emit_product(Emitter *emitter, Number a, uint64_t most, uint64_t factor, unsigned width) {
    factor &= width_mask(width);
    if (!factor || !most)
        return emit_constant(emitter, width, 0);
    Product product = {emitter, most, width};
    Multiple x = {emit_resized(emitter, a, width_of_multiple(&product, 1), false), 1};
    // Up to two digits, nothing beats the plain forms.
    bool is_plain =
        __builtin_popcountll(factor) <= 2 || emitter->builder.function->level == LEVEL_NONE;
    Multiple result = best_multiple(&product, x, factor, is_plain ? 0 : width <= 2 ? 2 : 1);
    return emit_resized(emitter, result.value, width, false);
}

bool multiply_by_shifts(Emitter *emitter, const Site *site) {
    if (!range_is_exact(site->ranges[1]))
        return false;
    give(emitter, site->result,
         emit_product(emitter, site->operands[0], site->ranges[0].high, site->ranges[1].low,
                      site->width));
    return true;
}

// For a factor that varies, but has few bits: an add for each that is set.
bool multiply_by_bits(Emitter *emitter, const Site *site) {
    enum {
        MOST_BITS = 4
    };
    Range range = site->ranges[1];
    if (range_is_exact(range) || bits_in(range.high) > MOST_BITS)
        return false;
    Number factor = emit_resized(emitter, site->operands[1], 1, false);
    Number term = site->operands[0], sum = emit_constant(emitter, site->width, 0);
    charge_arithmetic(emitter, site->width);
    for (unsigned bit = 0; bit < bits_in(range.high); bit++) {
        if (bit)
            term = emit_shift(emitter, IR_SHIFT_LEFT, term, 1);
        charge(emitter, 4, 6); // the factor and the sum take turns in A
        Stretch when = begin_when(emitter, emit_with(emitter, IR_AND, factor, 1U << bit), 0.5F);
        Number more = bit ? emit_operation(emitter, IR_ADD, sum, term) : term;
        end_when(emitter, when);
        sum = emit_either(emitter, sum, more);
    }
    give(emitter, site->result, sum);
    return true;
}
