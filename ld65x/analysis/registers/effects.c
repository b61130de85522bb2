// What each item and each node does to the registers and flags, and from that what each routine
// changes through all that it calls. An instruction's effect is in a table. A statement has no code
// yet, so its effect is what its code will be allowed to do. Code that cannot be seen gets what its
// specs say, or a guess as cautious as the client asks for.
#include "ld65x/analysis/flow/switches.h"
#include "ld65x/analysis/flow/taken.h"
#include "ld65x/analysis/registers/registers.h"

static RegisterSet source_register(unsigned source) {
    return (RegisterSet)(source >= ARGUMENT_A ? REG_A << (source - ARGUMENT_A) : 0);
}

static RegisterSet high_register(unsigned form) {
    unsigned high = (form & ARGUMENT_HIGH) / ARGUMENT_HIGH_A;
    return (RegisterSet)(high ? REG_A << (high - 1) : 0);
}

static RegisterSet index_register(unsigned source) {
    if (source == ARGUMENT_MEMORY_X)
        return REG_X;
    return source == ARGUMENT_MEMORY_Y || source == ARGUMENT_INDIRECT_Y ? REG_Y : 0;
}

RegisterSet argument_registers(const Item *argument) {
    if (argument->kind != ITEM_ARGUMENT || argument->flags & ITEM_BY_VALUE)
        return 0;
    unsigned source = argument->form & ARGUMENT_SOURCE;
    if (argument->flags & ITEM_BY_VALUE)
        return 0;
    return source_register(source) | high_register(argument->form) | index_register(source);
}

// What a call statement reads for its arguments, and loads with them.
static Effect statement_effect(const Link *link, UnitId unit, uint32_t call) {
    const Object *program = &link->program;
    const Proc *callee = &program->procs.at[callee_of(link, unit, call)];
    Arguments arguments = call_arguments(&program->units.at[unit], call);
    Effect effect = {.kills = proc_count_parameter(program, callee) ? REG_A : 0};
    for (uint32_t i = 0; i < arguments.count; i++) {
        const Parameter *parameter = parameter_of_argument(program, callee, i);
        unsigned form = arguments.at[i].flags & ITEM_NESTED ? ARGUMENT_VALUE : arguments.at[i].form;
        RegisterSet low = source_register(form & ARGUMENT_SOURCE);
        effect.reads |= low | high_register(form) | index_register(form & ARGUMENT_SOURCE);
        // One that is passed in the register where it already is stays as it was.
        effect.kills |= place_register(parameter->low) & (RegisterSet)~low;
        effect.kills |= place_register(parameter->high) & (RegisterSet)~high_register(form);
    }
    effect.changes = effect.kills;
    if (program->units.at[unit].items.at[call].flags & ITEM_NESTED)
        effect.kills = 0;
    return effect;
}

Parameters omitted_parameters(const Link *link, UnitId unit, uint32_t call) {
    const Object *program = &link->program;
    const Proc *callee = &program->procs.at[callee_of(link, unit, call)];
    Parameters all = proc_parameters(program, callee);
    uint32_t given = call_arguments(&program->units.at[unit], call).count +
                     (proc_count_parameter(program, callee) != NULL);
    return given < all.count ? (Parameters){all.at + given, all.count - given} : (Parameters){0};
}

static Effect prologue_effect(const Object *program, const Proc *proc) {
    const Parameter *count = proc_count_parameter(program, proc);
    RegisterSet target = count ? place_register(count->low) & (RegisterSet)~REG_A : 0;
    return (Effect){count ? REG_A : 0, target, .changes = target};
}

static bool is_word_or_memory(const Item *operand, bool is_left) {
    unsigned source = operand->form & ARGUMENT_SOURCE;
    return argument_width(operand) == 2 ||
           (is_left && source != ARGUMENT_VALUE && source < ARGUMENT_A);
}

// Where memory is on the left of a comparison, or an operand is a word or is computed.
static bool condition_may_change_a(Arguments notes) {
    if (formula_is_typed(notes))
        return true;
    FOR_EACH (note, &notes) {
        Operator op = note->op;
        if (note->kind != ITEM_OPERATOR || tested_flag(note) || operator_is_logical(op))
            continue;
        if (operator_computes(op) || is_word_or_memory(note - 2, true) ||
            is_word_or_memory(note - 1, false))
            return true;
    }
    return false;
}

