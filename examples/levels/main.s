; A puzzle game whose levels are modules on the disk, each with a map and rules of its own. The game
; does not know how many there are: it goes down the stairs until the treasure is found.
;
; Every level has the alias `level`, and these exports in this order:
;
;   begin ()                fills the board, also when the player starts over
;   approach (cell, step)   the player is about to step there, and will if it is then free
;   react (cell)            the player has had a turn and is there; C set means caught
;
; The help is a module too. Nothing here loads it: that happens when it is first called.

        .include "c64.inc"
        .include "tiles.inc"
        .import level.begin, level.approach, level.react
        .import help.show
        .import board.get, board.put, board.find, board.say
        .modload

LAST_DEVICE = $ba               ; the KERNAL's: the drive that the game came from
BLACK       = 0
WHITE_TEXT  = 5
CLEAR       = 147
RETURN      = 13

drive   .var u8
player  .var u8                 ; a cell

        .section
file    .byte "level"
depth   .byte "1"
NAME_LENGTH = * - file
        .ends

        .module game            ; only a module may call one that can load anywhere

main    .proc
        prepare ()
        .loop
        modload.c64_add ([drive], file, NAME_LENGTH)
        .when cs
        .let [reason] = a + '0'
        leave (apology)
        .return
        .endwhen
        .break play_level () == TREASURE
        modload.drop (.modname(level))  ; though the help may have come after it
        inc depth
        .endloop
        leave ("the treasure is yours!")

        .section
apology .byte "the level did not load: error "
reason  .byte "?", 0
        .ends
        .endproc

prepare .proc
        modload.init ()         ; levels get the memory and zero page that the link left free
        modload.allow_packed ()
        modload.verify ()
        modload.on_demand (modload.c64_fetch)
        .let [depth] = '1'
        .let [drive] = [LAST_DEVICE]
        .when [drive] < 8
        .let [drive] = 8
        .endwhen
        .let [VIC_BORDERCOLOR] = BLACK
        .let [VIC_BG_COLOR0] = BLACK
        ldx #0
        .while [heading,x] != 0
        chrout ([heading,x])
        inx
        .endwhile

        .section
heading .byte CLEAR, WHITE_TEXT, RETURN, "  the cellar  wasd:walk r:retry h:help", 0
        .ends
        .endproc

leave   .proc 16:xa:last_words
        board.say (xa)
        chrout (RETURN)
        .endproc

; Returns the way out that the player took: STAIRS or TREASURE.
play_level .proc returns:a
step    .ztemp 1
@begin  level.begin ()
        board.find (PLAYER)
        stx player
        .loop
        await_step ()
        bcs @begin
        sta step
        level.approach ([player] + [step], [step])
        .let x = [player] + [step]
        board.get (x)
        .return a == STAIRS || a == TREASURE
        .when a == FLOOR
        move_player (x)
        .endwhen
        level.react ([player])
        .until cs

        board.say ("caught! press r.")
        .loop
        .until await_step ()
        jmp @begin
        .endproc

move_player .proc 8:y:cell
        board.put (FLOOR, [player])
        sty player
        board.put (PLAYER, y)
        .endproc

; Returns a step, or C set for a wish to start over.
await_step .proc returns:ac
        .loop
        getin ()
        .when a == 'h'
        help.show ()
        lda #0
        .endwhen
        cmp #'r'
        .return eq
        ldx #steps - keys - 1
        .while pl && a != [keys,x]
        dex
        .endwhile
        .until x != $ff
        lda steps,x
        clc

        .section
keys    .byte "wasd"
steps   .byte NORTH, WEST, SOUTH, EAST
        .ends
        .endproc

        .endmodule
