/* A cube is turned by matrices in fixed point, and projected, and its hidden faces are found. */
#define SHIFT 7
#define ONE (1 << SHIFT)

struct vertex {
    int x, y, z;
};

volatile int seed[1] = {5};

static const int quarter_sine[17] = {0,  13,  25,  37,  49,  60,  71,  81, 91,
                                     99, 106, 113, 118, 122, 126, 127, 128};
static const int faces[6][3] = {{0, 1, 3}, {4, 6, 7}, {0, 4, 5}, {2, 3, 7}, {0, 2, 6}, {1, 5, 7}};
static struct vertex model[8], screen[8];

static int sine(int angle) {
    angle &= 63;
    if (angle >= 32)
        return -quarter_sine[angle >= 48 ? 64 - angle : angle - 32];
    return quarter_sine[angle >= 16 ? 32 - angle : angle];
}

static void rotation(int *m, int axis, int angle) {
    int a = (axis + 1) % 3, b = (axis + 2) % 3, i;
    for (i = 0; i < 9; i++)
        m[i] = 0;
    m[axis * 4] = ONE;
    m[a * 4] = m[b * 4] = sine(angle + 16);
    m[b * 3 + a] = sine(angle);
    m[a * 3 + b] = -sine(angle);
}

static void multiply(int *to, const int *a, const int *b) {
    int row, column, k;
    for (row = 0; row < 3; row++) {
        for (column = 0; column < 3; column++) {
            int total = 0;
            for (k = 0; k < 3; k++)
                total += a[row * 3 + k] * b[k * 3 + column];
            to[row * 3 + column] = total >> SHIFT;
        }
    }
}

static int along(const int *row, const struct vertex *v) {
    return (row[0] * v->x + row[1] * v->y + row[2] * v->z) >> SHIFT;
}

static void project(struct vertex *to, const struct vertex *v, const int *m) {
    to->z = along(m + 6, v) + 250;
    to->x = 160 + along(m, v) * 200 / to->z;
    to->y = 100 - along(m + 3, v) * 200 / to->z;
}

static int faces_us(const int *face) {
    const struct vertex *a = &screen[face[0]], *b = &screen[face[1]], *c = &screen[face[2]];
    return (long)(b->x - a->x) * (c->y - a->y) > (long)(b->y - a->y) * (c->x - a->x);
}

int main(void) {
    int pitch[9], yaw[9], both[9];
    unsigned sum = 0;
    int frame, i;
    for (i = 0; i < 8; i++) {
        model[i].x = i & 1 ? 50 : -50;
        model[i].y = i & 2 ? 50 : -50;
        model[i].z = i & 4 ? 50 : -50;
    }
    for (frame = 0; frame < 12; frame++) {
        rotation(pitch, 0, frame * 3);
        rotation(yaw, 1, frame * seed[0]);
        multiply(both, pitch, yaw);
        for (i = 0; i < 8; i++) {
            project(&screen[i], &model[i], both);
            sum = sum * 3 + screen[i].x + screen[i].y;
        }
        for (i = 0; i < 6; i++)
            sum += faces_us(faces[i]) << i;
    }
    return sum != 0x557A;
}
