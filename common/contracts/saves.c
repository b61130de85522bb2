// A routine that saves a value and puts it back has neither read nor destroyed it:
//
//     txa / pha / ... / pla / tax          stx saved / ... / ldx saved
//
// To see that, we go forwards through the routine with the set of variables that may have changed
// since its entry, and a short list of the places that surely hold a copy of some entry value.
// When a copy comes home, its variable is unchanged again.
#include "common/contracts/solver.h"
#include "common/semantics.h"

enum {
    MOST_COPIES = 40,
    MOST_BORROWED_NODES = 256, // of the routines that it jumps to
    // A place is a VariableId, or this plus a depth. A value is the VariableId that held it on
    // entry, or STATUS plus the flags that php found unchanged, or NO_VARIABLE.
    ON_STACK = 1 << 29,
    STATUS = 1 << 30,
};

typedef struct {
    uint32_t place, value;
} Copy;

typedef struct {
    int32_t depth;
    uint32_t count;
    Copy copies[MOST_COPIES];
} Copies;

typedef struct {
    const Copy *at;
    uint32_t count;
} CopyList;

// What holds as a node begins.
typedef struct {
    uint32_t node;
    bool is_pending;
    Copies copies;
    uint64_t *changed;
} Arrival;

struct SaveFinder {
    ContractSolver *solver;
    CopyList *moves;      // by routine: the copies that it leaves
    uint32_t *arrival_of; // by node: an index into `arrivals`, plus 1
    VECTOR(Arrival) arrivals;
    uint32_t arrival_count; // in use; the rest keep their sets for the next routine

    uint32_t routine;
    uint32_t borrowed;
    bool reads_stack;    // it has a tsx
    VariableRange block; // what it pushes and pulls in loops
    uint64_t *loaded;    // the memory that it reads
    Copies now;
    uint64_t *changed;
    Arrival exit;   // its `node` is 0 until a return is reached
    uint64_t *used; // while saves are marked: the entry values that are more than moved; or NULL
};

SaveFinder *create_save_finder(ContractSolver *solver) {
    SaveFinder *finder = ARENA_NEW(solver->arena, SaveFinder);
    finder->solver = solver;
    finder->moves = ARENA_ARRAY(solver->arena, CopyList, solver->flow->routines.count);
    finder->arrival_of = ARENA_ARRAY(solver->arena, uint32_t, solver->flow->nodes.count);
    finder->loaded = new_variable_set(solver->contracts);
    finder->changed = new_variable_set(solver->contracts);
    finder->exit.changed = new_variable_set(solver->contracts);
    return finder;
}

static uint32_t copy_in(const Copies *copies, uint32_t place) {
    for (uint32_t i = 0; i < copies->count; i++)
        if (copies->copies[i].place == place)
            return copies->copies[i].value;
    return NO_VARIABLE;
}

static bool is_variable(uint32_t place) {
    return place < ON_STACK / 2;
}

static uint32_t value_in(const SaveFinder *finder, uint32_t place) {
    return is_variable(place) && !set_has(finder->changed, place) ? place
                                                                  : copy_in(&finder->now, place);
}

static void forget(Copies *copies, uint32_t first, uint32_t end) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < copies->count; i++)
        if (copies->copies[i].place < first || copies->copies[i].place >= end)
            copies->copies[kept++] = copies->copies[i];
    copies->count = kept;
}

static void put(SaveFinder *finder, uint32_t place, uint32_t value) {
    Copies *now = &finder->now;
    forget(now, place, place + 1);
    if (value == place) {
        set_remove(finder->changed, place);
        return;
    }
    if (is_variable(place))
        set_add(finder->changed, place);
    // The last few are kept for the registers, through which every value comes home.
    uint32_t room = place < FIRST_IN_MEMORY ? MOST_COPIES : MOST_COPIES - FIRST_IN_MEMORY;
    if (value != NO_VARIABLE && now->count < room)
        now->copies[now->count++] = (Copy){place, value};
}

static void put_registers(SaveFinder *finder, RegisterSet set, uint32_t value) {
    for (; set; set &= set - 1)
        put(finder, (uint32_t)register_number(set), value);
}

static void use(const SaveFinder *finder, uint32_t value) {
    if (finder->used && value != NO_VARIABLE && is_variable(value))
        set_add(finder->used, value);
}

static void use_registers(const SaveFinder *finder, RegisterSet set) {
    for (; set && finder->used; set &= set - 1)
        use(finder, value_in(finder, (uint32_t)register_number(set)));
}

static uint32_t top_of_stack(const SaveFinder *finder) {
    return (uint32_t)(ON_STACK + finder->now.depth);
}

static void push(SaveFinder *finder, uint32_t value) {
    finder->now.depth++;
    put(finder, top_of_stack(finder), value);
}

