What cc65 gained after 2.19, and the places where the two conflict. The later bytes are those that
the commit named in chain65-ca65(7) gives.
--- lib.sh
# bytes [OPTION...] SOURCE: prints the program, or the line of the first error.
bytes() {
    if { as65 --syntax ca65 -o p.o "$@" && ld65x -C "$ROOT/tests/cases/ca65/plain.cfg" -o out p.o; } 2>log
    then hex out | xargs
    else grep -m 1 -oE '^[^ :]+:[0-9]+' log
    fi
}
later() { CHAIN65_NEWER_CC65=1 bytes "$@"; }
both() { bytes "$@" && later "$@"; }
--- widths.s
far_off := table + $224
        lda table & $ff
        lda $ff & far_off
        lda far_off & $fff
low = table & $7f
        lda low
near = 3
        .scope inner
        .endscope
        lda inner::near
inner::near = 4
table:  .word .version
        .byte .ismnemonic(adc), .defined(CPU_6502)
$ . ./lib.sh && both widths.s
ad 0e 00 ad 32 00 ad 32 02 ad 0e 00 a5 04 20 03 00 00
a5 0c a5 30 ad 30 02 a5 0c ad 04 00 13 02 01 01
$ like_ca65 widths.s
18 bytes agree
--- text.s
        .feature string_escapes
        .define word "\x41a"
        .byte "Aa", word, .concat(word), .strat(word, 0), .xmatch(word, "Aa")
        .asciiz "a\x61"
$ . ./lib.sh && both -t c64 text.s
c1 41 c1 41 c1 41 c1 01 41 41 00
c1 41 41 41 41 41 c1 01 41 61 00
--- escapes.s
        .feature string_escapes
        .byte "\a\b\e\f\v\?\X41", '\n', '\x42', '\\'
$ # What 2.19 refuses is assembled as the later one would, with no variable.
> . ./lib.sh && bytes escapes.s
07 08 1b 0c 0b 3f 41 0a 42 5c
--- unnamed.s
@:      dex
        bne @-
        beq @>
        bcc :<
        bcs :>>
@ :     bmi @<<
:       bpl @+
@:      rts
$ . ./lib.sh && bytes unnamed.s
ca d0 fd f0 04 90 f9 b0 02 30 f5 10 00 60
--- ahead.s
box::width = 7
box::lid::depth = 9
        lda box::start
        .proc box
start:  lda #width
        .scope lid
        lda #depth
        .endscope
        .endproc
        .byte .sizeof(box), unopened::value
unopened::value = 5
$ . ./lib.sh && bytes -g ahead.s
ad 03 10 a9 07 a9 09 04 05
--- locals.s
        .macpack generic
count   .set 1
@spin:  bne @spin
next:   nop
count   .set 2
@spin:  bgt @spin
        bne @spin
        .macro prepare
        .define finish .endmacro
        .endmacro
$ . ./lib.sh && bytes locals.s
d0 fe ea f0 02 b0 fc d0 fa
--- names.s
        .word CPU_NONE, CPU_6502X, CPU_6502DTV, CPU_65816, CPU_HUC6280, CPU_45GS02, CPU_W65C02
        .word CPU_ISET_65SC02, CPU_ISET_M740, CPU_ISET_65CE02, .cpu
$ . ./lib.sh && bytes --cpu 65c02 names.s
01 00 06 00 0a 00 52 00 32 01 22 2c 32 10 10 00 00 02 00 20 32 00
--- own-names.s
        .ifndef CPU_65C02
        lda CPU_6502
        .endif
CPU_6502 = 1
        .scope
        .macpack cpu
        .byte CPU_ISET_65C02
        .endscope
$ like_ca65 own-names.s && . ./lib.sh && later own-names.s
4 bytes agree
own-names.s:4
--- two.inc
        .byte 2
--- four.inc
        .byte 4
--- within.s
        .macro some
        .byte 1
        .include "two.inc"
        .byte 3
        .include "four.inc"
        .endmacro
        some
        .repeat 2
        .include "two.inc"
        .byte 5
        .endrepeat
$ like_ca65 within.s && . ./lib.sh && later within.s
8 bytes agree
01 02 03 04 02 05 02 05
--- dotted.s
        .feature leading_dot_in_identifiers
