// Rewrites the code that uses the tables. A row's number keeps the width of a pointer, so that it
// may run past the table's ends as a pointer would; later passes narrow it.
#include "ld65x/compile/columns/columns.h"

#include "ld65x/compile/columns/tables.h"
#include "ld65x/compile/ssa/ssa.h"

// Where a pointer leads.
typedef struct {
    const Table *table; // NULL if it stays a pointer
    uint32_t column;
    ValueId value; // the row, or the pointer
} Cursor;

typedef struct {
    Tables *tables;
    FunctionId id;
    IrFunction *function;
    IrBuilder builder;
    Cursor *cursors; // by ValueId, of the values that there were
    Scaled *offsets; // likewise: what a sum adds to a pointer
} Rewrite;

static ValueId word(Rewrite *rewrite, int64_t number) {
    return ir_constant(rewrite->function, POINTER_WIDTH, (uint64_t)number);
}

static ValueId plus(Rewrite *rewrite, ValueId value, int64_t number) {
    return number ? IR_BUILD(&rewrite->builder, IR_ADD, POINTER_WIDTH, value, word(rewrite, number))
                  : value;
}

static ValueId address_of_byte(Rewrite *rewrite, Cursor cursor, uint32_t offset) {
    if (!cursor.table)
        return plus(rewrite, cursor.value, offset);
    uint32_t place = cursor.column + offset, width = cursor.table->width;
    Operand column = {cursor.table->columns[place % width], .addend = (int32_t)(place / width)};
    ValueId base = cursor.table->is_local ? ir_slot_address(rewrite->function, column.symbol,
                                                            column.addend, PART_WHOLE)
                                          : ir_address(rewrite->function, POINTER_WIDTH, column);
    return IR_BUILD(&rewrite->builder, IR_ADD, POINTER_WIDTH, base, cursor.value);
}

static ValueId resized(Rewrite *rewrite, ValueId value, unsigned width) {
    unsigned old = ir_value(rewrite->function, value)->width;
    return old == width
               ? value
               : IR_BUILD(&rewrite->builder, old < width ? IR_EXTEND : IR_TRUNCATE, width, value);
}

static ValueId shifted(Rewrite *rewrite, IrOp op, ValueId value, unsigned bytes) {
    unsigned width = ir_value(rewrite->function, value)->width;
    return bytes ? IR_BUILD(&rewrite->builder, op, width, value,
                            ir_constant(rewrite->function, 1, (uint64_t)8 * bytes))
                 : value;
}

static ValueId load_at(Rewrite *rewrite, Cursor from, uint32_t offset, unsigned width) {
    return IR_BUILD(&rewrite->builder, IR_LOAD, width, address_of_byte(rewrite, from, offset));
}

static void store_at(Rewrite *rewrite, Cursor to, uint32_t offset, ValueId value) {
    IR_BUILD(&rewrite->builder, IR_STORE, 0, address_of_byte(rewrite, to, offset), value);
}

static void rewrite_load(Rewrite *rewrite, ValueId id, Cursor from) {
    unsigned width = ir_value(rewrite->function, id)->width;
    unsigned stored = rewrite->cursors[id].table ? 1 : width;
    ValueId whole = resized(rewrite, load_at(rewrite, from, 0, from.table ? 1 : stored), width);
    for (unsigned i = 1; i < stored && from.table; i++) {
        ValueId byte = resized(rewrite, load_at(rewrite, from, i, 1), width);
        whole = IR_BUILD(&rewrite->builder, IR_OR, width, whole,
                         shifted(rewrite, IR_SHIFT_LEFT, byte, i));
    }
    ir_replace(rewrite->function, id, whole);
}

static void rewrite_store(Rewrite *rewrite, ValueId id, Cursor to, ValueId value) {
    if (rewrite->cursors[id].table)
        value = resized(rewrite, value, 1);
    for (unsigned i = 0; i < ir_value(rewrite->function, value)->width && to.table; i++)
        store_at(rewrite, to, i, resized(rewrite, shifted(rewrite, IR_SHIFT_RIGHT, value, i), 1));
    if (!to.table)
        store_at(rewrite, to, 0, value);
    ir_delete(rewrite->function, id);
}

static void rewrite_stretch(Rewrite *rewrite, ValueId id, Cursor to, Cursor from) {
    IrValue stretch = *ir_value(rewrite->function, id);

    uint32_t count = (uint32_t)ir_value(rewrite->function, stretch.operands[2])->number;
    for (uint32_t i = 0; i < count && stretch.op == IR_MOVE; i++)
        store_at(rewrite, to, i, load_at(rewrite, from, i, 1));
    for (uint32_t i = 0; i < count && stretch.op == IR_FILL && i < to.table->width; i++)
        IR_BUILD(&rewrite->builder, IR_FILL, 0, address_of_byte(rewrite, to, i), from.value,
                 word(rewrite, (count - i + to.table->width - 1) / to.table->width));
    ir_delete(rewrite->function, id);
}

