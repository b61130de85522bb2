// How small a phase packs depends on its bytes, those depend on addresses, and those on the size of
// the store. So the phases are encoded and the program is placed in turn, until the store fits.
#include "ld65x/place/phases.h"
#include "ld65x/output/emit/emit.h"
#include "ld65x/place/free_memory.h"
#include "ld65x/place/modules.h"
#include "ld65x/place/place.h"
#include "ld65x/program/options.h"
#include "ld65x/program/phases.h"

void pack_phases(Link *link) {
    if (phase_source(link->options) == PHASES_IN_ROM)
        return;
    while (!link_has_failed(link)) {
        make_room_for_heap(link);
        give_loader_free_memory(link);
        draft_phased_units(link);
        if (!fill_phase_store(link))
            return;
        place_units(link);
    }
}

void store_phases(Link *link) {
    if (fill_phase_store(link))
        report_error(link->diagnostics, NOWHERE,
                     "the phases do not settle: their bytes depend on their own packed size");
    FOR_KEPT (id, link) {
        const Unit *unit = &link->program.units.at[*id];
        if (unit->file == link->phases->file && strcmp(unit->name, "__phase_store") == 0)
            link->units[*id].bytes = unit->bytes.at;
    }
}

bool write_phase_files(const Link *link, Outputs *outputs) {
    const char *output = link->options->output;
    if (!link->phases || is_written_in_place(link->arena, output))
        return true;
    FOR_EACH (phase, &link->phases->all) {
        if (!phase->file_name)
            continue;
        int folder_length = (int)(basename(output) - output);
        FILE *stream = outputs_open(
            outputs, arena_format(link->arena, "%.*s%s", folder_length, output, phase->file_name));
        if (!stream)
            return false;
        fwrite(phase->file.at, 1, phase->file.count, stream);
    }
    return true;
}
