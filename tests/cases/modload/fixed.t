Fixed modules lie below, inside or above the memory given, in any order, and relocatable ones flow
around them. One that would lie on another, on the program, or across the end finds no room.
--- any.s
        .module ALIAS
        .moduleprop type loadable
        .if AT
        .moduleprop address AT
        .endif
        .section
filled  .res $e4
        .ends
        .proc fill exported
        ldx #0
        lda #LETTER
@next   sta filled,x
        inx
        cpx #$e4
        bne @next
        .endproc
; Returns its letter, if that still fills its BSS.
        .proc get returns:a exported
        ldx #0
@next   lda filled,x
        cmp #LETTER
        bne @done
        inx
        cpx #$e4
        bne @next
@done   .endproc
        .endmodule
--- try
# try ADDRESS...: loads and fills a module at each, 0 for anywhere, and then asks those that loaded.
# One after "!" is to be refused, and so is not called.
. "$ROOT/tests/modules/helpers.sh"
letter=97 includes='' loads='' asks=''
for at; do
    name=m$letter
    sed "s/ALIAS/$name/" any.s >$name.s && module $name $name.s -D AT=${at#!} -D LETTER=$letter || exit
    includes+=" .include \"$name.inc\""$'\n' loads+=" fetch \"$name\""$'\n'
    [[ $at == !* ]] || loads+=" $name.fill ()"$'\n' asks+=" $name.get ()"$'\n putchar (a)\n'
    letter=$((letter + 1))
done
printf '%s\n' ' .include "client.inc"' "$includes" ' .module program' ' .proc main' \
    ' modload.init ($8000, $8680, $80, $80)' "$loads$asks" ' .endproc' ' .endmodule' >main.s
client main.s -S ${START:-0x200}
$ bash try 0x8200 0x7000 0xc000 0 0 0x8680
++++++abcdef
$ bash try 0 0x8680 0xc000 0x8200 0 0x7000
++++++abcdef
$ bash try 0x8400 0x8080 0 0 '!0' 0x7f00
++++2+abcdf
$ bash try 0 '!0x8100' '!0x7f00' 0x9000 '!0x9100' '!0x8600' '!0x0300' 0
+22+222+adh
$ # One below the program may not run into it, nor open the way to another that lies on it.
> START=0x2000 bash try 0x1000 '!0x1f80' '!0x2100' 0x1e00
+22+ad
--- top.s
        .module top
        .moduleprop type loadable
        .moduleprop address $ff00
get     .proc returns:a exported
        lda cleared+SIZE-1
        ora #'t'
        .endproc
        .section
cleared .res SIZE
        .ends
        .endmodule
--- highest.s
        .include "client.inc"
        .include "top.inc"
        .module program
main    .proc
        modload.init ($8000, $9000, $80, $80)
        .let [$ffff] = $ff
        fetch "top"
        putchar (top.get ())
        .endproc
        .endmodule
$ # One may end with the last byte of memory.
> . "$ROOT/tests/modules/helpers.sh" && module top top.s -D SIZE=1 &&
>     module top top.s -D SIZE=$((0x10000 - 0x$(map65 top.o65 | awk '$1 == "bss" { print substr($2, 2) }'))) && client highest.s
+t
