; IEEE single floats, rounded to the nearest and on a tie to the even. A float that is returned has
; its top byte in A, and the other three in the place of the left operand, ready for the next call.
;
; Unpacked, a number has its sign in bit 7 of `sign`, its exponent in X, 24 bits in `mantissa`, and 8
; more in Y. The lowest of those is sticky: it is set if any bit beyond was. A subnormal number has
; the exponent 1, and no top bit.

        .include "negate.inc"

operands        .ztemp 8
left = operands
right = operands + 4
mantissa = left
working         .ztemp 2
sign            .ztemp 1
extra           .ztemp 1
bias            .ztemp 1

; Gives the mantissa its hidden bit, and leaves the exponent in A and the flags.
        .macro unpack number
        lda number+2
        cmp #$80
        ora #$80
        sta number+2
        lda number+3
        rol
        .endmacro

        .macro unpack_unnormalised number
        unpack number
        bne :+
        asl number+2
        lsr number+2
        lda #1
:
        .endmacro

        .macro binary name
name    .proc 16:left 16:left+2 16:right 16:right+2 returns:a exported
        .endmacro

; Shifts the mantissa left until its top bit is set, as far as the exponent allows. 0 comes out as +0.
normalise .proc
        lda mantissa+2
        bmi @done
        sty extra
        bne @bits
        tya
        ora mantissa
        ora mantissa+1
        bne @byte
        rts
@byte   lda #0
        cpx #9
        bcc @bits
        txa
        sbc #8
        tax
        lda mantissa+1
        ldy mantissa
        sty mantissa+1
        ldy extra
        sty mantissa
        ldy #0
        sty extra
        tay
        beq @byte
        bmi @store
@bits   dex
        beq @least
        asl extra
        rol mantissa
        rol mantissa+1
        rol
        bpl @bits
        dex
@least  inx
@store  sta mantissa+2
        ldy extra
@done   .endproc then round

round   .proc
        cpy #$80
        bcc pack
        bne @up
        lda mantissa
        lsr
        bcc pack
@up     inc mantissa
        bne pack
        inc mantissa+1
        bne pack
        inc mantissa+2
        bne pack
        ror mantissa+2          ; the carry is still set
        inx
        .endproc then pack

; The exponent's low bit takes the place of the top bit.
pack    .proc
        asl sign
        txa
        ror
        bcs @done
        asl mantissa+2
        lsr mantissa+2
@done   .endproc

; The special values, by their class: 1 for zero, 2 for infinity, 3 for not a number.
special .proc
        tay
        lda #0
        sta mantissa
        sta mantissa+1
        ldx @exponent-1,y
        lda @top-1,y
        sta mantissa+2
        jmp pack
@exponent .byte 0, $ff, $ff
@top    .byte 0, $80, $c0
        .endproc

CLASS_ZERO = 1
CLASS_INFINITE = 2
CLASS_NAN = 3

; To subtract, the caller turns the sign of the right operand.
        binary __fadd
result = mantissa
        unpack_unnormalised right
        sta extra
        unpack_unnormalised left
        tax
        sec
        sbc extra
        bcs @ordered
        eor #$ff
        adc #1
        .repeat 4, i
        ldx left+i
        ldy right+i
        stx right+i
        sty left+i
        .endrepeat
        ldx extra
@ordered                        ; left has the greater exponent, by A
        ldy left+3
        sty sign
        cpx #$ff
        beq @special
        cmp #8
        bcs @far
        tay
        beq @aligned
        lda #0
@bit    lsr right+2
        ror right+1
        ror right
        ror
        dey
        bne @bit
        tay
@aligned
        lda sign
        eor right+3
        jmi @subtract
        clc
        .repeat 3, i
        lda left+i
        adc right+i
        sta mantissa+i
        .endrepeat
        bcc @round
        ror mantissa+2
        ror mantissa+1
        ror mantissa
        tya
        ror
        bcc @kept
        ora #1
@kept   tay
        inx
        cpx #$ff
        beq @infinite
@round  jmp round

@special
        tay
        bne @left
        lda left+3              ; both are infinite or no numbers
        eor right+3
        bmi @nan
        lda right+2
        asl
        ora right+1
        ora right
        bne @nan
@left   jmp pack
@nan    lda #CLASS_NAN
        jmp special
@infinite
        lda #CLASS_INFINITE
        jmp special

