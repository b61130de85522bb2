Called as ca65, as65 takes ca65's syntax and all of its options, and cc65's output.
--- src/plain.asm
        .proc first
        lda later
        .endproc
later = 2
$ "$BUILD/compat/ca65" src/plain.asm && ld65x -o out src/plain.o && hex out
ad 02 00
$ "$BUILD/compat/ca65" --syntax native src/plain.asm && ld65x --entry first -o out src/plain.o && hex out
a5 02 60
--- flags.s
        bne there
        .data
there:  .byte THERE - $1000
$ like_ca65 -i -d -s -v -mm near --large-alignment --relax-checks --pagelength 40 \
>     --smart --verbose --ignore-case -W2 flags.s
3 bytes agree
$ as65 -mm huge flags.s |& grep error
as65: error: 'huge' is not a memory model: near or far
[2]
$ ca65 --help | grep -oE -- '^  --?[a-zA-Z-]+' | while read -r option; do
>     as65 "$option" 0 0 0 2>&1 || true
> done >answers; grep -c 'unknown option' answers; grep -c 'more than one source' answers
0
24
--- arguments
-i
-o
named.o
$ as65 --syntax ca65 @arguments flags.s && ls named.o
named.o
--- count.c
int total;
int add(int n) { while (n) total += n--; return total; }
$ cc65 -g -Oirs count.c && ca65 count.s &&
>     od65 --dump-imports count.o | sed -nE 's/.*Name: *"(.*)"/.exportzp \1 = 2/p' >runtime.s
$ like_ca65 count.s runtime.s | grep -c 'bytes agree'
1
$ as65 --syntax ca65 --create-dep some --create-full-dep all count.s && head -qn 1 some all
count.o: count.s
count.o: count.s count.c
