; What is better said in assembly: the handler of the vertical blank, and reading a controller.

        .include "nes.inc"
        .import sprites, frames, refresh_screen

; `interrupt` saves the registers that this changes, in C too.
nmi     .proc interrupt exported
        .let [OAMADDR] = 0
        .let [OAMDMA] = >sprites
        refresh_screen ()
        inc frames
        .endproc

; In C this is `u8 read_pad(void)`.
read_pad .proc returns:a exported
buttons .ztemp 1
        .let [JOY1] = 1
        .let [JOY1] = 0
        .let [buttons] = 1      ; this bit comes out after eight shifts
        .loop
        lda JOY1
        lsr
        rol buttons
        .until cs
        lda buttons
        .endproc
