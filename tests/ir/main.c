// irtool FILE STEP...: reads a program of IR as text, and takes the steps in turn.
//
//     PASS          runs a pass of the table below, and verifies the result
//     print         prints every function; print=NAME just one
//     graph         prints the dominator, the loop's header and the frequency of each block
//     run           prints what the program does
//     check         fails if that is not what it did as it was written
//     write=FILE    writes it as an object, for ld65x; no pass may come before
#include "common/elf/object_file.h"
#include "common/ir/graph.h"
#include "common/ir/print.h"
#include "common/ir/verify.h"
#include "common/printer.h"
#include "ld65x/compile/loops/loops.h"
#include "ld65x/compile/ssa/ssa.h"
#include "ld65x/compile/whole/whole.h"
#include "ld65x/program/exports.h"
#include "ld65x/program/layout.h"
#include "ld65x/program/options.h"
#include "ld65x/program/target.h"
#include "ld65x/program/walk.h"
#include "tests/ir/interpret.h"
#include "tests/ir/parse.h"

#include <err.h>
#include <string.h>

// A pass has one of these forms.
typedef struct {
    const char *name;
    void (*on_program)(Compilation *);
    void (*on_id)(Compilation *, FunctionId);
    bool (*in_program)(const Compilation *, IrFunction *);
    bool (*alone)(IrFunction *);
    void (*plain)(IrFunction *);
} Pass;

#define PASS(form, function)                                                                       \
    { #function, .form = (function) }

static const Pass PASSES[] = {
    PASS(on_program, find_calls),
    PASS(on_program, optimise_whole_program),
    PASS(on_program, add_frames),
    PASS(plain, ir_tidy),
    PASS(plain, ir_compact),
    PASS(on_id, optimise_function),
    PASS(on_program, finish_addresses),
    PASS(on_id, clean_function),
    PASS(on_id, optimise_loops),
    PASS(alone, promote_slots),
    PASS(alone, number_values),
    PASS(alone, remove_dead_code),
    PASS(alone, clean_flow),
    PASS(alone, narrow_to_demanded_bits),
    PASS(alone, hoist_common_values),
    PASS(alone, sink_values),
    PASS(in_program, simplify),
    PASS(in_program, forward_loads),
    PASS(in_program, convert_pointers_to_offsets),
    PASS(in_program, eliminate_dead_stores),
    PASS(in_program, narrow_to_ranges),
    PASS(in_program, thread_branches),
    PASS(in_program, shape_addresses),
};

typedef struct {
    Compilation compilation;
    const char *as_written; // what it does
    bool has_static_frames;
} Tool;

static void verify(const Compilation *compilation, const char *step) {
    FOR_EACH (function, &compilation->functions) {
        const char *fault = function->ir ? ir_verify(compilation->arena, function->ir) : NULL;
        if (fault)
            errx(1, "after %s, in %s: %s", step, function->name, fault);
    }
}

static void run_pass(Compilation *compilation, const Pass *pass) {
    if (pass->on_program)
        pass->on_program(compilation);
    for (FunctionId id = 1; id < compilation->functions.count; id++) {
        IrFunction *function = function_at(compilation, id)->ir;
        if (function && pass->on_id)
            pass->on_id(compilation, id);
        if (function && pass->in_program)
            pass->in_program(compilation, function);
        if (function && pass->alone)
            pass->alone(function);
        if (function && pass->plain)
            pass->plain(function);
    }
    verify(compilation, pass->name);
}

// Values are numbered afresh, so that the text does not depend on how the passes came by them.
static void print(const Compilation *compilation, const char *name) {
    FOR_EACH (function, &compilation->functions)
        if (function->ir && (!name || strcmp(name, function->name) == 0)) {
            IrFunction *copy = ir_clone_function(compilation->arena, function->ir);
            ir_compact(copy);
            ir_print(stdout, &compilation->link->program, copy);
        }
}

static void print_graph(Arena *arena, IrFunction *function) {
    IrGraph graph = ir_graph(arena, function);
    ir_estimate_frequencies(function, &graph);
    FOR_EACH (id, &graph.order)
        printf("b%u: dominator b%u, loop b%u, frequency %.3g\n", *id, graph.dominator[*id],
               graph.loops.at[graph.loop[*id]].header, (double)ir_block(function, *id)->frequency);
}

static void write_object(const Link *link, const char *path) {
    Outputs outputs = {.arena = link->arena, .diagnostics = link->diagnostics};
    if (!object_write(&link->program, &outputs, path) || !outputs_commit(&outputs))
        errx(1, "cannot write %s", path);
}

static const char *value_after(const char *step, const char *prefix) {
    return strncmp(step, prefix, strlen(prefix)) == 0 ? step + strlen(prefix) : NULL;
}

static void take_step(Tool *tool, const char *step) {
    Compilation *compilation = &tool->compilation;
    for (size_t i = 0; i < COUNT_OF(PASSES); i++)
        if (strcmp(step, PASSES[i].name) == 0) {
            run_pass(compilation, &PASSES[i]);
            tool->has_static_frames |= strcmp(step, "add_frames") == 0;
            return;
        }
    if (strcmp(step, "print") == 0 || value_after(step, "print=")) {
        print(compilation, value_after(step, "print="));
    } else if (strcmp(step, "graph") == 0) {
        FOR_EACH (function, &compilation->functions)
            if (function->ir)
                print_graph(compilation->arena, function->ir);
    } else if (strcmp(step, "run") == 0) {
        fputs(interpret(compilation->arena, compilation, tool->has_static_frames), stdout);
    } else if (strcmp(step, "check") == 0) {
        const char *now = interpret(compilation->arena, compilation, tool->has_static_frames);
        if (strcmp(now, tool->as_written) != 0)
            errx(1, "it did\n%sand now does\n%s", tool->as_written, now);
    } else if (value_after(step, "write=")) {
        write_object(compilation->link, value_after(step, "write="));
    } else {
        errx(2, "there is no step '%s'", step);
    }
}

// The library is not there, so what passes may ask of it becomes names of assembly.
static void add_runtime(Link *link) {
    static const char *const NAMES[] = {STACK_POINTER, STACK_LIMIT, STACK_ROOM, STACK_OVERFLOW};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        Symbol symbol = {NAMES[i], .kind = SYMBOL_CONSTANT, .flags = SYMBOL_ZEROPAGE};
        export_symbol(link, object_add_symbol(&link->program, symbol));
        object_add_symbol(&link->program, (Symbol){"", .kind = SYMBOL_CONSTANT}); // a second byte
    }
}

