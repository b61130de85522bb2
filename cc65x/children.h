// Running cpp and ld65x. What they report is read back and passed to the sink, as our own is.
#ifndef CC65X_CHILDREN_H
#define CC65X_CHILDREN_H

#include "common/files.h"

#include <signal.h>

// The folder of the running program's file. NULL after reporting that it cannot be found.
const char *own_folder(Diagnostics *diagnostics);

// The first word is sought in PATH unless it has a slash; no shell takes part. False after
// reporting a failure. If `is_silent`, its warnings are dropped.
bool run_child(const Strings *command, bool is_silent, Contents *output, Diagnostics *diagnostics);

// Until release_signals, a signal that asks us to end stays pending. It still ends a child.
void hold_signals(sigset_t *earlier);
bool is_asked_to_end(void);
void release_signals(const sigset_t *earlier);

// Reports the words, for -v.
void show_command(const Strings *command, Diagnostics *diagnostics);

#endif
