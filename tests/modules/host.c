#include "tests/modules/host.h"

#include "tests/support/dice.h"

#include <err.h>
#include <string.h>

enum {
    RETURNED = 0xfff0,
    FIRST_S = 0xf0,
    MOST_STEPS = 5000000,
};

uint32_t word_at(Contents file, size_t offset) {
    return (uint8_t)file.data[offset] | (uint32_t)(uint8_t)file.data[offset + 1] << 8;
}

void set_word(void *bytes, uint32_t word) {
    memcpy(bytes, (uint8_t[]){(uint8_t)word, (uint8_t)(word >> 8)}, 2);
}

uint32_t memory_size(Contents file) {
    return word_at(file, TEXT_LENGTH) + word_at(file, DATA_LENGTH) + word_at(file, BSS_LENGTH);
}

void expect(const Host *host, const char *what, uint32_t actual, uint32_t expected) {
    if (actual != expected)
        errx(1, "%s: %s is $%X, not $%X", host->doing, what, actual, expected);
}

void host_allow(Host *host, Range range) {
    for (uint32_t address = range.first; address < range.end; address++)
        host->board.rom_bits[address / 8] &= (uint8_t) ~(1 << address % 8);
}

void host_start(Host *host, Arena *arena, bool is_in_rom) {
    Core *core = &host->board.core;
    *host = (Host){.doing = "starting"};
    board_init(core, CORE_6502);
    Dice dice = {1};
    for (uint32_t address = 0; address < HOST_CODE; address++)
        core->memory[address] = (uint8_t)roll_between(&dice, 1, UINT8_MAX);
    Contents image = file_contents(arena, "host");
    memcpy(core->memory + HOST_CODE, image.data, image.size);
    board_mark_rom(core, CURSOR + 2, UINT16_MAX);
    host_allow(host, (Range){CORE_STACK, CORE_STACK + FIRST_S + 1});
    host_allow(host, (Range){COMMAND, MAILBOX_END});
    MappedUnits units = read_map(arena, "host.elf");
    FOR_EACH (unit, &units) {
        if (unit->address < HOST_CODE || !is_in_rom)
            host_allow(host, (Range){unit->address, unit->address + unit->size});
        if (strcmp(unit->name, "host.main") == 0)
            host->main = (uint16_t)unit->address;
        if (strcmp(unit->name, "host.next_byte") == 0)
            host->can_read = true;
        if (strcmp(unit->name, "host.irq") == 0)
            set_word(core->memory + CORE_IRQ_VECTOR, unit->address);
        if (strcmp(unit->name, "host.nmi") == 0)
            set_word(core->memory + CORE_NMI_VECTOR, unit->address);
    }
}

void host_copy(Host *to, const Host *from) {
    *to = *from;
    to->board.core.memory = to->board.memory;
}

uint8_t host_call(Host *host, Command command) {
    Core *core = &host->board.core;
    core->memory[COMMAND] = (uint8_t)command;
    core_enter(core, host->main, FIRST_S, RETURNED);
    core->p = host->flags;
    core->x = core->y = 0x5a;
    for (unsigned steps = 0; core->pc != RETURNED; steps++) {
        if (host->before_step)
            host->before_step(host);
        if (!board_step(core))
            errx(1, "%s: %s", host->doing, board_fault(core).text);
        if (steps == MOST_STEPS)
            errx(1, "%s: it hangs at $%04X", host->doing, core->pc);
    }
    expect(host, "S", core->s, FIRST_S + 2);
    return core->a;
}

void host_init(Host *host, Range memory, Range zero_page) {
    uint32_t bounds[] = {memory.first, memory.end, zero_page.first, zero_page.end};
    for (size_t i = 0; i < COUNT_OF(bounds); i++)
        set_word(host->board.core.memory + BOUNDS + 2 * i, bounds[i]);
    host_call(host, INIT);
}

static uint8_t error_of(Host *host, Command command) {
    uint8_t code = host_call(host, command);
    if (!(host->board.core.p & P_CARRY))
        return LOADED;
    if (code < NOT_A_MODULE || code > WRONG_CHECKSUM)
        errx(1, "%s: %u is no error code", host->doing, code);
    return code;
}

// The image's place within its page varies with its size and with the memory given.
uint8_t host_load(Host *host, Command way, Contents file) {
    Core *core = &host->board.core;
    uint32_t start = IMAGES + (uint8_t)(file.size + core->memory[BOUNDS]);
    uint32_t end = start + (uint32_t)file.size;
    if (end > HOST_CODE)
        errx(1, "%s: the file is too long", host->doing);
    memset(core->memory + IMAGES, 0, HOST_CODE - IMAGES);
    memcpy(core->memory + start, file.data, file.size);
    set_word(core->memory + CURSOR, start);
    set_word(core->memory + STREAM_END, end);
    return error_of(host, way);
}

uint8_t host_unload(Host *host) {
    return error_of(host, UNLOAD);
}
