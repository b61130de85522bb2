#include "ld65x/compile/loops/nest.h"

#include "ld65x/compile/whole/graft.h"

#include <string.h>
#include <sys/param.h>

// An instruction is looked at once for each loop round it, so these keep the time linear.
enum {
    GREATEST_HEIGHT = 5,
    LARGEST_LOOP = 2000,
};

// Leads the edges into `to` that are marked, by their index, through a new block.
static void gather_edges(IrFunction *function, BlockId to, const bool *is_marked) {
    Indexes old = ir_block(function, to)->predecessors;
    IrBuilder builder =
        start_block(function, 0, ir_value(function, ir_terminator(function, to))->where);
    for (uint32_t i = 0, count = count_phis(function, to); i < count; i++) {
        ValueId id = ir_block(function, to)->code.at[i];
        IrValue phi = *ir_value(function, id);
        ValueId joined = ir_add(&builder, IR_PHI, phi.width, NULL, 0), only = NO_VALUE;
        uint32_t kept = 0;
        for (uint32_t way = 0; way < old.count; way++)
            if (is_marked[way]) {
                only = !only || only == phi.operands[way] ? phi.operands[way] : joined;
                ir_add_operand(function, joined, phi.operands[way]);
            } else {
                phi.operands[kept++] = phi.operands[way];
            }
        ir_value(function, joined)->name = phi.name;
        if (only != joined) {
            ir_delete(function, joined);
            ir_block(function, builder.block)->code.count--;
        }
        phi.operands[kept] = only;
        ir_value(function, id)->operand_count = kept + 1;
    }
    ir_block(function, to)->predecessors.count = 0;
    for (uint32_t way = 0; way < old.count; way++) {
        BlockId from = old.at[way], target = is_marked[way] ? builder.block : to;
        VECTOR_PUSH(function->arena, &ir_block(function, target)->predecessors, from);
        FOR_EACH (successor, &ir_block(function, from)->successors)
            *successor = *successor == to ? target : *successor;
    }
    build_jump(&builder, to);
}

typedef enum {
    FROM_OUTSIDE,
    FROM_INSIDE,
    FROM_OWN_BLOCKS, // not those of inner loops
} Side;

// Gathers the edges into a block from one side of the loop, if there are at least so many. A block
// that is newer than the graph is outside.
static void gather_side(Arena *arena, IrFunction *function, const IrGraph *graph, BlockId first_new,
                        BlockId to, LoopId loop, Side side, uint32_t least) {
    const Indexes *from = &ir_block(function, to)->predecessors;
    bool *is_marked = ARENA_ARRAY(arena, bool, from->count);
    uint32_t count = 0;
    for (uint32_t way = 0; way < from->count; way++) {
        bool is_inside = from->at[way] < first_new && ir_loop_holds(graph, loop, from->at[way]);
        is_marked[way] = side == FROM_OWN_BLOCKS ? is_inside && graph->loop[from->at[way]] == loop
                                                 : is_inside == (side == FROM_INSIDE);
        count += is_marked[way];
    }
    if (count >= least)
        gather_edges(function, to, is_marked);
}

static void give_preheaders_and_latches(Arena *arena, IrFunction *function) {
    IrGraph graph = ir_graph(arena, function);
    BlockId first_new = function->blocks.count;
    for (LoopId loop = 1; loop < graph.loops.count; loop++) {
        BlockId header = graph.loops.at[loop].header;
        gather_side(arena, function, &graph, first_new, header, loop, FROM_OUTSIDE, 1);
        gather_side(arena, function, &graph, first_new, header, loop, FROM_INSIDE, 2);
        // An inner loop may lead straight back.
        BlockId latch = ir_block(function, header)->predecessors.at[0];
        if (latch < first_new && graph.loop[latch] != loop)
            ir_split_edge(function, latch, header);
    }
}

