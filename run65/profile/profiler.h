// The counts of a run, as they are kept while it goes on.
#ifndef RUN65_PROFILE_PROFILER_H
#define RUN65_PROFILE_PROFILER_H

#include "run65/profile/paths.h"
#include "run65/profile/waiting.h"
#include "run65/program/modules.h"

// An item; or after those, a routine of a loaded module, all the system's code, and then all other
// code that has no item.
typedef struct {
    ProfileCost cost;
    uint64_t taken;
    uint32_t routine; // the site that it begins with
} Site;

// One for each frame of the call stack.
typedef struct {
    uint32_t node, routine;        // where it is now; NO_ROUTINE_INDEX until its first instruction
    uint32_t site;                 // the latest
    uint32_t context;              // the level at which the main program or this handler began
    uint8_t operation, addressing; // of the latest instruction
    bool is_in_nmi;
    Waiter waiter; // in a context's first level
} Level;

// What goes back when the machine does. The counts do not.
typedef struct {
    uint64_t clock; // the machine's, after the latest step
    uint32_t depth;
    Level levels[MAX_CALL_FRAMES];
} Whereabouts;

typedef struct {
    Arena *arena;
    const Debuggee *program;
    Whereabouts now;
    Site *sites;
    uint32_t system_site, stray_site;
    PathTree tree;
    ProfileCost total;
    bool is_flag[CORE_MEMORY_SIZE]; // see waiting.h

    // Of the frame of the picture that is going on:
    ProfileCost before_frame; // the total as it began
    uint64_t *frame_busy;     // by routine
    Indexes frame_routines;   // those that have any
    uint64_t longest_work;    // between two waits of the main program
    uint64_t work_began;      // as a total of cycles
    bool has_waited;

    Profile profile; // has the frames so far, with sites for routines
} Profiler;

// gather.c: completes the profile.
void gather_profile(Profiler *profiler);

// callgrind.c
void write_callgrind(FILE *stream, const Profile *profile, const char *command, Arena *arena);

#endif
