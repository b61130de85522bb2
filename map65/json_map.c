// --json. The lists of who shares bytes with whom can be far larger than the linked file, too large
// to build in memory first. So the map is written a record at a time, each on a line of its own.
#include "map65/views.h"

#include "common/json_values.h"
#include "common/modules.h"
#include "map65/contracts.h"
#include "map65/retainers.h"
#include "map65/sharing.h"
#include "map65/stack.h"
#include "map65/usage.h"
#include "map65/variables.h"

enum {
    MOST_SHARERS = 256, // or the map would grow with the square of the program
    MOST_TERMS = 256,   // likewise
};

typedef struct {
    const Report *report;
    Arena *arena;
    const LinkedFile *file;
    FILE *stream;
    const Timing *timings; // by routine
    json_t **names;        // by UnitId
    Variables variables;
    bool list_is_empty; // so far
    Retainers retainers;
} JsonMap;

static json_t *text(const JsonMap *map, const char *raw) {
    return text_value(map->arena, raw);
}

static void print_value(const JsonMap *map, json_t *value) {
    if (!value)
        arena_exhausted(NULL);
    json_dumpf(value, map->stream, JSON_ENCODE_ANY);
    json_decref(value);
}

static void print_member(const JsonMap *map, const char *key, json_t *value) {
    fprintf(map->stream, "  \"%s\": ", key);
    print_value(map, value);
    fputs(",\n", map->stream);
}

static void begin_list(JsonMap *map, const char *key) {
    fprintf(map->stream, "  \"%s\": [", key);
    map->list_is_empty = true;
}

static void print_element(JsonMap *map, json_t *value) {
    fputs(map->list_is_empty ? "\n    " : ",\n    ", map->stream);
    print_value(map, value);
    map->list_is_empty = false;
}

static void end_list(const JsonMap *map, const char *separator) {
    fprintf(map->stream, "%s]%s\n", map->list_is_empty ? "" : "\n  ", separator);
}

static json_t *unit_name(const JsonMap *map, UnitId id) {
    return id == NO_UNIT ? json_null() : json_incref(map->names[id]);
}

static json_t *area_name(const JsonMap *map, int32_t area) {
    return text(map, area == NO_AREA ? NULL : map->file->areas.at[area].name);
}

static json_t *share_record(Share share) {
    return json_pack("{sI sI}", "used", (json_int_t)share.used, "size", (json_int_t)share.size);
}

static json_t *depth_value(int32_t depth) {
    return depth == UNBOUNDED_DEPTH ? json_null() : json_integer(depth);
}

static void set_place(const JsonMap *map, json_t *record, Location where) {
    where = written_location(&map->file->origins, where);
    set_text(map->arena, record, "file", map->file->origins.at[where.origin].path);
    set_number(record, "line", location_line(where));
}

static void set_changes(json_t *record, RegisterSet changes) {
    RegisterSet registers = changes & REGS_AXY, flags = changes ^ registers;
    json_object_set_new(record, "changes", json_string(register_names(registers).text));
    json_object_set_new(record, "changes_flags", json_string(register_names(flags).text));
}

json_t *cycles_value(const Timing *timing) {
    return timing->refusal ? json_null()
                           : json_pack("{sI sI}", "least", (json_int_t)timing->cycles.least, "most",
                                       (json_int_t)timing->cycles.most);
}

static void set_costs(const JsonMap *map, json_t *record, const PlacedRoutine *routine) {
    const Timing *timing = &map->timings[routine - map->file->routines.at];
    set_text(map->arena, record, "specs", routine->specs);
    json_object_set_new(record, "stack", depth_value(routine->stack_depth));
    json_object_set_new(record, "cycles", cycles_value(timing));
    if (timing->refusal)
        set_text(map->arena, record, "untimed_because", spell_refusal(map->report, timing));
}

static void print_summary(const JsonMap *map, const Usage *usage) {
    const LinkedFile *file = map->file;
    json_t *zero_page = share_record(usage->zero_page);
    set_number(zero_page, "temporaries", usage->temporaries_used);
    set_number(zero_page, "lower_bound", file->zero_page_bound);
    print_member(map, "failed", json_boolean(file->failed));
    print_member(map, "entry", unit_name(map, file->entry));
    print_member(map, "zeropage", zero_page);
    print_member(map, "memory", share_record(usage->memory));
    json_t *stack = json_pack("{so}", "depth", depth_value(file->stack_depth));
    if (file->stack_obstacle)
        json_object_set_new(stack, "obstacle", text(map, file->stack_obstacle));
    json_t *steps = file->stack_steps.count ? add_list(stack, "steps") : NULL;
    FOR_EACH (step, &file->stack_steps) {
        StackWords words = spell_stack_step(file, &map->retainers.pieces, step);
        json_t *record = add_named(map->arena, steps, words.name);
        set_text(map->arena, record, "action", words.verb);
        set_number(record, "depth", step->depth);
        set_place(map, record, words.where);
    }
    print_member(map, "stack", stack);
}

