The quicker forms of shifts, sums and loops are used, and give what -O0 gives.
--- forms.c
#include <stdio.h>
#define KEEP __attribute__((noinline))
u8 a[64], b[64], wide[1100];
u16 sum;
u32 long_sum;
KEEP u8 tile(u16 x) { return x >> 4; }
KEEP u8 bits(u32 x) { return (u8)(x >> 3) ^ (u8)((long)x >> 13) ^ (u8)(x >> 20); }
KEEP u16 small(u16 x) { return (x & 0x7ff) >> 3; }
KEEP void mix(u8 byte) { sum = (sum << 1 | sum >> 15) + byte; }
KEEP void mix_long(u32 more) { long_sum = more + (long_sum >> 31 | long_sum << 1); }
KEEP void shuffle(void) { sum ^= sum << 7, sum ^= sum >> 9, sum ^= sum << 8; }
KEEP u8 twice(u8 i) { u8 v = a[i]; return (v << 2 ^ b[i]) + v; }
KEEP u8 overwritten(u8 i, u8 k) { u8 v = a[i]; a[k] = v << 2; return b[i] + 1 ^ v; }
KEEP u8 through(u8 *p, u8 *q, u8 i) { u8 v = p[i]; q[i] = v << 1; return q[i] + 3 ^ v; }
KEEP u8 around(u8 *p, u8 *q, u8 i, u8 k) { return p[i] + p[k] + q[i] + q[k] + p[i] * 2; }
KEEP u16 stride(u16 step, u16 end) {
    u16 i;
    for (i = step; i < end; i += step)
        wide[i]++;
    return i;
}

int main(void) {
    u16 x = 1;
    for (u8 i = 0; i < 200; i++) {
        x ^= x << 7, x ^= x >> 9, x ^= x << 8;
        a[i & 63] = x, b[x & 63] = i;
        mix_long(x * 65599ul);
        mix(tile(x)), mix(bits(long_sum)), mix(small(x)), mix(twice(x & 63));
        mix(overwritten(i & 3, x & 3)), mix(through(a, x & 1 ? a : b, i & 63));
        mix(around(a, b, i & 63, x & 63));
        sum += stride(64 + (x & 0x1c0) + (i & 1), (i & 2 ? x & 0x3c0 : x & 0x3ff) + (i & 1));
    }
    printf("%u %lu\n", sum, long_sum);
    sum = x, shuffle();
    x ^= x << 7, x ^= *(volatile u16 *)&x >> 9, x ^= x << 8;
    return sum != x;
}
--- code
#!/bin/sh
map65 --listing forms.elf | awk -v name="$1" '
    /^; proc/ { inside = $3 == name "," }
    inside && /^[0-9A-F]+  / { printf "%s%s", gap, substr($0, 23, 3); gap = " " }
    END { print "" }'
$ for level in -O0 -Os -O2; do cc65x -t sim65 $level -o forms forms.c && sim65 forms; done
51175 2878289232
51175 2878289232
51175 2878289232
$ for name in tile mix twice shuffle; do sh code $name; done
sta txa lsr eor and eor ror ror ror ror rts
sta lda asl rol adc sta bcc inc rts
lda asl asl eor clc adc rts
lda lsr lda ror eor sta ror eor sta eor sta rts
