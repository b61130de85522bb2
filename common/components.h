// The strongly connected components of a graph, such as the cycles of a call graph.
#ifndef COMMON_COMPONENTS_H
#define COMMON_COMPONENTS_H

#include "common/groups.h"

// A component has a higher number than all that it leads to.
typedef struct {
    uint32_t count;
    uint32_t *of; // by node
    Groups members;
} Components;

// The nodes count from 1, and no edge leads to 0. The search begins at `first`, if that is one.
Components find_components(Arena *arena, const Groups *successors, uint32_t node_count,
                           uint32_t first);

#endif
