// Registers, bytes on the stack and single bytes of memory are followed along the flow graph. A
// question *descends* into a callee that may write them, and goes on before the call with whatever
// holds the value at the callee's entry, so it never leaks to another caller. Arrays are not
// followed: any store into one may be the origin. Each question is asked once for each use, which
// ends it.
//
// Most of the time goes on keeping questions. So each is first moved back to where its holder may
// change, which makes many the same; and one that only passes through a register is not kept.
#include "ld65x/analysis/phases/origins.h"

#include "common/semantics.h"
#include "ld65x/analysis/analysis.h"
#include "ld65x/analysis/flow/switches.h"
#include "ld65x/program/values.h"

enum {
    DEEPEST_LEVEL = 3, // which stands for all deeper ones too
    DEEPEST_STACKED = 64,
    MOST_UNKEPT = 6,   // questions in a row
    LIKELY_PUSHES = 8, // between a tsx that is out of sight and the access by it
    STACK_TOP = 0x101,
};

// In place of an item's index.
#define AFTER_CALL UINT32_MAX
#define AT_ANY_TIME (UINT32_MAX - 1)
// With no node, any other number asks for the first value, and what interrupts leave there. It is
// the one context that cannot interrupt, or NO_CONTEXT.

typedef enum {
    IN_REGISTER,
    ON_STACK,
    IN_MEMORY,
} HolderKind;

// What holds a value.
struct Holder {
    HolderKind kind;
    Stretch bytes;       // of memory; otherwise `first` is the register, or the depth
    const bool *writers; // of memory, by routine: it or a callee may store there; NULL until asked
};

struct Question {
    uint32_t holder;
    Moment at;
    uint32_t descent; // the key of the one that it is part of, or 0
    Usage use;
    uint32_t asked; // its index there, once it is kept
};

// All the uses that a question was asked for.
struct Asked {
    PhaseSet phases;
    uint8_t flags;
    uint32_t waypoint;
};

// The questions that one holder gives rise to inside one callee, which all its calls share.
struct Descent {
    VECTOR(Question) waiting; // after those calls
    VECTOR(Question) arrived; // at the entry
};

static void find_taken_addresses(Inquiry *inquiry) {
    const Link *link = inquiry->graph->link;
    inquiry->is_taken = ARENA_ARRAY(inquiry->arena, bool, link->program.units.count);
    if (!has_c(link))
        return;
    inquiry->skips_low_bytes = true;
    FOR_KEPT (id, link)
        FOR_EACH (item, &link->program.units.at[*id].items) {
            if (!item->operand.symbol || !item_uses_value(item))
                continue;
            Members labels = labels_of(link, item->operand, true);
            FOR_EACH (label, &labels) {
                UnitId unit = link->program.symbols.at[*label].unit;
                inquiry->is_taken[unit] = true;
                inquiry->skips_low_bytes &= !(link->program.units.at[unit].flags & UNIT_ZEROPAGE);
            }
        }
}

Inquiry begin_inquiry(Graph *graph, Arena *arena, const PhaseSet *running) {
    list_predecessors(graph);
    Inquiry inquiry = {graph, arena, running, find_stores(graph, arena),
                       .guessed_parts = ARENA_ARRAY(arena, uint8_t, graph->program->units.count)};
    find_taken_addresses(&inquiry);
    names_init(&inquiry.holder_keys, arena);
    names_init(&inquiry.question_keys, arena);
    names_init(&inquiry.descent_keys, arena);
    for (NodeId node = 1; graph->switches && node < graph->blocks.blocks.count; node++)
        if (node_switches(graph, node) & SWITCH_RESUMES)
            VECTOR_PUSH(arena, &inquiry.resumers, node);
    return inquiry;
}

static uint32_t holder_of(Inquiry *inquiry, HolderKind kind, Stretch bytes) {
    const uint32_t key[] = {kind, bytes.chain, (uint32_t)bytes.first, (uint32_t)bytes.end};
    uint32_t index = names_intern(&inquiry->holder_keys, (const char *)key, sizeof key) - 1;
    if (index == inquiry->holders.count)
        VECTOR_PUSH(inquiry->arena, &inquiry->holders, (Holder){kind, bytes, NULL});
    return index;
}

static uint32_t add_waypoint(Inquiry *inquiry, Waypoint waypoint) {
    VECTOR_PUSH(inquiry->arena, &inquiry->trail->waypoints, waypoint);
    return inquiry->trail->waypoints.count - 1;
}

// Most instructions ask nothing, so the last use gives up its waypoint if no step leads from it.
void begin_use(Inquiry *inquiry, Moment at, WaypointKind kind) {
    Trail *trail = inquiry->trail;
    if (!trail)
        return;
    if (trail->waypoints.count &&
        (!trail->steps.count || VECTOR_LAST(&trail->steps).from != inquiry->next_step.from))
        trail->waypoints.count--;
    inquiry->next_step = (Step){.from = add_waypoint(inquiry, (Waypoint){kind, .at = at})};
}

