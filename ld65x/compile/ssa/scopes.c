#include "ld65x/compile/ssa/scopes.h"

#include <stdlib.h>

static int compare_scopes(const void *a, const void *b) {
    return ((const Scope *)a)->entered < ((const Scope *)b)->entered ? -1 : 1;
}

// The first from `scope` outwards that the walk of the dominator tree has not left by then.
static const Scope *still_open(const Scope *scope, uint32_t time) {
    while (scope && scope->left < time)
        scope = scope->far != scope && scope->far->left < time ? scope->far : scope->outer;
    return scope;
}

void nest_scopes(Scopes *scopes, const IrGraph *graph) {
    FOR_EACH (scope, scopes) {
        scope->entered = graph->entered[scope->block];
        scope->left = graph->left[scope->block];
    }
    if (scopes->count > 1)
        qsort(scopes->at, scopes->count, sizeof(Scope), compare_scopes);
    const Scope *last = NULL;
    FOR_EACH (scope, scopes) {
        const Scope *outer = scope->outer = still_open(last, scope->entered);
        scope->depth = outer ? outer->depth + 1 : 0;
        // Two skips of one length make one of twice that, as in a skew-binary list.
        bool doubles =
            outer && outer->depth - outer->far->depth == outer->far->depth - outer->far->far->depth;
        scope->far = doubles ? outer->far->far : outer ? outer : scope;
        last = scope;
    }
}

const Scope *scope_around(const Scopes *scopes, const IrGraph *graph, BlockId block) {
    uint32_t time = graph->entered[block], low = 0, high = scopes->count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (scopes->at[middle].entered <= time)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? still_open(&scopes->at[low - 1], time) : NULL;
}
