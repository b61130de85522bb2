Each example has tests, which `make check` runs, and which pass with no message.
$ for example in "$ROOT"/examples/*/; do
>     name=$(basename "$example") && cp -r "$example" $name && make -s -C $name check >tap &&
>         ! grep -v '^ok \|^1\.\.' tap && echo $name $(grep -c ^ok tap) || exit
> done
bricks 3
c64 3
canyon 3
digits 3
levels 2
mixed 2
plugins 3
snake 3
