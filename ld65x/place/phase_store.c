// The store, by whose rows runtime/targets/phases.inc brings in a phase. A block that several
// phases bring in is stored once, unless they are on disk.
//
// The decoder needs its stream in plain sight. One from a file or from under a ROM is therefore
// *staged*: it is copied to the end of the block, and unpacked over itself. That takes a margin,
// so the block's last bytes are left out of the stream, and copied afterwards.
#include "common/zx0.h"
#include "ld65x/analysis/analysis.h"
#include "ld65x/analysis/memory/systems.h"
#include "ld65x/input/read/inputs.h"
#include "ld65x/place/phases.h"
#include "ld65x/place/placer.h"
#include "ld65x/place/start_up.h"
#include "ld65x/program/editor.h"
#include "ld65x/program/options.h"
#include "ld65x/program/phases.h"

#include <ctype.h>

enum {
    WORD_SIZE = 2,
    ROW_SIZE = 7,
    NAME_SIZE = 12,
    LONGEST_STEM = 8, // that Atari DOS allows
    FIRST_MARGIN = 6,
    SMALLEST_BENCH = 128,
    KERNAL_START = 0xe000,
    // Other addresses pack to another size, so a store that grows takes a little more.
    LEAST_SLACK = 4,
    BYTES_PER_SLACK = 1024,
};

typedef enum {
    DEED_NONE,
    DEED_COPY,
    DEED_UNPACK,
    DEED_CLEAR,
} Deed;

typedef struct {
    const uint8_t *data;
    uint32_t size;
    Packed packed;
} Packing;

typedef struct {
    Extent extent;
    UnitId unit; // once it holds something
} Hideout;

// What lasts from one placement to the next.
struct PhaseStore {
    VECTOR(Packing) packings;
    VECTOR(Hideout) hideouts;
    Hideout vector;
    bool has_sought_hideouts;
    uint32_t quota; // blocks go to the hideouts until those hold so many bytes
};

typedef struct {
    Bytes rows, file;
    bool uses_bench; // so it comes before the others
} Recipe;

typedef struct {
    Link *link;
    Arena *arena;
    PhaseStore *state;
    uint32_t address;
    Bytes store;
    Extent bench;     // some phase's code or constants, and so free as a transition begins
    Bytes *hidden;    // by hideout
    uint32_t hideout; // the first that has room
    uint32_t hidden_size;
    bool could_hide_more;
} Maker;

static void append_word(Arena *arena, Bytes *bytes, uint32_t word) {
    bytes_append(arena, bytes, (const uint8_t[]){(uint8_t)word, (uint8_t)(word >> 8)}, WORD_SIZE);
}

static void add_row(Maker *maker, Recipe *recipe, Deed deed, Extent to, uint32_t from) {
    VECTOR_PUSH(maker->arena, &recipe->rows, (uint8_t)deed);
    append_word(maker->arena, &recipe->rows, to.start);
    append_word(maker->arena, &recipe->rows, from);
    append_word(maker->arena, &recipe->rows, extent_size(to));
}

// Returns their address.
static uint32_t store_bytes(Maker *maker, const uint8_t *bytes, uint32_t size) {
    bytes_append(maker->arena, &maker->store, bytes, size);
    return maker->address + maker->store.count - size;
}

static bool is_on_disk(const Link *link) {
    return phase_source(link->options) == PHASES_ON_DISK;
}

// With `is_apart` they go to the file, or to the hideouts while those have room.
static void add_copy(Maker *maker, Recipe *recipe, const uint8_t *bytes, Extent to, bool is_apart) {
    if (is_on_disk(maker->link)) {
        bytes_append(maker->arena, &recipe->file, bytes, extent_size(to));
        add_row(maker, recipe, DEED_COPY, to, 0);
        return;
    }
    while (is_apart && to.start < to.end && maker->hideout < maker->state->hideouts.count) {
        Extent room = maker->state->hideouts.at[maker->hideout].extent;
        Bytes *hidden = &maker->hidden[maker->hideout];
        room.start += hidden->count;
        uint32_t size = extent_size(to) < extent_size(room) ? extent_size(to) : extent_size(room);
        bytes_append(maker->arena, hidden, bytes, size);
        add_row(maker, recipe, DEED_COPY, (Extent){to.start, to.start + size}, room.start);
        maker->hideout += size == extent_size(room);
        maker->hidden_size += size;
        bytes += size;
        to.start += size;
    }
    if (to.start < to.end)
        add_row(maker, recipe, DEED_COPY, to, store_bytes(maker, bytes, extent_size(to)));
}

