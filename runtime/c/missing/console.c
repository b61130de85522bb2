// On a machine with no console, the program's own putchar and getchar stand for one.
#include "../library.h"

void __c_console_put(char character) {
    putchar(character);
}

void __c_console_put_error(char character) {
    putchar(character);
}

int __c_console_get(void) {
    return getchar();
}
