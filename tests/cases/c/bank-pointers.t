Data stays in sight of C that reaches it through two pointers. The first is a variable of C, or lies
in zero page, where only the low byte of an address names it.
--- low.s
        .export slot, holder
        .zeropage
slot    .res 2
        .rodata
holder  .byte <slot, 0
--- write
echo 'typedef const unsigned char *Text; volatile unsigned char verdict[2];'
echo "$1"
for i in $(seq 12); do
    echo "static const unsigned char table$i[3000] = {[1] = $i};"
    echo "__attribute__((noinline)) unsigned char f$i(unsigned char at) {"
    [ $i = 5 ] && echo "Text volatile text = table$i; slot = table$i; return text[at]; }" && continue
    [ $i = 9 ] && echo "return table$i[at] + (*holder)[at]; }" || echo "return table$i[at]; }"
done
echo "int main(void) { verdict[1] = 1; *verdict = 0;"
echo "$(printf '*verdict += f%s(verdict[1]);' $(seq 12)) }"
$ bash write 'Text slot, *volatile holder = &slot;' >own.c
$ bash write 'extern Text slot, *const holder;' >low.c
$ for sources in own.c 'low.c low.s'; do for level in -O0 -O2; do
>     cc65x -w -t nes-uxrom $level -o p $sources && run65 -x 900000 --peek verdict p.elf 2>&1 | grep -v 'itself$'
> done; done | uniq -c | xargs
4 verdict = $0153 (339)
