An inline proc of another file is copied, with its constants put in. The original stays only if
something else names it.
--- main.s
        .import clamp, both
main    .proc returns:a
        ldx #7
        both (200, x)
        .let a = a + clamp (3, 9) + x
        .endproc
--- other.s
clamp   .proc 8:a 8:ztemp:most returns:a inline exported preserve:x
        ldx #0
        cmp most
        .return cc
        .when [most] == 0
        .return
        .endwhen
        lda most
        .endproc
both    .proc 8:x 8:a returns:a inline exported preserve:x
        .let a = a + clamp (x, 50)
        .endproc
$ run main.s other.s
exit 4
$ map '[.. | .name? // empty] | map(select(test("^(clamp|both)$")))'
[]
$ sed -i 's/^ *\.endproc/        jsr both\n&/' main.s; run main.s other.s
exit 54
