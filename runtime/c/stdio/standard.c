#include "../library.h"

static int get_input(FILE *stream) {
    (void)stream;
    return __c_console_get();
}

static bool put_output(FILE *stream, char character) {
    (void)stream;
    __c_console_put(character);
    return true;
}

static bool put_error(FILE *stream, char character) {
    (void)stream;
    __c_console_put_error(character);
    return true;
}

FILE __c_stdin = {.get = get_input};
FILE __c_stdout = {.put = put_output};
FILE __c_stderr = {.put = put_error};
