Modules that call one another in a ring are added, dropped, fetched and discarded at random, under
interrupts, and lie where a model says. With verify, no damaged file loads.
$ . "$ROOT/tests/modules/helpers.sh"
> { ring ro && module-tests sequences ro 1 12 && ring rw && module-tests sequences rw 13 12; } |
>     awk '$1 > 5 { $1 = "many" } { print }' | sort -u
many answers to handlers
many damaged files
many discards
many fetches
many loads
$ # The loader would take a handler that enables interrupts for the main program.
> sed '/^irq /a\ cli' ring-host.s >open.s && as65 -o open.o open.s &&
>     ld65x -C host.cfg --entry host.main -o open open.o lib?.o 2>&1 | grep -o 'error.*'
error: a handler calls 'm0.ask' after a cli, so modload.on_demand would take it for the main program
[1]
