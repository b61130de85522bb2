; Dividing. The figures name the bits of the operands. Each routine gives both the quotient, which
; takes the dividend's place, and the remainder, which is in A and X if it fits. In __sdiv16p and
; __sdiv16x8 only the dividend may be negative. Dividing by 0 gives any value.
; ld65x/compile/expand/routines.c has the size, the speed and the order of the result of each.

        .include "negate.inc"

quotient        .ztemp 2
divisor         .ztemp 2
rest            .ztemp 1
work32          .ztemp 8
divisor32       .ztemp 4
work64          .ztemp 16
divisor64       .ztemp 8

; A row is the step of long division that finds one byte of the quotient. It takes the dividend's
; next byte in `quotient` and leaves its result there. The remainder so far is in A, and it keeps X.
row     .proc
        ldy #8
        asl quotient
@bit    rol
        bcs @fits
        cmp divisor
        bcc @next
@fits   sbc divisor
        sec
@next   rol quotient
        dey
        bne @bit
        .endproc

; Below 128, twice the remainder still fits a byte.
row_fast .proc
        bit divisor
        bpl @small
        jmp row
@small  asl quotient
        .repeat 8
        rol
        cmp divisor
        bcc :+
        sbc divisor
:       rol quotient
        .endrepeat
        .endproc

; For a divisor of 16 bits. The remainder comes in A (high) and `rest`, and goes out in X and A too.
row16   .proc
        ldy #8
        asl quotient
@bit    rol rest
        rol
        bcs @fits
        cmp divisor+1
        bcc @next
        bne @fits
        ldx rest
        cpx divisor
        bcc @next
@fits   tax
        lda rest
        sbc divisor
        sta rest
        txa
        sbc divisor+1
        sec
@next   rol quotient
        dey
        bne @bit
        tax
        lda rest
        .endproc

; A is 0.
        .macro clear_remainder size, work
        .repeat size, i
        sta work+size+i
        .endrepeat
        .endmacro

; Long division of any size. `work` has the dividend, and then room for the remainder.
        .macro divide_long size, work, by
        lda #0
        clear_remainder size, work
        ldx #size - 1
; If the divisor does not fit even with the next byte, that is brought down whole.
@byte   lda work,x
        .repeat size, i
        .if i = 0
        cmp by
        .else
        sbc by+i
        .endif
        lda work+size+i
        .endrepeat
        bcs @row
        bne @row
        .repeat size - 1, i
        lda work+2*size-2-i
        sta work+2*size-1-i
        .endrepeat
        lda work,x
        sta work+size
        lda #0
        sta work,x
        jeq @done
@row    ldy #8
        asl work,x
@bit    .repeat size, i
        rol work+size+i
        .endrepeat
        .repeat size, i
        lda work+2*size-1-i
        cmp by+size-1-i
        .if i < size - 1
        bne @known
        .endif
        .endrepeat
@known  bcc @next
        .repeat size, i
        lda work+size+i
        sbc by+i
        sta work+size+i
        .endrepeat
@next   rol work,x
        dey
        jne @bit
@done   dex
        jpl @byte
        .endmacro

; Negates with a loop. It changes all registers.
        .macro negate_long number, size
        ldx #0
        ldy #size
        sec
:       lda #0
        sbc number,x
        sta number,x
        inx
        dey
        bne :-
        .endmacro

; The remainder has the dividend's sign, and the quotient is rounded towards 0.
        .macro divide_signed size, work, by, unsigned, negation
        lda #0
        clear_remainder size, work
        bit by+size-1
        bpl @divide
        negation by, size
        jsr @divide
        jmp @negate
@divide bit work+size-1
        bmi @minus
        jmp unsigned
@minus  jsr @negate
        jsr unsigned
        negation work+size, size
@negate negation work, size
        .endmacro

; Negates the quotient, and the remainder in A and X.
negate_results .proc
        eor #$ff
        tay
        txa
        eor #$ff
        tax
        iny
        bne @quotient
        inx
@quotient
        negate quotient, 2
        tya
        .endproc

; The routines that there are two of: a short one, and one that ends in _fast.
        .macro divisions fast, step, div8, div16x8, div16, sdiv16x8, sdiv16p, sdiv16, div32x8, div32x16

; It keeps X.
div8    .proc 8:a 8:divisor returns:a exported
result = quotient
        .if fast
        ldy divisor
        cpy #10
        bcc @bits
        ldy #$ff
        .bound 26
@again  iny                     ; the quotient is small enough to count
        sbc divisor
        bcs @again
        adc divisor
        sty quotient
        rts
        .endif
@bits   sta quotient
        lda #0
        jmp step
        .endproc

div16x8 .proc 8:quotient 8:a 8:divisor returns:ax exported
result = quotient
        cmp divisor
        bcs @two
        ldx #0
        stx quotient+1
        .if fast
        tay
        bne @low
        lda quotient
        jmp div8
        .endif
