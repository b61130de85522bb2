# What the scripts of this folder share. $BIN is the folder of cc65x and run65.
export LC_ALL=C
top=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
BUILD=$(realpath -m "${BUILD:-$top/build}")
BIN=$(realpath -m "${BIN:-$BUILD/bin}")
export AVR_RUN=${AVR_RUN:-$BUILD/tests/avr-run}
export AVR_CC='avr-gcc -mmcu=atmega1284p -funsigned-char'

die() {
    echo "${0##*/}: $*" >&2
    exit 2
}

# Makes the folder $work, which lasts as long as the script.
make_work_folder() {
    work=$(mktemp -d)
    trap 'rm -rf "$work"' EXIT
}

# judge STATUS CYCLES ARGUMENT...: builds a program with these arguments of cc65x, and runs it under
# run65's checks. It must exit with STATUS within CYCLES, and run65 must have nothing to say.
# Sets $verdict to pass, refused, CRASH (of the compiler) or WRONG, and $why to a line of detail.
judge() {
    local expected=$1 cycles=$2 status=0
    shift 2
    why=
    timeout 120 "$BIN/cc65x" -t sim65 -w -o "$work/p" "$@" >"$work/log" 2>&1 || status=$?
    if ((status)); then
        why=$(grep -m1 -i 'error' "$work/log" || head -1 "$work/log")
        if ((status == 1)); then verdict=refused; else verdict=CRASH why="exit $status $why"; fi
        return 0
    fi
    "$BIN/run65" -x "$cycles" "$work/p.elf" </dev/null >/dev/null 2>"$work/log" || status=$?
    read -r why <"$work/log" || true
    verdict=pass
    [[ $status == "$expected" && -z $why ]] || verdict=WRONG why="exit $status $why"
}
