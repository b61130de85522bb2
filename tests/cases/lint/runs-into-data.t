--lint finds code that falls into a table, and passes the code that only seems to.
--- faults.s
        .import exit
        .export main
main:   jsr plain
        jsr looped
        jsr called
        jsr branched
        jmp exit
plain:  lda rates,x
rates:  .byte 1, 2, 4, 8
looped: lda sizes,x
        dex
        bpl looped
sizes:  .byte 3, 5, 7, 9
called: jsr helper
text:   .byte "text", 0
helper: rts
branched:
        lda steps,x
        beq done
        rts
done:
steps:  .byte 2, 2, 2, 2
--- meant.s
        .import exit
        .export main
main:   jsr paired
        jsr loaded
        jsr skipped
        jsr spelled
        jsr fail
why:    .byte "why", 0
fail:   jmp fail
paired: lda rates,x
        cmp #4
        bcs done
        bcc done
rates:  .byte 1, 2, 4, 8
loaded: lda sizes,x             ; none is 0
        bne done
sizes:  .byte 3, 5, 7, 9
skipped:
        lda #1
        .byte $2c
        lda #2
done:   rts
spelled:
        nop
        .byte $ad, $80, $00     ; lda $0080
        rts
$ lint() { build -t sim65 --lint "$@" 2>&1 | sed -n '/^ /d; /warning:/h; G; /-Wruns-into-data]$/P'; }
> lint faults.s; lint meant.s
faults.s:8:9: warning: execution goes on from here into the data at 'rates' [-Wruns-into-data]
faults.s:3:9: note: 'plain' is reached from here
faults.s:9:9: note: the data begins here
ld65x: note: an rts or a jmp may be missing before it
faults.s:12:9: warning: execution goes on from here into the data at 'sizes' [-Wruns-into-data]
faults.s:4:9: note: 'looped' is reached from here
faults.s:13:9: note: the data begins here
ld65x: note: an rts or a jmp may be missing before it
faults.s:14:9: warning: execution goes on from here into the data at 'text' [-Wruns-into-data]
faults.s:5:9: note: 'called' is reached from here
faults.s:15:9: note: the data begins here
ld65x: note: an rts or a jmp may be missing before it
faults.s:19:9: warning: this branch leads into the data at 'steps' [-Wruns-into-data]
faults.s:6:9: note: 'branched' is reached from here
faults.s:22:9: note: the data begins here
ld65x: note: an rts or a jmp may be missing before it
--- read.s
; The first bytes of these tables happen to spell an rti, a skip, an rts and an `isc`.
        .import exit
        .export main
main:   jsr one
        jsr two
        jsr three
        jsr four
        jmp exit
one:    lda speeds,x            ; warning
speeds: .byte $40, $c0
two:    dec delay               ; warning
delay:  .byte $e0
        nop
        rts
three:  lda offsets,x
offsets: .byte $60, $20
four:   inx                     ; warning
        .byte $ff, $ff, $ff, $ff, $ff, $ff
        rts
$ build -t sim65 --lint read.s 2>&1 | grep 'Wruns-into-data'
read.s:9:9: warning: execution goes on from here into the data at 'speeds' [-Wruns-into-data]
read.s:11:9: warning: execution goes on from here into the data at 'delay' [-Wruns-into-data]
read.s:17:9: warning: execution goes on from here into data [-Wruns-into-data]
--- wrapped.s
; ca65 adds no rts to a .proc, and the next one holds a table.
        .import exit
        .export main
main:   jsr pause
        lda bits,x
        jmp exit
.proc pause
:       dex
        bne :-                  ; warning
.endproc
.proc bits
        .byte 1, 2, 4, 8
.endproc
$ as65 --syntax ca65 wrapped.s -o wrapped.o && ld65x -t sim65 --lint wrapped.o -o wrapped 2>&1 | grep -o '^wrapped.s:[0-9]*.*Wruns-into-data.'
wrapped.s:9:9: warning: execution goes on from here into data [-Wruns-into-data]
--- tested.s
        .import exit
        .export main
main:   jsr one
        jsr two
        jsr three
        jmp exit
done:   rts
one:    lda $80
        bne done                ; warning
        .byte 2, 2
two:    inc $81
        ldy $81
        bne done                ; the count never comes round
        .byte 2, 2
three:  inx                     ; warning: @ is no rti
        .byte $40, $30, $3a
$ build -t sim65 --lint tested.s 2>&1 | grep -o '^tested.s:[0-9]*.*Wruns-into-data.' | cut -d: -f2
9
15
--- spelt.s
; A disassembly has spelt two unused bytes as a branch.
        .import exit
        .export main
table:  .byte 2, 3
main:   lda table,x
        jmp exit
unused: bmi table
other:  rts
$ build -t sim65 --lint spelt.s 2>&1 | grep -c Wruns-into-data || true
0
--- player.s
; What follows a call of unknown code may be its argument, unless the program reads it.
        .export main
main:   jsr $1003
        .byte 2, 3
        lda table,x
        jsr $1003
table:  .byte 2, 3
$ build -t sim65 --lint player.s 2>&1 | grep -o '^player.s:[0-9]*.*Wruns-into-data.' | cut -d: -f2
6
--- probe.s
        .pc02
        clc
        .byte OPCODE, $03
        rts
$ # rep and sep, by which a program asks whether it runs on a 65816, are no data.
$ for opcode in 0xc2 0xe2 0x02; do as65 --syntax ca65 -D OPCODE=$((opcode)) probe.s &&
>     ld65x --lint -o probe probe.o |& grep -c runs-into-data; done
0
0
1
--- far.s
; Code that cannot be followed may skip the arguments of the call that led to it.
        .pc02
        .export main
main:   jsr outside
        .byte 2, 3
        jsr relay
        .byte 2, 3
        jsr wide
        .byte 2, 3
        jsr either
        .byte 2, 3
        jsr caller              ; warning: only a call of its own leaves the link
        .byte 2, 3
reader: lda table,x
        jsr outside             ; warning: the program reads this
table:  .byte 2, 3
relay:  jmp outside
outside:
        jmp $ff00
caller: jsr $ff00
        jsr wide
        rts
either: sec
        .byte $c2, $01          ; rep #1
        bcc wide
        rts
wide:   nop
        .p816
        lda 1,s
        inc a
        inc a
        sta 1,s
        rts
$ as65 --syntax ca65 far.s && ld65x --lint -o far far.o |& grep Wruns-into-data | cut -d: -f2
12
15
