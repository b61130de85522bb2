#include "tests/unit/unit.h"

#include <ftw.h>
#include <libelf.h>
#include <stdlib.h>
#include <unistd.h>

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)type, (void)walk;
    return remove(path);
}

void run_with_fixture(void (*body)(Fixture *)) {
    Fixture fixture = {.arena = arena_create()};
    const char *temporary = getenv("TMPDIR");
    char *folder = arena_format(fixture.arena, "%s/unit-XXXXXX", temporary ? temporary : P_tmpdir);
    ck_assert(mkdtemp(folder) && chdir(folder) == 0);
    FILE *stream = open_memstream(&fixture.messages, &fixture.messages_size);
    printer_open(&fixture.printer, stream, stdout);
    fixture.diagnostics = (Diagnostics){fixture.arena, "unit", .sink = &fixture.printer.sink};
    fixture.outputs = (Outputs){.arena = fixture.arena, .diagnostics = &fixture.diagnostics};
    body(&fixture);
    printer_close(&fixture.printer);
    fclose(stream);
    free(fixture.messages);
    nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    arena_destroy(fixture.arena);
}

const char *take_messages(Fixture *fixture) {
    diagnostics_flush(&fixture->diagnostics);
    fflush(fixture->printer.stream);
    const char *messages = arena_string(fixture->arena, fixture->messages, fixture->messages_size);
    rewind(fixture->printer.stream);
    fixture->diagnostics.error_count = 0;
    return messages;
}

void put_file(const char *path, const void *data, size_t size) {
    FILE *stream = fopen(path, "wb");
    ck_assert(stream && fwrite(data, 1, size, stream) == size && fclose(stream) == 0);
}

void add_tests(TCase *tests, const TTest *const *list, size_t count) {
    for (size_t i = 0; i < count; i++)
        tcase_add_test(tests, list[i]);
}

static void add_group(Suite *suite, const char *name, void (*add)(TCase *)) {
    TCase *tests = tcase_create(name);
    tcase_set_timeout(tests, 300);
    add(tests);
    suite_add_tcase(suite, tests);
}

int main(void) {
    elf_version(EV_CURRENT);
    Suite *suite = suite_create("common");
    add_group(suite, "basics", add_basics_tests);
    add_group(suite, "calls", add_calls_tests);
    add_group(suite, "diagnostics", add_diagnostics_tests);
    add_group(suite, "files", add_files_tests);
    add_group(suite, "instructions", add_instructions_tests);
    add_group(suite, "object_file", add_object_file_tests);
    add_group(suite, "function_records", add_function_records_tests);
    add_group(suite, "linked_file", add_linked_file_tests);
    add_group(suite, "map_inputs", add_map_inputs_tests);
    add_group(suite, "cc65_file", add_cc65_file_tests);
    add_group(suite, "zx0", add_zx0_tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int failures = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
