// The checksum of a module's file: the CRC of 16 bits with the polynomial $1021, begun at 0,
// highest bit first. modload/checksum.inc computes it too.
#ifndef COMMON_CRC_H
#define COMMON_CRC_H

#include <stddef.h>
#include <stdint.h>

uint16_t crc_of(const uint8_t *bytes, size_t size);

// Sets the two bytes at `offset` so that the CRC of all is 0.
void cancel_crc(uint8_t *bytes, size_t size, size_t offset);

#endif
