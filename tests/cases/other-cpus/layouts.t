Procs, sections and temporaries in a layout of 24 bits.
--- far.cfg
MEMORY {
    ZP:   start = 0, size = $100, file = "";
    RAM:  start = $7e2001, size = $1dfff, file = "";
    LOW:  start = $808000, size = $20, type = ro;
    HIGH: start = $c1fff8, size = $9000, type = ro;
}
SEGMENTS {
    ZEROPAGE: load = ZP, type = zp;
    BSS:      load = RAM, type = bss;
    CODE:     load = LOW, type = ro;
    UPPER:    load = HIGH, type = ro;
}
--- main.s
        .p816
        .segment "UPPER": far
        .section in BSS
buffer  .res 5
        .ends
        .section root at $c20010
mark    .byte $aa
        .ends
        .section root at $7f0000
saved   .res 2
        .ends
long    .proc : far in:UPPER
wide    .temp 4 align 4
small   .temp 1
        sta f:wide
        sta f:small
        sta buffer
        .endproc
short   .proc : far in:UPPER
        nop
        .endproc
        .code
main    .proc
count   .ztemp 1
        sta count
        jsl long
        jsl short
        jsr helper
        .endproc
helper  .proc
        .endproc
$ # A proc that would cross into the next bank begins there, and a shorter one takes the gap.
$ as65 main.s && ld65x -C far.cfg --entry main -Ln labels --dbgfile debug main.o && hex a.out
85 00 22 00 00 c2 22 f8 ff c1 20 0e 80 60 60 ea
6b 00 00 00 00 00 00 8f 08 20 7e 8f 06 20 7e 8d
01 20 6b 00 00 00 00 aa
$ map65 a.out.elf | grep '^  .*\$' | awk '{ print $1, $2, $3, $4 }'
ZP $0000-$00FF 256 1
RAM $7E2001-$7FFFFF 122879 12
LOW $808000-$80801F 32 15
HIGH $C1FFF8-$C28FF7 36864 15
$0000 1 temporary main.count
$7E2001 5 section buffer
$7E2006 1 temporary long.small
$7E2008 4 temporary long.wide
$7F0000 2 section saved
$808000 14 proc main
$80800E 1 proc helper
$C1FFF8 2 proc short
$C20000 12 proc long
$C20010 1 section mark
$ sort labels; map65 --labels vice a.out.elf | grep -c '^al [7C8]'; debug_meaning debug | grep 'addrsize=far\|FAULT' | sort
al 000000 .main.count
al 7E2001 .buffer
al 7E2006 .long.small
al 7E2008 .long.wide
al 7F0000 .saved
al 808000 .main
al 80800E .helper
al C1FFF8 .short
al C20000 .long
al C20010 .mark
9
seg name=UPPER start=0xC1FFF8 size=0x0014 addrsize=far type=ro oname=a.out ooffs=15
seg name=mark start=0xC20010 size=0x0001 addrsize=far type=rw oname=a.out ooffs=39
seg name=saved start=0x7F0000 size=0x0002 addrsize=far type=rw
sym main.o/long addrsize=far size=12 val=0xC20000 type=lab UPPER -
sym main.o/mark addrsize=far size=1 val=0xC20010 type=lab mark -
sym main.o/saved addrsize=far size=2 val=0x7F0000 type=lab saved -
sym main.o/short addrsize=far size=2 val=0xC1FFF8 type=lab UPPER -
$ map65 --json a.out.elf | grep '"memory"'
  "memory": {"used": 42, "size": 159775},
--- wrong.s
        .p816
near    .proc root
        jsr upper
        jsr .loword(upper)
        jsr next
        jmp ram
        .endproc
upper   .proc in:UPPER
        .endproc
next    .proc at:$c28005
        .endproc
ram     .proc at:$7e2001 in:BSS
        .endproc
across  .proc root at:$c1fffe
        lda f:0
        .endproc
$ as65 wrong.s && ld65x -Wno-discarded-data -C far.cfg wrong.o |& headlines
wrong.s:3: warning: this stays in its bank and leads to $80FFF8, but 'upper' is at $C1FFF8 [-Wcross-bank]
wrong.s:5: error: this stays in its bank and leads to $808005, but 'next' is at $C28005 [-Wcross-bank]
wrong.s:14: error: 'across' at $C1FFFE runs past the end of its bank
[1]
$ printf ' %s\n' '.section at $10000' .ends >high.s; as65 high.s |& headlines
high.s:1: error: the address must be from 0 to 65535, not 65536
[1]
$ # Where the flow is unknown, a contract does not say that there is no way back.
$ ld65x -C far.cfg --entry main main.o && map65 --contract short a.out.elf | grep -o 'not return\|may do more'
may do more
