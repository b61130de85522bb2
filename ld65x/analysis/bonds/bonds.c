#include "ld65x/analysis/bonds/bonds.h"

#include "ld65x/analysis/analysis.h"
#include "ld65x/analysis/flow/interrupts.h"
#include "ld65x/analysis/flow/stack_reach.h"
#include "ld65x/analysis/flow/switches.h"
#include "ld65x/analysis/phases/origins.h"
#include "ld65x/program/exports.h"
#include "ld65x/program/layout.h"
#include "ld65x/program/target.h"
#include "ld65x/program/walk.h"

const Item *direct_transfer(const Graph *graph, NodeId node) {
    const Item *item = node_is_code(graph, node) ? node_last_item(graph, node) : NULL;
    if (!item || !operand_label(graph->link, item->operand) || item->flags & ITEM_HIDDEN)
        return NULL;
    if (item->kind == ITEM_DISPLACEMENT)
        return item;
    const Instruction *instruction = instruction_of(item);
    bool is_direct = item_is_instruction(item) && instruction->flow != FLOW_NEXT &&
                     (instruction->mode == MODE_ABS || instruction->mode == MODE_RELATIVE);
    return is_direct && !(graph->has_patches && item_is_patched(graph, node, item)) ? item : NULL;
}

// A jump that the program patches has its operand as a first value.
static bool has_address(const Graph *graph, NodeId node, const Item *item) {
    return item_uses_value(item) ||
           (graph->has_patches && item_is_instruction(item) &&
            instruction_of(item)->mode == MODE_ABS && instruction_of(item)->flow != FLOW_NEXT &&
            item_is_patched(graph, node, item));
}

Operand address_named_by(const Link *link, const Item *item) {
    static const struct {
        Operator op;
        int32_t number;
        Part part;
    } SPELLINGS[] = {{EXPR_SHIFT_RIGHT, 8, PART_HIGH},
                     {EXPR_DIVIDE, PAGE_BYTES, PART_HIGH},
                     {EXPR_BIT_AND, UINT8_MAX, PART_LOW},
                     {EXPR_MODULO, PAGE_BYTES, PART_LOW}};
    const Symbol *symbol = &link->program.symbols.at[item->operand.symbol];
    if (symbol->kind != SYMBOL_EXPRESSION || item->operand.addend ||
        item->operand.part == PART_HIGH)
        return item->operand;
    const Expression *root = &link->program.expressions.at[symbol->expression];
    for (size_t i = 0; i < COUNT_OF(SPELLINGS); i++) {
        if (root->op != SPELLINGS[i].op)
            continue;
        Shape left = link->workspace->shapes[root->left];
        Shape right = link->workspace->shapes[root->right];
        if (left.is_simple && operand_label(link, left.operand) && right.is_simple &&
            operands_are_equal(right.operand, (Operand){.addend = SPELLINGS[i].number}))
            return (Operand){left.operand.symbol, left.operand.addend, (uint8_t)SPELLINGS[i].part};
    }
    return item->operand;
}

NodeId code_landed_on(const Graph *graph, SymbolId label, Operand operand) {
    NodeId code = node_of_label(graph, label);
    if (!code || !node_is_code(graph, code))
        return NO_NODE;
    const Symbol *symbol = &graph->program->symbols.at[label];
    for (int32_t past = 0; operand.symbol == label && past <= 1; past++) {
        Landing landing = find_landing(node_unit(graph, code), symbol->unit, symbol->item,
                                       (int64_t)operand.addend + past);
        if (landing.unit && !landing.skew)
            return block_of(&graph->blocks, landing.unit, landing.item);
    }
    return code;
}

NodeId code_named_by(const Graph *graph, NodeId node, const Item *item) {
    if (!item->operand.symbol || !has_address(graph, node, item))
        return NO_NODE;
    Operand address = address_named_by(graph->link, item);
    NodeId code = node_of_label(graph, address.symbol);
    bool is_plain = address.addend == 0 || address.addend == -1;
    return is_plain && code && node_is_code(graph, code) ? code : NO_NODE;
}

bool has_rows(const Graph *graph, NodeId code) {
    NodeId next = code + 1 + (node_block(graph, code)->kind == BLOCK_ENTRY);
    const LinkedUnit *units = graph->link->units;
    if (units[units[node_block(graph, code)->unit].falls_into].held.kind == DOUBT_STRIDE)
        return true;
    if (!node_is_code(graph, next - 1) || !node_is_code(graph, next) ||
        !node_has(graph, next, NODE_ADDRESS_TAKEN) || node_block(graph, next)->named)
        return false;
    FOR_GROUP (before, &graph->predecessors, next)
        if (!node_is_virtual(graph, *before))
            return false;
    return true;
}

