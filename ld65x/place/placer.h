// What the steps of placement share.
#ifndef LD65X_PLACE_PLACER_H
#define LD65X_PLACE_PLACER_H

#include "ld65x/analysis/memory/occupied.h"
#include "ld65x/place/place.h"
#include "ld65x/place/temporaries/pack.h"

// Addresses stop growing here, past the end of any area.
enum {
    ADDRESS_LIMIT = 2 * MAX_LAYOUT_VALUE + 1
};

typedef struct HotSpan HotSpan;

// Units that fall into one another, and so move as one. Most chains have a single unit. A chain
// with a pinned unit, whose address the source gives, is called a pin.
typedef struct {
    UnitId first;
    UnitId pin;       // its first pinned unit, or NO_UNIT
    bool is_loose;    // it holds loose code, so it keeps its turn and does not move for a vector
    bool keeps_turn;  // a bank holds it, and something else that it must stay near
    bool has_padding; // it holds an ITEM_ALIGN, so its size depends on its address
    bool has_data;    // it does more than reserve
    ByteMarks avoids; // it keeps off the bytes that have one of these marks,
    uint32_t avoids_below;     // up to this address
    VECTOR(HotSpan) hot_spans; // see pages.c
    PhaseSet phases;           // those that bring it in; 0 if it is resident
    Extent extent;
} Chain;

typedef VECTOR(Chain) Chains;

typedef struct {
    Indexes segments; // that load or run here
    int32_t previous_in_file;
    VECTOR(const Chain *) pins; // by address
    Extents blocked;            // by those pins; in order and apart
} AreaPlan;

typedef struct {
    Chains chains;        // the unpinned ones, in the order to place them
    bool has_temporaries; // unpinned ones
} SegmentPlan;

typedef struct {
    Link *link;
    AreaPlan *areas;
    SegmentPlan *segments;
    Chains pins;
    Chains followers;   // placed after a fixed module's table, and from then on treated as pins
    Fitter fitter;      // set up for the first segment that has temporaries
    VECTOR(bool) taken; // for the Room of temporaries
    int32_t area_for_strays; // see blocks.c; or NO_AREA
    bool omits_temporaries;  // but for the pinned ones
    bool unsettled;          // this round used a value that it then changed
} Placer;

static inline uint32_t address_after(uint32_t address, uint64_t size) {
    return address + size < ADDRESS_LIMIT ? (uint32_t)(address + size) : ADDRESS_LIMIT;
}

// The distance up to the next multiple.
static inline uint32_t padding_to(uint32_t address, uint32_t multiple) {
    return multiple > 1 ? (multiple - address % multiple) % multiple : 0;
}

// plan.c: sorts the kept units into chains, and those into segments and pins.
void plan_placement(Placer *placer);
// What phases bring in comes last in its area. But a program may take what follows BSS for its
// heap, and -O what follows ZEROPAGE, so those stay at the end.
bool goes_before_last_segment(const Layout *layout, const Segment *phased);

// segment.c
void lay_chain(Link *link, Chain *chain, uint32_t start);
// Lays it at the first address in the range that meets its constraints, if there is one. Loose code
// is aligned from `origin`.
bool fit_chain(Link *link, Chain *chain, Extent range, uint32_t origin);

// pages.c: with a profile, gives each chain that may move its hot spans.
void find_hot_spans(Placer *placer);
// The cycles that crossing pages would cost the chain where it lies.
double page_penalty(const Link *link, const Chain *chain);
// How many bytes, up to `most`, to leave before a chain with hot spans that would begin at `from`.
uint32_t choose_padding(Link *link, Chain *chain, uint32_t from, uint32_t origin, uint32_t most);

// pins.c
void place_pins(Placer *placer);
void check_pins(const Placer *placer);
// True if the pin is in the target's free memory, and its segment does not ask for another place.
bool may_stray(const Placer *placer, const Chain *pin);
// The first stretch that pins hold and that ends after the address, or NULL.
const Extent *next_blocked(const AreaPlan *area, uint32_t address);

// segment.c: places a segment's units from `start`, and returns the address after them.
uint32_t place_segment(Placer *placer, uint32_t index, uint32_t start);

// phases.c: the same for a segment in which the units of different phases overlap.
uint32_t place_phased_segment(Placer *placer, uint32_t index, uint32_t start);
// Adds to an error which phase needs the most of the area, and what is resident there.
bool explain_phases(const Link *link, int32_t area);

// hideouts.c: the C64's free RAM outside its layout, in the order to fill it.
Extents find_hideouts(const Link *link, bool *has_room_for_vector);

// nmi_catcher.c: the code for an NMI that comes while the linker's code has the C64's KERNAL out.
enum {
    NMI_VECTOR_IN_RAM = 0xfffa,
    NMI_CATCHER_SIZE = 11,
};
extern const uint8_t NMI_CATCHER[NMI_CATCHER_SIZE];
bool fill_nmi_catcher(Link *link); // that of `unpack`; true if it grew

// areas.c
void place_areas(Placer *placer);
void assign_load_addresses(const Placer *placer);

// arrays.c: marks what arrays may reach, less `cut` bytes of the longest. False if that is nothing.
bool keep_off_arrays(Link *link, uint32_t cut);
bool some_unit_is_crowded_out(const Link *link);
// Decides that generated code does without the memory that stores leave no room in. False if none.
bool evict_scratch(Link *link);
// False if it reports a store by number that leaves no room, or data that may use any.
bool check_numeric_stores(const Link *link);

// blocks.c
int32_t find_area_for_strays(const Link *link);
bool store_in_blocks(const Placer *placer); // true if the start-up code grew

// branches.c: makes long each jcc that does not reach. False if there is none.
bool grow_branches(Link *link);

#endif
