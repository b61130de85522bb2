A call that fetches its module keeps its arguments and its caller's temporaries, and one whose fetch
fails goes on as its specs promise.
--- even.s
        .import odd.is
        .module even
        .moduleprop type loadable
is      .proc 8:x:number 8:stack:letter cleanstack returns:a exported
        .when x == 0
        tsx
        lda $103,x
        .return
        .endwhen
        dex
        odd.is (x)
        .endproc
        .endmodule
--- odd.s
        .import even.is
        .module odd
        .moduleprop type loadable
is      .proc 8:x:number returns:a exported
        lda #'o'
        dex
        bmi @done
        even.is (x, 'e')
@done   .endproc
        .endmodule
--- main.s
        .include "sim65.inc"
        .import even.is, odd.is
        .modload
        .module program
main    .proc
kept    .ztemp 1
        modload.init ()
        modload.on_demand (fetch)
        .let [kept] = 'k'
        even.is (0, 'a')
        putchar (a)
        even.is (4, 'b')
        putchar (a)
        modload.drop (.modname(even))
        odd.is (1)
        putchar (a)
        modload.drop (.modname(even))
        inc is_broken
        even.is (0, 'c')
        putchar ([kept])
        putchar (10)
        lda #0
        .endproc

fetch   .proc 16:xa:alias
letters .ztemp 2
        sta letters
        stx letters+1
        ldy #0
        lda (letters),y
        .when a == 'e' && [is_broken] == 0
        modload.add (even_file)
        .endwhen
        ldy #0
        lda (letters),y
        .when a == 'o'
        modload.add (odd_file)
        .endwhen
        .endproc

        .section in DATA
is_broken .byte 0
even_file .incbin "even.o65"
odd_file .incbin "odd.o65"
        .ends
        .endmodule
check_failed .proc exported
        putchar ('?')
        .endproc
$ for name in even odd; do
>     as65 -o $name.o $name.s && lib65 --interface -o $name.inc $name.o && as65 -o $name-lib.o $name.inc
> done
> ld65x --module -o even.o65 even.o odd-lib.o && ld65x --module -o odd.o65 odd.o even-lib.o
> as65 -o main.o main.s && ld65x -Werror -t sim65 -o main main.o *-lib.o && run65 main
aee?k
