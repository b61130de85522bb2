; The midpoint algorithm, for C: void circle(unsigned char radius), with a radius from 1 to 60.

        .import plot

circle  .proc 8:a returns:none exported
across  .ztemp 1                ; all three are live across the call to C
up      .ztemp 1
error   .ztemp i8               ; negative once the point lies outside the circle
        sta across
        lsr
        sta error
        .let [up] = 0

        .while [up] <= [across]
        plot ([across], [up])
        inc up
        .let [error] -= [up]
        .when [error] < 0
        dec across
        .let [error] += [across]
        .endwhen
        .endwhile
        .endproc
