; Unpacks text and data from ZX0, as common/zx0.c writes it. Unlike the decoder of packed sections, this
; one takes its bytes from `next`, and whatever they are it stays within the module.

is_packed .temp 1               ; bit 7

; Takes the place of copying.
unpack_text .proc
        jsr @call
        jcc relocate
        lda #NOT_A_MODULE
        rts
@call   .calls decode, refuse
        jmp (unpacker)
        .endproc

allow_packed .proc returns:none exported
        set_vector unpacker, decode
        .endproc

decode  .proc
left    .temp 2                 ; of the bytes that are to be written
count   .temp 2
offset  .temp 2                 ; how far back a match lies
bits    .temp 1                 ; the unread ones of a byte, and then a 1
match = need
        lda start
        sta at
        lda start+1
        sta at+1
        sec
        lda bounds+Bounds.bss
        sbc start
        sta left
        lda bounds+Bounds.bss+1
        sbc start+1
        sta left+1
        ldy #0
        sty offset+1
        lda #1
        sta offset
        lda #$80
        sta bits

@literals jsr @length
        jsr @reserve
        jcs @return
@literal jsr next
        jsr @put
        bne @literal
        jsr @bit
        bcs @offset
        jsr @length

@match  jsr @reserve
        bcs @return
        sec
        lda at
        sbc offset
        sta match
        lda at+1
        sbc offset+1
        sta match+1
        bcc @damaged
        lda match
        cmp start
        lda match+1
        sbc start+1
        bcc @damaged
@copy   lda (match),y
        inc match
        bne @read
        inc match+1
@read   jsr @put
        bne @copy
        jsr @bit
        bcc @literals

        ; The high part of an offset has inverted digits, and counts from 1. 256 ends the stream.
@offset ldx #1
        jsr @number
        lda count+1
        bne @end
        lda count
        lsr
        sta offset+1
        tya
        ror
        sta offset
        jsr next
        lsr                     ; bit 0 is the first of the length
        php
        eor #$ff
        sec
        adc offset
        sta offset
        bcs @near
        dec offset+1
@near   plp
        ldx #0
        jsr @begun
        inc count
        jne @match
        inc count+1
        jne @match
        beq @damaged
@end    lda left
        ora left+1
        cmp #1
        rts
@damaged sec
@return rts

        ; Each digit of a number follows a 0, and a 1 ends it. X is what the digits are xored with.
@length ldx #0
@number jsr @bit
@begun  lda #1
        sta count
        sty count+1
        bcs @whole
@digit  jsr @bit
        txa
        adc #0
        lsr
        rol count
        rol count+1
        bcs @endless
        jsr @bit
        bcc @digit
@whole  rts
@endless lda #$fe               ; more than any module has
        sta count+1
        rts

@bit    asl bits
        bne @whole
        jsr next
        sec
        rol
        sta bits
        rts

        ; C is set if `count` bytes more do not fit.
@reserve sec
        lda left
        sbc count
        sta left
        lda left+1
        sbc count+1
        sta left+1
        bcc @damaged
        clc
        rts

        ; Z is set after the last of `count`.
@put    sta (at),y
        inc at
        bne @count
        inc at+1
@count  lda count
        bne @low
        dec count+1
@low    dec count
        lda count
        ora count+1
        .endproc
