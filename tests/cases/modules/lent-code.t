A module may call a proc whose address it was given. That keeps off what the module's caller holds, even
if the program calls it through a pointer too.
--- plug.s
        .module plug
        .moduleprop type loadable
each    .proc 16:xa:visit exported
to      .ztemp 2
        sta to
        stx to+1
        jmp (to)
        .endproc
        .endmodule
--- main.s
        .include "client.inc"
        .include "plug.inc"
        .module program
main    .proc
        modload.init ()
        fetch "plug"
        own_call ()
        hold ()
        .endproc
own_call .proc
        .calls visit
        jmp (hook)
        .endproc
hold    .proc
kept    .ztemp 2
        .let byte[kept] = 'y'
        .let byte[kept+1] = 'y'
        plug.each (visit)
        putchar (byte[kept])
        putchar (byte[kept+1])
        .endproc
visit   .proc
own     .ztemp 2
        .let byte[own] = 'v'
        .let byte[own+1] = 'v'
        putchar (byte[own+1])
        .endproc
        .section in DATA
hook    .word visit
        .ends
        .endmodule
$ . "$ROOT/tests/modules/helpers.sh" && module plug plug.s && client main.s
+vvyy
