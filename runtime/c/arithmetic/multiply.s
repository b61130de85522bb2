; Multiplying. The figures name the bits of the operands: __mul16 keeps 16 bits of the product, and
; __mul16x16 all 32. The right operand is best the smaller one. The routines here are the shortest;
; those whose names end in _fast or _table are built on a quick product of two bytes.
; ld65x/compile/expand/routines.c has the size, the speed and the order of the result of each.

        .include "negate.inc"

left            .ztemp 2
right           .ztemp 2
left_high       .ztemp 2
right_high      .ztemp 2
product         .ztemp 4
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

; Each product of two bytes leaves its high byte in A.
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

; Long multiplication. `work` has the right operand and room for as much again, and the product
; takes its place, but for the top byte, which is left in A.
        .macro multiply_long size, factor, work
        lda #0
        .repeat size - 1, i
        sta work+size+i
        .endrepeat
        tax
@byte   ldy work,x
        beq @zero
        lsr work,x
        ldy #8
@bit    bcc @shift
        pha
        clc
        .repeat size - 1, i
        lda work+size+i
        adc factor+i
        sta work+size+i
        .endrepeat
        pla
        adc factor+size-1
@shift  ror
        .repeat size - 1, i
        ror work+2*size-2-i
        .endrepeat
        ror work,x
        dey
        bne @bit
@next   inx
        cpx #size
        bne @byte
        rts
@zero   ldy work+size
        sty work,x
        .repeat size - 2, i
        ldy work+size+1+i
        sty work+size+i
        .endrepeat
        sta work+2*size-2
        lda #0
        beq @next
        .endmacro

work16  .ztemp 3

__mul16x16 .proc 16:left 16:work16 returns:a exported
result = work16
        multiply_long 2, left, work16
        .endproc

; Read as unsigned, a negative operand is 65536 too large.
__smul16x16 .proc 16:left 16:right returns:a exported
result = work16
        lda right
        sta work16
        lda right+1
        sta work16+1
        jsr __mul16x16
        .macro correct operand, other
        bit operand+1
        bpl :+
        tax
        sec
        lda work16+2
        sbc other
        sta work16+2
        txa
        sbc other+1
:
        .endmacro
        correct left, right
        correct right, left
        .endproc

__mul32 .proc 16:factor 16:factor+2 16:result 16:result+2 returns:none exported
factor  .ztemp 4
result  .ztemp 7
        multiply_long 4, factor, result
        .endproc

__mul64 .proc 16:factor 16:factor+2 16:factor+4 16:factor+6 16:result 16:result+2 16:result+4 16:result+6 returns:none exported
factor  .ztemp 8
result  .ztemp 15
        multiply_long 8, factor, result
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

; Adds A * X to the product from this byte on.
        .macro add_product bytes, place
        jsr bytes
        tax
        clc
        lda low
        adc product+place
        sta product+place
        txa
        adc product+place+1
        sta product+place+1
        .endmacro

; The wider products, from `bytes`, which multiplies A by X. Zero bytes are passed over.
        .macro products bytes, mul16, mul16x16, smul16x16, mul32, add_upper

mul16   .proc 16:left 16:right returns:a exported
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

mul16x16 .proc 16:left 16:right returns:none exported
result = product
        lda left
        ldx right
        jsr bytes
        sta product+1
        lda low
        sta product
        lda #0
        sta product+2
        sta product+3
        ldx left+1
        beq @right
        lda right
        add_product bytes, 1
@right  ldx right+1
        beq @done
        lda left
        add_product bytes, 1
        rol product+3
        ldx left+1
        beq @done
        lda right+1
        add_product bytes, 2
@done   .endproc

; By magnitudes, whose high bytes are often small.
smul16x16 .proc 16:left 16:right returns:none exported
result = product
        bit left+1
        bpl @plus
        negate left, 2
        bit right+1
        bpl @differ
        negate right, 2
@same   jmp mul16x16
@plus   bit right+1
        bpl @same
        negate right, 2
@differ jsr mul16x16
        negate product, 4
        .endproc

mul32   .proc 16:left 16:left_high 16:right 16:right_high returns:none exported
result = product
        jsr mul16x16
        lda left_high
        ora left_high+1
        beq @right
        jsr add_upper
@right  lda right_high
        sta left_high
        ora right_high+1
        bne @more
        rts
@more   lda right_high+1
        sta left_high+1
        lda left
        sta right
        lda left+1
        sta right+1
        .endproc then add_upper

; Adds left_high * right to the product's upper half.
add_upper .proc
        lda left_high
        and left_high+1
        cmp #$ff
        bne @general
        .repeat 2, i
        lda product+2+i
        sbc right+i
        sta product+2+i
        .endrepeat
        rts
@general
        lda right
        ldx left_high
        add_product bytes, 2
        lda right+1
        ldx left_high
        jsr @top
        lda right
        ldx left_high+1
@top    jsr bytes
        clc
        lda low
        adc product+3
        sta product+3
        .endproc

        .endmacro

        products __mul8x8_fast, __mul16_fast, __mul16x16_fast, __smul16x16_fast, __mul32_fast, add_upper_fast
        products __mul8x8_table, __mul16_table, __mul16x16_table, __smul16x16_table, __mul32_table, add_upper_table
