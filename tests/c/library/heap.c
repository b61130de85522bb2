// Random use of the heap. No block may lose its contents, and in the end all is one piece again.
#include "dice.h"

#include <assert.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

static struct {
    uint8_t *bytes;
    size_t size;
} blocks[24];

static size_t largest(void) {
    size_t size = 0;
    for (size_t step = 0x8000; step; step /= 2) {
        void *block = malloc(size + step);
        size += block ? step : 0;
        free(block);
    }
    return size;
}

static void expect_bytes(const uint8_t *bytes, size_t size, uint8_t value) {
    while (size--)
        assert(*bytes++ == value);
}

static void change(uint8_t which) {
    uint8_t *bytes = blocks[which].bytes;
    size_t old = blocks[which].size, size = below(below(4) ? 12 : 200), alignment = 1;
    expect_bytes(bytes, old, which);
    if (below(2)) {
        bytes = realloc(bytes, size);
        expect_bytes(bytes, old < size ? old : size, which);
    } else {
        free(bytes);
        switch (below(3)) {
        case 0: bytes = malloc(size); break;
        case 1: bytes = aligned_alloc(alignment <<= below(9), size); break;
        default: expect_bytes(bytes = calloc(size, 1), size, 0);
        }
    }
    assert(bytes && (uintptr_t)bytes % alignment == 0);
    blocks[which].bytes = memset(bytes, which, size);
    blocks[which].size = size;
}

int main(void) {
    size_t all = largest();
    for (unsigned i = 0; i < 10 * ROUNDS; i++)
        change((uint8_t)below(sizeof blocks / sizeof *blocks));
    assert(largest() < all);
    errno = 0;
    assert(!malloc(SIZE_MAX) && errno == ENOMEM && !calloc(256, 257));
    assert(!realloc(blocks[0].bytes, all));
    for (uint8_t i = 0; i < sizeof blocks / sizeof *blocks; i++) {
        expect_bytes(blocks[i].bytes, blocks[i].size, i);
        free(blocks[i].bytes);
    }
    assert(largest() == all);
    puts("whole");
}
