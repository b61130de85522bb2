; The decoder, for a destination that may lie under BASIC or the KERNAL.

UNDER_ROMS = 1
PORT = $01
LORAM = $01                     ; without it, BASIC does not show
HIRAM = $02                     ; without it, neither ROM shows
BASIC = $a000
KERNAL = $e000
ROM_SIZE = $2000
NMI_VECTOR = $fffa

; The page of the vector, or 0 to leave that alone; the address to put there; and the code at that
; address. ld65x/place/nmi_catcher.c fills it in.
        .section in CODE
__nmi_catcher .byte 0
        .ends

        .include "unpack.inc"
