// An access to zero page is a byte shorter and a cycle quicker, and a pointer there needs no copy.
// A global holds its bytes for good, while temporaries share theirs. So globals get only a part of
// what is free, and place/promote.c gives the rest to the hottest temporaries.
#include "ld65x/compile/zeropage.h"

#include "common/ir/graph.h"
#include "common/sort.h"
#include "ld65x/input/read/inputs.h"
#include "ld65x/program/options.h"

#include <math.h>
#include <sys/param.h>

enum {
    LARGEST_SCALAR = 4,
    KEPT_FOR_TEMPORARIES = 32, // and half of the rest
    BYTES_TO_INITIALISE = 3,   // more than each byte takes in DATA
    BYTES_TO_CLEAR = 7,        // for a second loop
    CYCLES_TO_COPY_POINTER = 5,
    KEPT_FOR_LIBRARY = 20,
    WEIGHT_POWERS = 63,
};

static uint32_t count_free_bytes(Link *link) {
    const Segment *segment = segment_named(link->layout, "ZEROPAGE");
    if (!segment || link->linkage)
        return 0;
    evaluate_settings(link);
    int64_t free = extent_size(
        extent_below(area_extent(&link->layout->areas.at[segment->run]), ZERO_PAGE_END));
    FOR_EACH (unit, &link->program.units) {
        const Segment *own = segment_named(link->layout, unit->segment);
        if ((unit->flags & UNIT_ZEROPAGE || (own && own->run == segment->run)) &&
            !is_support_file(link, unit->file))
            free -= unit->size;
    }
    return free > 0 ? (uint32_t)free : 0;
}

// The global that an access names outright.
static GlobalId global_at(const Compilation *compilation, const IrFunction *ir, ValueId id) {
    const IrValue *access = ir_value(ir, id);
    if (access->op != IR_LOAD && access->op != IR_STORE)
        return NO_GLOBAL;
    const IrValue *address = ir_value(ir, access->operands[0]);
    return address->op == IR_ADDRESS ? global_named(compilation, address->address.symbol)
                                     : NO_GLOBAL;
}

// Adds what each global would save, in bytes or their worth.
static void weigh_function(const Compilation *compilation, const Function *function, float *gains) {
    IrFunction *ir = function->ir;
    Arena *arena = arena_create_within(compilation->arena);
    IrGraph graph = ir_graph(arena, ir);
    ir_estimate_frequencies(ir, &graph);
    arena_destroy(arena);
    FOR_EACH (block, &ir->blocks) {
        float gain = 1 + worth_of_cycle(function, block->frequency);
        FOR_EACH (id, &block->code) {
            const IrValue *value = ir_value(ir, *id);
            if (value->op != IR_LOAD && value->op != IR_STORE)
                continue;
            const IrValue *moved = value->op == IR_LOAD ? value : ir_value(ir, value->operands[1]);
            gains[global_at(compilation, ir, *id)] += gain * (float)moved->width;
            ValueId base = value->operands[0];
            if (ir_value(ir, base)->op == IR_ADD)
                base = ir_value(ir, base)->operands[0];
            gains[global_at(compilation, ir, base)] += gain * CYCLES_TO_COPY_POINTER;
        }
    }
}

// A pointer that starts below a variable in zero page would wrap round memory, as sim65 cannot.
static bool may_move(const Link *link, const Global *global) {
    const Unit *unit = &link->program.units.at[global->unit];
    return global->size && global->size <= LARGEST_SCALAR && !global->is_constant &&
           !global->escapes && (unit->flags & ~(UnitFlags)UNIT_NUMBERS) == UNIT_FROM_C &&
           unit->align == 1 &&
           (strcmp(unit->segment, "BSS") == 0 || strcmp(unit->segment, "DATA") == 0);
}

static uint64_t by_falling_gain(const void *gains, GlobalId id) {
    return ~(uint64_t)(((const float *)gains)[id] * PAGE_BYTES);
}

void move_globals_to_zeropage(Compilation *compilation) {
    Link *link = compilation->link;
    float *gains = ARENA_ARRAY(compilation->arena, float, compilation->globals.count);
    FOR_EACH (function, &compilation->functions)
        if (function->ir && function->ir->level != LEVEL_NONE)
            weigh_function(compilation, function, gains);
    Indexes order = {0};
    float total = 0;
    for (GlobalId id = 1; id < compilation->globals.count; id++) {
        const Global *global = &compilation->globals.at[id];
        if (!unit_only_reserves(&link->program.units.at[global->unit]))
            gains[id] -= (float)(BYTES_TO_INITIALISE * global->size);
        if (gains[id] <= 0 || !may_move(link, global))
            continue;
        total += gains[id];
        gains[id] /= (float)global->size;
        VECTOR_PUSH(compilation->arena, &order, id);
    }
    if (total <= BYTES_TO_CLEAR)
        return;
    sort_by_key(compilation->arena, &order, by_falling_gain, gains);
    uint32_t free = count_free_bytes(link);
    uint32_t budget = free > KEPT_FOR_TEMPORARIES ? (free - KEPT_FOR_TEMPORARIES) / 2 : 0;
    FOR_EACH (id, &order) {
        Global *global = &compilation->globals.at[*id];
        if (global->size > budget)
            continue;
        budget -= global->size;
        global->zeropage_gain = gains[*id];
        link->program.units.at[global->unit].segment = "ZEROPAGE";
        link->program.units.at[global->unit].flags |= UNIT_ZEROPAGE;
        link->program.symbols.at[global->symbol].flags |= SYMBOL_ZEROPAGE;
    }
}

