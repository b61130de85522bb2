Real numbers, and the functions that make tables at build time.
--- show.sh
# show EXPRESSION...: the value of each, or its error.
show() {
    printf '.out .sprintf("%%d", %s)\n' "$@" >show.s
    as65 -o show.o show.s 2>&1 | grep -v '^ ' | sed 's/^show.s:[0-9:]* //' | paste -sd ' '
}
$ . ./show.sh && show '.floor(2 * .sin(.pi / 6))' '.ceil(2 * .cos(.pi / 3))' '.floor(.pow(10, 2))' \
>     '.floor(.log(1000) / .log(10))' '.floor(0.1 * 30)' '.floor(127 * .sin(2 * .pi))' \
>     '.floor(.sqrt(49))' '.ceil(.pow(27, 1.0 / 3))' '.floor(.tan(.pi / 4))' '.floor(.exp(.log(255)))'
1 1 100 3 3 0 7 3 1 255
$ # A half goes away from zero, so a table of sines is symmetrical.
> . ./show.sh && show .round\(127\ *\ .sin\({1,5,7,11}\ *\ .pi\ /\ 6\)\) '.round(0.4999999999)' '.floor(-0.5)' '.ceil(-1.5)'
64 64 -64 -64 0 -1 -1
$ . ./show.sh && show .round\(.atan2\({0,1,-1},{0,1,-1}\)\ *\ 4\ /\ .pi\) '.round(.atan2(.sin(-.pi), -1))'
0 0 4 2 1 3 -2 -1 -3 3
$ . ./show.sh && show '0.1 + 0.2 = 0.3' '0.1 < 0.11' '.round(.max(1, 2.5, -3))' '.abs(-3)' '.round(.abs(-2.5))' \
>     '.round(.pow(-2, 3))' '.round(.pow(2, -2) * 8)' '.round(.pow(0, 0))' '.floor(.pow(2, 62) + 1)' '.floor(7 / 2)'
1 1 3 3 3 -8 2 1 4611686018427387905 3
$ # The digits are right far beyond those of a double: these are the 19th to the 27th decimal.
> . ./show.sh && for x in .pi '.exp(1)' '.sqrt(2)' '.log(10)' '.sin(1)' '.atan2(1, 2)'; do
>     show ".floor(($x * .pow(10, 18) - .floor($x * .pow(10, 18))) * .pow(10, 9))"
> done | xargs
462643383 360287471 801688724 17991454 652502321 214256231
$ # And they agree with awk's over each function's range.
> awk 'function check(text, value) {
>          printf ".assert .abs(%s - %.12f) < 0.000001, error, \"%s\"\n", text, value, text }
>      BEGIN { for (i = -150; i <= 150; i++) {
>          x = i / 16; y = (i * 37 % 101) / 8; p = (i + 151) / 64
>          check(sprintf(".sin(%f)", x), sin(x)); check(sprintf(".cos(%f)", x), cos(x))
>          check(sprintf(".tan(%f)", x), sin(x) / cos(x)); check(sprintf(".exp(%f)", x), exp(x))
>          check(sprintf(".log(%f)", p), log(p)); check(sprintf(".sqrt(%f)", p), sqrt(p))
>          check(sprintf(".atan2(%f, %f)", y + 0.5, x), atan2(y + 0.5, x))
>          check(sprintf(".pow(%f, %f)", p, x / 4), p ^ (x / 4)) } }' >range.s && as65 -o range.o range.s
$ # SplitMix64's first numbers for the seed 1234567 end in these digits.
> . ./show.sh && show .random\(1234567,\ {0,1,2},\ 100000\)
65317 7973 70423
--- names.s
TURN = 2 * .pi
HALF = TURN
step    .set 0.5
        .scope Clock
RATE = 1.25
        .endscope
        .proc main
        .repeat 3
step    .set step * 3
        .byte .round(step)
        .endrepeat
        .byte .floor(HALF), .round(Clock.RATE * 4), .const(TURN), .match(1.5, 2)
        .unreachable
        .endproc
; the fast path reads all but the last bytes of a file
$ as65 -g -o names.o names.s && ld65x -S 0x1000 -o out names.o && hex out
02 05 0e 06 05 01 01
--- functions.s
BASE = 10
        .function gcd(a, b) = .cond(b, gcd(b, a .mod b), a)
        .function sum(n) = .cond(n = 0, 0, n + sum(n - 1))
        .function length(x, y) = .sqrt(x * x + y * y)
        .function based(n) = BASE + n
        .function second(file) = .filebyte(file, 1)
        .function seven() = 7
gcd = 9
        .scope
