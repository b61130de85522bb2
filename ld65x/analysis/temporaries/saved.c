// A handler may use a temporary of the code that it interrupts, if it puts the old value back:
//
//     lda count
//     pha
//     jsr multiply    ; works in count
//     pla
//     sta count
//
// Nobody can notice that, so the temporary counts as the main program's. To prove it, we run each
// handler on every path, a byte at a time, and watch where the old value is: in its own place, in
// registers, on the stack, or in a variable. Indexes are followed through loops that save an array.
#include "common/semantics.h"
#include "ld65x/analysis/flow/interrupts.h"
#include "ld65x/analysis/temporaries/scratch.h"
#include "ld65x/program/scratch.h"

#include <string.h>

enum {
    MOST_STATES = 4096,      // for one byte and one handler
    MOST_CALLS = 6,          // that are followed, one inside the other
    MOST_CALLS_SAVED = 2,    // and once the value is in a variable
    LONGEST_WAY_TO_PUSH = 3, // from the load, in items
    START_DEPTH = STACK_SIZE,
};

// A byte of memory. What is pinned has NO_UNIT and its address, so that all its names agree.
typedef struct {
    UnitId unit;
    int32_t offset;
} Address;

// Compared as bytes, so it has no padding.
typedef struct {
    NodeId node;
    NodeId calls[MOST_CALLS];
    uint32_t call_count;
    KnownRegisters known;
    Address variable;
    uint16_t depth, saved_depth; // the latter is 0 unless the old value is on the stack
    RegisterSet in_registers;
    bool in_place, in_variable;
    bool is_borrowed; // the old value has been read, and not put back since
} State;

typedef struct {
    State state;
    uint32_t earlier; // the last visit to the same node, plus one
} Visit;

typedef struct {
    LiveRanges *ranges;
    const Graph *graph;
    TemporaryId id;
    TemporaryId *leads_to_use; // by routine: it is `id` if so
    uint32_t *last_visit;      // by node, plus one
    VECTOR(Visit) visits;
    Address byte;
    bool is_owned, has_failed;
    bool is_restored, is_off_stack;
    const Item *peek;           // it does more with a loaded copy of the old value than keep it
    VECTOR(const Item *) saves; // the loads of the old value, and the stores that put it back
} Prover;

static Address address_of(const Link *link, Operand operand) {
    const Symbol *label = operand_label(link, (Operand){.symbol = operand.symbol});
    int64_t address;
    if (link->scratch && find_settled_address(link, operand, &address) && address < ZERO_PAGE_END)
        return (Address){NO_UNIT, (int32_t)address};
    if (!label)
        return (Address){NO_UNIT, operand.symbol ? INT32_MIN / 2 : operand.addend};
    const Unit *unit = &link->program.units.at[label->unit];
    int32_t offset = (int32_t)operand_offset(link, operand);
    return unit->flags & UNIT_PINNED ? (Address){NO_UNIT, (int32_t)unit->address + offset}
                                     : (Address){label->unit, offset};
}

typedef enum {
    MISSES,
    MAY_HIT,
    HITS,
} Aim;

// False if the index is unknown, and then `address` is the base.
static bool find_address(const Prover *prover, const State *state, const Item *item,
                         Address *address) {
    *address = address_of(prover->ranges->link, item->operand);
    if (!item_is_indexed(item))
        return true;
    RegisterSet index = instruction_of(item)->mode == MODE_ZP_X_INDIRECT
                            ? REG_X
                            : index_of_mode(instruction_of(item)->mode);
    KnownBits bits = state->known.of[register_number(index)];
    address->offset += bits_are_exact(bits) ? bits.ones : 0;
    return bits_are_exact(bits);
}

