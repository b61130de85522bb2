; The header of an image for sim65, the end of a run, and the names that sdcc's linker would define.
        .import __GSINIT_RUN__, __XINIT_RUN__, __XINIT_SIZE__, __DATA_RUN__, __BSS_RUN__, __BSS_SIZE__
        .export s_XINIT = __XINIT_RUN__, l_XINIT = __XINIT_SIZE__, s_DATA = __DATA_RUN__
        .export s_BSS = __BSS_RUN__, l_BSS = __BSS_SIZE__
        .export exit = $FFF9

        .segment "HEADER"
        .byte "sim65", 2, 0, 0
        .word __GSINIT_RUN__, __GSINIT_RUN__