@far    cmp #26
        bcs @left
        sta bias
        and #7
        tay
        beq @byte
        lda #0
@far_bit
        lsr right+2
        ror right+1
        ror right
        ror
        dey
        bne @far_bit
        tay
@byte   cpy #1
        lda #0
        rol
        ora right
        tay
        lda right+1
        sta right
        lda right+2
        sta right+1
        lda #0
        sta right+2
        lda bias
        sbc #7                  ; and 1 more, as the carry is clear
        sta bias
        cmp #8
        bcs @byte
        jmp @aligned

@subtract
        tya
        eor #$ff
        sec
        adc #0
        tay
        .repeat 3, i
        lda left+i
        sbc right+i
        sta mantissa+i
        .endrepeat
        bcs @normalise
        negate mantissa, 3      ; only with equal exponents, and so no further bits
        lda right+3
        sta sign
@normalise
        jmp normalise
        .endproc

; Sets the sign of a product or a quotient, and unpacks both operands with each exponent in its top
; byte. The carry is clear if one of them is not a normal number.
        .macro prepare
        lda left+3
        eor right+3
        sta sign
        unpack right
        sta right+3
        tax
        unpack left
        sta left+3
        tay
        iny
        cpy #2
        bcc :+
        inx
        cpx #2
:
        .endmacro

; Gives in A and the flags the class of the operand at offset X, or 0 if it has none. A subnormal one
; is normalised, and Y says by how many places.
classify .proc
        ldy operands+3,x
        beq @small
        iny
        beq @large
        ldy #0
        tya
        rts
@large  jsr @fraction
        cmp #1
        lda #CLASS_INFINITE
        adc #0
        rts
@small  jsr @fraction
        bne @subnormal
        lda #CLASS_ZERO
        rts
@subnormal
        inc operands+3,x
@bit    iny
        asl operands,x
        rol operands+1,x
        rol operands+2,x
        bpl @bit
        lda #0
        rts
@fraction
        lda operands+2,x
        asl
        ora operands+1,x
        ora operands,x
        .endproc

; Classifies the left operand, takes its places into `bias`, and goes on to the right one.
classify_both .proc
        ldx #0
        jsr classify
        sta extra
        tya
        clc
        adc bias
        sta bias
        ldx #4
        jmp classify
        .endproc

; Ends a product or a quotient, whose exponent is the sum of the operands' top bytes less `bias`.
scale   .proc
        lda left+3
        clc
        adc right+3
        bcs @high
        sec
        sbc bias
        bcc @subnormal
        beq @subnormal
@normal tax
        jmp round
@high   sbc bias
        bcs @overflow
        cmp #$ff
        bne @normal
@overflow
        lda #CLASS_INFINITE
        jmp special
@subnormal
        tax
        dex
        tya
@bit    lsr mantissa+2
        ror mantissa+1
        ror mantissa
        ror
        bcc @kept
        ora #1
@kept   inx
        bne @bit
        tay
        inx
        jmp round
        .endproc

        binary __fmul
result = mantissa
        lda #126
        sta bias
        prepare
        bcs @normal
        jsr classify_both
        ora extra
        beq @subnormal
        jmp special
@subnormal
        tya
        clc
        adc bias
        sta bias
@normal lda right               ; rows of zeros cost little, so the operands may change places
        bne @low
        lda right+2
        asl
        ora right+1
        bne @zeros
        inc bias                ; a power of 2 changes only the exponent
        tay
        jmp scale
@zeros  lda left
        beq @borrow
        .repeat 3, i
        lda left+i
        ldx right+i
        sta right+i
        stx left+i
        .endrepeat
        jmp @low
@borrow lda right+1
        bne @middle
        dec right+2
@middle dec right+1
@low    dec right               ; since each adc finds the carry set
        lda left+1
        sta working+1
        lda #0
        sta mantissa+1
        ldx left
        beq @second
        sta mantissa
        jsr @row
        ldx extra
        stx working
        ldx working+1
        jmp @middle_row
@second sta working
        ldx working+1
        beq @third
@middle_row
        jsr @row
        ldx extra
        stx working+1
@third  ldx left+2
        jsr @row
        tay
        bmi @top
        asl extra
        rol mantissa
        rol mantissa+1
        rol
        inc bias
@top    sta mantissa+2
        lda working
        ora working+1
        beq @exact
        lda #1
