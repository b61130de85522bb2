// Scalar replacement. The front end keeps every local variable in a slot of memory. If a slot is
// only ever read and written at known offsets, it is cut into pieces wherever an access begins or
// ends, and each piece becomes values: so the members of a struct become variables of their own.
#include "ld65x/compile/ssa/patterns.h"
#include "ld65x/compile/ssa/rewriter.h"
#include "ld65x/compile/ssa/ssa.h"
#include "ld65x/compile/ssa/variables.h"

enum {
    LARGEST_SLOT = 256,
    LONGEST_MOVE = 24, // or fill; a longer one is better left to a loop
};

typedef struct {
    uint8_t width; // 0 for a byte inside a piece
    bool is_cut;   // an access begins here, or ends just before
    VariableId variable;
    BlockId block; // in which `value` is what it holds so far
    ValueId value;
    BlockId home; // the first that touches it, if that stores first and dominates the others
} Piece;

typedef struct {
    bool is_needed; // as memory
    Piece *pieces;  // by offset
} SlotUse;

// A value that stands for what a piece holds on entry to its block.
typedef struct {
    ValueId copy;
    VariableId variable;
} Read;

typedef struct {
    Rewriter rewriter;
    IrFunction *function;
    Arena *arena;
    SlotUse *slots;
    Variables *variables;
    VECTOR(Read) reads;
} Promoter;

static bool is_block_operation(const IrValue *value) {
    return value->op == IR_MOVE || value->op == IR_FILL;
}

// How many bytes an instruction accesses through this operand; 0 if it is used in another way.
static uint32_t size_accessed(const IrFunction *function, const IrValue *value, uint32_t operand) {
    if (value->flags & IR_VOLATILE || operand > (value->op == IR_MOVE))
        return 0;
    if (value->op == IR_LOAD)
        return value->width;
    if (value->op == IR_STORE)
        return width_of(function, value->operands[1]);
    if (!is_block_operation(value) || !is_number(function, value->operands[2]))
        return 0;
    uint64_t count = number_of(function, value->operands[2]);
    return count <= LONGEST_MOVE ? (uint32_t)count : 0;
}

static void note_use(Promoter *promoter, const IrValue *user, uint32_t operand) {
    const IrValue *address = ir_value(promoter->function, user->operands[operand]);
    if (address->op != IR_SLOT)
        return;
    SlotUse *use = &promoter->slots[address->address.symbol];
    uint32_t slot_size = promoter->function->slots.at[address->address.symbol].size;
    uint32_t size = size_accessed(promoter->function, user, operand);
    uint32_t offset = (uint32_t)address->address.addend;
    use->is_needed |= !size || address->address.part != PART_WHOLE || slot_size > LARGEST_SLOT ||
                      offset > slot_size || size > slot_size - offset;
    if (use->is_needed)
        return;
    if (!use->pieces)
        use->pieces = ARENA_ARRAY(promoter->arena, Piece, slot_size + 1);
    use->pieces[offset].is_cut = use->pieces[offset + size].is_cut = true;
}

static void cut_pieces(const IrSlot *slot, Piece *pieces) {
    for (uint32_t at = 0, end; at < slot->size; at = end) {
        end = at + 1;
        while (end < slot->size && end - at < MAX_WIDTH && !pieces[end].is_cut)
            end++;
        pieces[at].width = (uint8_t)(end - at);
    }
}

// The piece that begins there, or NULL if the address is not that of a promoted slot.
static Piece *piece_at(const Promoter *promoter, ValueId address) {
    const IrValue *value = resolved(promoter->function, address);
    if (value->op != IR_SLOT || promoter->slots[value->address.symbol].is_needed)
        return NULL;
    const IrSlot *slot = &promoter->function->slots.at[value->address.symbol];
    Piece *pieces = promoter->slots[value->address.symbol].pieces;
    if (!pieces[0].variable) {
        cut_pieces(slot, pieces);
        for (Piece *piece = pieces; piece < pieces + slot->size; piece += piece->width)
            piece->variable =
                new_variable(promoter->variables, piece->width, *slot->name ? slot->name : NULL);
    }
    return &pieces[value->address.addend];
}

static void touch(Promoter *promoter, Piece *piece, bool is_store) {
    BlockId block = promoter->rewriter.builder.block;
    if (!piece->block && is_store)
        piece->home = block;
    else if (piece->home && !ir_dominates(&promoter->rewriter.graph, piece->home, block))
        piece->home = NO_BLOCK;
    confine_variable(promoter->variables, piece->variable, piece->home);
    piece->block = block;
}

static ValueId read_piece(Promoter *promoter, Piece *piece) {
    if (piece->block != promoter->rewriter.builder.block) {
        touch(promoter, piece, false);
        // It is a load until all the stores are known, so that nothing is folded.
        piece->value = IR_BUILD(&promoter->rewriter.builder, IR_LOAD, piece->width, NO_VALUE);
        VECTOR_PUSH(promoter->arena, &promoter->reads, (Read){piece->value, piece->variable});
    }
    return piece->value;
}

static void write_piece(Promoter *promoter, Piece *piece, ValueId value) {
    touch(promoter, piece, true);
    piece->value = value;
    set_variable_at_end(promoter->variables, piece->variable, piece->block, value);
}

