// Values whose lives do not overlap may have one home, and then nothing need be copied between
// them. So a phi joins the class of its operands, and an argument that of its callee's parameter,
// the busiest first. A value that is loaded from a variable, or stored to one, may have that for
// its home: then `count++` is one `inc`.
#include "common/sort.h"
#include "ld65x/compile/select/selector.h"

enum {
    MOST_ACCESSES_PASSED = 96, // by a value that lives in a variable
};

typedef enum {
    FREE,     // its storage is yet to be made
    OWN,      // a parameter or the result of this function
    FOREIGN,  // a callee's, which any call may change
    VARIABLE, // only loads and stores of that may join it
} Tenure;

typedef struct {
    ValueId parent;
    Spans spans;
    Tenure tenure;
    bool crosses_call;
    uint32_t members;
} Class;

// A value that may or must have a given byte for its home.
typedef struct {
    uint64_t byte; // the same number for all its names
    ValueId value;
    ValueId access; // that loads or stores it
    Site site;
    Tenure tenure;
} Claim;

typedef struct {
    ValueId one, other;
    float weight;
} Affinity;

typedef struct {
    Selector *selector;
    Class *classes;
    Indexes calls;    // their positions
    Indexes accesses; // ValueIds of loads, stores and calls, in order
    VECTOR(Claim) claims;
    VECTOR(Affinity) affinities;
} Homes;

static ValueId class_of(const Homes *homes, ValueId id) {
    Class *classes = homes->classes;
    for (; classes[id].parent != id; id = classes[id].parent)
        classes[id].parent = classes[classes[id].parent].parent;
    return id;
}

static ValueId partner_of(const Homes *homes, ValueId class) {
    return class_of(homes, homes->selector->values[class].partner);
}

static bool spans_overlap(const Spans *few, const Spans *many) {
    if (few->count > many->count)
        return spans_overlap(many, few);
    FOR_EACH (span, few) {
        uint32_t index = first_ending_after(many, span->from);
        if (index < many->count && many->at[index].from < span->to)
            return true;
    }
    return false;
}

// It merges from the end, where most of them go.
static void add_spans(Arena *arena, Spans *to, const Spans *more) {
    uint32_t old = to->count, left = more->count;
    VECTOR_RESERVE(arena, to, left);
    for (to->count += left; left;) {
        uint32_t place = old + left - 1;
        bool takes_old = old && to->at[old - 1].from > more->at[left - 1].from;
        to->at[place] = takes_old ? to->at[--old] : more->at[--left];
    }
}

static void unite(Homes *homes, ValueId one, ValueId other) {
    if (homes->classes[one].spans.count < homes->classes[other].spans.count) {
        unite(homes, other, one);
        return;
    }
    Class *kept = &homes->classes[one], *gone = &homes->classes[other];
    ValueFacts *facts = &homes->selector->values[one], *lost = &homes->selector->values[other];
    add_spans(homes->selector->arena, &kept->spans, &gone->spans);
    gone->parent = one;
    kept->members += gone->members;
    kept->crosses_call |= gone->crosses_call;
    if (gone->tenure) {
        kept->tenure = gone->tenure;
        facts->home = lost->home;
    }
    if (lost->partner) {
        facts->partner = lost->partner;
        facts->is_high = lost->is_high;
    }
}

static bool can_join(const Homes *homes, ValueId guest, ValueId host) {
    const Class *class = &homes->classes[host];
    const ValueFacts *facts = homes->selector->values;
    return !class->tenure || (!homes->classes[guest].tenure && class->tenure != VARIABLE &&
                              !(class->tenure == FOREIGN && homes->classes[guest].crosses_call) &&
                              (facts[host].partner || !facts[guest].partner));
}

static bool can_unite(const Homes *homes, ValueId one, ValueId other) {
    return can_join(homes, one, other) && can_join(homes, other, one) &&
           !spans_overlap(&homes->classes[one].spans, &homes->classes[other].spans);
}

// Halves of pointers unite only if their other halves do.
static void try_to_unite(Homes *homes, ValueId one, ValueId other) {
    const ValueFacts *facts = homes->selector->values;
    one = class_of(homes, one);
    other = class_of(homes, other);
    if (one == other || !can_unite(homes, one, other))
        return;
    if (facts[one].partner && facts[other].partner) {
        ValueId left = partner_of(homes, one), right = partner_of(homes, other);
        if (facts[one].is_high != facts[other].is_high || !can_unite(homes, left, right))
            return;
        unite(homes, left, right);
    }
    unite(homes, one, other);
}

static void pair(Homes *homes, ValueId low, ValueId high) {
    ValueFacts *facts = homes->selector->values;
    facts[low].partner = high;
    facts[high].partner = low;
    facts[high].is_high = true;
}

