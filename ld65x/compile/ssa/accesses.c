#include "ld65x/compile/ssa/accesses.h"

enum {
    SEARCH_BUDGET = 96 // accesses and edges
};

MemoryAccesses find_memory_accesses(Arena *arena, const Compilation *compilation,
                                    const IrFunction *function) {
    MemoryAccesses accesses = {.function = function,
                               .aliases = find_aliases(arena, compilation, function),
                               .first = ARENA_ARRAY(arena, uint32_t, function->blocks.count + 1),
                               .seen = ARENA_ARRAY(arena, uint32_t, function->blocks.count)};
    for (BlockId block = ENTRY_BLOCK; block < function->blocks.count; block++) {
        FOR_EACH (id, &ir_block(function, block)->code) {
            const IrValue *value = ir_value(function, *id);
            bool is_plain =
                !(value->flags & IR_VOLATILE) && value->op != IR_CALL && value->op != IR_MOVE;
            if (ir_is(value, IR_READS_MEMORY | IR_WRITES_MEMORY))
                VECTOR_PUSH(arena, &accesses.all,
                            (MemoryAccess){.id = *id, .op = value->op, .is_plain = is_plain});
        }
        accesses.first[block + 1] = accesses.all.count;
    }
    return accesses;
}

const Footprint *footprint_of(const MemoryAccesses *accesses, MemoryAccess *access) {
    if (!access->has_place)
        access->place = place_of_access(accesses->aliases, access->id);
    access->has_place = true;
    return &access->place;
}

void begin_search(MemoryAccesses *accesses) {
    accesses->search++;
    accesses->budget = SEARCH_BUDGET;
}

bool take_search_step(MemoryAccesses *accesses) {
    return accesses->budget && accesses->budget--;
}

bool visit_block(MemoryAccesses *accesses, BlockId block) {
    bool is_new = accesses->seen[block] != accesses->search;
    accesses->seen[block] = accesses->search;
    return is_new;
}

bool defines_place(const IrFunction *function, BlockId block, const Footprint *place) {
    return (!place->is_named && ir_value(function, place->base)->block == block) ||
           ir_value(function, place->index)->block == block;
}

bool covers_place(const Footprint *outer, const Footprint *inner) {
    return places_share_base(outer, inner) && outer->size != UNKNOWN_SIZE &&
           outer->offset <= inner->offset &&
           (uint32_t)(inner->offset - outer->offset) + inner->size <= outer->size;
}
