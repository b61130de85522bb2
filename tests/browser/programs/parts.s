; Loose code with a table in it, and names that are parts of others.
.export main
.macro save
        pha
.endmacro
.code
main:   jsr draw_all
        jmp main
draw_all:
        save
        jsr Draw
        jsr draw
rows_left:
        pla
        rts
widths: .byte 1, 2, 3
Draw:   rts
draw:   ldx #2
rows:   lda widths,x
        dex
        bpl rows
        rts
