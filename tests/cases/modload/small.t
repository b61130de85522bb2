A program that reads no stream gets the small loader, whose steps are joined in another way. It meets
random modules, damaged ones, and an interrupt before each instruction.
$ . "$ROOT/tests/modules/helpers.sh" && SMALL=1 host ro && readelf -sW host.elf | grep -o '__modload_small'
__modload_small
$ module-tests random 201 10 | sed -n 1p
10 modules agree in 40 loads
$ module-tests damage | wc -l
11
$ . "$ROOT/tests/modules/helpers.sh"
> for variant in ro rw; do
>     SMALL=1 host $variant && module-tests interrupts $variant | awk '{ print ($1 > 1000 && $7 > 1000 ? "both outcomes" : $0) }'
> done
both outcomes
both outcomes
