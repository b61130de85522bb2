; Coloured rings, written straight to the screen's memory.

SCREEN  = $0400
COLOURS = $d800
COLUMNS = 40
ROWS    = 24                    ; the 25th is left for text
BLOCK   = $a0                   ; a reversed space

draw_rings .proc exported
        .for x = 0 .to ROWS - 1
        draw_row (x * COLUMNS, x)
        .endfor
        .endproc

; The caller stores the offset in `cell`, a temporary. X is promised and never changes, so the
; promise costs nothing.
draw_row .proc 16:ztemp:cell 8:x:row preserve:x
colour  .ztemp 2
        lda cell
        sta colour
        lda cell+1
        ora #>COLOURS
        sta colour+1
        eor #>(COLOURS ^ SCREEN)
        sta cell+1

        ldy #COLUMNS-1
@column lda #BLOCK
        sta (cell),y
        ring_at (x, y)
        sta (colour),y
        dey
        bpl @column
        .endproc

; The square of the distance from the centre, over 32.
ring_at .proc 8:x:row 8:y:column returns:a inline
        clc
        lda quarter_squares + COLUMNS/2 - ROWS/2,x
        adc quarter_squares,y
        lsr a
        lsr a
        lsr a
        .endproc

quarter_squares .table u8[COLUMNS], i, (i - COLUMNS/2) * (i - COLUMNS/2) / 4

; `make check` runs these. They are no part of the program.

        .test "rings are counted from the centre"
        .expect ring_at (ROWS/2, COLUMNS/2) == 0
        .expect ring_at (0, 0) == (12 * 12 + 20 * 20) / 32
        .endtest

        .test "the rings leave the last row alone"
        .let [SCREEN + ROWS * COLUMNS] = 1
        draw_rings ()
        .expect [SCREEN] == BLOCK && [SCREEN + ROWS * COLUMNS - 1] == BLOCK
        .expect [SCREEN + ROWS * COLUMNS] == 1
        .endtest

        .test "a row is drawn within a sixth of a frame"
        .cycles 0, 3000
        draw_row (0, 0)
        .endcycles
        .endtest
