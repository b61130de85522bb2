; What the code of recursive functions needs. Their frames lie on a stack that grows down from the
; end of the free memory, towards the heap.

        .import check_failed, __heap_start

STACK_FULL = 6

; No frame may lie below this. The heap raises it as it grows.
        .export __c_stack_limit
        .section in DATA
__c_stack_limit .word __heap_start
        .ends

; About how many bytes of the hardware stack are free.
__c_stack_room .proc returns:a exported
        tsx
        txa
        .endproc

__c_stack_overflow .proc exported naked
@again  lda #STACK_FULL
        jsr check_failed
        jmp @again
        .endproc
