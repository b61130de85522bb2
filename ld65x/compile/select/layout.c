// The order of the blocks. Running on into the next saves a jump, or a cycle of a branch, so blocks
// are joined into chains along the edges where that saves most.
#include "common/sort.h"
#include "ld65x/compile/select/pieces.h"

enum {
    NO_PIECE = UINT32_MAX,
    SAFE_REACH = 120, // of a branch, by the guessed sizes
};

typedef struct {
    uint32_t from, to;
    float gain;
} Joint;

typedef struct {
    const Selector *selector;
    Pieces *pieces;
    VECTOR(Joint) joints;
    uint32_t *next, *previous; // in its chain
    uint32_t *other_end;       // of the chain that it begins or ends
    uint32_t *places;          // in the final order
    bool *is_reached;
    bool *is_tight; // by LoopId: no chain goes on past its end, so its blocks stay together
} Arrangement;

static float worth_at(const Arrangement *arrangement, float frequency) {
    const Selector *selector = arrangement->selector;
    return worth_of_cycle(function_at(selector->compilation, selector->id), frequency);
}

static bool only_returns(const Piece *piece) {
    return piece->ending == IR_RETURN && !piece->block.code.count && !piece->way_out;
}

// Leads each edge past blocks that only jump, and returns at once where that is all that is left.
void shorten_edges(Pieces *pieces) {
    FOR_EACH (piece, pieces) {
        FOR_EACH (to, &piece->successors)
            for (int hops = 0;
                 hops < 8 && pieces->at[*to].ending == IR_JUMP && !pieces->at[*to].block.code.count;
                 hops++)
                *to = pieces->at[*to].successors.at[0];
        if (piece->ending == IR_BRANCH && piece->successors.at[0] == piece->successors.at[1]) {
            piece->ending = IR_JUMP;
            piece->successors.count = 1;
        }
        if (piece->ending == IR_JUMP && only_returns(&pieces->at[piece->successors.at[0]]) &&
            piece->block.code.count) {
            piece->ending = IR_RETURN;
            piece->successors.count = 0;
        }
    }
}

static void list_joints(Arrangement *arrangement) {
    Arena *arena = arrangement->selector->arena;
    Indexes pending = {0};
    VECTOR_PUSH(arena, &pending, 0);
    arrangement->is_reached[0] = true;
    for (uint32_t done = 0; done < pending.count; done++) {
        uint32_t from = pending.at[done];
        const Piece *piece = &arrangement->pieces->at[from];
        for (uint32_t i = 0; i < piece->successors.count; i++) {
            uint32_t to = piece->successors.at[i];
            if (!arrangement->is_reached[to])
                VECTOR_PUSH(arena, &pending, to);
            arrangement->is_reached[to] = true;
            float runs = piece->block.frequency, gain = JMP_SIZE + 3 * worth_at(arrangement, runs);
            // A branch that runs on into neither successor needs a jump to the rarer.
            if (piece->ending == IR_BRANCH) {
                float share = i ? 1 - piece->first_share : piece->first_share;
                float rarer = share < 0.5F ? share : 1 - share;
                bool goes_back = to < arrangement->selector->graph.order.count &&
                                 arrangement->pieces->at[to].position <= piece->position;
                gain = goes_back ? 0 : 2.5F + worth_at(arrangement, runs * (share + rarer));
            }
            if (piece->ending != IR_DISPATCH && to && !arrangement->pieces->at[to].way_out)
                VECTOR_PUSH(arena, &arrangement->joints, (Joint){from, to, gain});
        }
    }
}

static LoopId loop_of(const Arrangement *arrangement, uint32_t piece) {
    const IrGraph *graph = &arrangement->selector->graph;
    return graph->loop[graph->order.at[arrangement->pieces->at[piece].position]];
}

static bool loop_has(const Arrangement *arrangement, LoopId id, uint32_t piece) {
    const IrLoop *loop = &arrangement->selector->graph.loops.at[id];
    uint32_t position = arrangement->pieces->at[piece].position;
    return position >= loop->first && position < loop->end;
}

static bool leaves_tight_loop(const Arrangement *arrangement, Joint joint) {
    const IrGraph *graph = &arrangement->selector->graph;
    for (LoopId loop = loop_of(arrangement, joint.from);
         loop && !loop_has(arrangement, loop, joint.to); loop = graph->loops.at[loop].parent)
        if (arrangement->is_tight[loop])
            return true;
    return false;
}

static uint64_t gain_key(const void *context, uint32_t index) {
    return UINT64_MAX - (uint64_t)(((const Arrangement *)context)->joints.at[index].gain * 1024);
}

