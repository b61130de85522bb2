; The screen editor, which is channel 0. With a length of 0, CIO passes one character in A.

        .include "atari.inc"

prepare .proc 8:y:command preserve:a returns:x
        sty ICCOM
        ldx #0
        stx ICBLL
        stx ICBLH
        .endproc

__c_console_put .proc 8:a returns:none exported
        .entry __c_console_put_error
        prepare (PUTCHR)
        cioput (x, a)
        .endproc

__c_console_get .proc returns:ax exported
        prepare (GETCHR)
        ciov (x)
        bpl @done
        ldx #$ff
        txa
@done   .endproc
