; Shows the work of two plug-ins. Each is a module with the alias `painter`, so the same calls reach
; whichever is loaded.

        .include "sim65.inc"
        .import painter.title, painter.paint
        .import wipe_canvas, show_canvas
        .import open_file, next_byte, close_file
        .modload

        .module gallery         ; only a module may call one that can load anywhere

main    .proc
        modload.init ()         ; with the memory that the link left free

        modload.load (built_in)
        bcs @failed
        exhibit ()
        modload.unload ()

        open_file ("disc.o65")
        modload.read (next_byte)
        php
        pha
        close_file ()
        pla
        plp
        bcs @failed
        exhibit ()
        lda #0
        rts

@failed pha                     ; the loader's reason becomes the exit status
        print ("The plug-in did not load.")
        putchar (10)
        pla
        .endproc

exhibit .proc
        print (painter.title ())
        putchar (10)
        wipe_canvas ()
        painter.paint ()
        show_canvas ()
        .endproc

        .section
built_in .incbin "triangle.o65"
        .ends

        .endmodule
