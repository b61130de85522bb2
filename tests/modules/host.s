; The program that module-tests drives. Each call of main carries out one command.

        .include "mailbox.inc"
        .include "base.inc"
        .include "plug.inc"
        .modload

        .enum
        INIT
        LOAD
        READ
        UNLOAD
        RUN_PLUG
        PING_BASE
        .endenum

        .module host

        .proc main
        lda COMMAND
        cmp #INIT
        bne @load
        modload.init ([BOUNDS], [BOUNDS+2], [BOUNDS+4], [BOUNDS+6])
        .ifdef FULL
        modload.allow_packed ()
        .endif
        rts
@load   cmp #LOAD
        bne @read
        modload.load ([CURSOR])
        rts
@read   cmp #READ
        bne @unload
        .ifndef SMALL
        modload.read (next_byte)
        .endif
        rts
@unload cmp #UNLOAD
        bne @run
        modload.unload ()
        rts
@run    cmp #RUN_PLUG
        bne @ping
        plug.run ()
        rts
@ping   base.ping ()
        .endproc

; It leaves nothing in X and Y that the loader could rely on.
        .proc next_byte
        ldx CURSOR
        cpx STREAM_END
        bne @more
        ldy CURSOR+1
        cpy STREAM_END+1
        beq @done
@more   ldy #0
        lda (CURSOR),y
        inc CURSOR
        bne @same_page
        inc CURSOR+1
@same_page ldy CURSOR
        clc
@done   .endproc

        .proc irq interrupt root
        ask ()
        .endproc

        .proc nmi interrupt root
        ask ()
        .endproc

        .proc ask
        plug.ping ()
        sta ANSWERS
        base.ping ()
        sta ANSWERS+1
        .endproc

        .endmodule

; The call that failed returns the reason.
        .proc check_failed 8:a exported
        .endproc
