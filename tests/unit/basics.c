#include "tests/unit/unit.h"

#include "common/expression.h"
#include "common/names.h"
#include "common/text.h"

TEST(memory_is_zeroed_and_aligned) {
    for (size_t size = 1; size < 100000; size = size * 3 + 1) {
        uint8_t *memory = arena_alloc(fixture->arena, size);
        ck_assert((uintptr_t)memory % sizeof(uint64_t) == 0);
        ck_assert(memory[0] == 0 && memcmp(memory, memory + 1, size - 1) == 0);
        memset(memory, 0xff, size);
    }
}

// Allocations of all sizes come and go. Each must arrive zeroed, and keep what it is filled with.
TEST(released_memory_serves_again_without_harm) {
    enum {
        SLOTS = 16,
        STEPS = 600
    };
    uint8_t *memory[SLOTS] = {0};
    size_t sizes[SLOTS] = {0};
    for (size_t step = 0; step < STEPS; step++) {
        size_t slot = step * step / 3 % SLOTS;
        for (size_t i = 0; i < sizes[slot]; i++)
            if (memory[slot][i] != slot + 1)
                ck_abort_msg("step %zu finds its memory overwritten", step);
        arena_release(fixture->arena, memory[slot], sizes[slot]);
        sizes[slot] = 1 + step * 7919 % ((size_t)1000 << step % 9);
        memory[slot] = arena_alloc(fixture->arena, sizes[slot]);
        ck_assert((uintptr_t)memory[slot] % sizeof(uint64_t) == 0);
        ck_assert(!*memory[slot] && memcmp(memory[slot], memory[slot] + 1, sizes[slot] - 1) == 0);
        memset(memory[slot], (int)slot + 1, sizes[slot]);
    }
}

TEST(vectors_keep_their_elements_as_they_grow) {
    enum {
        COUNT = 50000
    };
    Indexes up = {0}, down = {0};
    for (uint32_t i = 0; i < COUNT; i++) {
        VECTOR_PUSH(fixture->arena, &up, i);
        VECTOR_PUSH(fixture->arena, &down, COUNT - i);
    }
    uint32_t right = 0;
    FOR_EACH (value, &up)
        right += *value == right && down.at[*value] == COUNT - *value;
    ck_assert_uint_eq(right, COUNT);
}

TEST(names_get_dense_ids_that_last) {
    enum {
        COUNT = 10000
    };
    NameTable table;
    names_init(&table, fixture->arena);
    unsigned right = 0;
    for (unsigned i = 0; i < 2 * COUNT; i++) {
        const char *name = arena_format(fixture->arena, "name%u", i % COUNT);
        right += names_intern(&table, name, strlen(name)) == i % COUNT + 1;
    }
    ck_assert_uint_eq(right, (uintmax_t)2 * COUNT);
    ck_assert_str_eq(table.names.at[names_find(&table, "name12345", 6)].text, "name12");
    ck_assert_uint_eq(names_find(&table, "name", 4), NO_NAME);
}

static const char *suggestion_for(const char *wanted) {
    static const char *const KNOWN[] = {"lda", "x", "counter", "counters", "print_string"};
    Suggestion suggestion = {.wanted = wanted};
    for (size_t i = 0; i < COUNT_OF(KNOWN); i++)
        suggestion_consider(&suggestion, KNOWN[i]);
    return suggestion.best;
}

TEST(suggestions_are_near_misses_only) {
    ck_assert_pstr_eq(suggestion_for("lad"), "lda");
    ck_assert_pstr_eq(suggestion_for("conter"), "counter");
    ck_assert_pstr_eq(suggestion_for("PrintString"), "print_string");
    ck_assert_pstr_eq(suggestion_for("X"), "x");
    ck_assert_pstr_eq(suggestion_for("y"), NULL);
    ck_assert_pstr_eq(suggestion_for("pointer2"), NULL);
}

TEST(text_is_made_printable) {
    Arena *arena = fixture->arena;
    ck_assert_str_eq(printable(arena, "café 漢"), "café 漢");
    ck_assert_str_eq(printable(arena, "a\033[2J\n\xe9"), "a\\x1b[2J\\x0a\\xe9");
    // A control code, an overlong form, a surrogate, and a character that is cut short.
    ck_assert_str_eq(printable(arena, "\xc2\x9b\xc0\xaf\xed\xa0\x80\xe6\xbc"),
                     "\\xc2\\x9b\\xc0\\xaf\\xed\\xa0\\x80\\xe6\\xbc");
    ck_assert_uint_eq(text_width("é漢e\xcc\x81"), 4);
}

// But for the overflowing division, these are the results that ca65 prints.
TEST(arithmetic_is_ca65s) {
    static const struct {
        Operator op;
        int64_t left, right, result;
    } CASES[] = {
        {EXPR_SHIFT_LEFT, 1, 63, INT64_MIN},
        {EXPR_SHIFT_LEFT, 1, 64, 0},
        {EXPR_SHIFT_LEFT, 8, -1, 0},
        {EXPR_SHIFT_RIGHT, 8, -1, 0},
        {EXPR_SHIFT_RIGHT, -8, 63, 1},
        {EXPR_SHIFT_RIGHT, -8, 64, 0},
        {EXPR_MODULO, -7, 2, -1},
        {EXPR_MODULO, 7, -2, 1},
        {EXPR_DIVIDE, -7, 2, -3},
        {EXPR_DIVIDE, INT64_MIN, -1, INT64_MIN},
        {EXPR_MODULO, INT64_MIN, -1, 0},
        {EXPR_AND, 2, 4, 1},
        {EXPR_XOR, 2, 4, 0},
        {EXPR_LESS, -1, 1, 1},
        {EXPR_BANK_BYTE, 0x12345678, 0, 0x34},
        {EXPR_HIGH_WORD, -1, 0, 0xffff},
    };
    int64_t result;
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        ck_assert(operator_apply(CASES[i].op, CASES[i].left, CASES[i].right, &result));
        ck_assert_int_eq(result, CASES[i].result);
    }
    ck_assert(!operator_apply(EXPR_DIVIDE, 1, 0, &result));
    ck_assert(!operator_apply(EXPR_MODULO, 1, 0, &result));
    Expression number = expression_of_number(-0x123456789);
    ck_assert_int_eq(expression_number(&number), -0x123456789);
}

void add_basics_tests(TCase *tests) {
    ADD_TESTS(tests, memory_is_zeroed_and_aligned, released_memory_serves_again_without_harm,
              vectors_keep_their_elements_as_they_grow, names_get_dense_ids_that_last,
              suggestions_are_near_misses_only, text_is_made_printable, arithmetic_is_ca65s);
}
