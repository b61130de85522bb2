// The one table of what each opcode is and does: its size and time, the registers that it reads and
// writes, and its effect on memory and on the flow. All the programs' analyses take that from here.
#ifndef COMMON_INSTRUCTIONS_H
#define COMMON_INSTRUCTIONS_H

#include "common/cpu.h"

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    CPU_NONE = 0,
    CPU_6502 = 1,
    CPU_6502X = 2,
    CPU_65SC02 = 4,
    CPU_65C02 = 8,
    CPU_W65C02 = 16, // only a name: the rows of CPU_65C02 include its wai and stp
    // See other_cpus.h.
    CPU_6502DTV = 32,
    CPU_65816 = 64,
    CPU_HUC6280 = 128,
    CPU_M740 = 256,
    CPU_65CE02 = 512,
    CPU_4510 = 1024,
    CPU_45GS02 = 2048,
    CPU_SWEET16 = 4096,
    LAST_CPU = CPU_SWEET16,
    OTHER_CPUS = 2 * LAST_CPU - CPU_6502DTV,
} Cpu;
typedef uint16_t CpuSet; // files store it

static inline uint32_t address_space_of(CpuSet cpus) {
    return cpus & CPU_65816 ? LONG_ADDRESS_SPACE : ADDRESS_SPACE;
}

static inline Cpu cpu_of_rows(Cpu cpu) {
    return cpu == CPU_W65C02 ? CPU_65C02 : cpu;
}

enum {
    REG_A = 1,
    REG_X = 2,
    REG_Y = 4,
    FLAG_C = 8,
    FLAG_Z = 16,
    FLAG_N = 32,
    FLAG_V = 64,
    FLAG_D = 128,
    REGS_AXY = REG_A | REG_X | REG_Y,
    REGS_ALL = 255,
};
typedef uint8_t RegisterSet; // registers and flags

// clang-format off
#define MNEMONICS(X) \
    /* 6502 */ \
    X(ADC) X(AND) X(ASL) X(BCC) X(BCS) X(BEQ) X(BIT) X(BMI) X(BNE) X(BPL) \
    X(BRK) X(BVC) X(BVS) X(CLC) X(CLD) X(CLI) X(CLV) X(CMP) X(CPX) X(CPY) \
    X(DEC) X(DEX) X(DEY) X(EOR) X(INC) X(INX) X(INY) X(JMP) X(JSR) X(LDA) \
    X(LDX) X(LDY) X(LSR) X(NOP) X(ORA) X(PHA) X(PHP) X(PLA) X(PLP) X(ROL) \
    X(ROR) X(RTI) X(RTS) X(SBC) X(SEC) X(SED) X(SEI) X(STA) X(STX) X(STY) \
    X(TAX) X(TAY) X(TSX) X(TXA) X(TXS) X(TYA) \
    /* 6502x */ \
    X(ALR) X(ANC) X(ANE) X(ARR) X(AXS) X(DCP) X(ISC) X(JAM) X(LAS) X(LAX) \
    X(RLA) X(RRA) X(SAX) X(SHA) X(SHX) X(SHY) X(SLO) X(SRE) X(TAS) \
    /* 65sc02 */ \
    X(BRA) X(PHX) X(PHY) X(PLX) X(PLY) X(STZ) X(TRB) X(TSB) \
    /* 65c02 */ \
    X(BBR0) X(BBR1) X(BBR2) X(BBR3) X(BBR4) X(BBR5) X(BBR6) X(BBR7) X(BBS0) X(BBS1) \
    X(BBS2) X(BBS3) X(BBS4) X(BBS5) X(BBS6) X(BBS7) X(RMB0) X(RMB1) X(RMB2) X(RMB3) \
    X(RMB4) X(RMB5) X(RMB6) X(RMB7) X(SMB0) X(SMB1) X(SMB2) X(SMB3) X(SMB4) X(SMB5) \
    X(SMB6) X(SMB7) X(STP) X(WAI)
// clang-format on

#define MNEMONIC_ENUMERATOR(name) OP_##name,
typedef enum {
    MNEMONICS(MNEMONIC_ENUMERATOR) MNEMONIC_COUNT
} Mnemonic;
#undef MNEMONIC_ENUMERATOR

