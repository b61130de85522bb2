/* Packets are checked by CRC-8, CRC-16, a CRC-32 from a table, Adler-32 and the Internet's sum. */
#include <stdint.h>

#define PACKETS 6

struct packet {
    uint8_t length;
    uint8_t data[120];
};

volatile uint16_t seed[1] = {0x6C8E};

static struct packet sent;
static uint32_t crc_table[256];

static void make_table(void) {
    uint16_t n;
    uint8_t bit;
    for (n = 0; n < 256; n++) {
        uint32_t crc = n;
        for (bit = 0; bit < 8; bit++)
            crc = crc & 1 ? (crc >> 1) ^ 0xEDB88320UL : crc >> 1;
        crc_table[n] = crc;
    }
}

static uint8_t crc8(const uint8_t *data, uint8_t length) {
    uint8_t crc = 0, bit;
    while (length--) {
        crc ^= *data++;
        for (bit = 8; bit; bit--)
            crc = crc & 0x80 ? (crc << 1) ^ 7 : crc << 1;
    }
    return crc;
}

static uint16_t crc16(const uint8_t *data, uint8_t length) {
    uint16_t crc = 0xFFFF;
    uint8_t i, bit;
    for (i = 0; i < length; i++) {
        crc ^= (uint16_t)data[i] << 8;
        for (bit = 0; bit < 8; bit++) {
            if (crc & 0x8000)
                crc = (crc << 1) ^ 0x1021;
            else
                crc <<= 1;
        }
    }
    return crc;
}

static uint32_t crc32(uint32_t crc, const uint8_t *data, uint16_t length) {
    const uint8_t *end = data + length;
    crc = ~crc;
    while (data != end)
        crc = crc_table[(uint8_t)crc ^ *data++] ^ (crc >> 8);
    return ~crc;
}

static uint32_t adler32(const struct packet *p) {
    uint32_t a = 1, b = 0;
    uint8_t i;
    for (i = 0; i < p->length; i++) {
        a += p->data[i];
        b += a;
    }
    return (b % 65521UL) << 16 | a % 65521UL;
}

static uint16_t internet_sum(const struct packet *p) {
    uint32_t total = 0;
    uint8_t i;
    for (i = 0; i + 1 < p->length; i += 2)
        total += (uint16_t)p->data[i] << 8 | p->data[i + 1];
    while (total >> 16)
        total = (total & 0xFFFF) + (total >> 16);
    return (uint16_t)~total;
}

int main(void) {
    uint16_t sum = seed[0];
    uint32_t running = 0;
    uint8_t n, i;
    make_table();
    for (n = 0; n < PACKETS; n++) {
        sent.length = 88 + (sum & 31);
        for (i = 0; i < sent.length; i++)
            sent.data[i] = (uint8_t)((sum += 0x3D09) >> 8);
        sum += crc8(sent.data, sent.length);
        sum ^= crc16(sent.data, sent.length);
        sum += internet_sum(&sent);
        running = crc32(running, sent.data, sent.length) + adler32(&sent);
    }
    sum += (uint16_t)running ^ (uint16_t)(running >> 16);
    return sum != 0xE230;
}
