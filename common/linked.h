// What the linker decided and found out: where each unit went and why, the call graph, and what
// keeps temporaries apart. ld65x fills this in and writes it as the linked ELF file, so that other
// programs can explain or time a program without linking it again.
#ifndef COMMON_LINKED_H
#define COMMON_LINKED_H

#include "common/groups.h"
#include "common/object.h"

enum {
    NO_AREA = -1,
    UNBOUNDED_DEPTH = -1,
};

// The items of all units are numbered in one row, with a further number for each unit's end.
typedef uint32_t ItemNumber;
#define NO_ITEM UINT32_MAX

typedef struct {
    UnitId unit;
    uint32_t item;
} ItemRef;

typedef enum {
    STORED_NOWHERE,
    STORED_IN_OUTPUT, // the file that the linked file lies beside
    STORED_ELSEWHERE,
    AREA_LEFT_OUT, // a bank that the image does without
    AREA_STORAGE_COUNT,
} AreaStorage;

typedef struct {
    const char *name;
    uint32_t start, size;
    uint32_t last;     // the address after all that it holds; past its end after an overflow
    bool is_zero_page; // it starts in the real zero page; a file's header that starts at 0 does not
    bool read_only;
    bool is_video;                   // its addresses are not the CPU's
    uint8_t storage;                 // AreaStorage
    uint32_t file_offset, file_size; // headers of the file's format aside
} PlacedArea;

typedef struct {
    const char *name;
    int32_t area, load_area;
    uint32_t address, load_address, size;
} PlacedSegment;

// A bit for each phase, by its number. The first phase is the entry's.
typedef uint64_t PhaseSet;
enum {
    MOST_PHASES = 60
};
#define PHASE_BIT(number) ((PhaseSet)1 << (number))

typedef struct {
    const char *name;
    ItemNumber entry;  // where its own code begins
    ItemNumber way_in; // the linker's code that each transition to it leads to; or NO_ITEM
} PlacedPhase;

// A unit that was dropped has no address, no items and no bytes.
typedef struct {
    const char *name, *segment;
    const char *source; // the file that was assembled
    Location where;
    Items items; // in their final sizes; for their operands see `referents`
    ItemNumber first_item;
    const uint8_t *bytes; // NULL if it only reserves
    uint32_t size;
    uint32_t unpacked_size;  // of a packed section, or 0
    int32_t area, load_area; // or NO_AREA
    uint32_t address, load_address;
    uint32_t file_offset; // of its bytes, in the file of load_area
    uint32_t moves_by;    // a loader may move it by multiples of this; 0 if none does
    UnitId falls_into;
    UnitId kept_by; // NO_UNIT for a root
    Location kept_at;
    const char *shares_reason; // why a temporary shares with nothing, or NULL
    const char
        *held_reason;      // or else why it counts as live for longer than it seems to be, or NULL
    const char *interrupt; // the handler in whose context a temporary is used, or NULL
    PhaseSet needed_in;    // the phases that may use it; 0 in a program that has none
    PhaseSet phases;       // those that bring it in and give it its addresses; 0 if it is resident
    const char *residence; // why it is resident though it is in RAM and some phase can do without
    RegisterSet changes;   // by a proc and all that it calls
    uint8_t kind;          // UnitKind
    UnitFlags flags;
    bool kept;
    bool is_unreached; // a proc that -O dropped
    bool is_opaque;    // from an object of cc65's, so its data may be code
    bool is_owned;     // a temporary whose address may be used as a value
} PlacedUnit;

// From this item to its unit's next .org, .reloc or end, addresses count from `address`.
typedef struct {
    ItemNumber item;
    uint32_t address;
} OrgNote;

// The items from `first` up to `end` were compiled from this line of C.
typedef struct {
    ItemNumber first, end;
    Location where;
} CompiledLine;

// A fact about an item that its bytes do not tell. Few items have any.
typedef enum {
    TRAIT_PATCHED_OPERAND, // the program may store into it
    TRAIT_PATCHED_OPCODE,
    TRAIT_RELOCATED,     // a loader may add a multiple of the value to its operand
    TRAIT_TARGET,        // the value is an item that .calls names for it
    TRAIT_LEADS_OUT,     // it may lead to code that is not in the link
    TRAIT_LEADS_ASTRAY,  // it leads into the middle of an item
    TRAIT_FAILS_A_CHECK, // it leads to check_failed
    TRAIT_STALLS, // it stops the CPU; the value is a Stall, plus 256 times the index that it takes
    TRAIT_SAME_TARGETS, // the value is an earlier item, whose TRAIT_TARGETs hold for this one too
    TRAIT_CYCLES,       // the value is the number of a .cycles, an .endcycles or a .bound
    TRAIT_CALLS_HERE,   // it is the `here` of a .calls
    // Under --test, at the end of a dropped proc: the value is a line of its file, with
    TRAIT_DROPPED_CODE,   // an instruction
    TRAIT_DROPPED_BRANCH, // one that branches
    TRAIT_KIND_COUNT,
} TraitKind;

