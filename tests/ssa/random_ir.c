// random_ir SEED: writes a program of IR, as text, in the manner of the front end: every variable
// is in memory. It stays inside its objects, never divides by 0, always ends, and shows its values.
#include "common/vector.h"
#include "tests/support/dice.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    FUNCTIONS = 6,
    VARIABLES = 8, // the last two are globals
    LOCALS = 6,
    DEEPEST = 3,
    LABELS = 2,
    CALLS = 5,
};

typedef struct {
    const char *name;
    unsigned size;
} Array;

// The last is constant.
static const Array ARRAYS[] = {{"$array", 16}, {"$record", 8},  {"@small", 40},
                               {"@page", 256}, {"@large", 700}, {"@table", 32}};

typedef struct {
    unsigned width, low, high; // in the body of its loop, if `high` is not 0
} Counter;

typedef struct {
    Dice dice;
    Arena *arena;
    unsigned next, function, depth;
    unsigned widths[VARIABLES];
    Counter counters[DEEPEST];
    unsigned loops, exit_label;
    bool has_label[LABELS];
} Writer;

typedef const char *Text;

static unsigned any_width(Writer *writer) {
    static const unsigned WIDTHS[] = {1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 3, 4, 4, 8};
    return WIDTHS[roll(&writer->dice, COUNT_OF(WIDTHS))];
}

static Text number(Writer *writer, unsigned width, long long value) {
    return arena_format(writer->arena, "%lld:%u", value, width);
}

static Text any_number(Writer *writer, unsigned width) {
    static const long long EDGES[] = {0, 1, 2, 7, 8, 15, 127, 128, 255, 256, 32767, 32768, 65535};
    long long value = roll(&writer->dice, one_in(&writer->dice, 3) ? 300 : 12);
    if (one_in(&writer->dice, 3))
        value = EDGES[roll(&writer->dice, COUNT_OF(EDGES))];
    else if (one_in(&writer->dice, 10))
        value = (long long)roll(&writer->dice, INT32_MAX) << (width > 4 ? 32 : 0);
    return number(writer, width, one_in(&writer->dice, 6) ? -value : value);
}

static Text operation(Writer *writer, Text op, unsigned width, Text a, Text b) {
    Text name = arena_format(writer->arena, "v%u", ++writer->next);
    printf("    %s = %s.%u %s%s%s\n", name, op, width, a, b ? ", " : "", b ? b : "");
    return name;
}

static Text resized(Writer *writer, Text value, unsigned from, unsigned to) {
    Text extension = one_in(&writer->dice, 3) ? "extend_signed" : "extend";
    return from == to ? value
                      : operation(writer, from > to ? "truncate" : extension, to, value, NULL);
}

static Text variable(Writer *writer, unsigned index) {
    return index < LOCALS ? arena_format(writer->arena, "$x%u", index)
                          : arena_format(writer->arena, "@g%u", index);
}

static Text counter(Writer *writer, unsigned index) {
    Text slot = arena_format(writer->arena, "$i%u", index);
    return operation(writer, "load", writer->counters[index].width, slot, NULL);
}

static Text expression(Writer *writer, unsigned width, unsigned depth);

// From 0 to `most`.
static Text index_below(Writer *writer, unsigned most, unsigned depth) {
    unsigned loop = roll(&writer->dice, DEEPEST);
    const Counter *own = &writer->counters[loop];
    if (loop < writer->loops && own->high && own->high - own->low <= most) {
        Text value = counter(writer, loop);
        if (own->width != 2)
            value = operation(writer, own->width < 2 ? "extend" : "truncate", 2, value, NULL);
        return one_in(&writer->dice, 4)
                   ? operation(writer, "subtract", 2, number(writer, 2, own->high), value)
                   : operation(writer, "subtract", 2, value, number(writer, 2, own->low));
    }
    unsigned part = roll(&writer->dice, most + 1);
    if (depth && one_in(&writer->dice, 3)) {
        Text first = index_below(writer, part, depth - 1);
        return operation(writer, "add", 2, first, index_below(writer, most - part, depth - 1));
    }
    unsigned factor = roll_between(&writer->dice, 2, 5);
    if (depth && one_in(&writer->dice, 3))
        return operation(writer, "multiply", 2, index_below(writer, most / factor, depth - 1),
                         number(writer, 2, factor));
    if (one_in(&writer->dice, 3))
        return number(writer, 2, one_in(&writer->dice, 2) ? part : part % 4);
    Text value =
        operation(writer, "remainder", 2, expression(writer, 2, 0), number(writer, 2, most + 1));
    if (!one_in(&writer->dice, 3))
        return value;
    // By way of hardware, so that its range is unknown, and from a base that is out by a little.
    int shift = (int)roll(&writer->dice, 7) - 3;
    printf("    store volatile @port, %s\n",
           operation(writer, "add", 2, value, number(writer, 2, shift)));
    value = operation(writer, "load", 2, "volatile @port", NULL);
    return operation(writer, "subtract", 2, value, number(writer, 2, shift));
}

