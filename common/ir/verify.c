#include "common/ir/verify.h"

#include "common/groups.h"
#include "common/ir/graph.h"

enum {
    FLOAT_WIDTH = 4,
    LARGEST_SLOT = 0xffff,
    STORED_FLAGS = IR_VOLATILE | IR_LIKELY | IR_UNLIKELY,
};

typedef struct {
    Arena *scratch;
    const IrFunction *function;
    bool is_stored;
    IrGraph graph;
    uint32_t *position; // by ValueId: in its block, from 1; 0 if it is in none
} Verifier;

static bool is_width(unsigned width) {
    return width && width <= MAX_WIDTH;
}

static bool is_pointer(unsigned width) {
    return width == POINTER_WIDTH || width == FAR_POINTER_WIDTH;
}

static const char *heading_fault(const IrFunction *function) {
    if (function->result_width > MAX_WIDTH || function->level > LEVEL_SIZE ||
        function->blocks.count <= ENTRY_BLOCK)
        return "its heading is malformed";
    FOR_EACH (parameter, &function->parameters)
        if (!is_width(parameter->width))
            return "a parameter has no width";
    FOR_EACH (slot, &function->slots)
        if (slot->size > LARGEST_SLOT || slot->align > LARGEST_SLOT + 1)
            return "a slot is too large";
    return ir_block(function, ENTRY_BLOCK)->predecessors.count ? "its entry has a predecessor"
                                                               : NULL;
}

// Each edge must be listed once at each end.
static const char *edges_fault(Arena *scratch, const IrFunction *function) {
    uint32_t count = function->blocks.count;
    Memberships edges = {0};
    for (BlockId id = ENTRY_BLOCK; id < count; id++)
        FOR_EACH (to, &ir_block(function, id)->successors) {
            if (!*to || *to >= count)
                return "an edge leads to no block";
            VECTOR_PUSH(scratch, &edges, (Membership){*to, id});
        }
    Groups sources = groups_build(scratch, &edges, count);
    BlockId *leads_to = ARENA_ARRAY(scratch, BlockId, count);
    for (BlockId id = ENTRY_BLOCK; id < count; id++) {
        const Indexes *predecessors = &ir_block(function, id)->predecessors;
        FOR_GROUP (from, &sources, id) {
            if (leads_to[*from] == id)
                return arena_format(scratch, "b%u has the same successor twice", *from);
            leads_to[*from] = id;
        }
        bool agree = predecessors->count == group_members(&sources, id).count;
        FOR_EACH (from, predecessors) {
            agree = agree && *from < count && leads_to[*from] == id;
            if (agree)
                leads_to[*from] = NO_BLOCK;
        }
        if (!agree)
            return arena_format(scratch, "the predecessors of b%u are not those that lead to it",
                                id);
    }
    return NULL;
}

static bool floating_is_sound(const IrFunction *function, const IrValue *value) {
    if (!is_width(value->width) || value->block || value->flags)
        return false;
    if (value->op == IR_CONSTANT)
        return value->number <= width_mask(value->width);
    if (value->op == IR_PARAMETER)
        return value->index < function->parameters.count &&
               value->width == function->parameters.at[value->index].width;
    if (value->op == IR_UNDEFINED)
        return true;
    if (!value->address.symbol || value->address.part > PART_HIGH ||
        (value->op == IR_SLOT && value->address.symbol >= function->slots.count))
        return false;
    if (value->address.part != PART_WHOLE)
        return value->width == 1;
    return value->op == IR_SLOT ? value->width == POINTER_WIDTH : is_pointer(value->width);
}

// What can be asked of a value without following any id.
static const char *shape_fault(const Verifier *verifier, const IrValue *value) {
    if (value->op >= IR_OP_COUNT || !IR_OPS[value->op].name || value->width > MAX_WIDTH)
        return "is of an unknown kind";
    if (verifier->is_stored && (value->op >= IR_FIRST_UNSTORED || value->op == IR_COPY ||
                                value->op == IR_DELETED || value->flags & ~STORED_FLAGS))
        return "is of a kind that no file may hold";
    int8_t count = IR_OPS[value->op].operand_count;
    if (count >= 0 ? value->operand_count != (uint32_t)count
                   : value->op == IR_CALL && !value->operand_count)
        return "has the wrong number of operands";
    for (uint32_t i = 0; i < value->operand_count; i++)
        if (!value->operands[i] || value->operands[i] >= verifier->function->values.count)
            return "has an operand that does not exist";
    return NULL;
}

