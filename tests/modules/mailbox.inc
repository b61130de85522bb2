; Where module-tests and the 6502 leave things for each other. host.h has the same addresses.

CURSOR = $00                    ; of the image or stream
COMMAND = $0200
BOUNDS = $0202                  ; the arguments of modload.init
STREAM_END = $020a
SUM = $020c
ANSWERS = $020e                 ; that a handler got from plug and from base
WHICH = $0210                   ; a module of the ring
HOPS = $0211
ARRIVED = $0212                 ; for each of them: how often it was loaded, less unloaded
