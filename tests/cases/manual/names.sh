# The names that the programs know, one a line, read from the tables in their source.

PROGRAMS='as65 cc65x ld65x lib65 lsp65 map65 run65'

# strings_after PATTERN PATH...: each string in the C there that comes right after the pattern.
# It fails if there is none, as when a table has changed its form.
strings_after() {
    (cd "$ROOT" && grep -rhoP --include='*.[ch]' "(?:$1)\"\K[^\"]+(?=\")" "${@:2}" | sort -u | grep .) ||
        { echo "no names after $1 in ${*:2}" >&2 && false; }
}

# cc65x reads gcc's kind of options, by a table of its own.
gcc_options() {
    strings_after '\{(?="-[^"]+", FORM_)' cc65x | sed -E 's/^(-W).*/\1/; s/=$//' | sort -u
}

long_options() {
    [[ $1 == cc65x ]] && gcc_options | grep '^--' && return
    strings_after '\{(?="[a-z0-9-]+", (no|required|optional)_argument)' "$1" | sed 's/^/--/'
}

# getopt's letters, and the options of two letters that are compared by hand.
short_options() {
    [[ $1 == cc65x ]] && gcc_options | grep -v '^--' && return
    strings_after 'read_option\(argc, argv, ' "$1" | grep -o '[^-:+]' | sed 's/^/-/'
    grep -rhoP --include='*.c' 'strcmp\([^,]+, "\K-[A-Za-z]{2}(?=")' "$ROOT/$1" || true
}

options() {
    long_options "$1" && short_options "$1"
}

# With the functions and operators that begin with a dot.
directives() {
    strings_after '[{(](?="\.[a-z][a-z0-9]*", )' as65 --exclude=options.c
}

# With the attributes of sections, and the places of parameters.
specs() {
    strings_after '^ +\{(?="\w)|accept_(word|spec|attribute)\(as, (specs, )?' \
        as65/code/{specs,sections,parameters}.c
}

# Every word that some directive takes as an operand.
keywords() {
    strings_after '(accept_word|spelled)\(as, (\w+, )?(?="\w)' as65
}

properties() {
    strings_after '\[PROPERTY_\w+\] = \{' common/modules.c
}

features() {
    strings_after '\{(?="\w+", FEATURE_)' as65
}

targets() {
    strings_after '^    \{' "$(cd "$ROOT" && grep -rl 'Target TARGETS\[' "${1/as65/common}")"
}

mnemonics() {
    sed -n '/define MNEMONICS/,/^$/p' "$ROOT/common/instructions.h" | grep -oP ' X\(\K\w+' | tr A-Z a-z
    strings_after 'LONG_BRANCH\(|\{(?="\w+", TOKEN_NAME)' as65
}

# Those that the program can give.
warnings() {
    local enumerator
    for enumerator in $(grep -rhow 'WARN_[A-Z_]*' "$ROOT/$1" | sort -u); do
        strings_after "X\($enumerator, " common/warnings.h
    done
}

# lacking WHAT FILE: complains of each name on standard input that is not a line of the file.
lacking() {
    grep -vxFf "$2" | sed "s/^/$1 lacks /"
    return 0
}
