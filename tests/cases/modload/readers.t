Modules come from files of the Atari and of ProDOS. Each reader closes its file, also after a failure.
--- long.s
        .module long
        .moduleprop type loadable
get     .proc returns:a exported
        lda table+299
        .endproc
        .section
table   .res 299, $9b
        .byte 'Y'
        .ends
        .endmodule
--- atari.s
        .include "atari.inc"
        .include "long.inc"
        .modload
        .module program
main    .proc
left    .ztemp 1
        modload.init ()
        .let [left] = 9
@again  modload.READER (absent)
        sta $0600
        modload.READER (cut)
        sta $0601
        modload.READER (name)
        long.get ()
        sta $0602
        modload.unload ()
        dec left
        bne @again
        .endproc
        .section
absent  .byte "D:NONE.O65", EOL
cut     .byte "D:CUT.O65", EOL
name    .byte "D:LONG.O65", EOL
        .ends
        .endmodule
$ . "$ROOT/tests/modules/helpers.sh" && module long long.s && head -c 200 long.o65 >cut.o65
> for reader in atari_read atari_add; do
>     sed s/READER/$reader/ atari.s >main.s && as65 -o main.o main.s && ld65x -Werror -t atari -o main main.o &&
>         run65 --peek 0x600 --peek 0x601 --peek 0x602 main | xargs
> done
0600: 05 0601: 05 0602: 59
0600: 05 0601: 05 0602: 59
--- mli.s
; Plays the three calls of ProDOS, for one file called LONG, and stops at anything against its manual.
list = $f0
into = $f2
mark = $f4
        pla
        sta list
        pla
        sta list+1
        clc
        lda list
        adc #3
        tax
        lda list+1
        adc #0
        pha
        txa
        pha
        ldy #1
        lda (list),y
        pha
        iny
        lda (list),y
        tax
        iny
        lda (list),y
        sta list+1
        stx list
        ldy #0
        lda (list),y
        tax
        iny
        pla
        cmp #$c8
        beq open
        pha
        lda (list),y
        cmp is_open
        bne stop
        pla
        cmp #$ca
        beq read
        cmp #$cc
        bne stop
        dex
        bne stop
        stx is_open
ok      lda #0
        clc
        rts
stop    jmp $fff9
open    cpx #3
        bne stop
        lda is_open
        bne stop
        lda (list),y
        sta into
        iny
        lda (list),y
        sta into+1
        iny
        lda (list),y            ; the buffer begins a page
        bne stop
        tay
        lda (into),y
        cmp #4
        beq found
        lda #$46
        sec
        rts
found   sty mark
        sty mark+1
        ldy #5
        lda #7
        sta (list),y
        sta is_open
        bne ok
read    cpx #4
        bne stop
        iny
        lda (list),y
        sta into
        iny
        lda (list),y
        sta into+1
        iny
        lda (list),y
        sta wanted
        ldy #0
more    lda mark
        cmp #<SIZE
        lda mark+1
        sbc #>SIZE
        bcs ended
        lda #>$c000
        adc mark+1
        sta mark+3
        lda mark
        sta mark+2
        ldx #0
        lda (mark+2,x)
        sta (into),y
        inc mark
        bne same
        inc mark+1
same    iny
        cpy wanted
        bne more
ended   tya
        ldy #6
        sta (list),y
        tax
        iny
        lda #0
        sta (list),y
        txa
        beq none
        jmp ok
none    lda #$4c
        sec
        rts
is_open .byte 0
wanted  .byte 0
        .align $100
file    .incbin "long.o65"
SIZE = * - file
--- prodos.s
        .include "sim65.inc"
        .include "long.inc"
        .modload
        .module program
main    .proc
        modload.init ($8000, $9000, $80, $90)
        modload.READER (absent, $9000)
        ora #'0'
        putchar (a)
        modload.READER (name, $9000)
        modload.READER (name, $9000)
        long.get ()
        putchar (a)
        putchar (10)
        lda #0
        .endproc
        .section
absent  .byte 2, "NO"
name    .byte 4, "LONG"
        .ends
        .endmodule
$ # What plays ProDOS is linked apart, and lies in the image above the program.
> printf 'MEMORY { M: start = $bf00, size = $400, fill = yes; }\nSEGMENTS { CODE: load = M, align = $100; }\n' >mli.cfg &&
>     as65 -o mli.o mli.s && quietly ld65x -C mli.cfg -o mli mli.o
> for reader in prodos_read prodos_add; do
>     sed s/READER/$reader/ prodos.s >main.s && as65 -o main.o main.s && ld65x -Werror -t sim65 -o main main.o &&
>         truncate -s $((0xbf00 - 0x200 + 12)) main && cat mli >>main && sim65 -x 1000000 main
> done
5Y
5Y
