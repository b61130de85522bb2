// Offers the loader what it must refuse, or at least survive, while another module is resident.
#include "tests/modules/tests.h"
#include "tests/support/dice.h"

#include <string.h>

enum {
    FIRST = 0x34d6,
    ZERO_PAGE_FIRST = 0x83,
    MAGIC_SIZE = 6,
    FORMAT = OPTIONS + 3,
    FIXED_PART = OPTIONS + 7, // the header and the loader's own option
    ANY_CODE = -1,

    WORD = 0x80,
    HIGH = 0x40,
    LOW = 0x20,
    IN_TEXT = 2,

    SITE_SIZE = 7,
    CHECK_SITE = 0x80,
};

typedef struct {
    Arena *arena;
    Contents base, plug;
    Host fresh;
    Host ready; // base is resident, and only what it left of the memory given can be written
    Host host;
    unsigned tried;
} Scene;

// The room is what plug needs, and so many bytes more.
static void prepare(Scene *scene, int32_t spare, int32_t spare_zero_page) {
    Host *host = &scene->ready;
    host_copy(host, &scene->fresh);
    uint32_t next = FIRST + memory_size(scene->base);
    uint32_t zp_next = ZERO_PAGE_FIRST + word_at(scene->base, ZERO_PAGE_LENGTH);
    Range memory = {FIRST, next + memory_size(scene->plug) + (uint32_t)spare};
    Range zero_page = {ZERO_PAGE_FIRST, zp_next + word_at(scene->plug, ZERO_PAGE_LENGTH) +
                                            (uint32_t)spare_zero_page};
    host_allow(host, memory);
    host_allow(host, (Range){zp_next, zero_page.end});
    host_init(host, memory, zero_page);
    expect(host, "the code for base", host_load(host, LOAD, scene->base), LOADED);
    board_mark_rom(&host->board.core, FIRST, (uint16_t)(next - 1));
}

static Scene *create_scene(Arena *arena) {
    Scene *scene = ARENA_NEW(arena, Scene);
    scene->arena = arena;
    scene->base = file_contents(arena, "base.o65");
    scene->plug = file_contents(arena, "plug.o65");
    host_start(&scene->fresh, arena, true);
    return scene;
}

static uint8_t offer(Scene *scene, const char *doing, Command way, Contents file) {
    Host *host = &scene->host;
    host_copy(host, &scene->ready);
    host->doing = arena_format(scene->arena, "%s, by %s", doing, way == LOAD ? "load" : "read");
    scene->tried++;
    uint8_t code = host_load(host, way, file);
    if (code == LOADED)
        expect(host, "the code of unload", host_unload(host), LOADED);
    expect(host, "base.ping", host_call(host, PING_BASE), BASE_ANSWER);
    expect(host, "plug.run", host_call(host, RUN_PLUG), NOT_LOADED);
    return code;
}

static uint8_t offer_and_recover(Scene *scene, const char *doing, Command way, Contents file,
                                 int expected) {
    Host *host = &scene->host;
    uint8_t code = offer(scene, doing, way, file);
    if (expected != ANY_CODE)
        expect(host, "the code", code, (uint32_t)expected);
    expect(host, "the code for a good module", host_load(host, LOAD, scene->plug), LOADED);
    expect(host, "the good module's answer", host_call(host, RUN_PLUG), PLUG_ANSWER);
    return code;
}

static void offer_both_ways(Scene *scene, const char *doing, Contents file, int expected) {
    offer_and_recover(scene, doing, LOAD, file, expected);
    if (scene->fresh.can_read)
        offer_and_recover(scene, doing, READ, file, expected);
}

static void report(Scene *scene, const char *what) {
    printf("%s: %u\n", what, scene->tried);
    scene->tried = 0;
}

static Contents copy_of_plug(const Scene *scene) {
    return (Contents){arena_string(scene->arena, scene->plug.data, scene->plug.size),
                      scene->plug.size};
}

