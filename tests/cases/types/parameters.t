A parameter has any type, and an argument is converted to it.
--- callees.s
        .export got, tail, home
got     .var i32
tail    .var u8
home    .var u24
long    .proc i32:ztemp:n 8:a exported
        sta tail
        .let [got] = [n]
        .endproc
fixed   .proc 8:x u16.8:temp:p exported
        stx tail
        .let [got] = [p] * 256
        .endproc
stacked .proc i24:stack:first u32:stack:second 8:stack:last exported
        tsx
        .let [got] = [second,x] + [first,x]
        .let [tail] = [last,x]
        .endproc
clean   .proc u24:stack:n cleanstack preserve:xy exported
        tsx
        .let [got] = [n,x]
        .endproc
placed  .proc u24:home:n exported
        .let [got] = [n]
        .endproc
digits  .proc bcd6:temp:n exported
        .let [got] = [n]
        .endproc
minus   .proc i32:temp:left i32:temp:right exported
result  .temp i32
        .let [result] = [left] - [right]
        .endproc
copied  .proc u32:ztemp:n inline exported
        lda n.b2
        sta tail
        .let [got] = [n] / 2
        .endproc
signed  .proc i16:ax exported
        .let [got] = i16(ax)
        .endproc
sum     .proc u24:stack:n recursive exported
        tsx
        .return [n,x] < 100000
        .let [got] += [n,x]
        sum ([n,x] - 100000)
        .endproc
--- main.s
        .import got, tail, long, fixed, stacked, clean, placed, digits, minus, copied, signed, sum
        .export main
small   .table i8, -3, 5
big     .table i32, -70000, $12345678, 9
triple  .table i24, 1, -100000
half    .table u8.8, 2.5
pointer .zvar u16
        .section
raw     .byte 1, 2, 3, 4
        .ends

        .macro gives value
        inc count
        .when [got] != value
        lda count
        jmp exit
        .endwhen
        .endmacro

        .include "sim65.inc"
count   .var u8
main    .proc
        .let [count] = 0
        long (-2000000000, 7)
        gives -2000000000
        long ([small+0], [small+1])
        gives -3
        ldx #1
        long ([big,x], x)
        gives $12345678
        long (raw, 0)
        gives raw
        .let [pointer] = raw
        ldy #0
        long ([(pointer),y], 0)
        gives $04030201
        fixed (9, 1000.25)
        gives 256064
        fixed (9, [half+0])
        gives 640
        ldx #3
        fixed (x + 1, x)
        gives 768
        .let [got] = [tail]
        gives 4
        ldx #1
        stacked ([triple,x], [big,x], 6)
        gives $12345678 - 100000
        stacked (-1, $1000000, [tail] + 1)
        gives $ffffff
        .let [got] = [tail]
        gives 7
        ldy #200
        clean (y * 1000)
        .let [got] += y
        gives 200200
        placed ($abcdef)
        gives $abcdef
        digits (123456)
        gives 123456
        digits ([tail])
        gives 7
        .let [got] = minus ([big+0], minus (100000, [small+0]))
        gives -170003
        copied ($87654320)
        gives $43b2a190
        .let [got] = [tail]
        gives $65
        copied ([big+1])
        gives $12345678 / 2
        signed ([small+0])
        gives -3
        .let [got] = 0
        sum (300001)
        gives 600003
        .let [got] = LATER / [big+2]
        gives $10000000
        lda #0
        .endproc
LATER = $90000000
--- caller.c
void wide(long, unsigned char) __asm__("long");
void stacked(unsigned, unsigned char, unsigned long, unsigned char);
extern long got;
int main(void) {
    wide(-70000, 1);
    if (got != -70000)
        return 1;
    stacked(0x2345, 1, 0x1000000, 2);
    return got != 0x1012345;
}
--- module.s
        .module sums
        .moduleprop type loadable
add     .proc i16.8:stack:step i32:stack:start i8:a returns:a exported
        tsx
        .let a = [start,x] + [step,x] * i8(a)
        .endproc
        .endmodule
--- client.s
        .include "module.inc"
        .modload
        .module client
main    .proc
        modload.init ()
        modload.load (image)
        sums.add (20000.5, 80044, -4)
        .endproc
        .endmodule
image   .incbin "module.o65"
--- try
. "$ROOT/tests/helpers.sh"
build_lines 'big .var u32' 'd .var i8' 'p .proc u24:temp:n 8:a' ' .endproc' "$@" 2>&1 |
    grep error: | sed 's/^main.s://'
$ run main.s callees.s
exit 0
$ run -O main.s callees.s
exit 0
$ cc65x -t sim65 -o mixed caller.c callees.o && sim65 mixed
$ write_module module && run client.s
exit 42
$ lib65 --header module.o | grep -o 'sums_add([^)]*)'
sums_add(unsigned, unsigned char, long, signed char)
$ bash try ' p ($1000000, 0)' ' p ([big], 0)' ' p ([d], 0)' ' p (1)' ' p (1, 256)'
5:5: error: argument 1 of 'p' does not fit: u24 holds 0 to 16777215
6:5: error: argument 1 of 'p' is u32, but the parameter is u24
7:5: error: argument 1 of 'p' is i8, but the parameter is u24
8:2: error: 'p' takes 2 arguments, but this passes 1
9:8: error: argument 2 of 'p' is 256, which does not fit in a byte
$ bash try ' p ([big], x + 1)'
5:5: error: argument 1 of 'p' is u32, but the parameter is u24
$ bash try 'q .proc 24:temp' ' .endproc' 'r .proc ?:a u32:stack' ' .endproc'
5:9: error: a parameter has 8 or 16 bits, or a type such as u24
7:13: error: an optional parameter has 8 or 16 bits; put this before the '?'
