// Pointers are plain numbers here, so the object that one leads into is found by following sums
// and phis forwards from named addresses. An object whose address goes anywhere else has leaked.
#include "ld65x/compile/ssa/alias.h"

#include "common/ir/graph.h"
#include "common/sort.h"
#include "ld65x/compile/core/effects.h"
#include "ld65x/compile/ssa/patterns.h"
#include "ld65x/compile/ssa/ssa.h"

#include <sys/param.h>

enum {
    MOST_SWEEPS = 8,
    DEEPEST_LOOK = 4,
    // A number between these that is added to something unknown is more likely the base than the
    // offset.
    LOWEST_BASE = 0x400,
    HIGHEST_BASE = 0xfbff,
};

// Where ways meet, the later kind holds, but two objects make an unknown.
typedef enum {
    FROM_NOTHING, // 0, or not yet seen
    FROM_INTEGER,
    FROM_GLOBAL,
    FROM_SLOT,
    FROM_UNKNOWN,
    FROM_BASE_NUMBER,
} SourceKind;

typedef struct {
    uint32_t object;
    uint8_t kind;       // SourceKind
    bool is_difference; // an unknown was subtracted, so it may be a mere distance
} Source;

struct Aliases {
    const Compilation *compilation;
    const IrFunction *function;
    Source *sources;
    uint32_t count;
    bool *slot_leaks;
    Indexes leaked_globals; // rising
};

static bool is_object(Source source) {
    return source.kind == FROM_GLOBAL || source.kind == FROM_SLOT;
}

static bool are_one_object(Source a, Source b) {
    return is_object(a) && a.kind == b.kind && a.object == b.object;
}

static Source plain(SourceKind kind) {
    return (Source){.kind = (uint8_t)kind};
}

static Source source_of_floating(const Aliases *aliases, const IrValue *value) {
    if (value->op == IR_SLOT)
        return (Source){.object = value->address.symbol, .kind = FROM_SLOT};
    GlobalId global =
        value->op == IR_ADDRESS ? global_named(aliases->compilation, value->address.symbol) : 0;
    if (global)
        return (Source){.object = global, .kind = FROM_GLOBAL};
    if (value->op == IR_UNDEFINED || (value->op == IR_CONSTANT && !value->number))
        return plain(FROM_NOTHING);
    if (value->op != IR_CONSTANT)
        return plain(FROM_UNKNOWN);
    uint16_t low = (uint16_t)value->number;
    return plain(low >= LOWEST_BASE && low <= HIGHEST_BASE ? FROM_BASE_NUMBER : FROM_INTEGER);
}

static Source source_of_sum(Source a, Source b) {
    if (is_object(a) && is_object(b))
        return a.is_difference == b.is_difference ? plain(FROM_UNKNOWN) : a.is_difference ? b : a;
    Source object = is_object(a) ? a : b, other = is_object(a) ? b : a;
    if (!is_object(object))
        return plain((SourceKind)MAX(MAX(a.kind, b.kind), FROM_INTEGER));
    return object.is_difference && other.kind > FROM_INTEGER ? other : object;
}

static Source source_of_difference(Source a, Source b) {
    if (are_one_object(a, b) && !a.is_difference && !b.is_difference)
        return plain(FROM_INTEGER);
    if (is_object(b))
        return plain(FROM_UNKNOWN);
    a.is_difference |= is_object(a) && b.kind > FROM_INTEGER;
    return a.kind <= FROM_INTEGER ? plain(FROM_INTEGER) : a;
}

static Source meet(Source a, Source b) {
    if (a.kind == FROM_NOTHING || b.kind == FROM_NOTHING)
        return a.kind == FROM_NOTHING ? b : a;
    if (are_one_object(a, b))
        return a.is_difference ? a : b;
    SourceKind kind = (SourceKind)MAX(a.kind, b.kind);
    return plain(is_object(plain(kind)) ? FROM_UNKNOWN : kind);
}