static uint32_t pull(SaveFinder *finder) {
    uint32_t value = value_in(finder, top_of_stack(finder));
    put(finder, top_of_stack(finder), NO_VARIABLE);
    finder->now.depth--;
    return value;
}

static void restore_flags(SaveFinder *finder, uint32_t status) {
    put_registers(finder, REGS_FLAGS, NO_VARIABLE);
    if (status != NO_VARIABLE && status & STATUS)
        finder->changed[0] &= ~(uint64_t)(RegisterSet)status;
    else
        use(finder, status);
}

static bool is_one_byte(const ItemEffect *effect, VariableRange range) {
    return !effect->is_weak && !effect->unknown && range.end == range.first + 1;
}

static bool is_put_back(const SaveFinder *finder, VariableId id) {
    const Summary *summary = &finder->solver->summaries[finder->routine];
    return finder->solver->of_routines[finder->routine].can_return &&
           set_has(summary->writes, id) && !set_has(summary->changes, id);
}

// A load, store, transfer, push or pull. N and Z count as copies too, as a branch on them is a use.
static void move(SaveFinder *finder, const Instruction *instruction, ItemEffect *effect) {
    RegisterSet from = input_register(instruction);
    uint32_t source = from                                ? (uint32_t)register_number(from)
                      : is_one_byte(effect, effect->read) ? effect->read.first
                                                          : NO_VARIABLE;
    uint32_t value = instruction->pushes < 0 ? pull(finder)
                     : source == NO_VARIABLE ? NO_VARIABLE
                                             : value_in(finder, source);
    if (finder->used)
        effect->is_save = source != NO_VARIABLE && value == source && is_put_back(finder, source);
    if (instruction->pushes > 0)
        push(finder, value);
    put_registers(finder, effect->writes, value);
    if (instruction->access != ACCESS_WRITE)
        return;
    put(finder, effect->written.first, value);
    if (!set_has(finder->loaded, effect->written.first))
        use(finder, value);
}

static bool is_plain_move(const Instruction *instruction, const ItemEffect *effect) {
    return operation_of(instruction) == OPERATION_COPY && instruction->mnemonic != OP_TXS &&
           (!instruction->access ||
            (!index_of_mode(instruction->mode) &&
             is_one_byte(effect,
                         instruction->access == ACCESS_READ ? effect->read : effect->written)));
}

static void compute(SaveFinder *finder, const Item *item, const ItemEffect *effect) {
    const Instruction *instruction = &INSTRUCTIONS[item->instruction];
    use_registers(finder, effect->reads);
    for (VariableId id = effect->read.first; id < effect->read.end && finder->used; id++)
        use(finder, value_in(finder, id));
    put_registers(finder, effect->writes, NO_VARIABLE);
    forget(&finder->now, effect->written.first, effect->written.end);
    set_add_range(finder->changed, effect->written);
    if (instruction->mnemonic == OP_TXS)
        forget(&finder->now, ON_STACK / 2, STATUS);
}

// After a tsx, `$0101,x` and the like mean what was pushed.
static void reach_into_stack(SaveFinder *finder, const Instruction *instruction, ItemNumber item) {
    const LinkedFile *file = finder->solver->file;
    if (instruction->mode != MODE_ABS_X ||
        (placed_operand(file, locate_item(file, item)) & ~0xffU) != STACK_PAGE)
        return;
    for (uint32_t i = 0; i < finder->now.count; i++)
        if (!is_variable(finder->now.copies[i].place) && instruction->access & ACCESS_READ)
            use(finder, finder->now.copies[i].value);
    if (instruction->access & ACCESS_WRITE)
        forget(&finder->now, ON_STACK / 2, STATUS);
}

static bool item_is_a(const Item *item, Mnemonic mnemonic) {
    return item_is_instruction(item) && INSTRUCTIONS[item->instruction].mnemonic == mnemonic;
}

// The array of `lda array,x / pha` or of `pla / sta array,x`, if such a pair begins at the item.
static VariableRange stacked_array(const ContractSolver *solver, uint32_t id, uint32_t i) {
    const FlowNode *node = flow_node(solver, id);
    const Item *item = &solver->items[id][i];
    const ItemEffect *effect = &solver->effects[node->item + i];
    if (i + 1 < node->item_count && effect[0].is_weak && item_is_a(item, OP_LDA) &&
        item_is_a(item + 1, OP_PHA))
        return effect[0].read;
    if (i + 1 < node->item_count && effect[1].is_weak && item_is_a(item, OP_PLA) &&
        item_is_a(item + 1, OP_STA))
        return effect[1].written;
    return (VariableRange){0};
}

