; The Apple II's soft switches, and the variables and calls of its monitor, which works in $20-$4F,
; and on the IIe in $1F too.
; A register is promised only where the ROMs of all models keep it. Characters have bit 7 set.

        .ifndef __APPLE2_INC__
__APPLE2_INC__ = 1

; The monitor's variables
WNDLFT  = $20
WNDWDTH = $21
WNDTOP  = $22
WNDBTM  = $23
CH      = $24                   ; the cursor's column
CV      = $25                   ; and its row
BASL    = $28                   ; points at that row
BASH    = $29
H2      = $2c
V2      = $2d
INVFLG  = $32
PROMPT  = $33
CSWL    = $36                   ; where cout goes
KSWL    = $38                   ; and rdkey
RNDL    = $4e                   ; counts while a key is awaited
RNDH    = $4f
INBUF   = $0200                 ; 256 bytes
SOFTEV  = $03f2                 ; a word: where RESET goes
PWREDUP = $03f4

; The screens
TEXT_PAGE1  = $0400             ; 1024 bytes
TEXT_PAGE2  = $0800             ; 1024 bytes
HIRES_PAGE1 = $2000             ; 8192 bytes
HIRES_PAGE2 = $4000             ; 8192 bytes

; Constants: the ways into DOS
DOSWARM = $03d0                 ; a jump here leads to BASIC's prompt
MLI     = $bf00                 ; ProDOS: a jsr, then a command byte and an address

; Input and sound
KBD     = $c000                 ; bit 7 is set if a key waits
KBDSTRB = $c010                 ; any access clears that
SPKR    = $c030
BUTN0   = $c061
BUTN1   = $c062
BUTN2   = $c063
PADDL0  = $c064
PADDL1  = $c065
PTRIG   = $c070

; Any access sets the display
TXTCLR = $c050
TXTSET = $c051
MIXCLR = $c052
MIXSET = $c053
LOWSCR = $c054
HISCR  = $c055
LORES  = $c056
HIRES  = $c057

; The language card. Read one twice to make its RAM writable.
ROMIN   = $c081
LCBANK2 = $c083
LCBANK1 = $c08b

; From the IIe on. Write to those below $C010, and read bit 7 of the others.
CLR80COL   = $c000
SET80COL   = $c001
CLR80VID   = $c00c
SET80VID   = $c00d
CLRALTCHAR = $c00e
SETALTCHAR = $c00f
RDLCBNK2   = $c011
RDLCRAM    = $c012
RD80COL    = $c018
RDVBLBAR   = $c019
ALTCHARSET = $c01e
RD80VID    = $c01f

; Output
cout    .proc at:$fded imported 8:a:character preserve:xy returns:none uses:$1f-$4f
        .endproc
cout1   .proc at:$fdf0 imported 8:a:character preserve:xy returns:none uses:$1f-$4f  ; always to the screen
        .endproc
crout   .proc at:$fd8e imported preserve:xy returns:none uses:$1f-$4f
        .endproc
prbyte  .proc at:$fdda imported 8:a:value preserve:xy returns:none uses:$1f-$4f  ; in hexadecimal
        .endproc
prhex   .proc at:$fde3 imported 8:a:digit preserve:xy returns:none uses:$1f-$4f
        .endproc
prntax  .proc at:$f941 imported 16:ax:value preserve:xy returns:none uses:$1f-$4f
        .endproc
prbl2   .proc at:$f94a imported 8:x:blanks preserve:y returns:none uses:$1f-$4f
        .endproc
bell    .proc at:$ff3a imported preserve:xy returns:none uses:$1f-$4f
        .endproc

; Input
rdkey   .proc at:$fd0c imported preserve:x returns:a uses:$1f-$4f
        .endproc
getln   .proc at:$fd6a imported returns:x uses:$1f-$4f  ; shows PROMPT, and reads X characters to INBUF
        .endproc
getln1  .proc at:$fd6f imported returns:x uses:$1f-$4f  ; the same with no prompt
        .endproc
pread   .proc at:$fb1e imported 8:x:paddle preserve:x returns:y
        .endproc
wait    .proc at:$fca8 imported 8:a:delay preserve:xy returns:none  ; for (26 + 27 A + 5 A A) / 2 cycles
        .endproc

; The text screen
settxt  .proc at:$fb39 imported preserve:x returns:none uses:$1f-$4f
        .endproc
home    .proc at:$fc58 imported preserve:x returns:none uses:$1f-$4f
        .endproc
tabv    .proc at:$fb5b imported 8:a:row preserve:x returns:none uses:$1f-$4f
        .endproc
vtab    .proc at:$fc22 imported preserve:x returns:none uses:$1f-$4f  ; goes to the row in CV
        .endproc
clreol  .proc at:$fc9c imported preserve:x returns:none uses:$1f-$4f
        .endproc
clreop  .proc at:$fc42 imported preserve:x returns:none uses:$1f-$4f
        .endproc
setinv  .proc at:$fe80 imported preserve:ax returns:none uses:$32
        .endproc
setnorm .proc at:$fe84 imported preserve:ax returns:none uses:$32
        .endproc

; Low-resolution graphics
setgr   .proc at:$fb40 imported preserve:x returns:none uses:$1f-$4f
        .endproc
clrscr  .proc at:$f832 imported preserve:x returns:none uses:$1f-$4f
        .endproc
clrtop  .proc at:$f836 imported preserve:x returns:none uses:$1f-$4f  ; all but the four lines of text
        .endproc
setcol  .proc at:$f864 imported 8:a:colour preserve:xy returns:none uses:$30
        .endproc
plot    .proc at:$f800 imported 8:a:row 8:y:column preserve:xy returns:none uses:$1f-$4f
        .endproc
hline   .proc at:$f819 imported 8:a:row 8:y:left 8:H2:right preserve:x returns:none uses:$1f-$4f
        .endproc
vline   .proc at:$f828 imported 8:a:top 8:y:column 8:V2:bottom preserve:xy returns:none uses:$1f-$4f
        .endproc
scrn    .proc at:$f871 imported 8:a:row 8:y:column preserve:xy returns:a uses:$1f-$4f
        .endproc

        .endif