static Source source_of(const Aliases *aliases, ValueId id);

static Source source_of_instruction(const Aliases *aliases, const IrValue *value) {
    if (value->op < IR_ADD || value->op > IR_EXTEND_SIGNED)
        return plain(FROM_UNKNOWN);
    Source a = source_of(aliases, value->operands[0]);
    Source b = source_of(aliases, value->operands[value->operand_count - 1]);
    switch (value->op) {
    case IR_ADD: return source_of_sum(a, b);
    case IR_SUBTRACT: return source_of_difference(a, b);
    case IR_OR:
        return plain(MAX(a.kind, b.kind) == FROM_BASE_NUMBER ? FROM_BASE_NUMBER : FROM_UNKNOWN);
    case IR_AND:
    case IR_XOR:
    case IR_TRUNCATE: return plain(a.kind == FROM_BASE_NUMBER ? FROM_BASE_NUMBER : FROM_UNKNOWN);
    case IR_EXTEND:
        return plain(width_of(aliases->function, value->operands[0]) == 1 ? FROM_INTEGER
                     : a.kind == FROM_BASE_NUMBER                         ? FROM_BASE_NUMBER
                                                                          : FROM_UNKNOWN);
    default: return plain(FROM_INTEGER);
    }
}

static Source source_of(const Aliases *aliases, ValueId id) {
    if (id < aliases->count)
        return aliases->sources[id];
    const IrValue *value = ir_value(aliases->function, id);
    return ir_is(value, IR_IS_FLOATING) ? source_of_floating(aliases, value) : plain(FROM_UNKNOWN);
}

// True if a phi has changed.
static bool sweep(Aliases *aliases, const Indexes *order, Source least) {
    const IrFunction *function = aliases->function;
    bool changed = false;
    FOR_EACH (block, order)
        FOR_EACH (id, &ir_block(function, *block)->code) {
            const IrValue *value = ir_value(function, *id);
            Source *source = &aliases->sources[*id];
            if (value->width < POINTER_WIDTH) {
                *source = plain(FROM_INTEGER);
            } else if (value->op != IR_PHI) {
                *source = source_of_instruction(aliases, value);
            } else {
                Source met = meet(*source, least);
                for (uint32_t i = 0; i < value->operand_count; i++)
                    met = meet(met, aliases->sources[value->operands[i]]);
                changed |= met.kind != source->kind || met.is_difference != source->is_difference;
                *source = met;
            }
        }
    return changed;
}

static bool lets_go(const Aliases *aliases, ValueId user, uint32_t operand) {
    const IrValue *value = ir_value(aliases->function, user);
    Source source = aliases->sources[value->operands[operand]];
    switch (value->op) {
    case IR_LOAD:
    case IR_BRANCH: return false;
    case IR_STORE:
    case IR_FILL: return operand > 0;
    case IR_MOVE: return operand > 1;
    case IR_SUBTRACT:
        if (aliases->sources[user].kind == FROM_INTEGER && value->width >= POINTER_WIDTH &&
            are_one_object(aliases->sources[value->operands[0]],
                           aliases->sources[value->operands[1]]))
            return false;
        return operand == 1 || !are_one_object(source, aliases->sources[user]);
    default:
        return !ir_is(value, IR_IS_COMPARISON) && !are_one_object(source, aliases->sources[user]);
    }
}

static uint64_t itself(const void *context, uint32_t index) {
    (void)context;
    return index;
}

