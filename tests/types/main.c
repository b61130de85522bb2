// random-types FIRST COUNT: builds and runs the programs of these seeds; see model.h. It stops at
// the first that fails, whose main.s exits with the number of the wrong statement.
#include "tests/support/system.h"
#include "tests/types/model.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
    STATEMENT_COUNT = 24
};

static const char *const BYTE_NAMES[] = {".lo", ".hi", ".b2", ".b3"};

static const char *byte_name(const Model *model, const Variable *variable, int element, int byte) {
    return arena_format(model->arena, "%s%s+%d", variable->name,
                        variable->size > 1 ? BYTE_NAMES[byte] : "", element);
}

static int byte_value(const Variable *variable, int element, int byte) {
    int64_t units = variable->units[element];
    if (variable->sort != 'b')
        return (int)(units >> 8 * byte & 255);
    while (byte--)
        units /= 100;
    return (int)(units / 10 % 10 * 16 + units % 10);
}

static const char *random_type(Model *model, Variable *variable) {
    static const int SIZES[] = {1, 1, 1, 2, 2, 2, 3, 4};
    variable->sort = "uuiiib"[roll(&model->dice, 6)];
    variable->size = SIZES[roll(&model->dice, COUNT_OF(SIZES))];
    if (variable->sort == 'b')
        return arena_format(model->arena, "bcd%d", 2 * variable->size);
    if (one_in(&model->dice, 2))
        return arena_format(model->arena, "%c%d", variable->sort, 8 * variable->size);
    variable->fraction =
        one_in(&model->dice, 2)
            ? 8
            : (int)roll_between(&model->dice, 1, (uint32_t)MIN(8 * variable->size, 24));
    return arena_format(model->arena, "%c%d.%d", variable->sort,
                        8 * variable->size - variable->fraction, variable->fraction);
}

// A proc that returns its argument, which has the type of the variable.
static void write_passer(Model *model, int number, const char *type) {
    static const char *const PLACES[] = {"ztemp", "temp", "stack"};
    bool is_stacked = number % 3 == 2;
    fprintf(model->code, "pass%d .proc %s:%s:p%s\nresult .temp %s\n%s\n .endproc\n", number, type,
            PLACES[number % 3], !is_stacked && one_in(&model->dice, 3) ? " inline" : "", type,
            is_stacked ? " tsx\n .let [result] = [p,x]" : " .let [result] = [p]");
}

// Some are members of a structure, and some lie in another file.
static void declare(Model *model, FILE *other, int number) {
    Variable *variable = &model->variables[number];
    const char *type = random_type(model, variable);
    write_passer(model, number, type);
    variable->name = arena_format(model->arena, "v%d", number);
    variable->is_array = one_in(&model->dice, 2);
    FILE *file = one_in(&model->dice, 3) ? other : model->code;
    if (file == other) {
        fprintf(other, " .export v%d\n", number);
        fprintf(model->code, " .import v%d\n", number);
    }
    if (one_in(&model->dice, 3)) {
        fprintf(file, " .struct S%d\nfirst .var u16\nm .var %s\n .endstruct\n", number, type);
        type = arena_format(model->arena, "S%d", number);
        variable->name = arena_format(model->arena, "v%d.m", number);
    }
    bool is_zeropage = number < 5 && one_in(&model->dice, 2);
    fprintf(file, "v%d .%svar %s%s\n", number, is_zeropage ? "z" : "", type,
            variable->is_array ? "[5]" : "");
}

static int64_t random_units(Model *model, const Variable *variable) {
    int64_t least = least_units(variable), most = most_units(variable);
    int64_t high = roll(&model->dice, 1 << 16);
    int64_t any = (high << 16 | roll(&model->dice, 1 << 16)) % (most - least + 1);
    const int64_t choices[] = {least,     most,        0,           least ? -1 : 1,
                               any % 100, least + any, least + any, least + any};
    return choices[roll(&model->dice, COUNT_OF(choices))];
}

static void fill(Model *model, Variable *variable) {
    for (int element = 0; element < (variable->is_array ? ELEMENT_COUNT : 1); element++) {
        variable->units[element] = random_units(model, variable);
        for (int byte = 0; byte < variable->size; byte++)
            fprintf(model->code, " lda #%d\n sta %s\n", byte_value(variable, element, byte),
                    byte_name(model, variable, element, byte));
    }
}

