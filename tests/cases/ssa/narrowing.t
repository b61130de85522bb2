Arithmetic on ints is done in as few bytes as ranges and uses allow, and without signs.

--- counters.c
typedef unsigned char u8;
#define KEEP __attribute__((noinline))
volatile u8 port;
volatile int wide;
u8 bytes[100];
static const int squares[4] = {0, 1, 4, 9};

KEEP void nested(void) {
    for (int i = 0; i < 99; i++)
        for (int j = 0; j != 30; j += 3)
            port = i + j;
}
KEEP void downwards(void) {
    for (int i = 99; i >= 0; i--)
        bytes[i] = port;
}
KEEP void bounded_sum(void) {
    long sum = 0;
    for (int i = 0; i < 300; i++)
        sum += port;
    wide = sum / 1000;
}
KEEP void appends(void) {
    int count = 0;
    while (port)
        if (port == 7)
            bytes[count++] = 1;
    wide = count;
}
KEEP void guarded(void) {
    int x = wide;
    if (x >= 0 && x < 200)
        wide = x / 3 + squares[x & 3];
}
int main(void) {
    nested(), downwards(), bounded_sum(), appends(), guarded();
    return bytes[port];
}
$ show() { sed -n "/^function $1/,/^}/p" ir | grep -oE "= ($2)[a-z_]*\.[0-9]" | cut -c3- | xargs; }
> LD65X_OPTIONS=--dump-after=c-scalars cc65x -t sim65 -o p counters.c >ir
> for name in nested downwards bounded_sum appends guarded; do
>     echo "$name: $(show $name 'phi|less|not_less|divide')"
> done
nested: phi.1 less.1 phi.1
downwards: phi.1 not_less_signed.1
bounded_sum: phi.2 phi.3 less.1 divide.3
appends: phi.1 phi.1
guarded: less.1 divide.1
