// Two paths may borrow the same instructions at different depths, and let a flag part them again.
// Decrunchers save bytes so:
//
//             pha
//     fetch:  jsr next_byte   ; `bcc fetch` comes here too, with nothing pushed
//             bcc literal
//             ...
//             pla
//
// The graph lets the byte get to `literal`, and one more in each round. So such a routine is run
// with each depth apart, and with what is known of the registers at that depth. If nothing after
// `literal` can pull the byte, every return would take it for half of its address. A program that
// works does not go there with it.
#ifndef LD65X_ANALYSIS_FLOW_PARTINGS_H
#define LD65X_ANALYSIS_FLOW_PARTINGS_H

#include "ld65x/analysis/flow/heights.h"

// True if paths of different depths have met before the node's branch.
bool parts_depths(const Graph *graph, NodeId node);

// A called routine that has been run so.
typedef struct {
    NodeId entry;
    int32_t peak; // of its own pushes
} Parted;

typedef VECTOR(Parted) PartedRoutines;

// Of those whose height is ENDLESS so far. Adds a shortcut from each to all that it calls.
PartedRoutines find_parted_routines(const Graph *graph, Heights *heights);

#endif
