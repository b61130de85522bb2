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
