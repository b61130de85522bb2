/* A knight's tour by backtracking, which tries the most confined square first. */
#define N 6

struct move {
    int dx, dy;
};

volatile int seed[1] = {1};

static const struct move moves[8] = {{1, 2},   {2, 1},   {2, -1}, {1, -2},
                                     {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}};
static int board[N][N];

static int is_free(int x, int y) {
    return x >= 0 && x < N && y >= 0 && y < N && board[y][x] == 0;
}

static int exits(int x, int y) {
    int count = 0;
    for (int i = 0; i < 8; i++)
        if (is_free(x + moves[i].dx, y + moves[i].dy))
            count++;
    return count;
}

static int tour(int x, int y, int step) {
    int order[8], ways[8], n = 0;
    board[y][x] = step;
    if (step == N * N)
        return 1;
    for (int i = 0; i < 8; i++) {
        int nx = x + moves[i].dx, ny = y + moves[i].dy;
        if (!is_free(nx, ny))
            continue;
        int w = exits(nx, ny), j = n++;
        for (; j > 0 && ways[j - 1] > w; j--) {
            ways[j] = ways[j - 1];
            order[j] = order[j - 1];
        }
        ways[j] = w;
        order[j] = i;
    }
    for (int i = 0; i < n; i++)
        if (tour(x + moves[order[i]].dx, y + moves[order[i]].dy, step + 1))
            return 1;
    board[y][x] = 0;
    return 0;
}

int main(void) {
    unsigned sum = 0;
    for (int start = 0; start < 3; start++) {
        for (int y = 0; y < N; y++)
            for (int x = 0; x < N; x++)
                board[y][x] = 0;
        tour(start, seed[0], 1);
        for (int y = 0; y < N; y++)
            for (int x = 0; x < N; x++)
                sum = sum * 3 + board[y][x];
    }
    return (sum & 0xffff) != 1832u;
}