// $pointer always has 16 bytes before it.
static Text address(Writer *writer, unsigned size, bool is_written) {
    const Array *array = &ARRAYS[roll(&writer->dice, (uint32_t)COUNT_OF(ARRAYS) - is_written)];
    Array pointed = {NULL, 16};
    if (array->size < size || one_in(&writer->dice, 4)) {
        pointed.name = operation(writer, "load", 2, "$pointer", NULL);
        array = &pointed;
    }
    unsigned most = array->size - size;
    if (array->size < pointed.size || one_in(&writer->dice, 3))
        return operation(writer, "add", 2, array->name,
                         number(writer, 2, roll(&writer->dice, (most < 8 ? most : 8) + 1)));
    unsigned part = one_in(&writer->dice, 2) ? 0 : roll(&writer->dice, most + 1);
    Text row = operation(writer, "add", 2, array->name, index_below(writer, part, 1));
    return operation(writer, "add", 2, row, index_below(writer, most - part, 2));
}

static Text pick(Writer *writer, const Text *texts, uint32_t count) {
    return texts[roll(&writer->dice, count)];
}

static Text comparison(Writer *writer, unsigned depth) {
    static const Text OPS[] = {"equal",    "not_equal",   "less",
                               "not_less", "less_signed", "not_less_signed"};
    unsigned width = any_width(writer);
    Text a = expression(writer, width, depth);
    Text b =
        one_in(&writer->dice, 2) ? any_number(writer, width) : expression(writer, width, depth);
    bool swaps = one_in(&writer->dice, 4);
    return operation(writer, pick(writer, OPS, COUNT_OF(OPS)), 1, swaps ? b : a, swaps ? a : b);
}

static Text leaf(Writer *writer, unsigned width) {
    if (one_in(&writer->dice, 6))
        return any_number(writer, width);
    unsigned index = roll(&writer->dice, DEEPEST);
    if (index < writer->loops)
        return resized(writer, counter(writer, index), writer->counters[index].width, width);
    index = roll(&writer->dice, one_in(&writer->dice, 2) ? 3 : VARIABLES);
    Text value = operation(writer, "load", writer->widths[index], variable(writer, index), NULL);
    return resized(writer, value, writer->widths[index], width);
}

static Text expression(Writer *writer, unsigned width, unsigned depth) {
    static const Text SUMS[] = {"add", "add", "subtract", "subtract", "multiply",
                                "and", "and", "or",       "xor"};
    static const Text SHIFTS[] = {"shift_left", "shift_right", "shift_right_signed"};
    static const Text DIVISIONS[] = {"divide", "divide_signed", "remainder", "remainder_signed"};
    unsigned kind = depth ? roll(&writer->dice, 14) : 0, other = any_width(writer);
    if (kind < 2)
        return leaf(writer, width);
    if (kind == 2)
        return resized(writer, comparison(writer, depth - 1), 1, width);
    if (kind == 3)
        return resized(writer, expression(writer, other, depth - 1), other, width);
    if (kind == 4)
        return resized(writer,
                       operation(writer, "load", other, address(writer, other, false), NULL), other,
                       width);
    Text a = expression(writer, width, depth - 1);
    bool is_by_number = one_in(&writer->dice, 2);
    if (kind < 7) {
        Text count = one_in(&writer->dice, 4)
                         ? operation(writer, "and", 1, leaf(writer, 1), "15")
                         : number(writer, 1,
                                  is_by_number ? roll(&writer->dice, 9)
                                               : roll(&writer->dice, width * 8 + 2));
        return operation(writer, pick(writer, SHIFTS, COUNT_OF(SHIFTS)), width, a, count);
    }
    Text b = is_by_number ? any_number(writer, width) : expression(writer, width, depth - 1);
    if (kind > 7)
        return operation(writer, pick(writer, SUMS, COUNT_OF(SUMS)), width, a, b);
    b = operation(writer, "or", width, b, number(writer, width, 1 << roll(&writer->dice, 3)));
    return operation(writer, pick(writer, DIVISIONS, COUNT_OF(DIVISIONS)), width, a, b);
}

