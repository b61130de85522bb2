// Turns statements, and the entries and exits of procs, into instructions.
#ifndef LD65X_GENERATE_GENERATE_H
#define LD65X_GENERATE_GENERATE_H

#include "ld65x/program/link.h"

// Checks the program as it was written, and finds the sites of generated code. If there is anything
// to generate, it sets link->generator and saves the program, for each round to start from.
void plan_code(Link *link);

// Writes the code of each site, as the decisions so far allow, and puts it into the program.
void generate_code(Link *link);

// Decides to keep on the stack each temporary that is live across a call back into its own proc.
void spill_temporaries(Link *link);

// After the last round.
void release_generator(Link *link);

// After placing a program that has modules. It must then be placed again.
void bind_modules(Link *link);

// One byte of a constant argument, for a parameter of this width.
Operand byte_of_constant(const Link *link, Operand value, uint32_t byte, uint32_t width);

// Steps of plan_code and generate_code.
void check_memory_parameters(const Link *link); // contexts.c
void generate_procs(Generator *generator);
void generate_calls(Generator *generator);
void generate_formulas(Generator *generator);
void insert_code(Generator *generator);

#endif
