// The findings about where execution goes. This file tells code from tables and finds
// runs-into-data; balance.c finds stack-balance.
//
// The graph has an edge into a table wherever it cannot prove that there is none. A finding needs
// more: the instruction before the table must be one that its author expects to go on.
#include "common/semantics.h"
#include "ld65x/analysis/flow/taken.h"
#include "ld65x/analysis/flow/targets.h"
#include "ld65x/lint/balance.h"

typedef struct {
    Lint *lint;
    const Graph *graph;
    const bool *is_table, *is_real; // by node
    const uint8_t *manners;         // likewise
    const bool *is_hidden;          // by routine
} Survey;

// ca65's sources often wrap a table in a .proc, whose name stands for an entry before the data.
static NodeId past_entry(const Graph *graph, NodeId node) {
    return node && node_block(graph, node)->kind == BLOCK_ENTRY && node_is_data(graph, node + 1)
               ? node + 1
               : node;
}

// By node: an instruction reads it.
static const bool *find_tables(const Lint *lint) {
    const Graph *graph = lint->graph;
    bool *is_table = ARENA_ARRAY(lint->arena, bool, graph->nodes.count);
    FOR_KEPT (id, lint->link)
        FOR_EACH (item, &graph->program->units.at[*id].items) {
            NodeId node = item_accesses_memory(item) && instruction_of(item)->access & ACCESS_READ
                              ? past_entry(graph, node_of_label(graph, item->operand.symbol))
                              : NO_NODE;
            is_table[node] |=
                node && (!node_is_code(graph, node) ||
                         (item_is_indexed(item) && instruction_of(item)->access == ACCESS_READ));
        }
    return is_table;
}

// A disassembly may spell some of its tables as instructions. So code counts only if it is reached
// without passing through data, from a way in that nothing reads as a table.
static const bool *find_real_code(const Survey *survey) {
    const Graph *graph = survey->graph;
    bool *is_real = ARENA_ARRAY(survey->lint->arena, bool, graph->nodes.count);
    Indexes found = {0};
    for (NodeId node = 1; node < graph->blocks.blocks.count; node++) {
        if (!node_is_code(graph, node) || survey->is_table[node] ||
            !node_has(graph, node, NODE_ORIGIN | NODE_ADDRESS_TAKEN))
            continue;
        const Block *block = node_block(graph, node);
        if (node_has(graph, node, NODE_ADDRESS_TAKEN) || node == graph->entry || !block->first ||
            block->kind == BLOCK_ENTRY || (block->named && !node_is_data(graph, node - 1)))
            add_if_unseen(survey->lint->arena, node, is_real, &found);
    }
    for (uint32_t i = 0; i < found.count; i++) {
        NodeId node = found.at[i];
        if (node_block(graph, node)->kind == BLOCK_DATA && !skip_at(graph, node).instruction &&
            (node_is_virtual(graph, node) || node_block(graph, node)->named ||
             !node_ends_in(graph, node - 1, OP_JSR)))
            continue;
        if (!survey->is_table[graph->nodes.at[node].callee])
            add_if_unseen(survey->lint->arena, graph->nodes.at[node].callee, is_real, &found);
        if (!node_has(graph, node, NODE_INDIRECT) &&
            !(node_is_virtual(graph, node) && node_doubt(graph, node).kind == DOUBT_STRAY_TARGET))
            FOR_SUCCESSORS (next, graph, node)
                if (!survey->is_table[next])
                    add_if_unseen(survey->lint->arena, next, is_real, &found);
    }
    return is_real;
}

// True if the data is instructions written as bytes, which go on to code or end in a jump. A table
// that is read is none, but its first byte may serve as an rts. Nobody spells a long run of code
// that begins with an undocumented opcode.
static bool spells_code(const Survey *survey, NodeId node) {
    DataRun run = run_data(survey->graph, node);
    if (survey->is_table[node])
        return run.first && run.first->mnemonic == OP_RTS;
    if (run.first && run.first->mnemonic == OP_RTI) // as a text that begins with @ does
        return false;
    if (run.count > 1 && run.first && !(run.first->cpus & (CPU_6502 | CPU_65C02)))
        return false;
    return run.end == DATA_RETURNS || run.end == DATA_JUMPS || run.end == DATA_MEETS_CODE ||
           (run.end == DATA_SKIPS_CODE && run.size <= LONGEST_OPCODE_TRICK);
}

