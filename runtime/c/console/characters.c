// Like all of this folder, it is only for the machines that have a console.
#include "../library.h"

int putchar(int character) {
    __c_console_put((char)character);
    return (char)character;
}

int getchar(void) {
    return fgetc(stdin);
}
