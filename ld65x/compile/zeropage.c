// An access to zero page is a byte shorter and a cycle quicker, and a pointer there needs no copy.
// A global holds its bytes for good, while temporaries share theirs. So globals get only a part of
// what is free, and place/promote.c gives the rest to the hottest temporaries.
#include "ld65x/compile/zeropage.h"

#include "common/ir/graph.h"
#include "common/sort.h"
#include "ld65x/input/read/inputs.h"
#include "ld65x/program/options.h"

enum {
    LARGEST_SCALAR = 4,
    KEPT_FOR_TEMPORARIES = 32, // and half of the rest
    BYTES_TO_INITIALISE = 3,   // more than each byte takes in DATA
    BYTES_TO_CLEAR = 7,        // for a second loop
    CYCLES_TO_COPY_POINTER = 5,
};

static uint32_t find_budget(Link *link) {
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
    return free > KEPT_FOR_TEMPORARIES ? (uint32_t)(free - KEPT_FOR_TEMPORARIES) / 2 : 0;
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
            gains[global_at(compilation, ir, *id)] += gain * moved->width;
            ValueId base = value->operands[0];
            if (ir_value(ir, base)->op == IR_ADD)
                base = ir_value(ir, base)->operands[0];
            gains[global_at(compilation, ir, base)] += gain * CYCLES_TO_COPY_POINTER;
        }
    }
}

static bool may_move(const Link *link, const Global *global) {
    const Unit *unit = &link->program.units.at[global->unit];
    return global->size && global->size <= LARGEST_SCALAR && !global->is_constant &&
           unit->flags == UNIT_FROM_C && unit->align == 1 &&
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
    uint32_t budget = find_budget(link);
    FOR_EACH (id, &order) {
        const Global *global = &compilation->globals.at[*id];
        if (global->size > budget)
            continue;
        budget -= global->size;
        link->program.units.at[global->unit].segment = "ZEROPAGE";
        link->program.units.at[global->unit].flags |= UNIT_ZEROPAGE;
        link->program.symbols.at[global->symbol].flags |= SYMBOL_ZEROPAGE;
    }
}
