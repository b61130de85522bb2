; The arguments of main, on a machine with no command line.

        .section in RODATA
none    .word 0
        .ends

__c_argc .proc returns:ax exported
        lda #0
        tax
        .endproc

__c_argv .proc returns:ax exported
        lda #<none
        ldx #>none
        .endproc
