--lint finds a push or a pull that has lost its partner, and passes the uneven stacks that are meant.
--- faults.s
        .import exit
        .export main
main:   jsr early
        jsr extra
        jsr both
        jsr counted
again:  pha
        jsr early
        jmp again
early:  pha
        lda $80
        beq out
        pla
out:    rts
extra:  inc $80
        pla
        rts
both:   txa
        pha
        tya
        pha
        inc $80
        rts
counted:
        ldx #3
save:   lda $80,x
        pha
        dex
        bpl save
        ldx #2
back:   pla
        sta $80,x
        dex
        bpl back
        rts
--- banked.s
        .export main
main:   ldx $80
        jsr far
        rts
far:    lda $81
        pha
        lda table+1,x
        pha
        lda table,x
        pha
        rts
work:   pla
        sta $81
        rts
table:  .word work-1
        .byte 2
        .word $8fff
        .byte 3
--- meeting.s
        .export main
main:   pha
        lda $80
        beq idle
        pla
idle:   jmp idle
--- lost.s
        .export main
main:   jsr shift
        jsr print
        lda #<tick
        sta $fffe
        lda #>tick
        sta $ffff
idle:   jmp idle
shift:  ldx #8
:       pla                     ; each of these has lost its pha
        dex
        bne :-
        rts
print:  pla
        jmp $ffd2
tick:   inc $80
        pla
        rti
--- meant.s
        .import exit
        .export main
main:   jsr twice
        jsr digits
        jsr outer
        jsr go
        pha
        jsr takes
        jmp exit
twice:  ldx $80                 ; pushes and pulls under the same condition
        beq :+
        pha
:       cpx #0
        beq :+
        pla
:       rts
digits: ldy $80                 ; as many pulls as pushes
:       pha
        dey
        bne :-
        ldy $80
:       pla
        dey
        bne :-
        rts
outer:  jsr leave
        rts
leave:  pla                     ; leaves its caller too
        pla
        rts
go:     lda $81                 ; jumps
        pha
        lda $80
        pha
        rts
takes:  pla                     ; takes an argument
        tax
        pla
        tay
        pla
        tya
        pha
        txa
        pha
        rts
$ lint() { build -t sim65 --lint "$@" 2>&1 | sed -n '/^ /d; /warning:/h; G; /-Wstack-balance]$/P'; }
> lint faults.s | grep -v unbounded; lint meant.s
faults.s:9:9: warning: each turn of this loop pushes 1 byte more than it pulls [-Wstack-balance]
faults.s:7:9: note: this pha makes the depth 1
ld65x: note: the depth counts from the start of 'main'
faults.s:14:9: warning: this returns with 1 byte still on the stack [-Wstack-balance]
faults.s:10:9: note: this pha makes the depth 1
faults.s:12:9: note: this branch is taken
ld65x: note: the depth counts from the start of 'early'
faults.s:17:9: warning: this returns with 1 byte more pulled than pushed [-Wstack-balance]
faults.s:16:9: note: this pla makes the depth -1
ld65x: note: the depth counts from the start of 'extra'
faults.s:23:9: warning: this returns with 2 bytes still on the stack [-Wstack-balance]
faults.s:19:9: note: this pha makes the depth 1
faults.s:21:9: note: this pha makes the depth 2
ld65x: note: the depth counts from the start of 'both'
faults.s:35:9: warning: this returns with 1 byte still on the stack [-Wstack-balance]
faults.s:27:9: note: this pha makes the depth 1
faults.s:29:9: note: the 4 turns of this loop make it 4
faults.s:31:9: note: this pla makes the depth 3
faults.s:34:9: note: the 3 turns of this loop make it 1
ld65x: note: the depth counts from the start of 'counted'
$ build -t sim65 --lint meeting.s 2>&1 | grep -v '^ ' | grep -A3 balance
meeting.s:6:9: warning: two paths meet here, with the stack 0 and 1 deep [-Wstack-balance]
meeting.s:2:9: note: this pha makes the depth 1
meeting.s:4:9: note: this branch is taken
ld65x: note: the depth counts from the start of 'main'
$ build -t sim65 --lint lost.s 2>&1 | grep balance
lost.s:13:9: warning: this returns with 8 bytes more pulled than pushed [-Wstack-balance]
lost.s:15:9: warning: this leaves with 1 byte more pulled than pushed [-Wstack-balance]
lost.s:18:9: warning: this returns with 1 byte more pulled than pushed [-Wstack-balance]
$ # What a bank call pushes is its target's to pull.
> build -t sim65 --lint banked.s 2>&1 | grep balance
> sed -i 's/^work:   pla/work:/' banked.s; build -t sim65 --lint banked.s 2>&1 | grep balance
banked.s:14:9: warning: this returns with 1 byte still on the stack [-Wstack-balance]
--- far.s
; A trampoline that keeps the old bank under the address. Without one pha, those two are no address.
        .import exit
        .export main
