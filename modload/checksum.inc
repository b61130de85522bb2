; A file has two bytes that make the CRC of all its bytes 0. The polynomial is x^16 + x^12 + x^5 + 1.

sum     .temp 2
image   .ztemp 2

verify  .proc returns:none exported
        set_vector summer, add_to_sum
        lda #$80
        sta is_verifying
        .endproc

; Keeps A. With t as the byte that leaves the sum, folded once, the sum gains t times the polynomial.
add_to_sum .proc
t       .temp 1
        pha
        eor sum+1
        sta t
        .repeat 4
        lsr
        .endrepeat
        eor t
        sta t
        .repeat 3
        lsr
        .endrepeat
        eor sum
        sta sum+1
        lda t
        .repeat 4
        asl
        .endrepeat
        tax
        eor sum+1
        sta sum+1
        txa
        asl
        eor t
        sta sum
        pla
        .endproc

; Without `verify` the sum stays 0.
judge_sum .proc
        lda header+Header.role
        eor #OWN_IDENTITY
        beq @judge
        lda sum
        ora sum+1
@judge  cmp #1
        lda #WRONG_CHECKSUM
        .endproc

; Only the bytes of a stream are summed.
take_image_as_stream .proc 16:xa
        sta image
        stx image+1
        set_vector stream, next_of_image
        jmp take_stream
        .endproc

next_of_image .proc
        ldy #0
        lda (image),y
        inc image
        bne @done
        inc image+1
@done   clc
        .endproc