BASE = 20
        .byte gcd(12, 18), gcd, <sum(499), .round(length(3, 4)), based(1 + 2) * 2, seven()
        .endscope
        .byte .filesize("three.bin"), second("three.bin"), .cond(1, 2, 1 / 0 + nowhere(.sprintf(1)))
        lda based(later)
later:
$ printf ABC >three.bin && as65 --create-dep functions.d -o functions.o functions.s &&
>     ld65x -S 0x1000 -o out functions.o && hex out && head -1 functions.d
06 09 4e 05 1a 07 03 42 02 ad 16 10
functions.o: functions.s three.bin
--- mistakes.s
N = 8
THIRD = 10 / 3
PI = .pi
        .export PI
        .function twice(n) = 2 * n
        .proc main
        lda #PI
        .byte 1.5
        .byte .round(.sin(1 / N * .pi))
        .byte .round(THIRD * 1.5)
        .byte .round((3 / N + 1) * 1.5)
        .byte .floor(-7 / 2)
        .byte .round(twice(1 / 2))
        .byte <1.5
        .byte .round(main * 1.5)
        .byte .round(.sqrt(-1)), 0
        .byte .round(.log(0))
        .byte .round(.tan(.pi / 2))
        .byte .round(.pow(-8, 0.5))
        .byte .round(1 / .sin(.pi))
        .byte .round(.exp(1000))
        .byte .round(.exp(100))
        .byte .random(256)
        .byte .cond(1, 2)
        .byte twice(1, 2)
        .byte .filebyte("three.bin", 3)
        .byte $1.5
        .byte LATE
        .byte .round(.floor(3 / N) * 1.5), .round(16 / N * 1.5), .round((THIRD & 1) * 1.5)
        .endproc
LATE = 0.5
        .function open(n) = (n
; the fast path reads all but the last bytes of a file
$ as65 -o mistakes.o mistakes.s 2>&1 | grep error:
mistakes.s:7:14: error: an integer is needed here, not a real number; write .round(...), .floor(...) or .ceil(...)
mistakes.s:8:15: error: an integer is needed here, not a real number; write .round(...), .floor(...) or .ceil(...)
mistakes.s:9:33: error: this takes a real number from a division of integers, which has dropped its remainder
mistakes.s:10:28: error: this takes a real number from a division of integers, which has dropped its remainder
mistakes.s:11:34: error: this takes a real number from a division of integers, which has dropped its remainder
mistakes.s:12:22: error: this takes a real number from a division of integers, which has dropped its remainder
mistakes.s:13:22: error: this takes a real number from a division of integers, which has dropped its remainder
mistakes.s:14:9: error: an integer is needed here, not a real number; write .round(...), .floor(...) or .ceil(...)
mistakes.s:15:27: error: a constant is needed here, but only the linker knows the value of 'main'
mistakes.s:16:22: error: a negative number has no square root; write .sqrt(.max(..., 0))
mistakes.s:17:22: error: only a number above 0 has a logarithm; leave this one out with .cond
mistakes.s:18:22: error: a right angle has no tangent; leave it out with .cond
mistakes.s:19:22: error: a negative number has only whole powers; write .pow(.abs(...), ...)
mistakes.s:20:24: error: division by zero
mistakes.s:21:22: error: this real number is too large: the limit is 2 to the power of 1024
mistakes.s:22:22: error: this real number does not fit in an integer of 64 bits
mistakes.s:23:26: error: expected ',': write .random(seed, index, count)
mistakes.s:24:25: error: expected ',': write .cond(condition, if_true, if_false)
mistakes.s:25:15: error: 'twice' takes 1 argument, not 2
mistakes.s:26:38: error: the offset into this file must be from 0 to 2, not 3
mistakes.s:27:15: error: malformed number
mistakes.s:32:31: error: expected ')'
mistakes.s:4:17: error: 'PI' is a real number, and cannot be exported; define it in an include file
mistakes.s:31:1: error: 'LATE' is a real number, and must be defined before it is used
[1]
--- endless.s
        .function down(n) = .cond(n = 0, 0, down(n - 1))
        .byte down(500)
$ as65 -o endless.o endless.s 2>&1 | grep error:
endless.s:2:15: error: functions call one another more than 500 deep; end 'down' with .cond
[1]
--- dots.s
        .feature leading_dot_in_identifiers
.round: jmp .round
$ # A program's own name wins, and ca65's syntax has none of this.
> build -S 0x1000 dots.s && hex out && as65 --syntax ca65 -o names.o names.s 2>&1 | sed -n 1p
4c 00 10
names.s:1:12: error: ca65's syntax has no .pi; use it in a file of native syntax
[1]