static Aim aim_at(const Prover *prover, const State *state, const Item *item, Address byte) {
    const Link *link = prover->ranges->link;
    Address address;
    if (!item_accesses_memory(item))
        return MISSES;
    if (link->program.symbols.at[item->operand.symbol].kind == SYMBOL_EXPRESSION) {
        Members labels = labels_of(link, item->operand, true);
        FOR_EACH (label, &labels)
            if (address_of(link, (Operand){.symbol = *label}).unit == byte.unit)
                return MAY_HIT;
    }
    bool is_exact = find_address(prover, state, item, &address);
    if (!address.unit)
        address.offset =
            (int32_t)unmirrored(prover->ranges->occupied->has_mirrors, (uint32_t)address.offset);
    int32_t distance = byte.offset - address.offset;
    if (address.unit != byte.unit)
        return MISSES;
    if (!is_exact && !byte.unit && is_scratch_address(link, byte.offset)) {
        ByteSet reached = scratch_from(link, address.offset);
        return byte_set_has(&reached, (uint8_t)byte.offset) ? MAY_HIT : MISSES;
    }
    if (!is_exact) {
        const Symbol *label = operand_label(link, item->operand);
        uint32_t reach = label ? link->program.units.at[label->unit].size : 0;
        return byte.unit || (uint32_t)distance <= reach ? MAY_HIT : MISSES;
    }
    if (mode_reads_pointer(instruction_of(item)->mode))
        return distance == 0 || distance == 1 ? MAY_HIT : MISSES;
    return distance ? MISSES : HITS;
}

static bool is_kept_elsewhere(const State *state) {
    return state->saved_depth || state->in_variable;
}

// A variable is no place to keep it if other code writes there, or a second run of the handler.
static bool may_keep_in_variable(const Prover *prover, NodeId node, const Item *store) {
    const Graph *graph = prover->graph;
    if (nesting_has(graph, node, NESTS_FREELY | PASSES_BY_GUARD))
        return false;
    for (NodeId other = 1; other < graph->blocks.blocks.count; other++)
        if (node_is_code(graph, other))
            FOR_ITEMS (item, graph, other)
                if (item != store && operands_are_equal(item->operand, store->operand) &&
                    item_is_instruction(item) && instruction_of(item)->access & ACCESS_WRITE)
                    return false;
    return true;
}

static bool loads_variable(const Prover *prover, const State *state, const Item *item) {
    const Graph *graph = prover->graph;
    if (!state->in_variable || node_has(graph, state->node, NODE_REENTRANT))
        return false;
    if (instruction_of(item)->mode != MODE_IMMEDIATE)
        return aim_at(prover, state, item, state->variable) == HITS;
    return state->variable.unit == node_block(graph, state->node)->unit &&
           state->variable.offset == (int32_t)item->offset + 1;
}

static void run_write(Prover *prover, State *state, const Item *item, Aim aim) {
    bool stores_old = stored_register(instruction_of(item)) & state->in_registers;
    if (aim != MISSES) {
        state->in_place = stores_old && (aim == HITS || state->in_place);
        state->is_borrowed &= !(stores_old && aim == HITS);
        prover->is_restored |= stores_old;
        if (stores_old)
            VECTOR_PUSH(prover->graph->arena, &prover->saves, item);
        prover->is_off_stack |= !stores_old && !state->saved_depth;
    } else if (stores_old && !is_kept_elsewhere(state)) {
        state->in_variable = find_address(prover, state, item, &state->variable) &&
                             may_keep_in_variable(prover, state->node, item);
    } else if (state->in_variable && aim_at(prover, state, item, state->variable) != MISSES) {
        state->in_variable = false;
    } else if (stores_old) {
        prover->peek = item;
    }
}

// True if what it pulls is the old value.
static bool run_stack(State *state, const Instruction *instruction) {
    bool pulls_old = instruction->pushes < 0 && state->depth == state->saved_depth;
    state->depth = (uint16_t)(state->depth + instruction->pushes);
    if (pulls_old || instruction->mnemonic == OP_TXS)
        state->saved_depth = 0;
    if (instruction->pushes > 0 && input_register(instruction) & state->in_registers &&
        !state->saved_depth)
        state->saved_depth = state->depth;
    return pulls_old;
}

