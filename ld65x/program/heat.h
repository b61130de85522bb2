// With --profile, passes ask how often code ran instead of guessing it from the loops around it.
// The answers are kept by line of source, which no edit of the linker's changes. They may be about
// another version of the program, or another program, so they only ever choose among right answers.
#ifndef LD65X_PROGRAM_HEAT_H
#define LD65X_PROGRAM_HEAT_H

#include "common/profile.h"
#include "ld65x/program/link.h"

// Each is that of the line's instruction that has the most, and leaves out waiting.
typedef struct {
    uint64_t runs;
    uint64_t taken; // by a conditional branch
} LineHeat;

typedef VECTOR(LineHeat) FileHeat; // by line

struct Heat {
    const Profile *profile;
    bool may_pad; // to keep loops and tables within a page
    uint32_t origin_count;
    FileHeat **of_origin; // those of one file share one
};

// Finds the profile's routines in the program as it is now. False if there are none.
bool find_heat(Link *link);
// The pass that does so, and drops the heat if there are none.
void match_profile(Link *link);

// All 0 for a line that did not run, and without a profile.
LineHeat heat_at(const Link *link, Location where);

#endif
