A temporary that is read after something else wrote its byte stops the run, at the read.
--- fresh.s
        .proc main
        jsr keep
        .endproc

        .proc keep
kept    .ztemp 1
        lda #7
        sta kept
        jsr other
        .fresh kept
        lda kept
        .endproc

        .proc other
mine    .ztemp 1
        lda #7
        sta mine
        ldx mine
        .endproc
--- pointer.s
        .include "sim65.inc"
        .proc main
buffer  .ztemp 2
pointer .ztemp 2
        .own
        lda #<buffer
        sta pointer
        .own
        lda #>buffer
        sta pointer+1
        ldy #1
        lda #10
        sta (pointer),y
        .if WILD
        ldx far
        sta pointer,x
        .endif
        lda (pointer),y
        jsr putchar
        lda #0
        .endproc

        .section
far:    .byte WILD
        .ends
--- number.s
        .proc main
count   .ztemp 1
        lda #3
        sta count
        lda where
        sta @poke+1
@poke:  sta z:$f0
        ldx count
        lda where,x
        .endproc
        .section
where:  .byte 2, 1, 2, 3
        .ends
--- alias.s
        .proc main
pair    .ztemp 2
second = pair+1
        jsr dirty
        lda #1
        sta pair
        sta second
        lda pair+1
        ldx #1
        sta second-1,x
        eor pair,x
        .endproc

        .proc dirty
junk    .ztemp 2
        sta junk
        sta junk+1
        .endproc
--- quiet.s
        .proc main
bits    .ztemp 1
whole   .ztemp 2 at $40
high    .ztemp 1 at $41
        jsr dirty
        ldx #8
@bit:   sec
        rol bits
        dex
        bne @bit
        ldy bits
        iny
        bne @wrong
        jsr dirty
        jsr partly
        lda #1
        sta $41
        .fresh high
        lda high
        beq @wrong
        lda #2
        sta whole+1
        .fresh high
        lda high
        beq @wrong
        lda #0
        rts
@wrong: lda #1
        .endproc

        .proc dirty
junk    .temp 4
more    .ztemp 1
        ldx #3
@fill:  sta junk,x
        dex
        bpl @fill
        sta more
        .endproc

        .proc partly
record  .temp 4
        .fresh record
        lda #9
        sta record
        ldx #3
@copy:  lda record,x
        sta kept,x
        dex
        bpl @copy
        .endproc
        .section
kept:   .res 4
        .ends
$ as65 -o fresh.o fresh.s && ld65x -t sim65 -o fresh fresh.o && run65 fresh.elf 2>&1 | sed '/^ .*| /d; /^runtime/d; s/, at \$.*//'
fresh.s:11:9: error: the temporary 'keep.kept' is read after something else wrote its byte at $0002
fresh.s:17:9: note: it was written in 'other', as 'other.mine'
run65: note: the read is in 'keep'
fresh.s:2:9: note: called from 'main'
[125]
$ run65 --no-check fresh.elf
[7]
$ as65 -D WILD=0 -o pointer.o pointer.s && ld65x -t sim65 -o pointer pointer.o && run65 pointer.elf 2>&1 | sed '/^ .*| /d; /^runtime/d; s/, at \$.*//'

$ as65 -D WILD=255 -o pointer.o pointer.s && ld65x -t sim65 -o pointer pointer.o && run65 pointer.elf 2>&1 | sed '/^ .*| /d; /^runtime/d; s/, at \$.*//'

pointer.s:18:9: error: the temporary 'main.buffer' is read after something else wrote its byte 1 at $0003
pointer.s:16:9: note: it was written in 'main', outside 'main.pointer'
run65: note: the read is in 'main'
[125]
$ as65 -o number.o number.s && ld65x -t sim65 -o number number.o && run65 number.elf 2>&1 | sed '/^ .*| /d; /^runtime/d; s/, at \$.*//'
number.s:8:9: error: the temporary 'main.count' is read after something else wrote its byte at $0002
number.s:7:9: note: it was written in 'main'
number.s:9:9: note: the value is used here
run65: note: the read is in 'main'
[125]
$ as65 -o quiet.o quiet.s && ld65x -t sim65 -o quiet quiet.o && run65 quiet.elf 2>&1 | sed '/^ .*| /d; /^runtime/d; s/, at \$.*//'
$ as65 -o alias.o alias.s && ld65x -t sim65 -o alias alias.o && run65 alias.elf
--- saved.s
main    .proc
        maybe (2)
        jsr other
        maybe ()
        lda #0
        sta full
        .endproc
maybe   .proc ?:temp:count 8:temp:extra
        ldy extra
        jsr keeper
        ldx count
        beq @none
        sty $3001
@none   .endproc
other   .proc
mine    .temp 4
        ldx #3
@fill   sta mine,x
        dex
        bpl @fill
        .endproc
keeper  .proc preserve:y
        ldy #1
        sty $3000
        .endproc
        .section zeropage
full    .res $fe
        .ends
$ # An argument that was left out is loaded and not used; a callee's entry code saves it.
> as65 -o saved.o saved.s && ld65x -t sim65 -o saved saved.o && run65 saved.elf
