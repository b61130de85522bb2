What fits lies in zero page, the hottest first, and the rest in ordinary memory.
--- write
echo 'volatile long source = 1; unsigned char hot, *volatile cursor, bytes[50]; volatile char verdict[5];'
echo '__attribute__((noinline)) long f0(void) { for (cursor = bytes; cursor < bytes + 50; cursor++) *cursor = hot += source; return hot; }'
for i in $(seq 30); do
    echo "__attribute__((noinline)) long f$i(void) { long a = source, b = source, c = source; return f$((i - 1))() + a + b - c; }"
done
echo 'int main(void) { return *verdict = f30(); }'
--- chain
echo "char verdict[5], ones[2] = {1, 1}, *volatile source = ones; volatile char g$(seq -s ,g 0 26);"
echo '__attribute__((noinline)) void f0(void) {}'
for i in $(seq 27); do
    echo "__attribute__((noinline)) void f$i(void) { char *p = source; for (char i = 0; i < 2; i++) { *(volatile char *)verdict += p[i]; g$((i - 1))++; if (i) f$((i - 1))(); } *p = 1; }"
done
echo 'int main(void) { f27(); }'
--- crowd
echo 'volatile unsigned source = 1; int main(void) {'
for i in $(seq 300); do echo "unsigned v$i = source++;"; done
echo "unsigned sum = 0; $(printf 'sum = sum * 3 + v%s; if (++source & 1) source++; ' $(seq 300)) return sum >> 8; }"
--- null.c
__attribute__((zeropage)) char low[4];
char *volatile pointer = low, verdict[5], bytes[256];
volatile char wanted, at = 9;
int main(void) {
    char *found = 0, *other = pointer;
    if (!wanted)
        found = bytes;
    for (char turn = 0; turn < at; turn++)
        if (!wanted)
            found[at] += 1 + other[turn & 3];
    *(volatile char *)verdict = 100 * !pointer + bytes[9];
}
$ bash write >main.c && cc65x -Werror -t sim65 -o out main.c && run65 out.elf
[80]
$ map '.units[] | select(.name == "source" or .name == "cursor") | .address < 256' | xargs
true true
$ for target in c64 atari apple2 nes; do cc65x -Werror -t $target -o out main.c && nes_memory 20 verdict; done
verdict = 50 00 00 00 00
verdict = 50 00 00 00 00
verdict = 50 00 00 00 00
verdict = 50 00 00 00 00
$ # Hot globals give way to pointers, of which 27 are live at once here.
$ bash chain >main.c && cc65x -Werror -t apple2 -o out main.c && nes_memory 20 verdict
verdict = 36 00 00 00 00
$ # No variable's address is null, and a pointer that may be null claims no memory.
$ cc65x -Werror -t nes -o out null.c && nes_memory 20 verdict
verdict = 09 00 00 00 00
$ # Of hundreds that are live at once, the coldest are parts of one temporary.
$ bash crowd >main.c && for level in -O2 -O0; do
>     cc65x -t sim65 $level -o out main.c && map '[.units[] | select(.name == "main.(many)")] | length'
>     sim65 out; echo $?
> done | xargs
1 28 1 28
