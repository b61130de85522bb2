`.cycles n pad` makes every path take n cycles. run65 times each pass on its own CPU.
--- paths.s
value   = $f0
total   = $f2
        .proc main
        lda #0
        sta total
        ldy #0
        .repeat SHIFT
        nop
        .endrepeat
@again  sty value
        .cycles 150 pad
        lda value
        bpl @low
        inc total
@low    lsr
        bcc @even               ; one cycle less than the nop
        nop
@even   .when [value] > 100 && [value] < 200
        jsr count
        .elsewhen [value] = 7
        ldx #3
@spin   .when y = 7
        inc total
        .endwhen
        dex
        bne @spin
        .otherwise
        .cycles 20 pad
        lsr
        bcs @same
@same   .endcycles
        .endwhen
        .endcycles
        iny
        jne @again
        lda total
        .endproc

        .proc count
        .cycles 30 pad
        .when [value] & 1 != 0
        inc total
        .endwhen
        rts
        .endcycles
        .endproc
$ for shift in $(seq 100 4 256); do
>     as65 -D SHIFT=$shift -o paths.o paths.s && ld65x -t sim65 -o out paths.o && run65 out.elf; echo $?
> done | uniq
181
--- line.s
        .proc main
        ldx #10
@line   .cycles 63 pad
        stx $f0
        txa
        lsr
        bcc @even
        inc $f1
@even   dex
        bne @line
        .endcycles
        txa
        .endproc
$ build -t sim65 line.s && run65 out.elf
--- faults.s
        .proc main
        .cycles 6 pad
        bcc @skip
        inc $f0
@skip   .endcycles
        .cycles 3 pad
        nop
        .endcycles
        .cycles 100 pad
        .bound 4
@loop   dex
        bne @loop
        .endcycles
        .cycles 20 pad
        bcc *+4
        inc $f0
        .endcycles
        .endproc
$ build -t sim65 faults.s 2>&1 | grep -v '^ '
faults.s:2:9: error: this stretch takes 8 cycles, not 6
ld65x: note: that is the least at which its paths are even, as the padding of a branch may cost the slowest path up to 4 cycles
faults.s:6:9: error: this stretch takes 2 cycles, not 3
ld65x: note: no code takes 1 cycle; write a: before an operand in zero page, or allow a cycle more
faults.s:9:9: error: this stretch takes 85 to 100 cycles, not 100
faults.s:12:9: note: the fastest path does not take the branch here
ld65x: note: padding evens out only the stretch's own branches, and no loop's count, indexed read, callee, or code whose bytes are counted; a callee can have a .cycles pad of its own
faults.s:14:9: error: this stretch takes 16 to 20 cycles, not 20
faults.s:15:9: note: the fastest path takes the branch here
ld65x: note: padding evens out only the stretch's own branches, and no loop's count, indexed read, callee, or code whose bytes are counted; a callee can have a .cycles pad of its own
[1]
