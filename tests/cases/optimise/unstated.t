What -O must keep although no label or spec asks for it. `both` links without and with it.
--- both
for flag in '' -O; do ld65x $flag -o out "$@" && eval "${RUN-sim65 -x 1000000 out; echo \$?}"; done | xargs
--- two.cfg
MEMORY { M: start=$1000,size=$100,file=%O; }
SEGMENTS { STARTUP: load=M,type=ro; CODE: load=M,type=ro; }
--- start.s
.proc start
        sei
        lda #$35
        sta 1
        jsr main
        lda #$37
        sta 1
        cli
        rts
.endproc
.proc main
        inc $d020
        rts
.endproc
--- run-into.s
.segment "STARTUP"
        ldx #$ff
        txs
.segment "CODE"
.proc start
        lda #1
        sta $d020
        jmp start
.endproc
--- level.cfg
MEMORY { M: start=$1000,size=$100,file=%O; }
SEGMENTS { CODE: load=M,type=ro; LEVEL: load=M,type=ro,define=yes;}
--- level.s
.import __LEVEL_RUN__
.segment "CODE"
        jsr __LEVEL_RUN__
        rts
.segment "LEVEL"
.proc level
        inc $d020
        rts
.endproc
$ # The first code of a segment.
> for name in start run-into level; do as65 --syntax ca65 $name.s; done
> export RUN='wc -c <out'
> sh both -C two.cfg start.o; sh both -C two.cfg run-into.o; sh both -C level.cfg level.o
18 18
11 11
8 8
--- module.s
        .module m
        .moduleprop type loadable
twice .proc exported
         asl
         .endproc
        .endmodule
--- client.s
        .include "module.inc"
        .modload
        .module host
main .proc
         modload.init ()
         modload.load (image)
         lda #21
         jsr m.twice
         .endproc
        .endmodule
image .incbin "module.o65"
--- optional.s
f .proc ?:y 8:x
         txa
        .endproc
main .proc
         ldx #42
         f ()
        .endproc
$ # Registers that no spec mentions.
> write_module module && as65 client.s && as65 optional.s && sh both -t sim65 client.o && sh both -t sim65 optional.o
42 42
42 42
--- flags.s
        .module m
        .moduleprop type loadable
get     .proc 8:a returns:a exported
t       .ztemp 1
        sta t
        inc $c000
        lda t
        .endproc
        .endmodule
$ # The flags that an export leaves.
> as65 flags.s && RUN='wc -c <out' sh both --module flags.o
112 112
--- pinned.s
; The handler is pinned, installed by number, and leaves through the ROM, here a stand-in.
 .fopt compiler, "test"
        .section at $ea31
        .byte $68, $40 ; pla, rti
        .ends
irq .proc at:$c100
        pha
        jsr play
        jmp $ea31
        .endproc
play .proc
        .section
u .res 1
        .ends
        lda $c001
        sta u
        asl
        adc u
        sta $c002
        .endproc
main .proc
        .section
t .res 1
        .ends
        .let word[$fffe] = $c100
        cli
        lda #21
        sta t
        lda $c000
        clc
        lda t
        adc t
        .endproc
$ # A handler that is installed by number shares nothing with the main program.
> build -O -t sim65 pinned.s && shares play.u main.t
false
--- poke.s
.export _poke
_poke: lda tbl
        sta $1a
        rts
tbl: .byte 99
--- poked.c
void poke(void);
int main(void){ unsigned char i, s = 0; for (i = 0; i < 5; ++i) { s += i; poke(); } return s; }
--- bare.s
        .segment "ZEROPAGE"
p .res 2
free
        .segment "CODE"
main .proc
t .temp 1
         lda #5
         sta t
         ldx #0
         lda #9
         sta free,x
         lda t
        .endproc
--- below.s
main .proc
buf .temp 4
         .fresh buf
         ldy #4
@l tya
         sta buf-1,y
         dey
         bne @l
         ldx #4
         lda buf-1,x
         ldy #17
         adc buf-16,y
         .endproc
$ # Zero page that undecoded code or a bare label reaches, and a base that would lie below 0.
> cc65 -t sim6502 -Oirs -Cl poked.c && as65 --syntax ca65 poked.s && ca65 poke.s && as65 bare.s && as65 below.s
> sh both -C sim6502.cfg poked.o poke.o sim6502.lib; sh both -t sim65 bare.o; sh both -t sim65 below.o
10 10
5 5
6 6
--- timed.s
f .proc preserve:x
         ldx #7
         stx $c000
         .endproc
g .proc
         ldx #0
         stx $c001
         jsr f
         ldx #0
         stx $c002
         .endproc
main .proc
         jsr g
         .cycles 18
         jsr f
         .endcycles
         lda #0
         ldx #0
         .endproc
$ # A register is not kept across a callee that would have to save it.
> run -O timed.s
exit 0
