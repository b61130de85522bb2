The host's library is the oracle for printf, for reading numbers, and for strings and sorting.

$ for name in print scan strings; do
>     cc -w -funsigned-char -DROUNDS=40 -o host "$ROOT/tests/c/library/$name.c" && ./host >expected &&
>         cc65x -t sim65 -DROUNDS=40 -o p "$ROOT/tests/c/library/$name.c" && run65 p.elf >actual &&
>         diff -a expected actual && wc -l <actual
> done
130
138
307
