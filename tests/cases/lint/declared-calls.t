A .calls that names addresses outside the program is linted like any other.
--- main.s
main    .proc
vector  .ztemp 2
        lda #$34
        sta vector
        lda #$12
        sta vector+1
        lda $10
        sta $11
        .calls $1234, $1237, $123a, $123d, $1240, $1243, $1246, $1249, $124c, $124f
        jmp (vector)
        .endproc
$ as65 main.s && ld65x -t sim65 --lint -o out main.o 2>log; echo $? $(grep -o '\[-W.*' log)
0 [-Wmissing-hash] [-Wnever-read]
