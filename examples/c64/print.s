; Text and numbers, through the KERNAL.

        .include "c64.inc"

; The text's address goes straight to the parameter of print, and this proc then runs into it.
print_at .proc 8:x:row 8:y:column 16:print.text exported
        clc                     ; move the cursor, rather than read it
        plot (x, y)
        .endproc then print

; Prints up to a zero.
print   .proc 16:ztemp:text exported
        ldy #0
@next   lda (text),y
        beq @done
        chrout (a)              ; c64.inc promises that Y survives
        iny
        bne @next
@done   .endproc

; Prints in decimal. Each digit is how often its power of ten can be taken away.
print_number .proc 16:ztemp:number exported
leading .ztemp 1                ; the digit not to print: a zero, until another has come
        lda #'0'
        sta leading
        ldx #POWERS-1
@power  ldy #'0'
@take   lda number
        cmp powers.lo,x
        lda number+1
        sbc powers.hi,x
        bcc @digit
        sta number+1
        lda number
        sbc powers.lo,x
        sta number
        iny
        bne @take
@digit  cpy leading
        beq @next
        chrout (y)
        lda #0
        sta leading
@next   dex
        bpl @power
        chrout ([number] | '0')
        .endproc

POWERS = 4
powers  .table u16, 10, 100, 1000, 10000
