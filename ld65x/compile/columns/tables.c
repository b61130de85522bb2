#include "ld65x/compile/columns/tables.h"

#include "ld65x/program/editor.h"

enum {
    MOST_ROWS = 256,
    MOST_COLUMNS = 48,
    NARROWEST_RECORD = 3,   // of objects that are no arrays, for a table of them to pay
    MOST_ZEROS_STORED = 16, // that would otherwise only be reserved
};

static const Unit *unit_of(const Tables *tables, GlobalId id) {
    const Compilation *compilation = tables->compilation;
    return &compilation->link->program.units.at[compilation->globals.at[id].unit];
}

static uint32_t size_of(const Tables *tables, GlobalId id) {
    return tables->compilation->globals.at[id].size;
}

static Reference start_of(Tables *tables, GlobalId id) {
    return reference_of_address(&tables->classes,
                                (Operand){.symbol = tables->compilation->globals.at[id].symbol});
}

// The columns must be of one kind of memory, and not much larger in the file than the objects.
static bool can_share_columns(const Tables *tables, const Indexes *objects) {
    const Unit *first = unit_of(tables, objects->at[0]);
    uint32_t zeros = 0;
    bool has_contents = false;
    FOR_EACH (id, objects) {
        const Unit *unit = unit_of(tables, *id);
        if ((unit->flags ^ first->flags) & UNIT_CONSTANT || unit->part != first->part)
            return false;
        has_contents |= !unit_only_reserves(unit);
        zeros += unit_only_reserves(unit) ? size_of(tables, *id) : 0;
    }
    return !has_contents || zeros <= MOST_ZEROS_STORED;
}

// With no stride, the class is as wide as its objects reach.
static void measure(Tables *tables, Table *table, uint32_t stride) {
    int64_t first = INT64_MAX, end = INT64_MIN;
    GlobalId largest = table->objects.at[0];
    FOR_EACH (id, &table->objects) {
        int64_t offset = start_of(tables, *id).offset;
        first = offset < first ? offset : first;
        end = offset + size_of(tables, *id) > end ? offset + size_of(tables, *id) : end;
        largest = size_of(tables, *id) > size_of(tables, largest) ? *id : largest;
    }
    table->origin = stride ? start_of(tables, largest).offset : first;
    table->width = stride ? stride : end - first > MOST_COLUMNS ? 0 : (uint32_t)(end - first);
}

// Row 0 is left empty if it must stand for null. Then a row's number lies in memory as one byte,
// which must also do for the row past the end.
static bool plan_table(Tables *tables, Table *table, const PointerClass *class) {
    measure(tables, table, class->stride);
    bool is_worth_it = class->stride ? table->width > 1
                                     : table->objects.count > 1 && table->width >= NARROWEST_RECORD;
    if (!is_worth_it || table->width > MOST_COLUMNS ||

        !can_share_columns(tables, &table->objects))
        return false;
    bool has_null = class->flags & CLASS_MAY_BE_NULL;
    table->rows = has_null;
    FOR_EACH (id, &table->objects) {
        tables->starts[*id] = table->rows * table->width + column_of(table, start_of(tables, *id));
        table->rows =
            (tables->starts[*id] + size_of(tables, *id) + table->width - 1) / table->width;
        if (table->rows + has_null > MOST_ROWS)
            return false;
    }
    return table->rows > has_null;
}

int32_t row_of_address(Tables *tables, Operand address) {
    const Table *table = tables->of_class[reference_of_address(&tables->classes, address).class];
    uint32_t start = tables->starts[global_named(tables->compilation, address.symbol)];
    return (int32_t)floor_quotient((int64_t)start + address.addend, table->width);
}

// With the pointers into tables as rows. True if there was one.
static bool read_contents(Tables *tables, GlobalId id, Operand *bytes) {
    bool has_changed = false;
    for (uint32_t i = 0; i < size_of(tables, id); i++) {
        Operand pointer = initial_pointer(tables->compilation, id, i);
        bytes[i] = initial_byte(tables->compilation, id, i);
        if (pointer.symbol &&
            tables->of_class[reference_of_address(&tables->classes, pointer).class]) {
            bytes[i] = (Operand){.addend = (uint8_t)row_of_address(tables, pointer)};
            bytes[++i] = (Operand){0};
            has_changed = true;
        }
    }
    return has_changed;
}

