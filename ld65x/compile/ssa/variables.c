// A variable may need a phi wherever the blocks that define it cease to dominate, which is their
// iterated dominance frontier (Cytron and others). A phi there is made only once something asks for
// it, so none is dead.
#include "ld65x/compile/ssa/variables.h"

#include "ld65x/compile/ssa/patterns.h"
#include "ld65x/compile/ssa/scopes.h"

#include <string.h>

// A block in which a variable gets a new value.
typedef struct {
    BlockId block;
    bool is_join;
    ValueId phi;  // once it is made
    ValueId last; // or NO_VALUE if the block only joins
} Definition;

typedef struct {
    unsigned width;
    const char *name;
    BlockId home;
    Indexes definitions;
    Scopes scopes; // made at the first question
} Variable;

typedef struct {
    VariableId variable;
    ValueId phi;
} NewPhi;

struct Variables {
    Arena *arena;
    IrFunction *function;
    const IrGraph *graph;
    Indexes *frontiers; // by BlockId
    uint32_t *found;    // by BlockId: its Definition, while one variable is being settled
    VECTOR(Variable) all;
    VECTOR(Definition) definitions;
    VECTOR(NewPhi) phis;
};

static Indexes *find_frontiers(Arena *arena, const IrFunction *function, const IrGraph *graph) {
    Indexes *frontiers = ARENA_ARRAY(arena, Indexes, function->blocks.count);
    FOR_EACH (join, &graph->order)
        FOR_EACH (from, &ir_block(function, *join)->predecessors)
            for (BlockId at = *from; graph->entered[at] && at != graph->dominator[*join];
                 at = graph->dominator[at]) {
                if (frontiers[at].count && VECTOR_LAST(&frontiers[at]) == *join)
                    break;
                VECTOR_PUSH(arena, &frontiers[at], *join);
            }
    return frontiers;
}

Variables *start_variables(Arena *arena, IrFunction *function, const IrGraph *graph) {
    Variables *variables = ARENA_NEW(arena, Variables);
    *variables = (Variables){.arena = arena, .function = function, .graph = graph};
    VECTOR_PUSH(arena, &variables->all, (Variable){0});
    VECTOR_PUSH(arena, &variables->definitions, (Definition){0});
    return variables;
}

VariableId new_variable(Variables *variables, unsigned width, const char *name) {
    VECTOR_PUSH(variables->arena, &variables->all, (Variable){.width = width, .name = name});
    return variables->all.count - 1;
}

void confine_variable(Variables *variables, VariableId variable, BlockId home) {
    variables->all.at[variable].home = home;
}

void set_variable_at_end(Variables *variables, VariableId variable, BlockId block, ValueId value) {
    VECTOR_PUSH(variables->arena, &variables->all.at[variable].definitions,
                variables->definitions.count);
    VECTOR_PUSH(variables->arena, &variables->definitions,
                (Definition){.block = block, .last = value});
}

static void settle(Variables *variables, Variable *variable) {
    Arena *arena = variables->arena;
    const IrGraph *graph = variables->graph;
    if (!variables->frontiers) {
        variables->frontiers = find_frontiers(arena, variables->function, graph);
        variables->found = ARENA_ARRAY(arena, uint32_t, variables->function->blocks.count);
    }
    uint32_t *found = variables->found;
    Scopes *scopes = &variable->scopes;
    FOR_EACH (index, &variable->definitions) {
        BlockId block = variables->definitions.at[*index].block;
        if (!found[block] && graph->entered[block])
            VECTOR_PUSH(arena, scopes, (Scope){.block = block});
        found[block] = graph->entered[block] ? *index : 0;
    }
    for (uint32_t i = 0; i < scopes->count; i++)
        FOR_EACH (join, &variables->frontiers[scopes->at[i].block]) {
            if (variable->home &&
                (*join == variable->home || !ir_dominates(graph, variable->home, *join)))
                continue;
            if (!found[*join]) {
                found[*join] = variables->definitions.count;
                VECTOR_PUSH(arena, &variables->definitions, (Definition){.block = *join});
                VECTOR_PUSH(arena, scopes, (Scope){.block = *join});
            }
            variables->definitions.at[found[*join]].is_join = true;
        }
    FOR_EACH (scope, scopes) {
        scope->said = found[scope->block];
        found[scope->block] = 0;
    }
    nest_scopes(scopes, graph);
}

