Typed parameters, temporaries and casts, loops that are left early, chips, and bcd on the NES.
--- calls.s
        .struct Hero
kind    .byte
speed   .var i8.8
        .endstruct
hero    .var Hero
path    .var i8.8[4]
total   .zvar i16.8
ptr     .zvar u16

add     .proc i8.8:ztemp:amount
        .let [total] += [amount]
        .endproc
add_a   .proc i8:a
        .let [total] += i8(a)
        .endproc
pushed  .proc i8.8:stack:amount
        tsx
        .let [total] -= [amount,x]
        .endproc

main    .proc
half    .ztemp i8.8
        .let [total] = 100
        .let [half] = -0.5
        .let [path+2] = 2.75
        .let [hero+Hero.speed] = -3.25
        add (3)                                 ; 103
        add (-1.5)                              ; 101.5
        add ([half])                            ; 101
        ldx #2
        add ([path,x])                          ; 103.75
        add_a (-4)                              ; 99.75
        pushed (0.25)                           ; 99.5
        .let [ptr] = hero
        ldy #Hero.speed
        .let [total] += i8.8[(ptr),y] * 2       ; 93
        .let a = [total]
        .endproc
--- loops.s
sum     .zvar u16
main    .proc
i       .ztemp i8
        .let [sum] = 0
        .for x = 0 .to 255
        .continue x < 250
        .let [sum] += 1                         ; 6
        .endfor
        .for y = 15 .to 0 .step -1
        .break y == 11
        .let [sum] += y                         ; 54
        .endfor
        .for [i] = -2 .to 127
        .continue [i] > 0
        .for x = 1 .to [i] + 2
        .let [sum] += 10                        ; 30
        .endfor
        .endfor
        lda sum.lo
        .endproc
--- chip.s
table   .var u8[4]
main    .proc
        .let [$d020,x] += 1
        .let [table,([$d012] & 3)] += 1
        .endproc
--- score.s
score   .zvar bcd6
        .test "carries through the digits"
        .let [score] = 99950
        .let [score] += 75
        .expect [score.b2] == $10 && [score.hi] == 0 && [score.lo] == $25
        .let [score] -= 26
        .expect [score] == 99999 && [score] < 100000
        .endtest
main    .proc
        .loop
        .endloop
        .endproc
$ as65 -o calls.o calls.s && ld65x -t sim65 -o calls calls.o && run65 calls.elf
[93]
$ as65 -o loops.o loops.s && ld65x -t sim65 -o loops loops.o && run65 loops.elf
[90]
$ as65 -o chip.o chip.s && ld65x -t c64 --dump-after=generate -o chip chip.o | grep -Eo '[a-z]{3} \$D0(20|12)' | cut -c5- | uniq -c
      2 $D020
      1 $D012
$ as65 -o score.o score.s && ld65x -t nes --test -o score score.o && run65 --test score.elf
1..1
ok 1 - carries through the digits
