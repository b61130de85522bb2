; Copying and filling. Each touches every byte once, and returns the destination as C's do. Compiled
; code calls __copy and __fill, since a program may define its own memcpy or memset.

to      .ztemp 2
from    .ztemp 2
page    .ztemp 1                ; that `to` began in
count   .ztemp 1

        .macro copy_byte
        lda (from),y
        sta (to),y
        .endmacro

__c_memcpy .proc 16:to 16:from 16:xa returns:ax exported
        .endproc then __copy

; It goes upwards, which __c_memmove counts on.
__copy  .proc 16:to 16:from 16:xa returns:ax exported
        ldy to+1
        sty page
        ldy #0
        sta count
        txa
        beq @rest
@page   .repeat 2
        copy_byte
        iny
        .endrepeat
        bne @page
        inc from+1
        inc to+1
        dex
        bne @page
@rest   lda count
        lsr
        bcs @odd
        beq @done
@pair   copy_byte
        iny
@odd    copy_byte
        iny
        cpy count
        bne @pair
@done   lda to
        ldx page
        .endproc

__c_memmove .proc 16:to 16:from 16:xa returns:ax exported
        tay
        lda from
        cmp to
        lda from+1
        sbc to+1
        bcc @down
        tya
        jmp __copy
@down   txa                     ; both pointers go to the last page
        adc from+1
        sta from+1
        txa
        clc
        adc to+1
        sta to+1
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
        cpx #$ff
        bne @page
        lda to
        ldx to+1
        .endproc

__c_memset .proc 16:to 8:a 8:unused 8:count 8:x returns:ax exported
unused  .ztemp 1
        .endproc then __fill

__fill  .proc 16:to 8:a 8:count 8:x returns:ax exported
        ldy to+1
        sty page
        cpx #0
        beq @rest
        ldy #0
@page   .repeat 4
        sta (to),y
        iny
        .endrepeat
        bne @page
        inc to+1
        dex
        bne @page
@rest   ldy count
        beq @done
        lsr count
        bcs @odd
@pair   dey
        sta (to),y
@odd    dey
        sta (to),y
        bne @pair
@done   lda to
        ldx page
        .endproc
