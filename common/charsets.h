// The character sets of the targets.
#ifndef COMMON_CHARSETS_H
#define COMMON_CHARSETS_H

#include <stdint.h>

// Files store these numbers.
typedef enum {
    CHARSET_ASCII,
    CHARSET_PETSCII,
    CHARSET_ATASCII,
    CHARSET_OSI,
    CHARSET_AGAT,
    LAST_CHARSET = CHARSET_OSI, // that an object can call wrong for its text
} Charset;

typedef uint16_t CharsetSet; // a bit for each

void fill_charmap(uint8_t charmap[256], Charset charset);

// ASCII for an unknown name.
Charset charset_of_target(const char *name);

#endif
