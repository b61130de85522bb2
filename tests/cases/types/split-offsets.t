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
