; How far apart two bytes are.

distance .proc 8:a:from 8:ztemp:to preserve:xy returns:a exported
        sec
        sbc to
        bcs @done
        eor #$ff
        adc #1
@done   rts
        .endproc

        .test "the distance is the same both ways"
        .expect distance (3, 200) == 197
        .expect distance (200, 3) == 197
        .endtest
