// What every view works from, and the wording that they share.
#ifndef MAP65_REPORT_H
#define MAP65_REPORT_H

#include "common/diagnostics.h"
#include "common/item_text.h"
#include "common/profile.h"
#include "common/timing/timing.h"

#include <time.h>

typedef struct O65 O65;

typedef struct Report {
    Arena *arena;
    Diagnostics *diagnostics;
    const LinkedFile *file;
    FILE *stream;
    const char *argument; // of the option that chose the view
    time_t written_at;
    const char *path;           // of the file
    const Object *object;       // in place of `file`, for the views of an object
    const O65 *o65;             // and for those of a module
    const Profile *profile;     // of --profile, or NULL
    const struct Report *older; // for --diff: that of the file to compare with
} Report;

static inline const Origins *origins_of(const Report *report) {
    return report->object ? &report->object->origins : &report->file->origins;
}

// The line to show for an item: that of C if it was compiled, and for what a macro made, the
// outermost invocation.
Location written_line(const LinkedFile *file, ItemNumber item);

// Prints a line, which may hold any bytes.
void say(const Report *report, const char *format, ...) PRINTF_LIKE(2);

// None of these texts is yet safe to print.
const char *spell_count(const Report *report, uint64_t count);
const char *spell_bytes(const Report *report, uint64_t count);
const char *spell_address(const Report *report, uint32_t address);
const char *spell_registers(const Report *report, RegisterSet set);
const char *spell_line(const Report *report, Location where); // "file:line", or "" if there is none
// As spell_line, of the line that invoked any macro; or else the unit's file.
const char *spell_source(const Report *report, const PlacedUnit *unit, Location where);
const char *spell_cycles(const Report *report, Cycles cycles);
const char *spell_refusal(const Report *report, const Timing *timing); // why there is no bound
const char *joined(const Report *report, const char *first, const char *second); // by "; "

const char *spell_phases(const Report *report, PhaseSet phases); // "all phases", or their names

// Its specs, the registers that it changes, its stack depth and its cycles.
const char *spell_routine(const Report *report, const PlacedRoutine *routine, const Timing *timing);

// As units_in_address_order, but an empty unit stays with its segment where the next one begins.
Indexes units_in_map_order(const Report *report);

// The routines that write a temporary or a scratch byte, each once.
Indexes writers_of(const Report *report, UnitId id);

// The routine that a proc's unit begins with, or NULL.
const PlacedRoutine *routine_of_proc(const LinkedFile *file, const PlacedUnit *unit);

static inline const char *name_of(const PlacedUnit *unit) {
    return *unit->name ? unit->name : "(unnamed)";
}

static inline const char *kind_of(const PlacedUnit *unit) {
    return unit->flags & UNIT_SCRATCH ? "scratch" : name_of_kind(unit->kind);
}

static inline const char *name_of_area(const LinkedFile *file, int32_t area) {
    return area == NO_AREA ? "no area" : file->areas.at[area].name;
}

static inline const char *name_of_far_kind(FarKind kind) {
    static const char *const NAMES[FAR_KIND_COUNT] = {"one-way", "returning",  "saving",
                                                      "own",     "trampoline", "gate"};
    return NAMES[kind];
}

// True of a scratch byte, and of a temporary that the linker has put in such bytes.
static inline bool lies_in_scratch(const PlacedUnit *unit) {
    return unit->flags & UNIT_SCRATCH || (unit->kind == UNIT_TEMPORARY && unit->kept &&
                                          unit->area == NO_AREA && !(unit->flags & UNIT_PINNED));
}

static inline const char *kind_of_routine(const PlacedRoutine *routine) {
    static const char *const NAMES[ROUTINE_KIND_COUNT] = {
        [ROUTINE_PROC] = "proc",
        [ROUTINE_LABEL] = "label",
        [ROUTINE_OUTSIDE] = "outside",
        [ROUTINE_UNKNOWN] = "indirect",
    };
    return NAMES[routine->kind];
}

static inline const char *role_of(const PlacedModule *module) {
    static const char *const NAMES[MODULE_ROLE_COUNT] = {
        [MODULE_LINKED_IN] = "inline",
        [MODULE_WRITTEN] = "loadable",
        [MODULE_APART] = "imported",
    };
    return NAMES[module->role];
}

#endif
