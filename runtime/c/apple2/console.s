; The monitor's output and input. Strings are in ASCII, where the monitor wants bit 7 set and ends
; a line with a return.

        .include "apple2.inc"

NEW_LINE = $0a
RETURN = $0d
NORMAL = $80
MODEL = $fbb3
IIE_OR_LATER = $06              ; the models before have no small letters
CASE = $20

__c_console_put .proc 8:a returns:none exported
        .entry __c_console_put_error
        cmp #NEW_LINE
        bne @letter
        lda #RETURN
@letter cmp #$60
        bcc @show
        ldx MODEL
        cpx #IIE_OR_LATER
        beq @show
        and #<~CASE
@show   ora #NORMAL
        cout (a)
        .endproc

        .section in DATA
taken   .byte 0                 ; of the line in INBUF
        .ends

__c_console_get .proc returns:ax exported
        lda taken
        bne @take
        getln1 ()
@take   ldx taken
        inc taken
        lda INBUF,x
        ldx #0
        and #<~NORMAL
        cmp #RETURN
        bne @done
        stx taken
        lda #NEW_LINE
@done   .endproc