static uint64_t byte_at(const Selector *selector, Site site) {
    enum {
        STORAGE = 1,
        UNIT,
        SYMBOL
    };
    const Link *link = selector->compilation->link;
    const Symbol *label = site.target == TARGET_OPERAND ? operand_label(link, site.operand) : NULL;
    uint64_t kind = site.target == TARGET_STORAGE ? STORAGE : label ? UNIT : SYMBOL;
    uint64_t object = label ? label->unit : site.operand.symbol;
    int64_t offset = label ? operand_offset(link, site.operand) : site.operand.addend;
    return kind << 62 | object << 30 | ((uint64_t)offset & 0x3fffffff);
}

static void claim_handover(Homes *homes, ValueId value, const Handover *handover) {
    if (!handover || handover->in || !handover->storage)
        return;
    const Selector *selector = homes->selector;
    const Storage *storage = &selector->compilation->storage.at[handover->storage];
    Site site = {{handover->storage, .addend = (int32_t)handover->offset},
                 TARGET_STORAGE,
                 MODE_ABS,
                 .is_zeropage = true};
    Site named = site;
    if (storage->existing.symbol || storage->existing.addend) {
        named = (Site){storage->existing, .target = TARGET_OPERAND};
        named.operand.addend += (int32_t)handover->offset;
        site.is_zeropage = lies_in_zeropage(selector->compilation, storage->existing.symbol);
    }
    Tenure tenure = storage->owner == selector->id ? OWN : FOREIGN;
    VECTOR_PUSH(selector->arena, &homes->claims,
                (Claim){byte_at(selector, named), value, .site = site, .tenure = tenure});
}

static uint64_t claim_key(const void *context, uint32_t index) {
    return ((const Homes *)context)->claims.at[index].byte;
}

static Indexes sorted(const Homes *homes, uint32_t count, KeyOf *key_of) {
    Indexes order = {0};
    for (uint32_t i = 0; i < count; i++)
        VECTOR_PUSH(homes->selector->arena, &order, i);
    sort_by_key(homes->selector->arena, &order, key_of, homes);
    return order;
}

// Two neighbouring bytes of a handover can hold a pointer.
static void grant_handovers(Homes *homes) {
    ValueFacts *facts = homes->selector->values;
    Indexes order = sorted(homes, homes->claims.count, claim_key);
    const Claim *last = NULL;
    FOR_EACH (index, &order) {
        const Claim *claim = &homes->claims.at[*index];
        homes->classes[claim->value].tenure = claim->tenure;
        facts[claim->value].home = claim->site;
        ValueId before = last ? class_of(homes, last->value) : NO_VALUE;
        if (last && last->byte == claim->byte)
            unite(homes, before, claim->value);
        else if (last && last->byte + 1 == claim->byte && claim->site.is_zeropage &&
                 last->site.operand.symbol == claim->site.operand.symbol && !facts[before].partner)
            pair(homes, before, claim->value);
        last = claim;
    }
    homes->claims.count = 0;
}

static void note_affinity(Homes *homes, ValueId one, ValueId other, BlockId block) {
    const Selector *selector = homes->selector;
    if (!is_immediate(selector, other))
        VECTOR_PUSH(selector->arena, &homes->affinities,
                    (Affinity){one, other, ir_block(selector->ir, block)->frequency});
}

static uint64_t affinity_key(const void *context, uint32_t index) {
    return UINT64_MAX - (uint64_t)(((const Homes *)context)->affinities.at[index].weight * 1024);
}

static void follow_affinities(Homes *homes) {
    Indexes order = sorted(homes, homes->affinities.count, affinity_key);
    FOR_EACH (index, &order)
        try_to_unite(homes, homes->affinities.at[*index].one, homes->affinities.at[*index].other);
    homes->affinities.count = 0;
}

static void survey_value(Homes *homes, ValueId id) {
    Selector *selector = homes->selector;
    const IrValue *value = value_at(selector, id);
    if (value->op == IR_CALL)
        VECTOR_PUSH(selector->arena, &homes->calls, selector->values[id].position);
    if (value->op == IR_CALL || is_load(value) || is_store(value))
        VECTOR_PUSH(selector->arena, &homes->accesses, id);
    if (has_pointer(selector, value))
        pair(homes, value->operands[0], value->operands[1]);
    if (value->op == IR_RESULT)
        claim_handover(homes, id,
                       &convention_of(selector, value_at(selector, value->operands[0]))
                            ->results.at[value->index]);
    const BlockId *from = ir_block(selector->ir, value->block)->predecessors.at;
    for (uint32_t i = 0; i < value->operand_count; i++) {
        claim_handover(homes, value->operands[i], handover_of(selector, value, i));
        if (value->op == IR_PHI || (value->op == IR_COPY && !(value->flags & IR_OPTIONAL_COPY)))
            note_affinity(homes, id, value->operands[i],
                          value->op == IR_PHI ? from[i] : value->block);
    }
}

