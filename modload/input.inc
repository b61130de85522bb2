; The bytes of a module in memory, which are read through `source`.

        .if STREAMS
; Leaves the next byte in A, but not in the flags. It keeps X and Y.
next    .proc
        bit is_stream
        jmi next_of_stream
        lda (source),y
        inc source
        bne @done
        inc source+1
@done   .endproc
        .endif

; Moves `source` on by Y.
advance .proc
        tya
        ldy #0
        clc
        adc source
        sta source
        bcc @done
        inc source+1
@done   .endproc

; Copies text and data, but for the whole pages of an image that is at its address already, and goes on
; to relocate them. Y indexes `source` as it does `at`.
copy_from_memory .proc
        .if FULL
        bit is_packed
        jmi unpack_text
        .endif
        lda source              ; C is clear if this is at the text, and set if at the byte before
        sbc low
        sta source
        bcs @aimed
        dec source+1
@aimed  lda low
        tay
        lsr
        bcs @odd
        bcc @even
@page   .if !RELOCATING
        lda source
        cmp at
        bne @pair
        lda source+1
        cmp at+1
        beq @turn
        .endif
@pair   lda (source),y
        sta (at),y
@even   iny
        lda (source),y
        sta (at),y
@odd    iny
        bne @pair
@turn   inc source+1
        jsr turn_page
        bne @page
        .endproc then relocate
