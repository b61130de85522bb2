// Writes the link's files. Each area of the layout gets an image, of its fill value with the units
// copied over it, and the images go to their files in the format that the layout asks for. No file
// takes its place until all are complete, so a link that fails leaves the old ones as they were.
#include "common/elf/linked_file.h"
#include "ld65x/input/read/inputs.h"
#include "ld65x/output/debug/writers.h"
#include "ld65x/output/emit/crunch.h"
#include "ld65x/output/emit/emit.h"
#include "ld65x/output/o65/module.h"
#include "ld65x/output/o65/records.h"
#include "ld65x/program/options.h"

#include <string.h>

enum {
    ATARI_MARK = 0xffff,
    RUN_VECTOR = 0x2e0,
    INIT_VECTOR = 0x2e2,
    APPLE_SINGLE_LENGTH = 36, // where its header has the last two bytes of that, high byte first
};

// In a filled area, a segment that is not stored there still shows its fill value.
static void fill_segment(const Layout *layout, Images images, const Segment *segment) {
    const Area *load = &layout->areas.at[segment->load], *run = &layout->areas.at[segment->run];
    int fill = (int)segment->fill_value.value;
    if (!segment->size || load->is_packed)
        return;
    if (images[segment->load] && (load->fill || segment_is_stored(segment)))
        memset(images[segment->load] + (load->fill ? segment->load_address - load->start.value
                                                   : segment->file_offset - load->file_offset),
               fill, segment->size);
    if (images[segment->run] && run->fill && segment_is_copied(segment))
        memset(images[segment->run] + (segment->run_address - run->start.value), fill,
               segment->size);
}

static void copy_unit(const Link *link, Images images, UnitId id) {
    const LinkedUnit *unit = &link->units[id];
    if (unit->bytes && unit->load_area != NO_AREA)
        memcpy(images[unit->load_area] +
                   (unit->file_offset - link->layout->areas.at[unit->load_area].file_offset),
               unit->bytes, link->program.units.at[id].size);
}

static Images build_images(const Link *link) {
    const Layout *layout = link->layout;
    Images images = ARENA_ARRAY(link->arena, uint8_t *, layout->areas.count);
    for (uint32_t i = 0; i < layout->areas.count; i++) {
        const Area *area = &layout->areas.at[i];
        if (*area->file && area->file_size)
            images[i] = memset(arena_alloc(link->arena, area->file_size),
                               (int)area->fill_value.value, area->file_size);
    }
    FOR_EACH (segment, &layout->segments)
        fill_segment(layout, images, segment);
    FOR_EACH (id, &link->order)
        copy_unit(link, images, *id);
    // A segment of type overwrite is a patch, so it goes on top of all the rest.
    for (uint32_t i = 0; i < layout->segments.count; i++) {
        if (!layout->segments.at[i].overwrites)
            continue;
        fill_segment(layout, images, &layout->segments.at[i]);
        FOR_EACH (id, &link->order)
            if (link->units[*id].segment == i)
                copy_unit(link, images, *id);
    }
    return images;
}

static void append_word(Arena *arena, Bytes *bytes, uint32_t word) {
    bytes_append(arena, bytes, (const uint8_t[]){(uint8_t)word, (uint8_t)(word >> 8)}, 2);
}

static void append_atari_block(Arena *arena, Bytes *file, uint32_t start, Bytes block) {
    append_word(arena, file, start);
    append_word(arena, file, start + block.count - 1);
    bytes_append(arena, file, block.at, block.count);
}

static void append_atari_vector(Arena *arena, Bytes *file, uint32_t vector, uint32_t address) {
    append_atari_block(arena, file, vector,
                       (Bytes){(uint8_t[]){(uint8_t)address, (uint8_t)(address >> 8)}, 2, 2});
}

// An executable of Atari DOS is $FFFF, and then blocks of a first address, a last one and the
// bytes. The block that is being gathered may still grow.
typedef struct {
    Bytes file, block;
    uint32_t start;
} AtariFile;

static void close_atari_block(Arena *arena, AtariFile *atari) {
    if (atari->block.count)
        append_atari_block(arena, &atari->file, atari->start, atari->block);
    atari->block.count = 0;
}

