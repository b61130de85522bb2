; The PPU's memory can be written only between two frames. So the game puts its writes in a queue,
; and the NMI handler carries them out.

        .include "nes.inc"

QUEUE  = 64                     ; a power of two
BURST  = 32                     ; writes in a frame
VBLANK = 2273                   ; cycles on an NTSC machine
ENTRY  = 40                     ; that pass before the handler's first line, at most

; Both contexts use these, so they cannot be temporaries. Each has one writer.
frames    .zvar u8
queue_in  .zvar u8
queue_out .zvar u8
addresses .var u16[QUEUE]
values    .var u8[QUEUE]

        .section in OAM
sprites .res 256
        .ends

; `interrupt` saves the registers that this changes. The link fails if it could outlast the blank.
nmi     .proc interrupt exported
        .cycles 0, VBLANK - ENTRY
        .let [OAMADDR] = 0
        .let [OAMDMA] = >sprites
        drain_queue ()
        .let [PPUCTRL] = PPUCTRL_NMI    ; the writes have moved the scroll position
        .let [PPUSCROLL] = 0
        .let [PPUSCROLL] = 0
        .let [PPUMASK] = PPUMASK_BACKGROUND | PPUMASK_LEFT_BACKGROUND | PPUMASK_SPRITES
        .endcycles
        inc frames
        .endproc

drain_queue .proc
        ldx queue_out
        ldy #BURST
        .loop
        .break x == [queue_in]
        .let [PPUADDR] = [addresses.hi,x]
        .let [PPUADDR] = [addresses.lo,x]
        .let [PPUDATA] = [values,x]
        .let x = (x + 1) .mod QUEUE
        dey
        .until eq
        stx queue_out
        .endproc

; Waits if the queue is full.
write_ppu .proc 16:ztemp:address 8:a:value preserve:xy returns:none exported
        ldx queue_in
        sta values,x
        .let [addresses,x] = [address]
        .let x = (x + 1) .mod QUEUE
        .while x == [queue_out]
        .endwhile
        stx queue_in
        .endproc

await_frame .proc exported
        lda frames
        .while a == [frames]
        .endwhile
        .endproc

; Takes four colours: the ground's, and those of the pixels 1 to 3.
set_colours .proc 16:ztemp:colours exported
        .for y = 3 .to 0 .step -1
        write_ppu (PPU_PALETTE + y, [(colours),y])
        .endfor
        .endproc

set_sprite .proc 8:y:number 8:ztemp:tile 8:ztemp:left 8:ztemp:top preserve:xy returns:none exported
        .let x = y * 4
        .let [sprites + OAM_TILE,x] = [tile]
        .let [sprites + OAM_ATTRIBUTES,x] = 0
        .let [sprites + OAM_X,x] = [left]
        .let [sprites + OAM_Y,x] = [top] - 1    ; a sprite shows a line late
        .endproc

; Until the first NMI the picture is off, and the PPU can be written directly.
start_video .proc exported
        .let [PPUADDR] = >PPU_NAMETABLE_0
        .let [PPUADDR] = <PPU_NAMETABLE_0
        .for x = 0 .to 255
        .repeat 4
        .let [PPUDATA] = 0
        .endrepeat
        .let [sprites,x] = $ff  ; below the screen
        .endfor
        write_ppu (PPU_SPRITE_PALETTE + 1, $16) ; red
        write_ppu (PPU_SPRITE_PALETTE + 2, $2a) ; green
        write_ppu (PPU_SPRITE_PALETTE + 3, $36) ; pink
        bit PPUSTATUS           ; or an NMI could come at once, late in a blank
        .let [PPUCTRL] = PPUCTRL_NMI
        .endproc
