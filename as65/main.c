// One run of as65: reads the options, assembles the source, and writes the object, the listing and
// the rule that tells Make which files the object was made from. It writes all of them or none.
#include "as65/as65.h"
#include "as65/assembler.h"
#include "common/arguments.h"
#include "common/compile_commands.h"
#include "common/elf/object_file.h"
#include "common/make_rule.h"
#include "common/summary.h"

#include <stdlib.h>
#include <string.h>

static bool draft_dependencies(Assembler *as, Outputs *outputs, const char *path, bool is_full) {
    if (!path)
        return true;
    MakeRule rule = {.has_empty_rules = true};
    VECTOR_PUSH(as->arena, &rule.targets, as->options->object);
    FOR_EACH (file, &as->text.files)
        VECTOR_PUSH(as->arena, &rule.files, text_of(as, *file));
    FOR_EACH (file, &as->text.described_files)
        if (is_full && !word_of(as, *file)->is_input)
            VECTOR_PUSH(as->arena, &rule.files, text_of(as, *file));
    FILE *stream = outputs_open(outputs, path);
    return stream && write_make_rule(&rule, stream, as->diagnostics);
}

// ca65 writes over whatever has the name, and so does its stand-in.
static bool may_write_object(const Assembler *as, Outputs *outputs) {
    const Options *options = as->options;
    if (!options->has_default_object || options->is_ca65 ||
        is_written_in_place(as->arena, options->object))
        return true;
    const char *reason = why_spared(outputs, options->object, is_own_object, NULL);
    if (reason) {
        report_unwritable(outputs, options->object, reason);
        report_note(as->diagnostics, NOWHERE, "name the object with -o");
    }
    return !reason;
}

// The first run has given the warnings.
static Assembler *assemble_without_tests(const Assembler *as) {
    Diagnostics *diagnostics = as->diagnostics;
    memset(diagnostics->silenced, true, sizeof diagnostics->silenced);
    diagnostics->sources = NULL;
    Assembler *plain = ARENA_NEW(as->arena, Assembler);
    assemble(plain, as->options, diagnostics, as);
    if (diagnostics->error_count)
        report_note(diagnostics, NOWHERE, "the source must also assemble without its tests");
    else
        summarize_procs(&plain->object);
    return plain;
}

static bool write_object(const Assembler *as, const Assembler *plain, Outputs *outputs) {
    const char *path = as->options->object;
    return may_write_object(as, outputs) &&
           (plain ? object_write_with_tests(&plain->object, &as->object, outputs, path)
                  : object_write(&as->object, outputs, path));
}

// `plain` is NULL unless the source has tests.
// No output is opened until all inputs are known, since it may not be one of them.
static bool write_outputs(Assembler *as, const Assembler *plain, Strings response_files) {
    Outputs outputs = {as->arena, as->diagnostics, .inputs = response_files};
    FOR_EACH (file, &as->text.files)
        VECTOR_PUSH(as->arena, &outputs.inputs, text_of(as, *file));
    const Options *options = as->options;
    FILE *listing = options->listing ? outputs_open(&outputs, options->listing) : NULL;
    if (listing)
        write_listing(as, listing);
    if ((listing || !options->listing) &&
        draft_dependencies(as, &outputs, options->dependencies, false) &&
        draft_dependencies(as, &outputs, options->full_dependencies, true) &&
        write_object(as, plain, &outputs))
        return outputs_commit(&outputs);
    outputs_discard(&outputs);
    return false;
}

// Returns the exit status.
static int run(Diagnostics *diagnostics, int argc, char **argv) {
    Strings response_files = {0};
    if (!expand_response_files(&argc, &argv, &response_files, diagnostics))
        return EXIT_BAD_INPUT;
    Options options;
    int status = EXIT_SUCCESS;
    Strings words = words_to_record(diagnostics, argc, argv);
    if (!parse_as65_options(&options, argc, argv, diagnostics, &status))
        return finish_standard_output(diagnostics) ? status : EXIT_BAD_INPUT;
    record_command(diagnostics, words, options.source, options.object);
    Assembler *as = assemble_for_its_version(&options, diagnostics);
    if (!finish_standard_output(diagnostics) || diagnostics->error_count)
        return EXIT_BAD_INPUT;
    summarize_procs(&as->object);
    const Assembler *plain = as->code.test_count ? assemble_without_tests(as) : NULL;
    return !diagnostics->error_count && write_outputs(as, plain, response_files) ? EXIT_SUCCESS
                                                                                 : EXIT_BAD_INPUT;
}

int as65_run(int argc, char **argv, Sink *sink) {
    return call_program("as65", run, argc, argv, sink);
}

void as65_assemble(const InlineAssembly *assembly, Object *object, Strings *files,
                   Diagnostics *diagnostics) {
    Options options = {.source = assembly->path,
                       .include_folders = assembly->include_folders,
                       .binary_folders = assembly->include_folders,
                       .inline_assembly = assembly,
                       .inline_origins = &object->origins,
                       .cpu = assembly->cpu};
    choose_target(&options, diagnostics->arena, assembly->target);
    Assembler *as = ARENA_NEW(diagnostics->arena, Assembler);
    assemble(as, &options, diagnostics, NULL);
    if (!diagnostics->error_count)
        summarize_procs(&as->object);
    FOR_EACH (file, &as->text.files)
        VECTOR_PUSH(as->arena, files, text_of(as, *file));
    as->object.files.at[0].cpus |= (CpuSet)assembly->cpu;
    *object = as->object;
    diagnostics->origins = &object->origins;
}