bool ends_data(const Graph *graph, NodeId code) {
    return node_block(graph, code)->kind != BLOCK_ENTRY && node_is_data(graph, code - 1) &&
           !node_has(graph, code, NODE_NAMED);
}

static bool is_unexplained(const Graph *graph, NodeId code) {
    return !node_has(graph, code, NODE_NAMED | NODE_CAN_RTI | NODE_UNSEEN_USE);
}

// What a pointer that is loaded from such a table leads to says nothing of the code in it.
static bool lists_data_too(const Graph *graph, NodeId node) {
    if (!node_is_data(graph, node))
        return false;
    FOR_ITEMS (item, graph, node)
        if (item->operand.symbol && item_uses_value(item) && !code_named_by(graph, node, item))
            return true;
    return false;
}

static const bool *find_read_through_pointers(Graph *graph, bool only_by_support) {
    uint32_t count = graph->program->units.count;
    Arena *arena = arena_create_within(graph->arena);
    Inquiry inquiry = begin_inquiry(graph, arena, ARENA_ARRAY(arena, PhaseSet, count));
    for (NodeId node = 1; node < graph->blocks.blocks.count; node++) {
        if (!graph->nodes.at[node].routine || (only_by_support && !node_is_support(graph, node)))
            continue;
        FOR_ITEMS (item, graph, node)
            if (item->kind == ITEM_INSTRUCTION && instruction_of(item)->access == ACCESS_READ)
                ask_pointer(&inquiry, (Moment){node, unit_index_of(node_unit(graph, node), item)},
                            (Usage){NEEDED_BETWEEN, .where = item->where});
    }
    Pointees pointees = finish_inquiry(&inquiry);
    NameTable taken;
    names_init(&taken, arena);
    FOR_EACH (pointee, &pointees)
        names_intern(&taken, (const char *)&pointee->taken_at, sizeof(Location));
    bool *is_read = ARENA_ARRAY(graph->arena, bool, graph->nodes.count);
    FOR_EACH (escape, &graph->escapes)
        is_read[escape->code] |=
            is_unexplained(graph, escape->code) &&
            names_find(&taken, (const char *)&escape->where, sizeof(Location)) &&
            !lists_data_too(graph, escape->by);
    arena_destroy(arena);
    return is_read;
}

const bool *find_copied_code(Graph *graph) {
    bool has_any = false, only_by_support = true;
    FOR_EACH (escape, &graph->escapes) {
        if (!is_unexplained(graph, escape->code))
            continue;
        has_any = true;
        only_by_support &= stays_in_support(graph, escape);
    }
    return has_any ? find_read_through_pointers(graph, only_by_support)
                   : ARENA_ARRAY(graph->arena, bool, graph->nodes.count);
}

// A callee takes no more than its specs say, or else than its caller has pushed.
StackedArguments count_stacked_arguments(const Graph *graph, const uint8_t *manners, NodeId call) {
    const StackedArguments unknown = {-1, -1};
    const Node *node = &graph->nodes.at[call];
    const Proc *specs = specs_at(graph, node->callee);
    RoutineId callee = callee_routine(graph, call);
    int32_t reach = analyzed_stack_reaches(graph->link)[callee] - RETURN_ADDRESS_SIZE;
    int32_t count = node->least_depth == node->exit_depth ? node->exit_depth : -1;
    bool is_fixed = specs && proc_fixed_stack_bytes(graph->program, specs) &&
                    !proc_has_optional_stack(graph->program, specs);
    int32_t fixed = is_fixed ? (int32_t)proc_fixed_stack_bytes(graph->program, specs) : -1;
    if (fixed >= reach && is_fixed)
        count = fixed;
    if (count < reach || count < 0 || count > MAX_STACK_ARGUMENT_BYTES)
        return unknown;
    if (!(manners[callee] & CLEANS_STACK))
        return (StackedArguments){count, count};
    const Item *jsr = node_last_item(graph, call);
    if (!specs || !(specs->flags & PROC_CLEANSTACK))
        return unknown;
    if (is_fixed)
        return (StackedArguments){count, count - fixed};
    if (!(jsr->flags & ITEM_GENERATED))
        return unknown;
    bool is_noted =
        jsr != &VECTOR_LAST(&node_unit(graph, call)->items) && jsr[1].kind == ITEM_STACK_FIX;
    return is_noted || !count ? (StackedArguments){count, count + (is_noted ? jsr[1].pushes : 0)}
                              : unknown;
}

bool may_be_reentered(const Graph *graph, NodeId call) {
    const Routine *routine = routine_of(graph, call);
    return has_several_contexts(routine) || routine->masked || is_recursive_call(graph, call) ||
           node_has(graph, call, NODE_REENTRANT) || nesting_has(graph, call, MAY_NEST) ||
           routine_switches(graph, graph->nodes.at[call].routine);
}

