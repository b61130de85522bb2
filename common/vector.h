// Growable arrays in an arena. A zeroed vector is empty. Growing one may move its elements and give
// their old place to others, so no pointer to them and no copy of the vector outlives that.
#ifndef COMMON_VECTOR_H
#define COMMON_VECTOR_H

#include "common/arena.h"

#include <stdint.h>

#define VECTOR(Type)                                                                               \
    struct {                                                                                       \
        __typeof__(Type) *at;                                                                      \
        uint32_t count, capacity;                                                                  \
    }

typedef VECTOR(uint8_t) Bytes;
typedef VECTOR(uint32_t) Indexes;
typedef VECTOR(const char *) Strings;

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

// Makes room for `more` further elements.
#define VECTOR_RESERVE(arena, vector, more)                                                        \
    (__builtin_expect((vector)->capacity - (vector)->count >= (more), 1)                           \
         ? (void)0                                                                                 \
         : (void)((vector)->at =                                                                   \
                      vector_grow(arena, (vector)->at, sizeof *(vector)->at, &(vector)->capacity,  \
                                  (size_t)(vector)->count + (more))))

// Appends a value, which must not read or change the vector itself.
#define VECTOR_PUSH(arena, vector, ...)                                                            \
    (VECTOR_RESERVE(arena, vector, 1), (void)((vector)->at[(vector)->count++] = (__VA_ARGS__)))

// Empties it, and gives its memory back.
#define VECTOR_RELEASE(arena, vector)                                                              \
    (ARENA_RELEASE(arena, (vector)->at, (vector)->capacity), (void)((vector)->at = NULL),          \
     (void)((vector)->count = (vector)->capacity = 0))

#define VECTOR_LAST(vector) ((vector)->at[(vector)->count - 1])

// Points `element` at each element in turn. The body must not grow the vector.
#define FOR_EACH(element, vector)                                                                  \
    for (__typeof__(*(vector)->at) *(element) = (vector)->at;                                      \
         (element) && (element) < (vector)->at + (vector)->count; (element)++)

void *vector_grow(Arena *arena, void *elements, size_t element_size, uint32_t *capacity,
                  size_t needed) __attribute__((returns_nonnull, noinline));

void bytes_append(Arena *arena, Bytes *bytes, const void *data, uint32_t size);

#endif
