; What the readers of files share. Each is assembled with ADDS as 0 and as 1.

        .include "reasons.inc"

        .if ADDS
        .import modload.add_stream
        .define take_stream modload.add_stream
        .define VERB "_add"
        .else
        .import modload.read
        .define take_stream modload.read
        .define VERB "_read"
        .endif
