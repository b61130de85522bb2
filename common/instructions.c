// The table is written by families. Within one, the opcodes of the addressing modes lie at fixed
// distances from a base, and take the same time, so each family's pattern is stated once.
//
// Decimal mode adds a cycle to adc and sbc on the CMOS processors, and a taken branch adds one on
// all; neither is in `cycles`. Of undocumented opcodes that do the same, only ca65's choice is
// here.
#include "common/instructions.h"

#include "common/vector.h"

#include <string.h>
#include <strings.h>

// clang-format off
enum {
    A = REG_A, X = REG_X, Y = REG_Y,
    C = FLAG_C, Z = FLAG_Z, N = FLAG_N, V = FLAG_V, D = FLAG_D,
    NZ = N | Z, NZC = NZ | C, NZCV = NZC | V, FLAGS = NZCV | D,
};

#define IS_IN(mode, set) ((set) >> (mode) & 1)
enum {
    ONE_BYTE_MODES = 1 << MODE_IMPLIED | 1 << MODE_ACCUMULATOR,
    THREE_BYTE_MODES = 1 << MODE_ABS | 1 << MODE_ABS_X | 1 << MODE_ABS_Y | 1 << MODE_ABS_INDIRECT |
                       1 << MODE_ABS_X_INDIRECT | 1 << MODE_ZP_RELATIVE,
    X_MODES = 1 << MODE_ZP_X | 1 << MODE_ABS_X | 1 << MODE_ZP_X_INDIRECT | 1 << MODE_ABS_X_INDIRECT,
    Y_MODES = 1 << MODE_ZP_Y | 1 << MODE_ABS_Y | 1 << MODE_ZP_INDIRECT_Y,
};

