The 65816's widths of registers and of addresses, against ca65; and the mistakes that are refused.
--- layout.cfg
MEMORY { ZP: start = 0, size = $100, file = ""; LOW: start = $8000, size = $100;
         HIGH: start = $818000, size = $200, bank = $81; WRAM: start = $7e2000, size = $100, file = ""; }
SEGMENTS { ZEROPAGE: load = ZP, type = zp; CODE: load = LOW; NEAR: load = HIGH; AWAY: load = HIGH;
           FARBSS: load = WRAM, type = bss; }
--- main.s
        .p816
        .macpack longbranch
        .import helper: far, plain
        .segment "FARBSS": far
buffer: .res 16
        .zeropage
pointer: .res 3
        .segment "NEAR"
start:  lda #1
        .a16
        lda #1
        ldx #1
        .i16
        cpy #start & $ffff
        bit #1
        .byte .asize, .isize
        sep #$30
        lda #1
        .smart
        sep #$20
        lda #1
        ldx #1
        rep #$20
        sep #$10
        adc #1
        ldy #1
        lda buffer,x
        lda .loword(buffer),y
        sta [pointer],y
        lda f:pointer
        lda a:pointer
        lda later
        lda f:later,x
        lda #^later
        jsr later
        jsl later
        jsr helper
        jmp helper
        jsr plain
        jsr (.loword(later),x)
        mvn buffer, later
        pea later
        per later
        jeq start
        jne later
        brl start
later:  .addr start
        .faraddr start, buffer
        rts
        .segment "AWAY": far
away:   jsr away
        bra away
        rts
--- other.s
        .p816
        .smart
        .export helper, plain
plain:  rts
        .proc helper: far
        jsr plain
        .scope
        rts
        .endscope
        rts
        .endproc
        jsl helper
$ like_ca65 main.s other.s && like_ca65 -mm far other.s
128 bytes agree
11 bytes agree
$ # The later ca65 has the far forms of jsr, jmp and rts only as a feature.
$ printf ' %s\n' .p816 .smart .scope rts '.feature long_jsr_jmp_rts' rts 'jsr $123456' .endscope >new.s
$ CHAIN65_NEWER_CC65=1 as65 --syntax ca65 -mm far new.s && ld65x -t raw -o out new.o && hex out
60 6b 22 56 34 12
--- wrong.s
        .p816
        lda late
        lda distant
        ldx $123456
        lda #256
        bne *+130
        .let a = [late] + 1
plot    .proc 8:a:colour
        .endproc
        lda (1,s),x
late = 5
        .segment "WRAM": far
distant .res 1
$ as65 wrong.s |& headlines | sort -t: -k2n
wrong.s:2: error: this operand was taken for absolute, but has turned out to be zero page
wrong.s:3: error: this operand was taken for absolute, but has turned out to be far
wrong.s:4: error: this address is far, and 'ldx address' has no such form
wrong.s:5: error: 256 does not fit in a byte
wrong.s:6: error: a branch reaches only from -128 to 127 bytes
wrong.s:7: error: statements are not supported on the 65816
wrong.s:8: error: specs other than for placement are not supported on the 65816
wrong.s:10: error: expected 'y', but 'x' is a register
[1]
$ echo ' xce' >plain.s && as65 plain.s |& grep -o 'the 65816 has it'
the 65816 has it
[1]
$ cc65x --cpu 65816 p.c |& grep error
cc65x: error: '65816' is not a CPU that C supports: 6502, 6502x, 65sc02 or 65c02
[2]
