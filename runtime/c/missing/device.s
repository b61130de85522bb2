        .include "missing.inc"

        .macro file_call name, first, second, third
name    .proc first second third exported
        missing "only sim65 and the targets of the C64 have files"
        .endproc
        .endmacro

        file_call __c_device_open, 16:temp, 16:temp, returns:a
        file_call __c_device_read, 16:temp, 16:temp, returns:a
        file_call __c_device_write, 16:temp, 16:temp, returns:a
        file_call __c_device_close, 8:a, , returns:a
        file_call __c_remove, 16:xa, , returns:ax