typedef struct {
    ItemNumber item;
    uint32_t kind; // TraitKind
    uint32_t value;
} Trait;

typedef enum {
    ROUTINE_PROC,    // a proc, or a further entry of one
    ROUTINE_LABEL,   // other code that is called, or that several routines jump to
    ROUTINE_OUTSIDE, // a fixed address, another module, or code that cannot be followed
    ROUTINE_UNKNOWN, // where an indirect transfer leads; it calls all that this may be
    ROUTINE_KIND_COUNT,
} RoutineKind;

// A node of the call graph.
typedef struct {
    const char *name;
    const char *specs; // as a source spells them
    Location where;
    ItemNumber item; // where it begins; NO_ITEM unless its code is in the link
    uint32_t address;
    uint32_t size;       // of a proc; otherwise 0
    int32_t stack_depth; // from its first instruction, without interrupts; or UNBOUNDED_DEPTH
    RegisterSet changes; // by it and all that it calls, those that it preserves included
    RegisterSet preserves;
    uint8_t kind; // RoutineKind
    bool is_handler;
    bool may_be_decimal; // D may be set as it begins
} PlacedRoutine;

typedef struct {
    uint32_t from, to; // indexes into LinkedFile.routines
    Location where;
    uint32_t is_jump; // or a branch, or falling through
} RoutineCall;

// Two temporaries interfere if one is written while the other is live. These records, with the call
// graph, are enough to show why any two do.
typedef enum {
    INTERFERENCE_OVERWRITE, // `other` is a temporary that is written while this one is live
    INTERFERENCE_CROSSING,  // `other` is a routine; the temporary is live during this call of it
    INTERFERENCE_HOLD,      // `other` is a routine that holds it all the while that it runs
    INTERFERENCE_WRITE,     // `other` is a routine that writes it
    INTERFERENCE_KIND_COUNT,
} InterferenceKind;

typedef struct {
    UnitId temporary;
    uint32_t kind; // InterferenceKind
    uint32_t other;
    Location where;
} Interference;

// Files store these numbers.
typedef enum {
    STACK_STEP_CALL,
    STACK_STEP_PUSH,
    STACK_STEP_INTERRUPT, // the item is the first of its handler
    STACK_STEP_KEPT,      // what a transition to the phase at the item leaves on the stack
    STACK_STEP_KIND_COUNT,
} StackStepKind;

// One step on the way to the program's deepest stack.
typedef struct {
    ItemNumber item; // NO_ITEM for code that is not in the link, such as a target's default handler
    uint32_t kind;   // StackStepKind
    uint32_t depth;  // after it
} StackStep;

typedef enum {
    MODULE_LINKED_IN,
    MODULE_WRITTEN, // the file is this module
    MODULE_APART,   // only its library file was linked
    MODULE_ROLE_COUNT,
} ModuleRole;

typedef struct {
    const char *alias, *name, *copyright;
    uint32_t version;
    uint32_t address; // 0 unless it is fixed
    uint32_t export_count;
    uint8_t role; // ModuleRole
    uint8_t mode; // CallMode
} PlacedModule;

// Where an export is called, or otherwise named, from outside its module.
typedef struct {
    const char *name;
    uint32_t module; // index into LinkedFile.modules
    uint32_t number;
    UnitId unit;
    uint32_t address;
    Location where;
    uint8_t mode; // CallMode
} ModuleCall;

// How a transfer gets to another bank. Files store these numbers.
typedef enum {
    FAR_ONE_WAY,   // it maps the bank and jumps, as nobody needs the old one back
    FAR_RETURNING, // it calls, and then maps a bank that is known
    FAR_SAVING,    // it keeps the bank that it finds on the stack, and puts that back
    FAR_OWN,       // the site jumps to a thunk that jumps back, so the stack is as for a plain call
    FAR_TRAMPOLINE, // through a stub and the trampoline that cold calls share
    FAR_GATE,       // the program uses the thunk's address in place of the callee's
    FAR_KIND_COUNT,
} FarKind;