static void add_step(Inquiry *inquiry, uint32_t to, bool is_away) {
    Step step = inquiry->next_step;
    step.to = to;
    step.kind = is_away ? STEP_AWAY : step.kind;
    VECTOR_PUSH(inquiry->arena, &inquiry->trail->steps, step);
}

static bool is_global(const Inquiry *inquiry, const Holder *holder) {
    return holder->kind == IN_MEMORY &&
           inquiry->graph->program->units.at[holder->bytes.chain].kind != UNIT_TEMPORARY;
}

static Waypoint waypoint_of(const Inquiry *inquiry, const Question *question) {
    const Holder *holder = &inquiry->holders.at[question->holder];
    return (Waypoint){WAY_HOLDER, question->at, question->use.level ? NO_UNIT : holder->bytes.chain,
                      .is_global = is_global(inquiry, holder)};
}

// Its index in `asked`.
static uint32_t find_asked(Inquiry *inquiry, const Question *question) {
    const uint32_t key[] = {question->holder * (DEEPEST_LEVEL + 1) + question->use.level,
                            question->at.node, question->at.item, question->descent};
    uint32_t index = names_intern(&inquiry->question_keys, (const char *)key, sizeof key) - 1;
    if (index == inquiry->asked.count) {
        uint32_t waypoint =
            inquiry->trail ? add_waypoint(inquiry, waypoint_of(inquiry, question)) : 0;
        VECTOR_PUSH(inquiry->arena, &inquiry->asked, (Asked){.waypoint = waypoint});
    }
    return index;
}

static void take_in_hand(Inquiry *inquiry, const Question *question) {
    inquiry->descent = question->descent;
    inquiry->next_step = (Step){inquiry->asked.at[question->asked].waypoint,
                                .kind = question->at.node ? STEP_WITHIN : STEP_AWAY};
    bool is_local = !is_global(inquiry, &inquiry->holders.at[question->holder]);
    inquiry->unkept_left = is_local ? MOST_UNKEPT : 0;
}

static uint32_t end_of_node(const Graph *graph, NodeId node) {
    return node_is_virtual(graph, node) ? 0 : node_block(graph, node)->end;
}

static bool writes_register(const Item *item, RegisterSet one) {
    return item->kind == ITEM_INSTRUCTION && instruction_of(item)->writes & one;
}

static const Store *store_in_slot(const Inquiry *inquiry, uint32_t slot) {
    return &inquiry->stores.all.at[inquiry->stores.by_slot[slot]];
}

// True if that brings it to just after an item that may change the holder.
static bool move_back(const Inquiry *inquiry, Question *question) {
    const Graph *graph = inquiry->graph;
    const Holder *holder = &inquiry->holders.at[question->holder];
    Moment *at = &question->at;
    if (!at->node || (at->item == AFTER_CALL && nested_callee(graph, at->node)))
        return false;
    if (at->item == AFTER_CALL)
        at->item = end_of_node(graph, at->node);
    if (holder->kind == ON_STACK || node_is_virtual(graph, at->node))
        return false;
    const Item *items = node_item(graph, at->node, 0);
    uint32_t first = node_block(graph, at->node)->first, slot = node_slot(graph, at->node, 0);
    for (; at->item > first; at->item--)
        if (holder->kind == IN_REGISTER
                ? writes_register(&items[at->item - 1], (RegisterSet)holder->bytes.first)
                : stretches_overlap(store_in_slot(inquiry, slot + at->item - 1)->bytes,
                                    holder->bytes))
            return true;
    return false;
}

static void answer_in_node(Inquiry *inquiry, Question question);

static void ask(Inquiry *inquiry, Question question) {
    if (!question.use.phases && !question.use.flags)
        return;
    if (!question.at.node)
        question.descent = 0;
    bool is_away = !question.at.node || question.descent != inquiry->descent;
    Step step = inquiry->next_step;
    if (move_back(inquiry, &question) && inquiry->holders.at[question.holder].kind == IN_REGISTER &&
        inquiry->unkept_left && !is_away && step.kind == STEP_WITHIN) {
        inquiry->unkept_left--;
        answer_in_node(inquiry, question);
        inquiry->unkept_left++;
        inquiry->next_step = step;
        return;
    }
    question.asked = find_asked(inquiry, &question);
    Asked *asked = &inquiry->asked.at[question.asked];
    if (inquiry->trail)
        add_step(inquiry, asked->waypoint, is_away);
    question.use.phases &= ~asked->phases;
    question.use.flags &= (uint8_t)~asked->flags;
    asked->phases |= question.use.phases;
    asked->flags |= question.use.flags;
    if (question.use.phases || question.use.flags)
        VECTOR_PUSH(inquiry->arena, &inquiry->pending, question);
}

static void ask_again_at(Inquiry *inquiry, Question question, NodeId node, uint32_t item) {
    question.at = (Moment){node, item};
    ask(inquiry, question);
}

