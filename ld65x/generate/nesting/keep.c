// A statement changes only its target, even if it has a call in it. So what the call changes and
// the program goes on to read is saved around it: registers in temporaries, flags on the stack.

#include "common/landing.h"
#include "ld65x/analysis/analysis.h"
#include "ld65x/analysis/flow/stack_reach.h"
#include "ld65x/generate/nesting/nesting.h"
#include "ld65x/generate/nesting/rewriter.h"

enum {
    MOST_NODES_BACK = 64
};

typedef struct {
    Editor editor;
    const Graph *graph;
    const Liveness *worst, *visible;
    Changes changes;     // without what statements borrow
    uint8_t *sets_modes; // by routine: it may change I or D
} Keeper;

typedef struct {
    UnitId unit;
    NodeId node;
    uint32_t first; // the statement that first changes a register for it, or else the call
    uint32_t call;
    uint32_t last, capture_count; // the statements that store its result
    const Proc *callee;
} NestedCall;

static const Unit *unit_of(const Keeper *keeper, const NestedCall *call) {
    return &keeper->graph->program->units.at[call->unit];
}

// True if the program may have set the register, and not used it, before the node's end.
static bool may_be_unused(const Graph *graph, NodeId node, RegisterSet one) {
    UnitId unit = node_block(graph, node)->unit;
    for (unsigned back = 0; back < MOST_NODES_BACK; back++, node--) {
        const Block *block = node_block(graph, node);
        if (block->unit != unit || !node_is_code(graph, node))
            return false;
        for (uint32_t i = block->end; i-- > block->first;) {
            const Item *item = node_item(graph, node, i);
            Effect effect = item_effect(graph, node, i);
            if (item->kind == ITEM_ENTRY)
                return proc_parameter_registers(graph->program,
                                                &graph->program->procs.at[item->proc]) &
                       one;
            if (item_is_instruction(item) && instruction_of(item)->flow == FLOW_CALL &&
                !(item->flags & ITEM_NESTED))
                return specs_at(graph, graph->nodes.at[node].callee) &&
                       specs_at(graph, graph->nodes.at[node].callee)->returns & one & REG_A;
            if (effect.kills & one)
                return one == REG_A || (!effect.reads && effect.kills == one);
            if (effect.reads & one)
                return false;
        }
    }
    return true;
}

// As for any statement, code that cannot be seen is not taken to read A or the flags, unless the
// program has just loaded them.
static RegisterSet live_after_call(const Keeper *keeper, NodeId node) {
    RegisterSet worst = live_after(keeper->worst, node) & REGS_TRACKED;
    RegisterSet live = worst & (live_after(keeper->visible, node) | REG_X | REG_Y);
    if (worst & ~live & REG_A && may_be_unused(keeper->graph, node, REG_A))
        live |= REG_A;
    if (worst & ~live & FLAG_C && may_be_unused(keeper->graph, node, FLAG_C))
        live |= FLAG_C;
    return live;
}

static RegisterSet changed_by_call(const Keeper *keeper, const NestedCall *call) {
    const Graph *graph = keeper->graph;
    NodeId callee = graph->nodes.at[call->node].callee;
    return (callee ? visible_changes(graph, &keeper->changes, callee) : REGS_TRACKED) |
           call->callee->returns | proc_parameter_registers(graph->program, call->callee);
}

static uint8_t as_callee(const Graph *graph, NodeId call, uint8_t of_callee) {
    (void)graph, (void)call;
    return of_callee;
}

static uint8_t *find_mode_setters(const Graph *graph) {
    uint8_t *sets = ARENA_ARRAY(graph->arena, uint8_t, graph->routines.count);
    for (NodeId node = 1; node < graph->blocks.blocks.count; node++) {
        FOR_ITEMS (item, graph, node) {
            Mnemonic mnemonic =
                item->kind == ITEM_INSTRUCTION ? instruction_of(item)->mnemonic : OP_NOP;
            sets[graph->nodes.at[node].routine] |= mnemonic == OP_SEI || mnemonic == OP_CLI ||
                                                   mnemonic == OP_SED || mnemonic == OP_CLD;
        }
    }
    spread_to_callers(graph, sets, as_callee);
    return sets;
}