static void statements(Writer *writer, unsigned most);

static unsigned new_labels(Writer *writer, unsigned count) {
    return (writer->next += count) - count + 1;
}

static void run_into(unsigned label) {
    printf("    jump b%u\nb%u:\n", label, label);
}

static void leave_if(Writer *writer, Text condition, Text label) {
    unsigned on = new_labels(writer, 1);
    printf("    branch %s, %s, b%u\nb%u:\n", condition, label, on, on);
}

static void choice(Writer *writer) {
    unsigned label = new_labels(writer, 5), width = any_width(writer);
    if (one_in(&writer->dice, 5)) {
        unsigned first = roll(&writer->dice, 3);
        printf("    switch %s, b%u, %u b%u, %u b%u, 200 b%u\n", expression(writer, width, 1), label,
               first, label + 1, first + 1, label + 2, label + 1);
        printf("b%u:\n", label + 2);
        statements(writer, 1);
        printf("    jump b%u\n", label + (one_in(&writer->dice, 2) ? 0 : 3));
    } else {
        Text condition = one_in(&writer->dice, 4) ? expression(writer, width, 1)
                                                  : comparison(writer, one_in(&writer->dice, 3));
        printf("    branch %s, b%u, b%u\n", condition, label, label + 1);
    }
    for (unsigned side = 0; side < 2; side++) {
        printf("b%u:\n", label + side);
        statements(writer, 2);
        printf("    jump b%u\n", label + 3);
    }
    printf("b%u:\n", label + 3);
}

static void loop(Writer *writer) {
    static const unsigned STARTS[] = {0, 0, 0, 1, 5, 120, 245, 250, 32760};
    unsigned width = any_width(writer), label = new_labels(writer, 3), own = writer->loops;
    unsigned stride = one_in(&writer->dice, 2) ? 1 : roll_between(&writer->dice, 1, 4);
    unsigned low = STARTS[roll(&writer->dice, COUNT_OF(STARTS))];
    unsigned count = roll_between(&writer->dice, 1, 6), high = low + (count - 1) * stride;
    bool is_down = one_in(&writer->dice, 3), is_rotated = one_in(&writer->dice, 2);
    long long step = is_down ? -(long long)stride : stride, end = (is_down ? low : high) + step;
    bool is_small = end >= 0 && high + stride < (width == 1 ? 128 : 32768);
    Text op = !is_small || one_in(&writer->dice, 3) ? "not_equal"
              : one_in(&writer->dice, 2)            ? "less"
                                                    : "less_signed";
    Text limit = number(writer, width, end);
    if (!is_rotated && one_in(&writer->dice, 3)) { // some rounds fewer
        Text fewer = operation(writer, "remainder", width, leaf(writer, width),
                               number(writer, width, count + 1));
        fewer = operation(writer, "multiply", width, fewer, number(writer, width, step));
        limit = operation(writer, "subtract", width, limit, fewer);
    }
    writer->counters[own] = (Counter){width, low, width > 1 || high < 256 ? high : 0};
    printf("    store $i%u, %s\n    jump b%u\nb%u:\n", own,
           number(writer, width, is_down ? high : low), label + is_rotated, label);
    Text now = counter(writer, own);
    Text goes_on = operation(writer, op, 1, is_down ? limit : now, is_down ? now : limit);
    printf("    branch %s, b%u, b%u\nb%u:\n", goes_on, label + 1, label + 2, label + 1);
    unsigned outer_exit = writer->exit_label;
    writer->exit_label = label + 2;
    writer->loops++;
    statements(writer, 4);
    writer->loops--;
    writer->exit_label = outer_exit;
    Text next = operation(writer, "add", width, counter(writer, own), number(writer, width, step));
    printf("    store $i%u, %s\n    jump b%u\nb%u:\n", own, next, label, label + 2);
}