static UnitId unit_at_node(const Inquiry *inquiry, NodeId node) {
    return node_block(inquiry->graph, node)->unit;
}

// For when the value may be from an earlier phase than these, which use it.
static Usage across_transitions(Usage use, PhaseSet users) {
    use.phases |= use.flags & USED_IN_THIS_PHASE ? users & ~NEEDED_OUTSIDE : 0;
    use.flags &= (uint8_t)~USED_IN_THIS_PHASE;
    return use;
}

static bool is_transient(const Inquiry *inquiry, UnitId chain) {
    const Link *link = inquiry->graph->link;
    UnitId id = chain;
    while (id && link->program.units.at[id].flags & UNIT_TRANSIENT)
        id = link->units[id].falls_into;
    return chain && !id;
}

// About all that these bytes ever hold, which the unit `user` reads or points at.
static void ask_contents(Inquiry *inquiry, Stretch bytes, UnitId user, Usage use) {
    if (!is_transient(inquiry, bytes.chain))
        use = across_transitions(use, inquiry->running[user]);
    ask(inquiry,
        (Question){holder_of(inquiry, IN_MEMORY, bytes), {NO_NODE, AT_ANY_TIME}, .use = use});
}

void ask_registers(Inquiry *inquiry, Moment at, RegisterSet registers, Usage use) {
    for (int32_t one = REG_A; one <= REG_Y; one <<= 1)
        if (registers & one)
            ask(inquiry, (Question){holder_of(inquiry, IN_REGISTER, (Stretch){.first = one}), at,
                                    inquiry->descent, .use = use});
}

void ask_stack(Inquiry *inquiry, Moment at, uint32_t depth, Usage use) {
    if (depth <= DEEPEST_STACKED)
        ask(inquiry, (Question){holder_of(inquiry, ON_STACK, (Stretch){.first = (int32_t)depth}),
                                at, inquiry->descent, .use = use});
}

// The way back from a variable may pass the whole program. A game in C has hundreds that hold
// numbers, and to follow each would take time in the square of its size. So they count as arrays.
static bool is_meant_for_numbers(const Inquiry *inquiry, UnitId id) {
    return inquiry->graph->program->units.at[id].flags & UNIT_NUMBERS;
}

// True of a temporary of C that no pointer leads to. It has no first value, and a handler leaves it
// as it was.
static bool is_private(const Inquiry *inquiry, UnitId id) {
    const Link *link = inquiry->graph->link;
    return is_from_c(link, id) && link->program.units.at[id].kind == UNIT_TEMPORARY &&
           !inquiry->is_taken[id];
}

// Where a handler switches tasks, any code may run between two instructions.
static void ask_bytes(Inquiry *inquiry, Moment at, Stretch bytes, bool is_exact, Usage use) {
    if (!is_exact || is_meant_for_numbers(inquiry, bytes.chain) ||
        (inquiry->graph->switches && inquiry->graph->switches->preemption)) {
        ask_contents(inquiry, bytes, unit_at_node(inquiry, at.node), use);
        return;
    }
    const Routine *routine = routine_of(inquiry->graph, at.node);
    ContextId own = has_several_contexts(routine) || routine->masked ? NO_CONTEXT
                                                                     : routine->arrivals[0].context;
    // The way back from a constant would pass no store, though it might pass the whole program.
    bool is_constant = bytes.chain && !inquiry->graph->link->phases &&
                       !group_members(&inquiry->stores.by_chain, bytes.chain).count;
    for (int32_t i = bytes.first; i < bytes.end; i++) {
        Question question = {holder_of(inquiry, IN_MEMORY, (Stretch){bytes.chain, i, i + 1}), at,
                             inquiry->descent, .use = use};
        if (!is_constant)
            ask(inquiry, question);
        if (!is_private(inquiry, bytes.chain))
            ask_again_at(inquiry, question, NO_NODE, own);
    }
}

// An index or a pointer with no bound may run on from an array into what follows. That is allowed
// for where the value is used as an address. But most values that pass out of sight are plain data,
// as in `lda text,x / sta screen,x`, and for those the array is taken to end at the next label.
static void ask_array(Inquiry *inquiry, Stretch reach, const Symbol *label, UnitId user,
                      Usage use) {
    const Graph *graph = inquiry->graph;
    Stretch own = reach, named = reach;
    if (blocks_cover(&graph->blocks, label->unit)) {
        NodeId first = node_of_item(graph, label->unit, label->item), end = first;
        while (node_block(graph, end)->kind == BLOCK_DATA &&
               (end == first || !node_block(graph, end)->named))
            end++;
        named = stretch_in(&inquiry->stores, label->unit, node_offset(graph, first),
                           node_offset(graph, end));
        own = named.end - named.first > WIDEST_VARIABLE ? named : own;
    }
    // Records of constants are copied whole, though they have labels inside.
    uint8_t plain = unit_only_reserves(&graph->program->units.at[label->unit])
                        ? USED_PERHAPS | USED_UNSEEN
                        : USED_PERHAPS;
    if (inquiry->trail && plain == USED_PERHAPS && named.end > named.first) {
        ask_contents(inquiry, named, user, use);
        inquiry->next_step.runs_on = true;
    }
    ask_contents(inquiry, own, user, use);
    use.phases &= ~NEEDED_OUTSIDE;
    use.flags &= (uint8_t)~plain;
    ask_contents(inquiry, reach, user, use);
    inquiry->next_step.runs_on = false;
}

