`lda #0` and `beq` is a branch that is always taken, unless a store changes the 0. Each `init` does
so with no operand that names the byte. If the linker misses that, `two` shares with `main.held`.
A pointer that reads the code, or that writes only when it holds another address, changes nothing.
--- body.inc
        .macro set vector, code
        lda #<code
        sta vector
        lda #>code
        sta vector+1
        .endmacro
main    .proc
held    .ztemp 1
        jsr init
        jsr choose.second
        lda #40
        sta held
        jsr choose
        clc
        adc held
        .endproc
choose  .proc
        jmp test
test    lda #0
branch  beq first
second  jmp two
first   lda #1
        .endproc
two     .proc
t       .ztemp 3
        lda #2
        sta t
        sta t+1
        sta t+2
        lda t
        .endproc
        .section zeropage
ptr     .res 4
        .ends
--- try
# try NAME LINE/LINE...: prints the exit code without -O and with it, and whether the two share.
tr / '\n' <<<" .include \"body.inc\"/init .proc/$2/ .endproc" >main.s
as65 -o main.o main.s || exit
for level in -O ''; do
    ld65x $level -Wno-address-taken -t sim65 -o out main.o && run65 out
    echo -n "$? "
done
map65 --json out.elf | jq '.units[] | select(.name == "main.held") | .shares_with | any(. == "two.t")'
$ store=' ldy #1/ tya/ sta (ptr),y'
> bash try near " set ptr, choose.test/$store"
> bash try early " set ptr, choose.test/ jsr idle/$store/idle rts"
> bash try listed " ldx #0/ lda list,x/ sta ptr/ lda list+1,x/ sta ptr+1/$store/ rts/list .word choose.test"
> bash try handed " set ptr, byte/ jsr put/ set ptr, choose.test/put$store/ rts/byte .word 0"
> bash try further ' set ptr, choose/ ldy #4/ tya/ sta (ptr),y'
> bash try indexed ' ldy #4/ tya/ sta choose,y'
> bash try operand ' set put+1, choose.test/ ldy #1/ tya/put sta $ffff,y'
42 42 false
42 42 false
42 42 false
42 42 false
42 42 false
42 42 false
42 42 false
$ # The pointer also serves for data, or X picks it. The last three turn `beq` into `bne`.
> store=' ldy #1/ tya/ sta (ptr),y' data=' set ptr, byte/ jsr put' end='idle rts/byte .word 0'
> bash try mixed "$data/ set ptr, choose.test/put jsr idle/ nop/ ldx #9/@wait jsr idle/ dex/ bpl @wait/$store/$end"
> bash try returned "$data/ jsr aim/put$store/ rts/aim set ptr, choose.test/$end"
> bash try numbered " set ptr, \$3000/ jsr put/ set ptr, choose.test/put jsr idle/$store/$end"
> bash try table " ldx #2/@next lda list,x/ sta ptr/ lda list+1,x/ sta ptr+1/$store/ dex/ dex/ bpl @next/$end/list .word byte, choose.test"
> bash try stepped " set ptr, choose.test/ inc ptr/ ldy #0/ lda #1/ sta (ptr),y"
> flip=' lda #$d0/ sta (ptr,x)'
> bash try picked " set ptr, byte/ set ptr+2, choose.branch/ ldx #2/$flip/$end"
> bash try row " set ptr, byte/ set ptr+2, choose.branch/ ldx #2/@next$flip/ dex/ dex/ bpl @next/$end"
> bash try addressed " set ptr, choose.branch/ ldx #ptr/ lda #\$d0/ sta (0,x)"
42 42 false
42 42 false
42 42 false
42 42 false
42 42 false
42 42 false
42 42 false
42 42 false
$ bash try read ' set ptr, choose.test/ ldy #1/ lda (ptr),y'
> bash try reused ' set ptr, choose.test/ ldy #1/ lda (ptr),y/ set ptr, byte/ jsr idle/ sta (ptr),y/idle rts/byte .word 0'
> bash try other ' set ptr, choose.test/ set ptr+2, byte/ ldx #2/ sta (ptr,x)/ rts/byte .word 0'
> bash try replaced ' set ptr, choose.test/ jsr aim/ ldy #1/ sta (ptr),y/ rts/aim lda list/ adc #0/ sta ptr/ lda #$30/ sta ptr+1/ rts/list .byte 1'
41 41 true
41 41 true
41 41 true
41 41 true
