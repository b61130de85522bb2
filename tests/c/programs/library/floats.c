/* Sums, products, quotients, comparisons and conversions of floats. */
volatile int seed[1] = {3};

int main(void) {
    float sum = 0, x = seed[0];
    for (int i = seed[0]; i < 100; i++) {
        x = x * 1.03f + 0.25f;
        if (x > sum)
            sum += x / i;
        else
            sum -= x * 0.01f;
    }
    return (int)sum != 91;
}
