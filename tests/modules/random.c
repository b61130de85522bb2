// Loads random modules at random addresses. The oracles are reloc65 for the bytes, and a static
// link of the same objects for what they compute.
#include "tests/cpu/sim65.h"
#include "tests/modules/source.h"
#include "tests/modules/tests.h"

#include <err.h>
#include <string.h>

enum {
    PLACINGS = 4,
    MODE = 6, // in the header
    MOST_CYCLES = 20000000,
};

typedef struct {
    Arena *arena;
    const char *doing;
    Dice dice;
    RandomModule module;
    Contents file;
    uint32_t sum;
    Host fresh, host;
    Sim65 sim;
    unsigned loads, unaligned;
} Trial;

static void run(const Trial *trial, const char *const *arguments) {
    if (!run_program(arguments, "output").succeeded)
        errx(1, "%s: %s failed", trial->doing, arguments[0]);
}

static void build(Trial *trial) {
    const char *objects[MOST_FILES] = {0};
    for (uint32_t i = 0; i < trial->module.files; i++) {
        objects[i] = arena_format(trial->arena, "part%u.o", i);
        run(trial, (const char *[]){"as65", "-o", objects[i],
                                    arena_format(trial->arena, "part%u.s", i), NULL});
    }
    run(trial, (const char *[]){"ld65x", "-Wno-dropped-segment", "--module", "-o", "random.o65",
                                objects[0], objects[1], objects[2], NULL});
    run(trial, (const char *[]){"ld65x", "-Wno-dropped-segment", "-t", "sim65", "-S", "0x400", "-o",
                                "static", "static.o", objects[0], objects[1], objects[2], NULL});
    trial->file = file_contents(trial->arena, "random.o65");
}

// file65 succeeds on any file, so look at what it says.
static void check_with_file65(const Trial *trial) {
    run(trial, (const char *[]){"file65", "-V", "random.o65", NULL});
    const char *said = file_contents(trial->arena, "output").data;
    const char *size =
        arena_format(trial->arena, "[$%04x bytes]", word_at(trial->file, TEXT_LENGTH));
    if (!strstr(said, "o65 version 0 executable") || !strstr(said, size) || !strstr(said, "ping"))
        errx(1, "%s: file65 says\n%s", trial->doing, said);
}

static void run_static_link(Trial *trial) {
    Sim65 *sim = &trial->sim;
    Contents image = file_contents(trial->arena, "static");
    if (!sim65_load(sim, image.data, image.size))
        errx(1, "%s: the static link is no sim65 image", trial->doing);
    MappedUnits units = read_map(trial->arena, "static.elf");
    FOR_EACH (unit, &units) {
        // Nothing else clears the arrays of BSS: v2, v6 and v10.
        static const char *const NAMES[] = {"plug.v2", "plug.v6", "plug.v10"};
        for (size_t i = 0; i < COUNT_OF(NAMES); i++)
            if (strcmp(unit->name, NAMES[i]) == 0)
                memset(sim->board.core.memory + unit->address, 0, unit->size);
    }
    sim->cycle_limit = MOST_CYCLES;
    if (sim65_run(sim) != SIM65_EXITED)
        errx(1, "%s: the static link does not finish", trial->doing);
    trial->sum = core_read_word(&sim->board.core, SUM);
}

static void compare_with_reloc65(Trial *trial, uint32_t start, uint32_t zero_page) {
    Arena *arena = trial->arena;
    uint32_t data = start + word_at(trial->file, TEXT_LENGTH);
    uint32_t bss = data + word_at(trial->file, DATA_LENGTH);
    const uint8_t *memory = trial->host.board.core.memory;
    for (int is_data = 0; is_data <= 1; is_data++) {
        run(trial,
            (const char *[]){"reloc65", "-bt", arena_format(arena, "%u", start), "-bd",
                             arena_format(arena, "%u", data), "-bb", arena_format(arena, "%u", bss),
                             "-bz", arena_format(arena, "%u", zero_page), is_data ? "-xd" : "-xt",
                             "-o", "segment", "random.o65", NULL});
        Contents theirs = file_contents(arena, "segment");
        Range ours = is_data ? (Range){data, bss} : (Range){start, data};
        expect(&trial->host, "a segment's size", ours.end - ours.first, (uint32_t)theirs.size);
        for (uint32_t i = 0; i < theirs.size; i++)
            if (memory[ours.first + i] != (uint8_t)theirs.data[i])
                errx(1, "%s: reloc65 differs at $%04X", trial->host.doing, ours.first + i);
    }
    for (uint32_t address = bss; address < start + memory_size(trial->file); address++)
        expect(&trial->host, "a byte of BSS", memory[address], 0);
}

static void load_somewhere(Trial *trial, Command way) {
    static const uint32_t ALIGNMENTS[] = {1, 2, 4, 256};
    uint32_t size = memory_size(trial->file), zp_size = word_at(trial->file, ZERO_PAGE_LENGTH);
    uint32_t first = roll_between(&trial->dice, FREE_MEMORY, IMAGES - size - 0x100);
    uint32_t zp_first = roll_between(&trial->dice, FREE_ZERO_PAGE, 0x100 - zp_size);
    uint32_t mask = ALIGNMENTS[word_at(trial->file, MODE) & 3] - 1;
    uint32_t start = trial->module.address ? trial->module.address : (first + mask) & ~mask;
    Host *host = &trial->host;
    host_copy(host, &trial->fresh);
    host->doing = arena_format(trial->arena, "%s, %s at $%04X and $%02X", trial->doing,
                               way == LOAD ? "loaded" : "read", start, zp_first);
    host->flags = one_in(&trial->dice, 2) ? P_DECIMAL : 0;
    host_allow(host, (Range){start, start + size});
    host_init(host, (Range){first, trial->module.address ? IMAGES : start + size},
              (Range){zp_first, zp_first + zp_size});
    expect(host, "the code", host_load(host, way, trial->file), LOADED);
    if (way == READ)
        expect(host, "the place in the stream", core_read_word(&host->board.core, CURSOR),
               core_read_word(&host->board.core, STREAM_END));
    compare_with_reloc65(trial, start, zp_first);

    host_allow(host, (Range){zp_first, zp_first + zp_size});
    host->flags = 0;
    host_call(host, RUN_PLUG);
    expect(host, "the checksum", core_read_word(&host->board.core, SUM), trial->sum);
    trial->loads++;
    trial->unaligned += start % 2;
}

void test_random_modules(Arena *arena, uint32_t first_seed, uint32_t count) {
    Trial *trial = ARENA_NEW(arena, Trial);
    host_start(&trial->fresh, arena, true);
    FILE *out = create_file("static.s");
    fputs(" .import plug.run\n .proc main\n plug.run ()\n .endproc\n", out);
    close_file(out);
    trial->doing = "static.s";
    run(trial, (const char *[]){"as65", "-o", "static.o", "static.s", NULL});
    for (uint32_t seed = first_seed; seed - first_seed < count; seed++) {
        trial->arena = arena_create();
        trial->doing = arena_format(trial->arena, "seed %u", seed);
        trial->dice = (Dice){seed};
        trial->module = write_random_module(&trial->dice);
        build(trial);
        check_with_file65(trial);
        run_static_link(trial);
        for (int i = 0; i < PLACINGS; i++)
            load_somewhere(trial, i % 2 && trial->host.can_read ? READ : LOAD);
        arena_destroy(trial->arena);
    }
    printf("%u modules agree in %u loads\n%u at odd addresses\n", count, trial->loads,
           trial->unaligned);
}
