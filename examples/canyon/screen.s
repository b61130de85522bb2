; Every phase needs these, so the linker keeps them resident.

        .include "screen.inc"

; Copies a picture to the screen or to the colours.
show    .proc 16:ztemp:from 16:ztemp:to exported
        ldx #4
@quarter
        ldy #PICTURE / 4
@byte   dey
        lda (from),y
        sta (to),y
        tya
        bne @byte
        .let [from] += PICTURE / 4
        .let [to] += PICTURE / 4
        dex
        jne @quarter
        .endproc

; Fills the screen with one code in one colour, and writes a line of text under the picture.
clear   .proc 8:a:code 8:y:colour 16:ztemp:text exported
        ldx #250
@cell   .repeat 4, quarter
        sta SCREEN + quarter * 250 - 1,x
        .endrepeat
        pha
        tya
        .repeat 4, quarter
        sta VIC_COLOR_RAM + quarter * 250 - 1,x
        .endrepeat
        pla
        dex
        bne @cell
        ldy #COLUMNS - 1
@letter lda (text),y
        sta SCREEN + PICTURE,y
        dey
        bpl @letter
        .endproc

; Waits for the lower border, and returns the key that was typed, or 0.
next_frame .proc returns:az exported
        lda #251
@beam   cmp VIC_HLINE
        bne @beam
        getin ()
        .endproc

        .test "a picture ends above the line of text"
        .let [SCREEN + PICTURE] = 7
        .let [$c000 + PICTURE - 1] = 9
        show ($c000, SCREEN)
        .expect [SCREEN + PICTURE - 1] == 9 && [SCREEN + PICTURE] == 7
        .endtest
