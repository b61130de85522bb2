        .include "missing.inc"

        .macro no_files
        missing "only sim65 and the targets of the C64 have files"
        .endmacro

__c_device_open .proc 8:a 16:temp 8:x returns:a exported
        no_files
        .endproc

__c_remove .proc 16:xa returns:ax exported
        no_files
        .endproc

; No file is ever open for these.
__c_device_read .proc 8:a 16:temp 8:x returns:a exported
        .entry __c_device_write
        .endproc

__c_device_close .proc 8:a returns:a exported
        .entry __c_device_reopen
        .endproc
