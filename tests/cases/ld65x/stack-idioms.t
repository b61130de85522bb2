Idioms of real games that have a bounded stack, and the line that is blamed where there is none.
--- rom.cfg
MEMORY { ROM: start = $8000, size = $1000; }
SEGMENTS { CODE: load = ROM, type = ro; }
--- tables.s
; Each kind has a table of states, which count from 1. Kind 0 is never used.
        .segment "CODE"
start:  ldy #2
        lda kinds,y
        sta $02
        lda kinds+1,y
        sta $03
        jsr step
        rts
step:   lda ($02),y
        sta $04
        iny
        lda ($02),y
        sta $05
        jmp ($04)
kinds:  .addr UNUSED, states-2
walk:   jsr leaf
        jmp leaf
states: .addr walk, again
again:  jsr deep
leaf:   rts
deep:   jsr leaf
        rts
$ for unused in states leaf; do
>     sed "s/UNUSED/$unused/" tables.s >main.s && build -C rom.cfg main.s && map .stack.depth
> done
6
6
--- slide.s
; A loop sets its pointer once, and goes round through the targets. The pointer is scratch elsewhere.
        .segment "CODE"
start:  lda $80
        asl
        sta $08
        sta $09
        jsr draw
        rts
hooks:  .addr redraw
redraw: jsr draw
        rts
draw:   lda entries,x
        sta $08
        lda #>slide
        sta $09
row:    lda $0300,y
        jmp ($08)
slide:  rol
        rol
plain:  sta $0400,y
        dey
        bpl row
        rts
entries: .byte <plain, <(slide+1), <slide
$ build slide.s && map .stack.depth
7
$ # If other code enters that loop with a pointer of its own, the jump may lead anywhere.
> sed 's/^hooks: .*/&, other/; s/^plain: .*/&\nother: nop/' slide.s >main.s
$ build main.s && map .stack.depth
null
--- stub.s
; A cartridge with bus conflicts switches banks by storing to an operand that holds the same value.
        .segment "CODE"
start:  ldx #$ff
        txs
        stx start+1
loop:   jsr leaf
        jmp loop
leaf:   rts
$ build stub.s && map .stack.depth
2
$ sed 's/^leaf: .*/leaf: tsx\n stx start+1\n jmp start/' stub.s >main.s
$ build main.s && map .stack.depth
null
--- menu.s
; A screen that is left by a jump to the menu leaves its return address behind.
        .segment "CODE"
start:  nop
menu:   jsr keys
        jmp menu
keys:   lda $80
        bne scores
        rts
scores: jsr leaf
        jmp menu
leaf:   rts
$ build menu.s && map .stack.obstacle
a jump leads back to code that has called it and is still waiting (menu.s:10); unless that is meant as recursion, return to that code instead; the call is at menu.s:4
--- shared.s
; A decruncher shares a few lines between two depths, and tells them apart by the carry.
        .segment "CODE"
start:  jsr bits
        clc
        bcc fetch
stored: sta $0400,y
        jsr bits
        rts
bits:   lsr $80
        bne done
        pha
fetch:  lda $0300,x
        bcc stored
        sta $80
        pla
done:   rts
$ build shared.s && map .stack.depth
3
$ sed -i 's/^        rts/ bne fetch\n rts/' shared.s && build shared.s && map .stack.obstacle
a call can lead back to itself (shared.s:7)
$ sed -i 's/^ bne fetch/ bne fetch\n pla/' shared.s && build shared.s && map .stack.obstacle
paths of different depths share a branch, and one way leads to a caller (shared.s:15); give each depth its own copy of the shared lines, without the branch
$ sed -i 's/^ *bcc stored//; s/^\( *bcc\| bne\) fetch/ lda $0300,x\n jmp stored/' shared.s && build shared.s && map .stack.depth
3
--- retry.s
; The report of a failure may itself fail. Both ways of the branch lead there, so the call is blamed.
        .segment "CODE"
start:  jsr job
        rts
job:    lda $80
        beq done
        bmi failed
        pha
failed: ldx $81
        bne report
        inc $82
report: jsr job
halt:   jmp halt
done:   rts
$ build retry.s && map .stack.obstacle
a call can lead back to itself (retry.s:12)
--- unknown.s
; One .calls would not be enough here.
        .segment "CODE"
start:  jsr first
        rts
hooks:  .addr hook
hook:   jsr first
        jsr second
        rts
first:  jmp ($0300)
second: jmp ($0302)
$ build unknown.s && map .stack.obstacle | sed 's/.*; //'
the targets of 1 more jump are unknown too
