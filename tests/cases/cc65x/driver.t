cc65x takes gcc's options, links when it is not told -c, and leaves only what was asked for.
--- main.c
#include <stdint.h>
#include "my part.h"
uint8_t twice(uint8_t value);
int main(void) { return twice(START) + part() + EXTRA; }
--- inc lude/my part.h
#define START 20
int part(void);
--- part.c
int part(void) { return 2; }
--- twice.s
twice   .proc 8:a returns:a exported
        asl
        .endproc
--- made/Makefile
prog: prog.o other.o
--- made/prog.c
int other(void);
int main(void) { return other(); }
--- made/other.c
int other(void) { return 7; }
--- macros.c
__CC65X__ __C64__ __NES__ __65C02__ __OPTIMIZE__ __OPTIMIZE_SIZE__ __SIZEOF_INT__ __GNUC__ __linux__ A B
$ mkdir tmp && TMPDIR=$PWD/tmp cc65x -t sim65 -I 'inc lude' -DEXTRA=3 -o p main.c part.c twice.s && ls -A tmp && ls p* && run65 p.elf
p
p.elf
part.c
[45]
$ TMPDIR=$PWD/tmp cc65x -t sim65 -I 'inc lude' -DEXTRA -o q main.c 2>&1 | grep -c '^main.c:.*undefined'; ls -A tmp
2
$ # An interrupted run cleans up too. This one waits for a source that never comes.
> mkfifo slow.c && { TMPDIR=$PWD/tmp timeout -s INT 0.2 cc65x part.c slow.c; echo $?; ls -A tmp; }
124
$ cc65x -c -O0 -g -std=c99 -Wall -pipe -fwrapv part.c twice.s && lib65 rcs libparts.a part.o twice.o &&
>     cc65x -tsim65 -Os '-Iinc lude' -D EXTRA main.c -L. -lparts -Wl,-m,map && test -s map && run65 a.out
[43]
$ make -s -C made CC=cc65x CFLAGS= LDFLAGS='-t sim65' && run65 made/prog
[7]
$ cc65x -c -I 'inc lude' -DEXTRA -MMD -MP -o made/m.o main.c && cat made/m.d
made/m.o: main.c inc\ lude/my\ part.h
inc\ lude/my\ part.h:
$ cc65x -M -MT '$(X)' -I 'inc lude' main.c | sed 's,/[^ ]*/,/.../,'
$(X): main.c /.../stdint.h inc\ lude/my\ part.h
$ cc65x -E -P -t c64 -DA -DB -UB macros.c && cc65x -E -P -t nes --cpu=65c02 -Os -DA=x - <macros.c
1 1 __NES__ __65C02__ 1 __OPTIMIZE_SIZE__ 2 __GNUC__ __linux__ 1 B
1 __C64__ 1 1 1 1 2 __GNUC__ __linux__ x B
$ # The same program with a byte-order mark and CR LF.
> printf '\xef\xbb\xbf#define N 5\r\nint main(void) {\r\n  return N;\r\n}\r\n' >'d o s.c' && cc65x -t sim65 -o dos 'd o s.c' && run65 dos
[5]
$ for words in '' --frob '-o' '-O9 part.c' '-S part.c' '-c part.o' '-c -o x.o part.c main.c' '-t vax part.c' '-o part.c part.c' gone.c; do
>     cc65x $words >log 2>&1; head -n 1 log
> done
cc65x: error: no input file
cc65x: error: unknown option '--frob'
cc65x: error: option '-o' needs an argument
cc65x: error: '9' is not a level for -O: 0, 2 or s
cc65x: error: the code is only made by the link; 'map65 --listing' shows it then
cc65x: error: 'part.o' is no source, and nothing is being linked; -x c would make it C
cc65x: error: -o names one output, but there are 2 sources
cc65x: error: 'vax' is not a target; chain65-targets(7) lists them
cc65x: error: cannot write 'part.c': it is also an input
cc65x: error: cannot read 'gone.c': No such file or directory
$ cc65x -c -Wshadow -Wno-such part.c && PATH=/nowhere "$BUILD/bin/cc65x" -c part.c
cc65x: warning: there is no warning '-Wshadow'
cc65x: error: cannot run cpp: No such file or directory
[1]