static void find_leaks(Arena *arena, Aliases *aliases) {
    const IrFunction *function = aliases->function;
    Indexes *leaked = &aliases->leaked_globals;
    FOR_EACH (block, &function->blocks)
        FOR_EACH (id, &block->code) {
            const IrValue *value = ir_value(function, *id);
            for (uint32_t i = 0; i < value->operand_count; i++) {
                Source source = aliases->sources[value->operands[i]];
                if (!is_object(source) || !lets_go(aliases, *id, i))
                    continue;
                if (source.kind == FROM_SLOT)
                    aliases->slot_leaks[source.object] = true;
                else
                    VECTOR_PUSH(arena, leaked, source.object);
            }
        }
    sort_by_key(arena, leaked, itself, NULL);
    uint32_t kept = 0;
    FOR_EACH (global, leaked)
        if (!kept || leaked->at[kept - 1] != *global)
            leaked->at[kept++] = *global;
    leaked->count = kept;
}

Aliases *find_aliases(Arena *arena, const Compilation *compilation, const IrFunction *function) {
    Aliases *aliases = ARENA_NEW(arena, Aliases);
    *aliases = (Aliases){.compilation = compilation,
                         .function = function,
                         .sources = ARENA_ARRAY(arena, Source, function->values.count),
                         .count = function->values.count,
                         .slot_leaks = ARENA_ARRAY(arena, bool, function->slots.count)};
    for (ValueId id = 1; id < function->values.count; id++)
        if (ir_is(ir_value(function, id), IR_IS_FLOATING))
            aliases->sources[id] = source_of_floating(aliases, ir_value(function, id));
    Indexes order = ir_reverse_postorder(arena, function);
    unsigned sweeps = 0;
    while (sweeps < MOST_SWEEPS && sweep(aliases, &order, plain(FROM_NOTHING)))
        sweeps++;
    if (sweeps == MOST_SWEEPS)
        sweep(aliases, &order, plain(FROM_UNKNOWN));
    find_leaks(arena, aliases);
    return aliases;
}

Provenance origin_of(const Aliases *aliases, ValueId address) {
    Source source = source_of(aliases, ir_resolve(aliases->function, address));
    switch (source.kind) {
    case FROM_GLOBAL: return (Provenance){ORIGIN_GLOBAL, source.object};
    case FROM_SLOT: return (Provenance){ORIGIN_SLOT, source.object};
    case FROM_UNKNOWN: return (Provenance){ORIGIN_UNKNOWN, 0};
    default: return (Provenance){ORIGIN_NUMBER, 0};
    }
}

const Indexes *leaked_globals(const Aliases *aliases) {
    return &aliases->leaked_globals;
}

static const Global *global_of(const Aliases *aliases, Provenance origin) {
    return origin.kind == ORIGIN_GLOBAL ? &aliases->compilation->globals.at[origin.object] : NULL;
}

bool origin_escapes(const Aliases *aliases, Provenance origin) {
    if (origin.kind == ORIGIN_SLOT)
        return aliases->slot_leaks[origin.object];
    const Global *global = global_of(aliases, origin);
    if (!global || global->escapes || global->is_visible)
        return true;
    const Indexes *leaked = &aliases->leaked_globals;
    for (uint32_t low = 0, high = leaked->count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (leaked->at[middle] == origin.object)
            return true;
        if (leaked->at[middle] < origin.object)
            low = middle + 1;
        else
            high = middle;
    }
    return false;
}

uint32_t object_size(const Aliases *aliases, Provenance origin) {
    uint32_t size = origin.kind == ORIGIN_SLOT     ? aliases->function->slots.at[origin.object].size
                    : origin.kind == ORIGIN_GLOBAL ? global_of(aliases, origin)->size
                                                   : 0;
    return size ? size : UNKNOWN_SIZE;
}

int64_t room_after(const Compilation *compilation, const IrFunction *function, ValueId address) {
    const IrValue *value = resolved(function, address);
    if (!is_named_address(function, address))
        return 0;
    SymbolId symbol = value->address.symbol;
    int64_t size = 0;
    if (value->op == IR_SLOT)
        size = function->slots.at[symbol].size;
    else if (compilation && global_named(compilation, symbol))
        size = compilation->globals.at[global_named(compilation, symbol)].size;
    else if (compilation && function_named(compilation, symbol))
        size = 1;
    return size ? size - value->address.addend : 0;
}

