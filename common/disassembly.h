// Turns the final bytes back into instructions, with the names that their operands had in the
// source.
#ifndef COMMON_DISASSEMBLY_H
#define COMMON_DISASSEMBLY_H

#include "common/linked.h"

typedef struct {
    Arena *arena;
    const LinkedFile *file;
    Strings *labels; // by item
} Disassembler;

typedef struct {
    uint32_t offset, size; // within the unit
    const char *cycles, *text;
} Decoded;

enum {
    MOST_DECODED = 2 // a long branch is a branch over a jmp
};

Disassembler disassembler_start(Arena *arena, const LinkedFile *file);

// Of an item that is an instruction. Returns how many it has become.
int disassemble(const Disassembler *disassembler, ItemRef ref, Decoded decoded[MOST_DECODED]);

#endif