static ValueId address_after(Promoter *promoter, ValueId address, uint32_t offset) {
    return make_by_number(&promoter->rewriter, IR_ADD, address, offset);
}

// These two take `width` bytes from `offset` on, which need not be whole pieces for a read.
static ValueId read_bytes(Promoter *promoter, ValueId address, uint32_t offset, unsigned width) {
    Rewriter *rewriter = &promoter->rewriter;
    Piece *first = piece_at(promoter, address);
    if (!first) {
        ValueId from = address_after(promoter, address, offset);
        return IR_BUILD(&rewriter->builder, IR_LOAD, width, from);
    }
    ValueId whole = NO_VALUE;
    for (unsigned done = 0; done < width;) {
        Piece *piece = first + offset + done;
        unsigned skipped = 0;
        for (; !piece->width; piece--)
            skipped++;
        ValueId part = make_bytes_from(rewriter, read_piece(promoter, piece), skipped, width);
        part = make_by_number(rewriter, IR_SHIFT_LEFT, part, (uint64_t)done * 8);
        whole = whole ? make(rewriter, IR_OR, width, whole, part) : part;
        done += piece->width - skipped;
    }
    return whole;
}

static void name_value(Promoter *promoter, ValueId id, ValueId address) {
    const IrFunction *function = promoter->function;
    const char *name = function->slots.at[resolved(function, address)->address.symbol].name;
    IrValue *value = ir_value(function, ir_resolve(function, id));
    if (*name && !value->name && !ir_is(value, IR_IS_FLOATING))
        value->name = name;
}

static void write_bytes(Promoter *promoter, ValueId address, uint32_t offset, ValueId value) {
    Piece *first = piece_at(promoter, address);
    if (!first) {
        ValueId to = address_after(promoter, address, offset);
        IR_BUILD(&promoter->rewriter.builder, IR_STORE, 0, to, value);
        return;
    }
    first += offset;
    for (unsigned at = 0; at < width_of(promoter->function, value); at += first[at].width) {
        ValueId part = make_bytes_from(&promoter->rewriter, value, at, first[at].width);
        name_value(promoter, part, address);
        write_piece(promoter, &first[at], part);
    }
}

static void expand_block_operation(Promoter *promoter, const IrValue *value, const Piece *pieces) {
    uint32_t count = (uint32_t)number_of(promoter->function, value->operands[2]);
    for (uint32_t at = 0; at < count; at += pieces[at].width) {
        unsigned width = pieces[at].width;
        ValueId part = value->op == IR_MOVE
                           ? read_bytes(promoter, value->operands[1], at, width)
                           : make_repeated(&promoter->rewriter, value->operands[1], width);
        write_bytes(promoter, value->operands[0], at, part);
    }
}

static ValueId promote_access(void *context, ValueId id) {
    Promoter *promoter = context;
    IrValue value = *ir_value(promoter->function, id);
    if (value.op != IR_LOAD && value.op != IR_STORE && !is_block_operation(&value))
        return NO_VALUE;
    const Piece *pieces = piece_at(promoter, value.operands[0]);
    if (!pieces && value.op == IR_MOVE)
        pieces = piece_at(promoter, value.operands[1]);
    if (!pieces)
        return NO_VALUE;
    if (value.op == IR_LOAD)
        return read_bytes(promoter, value.operands[0], 0, value.width);
    if (value.op == IR_STORE)
        write_bytes(promoter, value.operands[0], 0, value.operands[1]);
    else
        expand_block_operation(promoter, &value, pieces);
    return drop_instruction(&promoter->rewriter, id);
}

static bool find_uses(Promoter *promoter) {
    IrFunction *function = promoter->function;
    FOR_EACH (block, &function->blocks)
        FOR_EACH (id, &block->code)
            for (uint32_t i = 0; i < ir_value(function, *id)->operand_count; i++)
                note_use(promoter, ir_value(function, *id), i);
    bool has_work = false;
    for (SlotId slot = 1; slot < function->slots.count; slot++)
        has_work |= promoter->slots[slot].pieces && !promoter->slots[slot].is_needed;
    return has_work;
}

bool promote_slots(IrFunction *function) {
    bool has_slots = false;
    FOR_EACH (slot, &function->slots)
        has_slots |= slot->size > 0;
    if (!has_slots)
        return false;
    Arena *scratch = arena_create_within(function->arena);
    Promoter promoter = {.function = function,
                         .arena = scratch,
                         .slots = ARENA_ARRAY(scratch, SlotUse, function->slots.count)};
    bool changed = find_uses(&promoter);
    if (changed) {
        start_rewriter(&promoter.rewriter, scratch, NULL, function);
        promoter.variables = start_variables(scratch, function, &promoter.rewriter.graph);
        rewrite_blocks(&promoter.rewriter, promote_access, &promoter);
        FOR_EACH (read, &promoter.reads) {
            BlockId block = ir_value(function, read->copy)->block;
            ir_replace(function, read->copy,
                       variable_on_entry(promoter.variables, read->variable, block));
        }
        finish_variables(promoter.variables);
        ir_tidy(function);
    }
    for (SlotId slot = 1; slot < function->slots.count; slot++)
        if (!promoter.slots[slot].is_needed)
            function->slots.at[slot].size = 0;
    arena_destroy(scratch);
    return changed;
}
