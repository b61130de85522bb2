; Arithmetic in place on numbers of any size but 0, for converting them to and from text.

; The divisor is at most 128. It returns the remainder.
__c_divide_bytes .proc 16:ztemp:bytes 8:y:size 8:ztemp:divisor returns:a exported
byte    .ztemp 1
        ldx #0
@byte   dey
        lda (bytes),y
        asl
        sta byte
        txa
        ldx #8
@bit    rol
        cmp divisor
        bcc @keep
        sbc divisor
@keep   rol byte
        dex
        bne @bit
        tax
        lda byte
        sta (bytes),y
        tya
        bne @byte
        txa
        .endproc

; It adds a byte to the product, and returns the byte that does not fit.
__c_multiply_bytes .proc 16:ztemp:bytes 8:ztemp:size 8:ztemp:factor 8:a:addend returns:a exported
byte    .ztemp 1
        ldy #0
@byte   tax
        lda (bytes),y
        bne @times
        txa
        sta (bytes),y
        lda #0
        beq @next
@times  lsr
        sta byte
        txa
        ldx #8
@bit    bcc @shift
        clc
        adc factor
@shift  ror
        ror byte
        dex
        bne @bit
        tax
        lda byte
        sta (bytes),y
        txa
@next   iny
        cpy size
        bne @byte
        .endproc
