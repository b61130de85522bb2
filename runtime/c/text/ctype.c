// Like all of this folder, it is compiled once for each character set. In each of them the digits,
// the small letters and the capitals form runs.
#include "../library.h"

#include <ctype.h>
#include <string.h>

// EOF has the low byte of the code 255, which is in no run that this tests.
#define IS_BETWEEN(character, first, last) ((uint8_t)((character) - (first)) <= (last) - (first))

int isdigit(int character) {
    return IS_BETWEEN(character, '0', '9');
}

int islower(int character) {
    return IS_BETWEEN(character, 'a', 'z');
}

int isupper(int character) {
    return IS_BETWEEN(character, 'A', 'Z');
}

int isalpha(int character) {
    return IS_BETWEEN(character | ('a' ^ 'A'), 'a' | 'A', 'z' | 'Z');
}

int isalnum(int character) {
    return isalpha(character) || isdigit(character);
}

int isxdigit(int character) {
    return isdigit(character) || IS_BETWEEN(character | ('a' ^ 'A'), 'a' | 'A', 'f' | 'F');
}

int isblank(int character) {
    return character == ' ' || character == '\t';
}

int isspace(int character) {
    char code = (char)character;
#if defined __CBM__ || defined __ATARI__
    return code == ' ' || code == '\n' || code == '\t' || code == '\v' || code == '\f' ||
           code == '\r';
#else
    return code == ' ' || IS_BETWEEN(code, '\t', '\r');
#endif
}

int iscntrl(int character) {
#if defined __CBM__
    return !(character & 0x60);
#elif defined __ATARI__ // the editor's codes, and those of C's escapes
    return character != EOF &&
           (IS_BETWEEN(character, 0x00, 0x1f) || IS_BETWEEN(character, 0x9b, 0x9f) ||
            IS_BETWEEN(character & 0x7f, 0x7d, 0x7f));
#else
    return IS_BETWEEN(character, 0x00, 0x1f) || character == 0x7f;
#endif
}

int isprint(int character) {
#if defined __CBM__ || defined __ATARI__
    return character != EOF && !iscntrl(character);
#else
    return IS_BETWEEN(character, ' ', '~');
#endif
}

int isgraph(int character) {
    return isprint(character) && character != ' ';
}

int ispunct(int character) {
    return isgraph(character) && !isalnum(character);
}

int tolower(int character) {
    return isupper(character) ? character ^ 'a' ^ 'A' : character;
}

int toupper(int character) {
    return islower(character) ? character ^ 'a' ^ 'A' : character;
}

uint8_t __c_digit_value(char character) {
    return isdigit(character)   ? (uint8_t)(character - '0')
           : isalpha(character) ? (uint8_t)((character | ('a' ^ 'A')) - ('a' | 'A') + 10)
                                : NO_DIGIT;
}

int strncasecmp(const char *left, const char *right, size_t most) {
    for (; most; most--, left++, right++) {
        int difference = tolower(*left) - tolower(*right);
        if (difference || !*left)
            return difference;
    }
    return 0;
}

int strcasecmp(const char *left, const char *right) {
    return strncasecmp(left, right, SIZE_MAX);
}
