// The data of the HTML page, as JSON that model.js reads. Unlike in --json, records refer to one
// another by index, since names repeat, and nothing lists who shares with whom.
#include "map65/views.h"

#include "common/json_values.h"
#include "common/modules.h"
#include "common/text.h"
#include "map65/contracts.h"
#include "map65/retainers.h"
#include "map65/stack.h"
#include "map65/usage.h"
#include "map65/variables.h"

#include <string.h>

enum {
    MOST_TERMS = 12 // of each list of a contract, to keep the page small
};

static void set(json_t *record, const char *key, json_t *value) {
    if (json_object_set_new(record, key, value) != 0)
        arena_exhausted(NULL);
}

static json_t *append(json_t *list, json_t *value) {
    if (json_array_append_new(list, value) != 0)
        arena_exhausted(NULL);
    return value;
}

static json_t *add_record(const Report *report, json_t *list, const char *name) {
    return add_named(report->arena, list, printable(report->arena, name));
}

// To keep the page small, these leave out what is empty, false, or none.
static void set_shown(const Report *report, json_t *record, const char *key, const char *raw) {
    if (raw && *raw)
        set(record, key, json_string(printable(report->arena, raw)));
}

static void set_flag(json_t *record, const char *key, bool flag) {
    if (flag)
        set(record, key, json_true());
}

static void set_unit(json_t *record, const char *key, UnitId id) {
    if (id != NO_UNIT)
        set_number(record, key, id - 1);
}

static void set_depth(json_t *record, int32_t depth) {
    if (depth != UNBOUNDED_DEPTH)
        set_number(record, "stack", (uint32_t)depth);
}

static void add_totals(const Report *report, json_t *facts, const Usage *usage) {
    const LinkedFile *file = report->file;
    set_shown(report, facts, "title", basename(report->path));
    set_flag(facts, "firstFormat", file->is_first_format);
    set_flag(facts, "failed", file->failed);
    set_unit(facts, "entry", file->entry);
    set_depth(facts, file->stack_depth);
    if (file->stack_obstacle)
        set_shown(report, facts, "stackObstacle", file->stack_obstacle);
    set_number(facts, "zeroPageUsed", usage->zero_page.used);
    set_number(facts, "zeroPageSize", usage->zero_page.size);
    set_number(facts, "temporariesDeclared", usage->temporaries_declared);
    set_number(facts, "temporariesUsed", usage->temporaries_used);
    set_number(facts, "lowerBound", file->zero_page_bound);
    set_number(facts, "memoryUsed", usage->memory.used);
    set_number(facts, "memorySize", usage->memory.size);
}

static void add_areas(const Report *report, json_t *areas, const Usage *usage) {
    for (uint32_t i = 0; i < report->file->areas.count; i++) {
        const PlacedArea *area = &report->file->areas.at[i];
        json_t *record = add_record(report, areas, area->name);
        set_number(record, "address", area->start);
        set_number(record, "size", area->size);
        set_number(record, "used", usage->areas[i].used);
        set_number(record, "free", usage->areas[i].free);
        set_number(record, "excess", usage->areas[i].excess);
        set_number(record, "gap", usage->areas[i].gap);
        set_number(record, "gapStart", usage->areas[i].gap_start);
        set_flag(record, "fileOnly", !area_is_memory(report->file, area));
        set_flag(record, "hidden", !area_is_shown(report->file, area));
        set_flag(record, "zeroPage", area->is_zero_page);
        json_t *list = add_list(record, "misfits");
        if (!usage->areas[i].excess)
            continue;
        Indexes misfits = misfits_by_size(report->arena, report->file, (int32_t)i);
        FOR_EACH (id, &misfits)
            append(list, json_integer(*id - 1));
    }
}

