#include "ld65x/compile/expand/routines.h"

#include <string.h>

const Routine ROUTINES[] = {
    {"__mul8", IR_MULTIPLY, 1, 1, "0", 16, 50, 130, {0}},
    {"__mul16x8", IR_MULTIPLY, 2, 1, "10", 32, 90, 230, {0}},
    {"__mul16", IR_MULTIPLY, 2, 2, "10", 10, 130, 400, {"__mul8", "__mul16x8"}},
    {"__mul8x8", IR_MULTIPLY, 1, 1, "10", 19, 155, 155, {0}},
    {"__mul16x8_24", IR_MULTIPLY, 2, 1, "201", 33, 250, 250, {0}},
    {"__mul16x16", IR_MULTIPLY, 2, 2, "3012", 61, 380, 460, {0}},
    {"__smul16x16", IR_MULTIPLY, -2, -2, "3012", 39, 500, 500, {"__mul16x16"}},
    {"__mul32x8", IR_MULTIPLY, 4, 1, "3012", 50, 150, 400, {0}},
    {"__mul32", IR_MULTIPLY, 4, 4, "3012", 96, 620, 820, {0}},
    {"__mul64", IR_MULTIPLY, 8, 8, "70123456", 310, 1500, 2300, {0}},

    {"__mul8x8_fast", IR_MULTIPLY, 1, 1, "10", 89, 70, 115, {0}},
    {"__mul16_fast", IR_MULTIPLY, 2, 2, "10", 76, 105, 270, {"__mul8x8_fast"}},
    {"__mul32_fast", IR_MULTIPLY, 4, 4, "3012", 42, 560, 760, {"__mul32", "__mul32x8"}},

    {"__mul8x8_table", IR_MULTIPLY, 1, 1, "10", 583, 62, 62, {0}},
    {"__mul16_table", IR_MULTIPLY, 2, 2, "10", 76, 90, 200, {"__mul8x8_table"}},
    {"__mul16x16_table", IR_MULTIPLY, 2, 2, "3012", 90, 200, 340, {"__mul8x8_table"}},
    {"__smul16x16_table", IR_MULTIPLY, -2, -2, "3012", 39, 370, 390, {"__mul16x16_table"}},

    {"__div8", IR_DIVIDE, 1, 1, "10", 27, 190, 190, {0}},
    {"__div16x8", IR_DIVIDE, 2, 1, "2301", 30, 200, 380, {"__div8"}},
    {"__div16", IR_DIVIDE, 2, 2, "2301", 58, 210, 390, {"__div16x8"}},
    {"__sdiv16x8", IR_DIVIDE, -2, 1, "2301", 50, 240, 420, {"__div16x8"}},
    {"__sdiv16p", IR_DIVIDE, -2, 2, "2301", 50, 250, 430, {"__div16"}},
    {"__sdiv16", IR_DIVIDE, -2, -2, "2301", 41, 260, 440, {"__sdiv16p"}},
    {"__div32x8", IR_DIVIDE, 4, 1, "40123", 42, 450, 800, {"__div8"}},
    {"__div32x16", IR_DIVIDE, 4, 2, "450123", 110, 500, 1000, {"__div32x8"}},
    {"__div32", IR_DIVIDE, 4, 4, "01234567", 136, 1200, 2200, {0}},
    {"__sdiv32", IR_DIVIDE, -4, -4, "01234567", 79, 1300, 2300, {"__div32"}},

    {"__div8_fast", IR_DIVIDE, 1, 1, "10", 127, 80, 110, {0}},
    {"__div16x8_fast", IR_DIVIDE, 2, 1, "2301", 38, 120, 240, {"__div8_fast"}},
    {"__div16_fast", IR_DIVIDE, 2, 2, "2301", 95, 130, 250, {"__div16x8_fast"}},
    {"__sdiv16x8_fast", IR_DIVIDE, -2, 1, "2301", 50, 160, 280, {"__div16x8_fast"}},
    {"__sdiv16p_fast", IR_DIVIDE, -2, 2, "2301", 50, 170, 290, {"__div16_fast"}},
    {"__sdiv16_fast", IR_DIVIDE, -2, -2, "2301", 41, 180, 300, {"__sdiv16p_fast"}},
    {"__div32x8_fast", IR_DIVIDE, 4, 1, "40123", 47, 320, 620, {"__div8_fast"}},
    {"__div32x16_fast", IR_DIVIDE, 4, 2, "450123", 110, 400, 900, {"__div32x8_fast"}},
    {"__div32_fast", IR_DIVIDE, 4, 4, "01234567", 25, 450, 950, {"__div32", "__div32x16_fast"}},
    {"__sdiv32_fast", IR_DIVIDE, -4, -4, "01234567", 109, 540, 1040, {"__div32_fast"}},

    {"__div64", IR_DIVIDE, 8, 8, "01234567", 240, 3000, 9000, {0}},
    {"__rem64", IR_DIVIDE, 8, 8, "89abcdef", 0, 3000, 9000, {"__div64"}},
    {"__sdiv64", IR_DIVIDE, -8, -8, "01234567", 87, 3200, 9200, {"__div64"}},
    {"__srem64", IR_DIVIDE, -8, -8, "89abcdef", 0, 3200, 9200, {"__sdiv64"}},

    // What all of these share is not counted.
    {"__fadd", IR_FLOAT_ADD, 4, 4, "3012", 330, 280, 280, {0}},
    {"__fmul", IR_FLOAT_MULTIPLY, 4, 4, "3012", 210, 1000, 1000, {0}},
    {"__fdiv", IR_FLOAT_DIVIDE, 4, 4, "3012", 220, 1300, 1300, {0}},
    {"__fcompare", IR_FLOAT_LESS, 4, 4, "0", 130, 80, 80, {0}},
    {"__ffrom_u16", IR_FLOAT_FROM_SIGNED, 2, 0, "3012", 45, 100, 100, {0}},
    {"__ffrom_s16", IR_FLOAT_FROM_SIGNED, -2, 0, "3012", 21, 110, 110, {"__ffrom_u16"}},
    {"__ffrom_u32", IR_FLOAT_FROM_SIGNED, 4, 0, "3012", 23, 220, 220, {0}},
    {"__ffrom_s32", IR_FLOAT_FROM_SIGNED, -4, 0, "3012", 36, 240, 240, {"__ffrom_u32"}},
    {"__ffrom_u64", IR_FLOAT_FROM_SIGNED, 8, 0, "3012", 50, 300, 1900, {"__ffrom_u32"}},
    {"__ffrom_s64", IR_FLOAT_FROM_SIGNED, -8, 0, "3012", 58, 350, 1950, {"__ffrom_u64"}},
    {"__fto16", IR_FLOAT_TO_INTEGER, 4, 0, "01", 72, 90, 90, {0}},
    {"__fto32", IR_FLOAT_TO_INTEGER, 4, 0, "0123", 112, 250, 250, {0}},
    {"__fto64", IR_FLOAT_TO_INTEGER, 4, 0, "01234567", 168, 630, 630, {0}},

    // `least` is for the call, and `most` for each 16 bytes.
    {"__copy", IR_MOVE, 2, 2, "", 48, 25, 232, {0}},
    {"__fill", IR_FILL, 2, 1, "", 36, 25, 150, {0}},
};

bool can_be_copied(const Routine *routine) {
    return !strstr(routine->name, "_table");
}
