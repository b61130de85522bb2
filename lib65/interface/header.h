// --header. C calls a proc by its specs, so a prototype need only have the same widths.
#ifndef LIB65_INTERFACE_HEADER_H
#define LIB65_INTERFACE_HEADER_H

#include "common/interface/program.h"

// Each name in C begins with the prefix. It reports objects that have nothing to declare.
void put_header(const Program *program, const char *prefix, FILE *stream);

#endif
