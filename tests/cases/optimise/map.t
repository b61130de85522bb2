The map lists inferred temporaries under their functions and says what -O saved; --why tells what
became of a variable.
--- sum.c
unsigned char total;
static unsigned char scale = 2;
void note(unsigned char *p) { total += *p; }

unsigned char sum(void) {
    unsigned char count, result = 0;
    static unsigned char calls;
    static unsigned char bias = 1;
    unsigned char held;
    for (count = 0; count < 9; ++count)
        result += count;
    held = ++calls + bias;
    note(&held);
    return result * scale;
}

void spare(void) { ++total; }

int main(void) {
    unsigned char count;
    for (count = 0; count < 3; ++count)
        total += sum();
    return total;
}
--- full.cfg
MEMORY { ZP: start = 0, size = 1, file = ""; MAIN: start = $200, size = $1000; }
SEGMENTS { ZEROPAGE: load = ZP, type = zp; CODE: load = MAIN; BSS: load = MAIN, type = bss; }
--- hand.s
 .fopt compiler, "test"
main    .proc
wide    .temp 2
narrow  .temp 1
        sta wide
        sta narrow
        inx
        lda pin
        adc rooted
        adc wide
        adc narrow
        sta $d000
        .endproc
        .section in BSS at $800
pin     .res 1
        .ends
        .section in BSS root
rooted  .res 1
        .ends
$ . "$ROOT/tests/cases/optimise/map.sh"; link_c '-Oirs -Cl -g' sum.c &&
>     name_locals sum.s sum bias count result calls held && name_locals sum.s main count &&
>     "$BUILD/compat/ca65" sum.s && relink sum.o
> map65 out.elf | grep -E '^-O|  (proc|local) ' | tr -s ' ' |
>     sed -E 's/ (changes|stack) .*//; s/^.* proc /proc /; s/saved [0-9]+/saved N/; s/([.][sc]):[0-9]+/\1/'
-O saved N bytes of code, and packed 3 bytes of variables into 3 (3 in zero page)
proc _note sum.c
proc _sum sum.c
 $001A 1 local _sum.count sum.s moved to zero page
 $001B 1 local _sum.result sum.s moved to zero page
proc _main sum.c
 $001C 1 local _main.count sum.s moved to zero page
proc _spare sum.s by -O
$ "$BUILD/compat/ld65" -t sim6502 -o plain sum.o sim6502.lib
> map ".optimised | .code_saved == $(wc -c <plain) - $(wc -c <out), [.variables, .zeropage, .memory]"
true
[3,3,0]
$ { map65 --json plain.elf; map65 plain.elf; } | grep -e 'optimised\|inferred' -e -O
[1]
$ map '.routines[] | select(.name == "_sum").inferred[]'
{"name":"_sum.count","address":26,"size":1,"promoted":true}
{"name":"_sum.result","address":27,"size":1,"promoted":true}
$ map '.units[] | select(.name == "_main.count") | [.kind, .inferred, .promoted]'
["temporary",true,true]
$ for name in sum.count _sum.count result sum.s:main.count; do map65 --why $name out.elf | sed -n '1s/:[0-9]*//p'; done
The temporary _sum.count (sum.s) has 1 byte at $001A.
The temporary _sum.count (sum.s) has 1 byte at $001A.
The temporary _sum.result (sum.s) has 1 byte at $001B.
The temporary _main.count (sum.s) has 1 byte at $001C.
$ map65 --why result out.elf | sed -n 2,3p
It was written as a variable, and -O made it a temporary.
-O moved it to zero page.
$ map65 --why count out.elf
map65: error: more than one name ends in 'count'
map65: note: did you mean '_sum.count'?
map65: note: did you mean '_main.count'?
[1]
$ for name in calls held bias total scale sp sum pushax spare; do map65 --why $name out.elf; done | grep -e -O
-O did not make _sum.calls a temporary: some path may read it before writing it (sum.c:12).
-O did not make _sum.held a temporary: its address is taken (sum.c:13).
-O did not make _sum.bias a temporary: it is in DATA, and only BSS and ZEROPAGE are considered (sum.s:78).
-O did not make _total a temporary: more than one proc names it (sum.c:22).
-O did not make _scale a temporary: it is in DATA, and only BSS and ZEROPAGE are considered.
-O did not make sp a temporary: it comes from a library or an object of cc65's.
The proc _spare (sum.s:137) was dropped by -O: nothing that is kept refers to it.
$ map65 --html out.elf | grep -oE '"(savings":[^}]*|name":"_sum.(held|count)","unit":[0-9]+,"address[^}]*|unreached":true)' |
>     sed -E 's/"(unit|address|code|owner)":[0-9]+,?//g; s/([.][sc]):[0-9]+/\1/'
"unreached":true
"name":"_sum.held","source":"sum.s","obstacle":"its address is taken","obstacleAt":"sum.c:13"
"name":"_sum.count","source":"sum.s","inferred":true,"promotion":"moved to zero page",
"savings":{"variables":3,"zeroPage":3,"memory":0
$ build -O -C full.cfg hand.s
> for name in main.wide main.narrow pin rooted; do map65 --why $name out.elf; done | grep -e -O -e absolute
It stayed absolute: zero page had no room for it, or it may not move.
-O moved it to zero page.
-O did not make pin a temporary: it is pinned to its address.
-O did not make rooted a temporary: it is in a root.
$ map65 out.elf | grep -F main.narrow | tr -s ' '
 $0000 1 temporary main.narrow hand.s:4 moved to zero page
