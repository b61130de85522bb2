// The heap grows up from the start of the free memory, towards the stack of recursive functions.
// Its free blocks form a list by rising address. No two of them touch, and none touches the top.
#include <errno.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef struct Block {
    size_t size;        // with this field
    struct Block *next; // while it is free; or else the first bytes of its contents
} Block;

enum {
    HEADER_SIZE = sizeof(size_t),
    STACK_RESERVE = 32, // so that a recursive function can still deal with a failed malloc
};

extern char *__c_stack;
extern char *__c_stack_limit; // the top of the heap

static Block *free_blocks;

static Block *block_of(void *contents) {
    return (Block *)((char *)contents - HEADER_SIZE);
}

static char *end_of(Block *block) {
    return (char *)block + block->size;
}

static size_t block_size(size_t size) {
    return size < sizeof(Block *)          ? sizeof(Block)
           : size > SIZE_MAX - HEADER_SIZE ? SIZE_MAX
                                           : size + HEADER_SIZE;
}

static _Bool raise_top(size_t size) {
    size_t room = (size_t)(__c_stack - __c_stack_limit);
    if (room < STACK_RESERVE || size > room - STACK_RESERVE)
        return 0;
    __c_stack_limit += size;
    return 1;
}

// Takes at least `size` bytes from the start of a free block, and returns how many.
static size_t take(Block **link, size_t size) {
    Block *block = *link, *next = block->next;
    size_t left = block->size - size;
    if (left < sizeof(Block)) {
        *link = next;
        return block->size;
    }
    Block *rest = *link = (Block *)((char *)block + size);
    rest->size = left;
    rest->next = next;
    return size;
}

void *malloc(size_t size) {
    size = block_size(size);
    Block **link = &free_blocks, *block;
    while ((block = *link) && block->size < size)
        link = &block->next;
    if (block) {
        size = take(link, size);
    } else {
        block = (Block *)__c_stack_limit;
        if (!raise_top(size)) {
            errno = ENOMEM;
            return NULL;
        }
    }
    block->size = size;
    return &block->next;
}

static void release(Block *block) {
    Block **link = &free_blocks, *next;
    while ((next = *link) && next < block) {
        if (end_of(next) == (char *)block) {
            next->size += block->size;
            block = next;
            next = block->next;
            break;
        }
        link = &next->next;
    }
    char *end = end_of(block);
    if (end == __c_stack_limit) {
        __c_stack_limit = (char *)block;
        *link = NULL;
        return;
    }
    if (end == (char *)next) {
        block->size += next->size;
        next = next->next;
    }
    block->next = next;
    *link = block;
}

void free(void *contents) {
    if (contents)
        release(block_of(contents));
}

// Cuts a block in two, and returns the second.
static Block *split(Block *block, size_t size) {
    Block *second = (Block *)((char *)block + size);
    second->size = block->size - size;
    block->size = size;
    return second;
}

static _Bool resize_in_place(Block *block, size_t size) {
    if (size <= block->size) {
        if (block->size - size >= sizeof(Block))
            release(split(block, size));
        return 1;
    }
    size -= block->size;
    char *end = end_of(block);
    if (end != __c_stack_limit) {
        Block **link = &free_blocks;
        while (*link && (char *)*link != end)
            link = &(*link)->next;
        if (!*link || (*link)->size < size)
            return 0;
        size = take(link, size);
    } else if (!raise_top(size)) {
        return 0;
    }
    block->size += size;
    return 1;
}

void *realloc(void *contents, size_t size) {
    if (contents && resize_in_place(block_of(contents), block_size(size)))
        return contents;
    void *moved = malloc(size);
    if (contents && moved) {
        memcpy(moved, contents, block_of(contents)->size - HEADER_SIZE);
        free(contents);
    }
    return moved;
}

void *aligned_alloc(size_t alignment, size_t size) {
    if (!alignment || alignment & (alignment - 1)) {
        errno = EINVAL;
        return NULL;
    }
    size_t slack = alignment + sizeof(Block) + sizeof(Block *);
    char *contents = malloc(size > SIZE_MAX - slack ? SIZE_MAX : size + slack);
    if (!contents)
        return NULL;
    size_t skipped = sizeof(Block) + (-((uintptr_t)contents + sizeof(Block)) & (alignment - 1));
    Block *block = split(block_of(contents), skipped);
    free(contents);
    resize_in_place(block, block_size(size));
    return &block->next;
}
