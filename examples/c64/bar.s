; A bar that bounces in the border. The VIC interrupts at the top of each of its stripes.

        .export frames

IRQ_VECTOR    = $0314
KERNAL_IRQ    = $ea31           ; scans the keyboard, advances the clock, and goes on to...
KERNAL_RETURN = $ea81           ; ...pull Y, X and A, and rti

VIC_CONTROL = $d011             ; bit 7 is the ninth bit of VIC_RASTER
VIC_RASTER  = $d012
VIC_EVENTS  = $d019
VIC_ENABLE  = $d01a
BORDER      = $d020
CIA_ENABLE  = $dc0d

HEIGHT  = 8                     ; raster lines in a stripe
HIGHEST = 50                    ; the lines between which the bar's top moves
LOWEST  = 210

; These outlast an interrupt, so they are variables, not temporaries.
frames  .var u16                ; since start_bar
top     .var u8
speed   .var i8                 ; 1 or -1
stripe  .var u8                 ; the next to begin
old_irq .var u16

        .section
colours .byte 9, 8, 7, 8, 9     ; brown, orange, yellow and back
plain   .byte 0                 ; the border as it was, which ends the bar
        .ends
STRIPES = plain - colours

; Puts the raster's interrupt in the place of the timer's.
start_bar .proc exported
        sei
        lda #$7f
        sta CIA_ENABLE
        bit CIA_ENABLE          ; forgets a tick that was waiting
        and VIC_CONTROL
        sta VIC_CONTROL
        lda BORDER
        sta plain
        lda #0
        sta frames
        sta frames+1
        sta stripe
        lda #HIGHEST
        sta top
        sta VIC_RASTER
        lda #1
        sta speed
        sta VIC_EVENTS
        sta VIC_ENABLE
        .let [old_irq] = word[IRQ_VECTOR]
        set_irq (on_raster)
        cli
        .endproc

stop_bar .proc exported
        sei
        lda #0
        sta VIC_ENABLE
        lda plain
        sta BORDER
        set_irq ([old_irq])
        lda #$81
        sta CIA_ENABLE
        cli
        .endproc

; A parameter can be any address, so the call does all the work.
set_irq .proc 16:IRQ_VECTOR
        .endproc

; The KERNAL has pushed the registers by now and pulls them afterwards, hence `naked`. `interrupt`
; tells the linker that this runs at any moment: it may share no temporary with the main program.
on_raster .proc interrupt naked
        ldx stripe
        lda colours,x
        sta BORDER
        lda #1
        sta VIC_EVENTS
        cpx #STRIPES
        beq @below

        inc stripe
        aim ([stripe])
        jmp KERNAL_RETURN

@below  move_bar ()
        lda #0
        sta stripe
        aim (a)
        jmp KERNAL_IRQ          ; once a frame, and where it delays no stripe
        .endproc

; Asks for the next interrupt at the top of a stripe.
aim     .proc 8:a:number inline
        .let [VIC_RASTER] = [top] + a * HEIGHT
        .endproc

move_bar .proc
        .let [frames] += 1
        .let [top] += [speed]
        .when [top] == HIGHEST || [top] == LOWEST
        .let [speed] = -[speed]
        .endwhen
        .endproc
