--contract says what a routine reads, returns and destroys. A byte is one variable by number and by
name, what is put back is in no list, and a value does not leak from one caller to another.
--- main.s
temp = $00
NOTHING = 0
CHIP = $d020
        .zeropage
        .res 4
pointer: .res 2
        .bss
score:  .res 2
saved:  .res 1
queue:  .res 8
        .code
main:   lda #3
        ldy #5
        jsr multiply
        sta CHIP
        lda $00
        jsr add_score
        jsr tidy
        jsr split
        jsr through_memory
        ldx #2
        jsr count_down
        jsr print
        jsr peek
        bcc main
        lda queue,x
        jmp main

.proc multiply
low = $00
factor = $01
        lsr a
        sta low
        sty factor
        lda #0
        ldy #8
loop:   bcc skip
        clc
        adc factor
skip:   ror a
        ror low
        dey
        bne loop
        rts
.endproc

add_score:
        clc
        adc score
        sta score
        bcc :+
        inc score+1
:       rts

tidy:   php
        pha
        txa
        pha
        lda temp
        pha
        ldx #7
        stx temp
:       sta CHIP
        dex
        bpl :-
        pla
        sta temp
        jmp leave
split:  php
        pha
        txa
        pha
        inx
        stx CHIP
leave:  pla
        tax
        pla
        plp
        rts

through_memory:
        sty saved
        ldy #0
        sty CHIP
        ldy saved
        rts

count_down:
        dex
        beq :+
        jsr count_down
        stx queue+1
:       rts

print:  lda #NOTHING
        jmp $ffd2

.scope io
peek:   ldy #0
        lda (pointer),y
        cmp #1
        rts
.endscope
peek = io::peek
--- layout.cfg
MEMORY { ZP: start = 0, size = $100; RAM: start = $200, size = $600;
         ROM: start = $8000, size = $1000, type = ro, file = %O; }
SEGMENTS { ZEROPAGE: load = ZP, type = zp; BSS: load = RAM, type = bss; CODE: load = ROM, type = ro; }
$ "$BUILD/compat/ca65" main.s -o main.o && ld65x -C layout.cfg main.o -o main
$ for name in multiply add_score tidy split through_memory count_down print io::peek; do
>   map65 --contract $name main.elf; done
; multiply (main.s:29)
; Reads:     A, Y
; Returns:   A, low
; Destroys:  Y, C, Z, N, V, factor
; add_score (main.s:48)
; Reads:     A, score
; Returns:   score
; Destroys:  A, C, Z, N, V
; tidy (main.s:55)
; Reads:     temp
; Returns:   nothing
; Destroys:  nothing
; split (main.s:69)
; Reads:     X
; Returns:   nothing
; Destroys:  nothing
; through_memory (main.s:82)
; Reads:     nothing
; Returns:   nothing
; Destroys:  Z, N, saved
; count_down (main.s:89)
; Reads:     X
; Returns:   X, queue+1
; Destroys:  Z, N
; print (main.s:95)
; Reads:     nothing
; Returns:   X
; Destroys:  A, Y, C, Z, N, V
; It may do more: it runs code that the linker cannot see at main.s:96.
; io.peek (main.s:99)
; Reads:     pointer
; Returns:   C
; Destroys:  A, Y, Z, N
; It also reads memory through pointers.
$ map65 --json main.elf | jq -c '.routines[] | select(.name == "multiply") | [.reads, .returns, .destroys, .may_do_more]'
[["A","Y"],["A","low"],["Y","C","Z","N","V","factor"],false]
$ map65 --html main.elf | grep -o '"returns":"A, low"'
"returns":"A, low"
$ map65 --contract loop main.elf
map65: error: 'loop' is not the start of a routine in 'main.elf'
map65: note: it lies within 'multiply'
[1]
$ map65 --contract missing main.elf
map65: error: no routine in 'main.elf' is named 'missing'
map65: note: 'map65 --calls' lists them
[1]
$ cp "$ROOT/tests/fixtures/1/main.elf" old.elf; map65 --contract main old.elf
map65: error: 'old.elf' has no flow graph, from which contracts are worked out
map65: note: link it again with this release's ld65x
[1]
--- contexts.s
main:   jsr work
        jmp main
work:   sta $00
        lda $00
        sta $01
        lda $02
        rts
unused: lda $00
        rts
nmi:    bit $01
        inc $02
        rti
        .word nmi
$ "$BUILD/compat/ca65" contexts.s && ld65x -S 0x8000 contexts.o && for name in work nmi; do map65 --contract $name a.out.elf; done
; work (contexts.s:3)
; Reads:     A, $02
; Returns:   A, $01
; Destroys:  Z, N, $00
; nmi (contexts.s:10)
; Reads:     $01-$02
; Returns:   $02
; Destroys:  nothing
--- chain.s
; Each routine reads 200 bytes of scratch by way of all that follow it. One search names each byte.
        .import exit
        .export main
last    = $d7
main:   jsr first
        jmp exit
first:
        .repeat 1000
        jsr :+
        rts
:
        .endrepeat
        .repeat 199, n
        ora $10+n
        .endrepeat
        ora last
        rts
$ build -t sim65 -Wno-stack-depth chain.s -o chain && timeout 5 map65 --json chain.elf | grep -c '"last"' | awk '{ print ($1 > 0) }'
1
--- hidden.s
; Both routines return: one from code that is copied to RAM, the other by the first byte of a table.
        .import exit
        .export main
        .bss
        .res 8
copied:
        .code
main:   jsr fetch
        jsr step
        jmp exit
fetch:  jsr copied
        sta $80
        rts
step:   inc $81
table:  .byte $60, 2, 1
after:  ldx #0
        rts
$ build -t sim65 hidden.s -o hidden 2>/dev/null; for name in fetch step; do map65 --contract $name hidden.elf | grep -v 'It may'; done
; fetch (hidden.s:11)
; Reads:     nothing
; Returns:   A
; Destroys:  X, Y, C, Z, N, V, $80
; step (hidden.s:14)
; Reads:     $81
; Returns:   nothing
; Destroys:  Z, N, $81