static size_t text_offset(Contents file) {
    size_t offset = OPTIONS;
    while (file.data[offset])
        offset += (uint8_t)file.data[offset];
    return offset + 1;
}

static size_t relocations_offset(Contents file) {
    return text_offset(file) + word_at(file, TEXT_LENGTH) + word_at(file, DATA_LENGTH) + 2;
}

static size_t after_relocations(Contents file, size_t offset) {
    while (file.data[offset])
        offset += (uint8_t)file.data[offset] == UINT8_MAX ? 1
                  : file.data[offset + 1] & HIGH          ? 3
                                                          : 2;
    return offset + 1;
}

// An image has no end that the loader could see. Here zeros follow it.
static void cut_short(Scene *scene) {
    Contents plug = scene->plug;
    size_t exports = after_relocations(plug, after_relocations(plug, relocations_offset(plug)));
    for (size_t size = 0; size < plug.size; size++) {
        const char *doing = arena_format(scene->arena, "cut to %zu bytes", size);
        Contents cut = {plug.data, size};
        if (scene->fresh.can_read)
            offer_and_recover(scene, doing, READ, cut, STREAM_ENDED);
        offer_and_recover(scene, doing, LOAD, cut, size <= exports ? NOT_A_MODULE : LOADED);
    }
    report(scene, "cut short");
}

static void change_byte(Scene *scene, size_t offset, uint32_t bits, int expected) {
    Contents file = copy_of_plug(scene);
    file.data[offset] = (char)((uint8_t)file.data[offset] ^ bits);
    offer_both_ways(scene, arena_format(scene->arena, "byte %zu xor $%02X", offset, bits), file,
                    expected);
}

static void change_header(Scene *scene) {
    for (size_t offset = 0; offset < FIXED_PART; offset++)
        for (uint32_t bit = 1; bit <= UINT8_MAX; bit *= 2)
            change_byte(scene, offset, bit,
                        offset < MAGIC_SIZE || offset == FORMAT ? NOT_A_MODULE : ANY_CODE);
    report(scene, "a wrong bit in the header");
}

static void corrupt(Scene *scene, Dice *dice) {
    for (size_t offset = 0; offset < scene->plug.size; offset++)
        change_byte(scene, offset, roll_between(dice, 1, UINT8_MAX), ANY_CODE);
    report(scene, "a random byte");
}

// The segment's table becomes one relocation, at this offset into it.
static void relocate_at(Scene *scene, bool is_data, uint32_t offset, uint8_t kind, int expected) {
    Arena *arena = scene->arena;
    Contents plug = scene->plug;
    size_t table = relocations_offset(plug);
    table = is_data ? after_relocations(plug, table) : table;
    size_t rest = after_relocations(plug, table) - 1;
    Bytes bytes = {0};
    bytes_append(arena, &bytes, plug.data, (uint32_t)table);
    uint32_t step = offset + 1;
    for (; step >= UINT8_MAX; step -= UINT8_MAX - 1)
        VECTOR_PUSH(arena, &bytes, UINT8_MAX);
    bytes_append(arena, &bytes, (uint8_t[]){(uint8_t)step, kind | IN_TEXT, 0},
                 kind == HIGH ? 3 : 2);
    bytes_append(arena, &bytes, plug.data + rest, (uint32_t)(plug.size - rest));
    offer_both_ways(scene, arena_format(arena, "relocation $%02X at %u", kind, offset),
                    (Contents){(char *)bytes.at, bytes.count}, expected);
}

static void relocate_outside(Scene *scene) {
    static const uint8_t KINDS[] = {WORD, HIGH, LOW};
    for (int is_data = 0; is_data <= 1; is_data++) {
        uint32_t length = word_at(scene->plug, is_data ? DATA_LENGTH : TEXT_LENGTH);
        for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
            uint32_t outside = length - (KINDS[i] == WORD);
            uint32_t offsets[] = {outside, length + 1, 0x100, 0x8000, 0xffff, 0x10000};
            for (size_t j = 0; j < COUNT_OF(offsets); j++)
                relocate_at(scene, is_data, offsets[j], KINDS[i], NOT_A_MODULE);
            // Without its relocations the list of sites would be refused.
            if (!is_data)
                relocate_at(scene, is_data, outside - 1, KINDS[i], LOADED);
        }
    }
    report(scene, "relocations outside");
}

