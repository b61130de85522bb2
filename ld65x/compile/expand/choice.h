// Which routines a program links. A site's best way depends on which are there, and a routine is
// worth its bytes only for what it saves at all the sites together.
#ifndef LD65X_COMPILE_EXPAND_CHOICE_H
#define LD65X_COMPILE_EXPAND_CHOICE_H

#include "ld65x/compile/expand/routines.h"
#include "ld65x/compile/expand/ways.h"

typedef uint64_t RoutineSet; // a bit for each of ROUTINES

typedef struct {
    Way *way;
    unsigned variant;
    float cost, cycles;
    RoutineSet routine; // 0 for code in line
} Option;

typedef VECTOR(Option) OptionList;
typedef VECTOR(OptionList) OptionLists;

// Each list is that of one site, and is not empty. A price is what linking that routine costs them.
RoutineSet choose_routines(const OptionLists *sites, const float prices[ROUTINE_COUNT]);

// NULL if there is none.
const Option *best_option(const OptionList *options, RoutineSet allowed);

#endif
