// Finds the code of the main program and of each handler, and the bytes that it names. The graph
// lets an unknown jump lead to all code whose address is taken. A finding must not rest on that
// guess, so a handler's side ends at such a jump, and the main program's gains by it only code that
// no handler has.
#include "ld65x/analysis/flow/definitions.h"
#include "ld65x/analysis/flow/mentions.h"
#include "ld65x/lint/races/races.h"

#include <stdlib.h>

enum {
    RESET_VECTOR = 0xfffc,
    MOST_CALLS_SHOWN = 12,
    LONGEST_SAVE = 3, // in instructions, from the load to the push or store
};

static bool is_straight(const Races *races, Point at) {
    Flow flow = instruction_at(races, at)->flow;
    return flow == FLOW_NEXT || flow == FLOW_BRANCH;
}

static bool move(const Races *races, Point *at, int32_t direction) {
    const Unit *unit = node_unit(races->graph, at->node);
    for (uint32_t i = at->item + (uint32_t)direction; i < unit->items.count;
         i += (uint32_t)direction) {
        if (item_is_instruction(&unit->items.at[i])) {
            *at = (Point){block_of(&races->graph->blocks, unit_at(races, *at), i), i};
            return true;
        }
        if (unit->items.at[i].size)
            break;
    }
    return false;
}

bool move_on(const Races *races, Point *at) {
    return is_straight(races, *at) && move(races, at, 1);
}

bool move_back(const Races *races, Point *at) {
    return move(races, at, -1) && is_straight(races, *at);
}

bool find_stored_number(const Races *races, Point store, uint8_t *number) {
    *number = 0;
    if (instruction_at(races, store)->mnemonic == OP_STZ)
        return true;
    if (!stored_register(instruction_at(races, store)))
        return false;
    Definitions found =
        find_stored_definitions(races->graph, unit_at(races, store), item_at(races, store));
    return found.count == 1 && !found.is_partial && find_defined_number(&found.at[0], number);
}

// True if the graph only guesses where the node leads: it is data, a jump to nobody knows where, or
// a choice among all that lies near a stray target or at one number in several banks.
static bool is_guess(const Graph *graph, NodeId node) {
    if (!node_is_virtual(graph, node))
        return node_block(graph, node)->kind > BLOCK_ENTRY;
    const Node *choice = &graph->nodes.at[node];
    if (node_has(graph, node, NODE_INDIRECT) || node_doubt(graph, node).kind == DOUBT_STRAY_TARGET)
        return true;
    const Item *last = choice->block ? node_last_item(graph, choice->block) : NULL;
    return last && item_is_instruction(last) && instruction_of(last)->mode == MODE_ABS &&
           !last->operand.symbol && !item_is_patched(graph, choice->block, last) &&
           !node_has(graph, choice->block, NODE_DECLARED) && choice->first_edge &&
           graph->edges.at[choice->first_edge].next;
}

// Code that never returns is no part of a handler: it has abandoned what was interrupted.
static void reach(Races *races, Side *side, NodeId node, NodeId from, bool by_guess) {
    const Graph *graph = races->graph;
    if (!node || side->came_from[node] ||
        (side->entry && node_is_code(graph, node) && !node_has(graph, node, NODE_CAN_RETURN)))
        return;
    if (!side->entry && vectors_of(graph, node) && node_has(graph, node, NODE_CAN_RTI))
        return;
    if (by_guess)
        FOR_EACH (handler, &races->handlers)
            if (handler->came_from[node])
                return;
    side->came_from[node] = from;
    VECTOR_PUSH(races->arena, &side->nodes, node);
}

static void spread(Races *races, Side *side, bool by_guess) {
    const Graph *graph = races->graph;
    for (uint32_t i = 0; i < side->nodes.count; i++) {
        NodeId node = side->nodes.at[i];
        if (!by_guess && is_guess(graph, node))
            continue;
        FOR_SUCCESSORS (next, graph, node)
            reach(races, side, next, node, by_guess);
        reach(races, side, side->entry ? nested_callee(graph, node) : graph->nodes.at[node].callee,
              node, by_guess);
    }
}