#define ROW(page, processors, code, name, how, time, penalty, read, written, ...)                  \
    [(page) + (code)] = {                                                                          \
        .opcode = (code), .mnemonic = OP_##name, .mode = MODE_##how, .cpus = (processors),         \
        .size = 2 - IS_IN(MODE_##how, ONE_BYTE_MODES) + IS_IN(MODE_##how, THREE_BYTE_MODES),       \
        .cycles = (time), .page_penalty = (penalty), .writes = (written),                          \
        .reads = (read) | IS_IN(MODE_##how, X_MODES) * X | IS_IN(MODE_##how, Y_MODES) * Y,         \
        __VA_ARGS__},

// Who has an opcode. Each takes: opcode, mnemonic, mode, cycles, page penalty, reads, writes, effect.
#define NMOS(...)         ROW(0, CPU_6502 | CPU_6502X, __VA_ARGS__)
#define UNDOCUMENTED(...) ROW(0, CPU_6502X, __VA_ARGS__)
#define CMOS(...)         ROW(CMOS_PAGE, CPU_65SC02 | CPU_65C02, __VA_ARGS__)
#define WDC(...)          ROW(CMOS_PAGE, CPU_65C02, __VA_ARGS__)
#define ALL(...)          NMOS(__VA_ARGS__) CMOS(__VA_ARGS__)

#define NONE   .access = ACCESS_NONE
#define READ   .access = ACCESS_READ
#define WRITE  .access = ACCESS_WRITE
#define MODIFY .access = ACCESS_MODIFY

#define ARITHMETIC(base, name, reads, writes)                                                      \
    ALL ((base) + 0x09, name, IMMEDIATE,     2, 0, reads, writes, NONE)                            \
    ALL ((base) + 0x05, name, ZP,            3, 0, reads, writes, READ)                            \
    ALL ((base) + 0x15, name, ZP_X,          4, 0, reads, writes, READ)                            \
    ALL ((base) + 0x0d, name, ABS,           4, 0, reads, writes, READ)                            \
    ALL ((base) + 0x1d, name, ABS_X,         4, 1, reads, writes, READ)                            \
    ALL ((base) + 0x19, name, ABS_Y,         4, 1, reads, writes, READ)                            \
    ALL ((base) + 0x01, name, ZP_X_INDIRECT, 6, 0, reads, writes, READ)                            \
    ALL ((base) + 0x11, name, ZP_INDIRECT_Y, 5, 1, reads, writes, READ)                            \
    CMOS((base) + 0x12, name, ZP_INDIRECT,   5, 0, reads, writes, READ)

#define READ_MODIFY_WRITE(who, base, name, reads, writes)                                          \
    who((base) + 0x04, name, ZP,   5, 0, reads, writes, MODIFY)                                    \
    who((base) + 0x14, name, ZP_X, 6, 0, reads, writes, MODIFY)                                    \
    who((base) + 0x0c, name, ABS,  6, 0, reads, writes, MODIFY)

#define SHIFT(base, name, reads)                                                                   \
    READ_MODIFY_WRITE(ALL, base, name, reads, NZC)                                                 \
    NMOS((base) + 0x1c, name, ABS_X,       7, 0, reads,       NZC,     MODIFY)                     \
    CMOS((base) + 0x1c, name, ABS_X,       6, 1, reads,       NZC,     MODIFY)                     \
    ALL ((base) + 0x08, name, ACCUMULATOR, 2, 0, A | (reads), A | NZC, NONE)

#define COUNT(base, accumulator_opcode, name)                                                      \
    READ_MODIFY_WRITE(ALL, base, name, 0, NZ)                                                      \
    ALL ((base) + 0x1c,      name, ABS_X,       7, 0, 0, NZ,     MODIFY)                           \
    CMOS(accumulator_opcode, name, ACCUMULATOR, 2, 0, A, A | NZ, NONE)

// A shift or count in memory, then arithmetic with the result.
#define COMBINED(base, name, reads, writes)                                                        \
    READ_MODIFY_WRITE(UNDOCUMENTED, base, name, reads, writes)                                     \
    UNDOCUMENTED((base) + 0x1c, name, ABS_X,         7, 0, reads, writes, MODIFY)                  \
    UNDOCUMENTED((base) + 0x18, name, ABS_Y,         7, 0, reads, writes, MODIFY)                  \
    UNDOCUMENTED((base) + 0x00, name, ZP_X_INDIRECT, 8, 0, reads, writes, MODIFY)                  \
    UNDOCUMENTED((base) + 0x10, name, ZP_INDIRECT_Y, 8, 0, reads, writes, MODIFY)

#define LOAD_INDEX(base, name, index, other)                                                       \
    ALL((base) + 0x00, name, IMMEDIATE,   2, 0, 0, (index) | NZ, NONE)                             \
    ALL((base) + 0x04, name, ZP,          3, 0, 0, (index) | NZ, READ)                             \
    ALL((base) + 0x14, name, ZP_##other,  4, 0, 0, (index) | NZ, READ)                             \
    ALL((base) + 0x0c, name, ABS,         4, 0, 0, (index) | NZ, READ)                             \
    ALL((base) + 0x1c, name, ABS_##other, 4, 1, 0, (index) | NZ, READ)

#define STORE(who, base, name, source, index)                                                      \
    who((base) + 0x04, name, ZP,         3, 0, source, 0, WRITE)                                   \
    who((base) + 0x14, name, ZP_##index, 4, 0, source, 0, WRITE)                                   \
    who((base) + 0x0c, name, ABS,        4, 0, source, 0, WRITE)

#define COMPARE_INDEX(base, name, index)                                                           \
    ALL((base) + 0x00, name, IMMEDIATE, 2, 0, index, NZC, NONE)                                    \
    ALL((base) + 0x04, name, ZP,        3, 0, index, NZC, READ)                                    \
    ALL((base) + 0x0c, name, ABS,       4, 0, index, NZC, READ)

#define SINGLE_BIT(bit)                                                                            \
    WDC(0x07 + 0x10 * (bit), RMB##bit, ZP,          5, 0, 0, 0, MODIFY)                            \
    WDC(0x87 + 0x10 * (bit), SMB##bit, ZP,          5, 0, 0, 0, MODIFY)                            \
    WDC(0x0f + 0x10 * (bit), BBR##bit, ZP_RELATIVE, 5, 1, 0, 0, READ, .flow = FLOW_BRANCH)         \
    WDC(0x8f + 0x10 * (bit), BBS##bit, ZP_RELATIVE, 5, 1, 0, 0, READ, .flow = FLOW_BRANCH)

#define SIMPLE(code, name, reads, writes) ALL(code, name, IMPLIED, 2, 0, reads, writes, NONE)
#define BRANCH(code, name, flag) ALL(code, name, RELATIVE, 2, 1, flag, 0, .flow = FLOW_BRANCH)
#define PUSH(who, code, name, reads)  who(code, name, IMPLIED, 3, 0, reads, 0,  .pushes = 1)
#define PULL(who, code, name, writes) who(code, name, IMPLIED, 4, 0, 0, writes, .pushes = -1)

const Instruction INSTRUCTIONS[INSTRUCTION_ID_COUNT] = {
    ARITHMETIC(0x00, ORA, A,         A | NZ)
    ARITHMETIC(0x20, AND, A,         A | NZ)
    ARITHMETIC(0x40, EOR, A,         A | NZ)
    ARITHMETIC(0x60, ADC, A | C | D, A | NZCV)
    ARITHMETIC(0xa0, LDA, 0,         A | NZ)
    ARITHMETIC(0xc0, CMP, A,         NZC)
    ARITHMETIC(0xe0, SBC, A | C | D, A | NZCV)

    SHIFT(0x02, ASL, 0)
    SHIFT(0x22, ROL, C)
    SHIFT(0x42, LSR, 0)
    SHIFT(0x62, ROR, C)
    COUNT(0xc2, 0x3a, DEC)
    COUNT(0xe2, 0x1a, INC)

    LOAD_INDEX(0xa2, LDX, X, Y)
    LOAD_INDEX(0xa0, LDY, Y, X)
    COMPARE_INDEX(0xe0, CPX, X)
    COMPARE_INDEX(0xc0, CPY, Y)

    STORE(ALL, 0x82, STX, X, Y)
    STORE(ALL, 0x80, STY, Y, X)
    STORE(ALL, 0x81, STA, A, X)
    ALL (0x9d, STA, ABS_X,         5, 0, A, 0, WRITE)
    ALL (0x99, STA, ABS_Y,         5, 0, A, 0, WRITE)
    ALL (0x81, STA, ZP_X_INDIRECT, 6, 0, A, 0, WRITE)
    ALL (0x91, STA, ZP_INDIRECT_Y, 6, 0, A, 0, WRITE)
    CMOS(0x92, STA, ZP_INDIRECT,   5, 0, A, 0, WRITE)
    CMOS(0x64, STZ, ZP,            3, 0, 0, 0, WRITE)
    CMOS(0x74, STZ, ZP_X,          4, 0, 0, 0, WRITE)
    CMOS(0x9c, STZ, ABS,           4, 0, 0, 0, WRITE)
    CMOS(0x9e, STZ, ABS_X,         5, 0, 0, 0, WRITE)

    ALL (0x24, BIT, ZP,        3, 0, A, NZ | V, READ)
    ALL (0x2c, BIT, ABS,       4, 0, A, NZ | V, READ)
    CMOS(0x34, BIT, ZP_X,      4, 0, A, NZ | V, READ)
    CMOS(0x3c, BIT, ABS_X,     4, 1, A, NZ | V, READ)
    CMOS(0x89, BIT, IMMEDIATE, 2, 0, A, Z,      NONE)
    CMOS(0x14, TRB, ZP,        5, 0, A, Z,      MODIFY)
    CMOS(0x1c, TRB, ABS,       6, 0, A, Z,      MODIFY)
    CMOS(0x04, TSB, ZP,        5, 0, A, Z,      MODIFY)
    CMOS(0x0c, TSB, ABS,       6, 0, A, Z,      MODIFY)
    SINGLE_BIT(0) SINGLE_BIT(1) SINGLE_BIT(2) SINGLE_BIT(3)
    SINGLE_BIT(4) SINGLE_BIT(5) SINGLE_BIT(6) SINGLE_BIT(7)

    SIMPLE(0xaa, TAX, A, X | NZ)    SIMPLE(0x8a, TXA, X, A | NZ)
    SIMPLE(0xa8, TAY, A, Y | NZ)    SIMPLE(0x98, TYA, Y, A | NZ)
    SIMPLE(0xba, TSX, 0, X | NZ)    SIMPLE(0x9a, TXS, X, 0)
    SIMPLE(0xe8, INX, X, X | NZ)    SIMPLE(0xca, DEX, X, X | NZ)
    SIMPLE(0xc8, INY, Y, Y | NZ)    SIMPLE(0x88, DEY, Y, Y | NZ)
    SIMPLE(0x18, CLC, 0, C)         SIMPLE(0x38, SEC, 0, C)
    SIMPLE(0xd8, CLD, 0, D)         SIMPLE(0xf8, SED, 0, D)
    SIMPLE(0x58, CLI, 0, 0)         SIMPLE(0x78, SEI, 0, 0)
    SIMPLE(0xb8, CLV, 0, V)         SIMPLE(0xea, NOP, 0, 0)

    PUSH(ALL,  0x48, PHA, A)        PULL(ALL,  0x68, PLA, A | NZ)
    PUSH(ALL,  0x08, PHP, FLAGS)    PULL(ALL,  0x28, PLP, FLAGS)
    PUSH(CMOS, 0xda, PHX, X)        PULL(CMOS, 0xfa, PLX, X | NZ)
    PUSH(CMOS, 0x5a, PHY, Y)        PULL(CMOS, 0x7a, PLY, Y | NZ)

    BRANCH(0x10, BPL, N)            BRANCH(0x30, BMI, N)
    BRANCH(0x50, BVC, V)            BRANCH(0x70, BVS, V)
    BRANCH(0x90, BCC, C)            BRANCH(0xb0, BCS, C)
    BRANCH(0xd0, BNE, Z)            BRANCH(0xf0, BEQ, Z)

    CMOS(0x80, BRA, RELATIVE,       3, 1, 0,     0,     .flow = FLOW_JUMP)
    ALL (0x4c, JMP, ABS,            3, 0, 0,     0,     .flow = FLOW_JUMP)
    NMOS(0x6c, JMP, ABS_INDIRECT,   5, 0, 0,     0,     .flow = FLOW_JUMP)
    CMOS(0x6c, JMP, ABS_INDIRECT,   6, 0, 0,     0,     .flow = FLOW_JUMP)
    CMOS(0x7c, JMP, ABS_X_INDIRECT, 6, 0, 0,     0,     .flow = FLOW_JUMP)
    ALL (0x20, JSR, ABS,            6, 0, 0,     0,     .flow = FLOW_CALL)
    ALL (0x60, RTS, IMPLIED,        6, 0, 0,     0,     .flow = FLOW_RETURN)
    ALL (0x40, RTI, IMPLIED,        6, 0, 0,     FLAGS, .flow = FLOW_RETURN_FROM_INTERRUPT)
    NMOS(0x00, BRK, IMPLIED,        7, 0, FLAGS, 0,     .flow = FLOW_BREAK)
    CMOS(0x00, BRK, IMPLIED,        7, 0, FLAGS, D,     .flow = FLOW_BREAK)
    WDC (0xdb, STP, IMPLIED,        3, 0, 0,     0,     .flow = FLOW_HALT)
    WDC (0xcb, WAI, IMPLIED,        3, 0, 0,     0,     NONE)

    COMBINED(0x03, SLO, A,         A | NZC)
    COMBINED(0x23, RLA, A | C,     A | NZC)
    COMBINED(0x43, SRE, A,         A | NZC)
    COMBINED(0x63, RRA, A | C | D, A | NZCV)
    COMBINED(0xc3, DCP, A,         NZC)
    COMBINED(0xe3, ISC, A | C | D, A | NZCV)

    STORE(UNDOCUMENTED, 0x83, SAX, A | X, Y)
    UNDOCUMENTED(0x83, SAX, ZP_X_INDIRECT, 6, 0, A | X,     0,          WRITE)
    UNDOCUMENTED(0x9f, SHA, ABS_Y,         5, 0, A | X,     0,          WRITE)
    UNDOCUMENTED(0x93, SHA, ZP_INDIRECT_Y, 6, 0, A | X,     0,          WRITE)
    UNDOCUMENTED(0x9e, SHX, ABS_Y,         5, 0, X,         0,          WRITE)
    UNDOCUMENTED(0x9c, SHY, ABS_X,         5, 0, Y,         0,          WRITE)
    UNDOCUMENTED(0x9b, TAS, ABS_Y,         5, 0, A | X,     0,          WRITE)
    UNDOCUMENTED(0xbb, LAS, ABS_Y,         4, 1, 0,         A | X | NZ, READ)
    UNDOCUMENTED(0xab, LAX, IMMEDIATE,     2, 0, A,         A | X | NZ, NONE)
    UNDOCUMENTED(0xa7, LAX, ZP,            3, 0, 0,         A | X | NZ, READ)
    UNDOCUMENTED(0xb7, LAX, ZP_Y,          4, 0, 0,         A | X | NZ, READ)
    UNDOCUMENTED(0xaf, LAX, ABS,           4, 0, 0,         A | X | NZ, READ)
    UNDOCUMENTED(0xbf, LAX, ABS_Y,         4, 1, 0,         A | X | NZ, READ)
    UNDOCUMENTED(0xa3, LAX, ZP_X_INDIRECT, 6, 0, 0,         A | X | NZ, READ)
    UNDOCUMENTED(0xb3, LAX, ZP_INDIRECT_Y, 5, 1, 0,         A | X | NZ, READ)
    UNDOCUMENTED(0x0b, ANC, IMMEDIATE,     2, 0, A,         A | NZC,    NONE)
    UNDOCUMENTED(0x4b, ALR, IMMEDIATE,     2, 0, A,         A | NZC,    NONE)
    UNDOCUMENTED(0x6b, ARR, IMMEDIATE,     2, 0, A | C | D, A | NZCV,   NONE)
    UNDOCUMENTED(0x8b, ANE, IMMEDIATE,     2, 0, A | X,     A | NZ,     NONE)
    UNDOCUMENTED(0xcb, AXS, IMMEDIATE,     2, 0, A | X,     X | NZC,    NONE)
    UNDOCUMENTED(0x80, NOP, IMMEDIATE,     2, 0, 0,         0,          NONE)
    UNDOCUMENTED(0x04, NOP, ZP,            3, 0, 0,         0,          READ)
    UNDOCUMENTED(0x14, NOP, ZP_X,          4, 0, 0,         0,          READ)
    UNDOCUMENTED(0x0c, NOP, ABS,           4, 0, 0,         0,          READ)
    UNDOCUMENTED(0x1c, NOP, ABS_X,         4, 1, 0,         0,          READ)
    UNDOCUMENTED(0x02, JAM, IMPLIED,       2, 0, 0,         0,          .flow = FLOW_HALT)
};
// clang-format on

void encodings_init(Encodings *encodings, Cpu cpu) {
    memset(encodings, 0xff, sizeof *encodings); // NO_INSTRUCTION throughout
    for (unsigned id = 0; id < INSTRUCTION_ID_COUNT; id++)
        if (INSTRUCTIONS[id].cpus & cpu)
            encodings->ids[INSTRUCTIONS[id].mnemonic][INSTRUCTIONS[id].mode] = (InstructionId)id;
}

// The two widths of an instruction differ in bit 3 of the opcode, except for stz.
static InstructionId other_width(InstructionId id, int mode) {
    static const uint8_t DIFFERENCES[] = {0x08, 0x64 ^ 0x9c, 0x74 ^ 0x9e};
    for (size_t i = 0; i < COUNT_OF(DIFFERENCES); i++) {
        const Instruction *other = &INSTRUCTIONS[id ^ DIFFERENCES[i]];
        if (other->mode == mode && other->mnemonic == INSTRUCTIONS[id].mnemonic)
            return id ^ DIFFERENCES[i];
    }
    return NO_INSTRUCTION;
}

InstructionId instruction_narrowed(InstructionId id) {
    int mode = INSTRUCTIONS[id].mode;
    bool is_absolute = mode >= MODE_ABS && mode <= MODE_ABS_Y;
    return is_absolute ? other_width(id, mode - MODE_ABS + MODE_ZP) : NO_INSTRUCTION;
}

InstructionId instruction_widened(InstructionId id) {
    int mode = INSTRUCTIONS[id].mode;
    bool is_zero_page = mode >= MODE_ZP && mode <= MODE_ZP_Y;
    return is_zero_page ? other_width(id, mode - MODE_ZP + MODE_ABS) : NO_INSTRUCTION;
}

InstructionId branch_inverted(InstructionId id) {
    if (INSTRUCTIONS[id].flow != FLOW_BRANCH)
        return NO_INSTRUCTION;
    return id ^ (INSTRUCTIONS[id].mode == MODE_RELATIVE ? 0x20 : 0x80);
}

// The preprocessor cannot change case, but bit 5 can: digits have it set already.
#define LOWER(text, i) ((i) < sizeof(text) - 1 ? (text)[i] | 0x20 : 0)
#define MNEMONIC_NAME(name) {LOWER(#name, 0), LOWER(#name, 1), LOWER(#name, 2), LOWER(#name, 3)},

const char *mnemonic_name(Mnemonic mnemonic) {
    static const char NAMES[][sizeof "bbr0"] = {MNEMONICS(MNEMONIC_NAME)};
    return NAMES[mnemonic];
}

const char *cpu_name(Cpu cpu) {
    static const char *const NAMES[] = {"none",   "6502",    "6502x",  "65sc02",  "65c02",
                                        "w65c02", "6502dtv", "65816",  "huc6280", "m740",
                                        "65ce02", "4510",    "45gs02", "sweet16"};
    return NAMES[ffs((int)cpu)];
}

bool cpu_from_name(const char *name, Cpu *cpu) {
    for (unsigned candidate = CPU_NONE; candidate <= LAST_CPU;
         candidate = candidate ? candidate << 1 : CPU_6502) {
        if (strcasecmp(name, cpu_name((Cpu)candidate)) == 0) {
            *cpu = (Cpu)candidate;
            return true;
        }
    }
    return false;
}

RegisterNames register_names(RegisterSet set) {
    RegisterNames names = {0};
    size_t length = 0;
    for (int bit = 0; bit < 8; bit++)
        if (set >> bit & 1)
            names.text[length++] = "axycznvd"[bit];
    return names;
}
