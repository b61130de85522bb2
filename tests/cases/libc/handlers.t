A handler may format, read and compute numbers while the main program is doing the same.

--- p.c
#include <math.h>
#include <nes.h>
#include <stdio.h>
#include <string.h>
volatile unsigned char rounds[2], faults;
static void work(unsigned char who, int number, const char *expected) {
    char text[20];
    int read = 0;
    sprintf(text, "%4d %.2f", number, sqrt(number));
    sscanf(text, "%d", &read);
    faults += strcmp(text, expected) || read != number;
    rounds[who]++;
}
__attribute__((interrupt)) void nmi(void) {
    PPUCTRL = 0;
    work(0, 2, "   2 1.41");
}
int main(void) {
    while (rounds[0] < 30) {
        (void)PPUSTATUS;
        PPUCTRL = PPUCTRL_NMI;
        work(1, 12345, "12345 111.11");
    }
    PPUCTRL = 0;
    faults += 100;
    for (;;) {}
}
$ cc65x -t nes -o out p.c && nes_memory 200 faults
faults = $64 (100)
