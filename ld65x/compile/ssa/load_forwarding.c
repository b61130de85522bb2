// Redundant load elimination. A load is needless if, on every way to it, the same place has been
// stored or loaded and nothing since may have written it. A store of what is there already is too.
//
// To keep a value costs a store and a load. So only a constant is kept across a call, or across a
// join if it is that of a variable at a fixed address.
#include "ld65x/compile/ssa/accesses.h"
#include "ld65x/compile/ssa/patterns.h"
#include "ld65x/compile/ssa/rewriter.h"
#include "ld65x/compile/ssa/ssa.h"
#include "ld65x/compile/ssa/variables.h"

// What a place holds at the end of a block: the bytes of a value from `skipped` on.
typedef struct {
    BlockId block;
    ValueId value;
    unsigned skipped;
} Holding;

typedef struct {
    Rewriter rewriter;
    IrFunction *function;
    MemoryAccesses accesses;
    Variables *variables;

    BlockId block; // at hand
    uint32_t next; // of its accesses

    // Of one search.
    Footprint place;
    VECTOR(Holding) found;
    Indexes work;
    bool crosses_call;
} Forwarder;

typedef enum {
    PASSED,
    FOUND,
    LOST,
} Outcome;

static Outcome take_holding(Forwarder *forwarder, BlockId block, const MemoryAccess *access) {
    IrFunction *function = forwarder->function;
    unsigned width = forwarder->place.size;
    Holding holding = {block,
                       access->op == IR_LOAD ? ir_resolve(function, access->id)
                                             : operand_of(function, access->id, 1),
                       (unsigned)(forwarder->place.offset - access->place.offset)};
    if (is_number(function, holding.value)) {
        uint64_t number = number_of(function, holding.value);
        number = access->op == IR_FILL ? number * (UINT64_MAX / UINT8_MAX)
                                       : number >> 8 * holding.skipped;
        holding = (Holding){block, ir_constant(function, width, number), 0};
    } else if (access->op == IR_FILL) {
        return LOST;
    }
    VECTOR_PUSH(forwarder->rewriter.arena, &forwarder->found, holding);
    return FOUND;
}

// Searches back from before the access `end` to the start of its block.
static Outcome search_block(Forwarder *forwarder, BlockId block, uint32_t end) {
    MemoryAccesses *accesses = &forwarder->accesses;
    const Footprint *place = &forwarder->place;
    for (uint32_t i = end; i-- > accesses->first[block];) {
        MemoryAccess *access = &accesses->all.at[i];
        if (!take_search_step(accesses))
            return LOST;
        if (access->op == IR_DELETED)
            continue;
        if (access->is_plain && covers_place(footprint_of(accesses, access), place))
            return take_holding(forwarder, block, access);
        forwarder->crosses_call |= access->op == IR_CALL;
        if (access->is_plain ? access->op != IR_LOAD &&
                                   places_may_overlap(accesses->aliases, &access->place, place)
                             : may_write(accesses->aliases, access->id, place))
            return LOST;
    }
    if (block == ENTRY_BLOCK || defines_place(forwarder->function, block, place))
        return LOST;
    FOR_EACH (from, &ir_block(forwarder->function, block)->predecessors) {
        if (!take_search_step(accesses))
            return LOST;
        if (visit_block(accesses, *from))
            VECTOR_PUSH(forwarder->rewriter.arena, &forwarder->work, *from);
    }
    return PASSED;
}

// True if every way back from the access comes to something that says what its place holds.
static bool search(Forwarder *forwarder, uint32_t index) {
    begin_search(&forwarder->accesses);
    forwarder->found.count = forwarder->work.count = 0;
    forwarder->crosses_call = false;
    Outcome outcome = search_block(forwarder, forwarder->block, index);
    while (outcome != LOST && forwarder->work.count) {
        BlockId block = forwarder->work.at[--forwarder->work.count];
        outcome = search_block(forwarder, block, forwarder->accesses.first[block + 1]);
    }
    return outcome != LOST;
}

// The one thing that was found, but for the load itself by way of a loop; or NULL.
static const Holding *only_holding(const Forwarder *forwarder, ValueId load) {
    const Holding *only = NULL;
    FOR_EACH (holding, &forwarder->found) {
        if (holding->value == load)
            continue;
        if (only && (only->value != holding->value || only->skipped != holding->skipped))
            return NULL;
        only = holding;
    }
    return only;
}

static ValueId forward_load(Forwarder *forwarder, ValueId load) {
    IrFunction *function = forwarder->function;
    const Footprint *place = &forwarder->place;
    const Holding *only = only_holding(forwarder, load);
    bool are_constants = true, are_whole = true;
    FOR_EACH (holding, &forwarder->found) {
        const IrValue *value = ir_value(function, holding->value);
        are_constants &=
            holding->value == load || (ir_is(value, IR_IS_FLOATING) && value->op != IR_PARAMETER);
        are_whole &= value->width == place->size;
    }
    bool is_cheap = place->is_named && !place->index && place->origin.kind != ORIGIN_SLOT;
    if (!are_constants && forwarder->crosses_call)
        return NO_VALUE;
    if (only)
        return make_bytes_from(&forwarder->rewriter, only->value, only->skipped, place->size);
    if (!are_whole || (is_cheap && !are_constants))
        return NO_VALUE;
    VariableId variable = new_variable(forwarder->variables, place->size, NULL);
    FOR_EACH (holding, &forwarder->found)
        set_variable_at_end(forwarder->variables, variable, holding->block, holding->value);
    return variable_on_entry(forwarder->variables, variable, forwarder->block);
}

static ValueId forward_instruction(void *context, ValueId id) {
    Forwarder *forwarder = context;
    IrFunction *function = forwarder->function;
    MemoryAccesses *accesses = &forwarder->accesses;
    if (!ir_is(ir_value(function, id), IR_READS_MEMORY | IR_WRITES_MEMORY))
        return NO_VALUE;
    if (forwarder->block != forwarder->rewriter.builder.block) {
        forwarder->block = forwarder->rewriter.builder.block;
        forwarder->next = accesses->first[forwarder->block];
    }
    uint32_t index = forwarder->next++;
    MemoryAccess *access = &accesses->all.at[index];
    if (!access->is_plain || access->op == IR_FILL)
        return NO_VALUE;
    access->has_place = false; // its address may have been forwarded since
    forwarder->place = *footprint_of(accesses, access);
    if (access->op == IR_LOAD)
        return search(forwarder, index) ? forward_load(forwarder, id) : NO_VALUE;
    ValueId stored = operand_of(function, id, 1);
    if ((op_of(function, stored) != IR_LOAD && !is_number(function, stored)) ||
        !search(forwarder, index))
        return NO_VALUE;
    const Holding *only = only_holding(forwarder, NO_VALUE);
    if (!only || only->value != stored)
        return NO_VALUE;
    access->op = IR_DELETED;
    return drop_instruction(&forwarder->rewriter, id);
}

bool forward_loads(const Compilation *compilation, IrFunction *function) {
    Arena *scratch = arena_create_within(function->arena);

    Forwarder forwarder = {.function = function,
                           .accesses = find_memory_accesses(scratch, compilation, function)};
    start_rewriter(&forwarder.rewriter, scratch, compilation, function);
    forwarder.variables = start_variables(scratch, function, &forwarder.rewriter.graph);
    rewrite_blocks(&forwarder.rewriter, forward_instruction, &forwarder);
    finish_variables(forwarder.variables);
    arena_destroy(scratch);
    if (forwarder.rewriter.changed)
        ir_tidy(function);
    return forwarder.rewriter.changed;
}
