; These routines of the KERNAL take the carry to say whether they read or set, and C cannot pass a
; flag. So c64.h has two functions for each.

        .include "c64.inc"

        .macro with_carry name, routine, choice, first, second, result
name    .proc first second result exported
        choice
        jmp routine
        .endproc
        .endmacro

        with_carry __c_c64_plot, plot, clc, 8:x, 8:y, returns:none
        with_carry __c_c64_get_plot, plot, sec, , , returns:xy
        with_carry __c_c64_memtop, memtop, clc, 16:yx, , returns:none
        with_carry __c_c64_get_memtop, memtop, sec, , , returns:xy
        with_carry __c_c64_membot, membot, clc, 16:yx, , returns:none
        with_carry __c_c64_get_membot, membot, sec, , , returns:xy
        with_carry __c_c64_vector, vector, clc, 16:yx, , returns:none
        with_carry __c_c64_get_vector, vector, sec, 16:yx, , returns:none
