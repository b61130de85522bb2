; Points calls at the modules that are resident, where these leave in the reverse order of loading. The
; program and each module have a list of sites, and a module's is bound only once.

OPCODE_BIT = $2c

; A `start` in page 0 tells `bind` that a missing module is no failure.
bind_program .proc
        .fresh site, header
        lda #0
        sta start+1
        lda #<__modload_sites
        ldx #>__modload_sites
        .endproc then bind

; Leaves `source` after the end of the list, which in a module is at its own record.
bind    .proc 16:xa:sites
        jsr from_memory
@site   .fresh have
        ldx #0
@field  jsr next
        sta site,x
        inx
        cpx #SITE_SIZE
        bne @field
        lda opcode
        beq @done

        jsr find_needed
        bcc @found
        ldx start+1
        bne @return
        cmp #WRONG_VERSION
        beq @return
        lda need                ; the word before that stands for the operand of a jmp in a table
        sbc #3 - 1
        sta export
        lda need+1
        sbc #0
        bcs @aim
        .unreachable
@found  ldy #Record.table
        lda (have),y
        adc export
        sta export
        iny
        lda (have),y
        adc export+1
@aim    sta export+1            ; now the address of the jmp, whose operand the site gets
        ldy #0
        lda opcode
        bmi @site

        lda start+1
        beq @patch
        sec                     ; a module patches only its own text
        lda at
        sbc start
        tax
        lda at+1
        sbc start+1
        cpx header+Header.tlen
        sbc header+Header.tlen+1
        lda #NOT_A_MODULE
        bcs @return

        ; While its operand changes, a slot is a `bit` that runs on to the check. One that is right
        ; already is left alone. So an interrupt finds it either bound or unbound.
@patch  ldx #0
        ldy #2
@operand lda (export),y
        cmp (at),y
        beq @same
        lda #OPCODE_BIT
        sta (at,x)
        lda (export),y
        sta (at),y
@same   dey
        bne @operand
        lda opcode
        sta (at),y
        bne @site
        .unreachable
@done   clc
@return rts
        .endproc

; Finds the newest resident with the alias that is needed, and goes on to see if it suits.
find_needed .proc
        ldx level
@older  txa
        sec
        sbc #.sizeof(Resident)
        tax
        bcs @match
        lda #NOT_RESIDENT
        sec
        rts
@match  match_alias @older
        .endproc then suits

; Makes the module in hand resident, unless C is set. Its sites begin its data.
finish  .proc
        bcs @done
        lda header+Header.tlen
        adc start
        tay
        lda header+Header.tlen+1
        adc start+1
        tax
        tya
        jsr bind
        bcs @done
        lda level
        pha
        tax
@keep   lda module,y
        sta residents,x
        inx
        iny
        cpy #.sizeof(Resident)
        bne @keep
        stx level
        jsr bind_program
        pla
        bcc @done
        sta level
        lda #WRONG_VERSION
@done   rts
        .endproc

unload  .proc returns:ac exported
        cld
        lda level
        cmp own_level
        beq @none
        sbc #.sizeof(Resident)
        sta level
        jmp bind_program
@none   lda #NOT_A_MODULE
        .endproc
