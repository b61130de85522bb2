; Module number N of a ring. helpers.sh spells out its alias and the next one's.

        .include "mailbox.inc"
        .import NEXT.ask

        .module THIS
        .moduleprop type loadable
        .moduleprop on_load arrive
        .moduleprop on_unload leave
        .if N <> 1
        .moduleprop discardable
        .endif

        .section zeropage
mine    .res N + 1
        .ends

        .section in DATA
filler  .repeat 40 * N + 9, i
        .byte i .mod (N + 3), >(filler + i)
        .endrepeat
answer  .byte $40
        .ends

; Returns $40 plus the number of the module that is so many hops on, or 5 if one is absent.
ask     .proc 8:x:hops returns:a recursive exported
        dex
        bpl @on
        lda mine
        and mine+N
        eor answer
        rts
@on     lda #5
        NEXT.ask (x)
        nop                     ; so the stack holds a return into this module
        .endproc

arrive  .proc returns:none exported
        lda #N
        sta mine
        sta mine+N
        inc ARRIVED+N
        .endproc

leave   .proc returns:none exported
        dec ARRIVED+N
        lda #$ff
        sta answer
        .endproc

        .endmodule
