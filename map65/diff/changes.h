// What differs between two links of one program. Any edit shifts addresses and line numbers, so
// pieces and routines are matched by name.
#ifndef MAP65_DIFF_CHANGES_H
#define MAP65_DIFF_CHANGES_H

#include "map65/retainers.h"
#include "map65/usage.h"

#define NO_BOUND INT64_MAX

// A piece, or a routine's costs, in one of the links.
typedef struct {
    const char *name, *kind;
    const char *source; // the file that was assembled
    Location where;
    const char *area; // or NULL
    uint32_t address;
    PieceId piece;        // or NO_PIECE for a routine
    uint32_t size;        // of a piece
    const uint8_t *bytes; // likewise; or NULL
    const Timing *timing; // of a routine
    int32_t stack_depth;  // likewise
} Entry;

typedef VECTOR(Entry) Entries;

typedef struct {
    const Report *report;
    Usage usage;
    Retainers retainers;
} Side;

// The most important first.
typedef enum {
    CHANGE_SLOWER,
    CHANGE_GREW,
    CHANGE_DEEPER,
    CHANGE_MOVED, // to another area
    CHANGE_SHRANK,
    CHANGE_FASTER,
    CHANGE_SHALLOWER,
    CHANGE_SHIFTED, // within its area
    CHANGE_KIND_COUNT,
} ChangeKind;

typedef struct {
    ChangeKind kind;
    const Entry *before, *after; // a piece that is new, or gone, has only one
    int64_t by;                  // bytes or cycles; NO_BOUND if a bound was lost or gained
    const char *remark;          // why it is new, gone or unbounded; or ""
} Change;

typedef VECTOR(Change) Changes;

typedef struct {
    const char *name;
    const PlacedArea *areas[2]; // before and after; NULL where there is none
    const AreaUsage *usages[2];
} AreaPair;

typedef struct {
    Side before, after;
    bool compares_costs;    // format version 1 counted stack and cycles in another way
    VECTOR(AreaPair) areas; // those whose size or use differs
    Changes changes;        // by kind, and then the largest first; shifts in the order of the map
} Difference;

// Compares the report's file with its `older`.
Difference find_difference(const Report *report);

static inline const Entry *latest_of(const Change *change) {
    return change->after ? change->after : change->before;
}

#endif
