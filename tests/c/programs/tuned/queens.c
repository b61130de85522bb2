/* Backtracking by recursion: queens on a board, sums of subsets, and permutations. */
#define MOST 8

volatile int seed[1] = {6};

static int column_of[MOST];
static int weights[10];
static unsigned sum;

static int is_safe(int row, int column) {
    int r;
    for (r = 0; r < row; r++) {
        int distance = column_of[r] - column;
        if (distance == 0 || distance == row - r || distance == r - row)
            return 0;
    }
    return 1;
}

static int place(int row, int size) {
    int column, solutions = 0;
    if (row == size) {
        for (column = 0; column < size; column++)
            sum = sum * 7 + column_of[column];
        return 1;
    }
    for (column = 0; column < size; column++) {
        if (is_safe(row, column)) {
            column_of[row] = column;
            solutions += place(row + 1, size);
        }
    }
    return solutions;
}

static int subsets(const int *weight, int count, int wanted) {
    if (wanted == 0)
        return 1;
    if (count == 0 || wanted < 0)
        return 0;
    return subsets(weight + 1, count - 1, wanted - *weight) +
           subsets(weight + 1, count - 1, wanted);
}

/* Counts the orders of the letters in which none is next to its neighbour in the alphabet. */
static int arrange(char *letters, int done) {
    int i, found = 0;
    if (done > 1) {
        int gap = letters[done - 1] - letters[done - 2];
        if (gap == 1 || gap == -1)
            return 0;
    }
    if (letters[done] == '\0')
        return 1;
    for (i = done; letters[i] != '\0'; i++) {
        char moved = letters[i];
        letters[i] = letters[done];
        letters[done] = moved;
        found += arrange(letters, done + 1);
        letters[done] = letters[i];
        letters[i] = moved;
    }
    return found;
}

int main(void) {
    char letters[MOST + 1];
    int size = seed[0], i, count;

    count = place(0, size);
    sum += count;

    for (i = 0; i < 10; i++)
        weights[i] = 40 - 3 * i - size;
    sum = sum * 3 + subsets(weights, 10, 92);

    for (i = 0; i < size; i++)
        letters[i] = 'a' + i;
    letters[size] = '\0';
    sum = sum * 3 + arrange(letters, 0);
    return sum != 0xEB7E;
}
