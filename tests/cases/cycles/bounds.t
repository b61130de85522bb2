.bound gives a loop's most rounds to the linker, and run65 holds the program to it.
--- loops.s
count   = $f0
        .proc main
        lda #COUNT
        sta count
        jsr written
        jsr written
        jsr nested
        jsr tested
        lda #0
        .endproc

        .proc written
        .bound 8
        ldx count
@again  jsr nothing
        dex
        bne @again
        .endproc

        .proc nothing
        .endproc

        .proc nested
        ldy count
        ldx count
        .bound 8
        .loop
        .bound 8
        .loop
        dex
        .until eq
        ldx count
        dey
        .until eq
        .endproc

        .proc tested
        ldy #2
        .cycles 0, 200
        .bound 2
@outer  ldx count
        .bound 8
        .while ne
        dex
        .endwhile
        dey
        bne @outer
        .endcycles
        .endproc
$ as65 -D COUNT=8 -o loops.o loops.s && ld65x -t sim65 -o out loops.o && run65 out.elf &&
>     map65 --json out.elf | jq -r '.routines[] | select(.cycles) | "\(.name) \(.cycles.least) \(.cycles.most)"'
main 143 825
written 25 144
nothing 6 6
nested 23 387
tested 33 113
$ ld65x -O -t sim65 -o out loops.o && run65 out.elf
$ as65 -D COUNT=9 -o loops.o loops.s && ld65x -t sim65 -o out loops.o && run65 out.elf 2>&1 | grep -E 'error|bound is'
loops.s:17:9: error: this loop begins round 9, but its .bound is 8
loops.s:13:9: note: the .bound is here
[125]
$ for proc in nested tested; do
>     sed "/jsr [wnt][re]/{/$proc/!d}" loops.s >one.s && as65 -D COUNT=9 -o one.o one.s &&
>         ld65x -t sim65 -o out one.o && run65 out.elf 2>&1 | grep 'bound is here'
> done
one.s:25:9: note: the .bound is here
one.s:39:9: note: the .bound is here
[125]
--- mistakes.s
        .proc main
        .bound 0
        .bound 3
        bne @ahead
@ahead  nop
@late   .bound 4
        bne @late
        .endproc
$ as65 -o mistakes.o mistakes.s 2>&1 | grep error:
mistakes.s:2:16: error: the number of rounds must be from 1 to 1000000, not 0
mistakes.s:6:9: error: .bound must stand before a .while, .loop or .for, or before the label that a loop goes back to
mistakes.s:3:9: error: .bound must stand before a .while, .loop or .for, or before the label that a loop goes back to
[1]
