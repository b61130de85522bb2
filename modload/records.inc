; Compares what a client needs with what a resident offers.

        .struct Record          ; what a module offers, or what a client needs
table   .word                   ; a client that can call it anywhere has 0
version .word
exports .byte
alias   .byte
        .endstruct

have = bounds + Bounds.bss      ; the record of the resident that meets a need

; Points `have` at the record of resident X, and sets Z if that has the alias that is needed.
        .macro match_alias otherwise
        .local letter
        lda residents+Resident.record,x
        sta have
        lda residents+Resident.record+1,x
        sta have+1
        ldy #Record.alias - 1
letter: iny
        lda (need),y
        cmp (have),y
        bne otherwise
        asl                     ; an alias is ASCII
        bne letter
        .endmacro

; Goes to `suited` with C clear if resident X, whose record is in `have`, suits the site. Otherwise it
; runs on, with the reason in A.
        .macro judge_resident suited
        .local field, compare, check, term, wrong
        ldy #Record.exports
        lda (have),y
        cmp (need),y
        bcc wrong
field:  dey                     ; the version must match, and the table too unless its page is 0
        lda (need),y
        bne compare
        cpy #Record.table + 1
        beq check
compare: cmp (have),y
        bne wrong
        tya
        bne field

        ; A check's kind is $80 plus the length of its demand, and its addresses allow for the $80.
check:  clc
        lda have
        adc export
        sta need
        lda have+1
        adc export+1
        sta need+1
        lda opcode
        and residents+Resident.signed,x
        tay
term:   cpy #$81
        bcc suited
        lda (need),y
        cmp (at),y
        dey
        bcs term
wrong:  lda #WRONG_VERSION
        .endmacro
