; The Commodore 64's chips, and the calls of its KERNAL.
;
; A register is promised only where every device keeps it. Where C is a result it is set on failure,
; with the error's number in A; readst tells of trouble on the serial bus. An address goes in X (low)
; and Y (high). The KERNAL works in $90-$FA. Its calls for the bus, for files and for setting or
; reading the clock may enable interrupts.

        .ifndef __C64_INC__
__C64_INC__ = 1

; The VIC
VIC_SPR0_X      = $d000         ; the other sprites follow in pairs
VIC_SPR0_Y      = $d001
VIC_SPR_HI_X    = $d010
VIC_CTRL1       = $d011
VIC_HLINE       = $d012
VIC_LPEN_X      = $d013
VIC_LPEN_Y      = $d014
VIC_SPR_ENA     = $d015
VIC_CTRL2       = $d016
VIC_SPR_EXP_Y   = $d017
VIC_VIDEO_ADR   = $d018
VIC_IRR         = $d019
VIC_IMR         = $d01a
VIC_SPR_BG_PRIO = $d01b
VIC_SPR_MCOLOR  = $d01c
VIC_SPR_EXP_X   = $d01d
VIC_SPR_COLL    = $d01e
VIC_SPR_BG_COLL = $d01f
VIC_BORDERCOLOR = $d020
VIC_BG_COLOR0   = $d021
VIC_BG_COLOR1   = $d022
VIC_BG_COLOR2   = $d023
VIC_BG_COLOR3   = $d024
VIC_SPR_MCOLOR0 = $d025
VIC_SPR_MCOLOR1 = $d026
VIC_SPR0_COLOR  = $d027         ; the first of eight
VIC_COLOR_RAM   = $d800         ; 1024 bytes

; The SID. The first five are those of voice 1; add 7 or 14 for the others.
SID_FREQ   = $d400              ; a word
SID_PULSE  = $d402              ; a word
SID_CTRL   = $d404
SID_AD     = $d405
SID_SR     = $d406
SID_CUTOFF = $d415              ; a word: three bits, then eight
SID_FILTER = $d417
SID_VOLUME = $d418
SID_POT_X  = $d419
SID_POT_Y  = $d41a
SID_OSC3   = $d41b
SID_ENV3   = $d41c

; The first CIA: the keyboard, the joysticks and IRQs.
CIA1_PRA    = $dc00
CIA1_PRB    = $dc01
CIA1_DDRA   = $dc02
CIA1_DDRB   = $dc03
CIA1_TA     = $dc04             ; a word
CIA1_TB     = $dc06             ; a word
CIA1_TOD10  = $dc08
CIA1_TODSEC = $dc09
CIA1_TODMIN = $dc0a
CIA1_TODHR  = $dc0b
CIA1_SDR    = $dc0c
CIA1_ICR    = $dc0d
CIA1_CRA    = $dc0e
CIA1_CRB    = $dc0f

; The second: the VIC's bank, the serial bus and NMIs
CIA2_PRA    = $dd00
CIA2_PRB    = $dd01
CIA2_DDRA   = $dd02
CIA2_DDRB   = $dd03
CIA2_TA     = $dd04             ; a word
CIA2_TB     = $dd06             ; a word
CIA2_TOD10  = $dd08
CIA2_TODSEC = $dd09
CIA2_TODMIN = $dd0a
CIA2_TODHR  = $dd0b
CIA2_SDR    = $dd0c
CIA2_ICR    = $dd0d
CIA2_CRA    = $dd0e
CIA2_CRB    = $dd0f

; Setting up
cint    .proc at:$ff81 imported returns:none uses:$90-$fa       ; the screen editor and the VIC
        .endproc
ioinit  .proc at:$ff84 imported returns:none uses:$90-$fa       ; the CIAs, the SID and the CPU's port
        .endproc
ramtas  .proc at:$ff87 imported returns:none uses:$02-$ff       ; clears low memory and finds its top
        .endproc
restor  .proc at:$ff8a imported returns:none uses:$c3-$c4       ; the default vectors at $0314
        .endproc
vector  .proc at:$ff8d imported 16:yx:table returns:none uses:$c3-$c4   ; C set reads them, clear sets
        .endproc
