        .include "missing.inc"

__c_putchar .proc 16:xa returns:ax exported
        missing "this target has no console: to print, include <stdio.h> and define int putchar(int)"
        .endproc
