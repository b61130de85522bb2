Calls in formulas: strings, loops, recursion, results of each kind, other files, and handlers.
--- main.s
        .include "sim65.inc"
        .import greet, twice
n       .var u8
main    .proc returns:a
        print ("ready")
        greet ()
        .let [n] = 3
        .while count_down () != 0
        putchar ([n] + '0')
        .endwhile
        putchar (fib (10))
        .let [big] = wide () + 1
        putchar ([big.b2])
        .when i8(twice (-2)) < 0 && signed () < 0
        print (" signed")
        .endwhen
        .let [table,[n]] += bump ()
        putchar ([table+0])
        putchar (10)
        lda #0
        .endproc
big     .var u24
        .data
table   .byte 60, 0, 0
        .code
bump    .proc returns:a
        inc table
        inc n
        lda #6
        .endproc
print   .proc 16:ztemp:text exported
        ldy #0
        .while byte[(text),y] != 0
        putchar (byte[(text),y])
        iny
        .endwhile
        .endproc
count_down .proc returns:a
        dec n
        lda n
        .endproc
fib     .proc 8:x recursive returns:a
        txa
        .return x < 2
        .let a = fib (x - 1) + fib (x - 2)
        .endproc
wide    .proc returns:axy
        lda #$ff
        tax
        ldy #'@'
        .endproc
signed  .proc
result  .ztemp i16
        .let word[result] = $ff00
        .endproc
--- other.s
        .import print
greet   .proc exported
        print ("ready")
        .endproc
unused  .proc
        print ("never")
        .endproc
twice   .proc 8:a returns:a exported
        asl
        .endproc
$ run main.s other.s
readyready217A signedB
exit 0
$ grep -ao 'ready\|never' out
ready
