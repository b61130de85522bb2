// Counts the rounds of each loop that has a .bound. The note stands at the loop's top. Control
// enters the loop when it comes from above the note, and a round begins whenever it passes there.
//
// A count that is lost, as when a handler runs the same loop, is only ever too small.
#include "run65/checks/checker.h"

// The first bound whose note is at this item or after it.
static uint32_t first_bound_from(const Checker *checker, ItemNumber item) {
    uint32_t index = 0;
    BISECT(index, checker->bounds.count, checker->bounds.at[index].note < item);
    return index;
}

void list_bounds(Checker *checker) {
    FOR_EACH (trait, &checker->file->traits)
        if (trait->kind == TRAIT_CYCLES &&
            item_numbered(checker->program, trait->item)->kind == ITEM_BOUND)
            VECTOR_PUSH(checker->run->arena, &checker->bounds,
                        (LoopBound){trait->item, trait->value, 0});
}

static void mark_first_byte(Checker *checker, ItemNumber item) {
    ItemNumber first = first_with_bytes(checker->program, item);
    if (first != NO_ITEM && checker->program->cell_of_item[first] < checker->program->cell_count)
        checker->marks[checker->program->cell_of_item[first]] |= MARK_ROUND;
}

// Marks each top, and each place in or after a loop that a jump from above it leads to.
void mark_bounds(Checker *checker, const PlacedUnit *unit) {
    ItemNumber end = unit->first_item + unit->items.count;
    uint32_t next = first_bound_from(checker, unit->first_item);
    for (ItemNumber item = unit->first_item;
         next < checker->bounds.count && checker->bounds.at[next].note < end; item++) {
        ItemNumber target = checker->file->referents.at[item];
        if (item == checker->bounds.at[next].note)
            mark_first_byte(checker, checker->bounds.at[next++].note);
        else if (target != NO_ITEM && target > checker->bounds.at[next].note && target < end)
            mark_first_byte(checker, target);
    }
}

void count_round(Checker *checker, Arrival arrival) {
    const Debuggee *program = checker->program;
    ItemNumber from = item_in_cell(program, arrival.from), to = item_in_cell(program, arrival.to);
    if (to == NO_ITEM)
        return;
    ItemNumber first = checker->file->units.at[program->unit_of_item[to]].first_item, top = to;
    while (top > first && item_is_note(item_numbered(program, top - 1)))
        top--;
    // Loops within one another may have one top, so it is the jump's label that decides.
    ItemNumber label = arrival.passage == BY_JUMPING && from != NO_ITEM
                           ? checker->file->referents.at[from]
                           : NO_ITEM;
    top = label >= top && label <= to ? label : top;
    bool is_local = from != NO_ITEM && program->unit_of_item[from] == program->unit_of_item[to] &&
                    !checker->run->calls.has_begun;
    for (uint32_t i = first_bound_from(checker, is_local && from < top ? from : top);
         i < checker->bounds.count && checker->bounds.at[i].note < to; i++) {
        LoopBound *bound = &checker->bounds.at[i];
        bool goes_round = is_local && from >= to && i == first_bound_from(checker, top);
        bound->rounds = goes_round ? bound->rounds + 1 : bound->note >= top;
        if (bound->rounds <= bound->most || !is_as_linked(checker, arrival.to, SAME_OPCODES))
            continue;
        run_fault(checker->run, "this loop begins round %u, but its .bound is %u", bound->rounds,
                  bound->most);
        report_note(checker->run->diagnostics, item_numbered(program, bound->note)->where,
                    "the .bound is here");
        run_backtrace(checker->run);
        return;
    }
}