// A condition or a .let kills only its target. It may borrow A and the flags.
static Effect formula_effect(const Unit *unit, uint32_t index) {
    ItemKind kind = unit->items.at[index].kind;
    Arguments notes = formula_of(unit, index);
    Effect effect = {0};
    FOR_EACH (note, &notes) {
        bool counts = note->kind == ITEM_ARGUMENT && !(note->flags & ITEM_NESTED);
        unsigned form = counts ? note->form : ARGUMENT_VALUE;
        RegisterSet named = source_register(form & ARGUMENT_SOURCE) | high_register(form);
        *(kind == ITEM_LET && note == notes.at ? &effect.kills : &effect.reads) |= named;
        if (!(note->flags & ITEM_BY_VALUE))
            effect.reads |= index_register(form & ARGUMENT_SOURCE) | tested_flag(note);
    }
    if (kind == ITEM_CHECK || kind == ITEM_EXPECT ||
        INSTRUCTIONS[unit->items.at[index].instruction].flow == FLOW_JUMP)
        return effect;
    effect.changes = effect.kills | (REGS_TRACKED & ~REGS_AXY);
    effect.changes |= kind == ITEM_LET || condition_may_change_a(notes) ? REG_A : 0;
    effect.borrows = effect.changes & (RegisterSet)~effect.kills;
    return effect;
}

Effect item_effect(const Graph *graph, NodeId node, uint32_t index) {
    const Block *block = node_block(graph, node);
    const Item *item = &graph->program->units.at[block->unit].items.at[index];
    if (item->kind == ITEM_CALL)
        return statement_effect(graph->link, block->unit, index);
    if (item_has_formula(item))
        return formula_effect(&graph->program->units.at[block->unit], index);
    if (item->kind == ITEM_WITH && bank_argument(&graph->program->units.at[block->unit], item)) {
        unsigned source = item[-1].form & ARGUMENT_SOURCE;
        return (Effect){.reads = source_register(source) | index_register(source)};
    }
    if (item->kind == ITEM_DISPATCH)
        return (Effect){REG_A, .changes = REGS_TRACKED & ~REG_Y, .borrows = REGS_TRACKED & ~REG_Y};
    if (item->kind == ITEM_PROLOGUE)
        return prologue_effect(graph->program, &graph->program->procs.at[block->proc]);
    if (!item_is_instruction(item) || item->kind == ITEM_EXIT)
        return (Effect){0};
    const Instruction *instruction = instruction_of(item);
    if (instruction->flow == FLOW_RETURN_FROM_INTERRUPT)
        return (Effect){.reads = REGS_AXY, .kills = REGS_ALL};
    return (Effect){instruction->reads, instruction->writes, .changes = instruction->writes};
}

// The effect of foreign code by its specs. No spec can say that C is an input, and ROMs often take
// it.
static Effect declared_effect(const Graph *graph, const Proc *proc, bool assume_worst) {
    RegisterSet changes = REGS_TRACKED & (RegisterSet)~proc->preserves;
    RegisterSet reads = proc_parameter_registers(graph->program, proc);
    return (Effect){assume_worst ? reads | FLAG_C : reads, changes, .changes = changes};
}

static bool runs_unknown_code(const Graph *graph, NodeId node) {
    return node_has(graph, node, NODE_FOREIGN | NODE_IMPRECISE) ||
           (!node_is_virtual(graph, node) && node_proc(graph, node)->flags & PROC_SELFMODIFY);
}

// With VISIBLE_READS, code that cannot be followed exactly counts as what it shows, and an indirect
// jump leads to all that it may.
static bool is_looked_through(const Graph *graph, NodeId node) {
    return !node_has(graph, node, NODE_FOREIGN) || graph->nodes.at[node].callee;
}