void ask_memory(Inquiry *inquiry, Moment at, Reach reach, Usage use) {
    if (reach.kind == REACH_OPEN && reach.label) {
        ask_array(inquiry, stretch_of_reach(&inquiry->stores, reach),
                  &inquiry->graph->program->symbols.at[reach.label], unit_at_node(inquiry, at.node),
                  use);
        return;
    }
    ask_bytes(inquiry, at, stretch_of_reach(&inquiry->stores, reach), reach.kind == REACH_EXACT,
              use);
}

// What a pointer to the label may read: a section, or else the data or the code that begins there.
static Stretch stretch_behind(const Inquiry *inquiry, UnitId id, uint32_t item) {
    const Graph *graph = inquiry->graph;
    const Unit *unit = &graph->program->units.at[id];
    NodeId node = node_of_item(graph, id, item);
    if (!node || unit->kind == UNIT_SECTION || node_block(graph, node)->kind != BLOCK_DATA)
        return stretch_in(&inquiry->stores, id, 0, unit->size);
    NodeId end = node;
    while (node_block(graph, end)->kind == BLOCK_DATA)
        end++;
    return stretch_in(&inquiry->stores, id, node_offset(graph, node),
                      node_block(graph, end)->kind == BLOCK_END ? unit->size + UINT8_MAX
                                                                : node_offset(graph, end));
}

// The answer: `user` has put this part of an address into the value, at `where`.
typedef struct {
    UnitId unit;
    uint32_t item;
    Part part;
    UnitId user;
    Location where;
    bool is_direct; // see Waypoint
} TakenAddress;

// A low byte leads nowhere without its high byte. What a register happens to hold at a call is
// taken for an argument only if both bytes are there.
static void meet_address(Inquiry *inquiry, TakenAddress found, Usage use) {
    const Link *link = inquiry->graph->link;
    const Unit *unit = &link->program.units.at[found.unit];
    if (use.flags & USED_PERHAPS && !use.level) {
        uint8_t *parts = &inquiry->guessed_parts[found.unit];
        *parts |= (uint8_t)(found.part == PART_WHOLE ? PART_LOW | PART_HIGH : found.part);
        use.phases |= *parts == (PART_LOW | PART_HIGH) ? NEEDED_OUTSIDE : 0;
        found.part = *parts == (PART_LOW | PART_HIGH) ? PART_WHOLE : found.part;
    }
    if (found.part == PART_LOW && !(unit->flags & UNIT_ZEROPAGE))
        return;
    Stretch behind = stretch_behind(inquiry, found.unit, found.item);
    const Symbol label = {.unit = found.unit, .item = found.item};
    if (use.level) {
        if (use.level == DEEPEST_LEVEL)
            ask_array(inquiry, behind, &label, found.user, use);
        use.level--;
        ask_array(inquiry, behind, &label, found.user, use);
        return;
    }
    bool is_code =
        blocks_cover(&inquiry->graph->blocks, found.unit) &&
        node_is_code(inquiry->graph, node_of_item(inquiry->graph, found.unit, found.item));
    Pointee pointee = {found.unit,
                       use.phases | (use.flags & USED_UNSEEN ? every_phase(link) : 0),
                       use.flags & USED_TO_STORE,
                       found.where,
                       use.where,
                       use.flags & USED_UNSEEN,
                       is_code,
                       found.is_direct};
    if (pointee.phases || pointee.is_written || pointee.is_unseen)
        VECTOR_PUSH(inquiry->arena, &inquiry->pointees, pointee);
    Step step = inquiry->next_step;
    if (inquiry->trail) {
        Waypoint end = {WAY_ADDRESS, {.item = found.item}, found.unit,
                        found.where, .is_code = is_code,   .is_direct = found.is_direct};
        add_step(inquiry, add_waypoint(inquiry, end), false);
        // What lies there is another value, which goes out of sight with it.
        inquiry->next_step.from = add_waypoint(inquiry, (Waypoint){.kind = WAY_OTHER});
    }
    Usage onward = {use.phases & NEEDED_OUTSIDE, use.flags & USED_UNSEEN, .where = use.where};
    if (!is_code)
        ask_contents(inquiry, behind, found.user, onward);
    inquiry->next_step = step;
}

