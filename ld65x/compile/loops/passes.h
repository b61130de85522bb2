// The steps of optimise_loops. Those that take a nest set its `changed`.
#ifndef LD65X_COMPILE_LOOPS_PASSES_H
#define LD65X_COMPILE_LOOPS_PASSES_H

#include "ld65x/compile/loops/induction.h"

// The nest shares its exits. It leaves slots, for promote_slots.
void promote_globals(Nest *nest);
void move_tests_last(Nest *nest);
void hoist_invariants(Nest *nest);
void reduce_strength(Nest *nest);
void recompute_addresses_at_exits(Nest *nest);

// These take an innermost loop that has been studied, and say whether they have changed it.

bool replace_by_block_operation(Induction *induction);
bool unroll_fully(Induction *induction);
bool merge_counters(Induction *induction);
bool unswitch(Induction *induction);
bool unroll_partly(Induction *induction);
bool reverse_loop(Induction *induction);

#endif
