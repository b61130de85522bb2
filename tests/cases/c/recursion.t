Recursion is right with no flag, at any depth that memory allows. A stack that fills stops the program.
--- shapes.c
#define CHECK(x) if (!(x)) return __LINE__

static unsigned fib(unsigned char n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }
static long deep(int n) { return n ? (deep(n - 1) ^ n) + 3 : 0; }
static unsigned ackermann(unsigned m, unsigned n) {
    return !m ? n + 1 : !n ? ackermann(m - 1, 1) : ackermann(m - 1, ackermann(m, n - 1));
}

// Two ways into one cycle, with different results.
static unsigned char odd(unsigned n);
static long even(unsigned n) { return n ? odd(n - 1) + 0x10000L * (n == 1000) : 1; }
static unsigned char odd(unsigned n) { return n ? !!even(n - 1) : 0; }

// Each run has a variable whose address outlives the next call.
struct link { struct link *up; int value; };
static int chain(struct link *up, int n) {
    struct link here = {up, n};
    int sum = 0;
    if (n)
        return chain(&here, n - 1);
    for (up = &here; up; up = up->up)
        sum += up->value;
    return sum;
}

static int aligned(int n) {
    _Alignas(16) volatile char block[300];
    block[299] = n;
    return n ? aligned(n - 1) + block[299] + ((unsigned)block & 15) : 0;
}

static unsigned char columns[6], rising[11], falling[11];
static int queens(unsigned char row, int size) {
    int count = row == size;
    for (unsigned char c = 0; c < size && row < size; c++)
        if (!columns[c] && !rising[row + c] && !falling[row - c + 5]) {
            columns[c] = rising[row + c] = falling[row - c + 5] = 1;
            count += queens(row + 1, size);
            columns[c] = rising[row + c] = falling[row - c + 5] = 0;
        }
    return count;
}

volatile int thousand = 1000;
int main(void) {
    long wanted = 0;
    for (int i = 1; i <= 1000; i++)
        wanted = (wanted ^ i) + 3;
    CHECK(deep(thousand) == wanted);
    CHECK(fib(thousand / 100) == 55);
    CHECK(ackermann(thousand / 500, 3) == 9);
    CHECK(even(thousand) == 0x10001 && !odd(thousand) && odd(thousand + 1));
    CHECK(chain(0, thousand / 5) == 20100);
    CHECK(aligned(thousand / 100) == 55);
    CHECK(queens(0, thousand / 166) == 4);
    return 0;
}
--- outside.c
int relay(int n);
int by_assembly(int n) { return n ? relay(n - 1) * 2 % 101 + n : 0; }

static int by_pointer(int n);
int (*hook)(int) = by_pointer;
static int by_pointer(int n) {
    char kept[3];
    kept[n % 3] = n;
    return n ? hook(n - 1) + kept[n % 3] : 0;
}

int main(void) { return by_pointer(1000) != (int)124948L ? 1 : by_assembly(DEPTH); }
--- relay.s
        .import by_assembly, hook
relay   .proc 16:xa:n returns:ax exported
        bit hook
        jsr by_assembly
        .endproc
--- library.c
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#define CHECK(x) if (!(x)) return __LINE__
volatile int many = 300;

// A jump out of a recursion gives its frames back.
static jmp_buf out;
static int dive(int n) {
    if (!n)
        longjmp(out, 7);
    return dive(n - 1) - n;
}

static jmp_buf *top;
static int guard(int n) {
    jmp_buf here, *outer = top;
    int mine = n * 3;
    top = &here;
    if (setjmp(here)) {
        top = outer;
        if (n < 5)
            longjmp(*top, 1);
        return mine;
    }
    if (!n)
        longjmp(*top, 1);
    return guard(n - 1) + mine;
}

static int varied(int n, ...) {
    va_list list;
    va_start(list, n);
    int first = va_arg(list, int), rest = n ? varied(n - 1, first + 1, n) : 0;
    return first + rest + va_arg(list, int);
}

// The heap stops short of the frames.
static int eat(int n) {
    volatile int mine = n;
    while (!n && calloc(250, 1))
        ;
    return n ? eat(n - 1) + (mine == n) : 0;
}

int main(void) {
    for (volatile int i = 0; i < 100; i++)
        if (setjmp(out) != 7)
            dive(many);
    CHECK(guard(7) == 15 + 18 + 21);
    CHECK(varied(3, 10, 100) == 152);
    CHECK(eat(many) == 300);
    return 0;
}
--- endless.c
volatile char on = 1;
static long down(long n) { return on ? down(n + 1) - n : 0; }
int main(void) { return down(0); }
--- interrupted.c
volatile unsigned char ticks, wrong, depth = 9;
static unsigned fib(unsigned char n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }
static unsigned sum(unsigned char n) { volatile char big[37]; big[36] = n; return n ? sum(n - 1) + big[36] : 0; }

__attribute__((interrupt)) void nmi(void) {
    wrong |= fib(depth - 3) != 8 || sum(depth - 5) != 10;
    ticks++;
}

int main(void) {
    *(char *)0x2000 = 0x80;
    while (ticks < 40)
        if (fib(depth) != 34 || sum(depth) != 45)
            wrong = 2;
    *(char *)0x2000 = 0;
    for (;;)
        ;
}
$ for options in -O0 -O2 '-Os --cpu 65c02'; do
>     cc65x -Werror -t sim65 $options -o p shapes.c && run65 p.elf || echo "$options: $?"
>     cc65x -Werror -t sim65 $options -DDEPTH=3 -o p outside.c relay.s && run65 p.elf; echo $?
> done
11
11
11
$ for level in -O0 -O2; do cc65x -Werror -t sim65 $level -o p library.c && run65 p.elf || echo "$level: $?"; done
$ cc65x -t sim65 -DDEPTH=1000 -o p outside.c relay.s && sim65 p 2>&1 | sed 's/ at .*:/:/'
check 6 failed: recursion is too deep
[6]
$ cc65x -t sim65 -o p endless.c && sim65 p 2>&1 | sed 's/ at .*:/:/'
check 6 failed: recursion is too deep
[6]
$ for level in -O0 -O2; do cc65x -Werror -t nes $level -o out interrupted.c && nes_memory 50 ticks wrong | xargs; done
ticks = $28 (40) wrong = $00 (0)
ticks = $28 (40) wrong = $00 (0)