static void meet_operand(Inquiry *inquiry, UnitId user, const Item *item, Usage use) {
    const Link *link = inquiry->graph->link;
    if (!item->operand.symbol)
        return;
    // The low byte of `sprite / 64` is not that of an address.
    bool is_label = link->program.symbols.at[item->operand.symbol].kind == SYMBOL_LABEL;
    Part part = is_label ? item->operand.part : PART_WHOLE;
    Members labels = labels_of(link, item->operand, true);
    FOR_EACH (id, &labels) {
        const Symbol *label = &link->program.symbols.at[*id];
        meet_address(inquiry,
                     (TakenAddress){label->unit, label->item, part, user, item->where,
                                    .is_direct = item->kind == ITEM_INSTRUCTION},
                     use);
    }
}

// The operand is an expression, so it may lead anywhere in the units that it names.
static void ask_operand_bytes(Inquiry *inquiry, Moment at, const Item *item, Usage use) {
    Reach reach = item_reach(inquiry->graph, at.node, item);
    if (reach.kind != REACH_UNKNOWN) {
        ask_memory(inquiry, at, reach, use);
        return;
    }
    const Object *program = inquiry->graph->program;
    Members labels = labels_of(inquiry->graph->link, item->operand, true);
    FOR_EACH (label, &labels) {
        UnitId id = program->symbols.at[*label].unit;
        ask_bytes(inquiry, at, stretch_in(&inquiry->stores, id, 0, program->units.at[id].size),
                  false, use);
    }
}

// The high byte tells where a pointer of C leads. The way back from the low one would pass every
// number that ever went into an index.
static void ask_pointer_bytes(Inquiry *inquiry, Moment at, const Item *item, Usage use) {
    Reach reach = item_reach(inquiry->graph, at.node, item);
    if (inquiry->skips_low_bytes && reach.kind == REACH_EXACT &&
        is_within_c(inquiry->graph, at.node, reach.unit)) {
        reach.first++;
        ask_memory(inquiry, at, reach, use);
    } else {
        ask_operand_bytes(inquiry, at, item, use);
    }
}

static bool ask_patch(Inquiry *inquiry, Moment at, const Item *item, Usage use) {
    UnitId id = unit_at_node(inquiry, at.node);
    if (!(patches_at(inquiry->graph, id, at.item) & PATCHED_OPERAND))
        return false;
    ask_bytes(inquiry, at,
              stretch_in(&inquiry->stores, id, item->offset + 1, item->offset + item->size), true,
              use);
    return true;
}

static Usage one_level_deeper(Usage use) {
    if (use.level < DEEPEST_LEVEL)
        use.level++;
    return use;
}

bool ask_pointer(Inquiry *inquiry, Moment at, Usage use) {
    const Item *item = node_item(inquiry->graph, at.node, at.item);
    Mode mode = instruction_of(item)->mode;
    bool is_indirect = mode_reads_pointer(mode);
    if (mode == MODE_IMMEDIATE)
        return false;
    if (is_indirect)
        ask_pointer_bytes(inquiry, at, item, use);
    Usage outer = is_indirect ? one_level_deeper(use) : use;
    bool is_offset = item_is_indexed(item) && !item->operand.symbol && item->operand.addend >= 0 &&
                     item->operand.addend < WIDEST_VARIABLE;
    if (is_offset)
        ask_registers(inquiry, at, index_of_mode(mode) == REG_Y ? REG_Y : REG_X, outer);
    return ask_patch(inquiry, at, item, outer) || is_indirect || is_offset;
}

int32_t address_in_frame(const Link *link, const Item *item) {
    if (instruction_of(item)->mode != MODE_ABS_X || labels_of(link, item->operand, false).count)
        return 0;
    int64_t address = operand_value(link, item->operand).number;
    return address / PAGE_BYTES == 1 ? (int32_t)address : 0;
}

int32_t depth_in_frame(const Graph *graph, Moment at) {
    const Item *item = node_item(graph, at.node, at.item);
    int32_t depth = address_in_frame(graph->link, item) - STACK_TOP;
    const Item *since = depth < 0 ? NULL : find_last_write(graph, at.node, at.item, REG_X);
    // A thunk counts on X after a switch of banks only if that keeps it.
    NodeId before = at.node - 1;
    if (depth >= 0 && !since && item->flags & ITEM_GENERATED && before &&
        node_block(graph, before)->unit == node_block(graph, at.node)->unit &&
        graph->nodes.at[before].callee && node_selects_banks(graph, graph->nodes.at[before].callee))
        since = find_last_write(graph, before, node_block(graph, before)->end, REG_X);
    if (!since || instruction_of(since)->mnemonic != OP_TSX)
        return -1;
    for (; since < item; since++)
        depth += instruction_of(since)->flow == FLOW_CALL ? 0 : item_pushes(since);
    return depth;
}

static void ask_stack_frame(Inquiry *inquiry, Moment at, const Item *item, Usage use) {
    int32_t depth = depth_in_frame(inquiry->graph, at);
    if (depth >= 0) {
        ask_stack(inquiry, at, (uint32_t)depth, use);
        return;
    }
    depth = address_in_frame(inquiry->graph->link, item) - STACK_TOP;
    for (int32_t i = 0; i <= depth + LIKELY_PUSHES && i <= DEEPEST_STACKED; i++)
        ask_stack(inquiry, at, (uint32_t)i, use);
}