setmsg  .proc at:$ff90 imported 8:a:which preserve:xy returns:none uses:$90,$9d
        .endproc
memtop  .proc at:$ff99 imported 16:yx:address preserve:a returns:xy     ; C set reads it, clear sets
        .endproc
membot  .proc at:$ff9c imported 16:yx:address preserve:a returns:xy     ; likewise
        .endproc
iobase  .proc at:$fff3 imported preserve:a returns:xy
        .endproc

; The serial bus. second and tksa send their byte as it is: add $60 to a channel's number.
listen  .proc at:$ffb1 imported 8:a:device preserve:xy returns:none uses:$90-$fa
        .endproc
second  .proc at:$ff93 imported 8:a:command preserve:xy returns:none uses:$90-$fa
        .endproc
ciout   .proc at:$ffa8 imported 8:a:value preserve returns:none uses:$90-$fa
        .endproc
unlsn   .proc at:$ffae imported preserve:xy returns:none uses:$90-$fa
        .endproc
talk    .proc at:$ffb4 imported 8:a:device preserve:xy returns:none uses:$90-$fa
        .endproc
tksa    .proc at:$ff96 imported 8:a:command preserve:xy returns:none uses:$90-$fa
        .endproc
acptr   .proc at:$ffa5 imported preserve:y returns:a uses:$90-$fa
        .endproc
untlk   .proc at:$ffab imported preserve:xy returns:none uses:$90-$fa
        .endproc
settmo  .proc at:$ffa2 imported 8:a:flag preserve returns:none
        .endproc

; Files and channels
setlfs  .proc at:$ffba imported 8:a:file 8:x:device 8:y:channel preserve returns:none uses:$b8-$ba
        .endproc
setnam  .proc at:$ffbd imported 8:a:length 16:yx:name preserve returns:none uses:$b7,$bb-$bc
        .endproc
open    .proc at:$ffc0 imported returns:ac uses:$90-$fa
        .endproc
close   .proc at:$ffc3 imported 8:a:file returns:ac uses:$90-$fa
        .endproc
clall   .proc at:$ffe7 imported preserve:y returns:none uses:$90-$fa
        .endproc
chkin   .proc at:$ffc6 imported 8:x:file returns:ac uses:$90-$fa
        .endproc
chkout  .proc at:$ffc9 imported 8:x:file returns:ac uses:$90-$fa
        .endproc
clrchn  .proc at:$ffcc imported preserve:y returns:none uses:$90-$fa
        .endproc
chrin   .proc at:$ffcf imported returns:ac uses:$90-$fa
        .endproc
getin   .proc at:$ffe4 imported returns:aczn uses:$90-$fa       ; 0 if no key waits; Z and N only for keys
        .endproc
chrout  .proc at:$ffd2 imported 8:a:character preserve:xy returns:ac uses:$90-$fa
                                ; A is the character still, or 0 if STOP broke off a write to tape
        .endproc
readst  .proc at:$ffb7 imported preserve:xy returns:azn uses:$90,$ba
        .endproc
load    .proc at:$ffd5 imported 8:a:verify 16:yx:address returns:axyc uses:$90-$fa
        .endproc
save    .proc at:$ffd8 imported 8:a:pointer 16:yx:end returns:ac uses:$90-$fa   ; A: where in zero page the start is
        .endproc

; The keyboard, the screen and the clock
scnkey  .proc at:$ff9f imported returns:none uses:$90-$fa
        .endproc
stop    .proc at:$ffe1 imported preserve:y returns:az uses:$90-$fa      ; Z set if STOP is held
        .endproc
screen  .proc at:$ffed imported preserve:a returns:xy           ; columns in X, rows in Y
        .endproc
plot    .proc at:$fff0 imported 8:x:row 8:y:column returns:xy uses:$90-$fa      ; C set reads, clear moves
        .endproc
settim  .proc at:$ffdb imported 8:a:low 8:x:middle 8:y:high preserve returns:none uses:$a0-$a2
        .endproc
rdtim   .proc at:$ffde imported returns:axy uses:$a0-$a2        ; as settim takes them
        .endproc
udtim   .proc at:$ffea imported preserve:y returns:none uses:$91,$a0-$a2
        .endproc

        .endif
