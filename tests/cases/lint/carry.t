--lint finds a sum that takes in a carry from something unrelated, and passes the carries that are
meant.
--- stray.s
        .import exit
        .export main
main:   lda $80
        adc #1                  ; warning: nothing has set it
        cmp #5
        beq other
        lda $81
        adc #2                  ; warning: from the comparison
        sta $81
        lda $82
        sbc $81                 ; warning: from an addition
        sta $82
other:  jsr halve
        lda $83
        adc $84                 ; warning: from the callee
        sta $83
        jsr halve
        lda $83
        adc $84                 ; chain65: allow carry-unset
        jmp exit
halve:  lsr $85
        rts
--- meant.s
        .import exit
        .export main
seed    = $90
main:   clc                     ; three bytes of one number
        lda $80
        adc $83
        sta $80
        lda $81
        adc $84
        sta $81
        lda $82
        adc #0
        bcs over                ; known by a branch
        adc #8
over:   cmp #'0'
        bne not_0
        sbc #'0'                ; known by equality
not_0:  lda $80                 ; a comparison of words
        cmp $83
        lda $81
        sbc $84
        and #$0f                ; a shift that cannot carry
        asl a
        sta $85
        lda $86
        adc $85
        sec                     ; one more
        adc $85
        asl a                   ; times three
        adc $85
        clc
        lda $80                 ; the halves of a constant
        adc #<1800
        sta $80
        lda $81
        adc #>1800
        cmp #$ff                ; anything else is less
        beq not_0
        lda #8
        adc $85
        jsr cleared
        adc #3
        jsr random
        jmp exit
cleared: clc
        rts
random: lda seed
        sbc #$3b
        sta seed
        rts
--- habit.s
        .import exit
        .export main
main:   lda $80
        asl a
        clc
        adc $80
        asl a
        clc
        adc $80
        asl a
        clc
        adc $80
        asl a
        clc
        adc $80
        asl a
        adc $81                 ; warning
        jmp exit
$ lint() { build -t sim65 --lint -Wno-never-read -Wno-never-written -Wno-missing-hash "$@" 2>&1 | grep -v '^ '; }
> lint stray.s; lint meant.s; lint habit.s
stray.s:4:9: warning: this adc takes in a carry that nothing has set [-Wcarry-unset]
ld65x: note: put clc before it
stray.s:8:9: warning: this adc takes in a carry that is left over [-Wcarry-unset]
stray.s:5:9: note: it comes from this cmp
ld65x: note: put clc before it
stray.s:11:9: warning: this sbc takes in a carry that is left over [-Wcarry-unset]
stray.s:8:9: note: it comes from this adc
ld65x: note: put sec before it
stray.s:15:9: warning: this adc takes in a carry that is left over [-Wcarry-unset]
stray.s:21:9: note: it comes from this lsr
stray.s:13:9: note: by way of this call
ld65x: note: put clc before it
habit.s:17:9: warning: this adc takes in a carry that is left over [-Wcarry-unset]
habit.s:16:9: note: it comes from this asl
ld65x: note: put clc before it, as the program does in other such places
--- known.s
        .import exit
        .export main
main:   lda $80
        cmp #5
        bcc less
        adc #7                  ; it means 8
        cmp #9
        bcc less
        adc #8                  ; warning: nobody writes that for 9
less:   cmp #3
        bcs more
        ldx #1
more:   adc #3                  ; warning: it is set one way and clear the other
        cmp #$80
        bcc done
        eor #$ff
        adc #1                  ; warning: that is no negative
done:   jmp exit
$ build -t sim65 --lint known.s 2>&1 | grep -o '^known.s:[0-9]*.*Wcarry-unset.'
known.s:9:9: warning: this adc takes in a carry that is left over [-Wcarry-unset]
known.s:13:9: warning: this adc takes in a carry that is left over [-Wcarry-unset]
known.s:17:9: warning: this adc takes in a carry that is left over [-Wcarry-unset]
--- pairs.s
; Two sums of bytes look like one of words, but elsewhere the second variable is summed alone.
        .import exit
        .export main
        .macro move variable, step
        lda variable
        adc step
        sta variable
        .endmacro
main:   clc
        move $80, $90
        clc
        move $81, $91
        clc
        move $80, $92
        move $81, $93           ; warning
        clc
        move $84, $94
        move $85, $95
        jmp exit
$ build -t sim65 --lint pairs.s 2>&1 | grep -A3 Wcarry-unset | grep -o '^pairs.s:[0-9]*.*expansion'
pairs.s:15:9: note: in the expansion
--- joins.s
; The names show which sums are the bytes of one number.
        .import exit
        .export main
ballX   = $80
ballY   = $81
speedX  = $83
speedY  = $84
main:   clc
        lda ballX
        adc speedX
        sta ballX
        lda ballY
        adc speedY              ; warning: another axis
        sta ballY
        clc
        lda $90
        adc $91
        sta $90
        ldy #0
        lda $92
        bpl plus                ; a sign is extended between two bytes
        dey
