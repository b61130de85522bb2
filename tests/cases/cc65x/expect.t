A failed EXPECT shows the sides of a comparison of up to 16 bits, each of which is evaluated once.
--- main.c
#include <test65.h>
static int calls;
static int next(void) { return ++calls; }
volatile long wide = 0x10000;
TEST(passes) { EXPECT(next() == 1); EXPECT(-next() < 0); EXPECT(&calls != 0); EXPECT(calls == 2); }
TEST(differs) { EXPECT(next() + 0x1233 == 7); }
TEST(same) { EXPECT(next() < 1); }
TEST(wide) { EXPECT(wide == 0); }
TEST(plain) { EXPECT(calls && wide); }
$ for level in -O0 -O2; do
>     cc65x -Wall $level -t sim65 --test -o t main.c && run65 --test t.elf | grep '^ok\|error' >said$level
> done; cmp said-O0 said-O2 && cat said-O2
ok 1 - passes
# main.c:6: error: the expectation failed: left is $1234 (4660), right is $0007 (7)
# main.c:7: error: the expectation failed: left is $0001 (1), right is $0001 (1)
# main.c:8: error: the expectation failed
# main.c:9: error: the expectation failed
