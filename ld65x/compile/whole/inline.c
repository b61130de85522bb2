// Puts the bodies of functions in the places of their calls, callees first.
#include "ld65x/compile/whole/graft.h"
#include "ld65x/compile/whole/improve.h"

// The first five keep the time to compile linear.
enum {
    DEEPEST_NEST = 4,    // in one round
    LARGEST_HOST = 3000, // values
    LARGEST_ONLY_COPY = 800,
    LARGEST_FURTHER_COPY = 200,
    LARGEST_FORCED_HOST = 12000,
    LARGEST_IN_BANK = 3000, // bytes
    MOST_SLOT_BYTES = 16,   // those of one function may not be able to share memory
};

typedef struct {
    Cost cost;
    uint32_t calls;
    uint32_t slot_bytes;
    uint32_t depth;   // of the copies within copies that this round has put into it
    float call_bytes; // of all its calls
    bool is_measured;
} Candidate;

typedef struct {
    Program *program;
    Candidate *candidates; // by FunctionId
} Inliner;

static void count_calls(const Inliner *inliner, const IrFunction *function, int change) {
    FOR_CODE (id, function) {
        const IrValue *call = ir_value(function, *id);
        if (call->op != IR_CALL)
            continue;
        Candidate *callee =
            &inliner->candidates[direct_callee(inliner->program->compilation, function, call)];
        callee->calls += (uint32_t)change;
        callee->call_bytes += (float)change * cost_of_call(function, call).bytes;
    }
}

static void measure(const Inliner *inliner, FunctionId id) {
    const IrFunction *function = function_at(inliner->program->compilation, id)->ir;
    Candidate *candidate = &inliner->candidates[id];
    candidate->cost = cost_of_body(inliner->program->arena, function, NULL, NULL);
    candidate->slot_bytes = 0;
    FOR_EACH (slot, &function->slots)
        candidate->slot_bytes += slot->size;
    candidate->is_measured = true;
}

static bool calls_itself(const Compilation *compilation, FunctionId id) {
    const IrFunction *function = function_at(compilation, id)->ir;
    FOR_CODE (call, function)
        if (ir_value(function, *call)->op == IR_CALL &&
            direct_callee(compilation, function, ir_value(function, *call)) == id)
            return true;
    return false;
}

static bool pays(const Inliner *inliner, const Function *host, const Function *guest,
                 const Candidate *candidate, const IrValue *call) {
    static const float HINTED = 2;
    bool may_go = !has_unseen_callers(guest);
    if (may_go && candidate->calls == 1)
        return guest->ir->values.count <= LARGEST_ONLY_COPY;
    if (guest->cycle || guest->ir->values.count > LARGEST_FURTHER_COPY)
        return false;
    if (may_go && (float)(candidate->calls - 1) * candidate->cost.bytes <= candidate->call_bytes)
        return true;
    Cost overhead = cost_of_call(host->ir, call);
    Cost copy = cost_of_body(inliner->program->arena, guest->ir, host->ir, call);
    float worth = worth_of_saving(host, ir_block(host->ir, call->block)->frequency,
                                  candidate->cost.cycles + overhead.cycles, copy.cycles);
    return spend(inliner->program, copy.bytes - overhead.bytes,
                 worth * (guest->ir->flags & FUNCTION_INLINE ? HINTED : 1));
}

static bool should_inline(const Inliner *inliner, FunctionId caller, FunctionId callee,
                          const IrValue *call) {
    const Compilation *compilation = inliner->program->compilation;
    const Function *host = function_at(compilation, caller),
                   *guest = function_at(compilation, callee);
    const Candidate *candidate = &inliner->candidates[callee];
    if (!candidate->is_measured || !guest->ir || callee == caller ||
        guest->ir->flags & FUNCTION_NOINLINE || (guest->cycle && guest->cycle != host->cycle) ||
        !call_suits(host->ir, call, guest->ir) || !may_share_code(compilation, caller, callee))
        return false;
    if (guest->ir->flags & FUNCTION_ALWAYS_INLINE && !guest->cycle)
        return host->ir->values.count + guest->ir->values.count <= LARGEST_FORCED_HOST;
    if (!may_be_optimised(host->ir) || !may_be_optimised(guest->ir) ||
        candidate->slot_bytes > MOST_SLOT_BYTES || candidate->depth >= DEEPEST_NEST)
        return false;
    bool is_full =
        host->ir->values.count > LARGEST_HOST ||
        (has_banks(compilation) &&
         inliner->candidates[caller].cost.bytes + candidate->cost.bytes > LARGEST_IN_BANK);
    if (is_full && candidate->cost.bytes > cost_of_call(host->ir, call).bytes)
        return false;
    return pays(inliner, host, guest, candidate, call) &&
           !(guest->cycle && calls_itself(compilation, callee));
}

