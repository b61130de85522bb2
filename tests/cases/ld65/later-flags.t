The flags that ld65 gained after 2.19, the version line, and where cc65's files are sought.
--- main.s
        .byte 1
--- aligned.s
        .align 4
        .byte 2
--- plain.cfg
MEMORY { M: start = $1000, size = 16; }
SEGMENTS { CODE: load = M, align = 4; }
$ PATH=$BUILD/compat:$PATH; ca65 main.s && ca65 aligned.s && { ld65 --version; ld65 -V; ar65 V; ar65 --version; } 2>&1 >/dev/null | sed 's/ [0-9.]*$//'
ld65 V2.19 - chain65
ld65 V2.19 - chain65
ar65 V2.19 - chain65
ar65 V2.19 - chain65
$ PATH=$BUILD/compat:$PATH; ld65 --color off --no-utf8 --warnings-as-errors -C plain.cfg main.o aligned.o && hex a.out
01 00 00 00 02
$ PATH=$BUILD/compat:$PATH; ld65 --warn-align-waste -C plain.cfg main.o aligned.o
ld65x: warning: aligning the piece of CODE in aligned.o wastes 3 bytes [-Walign-waste]
$ PATH=$BUILD/compat:$PATH; ld65 --warn-align-waste --warnings-as-errors -C plain.cfg -o none main.o aligned.o || ls none*
ld65x: error: aligning the piece of CODE in aligned.o wastes 3 bytes [-Walign-waste]
ls: cannot access 'none*': No such file or directory
[2]
$ # Only the warnings that ld65 has too become errors.
$ PATH=$BUILD/compat:$PATH; sed 's/4; }/4; MORE: load = M; }/' plain.cfg >more.cfg; ld65 --warnings-as-errors -C more.cfg main.o
more.cfg:2:39: error: the program has no segment MORE, which is not optional [-Wmissing-segment]
    2 | SEGMENTS { CODE: load = M, align = 4; MORE: load = M; }
      |                                       ^
[1]
$ PATH=$BUILD/compat:$PATH; echo mine >out.elf; ld65 --warnings-as-errors -C plain.cfg -o out main.o 2>&1 | grep -c 'warning: .*foreign-file'; hex out
1
01
$ for when in on off auto; do ld65x --color $when missing.o 2>&1 | grep -c $'\e'; done; ld65x --color red main.o
1
0
0
ld65x: error: --color takes on, off or auto, not 'red'
...
[2]
$ # The files are those of the first real cc65 on PATH, whether it is a checkout or installed.
$ mkdir -p checkout/{bin,asminc,cfg} prefix/{bin,share/cc65/{asminc,cfg}}; touch {checkout,prefix}/bin/ca65
> sed 's/$1000/$1001/' plain.cfg >checkout/cfg/none.cfg; sed 's/$1000/$1002/' plain.cfg >prefix/share/cc65/cfg/none.cfg
> for first in checkout prefix nothing; do PATH=$BUILD/compat:$PWD/$first/bin:$PATH ld65 -t none main.o 2>/dev/null && hex a.out; done
00 00 00 01
00 00 01
01
--- cheap.s
        .proc one
        nop
        .endproc
@again: bne @again
$ # ca65 gives this label no owner.
$ ca65 -g cheap.s && ld65x -C plain.cfg --dbgfile debug cheap.o && hex a.out && debug_meaning debug | grep '^sym\|FAULT'
ea d0 fe
sym cheap.o/@again addrsize=absolute size=2 val=0x1001 type=lab CODE -
sym cheap.o/one addrsize=absolute size=1 val=0x1000 type=lab CODE -
