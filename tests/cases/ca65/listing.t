Under the name ca65, the listing and the version have ca65's form.
--- main.s
        .include "part.inc"
        .feature c_comments
        .macro twice value
        .byte value, value
        .endmacro
start:  lda #1          ; a comment  
        jsr start
        bne later
        twice 7
        .repeat 3, i
        .word i
        .endrepeat
        .if 0
        nop
        .endif
        /* over
           two lines */
        .byte "more than twelve bytes of text"
        .listbytes unlimited
        .byte "more than twelve bytes of text"
        .list off
        nop
        .list on
later:  .segment "EXTRA"
        .res 5
        .org $c000
fixed:  jmp fixed
        .data
        .dword fixed
        .reloc
        rts
--- part.inc
        .zeropage
pointer: .res 2
        .code
--- compare.sh
ca65 "$@" -l theirs.lst main.s && "$BUILD/compat/ca65" "$@" -l ours.lst main.s &&
    diff <(sed 's/ca65 V2.*//' theirs.lst) <(sed 's/ca65 V2.*//' ours.lst) && grep -c 'ca65 V2' ours.lst
$ bash compare.sh && bash compare.sh --pagelength 32 --list-bytes 6
1
2
$ sed -i 's/$/\r/' main.s && echo -n ' .pagelength 35' >>main.s && bash compare.sh
2
$ echo ' rts' >last.inc && printf '\n .include "last.inc"' >>main.s && bash compare.sh
2
$ "$BUILD/compat/ca65" --version 2>&1 >/dev/null | sed 's/[0-9.]*$//'
ca65 V2.19 - chain65 
--- expanded.s
        .macro load value
        .if value
        lda #value+$10
        .endif
        inner
        .endmacro
        .macro inner
        .byte "ab", <(1<<2)
        .endmacro
        .segment "EXTRA"
        load 1
        .org $1000
        nop

$ "$BUILD/compat/ca65" -S -x -l some.lst expanded.s && tail -n +15 some.lst | sed 's/ *$//'
06.000000r 1                       load 1
06.000000r 0  A9 11        >  lda #value+16
06.000002r 0               >  inner
06.000002r 0  61 62 04     >>  .BYTE ab, <(1<<2)
06.000005r 1                       .org $1000
   001000  1  EA                   nop
   001001  1
   001001  1

Segment summary

Segment: 06 = EXTRA
$ "$BUILD/compat/ca65" -x -x -l all.lst expanded.s && grep '>' all.lst | cut -c 8-
 0               >  .IF value
 0  A9 11        >  lda #value+16
 0               >  .ENDIF
 0               >  inner
 0  61 62 04     >>  .BYTE ab, <(1<<2)
