// Takes the place of Csmith's own header, whose CRC would take longer than the program does.
// A program exits with 65 if its checksum is EXPECTED, so that one that stops early cannot pass.
// With -DTRACE it prints the checksum after each variable.
#include <stdint.h>

static uint16_t checksum;

static void mix16(uint16_t value) {
    checksum = (checksum << 3 | checksum >> 13) + value;
}

static void mix32(uint32_t value) {
    mix16((uint16_t)value);
    mix16((uint16_t)(value >> 16));
}

#ifdef WIDE
static void mix64(uint64_t value) {
    mix32((uint32_t)value);
    mix32((uint32_t)(value >> 32));
}
#else
#define mix64 mix32
#endif

// A bit-field has no size until it is promoted.
#define MIX(x) (sizeof(+(x)) > 4 ? mix64(x) : sizeof(+(x)) > 2 ? mix32(x) : mix16(x))

#ifdef TRACE
#include <stdio.h>
#define HASH(x) (MIX(x), printf("%04X %s\n", checksum, #x))
#else
#define HASH(x) MIX(x)
#endif

// Most of Csmith's functions have one caller, so inlining would leave few calls to get wrong.
#ifdef KEEP_CALLS
#define static static __attribute__((noinline))
#endif

#ifdef __AVR__
#define VERDICT ((int)checksum)
#else
#define VERDICT (checksum == EXPECTED ? 65 : 1)
#endif