@exact  ora extra
        tay
        jmp scale

; Adds right * X to A and `mantissa`, and shifts the lowest byte of that out into `extra`.
@row    stx extra
        lsr extra
        bne @bits
        bcs @bits
        ldx mantissa
        stx extra
        ldx mantissa+1
        stx mantissa
        sta mantissa+1
        lda #0
        rts
@bits   ldy #4
@pair   .repeat 2
        bcc :+
        tax
        lda mantissa
        adc right
        sta mantissa
        lda mantissa+1
        adc right+1
        sta mantissa+1
        txa
        adc right+2
:       ror
        ror mantissa+1
        ror mantissa
        ror extra
        .endrepeat
        dey
        bne @pair
        .endproc

; Subtracting the right exponent is adding its complement, with a greater bias.
        binary __fdiv
result = mantissa
        lda #128
        sta bias
        prepare
        bcs @normal
        jsr classify_both
        tax
        lda @reciprocal,x
        ora extra
        beq @subnormal
        jmp special
@reciprocal .byte 0, CLASS_INFINITE, CLASS_ZERO, CLASS_NAN
@subnormal
        tya
        eor #$ff
        sec
        adc bias
        sta bias
@normal lda right+3
        eor #$ff
        sta right+3
        lda left
        cmp right
        lda left+1
        sbc right+1
        lda left+2
        tax
        sbc right+2
        txa
        bcs @first
        asl left
        rol left+1
        rol
        inc bias
@first  ldy #8
        sec
        jsr @fits               ; so the top bit is 1
        stx mantissa+2
        jsr @row
        stx working
        jsr @row
        tax
        ora left
        ora left+1
        beq @exact
        asl left                ; a quotient is never just half way, so the next bit decides
        rol left+1
        txa
        rol
        bcs @half
        tax
        lda left
        cmp right
        lda left+1
        sbc right+1
        txa
        sbc right+2
@half   lda #2
        ror
@exact  tay
        lda working
        sta mantissa+1
        lda extra
        sta mantissa
        jmp scale

; Gives the next byte of the quotient in X. The remainder is in A and left's low bytes.
@row    tax
        bne @bits
        ldx left+1
        bne @bits
        ldx left
        bne @bits
        stx extra
        rts
@bits   ldy #8
@bit    asl left
        rol left+1
        rol
        bcs @fits
        cmp right+2
        bcc @next
        bne @fits
        ldx left+1
        cpx right+1
        bcc @next
        bne @fits
        ldx left
        cpx right
        bcc @next
@fits   tax
        lda left
        sbc right
        sta left
        lda left+1
        sbc right+1
        sta left+1
        txa
        sbc right+2
        sec
@next   rol extra
        dey
        bne @bit
        ldx extra
        .endproc

; Gives 0 if left is the less, 1 if the two are equal, and more if it is greater or one is no number.
__fcompare .proc 16:left 8:left+2 8:x 16:right 8:right+2 8:a returns:a exported
        sta right+3
        txa
        eor right+3
        bmi @signs
        cpx right+3
        .repeat 3, i
        bne @differ
        lda left+2-i
        cmp right+2-i
        .endrepeat
        bne @differ
        ldy #1
        bne @numbers
@differ txa                     ; the order of negative numbers is that of their bits, reversed
        bmi @minus
        bcs @greater
@less   txa
        ora right+3
        asl
        cmp #$fe
        lda #0
        bcs @doubt
        rts
@doubt  tay
@numbers
        txa
        asl
        cmp #$fe
        bcs @large
        lda right+3
        asl
        cmp #$fe
        bcs @large
        tya
        rts
@signs  asl
        bne @nonzero
        txa
        asl
        .repeat 3, i
        ora left+i
        ora right+i
        .endrepeat
        bne @nonzero
        lda #1
        rts
@nonzero
        cpx #$80
@minus  bcs @less
@greater
        lda #2
        rts
@large  stx left+3
        ldx #4
@operand
        lda #0                  ; compares the magnitude with infinity's
        cmp operands,x
        sbc operands+1,x
        lda #$80
        sbc operands+2,x
        lda operands+3,x
        and #$7f
        eor #$7f
        bne @number
        bcc @greater
@number txa
        ldx #0
        cmp #0
        bne @operand
        tya
        .endproc

