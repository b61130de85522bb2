// For a short run, most of the time goes on getting fresh memory from the kernel, which is far
// cheaper in huge pages. So allocations are cut one after another from large mappings, which come
// zeroed. Very large ones come from malloc, so that they can grow in place and untouched pages cost
// nothing. Memory that is given back becomes a hole, which a later allocation reuses unless it is
// small.
#include "common/arena.h"

#include "common/inlining.h"

#include <errno.h>
#include <malloc.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/queue.h>
#include <unistd.h>

enum {
    HUGE_PAGE_SIZE = 2 << 20,
    FIRST_CHUNK_SIZE = 256 << 10, // a small input is done before it needs a huge page
    TELLING_SIZE = 96 << 10,      // an allocation that shows that the input is not small
    SECOND_CHUNK_SIZE = 12 << 20, // an arena that needs no more is kept for reuse
    CHUNK_SIZE = 64 << 20,
    SMALLEST_HOLE = 4 << 10,
    HOLE_CLASS_COUNT = 14,

#ifdef __SANITIZE_ADDRESS__
    LARGE_SIZE = 0, // the sanitizer sees only the edges of what malloc returns
#else
    LARGE_SIZE = 32 << 20,
#endif
};

typedef struct Chunk {
    struct Chunk *previous;
    size_t size;
} Chunk;

typedef struct Block {
    LIST_ENTRY(Block) siblings;
    max_align_t memory[];
} Block;

typedef struct Hole {
    struct Hole *next;
    size_t size;
} Hole;

struct Arena {
    Chunk *chunk;
    char *start, *next, *end; // of its room, and of what is left
    LIST_HEAD(, Block) large;
    Hole *holes[HOLE_CLASS_COUNT]; // by how often their size doubles SMALLEST_HOLE
    jmp_buf *recovery;
    LIST_HEAD(, Arena) children;
    LIST_ENTRY(Arena) siblings; // if it has a parent
    Arena *root;
    Arena *spare; // from the root, a list of scratch arenas that are done with
};

_Static_assert(LARGE_SIZE < SMALLEST_HOLE << HOLE_CLASS_COUNT, "every hole has a class");

void arena_exhausted(const Arena *arena) {
    if (arena && arena->recovery)
        longjmp(*arena->recovery, 1);
    fprintf(stderr, "%s: error: out of memory\n", program_invocation_short_name);
    exit(EXIT_FAILURE);
}

static void *required(const Arena *arena, void *memory) {
    if (!memory)
        arena_exhausted(arena);
    return memory;
}

OUT_OF_LINE static bool add_chunk(Arena *arena, size_t needed) {
    size_t size = !arena->chunk                                              ? FIRST_CHUNK_SIZE
                  : arena->chunk->previous || needed > SECOND_CHUNK_SIZE / 2 ? CHUNK_SIZE
                                                                             : SECOND_CHUNK_SIZE;
    char *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED)
        return false;
    char *start = memory + sizeof(Chunk);
    if (arena->chunk) {
        madvise(memory, size, MADV_HUGEPAGE);
        start += -(uintptr_t)memory % HUGE_PAGE_SIZE;
    }
    *(Chunk *)memory = (Chunk){arena->chunk, size};
    arena->chunk = (Chunk *)memory;
    arena->start = arena->next = start;
    arena->end = memory + size;
    return true;
}

Arena *arena_create_recoverable(jmp_buf *recovery) {
    Arena *arena = calloc(1, sizeof *arena);
    if (!arena || !add_chunk(arena, 0)) {
        free(arena);
        return NULL;
    }
    arena->recovery = recovery;
    arena->root = arena;
    return arena;
}

Arena *arena_create(void) {
    return required(NULL, arena_create_recoverable(NULL));
}

// A compiler makes scratch arenas by the thousand, and clearing an old one is far quicker.
Arena *arena_create_within(Arena *parent) {
    Arena *root = parent->root, *arena = root->spare;
    if (arena) {
        root->spare = arena->spare;
        memset(arena->start, 0, (size_t)(arena->next - arena->start));
        *arena = (Arena){arena->chunk, arena->start, arena->start, arena->end,
                         .recovery = parent->recovery};
    } else {
        arena = required(parent, arena_create_recoverable(parent->recovery));
    }
    arena->root = root;
    LIST_INSERT_HEAD(&parent->children, arena, siblings);
    return arena;
}

static void unmap(Arena *arena) {
    for (Chunk *chunk = arena->chunk, *previous; chunk; chunk = previous) {
        previous = chunk->previous;
        munmap(chunk, chunk->size);
    }
    free(arena);
}

void arena_destroy(Arena *arena) {
    for (Arena *child = LIST_FIRST(&arena->children), *next; child; child = next) {
        next = LIST_NEXT(child, siblings);
        arena_destroy(child);
    }
    if (arena->siblings.le_prev)
        LIST_REMOVE(arena, siblings);
    for (Block *block = LIST_FIRST(&arena->large), *next; block; block = next) {
        next = LIST_NEXT(block, siblings);
        free(block);
    }
    if (arena != arena->root && arena->chunk->size < CHUNK_SIZE) {
        arena->spare = arena->root->spare;
        arena->root->spare = arena;
        return;
    }
    for (Arena *next; arena; arena = next) {
        next = arena->spare;
        unmap(arena);
    }
}

