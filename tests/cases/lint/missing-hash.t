missing-hash tells a number from a variable by what the rest of the program does with it.

--- main.s
LIVES = 3
SPEED = 9
score = $20
        .export main
        .zeropage
count:  .res 8
        .code
main:   lda #LIVES
        sta count+3
        sta count+5
        sta score
        lda 5
        cmp LIVES
        adc SPEED
        and %00001111
        cmp 'A'
        lda <text
        ldx >text
        lda score
        lda <count+3
        ora count+5
        rts
text:   .byte 0
--- scratch.s
        .export main
main:   jsr first
        lda #7
        sta 1
        jsr second
        lda 2
        rts
first:  stx 0
        lda 0
        lda 1
        rts
second: lda 1
        sta 2
        rts
--- leftover.s
        .export main
main:   jsr work
        jsr idle
        lda 4                   ; wrong
        jsr give
        jsr idle
        lda 5
        jsr keep
        nop
        jsr idle
        jsr pair
        rts
work:   stx 4
        stx 6
        stx 7
        lda 4
        ora 6
        ora 7
idle:   rts
give:   stx 5
        rts
keep:   lda 4
        pha
        jsr work
        pla
        sta 4
        rts
pair:   lda 6
        ldx 7
        rts
--- paths.s
        .export main
main:   stx 2
        stx 3
        jsr first
        jsr second
        jsr work
        jsr first
        jsr second
        cpy #2
        cpy #2
        rts
work:   stx 2
        stx 3
        lda 2
        ora 3
        rts
first:  cpy 2                   ; wrong
        rts
second: cpy 3
        rts
--- names.s
key_up = 1
key_down = 2
pos_x = 2
pos_y = 1
.enum State
        idle
        busy
.endenum
        .export main
main:   stx 1
        stx pos_x
        and #key_up
        and key_down            ; wrong
        cmp #State::idle
        cmp State::busy         ; wrong
        ldy #pos_x
        lda pos_y
        rts
--- compare
build -t sim65 --lint $1 2>&1 | grep missing-hash | cut -d : -f 2 | diff - <(grep -n wrong $1 | cut -d : -f 1)
--- c64.s
        .export main
main:   lda $c5
        cmp 64
        lda $a2
        rts
$ for syntax in native ca65; do
>     as65 --syntax=$syntax -o main.o main.s && ld65x -t sim65 --lint -Wno-carry-unset -o out main.o 2>&1 | grep ^main > $syntax
> done; cmp native ca65 && cat native
main.s:12:9: warning: this reads the byte at $05, but nothing writes that byte; did you mean '#5'? [-Wmissing-hash]
main.s:13:9: warning: this reads the byte at $03, but elsewhere that name is a number; did you mean '#LIVES'? [-Wmissing-hash]
main.s:8:9: note: here it has a '#'
main.s:14:9: warning: this reads the byte at $09, but names like it are numbers; did you mean '#SPEED'? [-Wmissing-hash]
main.s:15:9: warning: this reads the byte at $0F, but it is written like a number; did you mean '#%00001111'? [-Wmissing-hash]
main.s:16:9: warning: this reads the byte at $41, but it is written like a number; did you mean '#'A''? [-Wmissing-hash]
main.s:17:9: warning: this reads the byte at $26, but it is a part of an address; did you mean '#<text'? [-Wmissing-hash]
main.s:18:9: warning: this reads the byte at $02, but it is a part of an address; did you mean '#>text'? [-Wmissing-hash]
$ # Scratch is read where a store leads: in the routine, from a caller, or from a callee.
$ build -t sim65 --lint scratch.s 2>&1 | grep ^scratch
scratch.s:10:9: warning: this reads the byte at $01, but no store to that byte is meant for it; did you mean '#1'? [-Wmissing-hash]
$ # What a callee reads itself is no result. A save is no slip, nor are two such reads together.
$ . ./compare leftover.s
$ # One path brings an argument and one a leftover: only what usually has a # is reported.
$ . ./compare paths.s
$ # Names with the same beginning, or in the same scope, are of one kind.
$ . ./compare names.s
$ # The KERNAL keeps the key and the time there.
$ build -t c64 --lint c64.s 2>&1 | grep ^c64
c64.s:3:9: warning: this reads the byte at $40, but nothing writes that byte; did you mean '#64'? [-Wmissing-hash]
--- carried.s
        .import exit
        .export main
main:   stx 0
        stx $80
        stx $81
        clc
        lda $80
        adc 0
        sta $80
        lda $81
        adc 0                   ; warning
        jmp exit
$ build -t sim65 --lint -Wno-carry-unset carried.s 2>&1 | grep warning:.*]
carried.s:11:9: warning: this reads the byte at $00, but it stands where a carry is passed on; did you mean '#0'? [-Wmissing-hash]
--- company.s
; Scratch goes by number in one routine, and by name in another.
        .import exit
        .export main
row     = 2
main:   stx 2
        lda 2
        cmp #2
        ldy #0
        sty 0
        clc
        adc #8
        lda 2
        adc 0                   ; this routine has just stored a high byte there
        lda 13*8                ; warning
        jsr draw
        jmp exit
draw:   sta row
        lda row
        cmp 2                   ; warning
        sty 104
        rts
$ build -t sim65 --lint -Wno-never-read company.s 2>&1 | grep warning:.*]
company.s:14:9: warning: this reads the byte at $68, but it is written like a number; did you mean '#13*8'? [-Wmissing-hash]
company.s:19:9: warning: this reads the byte at $02, but the routine has a name for it; did you mean '#2'? [-Wmissing-hash]
--- system.s
; A byte of the ROM's is fetched, or compared with a constant.
        .export main
main:   lda 211
        lda #64
        cmp 197
        lda $d001
        cmp 50                  ; warning
        sec
        sbc 1                   ; warning
        rts
$ build -t c64 --lint system.s 2>&1 | grep -o '^system.s:[0-9]*.*Wmissing-hash.' | cut -d: -f2
7
9
--- port.s
; The C64's port is read under the spelling by which it is written.
        .export main
main:   lda $01
        and #$fe
        sta $01
        lda 1                   ; warning
        sta $01
        cmp $01                 ; warning: nobody compares with it
        rts
$ build -t c64 --lint port.s 2>&1 | grep -o '^port.s:[0-9]*.*Wmissing-hash.' | cut -d: -f2
6
8
--- shared.s
; The number of a far call, which another file defines, is also a byte of scratch.
        .import exit
        .importzp draw
        .export main
main:   jsr work
        ldx draw                ; warning
        jmp exit
work:   sta $03
        lda $03
        rts
--- numbers.s
        .exportzp draw
draw    = 3
$ build -t sim65 --lint shared.s numbers.s 2>&1 | grep -o '^shared.s:[0-9]*.*Wmissing-hash.' | cut -d: -f2
6
--- common.s
; One store to the byte may lead to the read, but everywhere else that is a number.
        .import exit
        .export main
main:   bcc :+
        jsr keep
        nop
:       jsr work
        lda $10                 ; warning
        .repeat 16, n
        sta $300+n
        lda #$10
        .endrepeat
        jmp exit
keep:   stx $10
work:   rts
$ build -t sim65 --lint common.s 2>&1 | sed -n 's/^common.s:\([0-9]*\).*, but \(.*\); .*Wmissing-hash.$/\1 \2/p'
8 no store is sure to lead here, and it usually has a '#'
