Typed variables, arrays that are split by byte, and tables.
--- shapes.s
        .include "sim65.inc"
        .struct Point
x       .var i8.8
y       .byte
        .endstruct
        .struct Enemy
at      .var Point
hits    .var u24
        .endstruct
        .export enemy, score
enemy   .var Enemy[10]
hero    .var Enemy
score   .zvar bcd6

main    .proc
        .assert enemy.at.x.hi - enemy = 10 && enemy.at.y - enemy = 20, error
        .assert enemy.hits.b2 - enemy = 50 && .sizeof(enemy) = 60, error
        .assert hero.hits - hero = Enemy.hits && .sizeof(Enemy) = 6, error
        .assert .sizeof(enemy.hits) = 30 && score.b2 - score = 2, error
        .import fill
        jsr fill
        lda enemy.at.x.hi+3
        clc
        adc score+2
        .endproc
--- fill.s
        .import enemy, score
        .export fill
fill    .proc
        ldx #3
        lda #20
        sta enemy.at.x.hi,x
        .let byte[score.b2] = 22
        .endproc
--- tables.s
LAST    .set 3
plain   .table u16 root, $1234, 5, later
signed  .table i4.4 root, -1, 0.5, 1.03
digits  .table bcd4 root, 1987, 20
squares .table u8[LAST + 2] root, n, n * n
later = $abcd
--- own.s
u8 = 3
main    .proc
three   .ztemp u8
        lda #.sizeof(three)
        .endproc
$ as65 -o shapes.o shapes.s && as65 -o fill.o fill.s
$ ld65x -t sim65 -o shapes shapes.o fill.o && sim65 shapes
[42]
$ as65 -o tables.o tables.s && ld65x -o tables tables.o && od -An -tx1 -w32 tables
 34 05 cd 12 00 ab f0 08 10 87 20 19 00 00 01 04 09 10
$ as65 -o own.o own.s && ld65x -t sim65 -o own own.o && sim65 own
[3]
