; The tests of circle.s. In place of C, they link it with a `plot` that only notes the points.

        .import circle

        .section
count   .res 1
acrosses .res 64
ups     .res 64
        .ends

plot    .proc 8:a:across 8:y:up exported
        ldx count
        sta acrosses,x
        tya
        sta ups,x
        inc count
        .endproc

        .test "the eighth of a circle runs from the axis to the diagonal"
        .let [count] = 0
        circle (10)
        .expect [count] == 8
        .expect byte[acrosses] == 10 && byte[ups] == 0
        .expect [acrosses + 7] == 7 && [ups + 7] == 7
        .endtest

        .test "each point is less than a step from the circle"
squared .ztemp 2
        .let [count] = 0
        circle (60)
        ldx #0
        .while x < [count]
        .let [squared] = [acrosses,x] * [acrosses,x] + [ups,x] * [ups,x]
        .expect [squared] > 59 * 59 && [squared] < 61 * 61
        inx
        .endwhile
        .endtest
