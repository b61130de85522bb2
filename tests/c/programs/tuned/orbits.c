/* Moons go round a planet, in float. Only whole pixels are summed, so the last bit may differ. */
#define MOONS 3
#define STEPS 24
#define GRAVITY 4000.0f
#define TICK 0.75f

struct vector {
    float x, y;
};

struct moon {
    struct vector place, speed;
};

volatile int seed[1] = {50};

static struct moon moons[MOONS];

static float dot(const struct vector *a, const struct vector *b) {
    return a->x * b->x + a->y * b->y;
}

static void add_scaled(struct vector *to, const struct vector *v, float scale) {
    to->x += v->x * scale;
    to->y += v->y * scale;
}

/* Newton's method. */
static float square_root(float value, float guess) {
    int i;
    for (i = 0; i < 3; i++)
        guess = 0.5f * (guess + value / guess);
    return guess;
}

static float magnitude(float value) {
    return value < 0.0f ? -value : value;
}

static void advance(struct moon *m, float time) {
    float square = dot(&m->place, &m->place);
    float distance = square_root(square, magnitude(m->place.x) + magnitude(m->place.y));
    add_scaled(&m->speed, &m->place, -GRAVITY * time / (square * distance));
    add_scaled(&m->place, &m->speed, time);
}

static float polynomial(const float *coefficients, int count, float x) {
    float value = 0.0f;
    while (count-- > 0)
        value = value * x + *coefficients++;
    return value;
}

static float sine(float angle) {
    static const float series[4] = {-0.000198413f, 0.00833333f, -0.166667f, 1.0f};
    return angle * polynomial(series, 4, angle * angle);
}

static void launch(struct moon *m, int distance, float angle) {
    float across = sine(angle), along = sine(1.570796f - angle);
    m->place.x = distance * along;
    m->place.y = distance * across;
    m->speed.x = -7.5f * across;
    m->speed.y = 7.5f * along;
}

int main(void) {
    unsigned sum = 0;
    int step, i;
    for (i = 0; i < MOONS; i++)
        launch(&moons[i], seed[0] + 13 * i, 0.3f + 0.4f * i);
    for (step = 0; step < STEPS; step++) {
        for (i = 0; i < MOONS; i++) {
            advance(&moons[i], TICK);
            sum = sum * 3 + (int)moons[i].place.x;
            sum = sum * 3 + (int)moons[i].place.y;
        }
    }
    return sum != 0x018A;
}
