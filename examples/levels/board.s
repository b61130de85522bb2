; What the game offers its levels: the board, and a line of text under it. Levels are loaded
; anywhere and cannot find the game's variables, so arguments come in registers.

        .include "c64.inc"
        .include "tiles.inc"

SCREEN  = $0400
COLUMNS = 40
TOP     = 5                     ; where the board is on the screen
LEFT    = (COLUMNS - WIDTH) / 2
BLOCK   = $a0                   ; a reversed space

tiles   .var u8[CELLS]

        .module board

; Takes a map of CELLS tiles.
fill    .proc 16:xa:map returns:none exported
from    .ztemp 2
        .let [from] = xa
        .for y = 0 .to CELLS - 1
        put ([(from),y], y)
        .endfor
        .endproc

get     .proc 8:x:cell preserve:xy returns:a exported
        lda tiles,x
        .endproc

put     .proc 8:a:tile 8:x:cell preserve:xy returns:none exported
        sta tiles,x
        draw (a, x)
        .endproc

; Returns the last cell that holds the tile, or C clear if none does.
find    .proc 8:a:tile preserve:y returns:xc exported
        ldx #CELLS
        .while x != 0
        dex
        cmp tiles,x
        .return eq
        .endwhile
        clc
        .endproc

; Replaces the line of text.
say     .proc 16:xa:text returns:none exported
from    .ztemp 2
        .let [from] = xa
        clc
        plot (TOP + HEIGHT + 2, 0)
        ldy #0
        .while [(from),y] != 0
        chrout ([(from),y])
        iny
        .endwhile
        .while y < COLUMNS - 1
        chrout (' ')
        iny
        .endwhile
        .endproc

        .endmodule

draw    .proc 8:ztemp:tile 8:x:cell
at      .ztemp 2
        .let [at] = SCREEN + TOP * COLUMNS + LEFT + x + x / WIDTH * (COLUMNS - WIDTH)
        ldy #0
        .when [tile] == WALL
        lda #BLOCK
        .otherwise
        .let a = [tile] & $3f   ; from PETSCII to the screen's code
        .endwhen
        sta (at),y
        .let [at] += VIC_COLOR_RAM - SCREEN
        colour_of ([tile])
        sta (at),y
        .endproc

colour_of .proc 8:a:tile preserve:y returns:a
        ldx #0
        .while x < colours - kinds && a != [kinds,x]
        inx
        .endwhile
        lda colours,x

        .section
kinds   .byte WALL, PLAYER, STAIRS, TREASURE
colours .byte 11, 1, 13, 7      ; grey, white, green, yellow
        .byte 10                ; red, for the levels' own tiles
        .ends
        .endproc

; `make check` runs these. They are no part of the game.

        .test "a tile that is put is on the screen, and can be got back"
        board.put (WALL, WIDTH + 2)
        .expect [SCREEN + (TOP + 1) * COLUMNS + LEFT + 2] == BLOCK
        .expect board.get (WIDTH + 2) == WALL
        .endtest

        .test "find gives the last cell with a tile, or says that there is none"
        board.fill (map)
        board.find (TREASURE)
        .expect cs && x == 2
        board.find (STAIRS)
        .expect cc

        .section
map     .byte TREASURE, WALL, TREASURE
        .res CELLS - 3, FLOOR
        .ends
        .endtest
