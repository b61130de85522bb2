; Reads through a __far pointer, on a target with banks. The bank follows the address.

; Up to 8 bytes.
__c_far_load .proc 16:ztemp:from 8:temp:bank 8:y:last returns:none exported
result  .temp 8
        .fresh result
        .with bank [bank]
@byte   lda (from),y
        sta result,y
        dey
        bpl @byte
        .endwith
        .endproc

__c_far_byte .proc 16:ztemp:from 8:temp:bank returns:a exported
        ldy #0
        .with bank [bank]
        lda (from),y
        .endwith
        .endproc

__c_far_move .proc 16:ztemp:to 16:ztemp:from 8:temp:bank 16:temp:count returns:none exported
        .with bank [bank]
        ldy #0
        ldx count+1
@next   cpy count
        bne @copy
        txa
        beq @done
        dex
@copy   lda (from),y
        sta (to),y
        iny
        bne @next
        inc from+1
        inc to+1
        bne @next
@done
        .endwith
        .endproc
