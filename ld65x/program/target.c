#include "ld65x/program/target.h"

#include "common/embed.h"
#include "ld65x/program/options.h"

#include <string.h>

EMBED(raw_layout, "runtime/targets/raw.cfg");
EMBED(sim65_layout, "runtime/targets/sim65.cfg");
EMBED(c64_layout, "runtime/targets/c64.cfg");
EMBED(c64_crt_layout, "runtime/targets/c64-crt.cfg");
EMBED(c64_magicdesk_layout, "runtime/targets/c64-magicdesk.cfg");
EMBED(c64_easyflash_layout, "runtime/targets/c64-easyflash.cfg");
EMBED(nes_layout, "runtime/targets/nes.cfg");
EMBED(nes_uxrom_layout, "runtime/targets/nes-uxrom.cfg");
EMBED(nes_mmc1_layout, "runtime/targets/nes-mmc1.cfg");
EMBED(nes_mmc3_layout, "runtime/targets/nes-mmc3.cfg");
EMBED(atari_layout, "runtime/targets/atari.cfg");
EMBED(atari_xegs_layout, "runtime/targets/atari-xegs.cfg");
EMBED(apple2_layout, "runtime/targets/apple2.cfg");
EMBED(module_layout_text, "runtime/targets/module.cfg");
EMBED(archive, SUPPORT_ARCHIVE);

// The KERNAL leaves two stretches of low memory unused, of which the second runs on through the
// cassette buffer and the screen.
static const Extent C64_MEMORY[] = {{0x02a7, 0x0300}, {0x0334, 0x10000}, {0}};
static const Extent C64_CRT_MEMORY[] = {{0x02a7, 0x0300}, {0x0334, 0x8000}, {0xa000, 0x10000}, {0}};
static const Extent C64_BANKED_MEMORY[] = {
    {0x02a7, 0x0300}, {0x0334, 0x8000}, {0xc000, 0x10000}, {0}};
static const Extent NES_MEMORY[] = {{0x0200, 0x0800}, {0}};
// From the cassette buffer to page 6, and from DOS to the screen.
static const Extent ATARI_MEMORY[] = {{0x0400, 0x0700}, {0x2000, 0x9c20}, {0}};
static const Extent ATARI_XEGS_MEMORY[] = {{0x0400, 0x7c20}, {0}};
// Up to the vectors of DOS; and of each 128 bytes of the text page, the last 8 belong to the slots.
static const Extent APPLE2_MEMORY[] = {{0x0200, 0x03d0},
                                       {0x0400, 0x0478},
                                       {0x0480, 0x04f8},
                                       {0x0500, 0x0578},
                                       {0x0580, 0x05f8},
                                       {0x0600, 0x0678},
                                       {0x0680, 0x06f8},
                                       {0x0700, 0x0778},
                                       {0x0780, 0x07f8},
                                       {0x0800, 0x9600},
                                       {0}};

static const BankRegister UXROM_REGISTERS[] = {{{0x8000, 0x10000}, NULL}, {{0}, NULL}};
static const BankRegister MMC1_REGISTERS[] = {{{0x8000, 0xa000}, "mmc1_mirroring"},
                                              {{0xa000, 0xc000}, "mmc1_chr0"},
                                              {{0xc000, 0xe000}, "mmc1_chr1"},
                                              {{0xe000, 0x10000}, NULL},
                                              {{0}, NULL}};
static const BankRegister MMC3_REGISTERS[] = {{{0x8000, 0xa000}, "mmc3_chr"}, {{0}, NULL}};
static const BankRegister C64_REGISTERS[] = {{{0xde00, 0xdf00}, NULL}, {{0}, NULL}};
static const BankRegister XEGS_REGISTERS[] = {{{0xd500, 0xd600}, NULL}, {{0}, NULL}};

#define C64_CARTRIDGE                                                                              \
    .mover = "__move_c64_crt", .has_fixed_start = true, .is_cartridge = true,                      \
    .system_zero_page = {0x90, 0xfb}, .platform = PLATFORM_C64,                                    \
    .ram = {{2, 0x8000}, {0xc000, 0xd000}}, .stalling = {0xdf01, 0xffff, STALL_UNKNOWN}

#define NES_CONSOLE                                                                                \
    .mover = "__move_from_rom", .has_fixed_start = true, .has_vectors = true,                      \
    .is_cartridge = true, .video_prefix = "CHR", .free_memory = NES_MEMORY,                        \
    .platform = PLATFORM_NES, .ram = {{0, 0x800}}, .stalling = {0x4014, 0xffff, STALL_OAM_DMA},    \
    .without_switches = {0, 0x4016}, .lacks_decimal_mode = true, .clears_ram = true