static void write_contents(Link *link, UnitId id, const Operand *bytes, uint32_t count,
                           uint32_t step) {
    clear_items(link, id);
    Unit *unit = &link->program.units.at[id];
    unit->bytes = (Bytes){0};
    for (size_t i = 0; i < (size_t)count * step; i += step) {
        Item item = {.operand = bytes[i], .where = unit->where, .size = 1, .kind = ITEM_VALUE};
        if (!bytes[i].symbol) {
            item =
                (Item){.first_byte = unit->bytes.count, .where = unit->where, .kind = ITEM_BYTES};
            for (; i < (size_t)count * step && !bytes[i].symbol; i += step, item.size++)
                VECTOR_PUSH(link->arena, &unit->bytes, (uint8_t)bytes[i].addend);
            i -= step;
        }
        append_item(link, id, item);
    }
}

static void make_column(Tables *tables, Table *table, uint32_t column, const Operand *contents) {
    Compilation *compilation = tables->compilation;
    uint32_t rows = 1;
    FOR_EACH (id, &table->objects)
        if (tables->starts[*id] + size_of(tables, *id) > column)
            rows = (tables->starts[*id] + size_of(tables, *id) - 1 - column) / table->width + 1;
    GlobalId largest = table->objects.at[0];
    FOR_EACH (id, &table->objects)
        largest = size_of(tables, *id) > size_of(tables, largest) ? *id : largest;
    Unit like = *unit_of(tables, largest);
    bool is_blank = true;
    for (uint32_t row = 0; row < rows; row++) {
        Operand byte = contents[row * table->width + column];
        is_blank &= !byte.symbol && !byte.addend;
    }
    const char *name = arena_format(tables->arena, "%s.b%u", like.name, column);
    GlobalId id = add_global(compilation, name, NULL, rows, like.flags & UNIT_CONSTANT);
    const Global *global = &compilation->globals.at[id];
    Unit *unit = &compilation->link->program.units.at[global->unit];
    unit->where = compilation->link->program.symbols.at[global->symbol].where = like.where;
    unit->flags |= like.flags & UNIT_NUMBERS;
    unit->part = like.part;
    unit->file = like.file;
    if (!is_blank) {
        unit->segment = global->is_constant ? "RODATA" : "DATA";
        write_contents(compilation->link, global->unit, contents + column, rows, table->width);
    }
    table->columns[column] = global->symbol;
}

static void make_columns(Tables *tables, Table *table) {
    Operand *contents = ARENA_ARRAY(tables->arena, Operand, table->rows * table->width);
    FOR_EACH (id, &table->objects)
        read_contents(tables, *id, contents + tables->starts[*id]);
    table->columns = ARENA_ARRAY(tables->arena, SymbolId, table->width);
    for (uint32_t column = 0; column < table->width; column++)
        make_column(tables, table, column, contents);
}

static void mend_contents(Tables *tables, GlobalId id) {
    if (!unit_may_hold(unit_of(tables, id), ITEM_VALUE))
        return;
    Operand *contents = ARENA_ARRAY(tables->arena, Operand, size_of(tables, id));
    if (read_contents(tables, id, contents))
        write_contents(tables->compilation->link, tables->compilation->globals.at[id].unit,
                       contents, size_of(tables, id), 1);
}

