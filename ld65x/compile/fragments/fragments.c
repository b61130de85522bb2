#include "ld65x/compile/fragments/fragments.h"

#include "common/names.h"
#include "ld65x/compile/core/conventions.h"
#include "ld65x/compile/expand/expand.h"
#include "ld65x/compile/select/select.h"
#include "ld65x/compile/ssa/ssa.h"

// Nothing tells how often a statement runs. This is about how a programmer weighs a cycle.
static const float WORTH_OF_CYCLE = 0.6F;

enum {
    ONLY_FUNCTION = 1
};

struct Fragments {
    Compilation compilation;
    NameTable shapes;
    VECTOR(const CompiledFragment *) compiled; // by that NameId, less 1
    Indexes key;
};

Fragments *start_fragments(Arena *arena, Link *link) {
    Fragments *fragments = ARENA_NEW(arena, Fragments);
    Compilation *compilation = &fragments->compilation;
    start_compilation(compilation, link, arena);
    compilation->is_in_assembly = true;
    compilation->size = 1;
    VECTOR_PUSH(arena, &compilation->functions, (Function){.name = ""});
    names_init(&fragments->shapes, arena);
    return fragments;
}

static void spell(Fragments *fragments, uint32_t one, uint32_t other) {
    VECTOR_PUSH(fragments->compilation.arena, &fragments->key, one);
    VECTOR_PUSH(fragments->compilation.arena, &fragments->key, other);
}

static NameId shape_of(Fragments *fragments, const IrFunction *ir, RegisterSet results,
                       const Surroundings *around) {
    fragments->key.count = 0;
    spell(fragments, (uint32_t)ir->cpu << 8 | results, ir->values.count << 8 | ir->slots.count);
    spell(fragments, (uint32_t)around->tested_registers << 8 | around->precious,
          (uint32_t)around->known_flags << 8 | around->set_flags);
    for (const AtHand *holding = around->holdings;
         holding < around->holdings + COUNT_OF(around->holdings); holding++)
        spell(fragments, holding->slot * 2 + holding->is_known, (uint32_t)holding->number);
    FOR_EACH (slot, &ir->slots)
        spell(fragments, slot->size, slot->flags);
    FOR_EACH (value, &ir->values) {
        bool is_address = value->op == IR_ADDRESS || value->op == IR_SLOT;
        spell(fragments, (uint32_t)value->flags << 16 | (uint32_t)value->op << 8 | value->width,
              value->where.line_and_column << 24 | value->block << 8 | value->operand_count);
        if (is_address)
            spell(fragments, value->address.symbol * 4 + value->address.part,
                  (uint32_t)value->address.addend);
        else
            spell(fragments, (uint32_t)value->number,
                  value->op == IR_CONSTANT ? (uint32_t)(value->number >> 32) : 0);
        for (uint32_t i = 0; i < value->operand_count; i++)
            spell(fragments, value->operands[i], i);
    }
    FOR_EACH (block, &ir->blocks)
        FOR_EACH (successor, &block->successors)
            spell(fragments, (uint32_t)(block - ir->blocks.at), *successor);
    return names_intern(&fragments->shapes, (const char *)fragments->key.at,
                        fragments->key.count * sizeof(uint32_t));
}

static Handovers in_registers(Arena *arena, RegisterSet registers) {
    Handovers handovers = {0};
    for (unsigned one = REG_A; one <= REG_Y; one *= 2)
        if (registers & one)
            VECTOR_PUSH(arena, &handovers, (Handover){.in = (RegisterSet)one});
    return handovers;
}

const CompiledFragment *compile_fragment(Fragments *fragments, IrFunction *ir, RegisterSet results,
                                         const Surroundings *surroundings) {
    Compilation *compilation = &fragments->compilation;
    NameId shape = shape_of(fragments, ir, results, surroundings);
    if (shape <= fragments->compiled.count)
        return fragments->compiled.at[shape - 1];

    Function *function = function_at(compilation, ONLY_FUNCTION);
    *function = (Function){ir, "", .surroundings = surroundings};
    function->convention.arguments = in_registers(compilation->arena, REGS_AXY);
    function->convention.results = in_registers(compilation->arena, results);
    function->frequency = WORTH_OF_CYCLE / worth_of_cycle(function, 1);
    uint32_t first_storage = compilation->storage.count;
    clean_function(compilation, ONLY_FUNCTION);
    uint32_t count = ir->values.count;
    expand_operations(compilation);
    if (ir->values.count > count)
        clean_function(compilation, ONLY_FUNCTION);
    select_code(compilation, ONLY_FUNCTION);

    CompiledFragment *compiled = ARENA_NEW(compilation->arena, CompiledFragment);
    *compiled = (CompiledFragment){function->code, .cost = function->cost};
    for (StorageId id = first_storage; id < compilation->storage.count; id++) {
        const Storage *storage = &compilation->storage.at[id];
        compiled->cells +=
            storage->owner && !storage->slot && storage->weight > 0 ? storage->size : 0;
    }
    VECTOR_PUSH(compilation->arena, &fragments->compiled, compiled);
    return compiled;
}

const Storage *storage_of_fragment(const Fragments *fragments, StorageId id) {
    return &fragments->compilation.storage.at[id];
}
