# Bash completion for the programs of chain65. It works with or without bash-completion.
# The helpers read `program`, `current` and `previous`, which _chain65 sets.

_chain65_offer() {
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -W "$*" -- "$current")
}

# Offers folders, and the files whose names match one of the patterns.
_chain65_offer_paths() {
    local path pattern typed=${current#[\"\']}
    compopt -o filenames 2>/dev/null
    while IFS= read -r path; do
        [[ -d ${path/#\~\//$HOME/} ]] && COMPREPLY+=("$path") && continue
        for pattern; do
            # shellcheck disable=SC2053
            [[ $path == $pattern ]] && COMPREPLY+=("$path") && break
        done
    done < <(compgen -f -- "${typed//\\/}")
}

# Offers the options that --help lists, and -Wno- with each of the warnings given.
_chain65_offer_options() {
    local options
    options=$("$program" --help 2>/dev/null |
        grep -oE -- ' --?[A-Za-z][A-Za-z0-9-]*' | grep -vxF ' -Wno-NAME' | sort -u)
    case $current in
    -W*) _chain65_offer "$options" "${@/#/-Wno-}" ;;
    *) _chain65_offer "$options" ;;
    esac
}

_chain65_as65() {
    case $previous in
    -D | --list-bytes | --pagelength) ;;
    -I | --include-dir | --bin-include-dir) _chain65_offer_paths ;;
    -o | -l | --listing | --create-dep | --create-full-dep) _chain65_offer_paths '*' ;;
    --cpu) _chain65_offer 6502 6502x 65sc02 65c02 w65c02 65816 6502dtv huc6280 m740 65ce02 4510 \
        45gs02 sweet16 none ;;
    --syntax) _chain65_offer native ca65 ;;
    -mm | --memory-model) _chain65_offer near far ;;
    --color) _chain65_offer on off auto ;;
    -t | --target)
        _chain65_offer raw none apple2 apple2enh atari atari2600 atari5200 atarixl atmos bbc c128 \
            c16 c64 c64-crt c65 cbm510 cbm610 creativision cx16 gamate geos geos-apple geos-cbm \
            lunix lynx nes osic1p pce pet plus4 sim65 sim6502 sim65c02 supervision telestrat vic20 \
            atari-xegs c64-easyflash c64-magicdesk nes-mmc1 nes-mmc3 nes-uxrom \
            agat atari7800 kim1 mega65 rp6502 sym1
        ;;
    --feature)
        _chain65_offer addrsize at_in_identifiers bracket_as_indirect c_comments \
            dollar_in_identifiers dollar_is_pc force_range labels_without_colons \
            leading_dot_in_identifiers line_continuations long_jsr_jmp_rts loose_char_term loose_string_term \
            missing_char_term org_per_seg pc_assignment string_escapes ubiquitous_idents \
            underline_in_numbers
        ;;
    *)
        if [[ $current == -* ]]; then
            _chain65_offer_options align-waste allow-comment unused-label user
        else
            _chain65_offer_paths '*.[sS]' '*.asm' '*.inc' '*.a65' '*.s65'
        fi
        ;;
    esac
}

_chain65_cc65x() {
    case $previous in
    -D | -U | -l | -u | -MT | -MQ) ;;
    -I | -iquote | -isystem | -idirafter | -L) _chain65_offer_paths ;;
    -o | -MF) _chain65_offer_paths '*' ;;
    -include | -imacros) _chain65_offer_paths '*.h' ;;
    -C | --config) _chain65_offer_paths '*.cfg' ;;
    -x) _chain65_offer c cpp-output assembler none ;;
    --cpu) _chain65_offer 6502 6502x 65sc02 65c02 ;;
    -t | --target) _chain65_ld65x ;;
    *)
        if [[ $current == -* ]]; then
            _chain65_offer_options array-bounds attributes compare-distinct-pointer-types \
                discarded-qualifiers type-limits \
                div-by-zero excess-initializers format implicit-function-declaration implicit-int \
                incompatible-pointer-types int-conversion multichar overflow parentheses \
                pointer-sign return-local-addr return-type shift-count-negative \
                shift-count-overflow uninitialized unknown-escape-sequence unknown-pragmas \
                unused-function unused-label unused-parameter unused-value unused-variable
        else
            _chain65_offer_paths '*.[cisS]' '*.asm' '*.o' '*.a' '*.lib'
        fi
        ;;
    esac
}

