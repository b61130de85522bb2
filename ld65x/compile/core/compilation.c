#include "ld65x/compile/core/compilation.h"

#include "common/ir/counts.h"
#include "ld65x/compile/core/conventions.h"
#include "ld65x/input/resolve/widths.h"
#include "ld65x/program/editor.h"
#include "ld65x/program/exports.h"
#include "ld65x/program/heat.h"
#include "ld65x/program/target.h"

float worth_of_cycle(const Function *function, float frequency) {
    // Guessed frequencies grow tenfold with each loop, so there is a ceiling.
    bool is_for_speed = function->ir->level == LEVEL_SPEED;
    float rate = is_for_speed ? 0.05F : 0.002F, most = is_for_speed ? 24.0F : 0.1F;
    float worth = rate * frequency * (function->frequency > 0 ? function->frequency : 1);
    return worth < most ? worth : most;
}

static float runs_at(const void *link, Location where) {
    return (float)heat_at(link, where).runs;
}

void take_profile(Compilation *compilation) {
    // A longer run of the same work must give the same code.
    static const float NOMINAL_CYCLES = 400000;
    Link *link = compilation->link;
    if (!link->heat || !find_heat(link))
        return;
    IrCounts *counts = ARENA_NEW(compilation->arena, IrCounts);
    *counts = (IrCounts){runs_at, link};
    compilation->counts = counts;
    compilation->weight_of_run =
        NOMINAL_CYCLES / (float)(busy_cycles(link->heat->profile->total) + 1);
}

void start_compilation(Compilation *compilation, Link *link, Arena *arena) {
    *compilation = (Compilation){link, arena, .conventions = ARENA_NEW(arena, Conventions)};
    compilation->conventions->routines = new_routines(compilation);
    VECTOR_PUSH(arena, &compilation->functions, (Function){.name = ""});
    VECTOR_PUSH(arena, &compilation->globals, (Global){0});
    VECTOR_PUSH(arena, &compilation->storage, (Storage){0});
}

static void map_symbol(Arena *arena, Indexes *map, SymbolId symbol, uint32_t id) {
    while (map->count <= symbol)
        VECTOR_PUSH(arena, map, 0);
    map->at[symbol] = id;
}

FunctionId enter_function(Compilation *compilation, SymbolId label, Function function) {
    map_symbol(compilation->arena, &compilation->function_of, label, compilation->functions.count);
    VECTOR_PUSH(compilation->arena, &compilation->functions, function);
    return compilation->functions.count - 1;
}

GlobalId enter_global(Compilation *compilation, SymbolId label, Global global) {
    global.symbol = label;
    global.escapes = true;
    map_symbol(compilation->arena, &compilation->global_of, label, compilation->globals.count);
    VECTOR_PUSH(compilation->arena, &compilation->globals, global);
    return compilation->globals.count - 1;
}

// Its name outlasts the compilation.
static SymbolId add_named_unit(Link *link, Unit unit, uint32_t size) {
    unit.name = arena_format(link->arena, "%s", unit.name);
    unit.flags |= UNIT_FROM_C;
    SymbolId id = add_label(link, add_unit(link, unit, (LinkedUnit){0}), 0);
    Symbol *label = &link->program.symbols.at[id];
    label->name = unit.name;
    label->where = unit.where;
    label->size = size;
    return id;
}

ProcId add_proc_like(Link *link, SymbolId model, const char *name, Location where) {
    Object *program = &link->program;
    Unit like = program->units.at[program->symbols.at[model].unit];
    Unit unit = {name,
                 *like.segment ? like.segment : "CODE",
                 where,
                 .owner = program->procs.count,
                 .part = like.part,
                 .file = like.file,
                 .kind = UNIT_PROC};
    SymbolId label = add_named_unit(link, unit, 0);
    return object_add_proc(program, (Proc){label, program->symbols.at[label].unit, .group = "",
                                           .depends = "", .where = where});
}

FunctionId add_function(Compilation *compilation, IrFunction *ir, const char *name) {
    const Object *program = &compilation->link->program;
    bool is_in_handler =
        function_at(compilation, function_named(compilation, ir->symbol))->is_in_handler;
    ProcId proc = add_proc_like(compilation->link, ir->symbol, name, ir->where);
    ir->symbol = program->procs.at[proc].symbol;
    return enter_function(
        compilation, ir->symbol,
        (Function){ir, program->symbols.at[ir->symbol].name, proc, .is_in_handler = is_in_handler});
}

GlobalId add_global(Compilation *compilation, const char *name, const uint8_t *bytes, uint32_t size,
                    bool is_constant) {
    Link *link = compilation->link;
    Unit unit = {name, is_constant ? "RODATA" : "DATA", .flags = is_constant ? UNIT_CONSTANT : 0,
                 .kind = UNIT_SECTION};
    if (bytes || is_constant)
        bytes_append(link->arena, &unit.bytes, bytes ? bytes : arena_alloc(link->arena, size),
                     size);
    else
        unit.segment = "BSS";
    SymbolId label = add_named_unit(link, unit, size);
    UnitId id = link->program.symbols.at[label].unit;
    append_item(link, id,
                (Item){.size = size, .kind = unit.bytes.count ? ITEM_BYTES : ITEM_RESERVE});
    return enter_global(compilation, label,
                        (Global){.unit = id, .size = size, .is_constant = is_constant});
}

Operand initial_byte(const Compilation *compilation, GlobalId global, uint32_t offset) {
    UnitId id = compilation->globals.at[global].unit;
    const Unit *unit = &compilation->link->program.units.at[id];
    uint32_t index = 0;
    BISECT(index, unit->items.count,
           unit->items.at[index].offset + unit->items.at[index].size <= offset);
    if (index == unit->items.count)
        return (Operand){0};
    const Item *item = &unit->items.at[index];
    uint32_t byte = offset - item->offset;
    if (item->kind == ITEM_BYTES)
        return (Operand){.addend = unit->bytes.at[item->first_byte + byte]};
    if (item->kind != ITEM_VALUE)
        return (Operand){0};
    Operand value = item->operand;
    if (!value.symbol)
        return (Operand){.addend = (int32_t)((uint32_t)value.addend >> 8 * byte & UINT8_MAX)};
    if (byte >= (value.part == PART_WHOLE ? POINTER_WIDTH : 1U))
        return (Operand){0};
    if (value.part == PART_WHOLE)
        value.part = byte ? PART_HIGH : PART_LOW;
    return value;
}

SymbolId runtime_routine(Compilation *compilation, const char *name) {
    SymbolId label = find_export(compilation->link, name);
    if (label)
        return label;
    report_error(compilation->link->diagnostics, NOWHERE, "the library of C has no routine '%s'",
                 name);
    return stack_pointer(compilation);
}

SymbolId stack_pointer(Compilation *compilation) {
    return find_export(compilation->link, STACK_POINTER);
}

bool lies_in_zeropage(const Compilation *compilation, SymbolId symbol) {
    return symbol && operand_is_zero_page(compilation->link, (Operand){.symbol = symbol});
}
