#include "run65/program/modules.h"

#include "common/elf/linked_file.h"
#include "common/files.h"
#include "common/modules.h"
#include "common/names.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>

enum {
    // Offsets in the loader's Resident, and in a module's Record.
    RESIDENT_RECORD = 1,
    RESIDENT_LAST = 3,
    RESIDENT_START = 6, // one more in the full loader
    RECORD_ALIAS = 5,

    LEAST_LIKENESS = 90, // in percent, as code may change itself
};

typedef struct {
    LinkedFile file;
    const char *alias;
    uint32_t base, size; // as it was linked, without its zero page
    uint32_t *lines;     // by offset; their numbers plus 1
} ModuleFile;

// What was last found at one place in the loader's list.
typedef struct {
    uint32_t start, last;
    const ModuleFile *file;
    uint32_t rest; // the routine that stands for all code that has no other
} Sighting;

struct LoadedModules {
    const Machine *machine;
    const char *path;
    Cell level;
    uint32_t resident_size, start_offset;
    uint8_t seen_level;
    bool has_searched;
    VECTOR(ModuleFile) files;
    VECTOR(LoadedLine) lines;
    NameTable keys; // of the lines
    Sighting sightings[UINT8_MAX + 1];
};

typedef struct LoadedModules LoadedModules;

void follow_modules(Debuggee *program, const Machine *machine, const char *path) {
    const Symbol *level = symbol_named(program, "modload.level");
    if (!level || cell_of_symbol(program, level) >= machine->cell_count - UINT8_MAX * 2)
        return;
    LoadedModules *modules = program->modules = ARENA_NEW(program->arena, LoadedModules);
    modules->machine = machine;
    modules->path = path;
    modules->level = cell_of_symbol(program, level);
    bool is_full = symbol_named(program, "modload.leaving") != NULL;
    modules->resident_size = resident_size(is_full);
    modules->start_offset = RESIDENT_START + (uint32_t)is_full;
    names_init(&modules->keys, program->arena);
}

// One whose routine is NO_ROUTINE_INDEX stands for a whole routine.
static uint32_t number_line(LoadedModules *modules, LoadedLine line) {
    Arena *arena = modules->machine->arena;
    const char *key = arena_format(arena, "%p %s %u %u %u", (const void *)line.file, line.name,
                                   line.routine, line.where.origin, location_line(line.where));
    uint32_t number = names_intern(&modules->keys, key, strlen(key)) - 1;
    line.routine = line.routine == NO_ROUTINE_INDEX ? number : line.routine;
    if (number == modules->lines.count)
        VECTOR_PUSH(arena, &modules->lines, line);
    return number;
}

static bool is_in_module(const PlacedUnit *unit, const ModuleFile *module) {
    return unit->kept && unit->address >= module->base && unit->size;
}

static void add_file(LoadedModules *modules, const LinkedFile *file, const char *alias) {
    ModuleFile module = {*file, alias, .base = UINT16_MAX};
    FOR_EACH (unit, &file->units)
        if (unit->kept && unit->bytes && unit->size && unit->address < module.base)
            module.base = unit->address;
    FOR_EACH (unit, &file->units)
        if (is_in_module(unit, &module) && unit->address + unit->size - module.base > module.size)
            module.size = unit->address + unit->size - module.base;
    if (module.size <= CORE_MEMORY_SIZE)
        VECTOR_PUSH(modules->machine->arena, &modules->files, module);
}

static void ignore_diagnostic(Sink *sink, const Diagnostic *diagnostic) {
    (void)sink;
    (void)diagnostic;
}

static int is_named_elf(const struct dirent *entry) {
    const char *suffix = strrchr(entry->d_name, '.');
    return suffix && strcmp(suffix, ".elf") == 0;
}

// A file that is anything but a module's is passed over in silence.
static void search_folder(LoadedModules *modules, const char *folder) {
    Arena *arena = modules->machine->arena;
    Sink sink = {.receive = ignore_diagnostic};
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_named_elf, alphasort);
    for (int i = 0; i < count; i++) {
        const char *path = arena_format(arena, "%s/%s", folder, entries[i]->d_name);
        free(entries[i]);
        Diagnostics quiet = {.arena = arena, .sink = &sink};
        Contents contents;
        LinkedFile file;
        if (!read_file(arena, path, &contents))
            continue;
        Elf *elf = elf_memory(contents.data, contents.size);
        if (linked_file_read(&file, elf, path, &quiet))
            FOR_EACH (module, &file.modules)
                if (module->role == MODULE_WRITTEN)
                    add_file(modules, &file, module->alias);
        elf_end(elf); // names and bytes lie in `contents`
    }
    free(entries);
}

static uint8_t byte_at(const LoadedModules *modules, uint32_t address) {
    const Core *core = &modules->machine->core;
    Cell cell = cell_at(core, (uint16_t)address);
    return cell == NO_CELL ? 0 : core->memory[cell];
}

// How many in a hundred of the file's opcodes are in memory.
static uint32_t likeness(const LoadedModules *modules, const ModuleFile *module, uint32_t start) {
    uint32_t all = 0, same = 0;
    FOR_EACH (unit, &module->file.units)
        FOR_EACH (item, &unit->items) {
            if (!is_in_module(unit, module) || !unit->bytes || item->kind != ITEM_INSTRUCTION ||
                item->offset >= unit->size)
                continue;
            all++;
            same += unit->bytes[item->offset] ==
                    byte_at(modules, start + unit->address - module->base + item->offset);
        }
    return all ? 100 * same / all : 0;
}

