// We go backwards from a routine's returns to the last writes of a variable, and note on the way
// whether it is read. Each answer is kept, and serves the routine's callers in turn.
#include "ld65x/lint/leftovers.h"

#include "common/semantics.h"
#include "ld65x/analysis/banks/mappers.h"

enum {
    MAX_DEPTH = 48, // of calls
    BUCKETS_PER_ROUTINE = 16,
    LONGEST_TEST = 8, // in items, from the step of a counter to its branch
    MAX_VISITS = 400, // of blocks in one routine
};

// Well-known entries of ROMs. What a row does not name is a result, or is changed only at times.
typedef struct {
    uint16_t address;
    uint8_t platform;
    RegisterSet destroys, keeps;
} RomEntry;

static const RomEntry ROM_ENTRIES[] = {
    {0xaad7, PLATFORM_C64, 0, REG_X | REG_Y},        // a new line
    {0xab1e, PLATFORM_C64, REGS_AXY, 0},             // a string
    {0xbdcd, PLATFORM_C64, REGS_AXY, 0},             // a number
    {0xe544, PLATFORM_C64, REGS_AXY, 0},             // clears the screen
    {0xff81, PLATFORM_C64, REGS_AXY, 0},             // CINT
    {0xff9f, PLATFORM_C64, REGS_AXY, 0},             // SCNKEY
    {0xffb7, PLATFORM_C64, 0, REG_X | REG_Y},        // READST
    {0xffba, PLATFORM_C64, 0, REGS_AXY},             // SETLFS
    {0xffbd, PLATFORM_C64, 0, REGS_AXY},             // SETNAM
    {0xffc0, PLATFORM_C64, REG_X | REG_Y, 0},        // OPEN
    {0xffc3, PLATFORM_C64, REG_X | REG_Y, 0},        // CLOSE
    {0xffc6, PLATFORM_C64, REG_X, 0},                // CHKIN
    {0xffc9, PLATFORM_C64, REG_X, 0},                // CHKOUT
    {0xffcc, PLATFORM_C64, 0, REG_Y},                // CLRCHN, which keeps X too on a PET
    {0xffd2, PLATFORM_C64, 0, REGS_AXY},             // CHROUT
    {0xffe4, PLATFORM_C64, REG_X | REG_Y, 0},        // GETIN
    {0xf800, PLATFORM_APPLE2, REG_A, REG_X | REG_Y}, // PLOT
    {0xf832, PLATFORM_APPLE2, REG_A | REG_Y, REG_X}, // CLRSCR
    {0xfc22, PLATFORM_APPLE2, REG_A, REG_X},         // VTAB
    {0xfc42, PLATFORM_APPLE2, REG_A | REG_Y, REG_X}, // CLREOP
    {0xfc58, PLATFORM_APPLE2, REG_A | REG_Y, REG_X}, // HOME
    {0xfc9c, PLATFORM_APPLE2, REG_A | REG_Y, REG_X}, // CLREOL
    {0xfca8, PLATFORM_APPLE2, 0, REG_X | REG_Y},     // WAIT
    {0xfd0c, PLATFORM_APPLE2, REG_Y, REG_X},         // RDKEY
    {0xfd8e, PLATFORM_APPLE2, REG_A, REG_X | REG_Y}, // CROUT
    {0xfdda, PLATFORM_APPLE2, REG_A, REG_X | REG_Y}, // PRBYTE
    {0xfded, PLATFORM_APPLE2, 0, REGS_AXY},          // COUT
    {0xfdf0, PLATFORM_APPLE2, 0, REGS_AXY},          // COUT1
    {0xfe80, PLATFORM_APPLE2, REG_Y, REG_A | REG_X}, // SETINV
    {0xfe84, PLATFORM_APPLE2, REG_Y, REG_A | REG_X}, // SETNORM
};

// How far the way back has come.
typedef enum {
    AT_RETURN,
    AFTER_READ,
    AFTER_WORK, // the value comes of an earlier one, which is looked for
} Stage;

typedef struct {
    NodeId node;
    uint8_t stage;
    uint8_t kind; // at AFTER_WORK: what is left, if the routine made the earlier value too
    Site write;
} Visit;

// The states in which the latest search has come to a node.
struct LeftoverMark {
    const Leftover *search;
    uint32_t states;
};

typedef struct {
    Leftovers *leftovers;
    Leftover *leftover;
    uint8_t shown; // the kind of its `write`
    VECTOR(Visit) visits;
} Search;

