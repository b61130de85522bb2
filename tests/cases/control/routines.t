The routines that multiply and divide are in the image only if a kept statement needs them, once for
each context. A constant factor, or a power of two as a divisor, needs none.
--- main.s
        .section
byte    .res 1
total   .res 2
        .ends

        .proc main
        .let [total] = [total] * 10 + [total] / 8 + [byte] .mod 16
        .if USES >= 1
        .let [byte] = x * y
        .let [byte] = [byte] * [byte]
        .endif
        .if USES >= 3
        .let word[$fffe] = raster
        .let word[$fffe] = sprites
        .let word[$fffa] = timer
        .endif
        .if USES >= 2
        .let [total] = [total] / 10
        .endif
        .endproc

        .proc unused
        .let [total] = [total] * [total] + x / y
        .endproc

        .if USES >= 3
        .proc raster interrupt:video root
        .let [$80] = x * y
        .endproc

        .proc sprites interrupt:video root
        .let [$81] = x * y
        .endproc

        .proc timer interrupt root
        .let [$82] = x * y
        .endproc
        .endif
$ for uses in 0 1 2 3; do
>     as65 -D USES=$uses -o main.o main.s && ld65x -Werror -o out main.o &&
>         map '[.units[] | select(.name | test("^__(mul|div)")) | select(.address).name] | sort'
> done
[]
["__mul8"]
["__div16x8_fast","__div8_fast","__mul8"]
["__div16x8_fast","__div8_fast","__mul8","__mul8","__mul8"]
