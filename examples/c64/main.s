; Draws coloured rings, bounces a raster bar in the border until a key is pressed, and returns to
; BASIC. The temporaries borrow BASIC's zero page, which the start-up code saves and gives back.

        .include "c64.inc"      ; declares the KERNAL's calls, such as chrout and getin
        .import draw_rings, start_bar, stop_bar, frames, print, print_at, print_number

CLEAR  = 147
RETURN = 13

; Lower case in a string is the upper case that the machine starts with.
main    .proc
        chrout (CLEAR)
        draw_rings ()
        print_at (24, 13, "press any key")

        start_bar ()
@wait   getin ()
        beq @wait
        stop_bar ()

        chrout (CLEAR)
        print ("the bar moved for ")
        print_number ([frames])
        print (" frames.")
        chrout (RETURN)
        .endproc
