// A large program does not fit the cache. Where the processor cannot foresee which part of it comes
// next, these ask for that in good time. They change no result.
#ifndef LD65X_PREFETCH_H
#define LD65X_PREFETCH_H

#include "ld65x/link.h"

enum {
    CACHE_LINE = 64,
    STEPS_AHEAD = 8,
    MOST_ITEMS_AHEAD = 64,
};

static inline void prefetch_bytes(const void *start, size_t size) {
    for (size_t done = 0; done < size; done += CACHE_LINE)
        __builtin_prefetch((const char *)start + done);
}

// What stands some steps after `now` in a queue, or 0.
static inline uint32_t queued_after(const Indexes *queue, uint32_t now, uint32_t steps) {
    return now + steps < queue->count ? queue->at[now + steps] : 0;
}

static inline void prefetch_units(const Link *link, const Indexes *queue, uint32_t now) {
    UnitId later = queued_after(queue, now, 2 * STEPS_AHEAD);
    prefetch_bytes(&link->program.units.at[later], sizeof(Unit));
    prefetch_bytes(&link->units[later], sizeof(LinkedUnit));
    Items items = link->program.units.at[queued_after(queue, now, STEPS_AHEAD)].items;
    prefetch_bytes(items.at, sizeof(Item) *
                                 (items.count < MOST_ITEMS_AHEAD ? items.count : MOST_ITEMS_AHEAD));
}

#endif
