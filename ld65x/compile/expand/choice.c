// It begins with all routines allowed, and forbids them one by one for as long as that pays.
#include "ld65x/compile/expand/choice.h"

#include <math.h>
#include <string.h>

_Static_assert(ROUTINE_COUNT <= 64, "a RoutineSet has a bit for each");

typedef struct {
    const OptionLists *sites;
    const float *prices;
    RoutineSet needs[ROUTINE_COUNT]; // itself, and all that it leads to
} Choice;

typedef struct {
    RoutineSet allowed, linked;
    double cost;
} Outcome;

const Option *best_option(const OptionList *options, RoutineSet allowed) {
    const Option *best = NULL;
    FOR_EACH (option, options)
        if (!(option->routine & ~allowed) && (!best || option->cost < best->cost))
            best = option;
    return best;
}

// A routine comes after those that it calls.
static void find_needs(Choice *choice) {
    for (unsigned i = 0; i < ROUTINE_COUNT; i++) {
        choice->needs[i] = (RoutineSet)1 << i;
        for (unsigned call = 0; call < 2 && ROUTINES[i].calls[call]; call++)
            for (unsigned k = 0; k < i; k++)
                if (!strcmp(ROUTINES[k].name, ROUTINES[i].calls[call]))
                    choice->needs[i] |= choice->needs[k];
    }
}

static Outcome outcome_of(const Choice *choice, RoutineSet allowed) {
    Outcome outcome = {.allowed = allowed};
    FOR_EACH (options, choice->sites) {
        const Option *best = best_option(options, allowed);
        if (!best)
            return (Outcome){.cost = INFINITY};
        outcome.cost += best->cost;
        if (best->routine)
            outcome.linked |= choice->needs[__builtin_ctzll(best->routine)];
    }
    for (unsigned i = 0; i < ROUTINE_COUNT; i++)
        if (outcome.linked >> i & 1)
            outcome.cost += choice->prices[i];
    return outcome;
}

// The routine's sites may turn to any other, or only to those that are linked anyway.
static Outcome best_without(const Choice *choice, Outcome now, unsigned routine) {
    RoutineSet allowed = now.allowed;
    for (unsigned i = routine; i < ROUTINE_COUNT; i++)
        if (choice->needs[i] >> routine & 1)
            allowed &= ~((RoutineSet)1 << i);
    Outcome any = outcome_of(choice, allowed), linked = outcome_of(choice, allowed & now.linked);
    // Only those that the sites would have turned to are forbidden, so later steps keep their
    // choice.
    while (linked.cost < any.cost && any.linked & ~linked.linked & ~now.linked)
        any = outcome_of(choice, any.allowed & ~(any.linked & ~linked.linked & ~now.linked));
    return any.cost <= linked.cost ? any : linked;
}

RoutineSet choose_routines(const OptionLists *sites, const float prices[ROUTINE_COUNT]) {
    Choice choice = {sites, .prices = prices};
    find_needs(&choice);
    Outcome now = outcome_of(&choice, ~(RoutineSet)0);
    for (;;) {
        Outcome best = now;
        for (unsigned i = 0; i < ROUTINE_COUNT; i++) {
            if (!(now.linked >> i & 1))
                continue;
            Outcome tried = best_without(&choice, now, i);
            if (tried.cost < best.cost)
                best = tried;
        }
        if (best.allowed == now.allowed)
            return now.allowed;
        now = best;
    }
}