static bool widths_suit_memory(const Verifier *verifier, const IrValue *value, const unsigned *in) {
    switch (value->op) {
    case IR_LOAD: return value->width && is_pointer(in[0]);
    case IR_STORE: return !value->width && is_pointer(in[0]);
    case IR_MOVE:
        return !value->width && is_pointer(in[0]) && is_pointer(in[1]) && in[2] == POINTER_WIDTH;
    case IR_FILL: return !value->width && is_pointer(in[0]) && in[1] == 1 && in[2] == POINTER_WIDTH;
    case IR_CALL: return is_pointer(in[0]) || !verifier->is_stored;
    default: return true;
    }
}

static bool widths_suit(const Verifier *verifier, const IrValue *value) {
    const IrFunction *function = verifier->function;
    unsigned width = value->width, in[3] = {0}, sum = 0;
    bool all_alike = is_width(width);
    for (uint32_t i = 0; i < value->operand_count; i++) {
        unsigned own = ir_value(function, value->operands[i])->width;
        if (!own && value->op != IR_RESULT)
            return false;
        if (i < COUNT_OF(in))
            in[i] = own;
        sum += own;
        all_alike &= own == width;
    }
    IrOp op = value->op;
    if (op == IR_RETURN)
        return !width && sum == function->result_width &&
               (value->operand_count <= 1 || !verifier->is_stored);
    if (ir_is(value, IR_IS_TERMINATOR))
        return !width && (op != IR_DISPATCH || in[0] == 1);
    if (op == IR_SCALE)
        return width == 1 && in[0] == 1 && in[1] == MAX_WIDTH;
    if (op <= IR_XOR)
        return all_alike;
    if (op <= IR_SHIFT_RIGHT_SIGNED)
        return in[0] == width && in[1] == 1;
    if (op <= IR_NOT_LESS_SIGNED)
        return width == 1 && in[0] == in[1];
    if (op <= IR_EXTEND_SIGNED)
        return width && (op == IR_TRUNCATE ? width < in[0] : width > in[0]);
    if (op <= IR_FLOAT_DIVIDE)
        return all_alike && width == FLOAT_WIDTH;
    if (op <= IR_FLOAT_LESS_EQUAL)
        return width == 1 && in[0] == FLOAT_WIDTH && in[1] == FLOAT_WIDTH;
    if (op <= IR_FLOAT_TO_INTEGER)
        return width && (op == IR_FLOAT_TO_INTEGER ? in[0] : width) == FLOAT_WIDTH;
    return widths_suit_memory(verifier, value, in);
}

static bool successors_suit(const IrFunction *function, const IrValue *value, uint32_t count) {
    if (!ir_has_cases(value))
        return count == (value->op == IR_JUMP ? 1U : value->op == IR_BRANCH ? 2U : 0U);
    if (!count || !value->cases)
        return false;
    uint64_t most = width_mask(ir_value(function, value->operands[0])->width);
    FOR_EACH (entry, value->cases)
        if (entry->successor >= count || entry->number > most ||
            (entry > value->cases->at && entry[-1].number >= entry->number))
            return false;
    return true;
}

static const char *use_fault(const Verifier *verifier, ValueId user, uint32_t index) {
    const IrFunction *function = verifier->function;
    const IrValue *value = ir_value(function, user);
    BlockId block = value->block;
    if (value->op == IR_PHI)
        block = ir_block(function, block)->predecessors.at[index];
    if (!ir_is_reached(&verifier->graph, block))
        return NULL;
    ValueId id = value->operands[index];
    for (uint32_t steps = 0; ir_value(function, id)->op == IR_COPY; steps++) {
        id = ir_value(function, id)->operands[0];
        if (steps == function->values.count)
            return "uses a circle of copies";
    }
    const IrValue *used = ir_value(function, id);
    if (used->width != ir_value(function, value->operands[index])->width)
        return "uses a copy of another width";
    if (used->op == IR_SLOT && used->address.symbol < function->slots.count &&
        !function->slots.at[used->address.symbol].size)
        return "uses a deleted slot";
    if (ir_is(used, IR_IS_FLOATING))
        return floating_is_sound(function, used) ? NULL : "uses a malformed constant";
    if (used->op == IR_DELETED || !verifier->position[id])
        return "uses a deleted value";
    bool comes_first = used->block != block || value->op == IR_PHI ||
                       verifier->position[id] < verifier->position[user];
    return comes_first && ir_dominates(&verifier->graph, used->block, block)
               ? NULL
               : "uses a value that does not dominate it";
}

