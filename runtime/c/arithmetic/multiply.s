; Multiplying. The figures name the bits of the operands: __mul16 keeps 16 bits of the product, and
; __mul16x16 all 32. The right operand is best the smaller one. A product's top byte is left in A.
; Routines whose names end in _fast or _table are longer and quicker than the others.
; ld65x/compile/expand/routines.c has the size, the speed and the order of the result of each.

left            .ztemp 2
right           .ztemp 2
product         .ztemp 3
low             .ztemp 1
addend          .ztemp 1

__mul8  .proc 8:addend 8:low returns:a exported
        lda #0
        beq @bit
@add    clc
        adc addend
@double asl addend
@bit    lsr low
        bcs @add
        bne @double
        .endproc

__mul8x8 .proc 8:a 8:addend returns:a exported
result = low
        lsr
        sta low
        lda #0
        ldx #8
@bit    bcc @shift
        clc
        adc addend
@shift  ror
        ror low
        dex
        bne @bit
        .endproc

__mul16x8 .proc 16:left 8:right returns:a exported
result = low
        lda #0
        .endproc then add_16x8

; Adds left * right's low byte to 256 * A.
add_16x8 .proc
        ldx #0
        stx low
        beq @bit
@add    tax
        clc
        lda low
        adc left
        sta low
        txa
        adc left+1
@double asl left
        rol left+1
@bit    lsr right
        bcs @add
        bne @double
        .endproc

__mul16 .proc 16:left 8:right 8:low returns:a exported
result = low
        lda left
        sta addend
        jsr __mul8
        jmp add_16x8
        .endproc

; The whole product has 24 bits.
__mul16x8_24 .proc 16:left 8:a returns:a exported
result  .ztemp 2
        lsr
        sta result
        lda #0
        sta result+1
        ldy #8
@bit    bcc @shift
        tax
        clc
        lda result+1
        adc left
        sta result+1
        txa
        adc left+1
@shift  ror
        ror result+1
        ror result
        dey
        bne @bit
        .endproc

; Each round takes a bit of both bytes of `right`, so there are only 8. It keeps `left`, and the first
; sum never carries out of the top byte.
__mul16x16 .proc 16:left 8:a 8:low returns:a exported
result = product
        lsr
        sta product
        lda #0
        sta product+1
        sta product+2
        ldy #8
@bit    bcc @high
        tax
        clc
        .repeat 2, i
        lda product+1+i
        adc left+i
        sta product+1+i
        .endrepeat
        txa
        adc #0
@high   lsr low
        bcc @shift
        tax
        clc
        lda product+2
        adc left
        sta product+2
        txa
        adc left+1
@shift  ror
        ror product+2
        ror product+1
        ror product
        dey
        bne @bit
        .endproc

; Read as unsigned, a negative operand is 65536 too large.
        .macro correct_for operand, other
        bit operand+1
        bpl :+
        tax
        sec
        lda product+2
        sbc other
        sta product+2
        txa
        sbc other+1
:
        .endmacro

__smul16x16 .proc 16:left 16:xa returns:a exported
result = product
        sta right
        stx right+1
        stx low
        jsr __mul16x16
        .endproc then correct_signs

correct_signs .proc
        correct_for left, right
        correct_for right, left
        .endproc

; Adds `factor` to the bytes of `result` from `place` on, of which the top one is in A.
        .macro add_factor size, place
        .if place < size - 1
        tax
        .endif
        clc
        .repeat size - 1 - place, i
        lda result+place+i
        adc factor+i
        sta result+place+i
        .endrepeat
        .if place < size - 1
        txa
        .endif
        adc factor+size-1-place
        .endmacro

; Horner's rule, with a bit of each byte of `by` in each round.
        .macro multiply_long size
        lda #0
        .repeat size - 1, i
        sta result+i
        .endrepeat
        ldy #8
        bne @add
@bit    asl result
        .repeat size - 2, i
        rol result+1+i
        .endrepeat
        rol
@add    .repeat size, place
        asl by+place
        bcc :+
        add_factor size, place
:
        .endrepeat
        dey
        jne @bit
        .endmacro

factor32        .ztemp 4
by32            .ztemp 4

__mul32x8 .proc 16:factor32 16:factor32+2 8:by32 returns:a exported
factor = factor32
result = product
        lda #0
        .repeat 3, i
        sta product+i
        .endrepeat
        beq @bit
