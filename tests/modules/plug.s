; The module that is damaged and interrupted. It has every kind of relocation and a dependency.

        .include "base.inc"

        .ifndef VERSION
VERSION = 1
        .endif

        .module plug
        .moduleprop type loadable
        .moduleprop name "Plug"
        .moduleprop version VERSION

        .section in DATA
key     .byte $ba ^ $77
where   .word key
        .ifdef PADDED
        .repeat 300, i
        .byte i * i / 40 & 3
        .endrepeat
        .res 300, 7
        .endif
        .ends

        .section
cleared .res 9
        .ends

        .proc run returns:a exported
pointer .ztemp 2
        .ifdef NEWER
        base.added ()
        .endif
        lda where
        sta pointer
        lda #>key
        sta pointer+1
        base.ping ()
        ldy #0
        eor (pointer),y
        .endproc

        .ifndef OLDER
; Right only once the module is relocated, bound and cleared.
        .proc ping returns:a recursive exported
        base.ping ()
        eor key
        ora cleared+8
        .endproc
        .endif

        .endmodule