@low    jmp step
@two    ldx quotient
        jsr div8
        ldy quotient
        sty quotient+1
        stx quotient
        ldx #0
        jmp step
        .endproc

div16   .proc 8:quotient 8:a 16:divisor returns:ax exported
result = quotient
        ldx divisor+1
        bne @wide
        jmp div16x8
@wide   ldy #0
        sty quotient+1
        .if fast
        tax
        lsr
        lsr
        lsr
        cmp divisor+1
        bcc @count
        txa
        .endif
        sta rest
        tya
        jmp row16
        .if fast
@count  dey                     ; the quotient is below 8
        sec
        .bound 8
@again  iny
        lda quotient
        sbc divisor
        sta quotient
        txa
        sbc divisor+1
        tax
        bcs @again
        lda quotient
        sty quotient
        adc divisor
        tay
        txa
        adc divisor+1
        tax
        tya
        .endif
        .endproc

        divide_by_positive sdiv16x8, 8:divisor, div16x8
        divide_by_positive sdiv16p, 16:divisor, div16

sdiv16  .proc 8:quotient 8:a 16:divisor returns:ax exported
result = quotient
        bit divisor+1
        bmi @minus
        jmp sdiv16p
@minus  tax
        negate divisor, 2
        txa
        jsr sdiv16p
        tay
        negate quotient, 2
        tya
        .endproc

div32x8 .proc 16:work32 16:work32+2 8:divisor returns:a exported
result = work32
        ldx #3
        lda #0
        clear_remainder 4, work32
@byte   ldy work32,x
        sty quotient
        tay
        bne @row
        lda quotient
        cmp divisor
        bcc @store
        .if fast
        jsr div8
        jmp @found
        .else
        tya
        .endif
@row    jsr step
@found  ldy quotient
@store  sty work32,x
        dex
        bpl @byte
        .endproc

div32x16 .proc 16:work32 16:work32+2 16:divisor returns:ax exported
result = work32
place   .ztemp 1
        lda divisor+1
        bne @wide
        jsr div32x8
        ldx #0
        rts
@wide   ldy #3
        lda #0
        tax
        sta rest
        clear_remainder 4, work32
@byte   lda work32,y
        cpx #0
        bne @row
        ldx rest
        cpx divisor+1
        bcs @first
        sta rest                ; the divisor does not fit even with this byte
        lda #0
        beq @store
@first  ldx #0
@row    sta quotient
        sty place
        txa
        jsr row16
        ldy place
        lda quotient
@store  sta work32,y
        dey
        bpl @byte
        lda rest
        .endproc

        .endmacro

        .macro divide_by_positive name, spec, unsigned
name    .proc 8:quotient 8:a spec returns:ax exported
result = quotient
        tax
        bmi @minus
        jmp unsigned
@minus  negate quotient, 1
        txa
        eor #$ff
        adc #0
        jsr unsigned
        jmp negate_results
        .endproc
        .endmacro

        divisions 0, row, __div8, __div16x8, __div16, __sdiv16x8, __sdiv16p, __sdiv16, __div32x8, __div32x16
        divisions 1, row_fast, __div8_fast, __div16x8_fast, __div16_fast, __sdiv16x8_fast, __sdiv16p_fast, __sdiv16_fast, __div32x8_fast, __div32x16_fast

__div32 .proc 16:work32 16:work32+2 16:divisor32 16:divisor32+2 returns:none exported
result = work32
        divide_long 4, work32, divisor32
        .endproc

__div32_fast .proc 16:work32 16:work32+2 16:divisor32 16:divisor32+2 returns:none exported
result = work32
        lda divisor32+2
        ora divisor32+3
        beq @narrow
        jmp __div32
@narrow lda divisor32
        sta divisor
        lda divisor32+1
        sta divisor+1
        jsr __div32x16_fast
        sta work32+4
        stx work32+5
        .endproc

__sdiv32 .proc 16:work32 16:work32+2 16:divisor32 16:divisor32+2 returns:none exported
result = work32
        divide_signed 4, work32, divisor32, __div32, negate_long
        .endproc

__sdiv32_fast .proc 16:work32 16:work32+2 16:divisor32 16:divisor32+2 returns:none exported
result = work32
        divide_signed 4, work32, divisor32, __div32_fast, negate
        .endproc

; A value has at most 8 bytes, so the quotient and the remainder have a name each.
        .macro division64 name, place
name    .proc 16:work64 16:work64+2 16:work64+4 16:work64+6 16:divisor64 16:divisor64+2 16:divisor64+4 16:divisor64+6 returns:none exported
result = work64+place
        .endmacro

        division64 __rem64, 8
        .endproc then __div64

        division64 __div64, 0
        divide_long 8, work64, divisor64
        .endproc

        division64 __srem64, 8
        .endproc then __sdiv64

        division64 __sdiv64, 0
        divide_signed 8, work64, divisor64, __div64, negate_long
        .endproc
