// One pointer in zero page often serves a whole program: here for a jump, there to fill a buffer.
// All that it is ever given says little about one use of it. So we go back from the use, along
// every path, to the stores whose value may still be there. A call is entered at its returns, and
// is passed only if some way through it leaves the byte alone.
#ifndef LD65X_ANALYSIS_VALUES_REACHING_H
#define LD65X_ANALYSIS_VALUES_REACHING_H

#include "ld65x/analysis/flow/sources.h"

typedef struct {
    Spots stores;
    bool is_stepped;     // as by an inc on the way
    bool is_interrupted; // the way leads to the start of a handler, so any store may be the last
} ReachingStores;

typedef struct ReachingSearch ReachingSearch;

ReachingSearch *create_reaching_search(Graph *graph, const Mentions *mentions);

// The answer lasts until the next question.
const ReachingStores *find_reaching_stores(ReachingSearch *search, Spot before, ByteKey byte);

#endif
