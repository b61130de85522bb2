; The loader's calls for C, which cannot see the carry.

        .modload

__c_modload_init .proc returns:none exported
        modload.init ()
        .endproc

        .macro with_reason name, call, parameter
name    .proc parameter returns:a exported
        jsr call
        bcs @done
        lda #0
@done   .endproc
        .endmacro

        with_reason __c_modload_load, modload.load, 16:xa
        with_reason __c_modload_add, modload.add, 16:xa
        with_reason __c_modload_drop, modload.drop, 16:xa
        with_reason __c_modload_unload, modload.unload

__c_modload_find .proc 16:xa:name returns:ax exported
        modload.find (xa)
        bcc @done
        lda #0
        tax
@done   .endproc
