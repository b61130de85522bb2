Random stretches are run on the test core, on every input. The linker must find the same least and
most cycles; where the program hides values from it, bounds that hold them. The directives change no
byte of the image.
--- frame.inc
port = $c000
saved   .ztemp 1
        .macro begin least, most
        .ifdef MOST
        .cycles least, most
        .endif
        .endmacro
        .macro finish
        .ifdef MOST
        .endcycles
        .endif
        .endmacro
        .macro prepare padding
        jmp start
        .res padding
start:  .let [pointer] = buffer | 1
        .let [alias] = value
        ldx junk                ; so that no statement counts on what these have left
        ldy junk
        sta port
        .endmacro

        .zeropage
junk:   .res 1
value:  .res 1
wide:   .res 2
pointer: .res 2
alias:  .res 2
        .bss
buffer: .res 260
        .rodata
zero:   .byte 0
table:  .res 40
        .section align 256
page:   .byte 0
        .ends
        .code

        .proc in_register 8:x
:       dex
        bne :-
        .endproc
        .proc in_memory 8:ztemp:count preserve
:       lda #0
        dec count
        bne :-
        .endproc
        .proc on_stack 8:stack:count
        tsx
:       dec count,x
        bne :-
        .endproc
        .proc cleaned 8:stack:count cleanstack
        tsx
        ldy count,x
:       dey
        bne :-
        .endproc
--- compare.sh
# compare RELATION SEED [murky]
compare() {
    random-stretch "${@:2}" >main.s && as65 -o plain.o main.s && link plain || return
    read -r least most < <(time-paths plain) || return
    as65 -D LEAST=0 -D MOST=0 -o timed.o main.s || return
    [[ $(link timed 2>&1) =~ takes\ ([0-9]+)(\ to\ ([0-9]+))? ]] || { link timed; return 1; }
    low=${BASH_REMATCH[1]} high=${BASH_REMATCH[3]:-${BASH_REMATCH[1]}}
    ((low $1 least && most $1 high)) || { echo "ran $least-$most, found $low-$high"; return 1; }
    as65 -D LEAST="$low" -D MOST="$high" -o timed.o main.s && link timed && cmp plain timed
}
# -O moves what lies around the stretch, so its times are taken anew.
compare_optimised() {
    random-stretch "$1" >main.s && as65 -D LEAST=0 -D MOST=1000000 -o timed.o main.s &&
        small=-O link timed && read -r least most < <(time-paths timed) &&
        as65 -D LEAST="$least" -D MOST="$most" -o timed.o main.s && small=-O link timed
}
link() {
    ld65x -t sim65 -Wno-uninitialized $small -o "$1" "$1.o"
}
$ . compare.sh; for seed in $(seq "${SEEDS:-80}"); do
>     ((seed % 3)) && small= || small=-Os
>     compare == "$seed" || echo "seed $seed"
>     ((least == most)) && ((++single)) || ((++several))
> done; echo $((single > 10 && several > 10))
1
$ . compare.sh; for seed in $(seq "${SEEDS:-40}"); do compare '<=' "$seed" murky || echo "seed $seed"; done
$ . compare.sh; for seed in $(seq "${SEEDS:-20}"); do compare_optimised "$seed" || echo "seed $seed"; done
