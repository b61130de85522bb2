/* An adventure's parser mends misspelt words by edit distance, and finds and matches patterns. */
#include <string.h>

#define WORDS 12
#define LONGEST 12

volatile unsigned seed[1] = {0x2F11};

static const char *const vocabulary[WORDS] = {"north", "south", "examine", "inventory",
                                              "take",  "drop",  "lantern", "unlock",
                                              "open",  "sword", "listen",  "climb"};
static const char story[] = "you listen at the north door, then unlock it, take the lantern and "
                            "climb down to examine an old sword that lies in an open box";

static int smallest(int a, int b, int c) {
    if (b < a)
        a = b;
    return c < a ? c : a;
}

static int edit_distance(const char *a, const char *b) {
    unsigned char costs[LONGEST + 1];
    int length = strlen(b), i, j;
    for (j = 0; j <= length; j++)
        costs[j] = j;
    for (i = 0; a[i] != '\0'; i++) {
        int diagonal = costs[0];
        costs[0] = i + 1;
        for (j = 0; j < length; j++) {
            int above = costs[j + 1];
            costs[j + 1] = smallest(above + 1, costs[j] + 1, diagonal + (a[i] != b[j]));
            diagonal = above;
        }
    }
    return costs[length];
}

static int nearest(const char *word) {
    int best = 0, least = LONGEST, i;
    for (i = 0; i < WORDS; i++) {
        int distance = edit_distance(word, vocabulary[i]);
        if (distance < least) {
            least = distance;
            best = i;
        }
    }
    return best;
}

static int find(const char *text, const char *word) {
    int i, j;
    for (i = 0; text[i]; i++) {
        for (j = 0; word[j] && text[i + j] == word[j]; j++) {
        }
        if (!word[j])
            return i;
    }
    return -1;
}

static int matches(const char *pattern, const char *text) {
    for (; *pattern != '*'; pattern++, text++) {
        if (*text == '\0')
            return *pattern == '\0';
        if (*pattern != '?' && *pattern != *text)
            return 0;
    }
    do {
        if (matches(pattern + 1, text))
            return 1;
    } while (*text++);
    return 0;
}

int main(void) {
    char typed[LONGEST + 1];
    unsigned state = seed[0], sum = 0;
    int i;
    for (i = 0; i < 6; i++) {
        int meant;
        state = state * 77 + 1001;
        strcpy(typed, vocabulary[(state >> 8) % WORDS]);
        typed[state >> 4 & 3] = 'a' + (state & 15);
        meant = nearest(typed);
        sum = sum * 11 + meant + find(story, vocabulary[meant]);
    }
    for (i = 0; i < WORDS; i++)
        sum = sum * 2 + matches("*n*t?*", vocabulary[i]);
    sum += matches("*the*l?n*sword*box", story);
    return sum != 0xA921;
}
