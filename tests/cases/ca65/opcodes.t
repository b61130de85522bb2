Every mnemonic is tried with every form of operand on each CPU. In both syntaxes as65 accepts just
the lines that ca65 accepts, and gives the same bytes for them.
--- opcodes.sh
mnemonics=(
    adc and asl bcc bcs beq bit bmi bne bpl brk bvc bvs clc cld cli clv cmp cpx cpy dec dex dey eor
    inc inx iny jmp jsr lda ldx ldy lsr nop ora pha php pla plp rol ror rti rts sbc sec sed sei sta
    stx sty tax tay tsx txa txs tya
    alr anc ane arr axs dcp isc jam las lax rla rra sax sha shx shy slo sre tas
    bra dea ina phx phy plx ply stz trb tsb stp wai {bbr,bbs,rmb,smb}{0..7}
)
operands=('' a '#$12' '$12' '$12,x' '$12,y' '$1234' '$1234,x' '$1234,y' '($12)' '($12,x)' '($12),y'
    '($1234)' '($1234,x)' '($1234),y' '*+5' '$12,*+5')
# Only the later ca65 gives brk an operand, and some lines depend on their address.
left_out='^brk.|^b(cc|cs|eq|mi|ne|pl|vc|vs|ra)\(?\$[0-9]+\)?$|^[rs]mb.\*'

all_lines() {
    local mnemonic operand
    for mnemonic in "${mnemonics[@]}"; do
        for operand in "${operands[@]}"; do
            [[ $mnemonic$operand =~ $left_out ]] || echo "  $mnemonic $operand"
        done
    done
}

# Prints the lines that an assembler accepts, by striking out those that it names in errors.
accepted_by() {
    all_lines | sed G >try.s # ca65 can blame the line after a faulty one
    until "$@" -o try.o try.s 2>errors; do
        sed -nE 's/^try\.s[(:]([0-9]+)[):0-9]* [Ee]rror:.*/\1d/p' errors >strike.sed
        [[ -s strike.sed ]] || { cat errors >&2 && return 1; }
        sed -i -f strike.sed try.s
    done
    grep . try.s
}

opcodes_like_ca65() {
    local syntax
    accepted_by ca65 --cpu "$1" >valid.s && ca65 --cpu "$1" -l valid.lst valid.s || return
    echo "$(wc -l <valid.s) of $(all_lines | wc -l) lines," \
        "$(awk '/^0/ && NF > 3 { print $3 }' valid.lst | sort -u | wc -l) opcodes"
    for syntax in ca65 native; do
        accepted_by as65 --syntax $syntax --cpu "$1" | diff valid.s - || return
        SYNTAX=$syntax like_ca65 --cpu "$1" valid.s || return
    done
}
$ . opcodes.sh; opcodes_like_ca65 6502
189 of 1955 lines, 151 opcodes
427 bytes agree
427 bytes agree
$ . opcodes.sh; opcodes_like_ca65 6502x
279 of 1955 lines, 221 opcodes
654 bytes agree
654 bytes agree
$ . opcodes.sh; opcodes_like_ca65 65sc02
224 of 1955 lines, 178 opcodes
497 bytes agree
497 bytes agree
$ . opcodes.sh; opcodes_like_ca65 65c02
258 of 1955 lines, 212 opcodes
579 bytes agree
579 bytes agree
