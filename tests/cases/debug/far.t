In a layout of 24 bits, the image, labels, map and debug file are ld65's, with far address sizes.
--- a.s
        .p816
        .import there: far, close, __HIGH_START__
        .export start, table, inner, after, low, big, forced: far, routine
big     = $7e1234
        .zeropage
direct: .res 2
        .code
start:  jsl there
        jsr close
        lda f:table,x
        lda f:direct
        lda #^__HIGH_START__
forced: jml routine
        .proc routine: far
again:  bra again
        rtl
        .endproc
after   = start + 2
        .segment "TABLES": far
table:  .faraddr start, table, there
inner   := table + 3
low     = .loword(table)
@cheap: .faraddr .bankbyte(*), .bank(table)
        .segment "WORK": far
buffer: .res $9000
beyond: .res $9000
--- b.s
        .p816
        .import start, table: far, inner: far, after, low, big: far, forced: far, routine: far
        .export there, close
close:  .dword start, table, inner, after, low, big, forced, routine
        .segment "TABLES": far
there:  rtl
--- far.cfg
MEMORY {
    ZP:   start = 0, size = $100;
    RAM:  start = $7e2000, size = $1e000;
    LOW:  start = $808000, size = $40, fill = yes, bank = $80;
    HIGH: start = $c10000, size = $20, fill = yes, bank = $c1, define = yes;
}
SEGMENTS {
    ZEROPAGE: load = ZP, type = zp;
    CODE:     load = LOW, type = ro;
    TABLES:   load = HIGH, type = ro;
    WORK:     load = RAM, type = bss;
}
$ mkdir theirs ours; for file in a b; do ca65 -g -o theirs/$file.o $file.s && $BUILD/compat/ca65 -g -o ours/$file.o $file.s; done
> debug_like_ld65 -C ../far.cfg a.o b.o; cmp {theirs,ours}/out; grep -c '^s.*addrsize=far' ours/meaning
26 labels, 87 lines of map, 119 facts
16
$ cp theirs/*.o ours; debug_like_ld65 -C ../far.cfg a.o b.o; cmp {theirs,ours}/out
26 labels, 87 lines of map, 119 facts
$ # The later ld65 also names each segment's bank, and writes a place in another way.
$ CHAIN65_NEWER_CC65=1 $BUILD/compat/ld65 -C far.cfg --dbgfile debug -m map ours/[ab].o && grep '^seg.*bank' debug && grep -A1 '^close (' map
seg	id=0,name="CODE",start=0x808000,size=0x0038,addrsize=absolute,type=ro,oname="a.out",ooffs=0,bank=128
seg	id=6,name="TABLES",start=0xC10000,size=0x0010,addrsize=far,type=ro,oname="a.out",ooffs=64,bank=193
close (b.o):
    a.o                       a.s:2