.cap:   bne .cap
.pdtv = 3
        lda #.pdtv
--- capable.s
        .feature leading_dot_in_identifiers
        .pwc02
        .byte .cap(CPU_HAS_STZ)
$ like_ca65 dotted.s && . ./lib.sh && bytes capable.s
4 bytes agree
01
--- sweet.s
        .setcpu "sweet16"
        .repeat 2, n
        ld @n
        .endrepeat
        st @ r3
        ldd @(2 + 2)
$ like_ca65 sweet.s
4 bytes agree
--- pointer.s
        jmp ($12ff)
--- placed.s
        jmp (pointer)
        .res $fc
pointer: .word 0
$ . ./lib.sh && both pointer.s && later --relax-checks pointer.s && later --cpu 65c02 pointer.s &&
>     later placed.s
6c ff 12
pointer.s:1
6c ff 12
6c ff 12
placed.s:1
--- talks.s
        .out "first"
        .warning "second"
@:      bne @-
        .out "third"
$ # Only the run that counts is heard, and a pipe is read once.
> cat talks.s | as65 --syntax ca65 -o p.o /dev/stdin |& grep -oE '^(first|third)|warning: .*' | sort
first
third
warning: second [-Wuser]
--- typo.s
@:      bne @-
        bne @-
        ldz #1
$ complaints as65 --syntax ca65 typo.s
typo.s:3: error
[1]
--- cpu.s
        .word .cpu
--- cc65/asminc/cpu.mac
; The assembler has these names now.
--- cc65/asminc/longbranch.mac
; This would have the branches.
--- cc65/asminc/machine.inc
; And this the machine's addresses.
--- by-path.s
        .word .cpu
        .include "cc65/asminc/machine.inc"
$ # The later include files select it too, however they are found.
> . ./lib.sh && both -t cx16 cpu.s && CC65_HOME=cc65 bytes -t cx16 cpu.s &&
>     CA65_INC=cc65/asminc bytes -t cx16 cpu.s && bytes -I cc65/asminc -t cx16 cpu.s &&
>     bytes -t cx16 by-path.s && CC65_HOME=cc65 bytes -I /usr/share/cc65/asminc -t cx16 cpu.s
1a 00
32 10
32 10
32 10
32 10
32 10
1a 00
--- target.s
        .feature string_escapes
        .word .cpu
        .byte "Aa{", '\x80', '\x90', '\xc1', '\xe1'
        .byte .defined(__AGAT__), .defined(__ATARI7800__), .defined(__KIM1__), .defined(__CBM__)
        .byte .defined(__MEGA65__), .defined(__RP6502__), .defined(__SYM1__)
$ . ./lib.sh && for target in agat atari7800 kim1 mega65 rp6502 sym1; do bytes -t $target target.s; done
02 00 c1 41 5b 1b a0 61 e1 01 00 00 00 00 00 00
02 00 41 61 7b 80 90 c1 e1 00 01 00 00 00 00 00
02 00 41 61 7b 80 90 c1 e1 00 00 01 00 00 00 00
22 2c c1 41 b3 80 90 61 e1 00 00 00 01 01 00 00
32 10 41 61 7b 80 90 c1 e1 00 00 00 00 00 01 00
02 00 41 61 7b 80 90 c1 e1 00 00 00 00 00 00 01
--- padded.s
        nop
        .align 4
        .align 2
$ complaints -k '3 bytes' as65 --syntax ca65 --warn-align-waste --color off --no-utf8 padded.s
padded.s:2: warning
--- fields.s
        .struct Outer
tag     .byte
pair    .struct Inner
both    .word
        .endstruct
either  .union
small   .byte
large   .dword
        .endunion
        .endstruct
        .byte .sizeof(Outer::pair), .sizeof(Outer::either)
$ like_ca65 fields.s
2 bytes agree
$ refused_like_ca65 '.struct Pair' 'left' 'right .byte' '.endstruct'
bad.s:2
$ refused_like_ca65 '.macro inner' '.delmacro outer' '.endmacro' '.macro outer' inner nop .endmacro outer
bad.s:2
