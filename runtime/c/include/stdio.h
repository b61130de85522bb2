#ifndef __STDIO_H
#define __STDIO_H

#include <__library.h>

#define EOF (-1)
#define BUFSIZ 32
#define FOPEN_MAX 8
#ifdef __CBM__
#define FILENAME_MAX 17
#else
#define FILENAME_MAX 256
#endif

#define SEEK_SET 0
#define SEEK_CUR 1
#define SEEK_END 2

#define _IOFBF 0
#define _IOLBF 1
#define _IONBF 2

typedef struct __file FILE;
typedef long fpos_t;

extern FILE __c_stdin, __c_stdout, __c_stderr;
#define stdin (&__c_stdin)
#define stdout (&__c_stdout)
#define stderr (&__c_stderr)

int getchar(void) __LIBRARY(getchar);
int putchar(int) __LIBRARY(putchar);
int puts(const char *) __LIBRARY(puts);
void perror(const char *) __LIBRARY(perror);

int fclose(FILE *) __LIBRARY(fclose);
int fflush(FILE *) __LIBRARY(fflush);
FILE *fopen(const char *, const char *) __LIBRARY(fopen);
int remove(const char *) __LIBRARY(remove);

void setbuf(FILE *, char *) __LIBRARY(setbuf);
int setvbuf(FILE *, char *, int, size_t) __LIBRARY(setvbuf);

int fgetpos(FILE *, fpos_t *) __LIBRARY(fgetpos);
int fseek(FILE *, long, int) __LIBRARY(fseek);
int fsetpos(FILE *, const fpos_t *) __LIBRARY(fsetpos);
long ftell(FILE *) __LIBRARY(ftell);
void rewind(FILE *) __LIBRARY(rewind);

void clearerr(FILE *) __LIBRARY(clearerr);
int feof(FILE *) __LIBRARY(feof);
int ferror(FILE *) __LIBRARY(ferror);

int fgetc(FILE *) __LIBRARY(fgetc);
char *fgets(char *, int, FILE *) __LIBRARY(fgets);
size_t fread(void *, size_t, size_t, FILE *) __LIBRARY(fread);
int getc(FILE *) __LIBRARY(getc);
int ungetc(int, FILE *) __LIBRARY(ungetc);

int fputc(int, FILE *) __LIBRARY(fputc);
int fputs(const char *, FILE *) __LIBRARY(fputs);
size_t fwrite(const void *, size_t, size_t, FILE *) __LIBRARY(fwrite);
int putc(int, FILE *) __LIBRARY(putc);

int fprintf(FILE *, const char *, ...) __LIBRARY(fprintf) __FORMAT(__printf__, 2, 3);
int printf(const char *, ...) __LIBRARY(printf) __FORMAT(__printf__, 1, 2);
int snprintf(char *, size_t, const char *, ...) __LIBRARY(snprintf) __FORMAT(__printf__, 3, 4);
int sprintf(char *, const char *, ...) __LIBRARY(sprintf) __FORMAT(__printf__, 2, 3);
int vfprintf(FILE *, const char *, __builtin_va_list)
    __LIBRARY(vfprintf) __FORMAT(__printf__, 2, 0);
int vprintf(const char *, __builtin_va_list) __LIBRARY(vprintf) __FORMAT(__printf__, 1, 0);
int vsnprintf(char *, size_t, const char *, __builtin_va_list)
    __LIBRARY(vsnprintf) __FORMAT(__printf__, 3, 0);
int vsprintf(char *, const char *, __builtin_va_list)
    __LIBRARY(vsprintf) __FORMAT(__printf__, 2, 0);

int fscanf(FILE *, const char *, ...) __LIBRARY(fscanf) __FORMAT(__scanf__, 2, 3);
int scanf(const char *, ...) __LIBRARY(scanf) __FORMAT(__scanf__, 1, 2);
int sscanf(const char *, const char *, ...) __LIBRARY(sscanf) __FORMAT(__scanf__, 2, 3);
int vfscanf(FILE *, const char *, __builtin_va_list) __LIBRARY(vfscanf) __FORMAT(__scanf__, 2, 0);
int vscanf(const char *, __builtin_va_list) __LIBRARY(vscanf) __FORMAT(__scanf__, 1, 0);
int vsscanf(const char *, const char *, __builtin_va_list)
    __LIBRARY(vsscanf) __FORMAT(__scanf__, 2, 0);

#endif