static void set_placement(const Report *report, json_t *record, const PlacedUnit *unit) {
    set_number(record, "address", unit->address);
    if (unit->area != NO_AREA)
        set_number(record, "area", (uint32_t)unit->area);
    if (unit->load_area != NO_AREA && unit->load_area != unit->area) {
        set_number(record, "loadArea", (uint32_t)unit->load_area);
        set_number(record, "loadAddress", unit->load_address);
    }
    set_flag(record, "zeroPage", unit_is_in_zero_page(report->file, unit));
    set_flag(record, "pinned", unit->flags & UNIT_PINNED);
    set_shown(report, record, "unshared", unit->shares_reason);
    set_shown(report, record, "held", unit->held_reason);
    set_shown(report, record, "interrupt", unit->interrupt);
    if (unit->unpacked_size)
        set_number(record, "unpacked", unit->unpacked_size);
    set_flag(record, "transient", unit->flags & UNIT_TRANSIENT);
    set_shown(report, record, "inPhases",
              spell_phases(report, unit->phases ? unit->phases : unit->needed_in));
    set_shown(report, record, "resident", unit->residence);
}

static void add_pieces(const Report *report, json_t *pieces, const Retainers *retainers) {
    const LinkedFile *file = report->file;
    for (PieceId id = 1; id < retainers->pieces.all.count; id++) {
        const Piece *piece = &retainers->pieces.all.at[id];
        const Reason *reason = &retainers->reasons[id];
        json_t *record = add_record(report, pieces, piece->name);
        set_unit(record, "unit", piece->unit);
        set_number(record, "offset", piece_offset(file, piece));
        if (piece->kind != PIECE_UNIT) {
            set_shown(report, record, "kind", kind_of_piece(file, piece));
            set_number(record, "size", piece_size(file, piece));
            set_shown(report, record, "source",
                      spell_source(report, &file->units.at[piece->unit],
                                   line_of_piece(file, &retainers->pieces, piece)));
        }
        if (reason->retainer)
            set_number(record, "keeper", reason->retainer - 1);
        set_shown(report, record, "phrase", reason->phrase);
        set_shown(report, record, "place", reason->place);
    }
}

static void add_units(const Report *report, json_t *units, const Retainers *retainers) {
    for (UnitId id = 1; id < report->file->units.count; id++) {
        const PlacedUnit *unit = &report->file->units.at[id];
        json_t *record = append(units, json_object());
        set_shown(report, record, "name", name_of(unit));
        set_shown(report, record, "kind", kind_of(unit));
        set_shown(report, record, "source", spell_source(report, unit, unit->where));
        set_shown(report, record, "segment", unit->segment);
        set_number(record, "size", unit->size);
        set_flag(record, "dropped", !unit->kept);
        set_flag(record, "unreached", unit->is_unreached);
        if (unit->kept) {
            set_placement(report, record, unit);
            set_number(record, "piece", retainers->first_kept[id] - 1);
            if (retainer_of_unit(retainers, id))
                set_unit(record, "keeper", retainer_of_unit(retainers, id));
            if (retainers->members[id])
                set_shown(report, record, "member", retainers->members[id]->member);
        }
    }
}

static void add_labels(const Report *report, json_t *labels, const Pieces *pieces) {
    FOR_EACH (symbol, &report->file->symbols) {
        const PlacedUnit *unit = &report->file->units.at[symbol->unit];
        if (symbol->kind != SYMBOL_LABEL || !unit->kept || strcmp(symbol->name, unit->name) == 0)
            continue;
        json_t *record = add_record(report, labels, symbol->name);
        set_number(record, "piece", pieces->of[unit->first_item + symbol->item] - 1);
        set_flag(record, "exported", symbol->flags & SYMBOL_EXPORTED);
        set_number(record, "address", (uint32_t)symbol->value);
    }
}

static void set_code(const Report *report, json_t *record, const PlacedRoutine *routine) {
    ItemRef start = locate_item(report->file, routine->item);
    const PlacedUnit *unit = &report->file->units.at[start.unit];
    set_unit(record, "unit", start.unit);
    set_flag(record, "beginsUnit", routine_of_proc(report->file, unit) == routine);
    set_number(record, "offset", placed_offset(unit, start.item));
    set_number(record, "address", routine->address);
    if (routine->size)
        set_number(record, "size", routine->size);
    set_depth(record, routine->stack_depth);
    set_shown(report, record, "changes", spell_registers(report, routine->changes & REGS_AXY));
    set_shown(report, record, "flags",
              spell_registers(report, routine->changes & (RegisterSet)~REGS_AXY));
}