static void give_exits(Arena *arena, IrFunction *function, bool are_shared) {
    enum {
        MOST_SHARED = 16
    };
    IrGraph graph = ir_graph(arena, function);
    BlockId first_new = function->blocks.count;
    FOR_EACH (block, &graph.order) {
        LoopId loop = graph.loop[*block];
        for (uint32_t i = 0; loop && i < ir_block(function, *block)->successors.count; i++) {
            BlockId to = ir_block(function, *block)->successors.at[i];
            if (to >= first_new || ir_loop_holds(&graph, loop, to))
                continue;
            if (are_shared && ir_block(function, to)->predecessors.count <= MOST_SHARED)
                gather_side(arena, function, &graph, first_new, to, loop, FROM_OWN_BLOCKS, 1);
            else
                ir_split_edge(function, *block, to);
        }
    }
}

static void survey_block(Nest *nest, Loop *loop, BlockId block) {
    const IrFunction *function = nest->function;
    FOR_EACH (to, &ir_block(function, block)->successors)
        if (!loop_holds(nest, loop, *to) && ir_block(function, *to)->predecessors.at[0] == block)
            VECTOR_PUSH(nest->arena, &loop->exits, *to);
    loop->size += ir_block(function, block)->code.count;
    FOR_EACH (id, &ir_block(function, block)->code) {
        const IrValue *value = ir_value(function, *id);
        if (ir_is(value, IR_READS_MEMORY | IR_WRITES_MEMORY))
            VECTOR_PUSH(nest->arena, &loop->accesses, *id);
        if (value->op != IR_CALL)
            continue;
        FunctionId callee = direct_callee(nest->compilation, function, value);
        loop->has_calls = true;
        loop->has_recursion |=
            nest->owner->cycle &&
            (!callee || function_at(nest->compilation, callee)->cycle == nest->owner->cycle);
    }
}

static void list_loops(Nest *nest) {
    const IrGraph *graph = nest->graph;
    uint32_t *heights = ARENA_ARRAY(nest->arena, uint32_t, graph->loops.count);
    for (LoopId id = graph->loops.count; id-- > 1;) {
        LoopId parent = graph->loops.at[id].parent;
        heights[parent] = MAX(heights[parent], heights[id] + 1);
    }
    for (LoopId id = 1; id < graph->loops.count; id++) {
        IrLoop found = graph->loops.at[id];
        uint32_t count = found.end - found.first;
        Loop loop = {.id = id,
                     .header = found.header,
                     .blocks = {graph->order.at + found.first, count, count},
                     .height = heights[id]};
        if (loop.height > GREATEST_HEIGHT)
            continue;
        FOR_EACH (from, &ir_block(nest->function, loop.header)->predecessors)
            *(loop_holds(nest, &loop, *from) ? &loop.latch : &loop.preheader) = *from;
        FOR_EACH (block, &loop.blocks)
            survey_block(nest, &loop, *block);
        if (loop.size <= LARGEST_LOOP)
            VECTOR_PUSH(nest->arena, &nest->loops, loop);
    }
}

static void survey_values(Nest *nest) {
    const IrFunction *function = nest->function;
    nest->value_count = function->values.count;
    nest->block_count = function->blocks.count;
    nest->known = ARENA_ARRAY(nest->arena, Known, nest->value_count);
    nest->outlives = ARENA_ARRAY(nest->arena, bool, nest->value_count);
    for (ValueId id = 1; id < nest->value_count; id++)
        nest->known[id] = known_of(ir_value(function, id));
    FOR_EACH (block, &nest->graph->order)
        FOR_EACH (id, &ir_block(function, *block)->code) {
            const IrValue *value = ir_value(function, *id);
            nest->known[*id] = fold_known(function, value, nest->known);
            for (uint32_t i = 0; i < value->operand_count; i++) {
                LoopId home = nest->graph->loop[ir_value(function, value->operands[i])->block];
                nest->outlives[value->operands[i]] |=
                    home && !ir_loop_holds(nest->graph, home, *block);
            }
        }
}

void open_nest(Nest *nest, const Compilation *compilation, FunctionId id, bool shares_exits) {
    const Function *owner = function_at(compilation, id);
    *nest = (Nest){.arena = arena_create_within(owner->ir->arena),
                   .compilation = compilation,
                   .owner = owner,
                   .function = owner->ir,
                   .graph = &nest->rewriter.graph};
    give_preheaders_and_latches(nest->arena, nest->function);
    give_exits(nest->arena, nest->function, shares_exits);
    BlockId waiting = ir_new_block(nest->function);
    start_rewriter(&nest->rewriter, nest->arena, compilation, nest->function);
    nest->rewriter.builder.block = waiting;
    ir_estimate_frequencies(nest->function, nest->graph);
    survey_values(nest);
    list_loops(nest);
}

