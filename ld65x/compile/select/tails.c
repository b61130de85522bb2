// Blocks that go to the same place often end in the same instructions. One of them can keep those,
// and the others jump to them, which costs no time where they had to jump anyway.
#include "ld65x/compile/select/pieces.h"

enum {
    MOST_RIVALS = 12, // that each piece is compared with
};

typedef struct {
    uint32_t length, bytes;
} Tail;

// It does not begin with an instruction that a branch before it may skip.
static Tail common_tail(const Piece *one, const Piece *other) {
    const MachineInstruction *left = one->block.code.at, *right = other->block.code.at;
    Tail tail = {0}, whole = {0};
    for (uint32_t i = one->block.code.count, k = other->block.code.count; i-- && k--;) {
        if (!instructions_are_equal(&left[i], &right[k]) ||
            (left[i].kind == MACHINE_CALL && left[i].mode == MODE_ABS_INDIRECT))
            break;
        tail.length++;
        tail.bytes += likely_size(&left[i]);
        if (!(i && left[i - 1].target == TARGET_SKIP) && !(k && right[k - 1].target == TARGET_SKIP))
            whole = tail;
    }
    return whole;
}

static void cut_and_jump(const Selector *selector, Piece *piece, uint32_t length, uint32_t to) {
    piece->block.code.count -= length;
    piece->ending = IR_JUMP;
    piece->successors = (Indexes){0};
    VECTOR_PUSH(selector->arena, &piece->successors, to);
}

// Gives the piece that now holds the tail.
static uint32_t share_tail(const Selector *selector, Pieces *pieces, uint32_t keeper,
                           uint32_t loser, uint32_t length) {
    uint32_t holder = keeper;
    Piece tail = pieces->at[keeper];
    if (length < tail.block.code.count || !keeper) {
        const MachineInstruction *first = &tail.block.code.at[tail.block.code.count - length];
        tail.block.code = (__typeof__(tail.block.code)){0};
        for (uint32_t i = 0; i < length; i++)
            VECTOR_PUSH(selector->arena, &tail.block.code, first[i]);
        holder = pieces->count;
        VECTOR_PUSH(selector->arena, pieces, tail);
        cut_and_jump(selector, &pieces->at[keeper], length, holder);
    }
    pieces->at[holder].block.frequency += pieces->at[loser].block.frequency;
    cut_and_jump(selector, &pieces->at[loser], length, holder);
    return holder;
}

// Sharing with a piece that returns takes a jump in place of its rts.
static bool is_worth_sharing(const Selector *selector, const Piece *loser, Tail tail) {
    float worth =
        worth_of_cycle(function_at(selector->compilation, selector->id), loser->block.frequency);
    return (float)tail.bytes >
           (loser->ending == IR_RETURN ? JMP_SIZE - 1 + 3 * worth : 1.5F * worth);
}

// The rarer of two gives up its tail. What is left of both may share more with others.
static void share_among(const Selector *selector, Pieces *pieces, Indexes *ends) {
    for (uint32_t i = 1; i < ends->count; i++) {
        Tail best = {0};
        uint32_t rival = 0;
        for (uint32_t k = i > MOST_RIVALS ? i - MOST_RIVALS : 0; k < i; k++) {
            Tail tail = ends->at[k] == UINT32_MAX
                            ? (Tail){0}
                            : common_tail(&pieces->at[ends->at[k]], &pieces->at[ends->at[i]]);
            if (tail.bytes > best.bytes) {
                best = tail;
                rival = k;
            }
        }
        uint32_t keeper = ends->at[rival], loser = ends->at[i];
        if (best.bytes && pieces->at[loser].block.frequency > pieces->at[keeper].block.frequency) {
            keeper = loser;
            loser = ends->at[rival];
        }
        if (best.bytes && is_worth_sharing(selector, &pieces->at[loser], best)) {
            ends->at[i] = share_tail(selector, pieces, keeper, loser, best.length);
            ends->at[rival] = UINT32_MAX;
        }
    }
}

void share_tails(const Selector *selector, Pieces *pieces) {
    enum {
        ROUNDS = 2
    };
    for (int round = 0; round < ROUNDS; round++) {
        // By the piece that they jump to; nothing jumps to the first, so it has those that return.
        uint32_t count = pieces->count;
        Indexes *ends = ARENA_ARRAY(selector->arena, Indexes, count);
        for (uint32_t id = 0; id < count; id++) {
            const Piece *piece = &pieces->at[id];
            if (piece->block.code.count && (piece->ending == IR_JUMP || piece->ending == IR_RETURN))
                VECTOR_PUSH(selector->arena,
                            &ends[piece->ending == IR_JUMP ? piece->successors.at[0] : 0], id);
        }
        for (uint32_t id = 0; id < count; id++)
            share_among(selector, pieces, &ends[id]);
        shorten_edges(pieces);
    }
}
