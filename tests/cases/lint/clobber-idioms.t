Small ca65 programs, each a name and then its lines with "/" between them. Those that lose a value in
a call get a finding at the read, and those that take a result or save the value get none.
--- faulty
vectored
    lda #3 / sta $10 / l: lda $80 / jsr disp / dec $10 / bne l / rts / disp: asl / tay / lda t+1,y /
    sta $21 / lda t,y / sta $20 / jmp ($20) / t: .addr a1,a2 / a1: rts / a2: sta $10 / asl / clc /
    adc $10 / sta $300 / rts
pushed-table
    ldx #3 / l: lda $80 / jsr disp / dex / bne l / rts / disp: asl / tay / lda t+1,y / pha / lda t,y /
    pha / rts / t: .addr a1-1,a2-1 / a1: rts / a2: ldx #9 / : dex / bne :- / rts
two-callees
    ldx #3 / l: jsr d1 / jsr d2 / dex / bne l / rts / d1: ldx #9 / : dex / bne :- / rts /
    d2: ldx #9 / : dex / bne :- / rts
save-slot
    lda $80 / sta $10 / jsr fn / lda $10 / sta $300 / rts / fn: stx $10 / ldx #4 / : dex / bne :- /
    ldx $10 / rts
shared-slot
    ldx $80 / stx $10 / jsr fn / ldx $10 / sta $300,x / rts / fn: sty $10 / ldy #4 / : dey / bne :- /
    ldy $10 / rts
string
    ldy #0 / l: lda $400,y / beq e / jsr put / iny / bne l / e: rts / put: ldy $81 / sta ($20),y /
    inc $81 / rts
pointer
    lda #<$400 / sta $20 / lda #>$400 / sta $21 / ldy #0 / lda ($20),y / jsr fn / ldy #1 /
    lda ($20),y / sta $300 / rts / fn: ldx #0 / stx $20 / ldx #5 / stx $21 / ldy #0 / sta ($20),y /
    rts
unused-pointer
    lda #<$400 / sta $20 / lda #>$400 / sta $21 / jsr fn / ldy #1 / lda ($20),y / sta $300 / rts /
    fn: ldx #0 / stx $20 / ldx #5 / stx $21 / ldy #0 / sta ($20),y / rts
three-deep
    ldx #0 / l: txa / jsr fn / inx / cpx #8 / bne l / rts / fn: jsr g / rts / g: jsr h / rts /
    h: tax / lda $400,x / sta $300 / rts
argument
    ldx #0 / l: jsr fn / inx / cpx #8 / bne l / rts / fn: lda $400,x / tax / inc $500,x / rts
wide-sum
    lda $80 / clc / adc $82 / sta $80 / jsr fn / lda $81 / adc $83 / sta $81 / rts / fn: lda $84 /
    cmp #5 / bcc :+ / inc $85 / : rts
comparison
    lda $80 / cmp #4 / jsr fn / bcs :+ / inc $86 / : rts / fn: lda $84 / clc / adc #3 / sta $84 / rts
sec
    sec / jsr fn / lda $80 / sbc #1 / sta $80 / rts / fn: lda $84 / asl / sta $84 / rts
some-paths
    lda $80 / sta $10 / jsr fn / lda $10 / sta $300 / rts / fn: bit $81 / bpl :+ / lda $82 / sta $10 /
    asl / ora $10 / sta $82 / : rts
index-at-times
    ldx $80 / jsr fn / lda $400,x / sta $300 / rts / fn: bit $81 / bpl :+ / ldx $82 / inc $500,x /
    : rts
plain
    lda #5 / sta $10 / jsr fn / lda $10 / sta $300 / rts / fn: lda #9 / sta $10 / rts
a
    lda $80 / jsr fn / sta $300 / rts / fn: lda $81 / sta $301 / rts
byte-counter
    lda #0 / sta $10 / l: ldx $10 / jsr fn / inc $10 / lda $10 / cmp #8 / bne l / rts / fn: lda #8 /
    sta $10 / : asl $81 / dec $10 / bne :- / rts
outer-loop
    ldy #3 / l: ldx #4 / m: jsr fn / dex / bne m / dey / bne l / rts / fn: ldy #0 / : lda $400,y /
    beq :+ / sta $300,y / iny / bne :- / : rts
earlier-result
    jsr get / jsr fn / lda $10 / sta $300 / rts / get: lda $80 / sta $10 / rts / fn: sta $10 / asl /
    ora $10 / sta $301 / rts
tail
    ldx #3 / l: jsr fn / dex / bpl l / rts / fn: inc $80 / jmp g / g: ldx #9 / : dex / bne :- / rts
passed-on
    ldx #3 / l: jsr fn / dex / bpl l / rts / fn: jsr g / lda $400,x / sta $300 / rts / g: ldx #9 /
    : dex / bne :- / rts
half-saved
    ldx #3 / l: jsr fn / dex / bpl l / rts / fn: bit $80 / bmi g / txa / pha / ldx $81 / inc $400,x /
    pla / tax / rts / g: ldx #9 / : dex / bne :- / rts
saved-late
    ldx #3 / l: jsr fn / dex / bpl l / rts / fn: ldx $81 / txa / pha / inc $400,x / ldx $82 /
    inc $400,x / pla / tax / rts
wrong-order
    ldx #3 / l: jsr fn / dex / bpl l / rts / fn: txa / pha / tya / pha / ldx $82 / ldy $400,x /
    sty $300 / pla / tax / pla / tay / rts
sum
    lda $80 / sta $10 / lda $81 / jsr fn / clc / adc $10 / sta $300 / rts / fn: sta $10 / asl / asl /
    clc / adc $10 / rts
