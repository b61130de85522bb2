; Loads a module from a file of the Atari, through CIO.

        .include "atari.inc"
        .include "reader.inc"

FOR_READING = 4
CLOSED = $ff                    ; in ICHID
CHANNEL_SIZE = 16
LAST_CHANNEL = 7 * CHANNEL_SIZE

        .scope modload

        .section
channel .res 1
        .ends

        .proc .ident(.concat("atari", VERB)) 16:ya:name returns:ac exported
        cld
        pha
        ldx #LAST_CHANNEL
@try    lda ICHID,x
        cmp #CLOSED
        beq @free
        txa
        sec
        sbc #CHANNEL_SIZE
        tax
        bne @try                ; channel 0 is the editor's
        pla
        lda #STREAM_ENDED
        rts
@free   stx channel
        pla
        sta ICBAL,x
        tya
        sta ICBAH,x
        lda #FOR_READING
        sta ICAX1,x
        lda #0
        sta ICAX2,x
        command (OPEN)
        lda #STREAM_ENDED
        bcs @close              ; a channel whose OPEN has failed is not free yet
        take_stream (next_byte)
@close  php
        pha
        command (CLOSE)
        pla
        plp
        .endproc

; With a length of 0, CIO returns one byte in A.
next_byte .proc returns:ac
        ldx channel
        lda #0
        sta ICBLL,x
        sta ICBLH,x
        lda #GETCHR
        .endproc then command

; C is set if CIO's status is an error.
command .proc 8:a returns:ac
        ldx channel
        sta ICCOM,x
        ciov (x)
        cpy #$80
        .endproc

        .endscope
