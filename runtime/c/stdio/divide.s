; Divides a number of any size in place by one of at most 128, and returns the remainder.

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
