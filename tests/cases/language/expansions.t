Default arguments, the @labels of each expansion, and names for operands.
--- defaults.s
        .macro put first, second = 3, third = {.max(first, second) + 1}
        .byte first, second, third, .paramcount
        .endmacro
        put 1
        put 9, 2
        put 1, , 7
$ build -S 0x1000 defaults.s && hex out
01 03 04 01 09 02 0a 02 01 03 07 03
--- own.s
        .macro incw place
        inc place
        bne @done
        inc place+1
@done:
        .endmacro
        .macro unless_zero target
        beq @done
        incw $10
        jmp target
@done
        .endmacro

        .proc main
        bcc @done
        incw $20
        unless_zero @done
        .repeat 2
@wait   bpl @next
        bmi @wait
@next:
        .endrepeat
@done   .endproc
$ build -S 0x1000 own.s && hex out
90 19 e6 20 d0 02 e6 21 f0 09 e6 10 d0 02 e6 11
4c 1b 10 10 02 30 fc 10 02 30 fc 60
--- recursive.s
        .macro nest n
        .if n
        bne @end
        nest n - 1
        nop
@end:
        .endif
        .endmacro
        nest 2
$ build -S 0x1000 recursive.s && hex out
d0 04 d0 01 ea ea
--- visible.s
        .macro table
@table  .byte 1, 2, 3
@size = * - @table
        .endmacro
        .macro helper
        .ifndef @helper
@helper rts
        .endif
        jsr @helper
        .byte .strlen(.string(@helper))
        .endmacro
        .proc main
        lda @table
        .repeat 2, i
        .if i = 0
@top:
        .endif
        bne @top
        .endrepeat
        helper
        helper
        table
        .res @size, .sizeof(@table) + .defined(@table)
        .unreachable
        .endproc
        .proc other root
        lda main.@table
        .endproc
$ # While one expansion defines it, it is a label like any other.
> build -S 0x1000 -Ln labels visible.s && hex out && grep -c '#' labels; map65 --json out.elf | grep -o 'main.@t[a-z#0-9]*' | sort -u
ad 10 10 d0 fe d0 fc 60 20 07 10 07 20 07 10 07
01 02 03 04 04 04 ad 10 10 60
0
main.@table
--- unclear.s
        .macro mark
@spot   nop
        .endmacro
        .proc main
        jmp @spot
        mark
        mark
        .endproc
        .proc early
        mark
        .res * - @spot, 0
        mark
        .endproc
        .macro empty value =
        .endmacro
        lda f:$1234
        lda name:
$ as65 -o unclear.o unclear.s 2>&1 | grep -v '^ '
unclear.s:11:18: error: several expansions define '@spot', so it is not clear which is meant here
unclear.s:2:1: note: the first is here; pass the macro a name for its label
unclear.s:10:9: note: in the expansion of macro 'mark'
unclear.s:14:29: error: expected a default argument after the '='
unclear.s:16:13: error: 'f:' would force a far address, which this CPU lacks; give the operand another name
unclear.s:17:18: error: expected the operand that this names
unclear.s:5:13: error: several expansions define '@spot', so it is not clear which is meant here
unclear.s:2:1: note: the first is here; pass the macro a name for its label
unclear.s:6:9: note: in the expansion of macro 'mark'
[1]
$ # ca65 has none of this.
> for file in defaults own; do as65 --syntax ca65 -o out.o $file.s 2>&1 | sed -n 1p; done
defaults.s:1:34: error: expected the end of the line
own.s:5:1: error: '@done' is already defined
[1]
--- operands.s
        .macro add_to_a amount
        ldx #amount
        stx @amount
        clc
        adc @amount:#0
        .endmacro
        .data
        .proc main
        lda #30
        sta colour
        lda #<seven
        sta source
        lda #>seven
        sta source+1
        ldx #0
        lda colour:#0
        clc
        adc source:$0000,x
        add_to_a 2
        add_to_a 3
        .endproc
seven   .byte 7
$ build -t sim65 operands.s && run65 out.elf; echo $?
42
--- widths.s
        lda one:0
        lda two:z:0
        stx three:0,y
        lda four:(0),y
        bpl five:*+2
        .lobytes one, two, three, four, five
$ build -S 0x1000 widths.s && hex out
ad 00 00 a5 00 96 00 b1 00 10 00 01 04 06 08 0a
--- commas.s
        .function mean(p, q) = (p + q) / 2
        .macro pair first, second
        .byte first, second
        .endmacro
        pair mean(2, (4)), .round(.pow(2, 3))
$ build -S 0x1000 commas.s && hex out
03 08
