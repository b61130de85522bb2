Chips are read once and in order, a handler may share a proc that has intermediate values, and
.expect takes calls.
--- chips.s
take    .proc 8:x 8:a 8:y
        .endproc
main    .proc returns:none
        take ([$4000], [$4001] + 1, [$4002] - 1)
        .endproc
--- handler.s
main    .proc returns:a
        .let word[$fffe] = service
        brk
        nop
        both ()
        .let a = a + [$80]
        .endproc
service .proc interrupt
        .let [$80] = both ()
        .endproc
both    .proc returns:a
        .let a = five () + five ()
        .endproc
five    .proc returns:a
        lda #5
        .endproc
        .test "sums"
        .expect both () == 10
        .endtest
$ build chips.s && hex out | tr '\n' ' ' | grep -o '0[0-2] 40'
00 40
01 40
02 40
$ run handler.s
exit 20
$ build -t sim65 --test handler.s && run65 --test out | tail -1
ok 1 - sums
