Loads are forwarded and stores dropped, but not past what may touch the same bytes.

--- p.ir
global hidden 2
global open 2
global keeper 2 visible = @open
function apart(p:2):2 {
entry:
    store @hidden, 1
    store @open, 2
    store %p, 3
    a = load.2 @hidden
    b = load.2 @open
    sum = add.2 a, b
    return sum
}
function transfer() {
entry:
    store @open, 1
    store @hidden, 1
    store 0x4014, 2:1
    store @open, 2
    store @hidden, 2
    return
}
function poll() {
entry:
    first = load.1 0xd012:2
    jump wait
wait:
    now = load.1 0xd012:2
    same = equal.1 now, first
    branch same, wait, end
end:
    unused = load.1 0xdc0d:2
    return
}
function joined(p:2, c:1):1 {
    slot $pair 4
entry:
    move $pair, %p, 4
    branch %c, change, end
change:
    store $pair+3, 9:1
    jump end
end:
    last = load.1 $pair+3
    return last
}
function forever() {
entry:
    store @hidden, 5
    jump loop
loop:
    jump loop
}
function main() {
entry:
    a = call.2 @apart, @open
    call @transfer
    b = call.1 @joined, @open, 1:1
    call @show, a, b
    branch b, end, never
never:
    call @poll
    call @forever
    jump end
end:
    return
}
$ irtool p.ir find_calls optimise_function check print=apart print=transfer print=poll \
>     print=joined print=forever
function apart(p:2):2 {
b1:
    store @hidden, 1
    store @open, 2
    store %p, 3
    v10 = load.2 @open
    v11 = add.2 v10, 1
    return v11
}
function transfer() {
b1:
    store @open, 1
    store volatile 16404, 2:1
    store @open, 2
    store @hidden, 2
    return
}
function poll() {
b1:
    v3 = load.1 volatile 53266:2
    jump b2
b2:
    v5 = load.1 volatile 53266:2
    v6 = equal.1 v5, v3
    branch v6, b2, b3
b3:
    v8 = load.1 volatile 56333:2
    return
}
function joined(p:2, c:1):1 {
b1:
    v5 = add.2 %p, 3
    v6 = load.1 v5  ; pair
    branch %c, b2, b3
b2:
    jump b3
b3:
    v9 = phi.1 b1 v6, b2 9  ; pair
    return v9
}
function forever() {
b1:
    store @hidden, 5
    jump b2
b2:
    jump b2
}
