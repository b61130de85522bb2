#include "ld65x/input/read/inputs.h"
#include "common/modules.h"

#include "common/elf/object_file.h"
#include "common/sort.h"
#include "common/specs.h"
#include "ld65x/input/entry.h"
#include "ld65x/input/handlers.h"
#include "ld65x/input/options.h"
#include "ld65x/input/read/archives.h"
#include "ld65x/program/exports.h"
#include "ld65x/program/options.h"
#include "ld65x/program/phases.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// NULL after reporting that there is none.
static const char *find_library(Link *link, const char *name) {
    const Strings *folders = &link->options->folders[SEARCH_LIBRARIES];
    const char *file = arena_format(link->arena, "lib%s.a", name);
    FOR_EACH (folder, folders) {
        const char *path = arena_format(link->arena, "%s/%s", *folder, file);
        if (access(path, F_OK) == 0)
            return path;
    }
    if (access(file, F_OK) == 0)
        return file;
    report_error(link->diagnostics, NOWHERE, "cannot find '%s' for -l%s", file, name);
    report_note(link->diagnostics, NOWHERE, "name its folder with -L");
    return NULL;
}

// The file is mapped and its descriptor closed, so any number of files can be open.
static Elf *open_input(Link *link, const char *path) {
    int descriptor = open(path_to_read(link->diagnostics, path), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    struct stat status;
    const char *fault = NULL;
    Elf *elf = NULL;
    if (descriptor < 0 || fstat(descriptor, &status) != 0)
        fault = strerror(errno);
    else if (!S_ISREG(status.st_mode))
        fault = "it is not a regular file";
    else if (status.st_size > MAX_INPUT_SIZE)
        fault = read_failure(EFBIG);
    else if (!(elf = elf_begin(descriptor, ELF_C_READ_MMAP, NULL)))
        fault = "it is cut short or damaged";
    else
        elf_cntl(elf, ELF_C_FDREAD);
    if (descriptor >= 0)
        close(descriptor);
    if (fault)
        report_error(link->diagnostics, NOWHERE, "cannot read '%s': %s", path, fault);
    return elf;
}

// True if it is an object.
static bool read_input(Link *link, Catalogue *catalogue, Input input, uint32_t position) {
    const char *path = input.is_library
                           ? find_library(link, input.name)
                           : search_file(link->arena, link->options, input.search, input.name);
    Elf *elf = path ? open_input(link, path) : NULL;
    if (!elf)
        return false;
    VECTOR_PUSH(link->arena, &link->inputs->paths, path);
    if (looks_like_archive(elf_contents(elf))) {
        catalogue_archive(link, catalogue, elf, path, position);
        return false;
    }
    add_object(link, elf, path, rank_of(position, 0));
    return true;
}

static bool is_wanted(const Link *link, SymbolId id) {
    const Symbol *symbol = &link->program.symbols.at[id];
    return symbol->kind == SYMBOL_IMPORT && (symbol->flags & SYMBOL_FORCED || is_used(link, id));
}

bool name_is_missing(Link *link, const char *name) {
    Inputs *inputs = link->inputs;
    for (; inputs->noted < link->program.symbols.count; inputs->noted++) {
        const char *import = link->program.symbols.at[inputs->noted].name;
        if (is_wanted(link, inputs->noted))
            names_intern(&inputs->wanted, import, strlen(import));
    }
    return names_find(&inputs->wanted, name, strlen(name)) && !find_export(link, name);
}

static LoaderForm form_with_call(const char *name) {
    for (size_t i = 0; i < LOADER_CALL_COUNT && is_member_name("modload", name); i++)
        if (strcmp(name, LOADER_CALLS[i].name) == 0)
            return LOADER_CALLS[i].form;
    return LOADER_NONE;
}

// Links the members that the wanted imports need. A member's own imports join the end of the table,
// so one pass is enough, whatever the order of the archives. A module is linked whole, or its
// exports would not have the numbers that its library file gives them.
static void sweep(Link *link, Catalogue *catalogue) {
    const Object *program = &link->program;
    while (!link_has_failed(link)) {
        if (catalogue->swept_parts + 1 < program->parts.count) {
            ModulePart part = program->parts.at[++catalogue->swept_parts];
            if (!part.is_library)
                pull_module(link, catalogue, part.alias);
        } else if (catalogue->swept_symbols + 1 == program->symbols.count) {
            return;
        } else if (is_wanted(link, ++catalogue->swept_symbols)) {
            const char *name = program->symbols.at[catalogue->swept_symbols].name;
            if (!form_with_call(name))
                pull_member(link, catalogue, name);
        }
    }
}

// To ld65 a library, or a group of them, serves only what has been read up to its end.
static void use_up(Link *link, Catalogue *catalogue) {
    pull_in_order(link, catalogue);
    if (link->program.parts.count > 1)
        sweep(link, catalogue);
    *catalogue = (Catalogue){0};
    names_init(&catalogue->names, link->arena);
}

// The loader comes when it is known what the program calls of it. Only the full one runs the procs
// that a module names.
static void pull_loader(Link *link, Catalogue *catalogue) {
    static const char *const MEMBERS[] = {
        [LOADER_STREAMING] = "__modload_streaming", [LOADER_FULL] = "__modload_full"};
    LoaderForm form = LOADER_NONE;
    for (SymbolId id = 1; id < link->program.symbols.count; id++) {
        const char *name = link->program.symbols.at[id].name;
        if (is_wanted(link, id) && form_with_call(name) > form && !find_export(link, name))
            form = form_with_call(name);
    }
    if (!form)
        return;
    FOR_EACH (property, &link->program.properties)
        if (property->kind >= PROPERTY_ON_LOAD)
            form = LOADER_FULL;
    link->inputs->loader = form;
    pull_member(link, catalogue, form == LOADER_SMALL ? choose_small_loader(link) : MEMBERS[form]);
}

// Links the routines of run-time checks, if any code has checks. All of them come, because the
// program's own check_failed, which may be linked only now, can have checks too.
static void pull_checks(Link *link, Catalogue *catalogue) {
    bool calls_modules = link->inputs->loader == LOADER_FULL;
    bool has_checks = link->inputs->item_kinds & KIND_BIT(ITEM_CHECK);
    FOR_EACH (part, &link->program.parts)
        calls_modules |= part->is_library && !link->options->writes_module;
    FOR_EACH (proc, &link->program.procs)
        has_checks |= proc_asks_for_checks(proc);
    if (!calls_modules && !has_checks)
        return;
    export_private(link, CHECK_FAILED);
    pull_member(link, catalogue, WATCH_ROUTINE);
    if (calls_modules)
        pull_member(link, catalogue, UNBOUND_CALL);
    sweep(link, catalogue);
}

// Returns its file, or 0 if the target has none.
static uint32_t pull_start_up_part(Link *link, Catalogue *catalogue, const char *name,
                                   uint32_t turn) {
    uint32_t file = link->program.files.count;
    if (name)
        pull_member(link, catalogue, name);
    if (link->program.files.count == file)
        return 0;
    link->inputs->ranks.at[file] = rank_of(0, turn);
    return file;
}

// Links the code that moves the program into place and that which switches BASIC off. They run
// first, so they come first in link order; but a cartridge's mover is called, and comes later.
static void pull_start_up_parts(Link *link, Catalogue *catalogue) {
    const Target *target = link->options->target;
    Inputs *inputs = link->inputs;
    if (inputs->guard_file)
        inputs->ranks.at[inputs->guard_file] = rank_of(0, 1);
    inputs->mover_file =
        pull_start_up_part(link, catalogue, target->mover, target->is_cartridge ? 2 : 0);
    inputs->basic_switch_file = pull_start_up_part(link, catalogue, target->basic_switch, 0);
}

// A call of a phase from C becomes a transition only later.
bool mentions_phases(const Link *link) {
    for (ProcId id = 1; id < link->program.procs.count && has_c(link); id++)
        if (link->program.procs.at[id].flags & PROC_PHASE)
            return true;
    FOR_EACH (unit, &link->program.units)
        if (unit_concerns_phases(unit))
            return true;
    return false;
}

// The target's procs for the files of phases come together, so a program brings all or none.
static void pull_phase_hooks(Link *link, Catalogue *catalogue) {
    static const char *const HOOKS[] = {"phase_open", "phase_read", "phase_close"};
    export_private(link, "phase_failed");
    for (size_t i = 0; i < COUNT_OF(HOOKS); i++)
        export_private(link, HOOKS[i]);
    bool has_own = false;
    for (size_t i = 0; i < COUNT_OF(HOOKS); i++)
        has_own |= find_export(link, HOOKS[i]) != NO_SYMBOL;
    for (size_t i = 0; i < COUNT_OF(HOOKS) && !link_has_failed(link); i++) {
        if (!has_own)
            pull_member(link, catalogue, HOOKS[i]);
        if (find_export(link, HOOKS[i]))
            continue;
        report_error(link->diagnostics, NOWHERE, "--phases=disk needs a proc '%s'", HOOKS[i]);
        report_note(link->diagnostics, NOWHERE,
                    "%s: phase_open, phase_read and phase_close; see chain65-phases(7)",
                    has_own ? "a loader of your own has three"
                            : "only c64 and atari have a loader; write one as three procs");
    }
}

// Each of these members has a BRING_IN.
static void pull_phase_loader(Link *link, Catalogue *catalogue) {
    static const char *const LOADERS[] = {[PHASES_IN_ROM] = "__phases_in_rom",
                                          [PHASES_PACKED] = "__phases_packed",
                                          [PHASES_ON_DISK] = "__phases_on_disk"};
    if (phase_source(link->options) == PHASES_ON_DISK)
        pull_phase_hooks(link, catalogue);
    pull_member(link, catalogue,
                may_hide_phases(link->options) ? "__phases_under_roms"
                                               : LOADERS[phase_source(link->options)]);
    sweep(link, catalogue);
}

static void pull_members(Link *link, Catalogue *catalogue) {
    if (has_start_up(link->options))
        pull_start_up_parts(link, catalogue);
    if (seeks_entry(link->options) && !find_private(link, entry_name(link), NO_SYMBOL)) {
        pull_member(link, catalogue, entry_name(link));
        const char *other = wanted_other_entry(link);
        if (other)
            pull_member(link, catalogue, other);
    }
    Handlers handlers = target_handlers(link);
    FOR_EACH (handler, &handlers)
        if (!find_private(link, handler->name, NO_SYMBOL))
            pull_member(link, catalogue, handler->name);
    sweep(link, catalogue);
    if (has_c(link)) {
        catalogue_c_library(link, catalogue);
        sweep(link, catalogue);
        if (link->layout->windows.count)
            prepare_far_accesses(link, catalogue);
    }
    pull_loader(link, catalogue);
    pull_checks(link, catalogue);
    if (!has_c(link))
        pull_arithmetic(link, catalogue);
    if (mentions_phases(link) && !find_export(link, BRING_IN))
        pull_phase_loader(link, catalogue);
}

// Constructor tables are the layout's own loose data, and end their segments.
static uint64_t rank_of_unit(const void *context, UnitId id) {
    const Link *link = context;
    const Unit *unit = &link->program.units.at[id];
    return !unit->file && unit->kind == UNIT_SEGMENT ? UINT64_MAX
                                                     : link->inputs->ranks.at[unit->file];
}

void order_units(Link *link) {
    link->unit_capacity = link->program.units.count;
    link->units = ARENA_ARRAY(link->arena, LinkedUnit, link->unit_capacity);
    VECTOR_RESERVE(link->arena, &link->order, link->program.units.count);
    for (UnitId id = 1; id < link->program.units.count; id++) {
        link->units[id] =
            (LinkedUnit){.segment = NO_SEGMENT, .area = NO_AREA, .load_area = NO_AREA};
        VECTOR_PUSH(link->arena, &link->order, id);
    }
    if (link->program.files.count > 1)
        sort_by_key(link->arena, &link->order, rank_of_unit, link);
}

void read_inputs(Link *link) {
    const Options *options = link->options;
    link->inputs = ARENA_NEW(link->arena, Inputs);
    if (options->layout_path)
        VECTOR_PUSH(link->arena, &link->inputs->paths, options->layout_path);
    if (options->profile_path)
        VECTOR_PUSH(link->arena, &link->inputs->paths, options->profile_path);
    FOR_EACH (path, &options->response_files)
        VECTOR_PUSH(link->arena, &link->inputs->paths, *path);
    elf_version(EV_CURRENT);

    Catalogue catalogue = {0};
    names_init(&catalogue.names, link->arena);
    names_init(&link->inputs->wanted, link->arena);
    bool has_object = false;
    for (uint32_t i = 0; i < options->inputs.count; i++) {
        has_object |= read_input(link, &catalogue, options->inputs.at[i], i + 1);
        if (options->is_ld65 && !options->inputs.at[i].group_goes_on && catalogue.offers.count)
            use_up(link, &catalogue);
    }
    if (options->is_ld65 && !has_object && !link_has_failed(link))
        report_error(link->diagnostics, NOWHERE, "there is no object to link");
    if (link_has_failed(link))
        return;
    catalogue_built_in(link, &catalogue, support_archive(link->arena));
    pull_members(link, &catalogue);
}

void close_inputs(Link *link) {
    while (link->inputs && link->inputs->archives.count)
        elf_end(link->inputs->archives.at[--link->inputs->archives.count]);
}

bool is_support_file(const Link *link, uint32_t file) {
    FOR_EACH (support, &link->inputs->support_files)
        if (*support == file)
            return true;
    return false;
}