static void set_terms(const Report *report, json_t *record, const char *key, Strings names) {
    const char *list = "";
    FOR_EACH (name, &names)
        list = *list ? arena_format(report->arena, "%s, %s", list, *name) : *name;
    set_shown(report, record, key, list);
}

static void add_routines(const Report *report, json_t *routines, const Pieces *pieces) {
    ContractBook book = open_contracts(report);
    const Timing *timings = time_routines(report->arena, report->file);
    for (uint32_t i = 0; i < report->file->routines.count; i++) {
        const PlacedRoutine *routine = &report->file->routines.at[i];
        json_t *record = add_record(report, routines, routine->name);
        set_shown(report, record, "kind", kind_of_routine(routine));
        set_shown(report, record, "source",
                  spell_line(report, line_of_routine(report->file, pieces, routine)));
        set_shown(report, record, "specs", routine->specs);
        set_flag(record, "handler", routine->is_handler);
        if (routine->item == NO_ITEM)
            continue;
        set_code(report, record, routine);
        if (book.of_rows[i]) {
            ContractTerms terms = spell_contract(&book, book.of_rows[i], MOST_TERMS);
            set_terms(report, record, "reads", terms.reads);
            set_terms(report, record, "returns", terms.returns);
            set_terms(report, record, "destroys", terms.destroys);
        }
        if (timings[i].refusal) {
            set_shown(report, record, "untimed", spell_refusal(report, &timings[i]));
        } else {
            set_number(record, "leastCycles", timings[i].cycles.least);
            set_number(record, "mostCycles", timings[i].cycles.most);
        }
    }
}

static void add_calls(const Report *report, json_t *calls) {
    FOR_EACH (call, &report->file->calls) {
        json_t *record = append(calls, json_object());
        set_number(record, "from", call->from);
        set_number(record, "to", call->to);
        set_shown(report, record, "source",
                  spell_line(report, written_location(origins_of(report), call->where)));
        set_flag(record, "jump", call->is_jump != 0);
    }
}

static void add_far_calls(const Report *report, json_t *calls) {
    const LinkedFile *file = report->file;
    FOR_EACH (call, &file->far_calls) {
        json_t *record = add_record(report, calls, call->callee);
        set_unit(record, "unit", locate_item(file, call->site).unit);
        if (call->to != NO_AREA)
            set_number(record, "area", (uint32_t)call->to);
        set_shown(report, record, "kind", name_of_far_kind(call->kind));
        set_number(record, "cycles", call->cycles);
        set_flag(record, "isLeast", call->is_least);
        set_shown(report, record, "source", spell_line(report, written_line(file, call->site)));
    }
}

static void add_stack_steps(const Report *report, json_t *steps, const Pieces *pieces) {
    FOR_EACH (step, &report->file->stack_steps) {
        StackWords words = spell_stack_step(report->file, pieces, step);
        json_t *record = add_record(report, steps, words.name);
        if (words.piece)
            set_number(record, "piece", words.piece - 1);
        set_shown(report, record, "verb", words.verb);
        set_flag(record, "isInterrupt", step->kind == STACK_STEP_INTERRUPT);
        set_number(record, "depth", step->depth);
        set_shown(report, record, "source", spell_line(report, words.where));
    }
}

static void add_phases(const Report *report, json_t *phases) {
    const LinkedFile *file = report->file;
    for (uint32_t i = 0; i < file->phases.count; i++) {
        json_t *record = add_record(report, phases, file->phases.at[i].name);
        PhaseUsage usage = measure_phase(report->arena, file, i);
        set_unit(record, "entry", locate_item(file, file->phases.at[i].entry).unit);
        set_number(record, "zeroPageUsed", usage.zero_page);
        set_number(record, "memoryUsed", usage.memory);
        json_t *units = add_list(record, "units");
        for (UnitId id = 1; id < file->units.count; id++)
            if (file->units.at[id].phases & PHASE_BIT(i))
                append(units, json_integer(id - 1));
    }
}

