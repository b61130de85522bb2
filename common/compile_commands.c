#include "common/compile_commands.h"

#include "common/files.h"
#include "common/json_values.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

static const char VARIABLE[] = "CHAIN65_COMPILE_COMMANDS";

Strings words_to_record(const Diagnostics *diagnostics, int argc, char **argv) {
    const char *path = getenv(VARIABLE);
    Strings words = {0};
    for (int i = 0; path && *path && !diagnostics->overlay && i < argc; i++)
        VECTOR_PUSH(diagnostics->arena, &words, argv[i]);
    return words;
}

static bool have_same(const json_t *a, const json_t *b, const char *key) {
    return json_equal(json_object_get(a, key), json_object_get(b, key));
}

// One source may be built in several ways. But the output of an earlier command may have been a
// temporary file.
static bool replaces(const json_t *entry, const json_t *earlier) {
    const char *output = json_string_value(json_object_get(earlier, "output"));
    return have_same(entry, earlier, "directory") &&
           (have_same(entry, earlier, "output") ||
            (have_same(entry, earlier, "file") && output && access(output, F_OK) != 0));
}

// Returns what is wrong, or NULL. The lock is for make -j.
static const char *add_entry(Arena *arena, int descriptor, json_t *entry) {
    Contents contents = {0};
    int failure =
        flock(descriptor, LOCK_EX) ? errno : read_descriptor(arena, descriptor, &contents);
    if (failure)
        return strerror(failure);
    json_t *entries =
        contents.size ? json_loadb(contents.data, contents.size, 0, NULL) : json_array();
    if (!json_is_array(entries)) {
        json_decref(entries);
        return "it is not a list in JSON";
    }
    for (size_t i = json_array_size(entries); i-- > 0;)
        if (replaces(entry, json_array_get(entries, i)))
            json_array_remove(entries, i);
    json_array_append(entries, entry);
    char *text = json_dumps(entries, JSON_INDENT(2));
    ssize_t size = text ? (ssize_t)strlen(text) : 0;
    bool is_written = text && pwrite(descriptor, text, (size_t)size, 0) == size &&
                      ftruncate(descriptor, size) == 0;
    free(text);
    json_decref(entries);
    return is_written ? NULL : strerror(errno);
}

void record_command(Diagnostics *diagnostics, Strings words, const char *file, const char *output) {
    const char *path = getenv(VARIABLE);
    if (!words.count || !path)
        return;
    Arena *arena = diagnostics->arena;
    json_t *entry = json_object();
    set_text(arena, entry, "directory", canonical_path(arena, "."));
    set_text(arena, entry, "file", file);
    set_text(arena, entry, "output", output);
    json_t *arguments = add_list(entry, "arguments");
    FOR_EACH (word, &words)
        json_array_append_new(arguments, text_value(arena, *word));
    int descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    const char *fault = descriptor < 0 ? strerror(errno) : add_entry(arena, descriptor, entry);
    if (fault)
        report_plain_warning(diagnostics, NOWHERE, "cannot add to '%s', which %s names: %s", path,
                             VARIABLE, fault);
    if (descriptor >= 0)
        close(descriptor);
    json_decref(entry);
}
