#include "../library.h"

#include <stdlib.h>

enum {
    ABORTED = 134 // what a shell reports of SIGABRT
};

_Noreturn void __c_leave(int status);

void (*__c_run_exit_functions)(void);
void (*__c_close_files)(void);

void _Exit(int status) {
    __c_leave(status);
}

void abort(void) {
    __c_leave(ABORTED);
}

void exit(int status) {
    if (__c_run_exit_functions)
        __c_run_exit_functions();
    if (__c_close_files)
        __c_close_files();
    __c_leave(status);
}

char *getenv(const char *name) {
    (void)name;
    return NULL; // none of the machines has an environment
}
