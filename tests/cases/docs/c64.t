The C64 example builds with its own Makefile and no warning, and runs under the Open ROMs.
$ cp "$ROOT"/examples/c64/{Makefile,*.s} . && make -s
$ c64_run rings.prg --frames=20 | uniq -c
     24 ########################################
      1              PRESS ANY KEY
$ diff <(c64_run rings.prg --frames=20 --screen=colours | sed -n 1,24p) <(awk 'BEGIN {
>     for (row = -12; row < 12; row++) for (column = -20; column < 20; column++)
>         printf "%x%s", int((int(row * row / 4) + int(column * column / 4)) / 8) % 16,
>             column == 19 ? "\n" : "" }')
$ # The handler paints five stripes of eight lines, and the bar goes down and comes back up.
> for frame in 101 111 261; do c64_run rings.prg --frames=$frame --screen=border; done
line 0: 6
line 145: 9
line 153: 8
line 161: 7
line 169: 8
line 177: 9
line 185: 6
line 0: 6
line 156: 9
...
line 0: 6
line 116: 9
...
$ # A key ends it, with the border as it was, and BASIC has its program and its interrupt back.
> printf '%s\n' '1010 " list\nprint \"alive\"\n"' >keys &&
>     c64_run rings.prg --input=keys --screen=border && c64_run rings.prg --input=keys
line 0: 6
THE BAR MOVED FOR 1005 FRAMES.
READY.
LIST
10 SYS2061
READY.
PRINT "ALIVE"
ALIVE
READY.
$ printf '%s\n' '300 " run\n"' '351 " "' >keys && c64_run rings.prg --input=keys
THE BAR MOVED FOR 41 FRAMES.
READY.
$ cp rings.prg.elf out.elf && map '[.units[] | select(.kind == "temporary")] | {declared: map(.size) | add,
>     used: [.[] | range(.address; .address + .size)] | unique | length}'
{"declared":11,"used":5}
$ { echo ' .import print_number, print'; echo 'main .proc'
>     printf ' print_number (%s)\n print (space)\n' 0 9 10 256 9999 10000 65535
>     printf '%s\n' ' .endproc' 'space .asciiz " "'; } >numbers.s &&
>     build -t c64 numbers.s print.o && c64_run out | grep -A 1 ^RUN
RUN
0 9 10 256 9999 10000 65535
