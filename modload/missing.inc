; What calls to modules run into in the full loader. Handlers run this too, so it keeps its work on the
; stack, and every register and flag.

        .import __modload_keep7, __modload_stuck
        .forceimport __modload_keep7, __modload_stuck

; No order of stores changes the three bytes of a call so that an NMI always finds one whole. So the
; slots that handlers use begin with a call of this, which finishes the patch that is under way.
__modload_settle .proc exported
        php
        bit modload.is_patching
        bpl @done
        pha
        tya
        pha
        ldy #2
@byte   lda modload.patch,y
        sta (modload.at),y
        dey
        bpl @byte
        pla
        tay
        pla
@done   plp
        .endproc

__modload_demand .proc exported
        jmp modload.fetch_for
        .endproc

; An unbound site is a jsr to one of these. Each goes on only if the module does not come.
__modload_missing_stuck .proc exported
        jsr try_to_fetch
        jmp __modload_stuck
        .endproc

__modload_missing_call .proc exported
        jsr try_to_fetch
        jmp __modload_keep7
        .endproc

__modload_missing_slot .proc exported
        jsr try_to_fetch
        php                     ; a slot is a jump, so its return address must go
        pha
        txa
        pha
        tsx
        lda $103,x
        sta $105,x
        lda $102,x
        sta $104,x
        pla
        tax
        pla
        pla
        pla
        plp
        jmp __modload_keep7
        .endproc

; A second jump follows a slot of the program, and leads to the check.
__modload_missing_in_program .proc exported
        jsr try_to_fetch
        rts
        .endproc

; If the module comes, this does not return, but runs the site again.
try_to_fetch .proc
SAVED = 4
FLAGS = $100 + SAVED
SITE_END = FLAGS + 3
        php
        pha
        txa
        pha
        tya
        pha
        tsx
        lda FLAGS,x
        and #__modload_handler_flag
        ora modload.busy
        bne @back
        cld
        sec
        lda SITE_END,x
        sbc #2
        tay
        lda SITE_END+1,x
        sbc #0
        tax
        tya
        jsr __modload_demand
        bcs @back
        tsx
        lda SITE_END,x
        sbc #3 - 1
        sta SITE_END,x
        bcs @same_page
        dec SITE_END+1,x
@same_page ldy #SAVED
@move   lda FLAGS,x
        sta FLAGS+2,x
        dex
        dey
        bne @move
        pla
        pla
@back   pla
        tay
        pla
        tax
        pla
        plp
        .endproc
