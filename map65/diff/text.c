// --diff: the totals and areas that differ, and then the changes under a heading for each kind.
#include "common/text.h"
#include "map65/diff/changes.h"
#include "map65/grid.h"
#include "map65/views.h"

#include <inttypes.h>

static const char *spell_growth(const Report *report, int64_t by) {
    return by == NO_BOUND || !by ? "" : arena_format(report->arena, "%+" PRId64, by);
}

static const char *spell_depth(const Report *report, int32_t depth) {
    return depth == UNBOUNDED_DEPTH ? "unbounded" : spell_count(report, (uint32_t)depth);
}

static void add_total(const Report *report, Grid *grid, const char *name, uint64_t before,
                      uint64_t after, const char *remark) {
    GRID_ROW(grid, name, spell_count(report, before), spell_count(report, after),
             spell_growth(report, (int64_t)after - (int64_t)before), remark);
}

static const char *area_remark(const Report *report, const AreaPair *pair) {
    const AreaUsage *usage = pair->usages[1];
    if (!usage)
        return "gone";
    const char *room = usage->excess ? arena_format(report->arena, "TOO SMALL by %u", usage->excess)
                                     : arena_format(report->arena, "%u of %u free", usage->free,
                                                    pair->areas[1]->size);
    if (!pair->areas[0])
        return joined(report, room, "new");
    return pair->areas[0]->size == pair->areas[1]->size
               ? room
               : joined(report, room,
                        arena_format(report->arena, "its size was %u", pair->areas[0]->size));
}

static void print_totals(const Report *report, const Difference *difference) {
    const Usage *before = &difference->before.usage, *after = &difference->after.usage;
    Grid grid = {.arena = report->arena, .alignments = "lrrrl"};
    GRID_ROW(&grid, "Bytes", "Old", "New", "");
    add_total(report, &grid, "Memory", before->memory.used, after->memory.used, "");
    add_total(report, &grid, "Zero page", before->zero_page.used, after->zero_page.used, "");
    int32_t old = report->older->file->stack_depth, new = report->file->stack_depth;
    const char *obstacle = report->file->stack_obstacle;
    if (difference->compares_costs)
        GRID_ROW(&grid, "Stack", spell_depth(report, old), spell_depth(report, new),
                 old == UNBOUNDED_DEPTH || new == UNBOUNDED_DEPTH ? ""
                                                                  : spell_growth(report, new - old),
                 obstacle && old != UNBOUNDED_DEPTH ? obstacle : "");
    FOR_EACH (pair, &difference->areas)
        add_total(report, &grid, arena_format(report->arena, "Area %s", pair->name),
                  pair->usages[0] ? pair->usages[0]->used : 0,
                  pair->usages[1] ? pair->usages[1]->used : 0, area_remark(report, pair));
    grid_print(&grid, report->stream);
}

// What the change is about, on one side.
static const char *spell_value(const Report *report, ChangeKind kind, const Entry *entry) {
    switch (kind) {
    case CHANGE_SLOWER:
    case CHANGE_FASTER:
        return entry->timing->refusal ? "no bound" : spell_cycles(report, entry->timing->cycles);
    case CHANGE_DEEPER:
    case CHANGE_SHALLOWER: return spell_depth(report, entry->stack_depth);
    case CHANGE_MOVED:
        return arena_format(report->arena, "%s in %s", spell_address(report, entry->address),
                            entry->area ? entry->area : "no area");
    default: return spell_count(report, entry->size);
    }
}

static void add_row_of_change(const Report *report, Grid *grid, const Change *change) {
    const Entry *entry = latest_of(change);
    const char *line = spell_line(change->after ? report : report->older, entry->where);
    const char *values = change->after ? "new" : "gone";
    if (change->before && change->after)
        values = arena_format(report->arena, "%s -> %s",
                              spell_value(report, change->kind, change->before),
                              spell_value(report, change->kind, change->after));
    GRID_ROW(grid,
             change->kind == CHANGE_MOVED ? spell_count(report, entry->size)
                                          : spell_growth(report, change->by),
             values, entry->kind, entry->name, *line ? line : entry->source, change->remark);
}

// One edit shifts all that follows it, so neighbours that shift alike share a row. Returns the
// change after the last of them.
static const Change *add_row_of_shifts(const Report *report, Grid *grid, const Change *first,
                                       const Change *end) {
    const Change *last = first;
    while (last + 1 < end && last[1].by == first->by && last[1].after->area == first->after->area)
        last++;
    const char *names = first->after->name;
    if (last > first)
        names = arena_format(report->arena, "%s to %s (%td in all)", names, last->after->name,
                             last - first + 1);
    GRID_ROW(grid, spell_growth(report, first->by),
             arena_format(report->arena, "%s -> %s", spell_address(report, first->before->address),
                          spell_address(report, first->after->address)),
             first->after->area ? first->after->area : "no area", names);
    return last + 1;
}

static void print_changes(const Report *report, const Difference *difference) {
    static const char *const HEADINGS[CHANGE_KIND_COUNT] = {
        [CHANGE_SLOWER] = "Slower, in cycles", [CHANGE_GREW] = "Grew, in bytes",
        [CHANGE_DEEPER] = "More stack",        [CHANGE_MOVED] = "Moved to another area",
        [CHANGE_SHRANK] = "Shrank, in bytes",  [CHANGE_FASTER] = "Faster, in cycles",
        [CHANGE_SHALLOWER] = "Less stack",     [CHANGE_SHIFTED] = "Moved within an area",
    };
    const Change *change = difference->changes.at, *end = change + difference->changes.count;
    while (change < end) {
        ChangeKind kind = change->kind;
        Grid grid = {.arena = report->arena, .alignments = "rlllll"};
        while (change < end && change->kind == kind)
            if (kind == CHANGE_SHIFTED)
                change = add_row_of_shifts(report, &grid, change, end);
            else
                add_row_of_change(report, &grid, change++);
        grid_print_under(&grid, HEADINGS[kind], report->stream);
    }
}

void print_text_diff(const Report *report) {
    Difference difference = find_difference(report);
    if (report->file->failed)
        say(report, "THE NEW LINK FAILED. This is how far it got.");
    if (report->older->file->failed)
        say(report, "The old link failed.");
    print_totals(report, &difference);
    if (!difference.compares_costs)
        say(report,
            "Stack and cycles are not compared: '%s' is of format version 1, which counts "
            "them in another way.",
            (report->file->is_first_format ? report : report->older)->path);
    if (difference.changes.count)
        print_changes(report, &difference);
    else
        fprintf(report->stream, "\nNothing with a name changed in %s.\n",
                difference.compares_costs ? "size, place, stack or cycles" : "size or place");
}
