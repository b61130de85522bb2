// The parts of printf and scanf, in runtime/c/. The linker reads the formats of a program, and sets
// the constants __c_print_needs and __c_scan_needs to what they need, so that the rest is dropped.
#ifndef COMMON_FORMAT_NEEDS_H
#define COMMON_FORMAT_NEEDS_H

// Where the text goes or comes from: the first argument of __c_print and __c_scan.
#define NEEDS_CONSOLE 0x000001UL
#define NEEDS_STRING 0x000002UL
#define NEEDS_BOUNDED_STRING 0x000004UL
#define NEEDS_STREAM 0x000008UL
#define NEEDS_ANY_PLACE 0x00000fUL

#define NEEDS_PERCENT 0x000010UL  // any conversion at all
#define NEEDS_SIGNED 0x000020UL   // d i
#define NEEDS_UNSIGNED 0x000040UL // u
#define NEEDS_OCTAL 0x000080UL
#define NEEDS_HEX 0x000100UL
#define NEEDS_POINTER 0x000200UL
#define NEEDS_CHARACTER 0x000400UL
#define NEEDS_TEXT 0x000800UL
#define NEEDS_COUNT 0x001000UL    // n
#define NEEDS_SET 0x002000UL      // [
#define NEEDS_FIXED 0x004000UL    // f
#define NEEDS_EXPONENT 0x008000UL // e
#define NEEDS_GENERAL 0x010000UL  // g
#define NEEDS_HEX_FLOAT 0x020000UL
#define NEEDS_CAPITALS 0x040000UL
#define NEEDS_INTEGER (NEEDS_SIGNED | NEEDS_UNSIGNED | NEEDS_OCTAL | NEEDS_HEX | NEEDS_POINTER)
#define NEEDS_FLOAT (NEEDS_FIXED | NEEDS_EXPONENT | NEEDS_GENERAL | NEEDS_HEX_FLOAT)

#define NEEDS_LENGTH 0x080000UL // any letter for one
#define NEEDS_SHORT 0x100000UL  // h hh
#define NEEDS_LONG 0x200000UL
#define NEEDS_LONG_LONG 0x400000UL

#define NEEDS_WIDTH 0x0800000UL // or the flag 0
#define NEEDS_PRECISION 0x1000000UL
#define NEEDS_STAR 0x2000000UL
#define NEEDS_LEFT 0x4000000UL // the flag -
#define NEEDS_PLUS 0x8000000UL // + and space
#define NEEDS_ALTERNATE 0x10000000UL

#define NEEDS_REENTRY 0x20000000UL // a handler may call it

#define NEEDS_ALL 0xffffffffUL

#endif