static void run_instruction(Prover *prover, State *state, const Item *item) {
    const Instruction *instruction = instruction_of(item);
    Aim aim = aim_at(prover, state, item, prover->byte);
    bool is_pointer = mode_reads_pointer(instruction->mode);
    bool gets_old = instruction->flow == FLOW_NEXT && run_stack(state, instruction);
    if (loaded_register(instruction))
        gets_old = input_register(instruction) & state->in_registers ||
                   (aim == HITS && state->in_place) || loads_variable(prover, state, item);
    if (aim != MISSES && (is_pointer || instruction->access & ACCESS_READ) && state->in_place &&
        !(state->is_borrowed && is_kept_elsewhere(state))) {
        prover->has_failed |= !gets_old;
        state->is_borrowed = true;
        VECTOR_PUSH(prover->graph->arena, &prover->saves, item);
    }
    if (instruction->access & ACCESS_WRITE && !is_pointer)
        run_write(prover, state, item, aim);
    else if (instruction->access & ACCESS_WRITE && prover->is_owned)
        state->in_place = false;
    if (instruction->reads & state->in_registers && instruction->pushes <= 0 &&
        operation_of(instruction) != OPERATION_COPY && instruction->flow < FLOW_BREAK)
        prover->peek = item;
    RegisterSet written = instruction->writes & (REGS_AXY | FLAG_N | FLAG_Z);
    state->in_registers =
        (RegisterSet)((state->in_registers & ~written) | (gets_old ? written : 0));
    bool is_number = instruction->mode == MODE_IMMEDIATE && !item->operand.symbol &&
                     !item_is_patched(prover->graph, state->node, item);
    evaluate_instruction(instruction, &state->known,
                         is_number ? exact_bits((unsigned)item->operand.addend) : (KnownBits){0});
}

static bool has_indexed_use(const Prover *prover, NodeId node) {
    if (node_is_code(prover->graph, node))
        FOR_ITEMS (item, prover->graph, node)
            if (item_is_indexed(item) && aim_at(prover, &(State){0}, item, prover->byte) != MISSES)
                return true;
    return false;
}

// Only a loop over the temporary is worth running round by round.
static void go_to(Prover *prover, State state, NodeId node) {
    state.node = node;
    if (!has_indexed_use(prover, node))
        state.known = (KnownRegisters){0};
    for (uint32_t old = prover->last_visit[node]; old && prover->visits.at;
         old = prover->visits.at[old - 1].earlier)
        if (memcmp(&prover->visits.at[old - 1].state, &state, sizeof state) == 0)
            return;
    prover->has_failed |=
        prover->visits.count == MOST_STATES || !state.depth || state.depth > 2 * START_DEPTH ||
        !(state.in_place || state.in_registers & REGS_AXY || is_kept_elsewhere(&state));
    VECTOR_PUSH(prover->graph->arena, &prover->visits, (Visit){state, prover->last_visit[node]});
    prover->last_visit[node] = prover->visits.count;
}

// Goes on from the end of the node, after any call. The first edge of a branch is its fall-through.
static void leave_node(Prover *prover, State state, NodeId node) {
    const Graph *graph = prover->graph;
    const Item *last = node_last_item(graph, node);
    const Instruction *branch = last && item_is_instruction(last) ? instruction_of(last) : NULL;
    KnownBits flag = branch && branch->mode == MODE_RELATIVE && branch->reads
                         ? state.known.of[register_number(branch->reads)]
                         : (KnownBits){0};
    bool is_first = true;
    FOR_SUCCESSORS (next, graph, node) {
        if (!bits_are_exact(flag) || is_first != (flag.ones == branches_if_set(branch)))
            go_to(prover, state, next);
        is_first = false;
    }
    if (!node_has(graph, node, NODE_RETURNS | NODE_MAY_RETURN))
        return;
    if (!state.call_count) {
        prover->has_failed |= !state.in_place || state.is_borrowed;
        return;
    }
    NodeId call = state.calls[--state.call_count];
    state.calls[state.call_count] = NO_NODE;
    leave_node(prover, state, call);
}

