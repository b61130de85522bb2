// The shortest code that takes a given number of cycles, and keeps what is live:
//
//         php txa              ; the saves
//         nop                  ; the head
//         ldy #3 ldx #200      ; the counters; there may be one, or no loop at all
//     top php plp              ; the body
//         dex bne top dey bne top
//         tax plp
#ifndef LD65X_GENERATE_TIMING_DELAY_H
#define LD65X_GENERATE_TIMING_DELAY_H

#include "ld65x/program/editor.h"
#include "ld65x/program/tuning.h"

// Code with no branch.
typedef struct {
    uint32_t pairs, nops; // a pair is php and plp
    Mnemonic odd;         // of three cycles: bit, cmp or jmp; or nop for none
    uint32_t bytes;
} Filler;

typedef struct Counter Counter;

typedef struct {
    Mnemonic saves[6];
    uint32_t save_count;
    Filler head, body;
    const Counter *inner, *outer; // NULL if there is none
    uint32_t rounds;              // of the body
    uint32_t bytes, top, end;     // the last two are the offsets at which the loop begins and ends
} Delay;

// One cycle is the only time that cannot be ordered.
Delay plan_delay(DelayOrder order);

// Code that is to replace an item.
typedef struct {
    Editor *editor;
    Replacement *code;
    Location where;
    Encodings encodings;
} DelayWriter;

void write_op(DelayWriter *writer, Mnemonic mnemonic, Mode mode, Operand operand);
SymbolId write_label(DelayWriter *writer);
SymbolId write_delay(DelayWriter *writer, const Delay *delay); // returns the top of its loop

#endif