static void note(Search *search, uint8_t kind, Site write, const Leftover *deeper) {
    Leftover *leftover = search->leftover;
    leftover->kinds |= kind;
    if ((kind & LEFT_NEW) > search->shown) {
        search->shown = kind & LEFT_NEW;
        leftover->write = write;
        leftover->deeper = deeper;
    }
}

static void add_visit(Search *search, Visit visit) {
    LeftoverMark *mark = &search->leftovers->marks[visit.node];
    uint32_t state = 1u << (visit.stage + visit.kind);
    if (mark->search != search->leftover)
        *mark = (LeftoverMark){search->leftover, 0};
    if (mark->states & state || search->visits.count == MAX_VISITS)
        return;
    mark->states |= state;

    VECTOR_PUSH(search->leftovers->arena, &search->visits, visit);
}

// True if the callee always writes the variable, so that nothing before it matters.
static bool search_callee(Search *search, Visit *visit) {
    const Lint *lint = search->leftovers->lint;
    RoutineId callee = lint->file->flow.nodes.at[visit->node].callee;
    const Contract *contract = &search->leftovers->contracts->of_routines[callee];
    VariableId id = search->leftover->id;
    if (!callee)
        return false;
    if (!contract->can_return)
        return true;
    if (set_has(contract->changes, id)) {
        const Leftover *deeper = find_leftover(search->leftovers, callee, id);
        if (!deeper->is_done)
            return false; // a recursive call leaves what the other paths do
        uint8_t kinds = deeper->kinds & (uint8_t)~LEFT_ADVANCED;
        Site call = {visit->node, NO_ITEM};
        if (visit->stage == AFTER_READ && kinds & LEFT_UNREAD)
            kinds = (kinds & (uint8_t)~LEFT_UNREAD) | LEFT_USED;
        if (visit->stage != AFTER_WORK)
            note(search, kinds, call, deeper);
        else if (kinds)
            note(search, kinds & LEFT_NEW ? visit->kind : kinds, visit->write, NULL);
        if (deeper->kinds & LEFT_ADVANCED) {
            if (visit->stage != AFTER_WORK)
                *visit = (Visit){visit->node, AFTER_WORK, LEFT_USED, call};
            return false;
        }
        if (set_has(contract->kills, id) && deeper->kinds)
            return true;
    }
    if (visit->stage == AT_RETURN && set_has(contract->reads, id))
        visit->stage = AFTER_READ;
    return false;
}

// True if the routine stores the register in the variable, before it has touched that register.
static bool is_put_away(const Search *search, VariableId place) {
    const Leftovers *leftovers = search->leftovers;
    const Graph *graph = leftovers->lint->graph;
    VariableId id = search->leftover->id;
    FOR_GROUP (node, &graph->routine_nodes, search->leftover->routine) {
        ItemRange items = items_of(leftovers->lint, *node);
        for (ItemNumber item = items.first; item < items.end; item++) {
            const ItemEffect *effect = &leftovers->contracts->effects[item];
            if (effect_kills(effect, place) && effect_reads(effect, id))
                return true;
            if (effect_writes(effect, id))
                return false;
        }
    }
    return false;
}

// The contracts know when a pull restores a register, unless there is code that they cannot follow.
static bool is_reload(const Search *search, Site site) {
    const Leftovers *leftovers = search->leftovers;
    const ItemEffect *effect = &leftovers->contracts->effects[site.item];
    const Item *item = site_item(leftovers->lint, site);
    VariableId id = search->leftover->id;
    if (id < FIRST_IN_MEMORY && effect->read.end == effect->read.first + 1 &&
        (leftovers->homes[effect->read.first] >> id & 1 ||
         (!effect->is_weak && loaded_register(instruction_of(item)) & (REG_X | REG_Y) &&
          is_put_away(search, effect->read.first))))
        return true;
    if (input_register(instruction_of(item)) == REG_A &&
        site.item > items_of(leftovers->lint, site.node).first && item_is_instruction(item - 1))
        item--;
    return instruction_of(item)->pushes < 0 &&
           leftovers->contracts->of_routines[search->leftover->routine].unknown;
}

bool counts_loop(const Lint *lint, const Contracts *contracts, Site step, VariableId id) {
    if (!is_step(site_item(lint, step)))
        return false;
    bool decides = true;
    RegisterSet copies = 0;
    for (Site at = {step.node, step.item + 1}; at.item <= step.item + LONGEST_TEST; at.item++) {
        if (at.item == items_of(lint, at.node).end && items_of(lint, ++at.node).first != at.item)
            return false;
        const Item *item = site_item(lint, at);
        if (item_is_instruction(item) && instruction_of(item)->flow != FLOW_NEXT)
            return decides && instruction_of(item)->flow == FLOW_BRANCH;
        const ItemEffect *effect = &contracts->effects[at.item];
        if (!(effect->writes & FLAG_Z))
            continue;
        decides = (effect_reads(effect, id) && !is_indexed_by(item, id)) ||
                  input_register(instruction_of(item)) & copies;
        copies = (copies & (RegisterSet)~effect->writes) |
                 (decides ? loaded_register(instruction_of(item)) : 0);
    }
    return false;
}

