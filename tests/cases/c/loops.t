The optimiser of loops: corners where a count or an order could be got wrong, and what a round costs.
--- corners.c
typedef unsigned char u8;
#define APART __attribute__((noinline)) static
#define HOT for (int i = zero; i < 1; i++) for (int j = zero; j < 1; j++) for (int k = zero; k < 1; k++)
#define CHECK(test) HOT if (!(test)) return __LINE__
volatile int zero;
void *volatile veil;
u8 bytes[700], small[40], seen, counter;
unsigned words[300];
APART void *hidden(void *p) { veil = p; return veil; }
// A break bounds the rounds, but not the count that the last test has.
APART int stops_early(unsigned n) {
    int sum = 0;
    u8 left = 20;
    for (unsigned i = 0; i < n; i++) { sum += small[left]; if (!--left) break; }
    return sum;
}
// The count in bytes does not fit 16 bits.
APART int finds(const unsigned *p, unsigned n, unsigned key) {
    for (unsigned i = 0; i < n; i++) if (p[i] == key) return i;
    return -1;
}
// The first step passes the limit by 1, and 255 is a multiple of 3.
APART int by_threes(void) { int n = 0; for (u8 i = 8; i < 10; i += 3) n += small[i]; return n; }
APART int wraps(u8 from, u8 to) { int sum = 0; for (u8 i = from; i != to; i++) sum += bytes[i]; return sum; }
APART void copy(u8 *to, const u8 *from, unsigned n) { while (n--) *to++ = *from++; }
APART void copy_down(u8 *to, const u8 *from, unsigned n) { while (n--) to[n] = from[n]; }
APART void smear(void) { for (u8 i = 0; i < 39; i++) small[i + 1] = small[i]; }
APART int count(u8 value) { int n = 0; for (int i = 0; i < 700; i++) n += bytes[i] == value; return n; }
APART void clear(void) { for (int i = 0; i < 700; i++) bytes[i] = 0; }
// A callee and a pointer each see the global.
APART void look(void) { seen += counter; }
APART int watched(void) { seen = 0; for (counter = 0; counter < 10; counter++) look(); return seen; }
APART int aliased(u8 *p) { int n = 0; for (counter = 0; counter < 10; counter++, n++) ++*p; return n; }
APART int copies(unsigned n, void (*how)(u8 *, const u8 *, unsigned), u8 *to, u8 *from) {
    clear();
    from[how == copy || !n ? 0 : n - 1] = 7;
    how(hidden(to), hidden(from), n);
    return count(7) - 1;
}
int main(void) {
    static const unsigned EDGES[] = {0, 1, 2, 255, 256, 257, 511, 512, 513};
    small[0] = 1;
    HOT smear();
    CHECK(small[39] == 1);
    CHECK(stops_early(zero + 261) == 20 && stops_early(zero + 5) == 5);
    words[280] = 9;
    CHECK(finds(hidden(words), zero + 0x8001u, 9) == 280 && finds(hidden(words), zero + 280, 9) == -1);
    CHECK(by_threes() == 1);
    bytes[0] = 1, bytes[255] = 2, bytes[256] = 4;
    CHECK(wraps(zero + 250, zero + 3) == 3);
    CHECK(watched() == 45 && aliased(hidden(&counter)) == 5);
    for (u8 e = 0; e < 9; e++) {
        CHECK(copies(EDGES[e], copy, bytes + 1, bytes) == EDGES[e]);
        CHECK(copies(EDGES[e], copy_down, bytes, bytes + 1) == EDGES[e]);
    }
    return 0;
}
--- chip.c
volatile unsigned char ready, result;
unsigned char *volatile chip;
int main(void) {
    const unsigned char *p = chip;
    for (int i = 0; i < 200; i++) if (ready | ALWAYS) result = *p * 77;
}
--- endless.c
int main(void) { for (unsigned char i = 0; i != LIMIT; i += 2); return 3; }
--- speed.c
typedef unsigned char u8;
void *volatile veil;
volatile int rounds = ROUNDS;
u8 a[100], b[100], big[2000], grid[20][50], i, j, total;
char text[2000];
static void copy(u8 *to, const u8 *from, int n) { for (int k = 0; k < n; k++) to[k] = from[k]; }
static void copy_text(char *to, const char *from) { while ((*to++ = *from++)); }
static void globals(void) { for (i = 0; i < 20; ++i) for (j = 0; j < 50; ++j) total ^= grid[i][j]; }
static void fill(void) { for (int y = 0; y < 20; y++) for (int x = 0; x < 50; x++) grid[y][x] = 1; }
static void add(void) { for (u8 n = 0; n < 10; n++) for (int k = 0; k < 100; k++) a[k] += b[k]; }
int main(void) {
    for (int k = 0; k < 1000; k++) text[k] = 'a';
    veil = a, veil = b, veil = grid, veil = &total;
    for (int r = rounds; r; r--) { veil = big; u8 *to = veil; veil = text; WORK; }
    return 0;
}
--- cost
# cost WORK LIMIT: the work is of 1,000 rounds, and each may take so many cycles.
cycles() { cc65x -t sim65 -w -DROUNDS=$2 "-DWORK=$1" -o p speed.c && sim65 -c p | cut -d' ' -f1; }
each=$((($(cycles "$1" 2) - $(cycles "$1" 1)) / 1000))
((each > 0 && each <= $2)) || echo "$1 takes $each"
$ for level in -O0 -O2 -Os; do cc65x -t sim65 -w $level -o p corners.c && run65 p.elf; echo $?; done
0
0
0
$ # A pointer may lead to a chip, so a load moves before the loop only if it was sure to run.
> for always in 0 1; do
>     cc65x -t sim65 -DALWAYS=$always -o p chip.c -Wl,--dump-after=c-loops | grep -om2 'load.1.*' | cut -d' ' -f2 | tr -d 0-9 | xargs
> done
volatile v
v volatile
$ # An empty loop goes only if it ends.
> for limit in 250 251; do cc65x -t sim65 -DLIMIT=$limit -o p endless.c && sim65 -x 200 p 2>&1; echo $?; done
3
Error: Maximum number of cycles reached.
126
$ bash cost 'copy(to, veil, 1000 + total)' 17
$ bash cost 'copy_text(to, veil)' 17
$ bash cost 'globals()' 14
$ bash cost 'fill()' 6
$ bash cost 'add()' 19
