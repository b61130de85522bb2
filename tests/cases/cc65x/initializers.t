Initialisers put the same bytes in static and automatic storage, and constants are what the running
program would compute. A program exits with the line of the first check that fails.
--- main.c
#define CHECK(condition) if (!(condition)) return __LINE__
#define BOTH(declaration, bytes, ...)                                                              \
    { static declaration = __VA_ARGS__; CHECK(holds(&x, sizeof x, bytes, sizeof bytes - 1)); }     \
    { declaration = __VA_ARGS__; CHECK(holds(&x, sizeof x, bytes, sizeof bytes - 1)); }

static int holds(const void *object, unsigned size, const char *bytes, unsigned count) {
    for (unsigned i = 0; i < count; i++)
        if (((const char *)object)[i] != bytes[i])
            return 0;
    return size == count;
}

struct pair { u8 a, b; };
struct bits { unsigned a : 3; int b : 7; long c : 20; _Bool d : 1; };
struct nest { u8 first; union { int word; char text[3]; }; struct pair pairs[2]; };
u8 table[300];
u8 halves[] = {(u8)(unsigned)&table[299], (unsigned)(table + 299) >> 8};
const int five = 5;
int eleven = 2 * five + 1, *literal = (int[]){7, 8} + 1, distance = &table[9] - table;
struct { u8 count; char rest[]; } flexible = {3, "abc"};

int main(void) {
    BOTH(u8 x[][2], "\1\11\3\0\0\0\4\0\5\0", {1, 2, 3, [3] = {4}, 5, [0][1] = 9})
    BOTH(u8 x[6], "\0\7\7\7\10\0", {[1 ... 3] = 7, 8})
    BOTH(struct bits x, "\xf9\x1f\0\x40", {1, -1, .d = 5, .c = 7})
    BOTH(struct nest x, "\0xyz\1\0\0\0", {.word = 1, .text = "xy", .text[2] = 'z', 1})
    BOTH(struct nest x, "\1\2\0\0\5\0\0\0", {1, 2, 3, 4, .pairs[0] = {5}})
    BOTH(struct pair x, "\0\2", (struct pair){.b = 2})
    BOTH(char x[2][2], "a\0bc", {"a", {"bc"}})
    BOTH(int x[], "\xe9\0\0\0", L"é")
    BOTH(float x, "\xab\xaa\xaa\x3e", 1.0 / 3)
    CHECK(halves[0] + halves[1] * 256u == (unsigned)&table[299]);
    CHECK(eleven == 11 && *literal == 8 && distance == 9 && flexible.rest[2] == 'c');

    volatile struct { unsigned long wide : 20; unsigned narrow : 3; } field = {0xfffff, 0};
    CHECK(field.wide + 1 == 0 && field.wide + 1L == 0x100000 && field.wide == -1);
    CHECK(field.narrow - 1 < 0 && (field.narrow = 9) == 1);
    int count = 0;
    CHECK((++count ?: 9) == 1 && count == 1 && ({ int twice = count * 2; twice + 1; }) == 3);
    return 0;
}
$ for level in -O0 -O2; do cc65x -t sim65 -Wno-overflow $level -o out main.c && run65 out.elf || exit; done
