// Many passes need the same facts about the program, and most facts rest on others. A pass asks for
// one here. It is worked out when it is first asked for, and kept until the editor changes the
// program, so the answer is always current. Nothing that is returned outlasts the next commit.
//
// There are facts from pruning on. If the graph cannot be built, its errors are reported, and no
// other fact may be asked for.
#ifndef LD65X_ANALYSIS_ANALYSIS_H
#define LD65X_ANALYSIS_ANALYSIS_H

#include "ld65x/analysis/banks/mapped.h"
#include "ld65x/analysis/memory/cells.h"
#include "ld65x/analysis/registers/registers.h"
#include "ld65x/analysis/temporaries/ranges.h"

// The pass that follows code generation. It asks for all that placement and the linked file need,
// so that what is wrong with the program is reported now, and notes the results in the link.
void analyze_program(Link *link);
void analyze_again(Link *link); // after the facts were dropped; it repeats no warning

Graph *analyzed_graph(const Link *link);
const Changes *analyzed_changes(const Link *link);
const Changes *analyzed_lasting_changes(const Link *link); // without what statements borrow
const Liveness *analyzed_liveness(const Link *link, Caution caution);
DecimalMode analyzed_decimal_mode(const Link *link, bool with_leftovers);
const Cells *analyzed_cells(const Link *link);
const Occupied *occupied_memory(const Link *link);

// Only of a program whose code has been generated.
const LiveRanges *analyzed_ranges(const Link *link);

const int32_t *analyzed_stack_reaches(const Link *link); // by routine; see stack_reach.h
const Heights *analyzed_heights(const Link *link);       // see heights.h
const uint32_t *analyzed_loop_depths(const Link *link);  // by node; see graph.h

// Only once the conclusions are drawn.
const MappedBanks *analyzed_banks(const Link *link);

// See frozen.h.
const uint8_t *analyzed_habits(const Link *link);    // by routine
const bool *analyzed_fixed_items(const Link *link);  // by slot
const bool *analyzed_frozen_items(const Link *link); // by slot

// True if kept code has a condition, a .let or a .dispatch.
bool has_statements(const Link *link);

// True if the program stores into this instruction of the unit.
bool is_patched(const Link *link, UnitId id, const Item *item);

// Of a routine and all that it calls; or UNBOUNDED_DEPTH.
int32_t stack_depth_of(const Link *link, RoutineId routine);

#endif
