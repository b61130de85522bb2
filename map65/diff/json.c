// --diff --json.
#include "map65/diff/changes.h"
#include "map65/views.h"

static json_t *bound_value(int64_t value, int64_t none) {
    return value == none ? json_null() : json_integer(value);
}

static json_t *totals_record(const Side *side) {
    const Report *report = side->report;
    return json_pack("{so sb sI sI so}", "file", text_value(report->arena, report->path), "failed",
                     report->file->failed, "memory", (json_int_t)side->usage.memory.used,
                     "zeropage", (json_int_t)side->usage.zero_page.used, "stack",
                     bound_value(report->file->stack_depth, UNBOUNDED_DEPTH));
}

static json_t *area_record(const PlacedArea *area, const AreaUsage *usage) {
    if (!area)
        return json_null();
    json_t *record = json_object();
    set_number(record, "size", area->size);
    set_number(record, "used", usage->used);
    set_number(record, "free", usage->free);
    set_number(record, "overflow", usage->excess);
    return record;
}

static json_t *entry_record(const Report *report, const Entry *entry) {
    if (!entry)
        return json_null();
    json_t *record = json_object();
    set_text(report->arena, record, "file",
             entry->where.origin ? origins_of(report)->at[entry->where.origin].path
                                 : entry->source);
    set_number(record, "line", location_line(entry->where));
    set_text(report->arena, record, "area", entry->area);
    set_number(record, "address", entry->address);
    if (entry->piece) {
        set_number(record, "size", entry->size);
    } else {
        json_object_set_new(record, "stack", bound_value(entry->stack_depth, UNBOUNDED_DEPTH));
        json_object_set_new(record, "cycles", cycles_value(entry->timing));
    }
    return record;
}

static void add_change_record(const Report *report, json_t *list, const Change *change) {
    static const char *const NAMES[CHANGE_KIND_COUNT] = {
        [CHANGE_SLOWER] = "slower",       [CHANGE_GREW] = "grew",       [CHANGE_DEEPER] = "deeper",
        [CHANGE_MOVED] = "moved",         [CHANGE_SHRANK] = "shrank",   [CHANGE_FASTER] = "faster",
        [CHANGE_SHALLOWER] = "shallower", [CHANGE_SHIFTED] = "shifted",
    };
    json_t *record = add_named(report->arena, list, latest_of(change)->name);
    set_text(report->arena, record, "kind", latest_of(change)->kind);
    set_text(report->arena, record, "change", NAMES[change->kind]);
    json_object_set_new(record, "by", bound_value(change->by, NO_BOUND));
    json_object_set_new(record, "old", entry_record(report->older, change->before));
    json_object_set_new(record, "new", entry_record(report, change->after));
    if (*change->remark)
        set_text(report->arena, record, "because", change->remark);
}

void print_json_diff(const Report *report) {
    Difference difference = find_difference(report);
    json_t *document =
        json_pack("{so so sb}", "old", totals_record(&difference.before), "new",
                  totals_record(&difference.after), "compares_costs", difference.compares_costs);
    json_t *areas = add_list(document, "areas"), *changes = add_list(document, "changes");
    FOR_EACH (pair, &difference.areas) {
        json_t *record = add_named(report->arena, areas, pair->name);
        json_object_set_new(record, "old", area_record(pair->areas[0], pair->usages[0]));
        json_object_set_new(record, "new", area_record(pair->areas[1], pair->usages[1]));
    }
    FOR_EACH (change, &difference.changes)
        add_change_record(report, changes, change);
    print_document(report->stream, document);
}
