An array of structs is split into an array for each byte, and its pointers become indexes, unless the
program could tell.
--- pool.c
typedef struct Shot { struct Shot *next; int x; u8 life; } Shot;
static Shot shots[60], *flying;
volatile u8 count = 50;

int main(void) {
    for (Shot *s = shots; s < shots + count; s++) {
        s->x = (s - shots) * 100;
        s->life = s->x % 3;
        s->next = flying;
        flying = s;
    }
    for (Shot **link = &flying; *link;)
        if ((*link)->life)
            link = &(*link)->next;
        else
            *link = (*link)->next;
    int total = 0;
#ifdef PEEK
    total = ((u8 *)shots)[count + 2] - (u8)1000;
#endif
#ifdef NUMBER
    total = (unsigned)&shots[count] % 5 - (unsigned)shots % 5;
#endif
    for (Shot *s = flying; s; s = s->next)
        total += s->x / 100;
    return total - 817;
}
--- local.c
volatile u8 count = 9;

int main(void) {
    int squares[10];
    for (int i = 0; i <= count; i++)
        squares[i] = i * i * 10;
    return squares[count] - squares[count - 1] - (squares[3] >> count % 8 & 1);
}
$ cc65x -t sim65 -o local local.c && map65 --listing local.elf | grep -o 'squares\.b.' | sort -u | xargs; run65 local.elf
squares.b0 squares.b1
[169]
$ cc65x -t sim65 -o pool pool.c && run65 pool.elf && nm pool.elf | grep -o 'shots.*' | xargs
shots.b0 shots.b2 shots.b3 shots.b4
$ map65 --listing pool.elf | grep -c '),y'
0
[1]
$ for how in -DPEEK -DNUMBER -O0; do
>   cc65x -t sim65 $how -o pool pool.c && run65 pool.elf && nm pool.elf | grep -o 'shots.*'
> done
shots
shots
shots
$ BIN=$(dirname "$(command -v cc65x)") "$ROOT/tests/c/pools/run" 1 8
Seeds 1 to 8: 0 failures
