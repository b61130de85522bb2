#ifndef __SETJMP_H
#define __SETJMP_H

#include <__library.h>

typedef unsigned char jmp_buf[5];

int setjmp(jmp_buf) __LIBRARY(setjmp);
_Noreturn void longjmp(jmp_buf, int) __LIBRARY(longjmp);

#define setjmp(buffer) setjmp(buffer)

#endif
