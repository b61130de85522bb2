; One area is mostly full, with a gap in its middle, and the other all but empty.
main    .proc
count   .ztemp 1
        inc count
        nop
        .endproc
        .section at $8000
low     .res 320, 1
        .ends
        .section at $8280
high    .res 320, 1
        .ends