static void check_variable(const Model *model, const Variable *variable) {
    for (int element = 0; element < (variable->is_array ? ELEMENT_COUNT : 1); element++)
        for (int byte = 0; byte < variable->size; byte++)
            fprintf(model->code, " lda %s\n cmp #%d\n jne @wrong\n",
                    byte_name(model, variable, element, byte), byte_value(variable, element, byte));
}

static void assign(Place place, Number number) {
    Variable *variable = place.variable;
    Wide least = least_units(variable), count = most_units(variable) - least + 1;
    Wide above = (scaled(number, variable->fraction) - least) % count;
    variable->units[place.element] = (int64_t)(least + (above + count) % count);
}

static const Variable *write_let(Model *model) {
    Place place = random_place(model);
    model->target_fraction = place.variable->fraction;
    const char *sign;
    int depth = (int)roll(&model->dice, 3);
    Number value;
    do { // to add a constant that is too small is an error
        sign = "";
        value = one_in(&model->dice, 2)
                    ? random_operation(model, number_at(place), depth - 1, &sign)
                    : random_number(model, depth);
    } while (strstr(value.text, "zero") &&
             scaled(value, model->target_fraction) == place.variable->units[place.element]);
    const char *text = *sign || !one_in(&model->dice, 3)
                           ? value.text
                           : arena_format(model->arena, "pass%d (%s + 0)",
                                          (int)(place.variable - model->variables), value.text);
    fprintf(model->code, " .let %s %s= %s\n", place.text, sign, text);
    assign(place, value);
    return place.variable;
}

static void write_condition(Model *model) {
    static const char *const SIGNS[] = {"<", ">=", "==", "!=", ">", "<="};
    Number left, right;
    int fraction;
    model->target_fraction = 0;
    do {
        left = random_number(model, (int)roll(&model->dice, 3));
        right = one_in(&model->dice, 8) ? left : random_operand(model, (int)roll(&model->dice, 2));
        fraction = MAX(left.fraction, right.fraction);
    } while (MAX(left.bits - left.fraction, right.bits - right.fraction) + fraction > 62);
    Wide difference = scaled(left, fraction) - scaled(right, fraction);
    const bool truths[] = {difference<0, difference == 0, difference> 0};
    uint32_t sign = roll(&model->dice, COUNT_OF(SIGNS));
    if (sign / 2 == 1 && right.fraction > left.fraction && strstr(right.text, "zero"))
        sign -= 2; // a constant that is too fine may not be tested for equality
    fprintf(model->code, " .when %s(%s %s %s)\n jmp @wrong\n .endwhen\n",
            truths[sign / 2] != sign % 2 ? "!" : "", left.text, SIGNS[sign], right.text);
}

// It counts its rounds and sums the counter's values, from or to an end of the counter's range.
static void write_loop(Model *model) {
    Variable byte = {'u', .size = 1};
    Place place = one_in(&model->dice, 2)
                      ? random_place(model)
                      : (Place){one_in(&model->dice, 2) ? "x" : "y", .variable = &byte};
    Variable *counter = place.variable;
    if (counter->fraction > 8 || (counter->fraction && counter->size == 4) ||
        strpbrk(place.text + 1, "[("))
        return;
    int64_t ends[2] = {random_units(model, counter)};
    int64_t step = one_in(&model->dice, 2) ? 1 : roll_between(&model->dice, 2, 40);
    int64_t span = one_in(&model->dice, 3) ? 255 : roll(&model->dice, 200);
    ends[1] = one_in(&model->dice, 2) ? ends[0] + span : ends[0] - span;
    ends[1] = MAX(MIN(ends[1], most_units(counter)), least_units(counter));
    bool is_swapped = one_in(&model->dice, 2);
    int64_t first = ends[is_swapped], last = ends[!is_swapped], sum = 0;
    step = (first > last) != one_in(&model->dice, 8) ? -step : step;
    for (int64_t i = first; step > 0 ? i <= last : i >= last; i += step)
        sum += i + (1 << counter->fraction);
    const char *texts[3];
    for (int i = 0; i < 3; i++)
        texts[i] = arena_format(model->arena, "%.*f", counter->fraction,
                                (double)(i == 0   ? first
                                         : i == 1 ? last
                                                  : step) /
                                    (1 << counter->fraction));
    if (counter == &byte && one_in(&model->dice, 3)) {
        fprintf(model->code, " .let [limit] = %s\n", texts[1]);
        texts[1] = "[limit]";
    }
    fprintf(model->code,
            " .let [sum] = 0\n .for %s = %s .to %s .step %s\n .let [sum] += %s + 1\n .endfor\n",
            place.text, texts[0], texts[1], texts[2], place.text);
    for (int i = 0; i < 4; i++)
        fprintf(model->code, " lda sum+%d\n cmp #%d\n jne @wrong\n", i,
                (int)(sum * (256 >> counter->fraction) >> 8 * i & 255));
    if (counter != &byte)
        fill(model, counter);
}

