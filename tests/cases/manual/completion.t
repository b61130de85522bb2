Bash completion offers every option, warning, target and feature, and the files that suit.
--- offers.sh
. "$ROOT/tests/cases/manual/names.sh"
. "$ROOT/packaging/completion.bash"

# offers WORD...: the completions of the last word. As in bash, an '=' is a word of its own.
offers() {
    local COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)) COMPREPLY function
    function=$(complete -p "${1##*/}" | cut -d ' ' -f 3)
    "$function" "$1"
    printf '%s\n' "${COMPREPLY[@]}" | sort
}
--- main.s
--- main.o
--- main file.o
--- main.cfg
--- main.elf
--- maps/empty
$ # coverage.t holds --help to the source.
> . ./offers.sh && for program in $PROGRAMS; do
>     diff <(offers $program --) <(long_options $program | grep -Fxf <($program --help | grep -o -- '--[a-z0-9-]*') | sort)
> done
$ . ./offers.sh && for program in as65 ld65x; do
>     diff <(offers $program -Wno-) <(warnings $program | sed 's/^/-Wno-/' | sort)
>     diff <(offers $program -t '') <(targets $program)
> done
$ . ./offers.sh && diff <(offers cc65x -Wno-) <(warnings cc65x | sed 's/^/-Wno-/' | sort) &&
>     diff <(offers cc65x -t '') <(targets ld65x)
$ . ./offers.sh && diff <(offers as65 --feature '') <(features)
$ # After an option that needs an argument, it does not offer options. lsp65 has no such option.
> . ./offers.sh && for program in ${PROGRAMS/lsp65/}; do
>     for option in $(strings_after '\{(?="[a-z-]+", required_argument)|\{(?="--[a-z-]+", FORM_ARGUMENT)' $program); do
>         offers $program --${option#--} --hel | sed -n "s/^--help/$program --$option/p"
>     done
> done
$ . ./offers.sh && for cpu in $(offers as65 --cpu ''); do as65 --cpu $cpu -o cpu.o main.s && echo $cpu; done | xargs
4510 45gs02 6502 6502dtv 6502x 65816 65c02 65ce02 65sc02 huc6280 m740 none sweet16 w65c02
$ . ./offers.sh && for words in 'as65 --sy' 'as65 --syntax = c' 'as65 --syntax =' 'ld65x -We' 'ld65x -Wno-st' \
>     'ld65x --link gfx = d' 'ld65x --link = gfx =' 'ld65x -D top =' 'lib65 r' \
>     'ld65x --diagnostics-format =' "$BUILD/bin/map65 --j"; do
>     echo "${words##*/}:" $(offers $words)
> done
as65 --sy: --syntax
as65 --syntax = c: ca65
as65 --syntax =: ca65 native
ld65x -We: -Werror
ld65x -Wno-st: -Wno-stack-balance -Wno-stack-depth
ld65x --link gfx = d: direct dynamic
ld65x --link = gfx =: direct dynamic table
ld65x -D top =:
lib65 r: r rcs
ld65x --diagnostics-format =: json text
map65 --j: --json
$ . ./offers.sh && for words in as65 'as65 -I' ld65x 'ld65x -C' 'lib65 r' map65; do
>     echo "$words: $(offers $words ma | paste -sd ,)"
> done && offers ld65x 'main\ '
as65: main.s,maps
as65 -I: maps
ld65x: main file.o,main.o,maps
ld65x -C: main.cfg,maps
lib65 r: main file.o,main.o,maps
map65: main file.o,main.elf,main.o,maps
main file.o
$ . ./offers.sh && offers ld65x --dump-after = pl | xargs
place place-bound place-promoted plan
