An address that C keeps in a variable whose type is a number still finds its data in the banks.
--- kept.c
#include <stdint.h>
volatile unsigned char verdict[3];
static const unsigned char first[9000] = {[5] = 1}, second[9000] = {[5] = 2};
static const unsigned char third[9000] = {[5] = 4}, fourth[9000] = {[5] = 8};
uintptr_t kept;
__attribute__((noinline)) void keep(void) { uintptr_t local = (uintptr_t)first; kept = local + 5; }
__attribute__((noinline)) unsigned char fetch(void) { return *(const unsigned char *)kept; }
__attribute__((noinline)) unsigned char a(unsigned at) { return second[at]; }
__attribute__((noinline)) unsigned char b(unsigned at) { return third[at]; }
__attribute__((noinline)) unsigned char c(unsigned at) { return fourth[at]; }
int main(void) {
    keep();
    unsigned char sum = a(*verdict + 5) + b(*verdict + 5) + c(*verdict + 5);
    *verdict = sum + fetch();
}
$ cc65x -O0 -t nes-uxrom -o p kept.c && run65 -x 200000 --peek verdict p.elf 2>/dev/null
verdict = 0F 00 00
