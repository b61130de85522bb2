; Unpacks text and data with the decoder of packed sections, which here takes its bytes from `next`.
; Whatever they are, it stays within the module.

is_packed .temp 1               ; bit 7

; Takes the place of copying.
unpack_text .proc
        jsr @call
        ldy #0
        jcc relocate
        lda #NOT_A_MODULE
        rts
@call   .calls decode, refuse
        jmp (unpacker)
        .endproc

allow_packed .proc returns:none exported
        set_vector unpacker, decode
        .endproc

; C is clear if the stream gives exactly the bytes of text and data.
decode  .proc
GUARDED = 1
to = at
match = need
bits    .temp 1
count   .temp 1
pages   .temp 1
        lda start
        sta to
        lda start+1
        sta to+1
        jsr decoder
        jcc refuse
        jsr is_full
        jne refuse
        clc
        rts
damaged clc
        rts
decoder .include "zx0.inc"      ; it returns with C set
        .endproc

take_byte .proc
        php
        sty kept
        ldy #0
        jsr next
        ldy kept
        plp
        .endproc

; The next byte goes to `at` plus Y.
is_full .proc
        cpy bounds+Bounds.bss
        bne @done
        lda at+1
        cmp bounds+Bounds.bss+1
@done   .endproc

; A match comes from `need` plus Y. `need` lies in an earlier page than `at`, unless it has wrapped.
may_copy .proc
        lda at+1
        clc
        sbc need+1
        bcc @done
        tya
        clc
        adc need
        pha
        lda need+1
        adc #0
        sta kept
        pla
        cmp start
        lda kept
        sbc start+1
@done   .endproc
