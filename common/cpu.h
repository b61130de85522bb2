// How the 6502 divides its memory, and what it puts on the stack.
#ifndef COMMON_CPU_H
#define COMMON_CPU_H

enum {
    ADDRESS_SPACE = 0x10000,
    LONG_ADDRESS_SPACE = 0x1000000, // the 65816's, of which the other is one bank
    PAGE_BYTES = 0x100,             // PAGE_SIZE is the C library's
    ZERO_PAGE_END = 0x100,
    STACK_PAGE = 0x100,
    STACK_SIZE = 0x100,
    RETURN_ADDRESS_SIZE = 2,
    INTERRUPT_FRAME_SIZE = 3,
};

// How a write to a chip stops the CPU.
typedef enum {
    NO_STALL,
    STALL_OAM_DMA, // the NES copies a page of sprites
    STALL_UNKNOWN, // for a time that the program does not show
} Stall;

enum {
    OAM_DMA_CYCLES = 513 // or one more, if it begins on an odd cycle
};

#endif
