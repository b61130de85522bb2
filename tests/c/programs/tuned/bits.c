/* Packs numbers into codes of varying length, reads them back, and sorts them in a heap. */
#include <stdint.h>

typedef struct {
    uint8_t *data;
    unsigned position;
} Stream;

volatile uint16_t seed[1] = {77};

static uint8_t buffer[400];
static int heap[160], size;

static void put_bit(Stream *s, int bit) {
    if (bit)
        s->data[s->position >> 3] |= 0x80 >> (s->position & 7);
    s->position++;
}

static int get_bit(Stream *s) {
    int bit = (s->data[s->position / 8] >> (7 - s->position % 8)) & 1;
    s->position++;
    return bit;
}

static void put_number(Stream *s, unsigned n) {
    int length = 0;
    while (n >> (length + 1))
        length++;
    for (int i = 0; i < length; i++)
        put_bit(s, 0);
    for (int i = length; i >= 0; i--)
        put_bit(s, (n >> i) & 1);
}

static unsigned get_number(Stream *s) {
    int length = 0;
    unsigned n = 1;
    while (!get_bit(s))
        length++;
    while (length--)
        n = n << 1 | get_bit(s);
    return n;
}

static void swap(int *a, int *b) {
    int t = *a;
    *a = *b;
    *b = t;
}

static void push(int value) {
    int i = size++;
    heap[i] = value;
    while (i > 0 && heap[(i - 1) / 2] > heap[i]) {
        swap(&heap[i], &heap[(i - 1) / 2]);
        i = (i - 1) / 2;
    }
}

static int pop(void) {
    int top = heap[0], i = 0;
    heap[0] = heap[--size];
    for (;;) {
        int left = 2 * i + 1, right = left + 1, least = i;
        if (left < size && heap[left] < heap[least])
            least = left;
        if (right < size && heap[right] < heap[least])
            least = right;
        if (least == i)
            return top;
        swap(&heap[i], &heap[least]);
        i = least;
    }
}

int main(void) {
    Stream out = {buffer, 0}, in = {buffer, 0};
    uint16_t state = seed[0], sum = 0;
    for (int i = 0; i < 150; i++) {
        state = state * 5 + 13849u;
        put_number(&out, (state >> 9) + 1);
    }
    while (in.position < out.position)
        push(get_number(&in));
    while (size)
        sum = (sum << 1 | sum >> 15) ^ pop();
    return (sum & 0xffff) != 65291u;
}
