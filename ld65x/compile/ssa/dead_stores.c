// Dead store elimination. A store is needless if, on every way on from it, its place is written
// again before anything may read it, or is a slot of a function that returns. So is a call that
// does nothing but give a result that nobody wants.
#include "common/ir/graph.h"
#include "ld65x/compile/core/effects.h"
#include "ld65x/compile/ssa/accesses.h"
#include "ld65x/compile/ssa/ssa.h"

typedef struct {
    Arena *arena;
    const Compilation *compilation;
    IrFunction *function;
    MemoryAccesses accesses;
    uint32_t *position; // by BlockId, in reverse postorder
    Indexes work;
} Remover;

static bool reads_place(Remover *remover, MemoryAccess *access, const Footprint *place) {
    const Aliases *aliases = remover->accesses.aliases;
    if (access->is_plain)
        return access->op == IR_LOAD && places_may_overlap(aliases, &access->place, place);
    if (access->op == IR_CALL && place->origin.kind != ORIGIN_SLOT) {
        // It may go on anywhere, as by longjmp.
        const Effects *effects =
            effects_of_call(remover->compilation, remover->function, access->id);
        if (effects->is_observable || effects->never_returns)
            return true;
    }
    return may_read(aliases, access->id, place);
}

// Searches on from the access `first` to the end of its block. False if the place may be read.
static bool search_block(Remover *remover, BlockId block, uint32_t first, const Footprint *place) {
    MemoryAccesses *accesses = &remover->accesses;
    for (uint32_t i = first; i < accesses->first[block + 1]; i++) {
        MemoryAccess *access = &accesses->all.at[i];
        if (!take_search_step(accesses))
            return false;
        if (access->op == IR_DELETED)
            continue;
        if (access->is_plain && covers_place(footprint_of(accesses, access), place) &&
            access->op != IR_LOAD)
            return true;
        if (reads_place(remover, access, place))
            return false;
    }
    const Indexes *successors = &ir_block(remover->function, block)->successors;
    bool is_slot = place->origin.kind == ORIGIN_SLOT;
    FOR_EACH (to, successors) {
        // A loop may never end, and then what is in memory is all that there is to see.
        if (!take_search_step(accesses) || defines_place(remover->function, *to, place) ||
            (!is_slot && remover->position[*to] <= remover->position[block]))
            return false;
        if (visit_block(accesses, *to))
            VECTOR_PUSH(remover->arena, &remover->work, *to);
    }
    return successors->count || is_slot;
}

static bool is_overwritten(Remover *remover, BlockId block, uint32_t index, Footprint place) {
    begin_search(&remover->accesses);
    remover->work.count = 0;
    bool is_dead = search_block(remover, block, index + 1, &place);
    while (is_dead && remover->work.count) {
        block = remover->work.at[--remover->work.count];
        is_dead = search_block(remover, block, remover->accesses.first[block], &place);
    }
    return is_dead;
}

// By SlotId, whether an instruction of the function reads it.
static bool *find_read_slots(const Remover *remover) {
    bool *is_read = ARENA_ARRAY(remover->arena, bool, remover->function->slots.count);
    FOR_EACH (access, &remover->accesses.all) {
        if (access->op != IR_LOAD && access->op != IR_MOVE)
            continue;
        ValueId from = ir_value(remover->function, access->id)->operands[access->op == IR_MOVE];
        Provenance origin = origin_of(remover->accesses.aliases, from);
        if (origin.kind == ORIGIN_SLOT)
            is_read[origin.object] = true;
    }
    return is_read;
}

bool eliminate_dead_stores(const Compilation *compilation, IrFunction *function) {
    Arena *scratch = arena_create_within(function->arena);
    Remover remover = {scratch, compilation, function,
                       find_memory_accesses(scratch, compilation, function),
                       .position = ARENA_ARRAY(scratch, uint32_t, function->blocks.count)};
    MemoryAccesses *accesses = &remover.accesses;
    Indexes order = ir_reverse_postorder(scratch, function);
    for (uint32_t i = 0; i < order.count; i++)
        remover.position[order.at[i]] = i;
    const uint32_t *uses = ir_count_uses(scratch, function);
    const bool *is_read = find_read_slots(&remover);
    bool changed = false;
    FOR_EACH (block, &order)
        for (uint32_t i = accesses->first[*block]; i < accesses->first[*block + 1]; i++) {
            MemoryAccess *access = &accesses->all.at[i];
            if (access->op == IR_LOAD || ir_value(function, access->id)->flags & IR_VOLATILE)
                continue;
            if (access->op == IR_CALL) {
                if (uses[access->id] ||
                    !can_be_dropped(effects_of_call(compilation, function, access->id)))
                    continue;
            } else {
                const Footprint *place = footprint_of(accesses, access);
                bool is_never_read = place->origin.kind == ORIGIN_SLOT &&
                                     !is_read[place->origin.object] &&
                                     !origin_escapes(accesses->aliases, place->origin);
                if (!is_never_read && !is_overwritten(&remover, *block, i, *place))
                    continue;
            }
            access->op = IR_DELETED;
            ir_delete(function, access->id);
            changed = true;
        }
    arena_destroy(scratch);
    if (changed)
        ir_tidy(function);
    return changed;
}
