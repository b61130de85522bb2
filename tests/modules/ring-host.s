; The program that module-tests drives through random sequences. Its commands are those of host.h.

        .include "mailbox.inc"
        .import m0.ask, m1.ask, m2.ask, m3.ask, m4.ask
        .modload

        .module host

main    .proc
        lda COMMAND
        .dispatch @init, @load, @read, @unload, @done, @done, @add, @stream, @drop, @find, @ask, @demand, @verify
@init   modload.init ([BOUNDS], [BOUNDS+2], [BOUNDS+4], [BOUNDS+6])
        modload.allow_packed ()
@done   rts
@load   modload.load ([CURSOR])
        rts
@read   modload.read (next_byte)
        rts
@unload modload.unload ()
        rts
@add    modload.add ([CURSOR])
        rts
@stream modload.add_stream (next_byte)
        rts
@drop   jsr name
        modload.drop (xa)
        rts
@find   jsr name
        modload.find (xa)
        rts
@demand modload.on_demand (fetch)
        rts
@verify modload.verify ()
        rts
@ask    ldx HOPS
        ldy WHICH
        .repeat 5, n
        .when y == n
        jsr .ident(.sprintf("m%d", n))::ask
        rts
        .endwhen
        .endrepeat
        .endproc

name    .proc
        ldy WHICH
        lda low,y
        ldx high,y
        .section
low     .lobytes .modname(m0), .modname(m1), .modname(m2), .modname(m3), .modname(m4)
high    .hibytes .modname(m0), .modname(m1), .modname(m2), .modname(m3), .modname(m4)
        .ends
        .endproc

fetch   .proc 16:xa:alias
letters .ztemp 2
        sta letters
        stx letters+1
        ldy #1
        lda (letters),y
        and #7
        asl
        tax
        modload.add ([images,x])
        .section
images  .word image0, image1, image2, image3, image4
        .repeat 5, n
.ident(.sprintf("image%d", n)): .incbin .sprintf("m%d.o65", n)
        .endrepeat
        .ends
        .endproc

next_byte .proc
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
@same_page clc
@done   .endproc

irq     .proc interrupt root
        m0.ask (2)
        sta ANSWERS
        .endproc

nmi     .proc interrupt root
        m0.ask (2)
        sta ANSWERS
        .endproc

        .endmodule

check_failed .proc 8:a exported
        .endproc
