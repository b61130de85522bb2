A fixed address is read once and in the order written, and written once, unless the target knows it to
be RAM. The random programs of random.t hold each access of a statement against a model.
--- accesses.sh
# accesses TARGET LINE...: the instructions on addresses from $0100 up that these lines become.
accesses() {
    printf '%s\n' 'main .proc' "${@:2}" ' lda #0' ' .endproc' 'two .proc 8:x 8:a returns:none' ' .endproc' \
        'stacked .proc 8:stack 8:stack 8:stack 8:stack 8:stack 8:x 8:y cleanstack' ' .endproc' >main.s
    build -t "$1" main.s && map65 --listing out.elf | sed -n '/^main:/,/rts/p' | cut -c 1-48 |
        grep -Eo '[a-z]{3} \$([2d]00.|0400|01)\b' -i | xargs
}
$ . accesses.sh; for target in raw sim65 c64 nes; do accesses $target ' .let [$0400] = [$0400] + 1'; done
lda $0400 sta $0400
inc $0400
inc $0400
inc $0400
$ . accesses.sh; accesses c64 ' .let [$01] = [$01] + 1' ' .let word[$d000] = word[$d002] << 8'
lda $01 sta $01 ldx $D002 lda $D003 sta $D000 stx $D001
$ . accesses.sh; accesses nes ' .let a = [$2007] * 3 - [$2002] & 0' ' .when word[$2004] & 1 == 1' ' .endwhen'
lda $2007 ldx $2002 lda $2004 ldx $2005
$ . accesses.sh; accesses nes ' two ([$2002], [$2007])' ' stacked ([$2000], [$2001], [$2002], [$2003], [$2004], [$2005], [$2006])' |
>     grep -o '200.' | xargs
2002 2007 2000 2001 2002 2003 2004 2005 2006
--- wraps.s
        .import show
main    .proc
        lda #$42
        sta $0101
        lda #$17
        sta $01
        ldx #2
        show ([$0100-1,x])
        .let a = [$ff,x]
        show (a)
        .let a = [a:$ff,x]
        show (a)
        lda #$17
        sta $01
        .let a = [z:$ff,x]
        show (a)
        .endproc
$ run_showing wraps.s
42 42 42 17
$ build_lines 'main .proc' ' .let [a:$10] = [z:$11]' ' .endproc'
a5 11 8d 10 00 60
$ build_lines ' .let a = [z:$10,y]' ' .let a = [a:($10),y]' 2>&1 | headlines
main.s:1: error: only X indexes within zero page, so this cannot be z:
main.s:2: error: a pointer is in zero page, so it cannot be a:
[1]
