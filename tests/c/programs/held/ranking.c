/* Records are heap-sorted by two keys, counted into order, and checked by Fletcher's
 * sum. */
#include <stdint.h>

#define PLAYERS 48
#define LEVELS 16

typedef struct {
    uint32_t score;
    char initials[3];
    uint8_t level;
} record;

typedef enum {
    BY_POINTS,
    BY_NAME
} order;

volatile uint16_t seed[1] = {0x8421};

static record table[PLAYERS], by_level[PLAYERS];
static uint16_t state;

static uint16_t next_random(void) {
    state ^= state << 7;
    state ^= state >> 9;
    state ^= state << 8;
    return state;
}

static uint8_t has_more_points(const record *a, const record *b) {
    return a->score > b->score;
}

static uint8_t has_earlier_name(const record *a, const record *b) {
    uint8_t i;
    for (i = 0; i < 3; i++)
        if (a->initials[i] != b->initials[i])
            return a->initials[i] < b->initials[i];
    return 0;
}

static uint8_t before(order by, const record *a, const record *b) {
    return by == BY_NAME ? has_earlier_name(a, b) : has_more_points(a, b);
}

static void exchange(record *a, record *b) {
    record held;
    held = *a;
    *a = *b;
    *b = held;
}

static void sift(record *heap, uint8_t root, uint8_t count, order by) {
    uint8_t child;
    while ((child = 2 * root + 1) < count) {
        if (child + 1 < count && before(by, &heap[child], &heap[child + 1]))
            child++;
        if (!before(by, &heap[root], &heap[child]))
            return;
        exchange(&heap[root], &heap[child]);
        root = child;
    }
}

static void heap_sort(record *records, uint8_t count, order by) {
    uint8_t i;
    for (i = count / 2; i-- > 0;)
        sift(records, i, count, by);
    while (--count) {
        exchange(records, records + count);
        sift(records, 0, count, by);
    }
}

static void counting_sort(record *to, const record *from) {
    uint8_t starts[LEVELS + 1], i;
    for (i = 0; i <= LEVELS; i++)
        starts[i] = 0;
    for (i = 0; i < PLAYERS; i++)
        starts[from[i].level + 1]++;
    for (i = 1; i < LEVELS; i++)
        starts[i] += starts[i - 1];
    for (i = 0; i < PLAYERS; i++)
        to[starts[from[i].level]++] = from[i];
}

static uint16_t fletcher(const void *data, uint16_t size) {
    const uint8_t *byte = (const uint8_t *)data;
    uint16_t low = 0, high = 0;
    while (size--) {
        low += *byte++;
        if (low >= 255)
            low -= 255;
        high += low;
        if (high >= 255)
            high -= 255;
    }
    return high << 8 | low;
}

int main(void) {
    uint16_t sum;
    uint8_t i;
    record *r;
    state = seed[0];
    for (r = table; r < table + PLAYERS; r++) {
        r->level = next_random() % LEVELS;
        r->score = (uint32_t)next_random() * (r->level + 1);
        for (i = 0; i < 3; i++)
            r->initials[i] = 'A' + (next_random() & 7);
    }
    heap_sort(table, PLAYERS, BY_POINTS);
    counting_sort(by_level, table);
    sum = fletcher(by_level, sizeof(by_level));
    heap_sort(table, PLAYERS, BY_NAME);
    sum += fletcher(table, sizeof(table));
    return sum != 0x38F8;
}
