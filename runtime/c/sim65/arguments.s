; The arguments of main. The simulator puts them below the address at $00, and lowers that.

        .importzp __c_stack

POINTER = $00

fetch   .proc 16:xa:vector returns:ax at:$fff8 imported
        .endproc

        .section in DATA
vector  .word 0
        .ends

__c_argc .proc returns:ax exported
        lda __c_stack
        sta POINTER
        lda __c_stack+1
        sta POINTER+1
        fetch (vector)
        ldy POINTER
        sty __c_stack
        ldy POINTER+1
        sty __c_stack+1
        .endproc

; Only after __c_argc.
__c_argv .proc returns:ax exported
        lda vector
        ldx vector+1
        .endproc
