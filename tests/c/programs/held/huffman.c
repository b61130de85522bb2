/* Differences between samples are packed with a canonical Huffman code and unpacked, in plain int.
 */
#define SYMBOLS 16
#define LONGEST 7
#define SAMPLES 400

struct bits {
    unsigned char *data;
    int position, left;
    unsigned held;
};

volatile unsigned seed[1] = {0x600D};

static const int lengths[SYMBOLS] = {7, 7, 6, 6, 5, 4, 3, 3, 2, 3, 3, 4, 5, 6, 7, 7};
static int counts[LONGEST + 1], sorted[SYMBOLS];
static unsigned codes[SYMBOLS];
static unsigned char packed[SAMPLES];
static int samples[SAMPLES];

static void make_codes(void) {
    unsigned code = 0;
    int length, symbol, n = 0;
    for (length = 1; length <= LONGEST; length++) {
        for (symbol = 0; symbol < SYMBOLS; symbol++) {
            if (lengths[symbol] == length) {
                codes[symbol] = code++;
                sorted[n++] = symbol;
                counts[length]++;
            }
        }
        code <<= 1;
    }
}

static void put_bits(struct bits *b, unsigned value, int count) {
    b->held = b->held << count | value;
    b->left += count;
    if (b->left >= 8) {
        b->left -= 8;
        b->data[b->position++] = b->held >> b->left;
    }
}

static int get_bit(struct bits *b) {
    if (b->left == 0) {
        b->held = b->data[b->position++];
        b->left = 8;
    }
    b->left--;
    return (b->held >> b->left) & 1;
}

static int decode(struct bits *b) {
    int code = 0, index = 0, length;
    for (length = 1; length <= LONGEST; length++) {
        code = code * 2 + get_bit(b);
        if (code < counts[length])
            return sorted[index + code];
        code -= counts[length];
        index += counts[length];
    }
    return -1;
}

static void rewind_bits(struct bits *b) {
    b->data = packed;
    b->position = b->left = 0;
    b->held = 0;
}

int main(void) {
    struct bits stream;
    unsigned state = seed[0], sum;
    int i, level = 0;
    make_codes();
    rewind_bits(&stream);
    for (i = 0; i < SAMPLES; i++) {
        int symbol;
        state = state * 9 + 0x4B1D;
        symbol = (state >> 13) + (state >> 9 & 7) + (i & 1);
        put_bits(&stream, codes[symbol], lengths[symbol]);
    }
    put_bits(&stream, 0, 7);
    sum = stream.position;
    rewind_bits(&stream);
    for (i = 0; i < SAMPLES; i++)
        samples[i] = level += decode(&stream) - 8;
    for (i = 0; i < SAMPLES; i++)
        sum = sum * 3 + samples[i];
    return sum != 0x576C;
}