static void begin_class(Homes *homes, ValueId id) {
    Selector *selector = homes->selector;
    Class *class = &homes->classes[id];
    *class = (Class){id, .members = 1};
    add_spans(selector->arena, &class->spans, &selector->values[id].life);
    Members calls = {homes->calls.at, homes->calls.count};
    FOR_EACH (span, &class->spans) {
        uint32_t next = first_not_below(calls, span->from + 1);
        class->crosses_call |= next < calls.count && calls.at[next] < span->to;
    }
    const IrValue *value = value_at(selector, id);
    if (value->op == IR_PARAMETER)
        claim_handover(homes, id, &selector->convention.arguments.at[value->index]);
}

// True if the variable keeps the value all its life, and nobody sees it there before its store.
static bool can_live_in_variable(const Homes *homes, ValueId id, ValueId access) {
    const Selector *selector = homes->selector;
    const ValueFacts *facts = selector->values;
    const Indexes *all = &homes->accesses;
    uint32_t passed = 0;
    FOR_EACH (span, &facts[id].life) {
        uint32_t i = 0;
        BISECT(i, all->count, facts[all->at[i]].position <= span->from);
        for (; i < all->count && facts[all->at[i]].position < span->to; i++) {
            bool is_early = facts[all->at[i]].position < facts[access].position;
            if (++passed > MOST_ACCESSES_PASSED ||
                (all->at[i] != access && may_touch(selector, value_at(selector, all->at[i]),
                                                   value_at(selector, access), is_early)))
                return false;
        }
    }
    return true;
}

static void claim_variable(Homes *homes, ValueId access) {
    const Selector *selector = homes->selector;
    const IrValue *value = value_at(selector, access);
    if ((value->op != IR_LOAD && value->op != IR_STORE) || value->flags & IR_VOLATILE)
        return;
    ValueId id = value->op == IR_LOAD ? access : last_operand(value);
    const IrValue *held = value_at(selector, id);
    const Class *class = &homes->classes[class_of(homes, id)];
    if (held->block != value->block || held->op == IR_PHI ||
        (id != access && held->op == IR_LOAD) || class->members > 1 || class->tenure ||
        !can_live_in_variable(homes, id, access))
        return;
    Site site = site_of_constant(selector, value->operands[0]);
    VECTOR_PUSH(selector->arena, &homes->claims,
                (Claim){byte_at(selector, site), id, access, site, VARIABLE});
}

// Half a pointer may live in a variable only if the other half lives next to it, in zero page.
static void drop_lone_halves(Homes *homes) {
    const Selector *selector = homes->selector;
    uint64_t *claimed = ARENA_ARRAY(selector->arena, uint64_t, selector->ir->values.count);
    FOR_EACH (claim, &homes->claims) {
        const ValueFacts *facts = &selector->values[claim->value];
        // A stored one could still be refused, if the variable's old value is live.
        if (facts->partner && claim->access == claim->value && claim->site.is_zeropage)
            claimed[claim->value] = claim->byte - facts->is_high;
    }
    FOR_EACH (claim, &homes->claims) {
        ValueId partner = selector->values[claim->value].partner;
        if (partner && (!claimed[claim->value] || claimed[claim->value] != claimed[partner]))
            claim->tenure = FREE;
    }
}

static void join_overlapping(Spans *spans) {
    uint32_t count = 0;
    FOR_EACH (span, spans) {
        if (!count || span->from > spans->at[count - 1].to)
            spans->at[count++] = *span;
        else if (span->to > spans->at[count - 1].to)
            spans->at[count - 1].to = span->to;
    }
    spans->count = count;
}

// True if there is an instruction that does this to a byte in memory.
static bool can_work_in_place(const Selector *selector, const IrValue *value) {
    if (value->op == IR_ADD_CARRY) {
        int number = byte_number(selector->ir, value->operands[1]);
        return (number == 0 || number == UINT8_MAX) && !is_immediate(selector, value->operands[2]);
    }
    return value->flags & IR_OPTIONAL_COPY || value->op == IR_ADD || value->op == IR_ROTATE_LEFT ||
           value->op == IR_ROTATE_RIGHT || value->op == IR_INCREMENT_IF_ZERO ||
           value->op == IR_DECREMENT_IF_ZERO || value->op == IR_DECREMENT_IF_NEGATIVE;
}

