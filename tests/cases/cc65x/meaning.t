The parts of C whose lowering is not plain. Each check that fails gives its line as the exit status.
--- check.h
#define CHECK(condition) if (!(condition)) return __LINE__
--- structs.c
#include "check.h"
#include <stdarg.h>
typedef struct { char tag; int n; } Small;
typedef struct { long first; char text[9]; } Large;
static union { Large low; struct { char pad[2]; Large high; } shifted; } overlap;
static Large spoil(Large copy) { copy.first++; copy.text[8] = 'z'; return copy; }
static Large low(void) { return overlap.low; }
static Small swap(Small s) { return (Small){s.n, s.tag}; }
static long sum(int count, ...) {
    va_list list;
    va_start(list, count);
    long total = va_arg(list, long) + va_arg(list, Large).first;
    total += va_arg(list, Small).n;
    while (count--)
        total += va_arg(list, int);
    va_end(list);
    return total;
}
int main(void) {
    Large a = {70000, "abcdefgh"}, b;
    Small s = {1, 2};
    b = spoil(spoil(a));
    CHECK(a.first == 70000 && a.text[8] == 0 && b.first == 70002 && b.text[8] == 'z');
    CHECK(swap(s).tag == 2 && (s = swap(s)).n == 1 && (s.n ? a : b).text[1] == 'b');
    CHECK(sum(2, 1L, a, s, 10, (int)sum(0, 5L, (Large){6}, s)) == 70024);
    overlap.low = a;
    overlap.shifted.high = low();
    CHECK(overlap.shifted.high.first == 70000 && overlap.shifted.high.text[7] == 'h');
    return 0;
}
--- fields.c
#include "check.h"
static struct { unsigned a : 3; int b : 7; unsigned c : 6; char after; } f = {5, -3, 63, 9};
static struct { unsigned low : 5; long long wide : 63; unsigned high : 4; } g = {31, -2, 15};
int main(void) {
    CHECK(f.a == 5 && f.b == -3 && f.c == 63 && sizeof f == 3);
    CHECK((f.b = 64) == -64 && f.a++ == 5 && (f.a += 3) == 1 && f.c == 63 && f.after == 9);
    CHECK(g.wide == -2 && (g.wide = 0x2123456789abcdef) == g.wide && g.low == 31 && g.high == 15);
    __typeof__(f) local = {.c = f.c - 1, .b = -1};
    CHECK(local.a == 0 && local.b == -1 && local.c == 62 && local.after == 0);
    return 0;
}
--- flow.c
#include "check.h"
static int calls;
static int count(int value) { calls++; return value; }
static int kind(long n) {
    switch (n) {
    case -70000: case -1: return 1;
    case 10 ... 12: n = 20;
    default: return n == 20 ? 2 : 0;
    case 1000 ... 90000: return 3;
    }
}
inline int next(int n) { return n + 1; }
static long big[9000];
int main(void) {
    CHECK(kind(-70000) == 1 && kind(-1) == 1 && kind(11) == 2 && kind(13) == 0 && kind(90000) == 3);
    CHECK((count(0) && count(1)) + (count(2) || count(3)) + !count(0) == 2 && calls == 3);
    long *volatile end = big + 9000, *volatile start = big;
    CHECK(end - start == 9000 && start - end == -9000);
    struct { char bytes[6]; } six[5], *volatile last = &six[4];
    CHECK(last - six == 4 && six - last == -4 && last - 3 == six + 1);
    for (int round = 0; round < 2; round++) {
        int sparse[40] = {[7] = 300, round}, dense[] = {1, 2, 3, 4, 5, 6, 7, 8};
        CHECK(sparse[7] == 300 && sparse[8] == round && !sparse[39] && dense[7] == 8);
        sparse[39] = dense[7] = 1;
    }
    _Bool truth = 256 * calls;
    CHECK(truth == 1 && next(1) == 2);
    return 0;
}
--- unfilled.c
typedef struct { unsigned char set, unset[3]; unsigned bit : 1; } Part;
Part kept;
__attribute__((noinline)) static void scribble(void) { volatile long long n = -1; }
__attribute__((noinline)) static void keep(void) { Part part; part.set = part.bit = 1; kept = part; }
int main(void) {
    for (int round = 0; round < 2; round++)
        scribble(), keep();
    return kept.set != kept.bit;
}
$ for source in structs fields flow unfilled; do
>     for level in -O0 -O2; do cc65x -t sim65 $level -o p $source.c && run65 p.elf || echo "$source $level: $?"; done
> done
