/* What the library's headers share. */
#ifndef __LIBRARY_H
#define __LIBRARY_H

typedef __SIZE_TYPE__ size_t;

#define NULL ((void *)0)

/* The library's link names leave the plain ones to programs and to the ROMs' routines. */
#define __LIBRARY(name) __asm__("__c_" #name)
#define __FORMAT(kind, position, first) __attribute__((__format__(kind, position, first)))

#endif
