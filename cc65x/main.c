// One run of cc65x: makes an object of each source, and unless told otherwise links them. The
// objects of such a run lie in a temporary folder, which goes even if the run is interrupted.
#include "as65/as65.h"
#include "cc65x/cc65x.h"
#include "cc65x/children.h"
#include "cc65x/compile.h"
#include "cc65x/preprocess.h"
#include "common/arguments.h"
#include "common/compile_commands.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MOST_AHEAD = 4 // of inputs on which cpp may have begun before their turn
};

typedef struct {
    Arena *arena;
    Diagnostics *diagnostics;
    CompilerOptions options;
    Strings input_files;
    Strings recorded_words;
    const char *folder; // made when first needed
    sigset_t signals;   // that were blocked before that
    Strings objects;    // those in it
    Strings link;       // the arguments for ld65x so far
} Driver;

static void add_words(Arena *arena, Strings *command, const char *const *words, size_t count) {
    for (size_t i = 0; i < count; i++)
        VECTOR_PUSH(arena, command, words[i]);
}

#define ADD_WORDS(arena, command, ...)                                                             \
    add_words(arena, command, (const char *const[]){__VA_ARGS__},                                  \
              sizeof((const char *const[]){__VA_ARGS__}) / sizeof(char *))

// NULL after reporting why.
static const char *temporary_object(Driver *driver, const char *name) {
    if (!driver->folder) {
        const char *root = getenv("TMPDIR");
        char *pattern =
            arena_format(driver->arena, "%s/cc65x-XXXXXX", root && *root ? root : "/tmp");
        hold_signals(&driver->signals);
        driver->folder = mkdtemp(pattern);
        if (!driver->folder) {
            release_signals(&driver->signals);
            report_error(driver->diagnostics, NOWHERE, "cannot make a folder in '%s': %s",
                         folder_of(driver->arena, pattern), strerror(errno));
            return NULL;
        }
    }
    const char *path = arena_format(driver->arena, "%s/%s", driver->folder, name);
    for (uint32_t number = driver->objects.count + 1; access(path, F_OK) == 0; number++)
        path = arena_format(driver->arena, "%s/%u-%s", driver->folder, number, name);
    VECTOR_PUSH(driver->arena, &driver->objects, path);
    return path;
}

static void remove_temporaries(const Driver *driver) {
    FOR_EACH (path, &driver->objects)
        unlink(*path);
    if (driver->folder) {
        rmdir(driver->folder);
        release_signals(&driver->signals);
    }
}

static bool assemble_source(Driver *driver, const CompileJob *job) {
    const CompilerOptions *options = &driver->options;
    Arena *arena = driver->arena;
    Strings command = {0};
    ADD_WORDS(arena, &command, "as65", "-t", options->code.target->name, "--cpu",
              cpu_name(options->code.cpu), "-o", job->object);
    FOR_EACH (folder, &options->code.include_folders)
        ADD_WORDS(arena, &command, "-I", *folder, "--bin-include-dir", *folder);
    add_words(arena, &command, options->warnings.at, options->warnings.count);
    if (options->is_silent)
        ADD_WORDS(arena, &command, "-W0");
    if (options->has_debug_info)
        ADD_WORDS(arena, &command, "-g");
    if (options->writes_rule && options->stage == STAGE_COMPILE)
        ADD_WORDS(arena, &command, "--create-dep",
                  options->rule_path ? options->rule_path
                                     : with_extension(arena, job->object, ".d"));
    add_words(arena, &command, options->for_as65.at, options->for_as65.count);
    ADD_WORDS(arena, &command, job->source.text);
    if (options->is_verbose)
        show_command(&command, driver->diagnostics);
    diagnostics_flush(driver->diagnostics);
    VECTOR_PUSH(arena, &command, NULL);
    return as65_run((int)command.count - 1, (char **)command.at, driver->diagnostics->sink) == 0;
}

// Each source has a count of errors and a memory of its own.
static bool translate_source(const Driver *driver, const CompileJob *job) {
    Diagnostics diagnostics = *driver->diagnostics;
    diagnostics_flush(driver->diagnostics);
    diagnostics.arena = arena_create_within(driver->arena);
    diagnostics.pending = NULL;
    diagnostics.sources = NULL;
    diagnostics.error_count = 0;
    bool is_done = compile_source(&driver->options, job, &diagnostics);
    diagnostics_flush(&diagnostics);
    arena_destroy(diagnostics.arena);
    return is_done;
}

