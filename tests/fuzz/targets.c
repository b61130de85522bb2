// What is done with each kind of fuzzed file. $FUZZ_TARGET names the kind.
//
// The first byte of an input chooses among options, and the rest is the file. Whatever one program
// writes, the next must be able to read.
#include "tests/fuzz/commands.h"
#include "tests/fuzz/scratch.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// Takes one of the options, and leaves the rest of the choice for the next list.
#define CHOOSE(choice, options) ((options)[take_digit(choice, COUNT_OF(options))])

static size_t take_digit(size_t *choice, size_t base) {
    size_t digit = *choice % base;
    *choice /= base;
    return digit;
}

static const char *const LINKERS[] = {
    "ld65x -t sim65 -O --lint", "ld65x -C any.cfg",        "ld65x --module",
    "ld65x -t c64 -Os",         "ld65x -t nes -Os --lint", "ld65 -C any.cfg --lint",
    "ld65x -t atari",           "ld65x -S 0x1000",         "ld65x -t nes-mmc3 -O",
};

static const char ANY_LAYOUT[] =
    "MEMORY { ZP: start = 2, size = $fe, file = \"\"; RAM: start = $200, size = $f000; }\n"
    "SEGMENTS { ZEROPAGE: load = ZP, type = zp; CODE: load = RAM, define = yes;\n"
    "  RODATA: load = RAM, align = 256; DATA: load = RAM; BSS: load = RAM, type = bss; }\n"
    "FEATURES { CONDES: type = constructor, segment = RODATA, label = first, count = firsts; }\n";

// Objects have the first three views, and modules the first two.
static const char *const VIEWS[] = {
    "",
    "--json",
    "--listing",
    "--calls",
    "--dot",
    "--html",
    "--labels vice",
    "--labels mesen",
    "--labels fceux",
    "--why main",
    "--diff in",
    "--why main.s:main",
    "--why count",
    "--contract main",
    "--adopt main",
};
enum {
    MODULE_VIEWS = 2,
    OBJECT_VIEWS = 3,
};

// A link that overflows fails, but still leaves a map.
static void link_and_map(const char *linker, const char *inputs) {
    put_file_text("any.cfg", ANY_LAYOUT);
    bool linked = attempt("%s -o out -vm -m map -Ln labels --dbgfile debug %s", linker, inputs);
    if (linked || access("out.elf", F_OK) == 0)
        demand("map65 --json out.elf");
    if (linked && strstr(linker, "--module"))
        demand("map65 out");
}

static void assemble_and_link(const char *assembler, const char *options, const char *linker) {
    if (!attempt("%s %s -o in.o -l listing --create-dep rule in", assembler, options))
        return;
    demand("map65 --listing in.o");
    demand("lib65 rcs in.a in.o");
    attempt("lib65 --interface in.o");
    link_and_map(linker, "in.o");
}

static void fuzz_source(size_t choice) {
    static const char *const ASSEMBLERS[] = {"as65", "ca65"};
    static const char *const OPTIONS[] = {"", "-g -U --cpu 65c02", "--checks -t c64",
                                          "-g -i --cpu 6502x"};
    const char *linker = CHOOSE(&choice, LINKERS), *options = CHOOSE(&choice, OPTIONS);
    put_file_text("part.inc", ".ifndef part\npart = 1\n.endif\n nop\n");
    assemble_and_link(CHOOSE(&choice, ASSEMBLERS), options, linker);
}

// It is taken for cpp's output, so no other program runs.
static void fuzz_c(size_t choice) {
    static const char *const OPTIONS[] = {"-O0 -Wall -Wextra", "-O2", "-Os -t c64",
                                          "-O2 --cpu 65c02"};
    const char *linker = CHOOSE(&choice, LINKERS);
    if (!attempt("cc65x %s -c -MD -o in.o -x cpp-output in", CHOOSE(&choice, OPTIONS)))
        return;
    demand("map65 --listing in.o");
    attempt("lib65 --interface in.o");
    link_and_map(linker, "in.o");
}

// A layout must place every segment of the program, so the first of these asks least.
static const char *const LAID_OUT[] = {
    "main .proc\n jne main\n .endproc\n",

    "main .proc\ncount .ztemp 1\nspare .temp 2\n lda text\n sta count\n sta spare\n"
    " show ([count])\n .endproc\nshow .proc 8:x\n stx seen\n .endproc\n"
    " .section\ntext .byte 1, 2\n .ends\n .section\nseen .res 1\n .ends\n",

    " .export main\n .constructor main\n .zeropage\npointer: .res 2\n .bss\nbuffer: .res 300\n"
    " .data\nvector: .word main, buffer\n .rodata\ntable: .byte <main, >vector\n"
    " .code\nmain: lda (pointer),y\n sta buffer\n lda table\n jmp (vector)\n",

    "main .proc in:BANK0\n jsr level\n .endproc\nlevel .proc in:BANK1\n jsr read\n .endproc\n"
    "read .proc\n .with text\n lda text\n .endwith\n .endproc\n"
    " .section far\ntext .byte 1\n .ends\n",
};

