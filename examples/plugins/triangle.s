; A plug-in. An entry of Pascal's triangle is odd if its row has all the bits of its column.

        .include "canvas.inc"

        .module painter
        .moduleprop type loadable
        .moduleprop name "Triangle"

; Every painter has these exports, in this order and with these specs.
title   .proc returns:ax exported
        .let xa = "The odd numbers in Pascal's triangle"
        .endproc

paint   .proc returns:none exported
        .for y = 15 .to 0 .step -1
        .for x = 15 .to 0 .step -1
        .when x & ~y == 0
        canvas.plot (x, y)
        .endwhen
        .endfor
        .endfor
        .endproc

        .endmodule
