; Words and numbers on the screen.

        .include "game.inc"
        .import write_ppu

DIGITS = 3

print   .proc 8:y:row 8:x:column 16:ztemp:text exported
at      .ztemp 2
        .let [at] = PPU_NAMETABLE_0 + y * COLUMNS + x
        ldy #0
        .while [(text),y] != END_OF_TEXT
        write_ppu ([at], [(text),y])
        .let [at] += 1
        iny
        .endwhile
        .endproc

print_number .proc 8:y:row 8:x:column 16:ztemp:number exported
at      .ztemp 2
        .let [at] = PPU_NAMETABLE_0 + y * COLUMNS + x
        .for y = DIGITS - 1 .to 0 .step -1
        write_ppu ([at] + y, [number] .mod 10 + '0')
        .let [number] /= 10
        .endfor
        .endproc
