A way on which a test is already decided goes past it, and addresses take the CPU's shapes.

--- p.ir
global small 200
global large 1000
function predicate(a:1, b:1) {
entry:
    branch %a, second, join
second:
    c = less.1 %b, 5
    jump join
join:
    truth = phi.1 entry 0, second c
    as_int = extend.2 truth
    test = not_equal.1 as_int, 0:2
    branch test, yes, end
yes:
    call @show
    jump end
end:
    return
}
function member(i:2):1 {
entry:
    scaled = multiply.2 %i, 5
    element = add.2 @small, scaled
    at = add.2 element, 2
    byte = load.1 at
    return byte
}
function before(i:2):1 {
entry:
    next = add.2 %i, 1
    at = add.2 @small, next
    byte = load.1 at
    return byte
}
function cell(y:1, x:1):1 {
entry:
    y = extend.2 %y
    x = extend.2 %x
    row = multiply.2 y, 40
    index = add.2 row, x
    at = add.2 @large, index
    byte = load.1 at
    return byte
}
function walk() {
entry:
    jump loop
loop:
    p = phi.2 entry @small, loop next
    store p, 1:1
    next = add.2 p, 4
    more = less.1 next, @small+200
    branch more, loop, end
end:
    return
}
$ irtool p.ir optimise_function finish_addresses print
function predicate(a:1, b:1) {
b1:
    branch %a, b2, b4
b2:
    v6 = less.1 %b, 5
    branch v6, b3, b4
b3:
    call @show
    jump b4
b4:
    return
}
function member(i:2):1 {
b1:
    v4 = truncate.1 %i
    v5 = multiply.1 v4, 5
    v6 = extend.2 v5
    v7 = add.2 @small+2, v6
    v8 = load.1 v7
    return v8
}
function before(i:2):1 {
b1:
    v4 = truncate.1 %i
    v5 = add.1 v4, 1
    v6 = extend.2 v5
    v7 = add.2 @small, v6
    v8 = load.1 v7
    return v8
}
function cell(y:1, x:1):1 {
b1:
    v5 = extend.2 %y
    v6 = extend.2 %x
    v7 = multiply.2 v5, 40
    v8 = add.2 @large, v7
    v9 = add.2 v8, v6
    v10 = load.1 v9
    return v10
}
function walk() {
b1:
    jump b2
b2:
    v7 = phi.1 b1 0, b2 v11
    v8 = extend.2 v7
    v9 = add.2 @small, v8
    store v9, 1:1
    v11 = add.1 v7, 4
    v12 = less.1 v11, 200
    branch v12, b2, b3
b3:
    return
}
