The verifier names what is wrong with a function.
$ try() { printf 'function main():1 {\na:\n%b\n}\n' "$1" >f.ir; irtool f.ir 2>&1 | sed 's/.*in main: //'; }
> try 'return 1:1'
> try 'return 1:2'
> try 'x = add.1 1, 2:2\nreturn x'
> try 'x = extend.1 1:2\nreturn x'
> try 'x = add.1 y, 1\ny = add.1 1, 1\nreturn x'
> try 'branch ?, b, c\nb:\nx = load.1 0:2\njump c\nc:\nreturn x'
> try 'branch ?, b, c\nb:\njump c\nc:\nx = phi.1 a 1\nreturn x'
> try 'branch ?, b, b\nb:\nreturn 1:1'
> try 'switch 1:1, b, 2 b, 1 b\nb:\nreturn 1:1'
> try 'x = load.1 0:2'
> try 'jump a'
v1 (return, in b1) has the wrong widths
v1 (add, in b1) has the wrong widths
v1 (extend, in b1) has the wrong widths
v1 (add, in b1) uses a value that does not dominate it
v6 (return, in b3) uses a value that does not dominate it
v4 (phi, in b3) does not match the ways into its block
v1 (branch, in b1) does not match its block's successors
v1 (switch, in b1) does not match its block's successors
b1 has no end
its entry has a predecessor
[1]
