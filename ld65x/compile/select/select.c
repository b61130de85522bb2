#include "ld65x/compile/select/select.h"

#include "ld65x/compile/bytes/bytes.h"
#include "ld65x/compile/select/pieces.h"
#include "ld65x/compile/select/search.h"
#include "ld65x/program/options.h"
#include "ld65x/program/target.h"

// Appends the instructions of a path, which its trail has from the last to the first.
static void append_path(Walk *walk, Piece *piece, const Path *path) {
    Selector *selector = walk->search.selector;
    const Footprint *trail = walk->search.trail.at;
    Indexes made = {0};
    bool is_confirmed = false;
    for (uint32_t i = path->last; i; i = trail[i].before) {
        if (trail[i].kind < WAITING_STORE || (trail[i].kind == WAITING_STORE && is_confirmed))
            VECTOR_PUSH(selector->arena, &made, i);
        if (trail[i].kind >= WAITING_STORE)
            is_confirmed = trail[i].kind == CONFIRMATION;
    }
    while (made.count) {
        const Footprint *step = &trail[made.at[--made.count]];
        const IrValue *value = value_at(selector, step->step);
        Site site = settle_site(selector, step->site);
        MachineInstruction instruction = {step->kind == WAITING_STORE ? MACHINE_INSTRUCTION
                                                                      : step->kind,
                                          step->mnemonic,
                                          site.mode,
                                          site.target,
                                          site.is_volatile,
                                          site.operand,
                                          step->kind == MACHINE_CALL ? value->index : NO_VALUE,
                                          value->where.origin ? value->where : piece->where};
        VECTOR_PUSH(selector->arena, &piece->block.code, instruction);
    }
    VECTOR_RELEASE(selector->arena, &made);
}

static Piece piece_of_block(Walk *walk, BlockId id, const Passage *passage) {
    const Selector *selector = walk->search.selector;
    const IrValue *end = value_at(selector, ir_terminator(selector->ir, id));
    Piece piece = {{.frequency = ir_block(selector->ir, id)->frequency},
                   .ending = end->op,
                   .position = selector->graph.position[id],
                   .where = end->where.origin ? end->where : selector->ir->where,
                   .cases = ir_has_cases(end) ? end->cases : NULL};
    if (end->op == IR_BRANCH) {
        IrOp test = value_at(selector, end->operands[0])->op;
        piece.branch = test == IR_CARRY ? OP_BCS : test == IR_NOT_EQUAL ? OP_BNE : OP_BMI;
        piece.branch = passage->exit.branch ? passage->exit.branch : piece.branch;
        piece.first_share = ir_edge_share(selector->ir, &selector->graph, id, 0);
    }
    // The search kept only the states, so the way between them is found again.
    enter_block(walk, id, passage->width);
    const Path *path = walk_block(walk, &passage->entry)->paths;
    while (!states_are_equal(&path->state, &passage->exit))
        path++;
    append_path(walk, &piece, path);
    return piece;
}

// A fragment does not return. It goes to one of two empty pieces, which come last.
static void add_ways_out(const Selector *selector, Pieces *pieces) {
    uint32_t first = pieces->count;
    for (uint32_t i = 0; i < WAYS_OUT; i++)
        VECTOR_PUSH(selector->arena, pieces,
                    (Piece){.ending = IR_RETURN,
                            .position = selector->graph.order.count - 1,
                            .way_out = (uint8_t)(i + 1)});
    FOR_EACH (id, &selector->graph.order) {
        Piece *piece = &pieces->at[selector->graph.position[*id]];
        if (piece->ending == IR_RETURN) {
            piece->ending = IR_JUMP;
            VECTOR_PUSH(selector->arena, &piece->successors,
                        first + value_at(selector, ir_terminator(selector->ir, *id))->index);
        }
    }
}

static Pieces make_pieces(Walk *walk, const Passage *passages) {
    const Selector *selector = walk->search.selector;
    const IrGraph *graph = &selector->graph;
    Pieces pieces = {0};
    VECTOR_RESERVE(selector->arena, &pieces, graph->order.count);
    pieces.count = graph->order.count;
    FOR_EACH (id, &graph->order) {
        Piece piece = piece_of_block(walk, *id, &passages[*id]);
        for (uint32_t i = 0; i < ir_block(selector->ir, *id)->successors.count; i++) {
            Edge edge = describe_edge(selector, *id, i);
            Path path =
                cross_edge(&walk->search, &edge, &passages[*id].exit, &passages[edge.to].entry);
            uint32_t to = graph->position[edge.to];
            if (piece.ending == IR_JUMP) {
                append_path(walk, &piece, &path);
            } else if (path.last) {
                Piece bridge = {{.frequency = edge.frequency},
                                .ending = IR_JUMP,
                                .position = piece.position,
                                .where = piece.where};
                append_path(walk, &bridge, &path);
                VECTOR_PUSH(selector->arena, &bridge.successors, to);
                to = pieces.count;
                VECTOR_PUSH(selector->arena, &pieces, bridge);
            }
            VECTOR_PUSH(selector->arena, &piece.successors, to);
        }
        pieces.at[piece.position] = piece;
    }
    if (selector->surroundings)
        add_ways_out(selector, &pieces);
    return pieces;
}

