// The C compiler as a function. It runs the system's cpp, and to link, the ld65x that lies beside
// the calling program.
//
//     int status = cc65x_run(3, (char *[]){"cc65x", "-c", "game.c"}, &sink);
#ifndef CC65X_CC65X_H
#define CC65X_CC65X_H

#include "common/sink.h"

ProgramFunction cc65x_run;

#endif
