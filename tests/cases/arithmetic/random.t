Products, quotients, shifts, floats, switches and copies give what the host works out, in cold code
and in hot, and the routines return their bytes in the order that the compiler expects.

$ check() {
>     random-arithmetic $1 $2 >p.c && cc65x -t sim65 "${@:3}" -o p p.c && run65 p.elf
> }
> check 1 0 -O2 && check 2 40 -O2 && check 3 40 -Os && check 4 20 -O0 &&
>     check 5 30 -O2 --cpu 65c02