void close_nest(Nest *nest) {
    if (nest->twins.count)
        repair_ssa(nest->function, nest->twins.at, nest->twins.count);
    else
        ir_tidy(nest->function);
    arena_destroy(nest->arena);
}

const Ranges *nest_ranges(Nest *nest) {
    if (!nest->ranges)
        nest->ranges = find_ranges(nest->arena, nest->compilation, nest->function, nest->graph);
    return nest->ranges;
}

const Aliases *nest_aliases(Nest *nest) {
    if (!nest->aliases)
        nest->aliases = find_aliases(nest->arena, nest->compilation, nest->function);
    return nest->aliases;
}

float worth_in(const Nest *nest, BlockId block, float cycles) {
    return cycles * worth_of_cycle(nest->owner, frequency_of(nest, block));
}

Cost cost_of(const Nest *nest, ValueId id) {
    const IrValue *value = ir_value(nest->function, id);
    bool is_old = id < nest->value_count;
    for (uint32_t i = 0; i < value->operand_count; i++)
        is_old &= value->operands[i] < nest->value_count;
    if (!is_old || nest->known[id].knowledge || value->op == IR_COPY)
        return (Cost){0};
    return cost_of_instruction(nest->function, value, nest->known);
}

bool may_share_object(Nest *nest, ValueId a, ValueId b) {
    const Aliases *aliases = nest_aliases(nest);
    Footprint one = place_at(aliases, a, UNKNOWN_SIZE), other = place_at(aliases, b, UNKNOWN_SIZE);
    return places_may_overlap(aliases, &one, &other);
}

ValueId *phi_input(const IrFunction *function, ValueId phi, BlockId from) {
    const IrValue *value = ir_value(function, phi);
    return &value->operands[ir_predecessor_index(function, value->block, from)];
}

int leaving_side(const Nest *nest, const Loop *loop, BlockId block) {
    const BlockId *to = ir_block(nest->function, block)->successors.at;
    if (op_of(nest->function, ir_terminator(nest->function, block)) != IR_BRANCH ||
        loop_holds(nest, loop, to[0]) == loop_holds(nest, loop, to[1]))
        return -1;
    return loop_holds(nest, loop, to[0]);
}

static void put_at(Nest *nest, BlockId block, uint32_t position) {
    IrFunction *function = nest->function;
    Indexes *made = &ir_block(function, nest->rewriter.builder.block)->code;
    Indexes *code = &ir_block(function, block)->code;
    VECTOR_RESERVE(function->arena, code, made->count);
    memmove(code->at + position + made->count, code->at + position,
            sizeof(ValueId) * (code->count - position));
    FOR_EACH (id, made) {
        code->at[position++] = *id;
        ir_value(function, *id)->block = block;
    }
    code->count += made->count;
    nest->changed |= made->count;
    made->count = 0;
}

void put_at_start(Nest *nest, BlockId block) {
    put_at(nest, block, count_phis(nest->function, block));
}

void put_at_end(Nest *nest, BlockId block) {
    put_at(nest, block, ir_block(nest->function, block)->code.count - 1);
}

void put_before(Nest *nest, ValueId id) {
    BlockId block = ir_value(nest->function, id)->block;
    uint32_t position = 0;
    while (ir_block(nest->function, block)->code.at[position] != id)
        position++;
    put_at(nest, block, position);
}

void put_before_test(Nest *nest, BlockId block) {
    const Indexes *code = &ir_block(nest->function, block)->code;
    uint32_t position = code->count - 1;
    ValueId test = operand_of(nest->function, code->at[position], 0);
    if (position && code->at[position - 1] == test && op_of(nest->function, test) != IR_PHI)
        position--;
    put_at(nest, block, position);
}

void redefine(Nest *nest, ValueId original, ValueId with, BlockId block) {
    ValueId copy = IR_BUILD(&nest->rewriter.builder, IR_COPY, width_of(nest->function, with), with);
    put_at_start(nest, block);
    VECTOR_PUSH(nest->arena, &nest->twins, (Twin){original, copy});
}
