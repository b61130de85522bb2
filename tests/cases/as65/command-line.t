Options, and mistakes in them.
--- src/a.b.s
        .byte ONE, TWO, THREE, NONE, "aZ", .defined(__C64__)
$ as65 -g -DONE=1 -D 'TWO=$20' -DTHREE=0x30 -D NONE src/a.b.s && ld65x -o out src/a.b.o && hex out
01 20 30 00 61 5a 00
$ as65 -t c64 -DONE=%11 -DTWO=-1 -DTHREE=010 -DNONE -o c.o src/a.b.s && ld65x -o out c.o && hex out
03 ff 08 00 41 da 01
$ as65 --version; as65 --help | sed -n 1p
as65 (chain65) 0.1.0
Usage: as65 [OPTION]... SOURCE
$ as65
as65: error: no source file
as65: note: 'as65 --help' lists the options
[2]
$ as65 one.s two.s
as65: error: more than one source file
as65: note: 'as65 --help' lists the options
[2]
$ for option in -q --bogus -o; do as65 a.s $option; done |& grep error
as65: error: unknown option '-q'
as65: error: unknown option '--bogus'
as65: error: option '-o' needs an argument
[2]
$ for option in --cpu=z80 -tzx81 --syntax=acme -D1=2 -DA=zz -Wno-such --feature=none --list-bytes=-1; do
>     as65 $option a.s |& grep error
> done
as65: error: 'z80' is not a CPU: 6502, 6502x, 65sc02, 65c02, w65c02, 65816, 6502dtv, huc6280, m740, 65ce02, 4510, 45gs02, sweet16 or none
as65: error: 'zx81' is not a target; as65(1) lists them
as65: error: 'acme' is not a syntax: native or ca65
as65: error: '1=2' is not NAME or NAME=NUMBER
as65: error: 'A=zz' is not NAME or NAME=NUMBER
as65: error: 'no-such' is not the name of a warning
as65: error: 'none' is not a supported feature
as65: error: '-1' is not a number of bytes
[2]
$ as65 missing.s
as65: error: cannot read 'missing.s': No such file or directory
[1]
$ as65 -DONE -DONE src/a.b.s |& head -n 2
as65: error: 'ONE' is already defined
as65: note: the command line defines it
[1]
--- later.s
        jsr elsewhere
        phx
$ as65 -U --cpu 65C02 later.s && nm later.o
         U elsewhere
--- warn.s
        .warning "mind the gap"
$ for option in -Wno-user -W0 -Werror --warnings-as-errors -W1; do as65 $option warn.s |& headlines; echo "$option ${PIPESTATUS[0]}"; done
-Wno-user 0
-W0 0
warn.s:1: error: mind the gap [-Wuser]
-Werror 1
warn.s:1: error: mind the gap [-Wuser]
--warnings-as-errors 1
warn.s:1: warning: mind the gap [-Wuser]
-W1 0
--- escapes.s
        .byte "\n"
$ as65 --feature string_escapes escapes.s && ld65x -o out escapes.o && hex out
0a
$ as65 --help | grep -oE -- '--[a-z-]+' | while read -r option; do
>     grep -qF -- "Fl ${option#-}" "$ROOT/man/as65.1" || echo "$option is not in the manual"
> done
