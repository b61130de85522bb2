Each byte, divided by each constant, gives the quotient and the remainder that counting does.
--- main.s
n       .zvar u8
times   .zvar u8
left    .zvar u8

main    .proc
        .repeat 253, i
        jsr .ident(.sprintf("by%d", i + 3))
        jne @end
        .endrepeat
@end:   .endproc

        .macro check name, divisor
name    .proc returns:az
        lda #0
        sta n
        sta times
        sta left
        .loop
        .when [n] / divisor != [times] || [n] .mod divisor != [left]
        lda #divisor
        rts
        .endwhen
        inc left
        .when [left] == divisor
        inc times
        .let [left] = 0
        .endwhen
        inc n
        .until eq
        lda #0
        .endproc
        .endmacro

        .repeat 253, i
        check .ident(.sprintf("by%d", i + 3)), (i + 3)
        .endrepeat
$ as65 -o main.o main.s && ld65x -t sim65 -o out main.o && run65 out.elf 2>summary
