// An integer that holds any of 64 bits, signed or not, and their sums.
#ifndef COMMON_WIDE_H
#define COMMON_WIDE_H

__extension__ typedef __int128 Wide;

#endif