static const uint8_t *lasting_copy(const Link *link, const uint8_t *bytes, uint32_t size) {
    return memcpy(arena_alloc(link->arena, size), bytes, size);
}

static Packed pack(Maker *maker, const uint8_t *data, uint32_t size) {
    FOR_EACH (packing, &maker->state->packings)
        if (packing->size == size && memcmp(packing->data, data, size) == 0)
            return packing->packed;
    Packing packing = {lasting_copy(maker->link, data, size), size,
                       zx0_pack(maker->link->arena, data, size)};
    VECTOR_PUSH(maker->link->arena, &maker->state->packings, packing);
    return packing.packed;
}

// The decoder reads what it has written. A ROM may hide that, and a transient variable of all
// phases may be one that the system's interrupt uses.
static bool can_be_unpacked(const Link *link, const PhaseBlock *block) {
    // In the built-in layout, only an overflow takes the other blocks that far.
    bool is_c64 = platform_of(link->options) == PLATFORM_C64 &&
                  (block->is_outside_areas || !link->layout->is_built_in);
    bool hides_basic = find_part_unit(link, link->inputs->basic_switch_file, "STARTUP");
    return phase_source(link->options) != PHASES_IN_ROM &&
           extent_size(block->extent) <= ZX0_MAX_SIZE &&
           !(block->is_transient && block->phases == every_phase(link)) &&
           !(is_c64 && extents_overlap(block->extent, (Extent){KERNAL_START, ADDRESS_SPACE})) &&
           !(is_c64 && !hides_basic &&
             extents_overlap(block->extent, (Extent){C64_BASIC_START, C64_BASIC_END}));
}

// False if that would save nothing.
static bool add_staged(Maker *maker, Recipe *recipe, const PhaseBlock *block) {
    Extent to = block->extent;
    for (uint32_t margin = FIRST_MARGIN; margin < extent_size(to);) {
        uint32_t head = extent_size(to) - margin;
        Packed packed = pack(maker, block->bytes, head);
        if (packed.bytes.count + 2 * ROW_SIZE >= head)
            break;
        if (packed.margin > margin) {
            margin += packed.margin;
            continue;
        }
        Extent stage = {to.end - packed.bytes.count, to.end};
        add_copy(maker, recipe, packed.bytes.at, stage, true);
        add_row(maker, recipe, DEED_UNPACK, to, stage.start);
        add_copy(maker, recipe, block->bytes + head, (Extent){to.start + head, to.end}, true);
        return true;
    }
    return false;
}

static bool add_packed(Maker *maker, Recipe *recipe, const PhaseBlock *block) {
    Bytes stream = pack(maker, block->bytes, extent_size(block->extent)).bytes;
    if (stream.count >= extent_size(block->extent))
        return false;
    add_row(maker, recipe, DEED_UNPACK, block->extent, store_bytes(maker, stream.at, stream.count));
    return true;
}

static void add_unpackable(Maker *maker, Recipe *recipe, const PhaseBlock *block, bool is_apart) {
    if (!(is_apart ? add_staged : add_packed)(maker, recipe, block))
        add_copy(maker, recipe, block->bytes, block->extent, is_apart);
}

// What cannot be unpacked in its place is unpacked on the bench, a part at a time, and copied.
static void add_by_bench(Maker *maker, Recipe *recipe, const PhaseBlock *block, bool is_apart) {
    recipe->uses_bench = true;
    for (uint32_t done = 0, size = extent_size(maker->bench); done < extent_size(block->extent);
         done += size) {
        uint32_t to = block->extent.start + done;
        size = size < block->extent.end - to ? size : block->extent.end - to;
        PhaseBlock part = {{maker->bench.start, maker->bench.start + size},
                           .bytes = block->bytes + done};
        add_unpackable(maker, recipe, &part, is_apart);
        add_row(maker, recipe, DEED_COPY, (Extent){to, to + size}, maker->bench.start);
    }
}