Effect node_effect(const Graph *graph, NodeId node, Caution caution) {
    const Block *block = node_block(graph, node);
    bool is_virtual = node_is_virtual(graph, node);
    if (is_virtual && specs_at(graph, node))
        return declared_effect(graph, specs_at(graph, node), caution >= ASSUME_WORST);
    if (node_has(graph, node, NODE_FORGETS))
        return (Effect){.kills = REGS_ALL};
    const Instruction *skip = block->kind == BLOCK_DATA ? skip_at(graph, node).instruction : NULL;
    if (skip) // what bit makes of A is of no use to anyone
        return (Effect){skip->mnemonic == OP_BIT && caution < ASSUME_WORST ? 0 : skip->reads,
                        skip->writes, .changes = skip->writes};
    if (runs_unknown_code(graph, node) && caution >= ASSUME_WORST)
        return (Effect){.reads = REGS_ALL, .changes = REGS_ALL};
    if (runs_unknown_code(graph, node) &&
        (caution == PLAIN_READS || !is_looked_through(graph, node)))
        return (Effect){.kills = REGS_ALL, .changes = REGS_ALL};
    if (caution == VISIBLE_READS && specs_at(graph, node))
        return (Effect){.reads = proc_parameter_registers(graph->program, specs_at(graph, node))};
    Effect total = {0};
    RegisterSet lasting = 0;
    for (uint32_t i = block->first; i < block->end && !is_virtual && block->kind == BLOCK_CODE;
         i++) {
        Effect effect = item_effect(graph, node, i);
        total.reads |= effect.reads & (RegisterSet)~total.kills;
        total.kills |= effect.kills;
        total.changes |= effect.changes;
        lasting |= lasting_changes(effect);
    }
    total.borrows = total.changes & (RegisterSet)~lasting;
    return total;
}

// The `changes` of node_effect, which a plain block has ready.
static RegisterSet node_changes(const Graph *graph, NodeId node, bool with_borrowed) {
    const Block *block = node_block(graph, node);
    // Whatever resumes it may have skipped the exit code of any proc on its way.
    if (node_switches(graph, node) & SWITCH_RETURNS_LATE)
        return REGS_TRACKED;
    if (!node_is_virtual(graph, node) && !block->is_intricate &&
        !node_has(graph, node, NODE_FORGETS) && !runs_unknown_code(graph, node))
        return block->changes;
    Effect effect = node_effect(graph, node, ASSUME_WORST);
    return with_borrowed ? effect.changes : lasting_changes(effect);
}

RegisterSet visible_changes(const Graph *graph, const Changes *changes, NodeId entry) {
    const Proc *proc = specs_at(graph, entry);
    RegisterSet all = changes->by_routine[graph->nodes.at[entry].routine];
    return proc ? all & (RegisterSet)~proc->preserves : all;
}

static RegisterSet inherited_changes(const Graph *graph, NodeId call, RegisterSet changes) {
    const Proc *proc = specs_at(graph, graph->nodes.at[call].callee);
    return proc ? changes & (RegisterSet)~proc->preserves : changes;
}

Changes find_changes(const Graph *graph, bool with_borrowed) {
    Changes changes = {ARENA_ARRAY(graph->arena, RegisterSet, graph->routines.count),
                       ARENA_ARRAY(graph->arena, RegisterSet, graph->program->procs.count)};
    for (NodeId node = 1; node < graph->nodes.count; node++) {
        if (graph->nodes.at[node].routine)
            changes.by_routine[graph->nodes.at[node].routine] |=
                node_changes(graph, node, with_borrowed);
    }
    spread_to_callers(graph, changes.by_routine, inherited_changes);
    for (NodeId node = 1; node < graph->blocks.blocks.count; node++)
        if (node_block(graph, node)->kind == BLOCK_ENTRY)
            changes.by_proc[node_block(graph, node)->proc] |=
                changes.by_routine[graph->nodes.at[node].routine];
    return changes;
}

void record_changes(const Graph *graph, const Changes *changes) {
    for (ProcId id = 1; id < graph->program->procs.count; id++) {
        const Proc *proc = &graph->program->procs.at[id];
        LinkedUnit *unit = &graph->link->units[proc->unit];
        // A dropped proc is not in the graph, so all we have is what as65 saw in it.
        unit->changes |= unit->kept ? changes->by_proc[id] : proc->changes;
    }
}