static void form_chains(Arrangement *arrangement) {
    Arena *arena = arrangement->selector->arena;
    for (uint32_t i = 0; i < arrangement->pieces->count; i++) {
        arrangement->next[i] = arrangement->previous[i] = NO_PIECE;
        arrangement->other_end[i] = i;
    }
    Indexes order = {0};
    for (uint32_t i = 0; i < arrangement->joints.count; i++)
        VECTOR_PUSH(arena, &order, i);
    sort_by_key(arena, &order, gain_key, arrangement);
    FOR_EACH (index, &order) {
        Joint joint = arrangement->joints.at[*index];
        if (arrangement->next[joint.from] != NO_PIECE ||
            arrangement->previous[joint.to] != NO_PIECE ||
            arrangement->other_end[joint.from] == joint.to || leaves_tight_loop(arrangement, joint))
            continue;
        uint32_t head = arrangement->other_end[joint.from], tail = arrangement->other_end[joint.to];
        arrangement->next[joint.from] = joint.to;
        arrangement->previous[joint.to] = joint.from;
        arrangement->other_end[head] = tail;
        arrangement->other_end[tail] = head;
    }
}

static uint64_t position_key(const void *context, uint32_t index) {
    return ((const Pieces *)context)->at[index].position;
}

Indexes pieces_by_position(const Selector *selector, const Pieces *pieces) {
    Indexes order = {0};
    for (uint32_t i = 0; i < pieces->count; i++)
        VECTOR_PUSH(selector->arena, &order, i);
    sort_by_key(selector->arena, &order, position_key, pieces);
    return order;
}

// Chains keep the order of the source, which keeps most branches short.
static Indexes order_pieces(Arrangement *arrangement) {
    Indexes all = pieces_by_position(arrangement->selector, arrangement->pieces), order = {0};
    form_chains(arrangement);
    FOR_EACH (piece, &all)
        arrangement->places[*piece] = NO_PIECE;
    FOR_EACH (piece, &all) {
        if (!arrangement->is_reached[*piece] || arrangement->pieces->at[*piece].way_out ||
            arrangement->places[*piece] != NO_PIECE)
            continue;
        uint32_t i = *piece;
        while (arrangement->previous[i] != NO_PIECE)
            i = arrangement->previous[i];
        for (; i != NO_PIECE; i = arrangement->next[i]) {
            arrangement->places[i] = order.count;
            VECTOR_PUSH(arrangement->selector->arena, &order, i);
        }
    }
    return order;
}

// By piece: about where it begins.
static uint32_t *guess_offsets(const Arrangement *arrangement, const Indexes *order) {
    uint32_t *offsets =
                 ARENA_ARRAY(arrangement->selector->arena, uint32_t, arrangement->pieces->count),
             offset = 0;
    FOR_EACH (index, order) {
        const Piece *piece = &arrangement->pieces->at[*index];
        offsets[*index] = offset;
        FOR_EACH (instruction, &piece->block.code)
            offset += likely_size(instruction);
        if (arrangement->next[*index] == NO_PIECE)
            offset += JMP_SIZE;
        else if (piece->ending == IR_BRANCH)
            offset += SHORT_BRANCH_SIZE;
    }
    return offsets;
}

// A branch that cannot reach needs a jump. If it spans code that is not its loop's, that can be
// helped. True if it found such a loop.
static bool tighten_loops(Arrangement *arrangement, const Indexes *order) {
    const uint32_t *offsets = guess_offsets(arrangement, order);
    bool has_found = false;
    for (uint32_t place = 0; place + 1 < order->count; place++) {
        uint32_t from = order->at[place];
        const Piece *piece = &arrangement->pieces->at[from];
        for (uint32_t i = 0; i < piece->successors.count && piece->ending == IR_BRANCH; i++) {
            uint32_t to = piece->successors.at[i], end = offsets[order->at[place + 1]];
            LoopId loop = loop_of(arrangement, from);
            if ((offsets[to] > end ? offsets[to] - end : end - offsets[to]) < SAFE_REACH || !loop ||
                !loop_has(arrangement, loop, to) || arrangement->is_tight[loop])
                continue;
            uint32_t other = arrangement->places[to], step = other > place ? 1 : UINT32_MAX;
            for (uint32_t k = place, seen = 0; k != other && seen < SAFE_REACH; k += step, seen++)
                if (!loop_has(arrangement, loop, order->at[k]))
                    arrangement->is_tight[loop] = has_found = true;
        }
    }
    return has_found;
}

