; Works out pi and e to 150 places.

        .include "sim65.inc"
        .import compute_pi, compute_e, sum, print_number

        .macro show caption, compute
        print (caption)
        compute ()
        print_number (sum)
        .endmacro

main    .proc
        show "pi = ", compute_pi
        show " e = ", compute_e
        lda #0                  ; the exit code
        .endproc