// A goto, while there is fuel. Labels are outside all counted loops.
static void go_to(Writer *writer) {
    unsigned label = roll(&writer->dice, LABELS), on = new_labels(writer, 2);
    if (!writer->loops && !writer->has_label[label] && one_in(&writer->dice, 2)) {
        writer->has_label[label] = true;
        printf("    jump l%u\nl%u:\n", label, label);
        return;
    }
    printf("    branch %s, b%u, b%u\nb%u:\n", comparison(writer, 0), on, on + 1, on);
    Text fuel = operation(writer, "load", 1, "$fuel", NULL);
    printf("    store $fuel, %s\n", operation(writer, "shift_right", 1, fuel, "1"));
    leave_if(writer, fuel, arena_format(writer->arena, "l%u", label));
    run_into(on + 1);
}

static void assignment(Writer *writer) {
    unsigned index = roll(&writer->dice, one_in(&writer->dice, 2) ? 3 : VARIABLES);
    unsigned width = writer->widths[index], kind = roll(&writer->dice, 8);
    Text value = kind < 3    ? any_number(writer, width)
                 : kind == 3 ? resized(writer, comparison(writer, 0), 1, width)
                             : expression(writer, width, roll(&writer->dice, 4));
    if (kind == 0 || kind == 4) {
        Text old = operation(writer, "load", width, variable(writer, index), NULL);
        value = operation(writer, one_in(&writer->dice, 3) ? "subtract" : "add", width, old, value);
    }
    printf("    store %s, %s\n", variable(writer, index), value);
}

// $walker stays within @small, or just outside it.
static void walk(Writer *writer) {
    static const Text OPS[] = {"less", "not_less", "not_equal"};
    unsigned label = new_labels(writer, 3), op = roll(&writer->dice, COUNT_OF(OPS));
    Text now = operation(writer, "load", 2, "$walker", NULL);
    Text step = index_below(writer, 3, 0);
    printf("    store volatile 0xd000, %s\n", operation(writer, "load", 1, now, NULL));
    now = operation(writer, op == 1 ? "subtract" : "add", 2, now, op == 2 ? "1" : step);
    printf("    store $walker, %s\n", now);
    printf("    branch %s, b%u, b%u\nb%u:\n",
           operation(writer, OPS[op], 1, now, op == 1 ? "@small" : "@small+40"), label + 1, label,
           label);
    printf("    store volatile 0xd000, %s\n", operation(writer, "subtract", 2, now, "@small+3"));
    printf("    store $walker, %s\n",
           operation(writer, "add", 2, "@small", index_below(writer, 39, 1)));
    run_into(label + 1);
}

static void memory_statement(Writer *writer) {
    unsigned width = any_width(writer), kind = roll(&writer->dice, 8);
    if (kind == 0) {
        printf("    store $pointer, %s\n", address(writer, 16, true));
    } else if (kind == 3) {
        walk(writer);
    } else if (kind == 1) {
        Text to = address(writer, width, true);
        printf("    fill %s, %s, %u\n", to, leaf(writer, 1), width);
    } else if (kind == 2) {
        Text other = address(writer, width, true);
        printf("    move $spare, %s, %u\n", other, width);
        printf("    move %s, $spare, %u\n", address(writer, width, true), width);
    } else {
        Text to = address(writer, width, true);
        printf("    store %s, %s\n", to, expression(writer, width, 1));
        if (kind > 5) {
            assignment(writer);
            printf(
                "    store %s, %s\n", to,
                operation(writer, "add", width, operation(writer, "load", width, to, NULL), "1"));
        }
    }
}

static void statements(Writer *writer, unsigned most) {
    writer->depth++;
    for (unsigned count = roll(&writer->dice, most + 1); count > 0; count--) {
        unsigned kind = roll(&writer->dice, 20);
        bool may_nest = writer->depth <= DEEPEST + 1;
        if (kind < 4 && may_nest)
            choice(writer);
        else if (kind < 6 && may_nest && writer->loops < DEEPEST)
            loop(writer);
        else if (kind == 6 && writer->loops)
            leave_if(writer, comparison(writer, 0),
                     arena_format(writer->arena, "b%u", writer->exit_label));
        else if (kind == 7)
            go_to(writer);
        else if (kind == 8 && writer->function && !writer->loops)
            printf("    call @f0, %s, 3:1, @small\n", leaf(writer, 2));
        else if (kind < 15)
            assignment(writer);
        else if (kind < 18)
            memory_statement(writer);
        else
            printf("    store volatile 0xd000, %s\n", expression(writer, any_width(writer), 2));
    }
    writer->depth--;
}

