# Functions for the cases in tests/cases/modload.

# module NAME SOURCE [AS65-OPTION...]: makes NAME.o65, and its library file NAME.inc.
module() {
    as65 -I . -o "$1.o" "${@:2}" && ld65x --module -o "$1.o65" "$1.o" &&
        lib65 --interface -o "$1.inc" "$1.o"
}

# host ro|rw [LD65X-OPTION...]: makes what module-tests needs, with the host's code in ROM or RAM.
# It has the streaming loader, unless FULL or SMALL is set.
host() {
    cp "$ROOT"/tests/modules/{*.s,*.inc} . &&
        sed "s/type = ro/type = $1/" "$ROOT/tests/modules/host.cfg" >host.cfg &&
        module base base.s && module plug plug.s &&
        as65 ${FULL:+-D FULL} ${SMALL:+-D SMALL} -o host.o host.s &&
        ld65x -Werror -C host.cfg --entry host.main "${@:2}" -o host host.o
}

# client SOURCE [LD65X-ARGUMENT...]: runs program.main in sim65, and prints its output. That must be
# the same whether `fetch` of client.inc loads from memory or reads files.
client() {
    local define outputs=()
    for define in IN_MEMORY STREAMED; do
        as65 -I "$ROOT/tests/modules" -D $define -o client.o "$1" &&
            ld65x -t sim65 --entry program.main -o client client.o "${@:2}" || return
        outputs+=("$(sim65 -x 50000000 client; (($? < 126)) || echo ' and crashed')")
    done
    echo "${outputs[0]}"
    [[ ${outputs[0]} == "${outputs[1]}" ]] || echo "streamed: ${outputs[1]}"
}

# ring ro|rw: makes five modules of which each calls the next, and a host for them.
ring() {
    local n
    cp "$ROOT"/tests/modules/{ring*.s,mailbox.inc} . &&
        sed "s/type = ro/type = $1/" "$ROOT/tests/modules/host.cfg" >host.cfg || return
    # For lib65 to see that a ring is re-entrant, one of its library files is written by hand.
    printf '%s\n' ' .module m0 imported' ' .moduleprop type loadable' \
        ' .proc ask 8:x:hops returns:a recursive depends:m1 imported' ' .endproc' ' .endmodule' >m0.inc &&
        as65 -o lib0.o m0.inc || return
    for n in 4 3 2 1 0; do
        sed "s/THIS/m$n/; s/NEXT/m$(((n + 1) % 5))/" ring.s >m$n.s && as65 -D N=$n -o m$n.o m$n.s &&
            lib65 --interface -o m$n.inc m$n.o lib$(((n + 1) % 5)).o && as65 -o lib$n.o m$n.inc || return
    done
    ld65x --module -o m0.o65 m0.o lib1.o && ld65x --module --link m2=dynamic -o m1.o65 m1.o lib2.o &&
        ld65x --module --crunch -o m2.o65 m2.o lib3.o &&
        ld65x --module --crunch --link m4=dynamic -o m3.o65 m3.o lib4.o &&
        ld65x --module -o m4.o65 m4.o lib0.o && as65 -o host.o ring-host.s &&
        ld65x -Werror -C host.cfg --entry host.main -o host host.o lib?.o
}
