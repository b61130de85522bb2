// A module is loaded at run time, perhaps at any address. So its file holds its bytes, a list of
// those that depend on the address, and the names of its exports. The format is o65, with header
// options of our own for the module's identity and the modules that it needs.
#include "ld65x/output/o65/module.h"

#include "common/crc.h"
#include "common/zx0.h"
#include "ld65x/analysis/relocation/motions.h"
#include "ld65x/output/o65/records.h"
#include "ld65x/program/layout.h"
#include "ld65x/program/linkage.h"
#include "ld65x/program/options.h"
#include "ld65x/program/values.h"

#include <stdlib.h>
#include <string.h>

enum {
    SYSTEM_CHAIN65 = 0x65,
    PLAIN_FORMAT = 0xc1, // the low nibble is the version
    FORMAT_WITH_PROCS = 0xc2,
    PACKED_FORMAT = 0xc3,
    OWN_IDENTITY = 1,
    DEPENDENCY = 2,
    CHECKSUM = 3,
    PACKED_SIZE = 4,
};

// Only a fixed module may have pinned data, further up. Its file then reaches to that.
static void reach_to_pinned_unit(const Link *link, UnitId id, uint32_t *bounds) {
    const Unit *unit = &link->program.units.at[id];
    bool is_relocatable = module_is_relocatable(module_at(link, link->linkage->written));
    if (is_relocatable ||
        unit->address < bounds[BASE_DATA] + link->program.units.at[link->linkage->lists].size) {
        report_error(link->diagnostics, unit->where, "%s cannot be pinned %s", unit_title(link, id),
                     is_relocatable ? "in a module that is relocatable"
                                    : "before the end of its module's code");
        return;
    }
    uint32_t end = unit->address + unit->size;
    for (Base base = BASE_BSS; base <= BASE_BSS + 1; base++)
        bounds[base] = end > bounds[base] ? end : bounds[base];
}

static void find_bounds(const Link *link, uint32_t *bounds) {
    const Segment *bss = segment_named(link->layout, "BSS");
    bounds[BASE_TEXT] = link->layout->areas.at[bss->run].start.value;
    bounds[BASE_DATA] = segment_named(link->layout, "BINDINGS")->run_address;
    bounds[BASE_BSS] = bss->run_address;
    bounds[BASE_BSS + 1] = bss->run_address + bss->size;
    FOR_EACH (id, &link->order)
        if (link->units[*id].bytes && link->program.units.at[*id].flags & UNIT_PINNED)
            reach_to_pinned_unit(link, *id, bounds);
}

void list_relocations(Link *link) {
    Linkage *linkage = link->linkage;
    if (!linkage || !linkage->written)
        return;
    find_bounds(link, linkage->bounds);
    Finder finder = finder_for_module(link);
    FOR_EACH (id, &link->order)
        if (link->units[*id].bytes && link->units[*id].load_area != NO_AREA)
            relocate_unit(&finder, *id, link->units[*id].run_address, &linkage->relocations);
    sort_relocations(&linkage->relocations);
}

// A segment that does not begin in step with the module's alignment may be moved by any distance.
static uint32_t step_of_base(const Linkage *linkage, Base base) {
    return base == BASE_ZERO_PAGE || linkage->bounds[base] % linkage->alignment
               ? 1
               : linkage->alignment;
}

uint32_t relocation_step_of_unit(const Link *link, UnitId id) {
    const Linkage *linkage = link->linkage;
    if (!linkage || !linkage->written || !module_is_relocatable(module_at(link, linkage->written)))
        return 0;
    if (link->program.units.at[id].flags & UNIT_ZEROPAGE)
        return step_of_base(linkage, BASE_ZERO_PAGE);
    bool is_text = link->units[id].run_address < linkage->bounds[BASE_DATA];
    return step_of_base(linkage, is_text ? BASE_TEXT : BASE_DATA);
}

uint32_t relocation_step(const Link *link, UnitId id, const Item *item) {
    const Linkage *linkage = link->linkage;
    if (!linkage || !linkage->relocations.count || item->size < 2)
        return 0;
    Relocation wanted = {.address = link->units[id].run_address + item->offset + 1};
    const Relocation *relocation =
        bsearch(&wanted, linkage->relocations.at, linkage->relocations.count, sizeof(Relocation),
                compare_relocations);
    if (!relocation)
        return 0;
    return relocation->part == PART_HIGH ? 1 : step_of_base(linkage, relocation->base);
}

static void put_identity(FILE *stream, const Module *module, uint8_t role) {
    uint32_t version = module_value(module, PROPERTY_VERSION);
    uint8_t bytes[] = {SYSTEM_CHAIN65, role, (uint8_t)version, (uint8_t)(version >> 8)};
    put_option(stream, OPTION_SYSTEM, bytes, sizeof bytes, module->alias);
}

