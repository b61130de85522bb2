Temporaries and calls stay right around code for another CPU. The 6502DTV's is used here, because
sim65 can run what that shares with the 6502.
--- main.s
        .export main
main    .proc
kept    .ztemp 1
        .let [kept] = 1
        jsr foreign
        clc
        adc kept
        sta kept
        jsr crowd
        lda kept
        jsr mixed
        adc kept
        .endproc

        .pdtv
foreign .proc
own     .ztemp 1
        lda #4
        sta own
        sta 4
        jsr crowd
        jsr inner
        jsr loose
        lda own
        clc
        adc 4
        .endproc

inner   .proc
own     .ztemp 1
        ldx #99
        stx own
        beq @end
        rts
@end
        .endproc

        rts
loose   nop
        .p02
        jmp crowd

; Its loop is closed by a branch that the linker does not understand.
mixed   .proc
count   .ztemp 1
        ldx #3
        stx count
@again  dec count
        php
        jsr crowd
        plp
        .pdtv
        bne @again
        .p02
        lda #16
        clc
        .endproc

crowd   .proc
all     .ztemp 8
        ldx #7
        lda #99
@next   sta all,x
        dex
        bpl @next
        .endproc
$ for options in '' -O --lint; do run $options main.s; done
exit 25
exit 25
ld65x: the stack depth is unbounded: code for another CPU does not show its calls and pushes (main.s:18)
exit 25
$ map65 --why foreign.own out.elf | tail -n 1
It shares with nothing: its code is for a CPU of which the analysis knows nothing (main.s:19).
$ map65 --calls out.elf | grep -o 'data that runs\|code for another CPU' | uniq
code for another CPU
$ run65 out.elf |& sed -n 1p
main.s:5:9: error: this leads to code for another CPU at foreign
[125]
--- timed.s
        .export main
main    .proc
        .cycles 0, 100
        .p816
        xce
        .p02
        .endcycles
        .endproc
$ build -t sim65 timed.s |& headlines
timed.s:5: error: cannot count cycles: this is code for another CPU, whose timing is not known
[1]
