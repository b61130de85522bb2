; The KERNAL's files, with failures as numbers. Each proc leaves the default channels chosen, so
; that the program may call the KERNAL between any two.

        .include "c64.inc"

DEVICE = $ba
WAITING_BYTE = $95
SHIFTED_BYTE = $a4              ; only scratch to Commodore's KERNAL
CLOSE_CHANNEL = $e0             ; a command of the bus
FIRST_DRIVE = 8
END_OF_FILE = $40
FAILED = $80

        .section in DATA
drive   .byte 0
        .ends

; Opens a file on the drive that the program came from. It returns 0, or the KERNAL's error.
__c_channel_open .proc 8:temp:file 16:temp:name 8:temp:length returns:a exported
        ldx drive
        bne @known
        ldx DEVICE
        cpx #FIRST_DRIVE
        bcs @first
        ldx #FIRST_DRIVE
@first  stx drive
@known  setlfs ([file], x, [file])
        setnam ([length], [name])
        open ()
        bcs @failed
        lda #0
        rts
@failed sta length
        close ([file])          ; it is in the KERNAL's table even so
        lda length
        .endproc

; The Open ROMs' CLOSE does not tell the drive, and a drive does not mind being told twice.
__c_channel_close .proc 8:temp:file returns:none exported
        listen ([drive])
        lda file
        ora #CLOSE_CHANNEL
        second (a)
        unlsn ()
        close ([file])
        .endproc

; Reads up to so many bytes, and none after the file's last. It returns their number, and then the
; status of the bus.
__c_channel_read .proc 8:x:file 16:ztemp:bytes 8:temp:most returns:ax exported
count   .temp 1
byte    .temp 1
        lda #0
        sta count
        chkin (x)
        lda #FAILED
        bcs @done
@next   chrin ()
        sta byte
        readst ()
        tax
        and #<~END_OF_FILE
        bne @ended
        ldy count
        inc count
        lda byte
        sta (bytes),y
        txa
        bne @done
        iny
        cpy most
        bne @next
@ended  txa
@done   sta byte
        clrchn ()
        lda count
        ldx byte
        .endproc

; It returns the status of the bus.
__c_channel_write .proc 8:x:file 16:ztemp:bytes 8:temp:count returns:a exported
        chkout (x)
        bcc @ready
        lda #FAILED
        rts
@ready  ldy #0
@next   chrout ([(bytes),y])
        lda WAITING_BYTE        ; the Open ROMs keep it in one place, and send from the other
        sta SHIFTED_BYTE
        iny
        cpy count
        bne @next
        clrchn ()
        readst ()
        .endproc
