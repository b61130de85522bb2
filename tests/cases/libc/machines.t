The machines' headers name the chips, and call the ROMs by their specs.

--- c64.c
#include <c64.h>
#include <stdio.h>
int open, plot;
int main(void) {
    VIC_BORDERCOLOR = 5;
    VIC_COLOR_RAM[999] = 7;
    c64_plot(3, 9);
    unsigned place = c64_get_plot();
    c64_setlfs(2, 9, 2);
    c64_setnam(1, (unsigned)"x");
    struct c64_open_result opened = c64_open();
    printf("%d %d %x %d %d %u", VIC_BORDERCOLOR & 15, VIC_COLOR_RAM[999] & 15, place, opened.c,
           opened.a, sizeof CIA1_TA);
    c64_chrout('\n');
}
--- atari.c
#include <atari.h>
int main(void) {
    static const char TEXT[] = "CIO\n";
    ICCOM = PUTREC;
    ICBAL = (unsigned)TEXT & 0xff, ICBAH = (unsigned)TEXT >> 8;
    ICBLL = sizeof TEXT, ICBLH = 0;
    if (!atari_ciov(0).n && atari_ciov(1).n)
        atari_ciov(0);
}
--- apple2.c
#include <apple2.h>
int main(void) {
    apple2_prntax(0x1234);
    apple2_prbyte(CH);
    apple2_crout();
}
--- nes.c
#include <nes.h>
volatile unsigned char frames;
int main(void) {
    PPUCTRL = PPUCTRL_STEP_32;
    while (frames != BUTTON_LEFT)
        frames += !!(PPUSTATUS & PPUSTATUS_VBLANK);
    for (;;) {}
}
$ for target in c64 atari apple2; do cc65x -Wall -t $target -o p $target.c && run65 p.elf | grep .; done
5 7 903 1 5 2
CIO
CIO
123404
$ cc65x -t nes -o out nes.c && nes_memory 9 frames
frames = $02 (2)
