Each of cc65's targets: its names, its CPU and its character set.
$ grep -aoE '__[A-Z][A-Z0-9_]+__' "$(command -v ca65)" | sort -u | sed 's/.*/.byte .defined(&)/' >target.s
$ printf '%s\n' '.word .cpu' '.repeat 255, i' '.byte .sprintf("%c", i + 1)' .endrepeat >>target.s
$ for target in $(cl65 --list-targets | grep -vxE module) geos; do
>     like_ca65 -t "$target" target.s
> done | uniq -c | xargs
33 290 bytes agree
$ like_ca65 -t c64 -t nes target.s
290 bytes agree
--- none.s
        .byte .cpu, .ismnemonic(lda)
        .macro nop
        .byte 2
        .endmacro
lda:    nop
        .export wide:far = $123456, wider:long = $12345678
        .segment "EXTRA":far
there:  .faraddr there, wide, lda
        .pushcpu
        .pc02
        phx
        .popcpu
        .ifp02
        .byte 3
        .endif
--- far.s
        .import wide:far, wider:dword
        .faraddr wide
        .dword wider
$ like_ca65 --cpu none none.s far.s
20 bytes agree
$ refused_like_ca65 '.setcpu "none"' 'inx'
bad.s:2
$ refused_like_ca65 'nop' '.a16'
bad.s:2
