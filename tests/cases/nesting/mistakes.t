What calls in formulas and inline procs cannot do.
--- try
printf '%s\n' 'main .proc' "$1" '.endproc' "f .proc $2" "${@:3}" '.endproc' | sed 's/^\([^mf@]\|f (\)/ &/' >m.s
as65 -o m.o m.s 2>&1 && ld65x -o out m.o 2>&1
--- all
try() { bash try "$@" | grep -E 'error|note'; }
try '.let a = f ()' ''
try '.when f () == 1
.endwhen' returns:zn
try '.when f ()
.endwhen' returns:az
try '.let a = i16(f ())' returns:a
try '.let a = f (1)' returns:a
try 'f ("a")' 8:a
try '.check f ()' returns:c
try '.for x = f () .to 3
.endfor' returns:a
try 'sec
.let x = f ()
adc #1' returns:a sei clc
try 'f (3)' '8:x returns:a' '.return x == 0' '.let a = f (x - 1) + x'
try 'f ()' inline 'f ()'
try 'f ()' inline pla pla
try 'f ()' inline tsx
try 'f ()' inline '@a lda #0' 'inc @a+1'
try 'f ()' inline 'jmp main'
try 'f ()' inline 'bne *+3' nop
try 'f (1)' 'inline 8:stack'
$ sh all
m.s:2:11: error: 'f' has no result
m.s:4:1: note: say where the result is, as in returns:a or returns:c, or leave it at a label 'result' with a size
m.s:2:8: error: 'f' returns several flags
m.s:5:1: note: call it in a statement of its own, and then test eq, mi or vs
m.s:2:8: error: 'f' returns both a value and a flag
m.s:5:1: note: compare the value, as in '!= 0', or call it in a statement of its own and test the flag
m.s:2:15: error: 'f' returns another number of bytes than this type has
m.s:4:1: note: give a type that is as wide as the result
m.s:2:11: error: 'f' takes 0 arguments, but this passes 1
m.s:4:1: note: 'f' is declared here
m.s:2:5: error: a string passes its address, but the parameter is a byte; a character is written 'c'
m.s:2:9: error: a .check, which may be left out, cannot hold a call; put the result in a variable with .let
m.s:2:11: error: a bound of .for, which is worked out more than once, cannot hold a call; put the result in a variable with .let
m.s:3:11: error: a flag from before this call is read after it, but the flags cannot be saved, as 'f' may change I or D
ld65x: note: call it in a statement of its own
m.s:6:11: error: the temporary 'f.(value)' is live across this call, which can re-enter 'f'
ld65x: note: it holds a part of the statement; give 'f' the spec 'recursive'
m.s:5:2: error: 'f' cannot be inlined, as it calls itself
m.s:4:1: note: leave out 'inline'
m.s:5:2: error: 'f' cannot be inlined, as its pushes and pulls do not pair up
m.s:4:1: note: leave out 'inline'
m.s:5:2: error: 'f' cannot be inlined, as this works on the stack itself
m.s:4:1: note: leave out 'inline'
m.s:6:2: error: 'f' cannot be inlined, as this patches it
m.s:4:1: note: keep the value in a variable, or leave out 'inline'
m.s:5:2: error: 'f' cannot be inlined, as this jump may leave it; a jsr would come back
m.s:4:1: note: leave out 'inline'
m.s:5:2: error: 'f' cannot be inlined, as this counts the bytes to its target
m.s:4:1: note: give the target a label, or leave out 'inline'
m.s:4:1: error: an inline proc has no optional parameters, and none on the stack
as65: note: pass them in registers or in temporaries, as in 8:ztemp:name
