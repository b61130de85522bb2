lsp65 in Neovim, on a project whose commands an unchanged Makefile has recorded.
--- Makefile
game: main.o draw.o
	ld65x -t sim65 -m game.map -o $@ $^
%.o: %.s
	as65 -I inc -l $*.lst -o $@ $<
--- inc/defs.inc
; The width of the screen.
WIDTH = 8 * 5
        .struct Enemy
px      .var u8
dx      .var i8
        .endstruct
        .macro twice callee, value
        lda #value
        jsr callee
        jsr callee
        .endmacro
--- main.s
        .include "defs.inc"
        .export main
        .import plot, bump
enemy   .var Enemy[4]
main    .proc
count   .ztemp 1
        ldx #WIDTH
        stx count
@again  twice bump, 3
        dec count
        bne @again
        plot (x, 2)
        ldx #1
        .let [enemy.dx,x] = a + 1
        .if 0
        jsr bump
        .endif
        lda enemy.dx+1
        .endproc
--- draw.s
        .include "defs.inc"
; Adds the two.
plot    .proc 8:x:column 8:ztemp:row returns:a exported
        txa
        clc
        adc row
        .endproc

bump    .proc exported
spare   .ztemp 1
        sta spare
@again  cmp spare
        bne @again
        .endproc
$ CHAIN65_COMPILE_COMMANDS=$PWD/compile_commands.json make -s -j2 &&
>     CHAIN65_COMPILE_COMMANDS=$PWD/compile_commands.json make -sB && jq -r '.[].file' compile_commands.json | sort | xargs
draw.s game main.s
$ rm ./*.o ./*.lst game*; in_editor 'open main.s' messages 'definition pl|ot (x' 'definition #W|IDTH' 'definition bne @|again' \
>     'definition [enemy.d|x' 'definition t|wice' 'references twice bu|mp' 'references bne @a|gain' symbols 'symbols ump' \
>     'callers pl|ot (x' 'callers twice b|ump' 'callees m|ain    .proc'
no messages
draw.s:3:plot
inc/defs.inc:2:WIDTH
main.s:9:@again
inc/defs.inc:5:dx
inc/defs.inc:7:twice
main.s:3:bump main.s:9:bump main.s:16:bump draw.s:9:bump
main.s:9:@again main.s:11:@again
count:Variable enemy:Variable main:Function
bump:Function spare:Variable
main*1
main*2
twice*1 bump*2 plot*1
$ # The server writes nothing into the project.
$ ls | xargs
Makefile compile_commands.json draw.s inc main.s
$ in_editor 'open main.s' 'hover pl|ot (x' 'hover #W|IDTH' 'hover dec c|ount' 'hover d|ec count' 'hover .l|et' 'hover [enemy.d|x' hints \
>     'open draw.s' 'hover sta s|pare'
    ; Adds the two.
    plot    .proc 8:x:column 8:ztemp:row returns:a exported
    Address: $022C in MAIN
    Size: 5 bytes
    Reads: X, row
    Returns: A
    Destroys: C, Z, N, V
    Stack: 0 bytes
    Cycles: 13
    0219  lda #$02                 ; 2
    021B  sta plot.row             ; 3
    021D  jsr plot                 ; 6
    ; The width of the screen.
    WIDTH = 8 * 5
    = $28 (40)
    count   .ztemp 1
    Address: $0003 in ZP
    Size: 1 byte
    Shares with nothing
    dec reads memory, and changes zn and memory
    Cycles: 5
    0222  clc                      ; 2
    0223  adc #$01                 ; 2
    0225  sta enemy.dx,x           ; 5
    dx      .var i8
    = $01 (1)
    Address: $023C in MAIN
    Size: 4 bytes
ldx #WIDTH [2 cycles, live: x]
stx count [3 cycles, live: x]
@again  twice bump, 3 [14 cycles, live: x]
dec count [5 cycles, live: xz]
bne @again [2/3 cycles, live: x]
plot (x, 2) [11 cycles, live: a]
ldx #1 [2 cycles, live: ax]
.let [enemy.dx,x] = a + 1 [9 cycles]
lda enemy.dx+1 [4 cycles, live: a]
.endproc [6 cycles, live: a]
    spare   .ztemp 1
    Address: $0002 in ZP
    Size: 1 byte
    Shares with plot.row
$ # Unsaved text counts, that of an include file too.
$ in_editor 'open main.s' 'open inc/defs.inc' 'type 8 * 5 => 8 * 50' messages 'type 8 * 50 => 7' 'open main.s' 'hover #W|IDTH' \
>     'type plot (x, 2) => plot (x)' messages 'type plot (x) => plot (x, 2)\n        lda 5' messages
main.s:7:ldx as65 error 400 does not fit in a byte
    ; The width of the screen.
    WIDTH = 7
    = $07 (7)
main.s:12:plot ld65x error 'plot' takes 2 arguments, but this passes 1
main.s:13:lda ld65x missing-hash this reads the byte at $05, but nothing writes that byte; did you mean '#5'?
$ # Text that is half written.
$ in_editor 'open main.s' messages 'type ldx #1 => plot (x, enemy.\n        jsr bu\n        twice bump, (' 'complete (x, enemy.|' \
>     'complete jsr bu|' 'complete dec co|' 'complete .le|' 'signature (x, en|' 'signature twice bump, |(' 'hover dec c|ount' \
>     'type main    .proc => later   rts\n        .macro unfinished\nmain    .proc' 'definition dec c|ount'
no messages
dx px
bump
count
.let
plot (8:x:column, 8:ztemp:row) at 8:ztemp:row
twice callee, value at value
    count   .ztemp 1
    Address: $0003 in ZP
    Size: 1 byte
    Shares with nothing
main.s:8:count
$ in_editor 'open main.s' 'rename twice b|ump => raise' 'rename [enemy.d|x => speed' 'rename #W|IDTH => count' \
>     'rename #W|IDTH => lda' 'rename bne @a|gain => @loop' messages save && grep -c 'raise\|speed\|@loop' main.s draw.s inc/* && make -s
refused: there is already a 'count' on line 6 of main.s
refused: that cannot be a name
no messages
main.s:6
draw.s:1
inc/defs.inc:1
