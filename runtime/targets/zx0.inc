; The decoder of ZX0, version 2, which common/zx0.c writes. It does not modify itself.
;
; Before it, define these in zero page: the words `from`, `to` and `match`, and the bytes `bits`,
; `count` and `pages`. It is entered at its top, with decimal mode off, and unpacks the stream at
; `from` to `to`. It ends with an `rts`, and `from` then points past the stream.
;
; Y is the low byte of the destination, so `match` keeps its distance from `to` for a repeat. X is 0
; but while a match is copied. `bits` holds the unread bits of a byte, and then a 1. Bits come in
; pairs, so it can run out only before a number's first bit or after one of its digits.
;
; c64-zx0.s defines UNDER_ROMS, as a match may have to be read from under a ROM there.
;
; The loader of modules defines GUARDED, as its streams may be damaged and need not lie in memory. In
; place of `from` it has the proc `take_byte`, which changes only A. The decoder leaves for `damaged` if
; `is_full` sets Z before a store, or `may_copy` clears C before a match.

        .macro read_byte
        .ifdef GUARDED
        jsr take_byte
        .else
        lda (from,x)
        inc from
        bne :+
        inc from+1
:
        .endif
        .endmacro

; An NMI that comes while the KERNAL is out takes the vector in RAM. So before a stream is unpacked
; there, that is pointed at code of the linker's, which switches the KERNAL in again.
        .ifdef UNDER_ROMS
        lda to+1
        cmp #>KERNAL
        bcc @begin
        lda PORT
        and #HIRAM
        beq @begin
        lda __nmi_catcher
        beq @begin
        sta match+1
        ldy #0
        sty match
        ldy #<NMI_VECTOR
        lda __nmi_catcher+1
        sta (match),y
        iny
        lda __nmi_catcher+2
        sta (match),y
@begin:
        .endif

        ldy to
        ldx to+1
        dex
        stx match+1
        ldx #$ff
        stx match
        inx
        stx to
        stx pages
        lda #$80
        sta bits

@literals
        jsr @length
        sta count
@literal
        .ifdef GUARDED
        jsr is_full
        jeq damaged
        jsr take_byte
        sta (to),y
        .else
        lda (from,x)
        sta (to),y
        inc from
        beq @from_page
        .endif
@read   iny
        beq @literal_page
@stored dec count
        bne @literal
        lda pages
        bne @more_literals
        asl bits
        bcs @offset
        jsr @length
        tax

@match:
        .ifdef UNDER_ROMS
        lda to+1
        cmp #>BASIC
        jcs @hidden
        .endif
        .ifdef GUARDED
        jsr may_copy
        jcc damaged
@copy   jsr is_full
        jeq damaged
        .else
@copy:
        .endif
        lda (match),y
        sta (to),y
        iny
        beq @copy_page
@copied dex
        bne @copy
@ended  lda pages
        bne @more_copies
        asl bits
        bcc @literals

; The high part comes inverted, which all but negates it. 256 ends the stream.
@offset lda #$fe
        jsr @number
        stx pages
        adc #0
        beq @done
        sec
        ror
        sta match+1
        read_byte
        ror
        sta match
        lda #1
        bcs @short
        jsr @digit
@short  tax
        inx
        lda match+1
        clc
        adc to+1
        sta match+1
        jmp @match

        .ifndef GUARDED
@from_page
        inc from+1
        jmp @read
        .endif
@literal_page
        inc to+1
        inc match+1
        jmp @stored
@more_literals
        dec pages
        jmp @literal
@copy_page
        inc to+1
        inc match+1
        .ifdef UNDER_ROMS
@step   dex
        jeq @ended
        jmp @match
        .else
        jmp @copied
        .endif
@more_copies
        dec pages
        jmp @match

; A length, as 1 to 256 in A and so many whole `pages` more.
@length lda #1
        jsr @number
        cmp #0
        bne @done
        dec pages
@done   rts

; Shifts the digits of a number into A and `pages`, and returns with carry set.
@digit  asl bits
        rol
        rol pages
        .ifdef GUARDED
        bcs @done               ; a number without an end
        .endif
@number asl bits
        bcc @digit
        bne @done
        pha
        read_byte
        rol
        sta bits
        pla
        bcc @digit
        rts

; A ROM is out for one byte at a time, so IRQs only wait, and find the port as the program set it.
        .ifdef UNDER_ROMS
@hidden php
        sei
        lda PORT
        pha
        and #HIRAM
        beq @shown
        tya
        clc
        adc match
        lda match+1
        adc #0
        and #>-ROM_SIZE
        cmp #>BASIC
        beq @basic
        cmp #>KERNAL
        bne @shown
@kernal lda #<~HIRAM
        and PORT
        sta PORT
        lda (match),y
        sta (to),y
        lda PORT
        and #HIRAM
        bne @kernal             ; an NMI came, so the byte may be the ROM's
        beq @back
@basic  lda #<~LORAM
        and PORT
        sta PORT
@shown  lda (match),y
        sta (to),y
@back   pla
        sta PORT
        plp
        iny
        jne @step
        jmp @copy_page
        .endif
