Each mistake gets one message, with its place and cure, and the run goes on.
--- many.s
        lad #1
        lda #256
        sta #1
        stx $1234,y
        phx
        .bite 1
        lda (5+1)
        .byte "open
        lda #0x10
        jmp finsh
        jmp finsh
finish  rts
finish  rts
        .byte 1/0
one = two
two = one
        .res later
later = 1
        bne :+
$ as65 many.s |& grep -v '^ '
many.s:1:9: error: 'lad' is not an instruction or a macro
as65: note: did you mean 'lda'?
many.s:3:9: error: the 6502 has no 'sta #value'
many.s:5:9: error: the 6502 has no instruction 'phx'
as65: note: the 65sc02 has it: use --cpu 65sc02 or .setcpu "65sc02"
many.s:6:9: error: unknown directive '.bite'
as65: note: did you mean '.byte'?
many.s:7:9: error: the 6502 has no 'lda (address)'
as65: note: parentheses around a whole operand mean indirection
many.s:8:15: error: this string has no closing quote
many.s:9:14: error: write hexadecimal numbers with '$', not '0x'
many.s:13:1: error: 'finish' is already defined
many.s:12:1: note: that was here
many.s:17:14: error: a constant is needed here, but 'later' is not defined yet
many.s:16:1: error: 'two' is defined in terms of itself
many.s:2:9: error: 256 does not fit in a byte
as65: note: '<' takes the low byte and '>' the high byte
many.s:4:9: error: the address $1234 is not in zero page
many.s:10:13: error: 'finsh' is not defined
as65: note: did you mean 'finish'?
many.s:14:9: error: division by zero
many.s:19:13: error: there are not that many ':' labels after this
[1]
--- trail.s
        .include "load.inc"
        load 300
--- load.inc
.macro load value
        lda #value
.endmacro
$ as65 trail.s
load.inc:2:9: error: 300 does not fit in a byte
    2 |         lda #value
      |         ^
trail.s:2:9: note: in the expansion of macro 'load'
as65: note: '<' takes the low byte and '>' the high byte
[1]
--- blocks.s
        .proc first bogus
loop    nop
        .endproc
        .proc second
loop    nop
        .scope
        .endproc
        .repeat unknown
        bad
        .endrepeat
        .if unknown
        bad
        .else
        bad
        .endif
        .macro broken 1
        bad
        .endmacro
        .endif
        .section
$ as65 blocks.s |& grep -v '^ '
blocks.s:1:21: error: 'bogus' is not a supported spec of a proc
as65: note: there are: 8:PLACE 16:PLACE ?:PLACE preserve returns:LIST uses:LIST recursive selfmodify interrupt naked cleanstack keepstack savestack rom debug exact exported imported inline phase depends:LIST root at:ADDRESS align:N within:N in:SEGMENT
blocks.s:7:9: error: expected .endscope before .endproc
blocks.s:6:9: note: the .scope began here
blocks.s:8:17: error: a constant is needed here, but 'unknown' is not defined yet
blocks.s:16:23: error: expected the name of a parameter
blocks.s:19:9: error: .endif has no .if
blocks.s:20:9: error: this .section has no .ends
[1]
$ for opener in '.macro open' '.repeat 2' '.if 1' '.if 0'; do echo "$opener" >open.s; as65 open.s |& headlines; done
open.s:1: error: this .macro has no .endmacro
open.s:1: error: this .repeat has no .endrepeat
open.s:1: error: this .if has no .endif
open.s:1: error: this .if has no .endif
[1]
--- unsupported.s
        .a16
        .feature no_such_thing
        .macpack zx81
        .import wide:far
        .setcpu "z80"
$ as65 unsupported.s |& headlines
unsupported.s:1: error: .a16 is for the 65816; choose that with .p816
unsupported.s:2: error: the feature 'no_such_thing' is not supported
unsupported.s:3: error: there is no macro package 'zx81'
unsupported.s:4: error: the 6502 has no far addresses
unsupported.s:5: error: 'z80' is not a CPU: 6502, 6502x, 65sc02, 65c02, w65c02, 65816, 6502dtv, huc6280, m740, 65ce02, 4510, 45gs02, sweet16 or none
[1]
--- notes.s
        .calls here
        lda #1
        .fresh 5
        .return
$ as65 notes.s |& headlines
notes.s:1: error: .calls must stand directly before a call, a jump or a return
notes.s:4: error: .return is outside any proc
notes.s:3: error: expected the name of a temporary, not a number
[1]
