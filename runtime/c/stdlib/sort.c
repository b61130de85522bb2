#include <stdint.h>
#include <stdlib.h>

void *bsearch(const void *key, const void *array, size_t count, size_t size,
              int (*compare)(const void *, const void *)) {
    const char *first = array;
    while (count) {
        const char *middle = first + count / 2 * size;
        int order = compare(key, middle);
        if (!order)
            return (void *)middle;
        if (order > 0) {
            first = middle + size;
            count--;
        }
        count /= 2;
    }
    return NULL;
}

static void swap(char *one, char *other, size_t size) {
    for (; size > UINT8_MAX; size--) {
        char held = *one;
        *one++ = *other;
        *other++ = held;
    }
    for (uint8_t i = (uint8_t)size; i--;) {
        char held = one[i];
        one[i] = other[i];
        other[i] = held;
    }
}

// Shell's sort, with Ciura's gaps. It needs no stack, and no common order of input makes it slow.
void qsort(void *array, size_t count, size_t size, int (*compare)(const void *, const void *)) {
    static const uint16_t GAPS[] = {1, 4, 10, 23, 57, 132, 301, 701, 1750, 3937, 8858};
    char *first = array, *end = first + count * size;
    for (uint8_t i = sizeof GAPS / sizeof *GAPS; i--;) {
        if (GAPS[i] >= count)
            continue;
        size_t gap = GAPS[i] * size;
        char *lowest = first + gap;
        for (char *next = lowest; next != end; next += size)
            for (char *later = next; later >= lowest;) {
                char *earlier = later - gap;
                if (compare(earlier, later) <= 0)
                    break;
                swap(earlier, later, size);
                later = earlier;
            }
    }
}