// Says what the code changes, and how much it needs of each storage.
static void sum_up(const Selector *selector, Function *function) {
    function->convention.changes = 0;
    FOR_EACH (block, &function->code) {
        FOR_EACH (instruction, &block->code) {
            function->convention.changes |= changes_of(selector, instruction);
            if (instruction->kind == MACHINE_INSTRUCTION)
                function->cost += (float)likely_size(instruction) +
                                  worth_of_cycle(function, block->frequency) *
                                      (float)facts_of(selector, instruction)->cycles;
            if (instruction->target != TARGET_STORAGE || instruction->mode == MODE_IMMEDIATE)
                continue;
            Storage *storage = &selector->compilation->storage.at[instruction->operand.symbol];
            storage->weight +=
                block->frequency * (function->frequency > 0 ? function->frequency : 1);
            storage->needs_zeropage |=
                instruction->mode == MODE_ZP_INDIRECT_Y || instruction->mode == MODE_ZP_INDIRECT;
        }
    }
}

// What a loop needs done once must have a block to stand in. True if it added any.
static bool add_preheaders(IrFunction *ir, const IrGraph *graph) {
    uint32_t count = ir->blocks.count;
    for (LoopId loop = 1; loop < graph->loops.count; loop++) {
        BlockId header = graph->loops.at[loop].header, above = graph->dominator[header];
        const Indexes *to = &ir_block(ir, above)->successors;
        if (to->count == 2 && (to->at[0] == header || to->at[1] == header))
            ir_split_edge(ir, above, header);
    }
    return ir->blocks.count > count;
}

static void begin_selecting(Selector *selector) {
    Compilation *compilation = selector->compilation;
    if (!compilation->size)
        FOR_EACH (function, &compilation->functions)
            for (BlockId id = ENTRY_BLOCK; function->ir && id < function->ir->blocks.count; id++)
                compilation->size += ir_block(function->ir, id)->code.count;
    selector->ir = split_into_bytes(selector->arena, compilation, selector->id);
    selector->graph = ir_graph(selector->arena, selector->ir);
    if (add_preheaders(selector->ir, &selector->graph))
        selector->graph = ir_graph(selector->arena, selector->ir);
    ir_estimate_frequencies(selector->ir, &selector->graph);
    encodings_init(&selector->encodings, selector->ir->cpu);
    if (!has_indexed_rol(compilation->link))
        selector->encodings.ids[OP_ROL][MODE_ABS_X] = NO_INSTRUCTION;
    const Function *function = function_at(compilation, selector->id);
    selector->convention = function->convention;
    selector->surroundings = function->surroundings;
    selector->calls = ARENA_ARRAY(selector->arena, Convention, function->ir->values.count);
    FOR_EACH (value, &selector->ir->values)
        if (value->op == IR_CALL)
            selector->calls[value->index] =
                convention_of_call(compilation, selector->id, value->index);
    survey_memory(selector);
}

void select_code(Compilation *compilation, FunctionId id) {
    Arena *arena = arena_create_within(compilation->arena);
    Selector selector = {compilation, id, .arena = arena};
    begin_selecting(&selector);
    prepare_operations(&selector);
    const uint32_t *uses = ir_count_uses(arena, selector.ir);
    uint32_t *indexes = ARENA_ARRAY(arena, uint32_t, selector.ir->values.count);
    FOR_EACH (block, &selector.graph.order)
        schedule_block(&selector, *block, uses, indexes);
    if (selector.ir->level != LEVEL_NONE)
        reread_arrays(&selector);
    find_lives(&selector);
    FOR_EACH (block, &selector.graph.order)
        selector.blocks[*block].worth =
            worth_of_cycle(function_at(compilation, id), ir_block(selector.ir, *block)->frequency);
    choose_homes(&selector);

    Walk *walk = ARENA_NEW(arena, Walk);
    walk->search =
        (Search){&selector, .last_use = ARENA_ARRAY(arena, uint32_t, selector.ir->values.count)};
    Pieces pieces = make_pieces(walk, choose_passages(walk));
    shorten_edges(&pieces);
    if (selector.ir->level != LEVEL_NONE) {
        use_known_values(&selector, &pieces);
        fuse_instructions(&selector, &pieces, remove_idle_instructions(&selector, &pieces));
        shorten_edges(&pieces);
        share_tails(&selector, &pieces);
        find_sure_branches(&selector, &pieces);
    }
    Function *function = function_at(compilation, id);
    function->code = lay_out(&selector, &pieces);
    sum_up(&selector, function);
    if (compilation->link->options->dump_after)
        function->bytes = ir_clone_function(compilation->arena, selector.ir);
    arena_destroy(arena);
}
