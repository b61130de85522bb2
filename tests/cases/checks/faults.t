Each check fires on a program that has its fault, with its reason and its site; by `debug`, by a
module's property and by --checks.
--- reentered.s
        .proc main
        ldx #2
        jsr ping
        .endproc
        .proc ping SPEC
        dex
        .return eq
        jsr pong
        .endproc
        .proc pong
        jsr ping
        .endproc
--- pushed.s
        .proc main
        ldx #0
        jsr leak
        inx
        jsr leak
        .endproc
        .proc leak SPEC
        .when x == 1
        pha
        .endwhen
        .endproc
--- pulled.s
        .proc main
        down (3)
        .endproc
        .proc down 8:x recursive SPEC
        dex
        .when ne
        down (x)
        .otherwise
        pla
        .endwhen
        .endproc
--- condition.s
        .section
count   .res 2
        .ends
        .proc main SPEC
        .let [count] = 299
        .check [count] < 300 && [count] != 0
        inc count
        .check [count] < 300
        .endproc
--- dispatch.s
        .proc main
        pick (1)
        pick (2)
        .endproc
        .proc pick 8:a SPEC
        .dispatch @one, @two
@one    nop
@two    .endproc
$ . "$ROOT/tests/cases/checks/helpers.sh"
> for name in reentered pushed pulled condition dispatch; do
>     sed s/SPEC/debug/ $name.s >main.s && build -t sim65 main.s && outcome
> done
check 1 failed at ping+4: a proc that is not recursive was re-entered; exit 1
check 2 failed at leak+18: the stack pointer at a proc's exit is not that at its entry; exit 2
check 2 failed at down+23: the stack pointer at a proc's exit is not that at its entry; exit 2
check 3 failed at main+59: the condition of a .check is false; exit 3
check 4 failed at pick+17: a .dispatch is out of range; exit 4
$ . "$ROOT/tests/cases/checks/helpers.sh"
> for name in reentered pushed condition dispatch; do
>     sed s/SPEC// $name.s >main.s && checked -t sim65 main.s && outcome | sed 's/+.*;/;/'
>     { echo '.module m' && echo '.moduleprop debug on' && cat main.s && echo .endmodule; } >module.s
>     build -t sim65 module.s && outcome | sed 's/+.*;/;/'
> done
check 1 failed at ping; exit 1
check 1 failed at m.ping; exit 1
check 2 failed at leak; exit 2
check 2 failed at m.leak; exit 2
check 3 failed at main; exit 3
check 3 failed at m.main; exit 3
check 4 failed at pick; exit 4
check 4 failed at m.pick; exit 4
--- many.s
        .proc main
        .repeat 200, i
        jsr .ident(.sprintf("p%d", i))
        .endrepeat
        ldx #2
        jsr last
        .endproc
        .repeat 200, i
        .proc .ident(.sprintf("p%d", i))
        .if i < 199
        .if i .mod 5 = 0
        jsr .ident(.sprintf("p%d", (i + 86) .mod 200 | 1))
        .endif
        .endif
        .endproc
        .endrepeat
        .proc last
        dex
        .return eq
        jsr last
        .endproc
$ . "$ROOT/tests/cases/checks/helpers.sh" && checked -t sim65 many.s && outcome
check 1 failed at last+4: a proc that is not recursive was re-entered; exit 1
--- absent.s
        .modload
        .module far imported
        .moduleprop type loadable
        .proc get imported
        .endproc
        .endmodule
        .module program
        .proc main
        jsr ask
        .endproc
        .proc ask
        modload.init ()
        far.get ()
        .endproc
        .endmodule
$ . "$ROOT/tests/cases/checks/helpers.sh" && build -t sim65 absent.s && outcome | sed 's/+[0-9]*//'
check 5 failed at program.ask: a module is not loaded; exit 5