// `lsr high / ror low` moves bits from one byte to another.
static void ask_rotated_bits(Inquiry *inquiry, Moment at, Usage use) {
    const Graph *graph = inquiry->graph;
    Mnemonic own = instruction_of(node_item(graph, at.node, at.item))->mnemonic;
    const Item *shift =
        own == OP_ROL || own == OP_ROR ? find_last_write(graph, at.node, at.item, FLAG_C) : NULL;
    if (!shift || instruction_of(shift)->mode == MODE_IMPLIED)
        return;
    at.item = unit_index_of(node_unit(graph, at.node), shift);
    ask_registers(inquiry, at, input_register(instruction_of(shift)), use);
    if (instruction_of(shift)->access == ACCESS_MODIFY)
        ask_operand_bytes(inquiry, at, shift, use);
}

// About all that the result of the instruction there is made of.
static void ask_inputs(Inquiry *inquiry, Moment at, Usage use) {
    const Item *item = node_item(inquiry->graph, at.node, at.item);
    const Instruction *instruction = instruction_of(item);
    ask_rotated_bits(inquiry, at, use);
    ask_registers(inquiry, at, input_register(instruction), use);
    if (instruction->pushes < 0)
        ask_stack(inquiry, at, 0, use);
    if (instruction->mode == MODE_IMMEDIATE && !ask_patch(inquiry, at, item, use))
        meet_operand(inquiry, unit_at_node(inquiry, at.node), item, use);
    if (!(instruction->access & ACCESS_READ))
        return;
    ask_pointer(inquiry, at, one_level_deeper(use));
    if (!mode_reads_pointer(instruction->mode) && depth_in_frame(inquiry->graph, at) < 0)
        ask_operand_bytes(inquiry, at, item, use);
    if (address_in_frame(inquiry->graph->link, item))
        ask_stack_frame(inquiry, at, item, use);
}

void ask_stored_value(Inquiry *inquiry, Moment at, Usage use) {
    const Item *item = node_item(inquiry->graph, at.node, at.item);
    ask_rotated_bits(inquiry, at, use);
    ask_registers(inquiry, at, input_register(instruction_of(item)), use);
}

static void answer_by_first_value(Inquiry *inquiry, Stretch bytes, Usage use) {
    const Link *link = inquiry->graph->link;
    for (UnitId id = bytes.chain; id; id = link->units[id].falls_into) {
        const Unit *unit = &link->program.units.at[id];
        int32_t first = bytes.first - inquiry->stores.offsets[id];
        int32_t end = bytes.end - inquiry->stores.offsets[id];
        uint32_t i = 0;
        BISECT(i, unit->items.count,
               (int32_t)(unit->items.at[i].offset + unit->items.at[i].size) <= first);
        for (; i < unit->items.count && (int32_t)unit->items.at[i].offset < end; i++)
            if (unit->items.at[i].size && !item_is_relative(&unit->items.at[i]))
                meet_operand(inquiry, id, &unit->items.at[i], use);
    }
}

static void answer_by_all_stores(Inquiry *inquiry, Question question) {
    Stretch bytes = inquiry->holders.at[question.holder].bytes;
    answer_by_first_value(inquiry, bytes, question.use);
    FOR_GROUP (index, &inquiry->stores.by_chain, bytes.chain) {
        const Store *store = &inquiry->stores.all.at[*index];
        if (stretches_overlap(store->bytes, bytes) &&
            (question.at.item == AT_ANY_TIME ||
             inquiry->running[unit_at_node(inquiry, store->node)] &
                 (NEEDED_BETWEEN | NEEDED_OUTSIDE)))
            ask_stored_value(inquiry, (Moment){store->node, store->item}, question.use);
    }
}

static bool may_write(Inquiry *inquiry, Holder *holder, NodeId callee) {
    Graph *graph = inquiry->graph;
    if (holder->kind != IN_MEMORY)
        return holder->kind == IN_REGISTER &&
               visible_changes(graph, analyzed_changes(graph->link), callee) & holder->bytes.first;
    if (!holder->writers) {
        Indexes routines = {0};
        FOR_GROUP (index, &inquiry->stores.by_chain, holder->bytes.chain)
            if (stretches_overlap(inquiry->stores.all.at[*index].bytes, holder->bytes))
                VECTOR_PUSH(graph->arena, &routines,
                            graph->nodes.at[inquiry->stores.all.at[*index].node].routine);
        holder->writers = find_transitive_callers(graph, &routines, false);
    }
    return holder->writers[graph->nodes.at[callee].routine];
}

// Any code may have run before such a call returns, and whatever resumes it gives it registers.
static void answer_late_return(Inquiry *inquiry, Question question) {
    Holder holder = inquiry->holders.at[question.holder];
    question.descent = 0;
    inquiry->next_step.kind = STEP_AWAY;
    if (holder.kind == IN_MEMORY)
        ask_contents(inquiry, holder.bytes, unit_at_node(inquiry, question.at.node), question.use);
    else if (holder.kind == IN_REGISTER)
        FOR_EACH (node, &inquiry->resumers)
            ask_again_at(inquiry, question, *node, AFTER_CALL);
    inquiry->next_step.kind = STEP_WITHIN;
}

