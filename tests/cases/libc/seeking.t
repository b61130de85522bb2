Seeking in a file that is read gives what the host's library does, on sim65 and on the C64's drive.
Where it is impossible, it fails and says why.

--- random.c
#include <stdio.h>
static unsigned long seed = 1;
static int below(int limit) {
    seed = (seed * 1103515245 + 12345) & 0xffffffff;
    return (int)((seed >> 16) % limit);
}
int main(void) {
    static const int SIZES[] = {0, 1, 32, 64, 101}, ORIGINS[] = {SEEK_SET, SEEK_CUR, SEEK_END};
    for (int i = 0; i < 5; i++) {
        FILE *file = fopen("data", "wb");
        for (int n = 0; n < SIZES[i]; n++)
            putc(n, file);
        printf("size %ld\n", ftell(file));
        fclose(file);
        file = fopen("data", "rb");
        fpos_t mark;
        fgetpos(file, &mark);
        for (int step = 0; step < 60; step++) {
            int result = 0, offset = below(100) - 40;
            switch (below(9)) {
            case 0: rewind(file); break;
            case 1: result = fgetpos(file, &mark); break;
            case 2: result = fsetpos(file, &mark); break;
            case 3: result = ungetc(getc(file), file); break;
            default: result = fseek(file, offset, ORIGINS[below(3)]);
            }
            printf("%d %ld %d", result, ftell(file), !!feof(file));
            printf(" %d\n", below(2) ? getc(file) : 0);
        }
        fclose(file);
    }
}
--- fails.c
#include <errno.h>
#include <stdio.h>
#include <string.h>
static void show(long result) { printf("%ld %s\n", result, strerror(errno)), errno = 0; }
int main(void) {
    show(fseek(stdin, 0, SEEK_SET)), show(ftell(stdout));
    FILE *file = fopen("notes", "w");
    fputs("123", file);
    show(fseek(file, 0, SEEK_END)), show(fseek(file, 3, SEEK_SET)), show(fseek(file, 1, SEEK_SET));
    rewind(file);
    show(ferror(file));
    fclose(file);
    file = fopen("notes", "a");
    show(ftell(file));
    setvbuf(file, NULL, _IONBF, 0);
    putc('4', file);
    file = fopen("notes", "r");
    show(fseek(file, 0, 3)), show(fseek(file, -1, SEEK_END)), show(getc(file) - '0');
}
--- console.c
#include <errno.h>
#include <stdio.h>
volatile int verdict;
int putchar(int character) { return character; }
int main(void) { verdict = fseek(stdout, 0, SEEK_SET) && errno == ESPIPE; }
--- plain.c
#include <stdio.h>
int main(void) { return getc(fopen("notes", "r")); }
$ cc -o host random.c && ./host >expected && wc -l <expected
305
$ for target in sim65 c64; do cc65x -t $target -o p random.c && run65 p.elf | diff expected -; done
$ cc65x -t sim65 -o p fails.c && run65 p.elf
-1 Cannot seek
-1 Cannot seek
0 No error
0 No error
-1 Cannot seek
1 Cannot seek
-1 Cannot seek
-1 Invalid argument
0 No error
4 No error
$ cc65x -t sim65 -o p plain.c && map65 p.elf >map && grep -q text/files.c map && ! grep -w -e names -e overruns map
$ cc65x -t nes -o p console.c && run65 --peek verdict p.elf 2>&1 | grep verdict
verdict = $0001 (1)
