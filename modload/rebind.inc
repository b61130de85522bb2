; Points calls at the modules that are resident, where these come and go in any order. After each change
; all lists of sites are gone through twice: to see that every client suits what it gets, and to bind.
;
; The program gets the newest resident with an alias. A module gets the newest that came before it, and
; else the first that came after. So a load changes only a module's calls that were unbound.

LENIENT = 0                     ; what a pass does: it looks,
STRICT = $40                    ; it also wants each module that is called,
BINDING = $80                   ; or it binds
NOBODY = $ff

OPCODE_JSR = $20

; The site that ends a module's list.
        .struct Traits
        .byte
on_load .word
on_unload .word
flags   .byte
signed  .byte
        .endstruct

DISCARDABLE = $80
GOES_ON = 1                     ; after an unbound call, as none of its calls leaves arguments to remove

; Where the unbound calls of modules lead. Those from `call` on are for `on_demand`.
        .struct Unbound
stuck   .word
goes_on .word
call    .word 2                 ; stuck and going on, as is the next
slot    .word 2
program .word
        .endstruct

list    .ztemp 2
client  .temp 1                 ; the offset of a resident, or `level` for the program
pass    .temp 1

        .section
leaving .res 1                  ; the offset of a resident that no longer counts, or NOBODY
is_patching .res 1              ; bit 7: `at` is to hold `patch`
patch   .res 3
        .ends

; Runs pass A over all clients.
pass_over_all .proc
        sta pass
        ldx own_level
@client cpx leaving
        beq @next
        jsr pass_over
        bcs @done
        ldx client
@next   jsr next_client
        bcc @client
        clc
@done   .endproc

; Moves X on. C is set after the program.
next_client .proc
        cpx level
        bcs @done
        txa
        adc #.sizeof(Resident)
        tax
@done   .endproc

open_list .proc
        stx client
        lda #<__modload_sites
        ldy #>__modload_sites
        cpx level
        beq @chosen
        lda residents+Resident.sites,x
        ldy residents+Resident.sites+1,x
@chosen sta list
        sty list+1
        .endproc

; Z is set for the one that ends the list.
next_site .proc
        ldy #0
@field  lda (list),y
        sta site,y
        iny
        cpy #SITE_SIZE
        bne @field
        tya
        clc
        adc list
        sta list
        bcc @moved
        inc list+1
@moved  lda opcode
        .endproc

; Runs the pass over client X. It leaves `list` after the end, which in a module is at its own record.
pass_over .proc
        jsr open_list
@site   jsr next_site
        beq @done
        jsr locate
        bcs @absent
        jsr suits
        bcs @return
        ldy #Record.table
        lda (have),y
        adc export
        sta export
        iny
        lda (have),y
        adc export+1
        sta export+1
        jmp @aimed
@absent lda #NOT_RESIDENT
        bit pass
        bvs @return
        bpl @aimed
        jsr aim_unbound
@aimed  lda opcode              ; `export` is now a jmp, whose operand the site gets
        bmi @site
        sta patch
        ldx client
        cpx level
        beq @inside
        jsr is_in_text          ; a module patches only its own
        bcc @outside
@inside bit pass
        bpl @site
        ldy #2
@operand lda (export),y
        sta patch,y
        dey
        bne @operand
        php
        sei
        sec
        ror is_patching
        jsr __modload_settle
        asl is_patching
        plp
        jmp @site
@outside lda #NOT_A_MODULE
        sec
        rts
@done   clc
@return .endproc

; C is clear if resident X suits the site.
suits   .proc
        judge_resident @done
        sec
@done   .endproc

; C is set if `at` lies in the text of resident X.
is_in_text .proc
        lda at
        cmp residents+Resident.start,x
        lda at+1
        sbc residents+Resident.start+1,x
        bcc @done
        clc
        lda residents+Resident.sites,x
        sbc at
        lda residents+Resident.sites+1,x
        sbc at+1
@done   .endproc

; Points `export` before the word that says where the site leads while its module is absent. To fetch
; that on demand, the site becomes a jsr, whose return address tells which it is.
aim_unbound .proc
        lda opcode
        bmi @done
        ldx client
        cpx level
        bne @module
        ldy #Record.alias
        lda (need),y
        beq @checked            ; it is never bound
        ldx #Unbound.program
        bit is_on_demand
        bmi @fetching
@checked sec
        lda need
        sbc #3
        sta export
        lda need+1
        sbc #0
        sta export+1
@done   rts

@module jsr point_at_traits
        ldy #Traits.flags
        lda (have),y
        and #GOES_ON
        asl
        tax
        bit is_on_demand
        bpl @chosen
        ldy opcode
        cpy #OPCODE_JSR
        beq @call
        adc #Unbound.slot - Unbound.call - 1
@call   clc
        adc #Unbound.call
        tax
@fetching lda #OPCODE_JSR
        sta opcode
@chosen txa
        clc
        adc #<(__modload_unbound_ways-1)
        sta export
        lda #0
        adc #>(__modload_unbound_ways-1)
        sta export+1
        .endproc

; Of resident X, in `have`.
point_at_traits .proc
        sec
        lda residents+Resident.record,x
        sbc #.sizeof(Traits)
        sta have
        lda residents+Resident.record+1,x
        sbc #0
        sta have+1
        .endproc

; Finds the resident that the client gets for the alias that is needed. If there is one, C is clear, X is
; its offset and `have` its record.
locate  .proc
        ldx client
@older  txa
        beq @turn
        sec
        sbc #.sizeof(Resident)
        tax
        jsr @match
        bcs @older
        rts
@turn   ldx client
@newer  jsr next_client
        cpx level
        bcs @done
        jsr @match
        bcs @newer
@done   rts

@match  cpx leaving
        beq @other
        match_alias @other
        clc
        rts
@other  sec
        .endproc
