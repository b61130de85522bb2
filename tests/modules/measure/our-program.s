; Loads the module if LOADS is 1, and exits with the error code. Unless BARE, it has a call to bind.
; With BOUNDS it chooses the memory itself, and with ANYWHERE the link cannot tell what it loads.

        .include "big.inc"
        .modload

        .section in DATA
image   .incbin "ours.o65"
        .ends

        .module program
        .proc main
        .ifdef BOUNDS
        modload.init ($8000, $c000, $80, $100)
        .else
        modload.init ()
        .endif
        lda #LOADS
        beq @done
        .ifdef ANYWHERE
        lda #<image
        ldx #>image
        jsr modload.load
        .else
        modload.load (image)
        .endif
        bcs @done
        lda #0
@done   rts
        .ifndef BARE
        big.run ()
        .endif
        .endproc
        .endmodule
