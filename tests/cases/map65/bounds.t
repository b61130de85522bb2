Each of these programs has a stack depth, which run65 confirms. Where there is none, the map and
--lint name the place in the way.
--- taken.s
        .import exit
        .export main
main:   lda #0
        sta $80
        jsr first
        jsr second
        jsr third
        jsr fourth
        jsr fifth
        lda #0
        jmp exit
        ; Were any of these branches to fall through, the routine after it would call itself.
one:    lda #1
        bne done
first:  jsr one
        rts
two:    lda $80
        bmi done
        sta $81
        bpl done
second: jsr two
        rts
three:  lda $80
        and #$0f
        bpl done
third:  jsr three
        rts
four:   jsr succeed
        bcc done
fourth: jsr four
        rts
five:   ldx #1
        stx $80
        ldx $80
        bne done
        jsr hang
fifth:  jsr five
done:   rts
hang:   jmp hang
succeed:
        lda $80
        beq :+
        clc
        rts
:       clc
        rts
--- skip.s
        .import exit
        .export main
main:   lda #0
        jsr again
        lda #0
        jmp exit
short:  lda #1
        .byte $2c
again:  bpl deeper
        rts
deeper: jsr short
        rts
--- counted.s
        .import exit
        .export main
main:   ldx #7
save:   lda $80,x
        pha
        dex
        bpl save
        jsr leaf
        ldx #0
back:   pla
        sta $80,x
        inx
        cpx #8
        bne back
        lda #0
        jmp exit
leaf:   rts
--- escape.s
        .import exit
        .export main
main:   tsx
        stx $80
        jsr outer
failed: jsr leaf
        lda #0
        jmp exit
outer:  jsr inner
leaf:   rts
inner:  ldx $80
        txs
        jmp failed
--- dropped.s
        .import exit
        .export main
main:   lda #3
        sta $80
menu:   jsr play
        lda #0
        jmp exit
play:   jsr check
        rts
check:  dec $80
        bne lost
        rts
lost:   pla                     ; back to the menu, without the two calls
        pla
        pla
        pla
        jmp menu
--- wipe.s
        .import exit
        .export main
main:   ldx #$ff
        txs
        inx
        txa
clear:  pha
        sta $0300,x
        inx
        bne clear
        jsr leaf
        jmp exit
leaf:   rts
--- frame.s
        .import exit
        .export main
main:   ldy #3
again:  tsx
        txa
        sec
        sbc #5
        tax
        txs
        jsr leaf
        tsx
        .repeat 5
        inx
        .endrepeat
        txs
        dey
        bne again
        tya
        jmp exit
leaf:   rts
--- afresh.s
        .import exit
        .export main
main:   lda #3
        sta $80
menu:   ldx #0
wait:   lda $80
        bmi wait
        dex
        txs
        dec $80
        beq done
        jsr play
done:   lda #0
        jmp exit
play:   pha
        jmp menu
--- banked.s
        .import exit
        .export main
main:   ldx #0
        stx $80
        jsr far
        jmp exit
far:    lda $80
        pha
        lda table+1,x
        pha
        lda table,x
        pha
        rts
back:   pla
        sta $80
        rts
work:   jsr leaf
        jmp back
leaf:   rts
table:  .word work-1
--- results.s
        .import exit
        .export main
main:   jsr keep
        jsr keep
        jsr deep
        lda #0
        jmp exit
deep:   jsr leaf
leaf:   rts
keep:   pla
        tax
        pla
        tay
        pha
        pha
        pha
        tya
        pha
        txa
        pha
        rts
--- table.s
        .import exit
        .export main
main:   ldx #0
        jsr outer
        txa
        jmp exit
inner:  lda sizes,x
sizes:  .byte $60, $ea, $ea, $ea
outer:  jsr inner
        rts
--- picture.s
main    .proc
        jsr step
        .endproc
        .section at $0900
step:   jsr leave
        rts
        .endsection
