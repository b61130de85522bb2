; The registers of the NES's picture and sound chips, and their bits. It has no ROM to call.

        .ifndef __NES_INC__
__NES_INC__ = 1

; The PPU
PPUCTRL   = $2000
PPUMASK   = $2001
PPUSTATUS = $2002               ; reading it starts the pairs of PPUSCROLL and PPUADDR anew
OAMADDR   = $2003
OAMDATA   = $2004
PPUSCROLL = $2005               ; X, then Y
PPUADDR   = $2006               ; the high byte, then the low one
PPUDATA   = $2007
OAMDMA    = $4014               ; takes the number of a page, and copies that to the sprites

; Constants: the bits of the first three
PPUCTRL_STEP_32         = $04   ; the two bits below it choose the name table
PPUCTRL_SPRITES_1000    = $08
PPUCTRL_BACKGROUND_1000 = $10
PPUCTRL_TALL_SPRITES    = $20
PPUCTRL_NMI             = $80

PPUMASK_GREY            = $01
PPUMASK_LEFT_BACKGROUND = $02   ; shows it in the first eight columns too
PPUMASK_LEFT_SPRITES    = $04
PPUMASK_BACKGROUND      = $08
PPUMASK_SPRITES         = $10
PPUMASK_RED             = $20   ; red and green change places on a PAL machine
PPUMASK_GREEN           = $40
PPUMASK_BLUE            = $80

PPUSTATUS_OVERFLOW      = $20
PPUSTATUS_SPRITE_0      = $40
PPUSTATUS_VBLANK        = $80

; Constants: the PPU's own memory
PPU_PATTERNS_0     = $0000
PPU_PATTERNS_1     = $1000
PPU_NAMETABLE_0    = $2000
PPU_NAMETABLE_1    = $2400
PPU_NAMETABLE_2    = $2800
PPU_NAMETABLE_3    = $2c00
PPU_ATTRIBUTES     = $03c0      ; from the start of a name table
PPU_PALETTE        = $3f00
PPU_SPRITE_PALETTE = $3f10

; Constants: the four bytes of a sprite, and the flags of the third beside its palette
OAM_Y          = 0
OAM_TILE       = 1
OAM_ATTRIBUTES = 2
OAM_X          = 3
OAM_BEHIND     = $20
OAM_FLIP_X     = $40
OAM_FLIP_Y     = $80

; The APU
SQ1_VOL    = $4000
SQ1_SWEEP  = $4001
SQ1_LO     = $4002
SQ1_HI     = $4003
SQ2_VOL    = $4004
SQ2_SWEEP  = $4005
SQ2_LO     = $4006
SQ2_HI     = $4007
TRI_LINEAR = $4008
TRI_LO     = $400a
TRI_HI     = $400b
NOISE_VOL  = $400c
NOISE_LO   = $400e
NOISE_HI   = $400f
DMC_FREQ   = $4010
DMC_RAW    = $4011
DMC_START  = $4012
DMC_LEN    = $4013
APU_STATUS = $4015
APU_FRAME  = $4017

; Constants: the bits of the last
APU_FRAME_NO_IRQ = $40

; The controllers. Write 1 and then 0 to JOY1; each read then gives one button, in bit 0.
JOY1 = $4016
JOY2 = $4017

; Constants: where the buttons end up when eight reads are rotated in from the right
BUTTON_A      = $80
BUTTON_B      = $40
BUTTON_SELECT = $20
BUTTON_START  = $10
BUTTON_UP     = $08
BUTTON_DOWN   = $04
BUTTON_LEFT   = $02
BUTTON_RIGHT  = $01

        .endif