// True if the block makes the value anew.
static bool search_items(Search *search, Visit *visit) {
    const Leftovers *leftovers = search->leftovers;
    VariableId id = search->leftover->id;
    ItemRange items = items_of(leftovers->lint, visit->node);
    bool is_read_later = visit->stage != AT_RETURN;
    for (ItemNumber item = items.end; item-- > items.first;) {
        const ItemEffect *effect = &leftovers->contracts->effects[item];
        Site site = {visit->node, item};
        bool reads = effect_reads(effect, id);
        if (!effect_kills(effect, id)) {
            if (reads && (id < FIRST_IN_MEMORY || !effect->is_guess) && visit->stage == AT_RETURN)
                visit->stage = AFTER_READ;
            if (effect_writes(effect, id) && !effect->is_guess && visit->stage != AFTER_WORK)
                note(search, visit->stage == AT_RETURN ? LEFT_UNREAD : LEFT_USED, site, NULL);
            continue;
        }
        if (visit->stage != AFTER_WORK) {
            visit->write = site;
            visit->kind = visit->stage == AT_RETURN ? LEFT_UNREAD : LEFT_USED;
            if (!is_read_later && counts_loop(leftovers->lint, leftovers->contracts, site, id))
                visit->kind = LEFT_SPENT;
        }
        const Instruction *instruction = instruction_of(site_item(leftovers->lint, site));
        if (reads && !loaded_register(instruction)) {
            visit->stage = AFTER_WORK;
            continue;
        }
        // A byte in which a register is saved is no more than scratch.
        bool is_back = (effect->is_save && (id < FIRST_IN_MEMORY || visit->kind == LEFT_UNREAD)) ||
                       (visit->stage != AFTER_WORK && is_reload(search, site));
        note(search, is_back ? LEFT_RELOADED : visit->kind, visit->write, NULL);
        return true;
    }
    return false;
}

// Where nothing shows which machine the program is for, the address alone must tell.
static uint8_t left_by_foreign(const Leftovers *leftovers, NodeId node, VariableId id) {
    const Lint *lint = leftovers->lint;
    NodeId source = lint->graph->nodes.at[node].block;
    ItemRange items = items_of(lint, source);
    const Item *last = source ? node_last_item(lint->graph, source) : NULL;
    if (!last || items.first == items.end || !item_is_instruction(last) ||
        instruction_of(last)->mode != MODE_ABS || node_has(lint->graph, node, NODE_INDIRECT))
        return LEFT_UNKNOWN;
    uint32_t address = placed_operand(lint->file, locate_item(lint->file, items.end - 1));
    Platform platform = leftovers->platform;
    for (const RomEntry *entry = ROM_ENTRIES; entry < ROM_ENTRIES + COUNT_OF(ROM_ENTRIES); entry++)
        if (entry->address == address &&
            (platform == PLATFORM_PLAIN || platform == entry->platform))
            return entry->keeps >> id & 1      ? 0
                   : entry->destroys >> id & 1 ? LEFT_SPENT
                                               : LEFT_UNKNOWN;
    return LEFT_UNKNOWN;
}

// True if only a branch that is likely always taken falls into this call of the next routine, as
// after `inc pointer+1 / bne loop`.
static bool is_unlikely_fall(const Graph *graph, NodeId node) {
    Members sources = group_members(&graph->predecessors, node);
    if (!node_is_virtual(graph, node) || sources.count != 1 ||
        graph->nodes.at[node].callee != *sources.at + 1 ||
        !node_ends_in(graph, *sources.at, OP_BNE))
        return false;
    const Item *setter =
        find_last_write(graph, *sources.at, node_block(graph, *sources.at)->end, FLAG_Z);
    return setter && instruction_of(setter)->mnemonic == OP_INC;
}