leave:  jmp ($80)
        .byte $18, $18
        .byte $3c, $3c
        .byte $7e, $7e
        .byte $00, $09
        .byte $7e, $7e
        .byte $18, $18
--- raster.s
        .export main
main:   lda #<first
        sta $fffe
        lda #>first
        sta $ffff
        cli
idle:   jmp idle
first:  pha
        asl $d019
        lda #<second
        sta $fffe
        lda #>second
        sta $ffff
        tsx
        cli
spin:   bne spin
second: txs
        asl $d019
        pla
        rti
--- resumes.s
        .import exit
        .export main
main:   jsr task
        jsr again
        lda #0
        jmp exit
task:   jsr yield
later:  rts
yield:  pla
        clc
        adc #1
        sta $80
        pla
        adc #0
        sta $81
        rts
again:  jmp ($80)
--- jump.s
        .import exit
        .export main
main:   jsr step
        jmp exit
step:   jsr leave
        rts
leave:  ldy #0
        lda ($80),y
        sta $82
        iny
        lda ($80),y
        sta $83
        jmp ($82)
last:   rts
        .word step, last
--- pushing.s
        .import exit
        .export main
main:   ldx $80
more:   pha
        dex
        bne more
        jmp exit
$ for name in taken skip counted escape dropped wipe frame afresh banked results; do
>     build -t sim65 $name.s && echo "$name: $(map .stack.depth)" && run65 out
> done
taken: 8
skip: 6
counted: 12
escape: 6
dropped: 6
wipe: 2
frame: 9
afresh: 3
banked: 7
results: 12
$ sed '/^keep:/,$d' results.s >pointer.s
> printf '%s\n' 'keep: pla' clc 'adc #1' 'sta $80' pla 'adc #0' 'sta $81' pha pha pha 'jmp ($80)' >>pointer.s
> build -t sim65 pointer.s && map .stack.depth && run65 out
12
$ # S may not be masked, a table that goes on into code is run, and a word alone is an address.
> sed 's/sbc #5/and #$f0/' frame.s >1.s; sed 's/$60/$ea/' table.s >2.s; sed '/$7e\|$3c/d' picture.s >3.s
> for name in 1 2 3 table picture; do build -t sim65 -Wno-address-taken $name.s && map .stack.depth; done | xargs
null null null 6 6
$ # One handler lets a second in; or waits with none to take over; or just ends.
> sed 's/second: txs/second:/' raster.s >waits.s; sed '/^spin/d' waits.s >ends.s
> for name in raster waits ends; do build -t raw $name.s && map '.stack | del(.steps)'; done
{"depth":8}
{"depth":null,"obstacle":"a handler may be interrupted again before it has returned (waits.s:15)"}
{"depth":10}
$ sed -i '/^        pla$/d' dropped.s; build -t sim65 dropped.s; map .stack.depth
null
$ build -t sim65 --lint pushing.s 2>&1 | grep unbounded; map65 out.elf | grep -A1 '^Stack'; map .stack
ld65x: the stack depth is unbounded: a loop may push more than it pulls (pushing.s:4); if that push is never made, write .unreachable before it
Stack depth: unbounded
In the way of a bound: a loop may push more than it pulls (pushing.s:4); if that push is never made, write .unreachable before it
{"depth":null,"obstacle":"a loop may push more than it pulls (pushing.s:4); if that push is never made, write .unreachable before it"}
$ build -t sim65 jump.s; map .stack.obstacle
a jump may lead to any code whose address is taken, and so to its callers (jump.s:13); write .calls before it, with the table or the routines that it leads to
$ build -t sim65 resumes.s; map .stack.obstacle
> sed -i 's/^again: /&.calls later\n/' resumes.s; build -t sim65 resumes.s && map .stack.depth && run65 out
a jump may lead to a return address that was kept in a variable (resumes.s:17); write .calls before it, with the labels that it goes on at
6
