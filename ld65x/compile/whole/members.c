// A member of a global struct becomes a global of its own, if every access to its bytes names it
// outright. It can then go to zero page, and have a range.
#include "common/sort.h"
#include "ld65x/compile/whole/improve.h"

enum {
    LARGEST_MEMBER = 4
};

// The bytes of a global that one access may touch.
typedef struct {
    GlobalId global;
    int32_t first, end;
    FunctionId function;
    ValueId access; // NO_VALUE unless it is a plain one at a constant address
} Touch;

typedef struct {
    Program *program;
    VECTOR(Touch) touches;
} Parting;

static bool may_be_parted(const Compilation *compilation, GlobalId id) {
    const Global *global = &compilation->globals.at[id];
    const Unit *unit = &compilation->link->program.units.at[global->unit];
    return global->size > 1 && !global->escapes && !global->is_shared && !global->is_constant &&
           (unit->flags & ~(UnitFlags)UNIT_NUMBERS) == UNIT_FROM_C &&
           (strcmp(unit->segment, "BSS") == 0 || strcmp(unit->segment, "DATA") == 0);
}

static void note_touch(Parting *parting, FunctionId user, const Aliases *aliases, ValueId id,
                       uint32_t operand) {
    const Compilation *compilation = parting->program->compilation;
    const IrFunction *function = function_at(compilation, user)->ir;
    const IrValue *access = ir_value(function, id);
    Footprint place = place_of_access(aliases, id);
    place = place_at(aliases, access->operands[operand], place.size);
    if (place.origin.kind != ORIGIN_GLOBAL || !may_be_parted(compilation, place.origin.object))
        return;
    Touch touch = {place.origin.object, 0, UNKNOWN_SIZE, user, NO_VALUE};
    int32_t end = place.offset + (int32_t)(place.size + (place.index ? place.reach : 0));
    if (place.is_named && place.base == compilation->globals.at[touch.global].symbol &&
        end <= INT16_MAX && place.offset >= 0) {
        touch.first = place.offset;
        touch.end = end;
        bool is_plain = (access->op == IR_LOAD || access->op == IR_STORE) &&
                        !(access->flags & IR_VOLATILE) && may_be_optimised(function);
        if (is_plain && ir_value(function, access->operands[0])->op == IR_ADDRESS)
            touch.access = id;
    }
    VECTOR_PUSH(parting->program->arena, &parting->touches, touch);
}

static void note_touches(Parting *parting, FunctionId user) {
    const Compilation *compilation = parting->program->compilation;
    const IrFunction *function = function_at(compilation, user)->ir;
    Arena *scratch = arena_create_within(parting->program->arena);
    const Aliases *aliases = find_aliases(scratch, compilation, function);
    FOR_CODE (id, function) {
        IrOp op = ir_value(function, *id)->op;
        if (op != IR_CALL && ir_is(ir_value(function, *id), IR_READS_MEMORY | IR_WRITES_MEMORY))
            for (uint32_t operand = 0; operand <= (op == IR_MOVE); operand++)
                note_touch(parting, user, aliases, *id, operand);
    }
    arena_destroy(scratch);
}

static uint64_t place_key(const void *parting, uint32_t index) {
    const Touch *touch = &((const Parting *)parting)->touches.at[index];
    return (uint64_t)touch->global << 32 | (uint32_t)touch->first;
}

// `whole` spans all the touches. False if those bytes must stay where they are.
static bool take_out(const Parting *parting, Touch whole, Members touches) {
    Compilation *compilation = parting->program->compilation;
    const Global *global = &compilation->globals.at[whole.global];
    uint32_t size = (uint32_t)(whole.end - whole.first);
    if (!whole.access || size > LARGEST_MEMBER || size == global->size ||
        (uint32_t)whole.end > global->size)
        return false;
    uint8_t bytes[LARGEST_MEMBER];
    bool has_contents = false;
    for (uint32_t i = 0; i < size; i++) {
        Operand byte = initial_byte(compilation, whole.global, (uint32_t)whole.first + i);
        if (byte.symbol)
            return false;
        bytes[i] = (uint8_t)byte.addend;
        has_contents |= bytes[i] != 0;
    }
    Object *program = &compilation->link->program;
    Unit old = program->units.at[global->unit];
    const char *name = arena_format(parting->program->arena, "%s.(%d)",
                                    program->symbols.at[global->symbol].name, whole.first);
    GlobalId id = add_global(compilation, name, has_contents ? bytes : NULL, size, false);
    const Global *member = &compilation->globals.at[id];
    program->units.at[member->unit].flags = old.flags;
    program->units.at[member->unit].where = old.where;
    FOR_EACH (index, &touches) {
        const Touch *touch = &parting->touches.at[*index];
        IrFunction *function = function_at(compilation, touch->function)->ir;
        ValueId address =
            ir_address(function, POINTER_WIDTH,
                       (Operand){member->symbol, .addend = touch->first - whole.first});
        ir_value(function, touch->access)->operands[0] = address;
        mark_stale(parting->program, touch->function);
    }
    return true;
}

bool part_members(Program *program) {
    Compilation *compilation = program->compilation;
    if (compilation->link->phases || compilation->link->linkage)
        return false;
    Parting parting = {.program = program};
    FOR_FUNCTIONS (id, compilation)
        note_touches(&parting, id);
    Indexes order = {0};
    for (uint32_t i = 0; i < parting.touches.count; i++)
        VECTOR_PUSH(program->arena, &order, i);
    sort_by_key(program->arena, &order, place_key, &parting);
    bool has_changed = false;
    for (uint32_t first = 0, end = 0; first < order.count; first = end) {
        Touch whole = parting.touches.at[order.at[end++]];
        for (; end < order.count; end++) {
            const Touch *next = &parting.touches.at[order.at[end]];
            if (next->global != whole.global || next->first >= whole.end)
                break;
            whole.end = next->end > whole.end ? next->end : whole.end;
            whole.access = next->access ? whole.access : NO_VALUE;
        }
        has_changed |= take_out(&parting, whole, (Members){order.at + first, end - first});
    }
    return has_changed;
}
