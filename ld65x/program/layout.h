// The memory layout, as chain65-layout(5) describes it, and what placement makes of it. An area is
// a range of addresses, perhaps stored in a file. A segment is a named group of units, which is
// loaded into one area and runs in the same or another.
#ifndef LD65X_PROGRAM_LAYOUT_H
#define LD65X_PROGRAM_LAYOUT_H

#include "common/large_limit.h"
#include "common/names.h"
#include "ld65x/program/link.h"

#include <string.h>

enum {
    MAX_LAYOUT_VALUE = 0x3fffffff,
    MAX_IMAGE_SIZE = LARGE_LIMIT(256 << 20),
    VIDEO_MEMORY_END = 0x4000,
    MOST_BANKS = 256, // a bank's number is a byte
};

// A number that may depend on symbols, and so on placement.
typedef struct {
    ExpressionId expression; // NO_EXPRESSION if the layout does not give it
    Location where;
    uint32_t value;
} Setting;

typedef struct {
    uint32_t start, end;
} Extent;

typedef VECTOR(Extent) Extents;

static inline bool extent_holds(Extent extent, uint32_t address) {
    return address >= extent.start && address < extent.end;
}

static inline bool extents_overlap(Extent one, Extent other) {
    return one.start < other.end && other.start < one.end;
}

static inline bool extent_encloses(Extent outer, Extent inner) {
    return outer.start <= inner.start && inner.end <= outer.end;
}

static inline uint32_t extent_size(Extent extent) {
    return extent.end - extent.start;
}

// Without what lies at `end` or above.
static inline Extent extent_below(Extent extent, uint32_t end) {
    return (Extent){extent.start, extent.end < end ? extent.end : end};
}

typedef enum {
    FORMAT_BINARY,
    FORMAT_O65,
    FORMAT_ATARI,
    FORMAT_MAGIC_DESK, // from here on, the bytes of a cartridge's ROM in an emulator's file
    FORMAT_EASYFLASH,
    FORMAT_XEGS,
} Format;

// The symbols of `define = yes`.
typedef enum {
    AREA_START,
    AREA_SIZE,
    AREA_LAST,
    AREA_FILE_OFFSET,
    AREA_SYMBOL_COUNT,
} AreaSymbol;

typedef enum {
    SEGMENT_LOAD,
    SEGMENT_RUN,
    SEGMENT_SIZE,
    SEGMENT_SYMBOL_COUNT,
} SegmentSymbol;

// A range of addresses that shows one of several areas, its *banks*. The linker chooses the bank of
// each unit that may move, and adds the code that switches.
typedef struct {
    const char *name;
    Location where;
    Indexes banks;   // areas, in the order to fill them
    Operand select;  // the proc that maps the bank whose number is in A, and notes it in `current`
    Operand current; // a byte of RAM
    Operand latch;   // if it has a symbol: storing a bank's number here maps it
    Operand table;   // likewise, at this address plus that number
    uint32_t least;  // the fewest banks that an image may have
    uint32_t others; // banks of the same chip outside the window, with which they are a power of 2
    SymbolId count_symbol; // __NAME_BANKS__

    // resolve, which folds the operands, so that one which is a number has no symbol any more
    bool has_latch, has_table;

    // assign
    uint32_t stored_count; // how many of the first banks the image has
    bool is_steady;        // the first is selected once, and stays
} Window;

typedef struct {
    const char *name;
    Location where;
    const char *file; // "" for none
    Format format;    // of that file
    Setting start, size, fill_value, bank, bank_size, init_address;
    bool fill, read_only, define;
    bool has_only_video; // of all the segments that run there
    SymbolId symbols[AREA_SYMBOL_COUNT];
    uint32_t window;       // its index plus 1, if this is a bank of one
    uint32_t bank_segment; // then the segment that takes the units which the linker puts there
    uint32_t ending;       // the index plus 1 of the area whose bytes follow in the file again
    bool is_counted;       // one of a row that `count` declares

    // assign
    bool is_spare; // a counted bank that the image does without

    // place
    uint32_t last; // the address after all that it holds; past its end after an overflow
    uint32_t file_offset, file_size; // headers of its format aside
    Extents stored;                  // the addresses of those bytes
    bool is_packed; // its bytes lie in the file in blocks, so a segment's need not be in one row
    uint32_t stated_last; // lower than `last` if a segment that overwrites ends before that
} Area;

typedef enum {
    SEGMENT_READ_WRITE,
    SEGMENT_READ_ONLY,
    SEGMENT_BSS,
    SEGMENT_ZERO_PAGE,
} SegmentType;

typedef struct {
    const char *name;
    Location where;
    int32_t load, run; // areas
    SegmentType type;
    Setting start, offset, align, align_load, fill_value;
    uint32_t align_each; // or 0
    bool optional, define, overwrites;
    bool is_banked; // the linker may move its procs and sections to a bank
    bool is_phased; // the linker's own, in which the units of different phases overlap
    SymbolId symbols[SEGMENT_SYMBOL_COUNT];

    // place
    bool absent; // unused, so it takes no part
    uint32_t run_address, load_address, size, file_offset;
} Segment;

// What CONDES asks for.
typedef struct {
    const char *label; // NULL if the layout has no table of this type
    const char *segment;
    const char *count, *import; // or NULL
    Location where;
    bool is_decreasing;
} ConstructorTable;

enum {
    O65_SYSTEM_CC65 = 3
};

typedef struct {
    SymbolId symbol;
    ExpressionId value; // of an export
} O65Name;