// By ClassId: true if the class has several objects, or several functions have pointers of it.
static const bool *find_shared_classes(Tables *tables) {
    const Compilation *compilation = tables->compilation;
    uint32_t count = tables->classes.classes.count;
    bool *is_shared = ARENA_ARRAY(tables->arena, bool, count);
    FunctionId *user = ARENA_ARRAY(tables->arena, FunctionId, count);
    for (GlobalId id = 1; id < compilation->globals.count; id++)
        is_shared[start_of(tables, id).class] = true;
    for (FunctionId id = 1; id < compilation->functions.count; id++) {
        const IrFunction *ir = function_at(compilation, id)->ir;
        for (SlotId slot = 1; ir && slot < ir->slots.count; slot++) {
            ClassId class =
                reference_of_slot(&tables->classes, id, (Operand){.symbol = slot}).class;
            is_shared[class] |= user[class] != NO_FUNCTION;
            user[class] = id;
        }
        for (ValueId value = 1; ir && value < ir->values.count; value++) {
            ClassId class = reference_of_value(&tables->classes, id, value).class;
            is_shared[class] |= user[class] && user[class] != id;
            user[class] = id;
        }
    }
    return is_shared;
}

// Its columns are slots too, so no other function may need to name them. They are of no use in a
// frame, which is reached by a pointer.
static bool split_slot(Tables *tables, FunctionId owner, SlotId id, const bool *is_shared) {
    const Function *function = function_at(tables->compilation, owner);
    IrSlot slot = function->ir->slots.at[id];
    Reference start = reference_of_slot(&tables->classes, owner, (Operand){.symbol = id});
    const PointerClass *class = &tables->classes.classes.at[start.class];
    uint32_t width = class->stride;
    if (function->cycle || is_shared[start.class] || slot.align > 1 || slot.flags & SLOT_ZEROPAGE ||
        class->flags & (CLASS_LOST | CLASS_PINNED | CLASS_MAY_BE_NULL) || width < 2 ||
        width > MOST_COLUMNS || slot.size <= width || slot.size > width * MOST_ROWS)
        return false;
    Table *table = tables->of_class[start.class] = ARENA_NEW(tables->arena, Table);
    *table = (Table){.origin = start.offset,
                     .width = width,
                     .columns = ARENA_ARRAY(tables->arena, SymbolId, width),
                     .is_local = true};
    for (uint32_t i = 0; i < width; i++) {
        IrSlot column = slot;
        column.name = *slot.name ? arena_format(function->ir->arena, "%s.b%u", slot.name, i) : "";
        column.size = (slot.size - i + width - 1) / width;
        table->columns[i] = function->ir->slots.count;
        VECTOR_PUSH(function->ir->arena, &function->ir->slots, column);
    }
    function->ir->slots.at[id].size = 0;
    return true;
}

static bool split_slots(Tables *tables) {
    const bool *is_shared = find_shared_classes(tables);
    bool has_any = false;
    for (FunctionId id = 1; id < tables->compilation->functions.count; id++) {
        const IrFunction *ir = function_at(tables->compilation, id)->ir;
        for (SlotId slot = ir ? ir->slots.count : 0; slot-- > 1;)
            has_any |= split_slot(tables, id, slot, is_shared);
    }
    return has_any;
}

bool make_tables(Tables *tables) {
    uint32_t count = tables->compilation->globals.count;
    tables->of_class = ARENA_ARRAY(tables->arena, Table *, tables->classes.classes.count);
    tables->starts = ARENA_ARRAY(tables->arena, uint32_t, count);
    Indexes classes = {0};
    for (GlobalId id = 1; id < count; id++) {
        ClassId class = start_of(tables, id).class;
        if (tables->classes.classes.at[class].flags & (CLASS_LOST | CLASS_PINNED | CLASS_HAS_SLOTS))
            continue;
        if (!tables->of_class[class]) {
            tables->of_class[class] = ARENA_NEW(tables->arena, Table);
            VECTOR_PUSH(tables->arena, &classes, class);
        }
        VECTOR_PUSH(tables->arena, &tables->of_class[class]->objects, id);
    }
    bool has_any = split_slots(tables);
    FOR_EACH (class, &classes) {
        if (plan_table(tables, tables->of_class[*class], &tables->classes.classes.at[*class]))
            has_any = true;
        else
            tables->of_class[*class] = NULL;
    }
    FOR_EACH (class, &classes)
        if (tables->of_class[*class])
            make_columns(tables, tables->of_class[*class]);
    for (GlobalId id = 1; id < count && has_any; id++)
        if (!tables->of_class[start_of(tables, id).class])
            mend_contents(tables, id);
    return has_any;
}
