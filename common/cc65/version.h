// The stand-ins follow two references: cc65 2.19, and a later commit that chain65-ca65(7) names.
// They accept what either does. Where the two conflict, 2.19 holds unless the user asks otherwise.
#ifndef COMMON_CC65_VERSION_H
#define COMMON_CC65_VERSION_H

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

static inline bool wants_newer_cc65(void) {
    const char *value = getenv("CHAIN65_NEWER_CC65");
    return value && *value && strcmp(value, "0") != 0;
}

#endif
