// The linker drops and moves procs and sections one by one. But assembly often counts on what was
// written next to what:
//
//     lda first+2         ; the table after `first`
//     lda player_x,x      ; the variable after `player_x`
//     cpx #to - from      ; all that lies between two labels
//     lda #<bottom        ; in the page of the handler that is installed now
//
// A *row* is the units of one file and segment, in the order written. Each such use makes a *claim*
// on a part of a row. If the code that makes it is kept, those units are kept too and are tied into
// a chain, which placement moves as one.
#ifndef LD65X_ANALYSIS_NEIGHBOURS_NEIGHBOURS_H
#define LD65X_ANALYSIS_NEIGHBOURS_NEIGHBOURS_H

#include "ld65x/analysis/flow/graph.h"

typedef struct {
    UnitId user;
    UnitId first, last;
    Doubt cause;
    bool is_certain;      // the program is wrong without it; any other is met as far as it can be
    const char *obstacle; // why it cannot be met, if that is known already
} Claim;

// An item, and the unit that it stands in.
typedef struct {
    UnitId unit;
    const Item *item;
} Mention;

typedef VECTOR(Mention) Mentions;

typedef struct {
    UnitId previous, next; // pinned units are passed over
    UnitId head;           // the first of the row; NO_UNIT for a pinned one
    UnitId stretch;        // the latest loose one of the row
    UnitId tied_up_to;     // it is known to be in one chain with this later unit
    bool passes_pin;       // a pinned unit was written between it and the next
} RowPlace;

typedef struct {
    UnitId unit, by;
    Location where;
} TiedUnit;

struct Neighbours {
    Link *link;
    RowPlace *places; // by UnitId, for the units that were written
    uint32_t unit_count;
    Mentions indexed; // the accesses with an index, as they were written
    VECTOR(Claim) claims;
    Groups claims_by_user;
    VECTOR(TiedUnit) tied; // since the pruner last looked, for it to keep
    bool is_pruning;
};

// Before pruning: finds the claims, and points labels and operands at the units that they mean.
// NULL if the program is all loose, and so lies as it was written.
Neighbours *find_neighbours(Link *link);

// Ties the claim's units together. False if that cannot be, which is an error if it is certain.
bool meet_claim(Neighbours *neighbours, Claim claim);

// How far an index runs is known only from the flow graph. So pruning asks for that only if it may
// keep more or -O must know, and otherwise it is left to the pass after the analysis.
bool indexes_matter_early(const Neighbours *neighbours);
void tie_indexed_neighbours(Link *link);

// After pruning: fills Link.page_ties, and chains the units that must share a page.
void tie_pages(Link *link);

// After pruning: gives the units that lie under an .org of their own that address.
void pin_org_units(Link *link);

// After placement: refuses an .org or a shared page that did not come true.
void check_orgs(const Link *link);
void check_pages(const Link *link);

// True of an instruction or an argument that adds X or Y to its operand.
static inline bool item_has_index(const Item *item) {
    uint32_t source = item->form & ARGUMENT_SOURCE;
    return item->kind == ITEM_ARGUMENT ? source == ARGUMENT_MEMORY_X || source == ARGUMENT_MEMORY_Y
                                       : item_is_indexed(item);
}

static inline bool goes_through_pointer(const Item *item) {
    return item->kind == ITEM_INSTRUCTION && instruction_of(item)->mode == MODE_ZP_INDIRECT_Y;
}

static inline bool is_comparison(const Item *item) {
    Mnemonic mnemonic = item_is_instruction(item) ? instruction_of(item)->mnemonic : OP_NOP;
    return item_uses_value(item) &&
           (mnemonic == OP_CMP || mnemonic == OP_CPX || mnemonic == OP_CPY || mnemonic == OP_SBC);
}

// rows.c

void list_rows(Neighbours *neighbours);

// True of a proc that is the entry of a bare image, so that nothing may be tied before it.
bool must_come_first(const Link *link, UnitId id);
bool is_written_before(const Link *link, Location one, Location other);

// The first or last item of the unit that takes room, or NULL.
const Item *first_sized_item(const Unit *unit, uint32_t from);
const Item *last_sized_item(const Unit *unit, uint32_t end);

// offsets.c

// True of a branch, jump or call that leads to its operand.
bool goes_to_operand(const Item *item);

// True of `adc #<label`.
static inline bool adds_to_address(const Item *item) {
    return item->operand.part == PART_LOW && item->kind == ITEM_INSTRUCTION &&
           instruction_of(item)->mnemonic == OP_ADC && item_uses_value(item);
}

void claim_offset(Neighbours *neighbours, Mention mention);

// labels.c: the mentions are of loose labels and of expressions.
void claim_spans(Neighbours *neighbours, const Mentions *mentions);

#endif
