#include "ld65x/compile/compile.h"

#include "common/ir/print.h"
#include "common/ir/verify.h"
#include "ld65x/compile/columns/columns.h"
#include "ld65x/compile/core/conventions.h"
#include "ld65x/compile/declarations.h"
#include "ld65x/compile/emit/crowds.h"
#include "ld65x/compile/emit/emit.h"
#include "ld65x/compile/expand/expand.h"
#include "ld65x/compile/far.h"
#include "ld65x/compile/formats/formats.h"
#include "ld65x/compile/gather.h"
#include "ld65x/compile/loops/loops.h"
#include "ld65x/compile/select/select.h"
#include "ld65x/compile/ssa/ssa.h"
#include "ld65x/compile/start.h"
#include "ld65x/compile/whole/whole.h"
#include "ld65x/compile/zeropage.h"
#include "ld65x/program/options.h"
#include "ld65x/program/passes.h"

#include <limits.h>
#include <stdlib.h>

typedef struct {
    const char *name;
    void (*run)(Compilation *);
    void (*run_on_each)(Compilation *, FunctionId); // callees first
    const char *summary;
    bool is_optional; // the program is right without it
} Pass;

#define WHOLE(name, run, ...)                                                                      \
    { name, run, NULL, __VA_ARGS__ }
#define EACH(name, run, ...)                                                                       \
    { name, NULL, run, __VA_ARGS__ }

static void lay_out_columns(Compilation *compilation) {
    if (split_into_columns(compilation))
        find_calls(compilation);
}

static const Pass PASSES[] = {
    WHOLE("c-declarations", check_declarations, "compare the declarations of each name", false),
    WHOLE("c-far", lower_far_accesses, "take the bank out of each far access", false),
    WHOLE("c-gather", gather, "list functions and globals, and find what assembly names", false),
    WHOLE("c-profile", take_profile, "find the counts of each line, under --profile", true),
    WHOLE("c-formats", trim_formatting, "drop the conversions that no format needs", true),
    WHOLE("c-calls", find_calls, "find who calls whom, and what each call may do", false),
    WHOLE("c-columns", lay_out_columns, "split arrays by byte, and make indexes of pointers", true),
    EACH("c-scalars", optimise_function, "optimise each function", true),
    WHOLE("c-whole", optimise_whole_program, "inline, and carry facts across calls", true),
    WHOLE("c-pointers", pack_pointer_calls, "let pointers to functions cross modules", false),
    WHOLE("c-addresses", finish_addresses, "give the last addresses their shapes", true),
    EACH("c-loops", optimise_loops, "optimise loops", true),
    WHOLE("c-expand", expand_operations, "replace the operations that the 6502 lacks", false),
    EACH("c-clean", clean_function, "simplify what that has made", true),
    EACH("c-exits", separate_addresses, "compute after a loop what is needed after it", true),
    WHOLE("c-calls-again", find_calls, "find the calls again", false),
    WHOLE("c-frames", add_frames, "give recursive functions their frames", false),
    WHOLE("c-zeropage", move_globals_to_zeropage, "move the hottest globals to zero page", true),
    WHOLE("c-conventions", choose_conventions, "choose where arguments and results go", false),
    EACH("c-select", select_code, "choose instructions and registers", false),
    WHOLE("c-share", share_out_zeropage, "see that the pointers fit in zero page", false),
    WHOLE("c-crowds", merge_crowded_storage, "merge temporaries where hundreds are live", true),
    WHOLE("c-emit", emit_functions, "make items and temporaries", false),
    WHOLE("c-start", write_start, "give static storage its first values", false),
};

bool is_compiler_pass(const char *name) {
    for (size_t i = 0; i < COUNT_OF(PASSES); i++)
        if (strcmp(PASSES[i].name, name) == 0)
            return true;
    return false;
}

void list_compiler_passes(FILE *out) {
    for (size_t i = 0; i < COUNT_OF(PASSES); i++)
        fprintf(out, "%-*swithin compile: %s\n", PASS_NAME_WIDTH, PASSES[i].name,
                PASSES[i].summary);
}

// What --debug-c asks for: words between commas.
typedef struct {
    const char *words; // with a comma before and after each
    unsigned long steps_left;
} Debugging;

static Debugging read_debugging(const Link *link) {
    const char *option = link->options->c_debugging;
    Debugging debugging = {option ? arena_format(link->arena, ",%s,", option) : "", ULONG_MAX};
    const char *limit = strstr(debugging.words, ",steps=");
    if (limit)
        debugging.steps_left = strtoul(limit + strlen(",steps="), NULL, 0);
    return debugging;
}

static bool asks_for(const Compilation *compilation, const Debugging *debugging, const char *prefix,
                     const char *name) {
    return *debugging->words &&
           strstr(debugging->words, arena_format(compilation->arena, ",%s%s,", prefix, name));
}

// One optional pass on one function, or on the whole program, is a step.
static bool takes_step(const Compilation *compilation, Debugging *debugging, const Pass *pass,
                       const char *function) {
    if (!pass->is_optional)
        return true;
    if (!debugging->steps_left || asks_for(compilation, debugging, "no-", pass->name))
        return false;
    if (!--debugging->steps_left)
        report_remark(compilation->link->diagnostics, "the last step is %s on %s", pass->name,
                      function);
    return true;
}

static void verify_functions(const Compilation *compilation, const Pass *pass) {
    Arena *arena = arena_create_within(compilation->arena);
    FOR_EACH (function, &compilation->functions) {
        const char *fault = function->ir ? ir_verify(arena, function->ir) : NULL;
        if (fault)
            report_error(compilation->link->diagnostics, function->ir->where,
                         "after %s, the IR of '%s' is wrong: %s", pass->name, function->name,
                         arena_format(compilation->link->arena, "%s", fault));
    }
    arena_destroy(arena);
}

static void dump_functions(const Compilation *compilation, const Pass *pass) {
    FILE *out = standard_output(compilation->link->diagnostics);
    fprintf(out, "; after %s\n", pass->name);
    FOR_EACH (function, &compilation->functions) {
        if (!function->ir)
            continue;
        fputc('\n', out);
        ir_print(out, &compilation->link->program,
                 function->bytes ? function->bytes : function->ir);
    }
}

static void run_pass(Compilation *compilation, Debugging *debugging, const Pass *pass) {
    Link *link = compilation->link;
    double start = begin_timing(link);
    if (pass->run && takes_step(compilation, debugging, pass, "the whole program"))
        pass->run(compilation);
    for (uint32_t i = 0; pass->run_on_each && i < compilation->order.count; i++) {
        const Function *function = function_at(compilation, compilation->order.at[i]);
        if (function->ir && takes_step(compilation, debugging, pass, function->name))
            pass->run_on_each(compilation, compilation->order.at[i]);
    }
    end_timing(link, pass->name, start);
    if (link->options->dump_after && strcmp(link->options->dump_after, pass->name) == 0)
        dump_functions(compilation, pass);
    if (asks_for(compilation, debugging, "", "verify"))
        verify_functions(compilation, pass);
}

void compile_program(Link *link) {
    Arena *arena = arena_create_within(link->arena);
    Compilation compilation;
    start_compilation(&compilation, link, arena);
    Debugging debugging = read_debugging(link);
    for (size_t i = 0; i < COUNT_OF(PASSES) && !link_has_failed(link); i++)
        run_pass(&compilation, &debugging, &PASSES[i]);
    arena_destroy(arena);
}
