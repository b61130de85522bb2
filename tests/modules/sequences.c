// Random loads, drops and calls on a ring of modules, beside a model of where each must lie.
// Handlers call into the ring all the while, and some of the files are damaged.
#include "tests/modules/tests.h"
#include "tests/support/dice.h"

#include <err.h>
#include <string.h>

enum {
    RING = 5,
    COMMANDS = 40,
    ANSWER = 0x40,
    HANDLER_HOPS = 2,
    MOST_HANDLER_STEPS = 300,
    ROLE = 36, // of the option that holds the checksum
    NO_PLACE = 0,
};

typedef struct {
    bool is_resident;
    Range memory, zero_page;
    uint32_t age;
} Resident;

typedef struct {
    Host host; // first, so that the hook can find the rest
    Dice dice;
    Contents files[RING];
    Range memory, zero_page;
    Resident ring[RING];
    uint32_t clock;
    bool is_on_demand, verifies;
    uint32_t may_leave; // a bit for each module, during this command
    unsigned loads, fetches, discards, refusals, answers;
} Model;

static uint32_t first_fit(const Model *model, uint32_t size, bool is_zero_page) {
    Range given = is_zero_page ? model->zero_page : model->memory;
    for (uint32_t start = given.first; start + size <= given.end; start++) {
        bool is_free = true;
        for (int i = 0; i < RING; i++) {
            Range other = is_zero_page ? model->ring[i].zero_page : model->ring[i].memory;
            is_free &= start >= other.end || start + size <= other.first;
        }
        if (is_free)
            return start;
    }
    return NO_PLACE;
}

static Resident place_of(const Model *model, uint32_t n) {
    uint32_t size = memory_size(model->files[n]),
             zp_size = word_at(model->files[n], ZERO_PAGE_LENGTH);
    uint32_t start = first_fit(model, size, false), zp = first_fit(model, zp_size, true);
    return (Resident){start && zp, {start, start + size}, {zp, zp + zp_size}, model->clock};
}

// The procs that the modules name tell when each comes and goes.
static void follow_arrivals(Model *model) {
    for (uint32_t n = 0; n < RING; n++) {
        uint8_t count = model->host.board.core.memory[ARRIVED + n];
        if (count == model->ring[n].is_resident)
            continue;
        expect(&model->host, "how often a module has arrived", count, !model->ring[n].is_resident);
        model->clock++;
        model->ring[n] = count ? place_of(model, n) : (Resident){0};
        expect(&model->host, "whether there was room", model->ring[n].is_resident, count);
        expect(&model->host, "whether a module may leave", count || model->may_leave >> n & 1,
               true);
        Command command = model->host.board.core.memory[COMMAND];
        model->fetches += count && command == ASK;
        model->discards += !count && command != DROP && command != UNLOAD;
    }
}

// `steady` has a bit for each module that is sure to answer.
static void interrupt(Model *model, uint32_t steady) {
    Core *core = &model->host.board.core;
    uint16_t pc = core->pc;
    uint8_t s = core->s;
    if (core->p & P_IRQ_MASK || one_in(&model->dice, 2))
        board_nmi(core);
    else
        board_irq(core);
    for (unsigned steps = 0; core->pc != pc || core->s != s; steps++)
        if (!board_step(core) || steps == MOST_HANDLER_STEPS)
            errx(1, "%s: a handler goes astray at $%04X", model->host.doing, pc);
    bool may_answer = true, must_answer = true;
    for (uint32_t n = 0; n <= HANDLER_HOPS; n++) {
        may_answer &= model->ring[n].is_resident;
        must_answer &= steady >> n & 1;
    }
    bool answers = may_answer && (must_answer || core->memory[ANSWERS] != NOT_LOADED);
    expect(&model->host, "what a handler gets", core->memory[ANSWERS],
           answers ? ANSWER + HANDLER_HOPS : NOT_LOADED);
    model->answers += answers;
}

// Interrupts are masked while a call is patched, and then an NMI comes before each instruction.
static void before_step(Host *host) {
    Model *model = (Model *)host;
    follow_arrivals(model);
    uint32_t steady = 0;
    for (uint32_t n = 0; n < RING; n++)
        steady |= (uint32_t)(model->ring[n].is_resident && !model->ring[n].age) << n;
    if (host->board.core.p & P_IRQ_MASK ? one_in(&model->dice, 2) : one_in(&model->dice, 100))
        interrupt(model, steady & ~model->may_leave);
}

static uint32_t discardable(const Model *model) {
    return model->is_on_demand ? ~2U : 0;
}

