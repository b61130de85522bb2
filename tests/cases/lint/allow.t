A comment allows a finding. Findings come in the order of the source, each line once.

--- main.s
        .export main
        .macro load
        lda 77
        .endmacro
        .macro fetch
        lda 78
        .endmacro
main:   lda 70 ; chain65: allow missing-hash
        lda 71 ; a reason; CHAIN65:	Allow never-read,Missing-Hash because of this
        lda 72 ; chain65: allow never-read
        lda 73 ; chain65: allow mising-hash
        load
        load
        fetch  ; chain65: allow missing-hash
        .repeat 3
        lda 74
        .endrepeat
        rts
        .byte "; chain65: allow nothing"
$ lint() { as65 --syntax=ca65 -o main.o main.s && ld65x -t sim65 --lint -o out main.o "$@"; }
> lint 2>&1 | grep -v '^ ' | tee first
> sed -i 's/$/\r/' main.s && lint 2>&1 | grep -v '^ ' | cmp - first
main.s:11:33: warning: --lint has no finding named 'mising-hash' [-Wallow-comment]
as65: note: did you mean 'missing-hash'?
main.s:3:9: warning: this reads the byte at $4D, but nothing writes that byte; did you mean '#77'? [-Wmissing-hash]
main.s:12:9: note: in the expansion of macro 'load'
main.s:10:9: warning: this reads the byte at $48, but nothing writes that byte; did you mean '#72'? [-Wmissing-hash]
main.s:11:9: warning: this reads the byte at $49, but nothing writes that byte; did you mean '#73'? [-Wmissing-hash]
main.s:16:9: warning: this reads the byte at $4A, but nothing writes that byte; did you mean '#74'? [-Wmissing-hash]
$ ld65x -t sim65 -o plain main.o && cmp plain out
$ ld65x -t sim65 --lint -Wno-missing-hash -Wno-never-written -o out main.o
$ ld65x -t sim65 --lint -Werror -o failed main.o 2>/dev/null; echo $?; test ! -e failed
1
$ ld65x -t sim65 --lint --diagnostics-format=json -o out main.o 2>&1 | grep -c missing-hash
4
--- outer.s
        .include "inner.inc"
--- inner.inc
        .export main
main:   lda $80
        cmp #5
        beq main
        lda $81
        adc #2
        jmp main
$ # A finding says once how its file was included.
> build -t sim65 --lint -Wno-never-written -Wno-missing-hash outer.s 2>&1 | grep -v '^ '
inner.inc:6:9: warning: this adc takes in a carry that is left over [-Wcarry-unset]
outer.s:1:9: note: included from here
inner.inc:3:9: note: it comes from this cmp
ld65x: note: put clc before it