main:   ldx $80
        jsr far
        jmp exit
far:    lda $81
        pha
        lda table+1,x
        pha
        lda table,x
        .if WHOLE
        pha
        .endif
        rts
table:  .addr target-1
        .byte 2
        nop
target: pla
        sta $81
        rts
$ for whole in 1 0; do
>     as65 -D WHOLE=$whole far.s && ld65x -t sim65 --lint -o far far.o 2>&1 | grep -o '^far.s:15.*Wstack-balance.'
> done
far.s:15:9: warning: this returns with 2 bytes still on the stack [-Wstack-balance]
--- rows.s
; This routine leaves a frame on some paths and takes one on others, so its depth shows nothing.
        .import exit
        .export main
        .zeropage
text:   .res 2
        .code
main:   jsr frame
        jmp exit
frame:  bcs take
        ldx #0
        lda text+1              ; warning
        lda text
        pha
        rts
take:   pla
        sta text
        sta text+1              ; warning
        rts
$ build -t sim65 --lint rows.s 2>&1 | grep 'warning.*Wstack-balance'
rows.s:11:9: warning: nothing uses what this loads among pushes; a pha may be missing after it [-Wstack-balance]
rows.s:17:9: warning: this stores a pulled byte a second time; a pla may be missing before it [-Wstack-balance]
--- frames.s
; Each routine has uneven paths by design. With LOST, each lacks one push or pull.
        .import exit
        .export main
        .macro unless_lost instruction
        .if !LOST
        instruction
        .endif
        .endmacro
main:   jsr script
        jsr factor
        jsr list
        jsr row
        jmp exit
script: ldy #0                  ; one command pushes an address, and another pulls it
next:   lda ($80),y
        beq done
        bmi back
        pha
        sta $90
        unless_lost pla
        lsr a
        bcc next
        lda $80
        pha
        lda $81
        pha
        jmp next
back:   pla
        sta $81
        pla
        sta $80
        jmp next
done:   rts
factor: bcs drop                ; one path takes its caller's frame away
        pha
        inc $90
        unless_lost pla
        rts
drop:   pla
        pla
        pla
        rts
list:   ldx $82                 ; as many pulls as pushes
        txa
        unless_lost pha
        lda #0
:       pha
        dex
        bne :-
        ldx $82
:       pla
        dex
        bne :-
        unless_lost pla
        rts
row:    pla
        sta $a0
        pla
        sta $b0
        unless_lost pla
        sta $c0
        pla
        sta $d0
        rts
$ for lost in 0 1; do
>     echo $lost; as65 -D LOST=$lost frames.s && ld65x -t sim65 --lint -o frames frames.o 2>&1 | sed -n 's/^frames.s:\([0-9]*\).*warning:\(.*\) .-Wstack-balance.$/\1\2/p'
> done
0
1
22 each turn of this loop pushes 1 byte more than it pulls
38 this returns with 1 byte still on the stack
44 nothing uses what this loads among pushes; a pha may be missing after it
61 this stores a pulled byte a second time; a pla may be missing before it
--- uneven.s
; None of these is a fault.
        .export main
main:   jsr check
        jsr lamps
        jsr load
        jmp main
check:  pha
        lda $80
        bne :+
        pla
        jsr fail                ; it does not come back, though some of it is spelt as data
:       pla
        rts
fail:   ldx #$ff
        txs
        .byte $ea, $ea
        jmp main
lamps:  pha
        lda $81
        beq :+
        pla
        adc $82
        bne :++                 ; always
:       pla
:       rts
load:   lda $83                 ; only the first turn pushes
        beq :+
        lda $84
        pha
        lda $85
        pha
:       jsr lamps
        lsr $83
        bne load
        pla
        sta $85
        pla
        sta $84
        rts
$ build -t sim65 --lint uneven.s 2>&1 | grep Wstack-balance || true
--- buffer.s
; The stack's page is a buffer here, so no depth can be told.
        .export main
main:   ldx $80
        txs
next:   pla
        bmi main
        sta $2006
        sta $2006               ; warning
        pla
        sta $2007
        jmp next
$ build -t nes --lint buffer.s 2>&1 | grep -o '^buffer.s:[0-9]*.*Wstack-balance.' | cut -d: -f2
8
