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
--- again.s
        .include "client.inc"
        .include "plug.inc"
        .module program
depth   .var u8
hook    .var u16
main    .proc
        modload.init ()
        fetch "plug"
        .let [hook] = visit
        .let [depth] = 3
        plug.each ([hook])
        .endproc
visit   .proc
own     .ztemp u8
        .let [own] = [depth] + '0'
        dec depth
        .when ne
        plug.each ([hook])
        .endwhen
        putchar ([own])
        .endproc
        .endmodule
$ # It may be entered again while it calls the module, though only a variable hands it over.
> . "$ROOT/tests/modules/helpers.sh" && client again.s -Wno-address-taken
+123
$ . "$ROOT/tests/modules/helpers.sh" && sed 's/^visit .*/& recursive/' again.s >spec.s && client spec.s -Wno-address-taken
+123
$ . "$ROOT/tests/modules/helpers.sh" && sed '18s/.*/ .let xa = [hook]\n jsr plug.each/' spec.s >plain.s &&
>     client plain.s 2>&1 | grep -o "error:.*\|note: a module.*"
error: the temporary 'program.visit.own' is live across this call, which can re-enter 'program.visit'
note: a module may call it back through a pointer
[1]
