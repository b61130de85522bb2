; Modules arrive and leave. No call is bound to one before its `on_load` has run, or while its
; `on_unload` does.

manner  .temp 1                 ; STRICT or LENIENT

; The parts that are linked only if a program asks for them hang on vectors.
        .section
is_verifying .res 1             ; bit 7, as in the next
is_on_demand .res 1
busy    .res 1                  ; not 0 while the loader has called out, and so cannot be entered
        .ends
        .section
summer  .res 2
        .ends
        .section
unpacker .res 2
        .ends
        .section
discarder .res 2
        .ends

        .macro set_vector vector, routine
        lda #<routine
        sta vector
        lda #>routine
        sta vector+1
        .endmacro

refuse  .proc
        sec
        .endproc

reset   .proc
        cld
        set_vector summer, refuse
        set_vector unpacker, refuse
        set_vector discarder, refuse
        ldx #0
        stx is_patching
        stx is_verifying
        stx is_on_demand
        stx busy
        dex
        stx leaving
        .endproc then bind_all

bind_all .proc
        .fresh site
        lda #BINDING
        jmp pass_over_all
        .endproc

; Makes the module in hand resident, unless C is set. Its sites begin its data.
finish  .proc
        bcs @done
        ldx level
        ldy #0
@keep   lda module,y
        sta residents,x
        inx
        iny
        cpy #.sizeof(Resident)
        bne @keep
        stx level
        lda manner
        jsr pass_over_newest
        bcs @undo
        ldx client
        lda module+Resident.signed
        sta residents+Resident.signed,x
        lda list
        sta residents+Resident.record,x
        lda list+1
        sta residents+Resident.record+1,x
        lda #LENIENT
        jsr pass_over_all
        bcs @undo
        lda #BINDING
        jsr pass_over_newest
        bcs @undo
        ldx client
        ldy #Traits.on_load
        jsr run_proc
        jmp bind_all
@undo   pha
        jsr newest
        stx level
        pla
        sec
@done   .endproc

pass_over_newest .proc
        sta pass
        jsr newest
        jmp pass_over
        .endproc

newest  .proc returns:x
        lda level
        sec
        sbc #.sizeof(Resident)
        tax
        .endproc

; Runs the proc that trait Y of resident X names, if any.
run_proc .proc
        jsr point_at_traits
        lda (have),y
        sta at
        iny
        lda (have),y
        sta at+1
        jsr is_in_text
        bcc @done
        inc busy
        jsr @call
        cld
        dec busy
@done   rts
@call   .calls __modload_module
        jmp (at)
        .endproc

; Finds the newest resident with the alias in XA, as `locate` does.
locate_named .proc 16:xa
        cld
        sec
        sbc #Record.alias
        sta need
        bcs @same_page
        dex
@same_page stx need+1
        lda level
        sta client
        jsr locate
        lda #NOT_RESIDENT
        .endproc

find    .proc 16:xa:name returns:axc exported
        .fresh site
        jsr locate_named
        bcs @done
        ldy #Record.table + 1
        lda (have),y
        tax
        dey
        lda (have),y
@done   .endproc

drop    .proc 16:xa:name returns:ac exported
        .fresh site
        jsr locate_named
        jcc remove
        .endproc

unload  .proc returns:ac exported
        .fresh site
        cld
        lda level
        cmp #1
        bcc @none
        jsr newest
        jmp remove
@none   lda #NOT_A_MODULE
        sec
        .endproc

; Removes resident X, unless it is the program's own or its clients would get one that does not suit.
remove  .proc
        lda #NOT_A_MODULE
        cpx own_level
        bcc @refuse
        stx leaving
        lda #LENIENT
        jsr pass_over_all
        bcs @done
        lda #BINDING
        jsr pass_over_all
        ldx leaving
        ldy #Traits.on_unload
        jsr run_proc
        jsr newest
        txa
        ldx leaving
        sta level
@move   cpx level
        beq @moved
        lda residents+.sizeof(Resident),x
        sta residents,x
        inx
        bne @move
@moved  clc
@done   ldx #NOBODY
        stx leaving
        rts
@refuse sec
        .endproc
