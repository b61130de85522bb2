/* Streams of LZSS and of run lengths are made up, and then unpacked. */
#include <stdint.h>

#define SIZE 1500

struct stream {
    uint8_t *next;
    uint16_t state;
};

volatile uint16_t seed[1] = {0x7E31};

static uint8_t packed[SIZE + 200], plain[SIZE + 200];

static uint8_t draw(struct stream *s) {
    s->state = s->state & 1 ? (s->state >> 1) ^ 0xD008u : s->state >> 1;
    return (uint8_t)s->state ^ (uint8_t)(s->state >> 8);
}

static uint16_t invent_lzss(struct stream *s) {
    uint16_t size = 0;
    while (size < SIZE) {
        uint8_t flags = size < 256 ? 0xFF : draw(s), bit;
        *s->next++ = flags;
        for (bit = 1; bit; bit <<= 1) {
            *s->next++ = draw(s);
            if (flags & bit) {
                size++;
            } else {
                uint8_t length = draw(s) & 15;
                *s->next++ = length | (size > 512 ? 0x10 : 0);
                size += length + 3;
            }
        }
    }
    return size;
}

static void unpack_lzss(uint8_t *to, const uint8_t *from, uint16_t size) {
    const uint8_t *end = to + size;
    uint16_t flags = 0;
    while (to < end) {
        flags >>= 1;
        if (!(flags & 0x100))
            flags = *from++ | 0xFF00u;
        if (flags & 1) {
            *to++ = *from++;
        } else {
            const uint8_t *match = to - (from[0] | (from[1] & 0xF0) << 4) - 1;
            uint8_t length = (from[1] & 15) + 3;
            from += 2;
            do
                *to++ = *match++;
            while (--length);
        }
    }
}

static void invent_runs(struct stream *s) {
    uint16_t size = 0;
    while (size < SIZE) {
        uint8_t code = (draw(s) & 0x9F) + 1, n;
        *s->next++ = code;
        for (n = code & 0x80 ? 1 : code; n; n--)
            *s->next++ = (uint8_t)size + n;
        size += code & 0x7F;
    }
    *s->next = 0;
}

static uint16_t unpack_runs(uint8_t *to, const uint8_t *from) {
    const uint8_t *start = to;
    uint8_t code;
    while ((code = *from++) != 0) {
        if (code & 0x80) {
            uint8_t value = *from++;
            for (code &= 0x7F; code; code--)
                *to++ = value;
        } else {
            while (code--)
                *to++ = *from++;
        }
    }
    return (uint16_t)(to - start);
}

static uint16_t digest(const uint8_t *data, uint16_t size, uint16_t sum) {
    while (size--)
        sum = (sum << 1 | sum >> 15) + *data++;
    return sum;
}

int main(void) {
    struct stream s;
    uint16_t size, sum;
    s.state = seed[0];
    s.next = packed;
    size = invent_lzss(&s);
    unpack_lzss(plain, packed, size);
    sum = digest(plain, size, 0);
    s.next = packed;
    invent_runs(&s);
    sum = digest(plain, unpack_runs(plain, packed), sum);
    return sum != 0xFA26;
}
