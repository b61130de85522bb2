/* Sudoku is solved by backtracking without recursion, with sets of digits as bits. */
#include <stdint.h>

#define CELLS 81

struct board {
    uint8_t digits[CELLS];
    uint16_t in_row[9], in_column[9], in_box[9];
};

struct blank {
    uint8_t cell, row, column, box;
};

volatile uint16_t seed[1] = {0x1D4B};

static struct board puzzle;
static struct blank blanks[CELLS];
static uint8_t blank_count;

static void toggle(struct board *b, const struct blank *at, uint8_t digit) {
    uint16_t bit = 1u << digit;
    b->in_row[at->row] ^= bit;
    b->in_column[at->column] ^= bit;
    b->in_box[at->box] ^= bit;
}

/* Fills the board by a pattern that is known to be valid, and leaves cells out at random. */
static void set_puzzle(struct board *b, uint16_t state) {
    uint8_t cell;
    for (cell = 0; cell < CELLS; cell++) {
        struct blank *at = &blanks[blank_count];
        at->cell = cell;
        at->row = cell / 9;
        at->column = cell % 9;
        at->box = at->row / 3 * 3 + at->column / 3;
        state = state * 141u + 7;
        if (state >> 8 < 150) {
            blank_count++;
        } else {
            b->digits[cell] = (at->row * 3 + at->row / 3 + at->column) * 4 % 9 + 1;
            toggle(b, at, b->digits[cell]);
        }
    }
}

static uint8_t next_digit(const struct board *b, const struct blank *at, uint8_t digit) {
    uint16_t taken = b->in_row[at->row] | b->in_column[at->column] | b->in_box[at->box];
    while (++digit <= 9)
        if (!(taken >> digit & 1))
            return digit;
    return 0;
}

static uint16_t solve(struct board *b) {
    uint16_t tries = 0;
    int8_t depth = 0;
    while (depth >= 0 && depth < blank_count) {
        const struct blank *at = &blanks[depth];
        uint8_t digit = b->digits[at->cell];
        if (digit)
            toggle(b, at, digit);
        digit = next_digit(b, at, digit);
        b->digits[at->cell] = digit;
        if (digit) {
            toggle(b, at, digit);
            depth++;
        } else {
            depth--;
        }
        tries++;
    }
    return tries;
}

int main(void) {
    uint16_t sum;
    uint8_t cell;
    set_puzzle(&puzzle, seed[0]);
    sum = solve(&puzzle);
    for (cell = 0; cell < CELLS; cell++)
        sum = (sum << 1 | sum >> 15) + puzzle.digits[cell];
    return sum != 0x4F2A;
}
