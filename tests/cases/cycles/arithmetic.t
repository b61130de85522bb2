The loops of .let's routines are bounded for any operands, and hold what the test core measures.
--- main.s
        .include "right.inc"
        .zeropage
left:   .res 2
right:  .res 2
        .code
        .proc main
        .repeat 4, i
        lda $c000
        .if i = 2
        and #SLOWEST
        .endif
        sta left+i
        .endrepeat
        sta $c000
        .cycles 0, MOST
        .include "statement.inc"
        .endcycles
        sta $c000
        .endproc
$ . "$ROOT/tests/cases/cycles/helpers.sh"
> for statement in {'a = byte[left]','[left] = [left]'}' '{'*',/}' '{'byte[right]','[right]'}; do
>     echo ".let $statement" >statement.inc
>     [[ $statement == */* ]] && echo 'SLOWEST = 10' >right.inc || echo 'SLOWEST = 255' >right.inc
>     as65 -D MOST=0 -o main.o main.s
>     read -r low _ high < <(ld65x -t sim65 -o out main.o 2>&1 | verdicts)
>     as65 -D MOST="$high" -o main.o main.s && ld65x -t sim65 -o out main.o
>     read -r least most < <(time-paths out)
>     echo $((low <= least && most <= high && high < 2 * most))
> done | xargs
1 1 1 1 1 1 1 1
