A statement changes only its target. What visible code reads later survives it, and unknown code costs
nothing unless a value can have been loaded for nothing else.
--- main.s
        .import show, show_all
        .section
count   .byte 1
total   .word 250
        .ends
main    .proc
        lda #$11
        ldx #$22
        ldy #$33
        .when [count] == 1 && [total] < 300
        .let [total] = [total] * 3 + [count]
        .endwhen
        jsr show_all
        sec
        .let [count] = [count] + 5
        .when [total] > 9
        lda #0
        adc #6
        show (a)
        .endwhen
        ; Across a call and its return, and through an indirect jump.
        lda #$44
        bump ()
        show (a)
        lda #$55
        .let word[$80] = tail
        jmp ($80)
        .endproc
bump    .proc returns:none
        .let [count] = [count] + 3
        .endproc
tail    .proc
        show (a)
        ; A condition leaves N and Z to the next test.
        ldx #0
        .when [count] == 1
        show (1)
        .elsewhen eq
        show (2)
        .endwhen
        .endproc
$ run_showing -Wno-address-taken main.s
11 22 33 07 44 55 02
--- dispatch.s
        .import show
        .macro try keeps
        .local first, second, done
        ldx #$22
        ldy #$33
        lda #1
        cmp #1
        .dispatch first, second
first   brk
second  .if keeps & 8
        bne first
        bcc first
        .endif
        .repeat 3, i
        .if keeps & (1 << i)
        .mid(i, 1, {sta stx sty}) seen+i
        .endif
        .endrepeat
        lda #0
        tax
        tay
        .repeat 3, i
        .if keeps & (1 << i)
        show ([seen+i])
        .endif
        .endrepeat
        .endmacro
        .section
seen    .res 3
        .ends
main    .proc
        try 1
        try 2
        try 3
        try 7
        try 15
        .endproc
$ run_showing dispatch.s; sed '1i .setcpu "65c02"' dispatch.s >cmos.s && run_showing cmos.s
01 22 01 22 01 22 33 01 22 33
01 22 01 22 01 22 33 01 22 33
$ # Unknown code: nothing is saved for it, but for the value that nothing else reads.
> build_lines 'main .proc' ' lda #7' ' sta $11' ' .let [$10] = [$10] + 3' ' jmp $ffd2' ' .endproc'
> build_lines 'main .proc' ' lda #7' ' .let [$10] = [$10] + 3' ' jmp $ffd2' ' .endproc'
a9 07 85 11 a5 10 18 69 03 85 10 4c d2 ff
a9 07 a5 10 18 69 03 85 10 a9 07 4c d2 ff
$ # A push that is only pulled again reads nothing.
> build_lines 'main .proc' ' .let [$10] = [$10] + 3' ' php' ' pha' ' pla' ' plp' ' .endproc'
a5 10 18 69 03 85 10 08 48 68 28 60
$ # A free index register stands in for A.
> build_lines 'main .proc 8:a returns:a' ' .let [$10] = 5' ' .let [$11] = [$11] + 3' ' .endproc'
a2 05 86 10 aa a5 11 18 69 03 85 11 8a 60
--- flags.s
        .section
count   .byte 3
        .ends
main    .proc
@again  .let [count] = [count] - 1
        bne @again                      ; error
        .let a = [count]
        php
        ldx #1
        plp
        .return eq                      ; error
        step ()
        .return ne && x == 1            ; error
        .let [count] = 1
        lda count
        beq @again
        .let [count] = 2
        bcs @again
        .endproc
step    .proc
        .let x = x + 1
        .endproc
$ complaints -k 'the .let is here' -k "'.when TARGET == 0'" build flags.s | sort -t : -k 2n
flags.s:6: error
flags.s:11: error
flags.s:13: error
[1]
$ build_lines 'main .proc returns:n' ' .let a = [$10] & $80' ' .endproc' 2>&1 | headlines
main.s:1: error: 'main' returns N after a .let, and could mean its result or what went before
[1]
--- skipped.s
loud    .proc naked
        lda #5
        .byte $2c
        .endproc then quiet
quiet   .proc
        lda #0
        .let a = a + 3
        .endproc
main    .proc
        jsr loud
        .endproc
$ # The load after a skip may not happen, so it tells nothing of A.
> build -t sim65 skipped.s && sim65 out
[8]
$ # A number for a vector is loaded whole, so that the linker can follow it.
> build_lines 'main .proc' ' ldy #$25' ' sty $11' ' .let word[$12] = $2426' ' ldy #0' ' .endproc' | grep -c ' 26 .* 24 '
1