// Weights are told apart by powers of 2, from far below 1. None reaches the last.
static float weight_of_power(uint32_t power) {
    return power < WEIGHT_POWERS ? (float)((uint64_t)1 << power) / UINT16_MAX : INFINITY;
}

static bool is_wanted(const Storage *storage, float least_weight) {
    return storage->needs_zeropage ||
           (storage->owner && !storage->slot && storage->size && storage->align <= 1 &&
            storage->weight >= least_weight * (float)storage->size);
}

static uint32_t deepest_callee(const Compilation *compilation, const IrFunction *ir,
                               const uint32_t *depths) {
    uint32_t deepest = 0;
    FOR_EACH (value, &ir->values) {
        if (value->op != IR_CALL)
            continue;
        FunctionId callee = direct_callee(compilation, ir, value);
        const Targets *targets = callee ? NULL : targets_of_call(compilation, value);
        deepest = MAX(deepest, depths[callee]);
        for (uint32_t i = 0; targets && i < targets->functions.count; i++)
            deepest = MAX(deepest, depths[targets->functions.at[i]]);
    }
    return deepest;
}

// More than the packer will need for the storage that is wanted: the most on one chain of calls,
// and all that is shared, recursive or a handler's.
static uint32_t bound_demand(const Compilation *compilation, float least_weight) {
    uint32_t *depths = ARENA_ARRAY(compilation->arena, uint32_t, compilation->functions.count);
    uint32_t apart = KEPT_FOR_LIBRARY, deepest = 0;
    FOR_EACH (storage, &compilation->storage) {
        const Function *owner = function_at(compilation, storage->owner);
        bool is_apart = !storage->owner || owner->cycle || owner->is_in_handler;
        if (is_wanted(storage, least_weight))
            *(is_apart ? &apart : &depths[storage->owner]) += storage->size;
    }
    // A member of a cycle may come before the one by which it leads on.
    uint32_t below_cycles = 0;
    FOR_EACH (id, &compilation->order) {
        const Function *function = function_at(compilation, *id);
        if (function->ir)
            depths[*id] += deepest_callee(compilation, function->ir, depths);
        below_cycles = function->cycle ? MAX(below_cycles, depths[*id]) : below_cycles;
        deepest = MAX(deepest, depths[*id]);
    }
    ARENA_RELEASE(compilation->arena, depths, compilation->functions.count);
    return apart + deepest + below_cycles;
}

static uint64_t by_rising_gain(const void *globals, GlobalId id) {
    return (uint64_t)(((const Global *)globals)[id].zeropage_gain * PAGE_BYTES);
}

// Pointers must lie in zero page, so the globals that need not give way to them.
static void take_globals_back(Compilation *compilation, uint32_t wanted) {
    Link *link = compilation->link;
    bool *must_stay = ARENA_ARRAY(compilation->arena, bool, compilation->globals.count);
    FOR_EACH (function, &compilation->functions)
        FOR_EACH (block, &function->code)
            FOR_EACH (instruction, &block->code)
                if (instruction->target == TARGET_OPERAND && instruction->mode != MODE_ABS &&
                    instruction->mode != MODE_IMMEDIATE)
                    must_stay[global_named(compilation, instruction->operand.symbol)] = true;
    Indexes order = {0};
    for (GlobalId id = 1; id < compilation->globals.count; id++)
        if (compilation->globals.at[id].zeropage_gain > 0 && !must_stay[id])
            VECTOR_PUSH(compilation->arena, &order, id);
    if (order.count)
        sort_by_key(compilation->arena, &order, by_rising_gain, compilation->globals.at);
    for (uint32_t i = 0, freed = 0; i < order.count && freed < wanted; i++) {
        const Global *global = &compilation->globals.at[order.at[i]];
        Unit *unit = &link->program.units.at[global->unit];
        unit->segment = unit_only_reserves(unit) ? "BSS" : "DATA";
        unit->flags &= ~(UnitFlags)UNIT_ZEROPAGE;
        link->program.symbols.at[global->symbol].flags &= (uint8_t)~SYMBOL_ZEROPAGE;
        freed += global->size;
    }
}

// False if code may be entered at moments that the linker does not know, as its temporaries then
// share with nothing.
static bool all_calls_are_seen(const Compilation *compilation) {
    const Link *link = compilation->link;
    for (FunctionId id = 1; id < compilation->functions.count; id++) {
        const Function *function = function_at(compilation, id);
        if (function->ir && !function->is_in_handler &&
            (function->ir->flags & FUNCTION_CALLS_SETJMP || function->is_pointed_at ||
             (function->is_address_taken && !function->was_target)))
            return false;
    }
    FOR_EACH (unit, &link->program.units)
        FOR_EACH (item, &unit->items)
            if (item->kind == ITEM_INSTRUCTION && instruction_of(item)->mnemonic == OP_TXS &&
                !is_support_file(link, unit->file))
                return false;
    return true;
}

// Banks are assigned before temporaries are promoted, so by sizes that would be too large. With
// banks, then, those that are sure to fit go to zero page at once.
void share_out_zeropage(Compilation *compilation) {
    uint32_t free = count_free_bytes(compilation->link),
             needed = bound_demand(compilation, weight_of_power(WEIGHT_POWERS));
    if (needed > free)
        take_globals_back(compilation, needed - free);
    if (needed >= free || !compilation->link->layout->windows.count ||
        !all_calls_are_seen(compilation))
        return;
    uint32_t power = 0;
    BISECT(power, WEIGHT_POWERS, bound_demand(compilation, weight_of_power(power)) > free);
    FOR_EACH (storage, &compilation->storage)
        storage->needs_zeropage = is_wanted(storage, weight_of_power(power));
}
