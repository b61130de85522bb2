Each warning, and ordinary code that looks like it and gets none.
--- main.c
#pragma nonsense
int printf(const char *, ...), scanf(const char *, ...);
static int lonely;
static void idle(void) {}
int odd __attribute__((zeropag));
int sum(int n, int spare) {
    int total, never;
    for (int i = 0; i < n; i++)
        total += i;
    if (n = 3)
        return total;
}
void constants(int n) {
    u8 byte = 300;
    int word = 40000, pair[1] = {1, 2};
    long wide = (1 << 16) + 300 * 200 + n / 0 + (n >> -1) + 'ab' + '\q';
    printf("%d %s", wide, word, pair);
    scanf("%d", &byte);
    n == 1;
    if (n & 1 == n)
unused: undeclared();
}
char *pointers(const char *text, long *number, signed char *tiny) {
    char local[2], *p = text;
    p = number;
    p = tiny;
    p = 5;
    return p == number ? p : 0;
    return local;
}
old(a) { return a; }
--- quiet.c
#include <system.h>
_Noreturn void stop(void);
int printf(const char *, ...);
int forever(int n) { while (1) if (n--) return n; }
int choose(int n) { switch (n) { case 1: return 2; default: stop(); } }
int previous(int n) {
    int last, found, total = 0;
    for (int i = 0; i < n; i++) {
        if (i) total += last;
        last = i;
    }
    for (int i = 0; i < n; i++) {
        if (!i) { found = 0; continue; }
        total += found;
    }
    return total;
}
int back(int n) { int x; goto set; use: return x; set: x = n; goto use; }
int pointed(void) { int x, *p = &x; *p = 1; return x; }
void bits(u8 *p, int ignored __attribute__((unused))) {
    u8 mask = ~0x80, all = -1;
    i8 high = 0xc8;
    char *text = p;
    int x;
    if (sizeof(int) > 2) x = 1 << 16; else x = 1 << 15;
    while ((x = *p++)) (void)0;
    printf("%5.*s %02hhx %lu %% %c %p %f", 2, text, mask & all, 1L, high, p, 1.0f);
}
int main(void) {}
--- system/system.h
static int sloppy(a) { int unused; }
$ cc65x -Wall -Wextra -fsyntax-only main.c 2>&1 | headlines
main.c:1: warning: '#pragma nonsense' is ignored [-Wunknown-pragmas]
main.c:5: warning: the unknown attribute 'zeropag' is ignored [-Wattributes]
main.c:10: warning: an assignment is used as a condition [-Wparentheses]
main.c:9: warning: 'total' is read before it is set [-Wuninitialized]
main.c:12: warning: 'sum' can reach its end without returning a value [-Wreturn-type]
main.c:6: warning: the parameter 'spare' is not used [-Wunused-parameter]
main.c:7: warning: the variable 'never' is not used [-Wunused-variable]
main.c:14: warning: 300 does not fit in 'u8', and becomes 44 [-Woverflow]
main.c:15: warning: 40000 does not fit in 'int', and becomes -25536 [-Woverflow]
main.c:15: warning: 'int[1]' has no room for this value [-Wexcess-initializers]
main.c:16: warning: a shift by 16 of 'int', which has 16 bits [-Wshift-count-overflow]
main.c:16: warning: the result does not fit in 'int', and becomes -5536 [-Woverflow]
main.c:16: warning: division by zero [-Wdiv-by-zero]
main.c:16: warning: a shift by -1, which is negative [-Wshift-count-negative]
main.c:16: warning: 'ab' has two characters [-Wmultichar]
main.c:16: warning: unknown escape sequence '\q' [-Wunknown-escape-sequence]
main.c:17: warning: '%d' takes 'int', but argument 2 is 'long' [-Wformat]
main.c:17: warning: '%s' takes 'char *', but argument 3 is 'int' [-Wformat]
main.c:17: warning: the format has no conversion for argument 4 [-Wformat]
main.c:18: warning: '%d' takes 'int *', but argument 2 is 'u8 *' [-Wformat]
main.c:19: warning: this value is not used [-Wunused-value]
main.c:20: warning: this comparison is done before the '&' [-Wparentheses]
main.c:21: warning: 'undeclared' is called with no declaration [-Wimplicit-function-declaration]
main.c:21: warning: the label 'unused' is not used [-Wunused-label]
main.c:24: warning: the initialiser converts 'const char *' to 'char *', which drops 'const' [-Wdiscarded-qualifiers]
main.c:25: warning: the assignment converts 'long *' to 'char *', which points to another type [-Wincompatible-pointer-types]
main.c:26: warning: the assignment converts 'signed char *' to 'char *', whose target differs in sign [-Wpointer-sign]
main.c:27: warning: the assignment converts 'int' to 'char *' without a cast [-Wint-conversion]
main.c:28: warning: 'char *' and 'long *' point to different types [-Wcompare-distinct-pointer-types]
main.c:29: warning: this returns the address of 'local', which ends with the call [-Wreturn-local-addr]
main.c:31: warning: 'old' is given no type, so it returns 'int' [-Wimplicit-int]
main.c:31: warning: 'a' is given no type, so it is 'int' [-Wimplicit-int]
main.c:3: warning: the variable 'lonely' is not used [-Wunused-variable]
main.c:4: warning: the function 'idle' is not used [-Wunused-function]
$ cc65x -Wall -Wextra -Werror -isystem system -fsyntax-only quiet.c
$ cc65x -fsyntax-only main.c 2>&1 | grep -c -e -Wunused -e -Wparentheses -e -Wpointer-sign
0
[1]
$ cc65x -Wall -Wno-format -fsyntax-only main.c 2>&1 | grep -c -e -Wformat -e -Wunused-parameter
0
[1]
$ cc65x -Werror -fsyntax-only main.c 2>/dev/null
[1]
