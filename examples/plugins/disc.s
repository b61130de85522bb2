; A plug-in that stands in for triangle.s, and takes its arithmetic from an archive.

        .include "canvas.inc"
        .import distance, square

CENTRE = 7
RADIUS = 7

        .module painter
        .moduleprop type loadable
        .moduleprop name "Disc"

title   .proc returns:ax exported
        .let xa = "A disc"
        .endproc

paint   .proc returns:none exported
height  .ztemp 1                ; squared
        .for y = 15 .to 0 .step -1
        .let [height] = square (distance (y, CENTRE))
        .for x = 15 .to 0 .step -1
        .when square (distance (x, CENTRE)) + [height] < RADIUS * (RADIUS + 1)
        canvas.plot (x, y)
        .endwhen
        .endfor
        .endfor
        .endproc

        .endmodule
