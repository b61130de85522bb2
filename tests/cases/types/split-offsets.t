An offset that takes an array for whole elements, one after another, is refused.
--- enemy.inc
        .struct Enemy
px      .var u8.8
dx      .var i8
        .endstruct
--- arrays.s
        .include "enemy.inc"
enemy   .var Enemy[100]
words   .var u16[4]
        .export enemy, words
--- wrong.inc
take    .proc 8:a
        .endproc
point   .proc 16:ax
        .endproc
main    .proc
        lda enemy+Enemy.dx,x
        sta enemy+2*.sizeof(Enemy)
        lda #<(enemy+Enemy.dx)
        lda enemy.px+1,x
        lda words+2*3
        point (enemy+.sizeof(Enemy))
        take (byte[words+1,x])
        .let a = u8[words+1,x]
        .endproc
        .word enemy+.sizeof(Enemy)
--- one.s
        .include "arrays.s"
        .include "wrong.inc"
--- two.s
        .include "enemy.inc"
        .import enemy, words
        .include "wrong.inc"
--- argument.s
        .include "enemy.inc"
        .import enemy
take    .proc 8:a
        .endproc
main    .proc
        take ([enemy+Enemy.dx,x])
        .endproc
--- columns.inc
STRIDE = .sizeof(Enemy)
second = enemy.dx + STRIDE
take    .proc 16:words
        .endproc
main    .proc
        lda enemy.dx+2*.sizeof(Enemy)
        lda enemy.px.hi+LATER,x
        .let [enemy.px+STRIDE] = 0
        .let [enemy.dx,(x * STRIDE + 1)] = 0
        .let a = [words.lo,([enemy.dx+0] + STRIDE)]
        lda enemy.dx+100
        sta enemy.px.hi+100,x
        lda enemy.dx-1
        .let ax = u16[enemy.dx,x]
        jmp (words)
        .endproc
LATER = STRIDE << 1
--- columns1.s
        .include "arrays.s"
        .include "columns.inc"
--- columns2.s
        .include "enemy.inc"
        .import enemy, words
        .include "columns.inc"
--- bare.inc
take    .proc 8:a
        .endproc
main    .proc
        .let a = [enemy.dx]
        .let [words] += 1
        take ([enemy.px.hi])
        .endproc
--- fine.s
        .include "enemy.inc"
        .import enemy, packet
first = enemy.dx + 0
main    .proc
        .let [first] = 1
        .let [enemy.dx + .sizeof(Enemy) * 100 / .sizeof(Enemy) - 1] = 2
        .let [packet.data + .sizeof(Enemy)] = 4
        .let word[packet.data+4] = $1008
        ldx #4
        .let u16[packet.data+2,x] = $4020
        .let a = [enemy.dx+0] + [enemy.dx+99] + [packet.data+3] + [packet.data+4]
        .let a += [packet.data+5] + [packet.data+6] + [packet.data+7]
        .endproc
--- packet.s
        .struct Packet
kind    .var u8
data    .var u8[8]
        .endstruct
packet  .var Packet
        .export packet
--- right.s
        .import enemy, words
main    .proc
        lda #1
        .for x = 0 .to 255
        sta enemy,x
        .endfor
        .for x = 43 .to 1 .step -1
        sta enemy+256,x
        sta enemy-1,x
        .endfor
        ldx #<(enemy+300)
        .let [words+3] = $2814
        clc
        lda enemy.dx+99
        adc enemy.px.hi+2
        adc words.lo+3
        adc words.hi+3
        .endproc
$ build -t sim65 one.s 2>&1 | headlines | sort -t : -k 2n | tee alone
wrong.inc:6: error: 'enemy' is split by byte, so an offset from it finds no member or element
wrong.inc:7: error: 'enemy' is split by byte, so an offset from it finds no member or element
wrong.inc:8: error: 'enemy' is split by byte, so an offset from it finds no member or element
wrong.inc:9: error: 'enemy.px' is split by byte, so an offset from it finds no byte of an element
wrong.inc:10: error: 'words' is split by byte, so an offset from it finds no byte of an element
wrong.inc:11: error: 'enemy' is split by byte, so an offset from it finds no member or element
wrong.inc:12: error: 'words' is split by byte, so an offset from it finds no byte of an element
wrong.inc:13: error: 'words' is split by byte, so an offset from it finds no byte of an element
wrong.inc:15: error: 'enemy' is split by byte, so an offset from it finds no member or element
[1]
$ ! build -t sim65 two.s arrays.s 2>messages && headlines <messages | sort -t : -k 2n | diff alone -
$ grep -o 'name the .*' messages | sort -u
name the byte, as in enemy.px.hi,x, or enemy.px.lo+3 for element 3
name the byte, as in words.hi,x, or words.lo+3 for element 3
name the member, as in enemy.MEMBER,x, or enemy.MEMBER+3 for element 3
$ build -t sim65 argument.s arrays.s 2>&1 | headlines
argument.s:6: error: this is an array of structures, whose members lie apart
[1]
$ run right.s arrays.s
exit 62
$ build -t sim65 columns1.s 2>&1 | headlines | sort -t : -k 2n | tee alone
columns.inc:2: error: 'enemy.dx' is a column, so its elements do not lie the size of a structure apart
columns.inc:3: error: 'words' is split by byte, so no word lies in it
columns.inc:6: error: 'enemy.dx' is a column, so its elements do not lie the size of a structure apart
columns.inc:7: error: 'enemy.px.hi' is a column, so its elements do not lie the size of a structure apart
columns.inc:8: error: 'enemy.px' is a column, so its elements do not lie the size of a structure apart
columns.inc:9: error: 'enemy.dx' is a column, so its elements do not lie the size of a structure apart
columns.inc:10: error: 'words.lo' is a column, so its elements do not lie the size of a structure apart
columns.inc:11: error: 'enemy.dx' has elements 0 to 99, so 100 is outside it
columns.inc:12: error: 'enemy.px.hi' has elements 0 to 99, so 100 is outside it
columns.inc:13: error: 'enemy.dx' has elements 0 to 99, so -1 is outside it
columns.inc:14: error: 'enemy.dx' is a column of bytes, so the next is of another element
columns.inc:15: error: 'words' is split by byte, so no pointer lies in it
[1]
$ ! build -t sim65 columns2.s arrays.s 2>messages && headlines <messages | sort -t : -k 2n | diff alone -
$ cat arrays.s bare.inc >bare1.s && build -t sim65 bare1.s 2>&1 | headlines
bare1.s:8: error: this is an array, but it has no index
bare1.s:9: error: this is an array, but it has no index
bare1.s:10: error: this is an array, but it has no index
[1]
$ (echo ' .import enemy, words' && cat bare.inc) >bare2.s && build -t sim65 bare2.s arrays.s 2>&1 | headlines
bare2.s:5: error: this is an array, but it has no index
bare2.s:6: error: this is an array, but it has no index
bare2.s:7: error: this is an array, but it has no index
[1]
$ run fine.s arrays.s packet.s
exit 127
$ echo 'extern unsigned words[]; int main(void) { return words[1]; }' >whole.c &&
>     cc65x -t sim65 -o out whole.c arrays.o 2>&1 | headlines
whole.c:1: error: this declares 'unsigned int words[]', but that array is split by byte
[1]
$ printf ' .export words\nwords .table u16, 1, $2a03\n' >table.s &&
>     echo 'extern u8 high[] __asm__("words.hi"); int main(void) { return high[1]; }' >column.c &&
>     cc65x -t sim65 -o out column.c table.s && sim65 out
[42]
