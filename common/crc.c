#include "common/crc.h"

enum {
    POLYNOMIAL = 0x11021
};

uint16_t crc_of(const uint8_t *bytes, size_t size) {
    uint32_t crc = 0;
    for (size_t i = 0; i < size; i++) {
        crc ^= (uint32_t)bytes[i] << 8;
        for (int bit = 0; bit < 8; bit++)
            crc = crc << 1 ^ (crc & 0x8000 ? POLYNOMIAL : 0);
    }
    return (uint16_t)crc;
}

// Each bit from `offset` on multiplies the two bytes' share by x, so that is undone.
void cancel_crc(uint8_t *bytes, size_t size, size_t offset) {
    bytes[offset] = bytes[offset + 1] = 0;
    uint32_t share = crc_of(bytes, size);
    for (size_t bits = 8 * (size - offset); bits; bits--)
        share = (share ^ (share & 1 ? POLYNOMIAL : 0)) >> 1;
    bytes[offset] = (uint8_t)(share >> 8);
    bytes[offset + 1] = (uint8_t)share;
}
