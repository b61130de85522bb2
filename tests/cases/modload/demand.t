On a C64, modules in C and in assembly are fetched from the drive when they are called, and the oldest
gives way when there is no room. run65 names their routines.
--- maths.c
#include <chain65.h>
MODULE(maths);
MODULE_PROPERTY(maths, type loadable);
MODULE_PROPERTY(maths, discardable);
MODULE_PROPERTY(maths, on_load prepare);
static unsigned char squares[16];
static volatile char ballast[17000];
EXPORTED void prepare(void) {
    for (unsigned char i = 0; i < 16; i++)
        squares[i] = i * i;
    ballast[0] = 1;
}
EXPORTED int mix(int first, char second, long third) { return first + squares[second] + (third >> 16); }
--- big.s
        .module ALIAS
        .moduleprop type loadable
        .moduleprop discardable
twice   .proc 8:a:number returns:a exported
        jsr inner
        sta ballast
        .endproc
inner   .proc
        cmp #99
        beq @jam
        asl
        rts
@jam    .byte 2
        .endproc
        .section
ballast .res 8000
        .ends
        .endmodule
--- main.c
#include <modload.h>
#include <stdio.h>
MODULE(game);
int mix(int, char, long) FROM_MODULE(maths, mix);
char one(char) FROM_MODULE(big_one, twice);
char two(char) FROM_MODULE(Two, twice);
void fetch(const char *alias) { printf("[%d]", modload_c64_fetch(alias)); }
static void show(int result) {
    printf("%d:%d%d%d\n", result, !!modload_find(MODULE_NAME(maths)), !!modload_find(MODULE_NAME(big_one)),
           !!modload_find(MODULE_NAME(Two)));
}
void start(void);
int main(void) {
    start();
    modload_verify();
    modload_allow_packed();
    MODLOAD_ON_DEMAND(fetch);
    show(mix(1000, 9, 0x50000));
    show(one(4));
    show(two(5));
    show(mix(1, 2, 0));
    show(modload_drop(MODULE_NAME(maths)));
    show(modload_drop(MODULE_NAME(maths)));
    return two(LAST);
}
--- start.s
        .modload
start   .proc exported
        modload.init ($3800, $a000, $50, $60)
        .endproc
$ . "$ROOT/tests/modules/helpers.sh"
> for name in big_one Two; do sed s/ALIAS/$name/ big.s >$name.s && module $name $name.s && mv $name.o65 $name && as65 -o lib-$name.o $name.inc; done
> cc65x -c maths.c && ld65x --module --crunch -o maths maths.o && lib65 --interface -o maths.inc maths.o && as65 -o lib-maths.o maths.inc
> cc65x -t c64 -DLAST=0 -o game main.c start.s lib-*.o && run65 --profile cycles game 2>/dev/null
[0]1086:100
[0]8:110
[0]10:011
[0]5:101
0:001
3:001
$ map65 --html --profile cycles game.elf | grep -Eo '(big_one|Two)\.inner' | sort -u | xargs
Two.inner big_one.inner
$ grep -Eo '\<(prepare|mix)$' cycles | sort -u | xargs
mix prepare
$ cc65x -t c64 -DLAST=99 -o game main.c start.s lib-*.o && run65 game 2>&1 | grep -Eo "(in|from) '[^']*'" | head -n 3
in 'Two.inner'
from 'Two.twice'
from 'main'
[125]
$ # With the lines of the module's source, there and in a trace and a profile.
> run65 game 2>&1 | grep -Eo '^Two.s:[0-9]+:[0-9]+: [a-z]+'; run65 --trace game 2>/dev/null | tail -n 2 | awk '{ print $3, $NF }'
> awk '$1 ~ /^fn=/ { if ($2 == "Two.inner") name = $1; is_in = $0 == name } is_in && /^[0-9]/ { print $1 }' cycles | xargs
Two.s:13:9: error
Two.s:5:9: note
Two.inner Two.s:10
Two.inner Two.s:13
9 10 11 12
$ map65 maths | grep -c 'Packed to\|Checksum *right'
2