static ValueId phi_of(Variables *variables, VariableId id, Definition *definition) {
    if (!definition->phi) {
        IrFunction *function = variables->function;
        const Variable *variable = &variables->all.at[id];
        const Indexes *code = &ir_block(function, definition->block)->code;
        IrValue phi = {.op = IR_PHI,
                       .width = (uint8_t)variable->width,
                       .block = definition->block,
                       .where =
                           code->count ? ir_value(function, code->at[0])->where : function->where,
                       .name = variable->name};
        definition->phi = function->values.count;
        VECTOR_PUSH(function->arena, &function->values, phi);
        VECTOR_PUSH(variables->arena, &variables->phis, (NewPhi){id, definition->phi});
    }
    return definition->phi;
}

static ValueId look_up(Variables *variables, VariableId id, BlockId block, bool is_on_entry) {
    Variable *variable = &variables->all.at[id];
    if (!variable->scopes.count)
        settle(variables, variable);
    const Scope *scope = scope_around(&variable->scopes, variables->graph, block);
    if (scope && scope->block == block && is_on_entry) {
        if (variables->definitions.at[scope->said].is_join)
            return phi_of(variables, id, &variables->definitions.at[scope->said]);
        scope = scope->outer;
    }
    if (!scope)
        return ir_undefined(variables->function, variable->width);
    Definition *definition = &variables->definitions.at[scope->said];
    return definition->last ? definition->last : phi_of(variables, id, definition);
}

ValueId variable_on_entry(Variables *variables, VariableId variable, BlockId block) {
    return look_up(variables, variable, block, true);
}

ValueId variable_on_exit(Variables *variables, VariableId variable, BlockId block) {
    return look_up(variables, variable, block, false);
}

void finish_variables(Variables *variables) {
    IrFunction *function = variables->function;
    if (!variables->phis.count)
        return;
    Indexes *added = ARENA_ARRAY(variables->arena, Indexes, function->blocks.count);
    for (uint32_t i = 0; i < variables->phis.count; i++) {
        NewPhi made = variables->phis.at[i];
        BlockId block = ir_value(function, made.phi)->block;
        FOR_EACH (from, &ir_block(function, block)->predecessors)
            ir_add_operand(function, made.phi, variable_on_exit(variables, made.variable, *from));
        VECTOR_PUSH(variables->arena, &added[block], made.phi);
    }
    for (BlockId block = ENTRY_BLOCK; block < function->blocks.count; block++) {
        Indexes *code = &ir_block(function, block)->code;
        uint32_t count = added[block].count;
        if (!count)
            continue;
        VECTOR_RESERVE(function->arena, code, count);
        memmove(code->at + count, code->at, sizeof(ValueId) * code->count);
        memcpy(code->at, added[block].at, sizeof(ValueId) * count);
        code->count += count;
    }
    variables->phis.count = 0;
}

static void repair_uses(Variables *variables, const VariableId *variable_of, ValueId user) {
    IrFunction *function = variables->function;
    IrValue value = *ir_value(function, user);
    for (uint32_t i = 0; i < value.operand_count; i++) {
        VariableId variable = variable_of[value.operands[i]];
        if (variable && value.op == IR_PHI)
            value.operands[i] = variable_on_exit(
                variables, variable, ir_block(function, value.block)->predecessors.at[i]);
        else if (variable && ir_value(function, value.operands[i])->block != value.block)
            value.operands[i] = variable_on_entry(variables, variable, value.block);
    }
}

void repair_ssa(IrFunction *function, const Twin *twins, uint32_t count) {
    Arena *scratch = arena_create_within(function->arena);
    IrGraph graph = ir_graph(scratch, function);
    Variables *variables = start_variables(scratch, function, &graph);
    VariableId *variable_of = ARENA_ARRAY(scratch, VariableId, function->values.count);
    for (uint32_t i = 0; i < count; i++) {
        const Twin *twin = &twins[i];
        const IrValue *original = ir_value(function, twin->original);
        VariableId *variable = &variable_of[twin->original];
        if (!*variable) {
            *variable = new_variable(variables, original->width, original->name);
            set_variable_at_end(variables, *variable, original->block, twin->original);
        }
        set_variable_at_end(variables, *variable, ir_value(function, twin->twin)->block,
                            twin->twin);
    }
    FOR_EACH (block, &graph.order)
        FOR_EACH (id, &ir_block(function, *block)->code)
            repair_uses(variables, variable_of, *id);
    finish_variables(variables);
    arena_destroy(scratch);
    ir_tidy(function);
}