static const char *instruction_fault(const Verifier *verifier, ValueId id, bool follows_code) {
    const IrFunction *function = verifier->function;
    const IrValue *value = ir_value(function, id);
    const IrBlock *block = ir_block(function, value->block);
    if (ir_is(value, IR_IS_FLOATING))
        return "cannot lie in a block";
    if (value->op == IR_PHI && (follows_code || value->operand_count != block->predecessors.count ||
                                !value->operand_count))
        return "does not match the ways into its block";
    if (!widths_suit(verifier, value))
        return "has the wrong widths";
    if (ir_is(value, IR_IS_TERMINATOR) && id != VECTOR_LAST(&block->code))
        return "is not the last of its block";
    if (ir_is(value, IR_IS_TERMINATOR) &&
        !successors_suit(function, value, block->successors.count))
        return "does not match its block's successors";
    const char *fault = NULL;
    for (uint32_t i = 0; i < value->operand_count && !fault; i++)
        fault = use_fault(verifier, id, i);
    return fault;
}

static const char *block_fault(const Verifier *verifier, BlockId block) {
    const IrFunction *function = verifier->function;
    const Indexes *code = &ir_block(function, block)->code;
    if (!code->count || !ir_is(ir_value(function, VECTOR_LAST(code)), IR_IS_TERMINATOR))
        return arena_format(verifier->scratch, "b%u has no end", block);
    bool follows_code = false;
    FOR_EACH (id, code) {
        const IrValue *value = ir_value(function, *id);
        if (value->op == IR_DELETED || value->op == IR_COPY)
            continue;
        const char *fault = instruction_fault(verifier, *id, follows_code);
        if (fault)
            return arena_format(verifier->scratch, "v%u (%s, in b%u) %s", *id,
                                IR_OPS[value->op].name, block, fault);
        follows_code = value->op != IR_PHI;
    }
    return NULL;
}

static const char *values_fault(Verifier *verifier) {
    const IrFunction *function = verifier->function;
    for (ValueId id = 1; id < function->values.count; id++) {
        const IrValue *value = ir_value(function, id);
        const char *fault = shape_fault(verifier, value);
        if (!fault && verifier->is_stored && ir_is(value, IR_IS_FLOATING) &&
            !floating_is_sound(function, value))
            fault = "is a malformed constant";
        if (fault)
            return arena_format(verifier->scratch, "v%u %s", id, fault);
    }
    verifier->position = ARENA_ARRAY(verifier->scratch, uint32_t, function->values.count);
    for (BlockId block = ENTRY_BLOCK; block < function->blocks.count; block++) {
        const Indexes *code = &ir_block(function, block)->code;
        for (uint32_t i = 0; i < code->count; i++) {
            ValueId id = code->at[i];
            if (!id || id >= function->values.count || verifier->position[id] ||
                ir_value(function, id)->block != block)
                return arena_format(verifier->scratch, "v%u does not belong in b%u", id, block);
            verifier->position[id] = i + 1;
        }
    }
    return NULL;
}

static const char *function_fault(Verifier *verifier) {
    const IrFunction *function = verifier->function;
    const char *fault = heading_fault(function);
    fault = fault ? fault : edges_fault(verifier->scratch, function);
    fault = fault ? fault : values_fault(verifier);
    if (fault)
        return fault;
    verifier->graph = ir_graph(verifier->scratch, function);
    if (verifier->is_stored && verifier->graph.order.count + 1 != function->blocks.count)
        return "a block cannot be reached";
    for (uint32_t i = 0; i < verifier->graph.order.count && !fault; i++)
        fault = block_fault(verifier, verifier->graph.order.at[i]);
    return fault;
}

static const char *verify(Arena *arena, const IrFunction *function, bool is_stored) {
    Verifier verifier = {
        .scratch = arena_create_within(arena), .function = function, .is_stored = is_stored};
    const char *fault = function_fault(&verifier);
    if (fault)
        fault = arena_format(arena, "%s", fault);
    arena_destroy(verifier.scratch);
    return fault;
}

const char *ir_verify(Arena *arena, const IrFunction *function) {
    return verify(arena, function, false);
}

const char *ir_verify_stored(Arena *arena, const IrFunction *function) {
    return verify(arena, function, true);
}
