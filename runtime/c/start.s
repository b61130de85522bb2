; The linker writes the start-up code of C. These are what other code may name of it.

; Start-up code of a program's own calls this, if no target does the work and main is not in C.
__c_initialise .proc exported
        .endproc

; S as it was when the entry was called.
        .export __c_entry_stack
        .section
__c_entry_stack .res 1
        .ends
