#ifndef __STRING_H
#define __STRING_H

#include <__library.h>

void *memchr(const void *, int, size_t) __LIBRARY(memchr);
int memcmp(const void *, const void *, size_t) __LIBRARY(memcmp);
void *memcpy(void *, const void *, size_t) __LIBRARY(memcpy);
void *memmove(void *, const void *, size_t) __LIBRARY(memmove);
void *memset(void *, int, size_t) __LIBRARY(memset);

char *strcat(char *, const char *) __LIBRARY(strcat);
char *strchr(const char *, int) __LIBRARY(strchr);
int strcmp(const char *, const char *) __LIBRARY(strcmp);
int strcoll(const char *, const char *) __LIBRARY(strcoll);
char *strcpy(char *, const char *) __LIBRARY(strcpy);
size_t strcspn(const char *, const char *) __LIBRARY(strcspn);
char *strerror(int) __LIBRARY(strerror);
size_t strlen(const char *) __LIBRARY(strlen);
char *strncat(char *, const char *, size_t) __LIBRARY(strncat);
int strncmp(const char *, const char *, size_t) __LIBRARY(strncmp);
char *strncpy(char *, const char *, size_t) __LIBRARY(strncpy);
char *strpbrk(const char *, const char *) __LIBRARY(strpbrk);
char *strrchr(const char *, int) __LIBRARY(strrchr);
size_t strspn(const char *, const char *) __LIBRARY(strspn);
char *strstr(const char *, const char *) __LIBRARY(strstr);
char *strtok(char *, const char *) __LIBRARY(strtok);
size_t strxfrm(char *, const char *, size_t) __LIBRARY(strxfrm);

/* From POSIX. */
int strcasecmp(const char *, const char *) __LIBRARY(strcasecmp);
char *strdup(const char *) __LIBRARY(strdup);
int strncasecmp(const char *, const char *, size_t) __LIBRARY(strncasecmp);
size_t strnlen(const char *, size_t) __LIBRARY(strnlen);

#endif
