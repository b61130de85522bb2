// A large program does not fit the cache. Where the processor cannot foresee which part of it comes
// next, these ask for that in good time. They change no result.
#ifndef COMMON_PREFETCH_H
#define COMMON_PREFETCH_H

#include "common/object.h"

enum {
    MOST_PREFETCHED = 4096, // of one stretch; by then the processor sees where it leads
#ifdef __SANITIZE_ADDRESS__ // so that small tests look ahead too
    STEPS_AHEAD = 1,
    NEIGHBOURHOOD = 2,
#else
    STEPS_AHEAD = 8,
    NEIGHBOURHOOD = 128, // most callees lie within so many procs of their caller
#endif
    HOP = 2 * STEPS_AHEAD, // time enough to fetch a record that says what to fetch
};

static inline void prefetch(const void *address) {
    __builtin_prefetch(address);
    __asm__ volatile(""); // or gcc drops calls of a function that does nothing else
}

static inline void prefetch_bytes(const void *start, size_t size) {
    size_t end = size < MOST_PREFETCHED ? size : MOST_PREFETCHED;
    for (size_t done = 0; done < end; done += CACHE_LINE)
        prefetch((const char *)start + done);
    if (end)
        prefetch((const char *)start + end - 1);
}

#define PREFETCH(record) prefetch_bytes(record, sizeof *(record))

static inline void prefetch_items(Items items) {
    prefetch_bytes(items.at, items.count * sizeof(Item));
}

// `index` may be the count.
static inline void prefetch_item(const Items *items, uint32_t index) {
    if (index < items->count)
        PREFETCH(&items->at[index]);
}

// The one whose offset is the value of a label. `id` may lie past the table's end.
static inline void prefetch_labelled_item(const Object *object, SymbolId id) {
    const Symbol *label = &object->symbols.at[id < object->symbols.count ? id : NO_SYMBOL];
    if (label->item)
        prefetch_item(&object->units.at[label->unit].items, label->item);
}

// What stands some steps after `now` in a queue, or 0.
static inline uint32_t queued_after(const Indexes *queue, uint32_t now, uint32_t steps) {
    return now + steps < queue->count ? queue->at[now + steps] : 0;
}

#endif