// As in `tsx / inx / inx / txs`, which drops the return address.
static bool computes_stack_pointer(const Graph *graph, NodeId node) {
    return node_is_code(graph, node) && node_block(graph, node)->sets_stack &&
           !(node_last_item(graph, node)->flags & ITEM_GENERATED) &&
           node_has(graph, node, NODE_CAN_RETURN) && !node_has(graph, node, NODE_SETS_STACK) &&
           !node_switches(graph, node) && !is_unwinding(graph, node);
}

static bool is_tail_call(const Graph *graph, NodeId node) {
    return nested_callee(graph, node) && node_has(graph, node, NODE_TAIL_CALL);
}

static uint8_t manners_of_node(const Graph *graph, NodeId node) {
    uint8_t manners = 0;
    const Proc *specs = specs_at(graph, node);
    if (specs && has_stack_arguments(graph->program, specs))
        manners |= TAKES_STACK | (specs->flags & PROC_CLEANSTACK ? CLEANS_STACK : 0);
    if (node_has(graph, node, NODE_REHEARSED) || computes_stack_pointer(graph, node))
        manners |= HANDLES_RETURN;
    if (node_has(graph, node, NODE_RTI) ||
        (node_has(graph, node, NODE_FOREIGN) && !node_has(graph, node, NODE_INDIRECT)))
        manners |= ENDS_ABROAD;
    if (node_switches(graph, node) & SWITCH_INHERITED)
        manners |= CHANGES_STACKS;
    if (is_tail_call(graph, node) && is_recursive_call(graph, node))
        manners |= JUMPS_IN_CYCLE;
    return manners;
}

// That a jump with no .calls leads to code which handles its return address would be a guess.
static uint8_t inherited_manners(const Graph *graph, NodeId call, uint8_t of_callee) {
    uint8_t by_jump = TAKES_STACK | CLEANS_STACK | ENDS_ABROAD |
                      (graph->nodes.at[call].block ? HANDLES_RETURN : 0);
    return of_callee & (CHANGES_STACKS | (is_tail_call(graph, call) ? by_jump : 0));
}

static void mark_handler_ends(const Graph *graph, uint8_t *manners) {
    Indexes pending = {0};
    append_members(graph->arena, &pending, (Members){graph->handlers.at, graph->handlers.count});
    while (pending.count) {
        RoutineId routine = graph->nodes.at[pending.at[--pending.count]].routine;
        if (!(manners[routine] & ENDS_ABROAD) || manners[routine] & ENDS_HANDLER)
            continue;
        manners[routine] |= ENDS_HANDLER;
        FOR_GROUP (call, &graph->routine_calls, routine)
            if (is_tail_call(graph, *call))
                VECTOR_PUSH(graph->arena, &pending, graph->nodes.at[*call].callee);
    }
}

const uint8_t *find_stack_manners(const Link *link) {
    const Graph *graph = analyzed_graph(link);
    const int32_t *reaches = analyzed_stack_reaches(link);
    const bool *handles = find_return_handlers(graph, reaches);
    uint8_t *manners = ARENA_ARRAY(graph->arena, uint8_t, graph->routines.count);
    for (NodeId node = 1; node < graph->nodes.count; node++)
        if (graph->nodes.at[node].routine)
            manners[graph->nodes.at[node].routine] |= manners_of_node(graph, node);
    for (RoutineId routine = 1; routine < graph->routines.count; routine++)
        manners[routine] |= (handles[routine] ? HANDLES_RETURN : 0) |
                            (reaches[routine] > RETURN_ADDRESS_SIZE ? TAKES_STACK : 0);
    NodeId setjmp = node_of_label(graph, find_export(link, SETJMP));
    if (setjmp && graph->nodes.at[setjmp].routine)
        manners[graph->nodes.at[setjmp].routine] = CHANGES_STACKS | RETURNS_AGAIN;
    spread_to_callers(graph, manners, inherited_manners);
    mark_handler_ends(graph, manners);
    return manners;
}

typedef struct {
    const Graph *graph;
    const uint8_t *manners;
    const bool *is_copied;
    bool *is_fixed; // by UnitId: it has such a bond, which is more than advice
    Bonds bonds;
} Binder;

static void bind(Binder *binder, Bond bond) {
    if (bond.kind == BOND_FIXED ? binder->is_fixed[bond.user] : bond.user == bond.used)
        return;
    binder->is_fixed[bond.user] |= bond.kind == BOND_FIXED && !bond.is_advice;
    VECTOR_PUSH(binder->graph->arena, &binder->bonds, bond);
}