static void add_refused_variables(const JsonMap *map, json_t *records) {
    FOR_EACH (variable, &map->file->variables) {
        const char *reason = spell_obstacle(map->report, variable->item, variable);
        if (!reason)
            continue;
        json_t *record = add_named(map->arena, records, variable->name);
        set_number(record, "address",
                   placed_address(map->file, locate_item(map->file, variable->item)));
        set_text(map->arena, record, "reason", reason);
        set_place(map, record,
                  variable->refused_at.origin ? variable->refused_at : variable->where);
    }
}

static void print_savings(const JsonMap *map, const Usage *usage) {
    json_t *record = json_pack("{si}", "code_saved", map->file->bytes_saved);
    set_number(record, "variables", usage->inferred_declared);
    set_number(record, "zeropage", usage->inferred_zero_page);
    set_number(record, "memory", usage->inferred_memory);
    add_refused_variables(map, add_list(record, "not_taken"));
    print_member(map, "optimised", record);
}

static json_t *gap_record(const AreaUsage *usage) {
    return usage->gap ? json_pack("{sI sI}", "address", (json_int_t)usage->gap_start, "size",
                                  (json_int_t)usage->gap)
                      : json_null();
}

static void print_areas(JsonMap *map, const Usage *usage) {
    begin_list(map, "areas");
    for (uint32_t i = 0; i < map->file->areas.count; i++) {
        const PlacedArea *area = &map->file->areas.at[i];
        if (area->storage == AREA_LEFT_OUT)
            continue;
        json_t *record = json_pack("{so}", "name", text(map, area->name));
        set_number(record, "address", area->start);
        set_number(record, "size", area->size);
        set_number(record, "used", usage->areas[i].used);
        set_number(record, "free", usage->areas[i].free);
        set_number(record, "overflow", usage->areas[i].excess);
        json_object_set_new(record, "largest_gap", gap_record(&usage->areas[i]));
        print_element(map, record);
    }
    end_list(map, ",");
}

static void print_segments(JsonMap *map) {
    begin_list(map, "segments");
    FOR_EACH (segment, &map->file->segments) {
        if (segment->area != NO_AREA && map->file->areas.at[segment->area].storage == AREA_LEFT_OUT)
            continue;
        json_t *record = json_pack("{so so}", "name", text(map, segment->name), "area",
                                   area_name(map, segment->area));
        set_number(record, "address", segment->address);
        set_number(record, "size", segment->size);
        json_object_set_new(record, "load_area", area_name(map, segment->load_area));
        set_number(record, "load_address", segment->load_address);
        print_element(map, record);
    }
    end_list(map, ",");
}

// The linker takes the loose code of a library for a root, and may first meet a variable of C in
// the code that clears it. But a user wants to know what brought them in.
static UnitId kept_by(const JsonMap *map, UnitId id) {
    const PlacedUnit *unit = &map->file->units.at[id];
    bool is_misleading = unit->kept_by ? unit->flags & UNIT_FROM_C && unit->kind == UNIT_SECTION
                                       : map->retainers.members[id] != NULL;
    return is_misleading ? retainer_of_unit(&map->retainers, id) : unit->kept_by;
}

static void set_phases(const JsonMap *map, json_t *record, const char *key, PhaseSet phases) {
    json_t *names = add_list(record, key);
    for (uint32_t i = 0; i < map->file->phases.count; i++)
        if (phases & PHASE_BIT(i))
            json_array_append_new(names, text(map, map->file->phases.at[i].name));
}

static void add_pieces_of(const JsonMap *map, json_t *records, const PlacedUnit *unit) {
    const Pieces *pieces = &map->retainers.pieces;
    for (PieceId id = pieces->of[unit->first_item];
         id <= pieces->of[unit->first_item + unit->items.count]; id++) {
        const Piece *piece = &pieces->all.at[id];
        if (piece->kind == PIECE_UNIT)
            continue;
        json_t *record = add_named(map->arena, records, piece->name);
        set_text(map->arena, record, "kind", kind_of_piece(map->file, piece));
        set_number(record, "address", piece_address(map->file, piece));
        set_number(record, "size", piece_size(map->file, piece));
        set_place(map, record, line_of_piece(map->file, pieces, piece));
    }
}

