Hot code finds the rows of arrays in tables, and a switch that only picks constants becomes one. A
table of rows is as long as the accesses allow, also where the column makes up for the row.

--- rows.c
typedef unsigned char u8;
u8 grid[12][27], other[12][27];
u8 wide[16][20];
volatile u8 zero;
#define HOT for (u8 i = 0; i <= zero; i++) for (u8 j = 0; j <= zero; j++)
#define APART static __attribute__((noinline))

APART void put(u8 y, u8 x, u8 value) { HOT { grid[y][x] = value; other[y][x] += 1; } }
APART u8 flat(signed char y, signed char x) { return ((u8 *)grid)[y * 27 + x]; }
APART unsigned also_counts(u8 y) {
    unsigned offset = y * 27;
    return y < 12 ? ((u8 *)grid)[offset] : offset;
}
APART u8 *row_of(int y) { return (u8 *)&wide[y]; }
APART const char *name(u8 kind) {
    switch (kind) {
    case 10: return "ant"; case 11: return "bee"; case 12: return "cat"; case 13: return "dog";
    case 14: return "eel"; case 15: return "fox"; case 16: return "gnu"; case 17: return "hen";
    }
    return "?";
}

int main(void) {
    for (u8 y = zero; y < 12; y++)
        for (u8 x = zero; x < 27; x++)
            put(y, x, y * 16 + x);
    HOT {
        if (flat(zero - 2, zero + 55) != 1 || flat(zero + 15, zero - 82) != 11 * 16 + 26) return 1;
        if (also_counts(zero + 3) != 48 || also_counts(zero + 200) != 5400) return 2;
        if (other[11 + zero][26] != 1) return 3;
        if (row_of(zero + 16) != (u8 *)(&wide + 1) || row_of(zero + 15) != wide[15]) return 5;
    }
    for (u8 kind = zero; kind < 20; kind++)
        if (*name(kind) != (kind < 10 || kind > 17 ? '?' : 'a' + kind - 10)) return 4;
    return 0;
}
$ cc65x -t sim65 -Os -o rows rows.c && run65 rows.elf
$ cc65x -t sim65 -o rows rows.c && run65 rows.elf
$ nm -S rows.elf | awk '/__table/ && $2 == "0000000c"' | wc -l
4
