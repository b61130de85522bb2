; Relocates the module's text and data once they are in place, and clears its BSS.
;
; A place in a segment is `at` plus `low`. `at` is chosen so that `low` wraps exactly at the segment's
; end, when `pages` has counted up to 0. So the bounds need a look only when a page turns.

low = need
pages = need + 1
kept = export

; Each entry is a step from the last, a kind, and for a high byte the low one. A kind has bit 7 for a
; word, bit 6 for a high byte or bit 5 for a low one, and twice its segment leads into `shifts`.
; For a stream, the proc leaves in X the number of exports.
relocate .proc
        .if STREAMS
        jsr next                ; the number of undefined names, which is 0
        jsr next
        dey
        .else
        ldy #1                  ; to pass the number of undefined names, which is 0
        .endif
        bne @ended

        ; A single byte is treated as a word's upper one. These subtractions leave C set.
@byte   bmi @high
        sbc #$40                ; X is one less, and so leads to the shift's low byte
        tax
        bcs @single
@high   sbc #$80 - 1
        tax
        lda (source),y
        inc kept
        sbc shifts,x            ; for its borrow
@single ldy low
@upper  lda (at),y
        sbc shifts+1,x
        sta (at),y
@next   ldy kept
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
        sbc shifts,x
        sta (at),y
        iny
        bne @upper
        jsr turn_page           ; only for the word's upper byte
        beq @damaged
        lda (at),y
        sbc shifts+1,x
        sta (at),y
        dec at+1
        dec pages               ; not 0, as no segment has 255 pages
        bne @next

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

@ended  iny
        jsr advance
        jsr extend
        bne @more

        ; The BSS may lie on the image, so the number of exports is read first. It is never 0, which
        ; an image that is cut short may well be.
        .if STREAMS
        jsr next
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
        .endproc
        .else
        .endproc then finish
        .endif

; Z is set if the segment has no more. It keeps A, X, Y and C.
turn_page .proc
        inc at+1
        inc pages
        .endproc