static void begin_side(Races *races, Side *side) {
    NodeId start = side->start;
    side->came_from = ARENA_ARRAY(races->arena, NodeId, races->graph->nodes.count);
    side->came_from[start] = start;
    VECTOR_PUSH(races->arena, &side->nodes, start);
    spread(races, side, false);
}

// A call of what is left out comes back, so a guess that leads nowhere must be left out itself.
static void fence_in(Races *races, Side *side) {
    const Graph *graph = races->graph;
    side->events = ARENA_ARRAY(races->arena, PeriodEvent, graph->nodes.count);
    for (NodeId node = 1; node < graph->nodes.count; node++)
        if (!side->came_from[node] ||
            (side->entry && is_guess(graph, node) && !node_has(graph, node, NODE_INDIRECT)))
            side->events[node] = LEFT_OUT;
}

static void add_use(Races *races, Side *side, ByteUse use) {
    if (races->bytes[use.address] & BYTE_IS_RAM)
        VECTOR_PUSH(races->arena, &side->uses, use);
}

static void add_uses(Races *races, Side *side, Point at) {
    const Instruction *instruction = instruction_at(races, at);
    uint16_t operand = operand_at(races, at);
    if (is_direct(instruction)) {
        add_use(races, side, (ByteUse){at, operand, .access = instruction->access});
    } else if (instruction->mode == MODE_ZP_INDIRECT_Y || instruction->mode == MODE_ZP_INDIRECT ||
               instruction->mode == MODE_ABS_INDIRECT) {
        add_use(races, side, (ByteUse){at, operand, ACCESS_READ, .is_pointer = true});
        add_use(races, side,
                (ByteUse){at, (uint16_t)(operand + 1), ACCESS_READ, .is_pointer = true});
    } else if (instruction->access) {
        VECTOR_PUSH(races->arena, &side->indexed, operand);
    }
    if (item_is_patched(races->graph, at.node, item_at(races, at)))
        for (uint32_t i = 1; i < instruction->size; i++)
            add_use(races, side,
                    (ByteUse){at, (uint16_t)(address_at(races, at) + i), ACCESS_READ,
                              .is_pointer = instruction->size > 2});
}

static int compare_uses(const void *left, const void *right) {
    const ByteUse *one = left, *other = right;
    if (one->address != other->address)
        return one->address - other->address;
    return (order_of(one->at) > order_of(other->at)) - (order_of(one->at) < order_of(other->at));
}

ByteUses uses_of(const Side *side, uint16_t address) {
    uint32_t first = 0, end = 0;
    BISECT(first, side->uses.count, side->uses.at[first].address < address);
    BISECT(end, side->uses.count, side->uses.at[end].address <= address);
    return (ByteUses){first < end ? side->uses.at + first : NULL, end - first};
}

// Where a byte is kept meanwhile: at an address, or else one of these.
enum {
    NOT_KEPT = -1,
    ON_THE_STACK = -2,
};

// Where the value that is loaded here goes next.
static int32_t destination_of(const Races *races, Point at) {
    RegisterSet held = loaded_register(instruction_at(races, at));
    for (int i = 0; held && i < LONGEST_SAVE && move_on(races, &at); i++) {
        const Instruction *instruction = instruction_at(races, at);
        if (input_register(instruction) == held && instruction->pushes > 0)
            return ON_THE_STACK;
        if (stored_register(instruction) == held && is_direct(instruction))
            return operand_at(races, at);
        if ((instruction->reads | instruction->writes) & held)
            break;
    }
    return NOT_KEPT;
}

// Where the value that is stored here comes from.
static int32_t source_of(const Races *races, Point at) {
    RegisterSet held = stored_register(instruction_at(races, at));
    for (int i = 0; held && i < LONGEST_SAVE && move_back(races, &at); i++) {
        const Instruction *instruction = instruction_at(races, at);
        if (!(instruction->writes & held))
            continue;
        if (instruction->pushes < 0)
            return ON_THE_STACK;
        if (!loaded_register(instruction))
            break;
        if (instruction->mode == MODE_IMPLIED)
            held = input_register(instruction);
        else if (instruction->mode == MODE_IMMEDIATE)
            return address_at(races, at) + 1;
        else
            return is_direct(instruction) ? operand_at(races, at) : NOT_KEPT;
    }
    return NOT_KEPT;
}

