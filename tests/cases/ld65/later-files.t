Where the later ld65 writes other bytes than 2.19, CHAIN65_NEWER_CC65 chooses.
--- main.s
        .import __M_LAST__
        .export start
start:  .word __M_LAST__, 0
        .segment "PATCH"
        .byte $aa
--- patch.cfg
MEMORY { M: start = $1000, size = 16, define = yes; }
SEGMENTS { CODE: load = M; PATCH: load = M, type = overwrite, offset = 2; }
--- atari.cfg
MEMORY { M: start = $1000, size = 4, define = yes; N: start = $1004, size = 4; }
SEGMENTS { CODE: load = M; PATCH: load = N; }
FILES { %O: format = atari; }
FORMATS { atari: runad = start; }
--- compare.sh
for newer in 0 1; do CHAIN65_NEWER_CC65=$newer $BUILD/compat/ld65 "$@" && od -An -v -tx1 -w64 a.out; done
$ # A patch does not lower the end of its area.
$ $BUILD/compat/ca65 main.s && sh compare.sh -C patch.cfg main.o
 03 10 aa 00
 04 10 aa 00
$ # So does a later cc65's being installed.
$ mkdir -p home/asminc; touch home/asminc/{cpu,longbranch}.mac; CC65_HOME=home sh compare.sh -C patch.cfg main.o | uniq
 04 10 aa 00
$ # Areas that touch are one block of an Atari file, unless code is to run between them.
$ sh compare.sh -C atari.cfg main.o; sed 's/runad/initad = M: start, &/' atari.cfg >init.cfg; sh compare.sh -C init.cfg main.o | uniq
 ff ff 00 10 03 10 04 10 00 00 04 10 04 10 aa e0 02 e1 02 00 10
 ff ff 00 10 04 10 04 10 00 00 aa e0 02 e1 02 00 10
 ff ff 00 10 03 10 04 10 00 00 e2 02 e3 02 00 10 04 10 04 10 aa e0 02 e1 02 00 10
--- local.s
        .macro wait
        .local again
again:  bne again
        .endmacro
        wait
$ ca65 -g local.s && for newer in 0 1; do CHAIN65_NEWER_CC65=$newer $BUILD/compat/ld65 -t none -Ln labels local.o && grep LOCAL labels; done
al 001000 .LOCAL-MACRO_SYMBOL-0000
al 001000 .LOCAL_MACRO_SYMBOL_0000