plus:   adc $93
        lda $98
        cmp #32
        bmi small               ; it serves for bcc
        lda $98
        sbc #32
small:  cmp $99
        beq same
        lda #0
        adc #$ff                ; the carry chooses a number
same:   clc
loop:   lda $a0,x
        sta $a0,y
        txa
        adc #4                  ; the clc before the loop serves each turn
        tax
        bpl loop
        jmp exit
$ build -t sim65 --lint joins.s 2>&1 | grep -o '^joins.s:[0-9]*.*Wcarry-unset.' | cut -d: -f2
13
--- masked.s
        .import exit
        .export main
main:   clc
        lda $94
        adc $95
        and #$f0
        sta $94
        lda $96
        adc $97                 ; warning: that was no low byte
        sta $96
        jmp exit
$ build -t sim65 --lint masked.s 2>&1 | grep -o '^masked.s:[0-9]*.*Wcarry-unset.' | cut -d: -f2
9
--- stretches.s
; One stretch counts on its carries, and the other does not.
        .import exit
        .export main
main:   clc
        .repeat 8, n
        lda $80+n
        adc #8
        sta $80+n
        .endrepeat
        .repeat 12, n
        lda $90+n
        clc
        adc #8
        sta $90+n
        .if n = 6
        lda $a0
        adc #8                  ; warning
        sta $a0
        .endif
        .endrepeat
        jmp exit
$ build -t sim65 --lint stretches.s 2>&1 | grep -o '^stretches.s:[0-9]*.*Wcarry-unset.' | cut -d: -f2
17
--- named.s
; Each second operand begins a sum elsewhere, but here it is plainly a higher byte.
        .import exit
        .export main
SIZEL   = $80
SIZEH   = $81
total   = $82
step    = $88
        .macro pair low, high
        clc
        lda $90
        adc low
        sta $90
        clc
        lda $a0
        adc high
        sta $a0
        clc
        lda $b0
        adc $b8
        sta $b0
        clc
        lda $c0
        adc $c8
        sta $c0
        .endmacro
main:   .repeat 20
        pair SIZEH, total+2
        pair step, total+2
        .endrepeat
        clc
        lda $91
        adc SIZEL
        sta $91
        lda $92
        adc SIZEH
        pair SIZEH, total+2
        pair step, total+2
        clc
        lda $93
        adc total+1
        sta $93
        lda $94
        adc total+2
        pair SIZEH, total+2
        pair step, total+2
        clc
        lda $95
        adc $96
        sta $95
        lda #0
        adc step
        jmp exit
$ build -t sim65 --lint named.s 2>&1 | grep -c Wcarry-unset || true
0
--- thrifty.s
; This author counts on carries, so only a sure fault is reported.
        .import exit
        .export main
main:   clc
        .repeat 12, n
        lda $90+n
        adc #8
        sta $90+n
        .endrepeat
        clc
row:    lda $80
        adc #32                 ; warning: the clc serves only until a page is crossed
        sta $80
        bcc :+
        inc $81
:       dex
        bne row
        jmp exit
$ build -t sim65 --lint thrifty.s 2>&1 | grep -o '^thrifty.s:[0-9]*.*Wcarry-unset.' | cut -d: -f2
12
--- proven.s
        .import exit
        .export main
STRNG   = $a0
main:   ldy #0
        sty $82
        lda $80
        beq :+
        inc $83
:       lsr a
        rol $82                 ; its top bit is clear
        lda $84
        adc #4
        sta $84
        cmp #10
        bcc :+
        lda #$fe                ; it allows for the carry
:       adc #$10
        clc
        adc $85
        tax
        tya
        sbc #8-1                ; so does this
        cmp $86
        bcs more
        lda #>main
        bne done                ; always taken
more:   sbc $86
done:   cmp #5
        bne :+
        jmp exit
:       lda STRNG
        adc $87                 ; warning: that is no random number
        jmp exit
$ build -t sim65 --lint proven.s 2>&1 | grep -o '^proven.s:[0-9]*.*Wcarry-unset.' | cut -d: -f2
32
--- slips.s
; Several slips, and another beside two of them, which are no excuse for it.
        .import exit
        .export main
        .macro careful count
        .repeat count
        lda $90
        clc
        adc #8
        sta $90
        .endrepeat
        .endmacro
        .macro careless
        lsr $91
        nop
        lda $92
        adc $93
        sta $92
        .endmacro
main:   .repeat 5
        careful 2
        careless
        .endrepeat
        careless
        lda $94
        adc #40                 ; warning
        sta $94
        careful 2
        jmp exit
$ build -t sim65 --lint slips.s 2>&1 | grep -c '^slips.s:25.*Wcarry-unset'
1
