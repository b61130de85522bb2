; Copying and filling, which touch each byte once. Compiled code calls __copy and __fill, since a
; program may define its own memcpy or memset.

to      .ztemp 2
from    .ztemp 2
page    .ztemp 1                ; that `to` began in
count   .ztemp 1

        .macro copy_byte
        lda (from),y
        sta (to),y
        .endmacro

; Copies X whole pages upwards, moves the pointers past them, and keeps Y.
        .macro copy_pages
        .local next
        sty count
        ldy #0
next    .repeat 2
        copy_byte
        iny
        .endrepeat
        bne next
        inc from+1
        inc to+1
        dex
        bne next
        ldy count
        .endmacro

__copy  .proc 16:to 16:from 16:xy returns:none exported
        txa
        beq @rest
        copy_pages
@rest   tya
        beq @done
        dey
        beq @last
        lsr
        bcc @odd
@pair   copy_byte
        dey
@odd    copy_byte
        dey
        bne @pair
@last   copy_byte
@done   .endproc

__fill  .proc 16:to 8:a 16:xy returns:none exported
        cpx #0
        beq @rest
        sty count
        ldy #0
@page   .repeat 4
        sta (to),y
        iny
        .endrepeat
        bne @page
        inc to+1
        dex
        bne @page
        ldy count
@rest   tax
        tya
        beq @done
        lsr
        txa
        bcs @odd
@pair   dey
        sta (to),y
@odd    dey
        sta (to),y
        bne @pair
@done   .endproc

        .macro return_destination
        lda to
        ldx page
        .endmacro

__c_memcpy .proc 16:to 16:from 16:xy returns:ax exported
        lda to+1
        sta page
        jsr __copy
        return_destination
        .endproc

__c_memset .proc 16:to 8:a 8:page 16:xy returns:ax exported
        pha
        lda to+1
        sta page
        pla
        jsr __fill
        return_destination
        .endproc

__c_memmove .proc 16:to 16:from 16:xy returns:ax exported
        lda to+1
        sta page
        lda from
        cmp to
        lda from+1
        sbc to+1
        bcc @down
        txa
        beq @rest
        copy_pages
@rest   tya
        beq @done
        tax
        ldy #0
@up     copy_byte
        iny
        dex
        bne @up
        beq @done

@down   txa                     ; both pointers go to the last page
        adc from+1
        sta from+1
        txa
        clc
        adc to+1
        sta to+1
        inx
        tya
        bne @start
        beq @next
@page   dec from+1
        dec to+1
        jmp @start
@byte   copy_byte
@start  dey
        bne @byte
        copy_byte
@next   dex
        bne @page
@done   return_destination
        .endproc
