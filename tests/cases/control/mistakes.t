Faulty conditions, values and tables are refused where the fault is.
--- try
. "$ROOT/tests/helpers.sh"
build_lines "$@" 2>&1 | grep error:
$ bash try ' .let a = x == 1' ' .let 5 = 1' ' .let aa = 1' ' .let a 1' ' .let a = 65536' ' .let a = ^x'
main.s:1:11: error: expected a value, not a condition
main.s:2:7: error: expected a register, or memory as in [name]
main.s:3:7: error: one register cannot hold both bytes
main.s:4:9: error: expected '='
main.s:6:11: error: a run-time value has no third byte
main.s:5:11: error: 65536 does not fit in a word
$ bash try ' .loop' ' .break eq .xor cs' ' .break x ! 3' ' .break eq && x' ' .until !y'
main.s:2:12: error: conditions are joined by &&, || and !
main.s:3:13: error: expected '=' after '!'
main.s:4:15: error: expected a flag or a comparison
main.s:5:10: error: expected a flag or a comparison
$ bash try ' .import v' ' .let a = [v]'
main.s:2:11: error: undefined symbol 'v'
$ bash try ' .let ax = big' ' .let a = x / 0' ' .let a = x .mod zero' ' .let a = 256' 'zero = 0' 'big = 65536'
main.s:1:12: error: 65536 does not fit in a word
main.s:2:15: error: division by zero
main.s:3:18: error: division by zero
main.s:4:11: error: 256 does not fit in a byte
$ bash try ' .let a = [(v),y]' 'v = $1234'
main.s:1:2: error: this needs a zero-page address, but its operand is $1234
$ bash try ' .proc main' 't .ztemp 1' ' .let word[t] = 1' ' .endproc'
main.s:3:2: error: offset 1 is outside the temporary 'main.t', which has 1 byte
$ bash try ' .proc main' 't .ztemp 1' ' .let ax = t' ' .endproc'
main.s:3:2: error: this takes the address of the temporary 'main.t', whose bytes are shared
$ bash try ' .dispatch table' 'table: .word first' 'first: rts'
main.s:1:12: error: 'table' is data, so .dispatch cannot go there
$ bash try "l: .dispatch l$(printf ',l%.0s' {1..256})"
main.s:1:526: error: A can count to 256 labels at most
$ build_lines " .let a = -x$(printf '+x%.0s' {1..98})" >/dev/null
$ bash try " .let a = x$(printf '+x%.0s' {1..99})"
main.s:1:208: error: this has more than 199 operands and operators
--- rom.cfg
MEMORY { ROM: start = $8000, size = $1000, type = ro; }
SEGMENTS { CODE: load = ROM, type = ro; }
--- product.s
        .let a = x * y
        rts
$ build -C rom.cfg product.s 2>&1 | headlines
product.s:1: error: this needs room for a value, but the layout has no ZEROPAGE or BSS in RAM
[1]
--- nested.s
        .proc handler interrupt root
        cli
        .let word[$80] = SUM
        .endproc
$ sum=$(printf 'word[$d000] - (%.0s' {1..70})xy$(printf ')%.0s' {1..70})
> sed -i "s/SUM/$sum/" nested.s && build nested.s 2>&1 | headlines
nested.s:3: error: an interrupt may re-enter this, and its intermediate values are too many for the stack
[1]
