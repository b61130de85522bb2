Old code reaches its scratch bytes by labels, indexes, pointers and handlers too. Where $10 holds a 7
that may be needed after `new` has run, `new` must keep off it, which is address 16. None is refused.
--- layout.cfg
MEMORY {
    ZP:   start = $10, size = $f0, file = "";
    HEAD: start = 0, size = 12;
    RAM:  start = $200, size = $1000;
}
SEGMENTS {
    ZEROPAGE: load = ZP, type = zp;
    LATER:    load = ZP, type = zp, optional = yes;
    HEADER:   load = HEAD;
    CODE:     load = RAM;
}
--- frame.s
.segment "HEADER"
        .byte "sim65", 2, 0, 0
        .word $200, $200
.zeropage
temp:   .res 1
pointer: .res 2
.code
        .include "old.s"
.proc new
value:  .ztemp 1
        ldy #99
        sty value
        ldy value
        rts
.endproc
--- try
# try NAME LINE/LINE...: prints where new.value lies, the exit code, and what closes $10.
tr / '\n' <<<"$2" >old.s
$BUILD/compat/ca65 frame.s && $BUILD/compat/ld65 -C layout.cfg --scratch '$10' -o out frame.o || exit
run65 out.elf
echo "$1: exit $? $(map65 --json out.elf | jq -r '[(.units[] | select(.name == "new.value") | .address),
    (.units[] | select(.name == "$10") | .unshared_because // empty)] | join(" ")')"
$ bash try dead 'lda #7/sta temp/lda $10/jsr new/jmp $fff9'
dead: exit 7 16
$ bash try label 'lda #7/sta $10/jsr new/lda temp/jmp $fff9'
label: exit 7 19
$ bash try sum 'lda #7/sta $10/jsr new/lda pointer-1/jmp $fff9'
sum: exit 7 19
$ bash try expression 'lda #7/sta $10/jsr new/lda a:temp & $ff/jmp $fff9'
expression: exit 7 19
$ bash try index 'lda #7/sta $10/jsr new/ldx #4/lda $0c,x/jmp $fff9'
index: exit 7 19
$ bash try wrapped 'lda #7/sta $10/jsr new/ldx #$f0/lda $20,x/jmp $fff9'
wrapped: exit 7 19
$ bash try unbounded 'lda #7/sta $10/jsr new/ldx where/lda $00,x/jmp $fff9/where: .byte $10'
unbounded: exit 7 19
$ bash try missed 'lda #7/sta $10/jsr new/ldx #1/sta $10,x/lda $10/jmp $fff9'
missed: exit 7 19
$ bash try taken 'lda #7/sta $10/jsr new/lda #<temp/sta pointer/ldy #0/sty pointer+1/lda (pointer),y/jmp $fff9'
taken: exit 7 19 its address is taken (old.s:4)
$ bash try pointer 'lda #7/sta $10/jsr new/lda #$10/sta pointer/ldy #0/sty pointer+1/lda (pointer),y/jmp $fff9'
pointer: exit 7 19 a pointer or a patched operand may lead to it (old.s:8)
$ bash try patched 'lda #7/sta $10/lda #$10/sta load+1/jsr new/load: lda $ff/jmp $fff9'
patched: exit 7 19
$ bash try pinned 'alias: .ztemp 1 at $10/lda #7/sta alias/jsr new/lda alias/jmp $fff9'
pinned: exit 7 20
$ bash try data 'lda #7/sta $10/jsr new/jsr blob/jmp $fff9/blob: .byte $a5, $10, $60'
data: exit 7 19 code that cannot be seen may use it (old.s:4)
$ bash try called 'lda #$60/sta $10/jsr new/lda #7/jsr $10/jmp $fff9'
called: exit 7 19
$ install='lda #<irq/sta $fffe/lda #>irq/sta $ffff/lda #7/sta $10/lda $10/jsr new/jmp $fff9'
> bash try handler "$install/irq: sta \$10/rti"
> bash try saved "$install/irq: pha/lda \$10/pha/stx \$10/pla/sta \$10/pla/rti"
handler: exit 7 19 two contexts use it (old.s:10); a handler that pushes it and puts it back may
saved: exit 7 16
$ bash try moved '.scratch far/.segment "LATER": zeropage/far: .res 2/.code/wide: .ztemp 4/lda #7/sta far/sta $10/sta wide/jsr new/lda wide/lda $10/lda far/jmp $fff9'
moved: exit 7 24
$ install='lda #<irq/sta $fffe/lda #>irq/sta $ffff/lda #7/sta $10/lda $10/jsr new/jmp $fff9'
> bash try read "$install/irq: pha/lda \$10/pha/jsr old/pla/sta \$10/pla/rti/old: inc \$10/rts"
> bash try copied "$install/irq: pha/lda \$10/pha/sta \$80/stx \$10/pla/sta \$10/pla/rti"
> bash try tested "$install/irq: pha/lda \$10/pha/beq skip/stx \$10/skip: pla/sta \$10/pla/rti"
read: exit 7 19 a handler may read what the interrupted code left in it (old.s:13)
copied: exit 7 19 a handler may read what the interrupted code left in it (old.s:13)
tested: exit 7 19 a handler may read what the interrupted code left in it (old.s:13)
$ fetch='ldx #2/lda list,x/sta pointer/lda list+1,x/sta pointer+1/ldy #0/lda (pointer),y'
> bash try listed "lda #7/sta \$10/jsr new/$fetch/jmp \$fff9/list: .word list, \$10"
listed: exit 7 19 a pointer or a patched operand may lead to it (old.s:10)
$ skip='pla/clc/adc #2/tay/pla/adc #0/pha/tya/pha/lda #7/rts'
> bash try inline "lda #7/sta \$10/jsr new/jsr show/.word \$10/jmp \$fff9/show: $skip"
inline: exit 7 19 a pointer or a patched operand may lead to it (old.s:5)
$ # A table in a proc leads to the code behind it only if something leads to the table.
> table='.proc sizes/.byte $ea, $ea, $ea/.endproc/.proc old'
> bash try idle "ldx #0/lda sizes,x/jsr old/jmp \$fff9/$table/jsr new/lda #7/sta \$10/lda \$10/rts/.endproc"
> bash try run "lda #7/sta \$10/jsr new/jsr sizes/jmp \$fff9/$table/lda \$10/rts/.endproc" | cut -c -14
idle: exit 7 16
run: exit 7 19
$ # A sprite's tile and colour spell $0203, where `old` is. Stored without an index they are a vector.
> old='jmp main/old: lda #7/sta $10/lda $10/jmp new/main: ldy #0/lda #3'
> bash try sprite "$old/sta \$0401,y/lda #2/sta \$0402,y/jsr old/jmp \$fff9"
> bash try vector "$old/sta \$0401/lda #2/sta \$0402/jsr old/jmp \$fff9" | cut -c -17
sprite: exit 7 16
vector: exit 7 19
