Members of global structs become variables of their own, and the bytes of arrays get ranges, but only
where nothing else can reach them. So the hero's go to zero page, and the sum of two flags cannot carry.
--- members.c
#include <stdio.h>
#include <string.h>
#define KEEP __attribute__((noinline))
volatile u8 one = 1, two = 2, many = 200;

struct { u16 x, y; u8 lives, name[8]; } hero = {300, 0, 3}, walked, copied, model = {1, 2, 3}, under;
union { u16 word; u8 bytes[6]; } both;
KEEP void step(void) { hero.x += hero.lives, hero.y++, hero.name[one] = hero.lives--; }
KEEP void walk(void) { ((u8 *)&walked)[two] = 7, (under.name - 3)[two] = 9; }
KEEP void copy(void) { copied = model, both.bytes[1] = two; }

u8 flags[20], begun[20] = {[19] = 250}, filled[20], words[20], moved[20], source[20];
KEEP void set(void) {
    flags[one] = flags[two] = many > 9, begun[one] = filled[one] = words[one] = moved[one] = 1;
    memset(filled + 2, 250, two * 8), *(u16 *)(words + two) = 0xfa01;
    source[3] = many, memcpy(moved, source, two * 8), flags[3] = flags[one];
}
KEEP u16 sum(u8 i, u8 k) { return flags[i] + flags[k]; }

int main(void) {
    step(), step(), walk(), copy(), set();
    printf("%u %u %u %u\n", hero.x, hero.y, hero.lives, hero.name[one]);
    printf("%u %u %u %u\n", walked.y, under.lives, copied.y, both.word);
    u8 k = one + two;
    printf("%u %u %u %u %u\n", sum(one, k), begun[k + 16] + 9, filled[k] + 9, words[k] + 9,
           moved[k] + 99);
    return 0;
}
$ for level in -O0 -Os -O2; do cc65x -t sim65 $level -o members members.c && sim65 members; done | sort | uniq -c
      3 2 259 259 259 299
      3 305 2 1 2
      3 7 9 2 512
$ nm members.elf | awk '/hero\./ { print $3, $1 < "00000100" }'
hero.(0) 1
hero.(2) 1
hero.(4) 1
$ map65 --listing members.elf | awk '/^; proc/ { inside = $3 == "sum," } inside && /^[0-9A-F]+  / { print substr($0, 23, 3) }' | xargs
lda clc adc rts
--- calls.c
static struct { unsigned char seen, other; } state;
static unsigned char output;
volatile unsigned char input = 5;
__attribute__((noinline)) static void look(void) { output += state.seen; }
__attribute__((noinline)) static void change(void) { state.other += input; }
int main(void) {
    state.seen = input;
    look();
    state.seen = input + 1;
    look();
    state.other = 1;
    change();
    return output + 20 * state.other;
}
$ # A call still reads and writes a member that has become a global of its own.
> for level in -O0 -Os -O2; do cc65x -t sim65 $level -o calls calls.c && sim65 calls; echo $?; done | uniq
131
