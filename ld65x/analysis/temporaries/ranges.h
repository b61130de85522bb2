// Two temporaries may share an address if they never hold a needed value at the same time. So we
// find the live range of each, over the whole program.
//
// The unit is a slice: neighbouring bytes of a temporary that every instruction treats alike.
// Slices are traced one at a time, so the cost follows the length of their ranges. All writes are
// numbered in program order, and a range is recorded as spans, which are runs of writes during
// which the slice is live, and crossings, which are calls that it may pass through unwritten. A
// routine holds a temporary if that must count as live all the while that it runs: through .own, or
// because the routine is imprecise.
//
// Two slices interfere if a span of one holds a write of the other, or if one crosses a call to, or
// is held by, a routine that leads to a routine where the other is present.
#ifndef LD65X_ANALYSIS_TEMPORARIES_RANGES_H
#define LD65X_ANALYSIS_TEMPORARIES_RANGES_H

#include "ld65x/analysis/memory/occupied.h"

typedef uint32_t TemporaryId;
typedef uint32_t SliceId;
typedef struct WipeConflicts WipeConflicts;
enum {
    NO_TEMPORARY = 0,
    LARGEST_BYTEWISE = 8, // up to this size, each byte is a slice
};

typedef struct {
    UnitId unit;
    uint32_t size;
    Operand start; // names its first byte
    SliceId first_slice, end_slice;
    ProcId sole_proc;  // if one proc alone names it
    bool widely_named; // by two procs, or outside any
    bool is_foreign;   // it stands for a byte that foreign code works in
    bool is_scratch;   // a foreign one whose code is seen, but is old; see scratch.h
    bool is_inferred;  // by -O; where a declared one would be refused, it shares with nothing
    bool is_from_c;    // C's rules say that no index leaves it, and that no pointer outlives it
    bool owned;        // its address is taken
    bool is_parameter;
    bool comes_from_outside; // a parameter of a proc that only unseen code calls
    bool is_saved;           // each handler that writes it puts the old value back
    bool exclusive;          // it shares with nothing
    uint8_t masked;          // as for a routine
    bool reported;           // one message is enough
    ContextId context;
    Guards guards;            // that all of its uses lie behind
    uint32_t lowest, highest; // of the components where it is present
} Temporary;

typedef struct {
    TemporaryId temporary;
    uint32_t offset, size;
} Slice;

enum {
    USE_READS = 1,
    USE_WRITES = 2,
    USE_KILLS = 4,   // the whole slice is surely written, after any read
    USE_SETS = 8,    // good enough as a first write, even where it does not kill
    USE_MASKED = 16, // it passes an argument to a .masked call
};

// What one item does to one slice.
typedef struct {
    SliceId slice;
    NodeId node;
    uint32_t item;
    uint32_t writes_before; // the number of the item's first write
    Location where;
    uint8_t effects;
} Use;

typedef struct {
    SliceId slice;
    uint32_t first, end;
} Span;

typedef struct {
    SliceId slice;
    NodeId call;
} Crossing;

typedef struct {
    Graph *graph;
    Link *link;
    Arena *arena;
    Occupied *occupied;

    // find_uses
    VECTOR(Temporary) temporaries;
    TemporaryId *temporary_of_unit;
    VECTOR(Slice) slices;
    VECTOR(Use) uses;
    Groups slice_uses;
    Indexes writes;        // the use that makes each
    uint32_t *first_write; // by node, with one more at the end
    Groups holders;        // by temporary: the routines that hold it
    Groups proc_nodes;

    // trace_ranges
    VECTOR(Span) spans;
    VECTOR(Crossing) crossings;
    VECTOR(Crossing) spills; // calls that must keep a slice on the stack
    Groups present;          // by slice: components that use it or in which it is live
    Groups above;            // by slice: components that it stays live across

    WipeConflicts *wipes; // NULL if the program has none; see wipes.h
} LiveRanges;

void find_uses(LiveRanges *ranges, Graph *graph, Occupied *occupied);
void trace_ranges(LiveRanges *ranges);
void check_contexts(LiveRanges *ranges);
void check_nesting(const LiveRanges *ranges); // after trace_ranges

// Bytes of zero page that are live at once, at worst.
uint32_t zero_page_peak(const LiveRanges *ranges);
void explain_peak(const LiveRanges *ranges);
void mark_procs_at_peak(const LiveRanges *ranges, bool *at_peak);

// Shared by the passes above.
void find_saved_temporaries(LiveRanges *ranges);
void make_exclusive(const LiveRanges *ranges, Temporary *temporary, Doubt doubt);

// True of a temporary of C, or of the routines that it calls.
bool serves_c(const Link *link, UnitId temporary);

// True if the linker has a handler save the temporary, so that its code may run in two contexts.
// That is so for C, and for the linker's own routines that are meant to.
bool is_saved_on_demand(const Link *link, UnitId temporary);

// Only temporaries of one class may share, and none of NO_SHARING.
typedef uint64_t SharingClass;
#define NO_SHARING UINT64_MAX

static inline SharingClass sharing_class(const Temporary *temporary) {
    return temporary->exclusive ? NO_SHARING
                                : (SharingClass)temporary->context << 16 | temporary->guards;
}

// True if no instruction shows what is done with it.
static inline bool is_unseen(const Temporary *temporary) {
    return temporary->is_foreign && !temporary->is_scratch;
}

static inline bool has_temporaries(const LiveRanges *ranges) {
    return ranges->temporaries.count > 1;
}

static inline Temporary *temporary_of_slice(const LiveRanges *ranges, SliceId slice) {
    return &ranges->temporaries.at[ranges->slices.at[slice].temporary];
}

static inline const Unit *temporary_unit(const LiveRanges *ranges, const Temporary *temporary) {
    return &ranges->link->program.units.at[temporary->unit];
}

static inline bool has_uses(const LiveRanges *ranges, const Temporary *temporary) {
    return group_members(&ranges->slice_uses, temporary->first_slice).count;
}

static inline SliceId written_slice(const LiveRanges *ranges, uint32_t write) {
    return ranges->uses.at[ranges->writes.at[write]].slice;
}

#endif