typedef struct {
    const char *callee;
    ItemNumber site; // the call or jump; for a gate, the first item that has its address
    UnitId thunk;
    int32_t to;      // the area of the callee
    uint32_t cycles; // more than a plain call or jump takes
    bool is_least;   // it may take more
    FarKind kind;
} PlacedFarCall;

#define NO_OWNER UINT32_MAX

// A temporary that -O inferred or moved, or a variable that it left.
typedef struct {
    const char *name;    // in C if that is known, as `_crc.count`; or else its label
    const char *refusal; // why -O left it, or NULL if it took it or never considered it
    Location where, refused_at;
    ItemNumber item; // where it begins
    uint32_t owner;  // of a temporary: an index into LinkedFile.routines; or NO_OWNER
    bool is_inferred, is_promoted;
} PlacedVariable;

typedef enum {
    DEMAND_IMPORT,
    DEMAND_FORCEIMPORT,
    DEMAND_LAYOUT,
    DEMAND_OPTION, // -u
    DEMAND_EXPORT, // of a module whose code is in the link
    DEMAND_START_UP,
    DEMAND_TABLE, // the layout's, of constructors
    DEMAND_KIND_COUNT,
} DemandKind;

// Why something that nothing refers to was linked, or why a member of a library was. Each unit of
// such a member has one.
typedef struct {
    const char *name;   // "" if no import asked for the member
    const char *member; // as "library(name)", or NULL
    Location where;
    ItemNumber item; // of the name's label, or the first of the member's unit
    DemandKind kind;
} Demand;

enum {
    FLOW_NODE_RETURNS = 1 << 0,    // after its items and its call
    FLOW_NODE_MAY_RETURN = 1 << 1, // assumed for safety only
    FLOW_NODE_JUMPS = 1 << 2,      // its call pushes no return address
    FLOW_NODE_RESTARTS = 1 << 3,   // its call abandons the stack
    FLOW_NODE_FOREIGN = 1 << 4,    // it stands for code that is not in the graph
    FLOW_NODE_INDIRECT = 1 << 5,   // or for any code whose address is taken
    FLOW_NODE_IMPRECISE = 1 << 6,  // its flow or its stack cannot be followed exactly
    FLOW_NODE_VIRTUAL = 1 << 7,    // it has no items; `item` is what gave rise to it
    FLOW_NODE_DECLARED = 1 << 8,   // foreign code with specs
    FLOW_NODE_READS_SHIFT = 16,    // from this bit, the RegisterSet that those specs take
    FLOW_NODE_KEEPS_SHIFT = 24,    // and the one that they preserve
};

// A basic block. It runs its items, calls its callee if it has one, and then goes on or returns.
typedef struct {
    ItemNumber item; // its first, or NO_ITEM
    uint32_t item_count;
    uint32_t first_successor; // an index into `successors`; they end where the next node's begin
    uint32_t callee;          // a routine, or 0
    uint32_t routine;         // 0 for data, and for code that never runs
    uint32_t flags;
} FlowNode;

enum {
    FLOW_ROUTINE_IS_CONTEXT = 1 << 0, // it stands for whoever runs the program, or an interrupt
    FLOW_ROUTINE_IS_OPEN = 1 << 1,    // it has callers that cannot be seen
    FLOW_ROUTINE_ANYTIME = 1 << 2,    // its address is taken, and it may be entered at any moment
    FLOW_ROUTINE_RETURNS_SHIFT = 16,  // from this bit, the RegisterSet that its specs return
    FLOW_ROUTINE_KEEPS_SHIFT = 24,    // and the one that they preserve
};

// The nodes that are reached through one entry only. A proc may consist of several.
typedef struct {
    uint32_t entry;     // a node
    uint32_t component; // routines that can all reach each other share one; callees come first
    uint32_t row;       // an index into LinkedFile.routines, or NO_OWNER
    uint32_t flags;
} FlowRoutine;

// An instruction whose index is known to lie within these bounds.
typedef struct {
    ItemNumber item;
    uint32_t least, most;
} IndexBound;

typedef struct {
    uint32_t first, end;
} AddressRange;

// The linker's flow graph, from which contracts are worked out. Node 0 and routine 0 are none.
typedef struct {
    VECTOR(FlowNode) nodes; // empty in a file that has no graph
    Indexes successors;
    VECTOR(FlowRoutine) routines;
    VECTOR(IndexBound) bounds; // in the order of their items
    VECTOR(AddressRange) ram;  // what the machine is known to have, apart from the layout's areas
} FlowGraph;