byte-by-8
    lda #0 / sta $10 / l: jsr fn / lda $10 / clc / adc #8 / sta $10 / bne l / rts / fn: lda $81 /
    sta $10 / asl / ora $10 / sta $300 / rts
x-by-4
    ldx #0 / l: jsr fn / txa / clc / adc #4 / tax / bne l / rts / fn: ldx $81 / inc $400,x / rts
--- sound
product
    lda $80 / sta $10 / lda $81 / sta $11 / jsr fn / lda $12 / sta $300 / lda $10 / sta $301 / rts /
    fn: lda #0 / ldx #8 / lsr $10 / : bcc :+ / clc / adc $11 / : ror / ror $10 / dex / bne :-- /
    sta $12 / rts
total
    lda $80 / sta $10 / asl / ora $10 / sta $300 / jsr fn / lda $10 / sta $301 / rts / fn: lda #0 /
    sta $10 / ldx #3 / : lda $400,x / clc / adc $10 / sta $10 / dex / bpl :- / rts
doubled
    lda $80 / sta $10 / asl / ora $10 / sta $300 / jsr fn / lda $10 / sta $301 / rts / fn: lda $81 /
    sta $10 / asl $10 / rts
callee-saves
    lda #3 / sta $10 / l: jsr fn / dec $10 / bne l / rts / fn: lda $10 / pha / lda $80 / sta $10 /
    asl / ora $10 / sta $300 / pla / sta $10 / rts
caller-saves
    ldx #3 / l: txa / pha / jsr fn / pla / tax / dex / bne l / rts / fn: ldx #9 / : dex / bne :- / rts
caller-saves-byte
    lda #3 / sta $10 / l: lda $10 / pha / jsr fn / pla / sta $10 / dec $10 / bne l / rts /
    fn: sta $10 / ora $10 / sta $300 / rts
length
    ldy #3 / lda ($20),y / sta $300 / jsr fn / sty $301 / rts / fn: ldy #$ff / : iny / lda ($22),y /
    bne :- / rts
status
    lda $80 / cmp #3 / beq :+ / jsr fn / bcs :+ / inc $81 / : rts / fn: lda $82 / cmp #9 / rts
getter
    lda #0 / jsr fn / sta $300 / rts / fn: tax / lda $400,x / rts
pad
    lda #0 / sta $10 / l: jsr fn / lda $10 / beq l / rts / fn: lda #1 / sta $10 / : lda $4016 / lsr /
    rol $10 / bcc :- / rts
default
    lda #0 / sta $10 / jsr fn / lda $10 / sta $300 / rts / fn: ldx #3 / : lda $400,x / beq :+ /
    stx $10 / : dex / bpl :-- / rts
noise
    lda $80 / sta $300 / jsr fn / sta $301 / rts / fn: lda $81 / asl / eor #3 / sta $81 / rts
same-slot
    ldy $80 / sty $10 / jsr fn / ldy $10 / sta $300,y / rts / fn: sty $10 / ldy #4 / sta $400,y /
    ldy $10 / rts
slot
    ldx $80 / lda $400,x / jsr fn / sta $400,x / rts / fn: ldx #7 / : ldy $500,x / beq :+ / dex /
    bpl :- / : rts
own-zero
    lda $80 / tay / jsr fn / lda ($20),y / sta $300 / rts / fn: ldy #0 / inc $81 / rts
refusal
    lda $80 / sta $10 / jsr fn / bcs :+ / rts / : lda $10 / sta $300 / rts / fn: lda $81 / cmp #9 /
    bcs :+ / sta $10 / ora $10 / sta $301 / : rts
fetched-back
    ldy $80 / lda $400,y / jsr fn / sta $400,y / rts / fn: sty $10 / ldx #3 / : iny / sta $08,x /
    sta ($20),y / dex / bne :- / ldy $10 / lda $500,y / rts
new-pointer
    lda $80 / sta $20 / ora $20 / sta $300 / jsr fn / sta ($20),y / rts / fn: lda $81 / sta $20 /
    lda $82 / sta $21 / lda ($20),y / rts
$ unpack() { awk -v list=$1.list '/^[^ ]/ { file = $1 ".s"; print $1 >list; printf ".export main\nmain:" >file; next }
>       { gsub(/ \/( |$)/, "\n"); printf "%s", $0 >file }' $1; }
> for kind in faulty sound; do
>     unpack $kind && echo "$(wc -l <$kind.list) $kind"
>     for name in $(<$kind.list); do
>         as65 --syntax ca65 -o $name.o $name.s && ld65x -t sim65 --lint -o out $name.o 2>log || cat log
>         headlines <log | sed -n 's/ warning: this//; s/, which .*-clobbered]$//p'
>     done
> done
28 faulty
vectored.s:6: reads $10
pushed-table.s:5: reads X
two-callees.s:5: reads X
save-slot.s:5: reads $10
shared-slot.s:5: reads $10
string.s:6: reads Y
pointer.s:10: reads $21
unused-pointer.s:8: reads $20
three-deep.s:5: reads X
argument.s:4: reads X
wide-sum.s:8: reads C
comparison.s:5: reads C
sec.s:5: reads C
some-paths.s:5: reads $10
index-at-times.s:4: reads X
plain.s:5: reads $10
a.s:4: reads A
byte-counter.s:6: reads $10
outer-loop.s:7: reads Y
earlier-result.s:4: reads $10
tail.s:4: reads X
passed-on.s:4: reads X
passed-on.s:8: reads X
half-saved.s:4: reads X
saved-late.s:4: reads X
wrong-order.s:4: reads X
sum.s:7: reads $10
byte-by-8.s:5: reads $10
x-by-4.s:4: reads X
18 sound
