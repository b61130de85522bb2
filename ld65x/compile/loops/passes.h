// The steps of optimise_loops. Each takes an open nest, and sets its `changed`.
#ifndef LD65X_COMPILE_LOOPS_PASSES_H
#define LD65X_COMPILE_LOOPS_PASSES_H

#include "ld65x/compile/loops/nest.h"

// The nest shares its exits. It leaves slots, for promote_slots.
void promote_globals(Nest *nest);
void move_tests_last(Nest *nest);
void hoist_invariants(Nest *nest);

#endif