static void rewrite_sum(Rewrite *rewrite, ValueId id, Cursor base, Cursor other) {
    IrValue sum = *ir_value(rewrite->function, id);
    int64_t width = base.table->width;
    ValueId result;
    if (!rewrite->cursors[id].table) { // the distance between two pointers
        ValueId rows =
            IR_BUILD(&rewrite->builder, IR_SUBTRACT, POINTER_WIDTH, base.value, other.value);
        result =
            IR_BUILD(&rewrite->builder, IR_MULTIPLY, POINTER_WIDTH, rows, word(rewrite, width));
    } else {
        Scaled offset = rewrite->offsets[id];
        int64_t factor = sum.op == IR_ADD ? offset.factor : -offset.factor;
        if (!offset.index)
            result = plus(rewrite, base.value, floor_quotient(base.column + factor, width));
        else
            result = IR_BUILD(&rewrite->builder, sum.op, POINTER_WIDTH, base.value,
                              IR_BUILD(&rewrite->builder, IR_MULTIPLY, POINTER_WIDTH, offset.index,
                                       word(rewrite, offset.factor / width)));
    }
    ir_replace(rewrite->function, id, result);
}

static void rewrite_value(Rewrite *rewrite, ValueId id) {
    IrValue value = *ir_value(rewrite->function, id);
    Cursor first = rewrite->cursors[value.operand_count ? value.operands[0] : NO_VALUE];
    Cursor second = rewrite->cursors[value.operand_count > 1 ? value.operands[1] : NO_VALUE];
    for (uint32_t i = 0; i < value.operand_count; i++)
        value.operands[i] = rewrite->cursors[value.operands[i]].value;
    rewrite->builder.where = value.where;
    bool is_touched = first.table || rewrite->cursors[id].table;
    if (value.op == IR_LOAD && is_touched) {
        rewrite_load(rewrite, id, first);
    } else if (value.op == IR_STORE && is_touched) {
        rewrite_store(rewrite, id, first, second.value);
    } else if ((value.op == IR_MOVE || value.op == IR_FILL) && (first.table || second.table)) {
        rewrite_stretch(rewrite, id, first, second);
    } else if ((value.op == IR_ADD || value.op == IR_SUBTRACT) && first.table) {
        rewrite_sum(rewrite, id, first, second);
    } else if ((value.op == IR_LESS || value.op == IR_NOT_LESS) && first.table) {
        ir_value(rewrite->function, id)->op =
            value.op == IR_LESS ? IR_LESS_SIGNED : IR_NOT_LESS_SIGNED;
    }
    ir_put(&rewrite->builder, id);
}

static void rewrite_function(Tables *tables, FunctionId id) {
    IrFunction *function = function_at(tables->compilation, id)->ir;
    uint32_t count = function->values.count;
    Rewrite rewrite = {tables,
                       id,
                       function,
                       {.function = function},
                       ARENA_ARRAY(tables->arena, Cursor, count),
                       ARENA_ARRAY(tables->arena, Scaled, count)};
    for (ValueId value = 1; value < count; value++) {
        IrValue old = *ir_value(function, value);
        Reference reference = reference_of_value(&tables->classes, id, value);
        const Table *table = tables->of_class[reference.class];
        rewrite.cursors[value] = (Cursor){table, table ? column_of(table, reference) : 0, value};
        if (table && old.op == IR_ADDRESS)
            rewrite.cursors[value].value = word(&rewrite, row_of_address(tables, old.address));
        else if (table && old.op == IR_SLOT)
            rewrite.cursors[value].value =
                word(&rewrite, floor_quotient(old.address.addend, table->width));
        else if (table && (old.op == IR_ADD || old.op == IR_SUBTRACT))
            rewrite.offsets[value] = scaled_index(function, old.operands[1]);
    }
    for (rewrite.builder.block = ENTRY_BLOCK; rewrite.builder.block < function->blocks.count;
         rewrite.builder.block++) {
        Indexes code = ir_take_code(function, rewrite.builder.block);
        FOR_EACH (value, &code)
            rewrite_value(&rewrite, *value);
    }
    ir_tidy(function);
    ir_compact(function);
}

bool split_into_columns(Compilation *compilation) {
    bool is_wanted = false;
    FOR_EACH (function, &compilation->functions) {
        if (!function->ir)
            continue;
        ir_tidy(function->ir);
        if (function->ir->level != LEVEL_NONE && !(function->ir->flags & FUNCTION_CALLS_SETJMP)) {
            mark_volatile_accesses(compilation, function->ir);
            promote_slots(function->ir);
            is_wanted = true;
        }
    }
    Tables tables = {compilation, .arena = arena_create_within(compilation->arena)};
    bool has_tables = is_wanted &&
                      find_pointer_classes(tables.arena, compilation, &tables.classes) &&
                      make_tables(&tables);
    for (FunctionId id = 1; id < compilation->functions.count && has_tables; id++)
        if (function_at(compilation, id)->ir)
            rewrite_function(&tables, id);
    arena_destroy(tables.arena);
    return has_tables;
}
