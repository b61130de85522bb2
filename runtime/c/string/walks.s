; The walks over strings that programs spend most time in.

left    .ztemp 2
right   .ztemp 2

__c_strlen .proc 16:left returns:ax exported
        ldy #0
        ldx #0
@pair   lda (left),y
        beq @done
        iny
        lda (left),y
        beq @done
        iny
        bne @pair
        inc left+1
        inx
        bne @pair
@done   tya
        .endproc

__c_strcpy .proc 16:left 16:right returns:ax exported
        ldx left+1
        ldy #0
@byte   lda (right),y
        sta (left),y
        beq @done
        iny
        bne @byte
        inc right+1
        inc left+1
        bne @byte
@done   lda left
        .endproc

__c_strcmp .proc 16:left 16:right returns:ax exported
        ldy #0
@byte   lda (left),y
        cmp (right),y
        bne @differ
        tax
        beq @done
        iny
        bne @byte
        inc left+1
        inc right+1
        bne @byte
@differ ldx #0
        lda #1
        bcs @done
        dex
        txa
@done   .endproc

__c_memcmp .proc 16:left 16:right 16:xa returns:ax exported
rest    .ztemp 1
        sta rest
        ldy #0
        txa
        beq @rest
@page   lda (left),y
        cmp (right),y
        bne @differ
        iny
        bne @page
        inc left+1
        inc right+1
        dex
        bne @page
@rest   ldx rest
        beq @sign
@byte   lda (left),y
        cmp (right),y
        bne @differ
        iny
        dex
        bne @byte
        beq @sign
@differ ldx #1
        bcs @sign
        ldx #$ff
@sign   txa
        .endproc