// How many bytes its routine has pushed before the point, or -1 if that varies.
static int32_t depth_at(const Races *races, Point point) {
    const Node *node = &races->graph->nodes.at[point.node];
    int32_t depth = node->exit_depth;
    FOR_POINTS (at, races, point.node)
        depth -= at.item >= point.item ? instruction_at(races, at)->pushes : 0;
    bool is_sure =
        node->least_depth == node->exit_depth && !routine_of(races->graph, point.node)->doubt.kind;
    return is_sure ? depth : -1;
}

// False if the store plainly gets another byte of the stack than the one that was loaded.
static bool may_match(const Races *races, Point load, Point store) {
    int32_t pushed = depth_at(races, load), pulled = depth_at(races, store);
    Point pull = store;
    if (!move_back(races, &pull) || instruction_at(races, pull)->pushes >= 0 ||
        routine_of(races->graph, load.node) != routine_of(races->graph, store.node))
        return true;
    return pushed < 0 || pulled < 0 || pushed == pulled;
}

// A load and a store keep a byte if the one puts it where the other takes it from.
static void mark_keeping(const Races *races, ByteUse *first, const ByteUse *end) {
    for (ByteUse *store = first; store < end; store++) {
        int32_t place = store->access == ACCESS_WRITE ? source_of(races, store->at) : NOT_KEPT;
        for (ByteUse *load = first; place != NOT_KEPT && load < end; load++)
            if (load->access == ACCESS_READ && !load->is_pointer &&
                destination_of(races, load->at) == place &&
                (place != ON_THE_STACK || may_match(races, load->at, store->at)))
                load->is_keeping = store->is_keeping = true;
    }
}

static bool is_exit(const Races *races, const Side *side, NodeId node) {
    const Graph *graph = races->graph;
    if (node_is_virtual(graph, node))
        return node_has(graph, node, NODE_FOREIGN) && !node_has(graph, node, NODE_INDIRECT) &&
               node_ends_in(graph, graph->nodes.at[node].block, OP_JMP);
    return node_ends_in(graph, node, OP_RTI) ||
           (node_ends_in(graph, node, OP_RTS) &&
            describe_vectors(vectors_of(graph, side->entry)).is_called &&
            routine_of(graph, node) == routine_of(graph, side->entry));
}

static void list_uses(Races *races, Side *side) {
    fence_in(races, side);
    FOR_EACH (node, &side->nodes) {
        if (side->entry && is_exit(races, side, *node))
            VECTOR_PUSH(races->arena, &side->exits, *node);
        FOR_POINTS (at, races, *node) {
            add_uses(races, side, at);
            if (side->entry && item_is_indexed(item_at(races, at)) &&
                source_of(races, at) == ON_THE_STACK)
                VECTOR_PUSH(races->arena, &side->restoring_loops,
                            (ByteUse){at, operand_at(races, at), .access = ACCESS_WRITE});
        }
    }
    sort_indexes(&side->indexed);
    if (side->uses.count)
        qsort(side->uses.at, side->uses.count, sizeof(ByteUse), compare_uses);
    for (uint32_t i = 0, count; side->entry && i < side->uses.count; i += count) {
        count = uses_of(side, side->uses.at[i].address).count;
        mark_keeping(races, &side->uses.at[i], side->uses.at + i + count);
    }
    FOR_EACH (use, &side->uses)
        if (side->entry && use->access & ACCESS_WRITE && !use->is_keeping)
            races->bytes[use->address] |= BYTE_SET_BY_HANDLER;
}

static void survey_bytes(Races *races) {
    const LinkedFile *file = races->lint->file;
    races->bytes = ARENA_ARRAY(races->arena, uint8_t, ADDRESS_SPACE);
    FOR_EACH (variable, &lint_contracts(races->lint)->variables)
        if (variable->size == 1 && variable->address < ADDRESS_SPACE)
            races->bytes[variable->address] |= BYTE_IS_RAM;
    FOR_EACH (symbol, &file->symbols)
        if (symbol->kind == SYMBOL_LABEL && symbol->value >= 0 && symbol->value < ADDRESS_SPACE)
            races->bytes[symbol->value] |= BYTE_HAS_LABEL;
}

