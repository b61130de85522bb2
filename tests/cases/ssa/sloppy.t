Programs that stray a little outside what C promises still do what their authors meant.

--- p.c
typedef unsigned char u8;
#define KEEP __attribute__((noinline))
volatile int seven = 7, many = 700;
u8 list[10];
char text[20];

// Reads an element before it tests the index.
KEEP int find(u8 wanted) {
    int i = 0;
    while (list[i] != wanted && i < 10)
        i++;
    return i;
}
KEEP int insert(u8 value) {
    int j = seven;
    while ((list[j] | 1) > value && j >= 0)
        j--;
    return j;
}
// Counts with a pointer that runs far past the end.
KEEP int measure(void) {
    char *p = text;
    for (int n = many; n; n--, p++)
        if (p < text + sizeof text)
            *p = (char)n;
    return p - text;
}
KEEP int wraps(int x) {
    return x + 1 > x;
}
// A field is set in a word that never was.
KEEP int field(void) {
    struct {
        unsigned low : 3, high : 5;
    } bits;
    if (seven > 9)
        bits.high = 1;
    bits.low = 2;
    return bits.low;
}
int main(void) {
    list[seven] = 3;
    if (find(3) != 7 || find(99) != 10 || insert(0) != -1)
        return 1;
    if (measure() != 700 || text[19] != (char)681)
        return 2;
    return wraps(32760 + seven) ? 3 : field() != 2 ? 4 : 0;
}
$ for level in -O2 -Os; do cc65x -t sim65 $level -w -o p p.c && sim65 p || echo "$level: $?"; done
