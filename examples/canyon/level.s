; The second phase: the canyon scrolls past, until its end or the third crash.

        .include "screen.inc"
        .macpack cbm
        .import show, clear, next_frame, ending
        .export distance

LENGTH   = 600                  ; in rows
WIDTH    = 14
SHIP_ROW = 4
SHIP     = 22                   ; a V

; This outlasts the phase, so the ending can show it.
distance .var u16

; These begin anew at each flight, and meanwhile their bytes are the other phases'.
        .section zeropage transient
lives   .byte 3
column  .byte COLUMNS / 2
view    .word canyon
        .ends

level   .proc phase exported
        .let [distance] = 0
        clear (SPACE, 7, text)
        .loop
        show ([view], SCREEN)
        steer (next_frame ())
        draw_ship ()
        steer (next_frame ())
        .let [view] += COLUMNS
        .let [distance] += 1
        .until [lives] == 0 || [distance] == LENGTH - ROWS
        .transition ending

        .section
text    scrcode "  keep clear of the walls               "
        .ends
        .endproc

steer   .proc 8:a:key
        .when a == 'a' && [column] > 0
        dec column
        .elsewhen a == 'd' && [column] < COLUMNS - 1
        inc column
        .endwhen
        .endproc

; After a crash the ship goes on from the middle of the canyon.
draw_ship .proc
        ldx column
        .when [SCREEN + SHIP_ROW * COLUMNS,x] != SPACE
        dec lives
        ldx #0
        .while [SCREEN + SHIP_ROW * COLUMNS,x] != SPACE
        inx
        .endwhile
        .let x = x + WIDTH / 2
        stx column
        .endwhen
        lda #SHIP
        sta SCREEN + SHIP_ROW * COLUMNS,x
        .endproc

; The left wall is the sum of two zigzags.
        .section
canyon  .repeat LENGTH, row
slow    .set (row + 40) .mod 120
fast    .set row .mod 46
left    .set 2 + .min(slow, 120 - slow) / 4 + .min(fast, 46 - fast) / 3
        .res left, BLOCK
        .res WIDTH, SPACE
        .res COLUMNS - WIDTH - left, BLOCK
        .endrepeat
        .ends

        .test "the ship stays on the screen"
        .let [column] = 1
        steer ('a')
        steer ('a')
        .expect [column] == 0
        .endtest

        .test "a crash costs a life, and puts the ship between the walls"
        show (canyon, SCREEN)
        .let [column] = 0
        draw_ship ()
        .expect [lives] == 2 && [column] == 21
        .endtest