static bool takes_halves(const Races *races, NodeId node, NodeId code) {
    FOR_ITEMS (item, races->graph, node)
        if (item->operand.part && node_of_label(races->graph, item->operand.symbol) == code)
            return true;
    return false;
}

// Data that the program never names is there for a ROM to read, like the header of a cartridge.
static bool is_for_system(const Graph *graph, const Escape *escape) {
    return node_is_data(graph, escape->by) && !may_be_chance(graph, escape) &&
           !(find_block_uses(graph)[start_of_table(graph, escape->by)] & BLOCK_IS_MENTIONED);
}

// Code that ends in rti is a handler if it is in a vector or is declared one. It may be one if code
// loads its address or a ROM is left to find it, unless it is a part of another.
static bool is_entered(const Races *races, NodeId handler, bool is_sure) {
    const Graph *graph = races->graph;
    const Proc *specs = specs_at(graph, handler);
    Vectors vectors = vectors_of(graph, handler);
    if (vectors || (specs && specs->flags & PROC_INTERRUPT))
        return is_sure && handler != races->main.start && may_serve(vectors, CAUSE_IRQ | CAUSE_NMI);
    FOR_EACH (side, &races->handlers)
        if (side->came_from[handler])
            return false;
    FOR_EACH (escape, &graph->escapes)
        if (escape->code == handler &&
            (node_is_code(graph, escape->by) ? takes_halves(races, escape->by, handler)
                                             : is_for_system(graph, escape)))
            return !is_sure && !races->main.came_from[handler];
    return false;
}

static NodeId find_reset(const Races *races) {
    const Graph *graph = races->graph;
    FOR_EACH (escape, &graph->escapes) {
        const PlacedUnit *table =
            &races->lint->file->units.at[placed_at(races, (Point){escape->by, 0}).unit];
        uint32_t offset = RESET_VECTOR - table->address;
        if (node_is_code(graph, escape->code) && table->bytes && offset < table->size &&
            offset + 1 < table->size &&
            (table->bytes[offset] | table->bytes[offset + 1] << 8) ==
                address_at(races, (Point){escape->code, node_block(graph, escape->code)->first}))
            return escape->code;
    }
    return NO_NODE;
}

// Where nothing says how the program starts, it is the way in that leads to the most code. The
// others are dead code, or are reached by jumps that cannot be followed.
static NodeId find_start(Races *races) {
    const Graph *graph = races->graph;
    NodeId root = graph->contexts.at[MAIN_CONTEXT].root, start = find_reset(races);
    if (start || (graph->entry && graph->nodes.at[root].callee))
        return start ? start : graph->nodes.at[root].callee;
    Indexes ways = {0};
    FOR_GROUP (call, &graph->routine_calls, graph->nodes.at[root].routine)
        VECTOR_PUSH(races->arena, &ways, graph->nodes.at[*call].callee);
    append_members(races->arena, &ways, (Members){graph->anytime.at, graph->anytime.count});
    Side all = {.came_from = ARENA_ARRAY(races->arena, NodeId, graph->nodes.count)};
    uint32_t most = 0;
    FOR_EACH (way, &ways) {
        all.nodes.count = 0;
        reach(races, &all, *way, *way, false);
        spread(races, &all, false);
        uint32_t size = all.nodes.count;
        FOR_EACH (node, &all.nodes) // a dead subroutine counts for less than a main loop
            size += node_is_code(graph, *node) && !node_has(graph, *node, NODE_CAN_RETURN);
        start = size > most ? *way : start;
        most = size > most ? size : most;
    }
    return start ? start : root;
}

