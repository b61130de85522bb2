// Only a program that links this file has its main return by way of exit.
#include "../library.h"

#include <stdlib.h>

static void (*functions[32])(void);
static uint8_t count;

static void run_functions(void) {
    while (count)
        functions[--count]();
}

int atexit(void (*function)(void)) {
    if (count == sizeof functions / sizeof *functions)
        return -1;
    functions[count++] = function;
    __c_run_exit_functions = run_functions;
    return 0;
}

void __c_close_at_exit(void (*close_files)(void)) {
    __c_close_files = close_files;
}

void __c_finish(int status) {
    exit(status);
}