// The steps that lead up to a stored value may be made in the variable too.
static void admit_earlier_steps(Homes *homes, const Claim *claim) {
    const Selector *selector = homes->selector;
    for (const IrValue *step = value_at(selector, claim->value);
         can_work_in_place(selector, step);) {
        ValueId id = step->operands[0], host = class_of(homes, claim->value);
        const Class *class = &homes->classes[class_of(homes, id)];
        step = value_at(selector, id);
        if (step->block != value_at(selector, claim->access)->block || step->op == IR_PHI ||
            step->op == IR_RESULT || is_load(step) || selector->values[id].uses > 1 ||
            selector->values[id].partner || class->members > 1 || class->tenure ||
            spans_overlap(&class->spans, &homes->classes[host].spans) ||
            !can_live_in_variable(homes, id, claim->access))
            return;
        unite(homes, host, id);
    }
}

// Loads of one variable may overlap, since they are equal. A value to be stored must overlap none.
static void grant_variable(Homes *homes, Members claims) {
    Selector *selector = homes->selector;
    ValueId host = NO_VALUE;
    for (int is_stored = 0; is_stored < 2; is_stored++) {
        FOR_EACH (index, &claims) {
            const Claim *claim = &homes->claims.at[*index];
            Class *class = &homes->classes[class_of(homes, claim->value)];
            if ((claim->access != claim->value) != is_stored || !claim->tenure || class->tenure)
                continue;
            bool overlaps = host && spans_overlap(&class->spans, &homes->classes[host].spans);
            if (overlaps && is_stored)
                continue;
            class->tenure = VARIABLE;
            selector->values[claim->value].home = claim->site;
            selector->values[claim->access].is_at_home = true;
            if (host)
                unite(homes, host, claim->value);
            host = class_of(homes, claim->value);
            if (overlaps)
                join_overlapping(&homes->classes[host].spans);
            if (is_stored)
                admit_earlier_steps(homes, claim);
        }
    }
}

static void grant_variables(Homes *homes) {
    FOR_EACH (access, &homes->accesses)
        claim_variable(homes, *access);
    drop_lone_halves(homes);
    Indexes order = sorted(homes, homes->claims.count, claim_key);
    for (uint32_t first = 0, end = 0; first < order.count; first = end) {
        while (end < order.count &&
               claim_key(homes, order.at[end]) == claim_key(homes, order.at[first]))
            end++;
        grant_variable(homes, (Members){order.at + first, end - first});
    }
}

static void hand_out_homes(const Homes *homes) {
    Selector *selector = homes->selector;
    ValueFacts *facts = selector->values;
    for (ValueId id = 1; id < selector->ir->values.count; id++) {
        ValueId class = facts[id].class = class_of(homes, id);
        IrValue *named = value_at(selector, class);
        named->name = named->name ? named->name : value_at(selector, id)->name;
        if (is_immediate(selector, id))
            facts[id].home = site_of_constant(selector, id);
        else if (homes->classes[class].tenure)
            facts[id].home = facts[class].home;
        else if (facts[class].is_high)
            facts[id].home = (Site){{partner_of(homes, class), .addend = 1},
                                    TARGET_CLASS,
                                    MODE_ABS,
                                    .is_zeropage = true};
        else
            facts[id].home = (Site){{.symbol = class}, TARGET_CLASS, MODE_ABS, .is_zeropage = true};
    }
}

void choose_homes(Selector *selector) {
    uint32_t count = selector->ir->values.count;
    Homes homes = {selector, .classes = ARENA_ARRAY(selector->arena, Class, count)};
    FOR_EACH (block, &selector->graph.order)
        FOR_EACH (id, &ir_block(selector->ir, *block)->code)
            survey_value(&homes, *id);
    for (ValueId id = 1; id < count; id++)
        begin_class(&homes, id);
    grant_handovers(&homes);
    follow_affinities(&homes);
    grant_variables(&homes);
    FOR_EACH (block, &selector->graph.order)
        FOR_EACH (id, &ir_block(selector->ir, *block)->code)
            if (can_work_in_place(selector, value_at(selector, *id)))
                note_affinity(&homes, *id, value_at(selector, *id)->operands[0], *block);
    follow_affinities(&homes);
    hand_out_homes(&homes);
}

Site settle_site(Selector *selector, Site site) {
    if (site.target == TARGET_SCRATCH) {
        while (selector->scratch.count <= site.operand.symbol)
            VECTOR_PUSH(selector->arena, &selector->scratch,
                        add_storage(selector->compilation,
                                    (Storage){NULL, selector->ir->where, selector->id, .size = 1}));
        site.operand.symbol = selector->scratch.at[site.operand.symbol];
    } else if (site.target == TARGET_CLASS) {
        ValueFacts *facts = &selector->values[site.operand.symbol];
        const IrValue *value = value_at(selector, site.operand.symbol);
        if (!facts->storage)
            facts->storage = add_storage(
                selector->compilation,
                (Storage){value->name, value->where.origin ? value->where : selector->ir->where,
                          selector->id, .size = facts->partner ? POINTER_WIDTH : 1});
        site.operand.symbol = facts->storage;
    } else {
        return site;
    }
    site.target = TARGET_STORAGE;
    return site;
}
