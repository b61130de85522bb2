The full loader does all that the small one does: with random modules, damaged ones, and an interrupt
before each instruction.
$ . "$ROOT/tests/modules/helpers.sh" && FULL=1 host ro && module-tests random 101 10 | head -n 1
10 modules agree in 40 loads
$ module-tests damage | wc -l
11
$ . "$ROOT/tests/modules/helpers.sh"
> for variant in ro rw; do
>     FULL=1 host $variant && module-tests interrupts $variant | awk '{ print ($1 > 1000 && $7 > 1000 ? "both outcomes" : $0) }'
> done
both outcomes
both outcomes