static void number_lines_of_unit(LoadedModules *modules, ModuleFile *module,
                                 const PlacedUnit *unit) {
    const LinkedFile *file = &module->file;
    uint32_t *lines = module->lines + (unit->address - module->base);
    FOR_EACH (item, &unit->items) {
        if (!item->size || item->offset >= unit->size || !lines[item->offset])
            continue;
        LoadedLine line = modules->lines.at[lines[item->offset] - 1];
        line.where = c_line_of(file, unit->first_item + (uint32_t)(item - unit->items.at));
        line.where = line.where.origin ? line.where : item->where;
        uint32_t number = number_line(modules, line);
        for (uint32_t i = item->offset; i < unit->size && i - item->offset < item->size; i++)
            lines[i] = number < MOST_LOADED_LINES ? number + 1 : lines[i];
    }
}

// A routine reaches to the next one, or to the end of its unit.
static void number_lines(LoadedModules *modules, ModuleFile *module) {
    const LinkedFile *file = &module->file;
    module->lines = ARENA_ARRAY(modules->machine->arena, uint32_t, module->size);
    FOR_EACH (routine, &file->routines)
        if (routine->item != NO_ITEM && routine->address - module->base < module->size)
            module->lines[routine->address - module->base] =
                1 + number_line(modules, (LoadedLine){routine->name, NO_ROUTINE_INDEX, file,
                                                      routine->where});
    FOR_EACH (unit, &file->units) {
        if (!is_in_module(unit, module))
            continue;
        uint32_t *lines = module->lines + (unit->address - module->base);
        if (!lines[0] && unit->bytes)
            lines[0] =
                1 + number_line(modules, (LoadedLine){unit->name, NO_ROUTINE_INDEX, file, NOWHERE});
        for (uint32_t i = 1; i < unit->size; i++)
            lines[i] = lines[i] ? lines[i] : lines[i - 1];
        number_lines_of_unit(modules, module, unit);
    }
}

static void identify(LoadedModules *modules, Sighting *sighting, uint32_t record) {
    Arena *arena = modules->machine->arena;
    if (!modules->has_searched) {
        const char *slash = strrchr(modules->path, '/');
        search_folder(modules, ".");
        if (slash)
            search_folder(modules,
                          arena_string(arena, modules->path, (size_t)(slash + 1 - modules->path)));
        modules->has_searched = true;
    }
    char alias[MAX_MODULE_TEXT + 1] = {0};
    for (uint32_t i = 0; i < MAX_MODULE_TEXT && (!i || alias[i - 1]); i++)
        alias[i] = (char)byte_at(modules, record + RECORD_ALIAS + i);
    sighting->rest =
        number_line(modules, (LoadedLine){.name = arena_format(arena, "%s.(module)", alias),
                                          .routine = NO_ROUTINE_INDEX});
    ModuleFile *best = NULL;
    uint32_t most = LEAST_LIKENESS - 1;
    FOR_EACH (module, &modules->files) {
        bool may_be = strcmp(module->alias, alias) == 0 &&
                      module->size == sighting->last + 1 - sighting->start;
        uint32_t alike = may_be ? likeness(modules, module, sighting->start) : 0;
        best = alike > most ? module : best;
        most = alike > most ? alike : most;
    }
    if (best && !best->lines)
        number_lines(modules, best);
    sighting->file = best;
}

static uint32_t word_in(const uint8_t *bytes) {
    return bytes[0] | (uint32_t)bytes[1] << 8;
}

void note_step_for_modules(const Debuggee *program) {
    LoadedModules *modules = program->modules;
    uint8_t level = modules->machine->core.memory[modules->level];
    if (level != modules->seen_level)
        memset(modules->sightings, 0, sizeof modules->sightings);
    modules->seen_level = level;
}

uint32_t loaded_line_at(const Debuggee *program, uint16_t address) {
    LoadedModules *modules = program->modules;
    if (!modules)
        return NO_ROUTINE_INDEX;
    const uint8_t *level = modules->machine->core.memory + modules->level;
    for (uint32_t offset = 0; offset < *level; offset += modules->resident_size) {
        const uint8_t *resident = level + 1 + GAP_AFTER_LEVEL + offset;
        uint32_t start = word_in(resident + modules->start_offset),
                 last = word_in(resident + RESIDENT_LAST);
        if (!start || address < start || address > last)
            continue;
        Sighting *sighting = &modules->sightings[offset];
        if (sighting->start != start || sighting->last != last) {
            *sighting = (Sighting){.start = start, .last = last};
            identify(modules, sighting, word_in(resident + RESIDENT_RECORD));
        }
        uint32_t number = sighting->file ? sighting->file->lines[address - start] : 0;
        number = number ? number - 1 : sighting->rest;
        return number < MOST_LOADED_LINES ? number : NO_ROUTINE_INDEX;
    }
    return NO_ROUTINE_INDEX;
}

const LoadedLine *loaded_line(const Debuggee *program, uint32_t number) {
    return &program->modules->lines.at[number];
}