static bool may_use(const Prover *prover, NodeId entry) {
    return prover->is_owned ||
           prover->leads_to_use[prover->graph->nodes.at[entry].routine] == prover->id;
}

static void run_node(Prover *prover, State state) {
    const Graph *graph = prover->graph;
    NodeId node = state.node, callee = nested_callee(graph, node);
    if (node_is_code(graph, node))
        FOR_ITEMS (item, graph, node)
            if (item_is_instruction(item))
                run_instruction(prover, &state, item);
    if (!callee) {
        leave_node(prover, state, node);
    } else if (node_has(graph, node, NODE_TAIL_CALL) && !graph->nodes.at[node].first_edge &&
               may_use(prover, callee)) {
        go_to(prover, state, callee);
    } else if (may_use(prover, callee) && !state.saved_depth &&
               state.call_count < (state.in_variable ? MOST_CALLS_SAVED : MOST_CALLS)) {
        state.calls[state.call_count++] = node;
        go_to(prover, state, callee);
    } else {
        const Proc *specs = specs_at(graph, callee);
        prover->is_off_stack |= may_use(prover, callee) && !state.saved_depth;
        state.in_place &= !may_use(prover, callee);
        state.in_registers &= specs ? specs->preserves : 0;
        state.known = (KnownRegisters){0};
        leave_node(prover, state, node);
    }
}

static void run_handler(Prover *prover, NodeId handler) {
    go_to(prover, (State){.depth = START_DEPTH, .in_place = true}, handler);
    for (uint32_t i = 0; i < prover->visits.count && !prover->has_failed; i++)
        run_node(prover, prover->visits.at[i].state);
    for (; prover->visits.count; prover->visits.count--)
        prover->last_visit[VECTOR_LAST(&prover->visits).state.node] = 0;
}

static void mark_users(Prover *prover, const Temporary *temporary) {
    const LiveRanges *ranges = prover->ranges;
    const Graph *graph = prover->graph;
    Indexes pending = {0};
    for (SliceId slice = temporary->first_slice; slice < temporary->end_slice; slice++)
        FOR_GROUP (use, &ranges->slice_uses, slice)
            VECTOR_PUSH(graph->arena, &pending, ranges->uses.at[*use].node);
    while (pending.count) {
        RoutineId routine = graph->nodes.at[pending.at[--pending.count]].routine;
        if (prover->leads_to_use[routine] == prover->id ||
            is_only_for_main(&graph->routines.at[routine]))
            continue;
        prover->leads_to_use[routine] = prover->id;
        append_members(graph->arena, &pending, group_members(&graph->call_sites, routine));
    }
    VECTOR_RELEASE(graph->arena, &pending);
}

static bool is_pushed(const Graph *graph, const Use *use) {
    uint32_t end = node_block(graph, use->node)->end;
    for (uint32_t i = use->item + 1; i < end && i <= use->item + LONGEST_WAY_TO_PUSH; i++)
        if (item_is_instruction(node_item(graph, use->node, i)) &&
            instruction_of(node_item(graph, use->node, i))->pushes > 0)
            return use->effects & USE_READS;
    return false;
}

static bool is_entry_push(const Graph *graph, const Use *use, NodeId handler) {
    const Item *item = node_item(graph, use->node, use->item);
    uint32_t flags = node_proc(graph, use->node)->flags;
    return (flags & (PROC_INTERRUPT | PROC_NAKED)) == PROC_INTERRUPT && item->flags & ITEM_SAVES &&
           (node_block(graph, use->node)->proc == node_block(graph, handler)->proc ||
            node_is_support(graph, handler));
}

// What our own entry code pushes, our exit code puts back, so that needs no proof.
static bool is_pushed_on_entry(Prover *prover, const Temporary *temporary, NodeId handler) {
    const LiveRanges *ranges = prover->ranges;
    if (!is_recursive_handler(prover->graph, handler) &&
        !is_saved_on_demand(ranges->link, temporary->unit))
        return false;
    bool is_saved_there = false;
    for (SliceId slice = temporary->first_slice; slice < temporary->end_slice; slice++)
        FOR_GROUP (index, &ranges->slice_uses, slice) {
            const Use *use = &ranges->uses.at[*index];
            if (!is_entry_push(prover->graph, use, handler))
                continue;
            const Item *item = node_item(prover->graph, use->node, use->item);
            VECTOR_PUSH(ranges->arena, &prover->saves, item);
            is_saved_there = true;
        }
    prover->is_restored |= is_saved_there;
    return is_saved_there;
}

