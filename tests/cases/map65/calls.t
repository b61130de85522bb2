The call tree has procs, plain labels, ROM routines, jumps, recursion, tables and interrupts.
--- main.s
chrout  .proc 8:a preserve at:$ffd2 imported
        .endproc

main    .proc
        lda #<tick
        ldx #>tick
        pair (1, 2)
        jsr walk
        jsr loose
        jsr pair
        .calls table
        jmp (table)
        .endproc

pair    .proc 8:x 8:y returns:a
        txa
        .entry second
        jmp leaf
        .endproc

leaf    .proc
        chrout ('x')
        jsr $e544
        .endproc

walk    .proc recursive
        dex
        beq @done
        jsr walk
@done   .endproc

north   .proc
        iny
        .endproc then south
south   .proc
        sec
        .endproc

tick    .proc interrupt
        inc $d019
        .endproc

        .section
table   .word north, south
        .ends

loose:  jsr :+
:       php
        plp
        rts
$ build -Wno-clobbered main.s && map65 --calls out.elf
  Routine       Changes  Flags  Stack  Cycles
  main          axy      cznvd      ?       ?
    pair        axy      cznvd      2       ?  8:x 8:y returns:a
      leaf      axy      cznvd      2       ?  by a jump; outside code at main.s:22
        chrout                                 8:a preserve:axy; outside
        $E544                                  outside
    walk        x        zn         ?       ?  recursive; recursion at main.s:29
      walk      x        zn         ?       ?  recursive; called again
    loose                cznvd      3      32
      loose+3            cznvd      1      13
    south                c          0       8  by a jump
    north       y        czn        0      10  by a jump
      south              c          0       8  by a jump
  second        axy      cznvd      2       ?  8:x 8:y returns:a
    pair        axy      cznvd      2       ?  8:x 8:y returns:a; by a jump; see above
  tick                   zn         0      12  interrupt
$ map '.routines as $all | $all[] | select(.name == "main") | .calls[] | [.name, $all[.routine].kind, .jump, .line]'
["pair","proc",false,7]
["walk","proc",false,8]
["loose","label",false,9]
["pair","proc",false,10]
["south","proc",true,12]
["north","proc",true,12]
$ map65 --dot out.elf | dot -Tplain | awk '$1 == "node" { split($7, label, /["\\]/); names[$2] = label[2] }
>     $1 == "edge" { print names[$2], names[$3], $(NF - 1) }' | sort
leaf $E544 solid
leaf chrout solid
loose loose+3 dashed
loose loose+3 solid
main loose solid
main north dashed
main pair solid
main south dashed
main walk solid
north south dashed
pair leaf dashed
second pair dashed
walk walk solid
--- unknown.s
main    .proc
        lda #<guest
        jmp ($10)
        .endproc
guest   .proc
        inx
        .endproc
$ build unknown.s && map65 --calls out.elf
  Routine       Changes  Flags  Stack  Cycles
  main          axy      cznvd      0       ?  an unknown target at unknown.s:3
    (indirect)                                 by a jump
      guest     x        zn         0       8  by a jump
--- ca65.s
.proc outer
        jsr inner
        jsr tail
        rts
tail:   dey
        rts
.endproc
.proc inner
        inx
        rts
.endproc
.proc data
        .byte 1
.endproc
$ as65 --syntax ca65 -o ca65.o ca65.s && ld65x -o out ca65.o && map65 --calls out.elf && map65 out.elf | tail -n 4
  Routine       Changes  Flags  Stack  Cycles
  outer         xy       zn         2      34
    inner       x        zn         0       8
    outer.tail  y        zn         0       8
  $0200  12  segment  CODE   ca65.s:1
  $0200   9    proc   outer  ca65.s:1   changes xy; stack 2; 34 cycles
  $0209   2    proc   inner  ca65.s:8   changes x; stack 0; 8 cycles
  $020B   1    data   data   ca65.s:12
--- chain.s
main    .proc
        jsr p0
        .endproc
        .repeat 3000, n
        .proc .ident(.sprintf("p%d", n))
        .if n < 2999
        jsr .ident(.sprintf("p%d", n + 1))
        .endif
        .endproc
        .endrepeat
$ build -Wno-stack-depth chain.s && map65 --calls out.elf >tree && sed -n '2p; 17,20p' tree && wc -L <tree
  main                                                    6000   36006
                                p14                       5970   35826
                                  p15                     5968   35814  see below
  p15                                                     5968   35814
    p16                                                   5966   35802
81
