// Running cpp and ld65x. What they report is read back and passed to the sink, as our own is.
#ifndef CC65X_CHILDREN_H
#define CC65X_CHILDREN_H

#include "common/files.h"

#include <signal.h>

// One that has been started, and not yet waited for. Otherwise all zero.
typedef struct {
    pid_t id;
    int output, messages;
} Child;

// The folder of the running program's file, or NULL. The second reports that it cannot be found.
const char *find_own_folder(Arena *arena);
const char *own_folder(Diagnostics *diagnostics);

// The first word is sought in PATH unless it has a slash; no shell takes part. Returns 0, or an
// error number.
int start_child(Arena *arena, const Strings *command, Child *child);

// Starts it if need be, and waits for its end. False after reporting a failure. If `is_silent`, its
// warnings are dropped.
bool run_child(const Strings *command, Child *child, bool is_silent, Contents *output,
               Diagnostics *diagnostics);

// Ends it, if it has been started, and drops what it has said.
void abandon_child(Child *child);

// Until release_signals, a signal that asks us to end stays pending. It still ends a child.
void hold_signals(sigset_t *earlier);
bool is_asked_to_end(void);
void release_signals(const sigset_t *earlier);

// Reports the words, for -v.
void show_command(const Strings *command, Diagnostics *diagnostics);

#endif
