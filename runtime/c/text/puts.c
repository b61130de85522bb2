#include "../library.h"

int __c_console_text(const char *text) {
    const char *next = text;
    for (; *next; next++)
        __c_console_put(*next);
    return (int)(next - text);
}

int puts(const char *text) {
    __c_console_text(text);
    __c_console_put('\n');
    return 0;
}
