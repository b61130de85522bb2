; The chips of the Atari 400, 800, XL and XE, and the variables and calls of their OS. The OS works in
; $00-$7F, and its floating-point routines in $D4-$FF.

        .ifndef __ATARI_INC__
__ATARI_INC__ = 1

; GTIA, when written
HPOSP0 = $d000
HPOSP1 = $d001
HPOSP2 = $d002
HPOSP3 = $d003
HPOSM0 = $d004
HPOSM1 = $d005
HPOSM2 = $d006
HPOSM3 = $d007
SIZEP0 = $d008
SIZEP1 = $d009
SIZEP2 = $d00a
SIZEP3 = $d00b
SIZEM  = $d00c
GRAFP0 = $d00d
GRAFP1 = $d00e
GRAFP2 = $d00f
GRAFP3 = $d010
GRAFM  = $d011
COLPM0 = $d012
COLPM1 = $d013
COLPM2 = $d014
COLPM3 = $d015
COLPF0 = $d016
COLPF1 = $d017
COLPF2 = $d018
COLPF3 = $d019
COLBK  = $d01a
PRIOR  = $d01b
VDELAY = $d01c
GRACTL = $d01d
HITCLR = $d01e
CONSOL = $d01f

; GTIA, when read: collisions, the joysticks' buttons, and the kind of television
M0PF  = $d000
M1PF  = $d001
M2PF  = $d002
M3PF  = $d003
P0PF  = $d004
P1PF  = $d005
P2PF  = $d006
P3PF  = $d007
M0PL  = $d008
M1PL  = $d009
M2PL  = $d00a
M3PL  = $d00b
P0PL  = $d00c
P1PL  = $d00d
P2PL  = $d00e
P3PL  = $d00f
TRIG0 = $d010
TRIG1 = $d011
TRIG2 = $d012
TRIG3 = $d013
PAL   = $d014

; POKEY, when written
AUDF1  = $d200
AUDC1  = $d201
AUDF2  = $d202
AUDC2  = $d203
AUDF3  = $d204
AUDC3  = $d205
AUDF4  = $d206
AUDC4  = $d207
AUDCTL = $d208
STIMER = $d209
SKRES  = $d20a
POTGO  = $d20b
SEROUT = $d20d
IRQEN  = $d20e
SKCTL  = $d20f

; POKEY, when read
POT0   = $d200
POT1   = $d201
POT2   = $d202
POT3   = $d203
POT4   = $d204
POT5   = $d205
POT6   = $d206
POT7   = $d207
ALLPOT = $d208
KBCODE = $d209
RANDOM = $d20a
SERIN  = $d20d
IRQST  = $d20e
SKSTAT = $d20f

; The PIA
PORTA = $d300
PORTB = $d301
PACTL = $d302
PBCTL = $d303

; ANTIC
DMACTL = $d400
CHACTL = $d401
DLISTL = $d402
DLISTH = $d403
HSCROL = $d404
VSCROL = $d405
PMBASE = $d407
CHBASE = $d409
WSYNC  = $d40a
VCOUNT = $d40b
PENH   = $d40c
PENV   = $d40d
NMIEN  = $d40e
NMIST  = $d40f
NMIRES = $d40f

; Shadows, which the OS copies to or from the chips in each frame
SDMCTL = $022f
SDLSTL = $0230
SDLSTH = $0231
GPRIOR = $026f
PADDL0 = $0270                  ; the first of eight
STICK0 = $0278
STICK1 = $0279
STICK2 = $027a
STICK3 = $027b
STRIG0 = $0284
STRIG1 = $0285
STRIG2 = $0286
STRIG3 = $0287
PCOLR0 = $02c0
PCOLR1 = $02c1
PCOLR2 = $02c2
PCOLR3 = $02c3
COLOR0 = $02c4
COLOR1 = $02c5
COLOR2 = $02c6
COLOR3 = $02c7
COLOR4 = $02c8
CHACT  = $02f3
CHBAS  = $02f4

