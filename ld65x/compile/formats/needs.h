// What one format needs of the library; see common/format_needs.h.
#ifndef LD65X_COMPILE_FORMATS_NEEDS_H
#define LD65X_COMPILE_FORMATS_NEEDS_H

#include <stdint.h>

// The format is in ASCII, and may be printf's or scanf's. The answer errs towards more.
uint32_t needs_of_format(const char *format);

#endif
