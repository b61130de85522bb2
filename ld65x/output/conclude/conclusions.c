#include "ld65x/output/conclude/conclusions.h"

#include "common/inlining.h"
#include "ld65x/analysis/analysis.h"
#include "ld65x/analysis/flow/inferred.h"
#include "ld65x/generate/banks/trampoline.h"
#include "ld65x/output/o65/module.h"
#include "ld65x/program/layout.h"
#include "ld65x/program/linkage.h"
#include "ld65x/program/options.h"
#include "ld65x/program/packing.h"
#include "ld65x/program/phases.h"
#include "ld65x/program/values.h"

#include <string.h>

static void add_areas(const Link *link, LinkedFile *file) {
    const bool *is_image = find_image_areas(link);
    FOR_EACH (area, &link->layout->areas) {
        AreaStorage storage =
            strcmp(area->file, link->options->output) == 0 ? STORED_IN_OUTPUT : STORED_ELSEWHERE;
        if (!*area->file || !area->file_size)
            storage = area->is_spare ? AREA_LEFT_OUT : STORED_NOWHERE;
        PlacedArea placed = {
            .name = area->name,
            .start = area->start.value,
            .size = area->size.value,
            .last = area->last,
            .is_zero_page = area->start.value < ZERO_PAGE_END && !is_image[file->areas.count],
            .read_only = area->read_only,
            .is_video = area_is_video(area),
            .storage = (uint8_t)storage,
            .file_offset = area->file_offset,
            .file_size = area->file_size,
        };
        VECTOR_PUSH(link->arena, &file->areas, placed);
    }
}

static void add_segments(const Link *link, LinkedFile *file) {
    FOR_EACH (segment, &link->layout->segments) {
        PlacedSegment placed = {
            .name = segment->name,
            .area = segment->run,
            .load_area = segment->load,
            .address = segment->run_address,
            .load_address = segment->load_address,
            .size = segment->size,
        };
        if (!segment->absent)
            VECTOR_PUSH(link->arena, &file->segments, placed);
    }
}

static PlacedUnit describe_unit(const Link *link, UnitId id) {
    const Unit *unit = &link->program.units.at[id];
    const LinkedUnit *linked = &link->units[id];
    PlacedUnit placed = {
        .name = unit->name,
        .segment = unit->segment,
        .source = link->program.files.at[unit->file].source,
        .where = unit->where,
        .size = unit->size,
        .area = NO_AREA,
        .load_area = NO_AREA,
        .kind = unit->kind,
        .flags = unit->flags,
        .is_opaque = unit_is_opaque(&link->program, id),
        .kept = linked->kept || linked->is_scratch,
    };
    if (!placed.kept) {
        // Only -O makes a unit of such a proc.
        if (unit->kind == UNIT_PROC && link->program.procs.at[unit->owner].flags & PROC_PLAIN_SCOPE)
            placed.is_unreached = true;
        return placed;
    }
    if (linked->segment != NO_SEGMENT)
        placed.segment = link->layout->segments.at[linked->segment].name;
    placed.items = unit->items;
    placed.bytes = linked->bytes;
    placed.area = linked->area;
    placed.load_area = linked->load_area;
    placed.address = linked->run_address;
    placed.load_address = linked->load_address;
    placed.file_offset = linked->file_offset;
    placed.moves_by = relocation_step_of_unit(link, id);
    placed.falls_into = link->units[linked->falls_into].concluded_id;
    placed.kept_by = link->units[linked->kept_by].concluded_id;
    placed.kept_at = linked->kept_at;
    placed.shares_reason = spell_doubt(link->arena, &link->program.origins, linked->unshared);
    if (!placed.shares_reason)
        placed.held_reason = spell_doubt(link->arena, &link->program.origins, linked->held);
    placed.changes = linked->changes;
    placed.unpacked_size = linked->packed ? linked->packed->size : 0;
    placed.needed_in = linked->needed_in;
    placed.phases = linked->phases;
    placed.residence = link->phases ? spell_residence(link, id) : NULL;
    return placed;
}

// In link order.
static void add_units(const Link *link, LinkedFile *file) {
    UnitId count = 1;
    FOR_EACH (id, &link->order)
        if (link->units[*id].is_scratch ||
            (link->units[*id].kept ? !link->units[*id].is_foreign : !link->units[*id].unlisted))
            link->units[*id].concluded_id = count++;
    VECTOR_RESERVE(link->arena, &file->units, count);
    VECTOR_PUSH(link->arena, &file->units, (PlacedUnit){0});
    FOR_EACH (id, &link->order)
        if (link->units[*id].concluded_id)
            VECTOR_PUSH(link->arena, &file->units, describe_unit(link, *id));
}

