# What `run` and `reduce` share.
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
. "$here/../common.sh"
CSMITH_CACHE=$(realpath -m "${CSMITH_CACHE:-$BUILD/csmith}")
RIGHT=65 # The exit status, from csmith.h.
CYCLES=50000000

# Sets the array $flags for a seed. Levels, CPUs and inlining are taken in turn, unless $FLAGS is set.
choose_flags() {
    local levels=(-O0 -O2 -Os) cpus=(6502 65c02) calls=('' -DKEEP_CALLS)
    read -ra flags <<<"${FLAGS:-${levels[$1 % 3]} --cpu ${cpus[$1 % 2]} ${calls[$1 / 6 % 2]}}"
}
