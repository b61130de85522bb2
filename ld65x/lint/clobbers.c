// A caller that reads a byte or a register which its callee has changed is usually taking a result.
// It is a mistake only if the caller meant to keep a value of its own, and nothing declares that:
//
//     ldx #7              ldx #7
//     jsr pause           jsr find_free_slot
//     lda table,x         lda table,x
//
// So we weigh what each side shows. leftovers.h says whether the callee seems to mean its value
// for anyone. Here we go back from the call, to see whether the caller had a value, and whether it
// still had a use for it. A caller that had none shows that the callee's value is a result.
#include "common/semantics.h"
#include "ld65x/lint/leftovers.h"

enum {
    MAX_VISITS = 96, // of blocks, in each search from a call
    MAX_CALLS_SHOWN = 16,
    MOST_SLIPS = 2, // more callers that read a register make it a result
};

// What is known of the value that a variable holds as a call begins.
enum {
    HELD_SET = 1 << 0,      // the caller wrote it
    HELD_PASSED = 1 << 1,   // its own caller did
    HELD_RETURNED = 1 << 2, // an earlier call left it
    HELD_SERVED = 1 << 3,   // on some way, it has been of use before the call
    HELD_COUNTER = 1 << 4,  // a loop round the call steps it
    HELD_SAME_USE = 1 << 5, // it indexes the same table before the call and after
    HELD_SAME = 1 << 6,     // the callee leaves the same value
    HELD_INDEX = 1 << 7,    // it is an index before the call and after
    HELD_OWN = HELD_SET | HELD_PASSED,
    HELD_ANY = HELD_OWN | HELD_RETURNED,
};

// A variable that is changed by a call, and read after it.
typedef struct {
    NodeId call;
    VariableId id;
    Leftover *leftover;
    Site set, read; // with NO_ITEM, the node's call
    Site use;       // the nearest before the call, if there is one
    uint8_t held;
    bool ends_loop;       // a branch depends on its step
    bool is_read_at_once; // with no branch after the call
} Crossing;

// What lies between a place and the call.
enum {
    WAS_READ = 1,
    WAS_STEPPED = 2,
    IN_CALLER = 4,
    BEFORE_CALL = 8, // the node's own call is not on the way
    READ_IN_CALLER = 16,
    SOURCE_CHANGED = 32, // the register that the callee saves in the variable
};

typedef struct {
    NodeId node;
    uint8_t way;
} Visit;

typedef struct {
    Lint *lint;
    const Graph *graph;
    const Contracts *contracts;
    Leftovers leftovers;
    VECTOR(Crossing) crossings;
    uint64_t *live; // scratch
    Visit visits[MAX_VISITS];
    uint32_t visit_count;
} Finder;

static void add_visit(Finder *finder, NodeId node, uint8_t way) {
    for (uint32_t i = 0; i < finder->visit_count; i++)
        if (finder->visits[i].node == node && finder->visits[i].way == way)
            return;
    if (finder->visit_count < MAX_VISITS)
        finder->visits[finder->visit_count++] = (Visit){node, way};
}

static bool is_carry(VariableId id) {
    return id == (VariableId)register_number(FLAG_C);
}

static RoutineId called_routine(const Finder *finder, NodeId node) {
    return finder->lint->file->flow.nodes.at[node].callee;
}

static const Contract *contract_of(const Finder *finder, NodeId call) {
    return &finder->contracts->of_routines[called_routine(finder, call)];
}

// The contract of code in ROM has every register, though some are known to survive.
static bool call_changes(Finder *finder, NodeId call, VariableId id) {
    return set_has(contract_of(finder, call)->changes, id) &&
           (id >= FIRST_IN_MEMORY ||
            find_leftover(&finder->leftovers, called_routine(finder, call), id)->kinds);
}

// False for a save, and for memory that an index may not reach.
static bool surely_reads(const ItemEffect *effect, VariableId id) {
    return effect_reads(effect, id) && !effect->is_save &&
           (id < FIRST_IN_MEMORY || !effect->is_guess);
}

