// The state that the linker's passes share. Each group of fields names the pass that fills it.
#ifndef LD65X_PROGRAM_LINK_H
#define LD65X_PROGRAM_LINK_H

#include "common/diagnostics.h"
#include "common/groups.h"
#include "common/linked.h"
#include "ld65x/program/decisions.h"
#include "ld65x/program/doubt.h"

typedef struct Exports Exports;
typedef struct Facts Facts;
typedef struct Generator Generator;
typedef struct Tuning Tuning;
typedef struct Heat Heat;
typedef struct Inputs Inputs;
typedef struct Layout Layout;
typedef struct Link Link;
typedef struct Linkage Linkage;
typedef struct Neighbours Neighbours;
typedef struct Options Options;
typedef struct PackedSection PackedSection;
typedef struct PackedSections PackedSections;
typedef struct Phases Phases;
typedef struct SavedProgram SavedProgram;
typedef struct Scratch Scratch;
typedef struct Workspace Workspace;

#define NO_SEGMENT UINT32_MAX

// What the linker concludes about one unit.
typedef struct {
    // What is asked of each unit that an operand names, side by side for the cache's sake.
    Indexes org_items;    // resolve: its ITEM_ORG and ITEM_RELOC notes
    bool kept;            // prune
    uint32_t run_address; // place: where the CPU finds it
    int32_t area;         // place: that it runs in; NO_AREA for space pinned outside them all
    UnitId concluded_id;  // conclude: NO_UNIT if the linked file leaves it out

    bool is_resized; // editor: its offsets are out of date

    // modules
    UnitId follows;    // the jump table of the fixed module that it is placed with
    uint32_t last_way; // into it from outside its module; an index into Linkage.ways

    // resolve
    bool has_formulas;
    bool has_timing;
    Indexes calls;   // its ITEM_CALLs
    Indexes callees; // the proc whose specs each follows, or NO_PROC

    // unnest
    bool is_intermediate; // a temporary that holds a part of a statement's value, or a register

    // compile
    bool has_known_callers; // a function whose address is taken, for calls that the compiler saw

    // compile: of a temporary
    float weight;        // how often the program is guessed to access it
    bool is_handed_over; // one call of a function may pass it to the next
    bool is_framed;      // its function is recursive, and keeps elsewhere what must outlast a call

    // prune
    bool unlisted;     // a target's own code that is not needed, and so no news as "dropped"
    bool runs_off;     // loose code that can run past its end
    UnitId falls_from; // the kept unit that falls into it
    UnitId kept_by;    // the unit whose reference kept it; NO_UNIT for a root
    Location kept_at;  // that reference
    UnitId falls_into; // placed straight after it: it runs into that, or the two are tied
    Indexes page_ties; // those that moving its chain can meet; indexes into Link.page_ties
    Indexes vectors;   // offsets of NMOS `jmp (vector)` pointers, which must not land on $xxFF

    // pack
    PackedSection *packed; // or NULL

    // optimise
    uint32_t written_size;
    bool is_inferred; // a temporary that was written as a variable

    // generate
    bool is_generated; // a temporary that generated code needs
    bool is_foreign;   // a pinned temporary that stands for a byte of `uses:` or .execregs

    // scratch
    bool is_scratch;    // it stands for a scratch byte of the old code, though it is not kept
    bool is_in_scratch; // a temporary that lies in such bytes, and so in no segment or area

    // assign
    uint32_t assigned; // the segment that it was moved to, plus 1; 0 if it stays in its own
    bool keeps_turn;   // it must stay near another unit, with which it forms no chain

    // analyze
    RegisterSet changes; // by a proc and all that it calls
    Doubt unshared;      // why a temporary shares with nothing, if it does
    Doubt held; // why it counts as live for longer than it seems; or stays with its neighbours

    // divide
    PhaseSet needed_in;
    PhaseSet phases; // those that bring it in, and give it its addresses; 0 if it is resident

    // place
    uint32_t segment; // index into the layout's; NO_SEGMENT if dropped, or pinned without one
    uint32_t load_address;
    uint32_t file_offset;
    bool is_hideout;   // it holds packed phases outside the areas, and is a stray
    bool is_stray;     // pinned where no file is loaded, and stored with the start-up code
    int32_t load_area; // whose file holds its bytes; NO_AREA if they are stored nowhere

    // encode
    const uint8_t *bytes; // all `size` of them, after an overflow too; NULL if it only reserves
} LinkedUnit;

