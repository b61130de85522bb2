// How much of the layout's memory a program takes. A byte that several units share counts once.
#ifndef MAP65_USAGE_H
#define MAP65_USAGE_H

#include "common/linked.h"

typedef struct {
    uint64_t used, size;
} Share;

typedef struct {
    uint32_t used;
    uint32_t free;
    uint32_t excess;         // how far its contents run past its end
    uint32_t gap_start, gap; // its longest run of free bytes; of equals, the first
} AreaUsage;

typedef struct {
    Share zero_page, memory;  // space pinned outside every area is used, but adds no size
    AreaUsage *areas;         // by area
    uint32_t temporary_count; // of those in zero page
    uint64_t temporaries_declared, temporaries_used;
    uint32_t inferred_count; // temporaries that -O made of variables
    uint64_t inferred_declared, inferred_zero_page, inferred_memory;
} Usage;

Usage measure_usage(Arena *arena, const LinkedFile *file);

// What is in use while a phase runs, and how much of that the phase has brought in.
typedef struct {
    uint64_t zero_page, memory;
    uint64_t own_zero_page, own_memory;
} PhaseUsage;

PhaseUsage measure_phase(Arena *arena, const LinkedFile *file, uint32_t phase);

// One that starts past the address space, like a file's header, is not.
static inline bool area_is_memory(const LinkedFile *file, const PlacedArea *area) {
    return area->start < address_space_of(file->cpus);
}

// Such an area only marks a place in the file.
static inline bool area_is_marker(const LinkedFile *file, const PlacedArea *area) {
    return !area_is_memory(file, area) && !area->size && area->last <= area->start;
}

static inline bool area_is_shown(const LinkedFile *file, const PlacedArea *area) {
    return !area_is_marker(file, area) && area->storage != AREA_LEFT_OUT;
}

bool unit_is_in_zero_page(const LinkedFile *file, const PlacedUnit *unit);

// False if it runs past the end of the area that it runs in, or of the one that stores it.
bool unit_fits(const LinkedFile *file, const PlacedUnit *unit);

// The units that take room in an area, the largest first.
Indexes users_by_size(Arena *arena, const LinkedFile *file, int32_t area);
// Those of them that run past its end.
Indexes misfits_by_size(Arena *arena, const LinkedFile *file, int32_t area);

#endif
