; Relocates the module's text and data once they are in place, and clears its BSS.
;
; A place in a segment is `at` plus `low`. `at` is chosen so that `low` wraps exactly at the segment's
; end, when `pages` has counted up to 0. So the bounds need a look only when a page turns.

low = need
pages = need + 1
kept = export

; Each entry is a step from the last, a kind, and for a high byte the low one. A kind has bit 7 for a
; word, bit 6 for a high byte or bit 5 for a low one, and twice its segment leads into `shifts`.
; The proc leaves in X the number of exports.
relocate .proc
        jsr next                ; the number of undefined names, which is 0
        jsr next
        dey
@ended  iny
        jsr advance
        jsr extend
        cpx #Header.zlen
        bne @more

        ; The BSS may lie on the image, so that is read first.
        jsr next                ; never 0, which an image that is cut short may well be
        tax
        beq @damaged
        tya
        ldy low
        jmp @zero
@store  sta (at),y
@zero   iny
        bne @store
        jsr turn_page
        bne @store
        clc
        rts

@long   lda #253                ; and C: a step of 254, with nothing to relocate
        adc low
        sta low
        bcc @more
        jsr turn_page
        bne @more
@damaged lda #NOT_A_MODULE
        sec
        rts

@page   jsr turn_page
        bne @kind
        beq @damaged

@byte   sec
        bmi @high
        ldy low
        lda (at),y
        adc shifts-$40,x
        jmp @put
@high   lda (source),y
        inc kept
        adc shifts-$80,x        ; for its carry
        ldy low
        lda (at),y
        adc shifts-$80+1,x
        jmp @put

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
        tax
        bcc @byte
        ldy low
        lda (at),y
        adc shifts,x
        sta (at),y
        iny
        beq @across
        lda (at),y
        adc shifts+1,x
@put    sta (at),y
@next   ldy kept
        bpl @entry
        bmi @more

@across jsr turn_page           ; only for the word's high byte
        beq @damaged
        lda (at),y
        adc shifts+1,x
        sta (at),y
        dec at+1
        dec pages
        jmp @next
        .endproc

; Z is set if the segment has no more. It keeps A, X, Y and C.
turn_page .proc
        inc at+1
        inc pages
        .endproc
