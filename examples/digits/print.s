; Big numbers, on the simulator's standard output.

        .include "sim65.inc"
        .include "bignum.inc"
        .import big_multiply

GROUP   = 10                    ; places between spaces
LINE    = 5                     ; groups on a line
NEWLINE = 10

; Prints a number below ten, and uses it up.
print_number .proc 16:ztemp:number exported
group   .ztemp u8
        print_digits ([number], 1)
        putchar ('.')
        .for [group] = 0 .to PLACES / GROUP - 1
        .when [group] .mod LINE != 0
        putchar (' ')
        .elsewhen [group] != 0
        putchar (NEWLINE)
        print ("       ")
        .endwhen
        print_digits ([number], GROUP)
        .endfor
        putchar (NEWLINE)
        .endproc

; Prints the whole part and takes it away. Times ten, the next digit takes its place.
print_digits .proc 16:ztemp:number 8:ztemp:count
@next   ldy #0
        lda (number),y
        ora #'0'
        putchar (a)
        tya
        sta (number),y
        big_multiply ([number], 10)
        dec count
        bne @next
        .endproc
