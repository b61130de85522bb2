// What a call may do to memory, with all that it leads to. find_calls works it out, and it stays
// true while passes only take accesses away or move them into callers.
#ifndef LD65X_COMPILE_CORE_EFFECTS_H
#define LD65X_COMPILE_CORE_EFFECTS_H

#include "ld65x/compile/core/compilation.h"

typedef struct {
    bool everything; // every global, and `escaped` is set too
    bool escaped;    // whatever an unknown pointer may lead to: globals and slots that escape, and
                     // memory that C does not define
    Indexes globals; // further GlobalIds, rising
} Touched;

struct Effects {
    Touched reads, writes;
    bool is_observable; // it may make a volatile access, run assembly, or never end
    bool never_returns;
};

extern const Effects ANY_EFFECTS;

// Never NULL. No call touches a slot of its caller that does not escape.
const Effects *effects_of_call(const Compilation *compilation, const IrFunction *caller,
                               ValueId call);

bool touches_global(const Compilation *compilation, const Touched *touched, GlobalId global);

static inline bool touches_nothing(const Touched *touched) {
    return !touched->escaped && !touched->globals.count;
}

// True if a call whose result is not used may be left out.
static inline bool can_be_dropped(const Effects *effects) {
    return !effects->is_observable && !effects->never_returns && touches_nothing(&effects->writes);
}

#endif
