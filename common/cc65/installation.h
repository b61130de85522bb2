// Projects name cc65's include files, layouts and libraries without a folder. The stand-ins take
// those of the cc65 that the project would be built with if they were not in its way.
#ifndef COMMON_CC65_INSTALLATION_H
#define COMMON_CC65_INSTALLATION_H

#include "common/arena.h"

// Looks in `subfolder` (asminc, cfg or lib) of $CC65_HOME, and then of the cc65 that is first on
// PATH, or else of /usr/share/cc65. NULL if neither has the file.
const char *cc65_installed_file(Arena *arena, const char *subfolder, const char *name);

#endif