static json_t *unit_record(const JsonMap *map, UnitId id) {
    const PlacedUnit *unit = &map->file->units.at[id];
    json_t *record = json_pack("{so ss}", "name", unit_name(map, id), "kind", kind_of(unit));
    set_number(record, "address", unit->address);
    set_number(record, "size", unit->size);
    if (unit->unpacked_size)
        set_number(record, "unpacked_size", unit->unpacked_size);
    set_text(map->arena, record, "file",
             unit->flags & UNIT_SCRATCH ? map->file->origins.at[unit->where.origin].path
                                        : unit->source);
    set_text(map->arena, record, "segment", unit->segment);
    json_object_set_new(record, "area", area_name(map, unit->area));
    json_object_set_new(record, "kept_by", unit_name(map, kept_by(map, id)));
    if (!unit_fits(map->file, unit))
        json_object_set_new(record, "fits", json_false());
    if (unit->kind == UNIT_SEGMENT)
        add_pieces_of(map, add_list(record, "parts"), unit);
    if (unit->kind == UNIT_PROC)
        set_changes(record, unit->changes);
    if (routine_of_proc(map->file, unit))
        set_costs(map, record, routine_of_proc(map->file, unit));
    if (unit->flags & UNIT_SCRATCH) {
        json_t *names = add_list(record, "written_in");
        Indexes writers = writers_of(map->report, id);
        FOR_EACH (routine, &writers)
            json_array_append_new(names, text(map, map->file->routines.at[*routine].name));
    }
    if (unit->shares_reason)
        set_text(map->arena, record, "unshared_because", unit->shares_reason);
    if (unit->held_reason)
        set_text(map->arena, record, "held_because", unit->held_reason);
    if (unit->needed_in) {
        set_phases(map, record, "needed_in", unit->needed_in);
        set_phases(map, record, "phases", unit->phases);
    }
    if (unit->residence)
        set_text(map->arena, record, "resident_because", unit->residence);
    const PlacedVariable *variable = map->variables.of_temporary[id];
    if (variable) {
        json_object_set_new(record, "inferred", json_boolean(variable->is_inferred));
        json_object_set_new(record, "promoted", json_boolean(variable->is_promoted));
    }
    return record;
}

static void print_units(JsonMap *map) {
    Indexes order = units_in_map_order(map->report);
    Sweep sweep = sweep_start(map->arena, map->file, &order);
    begin_list(map, "units");
    FOR_EACH (id, &order) {
        json_t *record = unit_record(map, *id);
        if (map->file->units.at[*id].kind == UNIT_TEMPORARY) {
            json_t *sharers = add_list(record, "shares_with");
            uint32_t count = sweep_visit(&sweep, *id);
            for (uint32_t i = 0; i < count && i < MOST_SHARERS; i++)
                json_array_append_new(sharers, unit_name(map, sweep_sharer(&sweep, i)));
            if (count > MOST_SHARERS)
                set_number(record, "shares_with_more", count - MOST_SHARERS);
        }
        print_element(map, record);
    }
    end_list(map, ",");
}

static void add_calls_of(const JsonMap *map, json_t *records, uint32_t routine) {
    RoutineCalls calls = calls_from(map->file, routine);
    FOR_EACH (call, &calls) {
        json_t *record = add_named(map->arena, records, map->file->routines.at[call->to].name);
        set_number(record, "routine", call->to);
        json_object_set_new(record, "jump", json_boolean(call->is_jump));
        set_place(map, record, call->where);
    }
}

static void add_inferred_in(const JsonMap *map, json_t *records, uint32_t routine) {
    FOR_EACH (id, &map->variables.inferred[routine]) {
        const PlacedUnit *unit = &map->file->units.at[*id];
        json_t *record = add_named(map->arena, records, unit->name);
        set_number(record, "address", unit->address);
        set_number(record, "size", unit->size);
        json_object_set_new(record, "promoted",
                            json_boolean(map->variables.of_temporary[*id]->is_promoted));
    }
}

static void set_terms(const JsonMap *map, json_t *record, const char *key, Strings names) {
    json_t *list = add_list(record, key);
    FOR_EACH (name, &names)
        json_array_append_new(list, text(map, *name));
}

static void set_contract(const JsonMap *map, json_t *record, const ContractBook *book,
                         uint32_t row) {
    uint32_t routine = book->of_rows[row];
    if (!routine)
        return;
    ContractTerms terms = spell_contract(book, routine, MOST_TERMS);
    set_terms(map, record, "reads", terms.reads);
    set_terms(map, record, "returns", terms.returns);
    set_terms(map, record, "destroys", terms.destroys);
    const Contract *contract = &book->contracts->of_routines[routine];
    json_object_set_new(record, "may_do_more",
                        json_boolean(contract->unknown || contract->pointers));
}

