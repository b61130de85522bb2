// Raises an IRQ and an NMI before every instruction of the loader's calls, which begin with D set.
#include "tests/modules/tests.h"

#include <err.h>
#include <string.h>

enum {
    MOST_HANDLER_STEPS = 400,
    FIRST = 0x21c7,
};

typedef struct {
    Host host; // first, so that the hook can find the rest
    bool has_base;
    bool may_answer, may_fail; // of a call to plug
    unsigned answered, failed;
} Watch;

static void interrupt(Watch *watch, bool is_nmi) {
    Host *host = &watch->host;
    Core *core = &host->board.core;
    uint16_t pc = core->pc;
    uint8_t s = core->s;
    set_word(core->memory + ANSWERS, 0);
    if (is_nmi)
        board_nmi(core);
    else
        board_irq(core);
    for (unsigned steps = 0; core->pc != pc || core->s != s; steps++)
        if (!board_step(core) || steps == MOST_HANDLER_STEPS)
            errx(1, "%s: a handler goes astray at $%04X", host->doing, pc);
    uint8_t plug = core->memory[ANSWERS], base = core->memory[ANSWERS + 1];
    bool answered = watch->may_answer && (plug != NOT_LOADED || !watch->may_fail);
    expect(host, "what a handler gets from plug", plug, answered ? PLUG_ANSWER : NOT_LOADED);
    if (watch->has_base || base != NOT_LOADED)
        expect(host, "what a handler gets from base", base, BASE_ANSWER);
    watch->answered += answered;
    watch->failed += !answered;
}

static void interrupt_twice(Host *host) {
    if (!(host->board.core.p & P_IRQ_MASK))
        interrupt((Watch *)host, false);
    interrupt((Watch *)host, true);
}

static void begin(Watch *watch, const char *doing) {
    watch->host.doing = doing;
    watch->may_answer = watch->may_fail = true;
}

static void expect_plug(Watch *watch, bool is_loaded) {
    watch->may_answer = is_loaded;
    watch->may_fail = !is_loaded;
    expect(&watch->host, "plug.run", host_call(&watch->host, RUN_PLUG),
           is_loaded ? PLUG_ANSWER : NOT_LOADED);
}

static void load_and_unload(Watch *watch, Command way, Contents plug) {
    Host *host = &watch->host;
    host->doing = "reading half a module";
    if (host->can_read)
        expect(host, "the code", host_load(host, READ, (Contents){plug.data, plug.size / 2}),
               STREAM_ENDED);
    begin(watch, "loading");
    expect(host, "the code", host_load(host, way, plug), LOADED);
    expect_plug(watch, true);
    begin(watch, "unloading");
    expect(host, "the code", host_unload(host), LOADED);
    expect_plug(watch, false);
}

void test_interrupts(Arena *arena, bool is_in_rom) {
    Contents base = file_contents(arena, "base.o65"), plug = file_contents(arena, "plug.o65");
    Range memory = {FIRST, FIRST + memory_size(base) + memory_size(plug)};
    Range zero_page = {0xf0, 0x100};
    Watch *watch = ARENA_NEW(arena, Watch);
    Host *host = &watch->host;
    host_start(host, arena, is_in_rom);
    host_allow(host, memory);
    host_allow(host, zero_page);
    host->flags = P_DECIMAL;
    host->board.scribbles = true;
    // A program in ROM has no slots until the first init has made them.
    if (is_in_rom)
        host_init(host, memory, zero_page);
    host->before_step = interrupt_twice;
    host_init(host, memory, zero_page);
    expect_plug(watch, false);
    expect(host, "the code", host_load(host, LOAD, base), LOADED);
    watch->has_base = true;
    load_and_unload(watch, LOAD, plug);
    load_and_unload(watch, host->can_read ? READ : LOAD, plug);

    begin(watch, "starting afresh while modules are resident");
    expect(host, "the code", host_load(host, LOAD, plug), LOADED);
    watch->has_base = false;
    host_init(host, memory, zero_page);
    expect_plug(watch, false);
    printf("%u interrupts reached the export, and %u the check\n", watch->answered, watch->failed);
}
