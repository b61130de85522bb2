// The one folder that the fuzzed programs can read and write.
#ifndef TESTS_FUZZ_SCRATCH_H
#define TESTS_FUZZ_SCRATCH_H

#include "common/files.h"

#include <dirent.h>
#include <sys/stat.h>

// Makes an empty folder the current one, until scratch_leave deletes it.
typedef struct {
    char *path;
    int outside;
} Scratch;

Scratch scratch_enter(void);
void scratch_leave(Scratch scratch);

void put_file(const char *name, const void *data, size_t size);
void put_file_text(const char *name, const char *text);

// Ends the process in the way that makes libFuzzer keep the input.
_Noreturn void finding(const char *format, ...) __attribute__((format(printf, 1, 2)));

// fuzz.mk turns the programs' calls to the C library into these. They refuse a path that leads out
// of the current folder. Since the programs make no links, its text is enough to tell.
int confined_open(const char *path, int flags, mode_t mode);
FILE *confined_fopen(const char *path, const char *mode);
int confined_stat(const char *path, struct stat *status);
int confined_lstat(const char *path, struct stat *status);
int confined_access(const char *path, int mode);
ssize_t confined_readlink(const char *path, char *target, size_t size);
DIR *confined_opendir(const char *path);
int confined_unlink(const char *path);
int confined_mkdir(const char *path, mode_t mode);

#endif