bool points_inside(const Compilation *compilation, const IrFunction *function, ValueId address) {
    return room_after(compilation, function, address) > 0 &&
           resolved(function, address)->address.addend >= 0;
}

// The most that a value can be, by the form of the last few operations.
static uint64_t evident_most(const IrFunction *function, ValueId id, unsigned depth) {
    const IrValue *value = resolved(function, id);
    uint64_t most = MIN(width_mask(value->width), UNKNOWN_SIZE);
    if (value->op == IR_CONSTANT)
        return MIN(most, value->number);
    if (!depth || value->op < IR_ADD || value->op > IR_EXTEND)
        return most;
    uint64_t a = evident_most(function, value->operands[0], depth - 1);
    uint64_t b =
        value->operand_count > 1 ? evident_most(function, value->operands[1], depth - 1) : 0;
    switch (value->op) {
    case IR_EXTEND:
    case IR_TRUNCATE: return MIN(most, a);
    case IR_AND: return MIN(a, b);
    case IR_ADD: return MIN(most, a + b);
    case IR_MULTIPLY: return MIN(most, a * b);
    case IR_SHIFT_LEFT: return b < 16 ? MIN(most, a << b) : most;
    default: return most;
    }
}

Footprint place_at(const Aliases *aliases, ValueId address, uint32_t size) {
    const IrFunction *function = aliases->function;
    Footprint place = {.origin = origin_of(aliases, address), .size = size};
    uint64_t offset = 0;
    ValueId base = without_offset(function, address, &offset);
    if (op_of(function, base) == IR_ADD) {
        place.index = without_offset(function, operand_of(function, base, 1), &offset);
        place.reach = (uint32_t)evident_most(function, place.index, DEEPEST_LOOK);
        base = without_offset(function, operand_of(function, base, 0), &offset);
    }
    const IrValue *value = ir_value(function, base);
    place.is_named = value->op == IR_CONSTANT || is_named_address(function, base);
    place.base = !place.is_named            ? base
                 : value->op == IR_CONSTANT ? NO_SYMBOL
                                            : value->address.symbol;
    if (place.is_named)
        offset += value->op == IR_CONSTANT ? value->number : (uint64_t)value->address.addend;
    // A slot's number could be taken for a symbol's, unless the origin tells them apart.
    if (value->op == IR_SLOT && place.origin.kind != ORIGIN_SLOT)
        return (Footprint){
            .origin = place.origin, .base = ir_resolve(function, address), .size = size};
    place.offset = (int32_t)signed_number(offset, width_of(function, address));
    return place;
}

static Footprint place_through(const Aliases *aliases, const IrValue *value, uint32_t operand) {
    const IrFunction *function = aliases->function;
    uint32_t size = value->width;
    if (value->op == IR_STORE)
        size = width_of(function, value->operands[1]);
    else if (value->op != IR_LOAD)
        size = is_number(function, value->operands[2])
                   ? (uint32_t)number_of(function, value->operands[2])
                   : UNKNOWN_SIZE;
    return place_at(aliases, value->operands[operand], size);
}

Footprint place_of_access(const Aliases *aliases, ValueId access) {
    return place_through(aliases, ir_value(aliases->function, access), 0);
}

static bool have_one_base(const Footprint *a, const Footprint *b) {
    return a->base == b->base && a->is_named == b->is_named &&
           (a->origin.kind == ORIGIN_SLOT) == (b->origin.kind == ORIGIN_SLOT);
}

bool places_share_base(const Footprint *a, const Footprint *b) {
    return have_one_base(a, b) && a->index == b->index;
}

