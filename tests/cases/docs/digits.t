The demo builds with its own Makefile, and prints the digits that `bc -l` gives for 4*a(1) and e(1).
$ cp "$ROOT"/examples/digits/{Makefile,*.s,*.inc} . && make -s run
pi = 3.1415926535 8979323846 2643383279 5028841971 6939937510
       5820974944 5923078164 0628620899 8628034825 3421170679
       8214808651 3282306647 0938446095 5058223172 5359408128
 e = 2.7182818284 5904523536 0287471352 6624977572 4709369995
       9574966967 6277240766 3035354759 4571382178 5251664274
       2746639193 2003059921 8174135966 2904357290 0334295260
$ cp digits.elf out.elf && map '.dropped | index("big_negate") != null'
true
$ map '[.units[] | select(.kind == "temporary")] | {declared: map(.size) | add,
>     used: [.[] | range(.address; .address + .size)] | unique | length}'
{"declared":34,"used":10}
$ make -q && touch -d tomorrow bignum.inc && make -n 2>/dev/null | grep -c ^as65
3