static void add_modules(const Report *report, json_t *modules) {
    FOR_EACH (module, &report->file->modules) {
        json_t *record = add_record(report, modules, module->alias);
        set_shown(report, record, "title", module->name);
        set_shown(report, record, "copyright", module->copyright);
        set_shown(report, record, "code", role_of(module));
        set_shown(report, record, "link", CALL_MODE_NAMES[module->mode]);
        set_number(record, "version", module->version);
        set_number(record, "exports", module->export_count);
        if (module->address)
            set_number(record, "address", module->address);
    }
}

static void add_module_calls(const Report *report, json_t *calls) {
    FOR_EACH (call, &report->file->module_calls) {
        json_t *record = add_record(report, calls, call->name);
        set_number(record, "module", call->module);
        set_unit(record, "unit", call->unit);
        set_shown(report, record, "link", CALL_MODE_NAMES[call->mode]);
        set_shown(report, record, "source", spell_line(report, call->where));
    }
}

static void add_savings(const Report *report, json_t *facts, const Usage *usage) {
    json_t *record = json_object();
    set(facts, "savings", record);
    set(record, "code", json_integer(report->file->bytes_saved));
    set_number(record, "variables", usage->inferred_declared);
    set_number(record, "zeroPage", usage->inferred_zero_page);
    set_number(record, "memory", usage->inferred_memory);
}

static void add_verdicts(const Report *report, json_t *verdicts) {
    FOR_EACH (variable, &report->file->variables) {
        ItemRef ref = locate_item(report->file, variable->item);
        const PlacedUnit *unit = &report->file->units.at[ref.unit];
        json_t *record = add_record(report, verdicts, variable->name);
        set_unit(record, "unit", ref.unit);
        set_number(record, "address", placed_address(report->file, ref));
        set_shown(report, record, "source", spell_line(report, variable->where));
        set_shown(report, record, "obstacle", spell_obstacle(report, variable->item, variable));
        set_shown(report, record, "obstacleAt", spell_line(report, variable->refused_at));
        set_flag(record, "inferred", variable->is_inferred);
        if (unit->kind == UNIT_TEMPORARY)
            set_shown(report, record, "promotion", spell_promotion(unit, variable));
        if (variable->owner != NO_OWNER)
            set_number(record, "owner", variable->owner);
    }
}

// Only a "<" can end a script element or open a comment in it, and JSON has none outside strings.
static int print_escaped(const char *json, size_t size, void *stream) {
    for (size_t i = 0; i < size; i++) {
        if (json[i] == '<')
            fputs("\\u003c", stream);
        else
            fputc(json[i], stream);
    }
    return 0;
}

void print_html_facts(const Report *report) {
    Usage usage = measure_usage(report->arena, report->file);
    json_t *facts = json_object();
    add_totals(report, facts, &usage);
    add_areas(report, add_list(facts, "areas"), &usage);
    Retainers retainers = find_retainers(report);
    add_units(report, add_list(facts, "units"), &retainers);
    add_pieces(report, add_list(facts, "pieces"), &retainers);
    add_labels(report, add_list(facts, "labels"), &retainers.pieces);
    add_routines(report, add_list(facts, "routines"), &retainers.pieces);
    add_stack_steps(report, add_list(facts, "stackSteps"), &retainers.pieces);
    add_calls(report, add_list(facts, "calls"));
    add_far_calls(report, add_list(facts, "farCalls"));
    add_phases(report, add_list(facts, "phases"));
    add_modules(report, add_list(facts, "modules"));
    add_module_calls(report, add_list(facts, "moduleCalls"));
    add_verdicts(report, add_list(facts, "verdicts"));
    if (report->file->is_optimised)
        add_savings(report, facts, &usage);
    if (report->profile)
        set(facts, "profile", profile_facts(report));
    if (json_dump_callback(facts, print_escaped, report->stream, JSON_COMPACT) != 0)
        arena_exhausted(NULL);
    json_decref(facts);
}
