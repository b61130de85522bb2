; Reads a module's header.

        .struct Header
magic   .res 6
mode    .word
tbase   .word
tlen    .word
dbase   .word
dlen    .word
bbase   .word
blen    .word
zbase   .word
zlen    .word
stack   .word
option  .word                   ; the length and type of the first option, which is ours
system  .byte
format  .byte
mask    .byte                   ; its alignment, less 1
page    .byte                   ; the high byte of a fixed address, or 0
page_again .byte                ; so that no one damaged byte sends a module out of the memory given
        .if FULL
length  .byte                   ; of the second option
        .res 2
role    .byte
        .endif
        .endstruct

TEXT = 2                        ; o65's numbers for these segments
ZERO_PAGE = 5
FORMAT = $c1                    ; $C2 has procs for the loader to run, and $C3 is packed as well
PACKED_FORMAT = $c3
OWN_IDENTITY = 1                ; the role of the second option in a file without a checksum

; After the header: how far each segment moves, less 1. They are indexed by twice its number.
header  .temp .sizeof(Header) + 8
shifts = header + .sizeof(Header) - 2 * TEXT

        .section
magic   .byte 1, 0, $6f, $36, $35, 0
        .ends

; Reads up to the text, and finds the module its place. The small form stays on the byte before.
prepare .proc
        .fresh header
        .if FULL
        .fresh is_packed
        .endif
        .if STREAMS
        ldx #0
@byte   jsr next
        cpx #.sizeof(Header.magic)
        bcs @keep
        cmp magic,x
        bne @foreign
@keep   sta header,x
        inx
        cpx #.sizeof(Header)
        bne @byte
        .else
@byte   lda (source),y
        cpy #.sizeof(Header.magic)
        bcs @keep
        cmp magic,y
        bne @foreign
@keep   sta header,y
        iny
        cpy #.sizeof(Header)
        bne @byte
        .endif
        lda header+Header.format
        .if FULL
        cmp #PACKED_FORMAT
        ror is_packed
        cmp #PACKED_FORMAT + 1
        bcs @foreign
        ldx header+Header.length
        .repeat Header.role - Header.length
        dex
        .endrepeat
        cmp #FORMAT
        bcs @count
        .elseif RELOCATING
        eor #FORMAT
        ora header+Header.page  ; as when the wrong bank is in
        beq @option
        .else
        cmp #FORMAT
        beq @option
        .endif
@foreign lda #NOT_A_MODULE
        sec
        rts

        ; The other options are for other tools. Each begins with its length, and 0 ends them.
        .if STREAMS
@skip   jsr next
@count  dex
        bne @skip
@option jsr next
        tax
        bne @count
        .else
@option jsr advance
        lda (source),y
        tay
        bne @option
        .endif
        .if FULL
@place  jsr place
        bcc @done
        jsr @discard
        bcc @place
        lda #NO_ROOM
@done   rts
@discard .calls discard_one, refuse
        jmp (discarder)
        .endproc
        .else
        .endproc then place
        .endif
