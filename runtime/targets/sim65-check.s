; Tells standard error which check failed and where, and exits with the reason as the status.

ARGUMENTS = $00
STANDARD_ERROR = 2
JSR_SIZE = 3

write   .proc 16:xa:length preserve:y at:$fff7 imported
        .endproc

leave   .proc 8:a at:$fff9 imported
        .endproc

        .section in DATA
request .word 0, STANDARD_ERROR
texts   .byte "check "
number  .byte "0 failed at $"
address .byte "0000: "
text1   .byte "a proc that is not recursive was re-entered", 10
text2   .byte "the stack pointer at a proc's exit is not that at its entry", 10
text3   .byte "the condition of a .check is false", 10
text4   .byte "a .dispatch is out of range", 10
text5   .byte "a module is not loaded", 10
text6   .byte "recursion is too deep", 10
starts  .byte 0, text1-texts, text2-texts, text3-texts, text4-texts, text5-texts, text6-texts
        .byte starts-texts
digits  .byte "0123456789ABCDEF"
        .ends

; Writes text number Y.
say     .proc 8:y
        clc
        lda #<texts
        adc starts,y
        sta request
        lda #>texts
        adc #0
        sta request+1
        lda #<request
        sta ARGUMENTS
        lda #>request
        sta ARGUMENTS+1
        sec
        lda starts+1,y
        sbc starts,y
        ldx #0
        jsr write
        .endproc

; Puts the digits of A at address+Y.
spell   .proc 8:a 8:y
        pha
        .repeat 4
        lsr
        .endrepeat
        tax
        lda digits,x
        sta address,y
        pla
        and #15
        tax
        lda digits,x
        sta address+1,y
        .endproc

check_failed .proc 8:a:reason exported naked
        cld
        pha
        ora #'0'
        sta number
        tsx
        sec
        lda $102,x
        sbc #JSR_SIZE-1
        pha
        lda $103,x
        sbc #0
        spell (a, 0)
        pla
        spell (a, 2)
        say (0)
        pla
        pha
        say (a)
        pla
        jmp leave
        .endproc
