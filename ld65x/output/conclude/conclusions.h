// map65, run65 and the timer need to know what the linker decided and why, without repeating its
// work. So its findings are copied into a LinkedFile, the contents of the linked ELF file, in terms
// that need none of the linker's own structures: placed units, routines, calls and symbols.
#ifndef LD65X_OUTPUT_CONCLUDE_CONCLUSIONS_H
#define LD65X_OUTPUT_CONCLUDE_CONCLUSIONS_H

#include "ld65x/analysis/flow/graph.h"

// Once the units are encoded: sets link->conclusions and each unit's id in them.
void draw_conclusions(Link *link);

// Its parts, which need the units.
void conclude_operands(const Link *link, LinkedFile *file);
const uint32_t *conclude_routines(const Link *link, LinkedFile *file);
void conclude_interferences(const Link *link, LinkedFile *file, const uint32_t *rows);
void conclude_flow_graph(const Link *link, LinkedFile *file, const uint32_t *rows);
void conclude_c_lines(const Link *link, LinkedFile *file);
void conclude_demands(const Link *link, LinkedFile *file);
void conclude_variables(const Link *link, LinkedFile *file); // after the routines, under -O

// conclude_routines gives an index into the file's routines for each of the graph's, or this.
#define NO_ROW UINT32_MAX

// NO_ITEM if the file does not have the unit's items.
static inline ItemNumber concluded_item(const Link *link, const LinkedFile *file, UnitId unit,
                                        uint32_t item) {
    const LinkedUnit *linked = &link->units[unit];
    return linked->kept && linked->concluded_id
               ? item_number(file, (ItemRef){linked->concluded_id, item})
               : NO_ITEM;
}

#endif
