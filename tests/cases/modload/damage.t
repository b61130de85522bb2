A damaged module gives its error code, and the loader writes only in the memory that is still free.
After each, the resident module works and a good one loads.
$ . "$ROOT/tests/modules/helpers.sh" && host ro && module-tests damage | cut -d : -f 1 | sort -u
a random byte
a wrong bit in the header
cut short
relocations outside
room
sites outside
--- gone.s
        .module gone
        .moduleprop type loadable
        .proc call exported
        .endproc
        .endmodule
--- needy.s
        .include "gone.inc"
        .module plug
        .moduleprop type loadable
        .proc run exported
        gone.call ()
        .endproc
        .proc ping exported
        .endproc
        .endmodule
$ . "$ROOT/tests/modules/helpers.sh"
> module gone gone.s && module needy needy.s && module-tests try needy.o65
3
$ # The program needs another version, or more exports.
> . "$ROOT/tests/modules/helpers.sh"
> for option in VERSION=1 VERSION=2 VERSION=257 OLDER; do
>     module other plug.s -D $option && module-tests try other.o65
> done
0
4
4
4
$ # The module needs another version of the resident one, or more exports.
> . "$ROOT/tests/modules/helpers.sh"
> for option in VERSION=2 NEWER; do
>     module newer base.s -D $option && cp newer.inc base.inc &&
>         module other plug.s -D ${option/VERSION/UNUSED} && module-tests try other.o65
> done
4
4
$ # Whatever a packed stream says, the decoder stays within the module.
> . "$ROOT/tests/modules/helpers.sh" && FULL=1 host ro && as65 -D PADDED -o plug.o plug.s &&
>     ld65x --module --crunch -o plug.o65 plug.o && map65 plug.o65 | grep -o 'Packed to' && module-tests packed | cut -d : -f 1
Packed to
cut short
a random byte
another size