// plp would undo a sei, and php would shift what the callee counts its way to.
static void check_flags_can_be_pushed(Keeper *keeper, const NestedCall *call) {
    const Graph *graph = keeper->graph;
    NodeId callee = graph->nodes.at[call->node].callee;
    if (!keeper->sets_modes)
        keeper->sets_modes = find_mode_setters(graph);
    bool sets_modes = callee && keeper->sets_modes[graph->nodes.at[callee].routine];
    if (!sets_modes &&
        (!callee || reach_past_call(graph, analyzed_stack_reaches(graph->link), call->node) <= 0))
        return;
    report_error(
        graph->link->diagnostics, unit_of(keeper, call)->items.at[call->call].where,
        "a flag from before this call is read after it, but the flags cannot be saved, as '%s' %s",
        proc_name(graph->program, call->callee),
        sets_modes ? "may change I or D" : "counts its way up the stack");
    report_note(graph->link->diagnostics, NOWHERE, "call it in a statement of its own");
}

static void write_instruction(Rewriter *out, Mnemonic mnemonic, Mode mode, int32_t number) {
    Item item = item_like(out, ITEM_INSTRUCTION, mnemonic, mode);
    item.operand.addend = number;
    write_piece(out, item);
}

static void write_flag_to_a(Rewriter *out, RegisterSet flag) {
    if (flag != FLAG_C) {
        write_instruction(out, OP_PHP, MODE_IMPLIED, 0);
        write_instruction(out, OP_PLA, MODE_IMPLIED, 0);
        write_instruction(out, OP_AND, MODE_IMMEDIATE,
                          flag == FLAG_Z   ? 0x02
                          : flag == FLAG_V ? 0x40
                                           : 0x80);
        write_instruction(out, OP_CMP, MODE_IMMEDIATE, 1);
    }
    write_instruction(out, OP_LDA, MODE_IMMEDIATE, 0);
    write_instruction(out, OP_ROL, MODE_ACCUMULATOR, 0);
}

// The note by which the next statement reads the result, or NULL.
static const Item *find_use(const Keeper *keeper, const NestedCall *call) {
    const Unit *unit = unit_of(keeper, call);
    uint32_t next = skip_notes(unit, call->last + 1);
    if (call->capture_count != 1 || next == unit->items.count)
        return NULL;
    Arguments notes = formula_of(unit, next);
    FOR_EACH (note, &notes)
        if (note_is_in_memory(note) &&
            note->operand.symbol == unit->items.at[call->last].operand.symbol)
            return note;
    return NULL;
}

// True if it is all of the condition `[result] != 0`, or of its negation.
static bool is_lone_test(const Unit *unit, const Item *use) {
    uint32_t statement = skip_notes(unit, unit_index_of(unit, use));
    Arguments notes = formula_of(unit, statement);
    return unit->items.at[statement].kind == ITEM_TEST && notes.at == use && !use->type &&
           (notes.count == 3 || (notes.count == 4 && use[3].op == EXPR_NOT)) &&
           use[1].kind == ITEM_ARGUMENT && use[1].form == ARGUMENT_VALUE &&
           !use[1].operand.symbol && !use[1].operand.addend && use[2].op == EXPR_NOT_EQUAL;
}

static void branch_on_flag(Keeper *keeper, const NestedCall *call, const Item *use) {
    const Unit *unit = unit_of(keeper, call);
    uint32_t first = unit_index_of(unit, use), test = skip_notes(unit, first);
    Rewriter out = begin_rewrite(keeper->editor.link, call->unit, test);
    Item branch =
        item_like(&out, ITEM_LONG_BRANCH,
                  branch_mnemonic(flag_of_result(call->callee), test - first == 3), MODE_RELATIVE);
    branch.operand = out.statement.operand;
    write_piece(&out, branch);
    replace_with_written(&keeper->editor, &out, first, test);
}

static void use_in_place(Keeper *keeper, const NestedCall *call, const Item *use) {
    Item source = unit_of(keeper, call)->items.at[call->last - 1];
    source.flags = use->flags;
    source.type = use->type;
    source.where = use->where;
    change_item(&keeper->editor, call->unit, use, source);
}

static void unmark(Keeper *keeper, const NestedCall *call) {
    const Unit *unit = unit_of(keeper, call);
    for (uint32_t i = start_of_statement(unit, call->first); i <= call->last; i++) {
        Item item = unit->items.at[i];
        item.flags &= ~(ItemFlags)(ITEM_NESTED | ITEM_GIVES_FLAG);
        reform_item(keeper->editor.link, call->unit, &unit->items.at[i], item);
    }
}

