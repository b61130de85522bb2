/* The words of a text are counted in a hash table, with the library's string functions. */
#include <stddef.h>
#include <string.h>

#define BUCKETS 31
#define MOST_WORDS 80

struct entry {
    struct entry *next;
    char *word;
    int count;
};

volatile unsigned seed[1] = {5};

static const char text[] =
    "The lamp is lit and the door is shut. North of the hall a stair goes down, and south "
    "of the hall a stair goes up. In the cellar there is a key; in the attic there is a chest. "
    "Take the key, climb the stair, open the chest, and read the map. The map shows a door "
    "under the lamp. Nobody has seen that door, for the lamp has never been out.";

static struct entry entries[MOST_WORDS], *buckets[BUCKETS];
static char pool[500];
static int entry_count, pool_used;

static int is_letter(int c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

static const char *read_word(const char *s, char *word) {
    while (*s && !is_letter(*s))
        s++;
    for (; is_letter(*s); s++)
        *word++ = *s <= 'Z' ? *s - 'A' + 'a' : *s;
    *word = '\0';
    return s;
}

static unsigned hash(const char *s) {
    unsigned h = 5381;
    while (*s)
        h = h * 33 + *s++;
    return h % BUCKETS;
}

static struct entry *intern(const char *word) {
    struct entry **head = &buckets[hash(word)], *e;
    size_t size;
    for (e = *head; e != NULL; e = e->next)
        if (strcmp(e->word, word) == 0)
            return e;
    size = strlen(word) + 1;
    e = &entries[entry_count++];
    e->word = pool + pool_used;
    memcpy(e->word, word, size);
    pool_used += size;
    e->next = *head;
    *head = e;
    return e;
}

static void reverse(char *s) {
    int i, j;
    for (i = 0, j = strlen(s) - 1; i < j; i++, j--) {
        char c = s[i];
        s[i] = s[j];
        s[j] = c;
    }
}

int main(void) {
    char word[16], line[200];
    unsigned sum = 0;
    int pass, i;
    for (pass = 0; pass < 4; pass++) {
        const char *s = text + pass * seed[0];
        for (s = read_word(s, word); word[0]; s = read_word(s, word))
            intern(word)->count++;
    }
    line[0] = '\0';
    for (i = 0; i < entry_count; i++) {
        sum = sum * 5 + entries[i].count;
        if (entries[i].count > 4) {
            strcpy(word, entries[i].word);
            reverse(word);
            strcat(line, word);
        }
    }
    for (i = 0; line[i]; i++)
        sum = sum * 3 + line[i];
    return sum != 0xCC64;
}
