; The screen and the keyboard, through the KERNAL's default channels.

        .include "c64.inc"

STATUS = $90
END_OF_FILE = $40
RETURN = $0d
LOWER_CASE = $0e                ; chooses the character set that has both cases

        .section in DATA
has_printed .byte 0
        .ends

__c_console_put .proc 8:a returns:none exported
        .entry __c_console_put_error
        ldx has_printed
        bne @ready
        inc has_printed
        tax
        chrout (LOWER_CASE)
        txa
@ready  chrout (a)
        .endproc

; The editor hands over a line once RETURN is pressed, and leaves the cursor in it. A keyboard has no
; end of file, but a channel that the program has chosen may.
__c_console_get .proc returns:ax exported
        lda #0
        sta STATUS
        chrin ()
        cmp #RETURN
        bne @done
        bit STATUS
        bvc @echo
        lda #$ff
        tax
        rts
@echo   __c_console_put (a)
        lda #RETURN
@done   ldx #0
        .endproc