// A loader from disk cannot copy within memory.
static Extent find_bench(const Link *link, const PhaseBlocks *blocks) {
    Extent bench = {0};
    FOR_EACH (block, blocks)
        if (!is_on_disk(link) && !block->is_transient && can_be_unpacked(link, block) &&
            extent_size(block->extent) >= SMALLEST_BENCH &&
            extent_size(block->extent) > extent_size(bench))
            bench = block->extent;
    return bench;
}

static Recipe store_block(Maker *maker, const PhaseBlock *block) {
    Recipe recipe = {0};
    bool has_room = maker->hideout < maker->state->hideouts.count;
    bool is_apart =
        is_on_disk(maker->link) || (has_room && maker->hidden_size < maker->state->quota);
    maker->could_hide_more |= has_room && !is_apart;
    if (!block->bytes)
        add_row(maker, &recipe, DEED_CLEAR, block->extent, 0);
    else if (can_be_unpacked(maker->link, block))
        add_unpackable(maker, &recipe, block, is_apart);
    else if (maker->bench.end && extent_size(block->extent) >= SMALLEST_BENCH)
        add_by_bench(maker, &recipe, block, is_apart);
    else
        add_copy(maker, &recipe, block->bytes, block->extent, is_apart);
    return recipe;
}

// The output's first letters and digits and the phase's number, as any DOS can spell them.
static const char *name_of_file(const Link *link, uint32_t phase) {
    char stem[LONGEST_STEM + 1] = "";
    size_t length = 0;
    for (const char *c = basename(link->options->output); *c && *c != '.' && length < LONGEST_STEM;
         c++)
        if (isascii(*c) && (length ? isalnum(*c) : isalpha(*c)))
            stem[length++] = (char)tolower(*c);
    return arena_format(link->arena, "%s.%02u", length ? stem : "phase", phase);
}

// A file begins with a hash of the rest, so that one of another link is refused.
static void add_file(Maker *maker, uint32_t phase, Bytes contents) {
    Link *link = maker->link;
    uint32_t hash = 2166136261U + phase;
    FOR_EACH (byte, &contents)
        hash = (hash ^ *byte) * 16777619U;
    Phase *owner = &link->phases->all.at[phase];
    owner->file_name = name_of_file(link, phase);
    owner->file = (Bytes){0};
    append_word(link->arena, &owner->file, hash ^ hash >> 16);
    if (contents.count)
        bytes_append(link->arena, &owner->file, contents.at, contents.count);
    uint8_t name[NAME_SIZE] = {0};
    for (size_t i = 0; owner->file_name[i]; i++)
        name[i] = (uint8_t)toupper(owner->file_name[i]);
    store_bytes(maker, name, NAME_SIZE);
    store_bytes(maker, owner->file.at, WORD_SIZE);
}

static void add_phase(Maker *maker, uint32_t phase, const PhaseBlocks *blocks,
                      const Recipe *recipes) {
    uint32_t address = maker->address + maker->store.count;
    uint8_t *word = &maker->store.at[(size_t)phase * WORD_SIZE];
    word[0] = (uint8_t)address;
    word[1] = (uint8_t)(address >> 8);
    Recipe all = {0};
    for (int is_first = 1; is_first >= 0; is_first--) {
        for (uint32_t i = 0; i < blocks->count; i++) {
            if (!(blocks->at[i].phases & PHASE_BIT(phase)) || recipes[i].uses_bench != is_first)
                continue;
            bytes_append(maker->arena, &all.rows, recipes[i].rows.at, recipes[i].rows.count);
            if (recipes[i].file.count)
                bytes_append(maker->arena, &all.file, recipes[i].file.at, recipes[i].file.count);
        }
    }
    VECTOR_PUSH(maker->arena, &all.rows, DEED_NONE);
    if (is_on_disk(maker->link))
        add_file(maker, phase, all.file);
    store_bytes(maker, all.rows.at, all.rows.count);
}

