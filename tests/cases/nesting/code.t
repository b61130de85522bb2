The common statements cost what they would by hand.
--- main.s
plot    .proc 8:x 8:y
        stx $4000
        sty $4001
        .endproc
poke    .proc 8:ztemp:value
        lda value
        sta $4000
        .endproc
random  .proc returns:a
        lda $4000
        .endproc
hits    .proc 8:x returns:c
        cpx $4000
        .endproc
fill    .proc 8:ztemp:value 8:x inline
        lda value
@next   sta $4000,x
        dex
        bne @next
        .endproc
main    .proc returns:none
        plot (byte[$10] + 8, byte[$11] * 2)
        poke (byte[$10] + 1)
        .let byte[$12] = random () & 7
        .when hits (3) && byte[$13] != 0
        fill (32, 40)
        .endwhen
        .endproc
$ build -S 0x1000 --dump-after=encode main.s | sed -n '/^proc main/,$s/^    10..  //p' |
>     sed 's/ @.*//' | paste -sd/ | sed 's,/jsr [a-z]*,&\n,g'
.entry/lda $10/clc/adc #$08/tax/lda $11/asl a/tay/jsr plot
/ldx $10/inx/stx poke.value/jsr poke
/jsr random
/and #$07/sta $12/ldx #$03/jsr hits
/jcc/lda $13/jeq/ldx #$28/lda #$20/sta $4000,x/dex/bne/rts