static bool is_worth_listing(const Link *link, const Symbol *symbol) {
    return *symbol->name && (symbol->kind != SYMBOL_IMPORT || symbol->flags & SYMBOL_EXPORTED) &&
           (symbol->kind != SYMBOL_LABEL || link->units[symbol->unit].kept);
}

// The label that a symbol is, or that it adds a number to; or NULL.
static const Symbol *base_label(const Object *program, const Symbol *symbol) {
    if (symbol->kind == SYMBOL_EXPRESSION) {
        const Expression *nodes = program->expressions.at, *node = &nodes[symbol->expression];
        if (node->op == EXPR_ADD && nodes[node->right].op == EXPR_NUMBER)
            node = &nodes[node->left];
        if (node->op == EXPR_SYMBOL)
            symbol = &program->symbols.at[node->left];
    }
    return symbol->kind == SYMBOL_LABEL ? symbol : NULL;
}

static void describe_symbol(const Link *link, Symbol *symbol) {
    const Symbol *base = base_label(&link->program, symbol);
    symbol->item = base ? base->item : 0;
    symbol->unit = base ? link->units[base->unit].concluded_id : NO_UNIT;
    if (symbol->kind == SYMBOL_LABEL)
        return;
    // The layout's symbols, in file 0, are sizes and settings as often as addresses.
    if (symbol->kind == SYMBOL_STACK || symbol->kind == SYMBOL_IMPORT || !symbol->file) {
        symbol->flags |= SYMBOL_EQUATE;
        symbol->unit = NO_UNIT;
    }
    symbol->kind = SYMBOL_CONSTANT;
}

FLATTENED static void add_symbols(const Link *link, LinkedFile *file) {
    // Generated code has changed the procs' sizes since the objects were written.
    uint32_t *proc_sizes = ARENA_ARRAY(link->arena, uint32_t, link->program.symbols.count);
    FOR_EACH (proc, &link->program.procs)
        proc_sizes[proc->symbol] = proc_size(&link->program, proc);
    VECTOR_RESERVE(link->arena, &file->symbols, link->program.symbols.count);
    for (SymbolId id = 1; id < link->program.symbols.count; id++) {
        if (!is_worth_listing(link, &link->program.symbols.at[id]))
            continue;
        Value value = symbol_value(link, id);
        if (value.fault)
            continue;
        Symbol *symbol = &file->symbols.at[file->symbols.count++];
        *symbol = link->program.symbols.at[id];
        describe_symbol(link, symbol);
        if (proc_sizes[id])
            symbol->size = proc_sizes[id];
        symbol->value = (int32_t)value.number;
    }
}

static void add_modules(const Link *link, LinkedFile *file) {
    const Linkage *linkage = link->linkage;
    for (ModuleId id = 1; id < linkage->linked.count; id++) {
        const Module *module = module_at(link, id);
        PlacedModule placed = {
            .alias = module->alias,
            .name = module->properties[PROPERTY_NAME].text,
            .copyright = module->properties[PROPERTY_COPYRIGHT].text,
            .version = module_value(module, PROPERTY_VERSION),
            .address = module_value(module, PROPERTY_ADDRESS),
            .export_count = module->exports.count,
            .role = id == linkage->written ? MODULE_WRITTEN
                    : module->is_defined   ? MODULE_LINKED_IN
                                           : MODULE_APART,
            .mode = (uint8_t)(id == linkage->written ? mode_for_clients(module)
                                                     : linkage->linked.at[id].mode),
        };
        VECTOR_PUSH(link->arena, &file->modules, placed);
    }
}

static void add_module_calls(const Link *link, LinkedFile *file) {
    FOR_EACH (reference, &link->linkage->references) {
        ModuleCall call = {
            .name = export_name(&link->program, &reference->way->export),
            .module = reference->way->module - 1,
            .number = reference->way->number,
            .unit = link->units[reference->unit].concluded_id,
            .address = item_address(link, reference->unit, reference->item),
            .where = link->program.units.at[reference->unit].items.at[reference->item].where,
            .mode = (uint8_t)reference->mode,
        };
        VECTOR_PUSH(link->arena, &file->module_calls, call);
    }
}

