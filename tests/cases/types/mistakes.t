Each mistake with a type is refused where it is.
--- try
. "$ROOT/tests/helpers.sh"
build_lines 'n .var u8' 'd .var i8' 'w .var u16' 'f .var u8.8' 'big .var u32' 't .var u16[4]' "$@" 2>&1 |
    grep error: | sed 's/^main.s://'
$ bash try 'p .var u7' 'q .var bcd' 'r .var u8[257]' 's .var Nothing' ' .var u8' 'v .zvar u16[200]'
7:8: error: a type has 8, 16, 24 or 32 bits in all, and at most 24 after the point, as in u16 or i8.8
8:8: error: write bcd2, bcd4, bcd6 or bcd8, for that many digits
9:11: error: the length of an array must be from 1 to 256, not 257
10:8: error: 'Nothing' is not a type
11:2: error: write the name first: NAME .var TYPE
12:1: error: this is larger than 256 bytes
$ bash try ' .struct S' 'm .res 3' ' .endstruct' 'p .var S' ' .union U' 'm .var u8' 'k .var u8' ' .endunion' 'q .var U'
10:3: error: the member 'm' cannot be part of this variable
15:3: error: 'U' must have named members that follow one another; or else reserve it with .tag
$ bash try ' .struct S' 'm .var u8[2]' 'k .var u16[2]' ' .endstruct' 'p .var S[2]'
9:8: error: an array in a structure must be of single bytes; declare it with a .var of its own
11:3: error: the member 'm' cannot be part of this variable
$ bash try 'p .table i8, 1, 128' 'q .table u8[3], i, i * 200' 'r .table u8[2], 1, 2' 's .table u8, later' 'later = 256'
7:17: error: element 1 is 128, but i8 holds -128 to 127
8:20: error: element 2 is 400, but u8 holds 0 to 255
9:17: error: expected a name for the index; a list of values takes no [length]
10:14: error: this does not fit: u8 holds 0 to 255
$ bash try ' .let [w+1] = 0' ' .let a = [w,x]' ' .let ax = word[t,x]' ' .let [t+4] = 0' ' .let a = i16(a)'
11:15: error: expected registers as wide as the type, as in i8(a) or u8.8(ax); memory is written i8[name]
7:7: error: this is one number, but it has an offset or an index
8:11: error: this is one number, but it has an offset or an index
9:12: error: this is an array that is split by byte, so the next byte is of another element
10:7: error: this is outside its array
$ bash try ' .struct S' 'm .var u8' ' .endstruct' 'p .var S[2]' ' .let a = [p+S.m,x]' ' .let a = [p.k,x]'
11:11: error: this is an array of structures, whose members lie apart
12:12: error: 'p.k' is not defined
$ bash try ' .let [n] = -1' ' .let [d] = 200' ' .let [f] = 256.5' ' .let [n] = t' ' .let [$300] = [w]' ' .let [n] /= 0'
7:14: error: -1 does not fit: u8 holds 0 to 255
8:13: error: 200 does not fit: i8 holds -128 to 127
9:13: error: 256.5 does not fit: u8.8 holds 0 to 255.9960938
10:13: error: this address does not fit in what it is assigned to
11:7: error: the value may not fit in a byte, and nothing says how wide this is
12:14: error: division by zero
$ bash try ' .let [w] = [big] * [big] * [n]' ' .let [n] = 1 << [n]' ' .let a = >[f]' ' .let a = [n] >> [f]' ' .let a = [t,[w]]'
7:27: error: this may need more than 64 bits
8:15: error: this may need more than 64 bits
9:11: error: '<' and '>' take a byte of a binary integer
10:15: error: the count of a shift must be an integer
11:14: error: an index is one byte, but this may be more than 255
$ bash try ' .when [n] < 0' ' .endwhen' ' .when [d] == 200' ' .endwhen'
7:12: error: this comparison is always false
9:12: error: this comparison is always false
$ bash try ' .let [w] = [minus] + [n]' ' .let a = [pair] * 0.5' ' rts' 'minus .byte -1' 'pair .byte 1, 2'
7:13: error: this statement is typed, and this byte was declared negative
8:11: error: this statement is typed, and this may be more than a byte
$ bash try ' .for x = 9 .to 0' ' .endfor' ' .for x = 0 .to a' ' .endfor' ' .for x = 0 .to 3 .step 0' ' .endfor' ' .for x = 0, 3' ' .endfor'
7:2: error: this would count up from 9 to 0; add .step -1, or .step 1 for no round
9:17: error: the last value is read again after each round; store A in a variable first
11:25: error: a step of 0 would never end; write .loop
13:12: error: expected .to and the last value
$ bash try ' .for x = 0 .to 256' ' .endfor' ' .for [n] = 0 .to [w]' ' .endfor' ' .for x = -4 .to 4' ' .endfor'
7:17: error: the counter cannot hold every value that this may have
9:19: error: the counter cannot hold every value that this may have
11:12: error: -4 does not fit: u8 holds 0 to 255
$ bash try 'p .proc i8:a' ' .endproc' 'q .proc i8.8:ax' ' .endproc' 'r .proc 16:ax' ' .endproc' ' p (128)' ' q ([n])' ' r ([d])' ' r (1.5)' 's .proc u24:ax' ' .endproc'
17:13: error: registers take 8 or 16 bits; write ztemp, temp, stack or an address
13:5: error: argument 1 of 'p' does not fit: i8 holds -128 to 127
14:5: error: argument 1 of 'q' is u8, but the parameter is i8.8
15:5: error: argument 1 of 'r' is i8, but the parameter is a word
16:5: error: argument 1 of 'r' is a real number, but the parameter has no type
$ printf ' .export port = $4000\n' >port.s && printf ' .import port\n .let a = [port]\n' >use.s &&
>     build -S 0x1000 use.s port.s 2>&1 | grep error:
use.s:2:11: error: this is imported, and its definition gives it no width
[1]
$ printf 'p .proc u8.8:ax exported\n .endproc\n' >own.s &&
>     printf 'p .proc 16:ax imported\n .endproc\n p (1)\n' >use.s
$ ! build -S 0x1000 use.s own.s 2>messages && grep -o 'parameter 1' messages
parameter 1