// The C64 has its CPU's port at $00-$01, and a read from under a ROM gives the ROM. A write to
// $DF01 starts a transfer of its RAM expansion. The Atari's WSYNC waits for the end of a line.
static const Target TARGETS[] = {
    {"raw", raw_layout, .ram = {{0, 0x100}}},
    {"sim65", sim65_layout, "sim65-start.o", .ram = {{0, 0xfff4}}, .lacks_indexed_rol = true,
     .lacks_interrupts = true},
    {"c64", c64_layout, "c64-start.o", "c64-guard.o", "__move_c64", "__hide_basic",
     .has_fixed_start = true, .system_zero_page = {0x90, 0xfb}, .free_memory = C64_MEMORY,
     .pool_end = 0x90, .spare_zero_page = {{0xfb, 0xff}}, .chips = 0xd000, .platform = PLATFORM_C64,
     .ram = {{2, 0xa000}, {0xc000, 0xd000}}, .stalling = {0xdf01, 0xffff, STALL_UNKNOWN}},
    {"c64-crt", c64_crt_layout, "c64-crt-start.o", C64_CARTRIDGE, .free_memory = C64_CRT_MEMORY},
    {"c64-magicdesk", c64_magicdesk_layout, "c64-magicdesk-start.o", C64_CARTRIDGE,
     .registers = C64_REGISTERS, .free_memory = C64_BANKED_MEMORY},
    {"c64-easyflash", c64_easyflash_layout, "c64-easyflash-start.o", C64_CARTRIDGE,
     .registers = C64_REGISTERS, .free_memory = C64_BANKED_MEMORY},
    {"nes", nes_layout, "nes-start.o", NES_CONSOLE},
    {"nes-uxrom", nes_uxrom_layout, "nes-uxrom-start.o", NES_CONSOLE, .registers = UXROM_REGISTERS},
    {"nes-mmc1", nes_mmc1_layout, "nes-mmc1-start.o", NES_CONSOLE, .registers = MMC1_REGISTERS},
    {"nes-mmc3", nes_mmc3_layout, "nes-mmc3-start.o", NES_CONSOLE, .registers = MMC3_REGISTERS},
    {"atari", atari_layout, "atari-start.o", "atari-guard.o", .system_zero_page = {0x00, 0x80},
     .free_memory = ATARI_MEMORY, .platform = PLATFORM_ATARI, .ram = {{0, 0xa000}},
     .stalling = {0xd40a, 0xff0f, STALL_UNKNOWN}},
    {"atari-xegs", atari_xegs_layout, "atari-xegs-start.o", .registers = XEGS_REGISTERS,
     .mover = "__move_from_rom", .has_fixed_start = true, .is_cartridge = true,
     .system_zero_page = {0x00, 0x80}, .free_memory = ATARI_XEGS_MEMORY, .platform = PLATFORM_ATARI,
     .ram = {{0, 0x8000}}, .stalling = {0xd40a, 0xff0f, STALL_UNKNOWN}},
    {"apple2", apple2_layout, "apple2-start.o", "apple2-guard.o", "__move_apple2",
     .system_zero_page = {0x1f, 0x50}, .pool_end = 0xca,
     .spare_zero_page = {{0xce, 0xd0}, {0xeb, 0xf0}, {0xfa, 0xff}}, .free_memory = APPLE2_MEMORY,
     .lacks_interrupts = true, .platform = PLATFORM_APPLE2, .ram = {{0, 0xc000}}},
};

static const Target *hardware_of(const Link *link) {
    return link->options->target ? link->options->target : &TARGETS[0];
}

bool is_known_ram(const Link *link, int64_t first, int64_t last) {
    const Target *target = hardware_of(link);
    for (size_t i = 0; i < COUNT_OF(target->ram) && target->ram[i].end; i++)
        if (first >= target->ram[i].start && last < target->ram[i].end)
            return true;
    return false;
}

bool is_for_nes(const Link *link) {
    static const char MAGIC[] = "NES\x1a";
    if (link->options->target)
        return link->options->target->platform == PLATFORM_NES;
    FOR_KEPT (id, link) {
        const Bytes *bytes = &link->program.units.at[*id].bytes;
        if (bytes->count >= strlen(MAGIC) && memcmp(bytes->at, MAGIC, strlen(MAGIC)) == 0)
            return true;
    }
    return false;
}

bool has_decimal_mode(const Link *link) {
    return !hardware_of(link)->lacks_decimal_mode;
}

bool has_indexed_rol(const Link *link) {
    return !hardware_of(link)->lacks_indexed_rol;
}

bool may_stall(const Link *link) {
    return hardware_of(link)->stalling.stall != NO_STALL;
}

Stall stall_at(const Link *link, uint32_t address) {
    const StallingRegister *chip = &hardware_of(link)->stalling;
    return (address & chip->mask) == chip->address ? chip->stall : NO_STALL;
}

const Extent *find_free_stretch(const Target *target, Extent extent) {
    for (const Extent *stretch = target->free_memory; stretch && stretch->end; stretch++)
        if (extent_encloses(*stretch, extent))
            return stretch;
    return NULL;
}

void note_free_memory(const Link *link) {
    const Target *target = link->options->target;
    if (!has_start_up(link->options) || !target->free_memory)
        return;
    const char *list = "";
    for (const Extent *stretch = target->free_memory; stretch->end; stretch++)
        list = arena_format(link->arena, "%s%s$%04X-$%04X", list, *list ? ", " : "", stretch->start,
                            stretch->end - 1);
    report_note(link->diagnostics, NOWHERE, "the free RAM of target %s is %s", target->name, list);
}

const Target *find_target(const char *name) {
    for (size_t i = 0; i < COUNT_OF(TARGETS); i++)
        if (strcmp(TARGETS[i].name, name) == 0)
            return &TARGETS[i];
    return NULL;
}

const char *target_names(Arena *arena) {
    const char *names = TARGETS[0].name;
    for (size_t i = 1; i < COUNT_OF(TARGETS); i++)
        names = arena_format(arena, "%s, %s", names, TARGETS[i].name);
    return names;
}

const char *module_layout(void) {
    return module_layout_text;
}

Contents support_archive(Arena *arena) {
    size_t size = (uintptr_t)archive_end - (uintptr_t)archive;
    return (Contents){arena_string(arena, archive, size), size};
}
