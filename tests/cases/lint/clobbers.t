--lint finds a byte or a register that a caller keeps across a call, and that the callee or one
below it uses for itself.
--- scratch.s
        .import exit
        .export main
main:   lda #3
        sta $80
        jsr draw
        lda $80
        jmp exit
draw:   jsr double
        rts
double: sta $80
        clc
        adc $80
        rts
--- counter.s
        .setcpu "6502"
        .import exit
        .export main
        .zeropage
count:  .res 1
        .code
.proc main
        lda #4
        sta count
@rows:  ldx #7
@cells: jsr pause
        dex
        bpl @cells
        jsr blank
        dec count
        bne @rows
        jmp exit
.endproc
.proc pause
        ldx #100
:       dex
        bne :-
        rts
.endproc
.proc blank
        lda #0
        sta count
        rts
.endproc
--- registers.s
        .import exit
        .export main
main:   ldy $80                 ; an index, with the same table before and after
        lda $0300,y
        jsr beep
        sta $0300,y
        lda #1                  ; a value that nothing else reads
        jsr clear
        sta $81
        lda $80                 ; a comparison
        cmp #10
        jsr scale
        bcc small
        ldx $80                 ; an argument of a later call
        jsr fill
        jsr show
small:  jmp exit
beep:   ldy $82
        sta $0400,y
        rts
clear:  lda #0
        sta $83
        rts
scale:  asl $84
        rts
fill:   ldx #0
        stx $85
        rts
show:   inc $0500,x
        rts
--- fine.s
        .import exit
        .export main
current = $90
main:   ldx #3
next:   stx current
        jsr saves               ; on the stack
        jsr reloads             ; from where it is kept
        jsr skips               ; it works on the caller's value
        dex
        bpl next
        lda #0                  ; a default, which the callee may replace
        sta $80
        jsr check
        lda $80
        sta $81                 ; used up before the call; then a result
        ora $81
        jsr measure
        ldy $81
        ldx #2
        inc $0300,x
        jsr find                ; a result that the callee has used too
        inc $0340,x
        ldx $82
        jsr try                 ; changed only when it fails
        bcs done
        inc $0300,x
done:   lda #0
        jmp exit
saves:  txa
        pha
        ldx #9
wait:   dex
        bne wait
        pla
        tax
        rts
reloads: ldx $83
        inc $0380,x
        ldx current
        rts
skips:  dex
        rts
check:  bit $84
        bpl same
        lda #1
        sta $80
same:   rts
measure: lda $85
        sta $81
        rts
find:   ldx #7
look:   lda $0340,x
        beq found
        dex
        bne look
found:  rts
try:    clc
        bit $86
        bpl well
        ldx $87
        inc $03c0,x
        sec
well:   rts
--- declared.s
pause   .proc returns:none
        ldx #100
wait:   dex
        bne wait
        .endproc
main    .proc
        ldx #7
again:  jsr pause
        dex
        bpl again
        .endproc
--- recursive.s
        .import exit
        .export main
main:   ldy #3
again:  jsr one
        dey
        bne again
        jmp exit
one:    bit $80
        bmi plain
        jsr two
        rts
plain:  ldy $81
        sta $0300,y
        rts
two:    bit $82
        bmi deeper
        ldy #9
wait:   dey
        bne wait
        rts
deeper: jsr one
        rts
--- rom.s
main    .proc
        ldx #0
key:    jsr $ffe4               ; GETIN destroys X
        sta $0400,x
        inx
        bne key
print:  lda $0400,x
        jsr $ffd2               ; CHROUT does not
        inx
        bne print
        ldy #5
line:   jsr pause               ; nor does it hide what another does
        jsr $ffd2
        dey
        bne line
        .endproc
pause   .proc
        ldy #0
wait:   dey
        bne wait
        .endproc
$ lint() { build --lint -Wno-never-read -Wno-never-written -Wno-missing-hash "$@" 2>&1 | grep -v '^ '; }
> lint -t sim65 scratch.s
> lint -t sim65 registers.s | headlines
> lint -t sim65 fine.s
> lint -t sim65 declared.s | headlines
> lint -t sim65 recursive.s | headlines
> lint -t c64 rom.s | headlines
> as65 --syntax ca65 -o counter.o counter.s && lint -t sim65 counter.o
scratch.s:6:9: warning: this reads $80, which 'draw' has overwritten since it was set [-Wscratch-clobbered]
scratch.s:4:9: note: $80 is set here
scratch.s:5:9: note: 'main' makes this call
scratch.s:8:9: note: 'draw' makes this call
scratch.s:10:9: note: 'double' changes $80 here
registers.s:6: warning: this reads Y, which 'beep' has overwritten since it was set [-Wregister-clobbered]
registers.s:9: warning: this reads A, which 'clear' has overwritten since it was set [-Wregister-clobbered]
registers.s:13: warning: this reads C, which 'scale' has overwritten since it was set [-Wregister-clobbered]
registers.s:16: warning: this leads to a read of X, which 'fill' has overwritten since it was set [-Wregister-clobbered]
declared.s:9: warning: this reads X, which 'pause' changes and does not return [-Wclobbered]
recursive.s:5: warning: this reads Y, which 'one' has overwritten since it was set [-Wregister-clobbered]
rom.s:4: warning: this reads X, which a call has overwritten since it was set [-Wregister-clobbered]
rom.s:14: warning: this reads Y, which 'pause' has overwritten since it was set [-Wregister-clobbered]
counter.s:12:9: warning: this reads X, which 'pause' has overwritten since it was set [-Wregister-clobbered]
counter.s:10:9: note: X is set here
counter.s:11:9: note: 'main' makes this call
counter.s:21:9: note: 'pause' changes X here
counter.s:15:9: warning: this reads count, which 'blank' has overwritten since it was set [-Wscratch-clobbered]
counter.s:9:9: note: count is set here
counter.s:14:9: note: 'main' makes this call
counter.s:27:9: note: 'blank' changes count here
--- handed.s
; The count of the loop is the result of an earlier call.
        .import exit
        .export main
main:   jsr measure
again:  jsr pause
        dey                     ; warning
        bne again
        jmp exit
measure: ldy $d012
        rts
pause:  ldy #9
spin:   dey
        bne spin
        rts
$ build -t sim65 --lint handed.s 2>&1 | grep -o '^handed.s:[0-9]*.*Wregister-clobbered.' | cut -d: -f2
6