// A program that must run on both CPUs spells the 65816's rep and sep as two bytes, which the 65C02
// passes over. That is how it tells which of them it has.
static bool probes_for_65816(const Graph *graph, NodeId node) {
    enum {
        OPCODE_REP = 0xc2,
        OPCODE_SEP = 0xe2,
    };
    const Item *first = node_first_item(graph, node);
    if (!node_is_code(graph, node + 1) || node_offset(graph, node + 1) != first->offset + 2 ||
        first->kind != ITEM_BYTES)
        return false;
    uint8_t opcode = node_unit(graph, node)->bytes.at[first->first_byte];
    return opcode == OPCODE_REP || opcode == OPCODE_SEP;
}

static bool is_mere_data(const Survey *survey, NodeId node) {
    return (survey->is_table[node] || !skip_at(survey->graph, node).instruction) &&
           !spells_code(survey, node) && !node_is_other_code(survey->graph, node) &&
           (survey->is_table[node] || !probes_for_65816(survey->graph, node));
}

// True for code that is outside the link, is for another CPU, or is written as bytes.
static bool is_hidden_code(const Survey *survey, NodeId node) {
    const Graph *graph = survey->graph;
    if (node_is_virtual(graph, node))
        return node_has(graph, node, NODE_FOREIGN) &&
               node_ends_in(graph, graph->nodes.at[node].block, OP_JMP);
    if (!node_is_data(graph, node))
        return node_is_opaque(graph, node);
    bool is_argument = node_ends_in(graph, node - 1, OP_JSR) && !node_is_other_code(graph, node);
    return !is_argument && !skip_at(graph, node).instruction && !is_mere_data(survey, node);
}

// By routine: it may come to hidden code with no call between. That code may move the return
// address past some arguments, so nobody knows where a call of the routine comes back.
static const bool *find_hidden_routines(const Survey *survey) {
    const Graph *graph = survey->graph;
    Arena *arena = survey->lint->arena;
    bool *is_hidden = ARENA_ARRAY(arena, bool, graph->routines.count);
    Indexes found = {0};
    for (NodeId node = 1; node < graph->nodes.count; node++)
        if (graph->nodes.at[node].routine && is_hidden_code(survey, node))
            add_if_unseen(arena, graph->nodes.at[node].routine, is_hidden, &found);
    for (uint32_t i = 0; i < found.count; i++) {
        Members sites = calls_to(graph, graph->routines.at[found.at[i]].entry);
        FOR_EACH (site, &sites)
            if (is_jump(graph, *site))
                add_if_unseen(arena, graph->nodes.at[*site].routine, is_hidden, &found);
    }
    return is_hidden;
}

static bool has_other_exit(const Graph *graph, NodeId first, NodeId last) {
    for (NodeId node = first; node < last; node++)
        FOR_SUCCESSORS (next, graph, node)
            if (next < first || next > last)
                return true;
    return false;
}

// True if the nodes lead from the first to the last, so that a branch back closes a loop.
static bool leads_down_to(const Graph *graph, NodeId first, NodeId last) {
    NodeId farthest = first;
    for (NodeId node = first; node < last && node <= farthest; node++)
        FOR_SUCCESSORS (next, graph, node)
            farthest = next > farthest && next <= last ? next : farthest;
    return farthest == last;
}

// True if it has no index, and the block has not just written it, as it would a count that never
// comes round to zero.
static bool loads_plain_variable(const Graph *graph, NodeId node, const Item *load) {
    const Instruction *instruction = instruction_of(load);
    if (!loaded_register(instruction) || !instruction->access || index_of_mode(instruction->mode))
        return false;
    FOR_ITEMS (item, graph, node)
        if (item_is_instruction(item) && instruction_of(item)->access & ACCESS_WRITE &&
            operands_are_equal(item->operand, load->operand))
            return false;
    return true;
}

// A branch after a constant, a table or a sum may well be always taken, for reasons that only its
// author knows. One that tests a comparison, asks whether a plain variable is zero, or ends a
// counted loop is meant to go both ways.
bool is_meant_to_fall(const Graph *graph, NodeId node) {
    const Item *branch = node_last_item(graph, node);
    RegisterSet flag = instruction_of(branch)->reads;
    NodeId target = node_of_label(graph, branch->operand.symbol);
    const Item *setter = find_last_write(graph, node, node_block(graph, node)->end, flag);
    if (!setter || !flag)
        return false;
    bool is_loop = target && target <= node &&
                   node_block(graph, target)->unit == node_block(graph, node)->unit;
    if (is_loop && leads_down_to(graph, target, node) && !has_other_exit(graph, target, node))
        return true;
    Operation operation = operation_of(instruction_of(setter));
    if (flag == FLAG_Z && loads_plain_variable(graph, node, setter))
        return true;
    return operation == OPERATION_COMPARE || (operation == OPERATION_DECREMENT && is_loop);
}

