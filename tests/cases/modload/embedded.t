A program that holds all its modules, and lets the linker choose their memory, gets a shorter loader.
That puts each module where the small one does, and refuses the same ones.
--- any.s
        .import program.say
        .module ALIAS
        .moduleprop type loadable
        .ifdef AT
        .moduleprop address AT
        .endif
        .section align STEP
cleared .res SIZE
        .ends
        .section zeropage
own     .res ZERO_PAGE
        .ends
; Prints how far its zero page lies from the first module's, and returns "a" if its BSS is as it must be.
tell    .proc returns:a exported
        program.say (<own)
        lda cleared+SIZE-1
        inc cleared+SIZE-1
        .if STEP = 256
        ora #<cleared
        .endif
        clc
        adc #'a'
        .endproc
        .endmodule
--- main.s
        .include "sim65.inc"
        .modload
        .import one.tell, paged.tell
        .macro try name
        .local bytes
        .section
bytes:  .incbin .concat(name, ".o65")
        .ends
        modload.load (bytes)
        report ()
        .endmacro

        .module program
        .section in DATA
base    .byte 0
        .ends
say     .proc 8:a exported
        .when [base] == 0
        sta base
        .endwhen
        putchar (a - [base] + '0')
        .endproc
report  .proc
        ora #'0'
        bcs @print
        lda #'+'
@print  putchar (a)
        .endproc
main    .proc
left    .ztemp 1
        modload.init ()
        try "one"
        try "paged"
        try "large"
        try "greedy"
        try "text"
        putchar (one.tell ())
        putchar (paged.tell ())
        modload.unload ()
        try "large"
        try "paged"
        modload.unload ()
        try "paged"
        putchar (paged.tell ())
        .let [left] = 14
@more   try "tiny"
        dec left
        bne @more
        EXTRA
        .endproc
        .endmodule
--- try
# try LINE: prints the form of the loader for a program with that line, and what the program does.
sed "s/EXTRA/$1/" main.s >now.s && as65 -o now.o now.s &&
    ld65x -t sim65 -o now now.o one-lib.o paged-lib.o &&
    echo $(readelf -sW now.elf | grep -Eo '__modload_(small|embedded|preset|relocating)') $(run65 now)
$ printf ' .module program imported\nsay .proc 8:a imported\n .endproc\n .endmodule\n' >program.inc && as65 -o lib.o program.inc
> build() {
>     sed "s/ALIAS/$1/" any.s >$1.s && as65 -D STEP=$2 -D SIZE=$3 -D ZERO_PAGE=$4 ${5:+-D AT=$5} -o $1.o $1.s &&
>         ld65x --module -o $1.o65 $1.o lib.o && lib65 --interface -o $1.inc $1.o && as65 -o $1-lib.o $1.inc
> }
> build one 1 301 3 && build paged 256 30000 2 && build large 1 33000 1 && build greedy 1 1 240 && build tiny 1 1 1 &&
>     build fixed 1 1 1 0xf000 && head -c 64 /dev/zero >text.o65 && bash try ''
__modload_embedded ++2210a3a+2+3a+++++++++++++2
$ # It grows by what the link leaves open: bounds, an image elsewhere, one that may be overwritten, or a fixed one.
> for line in 'modload.init ($8000, $9000, $80, $90)' 'modload.load (0)' 'try "fixed"' \
>     'modload.load (more)\n sta more\n .section in DATA\nmore .incbin "tiny.o65"\n .ends' \
>     'modload.init ($8000, $9000, $80, $90)\n try "fixed"'; do bash try "$line"; done
__modload_relocating ++2210a3a+2+3a+++++++++++++2
__modload_preset ++2210a3a+2+3a+++++++++++++2
__modload_preset ++2210a3a+2+3a+++++++++++++22
__modload_preset ++2210a3a+2+3a+++++++++++++2
__modload_small ++2210a3a+2+3a+++++++++++++2+
--- exact.s
        .modload
main    .proc
        modload.init ()
        modload.load (image)
        bcs @done
        lda #0
@done   .endproc
        .section
image   .incbin "edge.o65"
        .ends
$ # A module fits that takes all the free memory and zero page, and none that takes a byte more.
> edge() {
>     printf ' .module edge\n .moduleprop type loadable\n .section root\n .res %d\n .ends\n' $1 >edge.s &&
>         printf ' .section zeropage root\n .res %d\n .ends\n .endmodule\n' $2 >>edge.s && as65 -o edge.o edge.s &&
>         ld65x --module -o edge.o65 edge.o && as65 -o exact.o exact.s && ld65x -t sim65 -S 0x8000 -o exact exact.o && run65 exact
>     echo $?
> }
> edge 1 1 && read -r zero_page memory < <(map65 --json exact.elf | jq -r '[.areas[] | select(.name == "ZP" or .name == "MAIN") | .size - .used] | @tsv')
> memory=$((memory - $(map65 edge.o65 | awk '$1 == "data" { print $3 }')))
> { edge $memory $zero_page; edge $((memory + 1)) 1; edge 1 $((zero_page + 1)); } | xargs; readelf -sW exact.elf | grep -o __modload_embedded
0
0 2 2
__modload_embedded
$ # The same holds of bounds that are given, and of an image that the link cannot see.
> edge() {
>     printf ' .module edge\n .moduleprop type loadable\n %s\n .section root\n .res %d\n .ends\n' "$4" $2 >edge.s &&
>         printf ' .section zeropage root\n .res %d\n .ends\n .endmodule\n' $3 >>edge.s && as65 -o edge.o edge.s &&
>         ld65x --module -o edge.o65 edge.o && sed "$1" exact.s >other.s && as65 -o other.o other.s &&
>         ld65x -t sim65 -S 0x8000 -o other other.o && run65 other
>     echo $? $(readelf -sW other.elf | grep -Eo '__modload_(preset|relocating)')
> }
> data=$(map65 edge.o65 | awk '$1 == "data" { print $3 }')
> for first in 0x1000 0x1001; do
>     given="s/init ()/init ($((first)), \$2000, \$80, \$90)/" room=$((0x2000 - first - data))
>     { edge "$given" $room 16; edge "$given" $((room + 1)) 1; edge "$given" 1 17; } | xargs
> done
> unseen='s/modload.load (image)/.let xa = image\n jsr modload.load/'
> { edge "$unseen" 1 1; edge "$unseen" 32768 1; edge "$unseen" 1 255; } | xargs
> for at in 1000 8000 a000; do edge '' 1 1 ".moduleprop address \$$at"; done | xargs
0 __modload_relocating 2 __modload_relocating 2 __modload_relocating
0 __modload_relocating 2 __modload_relocating 2 __modload_relocating
0 __modload_preset 2 __modload_preset 2 __modload_preset
0 __modload_preset 2 __modload_preset 0 __modload_preset
