#include "common/other_cpus.h"

#include <string.h>

// clang-format off
enum {
    DTV = CPU_6502DTV, W816 = CPU_65816, HUC = CPU_HUC6280, M740 = CPU_M740, SWEET = CPU_SWEET16,
    MEGA = CPU_45GS02, CSG = CPU_65CE02 | CPU_4510 | MEGA,
    QUAD = 0x4242, // two negs make the 45GS02's next instruction work on A, X, Y and Z as one
    FLAT = 0xea,   // and a nop gives it a pointer of 32 bits
};

#define ROW(cpus, opcode, name, mode)    {#name, MODE_##mode, cpus, opcode, 0},
#define ENDING(cpus, opcode, name, mode) {#name, MODE_##mode, cpus, opcode, ENDS_FLOW},
#define PLAIN(cpus, opcode, name)        ROW(cpus, opcode, name, IMPLIED)
#define EIGHT(X) X(0) X(1) X(2) X(3) X(4) X(5) X(6) X(7)

// What the later CPUs add to lda and its kin. `base` is the opcode of the mode (zp,x), less 1.
#define ARITHMETIC(base, name, quad)                                                               \
    WIDE(base, name)                                                                               \
    ROW(CSG,  (base) + 0x12,                            name, ZP_INDIRECT_Z)                       \
    ROW(MEGA, FLAT << 8 | ((base) + 0x12),              name, ZP_FAR_INDIRECT_Z)                   \
    ROW(MEGA, QUAD << 8 | ((base) + 0x05),              quad, ZP)                                  \
    ROW(MEGA, QUAD << 8 | ((base) + 0x0d),              quad, ABS)                                 \
    ROW(MEGA, QUAD << 8 | ((base) + 0x12),              quad, ZP_INDIRECT)                         \
    ROW(MEGA, QUAD << 8 | ((base) + 0x12),              quad, ZP_INDIRECT_Z)                       \
    ROW(MEGA, QUAD << 16 | FLAT << 8 | ((base) + 0x12), quad, ZP_FAR_INDIRECT)
#define WIDE(base, name)                                                                           \
    ROW(W816, (base) + 0x03, name, STACK)                                                          \
    ROW(W816, (base) + 0x13, name, STACK_INDIRECT_Y)                                               \
    ROW(W816, (base) + 0x07, name, ZP_FAR_INDIRECT)                                                \
    ROW(W816, (base) + 0x17, name, ZP_FAR_INDIRECT_Y)                                              \
    ROW(W816, (base) + 0x0f, name, FAR)                                                            \
    ROW(W816, (base) + 0x1f, name, FAR_X)

#define QUAD_UPDATE(zp, accumulator, name)                                                         \
    ROW(MEGA, QUAD << 8 | (accumulator),  name, ACCUMULATOR)                                       \
    ROW(MEGA, QUAD << 8 | (zp),           name, ZP)                                                \
    ROW(MEGA, QUAD << 8 | ((zp) + 0x10),  name, ZP_X)                                              \
    ROW(MEGA, QUAD << 8 | ((zp) + 0x08),  name, ABS)                                               \
    ROW(MEGA, QUAD << 8 | ((zp) + 0x18),  name, ABS_X)

#define HUC_MAPPING(n) PLAIN(HUC, 0x5300 | 1 << (n), tam##n) PLAIN(HUC, 0x4300 | 1 << (n), tma##n)
#define HUC_TEST(opcode, mode) {"tst", MODE_##mode, HUC, opcode, MASK_FIRST},