static bool is_large(size_t size) {
    return size > LARGE_SIZE;
}

static void *adopt(Arena *arena, Block *block, size_t size) {
    // The advice covers all of malloc's mapping: in part, it would split that and stop it from
    // moving.
    size_t lead = (uintptr_t)block % (size_t)getpagesize();
    if (size >= 2 * (size_t)HUGE_PAGE_SIZE)
        madvise((char *)block - lead, lead + malloc_usable_size(block), MADV_HUGEPAGE);
    LIST_INSERT_HEAD(&arena->large, block, siblings);
    return block->memory;
}

static size_t rounded(size_t size) {
    return (size + sizeof(uint64_t) - 1) & ~(sizeof(uint64_t) - 1);
}

static void *cut(Arena *arena, size_t size) {
    if ((rounded(size) > (size_t)(arena->end - arena->next) ||
         (size >= TELLING_SIZE && !arena->chunk->previous)) &&
        !add_chunk(arena, size))
        arena_exhausted(arena);
    arena->next += rounded(size);
    return arena->next - rounded(size);
}

// Aligns to a cache line. Records then straddle fewer lines, and some processors are many times
// slower to read a file to an address just past the start of a page.
static void *cut_aligned(Arena *arena, size_t size) {
    char *memory = cut(arena, size + CACHE_LINE);
    memory += -(uintptr_t)memory % CACHE_LINE;
    arena->next = memory + rounded(size);
    return memory;
}

static int hole_class(size_t size) {
    return __builtin_clzl(SMALLEST_HOLE) - __builtin_clzl(size);
}

static void add_hole(Arena *arena, void *memory, size_t size) {
    if (size < SMALLEST_HOLE)
        return;
    Hole *hole = memory, **first = &arena->holes[hole_class(size)];
    *hole = (Hole){*first, size};
    *first = hole;
}

// NULL if none is known to be large enough.
static void *take_hole(Arena *arena, size_t size) {
    for (int class = hole_class(size); class < HOLE_CLASS_COUNT; class ++) {
        Hole *hole = arena->holes[class];
        if (!hole || hole->size < size)
            continue;
        arena->holes[class] = hole->next;
        add_hole(arena, (char *)hole + size, hole->size - size);
        return hole;
    }
    return NULL;
}

OUT_OF_LINE static void *allocate_much(Arena *arena, size_t size, bool clears) {
    if (is_large(size)) {
        size_t total = sizeof(Block) + size;
        return adopt(arena, required(arena, clears ? calloc(1, total) : malloc(total)), size);
    }
    void *hole = take_hole(arena, rounded(size));
    if (!hole)
        return cut_aligned(arena, size);
    return clears ? memset(hole, 0, size) : hole;
}

static bool is_small(size_t size) {
    return size < SMALLEST_HOLE && !is_large(size);
}

static void *allocate_uncleared(Arena *arena, size_t size) {
    return is_small(size) ? cut(arena, size) : allocate_much(arena, size, false);
}

void *arena_alloc(Arena *arena, size_t size) {
    return is_small(size) ? cut(arena, size) : allocate_much(arena, size, true);
}

// The memory of another arena would make a hole that outlives its mapping.
static bool owns(const Arena *arena, const void *memory) {
    for (const Chunk *chunk = arena->chunk; chunk; chunk = chunk->previous)
        if ((uintptr_t)memory - (uintptr_t)chunk < chunk->size)
            return true;
    return false;
}

static Block *detach(void *memory) {
    Block *block = (Block *)((char *)memory - offsetof(Block, memory));
    LIST_REMOVE(block, siblings);
    return block;
}

void arena_release(Arena *arena, void *memory, size_t size) {
    if (is_large(size))
        free(detach(memory));
    else if (!is_small(size) && owns(arena, memory))
        add_hole(arena, memory, rounded(size));
}

static bool can_extend(const Arena *arena, const char *memory, size_t old_size, size_t new_size) {
    return memory + rounded(old_size) == arena->next && !is_large(new_size) &&
           rounded(new_size) <= (size_t)(arena->end - memory);
}

void *arena_grow(Arena *arena, void *memory, size_t old_size, size_t new_size) {
    if (!memory)
        return allocate_uncleared(arena, new_size);
    if (is_large(old_size)) {
        Block *old = detach(memory), *grown = realloc(old, sizeof(Block) + new_size);
        if (!grown)
            adopt(arena, old, 0);
        return adopt(arena, required(arena, grown), new_size);
    }
    if (can_extend(arena, memory, old_size, new_size)) {
        arena->next = (char *)memory + rounded(new_size);
        return memory;
    }
    void *moved = memcpy(allocate_uncleared(arena, new_size), memory, old_size);
    arena_release(arena, memory, old_size);
    return moved;
}

char *arena_string(Arena *arena, const char *text, size_t length) {
    char *copy = allocate_uncleared(arena, length + 1);
    if (length)
        memcpy(copy, text, length);
    copy[length] = '\0';
    return copy;
}

char *arena_vformat(Arena *arena, const char *format, va_list arguments) {
    char *text;
    int length = vasprintf(&text, format, arguments);
    char *copy = arena_string(arena, required(arena, length < 0 ? NULL : text), (size_t)length);
    free(text);
    return copy;
}

char *arena_format(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_vformat(arena, format, arguments);
    va_end(arguments);
    return text;
}
