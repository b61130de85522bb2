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

; Copies text and data to `at`, unless they are there already, and goes on to relocate them. `kept`
; has the low byte of their size, and X the high one.
copy_from_memory .proc
        .if FULL
        bit is_packed
        jmi unpack_text
        .endif
        inx
@pages  dex
        beq @rest
        lda source
        eor at
        bne @page
        lda source+1
        eor at+1
        beq @there
@page   .repeat 2
        lda (source),y
        sta (at),y
        iny
        .endrepeat
        bne @page
@there  inc source+1
        inc at+1
        jmp @pages
@byte   lda (source),y
        sta (at),y
        iny
@rest   cpy kept
        bne @byte
        jsr advance
        .endproc then relocate
