Slips that would make a wrong program are told, and what looks like them is not.
--- try
. "$ROOT/tests/helpers.sh"
printf '%s\n' 'n .zvar u8' 'w .var u16' 'f .var u8.8' 't .var u16[4]' 'b .var u8[4]' \
    'QUARTER = 1/4' 'fixed .proc u8.8:ax' ' .endproc' 'whole .proc u24:temp' ' .endproc' \
    'wipe .proc' ' ldx #0' ' .endproc' 'take .proc 8:x' ' .endproc' \
    'tidy .proc' ' stx n' ' jsr wipe' ' ldx n' ' .endproc' 'main .proc' "$@" ' .endproc' >main.s
build -t sim65 main.s 2>&1 | headlines | sed 's/^main.s://'
exit 0
$ bash try ' .let [n] = n + 1' ' .let [w] = n * 2 + 1' ' .when n == 3' ' .endwhen' ' whole (w)'
22: error: this is the address of 'n', not its value
23: error: this is the address of 'n', not its value
24: error: this is the address of 'n', not its value
26: error: this is the address of 'w', not its value
$ bash try ' .let [w] = #n + x' ' .let a = <w + >w' ' .let [w] = t' ' whole (#w)' ' take (n)'
$ bash try ' .let [f] = 1/2' ' .let [f] += QUARTER' ' .let [w] = [f] * (3/4)' ' .let [f] = LATER' 'LATER = 2/3'
22: error: this takes a fixed-point number from a division of integers, which has dropped its remainder
23: error: this takes a fixed-point number from a division of integers, which has dropped its remainder
24: error: this takes a fixed-point number from a division of integers, which has dropped its remainder
25: error: this takes a fixed-point number from a division of integers, which has dropped its remainder
$ bash try ' fixed (1/2)' ' whole (1.5)'
22: error: this takes a fixed-point number from a division of integers, which has dropped its remainder
23: error: argument 1 of 'whole' is a real number, but the parameter is an integer
$ bash try ' .let [f] = 8/2' ' .let [f] += .floor(7/2)' ' .let [f] >>= 7/2' ' .let [w] = [n] + 7/2' ' whole (2.0)'
$ bash try ' .let [n] = 0.5' ' .let [f] += 0.001' ' .when [f] == 0.1' ' .endwhen' ' .let a = [b,(4)]'
22: error: this has a fraction, but it is assigned to an integer
23: error: this adds nothing, as the target's smallest step is 0.00390625
24: error: no value with 8 bits after the point is equal to this
26: error: 'b' has elements 0 to 3, and this is past them
$ bash try ' .let [n] = [f] + 0.5' ' .let [f] += 0.1' ' .when [f] == 0.125 || [f] > 0.1' ' .endwhen'
$ bash try ' .for x = 0 .to 4' ' .let [t,x] = 0' ' .endfor' ' .for y = 3 .to 0 .step -1' ' sta b+1,y' ' .endfor'
23: error: 't' has elements 0 to 3, but this gets to 4
26: error: 'b' has elements 0 to 3, but this gets to 4
$ bash try ' .for x = 0 .to 7' ' sta t,x' ' .when x < 4 && [b,x] == 0' ' sta b,x' ' .endwhen' ' .endfor' \
>     ' .for x = 0 .to 255' ' .break [b,x] == 0' ' .endfor' ' .for x = 0 .to 4 .step 3' ' sta b,x' ' .endfor'
$ bash try ' .for x = 0 .to 3' ' wipe ()' ' .endfor' ' .for x = 0 .to [n]' ' .for x = 0 .to 3' ' .endfor' ' .endfor' \
>     ' .for x = 0 .to 3' ' take (1)' ' .endfor' ' .for y = 0 .to 3' ' .when [n] == 0' ' ldy #1' ' .endwhen' ' .endfor'
23: warning: this changes X, in which a .for counts [-Wclobbered]
26: warning: this changes X, in which a .for counts [-Wclobbered]
30: warning: this changes X, in which a .for counts [-Wclobbered]
34: warning: this changes Y, in which a .for counts [-Wclobbered]
$ bash try ' .for x = 0 .to 3' ' tidy ()' ' take (x)' ' .for y = x .to 3' ' stx w' ' .for x = 0 .to 1' ' .endfor' \
>     ' ldx w' ' .endfor' ' .endfor' ' .for x = 0 .to 3' ' .when [n] == 0' ' wipe ()' ' .break' ' .endwhen' ' .endfor'
$ bash try ' .when cs' ' .else' ' .endwhen' ' lda a:#0' ' .for [f] = 0 .to 1 .step 1/4' ' .endfor' \
>     ' .for x = 0 .to 6 .step 1.5' ' .endfor'
23: error: .else has no .if; a .when has .elsewhen, .otherwise and .endwhen
25: error: expected an address; an operand that is patched needs a name other than a, f or z
26: error: this quotient of integers is 0; write a real number, as in 1/4.0
28: error: a register counts in integers; count in a variable such as a u8.8
$ bash try ' .let [b[x]] = 1' ' .let [b,n] = 1' ' .let [b,x+1] = 1' ' .let a = [[w]]' ' .let [n]++' ' .let [f] = .5' \
>     ' .let a = [n] % 3' ' .let a = .abs([n])' ' .let a = u8([f])' 'q .var u8 = 5' 'r .var u8[2][2]' 's .var f8.8'
22: error: expected ']'; an element is written [name,x] or [name+3], and its member [name.member,x]
23: error: expected 'x' or 'y'; other indexes are written [name+3], [name,[i]] or [name,(value)]
24: error: expected ']'; write [name+1,x], or put the index in parentheses
25: error: expected an address; what a pointer leads to is [(pointer),y]
26: error: expected '=', as in += 1
27: error: a dot begins a directive, or has a digit on each side, as in 0.5
28: error: '%' begins a binary number; the remainder is .mod
29: error: expected a value that is known at build time; memory is read only by statements such as .let and .when, and no function takes it
30: error: a cast converts nothing: write i8[name] to read memory as that type, or assign the value to a variable of it
31: error: a variable has no first value; set it with .let, or write .table for constants
32: error: an array has one dimension; multiply the lengths, and write [name,(y * 4 + x)]
33: error: expected a type, such as u8, i16, u8.8, bcd6 or the name of a .struct
