; Fetches a module when it is called, and discards others to make room.

        .section
fetcher .res 2
        .ends

on_demand .proc 16:fetcher returns:none exported
        cld
        set_vector discarder, discard_one
        lda #$80
        sta is_on_demand
        .calls bind_all, __modload_demand       ; which is thus seen to belong to the main program
        jsr bind_all
        .endproc

; Removes the oldest resident that may go. C is set if there is none.
discard_one .proc
        ldx own_level
@resident cpx level
        bcs @done
        jsr point_at_traits
        ldy #Traits.flags
        lda (have),y
        .assert DISCARDABLE = $80, error
        bpl @next
        jsr is_running
        bcs @next
        txa
        pha
        jsr remove
        pla
        tax
        bcc @done
@next   jsr next_client
        jmp @resident
@done   .endproc

; C is set if any two bytes of the stack spell an address in the text of resident X. It keeps X.
is_running .proc
        txa
        tay
        tsx
@pair   inx
        cpx #$ff
        beq @idle
        lda $100,x
        cmp residents+Resident.start,y
        lda $101,x
        sbc residents+Resident.start+1,y
        bcc @pair
        lda $100,x
        cmp residents+Resident.sites,y
        lda $101,x
        sbc residents+Resident.sites+1,y
        bcs @pair
        sec
        bcs @done
@idle   clc
@done   tya
        tax
        .endproc

; Fetches the module that the site at XA calls. C is clear if that is then resident.
fetch_for .proc 16:xa
        .fresh site
        sta start
        stx start+1
        ldx own_level
@client jsr open_list
@site   jsr next_site
        bmi @site
        beq @next
        lda at
        cmp start
        bne @site
        lda at+1
        cmp start+1
        bne @site

        lda need
        clc
        adc #Record.alias
        tay
        pha
        lda need+1
        adc #0
        pha
        tax
        tya
        inc busy
        jsr @call
        dec busy
        pla
        tax
        pla
        jmp find
@next   ldx client
        jsr next_client
        bcc @client
        rts
@call   .calls __modload_fetchers
        jmp (fetcher)
        .endproc
