; Where a call to a module that is not loaded goes. The call's return address is on the stack.

        .import check_failed

NOT_LOADED = 5

__modload_unbound .proc exported
        lda #NOT_LOADED
        jmp check_failed
        .endproc

; The same for a call that cannot go on, as nothing would remove its arguments.
__modload_stuck .proc exported
@again  jsr __modload_unbound
        jmp @again
        .endproc

; The same for an export that preserves registers. The number in the name has a bit for each of A, X
; and Y that the caller gets back. The others, and the flags, are as check_failed left them.
        .repeat 7, index
        .proc .ident(.sprintf("__modload_keep%d", index + 1)) exported
        php
        pha
        txa
        pha
        tya
        pha
        jsr __modload_unbound
        php
        pha
        txa
        pha
        tsx
        .if !((index + 1) & 4)
        tya
        sta $104,x
        .endif
        pla
        .if !((index + 1) & 2)
        sta $105,x
        .endif
        pla
        .if !((index + 1) & 1)
        sta $106,x
        .endif
        pla
        sta $107,x
        pla
        tay
        pla
        tax
        pla
        plp
        .endproc
        .endrepeat

; Removes A bytes of arguments, at least one, and keeps X and Y. Above them on the stack lie the
; client's return address, a byte that the caller pushed, and the caller's return address.
__modload_drop .proc exported
ABOVE = 8                       ; with the three bytes that are pushed here
        pha
        txa
        pha
        tya
        pha
@byte   tsx
        ldy #ABOVE
@up     inx
        dey
        bne @up
        ldy #ABOVE
@move   lda $100,x
        sta $101,x
        dex
        dey
        bne @move
        inx
        txs
        dec $103,x
        bne @byte
        pla
        tay
        pla
        tax
        pla
        .endproc