static void inline_call(Arena *arena, IrFunction *host, ValueId id, const IrFunction *guest) {
    IrValue call = *ir_value(host, id);
    BlockId rest = cut_at(host, id);
    float frequency = ir_block(host, rest)->frequency;
    SlotId *slots = ARENA_ARRAY(arena, SlotId, guest->slots.count);
    Graft copy = graft(arena, host, guest, call.operands + 1, slots, frequency);
    IrBuilder builder = {host, call.block, call.where};
    build_jump(&builder, copy.entry);
    IrBuilder join = start_block(host, frequency, call.where);
    ValueId result = call.width ? ir_add(&join, IR_PHI, call.width, NULL, 0) : NO_VALUE;
    FOR_EACH (last, &copy.returns) {
        if (result)
            ir_add_operand(host, result, ir_value(host, *last)->operands[0]);
        builder = reopen_block(host, ir_value(host, *last)->block);
        build_jump(&builder, join.block);
    }
    build_jump(&join, rest);
    if (result)
        ir_replace(host, id, result);
}

// Calls are taken from the last backwards, which is the cheap way to cut blocks.
static bool inline_into(const Inliner *inliner, FunctionId caller) {
    Program *program = inliner->program;
    const Compilation *compilation = program->compilation;
    IrFunction *host = function_at(compilation, caller)->ir;
    Indexes calls = {0};
    FOR_CODE (id, host)
        if (ir_value(host, *id)->op == IR_CALL)
            VECTOR_PUSH(program->arena, &calls, *id);
    bool has_changed = false;
    while (calls.count) {
        ValueId id = calls.at[--calls.count];
        FunctionId callee = direct_callee(compilation, host, ir_value(host, id));
        if (!callee || !should_inline(inliner, caller, callee, ir_value(host, id)))
            continue;
        Function *guest = function_at(compilation, callee);
        Candidate *candidate = &inliner->candidates[callee];
        candidate->call_bytes -= cost_of_call(host, ir_value(host, id)).bytes;
        inliner->candidates[caller].cost.bytes += candidate->cost.bytes;
        if (inliner->candidates[caller].depth <= candidate->depth)
            inliner->candidates[caller].depth = candidate->depth + 1;
        inline_call(program->arena, host, id, guest->ir);
        if (--candidate->calls || has_unseen_callers(guest))
            count_calls(inliner, guest->ir, 1);
        else
            guest->ir = NULL;
        has_changed = true;
    }
    if (has_changed)
        ir_tidy(host);
    return has_changed;
}

static void refresh_and_measure(const Inliner *inliner, FunctionId id) {
    const IrFunction *function = function_at(inliner->program->compilation, id)->ir;
    count_calls(inliner, function, -1);
    refresh(inliner->program, id);
    count_calls(inliner, function, 1);
    measure(inliner, id);
}

bool inline_calls(Program *program) {
    Compilation *compilation = program->compilation;
    Inliner inliner = {program,
                       ARENA_ARRAY(program->arena, Candidate, compilation->functions.count)};
    FOR_FUNCTIONS (id, compilation)
        count_calls(&inliner, function_at(compilation, id)->ir, 1);
    bool has_changed = false;
    FOR_EACH (id, &compilation->order) {
        if (!function_at(compilation, *id)->ir)
            continue;
        refresh_and_measure(&inliner, *id);
        if (inline_into(&inliner, *id)) {
            has_changed = true;
            mark_stale(program, *id);
            refresh_and_measure(&inliner, *id);
        }
    }
    return has_changed;
}
