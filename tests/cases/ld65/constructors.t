Constructor tables end their segment, by priority and then by name, and only if they are used.
--- tables.cfg
MEMORY { M: start = $1000, size = $100; }
SEGMENTS { CODE: load = M; ONCE: load = M, optional = yes; RODATA: load = M; DATA: load = M; }
FEATURES {
    CONDES: type = constructor, segment = ONCE, label = first, count = firsts;
    CONDES: type = destructor, segment = RODATA, label = last, order = decreasing;
    CONDES: type = interruptor, segment = RODATA, label = irqs, import = dispatcher;
    CONDES: type = 5, segment = CODE, label = unused, count = unuseds;
    CONDES: type = 6, segment = RODATA, label = empty, count = empties;
}
--- a.s
        .import first, firsts, last, empty, empties
        .constructor zeta
        .constructor beta, 9
        .constructor beta, 9
        .destructor zeta
        .condes beta, destructor, 1
        .condes beta, 5
        .destructor fixed, 32
fixed = $ffd2
zeta:   rts
beta:   rts
        .rodata
        .word first, firsts, last, empty, empties
--- b.s
        .constructor alpha
        .destructor alpha
        .scope
        .constructor inner, 1
inner:  nop
        .endscope
alpha:  rts
        .rodata
        .byte $bb
--- irq.s
        .interruptor tick
tick:   rts
--- dispatcher.s
        .import irqs
        .export dispatcher
dispatcher: .word irqs
$ . "$ROOT/tests/cases/ld65/compare.sh"; assemble a.s b.s irq.s dispatcher.s && both ld65 -C ../tables.cfg a.o b.o && hex ours/a.out
31 bytes agree
60 60 ea 60 02 10 03 10 00 10 01 10 04 10 04 00
17 10 1f 10 00 00 bb d2 ff 00 10 03 10 01 10
$ # An interruptor brings in what the table imports.
$ . "$ROOT/tests/cases/ld65/compare.sh"; both ar65 a irq.lib dispatcher.o; both ld65 -C ../tables.cfg a.o irq.lib; both ld65 -C ../tables.cfg irq.o a.o irq.lib
0 bytes agree
22 bytes agree
27 bytes agree
$ . "$ROOT/tests/cases/ld65/compare.sh"; both ld65 -C ../tables.cfg irq.o a.o
both refuse
$ # The tables of cc65's objects are the same.
$ ld65x -C tables.cfg -o mixed theirs/a.o ours/b.o && ld65 -C tables.cfg -o theirs.bin theirs/{a,b}.o && cmp mixed theirs.bin
--- procs.s
        .import first
        .constructor set_up
        .word first
        .proc set_up
scratch .ztemp 1
        sta scratch
        lda scratch
        .endproc
$ # A table keeps a proc, and takes its address.
$ sed -i 's/^MEMORY {/& Z: start = 2, size = 9, file = "";/; s/^SEGMENTS {/& ZEROPAGE: load = Z, type = zp;/' tables.cfg
$ complaints -k address-taken build -C tables.cfg procs.s; hex out
tables.cfg:4: warning
07 10 85 02 a5 02 60 02 10
$ for line in '.constructor g, 0' '.constructor g, 33' '.condes g, 7' '.condes g' '.constructor missing'; do
>     refused_like_ca65 'g: rts' "$line"; done; refused_like_ca65 'g: rts' '.destructor g, 2' '.destructor g, 3'
bad.s:2
bad.s:2
bad.s:2
bad.s:2
bad.s:2
bad.s:3
