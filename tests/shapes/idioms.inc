; The variables of docs/idioms.md, and a program that runs `idiom` on each input and prints them.
        .include "sim65.inc"

        .section zeropage
n       .res 1
m       .res 1
w       .res 2
v       .res 2
p       .res 2
tmp     .res 2
input   .res 1
        .ends
dx      .zvar i8
dy      .zvar i8
sx      .zvar i16
sy      .zvar i16
pos     .zvar u8.8
vel     .zvar i8.8
world   .zvar u16.8
score   .zvar u24
total   .zvar u32
gain    .zvar u32
points  .zvar bcd6
px      .var u8.8[4] align 8
vx      .var i8.8[4] align 8
ex      .var i8[4] align 4
hp      .var u8[4] align 4

        .section align 256
line    .byte "forty bytes of text with a zero after it", 0
t       .word 0, 0, 0, 0
        .ends

; Does `action` for each byte of a variable, with the column of the inputs that it starts from.
        .macro for_bytes action
        action n, ns
        action m, ms
        action w, w_lows
        action w+1, w_highs
        action v, v_lows
        action v+1, v_highs
        action dx, ns
        action dy, ms
        action sx, w_lows
        action sx+1, w_highs
        action sy, v_lows
        action sy+1, v_highs
        action pos, w_lows
        action pos+1, w_highs
        action vel, v_lows
        action vel+1, v_highs
        action world, ms
        action world+1, w_lows
        action world+2, w_highs
        action score, w_lows
        action score+1, w_highs
        action score+2, ns
        action total, w_lows
        action total+1, w_highs
        action total+2, v_lows
        action total+3, v_highs
        action gain, v_lows
        action gain+1, v_highs
        action gain+2, w_lows
        action gain+3, w_highs
        action points, units
        action points+1, hundreds
        action points+2, myriads
        action t+2, v_lows
        action t+3, v_highs
        action line+3, ms
        action line+39, ns
        .endmacro

        .macro for_arrays action
        action {px.lo,x}, w_lows
        action {px.hi,x}, w_highs
        action {vx.lo,x}, v_lows
        action {vx.hi,x}, v_highs
        action {ex,x}, ns
        action {hp,x}, ms
        .endmacro

        .macro fill place, column
        lda column,y
        sta place
        .endmacro

        .macro show place, column
        lda place
        jsr show_byte
        .endmacro

        .macro show_element place, column
        ldx tmp
        show {place}
        .endmacro

        .define WS 0, 1, 255, 999, 256, 65535, 4660, 32767, 40000, 65000
        .define VS 0, 2, 255, 256, 1000, 1, 4661, 40000, 30000, 65280
INPUTS  = 10

        .section
ns      .byte 0, 1, 2, 9, 52, 128, 255, 100, 200, 247
ms      .byte 0, 5, 2, 200, 7, 129, 0, 156, 100, 3
w_lows  .lobytes WS
w_highs .hibytes WS
v_lows  .lobytes VS
v_highs .hibytes VS
units   .byte $00, $09, $95, $90, $99, $56, $49, $50, $99, $75
hundreds .byte $00, $00, $00, $99, $99, $34, $09, $99, $49, $50
myriads .byte $00, $00, $00, $00, $99, $12, $00, $09, $00, $00
        .byte 0, 0, 0           ; each element of an array starts from a later input
indexes .byte 2, 3
        .ends

; A handler rules out decimal mode, as the NES does. Its byte is not counted.
        .if HAS_HANDLER
        .data
handler .proc interrupt root
        .endproc
        .code
        .endif

show_byte .proc 8:a
        putchar (a)
        .endproc

main    .proc
        lda #0
        sta input
        .let [p] = line
@next:  ldy input
        for_bytes fill
        ldx #0
@fill:  for_arrays fill
        iny
        inx
        cpx #4
        bne @fill
        ldx indexes
        ldy indexes+1
        lda n
        cmp m
        nop
        jsr idiom
        nop
        for_bytes show
        lda #3
        sta tmp
@show:  for_arrays show_element
        dec tmp
        bpl @show
        inc input
        lda input
        cmp #INPUTS
        beq @done
        jmp @next
@done:  lda #0
        .endproc
