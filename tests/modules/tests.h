// Each test ends the tool at the first fault, and otherwise prints what it tried.
#ifndef TESTS_MODULES_TESTS_H
#define TESTS_MODULES_TESTS_H

#include "tests/modules/host.h"

void test_random_modules(Arena *arena, uint32_t first_seed, uint32_t count);
void test_damage(Arena *arena);
void test_packed_damage(Arena *arena); // of a plug.o65 that is packed
void test_interrupts(Arena *arena, bool is_in_rom);
void test_sequences(Arena *arena, bool is_in_rom, uint32_t first_seed, uint32_t count);

// Prints the code that loading the file gives while base.o65 is resident.
void try_file(Arena *arena, const char *path);

#endif
