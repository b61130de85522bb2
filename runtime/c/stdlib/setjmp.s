; A jmp_buf holds the return address of setjmp, S, and the pointer of the stack in RAM.

        .import __c_stack

__c_setjmp .proc 16:ztemp:buffer returns:ax exported
        tsx
        ldy #0
        lda $0101,x
        sta (buffer),y
        iny
        lda $0102,x
        sta (buffer),y
        iny
        txa
        sta (buffer),y
        iny
        lda __c_stack
        sta (buffer),y
        iny
        lda __c_stack+1
        sta (buffer),y
        lda #0
        tax
        .endproc

__c_longjmp .proc 16:ztemp:buffer 16:ztemp:value exported naked
        ldy #4
        lda (buffer),y
        sta __c_stack+1
        dey
        lda (buffer),y
        sta __c_stack
        dey
        lda (buffer),y
        tax
        inx
        inx
        txs
        dey
        lda (buffer),y
        pha
        dey
        lda (buffer),y
        pha
        lda value
        ldx value+1
        bne @done
        tay
        bne @done
        lda #1
@done   rts
        .endproc