// So it is with functions of C that save it for the handler, if all its uses lie below those.
static bool is_saved_by_callees(Prover *prover, const Temporary *temporary, NodeId handler) {
    const LiveRanges *ranges = prover->ranges;
    const Graph *graph = prover->graph;
    uint32_t before = prover->saves.count;
    if (!was_decided(&ranges->link->decisions, STACKED, temporary->unit))
        return false;
    bool *is_met = ARENA_ARRAY(ranges->arena, bool, graph->nodes.count);
    const Use *uses = ranges->uses.at;
    FOR_GROUP (index, &ranges->slice_uses, temporary->first_slice) {
        const Proc *proc = node_proc(graph, uses[*index].node);
        if (proc->flags & PROC_SAVES_SHARED)
            is_met[node_of_label(graph, proc->symbol)] = true;
    }
    Indexes found = {0};
    flood(graph, handler, FOLLOW_CALLS, is_met, &found);
    bool is_used_above = false;
    for (SliceId slice = temporary->first_slice; slice < temporary->end_slice; slice++)
        FOR_GROUP (index, &ranges->slice_uses, slice) {
            const Item *item = node_item(graph, uses[*index].node, uses[*index].item);
            is_used_above |= is_met[uses[*index].node];
            if (item->flags & ITEM_SAVES)
                VECTOR_PUSH(ranges->arena, &prover->saves, item);
        }
    ARENA_RELEASE(ranges->arena, is_met, graph->nodes.count);
    VECTOR_RELEASE(ranges->arena, &found);
    prover->saves.count = is_used_above ? before : prover->saves.count;
    prover->is_restored |= !is_used_above;
    return !is_used_above;
}

static bool is_saved(Prover *prover, TemporaryId id, const Indexes *pinned) {
    const LiveRanges *ranges = prover->ranges;
    const Temporary *temporary = &ranges->temporaries.at[id];
    const Unit *unit = temporary_unit(ranges, temporary);
    bool is_pinned = unit->flags & UNIT_PINNED;
    prover->id = id;
    prover->is_owned = temporary->owned;
    prover->has_failed = prover->is_restored = prover->is_off_stack = false;
    prover->saves.count = 0;
    prover->peek = NULL;
    mark_users(prover, temporary);
    for (uint32_t i = 0; is_pinned && i < pinned->count; i++) {
        const Temporary *alias = &ranges->temporaries.at[pinned->at[i]];
        uint32_t start = temporary_unit(ranges, alias)->address;
        if (start < unit->address + unit->size && unit->address < start + alias->size)
            mark_users(prover, alias);
    }
    FOR_EACH (handler, &prover->graph->handlers) {
        if (!may_use(prover, *handler) || is_pushed_on_entry(prover, temporary, *handler) ||
            is_saved_by_callees(prover, temporary, *handler))
            continue;
        for (uint32_t i = 0; i < temporary->size && !prover->has_failed; i++) {
            prover->byte = is_pinned ? (Address){NO_UNIT, (int32_t)(unit->address + i)}
                                     : (Address){temporary->unit, (int32_t)i};
            run_handler(prover, *handler);
        }
    }
    return prover->is_restored && !prover->has_failed;
}

static bool is_save(const Prover *prover, const Use *use) {
    FOR_EACH (save, &prover->saves)
        if (*save == node_item(prover->graph, use->node, use->item))
            return true;
    return false;
}

