; Ends the program from any depth.

leave   .proc 8:a at:$fff9 imported
        .endproc

__c_leave .proc 16:xa:status exported naked
        jmp leave
        .endproc
