// The one way to say "unknown". Where the analysis cannot follow the program, it assumes the worst,
// and the program pays: a temporary shares less, or -O leaves a variable alone. The user should be
// told why, and at which line. So each such assumption carries a doubt: a kind from the table here,
// and the place that caused it. Nodes, routines, cells and temporaries all hold one.
#ifndef LD65X_PROGRAM_DOUBT_H
#define LD65X_PROGRAM_DOUBT_H

#include "common/diagnostics.h"

// Each row has the name, the explanation, and the cure or NULL. An explanation is a clause in which
// "it" is the temporary or the variable, as in "shares with nothing: it is indexed".
// clang-format off
#define DOUBT_KINDS(X)                                                                             \
    /* Of flow. */                                                                                 \
    X(FLOW, "the flow of its code cannot be followed", NULL)                                       \
    X(RUNS_INTO_DATA, "its code may run into data",                                                \
      "if it never does, write .unreachable before the data")                                      \
    X(OTHER_CPU, "its code is for a CPU of which the analysis knows nothing", NULL)               \
    X(RUNS_OFF_END, "its code may run past its end",                                               \
      "if it never does, write .unreachable there")                                                \
    X(STRAY_TARGET, "its code jumps to a place that cannot be told exactly",                       \
      "give the target a label, or name the targets with .calls")                                  \
    X(PATCHED_CODE, "a store may change an opcode of its code", NULL)                              \
    /* Of the stack. */                                                                            \
    X(UNBALANCED_STACK, "its code does not pull just what it pushes",                              \
      "if an rts is meant as a jump, name its targets with .calls")                                \
    X(RETURNS_TWICE, "its proc calls code that reads the stack, and so may return twice", NULL)    \
    X(STACK_SWITCH, "it is live across a switch of stacks, where any other code may run", NULL)    \
    /* Of the stack's depth; here "it" is the place that leaves it without a bound. */             \
    X(DEEP_BY_JUMP, "a jump may lead to any code whose address is taken, and so to its callers",   \
      "write .calls before it, with the table or the routines that it leads to")                   \
    X(DEEP_BY_DATA, "code may run into data, and from there to its callers",                       \
      "if it never does, write .unreachable before the data")                                      \
    X(DEEP_BY_RECURSION, "a call can lead back to itself", NULL)                                   \
    X(DEEP_BY_JUMP_BACK, "a jump leads back to code that has called it and is still waiting",      \
      "unless that is meant as recursion, return to that code instead")                                  \
    X(DEEP_BY_BRANCH, "paths of different depths share a branch, and one way leads to a caller",   \
      "give each depth its own copy of the shared lines, without the branch")                      \
    X(DEEP_BY_LOOP, "a loop may push more than it pulls",                                          \
      "if that push is never made, write .unreachable before it")                                  \
    X(DEEP_BY_SWITCH, "the stack pointer or a return address comes from a variable", NULL)         \
    X(DEEP_BY_RESUMING, "a jump may lead to a return address that was kept in a variable",         \
      "write .calls before it, with the labels that it goes on at")                                \
    X(DEEP_BY_NESTING, "a handler may be interrupted again before it has returned", NULL)          \
    X(DEEP_BY_OTHER_CPU, "code for another CPU does not show its calls and pushes", NULL)          \
    X(DEEP_BY_C, "an object in cc65's format does not show its calls", NULL)                       \
    /* Of contexts. */                                                                             \
    X(ANYTIME,                                                                                     \
      "it is reached from code whose address is taken, which may be entered at any moment",        \
      "name that code with .calls before the jump or call that leads to it")                       \
    X(CHECK_FAILED, "it is reached from check_failed, which may be entered at any moment", NULL)   \
    X(IN_INTERRUPT, "it may be used in an interrupt", NULL)                                        \
    X(FOREIGN_IN_TWO_CONTEXTS, "two contexts call the code that uses it", NULL)                    \
    X(MASKED_CALL, "two contexts use it, one through a .masked call", NULL)                        \
    X(UNGUARDED, "it may be in use while one handler interrupts another run of its group", NULL)   \
    X(SAVED_OFF_STACK, "a handler saves it elsewhere than on the stack", NULL)                     \
    X(READ_BY_HANDLER, "a handler may read what the interrupted code left in it", NULL) \
    /* Of calls. */                                                                                \
    X(MODULE_CALLS_BACK, "it is live across a call that may come back through another module",     \
      NULL)                                                                                        \
    X(REENTERED, "it is live across a call that can re-enter its proc", NULL)                      \
    /* Of addresses and lives. */                                                                  \
    X(ADDRESS_USED_LATER, "its address may be used when no owner is running",                      \
      "declare it with .res, or name the procs that use it with .own")                             \
    X(ADDRESS_LEFT, "its owner may leave its address for a handler, a chip or unseen code", NULL)  \
    X(ADDRESS_STORED, "its address is stored where it cannot be followed", NULL)                   \
    X(ADDRESS_WANDERS, "its address is passed on too widely to be followed", NULL)                 \
    X(KEEPS_VALUE, "a read may find what an earlier call left in it",                              \
      "if that is not needed, say .fresh")                                                         \
    /* Of cells. */                                                                                \
    X(ADDRESS_TAKEN, "its address is taken", NULL)                                                 \
    X(INDEXED, "it is indexed", NULL)                                                              \
    X(REACHED_FROM_NEIGHBOUR, "an index or a pointer may reach it from a neighbour", NULL)         \
    X(OFFSET_LEAVES, "an offset from its label leads out of it", NULL)                             \
    X(OFFSET_CROSSES, "an offset from a label leads to it or across it", NULL)                     \
    X(MEASURED, "the program has measured the space that it lies in", NULL)                        \
    X(NAMED_OUTSIDE, "an assertion, a parameter or the layout names it", NULL)                     \
    X(NAMED_BY_FRESH, ".fresh names it", NULL)                                                     \
    X(NAMED_LOOSELY, "it is named outside any proc", NULL)                                         \
    X(NAMED_BY_PROCS, "more than one proc names it", NULL)                                         \
    X(NUMBERED, "it is named by number, and so may be part of a chip", NULL)                       \
    /* Of variables, under -O. */                                                                  \
    X(NOT_RESERVED, "it is not plain reserved space", NULL)                                        \
    X(LARGE, "it is larger than 64 bytes", NULL)                                                   \
    X(NAMED_IN_FROZEN_CODE, "it is named in code that -O leaves alone", NULL)                      \
    X(UNNAMED, "nothing names it", NULL)                                                           \
    X(DECLARED_ELSEWHERE, "it is declared outside the proc that names it", NULL)                   \
    X(READ_FIRST, "some path may read it before writing it", NULL)                                 \
    /* Of memory. */                                                                               \
    X(GENERATED_USE, "generated code uses it", NULL)                                               \
    X(OPAQUE_USE, "an object in cc65's format refers to it", NULL)                                 \
    X(OWNED_BY_NO_PROC, "its address is taken, and .own names no proc", NULL)                      \
    /* Of the scratch bytes of old code. */                                                        \
    X(TWO_CONTEXTS, "two contexts use it", "a handler that pushes it and puts it back may")        \
    X(POINTED_AT, "a pointer or a patched operand may lead to it", NULL)                           \
    X(USED_UNSEEN, "code that cannot be seen may use it", NULL)                                    \
    X(OPAQUE_CODE, "an object in cc65's format may use it", "assemble that source with as65")      \
    X(RUN_AS_CODE, "code may run there", NULL)                                                     \
    X(UNSETTLED, "the variables there move with the temporaries", NULL)                            \
    /* Of a program whose hand-written code -O leaves alone. */ \
    X(OPEN_BY_NUMBER, "the program uses a fixed address, so its time may matter", NULL) \
    X(OPEN_TO_INTERRUPTS, "the program takes interrupts, so its time may matter", NULL) \
    X(OPEN_TO_OTHER_CODE, "the program runs with code that cannot be seen", NULL) \
    X(OPEN_BY_POINTER, "the program goes through a pointer, which may hold any number", NULL) \
    X(OPEN_BY_OFFSET, "the program reaches into code, or past what a label names", NULL) \
    X(OPEN_BY_FLOW, "the program's flow or its stack cannot be followed", NULL) \
    /* Of neighbours; here "it" is a unit. */                                                      \
    X(OFFSET_ACROSS, "an offset leads from one unit into another", NULL)                           \
    X(INDEX_ACROSS, "an index may run from one unit into another", NULL)                           \
    X(STRIDE, "a number is added to the address of a unit, to reach another of its size", NULL)    \
    X(IN_SPAN, "it lies between two labels that the program counts on", NULL)                      \
    X(SHARED_PAGE, "a pointer is changed by its low byte alone, and so keeps to one page", NULL)   \
    /* The end of the table. */
// clang-format on

typedef enum {
    NO_DOUBT,
#define DOUBT_CONSTANT(name, explanation, cure) DOUBT_##name,
    DOUBT_KINDS(DOUBT_CONSTANT)
#undef DOUBT_CONSTANT
} DoubtKind;

typedef struct {
    DoubtKind kind;
    Location where; // or NOWHERE
} Doubt;

// The first cause is the one that the user is shown.
static inline void add_doubt(Doubt *kept, Doubt doubt) {
    if (!kept->kind)
        *kept = doubt;
}

const char *doubt_explanation(DoubtKind kind);

// For the map: "explanation (file:line); cure". NULL if there is no doubt.
const char *spell_doubt(Arena *arena, const Origins *origins, Doubt doubt);

// Adds the cause and its cure to the last error or warning.
void report_doubt(Diagnostics *diagnostics, Doubt doubt);

#endif
