; This folder has what a machine lacks, unless its own folder or the program has it. A program that
; can reach one of these procs is refused.

        .macro missing message
        .assert * < 0, error, message
        lda #$ff
        tax
        .endmacro
