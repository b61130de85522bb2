A program in C that is too large for one bank, with far data, does what its flat build does.
--- write
echo 'volatile unsigned verdict[3]; typedef struct { long number; char text[9]; } Record;'
for i in $(seq 12); do
    echo "static const __far Record far$i[150] = {[$i] = {${i}00000, \"------$i\"}};"
    echo "static const unsigned char table$i[900] = {[$i] = $i, [700] = 3};"
    echo "__attribute__((noinline)) unsigned f$i(unsigned at) { return table$i[at & 511] + table$i[700 + (at > 99)] * at; }"
done
echo "const __far Record *const all[] = {$(printf 'far%s,' $(seq 12))};"
echo "unsigned (*const steps[])(unsigned) = {$(printf 'f%s,' $(seq 12))};"
cat <<'END'
int main(void) {
    unsigned sum = 0;
    for (unsigned char i = 0; i < 12; i++) {
        Record copy = all[i][i + 1];
        sum += (all[i][i + 1].number >> 8) + all[i][i + 1].text[6] + copy.text[7] + steps[i](i + 1);
    }
    *verdict = sum + far3[3].text[0];
}
END
$ bash write >main.c && for target in sim65 nes-uxrom nes-mmc3 'nes-mmc1 -O0' c64-magicdesk; do
>     cc65x -Werror -t $target -o p main.c && run65 -x 900000 --peek verdict p.elf 2>&1 | grep -v 'itself$'
> done | uniq -c | xargs
5 verdict = 67 7B 00 00 00 00
