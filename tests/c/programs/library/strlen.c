/* The lengths of the tails of a text. */
#include <string.h>

volatile unsigned seed[1] = {1};
static const char text[] = "A routine of the library is measured with its calls, on arguments that "
                           "the compiler cannot know.";

int main(void) {
    unsigned sum = 0;
    for (unsigned at = seed[0]; at < sizeof(text); at++)
        sum += strlen(text + at);
    return sum != (sizeof(text) - 1) * (sizeof(text) - 2) / 2;
}
