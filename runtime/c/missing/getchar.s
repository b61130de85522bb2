        .include "missing.inc"

__c_getchar .proc returns:ax exported
        missing "this target has no console: to read, include <stdio.h> and define int getchar(void)"
        .endproc
