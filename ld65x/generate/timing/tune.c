// Looks at what an attempt has made of the delays. A loop that crosses a page is pushed past the
// boundary, and the error in a padded stretch is added to its adjustments.
//
// The attempts end, as a lead only grows, and an adjustment that does not settle is given up. The
// check of the stretches then reports what is left.
#include "ld65x/analysis/analysis.h"
#include "ld65x/analysis/stretches.h"
#include "ld65x/generate/timing/delay.h"
#include "ld65x/generate/timing/timing.h"
#include "ld65x/program/values.h"

enum {
    MOST_CORRECTIONS = 64,
    MOST_REPEATS = 4, // padding is then seen to make no difference, as at the exit of a loop
};

// The loops that follow in a unit are judged where the growth so far will put them.
static void move_crossing_loops(Link *link) {
    Tuning *tuning = link->tuning;
    UnitId unit = NO_UNIT;
    uint32_t growth = 0;
    FOR_EACH (loop, &tuning->loops) {
        const Symbol *label = &link->program.symbols.at[loop->top];
        growth = label->unit == unit ? growth : 0;
        unit = label->unit;
        Delay delay = plan_delay(loop->order);
        uint32_t start = item_address(link, unit, label->item) + growth - delay.top;
        if ((start + delay.top) / PAGE_BYTES == (start + delay.end) / PAGE_BYTES)
            continue;
        loop->order.lead = delay.top + PAGE_BYTES - (start + delay.top) % PAGE_BYTES;
        tuning->adjustments.at[loop->adjustment].leads[loop->side] = loop->order.lead;
        growth += plan_delay(loop->order).bytes - delay.bytes;
        tuning->has_changed = true;
    }
}

static void correct(Tuning *tuning, Adjustment *adjustment, int64_t error) {
    adjustment->repeats = error && error == adjustment->last_error ? adjustment->repeats + 1 : 0;
    if (!error || adjustment->is_hopeless)
        return;
    adjustment->turns += adjustment->last_error && (error < 0) != (adjustment->last_error < 0);
    adjustment->last_error = error;
    adjustment->cycles += error;
    adjustment->is_hopeless = ++adjustment->corrections > MOST_CORRECTIONS ||
                              adjustment->repeats >= MOST_REPEATS ||
                              adjustment->cycles > MAX_DELAY || adjustment->cycles < -MAX_DELAY;
    adjustment->cycles = adjustment->is_hopeless ? 0 : adjustment->cycles;
    tuning->has_changed = true;
}

// `marked` is by item: its adjustment, or 0.
static void tune_stretch(Link *link, Stretch stretch, const uint32_t *marked) {
    Tuning *tuning = link->tuning;
    const Item *items = link->conclusions->units.at[stretch.unit].items.at;
    Timing timing = time_stretch(link->arena, link->conclusions, stretch);
    if (timing.refusal)
        return;
    bool is_even = true;
    FOR_EACH (fork, &timing.forks) {
        Adjustment *branch = &tuning->adjustments.at[marked[fork->item]];
        if (!marked[fork->item] || branch->stretch != marked[stretch.start])
            continue;
        int64_t error = (int64_t)fork->not_taken - (int64_t)fork->taken;
        is_even &= !error || branch->is_hopeless;
        correct(tuning, branch, branch->is_reversed ? -error : error);
    }
    Adjustment *rest = &tuning->adjustments.at[marked[stretch.start]];
    int64_t left = rest->cycles + items[stretch.start].cycles - (int64_t)timing.cycles.most;
    if (is_even)
        correct(tuning, rest, (left < 2 ? 0 : left) - rest->cycles);
}

// The mark of a rest follows its .cycles.
static uint32_t *list_marks(const Link *link, UnitId id) {
    uint32_t *marked = ARENA_ARRAY(link->arena, uint32_t, link->program.units.at[id].items.count);
    for (uint32_t i = 1; i < link->tuning->adjustments.count; i++) {
        const Adjustment *adjustment = &link->tuning->adjustments.at[i];
        const Symbol *mark = &link->program.symbols.at[adjustment->mark];
        if (adjustment->mark && mark->unit == id)
            marked[mark->item - (adjustment->stretch == i)] = i;
    }
    return marked;
}

void tune_delays(Link *link) {
    move_crossing_loops(link);
    if (link->tuning->has_changed)
        return;
    FOR_KEPT (id, link) {
        Stretches stretches = stretches_of(link, *id);
        const uint32_t *marked = stretches.count ? list_marks(link, *id) : NULL;
        FOR_EACH (stretch, &stretches)
            if (marked[stretch->start])
                tune_stretch(link, *stretch, marked);
    }
}