// The nearest instruction or callee that reads what the call leaves, before the caller returns.
static bool find_read(Finder *finder, Crossing *crossing) {
    VariableId id = crossing->id;
    finder->visit_count = 0;
    FOR_SUCCESSORS (next, finder->graph, crossing->call)
        add_visit(finder, next, 0);
    for (uint32_t i = 0; i < finder->visit_count; i++) {
        NodeId node = finder->visits[i].node;
        crossing->is_read_at_once = !i;
        ItemRange items = items_of(finder->lint, node);
        ItemNumber item = items.first;
        for (; item < items.end; item++) {
            const ItemEffect *effect = &finder->contracts->effects[item];
            crossing->read = (Site){node, item};
            if (surely_reads(effect, id))
                return true;
            if (effect_writes(effect, id))
                break;
        }
        if (item < items.end)
            continue;
        if (called_routine(finder, node)) {
            const Contract *contract = contract_of(finder, node);
            crossing->read = (Site){node, NO_ITEM};
            if (set_has(contract->reads, id))
                return true;
            if (call_changes(finder, node, id) || !contract->can_return)
                continue;
        }
        FOR_SUCCESSORS (next, finder->graph, node)
            add_visit(finder, next, 0);
    }
    return false;
}

static Site deepest_site(const Leftover *leftover) {
    while (leftover->deeper)
        leftover = leftover->deeper;
    return leftover->write;
}

static const Item *deepest_write(const Finder *finder, const Leftover *leftover) {
    Site site = deepest_site(leftover);
    return site.item == NO_ITEM ? NULL : site_item(finder->lint, site);
}

// True if both move a register to or from the same place, or load it with the same constant.
static bool moves_same_value(const Item *a, const Item *b) {
    const Instruction *first = instruction_of(a), *second = instruction_of(b);
    return loaded_register(second) && second->size > 1 &&
           (loaded_register(first) | stored_register(first)) == loaded_register(second) &&
           first->mode == second->mode && operands_are_equal(a->operand, b->operand);
}

// True if the read after the call only copies the register.
static bool is_value(const Finder *finder, const Crossing *crossing) {
    if (crossing->read.item == NO_ITEM || crossing->id >= FIRST_IN_MEMORY)
        return false;
    return stored_register(instruction_of(site_item(finder->lint, crossing->read))) >>
               crossing->id &
           1;
}

static bool writes_zero(const Finder *finder, Site site) {
    if (site.item == NO_ITEM)
        return false;
    const Item *item = site_item(finder->lint, site);
    RegisterSet stored = stored_register(instruction_of(item));
    if (stored && site.item > items_of(finder->lint, site.node).first &&
        item_is_instruction(item - 1) && loaded_register(instruction_of(item - 1)) == stored)
        item--;
    return loaded_register(instruction_of(item)) && instruction_of(item)->mode == MODE_IMMEDIATE &&
           !item->operand.symbol && !item->operand.addend;
}

// X or Y, if the callee itself saves that in the variable; or else 0.
static RegisterSet saved_register(const Finder *finder, const Leftover *leftover) {
    Site write = leftover->write;
    if (write.item == NO_ITEM || !finder->contracts->effects[write.item].is_save)
        return 0;
    return stored_register(instruction_of(site_item(finder->lint, write))) & (REG_X | REG_Y);
}

// True if the write takes what was read after the call, by way of a sum in A.
static bool steps_through_a(const Finder *finder, const Crossing *crossing, Site write) {
    Site read = crossing->read;
    if (read.node != write.node || read.item >= write.item)
        return false;
    const Item *first = site_item(finder->lint, read), *last = site_item(finder->lint, write);
    for (ItemNumber item = read.item + 1; item < write.item; item++)
        if (finder->contracts->effects[item].writes & ~finder->contracts->effects[item].reads &
            REG_A)
            return false;
    return loaded_register(instruction_of(first)) == REG_A && !is_indexed_by(first, crossing->id) &&
           input_register(instruction_of(last)) == REG_A;
}

static void note_use(const Finder *finder, Crossing *crossing, Site site) {
    const Item *item = site_item(finder->lint, site);
    const Item *write = deepest_write(finder, crossing->leftover);
    if (write && moves_same_value(item, write))
        crossing->held |= HELD_SAME;
    if (crossing->read.item == NO_ITEM || crossing->id >= FIRST_IN_MEMORY)
        return;
    const Item *read = site_item(finder->lint, crossing->read);
    if (is_indexed_by(item, crossing->id) && is_indexed_by(read, crossing->id) && item != read)
        crossing->held |=
            HELD_INDEX | (operands_are_equal(item->operand, read->operand) ? HELD_SAME_USE : 0);
}

