; Loads a module from a drive of the Commodore 64, through the KERNAL.

        .include "c64.inc"
        .include "reader.inc"

END_OF_FILE = $40               ; in what readst returns
FIRST_DRIVE = 8                 ; to a tape, our channel would mean "write"
FIRST_CHANNEL = 2               ; these read a file of any type
LAST_CHANNEL = 14
LONGEST_NAME = 16

; The KERNAL's variables.
STATUS = $90
LAST_DEVICE = $ba
FILE_COUNT = $98
FILE_NUMBERS = $0259
FILE_CHANNELS = $026d

        .scope modload

        .proc .ident(.concat("c64", VERB)) 8:temp:device 16:yx:name 8:a:length returns:ac exported
file    .temp 1
        cld
        setnam (a, yx)
        tax
        beq @missing
        lda device
        cmp #FIRST_DRIVE
        bcc @missing
        clrchn ()               ; no other device may talk or listen meanwhile
        jsr free_number
        bcc @missing
        sta file
        setlfs (a, [device], a)
        open ()
        bcs @ended              ; even so the file may be in the table
        chkin ([file])
        bcs @ended
        take_stream (next_byte)
        bcc @close

        ; For a missing file the Open ROMs make up one byte, and call it the last.
        cmp #NOT_A_MODULE
        bne @failed
        readst ()
        bne @ended
        lda #NOT_A_MODULE
        bne @failed
@ended  lda #STREAM_ENDED
@failed sec
@close  php
        pha
        clrchn ()
        close ([file])
        lda #0
        sta STATUS              ; or the Open ROMs take the program's next file for ended too
        pla
        plp
        rts
@missing lda #STREAM_ENDED
        sec
        .endproc

        .if ADDS
; Adds the file that is named like the alias, from the drive that was used last.
c64_fetch .proc 16:xa:name returns:ac exported
alias   .ztemp 2
        .section
spelled .res LONGEST_NAME
        .ends
        sta alias
        stx alias+1
        ldy #0
@letter lda (alias),y
        beq @spelled
        cmp #$41                ; from ASCII to PETSCII
        bcc @keep
        cmp #$61
        bcs @small
        cmp #$5f                ; the underscore, whose code is the left arrow's
        beq @keep
        eor #$80 | $20
@small  eor #$20
@keep   sta spelled,y
        iny
        cpy #LONGEST_NAME
        bne @letter
@spelled lda LAST_DEVICE
        cmp #FIRST_DRIVE
        bcs @drive
        lda #FIRST_DRIVE
@drive  c64_add (a, spelled, y)
        .endproc
        .endif

; Finds a number that no open file has as its own or as its channel. C is clear if there is none.
free_number .proc returns:ac
        ldy #LAST_CHANNEL
@try    ldx FILE_COUNT
@file   tya
        dex
        bmi @done
        cmp FILE_NUMBERS,x
        beq @taken
        eor FILE_CHANNELS,x
        and #$0f
        bne @file
@taken  dey
        cpy #FIRST_CHANNEL
        bcs @try
@done   cpy #FIRST_CHANNEL
        .endproc

; The last byte comes together with END_OF_FILE, so that ends the stream only on the call after.
; With any other bit of the status there was no byte.
next_byte .proc returns:ac
        readst ()
        bne @ended
        chrin ()
        tax
        readst ()
        and #<~END_OF_FILE
        cmp #1
        txa
        rts
@ended  sec
        .endproc

        .endscope
