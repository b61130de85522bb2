// The rest of the instruction table: the rows of the CPUs of which the analysis knows nothing, such
// as the 65816. On these even `lda 5` may read two bytes, or another page than the first. So their
// rows say only how an instruction is encoded, and objects hold their code as marked data.
#ifndef COMMON_OTHER_CPUS_H
#define COMMON_OTHER_CPUS_H

#include "common/instructions.h"
#include "common/vector.h"

// Goes on from Mode.
typedef enum {
    MODE_IMMEDIATE_A = MODE_COUNT, // as wide as the 65816's accumulator
    MODE_IMMEDIATE_INDEX,          // or as its X and Y
    MODE_IMMEDIATE_WORD,
    MODE_FAR,               // lda f:address
    MODE_FAR_X,             // lda f:address,x
    MODE_STACK,             // lda 1,s
    MODE_STACK_INDIRECT_Y,  // lda (1,s),y
    MODE_ZP_INDIRECT_Z,     // lda (zp),z
    MODE_ZP_FAR_INDIRECT,   // lda [zp]
    MODE_ZP_FAR_INDIRECT_Y, // lda [zp],y
    MODE_ZP_FAR_INDIRECT_Z, // lda [zp],z
    MODE_ABS_FAR_INDIRECT,  // jml [abs]
    MODE_SPECIAL_PAGE,      // the M740's jsr $ff12, in two bytes
    MODE_RELATIVE_WORD,     // brl label, counted from its end
    MODE_RELATIVE_CSG,      // lbne label, counted from its last byte
    MODE_A_RELATIVE,        // bbs0 a, label
    MODE_BLOCK_MOVE,        // mvn from, to
    MODE_BLOCK_TRANSFER,    // tii from, to, length
    MODE_ZP_IMMEDIATE,      // ldm zp, #value
    MODE_REGISTER,          // SWEET16's ld r1; the number is added to the opcode
    MODE_REGISTER_INDIRECT, // ld @r1
    MODE_REGISTER_WORD,     // set r1, value
    OTHER_MODE_COUNT,
} OtherMode;

enum {
    ENDS_FLOW = 1,  // it never goes on to the next instruction
    MASK_FIRST = 2, // `#value,` stands before the operand, and its byte before the operand's
};

typedef struct {
    char mnemonic[sizeof "bbr0"]; // lower case
    uint8_t mode;                 // Mode or OtherMode
    CpuSet cpus;
    uint32_t opcode; // 1 to 4 bytes, the first one highest
    uint8_t traits;
} OtherInstruction;

typedef VECTOR(OtherInstruction) OtherInstructions;

// All rows of one of OTHER_CPUS, with those of INSTRUCTIONS that it has kept from its ancestor. Of
// two with the same mnemonic and mode, the later one holds.
OtherInstructions list_other_instructions(Arena *arena, Cpu cpu);

#endif