static void search_routine(Search *search) {
    const Lint *lint = search->leftovers->lint;
    const Graph *graph = lint->graph;
    RoutineId routine = search->leftover->routine;
    FOR_GROUP (last, &graph->routine_returns, routine)
        if (!is_unlikely_fall(graph, *last))
            add_visit(search, (Visit){.node = *last});
    for (uint32_t next = 0; next < search->visits.count; next++) {
        Visit visit = search->visits.at[next];
        if (node_has(graph, visit.node, NODE_FOREIGN)) {
            VariableId id = search->leftover->id;
            uint8_t kind =
                id < FIRST_IN_MEMORY ? left_by_foreign(search->leftovers, visit.node, id) : 0;
            note(search, kind, (Site){visit.node, NO_ITEM}, NULL);
            if (kind || node_has(graph, visit.node, NODE_INDIRECT))
                continue;
        }
        // Code that sets the stack anew, as after an error, does not go back to its callers.
        if (!node_is_virtual(graph, visit.node) && node_has(graph, visit.node, NODE_SETS_STACK)) {
            note(search, LEFT_UNKNOWN, (Site){visit.node, NO_ITEM}, NULL);
            continue;
        }
        if (search_callee(search, &visit) || search_items(search, &visit))
            continue;
        if (visit.node == graph->routines.at[routine].entry && visit.stage == AFTER_WORK)
            note(search, LEFT_ADVANCED, visit.write, NULL);
        NodeId node = visit.node;
        FOR_GROUP (from, &graph->predecessors, node) {
            visit.node = *from;
            add_visit(search, visit);
        }
    }
}

Leftover *find_leftover(Leftovers *leftovers, RoutineId routine, VariableId id) {
    uint64_t key = (uint64_t)id * leftovers->lint->graph->routines.count + routine;
    Leftover **bucket = &leftovers->buckets[key % leftovers->bucket_count];
    for (Leftover *known = *bucket; known; known = known->next)
        if (known->id == id && known->routine == routine)
            return known;
    const Graph *graph = leftovers->lint->graph;
    Leftover *leftover = ARENA_ARRAY(leftovers->arena, Leftover, 1);
    *leftover = (Leftover){.routine = routine, .id = id, .next = *bucket};
    *bucket = leftover;
    const Proc *specs = specs_at(graph, graph->routines.at[routine].entry);
    if (specs && specs->flags & PROC_HAS_RETURNS && id < FIRST_IN_MEMORY) {
        leftover->kinds = LEFT_DECLARED;
    } else if (leftovers->depth == MAX_DEPTH) {
        leftover->kinds = LEFT_UNKNOWN;
    } else {
        Search search = {.leftovers = leftovers, .leftover = leftover};
        leftovers->depth++;
        search_routine(&search);
        leftovers->depth--;
        VECTOR_RELEASE(leftovers->arena, &search.visits);
    }
    leftover->is_done = true;
    return leftover;
}

// Many programs keep the index of the current object in a variable, and end a routine that has
// borrowed the register with `ldx current`.
static void find_homes(Leftovers *leftovers) {
    const Lint *lint = leftovers->lint;
    RegisterSet *stored =
        ARENA_ARRAY(leftovers->arena, RegisterSet, leftovers->contracts->variables.count);
    for (NodeId node = 1; node < lint->graph->blocks.blocks.count; node++) {
        RegisterSet unread = node_ends_in(lint->graph, node, OP_RTS) ? REG_X | REG_Y : 0;
        ItemRange items = items_of(lint, node);
        for (ItemNumber item = items.end; item-- > items.first;) {
            const ItemEffect *effect = &leftovers->contracts->effects[item];
            if (!effect->is_weak && effect->read.first < effect->read.end)
                leftovers->homes[effect->read.first] |= effect->writes & unread;
            if (!effect->is_weak && effect->written.first < effect->written.end)
                stored[effect->written.first] |= effect->reads;
            unread &= (RegisterSet) ~(effect->reads | effect->writes);
        }
    }
    for (VariableId id = 0; id < leftovers->contracts->variables.count; id++)
        leftovers->homes[id] &= stored[id];
}

Leftovers create_leftovers(Lint *lint, Arena *arena) {
    const Contracts *contracts = lint_contracts(lint);
    uint32_t bucket_count = BUCKETS_PER_ROUTINE * lint->graph->routines.count + 1;
    Leftovers leftovers = {lint,
                           arena,
                           contracts,
                           ARENA_ARRAY(arena, Leftover *, bucket_count),
                           bucket_count,
                           ARENA_ARRAY(arena, LeftoverMark, lint->graph->nodes.count),
                           .platform = guess_platform(lint->graph),
                           .homes = ARENA_ARRAY(arena, RegisterSet, contracts->variables.count)};
    list_predecessors(lint->graph);
    find_homes(&leftovers);
    return leftovers;
}