// True if it has grown.
static bool fill_hideout(Link *link, Hideout *hideout, const uint8_t *bytes, uint32_t size) {
    if (size && !hideout->unit) {
        hideout->unit = add_unit(link,
                                 (Unit){"__phase_store", "RODATA", .file = link->phases->file,
                                        .flags = UNIT_ROOT, .kind = UNIT_SECTION},
                                 (LinkedUnit){.kept = true,
                                              .is_hideout = true,
                                              .needed_in = every_phase(link),
                                              .run_address = hideout->extent.start});
        append_item(link, hideout->unit, (Item){.kind = ITEM_BYTES});
    }
    return hideout->unit && fill_table(link, hideout->unit, bytes, size);
}

// True if any has grown.
static bool fill_hideouts(Maker *maker) {
    Link *link = maker->link;
    PhaseStore *state = maker->state;
    uint32_t unit_count = link->program.units.count;
    bool has_grown = false;
    for (uint32_t i = 0; i < state->hideouts.count; i++)
        has_grown |=
            fill_hideout(link, &state->hideouts.at[i], maker->hidden[i].at, maker->hidden[i].count);
    if (state->vector.extent.start) {
        Bytes vector = {0};
        append_word(maker->arena, &vector, store_bytes(maker, NMI_CATCHER, NMI_CATCHER_SIZE));
        has_grown |= fill_hideout(link, &state->vector, vector.at, vector.count);
    }
    if (link->program.units.count > unit_count) {
        drop_facts(link);
        analyze_again(link);
    }
    return has_grown;
}

static UnitId find_store(const Link *link) {
    return find_part_unit(link, link->phases->file, "__phase_store");
}

// True if any part has grown.
static bool make_store(Maker *maker, UnitId id) {
    Link *link = maker->link;
    maker->address = link->units[id].run_address;
    maker->hidden = ARENA_ARRAY(maker->arena, Bytes, maker->state->hideouts.count);
    for (uint32_t phase = 0; phase < link->phases->all.count; phase++)
        append_word(maker->arena, &maker->store, 0);
    PhaseBlocks blocks = list_phase_blocks(link, maker->arena);
    maker->bench = find_bench(link, &blocks);
    Recipe *recipes = ARENA_ARRAY(maker->arena, Recipe, blocks.count);
    for (uint32_t i = 0; i < blocks.count; i++)
        recipes[i] = store_block(maker, &blocks.at[i]);
    for (uint32_t phase = 0; phase < link->phases->all.count; phase++)
        add_phase(maker, phase, &blocks, recipes);
    bool has_grown = fill_hideouts(maker);
    uint32_t size = maker->store.count;
    if (size > link->program.units.at[id].size && phase_source(link->options) == PHASES_PACKED)
        for (uint32_t slack = LEAST_SLACK + size / BYTES_PER_SLACK; slack; slack--)
            VECTOR_PUSH(maker->arena, &maker->store, 0);
    return fill_table(link, id, maker->store.at, maker->store.count) || has_grown;
}

// If the store's area overflows, hides that much more from now on. True if it does.
static bool hide_more(Maker *maker, UnitId id) {
    Link *link = maker->link;
    PhaseStore *state = maker->state;
    const Area *area = &link->layout->areas.at[link->units[id].area];
    if (!may_hide_phases(link->options) || area->last <= area_end(area))
        return false;
    if (!state->has_sought_hideouts) {
        bool has_vector = false;
        Extents extents = find_hideouts(link, &has_vector);
        FOR_EACH (extent, &extents)
            VECTOR_PUSH(link->arena, &state->hideouts, (Hideout){.extent = *extent});
        state->vector.extent.start = extents.count && has_vector ? NMI_VECTOR_IN_RAM : 0;
        state->has_sought_hideouts = true;
        maker->could_hide_more = extents.count;
    }
    if (!maker->could_hide_more)
        return false;
    state->quota = maker->hidden_size + (area->last - area_end(area));
    resize_item(link, id, link->program.units.at[id].items.at, 1);
    update_offsets(link);
    return true;
}

bool fill_phase_store(Link *link) {
    UnitId id = find_store(link);
    if (!id)
        return false;
    if (!link->phases->store)
        link->phases->store = ARENA_NEW(link->arena, PhaseStore);
    Maker maker = {link, arena_create_within(link->arena), .state = link->phases->store};
    bool has_changed = make_store(&maker, id) || hide_more(&maker, id);
    arena_destroy(maker.arena);
    return has_changed;
}
