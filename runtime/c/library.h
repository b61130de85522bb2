// What the library's files share. A program's names may not begin with two underscores, so these
// collide with none of them.
#ifndef RUNTIME_C_LIBRARY_H
#define RUNTIME_C_LIBRARY_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

// Each machine's console. On a machine with none they call the program's putchar and getchar.
void __c_console_put(char character);
void __c_console_put_error(char character);
int __c_console_get(void);

int __c_console_text(const char *text); // returns its length

// Each machine's files. A slot is below MOST_FILES. On failure these set errno.
enum {
    MOST_FILES = FOPEN_MAX - 3
};
typedef enum {
    OPEN_TO_READ,
    OPEN_TO_WRITE,
    OPEN_TO_CREATE, // it fails if the file exists
    OPEN_TO_APPEND,
} OpenMode;
bool __c_device_open(uint8_t slot, const char *name, uint8_t mode);
int8_t __c_device_read(uint8_t slot, char *bytes, uint8_t most); // 0 at the end, -1 on failure
bool __c_device_write(uint8_t slot, const char *bytes, uint8_t count);
bool __c_device_close(uint8_t slot);
bool __c_device_reopen(uint8_t slot); // to read it again from its start

// A stream names its own code, so a program links only that of the streams which it names.
enum {
    STREAM_HAS_ENDED = 1,
    STREAM_HAS_FAILED = 2,
    STREAM_HAS_PUSHED = 4,
};
struct __file {
    int (*get)(FILE *);        // NULL if it cannot be read
    bool (*put)(FILE *, char); // or written
    uint8_t flags;
    char pushed;
    bool is_unbuffered;
};
extern int (*__c_flush_files)(FILE *); // NULL until a file is opened

// exit runs these in this order.
extern void (*__c_run_exit_functions)(void);
extern void (*__c_close_files)(void);
void __c_close_at_exit(void (*close_files)(void));

// Code that keeps its state in static variables, for speed, can be entered again by a handler if
// it saves them in a local array meanwhile. A list ends in a blank.
typedef struct {
    void *bytes;
    uint8_t size;
} Variable;
#define VARIABLE(name) {&name, sizeof name},
#define SIZE_OF(name) +sizeof name
void __c_save(const Variable *list, uint8_t *copy);
void __c_restore(const Variable *list, const uint8_t *copy);

// STATE applies a macro to the name of each.
#define KEEPING(STATE, is_needed, statement)                                                       \
    if (is_needed) {                                                                               \
        static const Variable VARIABLES[] = {STATE(VARIABLE){0}};                                  \
        uint8_t copy[STATE(SIZE_OF)];                                                              \
        __c_save(VARIABLES, copy);                                                                 \
        statement;                                                                                 \
        __c_restore(VARIABLES, copy);                                                              \
    } else {                                                                                       \
        statement;                                                                                 \
    }

// See stdlib/bytes.s.
uint8_t __c_multiply_bytes(uint8_t *bytes, uint8_t size, uint8_t factor, uint8_t addend);
uint8_t __c_divide_bytes(uint8_t *bytes, uint8_t size, uint8_t divisor);

// Its value in bases up to 36, or NO_DIGIT.
enum {
    NO_DIGIT = UINT8_MAX
};
uint8_t __c_digit_value(char character);

#endif
