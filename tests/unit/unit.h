// What the unit tests share. Each test runs in a process and an empty folder of its own.
#ifndef TESTS_UNIT_UNIT_H
#define TESTS_UNIT_UNIT_H

#include "common/printer.h"
#include "tests/support/system.h"

#include <check.h>

typedef struct {
    Arena *arena;
    DiagnosticPrinter printer;
    Diagnostics diagnostics;
    Outputs outputs;
    char *messages;
    size_t messages_size;
} Fixture;

// TEST(name) { ... } defines a test whose body has a `fixture`. Unlike START_TEST it makes no
// writable global.
#define TEST(name)                                                                                 \
    static void name##_body(Fixture *fixture __attribute__((unused)));                             \
    static void name##_run(int repetition __attribute__((unused))) {                               \
        run_with_fixture(name##_body);                                                             \
    }                                                                                              \
    static const TTest name[] = {{#name, name##_run, __FILE__, __LINE__}};                         \
    static void name##_body(Fixture *fixture __attribute__((unused)))

void run_with_fixture(void (*body)(Fixture *));

// All that was reported since the last call.
const char *take_messages(Fixture *fixture);

void put_file(const char *path, const void *data, size_t size);

#define ASSERT_CONTAINS(text, part)                                                                \
    do {                                                                                           \
        const char *whole = (text);                                                                \
        ck_assert_msg(strstr(whole, part), "'%s' is not in: %s", part, whole);                     \
    } while (0)

#define ADD_TESTS(tests, ...)                                                                      \
    add_tests(tests, (const TTest *[]){__VA_ARGS__}, COUNT_OF(((const TTest *[]){__VA_ARGS__})))

void add_tests(TCase *tests, const TTest *const *list, size_t count);

void add_basics_tests(TCase *tests);
void add_calls_tests(TCase *tests);
void add_diagnostics_tests(TCase *tests);
void add_files_tests(TCase *tests);
void add_instructions_tests(TCase *tests);
void add_object_file_tests(TCase *tests);
void add_function_records_tests(TCase *tests);
void add_linked_file_tests(TCase *tests);
void add_map_inputs_tests(TCase *tests);
void add_cc65_file_tests(TCase *tests);
void add_zx0_tests(TCase *tests);

#endif