static void add_atari_vector(Arena *arena, AtariFile *atari, uint32_t vector,
                             const Setting *address) {
    if (!address->expression)
        return;
    close_atari_block(arena, atari);
    append_atari_vector(arena, &atari->file, vector, address->value);
}

// The later ld65 joins the blocks of two areas if they touch.
static void add_atari_area(const Link *link, AtariFile *atari, const Area *area,
                           const uint8_t *image) {
    if (VECTOR_LAST(&area->stored).end > ADDRESS_SPACE)
        report_error(link->diagnostics, area->where, "an Atari file cannot load %s beyond $FFFF",
                     area->name);
    FOR_EACH (block, &area->stored) {
        if (!link->options->is_newer_ld65 || block->start != atari->start + atari->block.count)
            close_atari_block(link->arena, atari);
        atari->start = block->start - atari->block.count;
        bytes_append(link->arena, &atari->block, image, extent_size(*block));
        image += extent_size(*block);
    }
    add_atari_vector(link->arena, atari, INIT_VECTOR, &area->init_address);
}

static void write_atari_file(const Link *link, Images images, const char *path, FILE *stream) {
    AtariFile atari = {0};
    append_word(link->arena, &atari.file, ATARI_MARK);
    for (uint32_t i = 0; i < link->layout->areas.count; i++)
        if (images[i] && strcmp(link->layout->areas.at[i].file, path) == 0)
            add_atari_area(link, &atari, &link->layout->areas.at[i], images[i]);
    close_atari_block(link->arena, &atari);
    add_atari_vector(link->arena, &atari, RUN_VECTOR, &link->layout->run_address);
    fwrite(atari.file.at, 1, atari.file.count, stream);
}

// Writes the areas that have the file `path`, one after another.
static void write_areas(const Link *link, Images images, const char *path, FILE *stream) {
    for (uint32_t i = 0; i < link->layout->areas.count; i++) {
        const Area *area = &link->layout->areas.at[i];
        if (!images[i] || strcmp(area->file, path) != 0)
            continue;
        fwrite(images[i], 1, area->file_size, stream);
        if (area->ending && images[area->ending - 1])
            fwrite(images[area->ending - 1], 1, link->layout->areas.at[area->ending - 1].file_size,
                   stream);
    }
}

// DOS calls each crunched block as soon as it has loaded it.
static Bytes crunch_atari_file(const Link *link, const Area *area, uint8_t *image) {
    Bytes file = {0};
    append_word(link->arena, &file, ATARI_MARK);
    for (int is_late = 0; is_late <= 1; is_late++) {
        uint8_t *next = image;
        FOR_EACH (block, &area->stored) {
            Bytes plain = {next, .count = extent_size(*block)};
            next += plain.count;
            if (is_in_crunchers_way(link, *block) != is_late)
                continue;
            Bytes crunched = crunch_block(link, *block, plain.at);
            append_atari_block(link->arena, &file, block->start, crunched.count ? crunched : plain);
            if (crunched.count)
                append_atari_vector(link->arena, &file, INIT_VECTOR, block->start);
        }
    }
    append_atari_vector(link->arena, &file, RUN_VECTOR, link->layout->run_address.value);
    return file;
}

// The other files are a header and one block, whose own start-up code moves any others into place.
static Bytes crunch_headed_file(const Link *link, Images images, uint32_t main) {
    const Area *area = &link->layout->areas.at[main];
    Bytes file = {0},
          block = crunch_block(
              link, (Extent){area->start.value, area->start.value + area->file_size}, images[main]);
    if (!block.count)
        block = (Bytes){images[main], .count = area->file_size};
    NameId header = names_find(&link->layout->area_names, "HEADER", strlen("HEADER"));
    bytes_append(link->arena, &file, images[header - 1], area->file_offset);
    bytes_append(link->arena, &file, block.at, block.count);
    if (platform_of(link->options) == PLATFORM_APPLE2) {
        file.at[APPLE_SINGLE_LENGTH] = (uint8_t)(block.count >> 8);
        file.at[APPLE_SINGLE_LENGTH + 1] = (uint8_t)block.count;
    }
    return file;
}

