; The banked cartridge. It has three gardens, and its tiles must be copied to the PPU's RAM. Nothing
; here says where anything lies: the linker fills as many banks as it needs, and switches them.

        .include "game.inc"
        .import put, set_colours

GARDENS = 3

load_tiles .proc exported
from    .ztemp 2
        .let [PPUADDR] = >PPU_PATTERNS_0
        .let [PPUADDR] = <PPU_PATTERNS_0
        .let [from] = tiles
        ldy #0
        .while [from] != tiles_end
        .let [PPUDATA] = [(from),y]
        .let [from] += 1
        .endwhile
        .endproc

plant_garden .proc 8:a:stage exported
        .let a = a .mod GARDENS
        .dispatch meadow, orchard, maze
        .endproc

        .include "meadow.inc"
        .include "orchard.inc"
        .include "maze.inc"

        .section
tiles   .include "tiles.inc"
tiles_end:
        .ends
