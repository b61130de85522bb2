--dump-after shows the program between passes, and --time-passes shows which passes ran, round by round.
--- main.s
sum     .proc 8:a recursive returns:a
n       .ztemp 1
        sta n
        cmp #0
        beq @done
        tax
        dex
        sum (x)
        clc
        adc n
@done   .endproc
main    .proc
total   .temp 1
        sum (3)
        sta total
        asl total
        lda total
        .endproc
unused  .proc
        .endproc
--- tight.s
twice   .proc 8:x preserve:x returns:a
        inx
        txa
        asl a
        .endproc
main    .proc
        twice (3)
        sta flag
        stx flag
        .endproc
        .zeropage
flag    .res 1
--- tight.cfg
MEMORY { ZP: start = $80, size = 1; RAM: start = $200, size = $100, file = %O; }
SEGMENTS { ZEROPAGE: load = ZP, type = zp; CODE: load = RAM; BSS: load = RAM, type = bss; }
--- doubtful.s
main    .proc
unset   .ztemp 1
        inc unset
        .endproc
$ for name in main tight doubtful; do as65 -o $name.o $name.s; done
$ # Before pruning there are only items.
> ld65x --dump-after=resolve main.o | sed '/^proc main/,$d'
; after resolve

proc sum in CODE, 15 bytes
   sum:
    .entry
    sta sum.n
    cmp #$00
    beq sum.@done
    tax
    dex
    (argument x)
    (call of sum)
    clc
    adc sum.n
   sum.@done:
    rts

temporary sum.n in ZEROPAGE, 1 byte

$ # Then there are blocks, and live registers.
> ld65x --dump-after=prune main.o | sed -n '/^  block 3,/,/=>/p; /dropped/p'
  block 3, live in: ay
    tax
    dex
    (argument x)
    (call of sum)
    => calls 1 (sum), goes to 4; live out: axy
proc unused in CODE, 1 byte, dropped
$ # The first round finds n live across the call, so the second keeps it on the stack.
> ld65x --dump-after=spill main.o | sed -n '/^;/p; /^  block 3,/,/=>/p; /^  spill/p'
; after spill, round 1
  block 3, live in: ay
    tax
    dex
    txa
    jsr sum
    => calls 1 (sum), goes to 4; live out: axy sum.n
  spill sum.n round the call on line 8
; after spill, round 2
  block 3, live in: ay
    tax
    dex
    lda sum.n
    pha
    txa
    jsr sum
    => calls 1 (sum), goes to 4; live out: axy
  spill sum.n round the call on line 8
$ ld65x -C tight.cfg --dump-after=demote tight.o | grep -E '^(;|temporary|  demote)'
; after demote, round 1
temporary twice.(saved x) in ZEROPAGE, 1 byte at $0081
  demote the scratch of twice
; after demote, round 2
  demote the scratch of twice
$ # A decision stays in the record. The addresses are those of the image.
> ld65x -O --dump-after=write -o main main.o | grep -E '^proc main|total|^  (spill|promote)'
> od -An -tx1 -j5 -N6 main
proc main in CODE, 12 bytes at $0200
    0205  sta main.total
    0207  asl main.total
    0209  lda main.total
temporary main.total in ZEROPAGE, 1 byte at $0000
  spill sum.n round the call on line 8
  promote main.total
 85 00 06 00 a5 00
$ ld65x -O --time-passes main.o | sed -E 's/ +[0-9]+\.[0-9]{3} ms$//' | xargs | fold -sw 90 | sed 's/ $//'
layout read constructors modules order resolve strings unnest check-calls prune
check-modules optimise plan generate analyse spill generate analyse spill place demote
release check-branches promote place-promoted count-savings check-room verify encode
check-banks relocations conclude check-cycles write
$ # Every listed pass can be dumped, and that changes neither the files nor the messages.
> for name in main doubtful; do
>     ld65x -O -o out $name.o 2>expected && cat out out.elf >>expected
>     for pass in $(ld65x --dump-after=help | cut -d ' ' -f 1); do
>         ld65x -O --dump-after=$pass -o out $name.o >dump 2>got && cat out out.elf >>got
>         cmp -s expected got && grep -q "^; after $pass" dump || echo "$name: $pass"
>     done
> done; grep -ac Wuninitialized expected
1
$ ld65x --dump-after=help | grep -E '^(layout|place) '
layout          read the layout
place           in each round: give units their addresses, and branches their sizes
$ ld65x --dump-after=nothing main.o
ld65x: error: there is no pass 'nothing'; --dump-after=help lists them
ld65x: note: 'ld65x --help' lists the options
[2]
$ ld65x --dump-after=read main.o >/dev/full
ld65x: error: cannot write to standard output: No space left on device
[1]