static void fix(Binder *binder, NodeId node, Location where, const char *why, bool is_advice) {
    UnitId id = node_block(binder->graph, node)->unit;
    bind(binder, (Bond){id, id, where, why, BOND_FIXED, is_advice});
}

static void bind_transfer(Binder *binder, NodeId node, const Item *item) {
    const Graph *graph = binder->graph;
    Bond bond = {node_block(graph, node)->unit, operand_label(graph->link, item->operand)->unit,
                 item->where, .kind = BOND_VISIBLE};
    uint8_t manners = binder->manners[callee_routine(graph, node)];
    if (item_is_relative(item) || item->flags & ITEM_FIXED_SIZE) {
        bond.kind = BOND_TOGETHER;
        bond.why = "a short branch leads from one to the other";
    } else if (manners & HANDLES_RETURN) {
        bond.why = "the callee uses its return address";
        if (manners & CHANGES_STACKS)
            fix(binder, node, item->where, "it may be resumed here with any bank mapped", false);
    } else if (manners & TAKES_STACK && may_be_reentered(graph, node) &&
               count_stacked_arguments(graph, binder->manners, node).after < 0) {
        bond.why = "it is not known how much of the stack the callee takes";
        bond.is_advice = true;
    }
    if (bond.why)
        bind(binder, bond);
}

// The address of a gate stands for that of the code. That will not do if the program computes with
// it, or if it may be meant as the end of the data before the code.
static void bind_addresses(Binder *binder, NodeId node, const Item *item) {
    const Graph *graph = binder->graph;
    NodeId code = code_named_by(graph, node, item);
    if (!code) {
        Members labels = labels_of(graph->link, item->operand, true);
        FOR_EACH (label, &labels) {
            code = node_of_label(graph, *label);
            if (code && node_is_code(graph, code))
                fix(binder, code, item->where, "the program computes with its address", true);
        }
        return;
    }
    if (has_rows(graph, code))
        fix(binder, code, item->where, "the program may add to its address", true);
    if (node_has(graph, code, NODE_UNSEEN_USE) &&
        binder->manners[graph->nodes.at[code].routine] & ~ENDS_ABROAD)
        fix(binder, code, item->where, "cc65's code calls it, and no thunk can return from it",
            true);
    if (node_unit(graph, code)->kinds & KIND_BIT(ITEM_ORG) || ends_data(graph, code) ||
        binder->is_copied[code])
        fix(binder, code, item->where, "its address may be meant as that of data", true);
}

static void bind_node(Binder *binder, NodeId node) {
    const Graph *graph = binder->graph;
    RoutineId routine = graph->nodes.at[node].routine;
    if (node_is_code(graph, node) &&
        (binder->manners[routine] & ENDS_HANDLER || vectors_of(graph, node)) &&
        node != graph->entry)
        fix(binder, node, node_unit(graph, node)->where,
            "an interrupt may enter it with any bank mapped", false);
    if (node_is_code(graph, node) && graph->switches && graph->switches->preemption)
        fix(binder, node, node_location(graph, graph->switches->preemption),
            "a handler switches between tasks, and not between their banks", false);
    const Item *transfer = direct_transfer(graph, node);
    if (transfer)
        bind_transfer(binder, node, transfer);
    FOR_ITEMS (item, graph, node) {
        if (item->kind == ITEM_WITH)
            fix(binder, node, item->where, "it holds a .with", true);
        else if (item->operand.symbol && item_uses_value(item))
            bind_addresses(binder, node, item);
    }
}

// Code that a thunk calls can get no thunk.
static void fix_all_from(Binder *binder, NodeId start, const char *why) {
    const Graph *graph = binder->graph;
    CodeSet code = {0};
    if (start)
        add_reachable(graph, &code, start);
    FOR_EACH (node, &code.nodes)
        if (node_is_code(graph, *node))
            fix(binder, *node, node_unit(graph, *node)->where, why, false);
}

Bonds find_bonds(const Link *link) {
    const Graph *graph = analyzed_graph(link);
    list_predecessors(analyzed_graph(link));
    Binder binder = {graph, find_stack_manners(link), find_copied_code(analyzed_graph(link)),
                     .is_fixed = ARENA_ARRAY(graph->arena, bool, link->program.units.count)};
    FOR_EACH (window, &link->layout->windows)
        fix_all_from(&binder, node_of_label(graph, window->select.symbol), "it switches the banks");
    if (graph->check_failed)
        fix(&binder, graph->check_failed, node_unit(graph, graph->check_failed)->where,
            "a check may fail with any bank mapped", false);
    for (NodeId node = 1; node < graph->blocks.blocks.count; node++)
        bind_node(&binder, node);
    bind_hidden_units(analyzed_graph(link), &binder.bonds);
    return binder.bonds;
}
