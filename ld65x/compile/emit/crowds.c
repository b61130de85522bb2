#include "ld65x/compile/emit/crowds.h"

#include "common/sort.h"

enum {
    LARGEST_CROWD = 256,
    LONG_LIFE = 256, // instructions, from the first mention to the last
};

typedef struct {
    uint32_t first, last; // counted from 1
    bool is_handed_over;
    StorageId whole; // that it has become a part of
    uint32_t offset;
} Life;

static uint64_t by_falling_weight(const void *all, StorageId id) {
    const Storage *storage = (const Storage *)all + id;
    return storage->weight < (float)UINT32_MAX ? ~(uint64_t)(storage->weight * 16) : 0;
}

static void mark_handed_over(const Handovers *bytes, Life *lives) {
    FOR_EACH (byte, bytes)
        lives[byte->storage].is_handed_over = true;
}

// Those of the function's own that could be merged, and that live long. The order of the code
// stands in for its flow, since any choice is correct.
static Indexes list_long_lived(Compilation *compilation, FunctionId id, Life *lives,
                               uint32_t *length) {
    const Function *function = function_at(compilation, id);
    mark_handed_over(&function->convention.arguments, lives);
    mark_handed_over(&function->convention.results, lives);
    Indexes found = {0};
    FOR_EACH (block, &function->code)
        FOR_EACH (instruction, &block->code) {
            ++*length;
            StorageId named =
                instruction->target == TARGET_STORAGE ? instruction->operand.symbol : 0;
            const Storage *storage = &compilation->storage.at[named];
            Life *life = &lives[named];
            if (storage->owner != id || storage->align > 1 || storage->needs_zeropage ||
                life->is_handed_over)
                continue;
            life->first = life->first ? life->first : *length;
            if (life->last < life->first + LONG_LIFE && *length >= life->first + LONG_LIFE)
                VECTOR_PUSH(compilation->arena, &found, named);
            life->last = *length;
        }
    return found;
}

static bool is_crowded(Arena *arena, const Indexes *listed, const Life *lives, uint32_t length) {
    int32_t *changes = ARENA_ARRAY(arena, int32_t, length + 1), live = 0;
    FOR_EACH (id, listed) {
        changes[lives[*id].first]++;
        changes[lives[*id].last]--;
    }
    for (uint32_t i = 0; i <= length && live <= LARGEST_CROWD; i++)
        live += changes[i];
    return live > LARGEST_CROWD;
}

static void merge_in_function(Compilation *compilation, FunctionId id, Life *lives) {
    uint32_t length = 0;
    Indexes listed = list_long_lived(compilation, id, lives, &length);
    if (listed.count <= LARGEST_CROWD || !is_crowded(compilation->arena, &listed, lives, length))
        return;
    sort_by_key(compilation->arena, &listed, by_falling_weight, compilation->storage.at);
    StorageId whole = add_storage(compilation, (Storage){"(many)", .owner = id});
    for (uint32_t i = LARGEST_CROWD; i < listed.count; i++) {
        lives[listed.at[i]].whole = whole;
        lives[listed.at[i]].offset = compilation->storage.at[whole].size;
        compilation->storage.at[whole].size += compilation->storage.at[listed.at[i]].size;
    }
    FOR_EACH (block, &function_at(compilation, id)->code)
        FOR_EACH (instruction, &block->code) {
            Operand *operand = &instruction->operand;
            if (instruction->target == TARGET_STORAGE && lives[operand->symbol].whole)
                *operand = (Operand){
                    whole, operand->addend + (int32_t)lives[operand->symbol].offset, operand->part};
        }
}

void merge_crowded_storage(Compilation *compilation) {
    Life *lives = ARENA_ARRAY(compilation->arena, Life, compilation->storage.count);
    for (FunctionId id = 1; id < compilation->functions.count; id++)
        if (function_at(compilation, id)->ir)
            merge_in_function(compilation, id, lives);
}
