The other CPUs. For those that ca65 2.19 has, every line that as65 accepts gives ca65's bytes, and
the lines cover all of the CPU's opcodes. The bytes for the rest are from their data sheets.
--- all.sh
mnemonics=(
    adc and asl bit brk clc cld cli clv cmp cpx cpy dec dex dey eor inc inx iny jmp jsr lda ldx ldy lsr
    nop ora pha php pla plp rol ror rti rts sbc sec sed sei sta stx sty tax tay tsx txa txs tya
    dea ina phx phy plx ply stz trb tsb stp wai {rmb,smb}{0..7}
    cpa jml jsl pea pei phb phd phk plb pld rep rtl sep swa tad tas tcd tcs tda tdc tsa tsc txy tyx xba xce
    cla clx cly csh csl sax say set st0 st1 st2 sxy tam tma {tam,tma}{0..7}
    asr asw cle cpz dew dez eom inw inz ldz map neg phw phz plz row rtn see tab taz tba tsy tys tza
)
operands=('' a '#$10' '$12' '$12,x' '$12,y' '$1234' '$1234,x' '$1234,y' '$123456' '$123456,x' '($12)'
    '($12,x)' '($12),y' '($12),z' '($1234)' '($1234,x)' '[$12]' '[$12],y' '[$1234]' '$12,s' '($12,s),y')

all_lines() {
    for mnemonic in "${mnemonics[@]}"; do printf "  $mnemonic %s\n" "${operands[@]}"; done | grep -v 'brk .'
    printf '  %s *+5\n' b{cc,cs,eq,mi,ne,pl,vc,vs,ra,rl,sr} per lb{cc,cs,eq,mi,ne,pl,vc,vs,ra}
    printf '  %s $12,*+5\n' bb{r,s}{0..7}
    printf '  %s\n' mv{n,p}' '{'#1,#2','$10000,$20000'} {tai,tdd,tia,tii,tin}' 1,2,3' \
        'tst #1,$'{12,1234}{,',x'} 'cop 1' 'wdm 1' 'phw #$1234'
}

covers() {
    all_lines >all.s
    until as65 --syntax ca65 --cpu "$1" all.s 2>errors; do
        sed -nE 's/^all\.s:([0-9]+):[0-9]*: error:.*/\1d/p' errors | sed -i -f - all.s
    done
    ca65 --cpu "$1" -l all.lst all.s && awk '/^0/ && NF > 3 { print $3 }' all.lst | sort -u | wc -l &&
        like_ca65 --cpu "$1" all.s && SYNTAX=native like_ca65 --cpu "$1" all.s
}
$ . all.sh; for cpu in 65816 huc6280 4510; do covers $cpu | xargs; done
256 698 bytes agree 698 bytes agree
234 601 bytes agree 601 bytes agree
256 632 bytes agree 632 bytes agree
--- sweet.s
        .setcpu "sweet16"
COUNT = 3
top:    set r1, table
        set COUNT, $1234
        ld @r1
        ld R15
        st @2
        st COUNT
        ldd @r4
        std @r5
        pop @r6
        stp @r7
        popd @r8
        add r9
        sub r10
        cpr r11
        inr r12
        dcr r13
        br top
        bnc table
        bc top
        bp top
        bm top
        bz top
        bnz top
        bm1 top
        bnm1 top
        bs top
        bk
        rs
        rtn
table:  .word *
$ like_ca65 sweet.s && SYNTAX=native like_ca65 sweet.s
45 bytes agree
45 bytes agree
$ build_lines ' .pdtv' 'l: sac #1' ' sir #2' ' bra l' ' lax 3'
32 01 42 02 12 fa a7 03
$ build_lines ' .pm740' 'l: seb3 4' ' clb7 a' ' bbs1 a, l' ' bbc2 5, l' ' ldm 6, #7' ' jsr $ff08' ' jmp (9)'
6f 04 fb 23 fb 57 05 f8 3c 06 07 22 08 b2 09
$ build_lines ' .pce02' 'l: lda (1),z' ' sta (2,sp),y' ' aug' ' lbne l'
b2 01 82 02 5c d3 f9 ff
$ build_lines ' .p45gs02' ' lda [1],z' ' ldq [2]' ' aslq q' ' inq $304,x'
ea b2 01 42 42 ea b2 02 42 42 0a 42 42 fe 04 03
$ build_lines ' brk #7' ' brk 9' ' .pwc02' ' wai'
00 07 00 09 cb
--- asks.s
        .repeat 2
        .word .cpu
        .byte .cap(CPU_HAS_STZ), .capability(CPU_HAS_BRA8, CPU_HAS_INA), .ismnem(wai)
        .ifpc02
        .byte $ff
        .endif
        .pm740
        .endrepeat
$ for newer in 0 1; do
>     CHAIN65_NEWER_CC65=$newer as65 --syntax ca65 --cpu 65c02 asks.s && ld65x -t raw -o out asks.o && hex out
> done
1a 00 01 01 01 ff 02 01 00 01 00
32 00 01 01 00 ff 02 02 00 01 00