@add    add_factor 4, 0
@double asl factor
        .repeat 3, i
        rol factor+1+i
        .endrepeat
@bit    lsr by32
        bcs @add
        bne @double
        .endproc

__mul32_fast .proc 16:factor32 16:factor32+2 16:by32 16:by32+2 returns:a exported
result = product
        lda by32+1
        bne @wide
        ora by32+2
        ora by32+3
        beq @byte
@wide   lda factor32+1
        bne @both
        ora factor32+2
        ora factor32+3
        bne @both
        ldx factor32
        .repeat 4, i
        lda by32+i
        sta factor32+i
        .endrepeat
        stx by32
@byte   jmp __mul32x8
@both   .endproc then __mul32

__mul32 .proc 16:factor32 16:factor32+2 16:by32 16:by32+2 returns:a exported
factor = factor32
by = by32
result = product
        multiply_long 4
        .endproc

__mul64 .proc 16:factor 16:factor+2 16:factor+4 16:factor+6 16:by 16:by+2 16:by+4 16:by+6 returns:a exported
factor  .ztemp 8
by      .ztemp 8
result  .ztemp 7
        multiply_long 8
        .endproc

__mul8x8_fast .proc 8:a 8:x returns:a exported
result = low
        cpx #6
        bcc @few
        dex                     ; since each adc finds the carry set
        stx addend
        lsr
        sta low
        lda #0
        .repeat 8
        bcc :+
        adc addend
:       ror
        ror low
        .endrepeat
        rts
@few    sta addend
        lda #0
        tay
@add    dex
        bmi @done
        adc addend
        bcc @add
        iny
        clc
        bcc @add
@done   sta low
        tya
        .endproc

; With h = (a + b) / 2, rounded down, h * h - (h - b) * (h - b) is a * b, or b less if a + b is odd.
__mul8x8_table .proc 8:a 8:x returns:a exported
result = low
        .macro subtract_squares
        sbc addend
        bcs :+
        eor #$ff
        adc #1
        sec
:       tay
        lda square_low,x
        sbc square_low,y
        sta low
        lda square_high,x
        sbc square_high,y
        .endmacro
        stx addend
        clc
        adc addend
        ror
        tax
        bcs @odd
        sec
        subtract_squares
        rts
@odd    subtract_squares
        tax
        clc
        lda low
        adc addend
        sta low
        txa
        adc #0
        .endproc

        .rodata
        .section
square_low
        .repeat 256, i
        .byte <(i * i)
        .endrepeat
        .ends

        .section
square_high
        .repeat 256, i
        .byte >(i * i)
        .endrepeat
        .ends
        .code

; The low byte of `high` * `other`, where `high` is in X. A small negative number has $ff there.
        .macro cross_product bytes, other
        .local general, done
        lda other
        cpx #$ff
        bne general
        eor #$ff
        adc #0
        jmp done
general jsr bytes
        lda low
done:
        .endmacro

; `bytes` multiplies A by X. High bytes of 0 are passed over.
        .macro multiply_words name, bytes
name    .proc 16:left 16:right returns:a exported
result = low
cross   .ztemp 1
        ldx left+1
        bne @left
        txa
        ldx right+1
        bne @right
        lda left
        ldx right
        jmp bytes
@left   cross_product bytes, right
        ldx right+1
        beq @low
@right  sta cross
        cross_product bytes, left
        clc
        adc cross
@low    sta cross
        lda left
        ldx right
        jsr bytes
        clc
        adc cross
        .endproc
        .endmacro

        multiply_words __mul16_fast, __mul8x8_fast
        multiply_words __mul16_table, __mul8x8_table

; Adds the product of two bytes to product+1 and product+2.
        .macro add_middle first, second
        lda first
        ldx second
        beq :+
        jsr __mul8x8_table
        tax
        clc
        lda low
        adc product+1
        sta product+1
        txa
        adc product+2
        sta product+2
        bcc :+
        inc top
:
        .endmacro

__mul16x16_table .proc 16:left 16:right returns:a exported
result = product
top     .ztemp 1
        lda left
        ldx right
        jsr __mul8x8_table
        sta product+1
        lda low
        sta product
        lda left+1
        ldx right+1
        jsr __mul8x8_table
        sta top
        lda low
        sta product+2
        add_middle right, left+1
        add_middle left, right+1
        lda top
        .endproc

__smul16x16_table .proc 16:left 16:right returns:a exported
result = product
        jsr __mul16x16_table
        jmp correct_signs
        .endproc
