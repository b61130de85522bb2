In every example, make assembles a source again when a file that it includes has changed.
--- check.sh
# Prints the objects that make would assemble if this file had changed.
reassembled() {
    make -n -W "$1" | sed -nE 's/^as65 .* -o ([^ ]+) .*/\1/p'
}

# Each source first gets an include of its own, which no Makefile can know of but from --create-dep.
check_example() {
    local source file objects object
    for source in $(find . -name '*.s'); do
        touch "${source%.s}-probe.inc"
        echo ".include \"$(basename "$source" .s)-probe.inc\"" >>"$source"
    done
    make >/dev/null && make -q || return
    for source in $(find . -name '*.s' -printf '%P\n'); do
        objects=$(make -n -W "$source" | sed -nE "s|^as65 .* -o ([^ ]+) $source\$|\1|p")
        [[ $objects ]] || echo "nothing is made of $source"
        for file in $(sed -nE 's/^[^;]*\.(include|incbin) +"([^"]+)".*/\2/p' "$source"); do
            file=$(realpath --relative-to=. "$(dirname "$source")/$file")
            [[ -f $file ]] || continue # one of as65's own
            for object in $objects; do
                grep -qxF "$object" <<<"$(reassembled "$file")" || echo "$object ignores $file"
            done
        done
    done
}
$ . ./check.sh && for example in "$ROOT"/examples/*/; do
>     cp -r "$example" . && (cd "$(basename "$example")" && make -s clean && check_example) &&
>         basename "$example"
> done
bricks
c64
canyon
digits
levels
mixed
plugins
snake
$ # With real times too. Only what uses the include is assembled, and one that is gone is not missed.
> cd levels && touch -d '1 hour ago' * && touch main-probe.inc && make | grep -o '^[a-z][^ ]*' | xargs &&
>     sed -i '/probe/d' main.s && rm main-probe.inc && make >/dev/null && make -q
as65 ld65x rm cc1541