static bool make_object(Driver *driver, Input source, Child *cpp) {
    const CompilerOptions *options = &driver->options;
    const char *plain_name = with_extension(driver->arena, basename(source.text), ".o");
    bool is_named = options->output && options->stage >= STAGE_COMPILE;
    CompileJob job = {source, is_named ? options->output : plain_name, .is_object_named = is_named,
                      .other_inputs = driver->input_files, .cpp = cpp};
    job.rule_name = job.object;
    if (options->stage == STAGE_LINK) {
        job.object = temporary_object(driver, plain_name);
        job.is_object_named = true;
        if (!job.object)
            return false;
        VECTOR_PUSH(driver->arena, &driver->link, job.object);
    }
    if (source.kind == INPUT_C && options->stage >= STAGE_COMPILE)
        record_command(driver->diagnostics, driver->recorded_words, source.text, job.object);
    if (source.kind != INPUT_ASSEMBLY)
        return translate_source(driver, &job);
    return options->stage < STAGE_COMPILE || assemble_source(driver, &job);
}

// ld65x knows only the objects, so it could not keep from writing over a source.
static bool check_output(const Driver *driver) {
    struct stat output, input;
    if (!driver->options.output || stat(driver->options.output, &output) != 0 ||
        !S_ISREG(output.st_mode))
        return true;
    FOR_EACH (path, &driver->input_files) {
        if (stat(*path, &input) == 0 && input.st_dev == output.st_dev &&
            input.st_ino == output.st_ino) {
            report_error(driver->diagnostics, NOWHERE, "cannot write '%s': it is also an input",
                         driver->options.output);
            return false;
        }
    }
    return true;
}

static bool link_program(const Driver *driver) {
    const CompilerOptions *options = &driver->options;
    Arena *arena = driver->arena;
    const char *folder = own_folder(driver->diagnostics);
    if (!folder)
        return false;
    Strings command = {0};
    ADD_WORDS(arena, &command, arena_format(arena, "%s/ld65x", folder));
    if (options->has_target)
        ADD_WORDS(arena, &command, "-t", options->code.target->name);
    if (options->output)
        ADD_WORDS(arena, &command, "-o", options->output);
    add_words(arena, &command, options->warnings.at,
              options->is_silent ? 0 : options->warnings.count);
    add_words(arena, &command, driver->link.at, driver->link.count);
    if (options->is_verbose)
        show_command(&command, driver->diagnostics);
    Contents printed = {0};
    bool is_linked =
        run_child(&command, &(Child){0}, options->is_silent, &printed, driver->diagnostics);
    if (printed.size)
        fwrite(printed.data, 1, printed.size, standard_output(driver->diagnostics));
    return is_linked;
}

// Starting cpp takes several times as long as compiling an ordinary source, so it is started early.
// What it says is read in the order of the sources.
static bool take_inputs(Driver *driver) {
    const Input *inputs = driver->options.inputs.at;
    uint32_t count = driver->options.inputs.count, ahead = 0, next = 0;
    Child *children = ARENA_ARRAY(driver->arena, Child, count);
    bool is_sound = true;
    for (; next < count && !(driver->folder && is_asked_to_end()); next++) {
        for (; count > 1 && ahead < count && ahead <= next + MOST_AHEAD; ahead++)
            if (inputs[ahead].kind == INPUT_C)
                start_preprocessing(&driver->options, inputs[ahead].text, &children[ahead],
                                    driver->diagnostics);
        if (inputs[next].kind < INPUT_LINKED)
            is_sound &= make_object(driver, inputs[next], &children[next]);
        else
            VECTOR_PUSH(driver->arena, &driver->link, inputs[next].text);
    }
    for (uint32_t i = 0; i < ahead; i++)
        abandon_child(&children[i]);
    return is_sound && next == count;
}

static bool build(Driver *driver) {
    FOR_EACH (input, &driver->options.inputs)
        if (input->kind != INPUT_LINKER_OPTION)
            VECTOR_PUSH(driver->arena, &driver->input_files, input->text);
    if (!check_output(driver))
        return false;
    bool is_sound = take_inputs(driver);
    is_sound = is_sound && (driver->options.stage != STAGE_LINK || link_program(driver));
    remove_temporaries(driver);
    return is_sound;
}

// Returns the exit status.
static int run(Diagnostics *diagnostics, int argc, char **argv) {
    Driver driver = {.arena = diagnostics->arena, .diagnostics = diagnostics};
    if (!expand_response_files(&argc, &argv, &driver.input_files, diagnostics))
        return EXIT_BAD_INPUT;
    driver.recorded_words = words_to_record(diagnostics, argc, argv);
    int status = EXIT_SUCCESS;
    if (parse_cc65x_options(&driver.options, argc, argv, diagnostics, &status) && !build(&driver))
        status = EXIT_BAD_INPUT;
    return finish_standard_output(diagnostics) ? status : EXIT_BAD_INPUT;
}

int cc65x_run(int argc, char **argv, Sink *sink) {
    return call_program("cc65x", run, argc, argv, sink);
}
