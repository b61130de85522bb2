; Finds room for the module, and works out how far its addresses move.

; An instruction on a byte of one of the bounds that `init` gives.
        .macro with_given mnemonic, bound, byte
        .if !PRESET
        mnemonic bound + byte
        .else
        mnemonic #<(.ident(.concat("__modload_", .string(bound))) >> (8 * byte))
        .endif
        .endmacro

; Tries `first`, then the byte after each resident that is in the way. A fixed module has one try. On
; success the text and the data are opened as one stretch, for copying.
place   .proc
        .if RELOCATING
        .if PRESET
        lda #<(__modload_first - 1)
        ldy #>(__modload_first - 1)
        .else
        ldy first+1
        ldx first
        bne @before
        dey
@before dex
        txa
        .endif
        ldx level
        cpx own_level
        beq @try
        lda residents-.sizeof(Resident)+Resident.last,x ; without fixed modules there are no gaps
        ldy residents-.sizeof(Resident)+Resident.last+1,x
        .else
        lda header+Header.tbase
        ldy header+Header.page
        cpy header+Header.page_again
        bne @full
        iny
        dey
        bne @chosen
        with_given lda, first, 0
        with_given ldy, first, 1
@chosen sbc #1
        bcs @try
        dey
        .endif
@try    ora header+Header.mask  ; A and Y are the byte before the module
        sta last
        sty last+1
        ldx #Bounds.text
        clc
@segment lda last
        adc #1
        sta bounds,x
        lda last+1
        adc #0
        sta bounds+1,x
        txa
        asl
        tay
        lda bounds,x
        sbc header+Header.tbase,y
        sta shifts+2*TEXT,x
        lda bounds+1,x
        sbc header+Header.tbase+1,y
        sta shifts+2*TEXT+1,x
        cpx #Bounds.end
        beq @zero_page
        lda last
        adc header+Header.tlen,y
        sta last
        lda last+1
        adc header+Header.tlen+1,y
        sta last+1
        inx
        inx
        bcc @segment
@full   lda #NO_ROOM
        sec
        rts

@zero_page .if FULL
        jsr find_zero_page
        ldx level
        cpx #MOST_RESIDENTS * .sizeof(Resident)
        bcs @full
        .else
        ldx level
        bmi @full               ; MOST_RESIDENTS
        lda residents-.sizeof(Resident)+Resident.zp_used,x      ; it is handed out in order
        clc
        .endif
        tay
        with_given adc, zp_first, 0
        sbc header+Header.zbase
        sta shifts+2*ZERO_PAGE
        lda header+Header.zlen+1
        bne @full
        sbc #0
        sta shifts+2*ZERO_PAGE+1
        tya
        clc
        adc header+Header.zlen
        sta module+Resident.zp_used
        bcs @full
        .if PRESET
        cmp #__modload_zp_end - __modload_zp_first + 1
        .else
        lda zp_first
        sbc zp_end              ; 255 less what is given
        clc
        adc module+Resident.zp_used
        .endif
        bcs @full

        .if !RELOCATING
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
        bne @full
        jmp @try

        ; A fixed module must lie below or above the program, and may lie wholly above `end`.
@clear  lda header+Header.page
        beq @bounded
        cmp #__modload_end_page
        bcs @apart
        ldy last+1
        cpy #__modload_first_page
@beyond bcs @full
@apart  ldy start
        with_given cpy, end, 0
        with_given sbc, end, 1
        bcs @placed
        .endif
@bounded lda last
        with_given cmp, end, 0
        lda last+1
        with_given sbc, end, 1
        .if RELOCATING
        bcs @full
        lda #Bounds.text
        .else
        bcs @beyond
@placed txa
        .endif
        ldx #Bounds.bss
        jsr open
        .if STREAMS
        clc
        .endproc
        .else
        .endproc then copy_from_memory
        .endif

        .if FULL
; Returns the lowest offset at which the module's zero page meets no resident's.
find_zero_page .proc returns:a
        lda #0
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
