C may call through a structure that also points to variables of assembly.
--- main.c
extern u8 lives, bombs;
void add_life(void);
static void add_bomb(void) { bombs += 2; }

static const struct item {
    void (*take)(void);
    u8 *count;
    const char *name;
} ITEMS[] = {{add_life, &lives, "life"}, {add_bomb, &bombs, "bomb"}};
const struct item *volatile last;

int main(void) {
    u8 sum = 0;
    for (const struct item *item = ITEMS; item < ITEMS + 2; item++) {
        *item->count = 10;
        item->take();
        last = item;
        sum += *item->count;
    }
    return sum;
}
--- counts.s
        .export lives, bombs
lives   .var u8
        .section in BSS
bombs   .res 1
        .ends
add_life .proc returns:none exported
        inc lives
        .endproc
$ cc65x -t sim65 -o out main.c counts.s && run65 out.elf
[23]
