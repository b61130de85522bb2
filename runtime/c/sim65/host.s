; The simulator's calls. Each takes its last argument in A and X, and the others, the last of them
; first, from where the pointer at $00 leads.

POINTER = $00
STANDARD_OUTPUT = 1
STANDARD_ERROR = 2

open    .proc 8:y:argument_bytes returns:ax at:$fff4 imported
        .endproc
close   .proc 16:xa:descriptor returns:ax at:$fff5 imported
        .endproc
read    .proc 16:xa:count returns:ax at:$fff6 imported
        .endproc
write   .proc 16:xa:count preserve:y returns:ax at:$fff7 imported
        .endproc

        .section
request .res 4
        .ends

point   .proc
        lda #<request
        sta POINTER
        lda #>request
        sta POINTER+1
        .endproc

__c_host_open .proc 16:request+2 16:request returns:ax exported
        jsr point
        open (4)
        .endproc

__c_host_close .proc 16:xa returns:ax exported
        close (xa)
        .endproc

__c_host_read .proc 16:request+2 16:request 8:y returns:ax exported
        jsr point
        read (y)
        .endproc

__c_host_write .proc 16:request+2 16:request 8:y returns:ax exported
        jsr point
        write (y)
        .endproc

; All of a request for one character is made beforehand.
        .macro putter name, descriptor
name    .proc 8:a returns:none exported
        .section in DATA
letter  .byte 0
ready   .word letter, descriptor
        .ends
        sta letter
        lda #<ready
        sta POINTER
        lda #>ready
        sta POINTER+1
        write (1)
        .endproc
        .endmacro

        putter __c_console_put, STANDARD_OUTPUT
        putter __c_console_put_error, STANDARD_ERROR
