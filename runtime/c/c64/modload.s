; Adds a module from a drive, with the result as a number.

        .modload

__c_modload_c64_fetch .proc 16:xa:name returns:a exported
        modload.c64_fetch (xa)
        bcs @done
        lda #0
@done   .endproc
