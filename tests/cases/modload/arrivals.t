What happens as modules come and go: old files, standing in, procs, and a module that is in place.
--- user.s
        .include "one.inc"
        .module user
        .moduleprop type loadable
ask     .proc returns:a exported
        one.get (ARGUMENT)
        .endproc
        .endmodule
--- one.s
        .module one
        .moduleprop type loadable
        .moduleprop version VERSION
get     .proc 8:PLACE returns:a exported
        lda #LETTER
        .endproc
        .endmodule
--- main.s
        .include "client.inc"
        .import user.ask
        .include "stars.inc"
        .macro take name
        .local bytes
        .section
bytes:  .incbin .concat(name, ".o65")
        .ends
        modload.add (bytes)
        report ()
        .endmacro
        .macro remove alias
        modload.drop (.modname(alias))
        report ()
        .endmacro
        .module program
main    .proc
        modload.init ()
        modload.verify ()
        take "stars"
        take "user"
        take "a"
        take "other"
        take "b"
        user.ask ()
        putchar (a)
        remove stars
        take "stars"
        stars.next (2)
        putchar (a)
        remove one
        remove one
        remove one
        remove one
        user.ask ()
        putchar ('.')
        .endproc
        .endmodule
        .section in DATA
failures .byte 0
        .ends
check_failed .proc exported
        putchar ('?')
        inc failures
        .when [failures] == 3
        exit (0)
        .endwhen
        .endproc
--- try
. "$ROOT/tests/modules/helpers.sh"
cp "$ROOT"/tests/fixtures/$1/stars.{inc,o65} . && sed "s/PLACE/$2/" one.s >each.s &&
    module other each.s -D VERSION=2 -D LETTER=0 && module b each.s -D VERSION=1 -D LETTER=98 &&
    module a each.s -D VERSION=1 -D LETTER=97 && cp a.inc one.inc && module user user.s -D ARGUMENT=1 &&
    as65 -o user-lib.o user.inc && client main.s user-lib.o
$ # The user keeps the first that came. A call that would leave its argument on the stack never goes on.
> bash try 1 x && bash try 2 'stack cleanstack'
+++++a++*+++3?.
+++++a++*+++3???
--- hooked.s
        .module hooked
        .moduleprop type loadable
        .moduleprop on_load PROC
begin   .proc returns:none exported
        inc count
        .endproc
get     .proc 8:x returns:a exported
        lda count
        .endproc
        .section in DATA
count   .byte 'a'
        .ends
        .endmodule
--- small.s
        .include "client.inc"
        .import hooked.get
        .module program
main    .proc
        modload.init ()
        fetch "hooked"
        .ifdef CALLS
        hooked.get (0)
        putchar (a)
        .endif
        .endproc
        .endmodule
$ # Its library file brings the loader that runs a module's proc, and the small one refuses the module.
> . "$ROOT/tests/modules/helpers.sh" && sed s/PROC/begin/ hooked.s >good.s && module hooked good.s &&
>     as65 -o lib.o hooked.inc && client small.s && sed -i '1i CALLS = 1' small.s && client small.s lib.o
1
+b
$ ld65x -t sim65 --entry program.main -o linked client.o hooked.o 2>&1 | grep -o 'error.*'
> for name in get nothing; do
>     sed s/PROC/$name/ hooked.s >bad.s && as65 -o bad.o bad.s && ld65x --module -o bad.o65 bad.o 2>&1 | grep -o 'error.*'
> done
error: 'hooked.begin' is to run after loading, but its module is linked in, and never loaded
error: 'on_load' must name an export without parameters, and 'get' is none
error: 'on_load' must name an export without parameters, and 'nothing' is none
[1]
--- wide.s
        .module wide
        .moduleprop type loadable
get     .proc returns:a exported
        lda letter
        .endproc
        .section in DATA
        .res 4000, 1
letter  .byte 'w'
        .ends
        .endmodule
--- place.s
        .include "sim65.inc"
        .include "wide.inc"
        .modload
        .module program
main    .proc
        modload.init (image + GAP, $f000, $80, $100)
        modload.load (image)
        wide.get ()
        putchar (a)
        putchar (' ')
        lda #0
        .endproc
        .section at $8000
image   .incbin "wide.o65"
        .ends
        .endmodule
$ # The text begins at offset 51. Where that is the module's address, the time of a copy is saved.
> . "$ROOT/tests/modules/helpers.sh" && module wide wide.s
> for gap in 50 51; do
>     as65 -D GAP=$gap -o place.o place.s && ld65x -t sim65 --entry program.main -o place place.o && sim65 -c place
> done | awk '{ print $1, ($2 > 60000 ? "copied" : $2 < 15000 ? "in place" : $2) }'
w copied
w in place