typedef struct {
    bool failed;          // something did not fit
    bool is_first_format; // whose depths and cycles leave out more, such as the start-up code
    CpuSet cpus;
    const char *target; // as -t named it, or NULL
    UnitId entry;       // or NO_UNIT
    uint32_t entry_address;
    int32_t stack_depth;        // or UNBOUNDED_DEPTH
    const char *stack_obstacle; // why it is unbounded, or NULL
    uint32_t zero_page_bound;   // the most bytes of zero-page temporaries that are live at once
    bool is_optimised;
    int32_t bytes_saved; // by -O, of code and stored data
    const char *opening; // why -O left hand-written code alone, or NULL
    Origins origins;
    VECTOR(PlacedArea) areas;
    VECTOR(PlacedSegment) segments;
    VECTOR(PlacedUnit) units;       // by UnitId
    VECTOR(OrgNote) org_notes;      // in the order of their items
    Indexes referents;              // by item: its operand's label or where it lands, or NO_ITEM
    VECTOR(CompiledLine) c_lines;   // likewise
    VECTOR(Trait) traits;           // in the order of their items
    VECTOR(PlacedRoutine) routines; // in the order of their items, then those without
    VECTOR(RoutineCall) calls;      // in the order of `from`
    VECTOR(StackStep) stack_steps;  // empty if the depth is unbounded, and in older files
    VECTOR(Interference) interferences;
    VECTOR(PlacedModule) modules;
    VECTOR(ModuleCall) module_calls;
    VECTOR(PlacedFarCall) far_calls;
    VECTOR(PlacedVariable) variables;
    VECTOR(Demand) demands;
    VECTOR(PlacedPhase) phases; // empty unless it has a transition or a transient section
    FlowGraph flow;
    // Named labels and constants, each with its final `value`. A constant that is a label plus a
    // number has that label's `unit` and `item`; one that is no address has SYMBOL_EQUATE.
    VECTOR(Symbol) symbols;
    uint32_t crunched_checksum; // of the image, if --crunch has packed it; or 0
} LinkedFile;

// FNV-1a, but never 0.
uint32_t image_checksum(const uint8_t *bytes, size_t size);

typedef struct {
    UnitId unit;
    uint32_t offset, address;
    Location where;
} Breakpoint;

typedef VECTOR(Breakpoint) Breakpoints;

// Views that FOR_EACH takes.
typedef struct {
    const Trait *at;
    uint32_t count;
} Traits;

typedef struct {
    const RoutineCall *at;
    uint32_t count;
} RoutineCalls;

// Sets each unit's first_item, and returns how many numbers there are.
uint32_t number_items(LinkedFile *file);

static inline ItemNumber item_number(const LinkedFile *file, ItemRef ref) {
    return file->units.at[ref.unit].first_item + ref.item;
}

static inline uint32_t placed_offset(const PlacedUnit *unit, uint32_t item) {
    return item < unit->items.count ? unit->items.at[item].offset : unit->size;
}

static inline Members flow_successors(const FlowGraph *flow, uint32_t node) {
    uint32_t first = flow->nodes.at[node].first_successor;
    uint32_t end = node + 1 < flow->nodes.count ? flow->nodes.at[node + 1].first_successor
                                                : flow->successors.count;
    return (Members){end > first ? flow->successors.at + first : NULL, end - first};
}

// The unit that the program begins with, leaving aside the code that brings in the first phase.
UnitId written_entry(const LinkedFile *file);

ItemRef locate_item(const LinkedFile *file, ItemNumber item);
Location item_location(const LinkedFile *file, ItemNumber item); // at a unit's end, the unit's
Traits traits_of(const LinkedFile *file, ItemNumber item);
// NOWHERE unless it was compiled from C.
Location c_line_of(const LinkedFile *file, ItemNumber item);
RoutineCalls calls_from(const LinkedFile *file, uint32_t routine);

// The element of `routines` that begins where this routine of the flow graph does, or NO_OWNER.
uint32_t row_begun_by(const LinkedFile *file, uint32_t flow_routine);

// The first routine that begins at the item or after it, or has none; or else their count.
uint32_t first_routine_from(const LinkedFile *file, ItemNumber item);

// As the code sees it: .org counts.
uint32_t placed_address(const LinkedFile *file, ItemRef ref);

// Of an instruction or a displacement. A branch's, however long it is, is where it leads.
uint32_t placed_operand(const LinkedFile *file, ItemRef ref);

// In the order of units_in_address_order.
Breakpoints list_breakpoints(Arena *arena, const LinkedFile *file);

// The kept units in address order, except that areas which overlap come one after the other.
Indexes units_in_address_order(Arena *arena, const LinkedFile *file);

#endif