static void note_set(Crossing *crossing, Site site, uint8_t held) {
    if (!crossing->set.node || (held & HELD_SET && !(crossing->held & HELD_SET)))
        crossing->set = site;
    crossing->held |= held;
}

// True if the way back ends in the node's call. It goes on past one that only leaves rubbish too.
static bool search_call(Finder *finder, Crossing *crossing, Visit *visit) {
    RoutineId callee = called_routine(finder, visit->node);
    if (visit->way & BEFORE_CALL || !callee)
        return false;
    if (visit->node == crossing->call) {
        crossing->held |= visit->way & WAS_STEPPED ? HELD_COUNTER : 0;
        return true;
    }
    const Contract *contract = contract_of(finder, visit->node);
    bool reads = set_has(contract->reads, crossing->id);
    if (set_registers(contract->changes) & saved_register(finder, crossing->leftover))
        visit->way |= SOURCE_CHANGED;
    if (call_changes(finder, visit->node, crossing->id) &&
        callee != called_routine(finder, crossing->call)) {
        uint8_t kinds = find_leftover(&finder->leftovers, callee, crossing->id)->kinds;
        bool is_unused =
            kinds == LEFT_UNREAD && !(visit->way & WAS_READ) && visit->node + 1 == crossing->call;
        bool is_rubbish = !(kinds & ~(LEFT_USED | LEFT_SPENT)) && !reads;
        if (kinds != LEFT_SPENT && (!is_rubbish || visit->way & WAS_READ || kinds != LEFT_USED))
            note_set(crossing, (Site){visit->node, NO_ITEM},
                     HELD_RETURNED | (is_unused ? 0 : HELD_SERVED));
        if (!is_rubbish && (kinds & LEFT_NEW || set_has(contract->kills, crossing->id)))
            return true;
    }
    if (reads)
        visit->way |= WAS_READ | (visit->way & IN_CALLER ? READ_IN_CALLER : 0);
    return !contract->can_return;
}

// True if nothing reads the write, or the flags that come with it, given what the callees change.
static bool is_wasted(const Finder *finder, Site site, VariableId id) {
    const Contracts *contracts = finder->contracts;
    const Instruction *instruction = instruction_of(site_item(finder->lint, site));
    const ItemEffect *effect = &contracts->effects[site.item];
    bool reads_chip = instruction->access == ACCESS_READ &&
                      effect->read.first == effect->read.end &&
                      !site_item(finder->lint, site)->operand.symbol;
    if (instruction->pushes || effect->is_save || reads_chip ||
        (is_carry(id) && (instruction->writes & REG_A || instruction->access & ACCESS_WRITE)))
        return false;
    find_live_at_call(contracts, site.node, finder->live);
    for (ItemNumber item = items_of(finder->lint, site.node).end; --item > site.item;)
        step_back(contracts, item, finder->live);
    return !set_has(finder->live, id) &&
           !(id < FIRST_IN_MEMORY && set_registers(finder->live) & instruction->writes);
}

static void note_write(const Finder *finder, Crossing *crossing, Site site, uint8_t way) {
    const Instruction *write = instruction_of(site_item(finder->lint, site));
    uint8_t held = way & IN_CALLER ? HELD_PASSED : HELD_SET, kinds = crossing->leftover->kinds;
    RegisterSet saved = saved_register(finder, crossing->leftover);
    // Scratch that an outer routine has had its use of is no argument.
    if (way & READ_IN_CALLER && crossing->id >= FIRST_IN_MEMORY)
        return;
    // To clear a variable before its first use is a habit, and proves nothing.
    if (way & WAS_READ || !is_wasted(finder, site, crossing->id) ||
        (crossing->id >= FIRST_IN_MEMORY && kinds & LEFT_UNREAD && writes_zero(finder, site)))
        held |= HELD_SERVED;
    if ((kinds == LEFT_SPENT && !(way & WAS_STEPPED) && writes_zero(finder, site) &&
         is_value(finder, crossing)) ||
        (saved && saved == stored_register(write) && !(way & SOURCE_CHANGED)))
        held |= HELD_SAME;
    if (is_carry(crossing->id) && !(way & WAS_READ) && site.node == crossing->call &&
        crossing->read.item != NO_ITEM &&
        operation_of(write) ==
            operation_of(instruction_of(site_item(finder->lint, crossing->read))))
        held |= HELD_SAME_USE;
    note_set(crossing, site, held);
}

