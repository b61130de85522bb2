A file with no compile_commands.json, in either syntax, however it was saved; and the quick fixes.
--- old.s
.segment "CODE"
.export main
.proc main
        lda     #Size::total
:       bne     :-
        rts
.endproc
.scope Size
total = 3
.endscope
$ in_editor 'open old.s' messages 'definition ::t|otal' 'definition S|ize::'
no messages
old.s:9:total
old.s:8:Size
$ printf '\xef\xbb\xbfn = 1\r\n\t.byte\t"é😀", n, missing ; ü\r\n' >'a b é.s'
$ in_editor 'open a b é.s' messages 'references , |n,' 'rename , |n, => count' 'type missing => count' messages show
a b é.s:2:missing as65 error 'missing' is not defined
a b é.s:1:n a b é.s:2:n
no messages
count = 1
	.byte	"é😀", count, count ; ü
--- wrong.s
        .export main
LIMIT = 5
main    .proc
        lda counter
        cmp LIMTI
        phx
@back   .res 200, $ea
        bne @back
        .endproc
counter .res 1
$ in_editor 'open wrong.s' 'fix |phx' 'fix |LIMTI' 'fix |bne' 'type .res 200, $ea => ldx #LIMIT' messages 'fix |cmp => #' messages show
Add '.setcpu "65sc02"'
Write 'LIMIT'
Write 'jne'
wrong.s:5:lda ld65x never-written 'counter' is read, but nothing ever writes it
wrong.s:6:cmp ld65x missing-hash this reads the byte at $05, but elsewhere that name is a number; did you mean '#LIMIT'?
wrong.s:10:.endproc ld65x stack-balance this returns with 1 byte still on the stack
Add '#'
wrong.s:5:lda ld65x never-written 'counter' is read, but nothing ever writes it
wrong.s:10:.endproc ld65x stack-balance this returns with 1 byte still on the stack
        .setcpu "65sc02"
        .export main
LIMIT = 5
main    .proc
        lda counter
        cmp #LIMIT
        phx
@back   ldx #LIMIT
        jne @back
        .endproc
counter .res 1
--- broken.c
int main(void) { return 1 +; }
$ in_editor 'open broken.c' messages 'type 1 + => strlen("a")' 'fix |strlen' messages
broken.c:1:; cc65x error expected an expression before ';'
Add '#include <string.h>'
no messages
--- table.s
.linecont +
.define Rooms hall, \
        cellar
low:    .lobytes Rooms
        lda hall
.proc enter
        rts
.endproc
hall:   .byte 1
cellar: .byte 2
$ # A name in a .define; and the .end of an .endproc that is being typed.
$ in_editor 'open table.s' 'rename c|ellar: => vault' messages 'references v|ault:' 'type .endproc => .end' 'definition lda h|all' \
>     'type .end => .endproc' 'type Rooms hall => Rooms .ident("hall")' 'rename h|all: => lobby'
no messages
table.s:3:vault table.s:10:vault
table.s:9:hall
refused: table.s:4: the name may be computed, by .ident