int main(int argc, char **argv) {
    if (argc < 2)
        errx(2, "usage: irtool FILE STEP...");
    setvbuf(stdout, NULL, _IOLBF, 0);
    Arena *arena = arena_create();
    DiagnosticPrinter printer;
    printer_open(&printer, stderr, stdout);
    Diagnostics diagnostics = {arena, "irtool", .sink = &printer.sink};
    Link link = {arena, &diagnostics, &(Options){0}, &(Layout){0},
                 .exports = exports_create(arena)};
    object_init(&link.program, arena);
    diagnostics.origins = &link.program.origins;
    Tool tool = {.compilation = {.link = &link, .arena = arena}};
    Compilation *compilation = &tool.compilation;
    VECTOR_PUSH(arena, &compilation->functions, (Function){0});
    VECTOR_PUSH(arena, &compilation->globals, (Global){0});
    VECTOR_PUSH(arena, &compilation->storage, (Storage){0});
    add_runtime(&link);
    parse_program(compilation, argv[1]);
    link.unit_capacity = link.program.units.count;
    link.units = ARENA_ARRAY(arena, LinkedUnit, link.unit_capacity);
    link.workspace = workspace_create(&link);
    verify(compilation, "reading");
    for (int i = 2; i < argc && !tool.as_written; i++)
        if (strcmp(argv[i], "check") == 0)
            tool.as_written = interpret(arena, compilation, false);
    for (int i = 2; i < argc; i++)
        take_step(&tool, argv[i]);
    diagnostics_flush(&diagnostics);
    printer_close(&printer);
    arena_destroy(arena);
    return diagnostics.error_count > 0;
}
