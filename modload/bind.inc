; Points calls at the modules that are resident, where these leave in the reverse order of loading. The
; program and each module have a list of sites, and a module's is bound only once.

OPCODE_BIT = $2c

; A `start` in page 0 tells `bind` that a missing module is no failure.
bind_program .proc
        .fresh site, header
        cld
        lda #0
        sta start+1
        ldx #<__modload_sites
        lda #>__modload_sites
        .endproc then bind

; The list is at X, with the high byte in A. This leaves `source` after its end, which in a module is at
; its own record.
bind    .proc
        stx source
        sta source+1
@site   ldy #0
@field  lda (source),y
        sta site,y
        iny
        cpy #SITE_SIZE
        bne @field
        jsr advance
        clc
        lda opcode
        beq @return

        ldx level               ; the newest resident with the alias that is needed must suit
@older  txa
        sec
        sbc #.sizeof(Resident)
        tax
        bcc @absent
        match_alias @older
        judge_resident @found
@failed sec
@return rts

@absent lda #NOT_RESIDENT
        ldx start+1
        bne @failed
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
        lda opcode
        bmi @done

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
@done   jmp @site
        .endproc

; Makes the module in hand resident, unless C is set. Its sites begin its data.
finish  .proc
older = bounds + Bounds.end
        .if STREAMS
        bcs @done
        .endif
        ldx bounds+Bounds.data
        lda bounds+Bounds.data+1
        jsr bind
        bcs @done
        ldx level
        stx older
@keep   lda module,y
        sta residents,x
        inx
        iny
        cpy #.sizeof(Resident)
        bne @keep
        stx level
        jsr bind_program
        bcc @done
        ldx older
        stx level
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
