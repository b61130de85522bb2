#include "../library.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

char *strerror(int number) {
    switch (number) {
    case 0: return "No error";
    case ENOENT: return "No such file";
    case EIO: return "Input/output error";
    case EBADF: return "Not open for that";
    case ENOMEM: return "Out of memory";
    case EACCES: return "Write protected";
    case EEXIST: return "File exists";
    case ENODEV: return "No such device";
    case EINVAL: return "Invalid argument";
    case EMFILE: return "Too many open files";
    case ENOSPC: return "Disk full";
    case ESPIPE: return "Cannot seek";
    case EDOM: return "Argument out of domain";
    case ERANGE: return "Result out of range";
    case ENOSYS: return "Not supported";
    case EILSEQ: return "Invalid character";
    default: return "Unknown error";
    }
}

static void complain(const char *text) {
    for (; *text; text++)
        __c_console_put_error(*text);
}

void perror(const char *subject) {
    if (subject && *subject) {
        complain(subject);
        complain(": ");
    }
    complain(strerror(errno));
    complain("\n");
}

_Noreturn void __c_assertion_failed(const char *file, unsigned line, const char *condition) {
    char digits[sizeof ":65535"] = "";
    uint8_t first = sizeof digits - 1;
    do
        digits[--first] = (char)('0' + __c_divide_bytes((uint8_t *)&line, sizeof line, 10));
    while (line);
    digits[--first] = ':';
    complain(file);
    complain(digits + first);
    complain(": assertion failed: ");
    complain(condition);
    complain("\n");
    abort();
}
