A sum that changes its target in place gives what the same sum gives in another variable. Each byte
of the target starts from six values, so that a carry stops at every place.
--- sums.s
        .include "sim65.inc"

places  .zvar u8[4]
byte    .zvar u8
delta   .zvar i8
wide    .zvar i16
pair    .zvar bcd2
binary  .table u8, 0, 1, $7f, $80, $fe, $ff
decimal .table u8, 0, $09, $49, $50, $90, $99

ours    .var TYPE
theirs  .var TYPE

        .if HANDLER
handler .proc interrupt root    ; which rules out decimal mode
        .endproc
        .endif

        .macro check sign, amount
        jsr start
        .let [theirs] = [ours] sign amount
        .let [ours] = [ours] sign amount
        .when [ours] != [theirs]
        lda #1
        rts
        .endwhen
        .endmacro

        .macro both amount
        check +, {amount}
        check -, {amount}
        .endmacro

start   .proc returns:none
        .repeat SIZE, i
        ldy places+i
        lda STARTS,y
        sta ours+i
        .endrepeat
        .endproc

main    .proc
        ldx #SIZE-1
        lda #5
@first: sta places,x
        dex
        bpl @first
@next:  ldy places+1
        .let [byte] = [binary,y] ^ [places+0]
        .let [delta] = [byte]
        .let [wide] = [delta] * 129
        .let [pair] = [byte]
        both 1
        both 7
        both 50
        both 99
        both 100
        both 250
        both 3500
        both [byte]
        both [delta]
        both [wide]
        both [pair]
        both u8[ours]
        ldx #0
@carry: dec places,x
        bmi @wrap
        jmp @next
@wrap:  lda #5
        sta places,x
        inx
        cpx #SIZE
        bne @carry
        lda #0
        .endproc
--- try
#!/bin/sh
printf '.define TYPE %s\n.define SIZE %s\n.define STARTS %s\n.include "sums.s"\n' "$@" >one.s
as65 -D "HANDLER=${HANDLER-0}" -o one.o one.s && ld65x -t sim65 -o one one.o &&
    run65 one.elf 2>summary
echo "$1 $?"
$ sh try i16 2 binary && sh try u24 3 binary && sh try i32 4 binary && sh try u16.8 3 binary
i16 0
u24 0
i32 0
u16.8 0
$ sh try bcd2 1 decimal && sh try bcd6 3 decimal
bcd2 0
bcd6 0
$ export HANDLER=1; sh try bcd2 1 decimal && sh try bcd6 3 decimal
bcd2 0
bcd6 0
$ # Decimal mode is only for machines where no interrupt can meet it.
> printf '%s\n' 'score .var bcd4' 'main .proc' ' .let [score] += 25' ' .endproc' >score.s
> for machine in 'sim65 6502' 'apple2 6502' 'c64 65c02' 'c64 6502' 'atari 6502' 'raw 6502' 'nes 6502'; do
>     as65 --cpu "${machine#* }" -o score.o score.s &&
>         ld65x -t "${machine% *}" --dump-after=generate -o out score.o | grep -c ' sed'
> done >counts; xargs <counts
1 1 1 0 0 0 0
