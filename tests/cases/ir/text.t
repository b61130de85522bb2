IR is read, printed and run, and its graph gives dominators, loops and frequencies.

--- sum.ir
global table 4 constant = 1, 2, 300:2
global hook 2 = @twice
function twice(x:2):2 noinline {
entry:
    r = shift_left.2 %x, 1:1
    return r
}
function main():2 {
    slot $total 2
entry:
    store $total, 0
    jump loop
loop:
    i = phi.1 entry 0, step next
    wide = extend.2 i
    at = add.2 @table, wide
    byte = load.1 at
    switch byte, other, 1 step, 44 step
other:
    store volatile 0xd020, byte
    jump step
step:
    old = load.2 $total
    more = extend.2 byte
    new = add.2 old, more
    store $total, new
    next = add.1 i, 1
    again = less.1 next, 4
    branch again, loop, end
end:
    f = load.2 @hook
    r = call.2 f, new
    call @show, r, -1:1
    return r
}
--- tangle.ir
function main() {
a:
    branch ?, b, c
b:
    branch ?, c, d
c:
    branch ?, b, d
d:
    jump e
e:
    branch ?, e, f
f:
    branch ?, d, g
g:
    return
}
$ irtool sum.ir print run ir_compact check
function twice(x:2):2 noinline {
b1:
    v3 = shift_left.2 %x, 1:1
    return v3
}
function main():2 {
    slot $1 2 total
b1:
    store $1, 0
    jump b2
b2:
    v13 = phi.1 b1 0, b4 v24
    v14 = extend.2 v13
    v15 = add.2 @table, v14
    v16 = load.1 v15
    switch v16, b3, 1 b4, 44 b4
b3:
    store volatile 53280, v16
    jump b4
b4:
    v20 = load.2 $1
    v21 = extend.2 v16
    v22 = add.2 v20, v21
    store $1, v22
    v24 = add.1 v13, 1
    v25 = less.1 v24, 4
    branch v25, b2, b5
b5:
    v27 = load.2 @hook
    v28 = call.2 v27, v22
    call @show, v28, 255:1
    return v28
}
store $d020 2
show(96, 255)
returned 96
$ irtool sum.ir ir_compact graph
b1: dominator b0, loop b0, frequency 1
b1: dominator b0, loop b0, frequency 1
b2: dominator b1, loop b2, frequency 4
b3: dominator b2, loop b2, frequency 2
b4: dominator b2, loop b2, frequency 4
b5: dominator b4, loop b0, frequency 1
$ irtool tangle.ir graph
b1: dominator b0, loop b0, frequency 1
b3: dominator b1, loop b0, frequency 0.5
b2: dominator b1, loop b0, frequency 0.75
b4: dominator b1, loop b4, frequency 10
b5: dominator b4, loop b5, frequency 100
b6: dominator b5, loop b4, frequency 10
b7: dominator b6, loop b0, frequency 1