// `packed_size` is 0 for a file that is not packed.
static void put_options(const Link *link, FILE *stream, uint32_t packed_size) {
    const Linkage *linkage = link->linkage;
    const Module *module = module_at(link, linkage->written);
    uint8_t mask = (uint8_t)(linkage->alignment - 1);
    uint8_t page = (uint8_t)(module_value(module, PROPERTY_ADDRESS) >> 8);
    bool has_procs =
        module->properties[PROPERTY_ON_LOAD].part || module->properties[PROPERTY_ON_UNLOAD].part;
    uint8_t format = packed_size ? PACKED_FORMAT : has_procs ? FORMAT_WITH_PROCS : PLAIN_FORMAT;
    uint8_t placing[] = {SYSTEM_CHAIN65, format, mask, page, page};
    put_option(stream, OPTION_SYSTEM, placing, sizeof placing, NULL);
    uint8_t checksum[] = {SYSTEM_CHAIN65, CHECKSUM, 0, 0};
    put_option(stream, OPTION_SYSTEM, checksum, sizeof checksum, NULL);
    uint8_t size[] = {SYSTEM_CHAIN65, PACKED_SIZE, (uint8_t)packed_size,
                      (uint8_t)(packed_size >> 8)};
    if (packed_size)
        put_option(stream, OPTION_SYSTEM, size, sizeof size, NULL);
    put_identity(stream, module, OWN_IDENTITY);
    bool *depends = ARENA_ARRAY(link->arena, bool, linkage->linked.count);
    FOR_EACH (reference, &linkage->references)
        depends[reference->way->module] = reference->way->slot;
    for (ModuleId id = 1; id < linkage->linked.count; id++)
        if (depends[id])
            put_identity(stream, module_at(link, id), DEPENDENCY);
    if (module->properties[PROPERTY_NAME].part)
        put_option(stream, OPTION_NAME, NULL, 0, module->properties[PROPERTY_NAME].text);
    if (module->properties[PROPERTY_COPYRIGHT].part)
        put_option(stream, OPTION_AUTHOR, NULL, 0, module->properties[PROPERTY_COPYRIGHT].text);
    fputc(0, stream);
}

static void put_header(const Link *link, FILE *stream) {
    const Linkage *linkage = link->linkage;
    put_magic_and_mode(stream, mode_of_alignment(linkage->alignment));
    for (Base base = BASE_TEXT; base <= BASE_BSS; base++) {
        put_word(stream, linkage->bounds[base]);
        put_word(stream, linkage->bounds[base + 1] - linkage->bounds[base]);
    }
    const Segment *zero_page = segment_named(link->layout, "ZEROPAGE");
    put_word(stream, zero_page->run_address);
    put_word(stream, zero_page->size);
    put_word(stream, 0); // what it needs of the stack is not stated
}

static Bytes text_and_data(const Link *link) {
    uint32_t start = link->linkage->bounds[BASE_TEXT],
             size = link->linkage->bounds[BASE_BSS] - start;
    uint8_t *image = arena_alloc(link->arena, size);
    FOR_EACH (id, &link->order) {
        const LinkedUnit *unit = &link->units[*id];
        if (unit->bytes && unit->load_area != NO_AREA)
            memcpy(image + (unit->run_address - start), unit->bytes,
                   link->program.units.at[*id].size);
    }
    return (Bytes){image, size, size};
}

static void put_global(const Link *link, FILE *stream, const char *name, SymbolId label) {
    uint32_t address = (uint32_t)symbol_value(link, label).number;
    put_text(stream, name);
    fputc(address > link->linkage->bounds[BASE_DATA] ? BASE_DATA : BASE_TEXT, stream);
    put_word(stream, address);
}

// The loader takes an empty list for damage, so a module without exports lists itself.
static void put_globals(const Link *link, FILE *stream) {
    const Linkage *linkage = link->linkage;
    const Module *module = module_at(link, linkage->written);
    put_word(stream, module->exports.count ? module->exports.count : 1);
    FOR_EACH (export, &module->exports)
        put_global(link, stream, export_name(&link->program, export), export->symbol);
    if (!module->exports.count)
        put_global(link, stream, module->alias, linkage->linked.at[linkage->written].table_label);
}

static void put_module(Link *link, FILE *stream) {
    Bytes image = text_and_data(link);
    Bytes packed =
        link->options->crunches ? zx0_pack(link->arena, image.at, image.count).bytes : image;
    put_header(link, stream);
    put_options(link, stream, packed.count < image.count ? packed.count : 0);
    image = packed.count < image.count ? packed : image;
    fwrite(image.at, 1, image.count, stream);
    put_word(stream, 0); // no undefined names: the loader binds by the list that begins the data
    const uint32_t *bounds = link->linkage->bounds;
    for (Base base = BASE_TEXT; base <= BASE_DATA; base++)
        put_relocations(stream, &link->linkage->relocations, bounds[base], bounds[base + 1],
                        INDEX_OF_16_BITS);
    put_globals(link, stream);
}

void write_o65(Link *link, FILE *stream) {
    enum {
        CHECKSUM_OFFSET = 37
    };
    char *file;
    size_t size;
    FILE *memory = open_memstream(&file, &size);
    if (!memory)
        arena_exhausted(link->arena);
    put_module(link, memory);
    if (fclose(memory))
        arena_exhausted(link->arena);
    cancel_crc((uint8_t *)file, size, CHECKSUM_OFFSET);
    fwrite(file, 1, size, stream);
    free(file);
}
