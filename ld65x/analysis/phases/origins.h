// Where may the value in this register, or in that byte, have come from? A question goes backwards
// through the code, from each copy or sum to what that was made of, until it finds the labels whose
// addresses went in. It carries the *use* for whose sake it is asked. Where it passes the start of
// a phase, the value was left there by an earlier one, and the use notes that this phase needs it.
//
// A value that is loaded through a pointer lies wherever that leads. So the question is then put to
// the pointer, one *level* deeper, and on finding a label it goes on with the bytes there.
#ifndef LD65X_ANALYSIS_PHASES_ORIGINS_H
#define LD65X_ANALYSIS_PHASES_ORIGINS_H

#include "common/names.h"
#include "ld65x/analysis/phases/pointers.h"
#include "ld65x/analysis/phases/stores.h"

enum {
    USED_IN_THIS_PHASE = 1, // no transition lies between here and the use
    USED_TO_STORE = 2,      // something is stored at that address
    USED_UNSEEN = 4,        // the value goes where it cannot be followed, and may turn up anywhere
    USED_PERHAPS = 8,       // it is in a register at a call of foreign code that has no specs
};

typedef struct {
    PhaseSet phases; // with NEEDED_BETWEEN and NEEDED_OUTSIDE
    uint8_t flags;
    uint8_t level;
    Location where;
} Usage;

typedef struct Question Question;
typedef struct Holder Holder;
typedef struct Descent Descent;
typedef struct Asked Asked;

typedef struct {
    Graph *graph;
    Arena *arena;
    const PhaseSet *running; // by UnitId
    Stores stores;
    bool *is_taken;       // by UnitId, if there is C: its address is used as a value
    bool skips_low_bytes; // of C's pointers, as none can lead into zero page
    Indexes resumers;     // the nodes that take up another stack
    NameTable holder_keys, question_keys, descent_keys;
    VECTOR(Holder) holders;   // by their keys, less 1
    VECTOR(Descent) descents; // likewise
    VECTOR(Asked) asked;      // likewise
    VECTOR(Question) pending;
    uint32_t descent;       // of the question in hand
    uint32_t unkept_left;   // how many more may be answered as part of it
    uint8_t *guessed_parts; // by UnitId: a bit for each Part of its address that such a use has met
    Pointees pointees;
    Trail *trail;   // or NULL
    Step next_step; // from the question in hand
} Inquiry;

Inquiry begin_inquiry(Graph *graph, Arena *arena, const PhaseSet *running);

// On the trail, the next questions come from a new waypoint.
void begin_use(Inquiry *inquiry, Moment at, WaypointKind kind);

void ask_registers(Inquiry *inquiry, Moment at, RegisterSet registers, Usage use);
void ask_stack(Inquiry *inquiry, Moment at, uint32_t depth, Usage use); // 0 is the top
void ask_memory(Inquiry *inquiry, Moment at, Reach reach, Usage use);

// Asks about the pointer, the patched operand or the index that says where the instruction there
// leads. False if it has none.
bool ask_pointer(Inquiry *inquiry, Moment at, Usage use);

// Asks about what the instruction there stores or pushes.
void ask_stored_value(Inquiry *inquiry, Moment at, Usage use);

// Answers all that was asked.
Pointees finish_inquiry(Inquiry *inquiry);

// Of `lda $0103,x` and its like, which reach into the stack: that address. Otherwise 0.
int32_t address_in_frame(const Link *link, const Item *item);

// The depth in the stack of the byte that the instruction there reaches so, after a tsx in its
// block. Negative if that is not known.
int32_t depth_in_frame(const Graph *graph, Moment at);

#endif
