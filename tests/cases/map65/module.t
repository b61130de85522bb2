A module by itself, and other o65 files, beside what file65 and reloc65 say of them.
--- base.s
        .module base
        .moduleprop type loadable
        .moduleprop version 7
        .moduleprop address $c000
ping    .proc exported
        .endproc
        .endmodule
--- tick.s
        .include "base.inc"
        .feature string_escapes
        .module tick
        .moduleprop type loadable
        .moduleprop version 258
        .moduleprop name "<b>\"Tick\"\\"
        .moduleprop copyright "\x1b[2J\n\xa9 me"
next    .proc exported
step    .ztemp 1
        sta step
        lda #<count
        ldx #>count
        adc step
        jsr base.ping
        .endproc
reset   .proc exported
        .res 300, $ea
        inc count
        .endproc
        .section
count   .res 5
        .ends
        .endmodule
--- quiet.s
        .module quiet
        .moduleprop type loadable
        .section root
        .byte 1
        .ends
        .endmodule
--- xa.s
        .fopt 2, "some tool", 0
start   lda #>outside
        ldx #<outside
        jmp start
--- cc.s
        .import outside
        .export start
start:  lda #>outside
        ldx #<outside
        jmp start
--- cc.cfg
MEMORY { ZP: start = 0, size = $100, file = ""; MAIN: start = $1000, size = $1000; }
SEGMENTS { ZEROPAGE: load = ZP, type = zp; CODE: load = MAIN, type = ro; DATA: load = MAIN; BSS: load = MAIN, type = bss; }
FILES { %O: format = o65; }
FORMATS { o65: os = lunix, type = small, import = outside, export = start; }
--- damage.sh
# damaged OFFSET BYTES: the first line that map65 prints for tick.o65 with these bytes there.
damaged() {
    cp tick.o65 bad.o65 && printf "$2" | dd of=bad.o65 bs=1 seek="$1" conv=notrunc status=none
    map65 bad.o65 2>&1 | sed -n 1p
}
$ write_module base && write_module tick && map65 tick.o65
Module
  Alias      tick
  Version    258
  Address    any
  Name       <b>"Tick"\
  Copyright  \x1b[2J\x0a\xa9 me
  Alignment  1
  Mode       $0000
  File       540 bytes
  Checksum   right

Segments
  Segment   Address  Size  Relocations in it  To it
  text      $1000     322                  7      3
  data      $1142      76                  3      2
  bss       $118E       5                  -      3
  zeropage  $0000       1                  -      2

Relocations: 10; word 6; high 1; low 3

Exports
  0  $1006  text  tick.next
  1  $1012  text  tick.reset

Depends on
  base  version 7
$ map65 --json tick.o65 | jq -ac 'del(.segments)'
{"kind":"module","alias":"tick","version":258,"address":null,"name":"<b>\"Tick\"\\","tool":"","copyright":"\u001b[2J\n\u00a9 me","date":"","alignment":1,"mode":0,"stack":0,"file_size":540,"packed_size":0,"checksum":"right","chained":0,"relocations":{"total":10,"word":6,"high":1,"low":3,"far":0,"bank":0},"exports":[{"name":"tick.next","segment":"text","address":4102},{"name":"tick.reset","segment":"text","address":4114}],"dependencies":[{"alias":"base","version":7}],"imports":[]}
$ map65 tick.o | sed -n '/^Modules/,/^$/p'; map65 --json tick.o | jq -ac '.modules[]'
Modules
  Alias  Version  Exports  Code      Address  Name
  base         7        1  imported  $C000
  tick       258        2  loadable  any      <b>"Tick"\; \x1b[2J\x0a\xa9 me

{"name":"","alias":"base","copyright":"","code":"imported","version":7,"exports":1,"address":49152}
{"name":"<b>\"Tick\"\\","alias":"tick","copyright":"\u001b[2J\n\u00a9 me","code":"loadable","version":258,"exports":2,"address":null}
$ map65 --json base.o65 | jq -c '[.address, .relocations.total]'; map65 base.o65 | grep 'Address  *\$'
[49152,0]
  Address    $C000
$ write_module quiet && map65 --json quiet.o65 | jq -c .exports
[]
$ diff <(file65 tick.o65 | sed -nE 's/.* segment @ \$(\w+) .*\[\$(\w+) bytes.*/0x\1 0x\2/p' | xargs printf '%d %d\n') \
>     <(map65 --json tick.o65 | jq -r '.segments[] | "\(.address) \(.size)"')
$ # Moved by $0101, a word changes two bytes and any other relocation one.
> read -r text data bss zero < <(map65 --json tick.o65 | jq '.segments[].address + 257' | xargs)
> for part in t d; do
>     quietly reloc65 -x$part -o before tick.o65
>     quietly reloc65 -bt $text -bd $data -bb $bss -bz 1 -x$part -o after tick.o65
>     cmp -l before after
> done | wc -l; map65 --json tick.o65 | jq '.relocations | .total + .word'
16
16
$ # xa gives the high byte of an import its low byte, and ld65 does not.
> xa -R -c -o xa.o65 xa.s && map65 xa.o65
An o65 file, but no module for modload
  Made by    some tool
  Alignment  1
  Mode       $1000
  File       80 bytes

Segments
  Segment   Address  Size  Relocations in it  To it
  text      $1000       7                  3      1
  data      $0400       0                  0      0
  bss       $4000       0                  -      0
  zeropage  $0004       0                  -      0

Relocations: 3; word 1; high 1; low 1

Exports
  0  $1000  text  start

Imports
  outside
$ ca65 cc.s && ld65 -C cc.cfg -o cc.o65 cc.o && map65 --json cc.o65 | jq -c '.kind, .relocations, .imports, .exports'
"o65"
{"total":3,"word":1,"high":1,"low":1,"far":0,"bank":0}
[{"name":"outside"}]
[{"name":"start","segment":"text","address":4096}]
$ map65 --listing tick.o65
map65: error: '--listing' needs a linked ELF file, but 'tick.o65' is an o65 file
map65: note: give map65 'tick.o65.elf'
[1]
$ rm tick.o65.elf && map65 --why next tick.o65
map65: error: '--why' needs a linked ELF file, but 'tick.o65' is an o65 file
map65: note: link it again, and give map65 the '.elf' file that ld65x writes beside it
[1]
$ . ./damage.sh; size=$(wc -c <tick.o65)
> damaged 5 '\1'; damaged 10 '\377\377'; damaged 26 '\4'; damaged 29 '\304'; damaged 32 '\1'; damaged 42 '\7'
> damaged $((size - 3)) '\7'; damaged $size '\0'
> table=$(map65 --json tick.o65 | jq '.segments[0].size + .segments[1].size + 2')
> table=$((table + $(grep -obUaP '\x00\x00\x4c' tick.o65 | sed -n 1p | cut -d : -f 1) + 2))
> damaged $((table + 1)) '\002'; damaged $((table + 1)) '\200'; damaged $table '\377\377\1\202'; true
map65: error: 'bad.o65' is in an unknown version of o65
map65: error: 'bad.o65' is damaged: it is cut short
map65: error: 'bad.o65' is damaged: an option of its header is malformed
map65: error: 'bad.o65' has module format version 4, but this chain65 reads 1 to 3
map65: error: 'bad.o65' is damaged: an option of its header is malformed
map65: error: 'bad.o65' is damaged: it has no alias
map65: error: 'bad.o65' is damaged: an export is in an unknown segment
map65: error: 'bad.o65' is damaged: bytes follow its last export
map65: error: 'bad.o65' is damaged: a relocation has an unknown type
map65: error: 'bad.o65' is damaged: a relocation names no import
map65: error: 'bad.o65' is damaged: a relocation lies outside its segment
$ # A chain of sections is no damage.
> { head -c 7 tick.o65; printf '\4'; tail -c +9 tick.o65; cat base.o65; } >chain.o65
> (($(map65 --json chain.o65 | jq .chained) == $(wc -c <base.o65)))
$ for ((size = 5; size < $(wc -c <base.o65); size++)); do
>     head -c $size base.o65 >cut.o65; map65 cut.o65; echo $?
> done 2>&1 | sort -u
1
map65: error: 'cut.o65' is damaged: it is cut short
map65: note: link it again; 'ld65x --module' writes a module
$ # A fixed address need not begin a page.
> printf '%s\n' '.module odd' '.moduleprop type loadable' '.moduleprop address $8123' .endmodule >odd.s
> write_module odd && map65 --json odd.o65 | jq .address
33059