_chain65_ld65x() {
    case $previous in
    -S | --start-addr | -D | --define | -u | --force-import | -l | --library) ;;
    --entry | --link | --module-id | --scratch) ;;
    -L | --lib-path | --obj-path | --cfg-path) _chain65_offer_paths ;;
    -o | --output | -m | --mapfile | -Ln | --dbgfile | --lib | --obj) _chain65_offer_paths '*' ;;
    -C | --config) _chain65_offer_paths '*.cfg' ;;
    --profile) _chain65_offer_paths '*' ;;
    -t | --target)
        _chain65_offer raw sim65 c64 c64-crt c64-magicdesk c64-easyflash nes nes-uxrom nes-mmc1 \
            nes-mmc3 atari atari-xegs apple2
        ;;
    --dump-after) _chain65_offer help "$("$program" --dump-after=help 2>/dev/null | cut -d ' ' -f 1)" ;;
    --phases | --phases=) _chain65_offer packed disk ;;
    --debug-c) _chain65_offer verify ;;
    --color | --color=) _chain65_offer on off auto ;;
    --link=) _chain65_offer direct table dynamic ;;
    *)
        if [[ $current == -* ]]; then
            _chain65_offer_options address-size address-taken align-waste checked-cycles clobbered character-rom cross-bank foreign-file \
                declaration-mismatch discarded-data dropped-segment empty-program entry-not-first fall-through \
                indirect-jump missing-segment no-loader numeric-address rom-store \
                segment-alignment stack-depth uninitialized user \
                carry-unset interrupt-register interrupt-scratch missing-hash never-read never-written \
                register-clobbered runs-into-data scratch-clobbered stack-balance torn-word
        else
            _chain65_offer_paths '*.o' '*.a' '*.lib'
        fi
        ;;
    esac
}

_chain65_lib65() {
    if [[ $previous == -o || $previous == --output ]]; then
        _chain65_offer_paths '*'
    elif [[ $previous == --prefix ]]; then
        return
    elif [[ $current == -* ]]; then
        _chain65_offer_options
    elif ((COMP_CWORD == 1)); then
        _chain65_offer r rcs q m d t tv p x s
    else
        _chain65_offer_paths '*.o' '*.a' '*.lib'
    fi
}

_chain65_map65() {
    case $previous in
    --adopt | --contract | --why) ;;
    --profile) _chain65_offer_paths '*' ;;
    --labels) _chain65_offer vice mesen fceux ;;
    *)
        if [[ $current == -* ]]; then
            _chain65_offer_options
        else
            _chain65_offer_paths '*.elf' '*.o' '*.o65'
        fi
        ;;
    esac
}

_chain65_lsp65() {
    _chain65_offer_options
}

_chain65_run65() {
    case $previous in
    --load | --start | -x | --max-cycles | --frames | --peek) ;;
    --input | --profile | --coverage) _chain65_offer_paths '*' ;;
    --rom) _chain65_offer_paths ;;
    --machine) _chain65_offer bare sim65 nes c64 atari apple2 ;;
    --cpu) _chain65_offer 6502 6502x 65sc02 65c02 ;;
    *)
        if [[ $current == -* ]]; then
            _chain65_offer_options
        else
            _chain65_offer_paths '*'
        fi
        ;;
    esac
}

# Bash makes a word of each '='. This steps back over it to the option, which is `--cpu` for
# `--cpu=6`, and `--link=` for the mode in `--link gfx=t`.
_chain65_find_option() {
    local at=$((COMP_CWORD - 1))
    if [[ $current == = ]]; then
        current=''
    elif [[ $previous == = ]]; then
        at=$((at - 1))
    else
        return
    fi
    previous=${COMP_WORDS[at]}
    [[ $previous == -* ]] && return
    [[ ${COMP_WORDS[at - 1]} == = ]] && at=$((at - 1))
    previous=${COMP_WORDS[at - 1]}
    [[ $previous == --link ]] && previous=--link=
}

_chain65() {
    local program=${1/#\~\//$HOME/}
    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
    COMPREPLY=()
    _chain65_find_option
    if [[ $previous == --diagnostics-format ]]; then
        _chain65_offer text json
    else
        "_chain65_${program##*/}"
    fi
}

complete -F _chain65 as65 cc65x ld65x lib65 lsp65 map65 run65