static void bind_outside(Scene *scene) {
    uint32_t base = word_at(scene->plug, TEXT_BASE), length = word_at(scene->plug, TEXT_LENGTH);
    uint32_t places[] = {base - 1, base + length, base + 0x100, base + 0x8000, base - FIRST};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        Contents file = copy_of_plug(scene);
        char *site = file.data + text_offset(file) + length;
        while (*site & CHECK_SITE)
            site += SITE_SIZE;
        set_word(site + 1, places[i]);
        offer_both_ways(scene, arena_format(scene->arena, "a site at $%04X", places[i]), file,
                        NOT_A_MODULE);
    }
    report(scene, "sites outside");
}

static void lack_room(Scene *scene) {
    Host *host = &scene->host;
    for (Command way = LOAD; way <= (scene->fresh.can_read ? READ : LOAD); way++) {
        prepare(scene, -1, 0);
        expect(host, "the code", offer(scene, "a byte short", way, scene->plug), NO_ROOM);
        prepare(scene, 0, -1);
        expect(host, "the code", offer(scene, "zero page short", way, scene->plug), NO_ROOM);
        prepare(scene, 0, 0);
        offer_and_recover(scene, "just enough room", way, scene->plug, LOADED);

        Range ranges[] = {{0, 0}, {FIRST, FIRST}, {FIRST, 0}, {0xfff0, 0xffff}};
        for (size_t i = 0; i < COUNT_OF(ranges); i++, scene->tried++) {
            host_copy(host, &scene->fresh);
            host->doing =
                arena_format(scene->arena, "given $%X to $%X", ranges[i].first, ranges[i].end);
            host_init(host, ranges[i], (Range){ZERO_PAGE_FIRST, 0x100});
            expect(host, "the code", host_load(host, way, scene->base), NO_ROOM);
        }
    }
    report(scene, "room");
}

void test_damage(Arena *arena) {
    Scene *scene = create_scene(arena);
    Dice dice = {1};
    lack_room(scene);
    // With room to spare, more of the damaged modules get as far as being copied.
    for (int32_t spare = 0; spare <= 0x400; spare += 0x400) {
        prepare(scene, spare, spare / 0x100);
        cut_short(scene);
        relocate_outside(scene);
        bind_outside(scene);
        change_header(scene);
        corrupt(scene, &dice);
    }
}

// The sizes in the header are changed too, so that a sound stream is too long or too short for
// them.
void test_packed_damage(Arena *arena) {
    Scene *scene = create_scene(arena);
    Dice dice = {1};
    prepare(scene, 0, 0);
    for (size_t size = 0; size < scene->plug.size; size += 3) {
        Contents cut = {scene->plug.data, size};
        const char *doing = arena_format(arena, "cut to %zu bytes", size);
        offer_and_recover(scene, doing, READ, cut, STREAM_ENDED);
        offer_and_recover(scene, doing, LOAD, cut, ANY_CODE);
    }
    report(scene, "cut short");
    corrupt(scene, &dice);
    prepare(scene, 1, 0);
    for (int32_t change = -1; change <= 1; change += 2) {
        Contents file = copy_of_plug(scene);
        set_word(file.data + DATA_LENGTH, word_at(file, DATA_LENGTH) + (uint32_t)change);
        offer_both_ways(scene, "another size", file, NOT_A_MODULE);
    }
    report(scene, "another size");
}

void try_file(Arena *arena, const char *path) {
    Scene *scene = create_scene(arena);
    Contents file = file_contents(arena, path);
    prepare(scene, 0x100, 0x10);
    uint8_t code = offer_and_recover(scene, path, LOAD, file, ANY_CODE);
    offer_and_recover(scene, path, READ, file, code);
    printf("%u\n", code);
}