typedef enum {
    MODE_IMPLIED,
    MODE_ACCUMULATOR,
    MODE_IMMEDIATE,
    MODE_ZP,
    MODE_ZP_X,
    MODE_ZP_Y,
    MODE_ABS,
    MODE_ABS_X,
    MODE_ABS_Y,
    MODE_ZP_INDIRECT,    // lda (zp)
    MODE_ZP_X_INDIRECT,  // lda (zp,x)
    MODE_ZP_INDIRECT_Y,  // lda (zp),y
    MODE_ABS_INDIRECT,   // jmp (abs)
    MODE_ABS_X_INDIRECT, // jmp (abs,x)
    MODE_RELATIVE,
    MODE_ZP_RELATIVE, // bbr0 zp, label
    MODE_COUNT,
} Mode;

static inline bool mode_reads_pointer(Mode mode) {
    return mode >= MODE_ZP_INDIRECT && mode <= MODE_ABS_X_INDIRECT;
}

// The register that is added last, to give the effective address; or 0.
static inline RegisterSet index_of_mode(Mode mode) {
    if (mode == MODE_ZP_X || mode == MODE_ABS_X)
        return REG_X;
    return mode == MODE_ZP_Y || mode == MODE_ABS_Y || mode == MODE_ZP_INDIRECT_Y ? REG_Y : 0;
}

// What happens to the byte at the effective address. The pointer of an indirect mode is read too.
typedef enum {
    ACCESS_NONE = 0,
    ACCESS_READ = 1,
    ACCESS_WRITE = 2,
    ACCESS_MODIFY = ACCESS_READ | ACCESS_WRITE,
} Access;

typedef enum {
    FLOW_NEXT,
    FLOW_BRANCH, // conditional
    FLOW_JUMP,   // jmp in any mode, and bra
    FLOW_CALL,
    FLOW_RETURN,
    FLOW_RETURN_FROM_INTERRUPT,
    FLOW_BREAK,
    FLOW_HALT, // jam, stp
} Flow;

typedef struct {
    uint8_t opcode;
    uint8_t mnemonic; // Mnemonic
    uint8_t mode;     // Mode
    uint8_t cpus;     // CpuSet
    uint8_t size;
    uint8_t cycles;       // a branch not taken, no page crossed
    uint8_t page_penalty; // added when indexing, or a taken branch, crosses a page
    RegisterSet reads;    // the mode's index register included
    RegisterSet writes;
    uint8_t access; // Access
    uint8_t flow;   // Flow
    int8_t pushes;  // bytes that pha and its kin add to the stack; negative for pla and its kin
} Instruction;

// An opcode, plus CMOS_PAGE on the 65SC02 and 65C02, where meaning and timing can differ.
typedef uint16_t InstructionId;
enum {
    CMOS_PAGE = 0x100,
    INSTRUCTION_ID_COUNT = 0x200,
    NO_INSTRUCTION = 0xffff,
};

// Rows that no CPU has are zero.
extern const Instruction INSTRUCTIONS[INSTRUCTION_ID_COUNT];

// The table turned round for one CPU, to encode with.
typedef struct {
    InstructionId ids[MNEMONIC_COUNT][MODE_COUNT]; // or NO_INSTRUCTION
} Encodings;

void encodings_init(Encodings *encodings, Cpu cpu);

// The zero-page form of an absolute instruction and the reverse, or NO_INSTRUCTION.
InstructionId instruction_narrowed(InstructionId id);
InstructionId instruction_widened(InstructionId id);

// The branch on the opposite condition.
InstructionId branch_inverted(InstructionId id);

const char *mnemonic_name(Mnemonic mnemonic); // lower case
const char *cpu_name(Cpu cpu);
bool cpu_from_name(const char *name, Cpu *cpu); // in either case
#define CPU_NAMES_TEXT                                                                             \
    "6502, 6502x, 65sc02, 65c02, w65c02, 65816, 6502dtv, huc6280, m740, 65ce02, 4510, 45gs02, "    \
    "sweet16 or none"

// Spells a set as users write it, in the order "axycznvd".
typedef struct {
    char text[9];
} RegisterNames;

RegisterNames register_names(RegisterSet set);

#endif