static const char *spell_stack_obstacle(const Link *link) {
    const Graph *graph = analyzed_graph(link);
    StackObstacle obstacle = find_stack_obstacle(graph, analyzed_heights(link));
    Doubt doubt = obstacle.doubt;
    const char *text = spell_doubt(link->arena, &link->program.origins, doubt);
    if (obstacle.call.origin)
        return arena_format(link->arena, "%s; the call is at %s:%u", text,
                            link->program.origins.at[obstacle.call.origin].path,
                            location_line(obstacle.call));
    return doubt.kind == DOUBT_DEEP_BY_JUMP || doubt.kind == DOUBT_DEEP_BY_RESUMING
               ? arena_format(link->arena, "%s%s%s", text, suggest_calls(graph, doubt.where),
                              spell_other_jumps(graph, doubt.where))
               : text;
}

// An interrupt or a phase is shown where its code begins, a call where its block ends, and pushes
// at the last of them.
static uint32_t item_of_step(const Graph *graph, const DepthStep *step) {
    const Block *block = node_block(graph, step->node);
    const Item *items = graph->program->units.at[block->unit].items.at;
    if (step->kind == STACK_STEP_INTERRUPT || step->kind == STACK_STEP_KEPT ||
        block->end == block->first)
        return block->first;
    for (uint32_t i = block->end; step->kind == STACK_STEP_PUSH && i-- > block->first;)
        if (item_is_instruction(&items[i]) && INSTRUCTIONS[items[i].instruction].pushes > 0)
            return i;
    return block->end - 1;
}

static void add_stack_steps(const Link *link, LinkedFile *file) {
    const Graph *graph = analyzed_graph(link);
    DepthSteps steps = list_depth_steps(graph, analyzed_heights(link));
    FOR_EACH (step, &steps) {
        ItemNumber item = step->node
                              ? concluded_item(link, file, node_block(graph, step->node)->unit,
                                               item_of_step(graph, step))
                              : NO_ITEM;
        VECTOR_PUSH(link->arena, &file->stack_steps,
                    (StackStep){item, step->kind, (uint32_t)step->depth});
    }
}

static void add_far_calls(const Link *link, LinkedFile *file) {
    FOR_EACH (call, &link->far_calls) {
        const Symbol *callee = &link->program.symbols.at[call->callee.symbol];
        PlacedFarCall placed = {
            .callee = *callee->name ? callee->name : link->program.units.at[callee->unit].name,
            .site = item_number(file, (ItemRef){link->units[call->unit].concluded_id, call->item}),
            .thunk = link->units[call->thunk].concluded_id,
            .to = link->units[callee->unit].area,
            .cycles = call->cycles + stub_page_penalty(link, call->thunk),
            .is_least = call->is_least,
            .kind = call->kind,
        };
        VECTOR_PUSH(link->arena, &file->far_calls, placed);
    }
}

static void add_phases(const Link *link, LinkedFile *file) {
    FOR_EACH (phase, &link->phases->all) {
        const Symbol *entry = &link->program.symbols.at[phase->entry];
        UnitId way_in = link->units[phase->way_in].concluded_id;
        PlacedPhase placed = {
            .name = entry->name,
            .entry =
                item_number(file, (ItemRef){link->units[entry->unit].concluded_id, entry->item}),
            .way_in =
                link->units[phase->way_in].kept ? item_number(file, (ItemRef){way_in, 0}) : NO_ITEM,
        };
        VECTOR_PUSH(link->arena, &file->phases, placed);
    }
}

void draw_conclusions(Link *link) {
    LinkedFile *file = link->conclusions = ARENA_NEW(link->arena, LinkedFile);
    *file = (LinkedFile){
        .failed = link->overflowed,
        .target = link->options->target ? link->options->target->name : NULL,
        .stack_depth = link->stack_depth,
        .zero_page_bound = link->zero_page_bound,
        .origins = link->program.origins,
    };
    if (link->stack_depth == UNBOUNDED_DEPTH)
        file->stack_obstacle = spell_stack_obstacle(link);
    FOR_EACH (input, &link->program.files)
        file->cpus |= input->cpus;
    add_areas(link, file);
    add_segments(link, file);
    add_units(link, file);
    add_symbols(link, file);
    conclude_operands(link, file);
    conclude_c_lines(link, file);
    conclude_demands(link, file);
    const uint32_t *rows = conclude_routines(link, file);
    conclude_interferences(link, file, rows);
    conclude_flow_graph(link, file, rows);
    if (link->options->optimises)
        conclude_variables(link, file);
    if (link->stack_depth != UNBOUNDED_DEPTH)
        add_stack_steps(link, file);
    add_far_calls(link, file);
    if (link->phases)
        add_phases(link, file);
    if (link->linkage) {
        add_modules(link, file);
        add_module_calls(link, file);
    }
    if (link->entry) {
        file->entry = link->units[link->program.symbols.at[link->entry].unit].concluded_id;
        file->entry_address = (uint32_t)symbol_value(link, link->entry).number;
    }
}
