Each variable and string is a section, and the attributes mean what they do in assembly.
--- data.c
#include <stdint.h>
int zero, zero, one = 1, *pointer = &one;
const char *const greeting = "Hi\n";
const uint8_t halves[] = {(uint8_t)(uintptr_t)&one, (uintptr_t)&one >> 8};
__attribute__((zeropage)) uint8_t quick = 3;
__attribute__((aligned(256))) uint8_t page[2];
__attribute__((at(0x3000))) uint8_t pinned[2] = {4, 5};
__attribute__((at(0x3001))) extern volatile uint8_t alias;
__attribute__((used)) static const char kept[] = "kept";
static int unused(void) { extern int nowhere; return nowhere; }
int main(void) {
    static uint8_t count;
    return (greeting != "Hi\n") + (halves[0] + 256 * halves[1] != (uintptr_t)pointer) + zero + ++count +
           ((uintptr_t)&quick >> 8) + (uint8_t)(uintptr_t)page + quick + alias + pinned[0];
}
--- table.c
volatile unsigned char at = 9;
int main(void) {
    const unsigned char squares[] = {0, 1, 4, 9, 16, 25, 36, 49, 64, 81};
    return squares[at];
}
--- text.c
const char text[] = "Hi\n", letter = 'a';
--- wrong.c
__far char changing[2];
__attribute__((packed)) const char small[] = "aaaaaaaa";
__attribute__((zeropage, at(0x200))) char high;
__attribute__((exported)) int get(void) { return small[1]; }
$ cc65x -w -c data.c && map65 data.o | sed -n '/^Exports/q; s/^ *[0-9]* *\(section\|proc\) *\([^ ]*\).*/ \2/p; s/^\([A-Z]*\), .*/\1/p' | xargs
BSS zero page main.count DATA one pointer pinned RODATA (literal1) greeting halves kept ZEROPAGE quick CODE main
$ ld65x -t sim65 -o p data.o && grep -c kept p && run65 p.elf
1
[13]
$ # A local table of constants is read where it is stored.
> cc65x -t sim65 -o p table.c && map65 p.elf | grep -c squares; run65 p.elf
0
[81]
$ for target in sim65 c64 atari; do cc65x -t $target -c text.c && map65 --listing text.o | grep -oP '^0000  \K(\w\w )+' | xargs; done
48 69 0A 00 61
C8 49 0D 00 41
48 69 9B 00 61
$ cc65x -c wrong.c 2>&1 | grep error
wrong.c:1:12: error: __far data must be const, and cannot be zeropage or transient
wrong.c:3:43: error: $0200 is not in zero page
wrong.c:4:55: error: 'small' is packed, so it cannot be read as it lies
wrong.c:4:31: error: 'get' is exported, but this file is part of no module
[1]
