On the C64 the decoder reads back from under BASIC and the KERNAL, while the KERNAL's interrupt goes
on. The text repeats across each edge of the ROMs, and the port is left as it was.

--- main.s
main    .proc
from    .ztemp 2
to      .ztemp 2
        lda #PORT
        sta 1
        .ifdef NMIS
        .include "nmis.inc"
        .else
        unpack (stream, TO)
        .endif
        sei
        lda 1
        and #7
        sta result
        lda #$34
        sta 1
        .let [from] = plain
        .let [to] = TO
        ldx #>(end - plain)
        ldy #0
@next   lda (from),y
        cmp (to),y
        bne @done
        iny
        bne @next
        inc from+1
        inc to+1
        dex
        bne @next
@done   stx result+1
        lda #$37
        sta 1
        cli
        .endproc
        .section packed
stream  .incbin "data"
        .ends
        .section
plain   .incbin "data"
end     .ends
        .section
result  .res 2
        .ends
--- nmis.inc
        .let [to] = $e000
        ldy #0
@wipe   tya
@byte   sta (to),y
        iny
        bne @byte
        inc to+1
        bne @wipe
        .ifdef OWN
        .let word[$fffa] = $1234
        .else
        .let word[$0318] = tick
        .let word[$dd04] = 197
        .let [$dd0d] = $81
        .let [$dd0e] = $11
        .endif
        .ifdef COMPUTED
        .let [to] = TO
        unpack (stream, [to])
        .else
        unpack (stream, TO)
        .endif
        .let [$dd0d] = $7f
        .ifdef OWN
        sei
        .let [1] = $35
        .let [count] = [$fffb]
        .let [1] = PORT
        .endif
--- nmis.s
NMIS = 1
PORT = $37
TO = $e001
        .include "main.s"
tick    .proc interrupt:nmi
        bit $dd0d
        .let [count] = 1
        .ifdef COVERED
        sta screen
        .endif
        .endproc
        .section
count   .byte 0
        .ends
        .ifdef COVERED
        .section at $f000
screen  .res $1000
        .ends
        .endif
--- try.sh
try() { as65 -D TO=$2 -D PORT=${3-0x37} -o main.o main.s && ld65x -t $1 -o main main.o; }
$ { seq 1000 1050; head -c 600 /dev/zero; seq 1000 1400; } | head -c 2048 >data
$ . ./try.sh; for test in 0x9e81 0xbe81 0xe001 '0xe001 0x36'; do try c64 $test && run65 --peek result main; done
result = $0007 (7)
result = $0007 (7)
result = $0007 (7)
result = $0006 (6)
$ # NMIs go on too, although the program has cleared all that lies under the KERNAL.
> nmis() { as65 -t c64 "${@:2}" nmis.s && ld65x -t c64 -o nmis nmis.o && run65 --peek $1 nmis; }
> nmis result && run65 --peek count nmis
> nmis result -D COMPUTED
> nmis count -D OWN
> nmis result -D COVERED 2>&1 | grep -o 'error.*'
result = $0007 (7)
count = $01 (1)
result = $0007 (7)
count = $12 (18)
error: this unpacks under the KERNAL, which needs an NMI vector at $FFFA, but 'screen' lies there
[1]
$ # Where nothing can be read back, it is an error.
$ . ./try.sh; for test in nes:0x2007 nes:0x7f00 nes-uxrom:0x8000 c64-crt:0xe000 c64-magicdesk:0x9000 c64-crt:0xc000 c64-easyflash:0xe000; do
>     try ${test/:/ } 2>&1 | grep -o 'error: this unpacks.*'
> done; true
error: this unpacks to $2007-$2806, where the decoder would read the ports of the chips
error: this unpacks to $7F00-$86FF, where the decoder would read the cartridge's ROM
error: this unpacks to $8000-$87FF, where the decoder would read the cartridge's ROM
error: this unpacks to $E000-$E7FF, where the decoder would read a ROM that cannot be switched out without the cartridge
error: this unpacks to $9000-$97FF, where the decoder would read the cartridge's ROM
$ # That switch binds no other data to a cartridge's fixed bank.
$ printf '%b\n' 'main .proc\np .ztemp 2\n unpack (tiny, $e000)' >banked.s
> for n in 1 2 3; do printf '%b\n' " .let [p] = big$n\n ldy #0\n lda (p),y\n sta \$400+$n" " .section\nbig$n .res 7000, $n\n .ends" >>banked.s; done
> printf '%b\n' ' .endproc\n .section packed\ntiny .res 9, 1\n .ends' >>banked.s
> as65 banked.s && ld65x -t c64-easyflash -o banked banked.o && run65 --frames 50 --peek 0x401-0x403 banked 2>&1 | grep -v stopped
0401: 01 02 03
