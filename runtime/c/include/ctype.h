#ifndef __CTYPE_H
#define __CTYPE_H

#include <__library.h>

int isalnum(int) __LIBRARY(isalnum);
int isalpha(int) __LIBRARY(isalpha);
int isblank(int) __LIBRARY(isblank);
int iscntrl(int) __LIBRARY(iscntrl);
int isdigit(int) __LIBRARY(isdigit);
int isgraph(int) __LIBRARY(isgraph);
int islower(int) __LIBRARY(islower);
int isprint(int) __LIBRARY(isprint);
int ispunct(int) __LIBRARY(ispunct);
int isspace(int) __LIBRARY(isspace);
int isupper(int) __LIBRARY(isupper);
int isxdigit(int) __LIBRARY(isxdigit);
int tolower(int) __LIBRARY(tolower);
int toupper(int) __LIBRARY(toupper);

#endif
