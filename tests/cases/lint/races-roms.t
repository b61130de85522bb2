--lint knows what the ROMs save for a handler, and when a handler can come.
--- c64.s
        .export main
        .zeropage
ticks:  .res 2
        .code
main:
        when !vector, sei
        lda #<tick
        sta $0314
        lda #>tick
        sta $0315
        cli
loop:
        when !torn, php
        when !torn, sei
        when twice, plp
again:  lda ticks+1
        ldx ticks
        when twice, cmp ticks+1
        when twice, bne again
        when twice, php
        when !torn, plp
        sta $0400,y
        stx $0401
        jmp loop
tick:   ldx #0
        ldy #0
        inc ticks
        bne done
        inc ticks+1
done:
        when order, pla
        when order, tax
        when order, pla
        when order, tay
        when order, pla
        when order, rti
        jmp $ea31
--- nes.s
        .export main, nmi
        .zeropage
temp:   .res 1
busy:   .res 1
        .code
main:   lda #$80
        sta $2000
        inc busy
        jsr play
        dec busy
        when guarded, lda #0
        when guarded, sta $2000
        jsr play
        jmp main
play:   stx temp
        lda temp
        sta $4011
        rts
nmi     .proc interrupt
        lda busy
        bne skip
        jsr play
skip:
        .endproc
--- atari.s
        .export main
main:   lda #<line
        sta $0200
        lda #>line
        sta $0201
loop:
        when !idle, inx
        jmp loop
line:
        when patched, stx back+1
        ldx #14
        stx $d01a
        when patched, back: ldx #0
        rti
--- apple2.s
        .export main
main:   sei
        lda #<mouse
        sta $03fe
        lda #>mouse
        sta $03ff
        when !masked, cli
loop:   sta $0400
        jmp loop
mouse:  lda $c070
        when sound, lda $45
        rti
$ try() { echo "$1 $2:"; sed "s/^ *when !$2, .*//; s/^ *when \(![a-z]*\|$2\), /        /; s/^ *when .*//" $1.s >$2.s
>   build -t $1 --lint -Wno-never-read -Wno-never-written -Wno-missing-hash $2.s 2>&1 | grep -v '^ '; }
> for case in sound twice torn vector order; do try c64 $case; done
> for case in guarded open; do try nes $case; done
> for case in patched idle lost; do try atari $case; done
> for case in sound masked lost; do try apple2 $case; done
c64 sound:
c64 twice:
c64 torn:
torn.s:16:9: warning: the interrupt 'tick' may write 'ticks' and 'ticks+1' between the two reads of 'main' [-Wtorn-word]
torn.s:17:9: note: it reads the other half here
torn.s:27:9: note: the interrupt writes the value here
c64 vector:
vector.s:8:9: warning: an interrupt may jump through the vector at $0314 between the two writes of 'main' [-Wtorn-word]
vector.s:10:9: note: it writes the other half here
c64 order:
order.s:32:9: warning: the interrupt 'tick' changes X and Y and does not restore them [-Winterrupt-register]
order.s:32:9: note: X gets what was in Y
order.s:23:9: note: 'main' may be interrupted here, where it needs X
order.s:34:9: note: Y gets what was in X
order.s:22:9: note: 'main' may be interrupted here, where it needs Y
order.s:36:9: note: the interrupt ends here
nes guarded:
nes open:
open.s:15:9: warning: the interrupt 'nmi' destroys 'temp', which the main program is using [-Winterrupt-scratch]
open.s:22:9: note: 'nmi' calls 'play'
open.s:15:9: note: 'play' sets 'temp' here
open.s:16:9: note: the interrupt may come before 'play' reads 'temp' here
atari patched:
atari idle:
atari lost:
lost.s:11:9: warning: the interrupt 'line' changes X and does not restore it [-Winterrupt-register]
lost.s:7:9: note: 'main' may be interrupted here, where it needs X
lost.s:14:9: note: the interrupt ends here
apple2 sound:
apple2 masked:
apple2 lost:
lost.s:12:9: warning: the interrupt 'mouse' changes A and does not restore it [-Winterrupt-register]
lost.s:8:9: note: 'main' may be interrupted here, where it needs A
lost.s:12:9: note: the interrupt ends here
--- header.s
; An unknown ROM finds the handler in a cartridge's header, and has pushed the registers for it.
        .word cold, warm
cold:   ldx #$ff
        txs
@loop:  ldx #9
@wait:  dex
        bne @wait
        jmp @loop
warm:   pla
        tay
        pla
        tax
        pla
        .if LOST
        ldx #0
        .endif
        rti
--- header.cfg
MEMORY { ROM: start = $a000, size = $2000, type = ro; }
SEGMENTS { CODE: load = ROM, type = ro; }
$ for lost in 0 1; do
>     as65 --syntax=ca65 -D LOST=$lost header.s && ld65x -C header.cfg --lint -o header header.o 2>&1 | grep warning:.*]
> done
header.s:15:9: warning: the interrupt 'warm' changes X and does not restore it [-Winterrupt-register]
