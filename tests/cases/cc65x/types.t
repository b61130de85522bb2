Sizes, layouts, promotions and constants, as the compiler sees them.
--- main.c
#define IS(value, type) _Static_assert(_Generic((value), type: 1, default: 0), #value " is " #type)
#define SAME(a, b) _Static_assert((a) == (b), #a " == " #b)
#define AT(type, member) __builtin_offsetof(type, member)

SAME(sizeof(int) + sizeof(void *) + sizeof(long) + sizeof(long long), 16);
SAME(sizeof(float) + sizeof(double) + sizeof(long double), 12);
SAME(sizeof(const __far char *), 3);
SAME((char)200, 200);
SAME('\xff', 255);
IS(32767, int); IS(32768, long); IS(0x8000, unsigned); IS(0x10000, long); IS(0x80000000, unsigned long);
IS(2147483648, long long); IS(1ul, unsigned long); IS(0b101, int); IS('a', int); IS(U'a', unsigned long);
IS((u8)1 + (u8)1, int); IS((unsigned short)1 + 1, unsigned); IS(1u + 1L, long); IS(1L << 1LL, long);
IS(1.0f + 1LL, float); IS(1.0f + 1.0, double); IS(sizeof 1, unsigned); IS("a", char *);
IS(1 ? (const int *)0 : (volatile void *)1, const volatile void *); IS(1 ? (void *)0 : (int *)0, int *);

SAME(-7 / 2, -3); SAME(-7 % 2, -1); SAME(-8 >> 1, -4); SAME(0xffffu + 1, 0); SAME(-1 < 1u, 0);
SAME(-1L < 1u, 1); SAME((long)16777217.0, 16777216); SAME((int)0x1.8p1, 3); SAME(0 ?: 5, 5);
SAME(0 && 1 / 0, 0); SAME(sizeof(int) > 2 ? 1 << 16 : 4, 4); SAME((_Bool)0.5, 1);
SAME(sizeof "é", 3); SAME(sizeof L"é" "a", 6); SAME(sizeof u"\U0001F600", 6); SAME(u'é', 0xe9);

struct bits { unsigned a : 3, b : 16; char c; long d : 20; int : 0; _Bool e : 1; unsigned long f : 5; } bits;
SAME(sizeof bits, 8); SAME(AT(struct bits, c), 3);
IS(+bits.a, int); IS(+bits.b, unsigned); IS(+bits.f, int); IS(bits.d + 1L, long);

struct mixed { char a; long b; union { int c; struct { char d, e[3]; }; }; char rest[]; };
SAME(sizeof(struct mixed), 9); SAME(AT(struct mixed, e[2]), 8); SAME(_Alignof(struct mixed), 1);
struct apart { char a; _Alignas(4) char b; };
SAME(sizeof(struct apart), 8); SAME(AT(struct apart, b), 4);

enum small { ONE = 1, TWO }; enum chip { BORDER = 0xd020 }; enum __attribute__((packed)) tiny { ZERO };
SAME(TWO, 2); IS((enum small)0, int); IS((enum chip)0, unsigned); SAME(sizeof(enum tiny), 1);

int elided[][2] = {1, 2, 3, [3] = {4}, 5};
SAME(sizeof elided, 20);
int (*(*table[3])(void))[4];
SAME(sizeof *table[0](), 8);
extern int later[]; int later[7]; extern int later[];
SAME(sizeof later, 14);

typedef long u16;
SAME(sizeof(u16), 4);
int i8;
int __fastcall__ one(u8 a), fastcall two(u8 b), (__cdecl__ *three)(void), cdecl;
void hides(int u16) { SAME(sizeof(u16), 2); }
--- wrong.c
_Static_assert(sizeof(int) == 4, "a wide int");
$ cc65x -Wall -fsyntax-only main.c
$ cc65x -fsyntax-only wrong.c
wrong.c:1:1: error: static assertion failed: a wide int
    1 | _Static_assert(sizeof(int) == 4, "a wide int");
      | ^
[1]
