// A pointer that moves about in one small object becomes an offset into that object, so that it can
// live in an index register. The offset is as wide as the pointer was, and so means just the same
// even past the object's end; narrowing then finds out whether a byte will do.
#include "ld65x/compile/ssa/alias.h"
#include "ld65x/compile/ssa/patterns.h"
#include "ld65x/compile/ssa/range.h"
#include "ld65x/compile/ssa/rewriter.h"
#include "ld65x/compile/ssa/ssa.h"

#include <sys/param.h>

enum {
    LARGEST_OBJECT = 256
};

// What is done with the pointers into one object. A depth is that of loops, plus 1; 0 for none.
typedef struct {
    bool has_phi, is_unsuitable;
    uint32_t access_depth;
    uint32_t whole_depth; // at which one is needed as a pointer
} Pointee;

typedef struct {
    Rewriter rewriter;
    IrFunction *function;
    const Aliases *aliases;
    uint32_t count;
    Pointee **pointees; // by ValueId; NULL unless it points into a small object
    bool *moves;        // by ValueId: it comes from a phi
    ValueId *offsets;   // by ValueId
    Indexes phis;       // new ones, whose operands are still pointers
} Converter;

static void find_pointees(Converter *converter) {
    Arena *arena = converter->rewriter.arena;
    const IrFunction *function = converter->function;
    VECTOR(Pointee *) known[2] = {0}; // by GlobalId, and by SlotId
    for (ValueId id = 1; id < converter->count; id++) {
        Provenance origin = origin_of(converter->aliases, id);
        if (width_of(function, id) != POINTER_WIDTH ||
            object_size(converter->aliases, origin) > LARGEST_OBJECT)
            continue;
        __typeof__(known[0]) *table = &known[origin.kind == ORIGIN_SLOT];
        while (table->count <= origin.object)
            VECTOR_PUSH(arena, table, NULL);
        if (!table->at[origin.object])
            table->at[origin.object] = ARENA_NEW(arena, Pointee);
        converter->pointees[id] = table->at[origin.object];
    }
}

// True if it compares or subtracts two pointers into one object.
static bool relates_pointers(const Converter *converter, const IrValue *value) {
    return (value->op == IR_SUBTRACT ||
            (ir_is(value, IR_IS_COMPARISON) && !is_signed_comparison((IrOp)value->op))) &&
           converter->pointees[value->operands[0]] &&
           converter->pointees[value->operands[0]] == converter->pointees[value->operands[1]];
}

static void survey(Converter *converter, ValueId id, uint32_t depth) {
    const IrValue *value = ir_value(converter->function, id);
    Pointee *own = converter->pointees[id];
    for (uint32_t i = 0; i < value->operand_count; i++) {
        ValueId operand = value->operands[i];
        Pointee *pointee = converter->pointees[operand];
        if (own) {
            // A null has no offset, and what is left of a difference may be no pointer.
            own->is_unsuitable |= value->op == IR_PHI
                                      ? pointee != own
                                      : value->op == IR_SUBTRACT && i &&
                                            op_of(converter->function, operand) != IR_EXTEND;
            own->has_phi |= value->op == IR_PHI;
            converter->moves[id] |= value->op == IR_PHI || converter->moves[operand];
        } else if (converter->moves[operand] && !relates_pointers(converter, value)) {
            bool is_access = (value->op == IR_LOAD || value->op == IR_STORE) && !i;
            uint32_t *deepest = is_access ? &pointee->access_depth : &pointee->whole_depth;
            *deepest = value->op == IR_BRANCH ? *deepest : MAX(*deepest, depth);
        }
    }
}

static bool is_chosen(const Pointee *pointee) {
    return pointee && pointee->has_phi && !pointee->is_unsuitable &&
           pointee->access_depth > pointee->whole_depth;
}

static ValueId offset_of(Converter *converter, ValueId pointer) {
    const IrValue *value = ir_value(converter->function, pointer);
    return ir_is(value, IR_IS_FLOATING)
               ? ir_constant(converter->function, POINTER_WIDTH, (uint64_t)value->address.addend)
               : converter->offsets[pointer];
}

static ValueId object_address(Converter *converter, ValueId pointer) {
    Provenance origin = origin_of(converter->aliases, pointer);
    if (origin.kind == ORIGIN_SLOT)
        return ir_slot_address(converter->function, origin.object, 0, PART_WHOLE);
    SymbolId symbol = converter->rewriter.compilation->globals.at[origin.object].symbol;
    return ir_address(converter->function, POINTER_WIDTH, (Operand){.symbol = symbol});
}

static ValueId convert(void *context, ValueId id) {
    Converter *converter = context;
    Rewriter *rewriter = &converter->rewriter;
    IrValue value = *ir_value(converter->function, id);
    IrOp op = (IrOp)value.op;
    if (relates_pointers(converter, &value) && is_chosen(converter->pointees[value.operands[0]])) {
        // An offset may be a little below 0.
        op = op == IR_LESS ? IR_LESS_SIGNED : op == IR_NOT_LESS ? IR_NOT_LESS_SIGNED : op;
        ValueId a = offset_of(converter, value.operands[0]);
        return make(rewriter, op, value.width, a, offset_of(converter, value.operands[1]));
    }
    if (!is_chosen(converter->pointees[id]))
        return NO_VALUE;
    ValueId offset;
    if (op == IR_PHI) {
        offset = ir_add(&rewriter->builder, op, value.width, value.operands, value.operand_count);
        ir_value(converter->function, offset)->name = value.name;
        VECTOR_PUSH(rewriter->arena, &converter->phis, offset);
    } else {
        unsigned side = converter->pointees[value.operands[0]] != converter->pointees[id];
        offset = make(rewriter, op, value.width, offset_of(converter, value.operands[side]),
                      value.operands[!side]);
    }
    converter->offsets[id] = offset;
    if (!converter->moves[id])
        return NO_VALUE;
    return make(rewriter, IR_ADD, value.width, object_address(converter, id), offset);
}

static bool has_wide_phi(const IrFunction *function) {
    FOR_EACH (value, &function->values)
        if (value->op == IR_PHI && value->width == POINTER_WIDTH)
            return true;
    return false;
}

bool convert_pointers_to_offsets(const Compilation *compilation, IrFunction *function) {
    if (!has_wide_phi(function))
        return false;
    Arena *scratch = arena_create_within(function->arena);
    uint32_t count = function->values.count;
    Converter converter = {.function = function,
                           .aliases = find_aliases(scratch, compilation, function),
                           .count = count,
                           .pointees = ARENA_ARRAY(scratch, Pointee *, count),
                           .moves = ARENA_ARRAY(scratch, bool, count),
                           .offsets = ARENA_ARRAY(scratch, ValueId, count)};
    start_rewriter(&converter.rewriter, scratch, compilation, function);
    find_pointees(&converter);
    const IrGraph *graph = &converter.rewriter.graph;
    FOR_EACH (block, &graph->order)
        FOR_EACH (id, &ir_block(function, *block)->code)
            survey(&converter, *id, graph->loops.at[graph->loop[*block]].depth + 1);
    bool changed = false;
    for (ValueId id = 1; id < count; id++)
        changed |= is_chosen(converter.pointees[id]);
    if (changed) {
        rewrite_blocks(&converter.rewriter, convert, &converter);
        FOR_EACH (id, &converter.phis) {
            IrValue phi = *ir_value(function, *id);
            for (uint32_t i = 0; i < phi.operand_count; i++)
                phi.operands[i] = offset_of(&converter, phi.operands[i]);
        }
        ir_tidy(function);
    }
    arena_destroy(scratch);
    return changed;
}