static void fuzz_layout(size_t choice) {
    static const char *const LAYOUT_LINKERS[] = {"ld65x -C in",
                                                 "ld65 -S 0x400 -C in",
                                                 "ld65x -t sim65 -C in",
                                                 "ld65x -t nes -C in",
                                                 "ld65x -t nes-uxrom -C in",
                                                 "ld65x -t nes-mmc1 -C in",
                                                 "ld65x -t c64-magicdesk -C in",
                                                 "ld65x -t atari-xegs -C in"};
    put_file_text("main.s", CHOOSE(&choice, LAID_OUT));
    demand("as65 main.s");
    link_and_map(CHOOSE(&choice, LAYOUT_LINKERS), "main.o");
}

// map65 and lib65 read first, from memory whose edges ASan can see. ld65x maps its inputs.
static void fuzz_object(size_t choice) {
    attempt("map65 %s in", VIEWS[choice % OBJECT_VIEWS]);
    attempt("lib65 --interface in");
    if (attempt("lib65 rcs in.a in"))
        demand("lib65 t in.a");
    const char *linker = CHOOSE(&choice, LINKERS);
    link_and_map(linker, choice % 2 ? "--allow-multiple-definition in in" : "in");
}

static void fuzz_archive(size_t choice) {
    attempt("lib65 tv in");
    attempt("lib65 --interface in");
    put_file_text("caller.s", " .import main\n .export start\nstart: jmp main\n");
    demand("ca65 caller.s");
    const char *linker = CHOOSE(&choice, LINKERS);
    link_and_map(linker, choice % 2 ? "caller.o in" : "in");
    if (attempt("%s in caller.o", choice / 2 % 2 ? "ar65 a" : "lib65 r"))
        demand("lib65 d in caller.o");
    attempt("lib65 qcL whole.a in");
    attempt("lib65 rcT thin.a in");
    attempt("lib65 x in");
}

static void fuzz_module(size_t choice) {
    attempt("map65 %s in", VIEWS[choice % MODULE_VIEWS]);
}

static void fuzz_linked(size_t choice) {
    attempt("map65 %s in", CHOOSE(&choice, VIEWS));
}

// The words of a response file; and a list of FCEUX's, which is read before it is replaced.
static void fuzz_words(size_t choice) {
    if (choice % 2) {
        put_file_text("empty.a", "!<arch>\n");
        attempt("lib65 t empty.a -- @in");
        return;
    }
    put_file_text("main.s", LAID_OUT[1]);
    demand("as65 main.s");
    demand("ld65x -t nes -o out main.o");
    if (rename("in", "out.ram.nl") == 0)
        demand("map65 --labels fceux out.elf");
}

// The seeds are profiles of this program, so their routines are found in it.
static void fuzz_profile(size_t choice) {
    static const char *const OPTIONS[] = {"-t sim65", "-t sim65 -O", "-t nes -O", "-C any.cfg"};
    put_file_text("any.cfg", ANY_LAYOUT);
    put_file_text("main.s", "main .proc\nsum .temp 1\n ldx #200\nnext jsr add\n sta sum\n dex\n"
                            " bne next\n lda sum\n .endproc\nadd .proc\n adc table,x\n .endproc\n"
                            " .section\ntable .res 256, 1\n .ends\n");
    demand("as65 main.s");
    demand("ld65x -t sim65 -o out main.o");
    if (attempt("map65 --html --profile in out.elf"))
        demand("ld65x %s --profile in -o out main.o", CHOOSE(&choice, OPTIONS));
}

// A linked file or an image, of any machine.
static void fuzz_run(size_t choice) {
    static const char *const OPTIONS[] = {
        "-x 20000",
        "-x 2000 --trace --peek main --peek 0-20",
        "-x 100000 --no-check --cpu 6502x",
        "-x 20000 --profile profile --coverage coverage",
        "-x 2000 --interrupt-everywhere",
        "-x 5000 --test",
    };
    survive("run65 %s in", CHOOSE(&choice, OPTIONS));
}

static void fuzz_input(size_t choice) {
    static const char *const MACHINES[] = {"nes", "c64"};
    put_file_text("main.s", "main .proc\nwait inx\n jmp wait\n .endproc\n");
    demand("as65 main.s");
    demand("ld65x -t %s -o out main.o", CHOOSE(&choice, MACHINES));
    attempt("run65 --no-check --frames 4 --input in out");
}

typedef void Target(size_t choice);

// Objects of both kinds take the same commands, but each has its own seeds and its own time.
static const struct {
    const char *name;
    Target *fuzz;
} TARGETS[] = {
    {"source", fuzz_source}, {"layout", fuzz_layout},   {"object", fuzz_object},
    {"cc65", fuzz_object},   {"archive", fuzz_archive}, {"module", fuzz_module},
    {"linked", fuzz_linked}, {"words", fuzz_words},     {"profile", fuzz_profile},
    {"run", fuzz_run},       {"input", fuzz_input},     {"c", fuzz_c},
};

static Target *chosen_target(void) {
    const char *name = getenv("FUZZ_TARGET");
    for (size_t i = 0; name && i < COUNT_OF(TARGETS); i++)
        if (strcmp(TARGETS[i].name, name) == 0)
            return TARGETS[i].fuzz;
    finding("FUZZ_TARGET must name a target of tests/fuzz/targets.c");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Target *fuzz = chosen_target();
    // Messages quote the input, and the fuzzer learns these words from the search for them.
    if (!size || memmem(data, size, INTERNAL_FAULT, strlen(INTERNAL_FAULT)))
        return 0;
    Scratch scratch = scratch_enter();
    put_file("in", data + 1, size - 1);
    fuzz(data[0]);
    scratch_leave(scratch);
    return 0;
}