typedef VECTOR(O65Name) O65Names;

typedef struct {
    O65Names imports, exports;
    uint32_t system, version, id;
    bool has_system, is_large;
} O65Settings;

struct Layout {
    const char *path; // or the name of a built-in one
    bool is_built_in;
    VECTOR(Area) areas;
    VECTOR(Segment) segments;
    VECTOR(Window) windows;
    NameTable area_names, segment_names; // each NameId is the index plus 1
    Indexes weak_symbols;                // exported only if nothing else has the name
    ConstructorTable constructor_tables[CONSTRUCTOR_TYPE_COUNT];
    Setting run_address; // of files in the Atari format
    O65Settings o65;
};

// ca65 opens these in every object, so for ld65 they are never absent.
bool is_standard_segment(const char *name);

// True if the target's video chip reads that segment, which the program need never name.
bool is_video_segment(const Link *link, const char *name);

// The index of the segment, or NO_SEGMENT.
uint32_t find_segment(const Layout *layout, const char *name);
Segment *segment_named(const Layout *layout, const char *name); // or NULL

// The unit's own, unless the linker has moved it to a bank. NO_SEGMENT if the layout lacks it.
uint32_t segment_to_place_in(const Link *link, UnitId id);

// The area that the unit will run in, if that is a bank which may be switched out; or else NO_AREA.
int32_t bank_of_unit(const Link *link, UnitId id);

// True if it is the linker's to choose whether the unit lies in a bank, and in which.
bool may_move_to_bank(const Link *link, UnitId id);

// The first whose units may move to the banks, or NO_SEGMENT. The thunks lie there.
uint32_t first_banked_segment(const Layout *layout);

bool has_steady_window(const Layout *layout);
// Applies `align_each`.
void align_units_by_segment(Link *link);

// By area. Layouts often give a file's header the address 0. What tells it from zero page is that
// it has stored segments, and none of the zero-page type.
const bool *find_image_areas(const Link *link);

// A layout seldom says what is RAM, but it says where variables go.
bool area_has_variables(const Layout *layout, int32_t area, SegmentType type);
bool area_is_ram(const Layout *layout, int32_t area);

// False if the layout says what each byte of the area is to be in its file.
bool can_leave_out_gaps(const Layout *layout, int32_t area);

// Works out the layout's expressions from the addresses so far. True if one changed.
bool evaluate_settings(Link *link);

// Reports each of them that has no value, or one out of range.
void check_settings(Link *link);

// Gives the symbols of `define = yes` the addresses so far.
void publish_layout_symbols(Link *link);

// NULL unless the area is a bank of one.
static inline Window *window_of(const Layout *layout, int32_t area) {
    uint32_t number = area == NO_AREA ? 0 : layout->areas.at[area].window;
    return number ? &layout->windows.at[number - 1] : NULL;
}

// The offset in its file of what comes next.
static inline uint64_t area_file_end(const Layout *layout, const Area *area) {
    uint32_t ending =
        area->ending && area->file_size ? layout->areas.at[area->ending - 1].size.value : 0;
    return (uint64_t)area->file_offset + area->file_size + ending;
}

static inline uint32_t area_end(const Area *area) {
    return area->start.value + area->size.value;
}

static inline Extent area_extent(const Area *area) {
    return (Extent){area->start.value, area_end(area)};
}

// Where it runs, once it is placed.
static inline Extent unit_extent(const Link *link, UnitId id) {
    uint32_t start = link->units[id].run_address;
    return (Extent){start, start + link->program.units.at[id].size};
}

// NULL for one that is dropped, or pinned without a segment.
static inline const Segment *placed_segment(const Link *link, UnitId id) {
    uint32_t index = link->units[id].segment;
    return index == NO_SEGMENT ? NULL : &link->layout->segments.at[index];
}

static inline bool is_in_rom(const Link *link, UnitId id) {
    return link->units[id].area != NO_AREA &&
           link->layout->areas.at[link->units[id].area].read_only;
}

// The 65816's program counter wraps at the end of a bank.
static inline bool must_stay_in_bank(const Link *link, const Unit *unit) {
    return unit->kind == UNIT_PROC && link->program.files.at[unit->file].cpus & CPU_65816;
}

// True if its addresses are the video chip's, and not the CPU's.
static inline bool area_is_video(const Area *area) {
    return area->has_only_video && area->start.value < VIDEO_MEMORY_END;
}

static inline bool segment_is_fixed(const Segment *segment) {
    return segment->start.expression || segment->offset.expression;
}

// True if the source or the layout chose it, and not the linker.
static inline bool has_chosen_address(const Link *link, UnitId id) {
    const Segment *segment = placed_segment(link, id);
    return link->program.units.at[id].flags & UNIT_PINNED || (segment && segment_is_fixed(segment));
}

// Where `start` or `offset` puts it, or 0.
static inline uint32_t segment_fixed_address(const Layout *layout, const Segment *segment) {
    return segment->offset.expression
               ? layout->areas.at[segment->run].start.value + segment->offset.value
               : segment->start.value;
}

static inline bool segment_is_for_zero_page(const Segment *segment) {
    return segment->type == SEGMENT_ZERO_PAGE || strcmp(segment->name, "ZEROPAGE") == 0;
}

static inline bool segment_is_stored(const Segment *segment) {
    return segment->type == SEGMENT_READ_WRITE || segment->type == SEGMENT_READ_ONLY;
}

// True if the program has to copy it to where it runs.
static inline bool segment_is_copied(const Segment *segment) {
    return segment->load != segment->run;
}

#endif
