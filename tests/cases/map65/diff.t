--diff matches two links by name, and lists what changed, the most important first.
--- layout.cfg
MEMORY { ZP: start = $80, size = $10, file = ""; RAM: start = $300, size = $100, file = "";
         ROM: start = $8000, size = $100; }
SEGMENTS { ZEROPAGE: load = ZP, type = zp; CODE: load = ROM; RODATA: load = ROM;
           BSS: load = RAM, type = bss; }
--- main.s
main    .proc
        jsr draw
        jsr clear
        jsr wait
        jsr old
        lda table
        sta score
        .endproc
draw    .proc
        inx
        .endproc
clear   .proc
        pha
        pla
        .endproc
wait    .proc
        bit $2002
        .endproc
old     .proc
        .endproc
fresh   .proc
        .endproc
        .segment "RODATA"
table   .byte 1, 2
        .segment "BSS"
score   .res 1
--- edit.sed
s/jsr old/jsr fresh/
s/inx/pha\n pla\n inx/
/^clear/,/endproc/ { /pha\|pla/d }
s/^ *bit .2002/again bit $2002\n bpl again/
s/1, 2/1, 2, 3, 4, 5, 6/
s/"BSS"/"ZEROPAGE"/
--- a.s
        .export first
first   jsr helper
helper  rts
--- b.s
        .export second
second  jsr helper
helper  rts
--- words.c
const char *volatile word;
int main(void) {
    word = "one";
    word = "three";
    return 0;
}
$ build -C layout.cfg main.s && mv out.elf old.elf && sed -i -f edit.sed main.s
> build -C layout.cfg main.s && map65 --diff old.elf out.elf
  Bytes      Old  New
  Memory      32   36  +4
  Zero page    0    1  +1
  Stack        3    3
  Area ZP      0    1  +1  15 of 16 free
  Area RAM     1    0  -1  256 of 256 free
  Area ROM    31   36  +5  220 of 256 free

Slower, in cycles
      75 -> no bound  proc  main  main.s:1   a loop at main.s:18
      10 -> no bound  proc  wait  main.s:16  a loop at main.s:18
  +7  8 -> 15         proc  draw  main.s:9

Grew, in bytes
  +4  2 -> 6  data  table  main.s:25
  +2  2 -> 4  proc  draw   main.s:9
  +2  4 -> 6  proc  wait   main.s:16
  +1  new     proc  fresh  main.s:22  main refers to fresh at main.s:5

More stack
  +1  0 -> 1  proc  draw  main.s:9

Moved to another area
  1  $0300 in RAM -> $0080 in ZP  variable  score  main.s:27

Shrank, in bytes
  -2  3 -> 1    proc  clear  main.s:14
  -1  19 -> 18  proc  main   main.s:1
  -1  gone      proc  old    main.s:19  dropped, as nothing uses it

Faster, in cycles
  -7  13 -> 6  proc  clear  main.s:14

Less stack
  -1  1 -> 0  proc  clear  main.s:14

Moved within an area
  -1  $8013 -> $8012  ROM  draw
  +1  $8015 -> $8016  ROM  clear
  -1  $8018 -> $8017  ROM  wait
  +1  $801D -> $801E  ROM  table
$ map65 --diff --json old.elf out.elf | jq -c '.old, .new, .areas[0], .changes[0], (.changes[] | select(.name == "fresh")), [.changes[].change]'
{"file":"old.elf","failed":false,"memory":32,"zeropage":0,"stack":3}
{"file":"out.elf","failed":false,"memory":36,"zeropage":1,"stack":3}
{"name":"ZP","old":{"size":16,"used":0,"free":16,"overflow":0},"new":{"size":16,"used":1,"free":15,"overflow":0}}
{"name":"main","kind":"proc","change":"slower","by":null,"old":{"file":"main.s","line":1,"area":"ROM","address":32768,"stack":3,"cycles":{"least":75,"most":75}},"new":{"file":"main.s","line":1,"area":"ROM","address":32768,"stack":3,"cycles":null},"because":"a loop at main.s:18"}
{"name":"fresh","kind":"proc","change":"grew","by":1,"old":null,"new":{"file":"main.s","line":22,"area":"ROM","address":32797,"size":1},"because":"main refers to fresh at main.s:5"}
["slower","slower","slower","grew","grew","grew","grew","deeper","moved","shrank","shrank","shrank","faster","shallower","shifted","shifted","shifted","shifted"]
$ map65 --diff out.elf out.elf
  Bytes      Old  New
  Memory      36   36
  Zero page    1    1
  Stack        3    3

Nothing with a name changed in size, place, stack or cycles.
$ # Namesakes go by their files, whatever the order of the link and the folder of the build.
> build a.s b.s && mv out.elf old.elf && mkdir there && cp a.s there && sed 's/ rts/ nop\n rts/' b.s >there/b.s
> build there/b.s there/a.s && map65 --diff --json old.elf out.elf | jq -c '.changes[] | select(.change == "grew" or .change == "shrank") | [.name, .by, .old.file, .new.file]'
["helper",1,"b.s","there/b.s"]
$ # A new literal renumbers the others.
> cc65x -t sim65 -o before words.c && sed -i 's/word = "one";/word = "eleven"; &/' words.c && cc65x -t sim65 -o after words.c
> map65 --diff --json before.elf after.elf | jq -c '.changes[] | select(.kind == "section" and .change != "shifted") | [.change, .by, .old]'
["grew",7,null]
$ # A link that fails, and a name that holds markup and a control character.
> name=$'<b>"\033.s'; sed 's/1, 2,/1, 2\n .res 300\n .byte/' main.s >"$name" && build -C layout.cfg main.s && mv out.elf old.elf
> build -C layout.cfg "$name" 2>/dev/null; map65 --diff old.elf out.elf | grep 'FAIL\|SMALL\|table'
> map65 --diff --json old.elf out.elf | jq -c '.new.failed, .changes[0].new.file'
THE NEW LINK FAILED. This is how far it got.
  Area ROM    36  336  +300  TOO SMALL by 80
  +300  6 -> 306  data  table  <b>"\x1b.s:25
true
"<b>\"\u001b.s"
$ cp $ROOT/tests/fixtures/1/main.elf 1.elf; cp $ROOT/tests/fixtures/2/main.elf 2.elf
> map65 --diff 1.elf 1.elf | tail -n 1; map65 --diff 1.elf 2.elf | grep -i stack; map65 --diff --json 2.elf 1.elf | jq .compares_costs
Nothing with a name changed in size, place, stack or cycles.
Stack and cycles are not compared: '1.elf' is of format version 1, which counts them in another way.
false
$ map65 --diff old.elf main.o
map65: error: '--diff' needs a linked ELF file, but 'main.o' is an object
map65: note: link it with ld65x, and give map65 the '.elf' file beside the output
[1]
$ map65 --diff none.elf old.elf
map65: error: cannot read 'none.elf': No such file or directory
[1]
$ map65 --diff old.elf 2>&1 | sed -n 1p; map65 --html --diff old.elf out.elf
map65: error: '--diff' takes two files, the old and the new
map65: error: '--diff' does not go with '--html'
map65: note: 'map65 --help' lists the options
[2]
