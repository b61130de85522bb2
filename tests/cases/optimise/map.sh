# Functions for the cases about the map of an optimised program.

# link_c CC65-OPTIONS SOURCE.c... [-- LINKER-OPTION...]: builds `out` with -O.
link_c() {
    local options=$1 objects=()
    for ((; $# > 1; )); do
        shift
        [[ $1 == -- ]] && break
        objects+=("$(basename "${1%.c}").o")
        quietly cc65 -t sim6502 $options -o "${objects[-1]%.o}.s" "$1" &&
            "$BUILD/compat/ca65" "${objects[-1]%.o}.s" || return
    done
    relink "${@:2}" "${objects[@]}"
}

relink() {
    "$BUILD/compat/ld65" -O -t sim6502 -o out "$@" sim6502.lib
}

# name_locals SOURCE.s FUNCTION NAME...: adds the .dbg lines that name its static locals, which cc65
# 2.19 does not write. The names are those of the one with a first value, and then of the others.
name_locals() {
    local source=$1 function=$2 label
    shift 2
    for label in $(awk -v f="_$function:" '$1 == ".proc" { own = $2 == f }
        own && /^L....:$/ { label = substr($1, 1, 5); next }
        label && $1 == ".byte" { print label } label && $1 == ".res" { rest = rest " " label }
        { label = "" } END { print rest }' "$source"); do
        sed -i "/func, \"$function\"/a .dbg sym, \"$1\", \"00\", static, \"$label\"" "$source"
        shift
    done
}

# Prints how the files `labels`, `debug` and `map` differ from the listing, and the listing from the
# image. Then it says which of them had something to compare.
check_against_listing() {
    map65 --listing out.elf >listing && od -An -v -tx1 -w1 -j12 out >image &&
        awk -f "$ROOT/tests/cases/optimise/map.awk" image listing labels map debug
}