// The return address leads to what is written after the call.
static void leave_stack_to_caller(Inquiry *inquiry, Question question, NodeId site) {
    const Graph *graph = inquiry->graph;
    uint32_t depth = (uint32_t)inquiry->holders.at[question.holder].bytes.first;
    Moment before = {site, end_of_node(graph, site)};
    if (node_has(graph, site, NODE_RESTART))
        return;
    if (node_has(graph, site, NODE_TAIL_CALL | NODE_CALLBACK))
        ask_stack(inquiry, before, depth, question.use);
    if (node_has(graph, site, NODE_TAIL_CALL))
        return;
    UnitId id = unit_at_node(inquiry, site);
    if (depth >= RETURN_ADDRESS_SIZE)
        ask_stack(inquiry, before, depth - RETURN_ADDRESS_SIZE, question.use);
    else if (!node_is_virtual(graph, site) &&
             (!question.use.level || node_is_data(graph, site + 1)))
        meet_address(
            inquiry,
            (TakenAddress){id, before.item, PART_WHOLE, id, node_location(graph, site), false},
            question.use);
}

static void leave_to_site(Inquiry *inquiry, Question question, NodeId site) {
    if (inquiry->holders.at[question.holder].kind == ON_STACK)
        leave_stack_to_caller(inquiry, question, site);
    else
        ask_again_at(inquiry, question, site, end_of_node(inquiry->graph, site));
}

// The question that waits after a call goes on before it, as one that has got to the entry.
static void resume(Inquiry *inquiry, Question waiting, Question arrived) {
    take_in_hand(inquiry, &waiting);
    waiting.holder = arrived.holder;
    waiting.use.level = arrived.use.level;
    leave_to_site(inquiry, waiting, waiting.at.node);
}

// Asks at the callee's exits.
static Descent *begin_descent(Inquiry *inquiry, Question question, NodeId callee) {
    const Graph *graph = inquiry->graph;
    const uint32_t key[] = {question.holder, callee, question.use.level};
    Question inner = question;
    inner.descent = names_intern(&inquiry->descent_keys, (const char *)key, sizeof key);
    if (inner.descent > inquiry->descents.count)
        VECTOR_PUSH(inquiry->arena, &inquiry->descents, (Descent){0});
    FOR_GROUP (exit, &graph->routine_returns, graph->nodes.at[callee].routine)
        ask_again_at(inquiry, inner, *exit, AFTER_CALL);
    return &inquiry->descents.at[inner.descent - 1];
}

// Nothing waits at a handler's entry, so one that puts the old value back adds none.
static void answer_by_handlers(Inquiry *inquiry, Question question) {
    const Graph *graph = inquiry->graph;
    for (ContextId id = MAIN_CONTEXT + 1; id < graph->contexts.count; id++)
        FOR_GROUP (call, &graph->routine_calls,
                   graph->nodes.at[graph->contexts.at[id].root].routine)
            if (id != question.at.item && may_write(inquiry, &inquiry->holders.at[question.holder],
                                                    graph->nodes.at[*call].callee))
                begin_descent(inquiry, question, graph->nodes.at[*call].callee);
}

static void descend(Inquiry *inquiry, Question question, NodeId callee) {
    Descent *descent = begin_descent(inquiry, question, callee);
    VECTOR_PUSH(inquiry->arena, &descent->waiting, question);
    FOR_EACH (arrived, &descent->arrived)
        resume(inquiry, question, *arrived);
}

static void end_descent(Inquiry *inquiry, Question question) {
    Descent *descent = &inquiry->descents.at[question.descent - 1];
    FOR_EACH (arrived, &descent->arrived)
        if (arrived->holder == question.holder && arrived->use.level == question.use.level)
            return;
    VECTOR_PUSH(inquiry->arena, &descent->arrived, question);
    FOR_EACH (waiting, &descent->waiting)
        resume(inquiry, *waiting, question);
}

// A callee that drops its return address may pull any number of bytes.
static void answer_after_call(Inquiry *inquiry, Question question) {
    const Graph *graph = inquiry->graph;
    NodeId node = question.at.node, callee = nested_callee(graph, node);
    if (callee && routine_switches(graph, graph->nodes.at[callee].routine) & SWITCH_RETURNS_LATE)
        answer_late_return(inquiry, question);
    Holder *holder = &inquiry->holders.at[question.holder];
    if (callee && may_write(inquiry, holder, callee)) {
        descend(inquiry, question, callee);
        return;
    }
    if (callee && holder->kind == ON_STACK && node_has(graph, node, NODE_MAY_RETURN))
        ask_stack(inquiry, question.at, (uint32_t)holder->bytes.first + 1, question.use);
    ask_again_at(inquiry, question, node, end_of_node(graph, node));
}