static Mnemonic opposite_branch(const Selector *selector, Mnemonic branch) {
    return INSTRUCTIONS[branch_inverted(selector->encodings.ids[branch][MODE_RELATIVE])].mnemonic;
}

static void end_block(const Arrangement *arrangement, const Piece *piece, uint32_t next,
                      MachineBlock *block) {
    Arena *arena = arrangement->selector->compilation->arena;
    const uint32_t *to = piece->successors.at;
    MachineInstruction last = {MACHINE_INSTRUCTION, OP_JMP, MODE_ABS, TARGET_BLOCK,
                               .where = piece->where};
    if (piece->ending == IR_BRANCH) {
        bool is_inverted = to[0] == next || (to[1] != next && piece->first_share < 0.5F);
        MachineInstruction branch = last;
        branch.mnemonic = is_inverted
                              ? (uint8_t)opposite_branch(arrangement->selector, piece->branch)
                              : piece->branch;
        branch.mode = MODE_RELATIVE;
        branch.operand.symbol = arrangement->places[to[is_inverted]];
        VECTOR_PUSH(arena, &block->code, branch);
        to += !is_inverted;
    }
    if (piece->ending == IR_BRANCH || piece->ending == IR_JUMP) {
        if (*to == next)
            return;
        last.operand.symbol = arrangement->places[*to];
        if (only_returns(&arrangement->pieces->at[*to])) {
            last = (MachineInstruction){MACHINE_RETURN, OP_RTS, .where = piece->where};
        } else if (piece->ending == IR_BRANCH || piece->sure_branch) {
            last.mnemonic = piece->ending == IR_JUMP
                                ? piece->sure_branch
                                : (uint8_t)opposite_branch(arrangement->selector,
                                                           VECTOR_LAST(&block->code).mnemonic);
            last.mode = MODE_RELATIVE;
            VECTOR_PUSH(arena, &block->code, last);
            last = (MachineInstruction){MACHINE_UNREACHABLE, .where = piece->where};
        }
    } else if (piece->ending == IR_DISPATCH) {
        last = (MachineInstruction){MACHINE_DISPATCH, OP_JMP, .where = piece->where};
        FOR_EACH (entry, piece->cases)
            VECTOR_PUSH(arena, &block->table, arrangement->places[to[entry->successor]]);
    } else if (piece->ending == IR_RETURN && block->code.count &&
               VECTOR_LAST(&block->code).kind == MACHINE_CALL) {
        VECTOR_LAST(&block->code).mnemonic = OP_JMP;
        return;
    } else {
        last =
            (MachineInstruction){piece->ending == IR_RETURN ? MACHINE_RETURN : MACHINE_UNREACHABLE,
                                 OP_RTS, .where = piece->where};
    }
    VECTOR_PUSH(arena, &block->code, last);
}

MachineCode lay_out(const Selector *selector, Pieces *pieces) {
    Arena *arena = selector->arena, *lasting = selector->compilation->arena;
    Arrangement arrangement = {selector,
                               pieces,
                               .next = ARENA_ARRAY(arena, uint32_t, pieces->count),
                               .previous = ARENA_ARRAY(arena, uint32_t, pieces->count),
                               .other_end = ARENA_ARRAY(arena, uint32_t, pieces->count),
                               .places = ARENA_ARRAY(arena, uint32_t, pieces->count),
                               .is_reached = ARENA_ARRAY(arena, bool, pieces->count)};
    list_joints(&arrangement);
    arrangement.is_tight = ARENA_ARRAY(arena, bool, selector->graph.loops.count);
    Indexes order = order_pieces(&arrangement);
    for (int round = 0; round < 2 && tighten_loops(&arrangement, &order); round++)
        order = order_pieces(&arrangement);
    uint32_t last = NO_PIECE;
    for (uint32_t i = 0; i < pieces->count; i++) {
        if (pieces->at[i].way_out)
            arrangement.places[i] = order.count + pieces->at[i].way_out - 1;
        last = pieces->at[i].way_out == 1 ? i : last;
    }
    MachineCode code = {0};
    FOR_EACH (index, &order) {
        const Piece *piece = &pieces->at[*index];
        MachineBlock block = {.frequency = piece->block.frequency};
        VECTOR_RESERVE(lasting, &block.code, piece->block.code.count + 2);
        FOR_EACH (instruction, &piece->block.code)
            VECTOR_PUSH(lasting, &block.code, *instruction);
        end_block(&arrangement, piece, index + 1 < order.at + order.count ? index[1] : last,
                  &block);
        VECTOR_PUSH(lasting, &code, block);
    }
    return code;
}
