; Ends the program from any depth, as if main had returned.

        .import __c_entry_stack

__c_leave .proc 16:xa:status exported naked
        ldx __c_entry_stack
        txs
        rts
        .endproc