bool places_may_overlap(const Aliases *aliases, const Footprint *a, const Footprint *b) {
    if (have_one_base(a, b)) {
        bool have_one_index = a->index == b->index;
        uint32_t distance = (uint16_t)(b->offset - a->offset); // addresses wrap
        return distance < a->size + (have_one_index ? 0 : a->reach) ||
               distance + b->size + (have_one_index ? 0 : b->reach) > UNKNOWN_SIZE;
    }
    bool a_is_known = a->origin.kind >= ORIGIN_GLOBAL, b_is_known = b->origin.kind >= ORIGIN_GLOBAL;
    if (a_is_known && b_is_known)
        return a->origin.kind == b->origin.kind && a->origin.object == b->origin.object;
    return origin_escapes(aliases, a_is_known ? a->origin : b->origin);
}

static bool call_touches(const Aliases *aliases, const Touched *touched, Provenance origin) {
    if (origin.kind == ORIGIN_GLOBAL &&
        touches_global(aliases->compilation, touched, origin.object))
        return true;
    if (touched->escaped)
        return origin_escapes(aliases, origin);
    if (origin.kind < ORIGIN_GLOBAL)
        FOR_EACH (global, &touched->globals)
            if (origin_escapes(aliases, (Provenance){ORIGIN_GLOBAL, *global}))
                return true;
    return false;
}

static bool access_touches(const Aliases *aliases, const IrValue *value, bool is_write,
                           const Footprint *place) {
    for (uint32_t operand = 0; operand <= (value->op == IR_MOVE); operand++) {
        Provenance origin = origin_of(aliases, value->operands[operand]);
        const Global *global = global_of(aliases, origin);
        bool is_signal =
            global ? global->is_shared || global->is_visible : origin.kind != ORIGIN_SLOT;
        if (value->flags & IR_VOLATILE && is_signal && origin_escapes(aliases, place->origin))
            return true;
        if (is_write != (value->op != IR_LOAD && !operand) ||
            (origin.kind >= ORIGIN_GLOBAL && place->origin.kind >= ORIGIN_GLOBAL &&
             origin.object != place->origin.object))
            continue;
        Footprint accessed = place_through(aliases, value, operand);
        if (places_may_overlap(aliases, &accessed, place))
            return true;
    }
    return false;
}

static bool may_touch(const Aliases *aliases, ValueId id, bool is_write, const Footprint *place) {
    const IrValue *value = ir_value(aliases->function, id);
    if (!ir_is(value, IR_READS_MEMORY | IR_WRITES_MEMORY))
        return false;
    if (value->op != IR_CALL)
        return access_touches(aliases, value, is_write, place);
    const Effects *effects = effects_of_call(aliases->compilation, aliases->function, id);
    return (effects->is_observable && origin_escapes(aliases, place->origin)) ||
           call_touches(aliases, is_write ? &effects->writes : &effects->reads, place->origin);
}

bool may_write(const Aliases *aliases, ValueId instruction, const Footprint *place) {
    const Global *global = global_of(aliases, place->origin);
    return !(global && global->is_constant) && may_touch(aliases, instruction, true, place);
}

bool may_read(const Aliases *aliases, ValueId instruction, const Footprint *place) {
    return may_touch(aliases, instruction, false, place);
}

void mark_volatile_accesses(const Compilation *compilation, IrFunction *function) {
    Arena *scratch = arena_create_within(function->arena);
    const Aliases *aliases = find_aliases(scratch, compilation, function);
    FOR_EACH (block, &function->blocks)
        FOR_EACH (id, &block->code) {
            IrValue *value = ir_value(function, *id);
            if (value->op < IR_LOAD || value->op > IR_FILL)
                continue;
            for (uint32_t operand = 0; operand <= (value->op == IR_MOVE); operand++) {
                Provenance origin = origin_of(aliases, value->operands[operand]);
                const Global *global = global_of(aliases, origin);
                if (origin.kind == ORIGIN_NUMBER || (global && global->is_shared))
                    value->flags |= IR_VOLATILE;
            }
        }
    arena_destroy(scratch);
}
