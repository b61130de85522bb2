A client is bound only to the export that its library file described, whatever the version says.
--- shop.s
        .include "program.inc"
        .module shop
        .moduleprop type loadable
        ;PROPERTY
        ;FIRST
get     .proc 8:a:n returns:a exported
        ;BODY
        .endproc
        ;SECOND
put     .proc 8:stack preserve:x exported
        .endproc
        ;LAST
        .endmodule
--- program.inc
        .module program imported
say     .proc 8:a imported
        .endproc
        .endmodule
--- main.s
        .include "client.inc"
        .include "shop.inc"
        .module program
say     .proc 8:a exported
        putchar (a)
        .endproc
main    .proc
        modload.init ($8000, $9000, $80, $100)
        fetch "shop"
        bcs @done
        shop.put (1)
        shop.get ('g')
        say (a)
@done   .endproc
        .endmodule
--- middle.s
        .include "shop.inc"
        .module middle
        .moduleprop type loadable
go      .proc exported
        shop.put (1)
        shop.get (2)
        .endproc
        .endmodule
--- chain.s
        .include "client.inc"
        .module program
say     .proc 8:a exported
        .endproc
main    .proc
        modload.init ($8000, $9000, $80, $100)
        fetch "shop"
        fetch "middle"
        .endproc
        .endmodule
--- try.sh
. "$ROOT/tests/modules/helpers.sh"
EXTRA='extra .proc exported\n .endproc'

# try BEFORE AFTER [CLIENT [LD65X-OPTION...]]: the clients know shop.s as one sed script leaves it, and
# meet it as both do.
try() {
    sed "$1" shop.s >old.s && module shop old.s && cp shop.inc known.inc && module middle middle.s &&
        sed "$2" old.s >new.s && module shop new.s && cp known.inc shop.inc &&
        client "${3:-main.s}" "${@:4}" | sed 's/ and crashed//'
}

changes() {
    for change in "s/;LAST/$EXTRA/" 's/8:a:n/8:a:other/' "s/;FIRST/$EXTRA/" "s/;SECOND/$EXTRA/" \
        '/^get/s/ exported//' 's/^get/tmp/; s/^put/get/; s/^tmp/put/' 's/^put/place/' \
        's/8:a:n/8:x/' 's/8:stack/16:stack/' 's/8:stack/& 8:y/' 's/8:stack/?:a &/' 's/8:stack/& cleanstack/' \
        's/preserve:x//' 's/returns:a/returns:x/'; do
        try "$1" "$change" "${@:2}"
    done | xargs
}
$ . ./try.sh; changes '' && changes 's/;PROPERTY/.moduleprop link dynamic/' && changes 's/;PROPERTY/.moduleprop address $c000/'
+g +g 4 4 4 4 4 4 4 4 4 4 4 4
+g +g 4 4 4 4 4 4 4 4 4 4 4 4
+g +g 4 4 4 4 4 4 4 4 4 4 4 4
$ # From one module to another.
> . ./try.sh; changes '' chain.s
++ ++ +4 +4 +4 +4 +4 +4 +4 +4 +4 +4 +4 +4
$ # From a module to the program, and to a parameter's fixed address.
> . ./try.sh; sed "s/^say/$EXTRA\n&/" main.s >moved.s; sed 's/say  *.proc 8:a/& preserve:y/' main.s >promised.s
> for client in main.s moved.s promised.s; do try 's/;BODY/program.say (a)/' '' $client; done | cut -c 1 | xargs
> try 's/8:stack/8:$300/' 's/$300/$301/'
+ 4 4
4
$ # An export that is not called may change, so long as the others keep their numbers.
> . ./try.sh; try "s/;FIRST/$EXTRA/" 's/extra .proc/other .proc 8:x/'
+g
$ # It may use less zero page than was declared, but not more. It must stay re-entrant.
> . ./try.sh; for uses in '$40-$43' '$41' '$3f-$42' '$44' '$40,$43'; do try 's/^get .*/& uses:$40-$43/' "s/uses:.*/uses:$uses/"; done | xargs
> try '' 's/^get .*/& uses:$40/'; try 's/^get .*/& uses:$40,$43/' 's/$40,/$40-/'
> try 's/^get .*/& recursive/' 's/recursive//'; try 's/^get .*/& recursive/' 's/;BODY/t .ztemp 1\n sta t/'; try '' 's/^get .*/& recursive/'
+g +g 4 4 +g
4
4
4
4
+g
$ # Zero page that the program's layout doesn't have is free to use.
> . ./try.sh; try '' 's/^get .*/& uses:$00-$01/'
+g
$ # A callback that is new is refused only where it would destroy a temporary.
> . ./try.sh; sed 's/^        putchar (a)$/kept .ztemp 1\n sta kept\n shop.put (a)\n putchar ([kept])/' main.s >holds.s
> for client in main.s holds.s; do try '' '/^put/a\ program.say (63)' $client; done; try '' '' holds.s
+?g
4
+g
$ # Or where an interrupt makes the call, as the program's temporaries were packed without it.
> . ./try.sh; sed '/shop.put/d; /shop.get/d; s/^main /tick .proc interrupt root\n shop.put (1)\n .endproc\n&/' main.s >tick.s
> for change in '' '/^put/a\ program.say (63)'; do try '' "$change" tick.s | cut -c 1; done
+
4
$ # Types must agree where both sides give them.
> . ./try.sh; typed() { try "s/8:stack/$1/" "s/$1/$2/" "${@:3}"; }
> { typed i16:stack i16:stack; typed i16:stack u8.8:stack; typed i8:stack u8:stack; typed u8:stack bcd2:stack; } | xargs
> { typed 16:stack u8.8:stack; typed u8.8:stack 16:stack; typed i16:stack u8.8:stack chain.s; } | xargs
> { try 's/8:stack/i8:stack/; s/8:a:n/u8:a:n/' 's/u8:a:n/8:a:n/'; try 's/8:a:n/u8:a:n/' 's/u8:a:n/u4.4:a:n/' chain.s; } | xargs
+g 4 4 4
+g +g +4
+g +4
