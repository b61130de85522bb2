/* A shop's ledger is printed with sprintf into a page that scrolls, by memcpy and memset. */
#include <stdio.h>
#include <string.h>

#define COLUMNS 40
#define ROWS 12
#define GOODS 6

struct item {
    const char *name;
    int price, stock;
};

volatile unsigned seed[1] = {0x4D2F};

static struct item goods[GOODS] = {{"rope", 12, 40},   {"lantern", 85, 9}, {"bread", 3, 120},
                                   {"shield", 340, 4}, {"arrows", 18, 66}, {"potion", 150, 15}};
static char page[ROWS][COLUMNS];
static int row;
static long takings;
static unsigned state, sum;

static unsigned next_random(void) {
    state = state * 2053u + 13849u;
    return state >> 8;
}

static void scroll(void) {
    int i;
    for (i = 0; i < COLUMNS; i++)
        sum = (sum << 1 | sum >> 15) + page[0][i];
    for (i = 1; i < ROWS; i++)
        memcpy(page[i - 1], page[i], COLUMNS);
    row--;
}

static void put_line(const char *text, int centred) {
    size_t length = strlen(text);
    if (row == ROWS)
        scroll();
    memset(page[row], ' ', COLUMNS);
    memcpy(page[row] + (centred ? (COLUMNS - length) / 2 : 0), text, length);
    row++;
}

static void trade(struct item *item, int count) {
    char line[COLUMNS + 1];
    long value = (long)item->price * count;
    item->stock -= count;
    takings += value;
    sprintf(line, "%s: %3d at %d = %ld", item->name, count, item->price, value);
    put_line(line, 0);
    if (item->stock < 0) {
        sprintf(line, "%d short of %s", -item->stock, item->name);
        put_line(line, 1);
        item->stock += 50;
    }
}

static void close_day(unsigned day) {
    char line[COLUMNS + 1];
    sprintf(line, "day %02u, %ld gold", day, takings);
    put_line(line, 1);
}

int main(void) {
    unsigned day;
    int n;
    state = seed[0];
    for (day = 1; day <= 8; day++) {
        for (n = 0; n < 4; n++) {
            struct item *item = &goods[next_random() % GOODS];
            trade(item, (int)(next_random() & 31) - 6);
        }
        close_day(day);
    }
    while (row > 0)
        scroll();
    return sum != 0x8AEC;
}