// Such pairs are taken to save and restore the whole array, and to leave the depth alone.
static bool moves_block(SaveFinder *finder, uint32_t id, uint32_t i) {
    VariableRange range = stacked_array(finder->solver, id, i);
    if (range.first != finder->block.first || range.end != finder->block.end)
        return false;
    ItemEffect *effect = &finder->solver->effects[flow_node(finder->solver, id)->item + i];
    put_registers(finder, effect->writes, NO_VARIABLE);
    effect->is_save = true;
    for (VariableId saved = range.first; saved < range.end && !effect->is_weak; saved++)
        put(finder, saved, saved);
    return true;
}

static void run_items(SaveFinder *finder, uint32_t id) {
    const ContractSolver *solver = finder->solver;
    const FlowNode *node = flow_node(solver, id);
    for (uint32_t i = 0; i < node->item_count; i++) {
        const Item *item = &solver->items[id][i];
        if (!item_is_instruction(item))
            continue;
        const Instruction *instruction = &INSTRUCTIONS[item->instruction];
        ItemEffect borrowed = solver->effects[node->item + i];
        ItemEffect *effect =
            node->routine == finder->routine ? &solver->effects[node->item + i] : &borrowed;
        if (finder->reads_stack)
            reach_into_stack(finder, instruction, node->item + i);
        if (finder->block.end && moves_block(finder, id, i)) {
            i++;
        } else if (instruction->mnemonic == OP_PHP) {
            push(finder, STATUS | (REGS_FLAGS & ~(uint32_t)finder->changed[0]));
            effect->is_save =
                finder->used && is_put_back(finder, (VariableId)register_number(FLAG_V));
        } else if (instruction->mnemonic == OP_PLP) {
            restore_flags(finder, pull(finder));
        } else if (instruction->mnemonic == OP_RTI) {
            restore_flags(finder, finder->now.depth > 0 ? pull(finder) : STATUS | REGS_FLAGS);
        } else if (is_plain_move(instruction, effect)) {
            move(finder, instruction, effect);
        } else {
            compute(finder, item, effect);
        }
        // A return that goes on in this routine takes an address that was pushed.
        bool is_return =
            instruction->flow == FLOW_RETURN || instruction->flow == FLOW_RETURN_FROM_INTERRUPT;
        for (int byte = 0; byte < 2 && is_return && !node_returns(solver, node); byte++)
            use(finder, pull(finder));
    }
}

static void run_callee(SaveFinder *finder, uint32_t callee) {
    const ContractSolver *solver = finder->solver;
    const Summary *summary = &solver->summaries[callee];
    Copies *now = &finder->now;
    for (uint32_t i = 0; finder->used && i < solver->words; i++)
        finder->used[i] |= summary->reads[i] & ~finder->changed[i];
    CopyList moves = finder->moves[callee];
    uint32_t values[MOST_COPIES], kept = 0;
    for (uint32_t i = 0; i < moves.count; i++)
        values[i] = value_in(finder, moves.at[i].value);
    for (uint32_t i = 0; i < now->count; i++) {
        Copy copy = now->copies[i];
        if (is_variable(copy.place) && set_has(summary->reads, copy.place))
            use(finder, copy.value);
        if (!is_variable(copy.place) || !set_has(summary->changes, copy.place))
            now->copies[kept++] = copy;
    }
    now->count = kept;
    unite_sets(solver, finder->changed, summary->changes);
    for (uint32_t i = 0; i < moves.count; i++)
        put(finder, moves.at[i].place, values[i]);
}

// Keeps in `arrival` only what also holds now. True if it lost something.
static bool meet(const SaveFinder *finder, Arrival *arrival, bool is_first) {
    if (is_first) {
        arrival->copies = finder->now;
        copy_set(finder->solver, arrival->changed, finder->changed);
        return true;
    }
    Copies *copies = &arrival->copies;
    uint32_t before = copies->count, kept = 0;
    for (uint32_t i = 0; i < before; i++) {
        Copy copy = copies->copies[i];
        if (copy_in(&finder->now, copy.place) == copy.value &&
            (is_variable(copy.place) || copies->depth == finder->now.depth))
            copies->copies[kept++] = copy;
    }
    copies->count = kept;
    return unite_sets(finder->solver, arrival->changed, finder->changed) || kept < before;
}

static void arrive(SaveFinder *finder, uint32_t node) {
    bool is_first = !finder->arrival_of[node];
    if (is_first) {
        if (finder->arrival_count == finder->arrivals.count)
            VECTOR_PUSH(finder->solver->arena, &finder->arrivals,
                        (Arrival){.changed = new_variable_set(finder->solver->contracts)});
        finder->arrivals.at[finder->arrival_count].node = node;
        finder->arrival_of[node] = ++finder->arrival_count;
        finder->borrowed += flow_node(finder->solver, node)->routine != finder->routine;
    }
    Arrival *arrival = &finder->arrivals.at[finder->arrival_of[node] - 1];
    arrival->is_pending |= meet(finder, arrival, is_first);
}

