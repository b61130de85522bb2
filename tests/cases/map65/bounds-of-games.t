Idioms of decrunchers and cartridges that leave the stack bounded. No run gets deeper than the map
says. Each is then changed so that it has no bound.
--- crunched.s
        .import exit
        .export main
main:   lda #1
        sta $80                 ; the bits in hand, above which lies a last 1
        lda #0
        sta $81
        jsr unpack
        lda #0
        jmp exit
bit_in: lsr $80
        bne got
        pha
fetch:  jsr byte_in
        bcc literal
        ror
        sta $80
        pla
got:    rts
literal:
        sta $82
unpack: jsr bit_in
        bcs token
        bcc fetch
token:  jsr bit_in
        bcs got
        ldy #0
        lda $82
        beq shared
        pha                     ; a length, which Y tells of
        ldy $82
shared: sta $83
        cpy #1
        bcc unpack
        pla
        jmp unpack
byte_in:
        ldx $81
        php
        cpx #2
        plp
        lda packed,x
        inc $81
        rts
packed: .byte %10010010, 5, 7, %00000001
--- counted.s
        .import exit
        .export main
main:   lda #0
        sta $0300
        jsr flip
        lda #0
        jmp exit
flip:   lda #6
        sta $80
save:   lda $0300
        pha
        dec $80
        bne save
        ldx #6
back:   jsr leaf
        pla
        dex
        bne back
leaf:   rts
--- unwound.s
        .import exit
        .export main
main:   jsr small
        jsr outer
        lda #0
        jmp exit
outer:  jsr large
        rts
small:  pha
        tsx
        stx $80
        jsr full
        pla
        rts
large:  pha
        tsx
        stx $80
        jsr full
        pla
        rts
full:   ldx $80
        txs
        jsr report
        pla
        rts
report: jsr leaf
leaf:   rts
--- blink.s
        .import exit
        .export main
main:   lda #0
        sta $80
        inc $80
        jsr check
        lda #0
        jmp exit
check:  ldx $80
        cpx #$5a
        beq broken
        rts
broken: txs
again:  tsx
blink:  inc $0300
        dex
        bne blink
        jmp again
--- entries.s
        .import exit
        .export main
main:   lda #1
        sta $84
        jsr by_mode
        .word quit, play
play:   jsr step
quit:   lda #0
        jmp exit
step:   lda #0
        jsr switch
        .word walk, leaf
walk:   jsr leaf
leaf:   rts
by_mode:
        lda $84
switch: asl
        tay
        pla
        sta $80
        pla
        sta $81
        iny
        lda ($80),y
        sta $82
        iny
        lda ($80),y
        sta $83
        jmp ($82)
--- exits.s
        .import exit
        .export main
main:   ldx #0
        jsr outer
        lda #0
        jmp exit
hook:   .word outer             ; so that a jump to anywhere would be recursive
outer:  jsr act
        rts
act:    lda high,x
        pha
        jsr find
        lda low,x
        pha
        rts
find:   pha
        cpx #2
        bcc found
        pla
        rts
found:  pla
        rts
walk:   jsr find
        rts
low:    .byte <(walk-1)
high:   .byte >(walk-1)
--- script.s
        .import exit
        .export main
main:   lda #<text
        sta $80
        lda #>text
        sta $81
        jsr play
        lda #0
        jmp exit
play:   ldy #0
next:   lda ($80),y
        bne command
        rts
command:
        bmi enter
        pla
        sta $81
        pla
        sta $80
        jmp next
enter:  lda $80
        pha
        lda $81
        pha
        inc $80
        jmp next
text:   .byte 0
--- leak.s
        .export main
main:   nop
menu:   jsr scores
        jmp menu
scores: lda $80
        bne back
        rts
back:   jmp menu
--- cartridge.cfg
MEMORY { ROM: start = $c000, size = $4000, fill = yes; }
SEGMENTS { BANK: load = ROM; VECTORS: load = ROM, start = $fffc; }
--- cartridge.s
        .segment "BANK"
reset:  ldx #$ff
        txs
loop:   jsr object
        jsr print
        .byte "hi", 0
        lda #<$c080             ; a speed, which happens to be the address of `print`
        sta $10
        lda #>$c080
        sta $11
        jmp loop
object: ldy $10
        lda kinds+1,y
        sta 0
        lda kinds+2,y
        sta 1
        ldy $11
        lda (0),y
        sta 2
        iny
        lda (0),y
        sta 3
        jmp (2)
kinds:  .byte 8
        .word bird
        .byte 9
        .word fish
bird:   .word fly, rest
fish:   .word rest
fly:    jsr rest
rest:   rts
        .res $80 - (* - reset)
print:  pla
        sta 0
        pla
        sta 1
        ldy #0
letter: inc 0
        bne :+
        inc 1
:       lda (0),y
        bne letter
        lda 1
        pha
        lda 0
        pha
        rts
        .segment "VECTORS"
        .word reset, 0
$ deepest() { run65 --trace out | sed '1,/ txs /d' | grep -o ' S=..' | sort -u | sed -n '1s/.*=/0x/p'; }
> for name in crunched counted unwound blink entries exits; do
>     build -t sim65 $name.s && run65 out && echo "$name: $((255 - $(deepest))) of $(map .stack.depth)"
> done
crunched: 10 of 10
counted: 12 of 12
unwound: 11 of 11
blink: 4 of 4
entries: 6 of 6
exits: 10 of 19
$ as65 -o cartridge.o cartridge.s && ld65x -C cartridge.cfg -o out cartridge.o && map .stack.depth
7
$ # The flag is lost on the way; the byte may be pulled later; the count changes; S has another
> # source; the blinking calls; a third way leads into the switch.
> change() { sed "$2" $1.s >other.s; build -t sim65 other.s 2>/dev/null && map .stack.depth; }
> { change crunched '/^        p[hl]p$/d'; change crunched 's/ldy #0/ldy $84/'
>   change counted 's/lda $0300/inc $80/'; change unwound 's/^outer: /& inc $80\n/'
>   change blink 's/inc $0300/jsr check/'; change entries 's/^walk: .*/& \n jmp switch/'; } | xargs
null null null null null null
$ # The line that the message offers settles it.
> build -t sim65 script.s; map .stack.obstacle
> sed -i 's/^enter: .*/&\n .unreachable/' script.s; build -t sim65 script.s && map .stack.depth && run65 out
a loop may push more than it pulls (script.s:22); if that push is never made, write .unreachable before it
4
$ build -t sim65 leak.s; map .stack.obstacle
a jump leads back to code that has called it and is still waiting (leak.s:8); unless that is meant as recursion, return to that code instead; the call is at leak.s:3
