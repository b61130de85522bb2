// To read the RAM under the C64's KERNAL, the linker's code switches that ROM out for one byte at a
// time. IRQs wait, but an NMI cannot: the RESTORE key would send the CPU to whatever address the
// RAM at $FFFA holds. So that vector is pointed at a catcher, which switches the KERNAL in and goes
// on by its vector. The code that was interrupted sees this, and reads its byte again.
#include "ld65x/analysis/analysis.h"
#include "ld65x/analysis/memory/systems.h"
#include "ld65x/place/placer.h"
#include "ld65x/place/start_up.h"
#include "ld65x/program/exports.h"
#include "ld65x/program/packing.h"

#include <string.h>

enum {
    HEAD_SIZE = 3 // of the table in c64-zx0.s
};

// pha, lda PORT, ora #HIRAM, sta PORT, pla, jmp (vector)
const uint8_t NMI_CATCHER[] = {0x48, 0xa5, 1, 0x09, 2, 0x85, 1, 0x68, 0x6c, 0xfa, 0xff};

static const Extent KERNAL = {0xe000, ADDRESS_SPACE},
                    VECTOR = {NMI_VECTOR_IN_RAM, NMI_VECTOR_IN_RAM + 2};

// One that is known to, or failing that one that may.
static const Unpacking *find_unpacking_under_kernal(const Link *link) {
    const Unpacking *computed = NULL;
    FOR_EACH (each, &link->packing->destinations) {
        if (each->is_computed)
            computed = each;
        else if (extents_overlap(each->unit ? unit_extent(link, each->unit) : each->bytes, KERNAL))
            return each;
    }
    return computed;
}

// The vector that packed phases bring is only another catcher's.
static UnitId find_unit_on_vector(const Link *link) {
    FOR_KEPT (id, link)
        if (!link->units[*id].is_hideout && !is_in_rom(link, *id) &&
            extents_overlap(unit_extent(link, *id), VECTOR))
            return *id;
    return NO_UNIT;
}

// True if the program stores to it by number, or has an item of its own there.
static bool has_own_vector(const Link *link, UnitId id) {
    if (has_mark(occupied_memory(link), VECTOR, BYTE_WRITTEN | BYTE_INDEXED))
        return true;
    FOR_EACH (item, &link->program.units.at[id].items)
        if (id && item->size && link->units[id].run_address + item->offset == VECTOR.start)
            return true;
    return false;
}

// What would be lost to the vector, or NULL.
static const char *find_data_on_vector(const Link *link, UnitId id) {
    FOR_EACH (each, &link->packing->destinations)
        if (!each->is_computed && !each->unit && extents_overlap(each->bytes, VECTOR))
            return "what is unpacked";
    return id ? unit_title(link, id) : NULL;
}

bool fill_nmi_catcher(Link *link) {
    const Symbol *unpack = &link->program.symbols.at[find_export(link, UNPACK)];
    UnitId table = find_part_unit(link, unpack->file, "__nmi_catcher");
    const Unpacking *unpacking = table ? find_unpacking_under_kernal(link) : NULL;
    if (!unpacking)
        return false;
    UnitId id = find_unit_on_vector(link);
    if (has_own_vector(link, id))
        return false;
    const char *data = find_data_on_vector(link, id);
    if (data) {
        report_error(link->diagnostics, unpacking->where,
                     "this %s under the KERNAL, which needs an NMI vector at $%04X, but %s lies "
                     "there",
                     unpacking->is_computed ? "may unpack" : "unpacks", VECTOR.start, data);
        report_note(link->diagnostics, NOWHERE,
                    "end that before $%04X, or store a vector of your own there", VECTOR.start);
        return false;
    }
    uint32_t code = link->units[table].run_address + HEAD_SIZE;
    uint8_t cells[HEAD_SIZE + NMI_CATCHER_SIZE] = {NMI_VECTOR_IN_RAM / PAGE_BYTES, (uint8_t)code,
                                                   (uint8_t)(code >> 8)};
    memcpy(cells + HEAD_SIZE, NMI_CATCHER, NMI_CATCHER_SIZE);
    return fill_table(link, table, cells, sizeof cells);
}
