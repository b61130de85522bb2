Phases, banks, packed data, interrupts, modules and tests, written in C.
--- phases.c
#include <chain65.h>
static unsigned char score;
__attribute__((transient)) static unsigned char lives = 3;
__attribute__((phase)) static int level(void) {
    while (lives--)
        score++;
    if (score < 6)
        TRANSITION(level);
    return score;
}
int main(void) { TRANSITION(level); }
--- packed.c
#include <chain65.h>
__attribute__((packed)) static const char wall[200] = {[199] = 9};
static char screen[sizeof wall];
int main(void) {
    UNPACK(wall, screen);
    return screen[199];
}
--- banks.c
#include <chain65.h>
__attribute__((section("BANK1"))) static const __far char slow[] = {1, 2, 3};
__attribute__((section("BANK2"))) static const __far char fast[] = {4, 5, 6};
static char own[] = {7, 8, 9};
static const __far char *const songs[] = {slow, fast, own};
volatile char which = 1, notes[4];
static void play(void) { notes[2] = ((const char *)slow)[which]; }
__attribute__((interrupt)) void nmi(void) {}
int main(void) {
    notes[0] = songs[which][2];
    notes[1] = slow[0];
    notes[3] = songs[which + 1] == (const __far char *)own ? songs[which + 1][1] : 0;
    WITH(slow, play);
}
--- module.c
#include <chain65.h>
MODULE(effect);
MODULE_PROPERTY(effect, type loadable);
MODULE_PROPERTY(effect, version 3);
static char step = 2;
EXPORTED char apply(char letter) { return letter + step++; }
--- host.c
#include <chain65.h>
char apply(char letter) FROM_MODULE(effect, apply);
int main(void) { return apply(apply(1)); }
--- loader.c
#include <chain65.h>
MODULE(host);
char apply(char letter) FROM_MODULE(effect, apply);
asm(".modload\n.section\nimage: .incbin \"effect.o65\"\n.ends");
int main(void) {
    asm("modload.init ()\n modload.load (image)");
    return apply(apply(10));
}
--- sum.c
#include <test65.h>
int add(int a, int b) { return a + b; }
TEST(carries into the high byte) { EXPECT(add(255, 1) == 256); }
TEST("stops at the top") {
    EXPECT(add(32767, 1) > 0);
}
int main(void) { return add(1, 2); }
$ cc65x -t sim65 -o p phases.c && run65 p.elf
[6]
$ cc65x -t sim65 -o p packed.c && run65 p.elf
[9]
$ cc65x -t nes-uxrom -o out banks.c && nes_memory 4 notes
notes = 06 01 02 08
$ sed 's/__attribute__((section("BANK.")))//; /nmi/d' banks.c >flat.c && cc65x -t sim65 -o p flat.c && run65 --peek notes p.elf
notes = 06 01 02 08
$ cc65x -c module.c && ld65x --module -o effect.o65 module.o && lib65 --interface module.o | grep -o '\.\(moduleprop\|proc\) .*'
.moduleprop version 3
.moduleprop type loadable
.proc apply 8:a:letter returns:a imported
$ cc65x -t sim65 -o p host.c module.o && run65 p.elf
[6]
$ lib65 --interface -o effect.s module.o && cc65x -t sim65 -o p loader.c effect.s && run65 p.elf
[15]
$ cc65x -t sim65 --test -o p sum.c && run65 --test p.elf
1..2
ok 1 - carries into the high byte
not ok 2 - stops at the top
# sum.c:5: error: the expectation failed: left is $8000 (32768), right is $0000 (0)
#     5 |     EXPECT(add(32767, 1) > 0);
# 1 of 2 failed
[1]
$ cc65x -t sim65 -o p sum.c && map65 p.elf | grep -c carries; run65 p.elf
0
[3]