static void write_statement(Model *model, int number) {
    FILE *code = model->code;
    if (one_in(&model->dice, 3))
        fill(model, &model->variables[roll(&model->dice, VARIABLE_COUNT)]);
    model->a = (int)roll(&model->dice, 256);
    model->x = (int)roll(&model->dice, ELEMENT_COUNT);
    model->y = (int)roll(&model->dice, ELEMENT_COUNT);
    model->index = (int)roll(&model->dice, ELEMENT_COUNT);
    // Through a call, so that the linker does not know the registers.
    fprintf(code, " lda #%d\n sta statement\n lda #%d\n sta index\n", number, model->index);
    fprintf(code, " ldx #%d\n ldy #%d\n lda #%d\n sec\n jsr hide\n", model->x, model->y, model->a);
    uint32_t sort = roll(&model->dice, 8);
    if (!sort) {
        write_loop(model);
        return;
    }
    const Variable *target = sort > 2 ? write_let(model) : NULL;
    if (!target)
        write_condition(model);
    if (one_in(&model->dice, 4))
        fputs(" jcc @wrong\n", code);
    const int values[] = {model->a, model->x, model->y};
    for (int i = 0; i < 3; i++)
        if (one_in(&model->dice, 2))
            fprintf(code, " %s #%d\n jne @wrong\n", (const char *[]){"cmp", "cpx", "cpy"}[i],
                    values[i]);
    if (target)
        check_variable(model, target);
}

static bool try_seed(Arena *arena, uint64_t seed) {
    Model model = {arena, {seed}, .code = create_file("main.s")};
    FILE *other = create_file("other.s");
    for (int i = 0; i < VARIABLE_COUNT; i++)
        declare(&model, other, i);
    close_file(other);
    fputs("zero = 0\nindex .var u8\nlimit .var u8\nstatement .var u8\nsum .var u24.8\n"
          "hide .proc\n .endproc\nmain .proc\n",
          model.code);
    for (int i = 0; i < VARIABLE_COUNT; i++)
        fill(&model, &model.variables[i]);
    for (int number = 1; number <= STATEMENT_COUNT; number++)
        write_statement(&model, number);
    for (int i = 0; i < VARIABLE_COUNT; i++)
        check_variable(&model, &model.variables[i]);
    fputs(" lda #0\n rts\n@wrong: lda statement\n .endproc\n", model.code);
    close_file(model.code);
    const char *cpu = seed % 4 ? "6502" : "65c02";
    return run_quietly((const char *[]){"as65", "--cpu", cpu, "-o", "main.o", "main.s", NULL}) &&
           run_quietly((const char *[]){"as65", "-o", "other.o", "other.s", NULL}) &&
           run_quietly(
               (const char *[]){"ld65x", "-t", "sim65", "-o", "main", "main.o", "other.o", NULL}) &&
           run_quietly((const char *[]){"run65", "main.elf", NULL});
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fputs("usage: random-types FIRST COUNT\n", stderr);
        return EXIT_FAILURE;
    }
    unsigned long first = number_argument(argv[1]), count = number_argument(argv[2]);
    for (unsigned long seed = first; seed < first + count; seed++) {
        Arena *arena = arena_create();
        bool agrees = try_seed(arena, seed);
        arena_destroy(arena);
        if (!agrees) {
            printf("seed %lu fails\n", seed);
            return EXIT_FAILURE;
        }
    }
    printf("%lu programs agree\n", count);
    return EXIT_SUCCESS;
}