// What one routine has pushed, another that it jumps to may pull. Then that is followed too.
static bool goes_on_in_callee(const SaveFinder *finder, const FlowNode *node, uint32_t callee) {
    return node->flags & FLOW_NODE_JUMPS && node->flags & FLOW_NODE_RETURNS &&
           finder->now.depth > 0 &&
           (finder->borrowed < MOST_BORROWED_NODES ||
            finder->arrival_of[finder->solver->flow->routines.at[callee].entry]);
}

static void run_node(SaveFinder *finder, const Arrival *arrival) {
    const ContractSolver *solver = finder->solver;
    uint32_t id = arrival->node;
    const FlowNode *node = flow_node(solver, id);
    finder->now = arrival->copies;
    copy_set(solver, finder->changed, arrival->changed);
    run_items(finder, id);
    use_registers(finder, foreign_reads(node));
    put_registers(finder, foreign_writes(solver, node), NO_VARIABLE);
    if (node_may_do_anything(solver, node)) {
        finder->now.count = 0;
        unite_sets(solver, finder->changed, solver->exposed);
    }
    uint32_t callee = followed_callee(solver, node);
    if (callee && goes_on_in_callee(finder, node, callee)) {
        arrive(finder, solver->flow->routines.at[callee].entry);
        return;
    }
    if (callee)
        run_callee(finder, callee);
    if (callee && !call_comes_back(solver, node))
        return;
    Members successors = followed_successors(solver, id);
    FOR_EACH (next, &successors)
        arrive(finder, *next);
    if (node_returns(solver, node)) {
        meet(finder, &finder->exit, !finder->exit.node);
        finder->exit.node = id;
    }
}

static void look_over(SaveFinder *finder) {
    const ContractSolver *solver = finder->solver;
    VariableRange pushed = {0};
    finder->block = pushed;
    finder->reads_stack = false;
    clear_set(solver, finder->loaded);
    FOR_GROUP (id, &solver->routine_nodes, finder->routine) {
        const FlowNode *node = flow_node(solver, *id);
        for (uint32_t i = 0; i < node->item_count; i++) {
            const ItemEffect *effect = &solver->effects[node->item + i];
            finder->reads_stack |= item_is_a(&solver->items[*id][i], OP_TSX);
            if (!effect->is_weak)
                set_add_range(finder->loaded, effect->read);
            VariableRange range = stacked_array(solver, *id, i);
            if (range.end && effect->is_weak && !pushed.end)
                pushed = range;
            else if (range.end && !effect->is_weak && range.first == pushed.first &&
                     range.end == pushed.end && !solver->assumes_worst)
                finder->block = range;
        }
    }
}

static void follow_routine(SaveFinder *finder, uint32_t routine) {
    for (; finder->arrival_count; finder->arrival_count--)
        finder->arrival_of[finder->arrivals.at[finder->arrival_count - 1].node] = 0;
    finder->routine = routine;
    finder->borrowed = finder->exit.node = 0;
    finder->now.count = 0;
    finder->now.depth = 0;
    clear_set(finder->solver, finder->changed);
    look_over(finder);
    arrive(finder, finder->solver->flow->routines.at[routine].entry);
    for (bool is_busy = true; is_busy;) {
        is_busy = false;
        for (uint32_t i = 0; i < finder->arrival_count; i++) {
            if (!finder->arrivals.at[i].is_pending)
                continue;
            finder->arrivals.at[i].is_pending = false;
            run_node(finder, &finder->arrivals.at[i]);
            is_busy = true;
        }
    }
}

// They let a caller see through a pair of routines that save and restore for it.
static void keep_moves(SaveFinder *finder) {
    const Copies *copies = &finder->exit.copies;
    Copy *moves = ARENA_ARRAY(finder->solver->arena, Copy, copies->count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < copies->count; i++)
        if (is_variable(copies->copies[i].place) && is_variable(copies->copies[i].value))
            moves[count++] = copies->copies[i];
    finder->moves[finder->routine] = (CopyList){moves, count};
}

bool find_changed(SaveFinder *finder, uint32_t routine, uint64_t *changed) {
    const ContractSolver *solver = finder->solver;
    follow_routine(finder, routine);
    if (!finder->exit.node)
        return false;
    copy_set(solver, changed, finder->exit.changed);
    // Its callers are not asked again when only its moves change, so these must be final.
    if (!solver->summaries[routine].is_recursive)
        keep_moves(finder);
    return true;
}

void mark_saves(SaveFinder *finder, uint32_t routine, uint64_t *reads) {
    follow_routine(finder, routine);
    finder->used = reads;
    for (uint32_t i = 0; i < finder->arrival_count; i++)
        run_node(finder, &finder->arrivals.at[i]);
    finder->used = NULL;
}
