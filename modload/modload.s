; The loader of modules: its state, and the calls that load. chain65-module(5) describes what it reads.
;
; It is assembled in several forms, of which ld65x links the least that a program can do with. The small
; one loads from memory, the streaming one from streams too, and the full one lets modules come and go
; in any order. The small one shrinks with what the link shows. In the preset form the bounds are
; constants. In the relocating one no module is fixed, and no image lies in the free memory. The
; embedded one is both.
;
; Nothing here modifies itself. Y is 0 between the procs that read a module, and one that can fail
; returns C set and the reason in A. In the small form each step of a load runs on into the next. The
; code is written for size, but for the loops that copy and relocate.

FULL = .defined(__modload_full)
STREAMS = FULL || .defined(__modload_streaming)
PRESET = .defined(__modload_embedded) || .defined(__modload_preset)
RELOCATING = .defined(__modload_embedded) || .defined(__modload_relocating)

        .if FULL
        .export __modload_full
        .elseif STREAMS
        .export __modload_streaming
        .elseif PRESET && RELOCATING
        .export __modload_embedded
        .elseif PRESET
        .export __modload_preset
        .elseif RELOCATING
        .export __modload_relocating
        .else
        .export __modload_small
        .endif

; What ld65x supplies.
        .import __modload_state         ; the first state: the free memory, and the program's modules
        .import __modload_state_size
        .import __modload_first, __modload_end, __modload_zp_first, __modload_zp_end    ; what is free
        .import __modload_first_page    ; of the RAM that the program reaches into
        .import __modload_end_page
        .import __modload_sites         ; the program's calls to modules
        .import __modload_streams       ; for .calls: each proc that is passed to `read`
        .import __modload_fetchers      ; each that is passed to `on_demand`
        .import __modload_module        ; and code in a module
        .import __modload_unbound_ways  ; a table of Unbound
        .import __modload_handler_flag  ; the I flag if a handler may call a module, and else 0

        .include "reasons.inc"

MOST_RESIDENTS = 16

; run65 reads these too.
        .struct Resident
signed  .byte                   ; $FF if signatures follow its record, and else 0
record  .word
last    .word
        .if FULL
zp_start .byte                  ; from `zp_first`, as is the next
        .endif
zp_used .byte                   ; where its zero page ends
start   .word
        .if FULL
sites   .word
        .endif
        .endstruct

; Where the segments of a module begin, and where the last one ends.
        .struct Bounds
text    .word
data    .word
bss     .word
end     .word
        .endstruct

        .scope modload

        .section
state:
        .if !PRESET
first   .res 2
end     .res 2
zp_first .res 2
zp_end  .res 2
        .endif
level   .res 1                  ; the offset after the newest resident; so with none, its `zp_used`
        .res 2
residents .res MOST_RESIDENTS * .sizeof(Resident)
        .ends

own_level = __modload_state + level - state     ; holds the offset after the program's own modules

; A call that is to be bound, and then the module in hand. They share a byte, as the site that ends a
; module's list says whether it is signed. Reading ends at its record, so `source` is then the pointer
; to that.
SITE_SIZE = 7
site    .ztemp SITE_SIZE - 1 + Resident.start + .sizeof(Bounds)
opcode = site                   ; 0 ends the list; with bit 7 it is a check, and no call
at = site + 1                   ; where to write, in the other passes too; or a check's demand
need = site + 3
export = site + 5               ; the offset of its jmp in the table, or of its signature in the record
module = site + SITE_SIZE - 1
source = module + Resident.record
last = module + Resident.last
start = module + Resident.start
bounds = start

        .include "input.inc"
        .include "header.inc"
        .include "place.inc"
        .include "relocate.inc"
        .include "records.inc"
        .if STREAMS
        .include "stream.inc"
        .endif
        .if FULL
        .include "rebind.inc"
        .include "residents.inc"
        .include "checksum.inc"
        .include "packed.inc"
        .include "demand.inc"
        .else
        .include "bind.inc"
        .endif

        .if PRESET
init    .proc exported
        ldx #__modload_state_size - 1
@copy   lda __modload_state,x
        sta state,x
        dex
        bpl @copy
        .else
init    .proc ?:a 16:first 16:end 16:zp_first 16:zp_end exported
        asl
        tax
@copy   lda __modload_state,x
        sta state,x
        inx
        cpx #__modload_state_size
        bne @copy
        .endif
        .if FULL
        .endproc then reset
        .else
        .endproc then bind_program
        .endif

        .if FULL
load    .proc 16:xa:image returns:ac exported
        ldy #STRICT
        jmp take_image
        .endproc

add     .proc 16:xa:image returns:ac exported
        ldy #LENIENT
        .endproc then take_image

read    .proc 16:stream returns:ac exported
        .fresh image
        ldy #STRICT
        sty manner
        jmp take_stream
        .endproc

add_stream .proc 16:stream returns:ac exported
        .fresh image
        ldy #LENIENT
        sty manner
        jmp take_stream
        .endproc

take_image .proc
        sty manner
        bit is_verifying
        jmi take_image_as_stream
        .else
load    .proc 16:xa:image returns:ac exported
        .endif
        .fresh site
        sta source
        stx source+1
        cld
        ldy #0
        .if FULL
        .fresh sum, image
        .endif
        .if STREAMS
        .fresh stream, has_ended
        sty is_stream
        jsr prepare
        bcs @failed
        jsr copy_from_memory
@failed .endproc then finish
        .else
        .endproc then prepare
        .endif

        .if STREAMS
        .if FULL
take_stream .proc
        .else
read    .proc 16:stream returns:ac exported
        .endif
        .fresh site
        jsr from_stream
        jsr prepare
        bcs @check
        jsr copy_from_stream
        bcs @check
        jsr skip_exports
        .if FULL
        jsr judge_sum
        .endif
@check  bit has_ended
        bpl @finish
        lda #STREAM_ENDED
        sec
@finish jmp finish
        .endproc
        .endif

        .endscope

        .if FULL
        .include "missing.inc"
        .endif