static void write_crunched(const Link *link, Images images, FILE *stream) {
    uint32_t main = (uint32_t)segment_named(link->layout, "STARTUP")->load;
    const Area *area = &link->layout->areas.at[main];
    Bytes file = area->format == FORMAT_ATARI ? crunch_atari_file(link, area, images[main])
                                              : crunch_headed_file(link, images, main);
    fwrite(file.at, 1, file.count, stream);
    link->conclusions->crunched_checksum = image_checksum(file.at, file.count);
}

// Writes a file whole, unless `path` is NULL. False after reporting that it cannot be opened.
static bool write_one(Link *link, Outputs *outputs, const char *path,
                      void (*write)(Link *, FILE *)) {
    FILE *stream = path ? outputs_open(outputs, path) : NULL;
    if (stream)
        write(link, stream);
    return stream || !path;
}

static bool write_debug_files(Link *link, Outputs *outputs) {
    const Options *options = link->options;
    if (!write_one(link, outputs, options->map_path, write_map_file))
        return false;
    return link->overflowed || (write_one(link, outputs, options->label_path, write_label_file) &&
                                write_one(link, outputs, options->debug_path, write_debug_file));
}

static bool write_images(Link *link, Outputs *outputs) {
    if (link->options->writes_module)
        return write_one(link, outputs, link->options->output, write_o65);
    Images images = build_images(link);
    FOR_EACH (area, &link->layout->areas) {
        bool is_written = false;
        FOR_EACH (output, &outputs->files)
            is_written |= strcmp(output->path, area->file) == 0;
        if (!*area->file || is_written)
            continue;
        FILE *stream = outputs_open(outputs, area->file);
        if (!stream)
            return false;
        if (link->options->crunches && strcmp(area->file, link->options->output) == 0)
            write_crunched(link, images, stream);
        else if (area->format == FORMAT_O65)
            write_o65_file(link, images, area->file, stream);
        else if (area->format >= FORMAT_MAGIC_DESK)
            write_cartridge_file(link, images, area, stream);
        else if (area->format == FORMAT_ATARI)
            write_atari_file(link, images, area->file, stream);
        else
            write_areas(link, images, area->file, stream);
    }
    return !link_has_failed(link) && write_phase_files(link, outputs);
}

// The user did not ask for OUTPUT.elf by name, so it never replaces an input, another output, or a
// file that ld65x did not write.
static bool write_linked_file(const Link *link, Outputs *outputs) {
    const char *output = link->options->output, *path = arena_format(link->arena, "%s.elf", output);
    if (is_written_in_place(link->arena, output))
        return true;
    const char *reason = why_spared(outputs, path, is_own_linked_file, NULL);
    if (!reason)
        return linked_file_write(link->conclusions, outputs, path);
    unsigned errors_before = link->diagnostics->error_count;
    report_warning(link->diagnostics, WARN_FOREIGN_FILE, NOWHERE,
                   "the linked file is not written to '%s': %s", path, reason);
    report_note(link->diagnostics, NOWHERE,
                "only map65 needs it; to have it, move that file or give the program another name");
    return link->diagnostics->error_count == errors_before;
}

// make looks only at the program's date. If that were replaced first and we were then killed, the
// other files would stay stale.
static void commit_program_last(const Link *link, Outputs *outputs) {
    FOR_EACH (file, &outputs->files) {
        if (strcmp(file->path, link->options->output) != 0)
            continue;
        Output program = *file;
        *file = VECTOR_LAST(&outputs->files);
        VECTOR_LAST(&outputs->files) = program;
    }
    outputs_commit(outputs);
}

void write_files(Link *link) {
    if (link->options->warns_of_padding && !link->overflowed) {
        warn_of_padding(link);
        if (link_has_failed(link))
            return;
    }
    Outputs outputs = {link->arena, link->diagnostics, link->inputs->paths, {0}};
    FOR_EACH (origin, &link->program.origins)
        if (!origin->macro && !origin->text)
            VECTOR_PUSH(link->arena, &outputs.inputs, origin->path);
    if ((link->overflowed || write_images(link, &outputs)) && write_debug_files(link, &outputs) &&
        write_linked_file(link, &outputs))
        commit_program_last(link, &outputs);
    else
        outputs_discard(&outputs);
}
