; Finds room for the module, and works out how far its addresses move.

; Tries `first`, then the byte after each resident that is in the way. A fixed module has one try.
place   .proc
        ldy header+Header.page
        cpy header+Header.page_again
        bne @full
        lda header+Header.tbase
        cpy #1
        bcs @chosen
        lda first
        ldy first+1
@try    adc header+Header.mask
        bcc @aligned
        iny
        beq @full
@aligned ora header+Header.mask ; so no mask, however damaged, leads below where we began
        eor header+Header.mask
@chosen sta start
        sty start+1
        jsr rewind
@segment jsr extend
        bcs @full
        bne @segment

        ldx level
        .if FULL
        cpx #MOST_RESIDENTS * .sizeof(Resident)
        bcs @full
        .else
        bmi @full               ; MOST_RESIDENTS
        .endif
@other  txa
        beq @clear
        sbc #.sizeof(Resident) - 1
        tax
        lda last
        cmp residents+Resident.start,x
        lda last+1
        sbc residents+Resident.start+1,x
        bcc @other
        lda residents+Resident.last,x
        ldy residents+Resident.last+1,x
        cpy start+1
        bne @known
        cmp start
@known  bcc @other
        ldx header+Header.page
        beq @try                ; with C set, at the byte after it
@full   lda #NO_ROOM
        sec
        rts

        ; A fixed module must lie below or above the program, and may lie wholly above `end`.
@clear  lda header+Header.page
        beq @bounded
        cmp #__modload_end_page
        bcs @apart
        ldx last+1
        cpx #__modload_first_page
        bcs @full
@apart  ldx start
        cpx end
        sbc end+1
        bcs @zero_page
@bounded lda last
        cmp end
        lda last+1
        sbc end+1
        bcs @full

@zero_page ldy #0
        .if FULL
        jsr find_zero_page
        .else
        ldx level               ; it is handed out in order
        lda residents-.sizeof(Resident)+Resident.zp_used,x
        .endif
        tax
        clc
        adc header+Header.zlen
        sta module+Resident.zp_used
        txa
        clc
        adc zp_first
        eor #$ff                ; to add this and C is to subtract the address that it gets
        tax
        sec
        adc header+Header.zbase
        sta shifts+Header.zbase/2
        tya
        sbc #0
        sta shifts+Header.zbase/2+1
        txa
        sec
        adc zp_end
        cmp header+Header.zlen
        tya
        sbc header+Header.zlen+1
        bcc @full

        jsr rewind              ; for `relocate`; and the size of text and data is for copying
        clc
        lda header+Header.tlen
        adc header+Header.dlen
        sta kept
        lda header+Header.tlen+1
        adc header+Header.dlen+1
        tax
        .if STREAMS
        .endproc
        .else
        .endproc then copy_from_memory
        .endif

        .if FULL
; Returns the lowest offset at which the module's zero page meets no resident's.
find_zero_page .proc returns:a
        tya
@try    sta module+Resident.zp_start
        ldx level
@other  txa
        beq @found
        sec
        sbc #.sizeof(Resident)
        tax
        lda module+Resident.zp_start
        cmp residents+Resident.zp_used,x
        bcs @other
        adc header+Header.zlen
        bcs @found              ; which is then seen not to fit
        cmp residents+Resident.zp_start,x
        bcc @other
        beq @other
        lda residents+Resident.zp_used,x
        cmp residents+Resident.zp_start,x
        bne @try
        beq @other
@found  lda module+Resident.zp_start
        .endproc
        .endif

; Points `at` at the text and `last` before it, for `extend` to begin there.
rewind  .proc
        sec
        lda start
        sta at
        sbc #1
        sta last
        lda start+1
        sta at+1
        sbc #0
        sta last+1
        ldx #TEXT
        stx segment
        .endproc

; Moves on to the next of text, data and BSS: `at` plus `low` is the byte before it, and `last` its
; last. It notes the segment's shift too. At BSS, A is 0 and Z set. C is set if it reaches past $FFFF.
extend  .proc
        lda segment
        inc segment
        asl
        tay
        asl
        tax
        lda header,x            ; with C clear, less the byte after `last`
        sbc last
        sta shifts,y
        lda header+1,x
        sbc last+1
        sta shifts+1,y
        ldy #0
        lda header+2,x
        eor #$ff
        sta low
        lda header+3,x
        eor #$ff
        sta pages
        sec
        lda last
        sbc low
        sta at
        lda last+1
        sbc #0
        sta at+1
        clc                     ; to subtract these with a borrow is to add the length
        lda last
        sbc low
        sta last
        lda last+1
        sbc pages
        sta last+1
        txa
        eor #Header.bbase
        .endproc