#define M740_BIT(n)                                                                                \
    ROW(M740, 0x20 * (n) + 0x03, bbs##n, A_RELATIVE)  ROW(M740, 0x20 * (n) + 0x07, bbs##n, ZP_RELATIVE) \
    ROW(M740, 0x20 * (n) + 0x13, bbc##n, A_RELATIVE)  ROW(M740, 0x20 * (n) + 0x17, bbc##n, ZP_RELATIVE) \
    ROW(M740, 0x20 * (n) + 0x0b, seb##n, ACCUMULATOR) ROW(M740, 0x20 * (n) + 0x0f, seb##n, ZP)     \
    ROW(M740, 0x20 * (n) + 0x1b, clb##n, ACCUMULATOR) ROW(M740, 0x20 * (n) + 0x1f, clb##n, ZP)

static const OtherInstruction ROWS[] = {
    ROW(OTHER_CPUS & ~SWEET, 0x00, brk, IMMEDIATE) ROW(OTHER_CPUS & ~SWEET, 0x00, brk, ZP)
    PLAIN(W816 | HUC | CSG, 0x1a, ina) PLAIN(W816 | HUC | CSG, 0x3a, dea)
    ARITHMETIC(0x00, ora, orq) ARITHMETIC(0x20, and, andq) ARITHMETIC(0x40, eor, eorq)
    ARITHMETIC(0x60, adc, adcq) ARITHMETIC(0x80, sta, stq) ARITHMETIC(0xa0, lda, ldq)
    ARITHMETIC(0xc0, cmp, cmpq) ARITHMETIC(0xe0, sbc, sbcq)

    // 6502DTV
    ENDING(DTV, 0x12, bra, RELATIVE) ROW(DTV, 0x32, sac, IMMEDIATE) ROW(DTV, 0x42, sir, IMMEDIATE)

    // 65816
    ENDING(W816, 0x82, brl, RELATIVE_WORD) ROW(W816, 0x62, per, RELATIVE_WORD)
    ENDING(W816, 0x5c, jmp, FAR) ENDING(W816, 0xdc, jmp, ABS_FAR_INDIRECT)
    ENDING(W816, 0x5c, jml, FAR) ENDING(W816, 0xdc, jml, ABS_FAR_INDIRECT)
    ENDING(W816, 0xdc, jml, ABS_INDIRECT) ENDING(W816, 0x6b, rtl, IMPLIED)
    ROW(W816, 0x22, jsr, FAR) ROW(W816, 0x22, jsl, FAR) ROW(W816, 0xfc, jsr, ABS_X_INDIRECT)
    ROW(W816, 0x54, mvn, BLOCK_MOVE) ROW(W816, 0x44, mvp, BLOCK_MOVE)
    ROW(W816, 0xf4, pea, ABS) ROW(W816, 0xd4, pei, ZP_INDIRECT)
    ROW(W816, 0xc2, rep, IMMEDIATE) ROW(W816, 0xe2, sep, IMMEDIATE)
    PLAIN(W816, 0x02, cop) ROW(W816, 0x02, cop, IMMEDIATE) ROW(W816, 0x02, cop, ZP)
    ROW(W816, 0x42, wdm, IMMEDIATE) ROW(W816, 0x42, wdm, ZP)
    PLAIN(W816, 0x8b, phb) PLAIN(W816, 0x0b, phd) PLAIN(W816, 0x4b, phk) PLAIN(W816, 0xab, plb)
    PLAIN(W816, 0x2b, pld) PLAIN(W816, 0x5b, tcd) PLAIN(W816, 0x1b, tcs) PLAIN(W816, 0x7b, tdc)
    PLAIN(W816, 0x3b, tsc) PLAIN(W816, 0x9b, txy) PLAIN(W816, 0xbb, tyx) PLAIN(W816, 0xeb, xba)
    PLAIN(W816, 0xfb, xce) PLAIN(W816, 0xcb, wai) ENDING(W816, 0xdb, stp, IMPLIED)

    // HuC6280
    ROW(HUC, 0x44, bsr, RELATIVE)
    PLAIN(HUC, 0x62, cla) PLAIN(HUC, 0x82, clx) PLAIN(HUC, 0xc2, cly) PLAIN(HUC, 0xd4, csh)
    PLAIN(HUC, 0x54, csl) PLAIN(HUC, 0x22, sax) PLAIN(HUC, 0x42, say) PLAIN(HUC, 0x02, sxy)
    PLAIN(HUC, 0xf4, set)
    ROW(HUC, 0x03, st0, IMMEDIATE) ROW(HUC, 0x13, st1, IMMEDIATE) ROW(HUC, 0x23, st2, IMMEDIATE)
    ROW(HUC, 0x53, tam, IMMEDIATE) ROW(HUC, 0x43, tma, IMMEDIATE) EIGHT(HUC_MAPPING)
    ROW(HUC, 0x73, tii, BLOCK_TRANSFER) ROW(HUC, 0xc3, tdd, BLOCK_TRANSFER)
    ROW(HUC, 0xd3, tin, BLOCK_TRANSFER) ROW(HUC, 0xe3, tia, BLOCK_TRANSFER)
    ROW(HUC, 0xf3, tai, BLOCK_TRANSFER)
    HUC_TEST(0x83, ZP) HUC_TEST(0xa3, ZP_X) HUC_TEST(0x93, ABS) HUC_TEST(0xb3, ABS_X)

    // M740
    EIGHT(M740_BIT)
    ENDING(M740, 0x80, bra, RELATIVE) ENDING(M740, 0xb2, jmp, ZP_INDIRECT)
    ROW(M740, 0x02, jsr, ZP_INDIRECT) ROW(M740, 0x22, jsr, SPECIAL_PAGE)
    ROW(M740, 0x1a, inc, ACCUMULATOR) ROW(M740, 0x3a, dec, ACCUMULATOR)
    ROW(M740, 0x44, com, ZP) ROW(M740, 0x82, rrf, ZP) ROW(M740, 0x64, tst, ZP)
    ROW(M740, 0x3c, ldm, ZP_IMMEDIATE)
    PLAIN(M740, 0x12, clt) PLAIN(M740, 0x32, set) PLAIN(M740, 0xe2, fst) PLAIN(M740, 0xc2, slw)
    PLAIN(M740, 0x42, stp)

    // 65CE02, 4510 and 45GS02
    ROW(CSG, 0x13, lbpl, RELATIVE_CSG) ROW(CSG, 0x33, lbmi, RELATIVE_CSG)
    ROW(CSG, 0x53, lbvc, RELATIVE_CSG) ROW(CSG, 0x73, lbvs, RELATIVE_CSG)
    ROW(CSG, 0x93, lbcc, RELATIVE_CSG) ROW(CSG, 0xb3, lbcs, RELATIVE_CSG)
    ROW(CSG, 0xd3, lbne, RELATIVE_CSG) ROW(CSG, 0xf3, lbeq, RELATIVE_CSG)
    ROW(CSG, 0x63, bsr, RELATIVE_CSG) ENDING(CSG, 0x83, lbra, RELATIVE_CSG)
    ROW(CSG, 0x22, jsr, ABS_INDIRECT) ROW(CSG, 0x23, jsr, ABS_X_INDIRECT)
    ENDING(CSG, 0x62, rtn, IMMEDIATE)
    ROW(CSG, 0x43, asr, ACCUMULATOR) ROW(CSG, 0x44, asr, ZP) ROW(CSG, 0x54, asr, ZP_X)
    ROW(CSG, 0xcb, asw, ABS) ROW(CSG, 0xeb, row, ABS) ROW(CSG, 0xc3, dew, ZP) ROW(CSG, 0xe3, inw, ZP)
    ROW(CSG, 0xc2, cpz, IMMEDIATE) ROW(CSG, 0xd4, cpz, ZP) ROW(CSG, 0xdc, cpz, ABS)
    ROW(CSG, 0xa3, ldz, IMMEDIATE) ROW(CSG, 0xab, ldz, ABS) ROW(CSG, 0xbb, ldz, ABS_X)
    ROW(CSG, 0xe2, lda, STACK_INDIRECT_Y) ROW(CSG, 0x82, sta, STACK_INDIRECT_Y)
    ROW(CSG, 0x9b, stx, ABS_Y) ROW(CSG, 0x8b, sty, ABS_X)
    ROW(CSG, 0xf4, phw, IMMEDIATE_WORD) ROW(CSG, 0xfc, phw, ABS)
    PLAIN(CSG, 0x02, cle) PLAIN(CSG, 0x03, see) PLAIN(CSG, 0x1b, inz) PLAIN(CSG, 0x3b, dez)
    PLAIN(CSG, 0x42, neg) PLAIN(CSG, 0xdb, phz) PLAIN(CSG, 0xfb, plz) PLAIN(CSG, 0x5b, tab)
    PLAIN(CSG, 0x7b, tba) PLAIN(CSG, 0x4b, taz) PLAIN(CSG, 0x6b, tza) PLAIN(CSG, 0x0b, tsy)
    PLAIN(CSG, 0x2b, tys) PLAIN(CSG, 0xea, eom)
    PLAIN(CPU_65CE02, 0x5c, aug) PLAIN(CPU_4510 | MEGA, 0x5c, map)
    QUAD_UPDATE(0x06, 0x0a, aslq) QUAD_UPDATE(0x26, 0x2a, rolq) QUAD_UPDATE(0x46, 0x4a, lsrq)
    QUAD_UPDATE(0x66, 0x6a, rorq) QUAD_UPDATE(0xc6, 0x3a, deq) QUAD_UPDATE(0xe6, 0x1a, inq)
    ROW(MEGA, QUAD << 8 | 0x43, asrq, ACCUMULATOR) ROW(MEGA, QUAD << 8 | 0x44, asrq, ZP)
    ROW(MEGA, QUAD << 8 | 0x54, asrq, ZP_X)
    ROW(MEGA, QUAD << 8 | 0x24, bitq, ZP) ROW(MEGA, QUAD << 8 | 0x2c, bitq, ABS)
    ROW(MEGA, QUAD << 16 | FLAT << 8 | 0xb2, ldq, ZP_FAR_INDIRECT_Z)

    // SWEET16. Its rtn goes on in the 6502's code that follows.
    PLAIN(SWEET, 0x00, rtn) PLAIN(SWEET, 0x0a, bk) ENDING(SWEET, 0x0b, rs, IMPLIED)
    ENDING(SWEET, 0x01, br, RELATIVE) ROW(SWEET, 0x02, bnc, RELATIVE) ROW(SWEET, 0x03, bc, RELATIVE)
    ROW(SWEET, 0x04, bp, RELATIVE) ROW(SWEET, 0x05, bm, RELATIVE) ROW(SWEET, 0x06, bz, RELATIVE)
    ROW(SWEET, 0x07, bnz, RELATIVE) ROW(SWEET, 0x08, bm1, RELATIVE) ROW(SWEET, 0x09, bnm1, RELATIVE)
    ROW(SWEET, 0x0c, bs, RELATIVE) ROW(SWEET, 0x10, set, REGISTER_WORD)
    ROW(SWEET, 0x20, ld, REGISTER) ROW(SWEET, 0x30, st, REGISTER) ROW(SWEET, 0xa0, add, REGISTER)
    ROW(SWEET, 0xb0, sub, REGISTER) ROW(SWEET, 0xd0, cpr, REGISTER) ROW(SWEET, 0xe0, inr, REGISTER)
    ROW(SWEET, 0xf0, dcr, REGISTER)
    ROW(SWEET, 0x40, ld, REGISTER_INDIRECT) ROW(SWEET, 0x50, st, REGISTER_INDIRECT)
    ROW(SWEET, 0x60, ldd, REGISTER_INDIRECT) ROW(SWEET, 0x70, std, REGISTER_INDIRECT)
    ROW(SWEET, 0x80, pop, REGISTER_INDIRECT) ROW(SWEET, 0x90, stp, REGISTER_INDIRECT)
    ROW(SWEET, 0xc0, popd, REGISTER_INDIRECT)
};

#define M740_SYNONYM(n) {M740, "rmb" #n, "clb" #n},

static const struct {
    CpuSet cpus;
    char name[sizeof "bbr0"], model[sizeof "bbr0"];
} SYNONYMS[] = {
    {W816, "cpa", "cmp"}, {W816, "swa", "xba"}, {W816, "tad", "tcd"}, {W816, "tas", "tcs"},
    {W816, "tda", "tdc"}, {W816, "tsa", "tsc"}, {CSG, "phd", "phw"}, EIGHT(M740_SYNONYM)
};
// clang-format on

static bool is_inherited(Cpu cpu, const Instruction *instruction) {
    static const uint8_t UNDOCUMENTED_ON_DTV[] = {OP_ALR, OP_ANC, OP_ANE, OP_ARR, OP_AXS,
                                                  OP_LAS, OP_LAX, OP_NOP, OP_RLA, OP_RRA,
                                                  OP_SHA, OP_SHX, OP_SHY};
    switch (cpu) {
    case CPU_SWEET16: return false;
    case CPU_M740: return instruction->cpus & CPU_6502;
    case CPU_6502DTV:
        return instruction->cpus & CPU_6502 ||
               (instruction->cpus & CPU_6502X &&
                memchr(UNDOCUMENTED_ON_DTV, instruction->mnemonic, sizeof UNDOCUMENTED_ON_DTV));
    case CPU_65816: return instruction->cpus & CPU_65SC02;
    default:
        return instruction->cpus & CPU_65C02 && instruction->mnemonic != OP_WAI &&
               instruction->mnemonic != OP_STP &&
               (cpu != CPU_4510 || instruction->mode != MODE_ZP_INDIRECT);
    }
}

static OtherInstruction inherit(Cpu cpu, const Instruction *instruction) {
    Flow flow = instruction->flow;
    bool ends = flow == FLOW_JUMP || flow == FLOW_RETURN || flow == FLOW_RETURN_FROM_INTERRUPT;
    OtherInstruction row = {"", instruction->mode, (CpuSet)cpu, instruction->opcode,
                            ends ? ENDS_FLOW : 0};
    memcpy(row.mnemonic, mnemonic_name(instruction->mnemonic), sizeof row.mnemonic);
    if (cpu == CPU_65816 && instruction->mode == MODE_IMMEDIATE)
        row.mode = (instruction->reads | instruction->writes) & REG_A ? MODE_IMMEDIATE_A
                                                                      : MODE_IMMEDIATE_INDEX;
    return row;
}

OtherInstructions list_other_instructions(Arena *arena, Cpu cpu) {
    OtherInstructions rows = {0};
    for (size_t id = 0; id < COUNT_OF(INSTRUCTIONS); id++)
        if (is_inherited(cpu, &INSTRUCTIONS[id]))
            VECTOR_PUSH(arena, &rows, inherit(cpu, &INSTRUCTIONS[id]));
    for (size_t i = 0; i < COUNT_OF(ROWS); i++)
        if (ROWS[i].cpus & cpu)
            VECTOR_PUSH(arena, &rows, ROWS[i]);
    for (size_t i = 0; i < COUNT_OF(SYNONYMS); i++)
        for (uint32_t k = 0, count = SYNONYMS[i].cpus & cpu ? rows.count : 0; k < count; k++) {
            OtherInstruction row = rows.at[k];
            if (strcmp(row.mnemonic, SYNONYMS[i].model) != 0)
                continue;
            memcpy(row.mnemonic, SYNONYMS[i].name, sizeof row.mnemonic);
            VECTOR_PUSH(arena, &rows, row);
        }
    return rows;
}