__ffrom_s16 .proc 16:xa returns:a exported
result = mantissa
        stx sign
        cpx #$80
        bcc from_magnitude16
        eor #$ff
        adc #0
        tay
        txa
        eor #$ff
        adc #0
        tax
        tya
        jmp from_magnitude16
        .endproc

__ffrom_u16 .proc 16:xa returns:a exported
result = mantissa
        ldy #0
        sty sign
        .endproc then from_magnitude16

from_magnitude16 .proc
        ldy #0
        sty mantissa
        cpx #0
        bne @word
        sty mantissa+1
        ldx #127 + 7
        tay
        bmi @done
        bne @bit
        sta mantissa+2
        rts
@word   sta mantissa+1
        txa
        ldx #127 + 15
        tay
        bmi @done
@bit    dex
        asl mantissa+1
        rol
        bpl @bit
@done   sta mantissa+2
        jmp pack
        .endproc

__ffrom_s32 .proc 16:left 16:left+2 returns:a exported
result = mantissa
        lda left+3
        bpl __ffrom_u32
        sta sign
        negate left, 4
        ldx #127 + 31
        jmp from_magnitude32
        .endproc

__ffrom_u32 .proc 16:left 16:left+2 returns:a exported
result = mantissa
        lda #0
        sta sign
        ldx #127 + 31
        .endproc then from_magnitude32

; X is the exponent of the top bit.
from_magnitude32 .proc
        ldy left
        .repeat 3, i
        lda left+1+i
        sta mantissa+i
        .endrepeat
        jmp normalise
        .endproc

        .macro from64 name
name    .proc 16:operands 16:operands+2 16:operands+4 16:operands+6 returns:a exported
result = mantissa
        .endmacro

        from64 __ffrom_s64
        lda operands+7
        bpl __ffrom_u64
        sta sign
        negate operands, 8
        jmp from_magnitude64
        .endproc

        from64 __ffrom_u64
        lda #0
        sta sign
        .endproc then from_magnitude64

; Halves the number until it has 32 bits.
from_magnitude64 .proc
        ldx #127 + 31
@test   lda operands+4
        .repeat 3, i
        ora operands+5+i
        .endrepeat
        bne @halve
        jmp from_magnitude32
@halve  inx
        lsr operands+7
        .repeat 7, i
        ror operands+6-i
        .endrepeat
        bcc @test
        lda #1
        ora operands
        sta operands
        jmp @test
        .endproc

; The conversions to integers round towards 0. What does not fit gives any value.
__fto16 .proc 16:left 16:left+2 returns:ax exported
        unpack left
        tax
        cpx #127 + 8
        bcs @word
        lda #0
        cpx #127
        bcc @high
        lda left+2
        cpx #127 + 7
        beq @high
@bit    lsr
        inx
        cpx #127 + 7
        bne @bit
@high   ldx #0
        beq @sign
@word   lda left+1
@word_bit
        cpx #127 + 15
        bcs @shifted
        lsr left+2
        ror
        inx
        bne @word_bit
@shifted
        ldx left+2
@sign   bit left+3
        bpl @done
        eor #$ff
        tay
        txa
        eor #$ff
        tax
        iny
        bne @low
        inx
@low    tya
@done   .endproc

; Puts the mantissa at the top of `result`, and shifts it down.
        .macro to_integer size
        unpack left
        ldx #0
        .repeat size - 3, i
        stx result+i
        .endrepeat
        .repeat 3, i
        ldx left+i
        stx result+size-3+i
        .endrepeat
        cmp #127
        bcs @whole
        lda #127 - 1
        sec
@whole  sbc #127 + 8 * size - 1  ; less than 0 by the number of places
        bcs @sign
@byte   cmp #<-7
        bcs @bits
        .repeat size - 1, i
        ldx result+1+i
        stx result+i
        .endrepeat
        ldx #0
        stx result+size-1
        adc #8
        bne @byte
        beq @sign
@bits   tax
@bit    lsr result+size-1
        .repeat size - 1, i
        ror result+size-2-i
        .endrepeat
        inx
        bne @bit
@sign   bit left+3
        bpl @done
        negate result, size
@done:
        .endmacro

__fto32 .proc 16:left 16:left+2 returns:none exported
result  .ztemp 4
        to_integer 4
        .endproc

__fto64 .proc 16:left 16:left+2 returns:none exported
result  .ztemp 8
        to_integer 8
        .endproc
