; Relocates the module's text and data once they are in place, and clears its BSS.
;
; A place in a stretch of the module is `at` plus `low`. The low byte of `at` is that of the stretch's
; end, so `low` wraps exactly there, and the bounds need a look only when a page turns.

low = need
page = need + 1                 ; the high byte of `at`, which a word's upper byte may run ahead of
end_page = export + 1
kept = export
opened = opcode                 ; the bound where the stretch ends

; Each entry is a step from the last, a kind, and for a high byte the low one. A kind has bit 7 for a
; word, bit 6 for a high byte or bit 5 for a low one, and twice its segment leads into `shifts`.
; For a stream, the proc leaves in `kept` the number of exports.
relocate .proc
        .if STREAMS
        jsr next                ; the number of undefined names, which is 0
        jsr next
        tya
        dey
        .else
        tya
        iny                     ; to pass the number of undefined names, which is 0
        .endif
        bne @open

        ; A single byte is treated as a word's upper one. These subtractions leave C set.
@byte   bmi @high
        sbc #$40                ; X is one less, and so leads to the shift's low byte
        tax
        bcs @single
@high   sbc #$80 - 1
        tax
        lda (source),y
        inc kept
        adc shifts,x            ; for its carry
@single ldy low
@upper  lda (at),y
        adc shifts+1,x
        sta (at),y
        ldy kept
        bpl @entry
@more   .if STREAMS
        jsr next_entry
        .else
        jsr advance
        .endif
@entry  lda (source),y
        beq @ended
        iny
        cmp #255
        beq @long
        adc low
        sta low
        bcs @page
@kind   lda (source),y
        iny
        sty kept
        asl
        bcc @byte
        tax
        ldy low
        lda (at),y
        adc shifts,x
        sta (at),y
        iny
        bne @upper
        inc at+1                ; the next step is sure to turn the page
        lda at+1
        eor end_page
        bne @upper

@page   jsr turn_page
        bne @kind
        beq @damaged

@long   lda #253                ; and C: a step of 254, with nothing to relocate
        adc low
        sta low
        bcc @more
        jsr turn_page
        bne @more
@damaged lda #NOT_A_MODULE
        sec
        rts

@ended  lda opened
@open   tax
        iny
        .if STREAMS
        jsr advance
        txa
        .endif
        inx
        inx
        jsr open
        txa
        eor #Bounds.bss
        bne @more

        ; The BSS may lie on the image, so the number of exports is read first. It is never 0, which
        ; an image that is cut short may well be.
        .if STREAMS
        jsr next
        sta kept
        tax
        beq @damaged
        tya
        clc
        .else
        cmp (source),y
        beq @damaged
        .endif
        ldy low
        bcc @zero
@store  sta (at),y
@zero   iny
        bne @store
        jsr turn_page
        bne @store
        .if STREAMS
        clc
        .endproc
        .else
        .endproc then finish
        .endif

; Opens the stretch from bound A to bound X, at the byte before it. It leaves A in X, sets C, and keeps Y.
open    .proc
        stx opened
        pha
        lda bounds,x
        sta at
        lda bounds+1,x
        sta end_page
        pla
        tax
        clc
        lda bounds,x
        sbc at
        sta low
        lda bounds+1,x
        sbc #0
        sta page
        sta at+1
        .endproc

; Z is set if the stretch has no more. It keeps A and Y.
turn_page .proc
        inc page
        ldx page
        stx at+1
        cpx end_page
        .endproc