// True if it ends in the node's items.
static bool search_items(Finder *finder, Crossing *crossing, Visit *visit) {
    ItemRange items = items_of(finder->lint, visit->node);
    VariableId id = crossing->id;
    RegisterSet saved = saved_register(finder, crossing->leftover);
    for (ItemNumber item = items.end; item-- > items.first;) {
        const ItemEffect *effect = &finder->contracts->effects[item];
        Site site = {visit->node, item};
        if (effect->writes & saved)
            visit->way |= SOURCE_CHANGED;
        if (!effect_reads(effect, id) && !effect_kills(effect, id))
            continue;
        note_use(finder, crossing, site);
        if (effect_kills(effect, id)) {
            if (!is_step(site_item(finder->lint, site)) &&
                !steps_through_a(finder, crossing, site)) {
                note_write(finder, crossing, site, visit->way);
                return true;
            }
            visit->way |= WAS_STEPPED;
            crossing->ends_loop |= counts_loop(finder->lint, finder->contracts, site, id);
        } else if (!crossing->use.node && surely_reads(effect, id) && !(visit->way & IN_CALLER)) {
            crossing->use = site;
        }
        visit->way |= WAS_READ | (visit->way & IN_CALLER ? READ_IN_CALLER : 0);
    }
    return false;
}

static void find_held(Finder *finder, Crossing *crossing) {
    const Graph *graph = finder->graph;
    finder->visit_count = 0;
    add_visit(finder, crossing->call, BEFORE_CALL);
    for (uint32_t i = 0; i < finder->visit_count; i++) {
        Visit visit = finder->visits[i];
        if (search_call(finder, crossing, &visit) || search_items(finder, crossing, &visit))
            continue;
        FOR_GROUP (from, &graph->predecessors, visit.node)
            add_visit(finder, *from, visit.way & (uint8_t)~BEFORE_CALL);
        Members calls = calls_to(graph, visit.node);
        FOR_EACH (call, &calls)
            if (!node_has(graph, *call, NODE_INDIRECT | NODE_RESTART))
                add_visit(finder, *call,
                          visit.way | BEFORE_CALL |
                              (node_ends_in(graph, *call, OP_JSR) ? IN_CALLER : 0));
    }
}

static void find_crossings(Finder *finder, NodeId call, uint64_t *live) {
    const Contracts *contracts = finder->contracts;
    const Contract *contract = contract_of(finder, call);
    find_live_out(contracts, call, live);
    // A later call may seem to end the life of X or Y, though its ROM routine keeps them.
    RegisterSet registers = (set_registers(live) | REG_X | REG_Y) & (REGS_AXY | FLAG_C) &
                            set_registers(contract->changes);
    // A byte that the callee reads first is an argument, and its own to change.
    for (uint32_t word = 0; word < contracts->words; word++)
        live[word] &= contract->changes[word] & ~contract->reads[word];
    live[0] = (live[0] & ~(uint64_t)REGS_ALL) | registers;
    FOR_VARIABLES(id, contracts, live) {
        Crossing crossing = {.call = call, .id = id};
        if ((id >= FIRST_IN_MEMORY && contracts->variables.at[id].size > 1) ||
            !find_read(finder, &crossing))
            continue;
        crossing.leftover = find_leftover(&finder->leftovers, called_routine(finder, call), id);
        if (!(crossing.leftover->kinds & LEFT_NEW))
            continue;
        find_held(finder, &crossing);
        crossing.leftover->readers++;
        if (!(crossing.held & HELD_ANY) && crossing.read.item != NO_ITEM)
            crossing.leftover->is_taken = true;
        // The store may be out of sight, beyond a jump that cannot be followed.
        if (!(crossing.held & HELD_ANY) && crossing.use.node && id < FIRST_IN_MEMORY)
            crossing.held |= HELD_PASSED | HELD_SERVED;
        if (crossing.held & HELD_ANY)
            VECTOR_PUSH(finder->leftovers.arena, &finder->crossings, crossing);
    }
}

static Location site_location(const Finder *finder, Site site) {
    return site.item == NO_ITEM ? node_location(finder->graph, site.node)
                                : site_item(finder->lint, site)->where;
}

