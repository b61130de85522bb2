A body that leaves another value in the counter of its .for is told, and one that puts it back is not.
Each argument is a body, with | between its lines. The answer is the line that is blamed.
--- procs.inc
        .struct Enemy
px      .var u8.8
dx      .var i8
        .endstruct
enemy   .var Enemy[16]
n       .zvar u8
b       .var u8[16]
lookup  .proc
        lda b,x
        tax
        .endproc
double  .proc 8:x
        txa
        asl
        tax
        lda b,x
        .endproc
ahead   .proc
        inx
        .endproc
outer   .proc
        sta b,x
        jmp lookup
        .endproc
tidy    .proc
        txa
        pha
        jsr lookup
        pla
        tax
        .endproc
kept    .proc 8:x preserve:x
        jsr double
        .endproc
stash   .proc
        stx n
        .endproc
fails   .proc
        lda b,x
        cmp #9
        bcc @done
        ldx #0
@done   .endproc
--- try
. "$ROOT/tests/helpers.sh"
for body in "$@"; do
    printf '%s\n' ' .include "procs.inc"' 'main .proc' " $before" " ${body//|/$'\n' }" " $after" ' .endproc' >main.s
    build -t sim65 main.s >said 2>&1
    line=$(grep -m 1 -o '^main.s:[0-9]*:[0-9]*: \(warning: this changes\|error\)' said | cut -d : -f 2)
    [ -n "$line" ] && sed -n "${line}s/^ *//p" main.s || echo "-$(cat said)"
done | paste -s -d '|'
$ export before='.for x = 0 .to 7' after=.endfor
> bash try inx 'dex|dex' 'lda b,x|tax' 'ldx n' 'ldy b,x|tya|tax' '.let x += 2' '.let x = [b,x]' 'txa|asl|tax'
> bash try '.when [b,x] == 0|inx|.endwhen' 'ldx #7|: dex|bpl :-' 'stx n|inx' 'pha|pla|tax'
> bash try 'lookup ()' 'double (x)' 'jsr ahead' 'jsr outer'
inx|dex|tax|ldx n|tax|.let x += 2|.let x = [b,x]|tax
inx|ldx #7|inx|tax
lookup ()|double (x)|jsr ahead|jsr outer
$ export before='.for x = 0 .to 7' after=.endfor
> bash try 'inx|sta b,x|dex' 'stx n|lookup ()|ldx n' 'txa|ldx #0|tax' 'txa|tay|ldx #0|tya|tax' 'tidy ()' 'kept (x)'
> bash try 'jsr ahead|dex' 'stash ()|ldx #1|ldx n' '.let [n] = x|inx|.let x = [n]' 'stx r+1|ldx #1|r: ldx #0'
> bash try 'fails ()|.break cs' '.when [n] == 0|inx|.endwhen|.when [n] == 0|dex|.endwhen' '.when cs|inx|.break|.endwhen'
> bash try 'txa|clc|adc #4|tax|txa|sec|sbc #4|tax' 'iny|lda b,x|tay' 'txa|pha|.for x = 0 .to 1|.endfor|pla|tax'
-|-|-|-|-|-
-|-|-|-
-|-|-
-|-|-
$ before='.for y = 0 .to [n]' after=.endfor bash try iny 'iny|dey' 'lda b,y|tay' inx
iny|-|tay|-
$ # An index counts elements, not bytes.
> bash try 'ldx #2*.sizeof(Enemy)|lda enemy.dx,x' 'TWO = 2*.sizeof(Enemy)|ldy #TWO|clc|.let [enemy.px,y] = 1'
> bash try 'ldx #2|lda enemy.dx,x' 'ldx #.sizeof(Enemy)-1|sta b,x|lda enemy.dx,y' 'ldx #16*.sizeof(Enemy)-1|sta enemy,x' \
>     'ldx #0*.sizeof(Enemy)|lda enemy.dx,x' 'ldx #.sizeof(Enemy)|ldx n|lda enemy.dx,x'
ldx #2*.sizeof(Enemy)|ldy #TWO
-|-|-|-|-
