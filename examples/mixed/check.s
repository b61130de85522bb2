; The tests of circle.s. In place of C, they link it with a `plot` that only notes the points.

        .import circle

        .struct Point
across  .var u8
up      .var u8
        .endstruct
points  .var Point[64]
count   .var u8

plot    .proc 8:a:across 8:y:up exported
        ldx count
        sta points.across,x
        tya
        sta points.up,x
        inc count
        .endproc

        .test "the eighth of a circle runs from the axis to the diagonal"
        .let [count] = 0
        circle (10)
        .expect [count] == 8
        .expect [points.across+0] == 10 && [points.up+0] == 0
        .expect [points.across+7] == 7 && [points.up+7] == 7
        .endtest

        .test "each point is less than a step from the circle"
squared .ztemp u16
        .let [count] = 0
        circle (60)
        .for x = 0 .to [count] - 1
        .let [squared] = [points.across,x] * [points.across,x] + [points.up,x] * [points.up,x]
        .expect [squared] > 59 * 59 && [squared] < 61 * 61
        .endfor
        .endtest