void find_sides(Races *races) {
    const Graph *graph = races->graph;
    survey_bytes(races);
    races->main.start = find_start(races);
    begin_side(races, &races->main);
    for (int is_sure = 1; is_sure >= 0; is_sure--) {
        FOR_EACH (handler, &graph->handlers) {
            if (!is_entered(races, *handler, is_sure))
                continue;
            Side side = {*handler, .start = *handler};
            begin_side(races, &side);
            list_uses(races, &side);
            VECTOR_PUSH(races->arena, &races->handlers, side);
        }
    }
    if (!is_idle(races))
        spread(races, &races->main, true);
    list_uses(races, &races->main);
    sort_indexes(&races->main.nodes);
    FOR_EACH (node, &races->main.nodes)
        if (is_back_jump(graph, *node) && !node_has(graph, *node, NODE_CAN_RETURN))
            VECTOR_PUSH(races->arena, &races->main_loops, *node);
}

RegisterSet changed_registers(const Races *races, NodeId callee) {
    RoutineId routine = races->graph->nodes.at[callee].routine;
    return set_registers(lint_contracts(races->lint)->of_routines[routine].changes);
}

void add_way_to_write(const Races *races, NodeId call, RegisterSet lost) {
    Witness path = witness_write(lint_contracts(races->lint), callee_routine(races->graph, call),
                                 (VariableId)register_number(lost));
    FOR_EACH (step, &path) {
        if (step->kind == WITNESS_CALL)
            add_step(races->lint, step->where, "by way of this call");
        else if (step->kind == WITNESS_ACCESS)
            add_culprit(races->lint, step->where, "'%s' changes it here",
                        routine_name(races, step->node));
    }
}

const char *byte_name(const Races *races, uint16_t address, NodeId user) {
    VariableId id = variable_with_address(lint_contracts(races->lint), address, NO_AREA);
    if (id == NO_VARIABLE)
        return arena_format(races->arena, "$%04X", address);
    const char *name =
        variable_name(lint_contracts(races->lint), id, races->graph->nodes.at[user].routine);
    return *name == '$' ? name : arena_format(races->arena, "'%s'", name);
}

const char *routine_name(const Races *races, NodeId node) {
    NodeId entry = routine_of(races->graph, node)->entry;
    return node_name(races->graph, node_is_code(races->graph, entry) ? entry : node);
}

const char *side_name(const Races *races, const Side *side) {
    const Graph *graph = races->graph;
    if (!side->entry)
        return context_name(graph, MAIN_CONTEXT);
    const char *name =
        node_is_support(graph, side->entry)
            ? interrupt_name(graph, routine_of(graph, side->entry)->arrivals[0].context)
            : node_name(graph, side->entry);
    return arena_format(races->arena, "the interrupt '%s'", name);
}

static bool is_call(const Graph *graph, NodeId from, NodeId to) {
    return graph->nodes.at[from].callee == to && node_ends_in(graph, from, OP_JSR);
}

NodeId first_call_to(const Races *races, const Side *handler, NodeId node) {
    NodeId call = NO_NODE;
    for (NodeId from; (from = handler->came_from[node]) != node; node = from)
        if (is_call(races->graph, from, node) && !node_is_support(races->graph, from))
            call = from;
    return call;
}

void add_chain(const Races *races, const Side *handler, NodeId node) {
    const Graph *graph = races->graph;
    NodeId sites[MOST_CALLS_SHOWN], callees[MOST_CALLS_SHOWN];
    uint32_t count = 0;
    for (NodeId callee = NO_NODE; handler->came_from[node] != node && count < MOST_CALLS_SHOWN;) {
        NodeId from = handler->came_from[node];
        bool is_chosen = node_is_virtual(graph, from) && graph->nodes.at[from].block &&
                         !graph->nodes.at[from].callee && routine_of(graph, node)->entry == node;
        if (node_is_code(graph, node) && (graph->nodes.at[from].callee == node || is_chosen))
            callee = node;
        if (callee && node_is_code(graph, from)) {
            sites[count] = from;
            callees[count] = callee;
            count += !node_is_support(graph, from) &&
                     (node_ends_in(graph, from, OP_JSR) || node_ends_in(graph, from, OP_JMP));
            callee = NO_NODE;
        }
        node = from;
    }
    while (count--)
        add_step(races->lint, node_location(graph, sites[count]), "'%s' %s '%s'",
                 routine_name(races, sites[count]),
                 node_ends_in(graph, sites[count], OP_JSR) ? "calls" : "goes on to",
                 node_name(graph, callees[count]));
}