static void write_function(Writer *writer) {
    printf("function f%u(a:2, b:1, p:2) {\n", writer->function);
    for (unsigned i = 0; i < LOCALS; i++)
        printf("    slot $x%u %u\n", i, writer->widths[i] = any_width(writer));
    for (unsigned i = 0; i < DEEPEST; i++)
        printf("    slot $i%u 8\n", i);
    printf("    slot $array 16\n    slot $record 8\n    slot $spare 8\n"
           "    slot $pointer 2\n    slot $fuel 1\n    slot $walker 2\nentry:\n"
           "    store $fuel, 7:1\n    store $walker, @small+36\n"
           "    store $pointer, %%p\n    fill $array, %%b, 16\n    move $record, @table, 8\n");
    for (unsigned i = 0; i < LOCALS; i++)
        printf("    store $x%u, %s\n", i,
               i % 3 == 2 ? any_number(writer, writer->widths[i])
                          : resized(writer, i % 3 ? "%b" : "%a", i % 3 ? 1 : 2, writer->widths[i]));
    for (unsigned i = 0; i < LABELS; i++)
        writer->has_label[i] = false;
    statements(writer, 12);
    for (unsigned i = 0; i < LABELS; i++)
        if (!writer->has_label[i])
            printf("    jump l%u\nl%u:\n", i, i);
    for (unsigned i = 0; i < VARIABLES; i++)
        printf("    call @show, %s\n",
               resized(writer,
                       operation(writer, "load", writer->widths[i], variable(writer, i), NULL),
                       writer->widths[i], one_in(&writer->dice, 4) ? 1 : writer->widths[i]));
    printf("    call @show, %s\n    return\n}\n",
           operation(writer, "load", 8, address(writer, 8, true), NULL));
}

static void write_main(Writer *writer) {
    printf("function digest(p:2, n:2) {\nentry:\n    jump loop\nloop:\n"
           "    i = phi.2 entry 0, loop next\n    sum = phi.4 entry 0, loop new\n"
           "    at = add.2 %%p, i\n    word = load.4 at\n    times = multiply.4 sum, 33\n"
           "    new = add.4 times, word\n    next = add.2 i, 4\n    more = less.1 next, %%n\n"
           "    branch more, loop, end\nend:\n    call @show, new\n    return\n}\n"
           "function main() {\nentry:\n");
    for (unsigned i = 0; i < FUNCTIONS * CALLS; i++) {
        Text a = any_number(writer, 2);
        printf("    call @f%u, %s, %s, %s\n", i % FUNCTIONS, a, any_number(writer, 1),
               i % 4 ? "@small+2" : "@page");
    }
    for (unsigned i = 2; i + 1 < COUNT_OF(ARRAYS); i++)
        printf("    call @digest, %s, %u\n", ARRAYS[i].name, ARRAYS[i].size);
    printf("    return\n}\n");
}

int main(int argc, char **argv) {
    if (argc != 2)
        errx(2, "usage: random_ir SEED");
    Writer writer = {{strtoull(argv[1], NULL, 10)}, arena_create(), .next = 0};
    for (unsigned i = LOCALS; i < VARIABLES; i++)
        printf("global g%u %u\n", i, writer.widths[i] = any_width(&writer));
    printf("global port 2\n");
    for (unsigned i = 2; i < COUNT_OF(ARRAYS); i++) {
        printf("global %s %u%s", ARRAYS[i].name + 1, ARRAYS[i].size,
               i + 1 < COUNT_OF(ARRAYS) ? "" : " constant");
        unsigned most = one_in(&writer.dice, 2) ? 256 : 10;
        for (unsigned j = 0; j < ARRAYS[i].size; j++)
            printf("%s %u", j ? "," : " =", j % 2 && most < 256 ? 0 : roll(&writer.dice, most));
        printf("\n");
    }
    for (; writer.function < FUNCTIONS; writer.function++)
        write_function(&writer);
    write_main(&writer);
    arena_destroy(writer.arena);
    return 0;
}