// A load that only saves the value needs none to be there. And a routine that does no more with the
// temporary need not hold it, though a loop of pushes makes it imprecise.
static void forget_saves(const Prover *prover, const Temporary *temporary, Memberships *holders) {
    const LiveRanges *ranges = prover->ranges;
    Indexes users = {0};
    for (SliceId slice = temporary->first_slice; slice < temporary->end_slice; slice++)
        FOR_GROUP (index, &ranges->slice_uses, slice) {
            Use *use = &ranges->uses.at[*index];
            if (is_save(prover, use))
                use->effects &= (uint8_t)~USE_READS;
            else
                VECTOR_PUSH(ranges->arena, &users, prover->graph->nodes.at[use->node].routine);
        }
    sort_indexes(&users);
    FOR_GROUP (routine, &ranges->holders, prover->id) {
        uint32_t found = first_not_below((Members){users.at, users.count}, *routine);
        if (temporary->owned || (found < users.count && users.at[found] == *routine))
            VECTOR_PUSH(ranges->arena, holders, (Membership){prover->id, *routine});
    }
}

// By temporary: a handler uses it, and it is pushed there, or pinned, or used by a second context.
static const bool *find_candidates(const LiveRanges *ranges) {
    uint32_t count = ranges->temporaries.count;
    bool *is_candidate = ARENA_ARRAY(ranges->arena, bool, count);
    ContextId *contexts = ARENA_ARRAY(ranges->arena, ContextId, count);
    FOR_EACH (use, &ranges->uses) {
        TemporaryId id = ranges->slices.at[use->slice].temporary;
        const Routine *routine = routine_of(ranges->graph, use->node);
        ContextId context = routine->arrivals[0].context;
        is_candidate[id] |= routine->arrivals[1].context || routine->masking_handler ||
                            (context && contexts[id] && context != contexts[id]);
        is_candidate[id] |=
            context > MAIN_CONTEXT &&
            (is_pushed(ranges->graph, use) ||
             temporary_unit(ranges, &ranges->temporaries.at[id])->flags & UNIT_PINNED);
        contexts[id] = context ? context : contexts[id];
    }
    return is_candidate;
}

void find_saved_temporaries(LiveRanges *ranges) {
    const Graph *graph = ranges->graph;
    uint32_t count = ranges->temporaries.count;
    const bool *is_candidate = find_candidates(ranges);
    Indexes pinned = {0};
    for (TemporaryId id = 1; id < count; id++)
        if (is_candidate[id] &&
            temporary_unit(ranges, &ranges->temporaries.at[id])->flags & UNIT_PINNED)
            VECTOR_PUSH(ranges->arena, &pinned, id);
    Prover prover = {.ranges = ranges,
                     .graph = graph,
                     .leads_to_use = ARENA_ARRAY(ranges->arena, TemporaryId, graph->routines.count),
                     .last_visit = ARENA_ARRAY(ranges->arena, uint32_t, graph->nodes.count)};
    Memberships holders = {0};
    for (TemporaryId id = 1; id < count; id++) {
        Temporary *temporary = &ranges->temporaries.at[id];
        temporary->is_saved = is_candidate[id] && !temporary->is_inferred &&
                              !is_unseen(temporary) &&
                              (temporary->size <= STACK_SIZE ||
                               was_decided(&ranges->link->decisions, STACKED, temporary->unit)) &&
                              is_saved(&prover, id, &pinned);
        if (!temporary->is_saved) {
            FOR_GROUP (routine, &ranges->holders, id)
                VECTOR_PUSH(ranges->arena, &holders, (Membership){id, *routine});
            continue;
        }
        forget_saves(&prover, temporary, &holders);
        if (prover.peek)
            make_exclusive(ranges, temporary, (Doubt){DOUBT_READ_BY_HANDLER, prover.peek->where});
        // Two that share a byte must be put back in the reverse order of their saving.
        if (prover.is_off_stack &&
            (temporary->is_scratch || !(temporary_unit(ranges, temporary)->flags & UNIT_PINNED)))
            make_exclusive(ranges, temporary,
                           (Doubt){DOUBT_SAVED_OFF_STACK, prover.saves.at[0]->where});
    }
    ranges->holders = groups_build(ranges->arena, &holders, count);
}
