# Functions for the test cases.

# Prints a file's bytes in hexadecimal, 16 to a line.
hex() {
    od -An -v -tx1 "$1" | sed 's/^ //'
}

# build [LD65X-OPTION...] SOURCE.s...: assembles each source and links them all into `out`.
build() {
    local argument arguments=()
    for argument; do
        if [[ $argument == *.s ]]; then
            as65 -o "${argument%.s}.o" "$argument" || return
            argument=${argument%.s}.o
        fi
        arguments+=("$argument")
    done
    ld65x -o out "${arguments[@]}"
}

# Builds for sim65, runs the program, and prints its output and its exit code.
run() {
    build -t sim65 "$@" || return
    sim65 -x 50000000 out
    echo "exit $?"
}

# nes_memory FRAMES [OPTION...] RANGE...: runs the NES program `out`, and prints that memory.
nes_memory() {
    local argument arguments=(--frames "$1")
    for argument in "${@:2}"; do
        if [[ $argument == -* ]]; then arguments+=("$argument"); else arguments+=(--peek "$argument"); fi
    done
    run65 "${arguments[@]}" out 2>&1 | sed '/jumps to itself$/d'
}

# nes_stack FRAMES: prints the most bytes that `out` has on the stack after its first txs.
nes_stack() {
    local lowest
    lowest=$(run65 --frames "$1" --trace out | sed '1,/ txs /d' | grep -o ' S=..' | sort -u | sed -n 1p) &&
        echo $((255 - 0x${lowest#*=}))
}

# Queries the map of `out` with jq.
map() {
    map65 --json out.elf | jq -cr "$1"
}

# like_ca65 [ASSEMBLER-OPTION...] SOURCE.s... [-- LINKER-OPTION...]: builds with ca65 and ld65 in
# theirs/, and with as65 and ld65x in ours/, and demands the same files from both. The layout is
# layout.cfg if the case has one. $SYNTAX overrides the syntax that as65 is given.
like_ca65() {
    local options=() sources=() layout=$ROOT/tests/cases/ca65/plain.cfg source size
    while (($#)) && [[ $1 != -- ]]; do
        if [[ $1 == *.s ]]; then sources+=("$1"); else options+=("$1"); fi
        shift
    done
    [[ -f layout.cfg ]] && layout=$PWD/layout.cfg
    rm -rf theirs ours && mkdir theirs ours || return
    for source in "${sources[@]}"; do
        quietly ca65 "${options[@]}" -o "theirs/${source%.s}.o" "$source" || return
        quietly as65 --syntax "${SYNTAX:-ca65}" "${options[@]}" -o "ours/${source%.s}.o" "$source" ||
            return
    done
    (cd theirs && quietly ld65 -C "$layout" -o out "${@:2}" "${sources[@]/%.s/.o}") || return
    (cd ours && quietly ld65x -C "$layout" -o out "${@:2}" "${sources[@]/%.s/.o}") || return
    rm -f {theirs,ours}/*.{o,elf}
    diff <(cd theirs && dump_files) <(cd ours && dump_files) | head -n 20 || return
    size=$(cat ours/* | wc -c)
    ((size > 0)) && echo "$size bytes agree"
}

# Prints each file of this folder under its name, with offsets.
dump_files() {
    local file
    for file in *; do
        echo "$file"
        od -Ax -v -tx1 "$file"
    done
}

# Runs a command, and shows what it printed only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) || { echo "$1 failed: $output" && false; }
}

# refused_like_ca65 LINE...: ca65 or ld65 must refuse this source, and as65 or ld65x too. Prints
# the line that our first error names.
refused_like_ca65() {
    local layout=$ROOT/tests/cases/ca65/plain.cfg
    printf '%s\n' "$@" >bad.s
    if { ca65 -o bad.o bad.s && ld65 -C "$layout" -o out bad.o; } &>/dev/null; then
        echo "ca65 accepts this"
        return 1
    fi
    { as65 --syntax ca65 -o bad.o bad.s && ld65x -C "$layout" -o out bad.o; } 2>bad.log
    (($? == 1)) && grep -m 1 ' error: ' bad.log | cut -d : -f 1,2
}

# complaints [-k WORD]... COMMAND...: runs the command, and prints the place and kind of each error
# and warning, without its wording. Each WORD must occur in what the command printed.
complaints() {
    local words=() word output status
    while [[ $1 == -k ]]; do
        words+=("$2")
        shift 2
    done
    output=$("$@" 2>&1)
    status=$?
    sed -nE 's/^([^ :]+(:[0-9]+)?)(:[0-9]+)?: (error|warning): .*/\1: \4/p' <<<"$output"
    for word in "${words[@]}"; do
        grep -qF -- "$word" <<<"$output" || printf 'no "%s" in:\n%s\n' "$word" "$output"
    done
    return $status
}

# build_lines LINE...: builds these lines, as main.s, for the address $1000 and prints the bytes.
build_lines() {
    printf '%s\n' "$@" >main.s
    build -S 0x1000 main.s && hex out
}

# shares A B: says whether two temporaries of `out` have a byte in common.
shares() {
    map ".units[] | select(.name == \"$1\") | .shares_with | any(. == \"$2\")" | grep .
}

# Prints the first line of each error and warning on standard input, without its column.
headlines() {
    sed -nE 's/^([^ ]+:[0-9]+)(:[0-9]+)?: (error|warning)/\1: \3/p' | sed -E 's/^([^:]+:[0-9]+):[0-9]+/\1/'
}

# core_run [CPU65-OPTION...] -- LINE...: builds the lines with ca65 and ld65 for $0200, and runs them
# on the test core. They end at `exit`, or after the last.
core_run() {
    local options=()
    while [[ $1 != -- ]]; do
        options+=("$1")
        shift
    done
    printf '%s\n' 'exit = $fff9' '.org $200' "${@:2}" 'jmp exit' >core.s
    ca65 -o core.o core.s && ld65 -t none -o core.bin core.o &&
        cpu65 --raw 0x200 -x 1000000 "${options[@]}" core.bin
}

# c64_run FILE [--OPTION=VALUE...] [LINE...]: runs the program under the Open ROMs, types the lines
# whenever keys are taken, and prints the screen.
c64_run() {
    local argument options=() typed=
    for argument in "${@:2}"; do
        argument=${argument//\"/\\\"}
        if [[ $argument == --* ]]; then options+=("$argument"); else typed+="${argument,,}\\n"; fi
    done
    run65 --machine c64 --rom /usr/share/open-roms/C64 -x 60000000 --screen \
        --input <(echo "0 \"$typed\"") "${options[@]}" "$1" 2>&1 | sed '/jumps to itself$/d'
}

# dos_run atari|apple2 FILE [RANGE...]: runs the program, and prints these parts of memory. It must
# leave the system's memory as it found it, and all of zero page that the system does not work in.
dos_run() {
    local kept=(0x80-0xff 0x700-0x1cfb 0x9c20-0xbfff) ranges=("${@:3}") before after
    [[ $1 == apple2 ]] && kept=(0-0x1e 0x50-0xff 0x9600-0xbfff)
    run65 --machine "$1" -x 50000000 "${ranges[@]/#/--peek=}" "$2" || return
    before=$(run65 --machine "$1" -x 1 "${kept[@]/#/--peek=}" "$2" 2>/dev/null)
    after=$(run65 --machine "$1" --no-check "${kept[@]/#/--peek=}" "$2" | grep -E '^[0-9A-F]{4}:')
    [[ $before == "$after" ]] && return
    diff <(echo "$before") <(echo "$after") | sed -nE 's/^> (....):.*/the row of $\1 was not given back/p'
    false
}

# run_showing [LD65X-OPTION...] SOURCE.s...: like `run`, with the procs of tests/cases/specs/show.s.
# Prints what they showed, and demands the same of the program linked with -Os.
run_showing() {
    local fast small
    cp "$ROOT/tests/cases/specs/show.s" . && build -t sim65 "$@" show.s || return
    fast=$(sim65 -x 5000000 out)
    ld65x -o small -t sim65 -Os "${@/%.s/.o}" show.o 2>/dev/null || return
    small=$(sim65 -x 5000000 small)
    [[ $fast == "$small" ]] || echo "with -Os:$small"
    echo "${fast# }"
}

# write_module NAME [LD65X-ARGUMENT...]: makes NAME.o65 and NAME.inc of NAME.s.
write_module() {
    as65 -o "$1.o" "$1.s" && ld65x --module -o "$1.o65" "$1.o" "${@:2}" &&
        lib65 --interface -o "$1.inc" "$1.o"
}

# bytes_at ADDRESS COUNT: prints bytes of `out`, which is a sim65 program.
bytes_at() {
    od -An -v -tx1 -j $(($1 - 0x200 + 12)) -N "$2" out | xargs
}

# Prints what a debug file says, with no ids, in sorted lines.
debug_meaning() {
    awk -f "$ROOT/tests/debug_meaning.awk" "$1" | LC_ALL=C sort -u
}

# debug_like_ld65 ARGUMENT...: links with ld65 in theirs/ and with ld65x in ours/, and prints how
# the labels, both maps and the meaning of the debug files differ.
debug_like_ld65() {
    local side linker=ld65 file
    for side in theirs ours; do
        (cd $side && quietly $linker -o out -m short.map -Ln labels --dbgfile debug "$@" &&
            quietly $linker -o out -vm -m long.map "$@" && debug_meaning debug >meaning) || return
        linker=$BUILD/compat/ld65
    done
    for file in labels short.map long.map meaning; do
        diff {theirs,ours}/$file | grep '^[<>]'
    done
    echo "$(wc -l <ours/labels) labels, $(wc -l <ours/long.map) lines of map, $(wc -l <ours/meaning) facts"
}

# idiom NAME [CPU65-OPTION...]: NAME.s, between the parts of tests/cases/ca65-idioms/harness.inc,
# must build as with cc65 and without a warning. With temporaries it must then show the same bytes
# when it runs. Prints those bytes.
idiom() {
    local plain shared
    cp "$ROOT"/tests/cases/ca65-idioms/{*.inc,layout.cfg} . || return
    printf '%s\n' '.include "harness.inc"' ".include \"$1.s\"" .code define_show >whole.s
    like_ca65 whole.s | grep -v 'bytes agree$'
    as65 --syntax ca65 -o plain.o whole.s && ld65x -C layout.cfg -o plain plain.o &&
        as65 --syntax ca65 -D SHARED -o shared.o whole.s &&
        ld65x -C layout.cfg -Wno-address-taken -o out shared.o || return
    local runner=(run65 --machine sim65 --load 0x200 --peek 0x2000-0x200f)
    [[ ${2---no-check} == --no-check ]] || runner=(cpu65 --raw 0x200 --dump 0x2000-0x200f)
    runner+=("${@:2}")
    plain=$("${runner[@]}" -x 1000000 plain)
    shared=$("${runner[@]}" -x 1000000 out)
    [[ $plain == "$shared" ]] || echo "with temporaries: $shared"
    cut -d : -f 2 <<<"$plain" | sed -E 's/^ //; s/( FF)+$//'
}

# addresses NAME...: says how many different addresses these labels of `out` have.
addresses() {
    local count
    count=$(nm out.elf | awk -v names=" $* " 'index(names, " " $3 " ") { print $1 }' | sort -u | wc -l)
    ((count == 1)) && echo "1 address" || echo "$count addresses"
}

# presence NAME...: prints the phases that bring in each of these units of `out`, or why none does.
presence() {
    local name
    for name; do
        map ".units[] | select(.name == \"$name\") |
            \"$name: \" + (.resident_because // (.phases | join(\" \")))"
    done
}

# play_in_fceux SCRIPT.lua ROM: runs that script of tests/cases/docs, and prints its report.
play_in_fceux() (
    rm -f report && cp "$ROOT/tests/cases/docs/"{play.lua,"$1"} . && unset "${!XDG_@}" &&
        HOME=$PWD XDG_RUNTIME_DIR=$PWD SDL_AUDIODRIVER=dummy quietly xvfb-run -a \
            timeout 200 /usr/games/fceux --sound 0 --loadlua "$PWD/$1" "$2" && cat report
)

# in_editor STEP...: takes these steps in Neovim, with lsp65. tests/lsp/user.lua lists them.
in_editor() {
    STEPS=$(printf '%s\n' "$@") HOME=$PWD/../home nvim --headless --clean -n -c "luafile $ROOT/tests/lsp/user.lua"
}