static void print_routines(JsonMap *map) {
    const LinkedFile *file = map->file;
    ContractBook book = open_contracts(map->report);
    begin_list(map, "routines");
    for (uint32_t i = 0; i < file->routines.count; i++) {
        const PlacedRoutine *routine = &file->routines.at[i];
        bool is_here = routine->item != NO_ITEM;
        json_t *record = json_pack(
            "{so ss so so sb}", "name", text(map, routine->name), "kind", kind_of_routine(routine),
            "unit", unit_name(map, is_here ? locate_item(file, routine->item).unit : NO_UNIT),
            "address", is_here ? json_integer(routine->address) : json_null(), "interrupt",
            routine->is_handler);
        set_place(map, record, line_of_routine(file, &map->retainers.pieces, routine));
        set_changes(record, routine->changes);
        set_costs(map, record, routine);
        set_contract(map, record, &book, i);
        add_calls_of(map, add_list(record, "calls"), i);
        if (file->is_optimised)
            add_inferred_in(map, add_list(record, "inferred"), i);
        print_element(map, record);
    }
    end_list(map, ",");
}

static void add_calls_to(const JsonMap *map, json_t *calls, uint32_t module) {
    FOR_EACH (call, &map->file->module_calls) {
        if (call->module != module)
            continue;
        json_t *record = json_pack("{so ss so}", "name", text(map, call->name), "link",
                                   CALL_MODE_NAMES[call->mode], "from", unit_name(map, call->unit));
        set_place(map, record, call->where);
        set_number(record, "address", call->address);
        set_number(record, "export", call->number);
        json_array_append_new(calls, record);
    }
}

static void print_modules(JsonMap *map) {
    begin_list(map, "modules");
    FOR_EACH (module, &map->file->modules) {
        json_t *record =
            json_pack("{so so so ss ss so}", "alias", text(map, module->alias), "name",
                      text(map, module->name), "copyright", text(map, module->copyright), "code",
                      role_of(module), "link", CALL_MODE_NAMES[module->mode], "address",
                      module->address ? json_integer(module->address) : json_null());
        set_number(record, "version", module->version);
        set_number(record, "exports", module->export_count);
        add_calls_to(map, add_list(record, "calls"), (uint32_t)(module - map->file->modules.at));
        print_element(map, record);
    }
    end_list(map, ",");
}

static void print_far_calls(JsonMap *map) {
    const LinkedFile *file = map->file;
    begin_list(map, "far_calls");
    FOR_EACH (call, &file->far_calls) {
        ItemRef site = locate_item(file, call->site);
        json_t *record =
            json_pack("{so so so so so ss sb}", "from", unit_name(map, site.unit), "callee",
                      text(map, call->callee), "from_area",
                      text(map, name_of_area(file, file->units.at[site.unit].area)), "to_area",
                      text(map, name_of_area(file, call->to)), "thunk", unit_name(map, call->thunk),
                      "kind", name_of_far_kind(call->kind), "exact", !call->is_least);
        set_number(record, "cycles", call->cycles);
        set_number(record, "address", placed_address(file, site));
        set_place(map, record, item_location(file, call->site));
        print_element(map, record);
    }
    end_list(map, ",");
}

static void print_breakpoints(JsonMap *map) {
    Breakpoints breakpoints = list_breakpoints(map->arena, map->file);
    begin_list(map, "breakpoints");
    FOR_EACH (breakpoint, &breakpoints) {
        json_t *record = json_pack("{so}", "unit", unit_name(map, breakpoint->unit));
        set_place(map, record, breakpoint->where);
        set_number(record, "address", breakpoint->address);
        print_element(map, record);
    }
    end_list(map, ",");
}

static void print_dropped(JsonMap *map) {
    begin_list(map, "dropped");
    for (UnitId id = 1; id < map->file->units.count; id++)
        if (!map->file->units.at[id].kept)
            print_element(map, unit_name(map, id));
    end_list(map, "");
}

void print_json_map(const Report *report) {
    Arena *arena = report->arena;
    const LinkedFile *file = report->file;
    FILE *stream = report->stream;
    JsonMap map = {report, arena, file, stream, .timings = time_routines(arena, file)};
    map.names = ARENA_ARRAY(arena, json_t *, file->units.count);
    for (UnitId id = 1; id < file->units.count; id++)
        map.names[id] = text(&map, file->units.at[id].name);
    map.retainers = find_retainers(report);
    map.variables = index_variables(arena, file);
    Usage usage = measure_usage(arena, file);

    fputs("{\n", stream);
    print_summary(&map, &usage);
    if (file->is_optimised)
        print_savings(&map, &usage);
    print_areas(&map, &usage);
    print_segments(&map);
    print_units(&map);
    print_routines(&map);
    print_modules(&map);
    print_far_calls(&map);
    print_breakpoints(&map);
    print_dropped(&map);
    fputs("}\n", stream);

    for (UnitId id = 1; id < file->units.count; id++)
        json_decref(map.names[id]);
}
