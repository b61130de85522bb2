; The bytes of a module that come from a stream, one call each.

stream  .temp 2
is_stream .temp 1               ; bit 7
has_ended .temp 1               ; bit 7; from then on every byte is 0, which ends every loop
kept_x  .temp 1

        .section
entry   .res 3                  ; of a table of relocations
        .ends

from_stream .proc
        cld
        ldy #$ff
        sty is_stream
        iny
        sty has_ended
        sty source              ; which `relocate` advances before it has pointed it at `entry`
        sty source+1
        .if FULL
        sty sum
        sty sum+1
        .endif
        .endproc

next_of_stream .proc
        tya
        bit has_ended
        bmi @done
        stx kept_x
        jsr @call
        bcc @got
        ror has_ended
        lda #0
@got    .if FULL
        jsr @sum
        .endif
        ldx kept_x
        ldy #0
@done   rts
@call   .if FULL
        .calls __modload_streams, next_of_image
        jmp (stream)
@sum    .calls add_to_sum, refuse
        jmp (summer)
        .else
        .calls __modload_streams
        jmp (stream)
        .endif
        .endproc

; As copy_from_memory.
copy_from_stream .proc
        .if FULL
        bit is_packed
        jmi unpack_text
        .endif
@byte   inc low
        bne @copy
        jsr turn_page
        beq @copied
@copy   jsr next_of_stream
        ldy low
        sta (at),y
        jmp @byte
@copied ldy #0
        jmp relocate
        .endproc

; Lets `relocate` see one more entry, at `source` plus Y. Y is negative after its first byte, so the
; next is asked for in turn.
next_entry .proc
        bit is_stream
        jpl advance
        ldy #0
        jsr next_of_stream
        sta entry
        tax
        beq @whole
        inx
        beq @whole
        jsr next_of_stream
        sta entry+1
        and #$c0
        cmp #$40
        bne @whole
        jsr next_of_stream
        sta entry+2
@whole  lda #<(entry-$7f)
        sta source
        lda #>(entry-$7f)
        sta source+1
        ldy #$7f
        .endproc

; A stream is read to the module's very end, though the names there are for other tools. `kept` is their
; number.
skip_exports .proc
        jsr next
@name   jsr next
        cmp #0
        bne @name
        jsr next
        jsr next
        jsr next
        dec kept
        bne @name
        clc
        .endproc