static void save_before(Keeper *keeper, const NestedCall *call, RegisterSet saved, Item copies[3]) {
    Rewriter out = begin_rewrite(keeper->editor.link, call->unit, call->first);
    uint32_t first = start_of_statement(unit_of(keeper, call), call->first);
    out.lead.count = 0;
    if (saved & ~REGS_AXY) {
        check_flags_can_be_pushed(keeper, call);
        write_instruction(&out, OP_PHP, MODE_IMPLIED, 0);
    }
    write_saves(&out, saved, copies);
    write_piece(&out, unit_of(keeper, call)->items.at[first]);
    replace_with_written(&keeper->editor, &out, first, first);
}

static void keep_around(Keeper *keeper, const NestedCall *call, RegisterSet live) {
    Link *link = keeper->editor.link;
    const Item *items = unit_of(keeper, call)->items.at, *use = find_use(keeper, call);
    RegisterSet changed = changed_by_call(keeper, call);
    bool gives_flag = items[call->call].flags & ITEM_GIVES_FLAG;
    bool branches = gives_flag && use && !(live & changed & ~REGS_AXY) &&
                    is_lone_test(unit_of(keeper, call), use);
    if (gives_flag && !branches)
        changed |= REG_A | FLAG_C | FLAG_Z | FLAG_N;
    bool is_in_place = branches || (use && !(live & argument_registers(&items[call->last - 1])));
    unmark(keeper, call);
    Item copies[3] = {0};
    RegisterSet saved = live & changed;
    if (saved)
        save_before(keeper, call, saved, copies);

    Rewriter out = begin_rewrite(link, call->unit, call->last);
    out.lead.count = 0;
    if (branches)
        branch_on_flag(keeper, call, use);
    else if (is_in_place)
        use_in_place(keeper, call, use);
    if (gives_flag && !branches)
        write_flag_to_a(&out, flag_of_result(call->callee));
    for (uint32_t i = call->call + 1; i <= call->last && !is_in_place; i++)
        write_piece(&out, items[i]);
    if (is_in_place)
        link->units[link->program.symbols.at[items[call->last].operand.symbol].unit].kept = false;
    write_restores(&out, saved, copies);
    if (saved & ~REGS_AXY)
        write_instruction(&out, OP_PLP, MODE_IMPLIED, 0);
    replace_with_written(&keeper->editor, &out, call->call + 1, call->last);
}

typedef VECTOR(NestedCall) NestedCalls;

static void list_nested_calls(const Graph *graph, UnitId id, NestedCalls *calls) {
    const Unit *unit = &graph->program->units.at[id];
    uint32_t first = 0;
    FOR_EACH (item, &unit->items) {
        uint32_t index = unit_index_of(unit, item);
        if (item->kind == ITEM_LET && !first && formula_of(unit, index).at->flags & ITEM_NESTED)
            first = index;
        if (item->kind == ITEM_LET && item[-1].flags & ITEM_NESTED && calls->count) {
            VECTOR_LAST(calls).last = index;
            VECTOR_LAST(calls).capture_count++;
        }
        if (item->kind != ITEM_CALL || !(item->flags & ITEM_NESTED))
            continue;
        VECTOR_PUSH(
            graph->arena, calls,
            (NestedCall){id, block_of(&graph->blocks, id, index), first ? first : index, index,
                         .callee = &graph->program->procs.at[callee_of(graph->link, id, index)]});
        first = 0;
    }
}

void keep_registers(Link *link) {
    const Graph *graph = analyzed_graph(link);
    if (!graph || link_has_failed(link))
        return;
    Keeper keeper = {open_editor(link, link->arena), graph, analyzed_liveness(link, ASSUME_WORST),
                     analyzed_liveness(link, VISIBLE_READS),
                     .changes = *analyzed_lasting_changes(link)};
    analyzed_stack_reaches(link);
    NestedCalls calls = {0};
    FOR_KEPT (id, link)
        if (link->units[*id].calls.count && blocks_cover(&graph->blocks, *id))
            list_nested_calls(graph, *id, &calls);
    // All is asked before any mark is taken off.
    RegisterSet *live = ARENA_ARRAY(graph->arena, RegisterSet, calls.count + 1);
    for (uint32_t i = 0; i < calls.count; i++)
        live[i] = live_after_call(&keeper, calls.at[i].node);
    for (uint32_t i = 0; i < calls.count; i++)
        keep_around(&keeper, &calls.at[i], live[i]);
    commit_edits(&keeper.editor);
    for (UnitId id = 1; id < keeper.editor.unit_count; id++)
        if (keeper.editor.units[id])
            relist_calls(link, id);
}
