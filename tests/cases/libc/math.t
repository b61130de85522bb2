Each function of math.h stays within its stated error of the host's, in units of the last place,
and agrees with it on zeros, infinities and NaNs.

$ cc -DROUNDS=20 -o judge "$ROOT/tests/c/library/math.c" -lm
$ cc65x -t sim65 -DROUNDS=20 -o p "$ROOT/tests/c/library/math.c"
$ run65 p.elf | ./judge >errors
$ awk '$2 == 0 { print $1 }' errors | xargs
ceil floor rint round trunc fraction mantissa fmod
$ awk '$2 > 0 && $2 <= ($1 ~ /sqrt|scaled/ ? 0.5 : $1 == "tan" ? 4 : 2.3) { print $1 }' errors | xargs
scaled sqrt cbrt hypot exp exp2 log log2 log10 pow sin cos tan asin acos atan atan2 sinh cosh tanh
