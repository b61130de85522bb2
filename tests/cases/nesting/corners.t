Each of these programs ends with 42. `g` changes X and every flag.
--- try.sh
try() {
    printf '%s\n' "$@" ' .endproc' 'g .proc returns:a' ' ldx #9' ' clv' ' clc' ' lda #1' ' .endproc' >m.s
    run m.s
}
$ # Z, V, an A that unseen code gets, and a caller's X all survive a call in a formula.
> . ./try.sh; {
>     try 'main .proc' ' lda #0' ' .return g () == 2' ' .return ne' ' lda #42'
>     try 'main .proc' ' lda #127' ' clc' ' adc #1' ' .let y = g ()' ' .return vc' ' lda #42'
>     try 'main .proc' ' lda #42' ' .let y = g ()' ' jmp $fff9'
>     try 'h .proc' ' .let y = g ()' ' .endproc' 'main .proc' ' ldx #42' ' h ()' ' txa'
> } | uniq -c
      4 exit 42
$ # An argument that is a constant expression stays one, and one may be an element of an array.
> . ./try.sh; f=('f .proc 8:a returns:a' ' .endproc'); {
>     try 'ax = 40' "${f[@]}" 'main .proc' ' f (ax + (ax > 3 && !0) + .match(a, a))'
>     try 't .table u8, 7, 42' "${f[@]}" 'main .proc' ' f ([t,(g ())])'
> } | uniq -c
      2 exit 42
$ # Inline procs: a parameter that is written, ones that lie in variables, a signed constant, a
> # constant 0 that is never divided by, and one with a table and a .dispatch.
> . ./try.sh; p() { echo "p .proc $* returns:a inline"; }; main=(' .endproc' 'main .proc'); {
>     try "$(p 8:ztemp:n)" ' inc n' ' lda n' "${main[@]}" ' p (41)'
>     try 'v .var u16' "$(p 16:v 8:\$90 16:\$93,\$91)" ' .let a = [v.hi] + [$90] + [$93] + [$91]' \
>         "${main[@]}" ' ldx #2' ' lda #3' ' .let [v] = $0500' ' p (xa, [v.hi], $1e05)'
>     try "$(p i8:ztemp:n)" ' .let a = ([n] * 2 >> 8) + 43' "${main[@]}" ' p (-7)'
>     try "$(p 8:ztemp:n)" ' lda #42' ' .return [n] < 3' ' .let a /= [n]' "${main[@]}" ' p (0)'
>     try "$(p 8:a)" ' .dispatch @a, @b' '@a lda t' ' rts' '@b lda t+1' ' rts' 't .byte 40, 2' \
>         "${main[@]}" ' .let a = p (0) + p (1)'
> } | uniq -c
      5 exit 42
