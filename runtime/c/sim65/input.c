#include "host.h"

int __c_console_get(void) {
    char character = 0;
    return __c_host_read(0, &character, 1) == 1 ? character : EOF;
}
