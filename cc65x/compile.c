#include "cc65x/compile.h"

#include "cc65x/parse/parse.h"
#include "cc65x/preprocess.h"
#include "common/elf/object_file.h"

#include <errno.h>
#include <string.h>

const char *with_extension(Arena *arena, const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    size_t length = dot && !strchr(dot, '/') ? (size_t)(dot - path) : strlen(path);
    return arena_format(arena, "%.*s%s", (int)length, path, extension);
}

static bool read_source(const CompilerOptions *options, const CompileJob *job, Contents *text,
                        Diagnostics *diagnostics) {
    Input source = job->source;
    if (source.kind == INPUT_C)
        return preprocess(options, source.text, job->cpp, text, diagnostics);
    if (read_text_file(diagnostics->arena, source.text, text))
        return true;
    report_error(diagnostics, NOWHERE, "cannot read '%s': %s", source.text, read_failure(errno));
    return false;
}

static bool translate(const CompilerOptions *options, const char *source, Contents text,
                      Lowered *lowered, Diagnostics *diagnostics) {
    Origins *origins = ARENA_NEW(diagnostics->arena, Origins);
    const TranslationUnit *tree = parse_translation_unit(
        diagnostics->arena, text.data, text.size,
        &(ParseOptions){source, options->code.target->charset}, origins, diagnostics);
    LowerOptions code = options->code;
    code.source = source;
    return tree && lower_translation_unit(tree, origins, &code, diagnostics, lowered);
}

// NULL stands for standard output.
static FILE *open_output(Outputs *outputs, const char *path) {
    return path && strcmp(path, "-") != 0 ? outputs_open(outputs, path)
                                          : standard_output(outputs->diagnostics);
}

static bool draft_rule(const CompilerOptions *options, const CompileJob *job, Strings files,
                       Outputs *outputs) {
    bool is_alone = options->stage == STAGE_LIST_FILES;
    if (!is_alone && !options->writes_rule)
        return true;
    MakeRule rule = options->rule;
    rule.files = files;
    if (!rule.targets.count && !rule.spelled_targets.count)
        VECTOR_PUSH(outputs->arena, &rule.targets, job->rule_name);
    const char *path =
        is_alone ? options->output : with_extension(outputs->arena, job->rule_name, ".d");
    FILE *stream = open_output(outputs, options->rule_path ? options->rule_path : path);
    return stream && write_make_rule(&rule, stream, outputs->diagnostics);
}

static bool draft_object(const CompileJob *job, const Lowered *lowered, Outputs *outputs) {
    const char *reason = job->is_object_named || is_written_in_place(outputs->arena, job->object)
                             ? NULL
                             : why_spared(outputs, job->object, is_own_object, NULL);
    if (reason) {
        report_unwritable(outputs, job->object, reason);
        report_note(outputs->diagnostics, NOWHERE, "name the object with -o");
        return false;
    }
    return lowered->with_tests ? object_write_with_tests(&lowered->object, lowered->with_tests,
                                                         outputs, job->object)
                               : object_write(&lowered->object, outputs, job->object);
}

static bool draft_text(const CompilerOptions *options, Contents text, Outputs *outputs) {
    FILE *stream = open_output(outputs, options->output);
    if (stream)
        fwrite(text.data, 1, text.size, stream);
    return stream;
}

static Strings files_read(Arena *arena, const CompileJob *job, Contents text,
                          const Lowered *lowered, bool with_system_headers) {
    Strings files = {0};
    if (strcmp(job->source.text, "-") != 0)
        VECTOR_PUSH(arena, &files, job->source.text);
    list_included_files(arena, text, with_system_headers, &files);
    FOR_EACH (path, &lowered->assembly_files)
        VECTOR_PUSH(arena, &files, *path);
    return files;
}

bool compile_source(const CompilerOptions *options, const CompileJob *job,
                    Diagnostics *diagnostics) {
    Arena *arena = diagnostics->arena;
    Contents text;
    Lowered *lowered = ARENA_NEW(arena, Lowered);
    if (!read_source(options, job, &text, diagnostics) ||
        (options->stage >= STAGE_CHECK &&
         !translate(options, job->source.text, text, lowered, diagnostics)))
        return false;
    Outputs outputs = {arena, diagnostics, .inputs = files_read(arena, job, text, lowered, true)};
    FOR_EACH (path, &job->other_inputs)
        VECTOR_PUSH(arena, &outputs.inputs, *path);
    Strings named = files_read(arena, job, text, lowered, options->lists_library_headers);
    if (draft_rule(options, job, named, &outputs) &&
        (options->stage != STAGE_PREPROCESS || draft_text(options, text, &outputs)) &&
        (options->stage < STAGE_COMPILE || draft_object(job, lowered, &outputs)))
        return outputs_commit(&outputs);
    outputs_discard(&outputs);
    return false;
}
