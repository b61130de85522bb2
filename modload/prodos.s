; Loads a module from a file of ProDOS 8, through its machine language interface.

        .include "reader.inc"

MLI = $bf00
OPEN = $c8
READ = $ca
CLOSE = $cc
CHUNK = 64                      ; a call costs about a thousand cycles, whatever it reads

        .macro mli command, parameters
        jsr MLI
        .byte command
        .word parameters
        .endmacro

        .scope modload

; The lists of parameters. Each begins with their number.
        .section
opening .res 1
path    .res 2
buffer  .res 2
opened  .res 1                  ; the file's number
        .ends

        .section
reading .res 1                  ; CLOSE takes the first two bytes
file    .res 1
into    .res 2
wanted  .res 2
got     .res 2
        .ends

        .section
chunk   .res CHUNK
taken   .res 1
        .ends

        .proc .ident(.concat("prodos", VERB)) 16:path 16:buffer returns:ac exported
        cld
        lda #3
        sta opening
        mli OPEN, opening
        lda #STREAM_ENDED
        bcs @done
        lda opened
        sta file
        lda #4
        sta reading
        lda #<chunk
        sta into
        lda #>chunk
        sta into+1
        lda #CHUNK
        sta wanted
        lda #0
        sta wanted+1
        sta got
        sta taken
        take_stream (next_byte)
        php
        pha
        lda #1
        sta reading
        mli CLOSE, reading
        pla
        plp
@done   .endproc

; READ gives fewer bytes at the end of the file, and fails only when none is left.
next_byte .proc returns:ac
        ldx taken
        cpx got
        bcc @ready
        mli READ, reading
        bcs @done
        ldx #0
@ready  lda chunk,x
        inx
        stx taken
@done   .endproc

        .endscope
