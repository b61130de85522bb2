; The square of a number below 16.

square  .proc 8:a:number preserve:xy returns:a exported
        tax
        lda squares,x
        .endproc

squares .table u8[16], n, n * n

        .test "the largest square still fits in a byte"
        .expect square (15) == 225
        .endtest
