#ifndef __STDLIB_H
#define __STDLIB_H

#include <__library.h>

#define EXIT_SUCCESS 0
#define EXIT_FAILURE 1
#define RAND_MAX 32767
#define MB_CUR_MAX ((size_t)1)

typedef __WCHAR_TYPE__ wchar_t;

typedef struct {
    int quot, rem;
} div_t;

typedef struct {
    long quot, rem;
} ldiv_t;

typedef struct {
    long long quot, rem;
} lldiv_t;

_Noreturn void abort(void) __LIBRARY(abort);
int atexit(void (*)(void)) __LIBRARY(atexit);
_Noreturn void exit(int) __LIBRARY(exit);
_Noreturn void _Exit(int) __LIBRARY(_Exit);
char *getenv(const char *) __LIBRARY(getenv);

void *aligned_alloc(size_t, size_t) __LIBRARY(aligned_alloc);
void *calloc(size_t, size_t) __LIBRARY(calloc);
void free(void *) __LIBRARY(free);
void *malloc(size_t) __LIBRARY(malloc);
void *realloc(void *, size_t) __LIBRARY(realloc);

double atof(const char *) __LIBRARY(atof);
int atoi(const char *) __LIBRARY(atoi);
long atol(const char *) __LIBRARY(atol);
long long atoll(const char *) __LIBRARY(atoll);
double strtod(const char *, char **) __LIBRARY(strtod);
float strtof(const char *, char **) __LIBRARY(strtof);
long strtol(const char *, char **, int) __LIBRARY(strtol);
long double strtold(const char *, char **) __LIBRARY(strtold);
long long strtoll(const char *, char **, int) __LIBRARY(strtoll);
unsigned long strtoul(const char *, char **, int) __LIBRARY(strtoul);
unsigned long long strtoull(const char *, char **, int) __LIBRARY(strtoull);

int abs(int) __LIBRARY(abs);
long labs(long) __LIBRARY(labs);
long long llabs(long long) __LIBRARY(llabs);
div_t div(int, int) __LIBRARY(div);
ldiv_t ldiv(long, long) __LIBRARY(ldiv);
lldiv_t lldiv(long long, long long) __LIBRARY(lldiv);

int rand(void) __LIBRARY(rand);
void srand(unsigned) __LIBRARY(srand);

void *bsearch(const void *, const void *, size_t, size_t, int (*)(const void *, const void *))
    __LIBRARY(bsearch);
void qsort(void *, size_t, size_t, int (*)(const void *, const void *)) __LIBRARY(qsort);

#endif
