/* Splits a text into words, counts them in a hash table, and finds their distances by editing. */
#include <string.h>

struct entry {
    char word[12];
    int count;
};

struct reader {
    const char *text;
    int position, length;
    char word[12];
};

volatile int seed[1] = {3};

static const char story[] =
    "It was the best of times, it was the worst of times; it was the age of wisdom, it was the "
    "age of foolishness. It was the epoch of belief, it was the epoch of incredulity, it was the "
    "season of Light, it was the season of Darkness, it was the spring of hope!";
static struct entry table[32];

static int is_separator(char c) {
    return c == ' ' || c == ',' || c == '.' || c == ';' || c == '!' || c == '\n';
}

static int next_word(struct reader *r) {
    while (r->text[r->position] && is_separator(r->text[r->position]))
        r->position++;
    r->length = 0;
    while (r->text[r->position] && !is_separator(r->text[r->position])) {
        char c = r->text[r->position++];
        if (c >= 'A' && c <= 'Z')
            c += 'a' - 'A';
        if (r->length < 11)
            r->word[r->length++] = c;
    }
    r->word[r->length] = 0;
    return r->length > 0;
}

static struct entry *find(const char *word) {
    unsigned hash = 0;
    for (const char *p = word; *p; p++)
        hash = hash * 31 + *p;
    for (int i = hash % 32;; i = (i + 1) % 32) {
        if (!table[i].count)
            strcpy(table[i].word, word);
        if (strcmp(table[i].word, word) == 0)
            return &table[i];
    }
}

static int min(int a, int b) {
    return a < b ? a : b;
}

static int distance(const char *a, const char *b) {
    int row[13], n = strlen(a), m = strlen(b);
    for (int j = 0; j <= m; j++)
        row[j] = j;
    for (int i = 1; i <= n; i++) {
        int diagonal = row[0];
        row[0] = i;
        for (int j = 1; j <= m; j++) {
            int above = row[j];
            row[j] = min(min(above, row[j - 1]) + 1, diagonal + (a[i - 1] != b[j - 1]));
            diagonal = above;
        }
    }
    return row[m];
}

int main(void) {
    unsigned sum = 0;
    for (int pass = 0; pass < seed[0]; pass++) {
        struct reader r;
        r.text = story;
        r.position = 0;
        while (next_word(&r))
            find(r.word)->count++;
    }
    for (int i = 0; i < 32; i++)
        for (int j = 0; j < 8; j++)
            if (table[i].count && table[j].count)
                sum += distance(table[i].word, table[j].word) + table[i].count;
    return (sum & 0xffff) != 1604u;
}
