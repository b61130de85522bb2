What the passes over the whole program make of calls and globals. Each result does what the source did.
--- arguments.ir
global table 8 constant = 1, 2, 3, 4, 5, 6, 7, 8
function pick(from:2, index:2, unused:4):2 noinline {
entry:
    at = add.2 %from, %index
    byte = load.1 at
    wide = extend.2 byte
    return wide
}
function unneeded() {
entry:
    return
}
function main() {
entry:
    a = call.2 @pick, @table, 1, 7:4
    b = call.2 @pick, @table, 6, 9:4
    call @show, a, b
    return
}
--- globals.ir
global unwritten 1 = 5
global unread 1
global scratch 1
global carried 1
function step(x:1) noinline {
entry:
    store @scratch, %x
    store @unread, %x
    call @show
    a = load.1 @scratch
    b = load.1 @unwritten
    c = load.1 @carried
    sum = add.1 a, b
    total = add.1 sum, c
    store @carried, total
    call @show, total
    return
}
function main() {
entry:
    store @scratch, 1:1
    call @step, 1:1
    call @step, 9:1
    return
}
--- tail.ir
function factorial(n:2):2 noinline {
entry:
    branch %n, more, done
more:
    less = subtract.2 %n, 1
    rest = call.2 @factorial, less
    product = multiply.2 rest, %n
    jump done
done:
    result = phi.2 entry 1, more product
    return result
}
function main():2 {
entry:
    result = call.2 @factorial, 7
    return result
}
--- pointer.ir
global hook 2
function twice(x:1):1 {
entry:
    result = add.1 %x, %x
    return result
}
function other(x:1):1 {
entry:
    return 0:1
}
function main():1 {
entry:
    store @hook, @twice
    call @show, @other
    pointer = load.2 volatile @hook
    result = call.1 pointer, 21
    return result
}
--- fatal.ir
function fatal() noinline {
entry:
    call @leave
    unreachable
}
function main() {
entry:
    call @fatal
    call @show
    return
}
--- clones.ir
global first 100
global second 100
function mark(row:2) {
    slot $scratch 40
entry:
    store volatile $scratch, 0
    jump loop
loop:
    i = phi.1 entry 0, loop next
    wide = extend.2 i
    at = add.2 %row, wide
    old = load.1 at
    new = xor.1 old, i
    store at, new
    next = add.1 i, 1
    again = less.1 next, 100
    branch again, loop, done
done:
    return
}
function main() {
entry:
    call @mark, @first
    call @mark, @second
    call @mark, @first
    a = load.1 @first+7
    b = load.1 @second+7
    call @show, a, b
    return
}
--- size.ir
function scramble(x:2):2 Os {
entry:
    a = load.2 volatile 0xd000
    b = xor.2 a, %x
    c = add.2 b, 999
    store volatile 0xd000, c
    return b
}
function main() Os {
entry:
    jump loop
loop:
    a = call.2 @scramble, 1000
    b = call.2 @scramble, a
    c = call.2 @scramble, b
    branch unlikely c, done, loop
done:
    return
}
--- frames.ir
function count(n:2, step:2):2 noinline {
entry:
    branch %n, more, done
more:
    less = subtract.2 %n, 1
    rest = call.2 @count, less, %step
    mixed = xor.2 rest, %n
    sum = subtract.2 mixed, %step
    return sum
done:
    return 0
}
function main():2 {
entry:
    result = call.2 @count, 1000, 3
    return result
}
$ irtool arguments.ir optimise_whole_program check print
function pick(index:1):1 noinline {
b1:
    v3 = extend.2 %index  ; index
    v4 = add.2 @table, v3
    v5 = load.1 v4
    return v5
}
function main() {
b1:
    v5 = call.1 @pick, 1
    v6 = extend.2 v5
    v7 = call.1 @pick, 6
    v8 = extend.2 v7
    call @show, v6, v8
    return
}
$ irtool globals.ir optimise_whole_program check print
function step(x:1) noinline {
b1:
    call @show
    v6 = load.1 @carried
    v7 = add.1 %x, 5
    v8 = add.1 v7, v6
    store @carried, v8
    call @show, v8
    return
}
function main() {
b1:
    call @step, 1:1
    call @step, 9:1
    return
}
$ irtool tail.ir optimise_whole_program check run print=factorial
returned 5040
function factorial():2 noinline {
b1:
    jump b2
b2:
    v5 = phi.1 b1 7, b3 v9  ; n
    v6 = phi.2 b1 1, b3 v10
    branch v5, b3, b4
b3:
    v8 = extend.2 v5  ; n
    v9 = add.1 v5, 255
    v10 = multiply.2 v6, v8
    jump b2
b4:
    return v6
}
$ irtool pointer.ir optimise_whole_program check print=main
function main():1 {
b1:
    store @hook, @twice
    call @show, @other
    v8 = load.2 volatile @hook
    return 42:1
}
$ irtool size.ir optimise_whole_program check print=main | grep -c scramble
3
$ sed 's/ Os//' size.ir >speed.ir; irtool speed.ir optimise_whole_program check print=main | grep -c scramble
0
[1]
$ irtool frames.ir find_calls add_frames check run print=count | grep -e returned -e 'call.*count' -e 'store [^@]'
returned 64472
    store v28, v13
$ irtool fatal.ir optimise_whole_program check print=main
function main() {
b1:
    call @fatal
    unreachable
}
$ irtool clones.ir optimise_whole_program check print | grep -e function -e 'add.2'
function mark() {
    v11 = add.2 @second, v10
function main() {
function mark.(first)() {
    v11 = add.2 @first, v10