// True if the caller stores a constant, and later only asks whether that is still there. Where it
// never is, the store must be one of a row, well before the call, that gives variables their first
// values.
static bool is_flag(const Finder *finder, const Crossing *crossing, bool is_always_changed) {
    Site set = crossing->set, read = crossing->read;
    if (!set.node || set.item == NO_ITEM || read.item + 2 != items_of(finder->lint, read.node).end)
        return false;
    const Item *store = site_item(finder->lint, set), *load = site_item(finder->lint, read);
    const Item *constant = find_last_write(finder->graph, set.node,
                                           unit_index_of(node_unit(finder->graph, set.node), store),
                                           stored_register(instruction_of(store)));
    if (!constant || instruction_of(constant)->mode != MODE_IMMEDIATE)
        return false;
    bool is_in_row =
        constant + 1 != store ||
        (set.item + 1 < items_of(finder->lint, set.node).end && writes_directly(store + 1));
    return ((is_in_row && set.node != crossing->call) || !is_always_changed) &&
           loaded_register(instruction_of(load)) && item_is_instruction(load + 1) &&
           instruction_of(load + 1)->flow == FLOW_BRANCH;
}

static bool tests_carry(const Item *item) {
    return item_is_instruction(item) && instruction_of(item)->flow == FLOW_BRANCH &&
           instruction_of(item)->reads & FLAG_C;
}

// True if the read is of a pointer, and the callee's other byte of that is a result.
static bool is_half_of_result(Finder *finder, const Crossing *crossing) {
    if (crossing->read.item == NO_ITEM || crossing->id < FIRST_IN_MEMORY ||
        !mode_reads_pointer(instruction_of(site_item(finder->lint, crossing->read))->mode))
        return false;
    VariableRange pointer = finder->contracts->effects[crossing->read.item].read;
    VariableId other = crossing->id == pointer.first ? pointer.end - 1 : pointer.first;
    return find_leftover(&finder->leftovers, called_routine(finder, crossing->call), other)
        ->is_taken;
}

// The signs come in order of strength.
static bool is_clobber(const Finder *finder, const Crossing *crossing) {
    const Contract *contract = contract_of(finder, crossing->call);
    VariableId id = crossing->id;
    uint8_t kinds = crossing->leftover->kinds, held = crossing->held;
    bool is_memory = id >= FIRST_IN_MEMORY, is_always = set_has(contract->kills, id);
    const Item *read =
        crossing->read.item == NO_ITEM ? NULL : site_item(finder->lint, crossing->read);
    bool is_index = read && is_indexed_by(read, id);
    bool is_popular = crossing->leftover->readers > MOST_SLIPS;
    if (held & HELD_SAME ||
        (kinds & LEFT_RELOADED && !(kinds == (LEFT_RELOADED | LEFT_SPENT) && held & HELD_COUNTER)))
        return false;
    // To load a register and not to use it is to return it, and unknown code may do so.
    if (!is_memory && !is_carry(id) &&
        (kinds == LEFT_UNREAD ? !(held & HELD_COUNTER)
                              : kinds & LEFT_UNKNOWN && !(kinds & LEFT_SPENT)))
        return false;
    // A callee may give a counter in memory a new value at times, as with an extra life.
    if (held & HELD_COUNTER && held & HELD_OWN && !(kinds & LEFT_ADVANCED) &&
        (crossing->ends_loop || !is_popular))
        return !is_memory || is_always || !(kinds & LEFT_UNREAD);
    if (set_has(contract->reads, id))
        return held & HELD_SAME_USE && kinds == LEFT_SPENT;
    if (kinds == LEFT_SPENT)
        return read ? held & (HELD_OWN | HELD_COUNTER) || is_memory || is_index
                    : is_always && (held & (HELD_ANY | HELD_SERVED)) == HELD_SET;
    if (crossing->leftover->is_taken || kinds & LEFT_UNKNOWN || (!is_memory && is_popular))
        return false;
    if (is_memory && read && is_flag(finder, crossing, is_always))
        return false;
    // The caller's value serves nothing at all, unless it was meant for this read.
    if (!(held & HELD_SERVED) && is_always)
        return !(held & HELD_RETURNED) || (is_memory && read && !(kinds & LEFT_UNREAD));
    bool adds_zero = read && instruction_of(read)->mode == MODE_IMMEDIATE &&
                     !read->operand.symbol && !read->operand.addend;
    if (is_carry(id) && held & HELD_SAME_USE && is_always && adds_zero)
        return true;
    if (kinds & (LEFT_UNREAD | LEFT_ADVANCED) || !read)
        return false;
    if (!is_memory && (kinds != LEFT_USED || (held & HELD_ANY) != HELD_SET))
        return false;
    if (held & HELD_SAME_USE)
        return true;
    // A routine that loads 0 for its own ends may well be known to leave it.
    if (held & HELD_SERVED && writes_zero(finder, deepest_site(crossing->leftover)))
        return false;
    // A callee that may fail before it begins says so by the carry.
    if (!is_always && node_is_code(finder->graph, crossing->call + 1) &&
        tests_carry(node_first_item(finder->graph, crossing->call + 1)))
        return false;
    if (is_memory)
        return held & HELD_SET || (held & HELD_ANY) == HELD_PASSED;
    // Where the callee keeps the register on some paths, it is no result, unless a flag says when.
    return held & HELD_INDEX || (!is_always && is_index && crossing->is_read_at_once);
}

