.delay takes just its cycles wherever it lies, and keeps what is live. run65 times each stretch on
its own CPU.
--- try.inc
; The bits of `live`: 1 A, 2 X, 4 Y, 8 C, 16 V, 32 N and Z.
        .macro try n, live
        lda #$c1
        pha
        lda #11
        ldx #22
        ldy #33
        plp
        .cycles n
        .delay n
        .endcycles
        .if live & 32
        bpl @wrong
        beq @wrong
        .endif
        .if live & 16
        bvc @wrong
        .endif
        .if live & 8
        bcc @wrong
        .endif
        .if live & 1
        cmp #11
        bne @wrong
        .endif
        .if live & 2
        cpx #22
        bne @wrong
        .endif
        .if live & 4
        cpy #33
        bne @wrong
        .endif
        clv
        bvc @right
@wrong  jmp wrong
@right:
        .endmacro
--- sweep.s
        .include "try.inc"
        .proc main
        .repeat 64, live
        .repeat 5, i
        try 2 + (live * 5 + i) .mod 61, live
        .endrepeat
        try 60 + .random(SEED, live, 1400), live
        try 1400 + .random(SEED + 1, live, 9000), live
        .endrepeat
        try 70001, 63
        try 1000000, 0
        lda #0
        .endproc
        .proc wrong
        lda #1
        jmp $fff9
        .endproc
$ as65 -D SEED=1 -o sweep.o sweep.s && ld65x -t sim65 -o out sweep.o && run65 out.elf
$ as65 -D SEED=3 --cpu 65c02 -o sweep.o sweep.s && ld65x -t sim65 -o out sweep.o && run65 out.elf
--- sizes.s
        .macro sizes name, after
        .proc name root
        .delay N
        after
        .unreachable
        .endproc
        .endmacro
        .macro forget
        lda #0
        tax
        tay
        clv
        clc
        jmp *
        .endmacro
        sizes dead, forget
        sizes live, jmp $fff9
$ # The bytes where nothing is live, and where all is.
> for n in 2 3 5 7 9 14 16 21 36 63 1281 3000 20000; do
>     as65 -D N=$n -o sizes.o sizes.s && ld65x -S 0x1000 -o out sizes.o &&
>         map65 --json out.elf | jq -rj --arg n $n '[.. | objects | select(.name == "dead" or .name == "live") | .size | numbers] | "\($n):\(.[0] - 9),\(.[1] - 3) "'
> done | xargs
2:1,1 3:2,3 5:3,4 7:2,2 9:3,3 14:4,4 16:5,5 21:5,6 36:5,10 63:6,11 1281:5,12 3000:10,16 20000:12,22
--- border.s
        .include "try.inc"
        .org START
main:   try 101, 0
        try 3000, 63
        lda #0
        rts
wrong:  brk
$ # Each of its bytes in turn is the first of a page.
> for start in $(seq 4040 4086); do
>     as65 -D START=$start -o border.o border.s && ld65x -S $start -o out border.o || echo $start
> done
--- mistakes.s
        .delay 1
        .delay 1000001
        .delay 0
$ as65 -o mistakes.o mistakes.s 2>&1 | grep error:
mistakes.s:1:16: error: no code takes 1 cycle; add it to another .delay, or write a: before an operand in zero page
mistakes.s:2:16: error: the number of cycles must be from 0 to 1000000, not 1000001
[1]
--- module.s
        .module waiter
        .moduleprop type loadable
wait    .proc exported
        .delay 500
        .endproc
        .endmodule
$ as65 -o module.o module.s && ld65x --module -o out module.o 2>&1 | grep error:
module.s:4:9: error: a delay of 500 cycles needs a loop, which may cross a page once the module is loaded; give its proc within:256
[1]
$ sed -i 's/exported/exported within:256/' module.s && as65 -o module.o module.s && ld65x --module -o out module.o
--- idle.s
        .zeropage
first   .res 1
        .code
        .proc main
        .delay 3
        lda #0
        sta first
        clv
        jmp main
        .endproc
$ # An idle read claims no memory.
> build -t nes idle.s && hex out | xargs | grep -o '24 00 a9 00 85 ..'
24 00 a9 00 85 00
