Files on sim65 and on the C64's drive. Two are open at once, and exit closes one that is left open.
The Open ROMs write them too.

--- p.c
#include <errno.h>
#include <stdio.h>
#include <string.h>
static unsigned char bytes[300], copy[310];
static void try(const char *name, const char *mode) {
    if (!fopen(name, mode))
        printf("%s %s: %s\n", name, mode, strerror(errno));
}
int main(void) {
    for (int i = 0; i < 300; i++)
        bytes[i] = i;
    FILE *text = fopen("notes", "w"), *data = fopen("data", "wb");
    fprintf(text, "%d apples\n", 12);
    printf("wrote %u\n", fwrite(bytes, 3, 100, data));
    printf("%d", fgetc(text));
    printf(" %d\n", ferror(text));
    printf("closed %d %d\n", fclose(text), fclose(data));
    text = fopen("notes", "a");
    fputs("last", text);
    fclose(text);

    char word[20];
    int count;
    text = fopen("notes", "r"), data = fopen("data", "rb");
    fscanf(text, "%d %s ", &count, word);
    printf("%d %s, read %u", count, word, fread(copy, 1, sizeof copy, data));
    printf(" %d %d %d\n", memcmp(bytes, copy, 300), feof(data), feof(text));
    puts(fgets(word, sizeof word, text));
    printf("%d", !fgets(word, sizeof word, text));
    ungetc('0', text);
    printf(" %c\n", getc(text));
    fclose(text), fclose(data);

    try("absent", "r"), try("data", "wx"), try("data", "r+");
    fclose(fopen("empty", "w"));
    printf("%d\n", fgetc(fopen("empty", "r")));
    fputs("123", fopen("left", "a"));
    for (int i = 0; i < 4; i++)
        try("notes", "r");
    if (remove("data") || remove("data"))
        puts(strerror(errno));
}
--- notes
This is replaced.
$ cc65x -t sim65 -o p p.c && run65 p.elf | tee expected
wrote 100
-1 1
closed 0 0
12 apples, read 300 0 1 0
last
1 0
absent r: No such file
data wx: File exists
data r+: Invalid argument
-1
notes r: Too many open files
Not supported
$ cat notes left; echo; rm left
12 apples
last123
$ cc65x -t c64 -o p p.c && run65 p.elf | diff expected -
12c12
< Not supported
---
> No such file
[1]
$ cat left; echo; test ! -e data
123
$ rm left empty; cc65x -t c64 -o p p.c && c64_run p >screen; cat notes left | tr '\r' '\n'; echo; grep -i 'read 300' screen; test ! -e data
12 APPLES
LAST123
12 apples, read 300 0 1 0
