// Draws rings. C calls `circle`, which is in assembly, and that calls `plot`, which is in C.
#include <stdio.h>
#include <string.h>

#define RADIUS 9
#define SIZE (2 * RADIUS + 1)

// Calls `plot` for each point of one eighth of a circle.
void circle(unsigned char radius);

static char canvas[SIZE][SIZE];
static char ink;

static void mirror(unsigned char dx, unsigned char dy) {
    char *above = canvas[RADIUS - dy] + RADIUS;
    char *below = canvas[RADIUS + dy] + RADIUS;

    *(above - dx) = *(above + dx) = ink;
    *(below - dx) = *(below + dx) = ink;
}

void plot(unsigned char dx, unsigned char dy) {
    mirror(dx, dy);
    mirror(dy, dx);
}

// A character is about twice as high as wide, so each is printed twice.
static void print_row(const char *row) {
    for (unsigned char column = 0; column < SIZE; ++column) {
        putchar(row[column]);
        putchar(row[column]);
    }
    putchar('\n');
}

int main(void) {
    unsigned char ring, row;

    memset(canvas, '.', sizeof canvas);
    for (ring = 0; ring < 3; ++ring) {
        ink = "#o+"[ring];
        circle(RADIUS - 3 * ring);
    }
    for (row = 0; row < SIZE; ++row)
        print_row(canvas[row]);
    return 0;
}