; Other variables of the OS
DOSVEC = $0a                    ; a word
POKMSK = $10
RTCLOK = $12                    ; 3 bytes that count frames, the highest first
ATRACT = $4d
LMARGN = $52
RMARGN = $53
ROWCRS = $54
COLCRS = $55                    ; a word
SAVMSC = $58                    ; a word that points at the screen
RAMTOP = $6a
FR0    = $d4                    ; 6 bytes
FR1    = $e0                    ; 6 bytes
CIX    = $f2
INBUFF = $f3                    ; a word
VDSLST = $0200                  ; a word
VKEYBD = $0208                  ; a word
VIMIRQ = $0216                  ; a word
VVBLKI = $0222                  ; a word
VVBLKD = $0224                  ; a word
MEMTOP = $02e5                  ; a word
MEMLO  = $02e7                  ; a word
CRSINH = $02f0
CH     = $02fc                  ; the code of the last key, or $ff
LBUFF  = $0580                  ; 128 bytes

; What siov and dskinv are to do
DDEVIC = $0300
DUNIT  = $0301
DCOMND = $0302
DSTATS = $0303
DBUFLO = $0304
DBUFHI = $0305
DTIMLO = $0306
DBYTLO = $0308
DBYTHI = $0309
DAUX1  = $030a
DAUX2  = $030b

; What ciov is to do. Index these by 16 times the channel; channel 0 is the screen editor.
ICHID = $0340
ICDNO = $0341
ICCOM = $0342
ICSTA = $0343
ICBAL = $0344
ICBAH = $0345
ICBLL = $0348
ICBLH = $0349
ICAX1 = $034a
ICAX2 = $034b

; Constants for ICCOM, and the end of a record
OPEN   = $03
GETREC = $05
GETCHR = $07
PUTREC = $09
PUTCHR = $0b
CLOSE  = $0c
STATIS = $0d
EOL    = $9b

; Constants that are jumped to. The first two end a handler at VVBLKI and one at VVBLKD.
SYSVBV = $e45f
XITVBV = $e462
WARMSV = $e474
COLDSV = $e477

; Input and output. Y is the status, and N is set on failure.
ciov    .proc at:$e456 imported 8:x:channel preserve:x returns:ayn uses:$00-$7f  ; X: 16 times its number
        .endproc
cioput  .proc at:$e456 imported 8:x:channel 8:a:value preserve:x returns:yn uses:$00-$7f
        .endproc                ; the same, for PUTCHR with a length of 0
siov    .proc at:$e459 imported returns:yn uses:$00-$7f
        .endproc
dskinv  .proc at:$e453 imported returns:yn uses:$00-$7f
        .endproc

; Sets timer 1 to 5, or with 6 or 7 VVBLKI or VVBLKD, at a safe moment.
setvbv  .proc at:$e45c imported 8:a:which 16:xy:value returns:none
        .endproc

; Floating point. The result is in FR0, and where C is returned it is set on failure.
afp     .proc at:$d800 imported returns:c uses:$d4-$ff  ; from the text at INBUFF plus CIX
        .endproc
fasc    .proc at:$d8e6 imported returns:none uses:$d4-$ff  ; to text at INBUFF, whose last byte has bit 7 set
        .endproc
ifp     .proc at:$d9aa imported returns:none uses:$d4-$ff  ; from the word at FR0
        .endproc
fpi     .proc at:$d9d2 imported returns:c uses:$d4-$ff  ; to a word at FR0
        .endproc
fadd    .proc at:$da66 imported returns:c uses:$d4-$ff  ; these four take FR0 and FR1
        .endproc
fsub    .proc at:$da60 imported returns:c uses:$d4-$ff
        .endproc
fmul    .proc at:$dadb imported returns:c uses:$d4-$ff
        .endproc
fdiv    .proc at:$db28 imported returns:c uses:$d4-$ff
        .endproc
fld0r   .proc at:$dd89 imported 16:yx:from returns:none uses:$d4-$ff
        .endproc
fld1r   .proc at:$dd98 imported 16:yx:from returns:none uses:$d4-$ff
        .endproc
fst0r   .proc at:$dda7 imported 16:yx:to returns:none uses:$d4-$ff
        .endproc
fmove   .proc at:$ddb6 imported returns:none uses:$d4-$ff  ; FR0 to FR1
        .endproc

        .endif
