Small functions compile to what one would write by hand, and run.
--- idioms.c
#define KEEP __attribute__((noinline))
u8 from[40], to[40], depth, crc;
u16 ticks, sum;
KEEP void tick(void) { ticks++; }
KEEP void push(u8 value) { to[depth++] = value; }
KEEP void hurt(u8 i) { from[i]--; }
KEEP void turn(void) { sum = sum << 1 | sum >> 15; }
KEEP void step(void) { crc = crc & 0x80 ? crc << 1 ^ 7 : crc << 1; }

volatile u8 five = 5;
int main(void) {
    ticks = 250 + five, sum = 0x8000 + five, crc = 0x80 + five, depth = five;
    tick(), push(five), hurt(five), turn(), step();
    return ticks != 256 || to[five] != 5 || depth != 6 || from[five] != 255 || sum != 11 || crc != 13;
}
--- cost
#!/bin/sh
map65 --listing idioms.elf | awk -v name="$1" '
    /^; / && $2 != "proc" && $4 ~ /^byte/ { inside = 0 }
    /^; proc/ { inside = $3 == name "," }
    inside && /^[0-9A-F]+  / { printf "%s%s", gap, substr($0, 23, 3); gap = " " }
    END { print "" }'
$ cc65x -t sim65 -o idioms idioms.c && run65 idioms.elf && sim65 idioms
$ for name in tick push hurt turn step; do sh cost $name; done
inc bne inc rts
ldx inc sta rts
dec rts
lda asl rol rol rts
lda asl bcc eor sta rts
