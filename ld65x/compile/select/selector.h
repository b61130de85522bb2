// What the parts of select_code share.
#ifndef LD65X_COMPILE_SELECT_SELECTOR_H
#define LD65X_COMPILE_SELECT_SELECTOR_H

#include "common/groups.h"
#include "common/ir/graph.h"
#include "ld65x/compile/bytes/fold.h"
#include "ld65x/compile/core/compilation.h"

// What an instruction names: a byte of memory, or a constant.
typedef struct {
    Operand operand;
    uint8_t target; // TargetKind, or TARGET_CLASS
    uint8_t mode;   // Mode
    bool is_zeropage;
    bool is_volatile;
} Site;

enum {
    // A home whose storage is made only if the final code names it. operand.symbol is the class.
    TARGET_CLASS = TARGET_SKIP + 1,
    TARGET_SCRATCH, // likewise, for a byte that is needed within one shuffle; they count from 0
};

// Instructions are numbered through the function. A value is live from its definition up to, but
// not at, its last use.
typedef struct {
    uint32_t from, to;
} Span;

typedef VECTOR(Span) Spans; // rising

static inline uint32_t first_ending_after(const Spans *spans, uint32_t position) {
    uint32_t index = 0;
    BISECT(index, spans->count, spans->at[index].to <= position);
    return index;
}

// Values of one *class* have the same home. A class goes by the ValueId of one of them.
typedef struct {
    uint32_t position;
    uint32_t uses;
    Spans life;
    ValueId root; // values with the same one differ only by their offsets; NO_VALUE for most
    uint8_t offset;
    ValueId class;
    ValueId partner;   // of a class: the other half of its pointer
    bool is_high;      // it is the upper half
    bool is_tested;    // for its sign, or for 0
    bool carries;      // its carry is used
    bool is_at_home;   // a load or a store of what is its value's home anyway
    Site home;         // once the homes are chosen
    StorageId storage; // of a class, once the code names it
} ValueFacts;

typedef struct {
    uint32_t first, end; // positions; its phis are at the first
    float worth;         // of a cycle, in bytes
} BlockFacts;

typedef struct {
    Compilation *compilation;
    FunctionId id;
    Arena *arena;
    IrFunction *ir; // split into bytes
    IrGraph graph;
    Encodings encodings;
    Convention convention;
    const Surroundings *surroundings; // NULL unless it is a fragment
    Convention *calls;                // by the ValueId of a call before splitting
    StorageId *slots;                 // by SlotId
    bool *is_slot_pointed;            // by SlotId: a pointer may lead into it
    Indexes pointed_symbols;          // rising; those whose addresses are taken here

    const bool *feeds_phi; // by ValueId, before there are copies
    ValueFacts *values;
    BlockFacts *blocks;
    Indexes scratch; // StorageIds
} Selector;

static inline IrValue *value_at(const Selector *selector, ValueId id) {
    return ir_value(selector->ir, id);
}

// A number or a byte of an address, which an instruction can hold.
static inline bool is_immediate(const Selector *selector, ValueId id) {
    return value_at(selector, id)->op < IR_PARAMETER;
}

static inline bool is_load(const IrValue *value) {
    return value->op == IR_LOAD || value->op == IR_LOAD_INDEXED || value->op == IR_LOAD_INDIRECT;
}

static inline bool is_store(const IrValue *value) {
    return value->op == IR_STORE || value->op == IR_STORE_INDEXED || value->op == IR_STORE_INDIRECT;
}

static inline bool is_test(const IrValue *value) {
    return value->op == IR_NOT_EQUAL || value->op == IR_LESS_SIGNED;
}

static inline ValueId last_operand(const IrValue *value) {
    return value->operands[value->operand_count - 1];
}

// True if its first two operands are a pointer.
static inline bool has_pointer(const Selector *selector, const IrValue *value) {
    return value->op == IR_LOAD_INDIRECT || value->op == IR_STORE_INDIRECT ||
           (value->op == IR_CALL && value_at(selector, value->operands[0])->width == 1);
}

static inline const Convention *convention_of(const Selector *selector, const IrValue *call) {
    return &selector->calls[call->index];
}

// Where a call takes this operand, or a return gives it; NULL if nowhere.
const Handover *handover_of(const Selector *selector, const IrValue *value, uint32_t operand);
// True if its last operand must be in the carry flag.
bool takes_carry(const Selector *selector, const IrValue *value);
bool changes_carry(const IrValue *value);

// memory.c
void survey_memory(Selector *selector);
Site site_of_constant(const Selector *selector, ValueId constant);
// True if two instructions must stay in their order, for what they do to memory.
bool must_keep_order(const Selector *selector, const IrValue *one, const IrValue *other);
// For an IR_LOAD or an IR_STORE of a plain byte.
bool may_touch(const Selector *selector, const IrValue *instruction, const IrValue *access,
               bool counts_reads);

void sink_updates(Selector *selector, BlockId block);
void prepare_operations(Selector *selector);
// Puts each member into the code before its group, which is one of `count` older values.
void insert_before(Selector *selector, Memberships *newcomers, uint32_t count);
void reread_arrays(Selector *selector);
void schedule_block(Selector *selector, BlockId block, const uint32_t *uses, uint32_t *indexes);
void find_lives(Selector *selector);
// A block's own phis are not live into it. What its successors' phis take is live out of it.
bool is_live_in(const Selector *selector, BlockId block, ValueId value);
bool is_live_out(const Selector *selector, BlockId block, ValueId value);
void choose_homes(Selector *selector);
// Makes the storage of a TARGET_CLASS.
Site settle_site(Selector *selector, Site site);

#endif
