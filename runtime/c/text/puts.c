#include "../library.h"

void __c_console_text(const char *text) {
    for (; *text; text++)
        __c_console_put(*text);
}

int puts(const char *text) {
    __c_console_text(text);
    __c_console_put('\n');
    return 0;
}