static void leave_to_callers(Inquiry *inquiry, Question question) {
    const Graph *graph = inquiry->graph;
    NodeId entry = question.at.node;
    Holder holder = inquiry->holders.at[question.holder];
    if (holder.kind == IN_MEMORY && !node_is_virtual(graph, entry) &&
        !node_is_support(graph, entry) &&
        has_unknown_callers(graph, graph->nodes.at[entry].routine))
        ask_contents(inquiry, holder.bytes, unit_at_node(inquiry, entry), question.use);
    Members sites = calls_to(graph, entry);
    FOR_EACH (site, &sites) {
        inquiry->next_step.kind = STEP_TO_CALLER;
        inquiry->next_step.site = *site;
        leave_to_site(inquiry, question, *site);
    }
}

static void leave_node(Inquiry *inquiry, Question question) {
    const Graph *graph = inquiry->graph;
    NodeId node = question.at.node;
    Holder holder = inquiry->holders.at[question.holder];
    const Proc *specs = node_has(graph, node, NODE_FOREIGN) ? specs_at(graph, node) : NULL;
    if (specs && holder.kind == IN_REGISTER && !(specs->preserves & holder.bytes.first))
        return;
    PhaseSet begun = graph->link->phases && (is_way_into_phase(graph, node) || node == graph->entry)
                         ? phase_begun_by(graph->link, unit_at_node(inquiry, node))
                         : 0;
    if (begun && !question.descent) {
        if (holder.kind != IN_MEMORY || is_transient(inquiry, holder.bytes.chain))
            return;
        question.use = across_transitions(question.use, begun);
    }
    FOR_GROUP (before, &graph->predecessors, node)
        ask_again_at(inquiry, question, *before, AFTER_CALL);
    if (routine_of(graph, node)->entry != node)
        return;
    if (question.descent)
        end_descent(inquiry, question);
    else
        leave_to_callers(inquiry, question);
}

// These look at one item, and return true if the value is older than that.

static bool passes_in_register(Inquiry *inquiry, Moment at, RegisterSet one, Usage use) {
    if (!writes_register(node_item(inquiry->graph, at.node, at.item), one))
        return true;
    ask_inputs(inquiry, at, use);
    return patches_at(inquiry->graph, unit_at_node(inquiry, at.node), at.item) & PATCHED_OPCODE;
}

static bool passes_on_stack(Inquiry *inquiry, Moment at, uint32_t depth, Usage use) {
    const Item *item = node_item(inquiry->graph, at.node, at.item);
    int32_t pushes = item_pushes(item);
    if (item->kind == ITEM_INSTRUCTION && instruction_of(item)->access == ACCESS_WRITE &&
        depth_in_frame(inquiry->graph, at) == (int32_t)depth) {
        ask_stored_value(inquiry, at, use);
        return false;
    }
    if (pushes && pushes <= (int32_t)depth)
        ask_stack(inquiry, at, (uint32_t)((int32_t)depth - pushes), use);
    else if (pushes && item->kind == ITEM_INSTRUCTION)
        ask_stored_value(inquiry, at, use);
    return !pushes;
}

static bool passes_in_memory(Inquiry *inquiry, Moment at, Stretch byte, Usage use) {
    const Graph *graph = inquiry->graph;
    const Store *store = store_in_slot(inquiry, node_slot(graph, at.node, at.item));
    if (!stretches_overlap(store->bytes, byte))
        return true;
    ask_stored_value(inquiry, at, use);
    return !store->is_sure ||
           instruction_of(node_item(graph, at.node, at.item))->access & ACCESS_READ;
}

static void answer_in_node(Inquiry *inquiry, Question question) {
    const Graph *graph = inquiry->graph;
    Holder holder = inquiry->holders.at[question.holder];
    Moment at = question.at;
    bool passes = true;
    while (passes && !node_is_virtual(graph, at.node) &&
           at.item > node_block(graph, at.node)->first) {
        at.item--;
        passes =
            holder.kind == IN_MEMORY ? passes_in_memory(inquiry, at, holder.bytes, question.use)
            : holder.kind == ON_STACK
                ? passes_on_stack(inquiry, at, (uint32_t)holder.bytes.first, question.use)
                : passes_in_register(inquiry, at, (RegisterSet)holder.bytes.first, question.use);
    }
    if (passes)
        leave_node(inquiry, question);
}

Pointees finish_inquiry(Inquiry *inquiry) {
    while (inquiry->pending.count) {
        Question question = inquiry->pending.at[--inquiry->pending.count];
        take_in_hand(inquiry, &question);
        if (!question.at.node && question.at.item != AT_ANY_TIME)
            answer_by_handlers(inquiry, question);
        if (!question.at.node)
            answer_by_all_stores(inquiry, question);
        else if (question.at.item == AFTER_CALL)
            answer_after_call(inquiry, question);
        else
            answer_in_node(inquiry, question);
    }
    return inquiry->pointees;
}