// An argument whose range can be checked only after placement.
typedef struct {
    UnitId unit;
    Operand value;
    Location where;
} WordArgument;

// Two addresses, each a label plus a number, that must lie in one page.
typedef struct {
    Operand one, other;
    Location where;
    bool is_certain; // it is an error if they do not
} PageTie;

// An .org whose code is meant to run where it is loaded.
typedef struct {
    UnitId unit;
    uint32_t address;
    Location where;
    uint32_t note; // the item, in the program as it was written
} OrgClaim;

// Why -O made no temporary of a variable.
typedef struct {
    SymbolId label;
    Doubt doubt;
} KeptVariable;

// A call, jump or code address that goes through a thunk.
typedef struct {
    UnitId unit; // with `item`, the site; for a gate, the first place that names it
    uint32_t item;
    Operand callee;
    UnitId thunk;
    int32_t to;      // the area that it maps; NO_AREA if it only puts the caller's back
    uint32_t cycles; // more than a plain call takes
    bool is_least;   // `select` has branches, so it may take more
    FarKind kind;
} FarCall;

// Where the analysis keeps its facts, and the editor drops them.
typedef struct {
    Link *link;
    Arena *arena; // NULL while nothing is known
    Facts *known;
} FactCache;

struct Link {
    Arena *arena;
    Diagnostics *diagnostics;
    const Options *options;
    Layout *layout;
    Inputs *inputs;
    Exports *exports;
    Linkage *linkage;        // NULL unless there are modules, or a loader
    Heat *heat;              // NULL unless a profile is used
    PackedSections *packing; // NULL unless it has a packed section, or calls `unpack`
    Phases *phases;          // NULL unless the program has a transition or a transient section
    Scratch *scratch;        // NULL unless the program declares scratch bytes
    Workspace *workspace;    // for walking expressions
    FactCache *facts;
    Decisions decisions;
    Tuning *tuning; // it outlasts the link

    // editor
    SavedProgram *saved; // or NULL
    Indexes resized_units;
    uint32_t unit_capacity; // of `units`

    // read, resolve. From then on no ITEM_OPEN_WIDTH is left, and the symbol of each operand and of
    // each `then` is none (a number), a label, or a value that is not a label plus a number: an
    // expression, whose own symbols are resolved too, or a SYMBOL_IMPORT that the layout defines.
    // Only the last kind of import has SYMBOL_EXPORTED; nothing refers to the others any more.
    Object program;
    Indexes order;        // every unit, in link order: by command line, then by place in an archive
    Indexes required;     // symbols that -u, .forceimport or the layout asks for
    SymbolId entry;       // a label, or NO_SYMBOL
    SymbolId test_driver; // the entry under --test
    LinkedUnit *units;    // by UnitId
    ProcId *declarations; // by SymbolId
    Operand *proc_addresses; // by ProcId
    Indexes fixed_procs;     // declarations whose address is a number
    VECTOR(WordArgument) word_arguments;
    Memberships far_banks;         // a symbol that C takes a far address of, and one for its .bank
    Indexes passed_numbers;        // the vectors to which a pointer of C may lead
    SymbolId heap_start, heap_end; // of a program with C, unless it defines them itself

    // unnest
    bool has_nested_calls;

    // prune
    Neighbours *neighbours; // NULL if the program has no proc or section to drop or move
    VECTOR(PageTie) page_ties;
    VECTOR(OrgClaim) orgs;
    bool has_checks;             // kept code asks for some
    Operand check_failed;        // if so
    VECTOR(Operand) pointers;    // of NMOS `jmp (vector)`, where that is a label plus a number
    bool zero_page_is_unguarded; // the target's code that saves it is dropped

