Arithmetic is binary wherever D may be set, and leaves D as the program set it.
--- main.s
        .import show
        .section
eight   .byte 8
result  .word 0
        .ends
main    .proc
        sed
        add ()
        .let [result] = [eight] * [eight] / 3 + 9
        lda #$19
        clc
        adc #1
        cld
        show (a)
        show (byte[result])
        show ([eight])
        .endproc
add     .proc
        .let [eight] = [eight] + 9 - 2
        .endproc
$ run_showing main.s
20 54 0F
$ printf '%s\n' 'main .proc' ' lda #8' ' pha' ' plp' ' .let a = a + 9' ' .let word[$80] = $1a0' \
>     ' .return word[$80] > $19f' ' lda #0' ' .endproc' >main.s && run main.s
exit 17
$ # A handler's D is left over, so a cld is enough, and neither the 65C02 nor the NES needs that.
> printf '%s\n' 'main .proc' ' .endproc' 'nmi .proc interrupt root' ' .let [$10] = [$10] + 9' \
>     ' .let [$11] = [$11] + 9' ' .endproc' >handler.s
> sed '1i .setcpu "65c02"' handler.s >cmos.s
> for program in handler.s cmos.s '-t nes handler.s'; do
>     build $program && map65 --listing out.elf | grep -A 14 '^nmi' | grep -c ' cld\| php' || true
> done
1
0
0
$ # A sum in decimal mode keeps A, the carry and D.
> for mode in sed cld; do
>     printf '%s\n' 'score .var bcd4' 'main .proc' ' .let [score] = 95' ' lda #9' ' sec' " $mode" \
>         ' .let [score] += 25' ' adc #0' ' cld' ' .return [score] != 120' ' asl' ' .endproc' >main.s
>     run main.s
> done
exit 32
exit 20
