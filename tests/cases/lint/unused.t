never-written and never-read, for labels, equates and numbers; and the ways to a byte that do not name it.

--- main.s
lives = $40
        .export main
        .zeropage
pointer: .res 2
lost:   .res 2
        .bss
score:  .res 1
level:  .res 1
row:    .res 8
empty:  .res 8
target: .res 4
        .data
preset: .byte 1
        .code
main:   ldx #0
        lda #0
clear:  sta $0200,x
        inx
        bne clear
        sta score
        lda level
        sta lives
        lda $0700
        lda (lost),y
        lda empty,x
        lda preset
        ldx #7
fill:   sta row,x
        dex
        bpl fill
        lda row+5
        lda #<target
        sta pointer
        lda #>target
        sta pointer+1
        sta (pointer),y
        lda target+2
        sta $0301
        lda #3
        sta $4014
        lda $2002
        sta $2000
stop:   jmp stop
--- c64.s
        .export main
main:   sta $0400
        sta $c6
        lda $dc00
        sta $fb
        rts
$ for syntax in native ca65; do
>     as65 --syntax=$syntax -o main.o main.s && ld65x -t nes --lint -o out main.o 2>&1 | grep ^main > $syntax
> done; cmp native ca65 && cat native
main.s:20:9: warning: 'score' is written, but nothing ever reads it [-Wnever-read]
main.s:21:9: warning: 'level' is read, but only the loop that clears memory writes it [-Wnever-written]
main.s:22:9: warning: 'lives' is written, but nothing ever reads it [-Wnever-read]
main.s:23:9: warning: '$0700' is read, but only the loop that clears memory writes it [-Wnever-written]
main.s:24:9: warning: the high byte of 'lost' is read, but only the loop that clears memory writes it [-Wnever-written]
main.s:25:9: warning: 'empty' is read, but only the loop that clears memory writes it [-Wnever-written]
$ build -t c64 --lint c64.s 2>&1 | grep ^c64
c64.s:5:9: warning: '$fb' is written, but nothing ever reads it [-Wnever-read]
--- hidden.s
; An index that may reach far, or a test of all zero page, hides no variable.
        .import exit
        .globalzp block
        .export main
rates   = block
notes   = block + 16
tempo   = block + 40
main:   ldx #0
@test:  txa
        sta $00,x
        inx
        bne @test
        lda $90                 ; warning: only the test writes it
        ldx #$fe
@back:  sta $a2,x               ; $a0 and $a1
        inx
        bne @back
        lda $a0
        ora $a1
        tax
        lda $40,x
        sta $40,x
        sta $60
        lda $60
        sta $61                 ; warning
        ora rates,x
        sta rates,x
        ora notes,x
        sta notes,x
        sta tempo               ; warning
        jmp exit
--- block.s
        .exportzp block
        .zeropage
block:  .res 48
$ build -t sim65 --lint -Wno-missing-hash hidden.s block.s 2>&1 | grep warning:.*]
hidden.s:13:9: warning: '$90' is read, but only the loop that clears memory writes it [-Wnever-written]
hidden.s:25:9: warning: '$61' is written, but nothing ever reads it [-Wnever-read]
hidden.s:30:9: warning: 'tempo' is written, but nothing ever reads it [-Wnever-read]
--- before.s
; An index whose base lies before its array does not hide what lies between.
        .import exit
        .export main
        .zeropage
first:  .res 16
lone:   .res 1
last:   .res 8
        .code
main:   tax
        ora last,x
        ora last-17,x
        sta last,x
        sta lone                ; warning
        jmp exit
$ build -t sim65 --lint before.s 2>&1 | grep warning:.*]
before.s:13:9: warning: 'lone' is written, but nothing ever reads it [-Wnever-read]
--- timers.s
; A count that stops at zero starts no timer.
        .import exit
        .export main
        .bss
idle:   .res 1
frames: .res 1
        .code
main:   lda idle                ; warning
        beq stopped
        dec idle
stopped: dec frames
        lda frames
        jmp exit
$ build -t sim65 --lint timers.s 2>&1 | grep -o '^timers.s:[0-9]*.*Wnever-written.' | cut -d: -f2
8
--- overlay.s
; A page holds a buffer at one time, and variables at another.
        .import exit
        .export main
buffer  = $0700
        .enum
        tempo = $0740
        speed
        pitch
        volume
        duty
        song
        .endenum
main:   ldx #0
:       lda $80,x
        sta buffer,x
        inx
        bne :-
        inc tempo
        inc speed
        inc pitch
        inc volume
        .if LOADED
        lda duty
        .else
        inc duty
        .endif
        lda song                ; warning, unless the loop seems to load such variables
        jmp exit
$ for loaded in 0 1; do
>     as65 --syntax ca65 -D LOADED=$loaded overlay.s && ld65x -t sim65 --lint -o out overlay.o 2>&1 | grep 'warning.*never'
> done || true
overlay.s:27:9: warning: 'song' is read, but only a loop over its page writes it [-Wnever-written]
--- numbered.s
; An array with no name ends at a byte that is read and written by its number.
        .import exit
        .export main
main:   tax
        ora $40,x
        sta $40,x
        inc $58
        lda $5a                 ; warning
        jmp exit
$ build -t sim65 --lint -Wno-missing-hash numbered.s 2>&1 | grep -o '^numbered.s:[0-9]*.*Wnever-written.' | cut -d: -f2
8