static void explain_write(const Finder *finder, const Crossing *crossing, const char *name) {
    const Graph *graph = finder->graph;
    const Leftover *leftover = crossing->leftover;
    add_culprit(finder->lint, node_location(graph, crossing->call), "'%s' makes this call",
                node_name(graph, crossing->call));
    for (uint32_t shown = 0; leftover->deeper; leftover = leftover->deeper)
        if (!node_is_virtual(graph, leftover->write.node) && shown++ < MAX_CALLS_SHOWN &&
            node_block(graph, leftover->write.node) + 1 !=
                node_block(graph, graph->nodes.at[leftover->write.node].callee))
            add_step(finder->lint, site_location(finder, leftover->write), "'%s' %s",
                     node_name(graph, leftover->write.node),
                     node_ends_in(graph, leftover->write.node, OP_JSR) ? "makes this call"
                                                                       : "goes on from here");
    if (node_has(graph, leftover->write.node, NODE_FOREIGN))
        add_step(finder->lint, NOWHERE, "that routine of the ROM destroys %s", name);
    else
        add_culprit(finder->lint, site_location(finder, leftover->write), "'%s' changes %s here",
                    node_name(graph, leftover->write.node), name);
}

static void report(const Finder *finder, const Crossing *crossing) {
    const Graph *graph = finder->graph;
    Lint *lint = finder->lint;
    const char *name =
        variable_name(finder->contracts, crossing->id, graph->nodes.at[crossing->call].routine);
    NodeId callee = graph->nodes.at[crossing->call].callee;
    const char *culprit = node_is_virtual(graph, callee)
                              ? "a call"
                              : arena_format(lint->arena, "'%s'", node_name(graph, callee));
    add_finding(lint,
                crossing->id < FIRST_IN_MEMORY ? WARN_REGISTER_CLOBBERED : WARN_SCRATCH_CLOBBERED,
                node_block(graph, crossing->read.node)->unit, site_location(finder, crossing->read),
                "this %s %s, which %s has overwritten since it was set",
                crossing->read.item == NO_ITEM ? "leads to a read of" : "reads", name, culprit);
    if (!crossing->set.node)
        add_step(lint, site_location(finder, crossing->use), "%s is in use here", name);
    else
        add_step(lint, site_location(finder, crossing->set), "%s is set %s", name,
                 crossing->set.item == NO_ITEM ? "by this call" : "here");
    explain_write(finder, crossing, name);
}

void check_clobbers(Lint *lint) {
    if (!lint_wants(lint, WARN_SCRATCH_CLOBBERED) && !lint_wants(lint, WARN_REGISTER_CLOBBERED))
        return;
    const Graph *graph = lint->graph;
    Arena *arena = arena_create_within(lint->arena);
    Finder finder = {lint, graph, lint_contracts(lint), .leftovers = create_leftovers(lint, arena)};
    uint64_t *live = new_variable_set(finder.contracts);
    finder.live = new_variable_set(finder.contracts);
    FOR_EACH (call, &graph->calls)
        if (!node_is_virtual(graph, *call) && node_ends_in(graph, *call, OP_JSR) &&
            called_routine(&finder, *call) && lint->file->flow.nodes.at[*call].routine &&
            lint_covers(lint, node_block(graph, *call)->unit))
            find_crossings(&finder, *call, live);
    FOR_EACH (crossing, &finder.crossings)
        if (is_clobber(&finder, crossing) && !is_half_of_result(&finder, crossing))
            report(&finder, crossing);
    arena_destroy(arena);
}