// Data after a call of unknown code may be its arguments, but not if the program reads it itself.
static bool surely_goes_on(const Survey *survey, NodeId node, NodeId data) {
    const Graph *graph = survey->graph;
    const Item *last = node_last_item(graph, node);
    NodeId callee = graph->nodes.at[node].callee;
    if (!last || !item_is_instruction(last) || has_patched_opcode(graph, node))
        return false;
    Flow flow = instruction_of(last)->flow;
    if (flow == FLOW_CALL && !node_is_code(graph, callee))
        return survey->is_table[data];
    if (flow == FLOW_CALL)
        return survey->manners[callee] == MANNERS_PLAIN &&
               node_has(graph, callee, NODE_CAN_RETURN) &&
               (survey->is_table[data] || !survey->is_hidden[callee_routine(graph, node)]);
    return flow == FLOW_NEXT || (flow == FLOW_BRANCH && is_meant_to_fall(graph, node));
}

// The data that execution comes to from the end of the node, in its unit or the next; or NO_NODE.
static NodeId data_after(const Graph *graph, NodeId node) {
    FOR_SUCCESSORS (next, graph, node) {
        if (node_is_virtual(graph, next) && !is_jump(graph, next))
            continue;
        NodeId to = node_is_virtual(graph, next) ? graph->nodes.at[next].callee : next;
        if (node_is_virtual(graph, to) || (to != node + 1 && node_is_code(graph, node)))
            continue;
        if (node_is_data(graph, past_entry(graph, to)))
            return past_entry(graph, to);
        if (node_block(graph, to)->kind == BLOCK_END)
            return data_after(graph, to);
    }
    return NO_NODE;
}

static void report_data(Lint *lint, NodeId node, NodeId data, const char *verb) {
    const Graph *graph = lint->graph;
    const char *name = node_block(graph, data)->named && !node_block(graph, data)->proc
                           ? arena_format(lint->arena, "the data at '%s'", node_name(graph, data))
                           : "data";
    add_finding(lint, WARN_RUNS_INTO_DATA, node_block(graph, node)->unit,
                node_location(graph, node), "%s %s", verb, name);
    NodeId entry = routine_of(graph, node)->entry, site = routine_of(graph, node)->arrivals[0].site;
    if (graph->nodes.at[site].block)
        add_step(lint, node_location(graph, site), "'%s' is reached from here",
                 node_name(graph, entry));
    add_culprit(lint, node_first_item(graph, data)->where, "the data begins here");
    add_step(lint, NOWHERE, "an rts or a jmp may be missing before it");
}

// A branch that nothing leads to is likely two bytes of data.
static bool is_stranded(const Graph *graph, NodeId node) {
    Members sites = calls_to(graph, node);
    FOR_EACH (site, &sites)
        if (graph->nodes.at[*site].block || node_is_code(graph, *site))
            return false;
    return node_first_item(graph, node) == node_last_item(graph, node) && node != graph->entry &&
           !node_has(graph, node, NODE_ADDRESS_TAKEN) &&
           !group_members(&graph->predecessors, node).count;
}

static void check_falls(const Survey *survey) {
    const Graph *graph = survey->graph;
    for (NodeId node = 1; node < graph->blocks.blocks.count; node++) {
        if (!node_is_code(graph, node) || !graph->nodes.at[node].routine || !survey->is_real[node])
            continue;
        const Item *last = node_last_item(graph, node);
        NodeId data = data_after(graph, node);
        if (data && surely_goes_on(survey, node, data) && is_mere_data(survey, data))
            report_data(survey->lint, node, data, "execution goes on from here into");
        if (!last || !item_is_relative(last) || last->operand.addend || is_stranded(graph, node) ||
            item_is_patched(graph, node, last))
            continue;
        data = past_entry(graph, node_of_label(graph, last->operand.symbol));
        if (data && node_is_data(graph, data) && is_mere_data(survey, data))
            report_data(survey->lint, node, data, "this branch leads into");
    }
}

void check_flow(Lint *lint) {
    Survey survey = {lint, lint->graph, .is_table = find_tables(lint)};
    survey.is_real = find_real_code(&survey);
    survey.manners = check_balance(lint, survey.is_real);
    if (lint_wants(lint, WARN_RUNS_INTO_DATA)) {
        survey.is_hidden = find_hidden_routines(&survey);
        check_falls(&survey);
    }
    if (lint->file->stack_obstacle)
        report_remark(lint->link->diagnostics, "the stack depth is unbounded: %s",
                      lint->file->stack_obstacle);
}