static void load(Model *model, uint32_t n) {
    static const Command WAYS[] = {LOAD, READ, ADD, ADD, ADD_STREAM, ADD_STREAM};
    Command way = WAYS[roll(&model->dice, COUNT_OF(WAYS))];
    Contents file = model->files[n];
    uint32_t at = roll(&model->dice, (uint32_t)file.size);
    bool is_damaged = model->verifies && at != ROLE && one_in(&model->dice, 3);
    uint8_t damage = (uint8_t)(is_damaged ? roll_between(&model->dice, 1, UINT8_MAX) : 0);
    model->may_leave = discardable(model);
    if (place_of(model, n).is_resident && !is_damaged)
        model->may_leave = 0;
    ((uint8_t *)file.data)[at] ^= damage;
    uint8_t code = host_load(&model->host, way, file);
    ((uint8_t *)file.data)[at] ^= damage;
    expect(&model->host, "whether it arrived", model->ring[n].is_resident, code == LOADED);
    model->loads += code == LOADED;
    model->refusals += is_damaged;
    if (is_damaged)
        expect(&model->host, "whether a damaged file loads", code == LOADED, false);
    else if (!model->ring[n].is_resident && !place_of(model, n).is_resident)
        expect(&model->host, "the code", code, NO_ROOM);
    else
        expect(&model->host, "the code", code,
               way <= READ && !model->ring[(n + 1) % RING].is_resident ? NOT_RESIDENT : LOADED);
}

static void drop(Model *model, uint32_t n) {
    bool was_resident = model->ring[n].is_resident;
    model->may_leave = 1U << n;
    uint8_t code = host_call(&model->host, DROP);
    expect(&model->host, "the code", model->host.board.core.p & P_CARRY ? code : LOADED,
           was_resident ? LOADED : NOT_RESIDENT);
    expect(&model->host, "whether it is resident", model->ring[n].is_resident, false);
}

// Each module on the way is on the stack when the next is fetched, and so is still there
// afterwards.
static void ask(Model *model, uint32_t n) {
    uint32_t hops = roll(&model->dice, RING);
    model->host.board.core.memory[HOPS] = (uint8_t)hops;
    model->may_leave = discardable(model);
    uint8_t answer = host_call(&model->host, ASK);
    for (; hops && model->ring[n].is_resident; hops--)
        n = (n + 1) % RING;
    expect(&model->host, "the answer", answer,
           model->ring[n].is_resident ? ANSWER + n : NOT_LOADED);
    if (model->is_on_demand && !model->ring[n].is_resident)
        expect(&model->host, "whether there is room to fetch", place_of(model, n).is_resident,
               false);
}

static void find_all(Model *model) {
    Core *core = &model->host.board.core;
    model->may_leave = 0;
    for (uint32_t n = 0; n < RING; n++) {
        model->ring[n].age = 0;
        core->memory[WHICH] = (uint8_t)n;
        uint32_t low = host_call(&model->host, FIND);
        expect(&model->host, "where it is",
               core->p & P_CARRY ? NO_PLACE : (uint32_t)core->x << 8 | low,
               model->ring[n].memory.first);
    }
}

static void run_sequence(Model *model, Arena *arena, uint32_t seed) {
    Host *host = &model->host;
    Dice *dice = &model->dice;
    *dice = (Dice){seed};
    uint32_t first = roll_between(dice, 0x500, 0x9000), zp_first = roll_between(dice, 0x30, 0xe0);
    model->memory = (Range){first, first + roll_between(dice, 800, 1900)};
    model->zero_page = (Range){zp_first, zp_first + roll_between(dice, 9, 18)};
    host_allow(host, model->memory);
    host_allow(host, model->zero_page);
    memset(model->ring, 0, sizeof model->ring);
    memset(host->board.core.memory + ARRIVED, 0, RING);
    host_init(host, model->memory, model->zero_page);
    host->before_step = before_step;
    if ((model->is_on_demand = seed % 2))
        host_call(host, ON_DEMAND);
    if ((model->verifies = seed % 4 >= 2))
        host_call(host, VERIFY);
    for (int i = 0; i < COMMANDS; i++) {
        uint32_t n = roll(dice, RING);
        host->doing = arena_format(arena, "seed %u, command %d, m%u", seed, i, n);
        host->board.core.memory[WHICH] = (uint8_t)n;
        if (one_in(dice, 5))
            drop(model, n);
        else if (!model->ring[n].is_resident && !one_in(dice, 3))
            load(model, n);
        else
            ask(model, n);
        find_all(model);
    }
}

void test_sequences(Arena *arena, bool is_in_rom, uint32_t first_seed, uint32_t count) {
    Model *model = ARENA_NEW(arena, Model);
    Host *fresh = ARENA_NEW(arena, Host);
    host_start(fresh, arena, is_in_rom);
    for (uint32_t n = 0; n < RING; n++)
        model->files[n] = file_contents(arena, arena_format(arena, "m%u.o65", n));
    for (uint32_t seed = first_seed; seed - first_seed < count; seed++) {
        host_copy(&model->host, fresh);
        run_sequence(model, arena, seed);
    }
    printf("%u loads\n%u fetches\n%u discards\n%u damaged files\n%u answers to handlers\n",
           model->loads, model->fetches, model->discards, model->refusals, model->answers);
}
