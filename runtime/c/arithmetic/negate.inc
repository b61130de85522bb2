; Negates a number of `size` bytes in memory. It changes A.
        .macro negate number, size
        sec
        .repeat size, i
        lda #0
        sbc number+i
        sta number+i
        .endrepeat
        .endmacro