    // optimise
    Doubt opening; // why hand-written code must stay as it is, if it must
    VECTOR(KeptVariable) kept_variables;
    int32_t bytes_saved;
    uint32_t size_before_promotion;

    // generate
    Generator *generator; // NULL if there is nothing to generate, and after the last round
    bool is_generated;    // no placeholder is left

    // assign
    bool has_movable_units;
    uint32_t room_for_thunks; // in the fixed bank, by the plan

    // thunks
    VECTOR(FarCall) far_calls;

    // analyze
    int32_t stack_depth;      // from the entry, interrupts included; or UNBOUNDED_DEPTH
    uint32_t zero_page_bound; // the most bytes of zero-page temporaries that are live at once

    // place
    bool overflowed;

    // conclude
    LinkedFile *conclusions;
};

// Points `id` at the UnitId of each kept unit, in link order.
#define FOR_KEPT(id, link)                                                                         \
    FOR_EACH (id, &(link)->order)                                                                  \
        if ((link)->units[*(id)].kept)

static inline bool link_has_failed(const Link *link) {
    return link->diagnostics->error_count > 0;
}

static inline bool has_c(const Link *link) {
    return link->program.functions.count || link->program.declarations.count;
}

static inline bool is_from_c(const Link *link, UnitId id) {
    return link->program.units.at[id].flags & UNIT_FROM_C;
}

static inline const Instruction *instruction_of(const Item *item) {
    return &INSTRUCTIONS[item->instruction];
}

// The operand's symbol if that is a label and the operand is its whole address, or NULL.
static inline const Symbol *operand_label(const Link *link, Operand operand) {
    const Symbol *symbol = &link->program.symbols.at[operand.symbol];
    return symbol->kind == SYMBOL_LABEL && operand.part == PART_WHOLE ? symbol : NULL;
}

// From the start of its unit.
static inline uint32_t label_offset(const Link *link, const Symbol *label) {
    return unit_offset_of(&link->program.units.at[label->unit], label->item);
}

// The same for a label plus a number, which may lead out of the unit.
static inline int64_t operand_offset(const Link *link, Operand operand) {
    return (int64_t)label_offset(link, &link->program.symbols.at[operand.symbol]) + operand.addend;
}

// True if its operand is wanted for itself, and not for what lies at that address.
static inline bool item_uses_value(const Item *item) {
    if (item_is_instruction(item))
        return instruction_of(item)->mode == MODE_IMMEDIATE;
    return item->kind == ITEM_VALUE ||
           (item->kind == ITEM_ARGUMENT && item->form == ARGUMENT_VALUE);
}

// From resolve on, an ITEM_ENTRY names its proc.
static inline ProcId entry_proc(const Item *entry) {
    return entry->proc;
}

// The two are placed one straight after the other, and the second is kept with the first.
static inline void chain_units(Link *link, UnitId from, UnitId to) {
    link->units[from].falls_into = to;
    link->units[to].falls_from = from;
}

static inline bool is_thunk(const Link *link, UnitId id) {
    return link->program.units.at[id].flags & UNIT_THUNK;
}

// The proc whose specs an ITEM_CALL follows, or NO_PROC.
ProcId callee_of(const Link *link, UnitId id, uint32_t call);

// Such a jump misreads a pointer at $xxFF.
static inline bool item_is_nmos_indirect_jump(const Item *item) {
    return item->kind == ITEM_INSTRUCTION && item->instruction < CMOS_PAGE &&
           instruction_of(item)->mode == MODE_ABS_INDIRECT;
}

// ld65 lets loose data that is declared zero page lie anywhere, and checks only its uses.
bool must_lie_in_zero_page(const Link *link, const Unit *unit);

// For a message: its name in quotes, or for loose code its segment and file.
const char *unit_title(const Link *link, UnitId id);

// Likewise its name in quotes, or if it has none its unit's title.
const char *label_title(const Link *link, const Symbol *label);

// The labels that the operand's value depends on. With `addresses_only`, leaves out those that
// serve only to measure a distance within one unit, or to name a bank. The list lasts until the
// next call.
Members labels_of(const Link *link, Operand operand, bool addresses_only);

#endif
